#include "identities/lower.h"

#include <algorithm>

#include "identities/derivative.h"
#include "identities/interval_domain.h"
#include "identities/obligations.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

using namespace language;

namespace {

std::vector<Expr> list_derivatives(const Expr& f, const Expr& x, int order) {
  std::vector<Expr> formulas{f};
  while (std::ssize(formulas) <= order) formulas.push_back(derivative(formulas.back(), x));
  return formulas;
}

Expr written_out(const Expr& diff) {
  const Binder binder = open(diff);
  const Expr &x = binder.variables[0], &f = binder.bodies[0], &point = binder.domains[0];
  std::vector<Expr> formulas = list_derivatives(f, x, binder.index);
  IntervalCondition interval = derive_interval_condition(formulas, x);
  if (!interval.widened_binders.empty()) {
    // Otherwise each would be enclosed twice: at the point, and on its neighbourhood.
    formulas = list_derivatives(replaced(f, interval.widened_binders), x, binder.index);
    interval = derive_interval_condition(formulas, x);
  }
  const Expr condition = conjunction({defined(point), interval.condition});
  return substitute(provided(condition, formulas.back()), x, point);
}

/// Whether e is provided(defined(a), b), where a has a binder and is defined wherever b is.
bool has_idle_guard(const Expr& e) {
  if (!e.is(Kind::provided) || !e[0].is(Kind::defined) || !e[0].has_binder()) return false;
  std::vector<Expr> implied;
  for (const Obligation& obligation : necessary_obligations(e[1]))
    implied.push_back(as_condition(obligation));
  return std::ranges::all_of(obligations(e[0]), [&](const Obligation& obligation) {
    return std::ranges::contains(implied, as_condition(obligation));
  });
}

}  // namespace

Expr lower(const Expr& e) {
  if (!e.contains(Kind::diff) && !e.contains(Kind::weighted) && !e.contains(Kind::defined))
    return e;
  return rewrite(e, [](const Expr& part) {
    if (part.is(Kind::weighted)) return part[0] * part[1];
    if (has_idle_guard(part)) return part[1];
    return part.is(Kind::diff) ? written_out(part) : part;
  });
}

}  // namespace lemmacert::identities
