#include "kernel/compile/trace_normal.h"

#include <algorithm>
#include <mutex>

#include "arith/quadrature/gaussian/expectation.h"
#include "arith/quadrature/gaussian/fallback.h"
#include "identities/syntactic_properties.h"
#include "kernel/compile/normal_terms.h"
#include "kernel/compile/trace_integral.h"

namespace lemmacert::kernel {
namespace {

using namespace language;
using arith::Value;
using arith::gaussian::GaussianIntegrand;

struct SharedBody {
  std::shared_ptr<const GaussianIntegrand> body;
  std::vector<Expr> parameters;
};

/// Equal cores get one GaussianIntegrand, and so one set of tables, whatever tape they are traced
/// into.
SharedBody shared_body(const Expr& u, const Expr& core) {
  constexpr std::size_t max_bodies = 256;
  static std::mutex mutex;
  static auto* const bodies = new ExprMap<SharedBody>();
  const Expr key = bind(Kind::expectation, u, law(DistributionKind::normal, {0, 1}), core);
  {
    const std::lock_guard lock(mutex);
    if (const auto found = bodies->find(key); found != bodies->end()) return found->second;
  }
  Hoisted hoisted = hoist({&u, 1}, {&core, 1});
  const SharedBody made{std::make_shared<const GaussianIntegrand>(hoisted.tape),
                        std::move(hoisted.parameters)};
  const std::lock_guard lock(mutex);
  if (bodies->size() >= max_bodies) bodies->clear();
  return bodies->try_emplace(key, made).first->second;
}

/// sqrt(a)^2 as a, which is smooth at 0.
Expr without_squared_roots(const Expr& e) {
  return rewrite(e, [](const Expr& part) {
    const long n = part.is(Kind::pow) && part[0].is(Op::sqrt) ? part[1].integer().value_or(1) : 1;
    if (n <= 0 || n % 2 != 0) return part;
    return provided(less_equal(0, part[0][0]), pow(part[0][0], n / 2));
  });
}

/// Let x = m + y with y ~ normal(0, var = v), and u = a + b x. Tilting by exp(t y) moves the mean
/// of u by t b v, so E y^n h(u) is the sum over j of binomial(n, j) E y^(n - j) (b v)^j D_j, where
/// D_j is the j-th derivative of E h(u) in the mean of u. These are the weights of each D_j.
std::vector<Expr> stein_weights(const std::vector<Expr>& coefficients, const Expr& slope,
                                const Expr& variance) {
  std::vector<Expr> weights(coefficients.size(), 0);
  for (long n = 0; n < std::ssize(coefficients); ++n) {
    for (long pairs = 0, j = n; j >= 0; ++pairs, j -= 2) {
      const Rational count = Rational::factorial(n) / Rational::factorial(j) /
                             Rational::factorial(pairs) / Rational(2).pow(pairs);
      weights[j] = weights[j] + mul({count, coefficients[n], j == 0 ? 1 : pow(slope, j),
                                     n == 0 ? 1 : pow(variance, j + pairs)});
    }
  }
  return weights;
}

Value trace_by_trapezoid(Tracer& tracer, const Binder& binder) {
  const Expr &x = binder.variables[0], &mean = binder.domains[0][0],
             &variance = binder.domains[0][1];
  const Expr u = fresh_symbol("u"), y = fresh_symbol("y");
  const auto trace = [&](const Expr& e) { return tracer.trace(without_squared_roots(e)); };
  Value total = tracer.builder().zero();
  for (const auto& [factor, core, offset, slope] : normal_terms(binder.bodies[0], x, u)) {
    const std::vector<Expr> weights =
        stein_weights(factor_coefficients(substitute(factor, x, mean + y), y), slope, variance);
    if (!core.depends_on(u)) {
      total = total + trace(weights[0] * core);
      // The other weights add nothing but their domains.
      for (std::size_t j = 1; j < weights.size(); ++j) total = total + trace(0 * weights[j]);
      continue;
    }
    const auto [body, parameters] = shared_body(u, core);
    std::vector<Value> arguments{trace(mean.is_zero() ? offset : offset + slope * mean),
                                 trace(pow(slope, 2) * variance)};
    for (const Expr& parameter : parameters) arguments.push_back(trace(parameter));
    const std::vector<Value> d =
        arith::gaussian::expectation(body, arguments, static_cast<int>(weights.size()) - 1);
    // D_0 stays even with a weight of 0, as it tells whether the core is defined.
    total = total + trace(weights[0]) * d[0];
    for (std::size_t j = 1; j < weights.size(); ++j) {
      if (!weights[j].is_zero()) total = total + trace(weights[j]) * d[j];
    }
  }
  const Expr is_law = conjunction({defined(mean), less_equal(0, variance)});
  return is_law.is_true() ? total : require(trace(is_law), total);
}

/// Stands new symbols in for the parts that hold binders but not x, so that they are computed once.
class OuterParts {
 public:
  explicit OuterParts(Expr x) : x_(std::move(x)) {}

  Expr without(const Expr& e) {
    if (!e.has_binder()) return e;
    if (const auto found = replaced_.find(e); found != replaced_.end()) return found->second;
    const bool is_part = (e.is_binder() || e.is(Kind::component)) && !e.is_condition();
    Expr result = e;
    if (is_part && !e.depends_on(x_)) {
      result = fresh_symbol("part");
      parts_.emplace(result, e);
    } else if (!is_part && !e.is_binder()) {
      result = map_operands(e, [&](const Expr& operand) { return without(operand); });
    }
    return replaced_[e] = result;
  }

  [[nodiscard]] Expr meaning(const Expr& symbol) const {
    const auto found = parts_.find(symbol);
    return found == parts_.end() ? symbol : found->second;
  }

 private:
  Expr x_;
  ExprMap<Expr> replaced_, parts_;
};

/// A kink inside another binder may be smoothed out by it.
bool has_kink(const Expr& body, const Expr& x) {
  const auto enter = [&](const Expr& e) { return e.depends_on(x) && !e.is_binder(); };
  return std::ranges::any_of(identities::subexpressions(body, enter), [&](const Expr& e) {
    return identities::is_piecewise(e) && (!e.is(Kind::branch) || e[0].depends_on(x));
  });
}

}  // namespace

Value trace_normal(Tracer& tracer, const Expr& expectation) {
  Binder binder = open(expectation);
  if (has_kink(binder.bodies[0], binder.variables[0])) {
    return trace_against_density(tracer, expectation);
  }
  OuterParts parts(binder.variables[0]);
  binder.domains[0] = parts.without(binder.domains[0]);
  binder.bodies[0] = parts.without(binder.bodies[0]);
  const Expr inner = close(binder);
  const std::vector<Expr> inputs = inner.free_symbols();
  std::vector<Value> arguments;
  arguments.reserve(inputs.size());
  for (const Expr& input : inputs) arguments.push_back(tracer.trace(parts.meaning(input)));
  const auto general = [inner, inputs] {
    return tape_of(inputs, [&](Tracer& own) { return trace_against_density(own, inner); });
  };
  return arith::gaussian::with_fallback(
      tracer.builder(),
      tape_of(inputs, [&](Tracer& own) { return trace_by_trapezoid(own, binder); }), general,
      arguments)[0];
}

}  // namespace lemmacert::kernel
