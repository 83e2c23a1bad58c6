#pragma once

#include <functional>
#include <set>

#include "lemmas/prover.h"
#include "lemmas/witness/point_evaluator.h"

namespace lemmacert::lemmas {

[[nodiscard]] ExactPoint exact(const Point& point);
/// The simplest rationals that agree with the point in that many bits.
[[nodiscard]] ExactPoint rounded(const Point& point, int bits);

/// Looks for points at which a goal is false or has no value: at corners and plain values, where
/// proofs got stuck, at random, and downhill from there.
class CounterexampleSearch {
 public:
  /// Tries to turn a point into a certificate, and says whether it did.
  using Confirm = std::function<bool(const ExactPoint&)>;

  explicit CounterexampleSearch(Goal goal) : judge_(std::move(goal)), sampler_(judge_.goal()) {}

  /// Whether `confirm` took a point. Each call goes on with new points.
  bool find_counterexample(const std::vector<UnresolvedRegion>& unresolved_regions, double work,
                           const Confirm& confirm);

  /// For a caller that draws points of its own: looks hard at these, then at exact values near the
  /// tight ones, and at corners and plain values if `with_corners`.
  bool follow(const std::vector<Point>& suspects, const std::vector<Point>& tight,
              bool with_corners, const Confirm& confirm);

  [[nodiscard]] const PointEvaluator& judge() const { return judge_; }
  [[nodiscard]] const Sampler& sampler() const { return sampler_; }
  /// The precision for what doubles leave open.
  [[nodiscard]] int precise_bits() const;

 private:
  bool try_special_points();
  bool try_near(const UnresolvedRegion& unresolved_region);
  bool try_random(double work);
  bool descend(Point coordinates, double margin, std::size_t which_margin, std::size_t steps);
  bool try_points(const std::vector<Point>& points,
                  const std::vector<PointEvaluator::PointEvaluation>& readings);
  bool try_products(const std::function<std::vector<Expr>(const ExactPoint&, std::size_t)>& values);
  bool try_suspect(const Point& point);
  bool try_exact(const ExactPoint& point);

  PointEvaluator judge_;
  Sampler sampler_;
  const Confirm* confirm_ = nullptr;
  int round_ = 0;
  /// What this call may still spend on Arb, and on points that only exact algebra can settle.
  double precise_work_ = 0;
  int exact_tries_ = 0;
  std::set<std::vector<std::uint64_t>> seen_;
};

}  // namespace lemmacert::lemmas
