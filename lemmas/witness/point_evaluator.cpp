#include "lemmas/witness/point_evaluator.h"

#include <algorithm>
#include <cmath>

#include "arith/deadline.h"
#include "kernel/compile/compile.h"
#include "kernel/cost.h"

namespace lemmacert::lemmas {
namespace {

using arith::DoubleInterval;
using language::Kind;
using language::Op;
using language::Rational;

/// A number that is negative where the condition is false, and changes gradually.
Expr margin_of(const Expr& condition, bool is_relative) {
  if (condition.is(Kind::provided)) return margin_of(condition[1], is_relative);
  if (condition.is(Kind::negation)) return -margin_of(condition[0], is_relative);
  if (condition.is(Kind::conjunction) || condition.is(Kind::disjunction)) {
    std::vector<Expr> margins;
    for (const Expr& part : condition.operands()) margins.push_back(margin_of(part, is_relative));
    for (std::size_t i = 0; i + 1 < margins.size(); i += 2) {
      margins.push_back(condition.is(Kind::conjunction) ? min(margins[i], margins[i + 1])
                                                        : max(margins[i], margins[i + 1]));
    }
    return margins.back();
  }
  const std::optional<kernel::Comparison> comparison = kernel::Comparison::of(condition);
  if (!comparison) return branch(condition, 1, -1);
  Expr gap = condition.is(Kind::equal) ? -call(Op::abs, comparison->gap) : comparison->gap;
  if (!is_relative) return gap;
  std::vector<Expr> sizes = terms_of(comparison->gap);
  if (!condition[0].is_zero() && !condition[1].is_zero()) sizes = {condition[0], condition[1]};
  for (Expr& size : sizes) size = call(Op::abs, size);
  return gap / (add(sizes) + Rational(2).pow(-1000));
}

Judgement judgement_of(const DoubleInterval& assumed, const DoubleInterval& stated) {
  if (!assumed.is_defined()) return Judgement::maybe_undefined;
  if (assumed.is_zero()) return Judgement::outside;
  if (!stated.is_defined()) return Judgement::maybe_undefined;
  if (stated.is_positive()) return Judgement::holds;
  return stated.is_zero() && assumed.is_positive() ? Judgement::fails : Judgement::unclear;
}

long length_of(const Expr& value) {
  const Rational* number = value.number();
  if (number == nullptr) return 14;
  return number->is_zero() ? 0
                           : number->numerator().bits() + 2 * number->denominator().bits() +
                                 (number->sign() < 0 ? 1 : 0);
}

/// Short numbers, then rationals ever closer to x.
std::vector<Expr> approximations(const Rational& x) {
  std::vector<Expr> values{0, 1, -1, 2, Rational(1, 2)};
  for (Rational scale = 1; x.abs() > 10 * scale || 10 * x.abs() * scale < 1;) {
    if (x.is_zero() || scale.bits() > 1100) break;
    scale *= 10;
    values.emplace_back(x.sign() * (x.abs() > 1 ? scale : 1 / scale));
  }
  for (int bits = 1; bits < 60; bits += 1 + bits / 12) {
    const Rational radius = x.abs() / Rational(2).pow(bits);
    values.emplace_back(Rational::simplest_between(x - radius, x));
    values.emplace_back(Rational::simplest_between(x, x + radius));
  }
  return values;
}

}  // namespace

PointEvaluator::PointEvaluator(Goal goal) : goal_(std::move(goal)) {
  std::vector<Expr> conditions;
  for (const auto& [symbol, range] : goal_.variables) conditions.push_back(range.contains(symbol));
  membership_ = conjunction(conditions);

  const Expr assumed = conjunction(goal_.assumptions);
  std::vector<Expr> outputs{assumed, goal_.statement};
  for (const bool is_relative : {false, true}) {
    // Outside the assumptions, the margin leads back to them.
    const Expr outside = 1000 - margin_of(assumed, is_relative);
    outputs.push_back(branch(assumed, margin_of(goal_.statement, is_relative), outside));
  }
  try {
    tape_ = kernel::compile(outputs, goal_.symbols());
  } catch (const arith::Unsupported&) {
    can_evaluate_ = false;
    tape_ = kernel::compile(std::vector<Expr>{assumed, 1, 0, 0}, goal_.symbols());
  }
}

double PointEvaluator::cost() const {
  return 300 + kernel::cost_of(*tape_, kernel::nesting_of(goal_.statement), 0);
}

std::vector<PointEvaluator::PointEvaluation> PointEvaluator::read(std::span<const Point> points,
                                                                  int bits) const {
  const arith::Columns<DoubleInterval> outputs = evaluate_at(*tape_, points, bits);
  std::vector<PointEvaluation> readings(points.size());
  for (std::size_t k = 0; k < points.size(); ++k) {
    readings[k].margins = {HUGE_VAL, HUGE_VAL};
    if (!std::ranges::all_of(points[k], [](double x) { return std::isfinite(x); })) continue;
    readings[k] = {
        judgement_of(outputs[0][k], can_evaluate_ ? outputs[1][k] : DoubleInterval::between(0, 1)),
        {outputs[2][k].hi(), outputs[3][k].hi()},
        outputs[0][k].is_defined() && outputs[0][k].is_positive()};
  }
  return readings;
}

language::ExprMap<Expr> PointEvaluator::bindings(const ExactPoint& point, std::size_t count) const {
  arith::check_deadline();  // Callers repeat this for each variable.
  language::ExprMap<Expr> values;
  for (std::size_t i = 0; i < count; ++i) values[goal_.variables[i].symbol] = point[i];
  return values;
}

Judgement PointEvaluator::judge(const ExactPoint& point, int most_bits) const {
  // Substituted, so that a value that is an end of its range is seen to be in it.
  ExactPoint required = point;
  required.push_back(
      substitute(language::conjunction({membership_, conjunction(goal_.assumptions)}),
                 bindings(point, point.size())));
  if (required.back().is_false()) return Judgement::outside;
  const arith::Tape values = kernel::compile(required, {});

  const auto judge_in = [&]<class T>(std::vector<T> inputs, arith::Accuracy accuracy) {
    const T assumed = inputs.back();
    inputs.pop_back();
    const T stated = can_evaluate_ ? tape_->run_once(inputs, accuracy)[1] : T::between(0, 1);
    return judgement_of(DoubleInterval::between(assumed.lo(), assumed.hi(), assumed.regularity()),
                        DoubleInterval::between(stated.lo(), stated.hi(), stated.regularity()));
  };
  Judgement result = judge_in(values.run_once<DoubleInterval>({}), {});
  if (result >= Judgement::unclear && most_bits > 53 && can_evaluate_) {
    const arith::PrecisionScope precision(most_bits);
    const arith::Accuracy accuracy{most_bits - 24};
    result = judge_in(values.run_once<arith::ArbInterval>({}, accuracy), accuracy);
  }
  return result;
}

std::vector<Expr> PointEvaluator::closed_ends(const ExactPoint& point, std::size_t i) const {
  const language::Range range =
      language::Range::of(substitute(goal_.variables[i].range.expr(), bindings(point, i)));
  std::vector<Expr> ends;
  if (!range.lo_open) ends.push_back(range.lo);
  if (!range.hi_open) ends.push_back(range.hi);
  return ends;
}

ExactPoint PointEvaluator::simplest(ExactPoint point, int most_bits) const {
  const Judgement required = judge(point, most_bits);
  for (int pass = 0; pass < (point.size() > 1 ? 2 : 1); ++pass) {
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (!point[i].is(Kind::number)) continue;
      std::vector<Expr> candidates = approximations(*point[i].number());
      std::ranges::copy(closed_ends(point, i), std::back_inserter(candidates));
      std::ranges::stable_sort(candidates, {}, length_of);
      candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
      const Expr current = point[i];
      const auto works = [&](const Expr& candidate) {
        point[i] = length_of(candidate) < length_of(current) ? candidate : current;
        return point[i] == current || judge(point, most_bits) == required;
      };
      if (std::ranges::none_of(candidates, works)) point[i] = current;
    }
  }
  return point;
}

}  // namespace lemmacert::lemmas
