#pragma once

#include <cstdint>
#include <utility>

#include "arith/op.h"

namespace lemmacert::arith {

/// The arguments x at which an operation is defined.
enum class Domain : std::uint8_t {
  all_reals,
  nonnegative,
  positive,
  above_minus_one,
  at_least_one,
  magnitude_at_most_one,
  magnitude_below_one,
  between_zero_and_one,  ///< 0 < x < 1
  cosine_nonzero,
  gamma,      ///< All but the integers <= 0.
  log_gamma,  ///< x > 0. At a negative x that is no pole it is not called undefined either.
  /// It depends on several operands or on the instruction's integer. No Kind::function has it.
  operand_dependent,
};

/// The worst behaviour of an operation on its domain, for smooth operands.
enum class Smoothness : std::uint8_t {
  smooth,
  singular_at_boundary,  ///< Continuous, and smooth in the interior. 0^y jumps at y = 0 even so.
  kinked,                ///< Continuous and piecewise smooth.
  discontinuous,
};

struct OpTraits {
  Domain domain;
  Smoothness smoothness;
};

/// Proofs of definedness and continuity rest on this table, so it has no default.
constexpr OpTraits get_traits(Op op) {
  using enum Domain;
  using enum Smoothness;
  switch (op) {
    case Op::sqr:
    case Op::exp:
    case Op::expm1:
    case Op::sin:
    case Op::cos:
    case Op::atan:
    case Op::sinh:
    case Op::cosh:
    case Op::tanh:
    case Op::sech:
    case Op::asinh:
    case Op::erf:
    case Op::erfc:
    case Op::erfcx:
    case Op::normal_pdf:
    case Op::normal_cdf:
    case Op::rgamma:
    case Op::nearby:
    case Op::neg:
    case Op::add:
    case Op::sub:
    case Op::mul:
    case Op::hull:
    case Op::meet:
    case Op::lower:
    case Op::upper: return {all_reals, smooth};
    case Op::sqrt:
    case Op::xlogx: return {nonnegative, singular_at_boundary};
    case Op::log:
    case Op::log2: return {positive, smooth};
    case Op::log1p: return {above_minus_one, smooth};
    case Op::tan: return {cosine_nonzero, smooth};
    case Op::asin:
    case Op::acos: return {magnitude_at_most_one, singular_at_boundary};
    case Op::acosh: return {at_least_one, singular_at_boundary};
    case Op::atanh:
    case Op::erfinv: return {magnitude_below_one, smooth};
    case Op::normal_quantile: return {between_zero_and_one, smooth};
    case Op::gamma:
    case Op::digamma:
    case Op::polygamma: return {Domain::gamma, smooth};
    case Op::lgamma: return {log_gamma, smooth};
    case Op::abs:
    case Op::min:
    case Op::max: return {all_reals, kinked};
    case Op::sign:
    case Op::floor:
    case Op::ceil:
    case Op::less:
    case Op::less_equal:
    case Op::equal:
    case Op::slope: return {all_reals, discontinuous};
    case Op::pow: return {operand_dependent, singular_at_boundary};
    case Op::powi:
    case Op::div:
    case Op::select:  // It jumps only where its condition does.
    case Op::require:
    case Op::smooth_only: return {operand_dependent, smooth};
  }
  std::unreachable();
}

}  // namespace lemmacert::arith
