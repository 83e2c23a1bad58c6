#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kernel/result.h"

namespace lemmacert::kernel {

/// What is certified of the infimum, over a proved claim's domain and its inequalities, of the
/// greater side less the smaller. Plain data for reports.
struct LeastMargin {
  enum class Kind : std::uint8_t {
    none,         ///< The claim has no inequality, or has parts that are not comparisons.
    nonnegative,  ///< Only what the proof itself shows.
    enclosed,     ///< It is in `range`, and so is the margin at `point`.
    attained,     ///< It is 0, the margin at `point`.
    approached,   ///< It is 0, the limit as `tends` goes to its value, with the rest at `point`.
  };

  Kind kind = Kind::none;
  std::string range{};  ///< "[lo, hi]"
  std::vector<NamedValue> point{};
  NamedValue tends{};
};

}  // namespace lemmacert::kernel
