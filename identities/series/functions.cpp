// Primitive functions of a model: kinks, jumps, edges of domains, poles and regular points.

#include "arith/deadline.h"
#include "identities/series/elementary.h"
#include "identities/series/infinity.h"

namespace lemmacert::identities::series {

using namespace language;

namespace {

constexpr long max_pole_shift = 64;

/// Some number in [-1, 1].
Expr any_sign(Context& context) {
  context.has_lasting_remainder = true;
  return 2 * context.new_slack() - 1;
}

Model absolute_value(Expander& expand, const Expr& x) {
  Context& context = expand.context;
  if (const std::optional<int> sign = expand.known_sign(x)) return expand(*sign * x);
  Model model = trimmed(context, expand(x));
  if (model.empty()) return model;
  if (model[0].is_remainder && !context.has_lasting_remainder) throw TooFewTerms();
  // |a + b| differs from |a| by at most |b|.
  Model result{{model[0].monomial, call(Op::abs, model[0].coefficient), model[0].is_remainder}};
  model.erase(model.begin());
  if (!model.empty()) {
    result.push_back({model[0].monomial, any_sign(context) * bracket_of(context, model), true});
  }
  return result;
}

Model extreme(Expander& expand, const Expr& e) {
  const int side = e.is(Op::max) ? 1 : -1;
  const Expr gap = e[0] - e[1];
  if (const std::optional<int> sign = expand.known_sign(gap))
    return expand(e[*sign == side ? 0 : 1]);
  return expand((e[0] + e[1] + side * call(Op::abs, gap)) / 2);
}

Model floor_of(Expander& expand, const Expr& x) {
  Context& context = expand.context;
  const Parts parts = parts_of(context, expand(x));
  if (!parts.large.empty()) {
    context.has_lasting_remainder = true;
    return sum(context, expand(x), bounded(-context.slack_for(call(Op::floor, x))));
  }
  const Expr guess = context.queries.reduced(call(Op::floor, parts.constant));
  const Expr floor = branch(expand.decided(less(x, guess)), guess - 1, guess);
  context.require(expand.decided(conjunction({less(guess - 1, x), less(x, guess + 1)})));
  return constant(floor);
}

Model x_log_x(Expander& expand, const Expr& x) {
  Context& context = expand.context;
  Model model = trimmed(context, expand(x));
  if (model.empty()) return model;
  if (model.size() > 1 || model[0].is_remainder) {
    return product(context, model, logarithm(context, model));
  }
  // This form holds where the coefficient is 0 too.
  const Model unit{{model[0].monomial, 1}};
  return sum(context, scaled(context, unit, call(Op::xlogx, model[0].coefficient)),
             product(context, model, logarithm(context, unit)));
}

/// The same value, written so that the singularity at this centre is a power or a logarithm; or
/// nothing, if no singularity is found there.
Expr around_singularity(QueryCache& queries, const Expr& e, const Expr& centre) {
  const Expr& x = e[0];
  const auto is_at = [&](int point) { return queries.is_zero(plus({centre, -point})); };
  const auto half_root = [](const Expr& v) { return call(Op::sqrt, v / 2); };
  const long pole = queries.reduced(centre).integer().value_or(1);
  const bool at_pole = pole <= 0 && pole >= -max_pole_shift;
  switch (e.op()) {
    case Op::tan:
      if (queries.is_zero(call(Op::cos, centre))) return call(Op::sin, x) / call(Op::cos, x);
      break;
    case Op::asin:
      if (is_at(1) || is_at(-1)) return pi() / 2 - call(Op::acos, x);
      break;
    case Op::acos:
      if (is_at(1)) return 2 * call(Op::asin, half_root(1 - x));
      if (is_at(-1)) return pi() - 2 * call(Op::asin, half_root(1 + x));
      break;
    case Op::acosh:
      if (is_at(1)) return 2 * call(Op::asinh, half_root(x - 1));
      break;
    case Op::atanh:
      if (is_at(1) || is_at(-1)) return (call(Op::log, 1 + x) - call(Op::log, 1 - x)) / 2;
      break;
    case Op::erfinv:
      if (is_at(1) || is_at(-1)) return call(Op::normal_quantile, (1 + x) / 2) / call(Op::sqrt, 2);
      break;
    case Op::normal_quantile:
      if (is_at(1)) return -call(Op::normal_quantile, 1 - x);
      break;
    case Op::gamma:
      if (at_pole) return call(Op::gamma, x + 1) / x;
      break;
    case Op::rgamma:
      if (at_pole) return call(Op::rgamma, x + 1) * x;
      break;
    case Op::lgamma:
      if (pole == 0) return call(Op::lgamma, x + 1) - call(Op::log, x);
      break;
    case Op::digamma:
    case Op::polygamma:
      if (const int n = e.index(); at_pole && n <= max_pole_shift) {
        return call(e.op(), x + 1, n) + Rational::factorial(n) * pow(-x, -n - 1);
      }
      break;
    default: break;
  }
  return {};
}

Model smooth_function(Expander& expand, const Expr& e) {
  Context& context = expand.context;
  const Parts parts = parts_of(context, expand(e[0]));
  if (!parts.large.empty()) return expand_at_infinity(expand, e);
  const Expr& centre = parts.constant;
  if (parts.small.empty() || !parts.small[0].monomial.is_one()) {
    if (e.is(Op::normal_quantile) && centre.is_zero()) return expand_small_quantile(expand, e[0]);
    if (const Expr other = around_singularity(context.queries, e, centre)) return expand(other);
  }
  const auto series_of = [&](Op op) {
    return analytic(context, call(op, context.queries.argument, e.index()), centre, parts.small);
  };
  const bool is_gamma = e.is(Op::gamma) || e.is(Op::rgamma);
  if (!is_gamma || context.queries.strict_sign(centre) != 1) return series_of(e.op());
  // The derivatives of lgamma are far shorter than those of gamma.
  const Expr at_centre = call(Op::lgamma, centre);
  const Model change = sum(context, series_of(Op::lgamma), constant(-at_centre));
  return scaled(context, exponential(context, scaled(context, change, e.is(Op::gamma) ? 1 : -1)),
                context.queries.reduced(call(e.op(), centre)));
}

}  // namespace

Model expand_function(Expander& expand, const Expr& e) {
  Context& context = expand.context;
  const Expr& x = e[0];
  switch (e.op()) {
    case Op::sqrt: return power(context, expand(x), Rational(1, 2));
    case Op::exp: return exponential(context, expand(x));
    case Op::expm1: return expand(call(Op::exp, x) - 1);
    case Op::log: return logarithm(context, expand(x));
    case Op::log1p: return expand(call(Op::log, 1 + x));
    case Op::log2: return expand(call(Op::log, x) / call(Op::log, 2));
    case Op::xlogx: return x_log_x(expand, x);
    case Op::abs: return absolute_value(expand, x);
    case Op::sign: return constant(call(Op::sign, expand.sign_of(x)));
    case Op::min:
    case Op::max: return extreme(expand, e);
    case Op::floor: return floor_of(expand, x);
    case Op::ceil: return expand(-call(Op::floor, -x));
    case Op::nearby: return expand(x);
    default: return smooth_function(expand, e);
  }
}

}  // namespace lemmacert::identities::series
