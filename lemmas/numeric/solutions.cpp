#include "lemmas/numeric/solutions.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arith/deadline.h"
#include "arith/roots/linear.h"
#include "kernel/compile/compile.h"

namespace lemmacert::lemmas {
namespace {

using arith::DoubleInterval;
using language::Rational;
using Vector = std::vector<double>;

constexpr std::size_t most_unknowns = 64;
constexpr std::size_t random_starts = 14;
constexpr int most_steps = 80;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The combination of the columns that is nearest the target, held back by `damping`.
std::optional<Vector> least_squares(const std::vector<Vector>& columns, const Vector& target,
                                    double damping) {
  std::vector<DoubleInterval> gram, right;
  double scale = 0;
  for (const Vector& a : columns) scale = std::max(scale, dot(a, a));
  for (const Vector& a : columns) {
    if (!std::isfinite(dot(a, a) + dot(a, target))) return std::nullopt;
    for (const Vector& b : columns)
      gram.push_back(DoubleInterval::point(dot(a, b) + (&a == &b ? damping * scale : 0)));
    right.push_back(DoubleInterval::point(dot(a, target)));
  }
  const auto solution =
      arith::roots::solve<DoubleInterval>(arith::roots::full_pattern(columns.size()), gram, right);
  if (!solution) return std::nullopt;
  Vector weights;
  for (const DoubleInterval& x : *solution) weights.push_back(x.midpoint().lo());
  return weights;
}

Vector middles(const std::vector<DoubleInterval>& values) {
  Vector result;
  for (const DoubleInterval& x : values)
    result.push_back(x.is_defined() && x.is_finite() ? x.midpoint().lo() : NAN);
  return result;
}

/// The method of Levenberg and Marquardt, kept within a box.
class Solver {
 public:
  Solver(const Goal& goal, const std::vector<Expr>& equations)
      : tape_(kernel::compile(equations, goal.symbols())) {
    for (const kernel::Variable& variable : goal.variables) {
      lo.push_back(approximate(variable.range.lo));
      hi.push_back(approximate(variable.range.hi));
    }
  }

  std::optional<Point> from(Point x) const {
    Vector values = residuals(x);
    double damping = 1e-3;
    for (int step = 0; step < most_steps && damping < 1e6 && dot(values, values) > 1e-30; ++step) {
      arith::check_deadline();
      const std::optional<Vector> change = least_squares(slopes(x, values), values, damping);
      Point next = x;
      for (std::size_t j = 0; change && j < x.size(); ++j)
        next[j] = std::max(lo[j], std::min(hi[j], x[j] - (*change)[j]));
      const Vector there = residuals(next);
      const bool is_better = dot(there, there) < dot(values, values);
      damping = is_better ? std::max(damping / 10, 1e-12) : damping * 100;
      if (is_better) std::tie(x, values) = std::pair(next, there);
    }
    return dot(values, values) < 1e-22 ? std::optional(x) : std::nullopt;
  }

  Point lo, hi;

 private:
  Vector residuals(const Point& x) const {
    std::vector<DoubleInterval> inputs;
    for (const double coordinate : x) {
      if (!std::isfinite(coordinate)) return Vector(tape_.output_count(), NAN);
      inputs.push_back(DoubleInterval::point(coordinate));
    }
    return middles(tape_.run_once(inputs));
  }

  std::vector<Vector> slopes(const Point& x, const Vector& values) const {
    std::vector<Vector> columns;
    for (std::size_t j = 0; j < x.size(); ++j) {
      const double step = (hi[j] - x[j] < x[j] - lo[j] ? -1e-7 : 1e-7) * (1e-2 + std::abs(x[j]));
      Point moved = x;
      moved[j] += step;
      Vector& column = columns.emplace_back(residuals(moved));
      for (std::size_t i = 0; i < column.size(); ++i) column[i] = (column[i] - values[i]) / step;
    }
    return columns;
  }

  arith::Tape tape_;
};

}  // namespace

std::vector<Point> approximate_solutions(const Goal& goal, const std::vector<Expr>& equations) {
  if (goal.variables.size() > most_unknowns) return {};
  const Solver solver(goal, equations);
  std::vector<Point> starts = Sampler(goal).draw(random_starts, 6);
  starts.insert(starts.end(), {solver.lo, solver.hi});
  const arith::Tape condition = kernel::compile({&goal.statement, 1}, goal.symbols());
  std::vector<Point> found;
  for (const Point& start : starts) {
    const std::optional<Point> x = solver.from(start);
    if (!x || !std::isfinite(dot(*x, *x)) || evaluate_at(condition, {&*x, 1})[0][0].is_zero())
      continue;
    const auto is_same = [&](const Point& y) {
      return std::ranges::equal(*x, y, [](double a, double b) { return std::abs(a - b) < 1e-6; });
    };
    if (std::ranges::none_of(found, is_same)) found.push_back(*x);
  }
  return found;
}

std::optional<std::vector<Expr>> guess_combination(const Goal& goal,
                                                   const std::vector<Expr>& equations,
                                                   std::size_t i) {
  if (equations.size() < 2 || equations.size() > most_unknowns) return std::nullopt;
  const std::vector<Point> points = Sampler(goal).draw(2 * equations.size() + 4, 2);
  std::vector<Vector> columns;
  for (const auto& values : evaluate_at(kernel::compile(equations, goal.symbols()), points))
    columns.push_back(middles(values));
  Vector rest = columns[i];
  columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(i));
  const double size = dot(rest, rest);
  const std::optional<Vector> weights = least_squares(columns, rest, 1e-13);
  if (!weights) return std::nullopt;
  std::vector<Expr> coefficients;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const Rational weight = Rational::from_double((*weights)[j]), radius(1, 10'000'000);
    const Rational plain = Rational::simplest_between(weight - radius, weight + radius);
    for (std::size_t k = 0; k < rest.size(); ++k) rest[k] -= plain.approximate() * columns[j][k];
    coefficients.emplace_back(plain);
  }
  return dot(rest, rest) <= 1e-18 * size ? std::optional(coefficients) : std::nullopt;
}

}  // namespace lemmacert::lemmas
