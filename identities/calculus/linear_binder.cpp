#include "identities/calculus/linear_binder.h"

#include <algorithm>

#include "identities/convergence.h"

namespace lemmacert::identities {

using namespace language;

bool LinearBinder::is(const Expr& e) {
  return e.is(Kind::sum) || e.is(Kind::integral) || e.is(Kind::expectation);
}

LinearBinder LinearBinder::of(const Expr& e) {
  const Binder binder = open(e);
  return {binder.kind, binder.variables[0], binder.domains[0], binder.bodies[0]};
}

std::vector<Expr> LinearBinder::varying_parts() const {
  return subexpressions(body, [&](const Expr& u) { return u.depends_on(z) && !u.is_binder(); });
}

bool LinearBinder::has_kinks() const { return std::ranges::any_of(varying_parts(), is_piecewise); }

Expr LinearBinder::spread() const {
  if (has_law(DistributionKind::uniform)) return domain[1] - domain[0];
  return has_law(DistributionKind::normal) || has_law(DistributionKind::poisson)
             ? domain.operands().back()
             : Expr();
}

bool LinearBinder::converges(const AssumptionContext& knowledge) const {
  if (has_nearby(body)) return knowledge.is_defined(expr());
  const auto needs = convergence(expr());
  return needs &&
         std::ranges::all_of(needs->parameters,
                             [&](const Expr& u) { return knowledge.is_defined(u); }) &&
         std::ranges::all_of(needs->assumptions, [&](const Expr& c) { return knowledge.holds(c); });
}

LinearBinder against_density(const LinearBinder& mean) {
  const Expr &law = mean.domain, &z = mean.z;
  const auto integral = [&](const Expr& lo, const Expr& hi, const Expr& density) {
    return LinearBinder{Kind::integral, z, Range{lo, hi, true, true}.expr(), density * mean.body};
  };
  switch (law.law()) {
    case DistributionKind::normal:
      return integral(
          infinity(-1), infinity(1),
          call(Op::exp, -pow(z - law[0], 2) / law[1] / 2) / call(Op::sqrt, 2 * pi() * law[1]));
    case DistributionKind::uniform: return integral(law[0], law[1], 1 / (law[1] - law[0]));
    case DistributionKind::exponential:
      return integral(0, infinity(1), law[0] * call(Op::exp, -law[0] * z));
    case DistributionKind::poisson:
      return {Kind::sum, z, Range{0, infinity(1), false, true, true}.expr(),
              call(Op::exp, -law[0]) * pow(law[0], z) * call(Op::rgamma, z + 1) * mean.body};
    default: return mean;
  }
}

}  // namespace lemmacert::identities
