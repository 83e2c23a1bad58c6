#pragma once

#include <algorithm>

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// Writes `nearby` deeper than it stands anywhere in a binder.
class Neighbourhood {
 public:
  explicit Neighbourhood(const Expr& binder) {
    for (Expr part : subexpressions(binder, [](const Expr&) { return true; })) {
      int depth = 1;
      for (; part.is(Op::nearby); part = Expr(part[0])) ++depth;
      depth_ = std::max(depth_, depth);
    }
  }

  /// The law with each parameter that depends on x moving. Each has its own tag, so that none
  /// cancels another, or x, where they are equal.
  [[nodiscard]] Expr widen_parameters(const Expr& law, const Expr& x) const {
    int tag = 0;
    return map_operands(
        law, [&](const Expr& u) { return u.depends_on(x) ? of(u, u == x ? 0 : ++tag) : u; });
  }

  /// e with x moving, where an earlier derivative has not made it move already.
  [[nodiscard]] Expr with_moving(const Expr& e, const Expr& x) const {
    const Expr moving = of(x), twice = call(Op::nearby, moving);
    return rewrite(substitute(e, x, moving),
                   [&](const Expr& u) { return u == twice ? call(Op::nearby, x) : u; });
  }

 private:
  [[nodiscard]] Expr of(Expr u, int tag = 0) const {
    if (u.is(Op::nearby)) return u;
    for (int k = 0; k < depth_; ++k) u = call(Op::nearby, u, tag);
    return u;
  }

  int depth_ = 1;
};

}  // namespace lemmacert::identities
