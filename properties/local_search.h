#pragma once

#include <span>

#include "lemmas/witness/point_evaluator.h"
#include "properties/generator.h"

namespace lemmacert::properties {

/// Steers samples toward a smaller margin, or from outside the assumptions into them. It starts
/// again elsewhere once it gains no more, since the first low place is seldom the lowest.
class LocalSearch {
 public:
  using PointEvaluation = lemmas::PointEvaluator::PointEvaluation;

  /// It follows this one of a reading's margins.
  explicit LocalSearch(std::size_t which_margin) : which_margin_(which_margin) {}

  [[nodiscard]] bool is_idle() const { return centre_.empty(); }
  /// None while it is idle.
  [[nodiscard]] std::vector<Sample> propose(Generator& generator, std::size_t count) const;
  /// Moves to the best of these samples if it is idle, or if that is better than where it is.
  void learn(std::span<const Sample> samples, std::span<const PointEvaluation> readings);

 private:
  using Height = std::pair<bool, double>;

  [[nodiscard]] Height height_of(const PointEvaluation& reading) const;

  std::size_t which_margin_;
  Point centre_, previous_;
  Height height_;
  double reach_ = 0;
  int steps_ = 0;
};

}  // namespace lemmacert::properties
