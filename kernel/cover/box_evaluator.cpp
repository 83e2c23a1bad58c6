#include "kernel/cover/box_evaluator.h"

#include <algorithm>
#include <cmath>

#include "arith/tape/taylor_model.h"
#include "kernel/compile/compile.h"
#include "kernel/cost.h"
#include "kernel/cover/lane.h"

namespace lemmacert::kernel {
namespace {

using arith::ArbInterval;
using arith::DoubleInterval;
using arith::Value;

/// The work of handling a box, and of one operation in Arb, in fast operations.
constexpr double box_overhead = 150;
constexpr double precise_slowdown = 120;
/// Fewer boxes than this in doubles do not repay making a tape without the slopes.
constexpr std::size_t many_boxes = 64;

/// Inputs: the box, the slack, the centre. Outputs: for each gap its enclosure, its value at the
/// centre and its Taylor models of order 1 up; then for each gap its slopes.
arith::Tape trace_models(const arith::Tape& gaps, std::size_t dimension, int order) {
  arith::TapeBuilder builder;
  const std::vector<Value> inputs = builder.inputs(gaps.input_count());
  const std::vector<Value> centre = builder.inputs(dimension);
  const arith::TaylorModels models({inputs.data(), dimension}, centre, order);
  const std::vector<arith::TaylorModel> traced =
      models.of(gaps, std::span(inputs).subspan(dimension));

  std::vector<Value> outputs;
  for (const arith::TaylorModel& f : traced) {
    outputs.insert(outputs.end(), {f.on_box.value(), f.at_centre.value()});
    for (int k = 1; k <= order; ++k) outputs.push_back(models.range(f, k));
  }
  for (const arith::TaylorModel& f : traced) {
    for (std::size_t i = 0; i < dimension; ++i) outputs.push_back(models.narrowed(f, 1 + i));
  }
  return builder.finish(outputs);
}

arith::Tape first_outputs(const arith::Tape& tape, std::size_t count) {
  arith::TapeBuilder builder;
  const std::vector<Value> outputs = builder.embed(tape, builder.inputs(tape.input_count()));
  return builder.finish(std::span(outputs).first(count));
}

}  // namespace

BoxEvaluator::BoxEvaluator(const Goal& goal)
    : goal_(goal),
      nesting_(nesting_of(goal.statement)),
      statement_(formula_of(goal.statement)),
      assumptions_(formulas_of_domain()),
      gaps_(compile_gaps()) {}

std::vector<BoxEvaluator::Formula> BoxEvaluator::formulas_of_domain() {
  std::vector<Formula> formulas;
  formulas.reserve(goal_.assumptions.size());
  for (const Expr& assumption : goal_.assumptions) formulas.push_back(formula_of(assumption));
  for (const auto& [symbol, range] : goal_.variables) {
    if (!range.lo.is_constant()) formulas.push_back(formula_of(less_equal(range.lo, symbol)));
    if (!range.hi.is_constant()) formulas.push_back(formula_of(less_equal(symbol, range.hi)));
  }
  return formulas;
}

arith::Tape BoxEvaluator::compile_gaps() const {
  std::vector<Expr> gaps;
  gaps.reserve(atoms_.size());
  for (const Comparison& atom : atoms_) gaps.push_back(atom.gap);
  return compile(gaps, goal_.symbols());
}

BoxEvaluator::Formula BoxEvaluator::formula_of(const Expr& condition) {
  Formula formula{condition.kind(), atoms_.size()};
  if (condition.is(Kind::conjunction) || condition.is(Kind::disjunction) ||
      condition.is(Kind::negation)) {
    for (const Expr& part : condition.operands()) formula.parts.push_back(formula_of(part));
  } else {
    // Any other condition is traced as 1 or 0.
    atoms_.push_back(Comparison::of(condition).value_or(Comparison{Kind::less, condition}));
  }
  return formula;
}

// A centre between two integers would say nothing of the goal.
double BoxEvaluator::centre_of(const Box& box, std::size_t axis) const {
  const double middle = box[axis].midpoint().lo();
  return goal_.variables[axis].range.integer ? std::max(std::floor(middle), box[axis].lo())
                                             : middle;
}

bool BoxEvaluator::is_one_inequality() const {
  return statement_.kind == Kind::less || statement_.kind == Kind::less_equal;
}

const arith::Tape& BoxEvaluator::tape(int order, bool with_slopes) const {
  if (order == 0 || goal_.variables.empty()) return gaps_;
  const std::lock_guard lock(mutex_);
  auto found = models_.find(order);
  if (found == models_.end())
    found = models_.emplace(order, Models{trace_models(gaps_, goal_.variables.size(), order), {}})
                .first;
  Models& models = found->second;
  if (with_slopes) return models.with_slopes;
  if (!models.without_slopes)
    models.without_slopes = first_outputs(models.with_slopes, atoms_.size() * (2 + order));
  return *models.without_slopes;
}

double BoxEvaluator::work(int order, Precision precision) const {
  const double scale = precision.bits == Precision::double_bits
                           ? 1
                           : precise_slowdown * (1 + precision.bits / 256.0);
  return cost_of(tape(order, true), nesting_, order) * scale + box_overhead;
}

template <class T>
void BoxEvaluator::evaluate_in(std::span<const Box> boxes, int order, bool with_slopes,
                               arith::Accuracy accuracy, std::span<BoxEvaluation> results) const {
  const std::size_t dimension = goal_.variables.size();
  arith::Columns<T> inputs(dimension);
  inputs.resize(dimension + goal_.slack.size(), {T::between(0, 1)});
  const std::size_t centre = inputs.size();
  if (order > 0) inputs.resize(centre + dimension);
  for (std::size_t i = 0; i < dimension; ++i) {
    inputs[i].reserve(boxes.size());
    if (order > 0) inputs[centre + i].reserve(boxes.size());
    for (const Box& box : boxes) {
      inputs[i].emplace_back(box[i]);
      if (order == 0) continue;

      inputs[centre + i].push_back(T::point(centre_of(box, i)));
    }
  }
  const bool runs_slopes =
      with_slopes || (std::same_as<T, DoubleInterval> && boxes.size() < many_boxes);
  const arith::Columns<T> outputs = tape(order, runs_slopes).run(inputs, accuracy);
  Lane<T> lane(*this, outputs, order);
  for (std::size_t i = 0; i < boxes.size(); ++i)
    lane.read(dimension == 0 ? 0 : i, boxes[i], with_slopes, results[i]);
}

void BoxEvaluator::evaluate(std::span<const Box> boxes, int order, bool with_slopes,
                            Precision precision, std::span<BoxEvaluation> results) const {
  if (goal_.variables.empty()) order = 0;
  if (precision.bits == Precision::double_bits)
    return evaluate_in<DoubleInterval>(boxes, order, with_slopes, precision.accuracy, results);
  const arith::PrecisionScope scope(precision.bits);
  evaluate_in<ArbInterval>(boxes, order, with_slopes, precision.accuracy, results);
}

}  // namespace lemmacert::kernel
