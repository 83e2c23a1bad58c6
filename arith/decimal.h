#pragma once

#include <string>

#include "arith/interval/arb_interval.h"
#include "arith/rational.h"

namespace lemmacert::arith {

/// "[lo, hi]": the ends rounded outward to at most `digits` significant digits, as in
/// "[0.333, 0.334]", "[1.2e-40, 1.3e-40]" or "[0, inf]". The regularity is not shown.
[[nodiscard]] std::string to_decimal(const ArbInterval& value, int digits);
[[nodiscard]] std::string to_decimal(const DoubleInterval& value, int digits);
[[nodiscard]] std::string to_decimal(const Rational& value, int digits);

}  // namespace lemmacert::arith
