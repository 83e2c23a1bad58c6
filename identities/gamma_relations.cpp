#include "identities/gamma_relations.h"

#include <algorithm>

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr std::size_t max_values = 16;

// 1/gamma(v) = sin(pi v) gamma(1 - v)/pi, whose right side is defined for v < 1.
Expr by_reflection(const Expr& v) {
  return call(Op::sin, pi() * v) * call(Op::gamma, 1 - v) / pi();
}

// 1/gamma(v) = sqrt(pi) 2^(1 - v)/(gamma(v/2) gamma((v + 1)/2)), as entire functions.
Expr by_duplication(const Expr& v) {
  return call(Op::sqrt, pi()) * pow(2, 1 - v) * call(Op::rgamma, v / 2) *
         call(Op::rgamma, (v + 1) / 2);
}

}  // namespace

Expr with_gamma_relations(const Expr& e, const AssumptionQuery& facts) {
  std::vector<Expr> kept = subexpressions(e, [](const Expr& part) { return !part.is_binder(); });
  std::erase_if(kept, [](const Expr& part) { return !part.is(Op::gamma) && !part.is(Op::rgamma); });
  if (kept.size() > max_values) return e;

  ExprMap<Expr> values;
  for (const Expr& part : std::vector(kept)) {
    const Expr& v = part[0];
    const auto has_partner = [&](int multiple) {
      return std::ranges::any_of(kept, [&](const Expr& other) {
        return other != part && simplify(v + multiple * other[0], facts).integer();
      });
    };
    const Expr inverse = has_partner(1) && facts.holds(less(v, 1)) ? by_reflection(v)
                         : has_partner(-2)                         ? by_duplication(v)
                                                                   : Expr();
    if (!inverse) continue;
    values[part] = part.is(Op::gamma) ? 1 / inverse : inverse;
    std::erase(kept, part);
  }
  return values.empty() ? e : replaced(e, std::move(values));
}

}  // namespace lemmacert::identities
