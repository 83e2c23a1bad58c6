#include "identities/series/infinity.h"

#include <flint/arith.h>

#include "arith/deadline.h"
#include "identities/series/elementary.h"

namespace lemmacert::identities::series {

using namespace language;

namespace {

Expr exp(const Expr& x) { return call(Op::exp, x); }
Expr log(const Expr& x) { return call(Op::log, x); }
Expr sqrt(const Expr& x) { return call(Op::sqrt, x); }

/// A series in y whose remainder lies between 0 and the first term left out.
Model enveloping(Context& context, const Model& y,
                 const std::function<Rational(int)>& coefficient) {
  const int n = context.terms / 2 + 1;
  std::vector<Expr> c;
  c.reserve(n);
  for (int k = 0; k < n; ++k) c.emplace_back(coefficient(k));
  return polynomial(context, c, coefficient(n) * context.new_slack(), y);
}

// Bound. For x > 0 and v > 0, x exp(x^2 / 2v) / v times the integral of exp(-t^2 / 2v) from x on is
// enveloped by the sum of (2k - 1)!! (-v / x^2)^k. Proof. Each integration by parts gives the next
// term and leaves an integral of the opposite sign (DLMF 7.12.1).
Model mills_series(Context& context, const Model& inverse_square, const Rational& v) {
  return enveloping(context, inverse_square, [&](int k) {
    return Rational::factorial(2UL * k) / Rational::factorial(k) * (-v / 2).pow(k);
  });
}

// Bound. For x > 0, Stirling's series for lgamma envelops it, and so do the series of all its
// derivatives, since its remainders are completely monotonic up to sign (Alzer, Math. Comp. 66,
// 1997, Theorem 8). This is the m-th derivative.
Model stirling_series(Expander& expand, const Expr& x, int m) {
  Context& context = expand.context;
  const Expr& z = context.queries.argument;
  const Expr head = (z - Rational(1, 2)) * log(z) - z + log(2 * pi()) / 2;
  const Expr derived = context.queries.taylor_coefficient(head, z, m) * Rational::factorial(m);
  const Model tail = enveloping(context, expand(pow(x, -2)), [&](int k) {
    Rational bernoulli;
    arith_bernoulli_number(bernoulli.raw(), 2UL * k + 2);
    return (m % 2 == 0 ? bernoulli : -bernoulli) * Rational::factorial(2UL * k + m) /
           Rational::factorial(2UL * k + 2);
  });
  return sum(context, expand(substitute(derived, z, x)),
             product(context, expand(pow(x, -m - 1)), tail));
}

/// For a positive operand x.
Model at_plus_infinity(Expander& expand, const Expr& e) {
  constexpr int max_polygamma_order = 64;
  Context& context = expand.context;
  const Expr& x = e[0];
  switch (e.op()) {
    case Op::tanh: return expand(1 - 2 * exp(-2 * x) / (1 + exp(-2 * x)));
    case Op::atan: return expand(pi() / 2 - call(Op::atan, 1 / x));
    case Op::asinh: return expand(log(x + sqrt(pow(x, 2) + 1)));
    case Op::acosh: return expand(log(x + sqrt(pow(x, 2) - 1)));
    case Op::erf: return expand(1 - call(Op::erfc, x));
    case Op::erfc: return expand(exp(-pow(x, 2)) * call(Op::erfcx, x));
    case Op::erfcx:
      return product(context, expand(1 / (sqrt(pi()) * x)),
                     mills_series(expand.context, expand(pow(x, -2)), Rational(1, 2)));
    case Op::normal_cdf: return expand(1 - call(Op::normal_cdf, -x));
    case Op::gamma: return expand(exp(call(Op::lgamma, x)));
    case Op::rgamma: return expand(exp(-call(Op::lgamma, x)));
    case Op::lgamma: return stirling_series(expand, x, 0);
    case Op::digamma:
    case Op::polygamma:
      if (e.index() <= max_polygamma_order) return stirling_series(expand, x, e.index() + 1);
      break;
    default: break;
  }
  throw arith::Unsupported("no expansion of " + std::string(name(e.op())) + " at infinity");
}

/// For a negative operand -x.
Model at_minus_infinity(Expander& expand, const Expr& e) {
  const Expr x = -e[0];
  switch (e.op()) {
    case Op::tanh:
    case Op::atan:
    case Op::asinh:
    case Op::erf: return expand(-call(e.op(), x));
    case Op::erfc: return expand(2 - call(Op::erfc, x));
    case Op::erfcx: return expand(2 * exp(pow(x, 2)) - call(Op::erfcx, x));
    case Op::normal_cdf:
      return product(expand.context, expand(call(Op::normal_pdf, x) / x),
                     mills_series(expand.context, expand(pow(x, -2)), 1));
    default:
      throw arith::Unsupported("no expansion of " + std::string(name(e.op())) + " at -infinity");
  }
}

/// All the values of a bounded function, or nothing.
Expr any_value(Context& context, const Expr& e) {
  const auto angle = [&] { return 2 * pi() * context.slack_for(call(Op::tan, e[0])); };
  switch (e.op()) {
    case Op::sin:
    case Op::cos: return call(e.op(), angle());
    case Op::tanh:
    case Op::erf: return 2 * context.new_slack() - 1;
    case Op::atan: return pi() * (context.new_slack() - Rational(1, 2));
    case Op::erfc: return 2 * context.new_slack();
    case Op::sech:
    case Op::normal_cdf: return context.new_slack();
    default: return {};
  }
}

}  // namespace

// Bound. Let y = -log(p) > 4, and w be the square of the quantile. Then y <= w <= 2 y, since
// normal_cdf(-t) <= exp(-t^2 / 2), and normal_cdf(-t) exp(t^2) rises from above 1 on t >= 2.
// Putting a model of w into w = 2 y - log(2 pi) - log(w) + 2 log(Mills' series) gives a longer one.
Model expand_small_quantile(Expander& expand, const Expr& p) {
  Context& context = expand.context;
  const Expr y = -log(p), factor = 1 + context.new_slack();
  context.require(expand.decided(less(4, y)));
  Model log_w = sum(context, expand(log(y)), bounded(log(factor)));
  Model inverse_w = product(context, expand(1 / y), bounded(1 / factor));
  for (int terms = 2;; terms += 2) {
    const Model mills = logarithm(context, mills_series(context, inverse_w, 1));
    const Model w = sum(context, expand(2 * y - log(2 * pi())),
                        sum(context, scaled(context, log_w, -1), scaled(context, mills, 2)));
    if (terms >= context.terms) return scaled(context, power(context, w, Rational(1, 2)), -1);
    log_w = logarithm(context, w);
    inverse_w = power(context, w, -1);
  }
}

Model expand_at_infinity(Expander& expand, const Expr& e) {
  Context& context = expand.context;
  const Expr& x = e[0];
  if (e.is(Op::sinh)) return expand((exp(x) - exp(-x)) / 2);
  if (e.is(Op::cosh)) return expand((exp(x) + exp(-x)) / 2);
  if (e.is(Op::normal_pdf)) return expand(exp(-pow(x, 2) / 2) / sqrt(2 * pi()));
  if (trimmed(context, expand(x))[0].is_remainder && !context.has_lasting_remainder) {
    throw TooFewTerms();
  }
  if (!e.is(Op::sin) && !e.is(Op::cos)) {
    if (const std::optional<int> sign = expand.known_sign(x)) {
      if (e.is(Op::sech)) return expand(1 / call(Op::cosh, x));
      return *sign > 0 ? at_plus_infinity(expand, e) : at_minus_infinity(expand, e);
    }
  }
  const Expr value = any_value(context, e);
  if (!value) throw arith::Unsupported("the sign of a large argument is not known");
  context.has_lasting_remainder = true;
  return bounded(value);
}

}  // namespace lemmacert::identities::series
