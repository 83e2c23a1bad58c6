#pragma once

#include <limits>
#include <stdexcept>

#include "arith/op.h"

namespace lemmacert::arith {

/// Where a monotone function is defined, and between which values it runs.
struct Monotone {
  double from, to;        ///< The domain.
  double at_from, at_to;  ///< The limits there, rounded outward.
  bool closed = false;    ///< Whether the domain holds its finite ends.

  [[nodiscard]] constexpr bool rises() const { return at_from < at_to; }
  [[nodiscard]] constexpr double least() const { return rises() ? at_from : at_to; }
  [[nodiscard]] constexpr double most() const { return rises() ? at_to : at_from; }
};

/// The even functions cosh, sech and normal_pdf are described as functions of |x|, and digamma
/// to the right of its poles.
constexpr Monotone monotone_shape(Op op) {
  constexpr double inf = std::numeric_limits<double>::infinity();
  constexpr double above_half_pi = 0x1.921fb54442d19p+0;
  switch (op) {
    case Op::sqrt: return {0, inf, 0, inf, true};
    case Op::exp: return {-inf, inf, 0, inf};
    case Op::expm1: return {-inf, inf, -1, inf};
    case Op::log:
    case Op::log2:
    case Op::digamma: return {0, inf, -inf, inf};
    case Op::log1p: return {-1, inf, -inf, inf};
    case Op::asin: return {-1, 1, -above_half_pi, above_half_pi, true};
    case Op::acos: return {-1, 1, 2 * above_half_pi, 0, true};
    case Op::atan: return {-inf, inf, -above_half_pi, above_half_pi};
    case Op::cosh: return {-inf, inf, 1, inf};
    case Op::sech:
    case Op::normal_pdf: return {-inf, inf, 1, 0};
    case Op::tanh:
    case Op::erf: return {-inf, inf, -1, 1};
    case Op::acosh: return {1, inf, 0, inf, true};
    case Op::atanh:
    case Op::erfinv: return {-1, 1, -inf, inf};
    case Op::erfc: return {-inf, inf, 2, 0};
    case Op::erfcx: return {-inf, inf, inf, 0};
    case Op::normal_cdf: return {-inf, inf, 0, 1};
    case Op::normal_quantile: return {0, 1, -inf, inf};
    case Op::sinh:
    case Op::asinh: return {-inf, inf, -inf, inf};
    default: throw std::logic_error("monotone_shape: the operation is not monotone");
  }
}

}  // namespace lemmacert::arith
