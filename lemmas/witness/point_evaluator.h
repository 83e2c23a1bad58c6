#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lemmas/numeric/sampler.h"

namespace lemmacert::lemmas {

/// A constant expression for each variable.
using ExactPoint = std::vector<Expr>;

/// What enclosures show of a goal at one point.
enum class Judgement : std::uint8_t { outside, holds, fails, unclear, maybe_undefined };

/// Evaluates a goal at points, to find where it fails.
class PointEvaluator {
 public:
  struct PointEvaluation {
    Judgement judgement = Judgement::outside;
    /// Negative where the goal fails, and smaller nearer to that: plain, and relative to the sides.
    std::array<double, 2> margins{};
    /// Whether the assumptions provably hold. Judgement::holds does not imply it.
    bool meets_assumptions = false;
  };

  explicit PointEvaluator(Goal goal);

  [[nodiscard]] const Goal& goal() const { return goal_; }
  /// Whether the statement can be evaluated. If not, every point of the domain is unclear.
  [[nodiscard]] bool can_evaluate() const { return can_evaluate_; }
  /// About how many fast operations a point takes.
  [[nodiscard]] double cost() const;

  /// For points within the ranges.
  [[nodiscard]] std::vector<PointEvaluation> read(std::span<const Point> points, int bits) const;
  /// In doubles, and then in up to this many bits while that leaves it open.
  [[nodiscard]] Judgement judge(const ExactPoint& point, int most_bits) const;

  /// A point with the same judgement and values as short as can be found.
  [[nodiscard]] ExactPoint simplest(ExactPoint point, int most_bits) const;
  /// The closed ends of variable i's range, given the values before it.
  [[nodiscard]] std::vector<Expr> closed_ends(const ExactPoint& point, std::size_t i) const;

 private:
  [[nodiscard]] language::ExprMap<Expr> bindings(const ExactPoint& point, std::size_t count) const;

  Goal goal_;
  Expr membership_;
  bool can_evaluate_ = true;
  /// Outputs: the assumptions, the statement, and the two margins.
  std::optional<arith::Tape> tape_;
};

}  // namespace lemmacert::lemmas
