#include "kernel/compile/trace_root.h"

#include "arith/deadline.h"
#include "arith/roots/root.h"
#include "kernel/compile/equations.h"
#include "kernel/compile/unknowns.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel {
namespace {

using arith::Value;
using arith::roots::System;
using language::Binder;

/// Enclosures cannot show a function defined next to an open end where it is not, as log is at 0.
bool is_defined_inside(const Binder& binder, const std::vector<Expr>& equations) {
  Goal goal;
  for (const Expr& symbol : close(binder).free_symbols())
    goal.variables.push_back({symbol, {language::infinity(-1), language::infinity(1), true, true}});
  bool has_open_end = false;
  for (std::size_t i = 0; i < binder.variables.size(); ++i) {
    const Range range = Range::of(binder.domains[i]);
    goal.variables.push_back({binder.variables[i], range});
    has_open_end = has_open_end || range.lo_open || range.hi_open;
  }
  SignProver facts(goal);
  return has_open_end &&
         std::ranges::all_of(equations, [&](const Expr& f) { return facts.is_defined(f); });
}

/// The system has a value only where `also` has one.
System system_of(const Binder& binder, const Unknowns& unknowns, std::vector<Expr> equations,
                 const Expr& also) {
  std::optional<std::vector<Expr>> map;
  if (equations.size() > 1) {
    map = as_fixed_point(equations, binder.variables);
  } else if (const Numerator simple(equations[0]); simple.has_reduced_multiplicity) {
    equations[0] = provided(defined(equations[0]), simple.product);
  }
  equations[0] = provided(defined(also), equations[0]);

  System system(unknowns.compile(equations), unknowns.axes());
  system.is_total = is_defined_inside(binder, equations);
  for (std::size_t i = 0; map && i < map->size(); ++i)
    (*map)[i] = unknowns.coordinate(i, (*map)[i]);
  if (map) system.map = std::make_shared<const System>(unknowns.compile(*map), unknowns.axes());
  return system;
}

/// Coordinates stand for distinct points only where the ranges are proper.
Value where_proper(Tracer& tracer, const Expr& are_proper, Value value) {
  return select(tracer.trace(are_proper), value, tracer.builder().unknown());
}

/// A function that is positive only where the condition is true, and negative only where it is
/// false. Null if the condition has more than inequalities in it.
Expr margin_of(const Expr& condition) {
  if (condition.is(Kind::less) || condition.is(Kind::less_equal))
    return Comparison::of(condition)->gap;
  if (!condition.is(Kind::conjunction) && !condition.is(Kind::disjunction)) return {};
  Expr whole;
  for (const Expr& part : condition.operands()) {
    const Expr next = margin_of(part);
    if (!next) return {};
    whole = !whole ? next : condition.is(Kind::conjunction) ? min(whole, next) : max(whole, next);
  }
  return whole;
}

/// The same for `exists` as a whole, from extrema over the closed ranges. These have an enclosure
/// only if their body is continuous, so a strict sign is also taken away from the ends, and one
/// equation has a solution between two points of opposite signs.
Expr margin_of(Binder binder) {
  for (Expr& domain : binder.domains) domain = Range{domain[0], domain[1]}.expr();
  const auto greatest = [&](const Expr& f) {
    return language::close({Kind::maximum, binder.variables, binder.domains, {f}});
  };
  const Expr body = push_negations(binder.bodies[0]);
  if (body.is(Kind::equal)) return min(greatest(body[0] - body[1]), greatest(body[1] - body[0]));
  const Expr margin = margin_of(body);
  return margin ? greatest(margin) : margin;
}

}  // namespace

Value trace_root(Tracer& tracer, const Expr& component) {
  const Expr& root = component[0];
  const std::vector<Value> coordinates = call_for(tracer, root, [&] {
    const Binder binder = open(root);
    return root_of(system_of(binder, Unknowns(binder, root), binder.bodies, 0));
  });
  const Expr are_proper = are_ordered(root.domains(), true);
  for (int i = 0; i < std::ssize(coordinates); ++i) {
    const Value value = position(tracer, root.domains()[i], coordinates[i]);
    tracer.define(language::component(root, i), where_proper(tracer, are_proper, value));
  }
  return tracer.trace(component);
}

Value trace_existence(Tracer& tracer, const Expr& statement) {
  const Binder binder = open(statement);
  const Expr are_proper = are_ordered(binder.domains, true);
  const Constraints body(binder.bodies[0]);
  if (body.zeros.size() == binder.variables.size()) {
    const std::vector<Value> answer = call_for(tracer, statement, [&] {
      using arith::roots::Count;
      const Unknowns unknowns(binder, statement);
      return has_zeros(
          system_of(binder, unknowns, body.zeros, body.rest),
          statement.is(Kind::exists) ? Count::at_least_one : Count::exactly_one,
          body.rest.is_true() ? std::nullopt : std::optional(unknowns.compile({&body.rest, 1})));
    });
    return where_proper(tracer, are_proper, answer[0]);
  }
  const Expr margin = statement.is(Kind::exists) && Unknowns(binder, statement).is_bounded()
                          ? margin_of(binder)
                          : Expr();
  if (!margin) throw arith::Unsupported("no rule encloses the solutions of this condition");
  const Value best = tracer.trace(margin), zero = tracer.builder().zero();
  return where_proper(tracer, are_proper, hull(less(zero, best), less_equal(zero, best)));
}

}  // namespace lemmacert::kernel
