#include "arith/interval/simd/constants.h"

#include <gtest/gtest.h>

#include "arith/interval/scoped_arb.h"
#include "arith/interval/simd/series.h"
#include "tests/arith/interval/support.h"

namespace lemmacert::arith::constants {
namespace {

ArbInterval exact(double x) { return ArbInterval::point(x); }

void expect_brackets(Bracket bracket, const ArbInterval& value) {
  EXPECT_EQ(show(DoubleInterval::between(bracket.lo, bracket.hi)),
            show(value.to_double_interval()));
}

TEST(Constants, BracketTheirValues) {
  const PrecisionScope scope(256);
  const ArbInterval pi = ArbInterval::pi(), two = 2;
  expect_brackets({DoubleInterval::pi().lo(), DoubleInterval::pi().hi()}, pi);
  expect_brackets(log2_e, 1 / log(two));
  expect_brackets(ln2, log(two));
  expect_brackets(half_pi, pi / 2);
  expect_brackets(atan_half, atan(1 / two));
  expect_brackets(atan_two, atan(two));
  expect_brackets(two_over_sqrt_pi, 2 / sqrt(pi));
  expect_brackets(inverse_sqrt_two_pi, 1 / sqrt(2 * pi));
  expect_brackets(sqrt_half, sqrt(1 / two));
  expect_brackets(inverse_e, exp(ArbInterval(-1)));
  expect_brackets(one_minus_euler, digamma(two));
  expect_brackets(stirling_constant, (log(2 * pi) - 1) / 2);
  expect_brackets(ln2_tail, log(two) - exact(ln2_head));
  expect_brackets(half_pi_tail, pi / 2 - exact(half_pi_head) - exact(half_pi_middle));

  EXPECT_TRUE(digamma(exact(digamma_root.lo)).is_negative());
  EXPECT_TRUE(digamma(exact(digamma_root.hi)).is_positive());
  const ArbInterval root = ArbInterval::between(digamma_root.lo, digamma_root.hi);
  expect_brackets(least_gamma, gamma(root));
  expect_brackets(least_lgamma, lgamma(root));
}

TEST(Constants, HeadsAreShortEnoughForExactProducts) {
  EXPECT_LE(arf_bits(exact(ln2_head).exact_lo()), 32);
  EXPECT_LE(arf_bits(exact(half_pi_head).exact_lo()), 33);
  EXPECT_LE(arf_bits(exact(half_pi_middle).exact_lo()), 33);
}

TEST(Constants, ZetaValuesAreRoundedToNearest) {
  for (std::size_t k = 0; k < zeta_minus_one.size(); ++k) {
    ScopedArb zeta;
    arb_zeta_ui(zeta, k + 2, 256);
    arb_sub_ui(zeta, zeta, 1, 256);
    EXPECT_EQ(arf_get_d(zeta.mid(), ARF_RND_NEAR), zeta_minus_one[k]);
  }
}

// Checks the series against its closed form at the edge of its disc, where truncation is worst. The
// twin shows that the check would notice a series cut short.
template <std::size_t terms, class ClosedForm>
void expect_sums_to(const series::Series<terms>& s, double edge, ClosedForm closed_form) {
  const PrecisionScope scope(256);
  const ArbInterval z = exact(edge), near = exact(edge * 0.999);
  const auto error_with = [&](std::size_t kept) {
    ArbInterval sum;
    for (std::size_t k = kept; k-- > 0;) sum = sum * z + exact(s.coefficients[k]);
    return abs(sum - closed_form(z)).hi();
  };
  EXPECT_LE(error_with(terms), s.error) << edge;
  EXPECT_GT(error_with(terms - 4), s.error) << edge;
  EXPECT_LE(abs((closed_form(z) - closed_form(near)) / (z - near)).hi(), s.slope) << edge;
}

TEST(Series, KeepTheirErrorAndSlopeBounds) {
  using P = const ArbInterval&;
  for (const double side : {-1, 1}) {
    expect_sums_to(series::exp, 0.35 * side, [](P r) { return (expm1(r) - r) / sqr(r); });
    expect_sums_to(series::lgamma, 0.5 * side,
                   [](P t) { return (lgamma(2 + t) - digamma(ArbInterval(2)) * t) / sqr(t); });
    expect_sums_to(series::digamma, 0.5 * side,
                   [](P t) { return (digamma(2 + t) - digamma(ArbInterval(2))) / t; });
  }
  expect_sums_to(series::log, 0.03, [](P z) { return 2 * (atanh(sqrt(z)) / sqrt(z) - 1) / z; });
  expect_sums_to(series::sin, 0.62, [](P z) { return (1 - sin(sqrt(z)) / sqrt(z)) / z; });
  expect_sums_to(series::cos, 0.62, [](P z) { return (1 - cos(sqrt(z))) / z; });
  expect_sums_to(series::atan, 0.063, [](P z) { return (1 - atan(sqrt(z)) / sqrt(z)) / z; });
  expect_sums_to(series::erf, 0.57,
                 [](P z) { return (1 - erf(sqrt(z)) * sqrt(ArbInterval::pi() / z) / 2) / z; });
  expect_sums_to(series::stirling_lgamma, 0.007, [](P z) {
    const ArbInterval x = 1 / sqrt(z);
    return x * (lgamma(x) - (x - exact(0.5)) * log(x) + x - log(2 * ArbInterval::pi()) / 2);
  });
  expect_sums_to(series::stirling_digamma, 0.007, [](P z) {
    const ArbInterval x = 1 / sqrt(z);
    return (log(x) - 1 / (2 * x) - digamma(x)) / z;
  });
}

using Polynomial = std::vector<ArbInterval>;

Polynomial operator+(Polynomial a, const Polynomial& b) {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < b.size(); ++i) a[i] += b[i];
  return a;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  Polynomial product(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) product[i + j] += a[i] * b[j];
  }
  return product;
}

Polynomial derivative(const Polynomial& p) {
  Polynomial result;
  for (std::size_t i = 1; i < p.size(); ++i) result.push_back(static_cast<int>(i) * p[i]);
  return result;
}

// Horner's rule, after moving the origin to the middle of x.
ArbInterval range(Polynomial p, const ArbInterval& x) {
  const ArbInterval middle = x.midpoint();
  for (std::size_t i = 0; i + 1 < p.size(); ++i) {
    for (std::size_t j = p.size() - 1; j > i; --j) p[j - 1] += middle * p[j];
  }
  ArbInterval result;
  for (std::size_t i = p.size(); i-- > 0;) result = result * (x - middle) + p[i];
  return result;
}

// erfcx is the bounded solution of y' = 2xy - 2/sqrt(pi). If the fit leaves a residual r in this
// equation, its error at x is the integral of exp(x^2 - t^2) r(t) over t > x, which is at most
// sup |r| erfcx(x) sqrt(pi) / 2. With g = 1 + p the fit is g (1 - q) / (9 + 7q), and
// (9 + 7q)^2 r is the polynomial below.
bool proves_erfcx_fit(double relative_error) {
  const PrecisionScope scope(128);
  Polynomial g;
  for (const double coefficient : erfcx_fit) g.push_back(exact(coefficient));
  g[0] += 1;
  const ArbInterval c = 2 / sqrt(ArbInterval::pi());
  const Polynomial falling = {1, -1}, line = {9, 7};
  const Polynomial residual = Polynomial{exact(0.125)} * falling * falling *
                                  (derivative(g) * falling * line + Polynomial{-16} * g) +
                              Polynomial{-8, -8} * line * g + Polynomial{c} * line * line;

  constexpr int pieces = 256;
  for (int i = -pieces; i < pieces; ++i) {
    const ArbInterval q = ArbInterval::between(i, i + 1) / pieces;
    const ArbInterval error = abs(range(residual, q) / sqr(9 + 7 * q)) / c;
    const bool holds = error.hi() <= relative_error && range(g, q).hi() < 1.4 &&
                       (exact(0.25) + 2 * sqr(q) - abs(range(derivative(g), q))).is_positive();
    if (!holds) return false;
  }
  return true;
}

TEST(Constants, ErfcxFitKeepsItsBounds) {
  EXPECT_TRUE(proves_erfcx_fit(erfcx_fit_error));
  EXPECT_FALSE(proves_erfcx_fit(erfcx_fit_error / 2));
}

}  // namespace
}  // namespace lemmacert::arith::constants
