#include "kernel/compile/trace_compound.h"

#include "arith/quadrature/compound_poisson.h"

namespace lemmacert::kernel {
namespace {

using language::Kind;

/// So few Poisson counts are drawn one inside another, which reaches any precision and has jets in
/// the rates and jumps.
constexpr std::size_t max_nested_counts = 3;

Expr as_nested_counts(std::span<const Expr> rates, std::span<const Expr> jumps, const Expr& x,
                      const Expr& body) {
  std::vector<Expr> counts, terms;
  for (const Expr& jump : jumps) {
    counts.push_back(language::fresh_symbol("k"));
    terms.push_back(jump * counts.back());
  }
  const Expr total = add(terms);
  // The jumps must have values even if the body does not use them.
  Expr mean = substitute(body, x, total);
  for (const Expr& jump : jumps) mean = provided(defined(jump), mean);
  for (std::size_t i = 0; i < rates.size(); ++i) {
    mean = bind(Kind::expectation, counts[i], law(language::DistributionKind::poisson, {rates[i]}),
                mean);
  }
  return mean;
}

}  // namespace

arith::Value trace_compound(Tracer& tracer, const Expr& expectation) {
  const language::Binder parts = open(expectation);
  const std::span<const Expr> given = parts.domains[0].operands();
  const std::span<const Expr> rates = given.first(given.size() / 2);
  const std::span<const Expr> jumps = given.last(given.size() / 2);
  if (rates.size() <= max_nested_counts) {
    return tracer.trace(as_nested_counts(rates, jumps, parts.variables[0], parts.bodies[0]));
  }
  const Hoisted body = hoist(parts.variables, parts.bodies);
  const std::vector<arith::Value> rate_values = tracer.trace(rates);
  const std::vector<arith::Value> jump_values = tracer.trace(jumps);
  return compound_poisson_expectation(body.tape, rate_values, jump_values,
                                      tracer.trace(body.parameters));
}

}  // namespace lemmacert::kernel
