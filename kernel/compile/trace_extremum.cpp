#include "kernel/compile/trace_extremum.h"

#include "arith/deadline.h"
#include "arith/roots/minimum.h"
#include "kernel/compile/unknowns.h"

namespace lemmacert::kernel {

using language::Binder;
using language::Kind;

Binder open_nested(const Expr& binder) {
  Binder whole = open(binder);
  const auto is_free = [&](const Expr& domain) {
    return std::ranges::none_of(whole.variables,
                                [&](const Expr& x) { return domain.depends_on(x); });
  };
  while (whole.bodies[0].is(whole.kind) &&
         std::ranges::all_of(whole.bodies[0].domains(), is_free)) {
    const Binder inner = open(whole.bodies[0]);
    std::ranges::copy(inner.variables, std::back_inserter(whole.variables));
    std::ranges::copy(inner.domains, std::back_inserter(whole.domains));
    whole.bodies = inner.bodies;
  }
  return whole;
}

arith::Value trace_extremum(Tracer& tracer, const Expr& extremum) {
  const Binder binder = open_nested(extremum);
  const int sign = extremum.is(Kind::minimum) ? 1 : -1;
  const std::vector<arith::Value> outputs = call_for(tracer, extremum, [&] {
    const Unknowns unknowns(binder, extremum);
    const auto is_open = [](const arith::roots::Axis& a) { return a.lo_open || a.hi_open; };
    if (!unknowns.is_bounded() || std::ranges::any_of(unknowns.axes(), is_open))
      throw arith::Unsupported("a minimum or maximum needs closed bounded ranges");
    const Expr objective = sign * binder.bodies[0];
    return minimum_of(unknowns.compile({&objective, 1}), unknowns.axes());
  });
  return require(tracer.trace(are_ordered(binder.domains, false)), outputs[0] * sign);
}

}  // namespace lemmacert::kernel
