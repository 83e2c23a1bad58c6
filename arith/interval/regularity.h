#pragma once

#include <cstdint>

namespace lemmacert::arith {

/// What is known of a function on the box of inputs that an enclosure was computed from. An
/// operation's result has at most the least regularity of the operands it uses.
///
/// The contract of every enclosure: [lo, hi] holds the function's value at each point of the box
/// where it has one. Ends may be infinite, values are not: lo < +inf, hi > -inf, and no NaN.
enum class Regularity : std::uint8_t {
  unknown,     ///< It may have no value somewhere.
  defined,     ///< It has a value everywhere.
  continuous,  ///< And it is continuous.
  smooth,      ///< And no kink, jump or edge of a domain is touched, not even at the box's border.
};

}  // namespace lemmacert::arith
