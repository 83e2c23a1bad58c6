// Each binder is compared with a closed form from the textbooks, which shares no rule with it.

#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "arith/asymptotics/asymptotic_bound.h"
#include "arith/quadrature/count_weights.h"
#include "arith/quadrature/euler_maclaurin.h"
#include "arith/tape/jet.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "kernel/divergence.h"
#include "language/claim.h"

namespace lemmacert::kernel {
namespace {

using arith::Accuracy;
using arith::ArbInterval;
using arith::DoubleInterval;
using arith::PrecisionScope;
using arith::Tape;

Expr parse(const std::string& text) {
  const Expr symbols[] = {language::symbol("a"), language::symbol("b")};
  return identities::lower(language::parse_expression(text, symbols));
}

/// The Taylor coefficients in a and b.
Tape jets(const std::string& text, int order) {
  const Expr e = parse(text), symbols[] = {language::symbol("a"), language::symbol("b")};
  Tape plain = compile({&e, 1}, symbols);
  if (order == 0) return plain;
  const arith::JetShape& shape = arith::JetShape::of(2, order);
  arith::TapeBuilder builder;
  std::vector<arith::Jet> inputs;
  for (const int i : {0, 1}) inputs.push_back(arith::Jet::variable(shape, builder.input(), i));
  const arith::Jet jet = expand(plain, inputs)[0];
  std::vector<arith::Value> coefficients;
  for (std::size_t i = 0; i < shape.size(); ++i) coefficients.push_back(jet[i]);
  return builder.finish(coefficients);
}

std::vector<ArbInterval> truth(const Tape& closed_form, double a, double b) {
  const PrecisionScope precision(400);
  return closed_form.run_once<ArbInterval>({ArbInterval::point(a), ArbInterval::point(b)});
}

/// The truth is far narrower than the enclosure, unless that is exact.
template <class T>
testing::AssertionResult holds(const T& enclosure, const ArbInterval& value, double bits) {
  const PrecisionScope precision(400);
  const auto wide = ArbInterval(enclosure);
  const double allowed = std::max(value.log2_magnitude(), 0.0) - bits;
  if (wide.is_defined() && value.is_defined() && value.log2_width() < -300 &&
      (wide.contains(value) || value.contains(wide) || wide.contains(value.midpoint()) ||
       (wide - value).log2_magnitude() < -300) &&
      wide.log2_width() <= allowed) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "[" << wide.lo() << ", " << wide.hi() << "] of width 2^" << wide.log2_width()
         << " and regularity " << int(wide.regularity()) << " for " << value.lo();
}

struct Constant {
  const char* binder;
  const char* value;
  int double_bits = 40;
  int precise_bits = 85;
};

const Constant constants[] = {
    {"integral(x^2; x in [0, 1])", "1/3"},
    {"integral(exp(x); x in [1/3, pi])", "exp(pi) - exp(1/3)"},
    {"integral(x; x in [2, 2])", "0"},
    {"integral(atan(sqrt(x^2 + 2))/(sqrt(x^2 + 2)*(x^2 + 1)); x in [0, 1])", "5*pi^2/96"},
    {"integral(cos(x^2)*x; x in [0, 20])", "sin(400)/2", 34},
    {"integral(x + 1e9*exp(-(1e9*(x - 0.3719))^2); x in [0, 1])", "1/2 + sqrt(pi)", 18},
    {"integral(1e-10/((x - 1/3)^2 + 1e-20); x in [0, 1])", "atan(2e10/3) + atan(1e10/3)", 16},
    {"integral(min(abs(x), 3/2); x in [-1, 2])", "19/8"},
    {"integral(abs(x^2 - 2); x in [0, 2])", "(8*sqrt(2) - 4)/3"},
    {"integral(sign(x^2 - 2)*x; x in [0, 2])", "0"},
    {"integral(max(sin(x), cos(x)); x in [0, 3])", "sqrt(2) - cos(3)"},
    {"integral(min(x^2, 2); x in [0, 2])", "4 - 4*sqrt(2)/3"},
    {"integral(if x^3 < 2 then x else -1; x in [0, 2])", "2^(2/3)/2 - 2 + 2^(1/3)"},
    {"integral(sqrt(abs(x^2 - 2))*x; x in [0, 2])", "4*sqrt(2)/3", 30},
    {"integral(floor(x^2); x in [0, 3/2])", "2 - sqrt(2)"},
    {"integral(if x > 1/3 then log(x - 1/3) else 2; x in [0, 4/3])", "2/3 - 1"},
    {"integral(log(cosh(x))*tanh(x); x in [-30, 600])", "(log(cosh(600))^2 - log(cosh(30))^2)/2"},
    {"integral(log1p(exp(x))/(1 + exp(-x)); x in [-50, 600])",
     "(log1p(exp(600))^2 - log1p(exp(-50))^2)/2"},
    {"integral(log(exp(x) + 9)/(1 + 9*exp(-x)); x in [-9, 40])",
     "(log(exp(40) + 9)^2 - log(exp(-9) + 9)^2)/2"},
    {"integral(sqrt(1 - x^2); x in [-1, 1])", "pi/2"},
    {"integral(1/sqrt(1 - x^2); x in (-1, 1))", "pi"},
    {"integral(sqrt(2 - x^2); x in [0, sqrt(2)])", "pi/2"},
    {"E[log(cosh(k - l)) - log(cosh(l - k)) + k; k ~ poisson(2), l ~ poisson(1)]", "2"},
    {"integral(log(x); x in (0, 1])", "-1"},
    {"integral(xlogx(x); x in [0, 1])", "-1/4"},
    {"integral(log(x)*log(1 - x); x in (0, 1))", "2 - pi^2/6"},
    {"integral(x^(-9/10); x in (0, 1/3])", "10*3^(-1/10)"},
    {"integral(log(1 + x)/x; x in (0, 1])", "pi^2/12", 30},
    {"integral(x/expm1(x); x in (0, inf))", "pi^2/6"},
    {"integral(sin(x)/x*exp(-x); x in (0, inf))", "pi/4"},
    {"integral((sin(x)/x)^4; x in (0, inf))", "pi/3", 28, 28},
    {"integral(1/(1 + x^2); x in (-inf, inf))", "pi"},
    {"integral(1/(x*log(x)^2); x in [2, inf))", "1/log(2)", 10, 10},
    {"integral(exp(-sqrt(x)); x in [0, inf))", "2"},
    {"integral(exp(x - exp(x)); x in (-inf, inf))", "1"},
    {"integral(sech(x); x in (-inf, 0])", "pi/2"},
    {"integral(1/x^2; x in [1e6, inf))*1e6", "1"},
    {"integral(erfc(x); x in [0, inf))", "1/sqrt(pi)"},
    {"integral(integral(exp(x*y)*x; y in [0, 1]); x in [0, 1])", "exp(1) - 2"},
    {"integral(integral(cos(y); y in [0, x]); x in [0, 2])", "1 - cos(2)"},
    {"integral(integral(exp(-y^2); y in [x, inf)); x in [0, inf))", "1/2"},
    {"sum(sum(2^-m; m in n..inf); n in 0..inf)", "4"},
    {"sum(sum(2^(-n - m)*(1 + n*m); m in 0..inf); n in 0..inf)", "8"},
    {"E[exp(40*x - 800); x ~ normal()]", "1", 36},
    {"E[abs(x); x ~ normal(0, var = 1e6)]", "sqrt(2e6/pi)"},
    {"E[abs(x)^(1/2); x ~ normal()]", "2^(1/4)*gamma(3/4)/sqrt(pi)"},
    {"E[abs(x - 1) + 1/x; x ~ normal(2, var = 0)]", "3/2"},
    {"P[x > 30; x ~ normal()]/normal_cdf(-30)", "1", 36},
    {"E[max(x, y); x ~ normal(), y ~ normal()]", "1/sqrt(pi)"},
    {"E[x^2; x ~ uniform(1, 4)]", "7"},
    {"E[min(y, 1); y ~ exponential(2)]", "(1 - exp(-2))/2"},
    {"E[E[k^2; k ~ poisson(y)]; y ~ exponential(1)]", "3"},
    {"sum(1/(k*(k + 1)); k in 1..20000)", "20000/20001", 47},
    {"prod(1 + 1/k; k in 1..20000)", "20001", 34},
    {"sum((2/3)^n/(n*(n - 1)); n in 2..inf)", "2/3 + log(1/3)/3"},
    {"sum((-1/2)^n/n; n in 1..inf)", "-log(3/2)"},
    {"sum(5^n/factorial(n); n in 0..inf)", "exp(5)"},
    {"sum(n^3*0.99^n; n in 0..inf)", "0.99*(1 + 4*0.99 + 0.99^2)/0.01^4", 36},
    {"sum(exp(-pi*n^2); n in 0..inf)", "(1 + pi^(1/4)/gamma(3/4))/2"},
    {"sum(1/n^2; n in 1..inf)", "pi^2/6"},
    {"sum((-1)^n/n^2; n in 1..inf)", "-pi^2/12"},
    {"sum(1/(1 + n^2); n in 0..inf)", "(1 + pi/tanh(pi))/2"},
    {"sum(1/n - 1/(n + 1); n in 1..inf)", "1", 30},
    {"E[k^3; k ~ poisson(3)]", "57"},
    {"E[1/(1 + k); k ~ poisson(40)]", "(1 - exp(-40))/40"},
    {"E[exp(3*k); k ~ poisson(3)]", "exp(3*expm1(3))"},
    {"E[(k - 1e6)^2; k ~ poisson(1e6)]", "1e6", 34},
    {"E[1/(1 - k); k ~ poisson(0)]", "1"},
    {"E[(k - l)^2; k ~ poisson(1), l ~ poisson(2)]", "4"},
    {"E[k^2; n ~ poisson(2), k ~ poisson(n)]", "8"},
    {"E[k^2; n ~ poisson(20), k ~ binomial(n, 1/4)]", "30"},
    {"E[1/k; n ~ poisson(0), k ~ binomial(n + 2, 1)]", "1/2"},
};

class Constants : public testing::TestWithParam<Constant> {};

TEST_P(Constants, AreEnclosedTightly) {
  const auto [binder, closed_form, double_bits, precise_bits] = GetParam();
  SCOPED_TRACE(binder);
  const Tape tape = jets(binder, 0);
  const ArbInterval value = truth(jets(closed_form, 0), 0, 0)[0];
  EXPECT_TRUE(holds(tape.run_once<DoubleInterval>({0, 0})[0], value, double_bits));
  const PrecisionScope precision(128);
  EXPECT_TRUE(
      holds(tape.run_once<ArbInterval>({0, 0}, {precise_bits + 7})[0], value, precise_bits));
  EXPECT_FALSE(diverges(parse(binder)));
  // Here the error of the method dwarfs that of rounding, so a bound left out would show.
  for (const int bits : {4, 12}) {
    EXPECT_TRUE(holds(tape.run_once<ArbInterval>({0, 0}, {bits})[0], value, -40))
        << bits << " bits";
  }
}

INSTANTIATE_TEST_SUITE_P(Calculus, Constants, testing::ValuesIn(constants));

struct Family {
  const char* binder;
  const char* value;
  double a, b;
};

const Family families[] = {
    {"integral(exp(a*x); x in [0, b])", "expm1(a*b)/a", 0.5, 2},
    {"integral(cos(x + a); x in [a, a + b^2])", "sin(2*a + b^2) - sin(2*a)", 0.5, 1},
    {"integral(x^a*exp(-b*x); x in (0, inf))", "gamma(a + 1)/b^(a + 1)", 0.5, 2},
    {"integral(x^-b; x in [a, inf))", "a^(1 - b)/(b - 1)", 2, 3},
    {"integral(normal_pdf(x - b); x in (-inf, a])", "normal_cdf(a - b)", 0.5, 1},
    {"integral(abs(x - a)*b; x in [0, 1])", "b*(a^2 + (1 - a)^2)/2", 0.25, 1},
    {"integral(b/sqrt(a - x); x in [0, a))", "2*b*sqrt(a)", 2, 1},
    {"integral(b*sqrt(a^2 - x^2); x in [0, a])", "b*pi*a^2/4", 2, 1},
    {"integral(abs(x^2 - 2)*a^2*b; x in [0, 2])", "a^2*b*(8*sqrt(2) - 4)/3", 1, 1},
    {"P[x > 1; x ~ normal(a, var = b)]", "normal_cdf((a - 1)/sqrt(b))", 0.5, 2},
    {"E[max(x, 0); x ~ normal(a, sd = b)]", "a*normal_cdf(a/b) + b*normal_pdf(a/b)", -1, 2},
    {"E[x^2; x ~ uniform(a, b)]", "(a^2 + a*b + b^2)/3", 1, 3},
    {"P[y > a; y ~ exponential(b)]", "exp(-a*b)", 1, 2},
    {"sum(a^n*b; n in 0..inf)", "b/(1 - a)", 0, 1},
    {"sum(n*(a*b)^n; n in 1..inf)", "a*b/(1 - a*b)^2", -0.5, 1},
    {"sum(1/((n + a)*(n + a + 1)); n in 0..inf)", "1/a", 2, 0},
    {"sum(a^k; k in 0..5000)", "(1 - a^5001)/(1 - a)", -0.5, 0},
    {"prod(1 + a/k; k in 1..3000)", "gamma(3001 + a)/(gamma(1 + a)*gamma(3001))", 0.5, 0},
    {"E[b^k; k ~ poisson(a)]", "exp(a*(b - 1))", 0, -0.5},
    {"E[b^k; k ~ poisson(a*b)]", "exp(a*b*(b - 1))", 3, 1.5},
    {"E[xlogx(k)*0 + k^2; k ~ poisson(a + b)]", "(a + b)^2 + a + b", 1, 2},
    {"E[(k + l*a)^2; k ~ poisson(a), l ~ poisson(b)]", "a + a^2*b + (a + a*b)^2", 1, 2},
    {"E[log(a^k*b^l + a^l*b^k) - log(1 + (a/b)^(l - k)); k ~ poisson(a), l ~ poisson(b)]",
     "xlogx(a) + xlogx(b)", 2, 1},
    {"E[log(a*b*2^k); k ~ poisson(3)]", "3*log(2) + log(a*b)", -1, -2},
    {"E[b^k; n ~ poisson(3), k ~ binomial(n, a)]", "exp(3*a*(b - 1))", 0, 0.5},
};

class Families : public testing::TestWithParam<Family> {};

TEST_P(Families, HaveTheRightJetsAtAPoint) {
  const auto [binder, closed_form, a, b] = GetParam();
  SCOPED_TRACE(binder);
  const Tape tape = jets(binder, 3);
  const std::vector<ArbInterval> values = truth(jets(closed_form, 3), a, b);
  const std::vector<DoubleInterval> fast =
      tape.run_once<DoubleInterval>({DoubleInterval::point(a), DoubleInterval::point(b)});
  const std::vector<ArbInterval> precise =
      tape.run_once<ArbInterval>({ArbInterval::point(a), ArbInterval::point(b)}, {20});
  for (std::size_t i = 0; i < values.size(); ++i) {
    EXPECT_TRUE(holds(fast[i], values[i], 28)) << "coefficient " << i;
    EXPECT_TRUE(holds(precise[i], values[i], 10)) << "coefficient " << i;
  }
}

TEST_P(Families, AreSmoothOnBoxesAndShrinkWithThem) {
  const auto [binder, closed_form, a, b] = GetParam();
  SCOPED_TRACE(binder);
  const Tape tape = jets(binder, 2), exact = jets(closed_form, 2);
  for (const int level : {3, 7, 15}) {
    const double side = std::ldexp(1, -level);
    const std::vector<DoubleInterval> box = tape.run_once<DoubleInterval>(
        {DoubleInterval::between(a, a + side), DoubleInterval::between(b, b + side)});
    for (const auto& [da, db] : {std::pair(0.0, 0.0), {0, 1}, {1, 0}, {1, 1}, {0.375, 0.5}}) {
      const std::vector<ArbInterval> values = truth(exact, a + da * side, b + db * side);
      for (std::size_t i = 0; i < values.size(); ++i) {
        ASSERT_TRUE(holds(box[i], values[i], level == 3 ? -20 : level - 10))
            << i << " at " << level;
        ASSERT_TRUE(box[i].is_smooth()) << i << " at " << level;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Calculus, Families, testing::ValuesIn(families));

DoubleInterval on_box(const std::string& text, const DoubleInterval& a,
                      const DoubleInterval& b = 0) {
  return jets(text, 0).run_once<DoubleInterval>({a, b})[0];
}

TEST(Calculus, WideEndsHoldEveryValue) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::tuple<const char*, DoubleInterval, DoubleInterval> cases[] = {
      {"integral(cos(x); x in [0, a])", DoubleInterval::between(0, 5),
       DoubleInterval::between(-1, 1)},
      {"integral(exp(-x); x in [0, a])", DoubleInterval::between(0, infinity),
       DoubleInterval::between(0, 1)},
      {"integral(exp(-x); x in [a, inf))", DoubleInterval::between(0, infinity),
       DoubleInterval::between(0, 1)},
      {"sum(2^-k; k in 1..floor(a))", DoubleInterval::between(0, infinity),
       DoubleInterval::between(0, 1)},
      {"sum(k; k in floor(a)..4)", DoubleInterval::between(3, 6), DoubleInterval::between(0, 7)},
      {"E[abs(x); x ~ normal(0, var = a)]", DoubleInterval::between(0, 1),
       DoubleInterval::between(0, 0.797)},
      {"P[k == 1; k ~ poisson(a)]", DoubleInterval::between(0.5, 2),
       DoubleInterval::between(0.271, 0.3678)},
      {"P[k == 0; k ~ poisson(a)]", DoubleInterval::between(0, infinity),
       DoubleInterval::between(0.001, 1)},
  };
  for (const auto& [text, a, values] : cases) {
    const DoubleInterval result = on_box(text, a);
    EXPECT_TRUE(result.is_defined() && result.contains(values)) << text;
    EXPECT_LT(result.log2_width(), values.log2_width() + 4) << text;
  }
}

TEST(Calculus, KinksInAParameterAreNotSmooth) {
  const DoubleInterval around_zero = DoubleInterval::between(-0.5, 0.5);
  EXPECT_FALSE(on_box("integral(abs(a)*x; x in [0, 1])", around_zero).is_smooth());
  EXPECT_FALSE(on_box("E[abs(k + a); k ~ poisson(1)]", around_zero).is_smooth());
  EXPECT_FALSE(on_box("sum(abs(k + a)/2^k; k in -1..inf)", around_zero).is_smooth());
  EXPECT_FALSE(jets("integral(abs(x^3); x in [-1, a])", 2)
                   .run_once<DoubleInterval>({around_zero, 0})[0]
                   .is_smooth());
}

/// Roots, minima and normal expectations take their regularity from values alone, without jets.
TEST(Calculus, AnEndThatMovesAcrossAJumpIsNotSmooth) {
  const DoubleInterval across = DoubleInterval::between(0.5, 1.5),
                       beside = DoubleInterval::between(1.25, 1.5);
  for (const char* text : {
           "integral(floor(y); y in [0, a])",
           "integral(floor(y); y in [a, 2])",
           "integral(sign(y^2 - 1)*exp(-y); y in [a, inf))",
           "root(x - integral(floor(y); y in [0, a]); x in [-5, 5])",
           "E[integral(floor(y)*cos(x); y in [0, a]); x ~ normal()]",
       }) {
    EXPECT_TRUE(on_box(text, across).is_defined()) << text;
    EXPECT_FALSE(on_box(text, across).is_smooth()) << text;
    EXPECT_TRUE(on_box(text, beside).is_smooth()) << text;
  }
  EXPECT_TRUE(on_box("integral(abs(sin(y))*a; y in [0, pi])", across).is_smooth());

  const auto far_out = [](const char* text) {
    return derive_asymptotic_bounds(jets(text, 0),
                                    arith::AsymptoticBound<DoubleInterval>::variable(4),
                                    {DoubleInterval(0)})[0]
        .range;
  };
  EXPECT_FALSE(far_out("integral(floor(y); y in [0, a])").is_smooth());
  EXPECT_TRUE(far_out("integral(sqrt(y + b); y in [1, a])").is_smooth());
}

/// An outer integral reads each coefficient's continuation on its own.
TEST(Calculus, ACoefficientOfADivergentSeriesIsNotJustItsTail) {
  const DoubleInterval slope =
      jets("sum(1/k + a/2^k; k in 1..inf)", 1).run_once<DoubleInterval>({0, 0})[1];
  EXPECT_TRUE(slope.contains(1));
}

/// Each is one small step from something that has a value.
TEST(Calculus, WhatHasNoValueGetsNoEnclosure) {
  for (const char* text : {
           "integral(1/(x - 1/3); x in [0, 1])",
           "integral(sin(x)/x; x in [0, 1])",
           "integral(log(1 - x); x in [0, 1])",
           "integral(sqrt(x - 1e-30); x in [0, 1])",
           "integral(x; x in [a + 1e-30, a])",
           "integral(sin(x)/x; x in [1, inf))",
           "integral(1/x + 1/(x - 1); x in (0, 1))",
           "integral(x/(1 + x^2); x in (-inf, inf))",
           "integral(if x < 1/3 then 1 else if x > 1/3 then 2 else 1/(x - x); x in [0, 1])",
           "E[log(abs(x)); x ~ normal()]",
           "E[abs(x); x ~ normal(0, var = a - 1e-30)]",
           "E[x; x ~ uniform(1, a)]",
           "E[x; x ~ exponential(a)]",
           "sum(sum(1/m^2; m in n..inf); n in 1..inf)",
           "integral(integral(exp(-y); y in [-x, inf))*exp(-x); x in [0, inf))",
           "sum((-1)^n/n; n in 1..inf)",
           "sum(2^-n/(n - 5000); n in 1..inf)",
           "E[k; k ~ poisson(a - 1e-30)]",
           "E[1/(k - 500); k ~ poisson(1)]",
           "E[1/(k - 5); k ~ poisson(1e4)]",
           "E[k; n ~ poisson(1), k ~ binomial(n, 1 + 1e-30 + a)]",
           "E[k; n ~ poisson(1), k ~ binomial(n/2, 1/2)]",
       }) {
    EXPECT_FALSE(on_box(text, 0).is_defined()) << text;
  }
}

TEST(Bounds, EulerMaclaurinHoldsWhereItsRemainderIsLarge) {
  const Expr terms = parse("1/a^2"), a = language::symbol("a");
  const arith::IntegrandTape body(compile({&terms, 1}, {&a, 1}));
  const ArbInterval tail = arith::EulerMaclaurin(body).tails<ArbInterval>(2, {}, {30})[0];
  EXPECT_TRUE(holds(tail, truth(jets("pi^2/6 - 1", 0), 0, 0)[0], 8));
}

TEST(Bounds, APoissonWeightPeaksInsideAWideMean) {
  const DoubleInterval weight = arith::poisson_weights(DoubleInterval::between(2, 4), 0, 30)[3];
  EXPECT_TRUE(holds(weight, truth(jets("9/2*exp(-3)", 0), 0, 0)[0], 1));
}

TEST(Divergence, IsProvedAndItsTwinIsNot) {
  const std::pair<const char*, const char*> twins[] = {
      {"E[exp(x^4); x ~ normal()]", "E[exp(x^4); x ~ normal(0, var = 0)]"},
      {"E[exp(x^2); x ~ normal(0, var = 1/2)]", "E[exp(x^2); x ~ normal(0, var = 1/2 - 1e-30)]"},
      {"E[exp(x^2/3); x ~ normal(1, var = 3/2)]",
       "E[exp(x^2/3)/(1 + x^2); x ~ normal(0, var = 3/2)]"},
      {"sum(2^-n + 1e-30/n; n in 1..inf)", "sum(2^-n + 1e-30/n^(1 + 1e-20); n in 1..inf)"},
      {"sum((-1)^n/n; n in 1..inf)", "sum((-1)^n/n; n in 1..1000000)"},
      {"sum(1/(n*log(n)); n in 2..inf)", "sum(1/(n*log(n)^1.01); n in 2..inf)"},
      {"integral(1/x; x in (0, 1])", "integral(1/x^0.999; x in (0, 1])"},
      {"integral(1/(1/3 - x); x in [0, 1/3))", "integral(1/(1/3 - x); x in [0, 0.3333))"},
      {"integral(1/sin(x); x in (0, 1])", "integral(1/sin(x) - 1/x; x in (0, 1])"},
      {"E[exp(y); y ~ exponential(1)]", "E[exp(y); y ~ exponential(1.001)]"},
      {"E[factorial(k); k ~ poisson(2)]", "E[factorial(k); k ~ poisson(0.99)]"},
      {"E[exp(k^2); k ~ poisson(1e-9)]", "E[exp(k^2); k ~ poisson(0)]"},
  };
  for (const auto& [divergent, convergent] : twins) {
    EXPECT_TRUE(diverges(parse(divergent))) << divergent;
    EXPECT_FALSE(on_box(divergent, 0).is_defined()) << divergent;
    EXPECT_FALSE(diverges(parse(convergent))) << convergent;
  }
}

// Here wide ellipses and long rules are used, and the bound on their error is the whole width.
TEST(ClosedForms, ManyBitsTakeWiderEllipses) {
  const Constant cases[] = {
      {"integral(exp(3*x); x in [0, 1])", "expm1(3)/3"},
      {"integral(1/(x + 7); x in [0, 1])", "log(8/7)"},
      {"integral(abs(x^2 - 2)/(x + 1); x in [0, 2])",
       "2*log(1 + sqrt(2)) - log(3) + 2*sqrt(2) - 2"},
  };
  for (const Constant& c : cases) {
    const PrecisionScope precision(380);
    const ArbInterval value = jets(c.binder, 0).run_once<ArbInterval>({0, 0}, Accuracy{280})[0];
    EXPECT_TRUE(holds(value, truth(jets(c.value, 0), 0, 0)[0], 270)) << c.binder;
  }
}

}  // namespace
}  // namespace lemmacert::kernel
