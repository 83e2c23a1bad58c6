#include "identities/kinks.h"

#include <optional>

namespace lemmacert::identities {

using namespace language;

namespace {

/// floor(u), if that is one integer of moderate size throughout.
std::optional<Expr> resolve_floor(const Expr& u, const std::function<bool(const Expr&)>& holds) {
  long lo = -(1L << 16);
  long hi = 1L << 16;
  while (hi - lo > 1) (holds(less_equal((lo + hi) / 2, u)) ? lo : hi) = (lo + hi) / 2;
  return holds(less_equal(lo, u)) && holds(less(u, hi)) ? std::optional<Expr>(lo) : std::nullopt;
}

Expr is_positive(const Expr& e) { return e.is_evidently_positive() ? truth(true) : less(0, e); }

}  // namespace

Expr switch_of(const Expr& e) {
  if (e.is(Op::abs) || e.is(Op::sign)) return e[0];
  const bool compares = e.is(Kind::less) || e.is(Kind::less_equal) || e.is(Kind::equal);
  return compares || e.is(Op::min) || e.is(Op::max) ? e[0] - e[1] : Expr();
}

Expr on_side(const Expr& e, const Expr& side) {
  if (e.is(Op::abs)) return branch(is_positive(side), e[0], -e[0]);
  if (e.is(Op::sign)) return branch(is_positive(side), 1, -1);
  const Expr is_ascending = is_positive(add({-side}));
  if (e.is(Op::min)) return branch(is_ascending, e[0], e[1]);
  if (e.is(Op::max)) return branch(is_ascending, e[1], e[0]);
  return e.is(Kind::equal) ? truth(false) : is_ascending;
}

Expr resolve_kinks(const Expr& e, const std::function<bool(const Expr&)>& holds) {
  return rewrite(e, [&](const Expr& part) -> Expr {
    if (part.is(Kind::provided)) return part[1];
    if (part.is(Kind::branch))
      return holds(part[0]) ? part[1] : holds(negation(part[0])) ? part[2] : part;
    if (part.is(Op::abs))
      return holds(less_equal(0, part[0]))   ? part[0]
             : holds(less_equal(part[0], 0)) ? -part[0]
                                             : part;
    if (part.is(Op::floor)) return resolve_floor(part[0], holds).value_or(part);
    if (part.is(Op::ceil)) {
      const std::optional<Expr> value = resolve_floor(-part[0], holds);
      return value ? -*value : part;
    }
    if (part.is(Op::sign)) return holds(less(0, part[0])) ? 1 : holds(less(part[0], 0)) ? -1 : part;
    if (!part.is(Op::min) && !part.is(Op::max)) return part;
    const std::size_t if_ascending = part.is(Op::min) ? 0 : 1;
    if (holds(less_equal(part[0], part[1]))) return part[if_ascending];
    return holds(less_equal(part[1], part[0])) ? part[1 - if_ascending] : part;
  });
}

}  // namespace lemmacert::identities
