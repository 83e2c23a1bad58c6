#include "kernel/divergence.h"

#include <algorithm>

#include "arith/asymptotics/asymptotic_bound.h"
#include "identities/coefficients.h"
#include "identities/densities.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"

namespace lemmacert::kernel {
namespace {

using arith::ArbInterval;
using language::DistributionKind;
using language::Kind;
using language::Op;
using language::Range;

bool surely(const Expr& condition) {
  const ArbInterval truth = compile({&condition, 1}, {}).run_once<ArbInterval>({})[0];
  return truth.is_defined() && truth.is_positive();
}

/// An expression with the absolute value of f wherever f is defined, free of alternating signs.
Expr same_size(const Expr& f) {
  std::vector<Expr> factors = factors_of(f);
  for (Expr& factor : factors) {
    if (!factor.is(Kind::pow) || !factor[0].number()) continue;
    factor = pow(Expr(factor[0].number()->abs()), factor[1]);
  }
  return mul(std::move(factors));
}

/// 1/f, wherever that is defined. Exponents are negated, since an upper bound of exp(-u) is sharper
/// than the reciprocal of a lower bound of exp(u).
Expr invert_factors(const Expr& f) {
  std::vector<Expr> factors = factors_of(f);
  for (Expr& factor : factors)
    factor = factor.is(Op::exp) ? call(Op::exp, -factor[0]) : pow(factor, -1);
  return mul(std::move(factors));
}

/// Whether the sum or integral of |f| diverges as t goes to infinity. It does if 1/f is bounded.
bool tail_diverges(const Expr& f, const Expr& t, bool integer) {
  const Expr size = identities::merge_exponentials(same_size(f), t);
  const arith::Tape tape = compile(std::vector{size, invert_factors(size)}, {&t, 1});
  return std::ranges::any_of(
      std::array{0x1p4, 0x1p10, 0x1p32, 0x1p128, 0x1p1000}, [&](double start) {
        const auto variable =
            arith::AsymptoticBound<ArbInterval>::variable(ArbInterval::point(start), integer);
        const auto bounds = derive_asymptotic_bounds(tape, variable, {});
        return bounds[0].is_defined() &&
               (bounds[0].diverges() ||
                (bounds[1].is_defined() && bounds[1].tight_range().is_finite()));
      });
}

/// Where the first few parts of f that are affine in x vanish. Any point would be sound to try.
std::vector<Expr> likely_poles(const Expr& f, const Expr& x) {
  constexpr std::size_t max_poles = 8;
  std::vector<Expr> points;
  const auto varies = [&](const Expr& e) { return e.depends_on(x) && !e.is_binder(); };
  for (const Expr& part : identities::subexpressions(f, varies)) {
    const std::optional<identities::Affine> line = identities::Affine::of(part, x);
    if (!line || points.size() == max_poles) continue;
    const Expr point = -line->rest / line->slope;
    if (std::ranges::find(points, point) == points.end()) points.push_back(point);
  }
  return points;
}

bool diverges_on(const Expr& f, const Expr& x, const Range& range) {
  if (range.is_bounded() && (range.integer || !surely(less(range.lo, range.hi)))) return false;
  const auto towards = [&](const Expr& end, int outward) {
    if (end.is(Kind::infinity)) {
      return end.index() == outward &&
             tail_diverges(substitute(f, x, outward * x), x, range.integer);
    }
    return !range.integer &&
           tail_diverges(substitute(f, x, end - outward / x) / pow(x, 2), x, false);
  };
  const auto is_pole = [&](const Expr& point) {
    const Range interior{range.lo, range.hi, true, true};
    return surely(language::conjunction({defined(point), interior.contains(point)})) &&
           (towards(point, 1) || towards(point, -1));
  };
  return range.lo != range.hi &&
         (towards(range.hi, 1) || towards(range.lo, -1) ||
          (!range.integer && std::ranges::any_of(likely_poles(f, x), is_pole)));
}

/// Constant factors of the densities are left out.
bool diverges_under(const Expr& f, const Expr& x, const Expr& law) {
  const Expr infinity = language::infinity(1);
  switch (law.law()) {
    case DistributionKind::normal:
      return surely(less(0, law[1])) &&
             diverges_on(f * call(Op::exp, (law[0] * x - pow(x, 2) / 2) / law[1]), x,
                         {language::infinity(-1), infinity});
    case DistributionKind::uniform: return diverges_on(f, x, {law[0], law[1]});
    case DistributionKind::exponential:
      return diverges_on(f * call(Op::exp, -law[0] * x), x, {0, infinity});
    case DistributionKind::poisson:
      return surely(less(0, law[0])) &&
             tail_diverges(f * call(Op::exp, x * call(Op::log, law[0])) / call(Op::gamma, x + 1), x,
                           true);
    default: return false;
  }
}

}  // namespace

bool diverges(const Expr& binder) {
  const bool adds =
      binder.is(Kind::sum) || binder.is(Kind::integral) || binder.is(Kind::expectation);
  if (!adds || !binder.is_constant() || binder.variables().size() != 1) return false;
  // The formula for a derivative may diverge, or lack a value, where the derivative has one.
  if (binder.contains(Kind::diff)) return false;
  const arith::PrecisionScope precision(128);
  const language::Binder parts = open(identities::lower(binder));
  const Expr &x = parts.variables[0], &domain = parts.domains[0], &f = parts.bodies[0];
  return domain.is(Kind::law) ? diverges_under(f, x, domain) : diverges_on(f, x, Range::of(domain));
}

}  // namespace lemmacert::kernel
