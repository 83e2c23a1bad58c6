#pragma once

#include <span>
#include <string_view>

#include "arith/interval/scoped_arb.h"

#if __has_include(<flint/acb.h>)
#include <flint/acb.h>
#else
#include <acb.h>
#endif

/// What one would write in Arb by hand for each problem.
namespace lemmacert::bench::by_hand {

/// Replaces x by f(x). If `analytic` is set, the result is not finite on a branch cut.
using Function = void (*)(acb_ptr x, int analytic, long bits);

struct Integrand {
  const char* text;
  Function in_arb;
};

[[nodiscard]] std::span<const Integrand> gaussian_integrands();

/// The midpoint of the integral over 7.5 deviations, to 2^-36. The tails are not bounded.
[[nodiscard]] double expectation(const Integrand& integrand, double mean, double variance);

/// One of the published claims |integral - value| <= tolerance.
struct Integral {
  std::string_view name;
  const char* text;
  Function integrand;
  int upper_end;
  const char* value;
  double tolerance;
};

[[nodiscard]] std::span<const Integral> published_integrals();

/// Whether acb_calc_integrate proves it when asked for that many bits.
[[nodiscard]] bool proves(const Integral& integral, long accuracy);

/// Encloses the integral to that many digits, and returns the midpoint.
[[nodiscard]] double integrate(const Integral& integral, int digits);

/// The same for an expectation under the standard normal law, with its tails cut off.
[[nodiscard]] double standard_expectation(const Integrand& integrand, int digits);

/// Proves E[tanh(x)^2 - (x - b) tanh(x) sech(x)^2] > 0 for x ~ normal(b, sd = r), b in [0, 0.33]
/// and r in [0.01, 7], by bisection with a mean-value form. Returns the number of boxes.
[[nodiscard]] long prove_guerra_latala();

}  // namespace lemmacert::bench::by_hand
