#include "identities/syntactic_properties.h"

#include <algorithm>
#include <unordered_set>

#include "arith/deadline.h"
#include "arith/op_traits.h"
#include "identities/signs.h"

namespace lemmacert::identities {

using namespace language;

std::vector<Expr> subexpressions(const Expr& e, const std::function<bool(const Expr&)>& enter) {
  std::vector<Expr> found;
  std::unordered_set<Expr, ExprHash> seen{e};
  if (enter(e)) found.push_back(e);
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Expr outer = found[i];
    for (const Expr& operand : outer.operands()) {
      if (!seen.insert(operand).second) continue;
      // Callers repeat this traversal for each variable. Small expressions skip the clock.
      if (seen.size() % 256 == 0) arith::check_deadline();
      if (enter(operand)) found.push_back(operand);
    }
  }
  return found;
}

bool is_piecewise(const Expr& e) {
  return e.is(Kind::branch) ||
         (e.is(Kind::function) && get_traits(e.op()).smoothness >= arith::Smoothness::kinked);
}

bool may_jump(const Expr& e, const Expr& x) {
  if (e.is(Kind::branch)) return e[0].depends_on(x);
  // 0^y jumps at y = 0.
  if (e.is(Kind::pow)) return e[1].depends_on(x) && !SignReader()(e[0]).is_positive();
  return e.is(Kind::function) && get_traits(e.op()).smoothness == arith::Smoothness::discontinuous;
}

bool has_jump(const Expr& e, const Expr& x) {
  return std::ranges::any_of(subexpressions(e, [&](const Expr& u) { return u.depends_on(x); }),
                             [&](const Expr& part) { return may_jump(part, x); });
}

bool is_continuous_in(const Expr& e, const Expr& x) {
  const auto is_unknown_binder = [&](const Expr& part) {
    // An extremum of a continuous body over a range that moves continuously is continuous (Berge).
    if (part.is(Kind::minimum) || part.is(Kind::maximum)) {
      return !std::ranges::all_of(part.variables(), [&](const Expr& own) {
        return is_continuous_in(part.bodies()[0], own);
      });
    }
    return part.is_binder();
  };
  return !has_jump(e, x) &&
         std::ranges::none_of(subexpressions(e, [&](const Expr& u) { return u.depends_on(x); }),
                              is_unknown_binder);
}

bool is_never_empty(const Expr& domain) {
  if (domain.is(Kind::law)) return true;
  const auto [lo, hi] = std::pair(domain[0], domain[1]);
  if (lo == infinity(1) || hi == infinity(-1)) return false;
  return !Range::of(domain).is_bounded() || less(lo, hi).is_true();
}

bool have_one_shape(const Expr& a, const Expr& b,
                    const std::function<bool(const Expr&, const Expr&)>& same) {
  if (a == b) return true;
  if (a.kind() != b.kind() || a.index() != b.index()) return false;
  if (a.is(Kind::law) ? a.law() != b.law() : !a.is(Kind::range)) return false;
  return std::ranges::equal(a.operands(), b.operands(), [&](const Expr& u, const Expr& v) {
    return u == v || (!u.is(Kind::infinity) && !v.is(Kind::infinity) && same(u, v));
  });
}

Expr replaced(const Expr& e, ExprMap<Expr> values) {
  const std::function<Expr(const Expr&)> visit = [&](const Expr& u) {
    if (const auto found = values.find(u); found != values.end()) return found->second;
    return u.is_binder() ? u : values[u] = map_operands(u, visit);
  };
  return visit(e);
}

bool has_nearby(const Expr& e) {
  return std::ranges::any_of(subexpressions(e, [](const Expr&) { return true; }),
                             [](const Expr& part) { return part.is(Op::nearby); });
}

Expr without_nearby(const Expr& e) {
  if (!has_nearby(e)) return e;
  return rewrite(e, [](const Expr& part) { return part.is(Op::nearby) ? part[0] : part; });
}

}  // namespace lemmacert::identities
