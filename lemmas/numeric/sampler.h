#pragma once

#include <functional>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "arith/tape/tape.h"
#include "kernel/goal.h"

namespace lemmacert::lemmas {

using kernel::Goal;
using language::Expr;

/// Values of a goal's variables, and perhaps of its slack.
using Point = std::vector<double>;

/// Draws points strictly inside a goal's ranges, the same in every run. A point has coordinates
/// anywhere on the real line, which are logarithmic toward each end of a range.
class Sampler {
 public:
  explicit Sampler(const Goal& goal);

  /// Spread evenly for the most part, and else over many scales near the ends, out to e^reach.
  [[nodiscard]] std::vector<Point> draw_coordinates(std::size_t count, double reach);
  /// `override_coordinate(k, i, point)` may name a value for variable i of point k, given its
  /// values before i, or else NaN. A value past a closed end goes to that end, and one past an open
  /// end is ignored.
  using CoordinateOverride = std::function<double(std::size_t, std::size_t, const Point&)>;
  [[nodiscard]] std::vector<Point> place(std::vector<Point> coordinates,
                                         const CoordinateOverride& override_coordinate = {}) const;
  [[nodiscard]] std::vector<Point> draw(std::size_t count, double reach) {
    return place(draw_coordinates(count, reach));
  }
  /// Uniform in (0, 1).
  [[nodiscard]] double uniform() { return (static_cast<double>(random_() >> 12U) + 0.5) * 0x1p-52; }

 private:
  std::vector<kernel::Variable> variables_;
  std::size_t slack_count_;
  std::vector<arith::Tape> ends_;  ///< Of each range, from the earlier variables.
  std::mt19937_64 random_;
};

/// Encloses a tape's outputs at each point, in Arb if `bits` is above 53. The result is by output.
[[nodiscard]] arith::Columns<arith::DoubleInterval> evaluate_at(const arith::Tape& tape,
                                                                std::span<const Point> points,
                                                                int bits = 53);

/// A double near the value of a constant expression, or NaN.
[[nodiscard]] double approximate(const Expr& constant);

/// Looks at expressions on a few fixed points of a goal's domain, to guess which step may work.
class Probe {
 public:
  explicit Probe(const Goal& goal);

  /// At each point that surely meets the assumptions.
  [[nodiscard]] std::vector<arith::DoubleInterval> values(const Expr& e, int bits = 53,
                                                          std::size_t most = SIZE_MAX) const;
  /// A point at which the condition is surely false.
  [[nodiscard]] std::optional<Point> counterexample(const Expr& condition) const;
  /// 1 or -1 if e is seen with that sign and never with the other, else 0.
  [[nodiscard]] int sign(const Expr& e) const;
  /// Whether e seems to be 0 throughout.
  [[nodiscard]] bool vanishes(const Expr& e) const;
  /// Whether e seems to have a value nowhere.
  [[nodiscard]] bool is_singular(const Expr& e) const;
  [[nodiscard]] bool has_points() const { return !points_.empty(); }

 private:
  std::vector<Expr> symbols_;
  std::vector<Point> points_;
};

}  // namespace lemmacert::lemmas
