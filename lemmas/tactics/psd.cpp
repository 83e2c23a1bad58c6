// Tactics for positive semidefinite matrices and kernels.

#include "kernel/rules/psd.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "kernel/compile/compile.h"
#include "lemmas/numeric/negative_direction.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

/// Elimination, with a zero row wherever a pivot vanishes at a sample point.
Step elimination(Task& task) {
  const Expr& statement = task.goal.statement;
  Step step{"pivots"};
  if (statement.index() == 1) return step;
  constexpr int bits = 512;
  const arith::PrecisionScope precision(statement.has_binder() ? 96 : bits);
  const std::vector<Point> points = Sampler(task.goal).draw(1, 1);
  std::vector<arith::ArbInterval> inputs;
  for (const double x : points[0])
    inputs.push_back(std::isfinite(x) ? arith::ArbInterval::point(x)
                                      : arith::ArbInterval::unknown());
  std::vector<arith::ArbInterval> m =
      kernel::compile(statement.operands(), task.goal.symbols()).run_once(inputs, {72});

  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(m.size())));
  for (std::size_t k = 0; k + 1 < size; ++k) {
    if (!m[k * size + k].is_positive() && !m[k * size + k].is_negative()) {
      step.arguments.emplace_back(static_cast<long>(k));
      continue;
    }
    for (std::size_t i = k + 1; i < size; ++i) {
      const arith::ArbInterval ratio = m[i * size + k] / m[k * size + k];
      for (std::size_t j = k + 1; j <= i; ++j) m[i * size + j] -= ratio * m[j * size + k];
    }
  }
  return step;
}

/// Points spread over the range, or over a part of it that shrinks toward a place.
std::vector<Expr> grid(const Range& range, long count, const Rational& scale,
                       const Rational& place) {
  const bool has_lo = !range.lo.is(Kind::infinity);
  const bool has_hi = !range.hi.is(Kind::infinity);
  const Expr lo = has_lo ? range.lo : has_hi ? range.hi - 8 : -4;
  const Expr hi = has_hi ? range.hi : lo + 8;
  std::vector<Expr> points;
  for (long i = 0; i <= count; ++i) {
    const Rational t = place + (Rational(i, count) - place) * scale;
    if (!(t.is_zero() && has_lo && range.lo_open) && !(t.is_one() && has_hi && range.hi_open))
      points.push_back(lo + t * (hi - lo));
  }
  return points;
}

/// The statement at a random point of the ranges, or null if none is found.
Expr substitute_sample(const Goal& goal) {
  const Point point = Sampler(goal).draw(1, 1)[0];
  language::ExprMap<Expr> values;
  for (const auto& [symbol, value] : std::views::zip(goal.symbols(), point)) {
    if (!std::isfinite(value)) return {};
    values[symbol] = Rational::from_double(value);
  }
  return substitute(goal.statement, values);
}

Proof find_gram_matrix(Task& task) {
  const kernel::rules::Kernel kernel(task.goal, task.goal.statement[0]);
  const Rational half(1, 2);
  for (const long count : {2, 4, 8, 16}) {
    for (const auto& [scale, place] : {std::pair<Rational, Rational>{1, 0},
                                       {Rational(1, 16), half},
                                       {Rational(1, 16), 0},
                                       {Rational(1, 16), 1}}) {
      if (task.depth == 0 && (count > 4 || !scale.is_one())) continue;
      const std::vector<Expr> points = grid(kernel.range, count, scale, place);
      std::vector<Expr> entries;
      for (const Expr& a : points) {
        for (const Expr& b : points) entries.push_back(kernel.at(a, b));
      }
      const std::optional<std::vector<Rational>> v = negative_direction(entries, false);
      if (!v) continue;
      Step step{"gram"};
      for (std::size_t i = 0; i < points.size(); ++i) {
        if (!(*v)[i].is_zero()) step.arguments.insert(step.arguments.end(), {points[i], (*v)[i]});
      }
      return task.reduce(step);
    }
  }
  return std::nullopt;
}

}  // namespace

Proof prove_psd(Task& task) {
  const Expr& statement = task.goal.statement;
  if (!statement.is(Kind::psd_matrix) && !statement.is(Kind::psd_kernel)) return std::nullopt;
  task.is_settled = true;
  if (statement.is(Kind::psd_matrix)) {
    if (Proof proof = task.attempt(elimination(task))) return proof;
    return task.attempt({"minors"});
  }
  if (Proof proof = task.attempt({"closure"})) return proof;
  if (Proof proof = task.attempt({"anchor", {0}})) return proof;
  return task.guess({"schur"});
}

Proof refute_psd(Task& task) {
  const Expr& statement = task.goal.statement;
  if (!statement.is(Kind::negation)) return std::nullopt;
  if (statement[0].is(Kind::psd_kernel) && statement.is_constant()) return find_gram_matrix(task);
  if (!statement[0].is(Kind::psd_matrix)) return std::nullopt;
  // With parameters, the vector for one sample may serve for all.
  const Expr sample = statement.is_constant() ? statement : substitute_sample(task.goal);
  const std::optional<std::vector<Rational>> v =
      sample ? negative_direction(sample[0].operands(), sample[0].index() == 1) : std::nullopt;
  if (!v) return std::nullopt;
  const Step step{"direction", {v->begin(), v->end()}};
  return statement.is_constant() ? task.reduce(step) : task.attempt(step);
}

}  // namespace lemmacert::lemmas
