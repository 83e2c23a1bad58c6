#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kernel/cover/box.h"
#include "lemmas/numeric/sampler.h"

namespace lemmacert::lemmas {

/// An exact point of a domain, and what is certified of a gap there.
struct LowPoint {
  std::vector<Expr> values;
  arith::DoubleInterval gap;
  /// If it is set, `gap` is the limit as this variable goes to its value, an open end.
  std::optional<std::size_t> tending{};
};

/// A function that is known to be defined and nonnegative on a domain, and the search for its
/// least value. Throws what kernel::compile does.
class Gap {
 public:
  Gap(Goal domain, const Expr& gap);

  [[nodiscard]] const Goal& domain() const { return domain_; }

  /// A point at which the gap is small, if about this much work finds one.
  [[nodiscard]] std::optional<LowPoint> low_point(double work);
  /// The same, from the centre of a box.
  [[nodiscard]] std::optional<LowPoint> low_point_near(const kernel::Box& box, double work);

  struct Bound {
    bool is_shown = false;
    std::optional<kernel::Box> lower_at{};  ///< A box at whose centre it fails.
  };
  /// Tries to show the gap at least `level` throughout.
  [[nodiscard]] Bound bound_below(double level, double work) const;

 private:
  /// A guess: a point, the coordinates that gave it, and an upper bound of the gap there.
  struct Guess {
    Point coordinates, point;
    double height = HUGE_VAL;
  };
  using Place = std::function<std::vector<Point>(std::vector<Point>&)>;

  [[nodiscard]] Guess lowest(std::vector<Point> coordinates, const Place& place) const;
  Guess descend(Guess guess, const Point& scales, const Place& place, double work);
  [[nodiscard]] std::optional<LowPoint> settle(const Guess& guess) const;
  [[nodiscard]] std::optional<LowPoint> at(std::vector<Expr> values) const;
  [[nodiscard]] std::optional<LowPoint> limit_from(LowPoint start, std::size_t i, int side) const;
  [[nodiscard]] language::ExprMap<Expr> bindings(const std::vector<Expr>& values) const;
  [[nodiscard]] std::vector<Expr> rounded(const Point& point, int bits) const;

  Goal domain_;
  Expr gap_;
  arith::Tape tape_;  ///< The gap, and whether the assumptions hold.
  double cost_;
  Sampler sampler_;
};

}  // namespace lemmacert::lemmas
