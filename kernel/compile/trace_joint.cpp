#include "kernel/compile/trace_joint.h"

#include <algorithm>

#include "arith/quadrature/gaussian/fallback.h"
#include "arith/quadrature/gaussian/joint.h"
#include "identities/coefficients.h"
#include "identities/syntactic_properties.h"
#include "kernel/compile/trace_normal.h"

namespace lemmacert::kernel {
namespace {

using arith::Value;
using language::Kind;

constexpr std::ptrdiff_t least_joint = 3;

struct Nest {
  explicit Nest(const Expr& expectation) : body(expectation) {
    while (body.is(Kind::expectation) &&
           body.domains()[0].law() == language::DistributionKind::normal &&
           count_in(body.domains()[0]) == 0) {
      const language::Binder binder = open(body);
      variables.push_back(binder.variables[0]);
      means.push_back(binder.domains[0][0]);
      variances.push_back(binder.domains[0][1]);
      body = binder.bodies[0];
      if (!variances.back().is_zero()) continue;
      body = provided(defined(means.back()), substitute(body, variables.back(), means.back()));
      for (std::vector<Expr>* list : {&variables, &means, &variances}) list->pop_back();
      has_point_mass = true;
    }
  }

  [[nodiscard]] std::ptrdiff_t count_in(const Expr& e) const {
    return std::ranges::count_if(variables, [&](const Expr& x) { return e.depends_on(x); });
  }

  [[nodiscard]] bool is_entangled() const {
    const auto is_shared = [&](const Expr& e) { return count_in(e) >= least_joint; };
    return !body.has_binder() &&
           std::ranges::any_of(identities::subexpressions(body, is_shared), [&](const Expr& e) {
             const bool is_quotient = e.is(Kind::pow) && e[1].integer().value_or(-1) < 0;
             return (e.is(Kind::function) || is_quotient) &&
                    !std::ranges::all_of(variables, [&](const Expr& x) {
                      const std::optional<identities::Affine> line =
                          identities::Affine::of(e[0], x);
                      return line && count_in(line->slope) == 0;
                    });
           });
  }

  std::vector<Expr> variables, means, variances;
  Expr body;
  bool has_point_mass = false;
};

}  // namespace

Value trace_normals(Tracer& tracer, const Expr& expectation) {
  const Nest nest(expectation);
  if (nest.has_point_mass) {
    Expr rest = nest.body;
    for (std::size_t i = nest.variables.size(); i-- > 0;) {
      rest =
          bind(Kind::expectation, nest.variables[i],
               law(language::DistributionKind::normal, {nest.means[i], nest.variances[i]}), rest);
    }
    return tracer.trace(rest);
  }
  if (!nest.is_entangled()) return trace_normal(tracer, expectation);

  const std::vector<Expr> inputs = expectation.free_symbols();
  const auto jointly = [&](Tracer& own) {
    const Hoisted body = hoist(nest.variables, {&nest.body, 1});
    const std::vector<Value> means = own.trace(nest.means), variances = own.trace(nest.variances);
    return arith::gaussian::joint_expectation(body.tape, means, variances,
                                              own.trace(body.parameters));
  };
  const auto nested = [expectation, inputs] {
    return tape_of(inputs, [&](Tracer& own) { return trace_normal(own, expectation); });
  };
  return arith::gaussian::with_fallback(tracer.builder(), tape_of(inputs, jointly), nested,
                                        tracer.trace(inputs))[0];
}

}  // namespace lemmacert::kernel
