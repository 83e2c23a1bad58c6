#include "identities/calculus/combination.h"

#include <algorithm>

#include "identities/zero.h"
// After the standard headers, since FLINT defines macros.
#include "identities/normal_form/normal_form.h"

namespace lemmacert::identities {

using namespace language;

std::optional<Combination> Combination::of(const Expr& e, const AssumptionContext& knowledge) {
  std::optional<Combination> result;
  NormalForm::read(e, knowledge, Purpose::decide, [&](NormalForm& form, const Value& value) {
    auto [rest, denominator] = value.combined();
    Monomial binders = rest.degrees();
    std::erase_if(binders, [&](const auto& power) {
      return !LinearBinder::is(form.to_expr(Monomial{{power.first, 1}}));
    });
    Combination combination;
    for (const auto& [atom, degree] : binders) {
      const Polynomial coefficient = rest.coefficient(atom, 1);
      const auto occurs = [&](const auto& other) { return coefficient.degree(other.first) > 0; };
      if (degree > 1 || std::ranges::any_of(binders, occurs)) return;
      combination.terms.push_back({form.to_expr(coefficient), form.to_expr(Monomial{{atom, 1}})});
      rest = rest.coefficient(atom, 0);
    }
    combination.rest = form.to_expr(rest);
    combination.scale = form.to_expr(Fraction{rest.pow(0), denominator});
    result = std::move(combination);
  });
  return result;
}

std::vector<LinearBinder> Combination::merged(const AssumptionContext& knowledge) const {
  std::vector<LinearBinder> groups;
  for (const auto& [coefficient, binder] : terms) {
    const LinearBinder s = LinearBinder::of(binder);
    const auto group = std::ranges::find_if(groups, [&](const LinearBinder& other) {
      return other.kind == s.kind && same_domain(other.domain, s.domain, knowledge);
    });
    if (group == groups.end()) {
      groups.push_back(s.with_body(coefficient * s.body));
    } else {
      group->body = group->body + coefficient * s.at(group->z);
    }
  }
  return groups;
}

bool same_domain(const Expr& a, const Expr& b, const AssumptionContext& knowledge) {
  return have_one_shape(a, b,
                        [&](const Expr& u, const Expr& v) { return cancels(u - v, knowledge); });
}

}  // namespace lemmacert::identities
