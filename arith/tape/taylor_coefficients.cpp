// Closed forms are preferred to recurrences, since on a wide x they repeat x less often and so
// give tighter enclosures.

#include "arith/tape/taylor_coefficients.h"

#include <stdexcept>

#include "arith/tape/jet.h"

namespace lemmacert::arith {
namespace {

using Series = std::vector<Value>;

Rational alternating(int k) { return k % 2 == 0 ? 1 : -1; }

/// value, then term(1), ..., term(order).
template <class Term>
Series series_of(Value value, int order, Term term) {
  Series series{value};
  for (int k = 1; k <= order; ++k) series.push_back(term(k));
  return series;
}

/// For f whose derivatives repeat: f', f'', ... = cycle[0], cycle[1], ...
Series cyclic(Value value, int order, const Series& cycle) {
  return series_of(value, order,
                   [&](int k) { return cycle[(k - 1) % cycle.size()] / Rational::factorial(k); });
}

Series logarithm(Value value, Value argument, Value scale, int order) {
  return series_of(value, order,
                   [&](int k) { return powi(argument, -k) * (scale * (alternating(k + 1) / k)); });
}

/// For f whose derivative is `slope_of` applied to the jet of x.
template <class Slope>
Series by_derivative(Value value, Value x, int order, Slope slope_of) {
  if (order == 0) return {value};
  const Jet slope = slope_of(Jet::variable(JetShape::of(1, order - 1), x, 0));
  return series_of(value, order, [&](int k) { return slope[k - 1] / k; });
}

/// For y with y' = slope_of(jet of y), one order at a time.
template <class Slope>
Series by_equation(Value value, int order, Slope slope_of) {
  Series series{value};
  for (int k = 1; k <= order; ++k) {
    Jet y(JetShape::of(1, k - 1), value);
    for (int i = 1; i < k; ++i) y.set(i, series[i]);
    series.push_back(slope_of(y)[k - 1] / k);
  }
  return series;
}

/// For f^(k) = weight * p_k(t), where t' = 1 + curve * t^2 and weight' = growth * t * weight.
/// The polynomials are exact: p_(k+1) = (1 + curve t^2) p_k' + growth t p_k.
Series by_polynomials(Value value, Value weight, Value t, std::vector<Rational> p, int curve,
                      int growth, int order) {
  return series_of(value, order, [&](int k) {
    // Each polynomial is even or odd, so Horner's rule runs in t^2.
    const int top = static_cast<int>(p.size()) - 1;
    Value sum = t.builder().constant(p[top]);
    for (int i = top - 2; i >= 0; i -= 2) sum = sum * sqr(t) + p[i];
    std::vector<Rational> next(p.size() + 1);
    for (int i = 0; i <= top; ++i) {
      if (i > 0) next[i - 1] += p[i] * i / (k + 1);
      next[i + 1] += p[i] * (curve * i + growth) / (k + 1);
    }
    p = std::move(next);
    return weight * (top % 2 == 0 ? sum : sum * t);
  });
}

Series integer_power(Value x, int n, int order) {
  Rational binomial = 1;
  return series_of(powi(x, n), n >= 0 ? std::min(n, order) : order, [&](int k) {
    binomial = binomial * (n - k + 1) / k;
    return k == n ? x.builder().constant(binomial) : powi(x, n - k) * binomial;
  });
}

/// The series of scale * exp(sign * (lgamma(x + h) - lgamma(x))) in h.
Series gamma_like(Value scale, Value x, int sign, int order) {
  Jet logarithm(JetShape::of(1, order), x.builder().zero());
  for (int k = 1; k <= order; ++k) {
    logarithm.set(k, (k == 1 ? digamma(x) : polygamma(x, k - 1)) * (sign / Rational::factorial(k)));
  }
  const Jet result = compose(cyclic(scale, order, {scale}), logarithm);
  return series_of(scale, order, [&](int k) { return result[k]; });
}

/// From y' = 2 x y - 2/sqrt(pi), so that (k + 1) y_(k+1) = 2 x y_k + 2 y_(k-1).
Series scaled_erfc(Value x, int order) {
  Series series{erfcx(x)};
  Value before = -1 / sqrt(x.builder().pi());
  for (int k = 1; k <= order; ++k) {
    series.push_back((x * series.back() + before) * Rational(2, k));
    before = series[k - 1];
  }
  return series;
}

}  // namespace

std::vector<Value> power_coefficients(Value x, Value y, int order) {
  Value binomial = x.builder().constant(1);
  return series_of(pow(x, y), order, [&](int k) {
    binomial = binomial * (y - (k - 1)) / k;
    return binomial * pow(x, y - k);
  });
}

std::vector<Value> taylor_coefficients(Op f, Value x, int n, int order) {
  TapeBuilder& builder = x.builder();
  const Value value = apply(f, x, x, x, n);
  const Value one = builder.constant(1);
  const auto one_like = [&](const Jet& u) { return Jet(u.shape(), one); };
  const auto inverse_root = [&](const Jet& u) { return one_like(u) / sqrt(u); };

  switch (f) {
    case Op::powi: return integer_power(x, n, order);
    case Op::sqrt: {
      Rational binomial = 1;
      return series_of(value, order, [&](int k) {
        binomial = binomial * (Rational(3, 2) - k) / k;
        return powi(value, 1 - 2 * k) * binomial;
      });
    }
    case Op::exp:
    case Op::expm1: return cyclic(value, order, {exp(x)});
    case Op::sin: return cyclic(value, order, {cos(x), -value, -cos(x), value});
    case Op::cos: return cyclic(value, order, {-sin(x), -value, sin(x), value});
    case Op::sinh: return cyclic(value, order, {cosh(x), value});
    case Op::cosh: return cyclic(value, order, {sinh(x), value});
    case Op::log: return logarithm(value, x, one, order);
    case Op::log1p: return logarithm(value, x + 1, one, order);
    case Op::log2: return logarithm(value, x, 1 / log(builder.constant(2)), order);
    case Op::xlogx:
      return series_of(value, order, [&](int k) {
        return k == 1 ? log(x) + 1 : powi(x, 1 - k) * (alternating(k) / (k * (k - 1)));
      });
    case Op::tan: return by_polynomials(value, 1 + sqr(value), value, {1}, 1, 2, order);
    case Op::tanh: return by_polynomials(value, sqr(sech(x)), value, {1}, -1, -2, order);
    case Op::sech: return by_polynomials(value, value, tanh(x), {0, -1}, -1, -1, order);
    case Op::normal_pdf: return by_polynomials(value, value, x, {0, -1}, 0, -1, order);
    case Op::normal_cdf: return by_polynomials(value, normal_pdf(x), x, {1}, 0, -1, order);
    case Op::erf:
    case Op::erfc: {
      const Value weight = exp(-sqr(x)) * (2 / sqrt(builder.pi()));
      return by_polynomials(value, weight, x, {f == Op::erf ? 1 : -1}, 0, -2, order);
    }
    case Op::erfcx: return scaled_erfc(x, order);
    case Op::atan:
      return by_derivative(value, x, order,
                           [&](const Jet& u) { return powi(one_like(u) + sqr(u), -1); });
    case Op::atanh:
      return by_derivative(value, x, order,
                           [&](const Jet& u) { return powi(one_like(u) - sqr(u), -1); });
    case Op::asin:
      return by_derivative(value, x, order,
                           [&](const Jet& u) { return inverse_root(one_like(u) - sqr(u)); });
    case Op::acos:
      return by_derivative(value, x, order,
                           [&](const Jet& u) { return -inverse_root(one_like(u) - sqr(u)); });
    case Op::asinh:
      return by_derivative(value, x, order,
                           [&](const Jet& u) { return inverse_root(sqr(u) + one_like(u)); });
    case Op::acosh:
      return by_derivative(value, x, order,
                           [&](const Jet& u) { return inverse_root(sqr(u) - one_like(u)); });
    case Op::erfinv:
      return by_equation(value, order,
                         [&](const Jet& y) { return exp(sqr(y)) * (sqrt(builder.pi()) / 2); });
    case Op::normal_quantile:
      return by_equation(value, order, [&](const Jet& y) {
        return exp(sqr(y) * (one / 2)) * sqrt(builder.pi() * 2);
      });
    case Op::gamma: return gamma_like(value, x, 1, order);
    case Op::rgamma: return gamma_like(value, x, -1, order);
    case Op::lgamma:
      return series_of(value, order, [&](int k) {
        return (k == 1 ? digamma(x) : polygamma(x, k - 1)) / Rational::factorial(k);
      });
    case Op::digamma:
    case Op::polygamma:
      return series_of(value, order,
                       [&](int k) { return polygamma(x, n + k) / Rational::factorial(k); });
    default: throw std::logic_error("not an analytic function of one variable");
  }
}

}  // namespace lemmacert::arith
