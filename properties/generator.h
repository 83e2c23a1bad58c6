#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lemmas/numeric/sampler.h"

namespace lemmacert::properties {

using lemmas::Point;

struct Sample {
  /// In the goal's ranges, or else with a NaN.
  Point point;
  /// Whether it was drawn evenly, with no leaning to ends, ties, extreme scales or small margins.
  bool is_ordinary = false;
};

/// RapidCheck generators derived from a goal's ranges. The same seed and stream give the same
/// samples.
class Generator {
 public:
  /// The sampler is the goal's, and must outlive this.
  Generator(const kernel::Goal& goal, const lemmas::Sampler& sampler, std::uint64_t seed,
            std::uint64_t stream);
  ~Generator();

  /// Ordinary points, corners, and mixtures of ends, plain values, ties, and tiny and huge scales.
  /// The scales grow with `size`, up to a size of 100.
  [[nodiscard]] std::vector<Sample> fresh(std::size_t count, int size);
  /// Points up to about `reach` from the centre, in absolute or relative terms, and points further
  /// along the line from `previous`.
  [[nodiscard]] std::vector<Sample> near(const Point& centre, const Point& previous, double reach,
                                         std::size_t count);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lemmacert::properties
