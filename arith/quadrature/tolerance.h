#pragma once

#include <algorithm>
#include <limits>

#include "arith/tape/tape.h"

namespace lemmacert::arith {

/// The logarithm of the size of 0.
constexpr double no_size = -std::numeric_limits<double>::infinity();

/// How much error one part of a sum or integral may add. It steers effort, never soundness.
/// All sizes are base-2 logarithms.
template <class T>
class Tolerance {
 public:
  /// Notes a part of the result, whose width is due to the parameters and to rounding.
  void note(double size, double width) {
    size_ = std::max(size_, size);
    width_ = std::max(width_, width);
  }

  /// There is no point in an error far below the width that the result has anyway.
  [[nodiscard]] double allowed(Accuracy accuracy) const {
    constexpr double underflow = std::same_as<T, DoubleInterval> ? -1000 : no_size;
    // Terms that are all exactly 0 give no scale.
    const double size = size_ == no_size ? -2 * accuracy.bits : size_;
    return std::max({size - accuracy.bits - 2, width_ - std::min(accuracy.bits / 4, 5), underflow});
  }

 private:
  double size_ = no_size;
  double width_ = no_size;
};

}  // namespace lemmacert::arith
