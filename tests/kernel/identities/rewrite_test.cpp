// Rewrites are checked against enclosures of the original, which share no rule with them.

#include <algorithm>

#include "arith/deadline.h"
#include "identities/algebra.h"
#include "identities/derivative.h"
#include "identities/obligations.h"
#include "identities/pieces.h"
#include "language/expr/print.h"
#include "setting.h"

namespace lemmacert::testing {
namespace {

using language::Kind;

TEST(Simplify, KeepsValueAndDomain) {
  Setting setting("x in [0, 1], y in [-1, 1]");
  for (const char* text : {
           "xlogx(x*(1 - x)) - xlogx(x)",
           "sqrt(x)^3/(1 + sqrt(x)) + x^(1/3)",
           "sqrt(1 - y^2) + sqrt(x^2*y^2) + abs(y^3 - y)",
           "log((y - 2)*(x - 3)) - log(cosh(x*y)^2)",
           "diff(tanh(x)^2*sech(y/3), x, 3)",
           "(1 + x)^y*x^(2 + y) + 2^(x + 1)",
           "sin(2*x + pi/12)/(2 + cos(x)) + acos(y) + tan(y/2)",
           "erf(-y) + erfc(x) + normal_cdf(y)*normal_cdf(-y)/normal_pdf(x)",
           "gamma(x + 3)/gamma(x + 1) + digamma(x + 2) - digamma(x + 1) + asinh(y) - acosh(1 + x)",
           "(if x > 0 then log(x) else 1) + min(x, y) + floor(y + 2) - ceil(x) + sign(x)",
           "E[z^3*exp(y*z - z^2)*cos(z + 1); z ~ normal(y, var = x)]",
           "E[k^3*y^k + 1/(k + 1); k ~ poisson(1 + x)]",
           "E[k^2*exp(y*k); k ~ binomial(1000, x/1000)]",
           "integral(t^3*exp(y*t - t^2) + t*exp(-t); t in [x, 2])",
           "sum(n^2*(y/2)^n + (x - 2)^n/factorial(n + 2); n in 1..inf)",
       }) {
    const Expr e = setting.parse(text);
    for (const auto rewrite : {identities::simplify, identities::factor}) {
      const Expr result = rewrite(e, setting.facts());
      for (const Rational& fraction : {Rational(0), Rational(2, 7), Rational(5, 9), Rational(1)}) {
        EXPECT_TRUE(is_tiny(setting.at(result - e, fraction)))
            << text << " became " << to_text(result) << " at " << fraction.to_string();
      }
    }
  }
}

TEST(Simplify, WritesMomentsAsPolynomials) {
  Setting setting("l in [1, inf)");
  EXPECT_EQ(identities::simplify(setting.parse("E[n^4; n ~ poisson(l)]"), setting.facts()),
            setting.parse("l^4 + 6*l^3 + 7*l^2 + l"));
}

TEST(Factor, ShowsSigns) {
  Setting setting("p in [0, 1], q in (0, 1)");
  const auto powers = [&](const std::string& text) {
    std::vector<long> exponents;
    for (const Expr& u : factors_of(identities::factor(setting.parse(text), setting.facts()))) {
      if (!u.number()) exponents.push_back(u.is(Kind::pow) ? u[1].integer().value_or(0) : 1);
    }
    std::ranges::sort(exponents);
    return exponents;
  };
  using Exponents = std::vector<long>;
  EXPECT_EQ(powers("diff(-p*log(q) - (1 - p)*log(1 - q) - 2*(p - q)^2, q)"),
            (Exponents{-1, -1, 1, 2}));
  EXPECT_EQ(powers("diff(q^2/8 - log(1 - p + p*exp(q)), q, 2)"), (Exponents{-2, 2}));
  EXPECT_EQ(powers("(p + q)/2 - sqrt(p*q)"), (Exponents{2}));
}

TEST(Derivative, MatchesDifferenceQuotients) {
  Setting setting("x in [1/10, 9/10]");
  const Expr x = language::symbol("x");
  const Rational h(1, 100'000);
  for (const char* text : {
           "sqrt(x)*exp(x)/expm1(x) + log(x)*log1p(x)^2 + log2(x) + xlogx(x) + x^x",
           "sin(x)*cos(2*x) + tan(x) + asin(x) + 2*acos(x) + atan(x)",
           "sinh(x)*cosh(2*x) + tanh(x) + sech(x) + asinh(x) + acosh(2 + x) + atanh(x)",
           "erf(x) + 2*erfc(x) + erfinv(x) + normal_pdf(x) + normal_cdf(x) + normal_quantile(x)",
           "gamma(x) + lgamma(x) + diff(digamma(x), x) + binomial(3, x)",
           "abs(x - 1) + min(x, x^2) + max(x, 2*x) + x*floor(x + 2) + (if x < 1 then x^3 else 0)",
           "E[tanh(x*z)^2; z ~ normal(x, var = x^2)]",
           "E[abs(z)*x; z ~ normal(x, var = x)]",
           "P[2*z < x; z ~ normal(1, var = x)]",
           "E[log(k + x); k ~ poisson(3*x)]",
           "E[sqrt(k + x); k ~ binomial(500, x)]",
           "E[sin(x*z); z ~ uniform(x, 3*x)] + E[atan(z + x); z ~ exponential(1 + x)]",
           "integral(exp(x*t^2); t in [x, 1 + x^2]) + sum(x^n/factorial(n)^2; n in 0..inf)",
       }) {
    const Expr f = setting.parse(text);
    const Expr quotient = (substitute(f, x, x + h) - substitute(f, x, x - h)) / (2 * h);
    const Expr error = setting.at(identities::derivative(f, x) - quotient, Rational(2, 7));
    EXPECT_TRUE(is_tiny(error / 1000)) << text;
  }
}

TEST(Derivative, OfARootIsImplicit) {
  Setting setting("x in [1, 2]");
  const std::string root = "root(y^3 + y - x; y in [0, 2])";
  EXPECT_TRUE(setting.is_zero("diff(" + root + ", x) - 1/(3*" + root + "^2 + 1)"));
  const std::string system = "root([u + 2*v - x, u - v - x^2]; u in [-9, 9], v in [-9, 9])";
  EXPECT_TRUE(setting.is_zero("diff(" + system + "[2], x) - (1 - 2*x)/3"));
}

TEST(Derivative, IsUndefinedWhereThereIsNone) {
  Setting setting("x in [0, 1]");
  for (const char* text : {
           "abs(x)",
           "max(x, 0)",
           "floor(x)",
           "if x <= 0 then 0 else 1",
           "sqrt(x^2)",
           "log(x - 1)",
           "if floor(x) + 1/2 < 0 then 0 else 1",
           "x^(3/2) + (-x)^(3/2)",
           "sum((k*x)^(3/2) + (-k*x)^(3/2); k in 1..200000)",
           "prod(1 + (k*x)^(3/2) + (-k*x)^(3/2); k in 1..200000)",
           "root(y + x^2; y in [0, 1])",
           "root([y + x^2, w - x]; y in [0, 1], w in [-1, 1])[2]",
           "root(y*((y - 1)^2 - x^2); y in (-1/2, 1))",
           "integral(sqrt(t); t in [-x^2, 1])",
           "integral(t^(3/2)*(1 - t)^(3/2); t in [x, 1 + x])",
           "E[sqrt(t); t ~ uniform(-x^2, 1)]",
           "integral(x^3*exp(-x^2*t); t in [0, inf))",
           "E[abs(z); z ~ normal(0, var = x)]",
           "E[exp(z^4); z ~ normal(0, var = x)]",
           "E[tanh(z); z ~ normal(1, var = -x^2)]",
           "E[1/(2 - k); k ~ poisson(x)]",
       }) {
    EXPECT_FALSE(
        enclose(setting.at(setting.parse("diff(" + std::string(text) + ", x)"), 0)).is_defined())
        << text;
  }
}

TEST(Derivative, MovesTheVariablesOfAMixedOneApart) {
  const Setting setting("x in [0, 1], y in [0, 1]");
  const auto is_shown_defined = [&](const std::string& denominator) {
    const Expr mixed = setting.parse("diff(diff(integral(sin((x - y)*t)/" + denominator +
                                     "; t in [0, inf)), x), y)");
    const auto needs = identities::obligations(
        substitute(mixed, {{language::symbol("x"), 0}, {language::symbol("y"), 0}}));
    return needs.empty();
  };
  // The first derivative has a kink along x = y.
  EXPECT_FALSE(is_shown_defined("(1 + t)^3"));
  EXPECT_TRUE(is_shown_defined("(1 + t)^4"));
}

TEST(Derivative, KeepsItsNeighbourhoodThroughRewrites) {
  const Setting setting("t in [0, 1]");
  const Expr f = setting.parse("1/(t + nearby(1) - 1)");
  EXPECT_EQ(identities::with_zeros_exposed(f, language::symbol("t")), f);
  EXPECT_FALSE(setting.parse("sqrt(nearby(0))").is_total());
}

TEST(Derivative, IsOneSidedWhereAnEndMeetsAnEdge) {
  Setting setting("x in [0, 1]");
  EXPECT_TRUE(is_tiny(setting.at(setting.parse("diff(integral(sqrt(t); t in [x^2, 2]), x)"), 0)));
}

TEST(Derivative, NeedsARootThatStaysDefinedAndDoesNotJump) {
  const Setting setting("x in [0, 1]");
  const auto is_defined = [&](const std::string& root) {
    return enclose(setting.at(setting.parse("diff(" + root + ", x)"), 0)).is_defined();
  };
  for (const char* root : {
           "root(y^2 - 1; y in [2*floor(x), 2 + 2*floor(x)])",
           "root(if y > 2 then (if x == 0 then 1 else 0) else y - 1; y in [0, 3])",
           "root(y - 1 + sqrt(y - x^2); y in [0, 1])",
           "root(y - x^(3/2) - (-x)^(3/2) - 1/2; y in [0, 1])",
           "root(y - 1/(y - x^2); y in (0, inf))",
           "root(y - 1 + sqrt(y); y in [-x^2, 1])",
           "integral(root(y - t*x^2 - 1; y in [0, 1]); t in [0, 1])",
       }) {
    EXPECT_FALSE(is_defined(root)) << root;
  }
  EXPECT_TRUE(is_defined("root(y - 1 + sqrt(y + x^2); y in [0, 1])"));
  EXPECT_TRUE(is_defined("root(y - 2 + sqrt(y + x); y in [1/2, 2])"));
  EXPECT_TRUE(is_defined("root(y - 1/4 + sqrt(y + x); y in [0, 1])"));
}

TEST(Derivative, IsRefusedWhereAnExtremumBoundsTheDomain) {
  const Setting setting("x in [0, 1]");
  EXPECT_THROW((void)setting.parse("diff(if min(t; t in [x^2, 0]) < 5 then x else 0, x)"),
               arith::Unsupported);
}

TEST(Derivative, FollowsARootThatRestsOnAnEnd) {
  Setting setting("x in [0, 1]");
  const Expr slope = setting.parse("diff(root(y - tanh(x*y); y in [0, 1]), x)");
  EXPECT_TRUE(is_tiny(setting.at(slope, Rational(1, 2))));
}

TEST(Derivative, IsOneSidedAtVarianceZero) {
  Setting setting("s in [0, 1]");
  EXPECT_TRUE(
      is_tiny(setting.at(setting.parse("diff(E[tanh(z)^2; z ~ normal(0, var = s)], s) - 1"), 0)));
}

TEST(Derivative, OfTanhStaysShort) {
  EXPECT_LE(terms_of(Setting("x in [0, 1]").parse("diff(tanh(x)^2, x, 12)")).size(), 7U);
}

/// The obligations of an expression, each as one condition.
std::vector<Expr> conditions(const Setting& setting, const std::string& text) {
  std::vector<Expr> list;
  for (const auto& obligation : identities::obligations(setting.parse(text))) {
    list.push_back(identities::as_condition(obligation));
  }
  return list;
}

TEST(Obligations, AreFewAndInOrder) {
  const Setting setting("b in (-inf, inf), s in (-inf, inf)");
  const auto expect = [&](const std::string& text, const std::vector<std::string>& expected) {
    std::vector<Expr> list;
    list.reserve(expected.size());
    for (const std::string& condition : expected) list.push_back(setting.parse(condition));
    EXPECT_EQ(conditions(setting, text), list) << text;
  };
  expect("log(log(s)) + log(s)", {"0 < s", "0 < log(s)"});
  expect("log(cosh(b))/(1 + b^2) + sqrt(2 + sin(b)) + atanh(tanh(b)*tanh(s))", {});
  expect("if b < 1 then 1/s else 0", {"1 <= b or s != 0"});
  expect("E[log(cosh(x)); x ~ normal(b, var = s)]", {"0 <= s"});
  expect("E[sinh(b*x/s)*tanh(x); x ~ normal(0, var = s)]", {"0 <= s", "s != 0"});
  expect("E[n^4*b^n; n ~ poisson(s)]", {"0 <= s"});
  expect("E[tanh(x + y); x ~ normal(), y ~ normal(x, var = s)]", {"0 <= s"});
  expect("integral(x*sech(x) + 1/(1 + x^2); x in (-inf, inf)) + sum(b^n/factorial(n); n in 0..inf)",
         {});
}

TEST(Obligations, SeeThatAPosteriorMeanIsBounded) {
  const std::string mean = "E[log(1 + x*(2^k - 3^k)/(2^k + 3^k)); k ~ poisson(1)]";
  const auto is_shown_on = [&](const std::string& range) {
    Setting setting("x in " + range);
    return std::ranges::all_of(identities::obligations(setting.parse(mean)), [&](const auto& o) {
      return !o.guards.empty() && setting.facts().holds(negation(o.guards[0]));
    });
  };
  EXPECT_TRUE(is_shown_on("(-1, 1)"));
  EXPECT_FALSE(is_shown_on("(-1, 1.001)"));
}

TEST(Obligations, KeepWhatMayDiverge) {
  const Setting setting("s in (-inf, inf)");
  for (const char* text : {
           "E[exp(x^2); x ~ normal()]",
           "E[1/x; x ~ normal()]",
           "E[log(x^2); x ~ normal()]",
           "E[exp(x); x ~ exponential(1)]",
           "E[factorial(k); k ~ poisson(1)]",
           "E[exp(x*y); x ~ normal(), y ~ normal()]",
           "E[1/normal_pdf(x); x ~ normal()]",
           "sum(1/n; n in 1..inf)",
           "sum(log(n)/n; n in 1..inf)",
           "integral(x/(1 + x^2); x in [0, inf))",
           "integral(exp(-s*x); x in [0, inf))",
           "integral(exp(-s^2*x^2); x in [0, inf))",
           "integral(sech(s*x); x in [0, inf))",
           "integral(exp(-x); x in (-inf, inf))",
           "integral(exp(x)*sech(x); x in [0, inf))",
           "integral(1/x; x in (0, 1])",
       }) {
    const std::vector<Expr> list = conditions(setting, text);
    EXPECT_TRUE(std::ranges::any_of(list, [](const Expr& c) { return c.contains(Kind::defined); }))
        << text;
  }
}

}  // namespace
}  // namespace lemmacert::testing
