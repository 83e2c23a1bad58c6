#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/kernel/series/harness.h"

namespace lemmacert::series_test {
namespace {

struct Case {
  std::string text;
  long inverse_width = 16;
  Rational lo = 0, hi = 0;

  [[nodiscard]] End end() const { return End(text, lo, hi); }
  [[nodiscard]] Rational width() const { return {1, inverse_width}; }
};

/// Compares f / scale with the bracket at u = width and at 1/k of it, which keeps x an integer.
/// Gives the number of points at which both have a value.
int compare_with_samples(const Case& c, int order) {
  const End end = c.end();
  const std::optional<LeadingTerm> leading = end.leading(c.width(), order);
  if (!leading) return 0;
  const int pieces = end.pieces();
  const std::vector<DoubleInterval> brackets = end.brackets(*leading, pieces);
  int compared = 0;
  for (int piece = 0; piece < pieces; piece += 13) {
    if (!brackets[piece].is_defined()) continue;
    for (const int k : {1, 2, 5}) {
      const ArbInterval ratio = end.ratio(*leading, c.width() / k, piece, pieces);
      if (!ratio.is_defined()) continue;
      ++compared;
      EXPECT_TRUE(ratio.lo() <= brackets[piece].hi() && brackets[piece].lo() <= ratio.hi())
          << c.text << " at order " << order << ", u = 1/" << k * c.inverse_width << ": "
          << ratio.lo() << " is not in [" << brackets[piece].lo() << ", " << brackets[piece].hi()
          << "]";
    }
  }
  return compared;
}

bool is_shown_positive(const Case& c, int order) {
  const End end = c.end();
  const std::optional<LeadingTerm> leading = end.leading(c.width(), order);
  return leading && std::ranges::all_of(
                        end.brackets(*leading, end.pieces()),
                        [](const DoubleInterval& b) { return b.is_defined() && b.is_positive(); });
}

void expect_positive(const std::vector<Case>& cases) {
  for (const Case& c : cases) {
    EXPECT_TRUE(is_shown_positive(c, 3)) << c.text;
    EXPECT_GT(compare_with_samples(c, 3), 0) << c.text;
    // At low orders the remainder is most of the bracket's width, so a wrong one shows.
    for (const int order : {0, 1}) compare_with_samples(c, order);
  }
}

/// Each is negative or zero somewhere in its range.
void expect_not_positive(const std::vector<Case>& cases) {
  for (const Case& c : cases) {
    for (const int order : {0, 1, 3}) {
      EXPECT_FALSE(is_shown_positive(c, order)) << c.text;
      compare_with_samples(c, order);
    }
  }
}

/// h(t^2) - k t h(t) for the binary entropy h.
std::string entropy_gap(const std::string& t, const std::string& k = "(1 + sqrt(5))/2") {
  const auto h = [](const std::string& p) { return "(-xlogx(" + p + ") - xlogx(1 - " + p + "))"; };
  return h("(" + t + ")^2") + " - " + k + "*(" + t + ")*" + h("(" + t + ")");
}

std::string normal(const std::string& body, const std::string& mean, const std::string& variance) {
  return "E[" + body + "; y ~ normal(" + mean + ", var = " + variance + ")]";
}

TEST(LeadingTerm, Contact) {
  expect_positive({
      {"u - tanh(u)", 4},
      {"u^2/2 - log(cosh(u))", 4},
      {"(1 + u)*log1p(u) - u - u^2/(2 + 2*u/3)", 8},
      {"2 + 8/45*u^3*tan(u) - (sin(u)/u)^2 - tan(u)/u", 8},
      {"tan(sin(u)) - sin(tan(u))", 8},
      {"cos(u) - 1 + u^2/2 - u^4/24 + u^6/720 - u^8/40320 + u^10/3628800", 1},
      {entropy_gap("(sqrt(5) - 1)/2 + u"), 64},
      {entropy_gap("(sqrt(5) - 1)/2 - u"), 64},
      {"exp(b + u) - exp(b)*(1 + u)", 4, -1, 1},
      {"lgamma(b + u) + lgamma(b - u) - 2*lgamma(b)", 16, 1, 3},
  });
  expect_not_positive({
      {"0.999999*u - tanh(u)"},
      {"u - tanh(u) - u^3/3"},
      {"2 + 0.17777*u^3*tan(u) - (sin(u)/u)^2 - tan(u)/u"},
      {entropy_gap("(sqrt(5) - 1)/2 + u", "1.618034"), 64},
      {"u^2 - 16.01*u^3"},
      {"b*u + u^2", 16, Rational(-1, 1000), 1},
  });
}

TEST(LeadingTerm, EdgesAndPoles) {
  const std::string t = "(pi/2 - u)";
  const auto wilker = [&](const std::string& k) {
    return "(sin" + t + "/" + t + ")^2 + tan" + t + "/" + t + " - 2 - " + k + "*" + t + "^3*tan" +
           t;
  };
  expect_positive({
      {wilker("16/pi^4"), 64},
      {entropy_gap("u"), 64},
      {entropy_gap("1 - u"), 64},
      {"u^u - 1 - xlogx(u)"},
      {"1/u - gamma(u)"},
      {"-gamma(u - 1)*u - 1"},
      {"rgamma(u) - u"},
      {"-log(u) - lgamma(u)"},
      {"-1/u - digamma(u)"},
      {"diff(digamma(u), u) - 1/u^2"},
      {"acos(1 - u) - sqrt(2*u)"},
      {"asin(u - 1) + pi/2 - sqrt(2*u)"},
      {"sqrt(2*u) - acosh(1 + u)"},
      {"log(2/u)/2 - atanh(1 - u)"},
      {"1 + u^b - (1 + u)^b", 16, Rational(1, 2), Rational(3, 4)},
      {"sqrt(-2*log(u)) + normal_quantile(u)", 1024},
      {"normal_pdf(normal_quantile(1 - u)) - u*sqrt(-log(u))", 1024},
      {"erfinv(1 - u)", 1024},
  });
  expect_not_positive({{wilker("16.0001/pi^4"), 64}, {"acos(1 - u) - 1.00001*sqrt(2*u)"}});
}

TEST(LeadingTerm, Infinity) {
  const std::string hazard = "normal_pdf(x)/normal_cdf(-x)", mirror = "normal_pdf(x)/normal_cdf(x)";
  const std::string stirling = "sqrt(2*pi*x)*(x/exp(1))^x";
  expect_positive({
      {"x^2/2 - log(cosh(x))"},
      {"log(cosh(x)) - x + log(2)"},
      {"(1 + x)*log1p(x) - x - x^2/(2 + 2*x/3)", 64},
      {"exp(1) - (1 + 1/x)^x"},
      {"1 - tanh(x) - sech(x)^2/2"},
      {"atan(x) - pi/2 + 1/x"},
      {"asinh(x) - acosh(x)"},
      {"1 - diff(" + hazard + ", x)"},
      {"diff(" + hazard + ", x, 2)"},
      {"-diff(" + mirror + ", x)"},
      {"diff(" + mirror + ", x, 2)"},
      {"1 - sqrt(pi)*x*exp(x^2)*erfc(x)"},
      {"1 + erf(-x)"},
      {stirling + "*exp(1/(12*x)) - factorial(x)"},
      {"factorial(x) - " + stirling + "*exp(1/(12*x + 1))"},
      {"gamma(x + 1)/gamma(x + b) - x^(1 - b)", 16, Rational(1, 10), Rational(9, 10)},
      {"1/sqrt(pi*(x + 1/4)) - binomial(2*x, x)/4^x"},
      {"log(x) - 1/(2*x) - digamma(x)"},
      {"diff(digamma(x), x) - 1/x - 1/(2*x^2)"},
      {"x*((x - 1)/(4*x)*((x - 1)*log(1 - 1/x) + 5*log(5) + (x - 5)*log(1 - 5/x))"
       " - (5*log(5) - 6)/4) - 27/10",
       64},
      {"3^x - x^2*exp(x)", 128},
      {"exp(-x^2) - exp(-exp(x))"},
      {"1/2 - log(log(x))/log(x)"},
      {"(1 + x)^b - 1 - b*x", 64, Rational(3, 2), 5},
      {"1 + u^b - sin(u)", 16, -1, 3},
      {"atan(x) - atan(x)*tanh(x)"},
      {"x^b - log(x)", 128, Rational(1, 2), 1},
  });
  expect_not_positive({
      {"normal_cdf(-x)/normal_pdf(x) - 2/(x + sqrt(x^2 + 3.9999))"},
      {stirling + "*exp(1/(12.001*x)) - factorial(x)"},
      {"x^b - 0.99*x - 1/2", 16, Rational(99, 100), 3},
      {"2.71828 - (1 + 1/x)^x"},
      // These are positive at the width and in the limit, but dip in between.
      {"1 - x^40*exp(-x)/10^46"},
      {"1 - u*log(x)^10/20000"},
      {"1 - log(log(x))^3/log(x)*0.8"},
  });
}

TEST(LeadingTerm, PiecesAndOscillation) {
  expect_positive({
      {"2 + sin(x)"},
      {"x + (-1)^x*sqrt(x)"},
      {"exp(cos(x)) - u"},
      {"x + 2 - ceil(x/3)*3 + 1.5"},
      {"floor(1 - u) + ceil(u) - abs(u - 1)"},
      {"max(u, sin(u)) - min(u, sin(u))"},
      {"sign(u - sin(u))"},
      {"if u > tan(u) or u == 0 then -1 else u"},
      {"if b < 0 then 2 - u else 1 + u", 16, -1, 1},
      {"abs(b + u) + 1/8", 16, -1, 1},
      {"atan(x) - tanh(b*x)", 16, -1, 1},
  });
  expect_not_positive({
      {"0.999 + sin(x)"},
      {"if u < 1/20 then 1 else -1"},
      {"sign(1/20 - u)"},
      {"1/2 - floor(20*u)"},
      {"1/20 - u - abs(1/20 - u)/2"},
      {"min(1 - 10*u, 2 - 33*u)"},
  });
}

TEST(LeadingTerm, NormalExpectations) {
  const Rational third(1, 3);
  const auto t = [](const std::string& m, const std::string& v) {
    return normal("tanh(y)^2", m, v);
  };
  const auto k = [](const std::string& m, const std::string& v) {
    return normal("(y - " + m + ")*tanh(y)*sech(y)^2", m, v);
  };
  expect_positive({
      {k("b", "u"), 64, -third, third},
      {k("b", "x"), 64, -third, third},
      {t("b", "x") + " - " + k("b", "x"), 64, -third, third},
      {t("b*u", "u") + " - " + k("b*u", "u"), 64, -1, 1},
      {"diff(" + t("b", "x") + ", x)", 64, -third, third},
      {"-diff(" + t("b", "x") + ", x, 2)", 64, -third, third},
      {"-diff(" + normal("tanh(1/4 + sqrt(x)*y)^2", "0", "1") + ", x, 2)", 64},
      {"u - " + normal("tanh(u + sqrt(u)*y)", "0", "1"), 64},
      {"sqrt(2*x/pi) - " + normal("log(cosh(y))", "0", "x")},
      {normal("log(1 + exp(y))", "1", "x") + " - sqrt(x/(2*pi)) - 1/2"},
      {normal("max(y, 0)", "1", "u") + " - 1"},
      {"1 - " + normal("min(max(y, -1), 1)^2", "0", "x")},
      {"1 - " + normal("tanh(x + sqrt(x)*y)", "0", "1")},
      {normal("log(cosh(y))", "-x", "1") + " - x + 1", 4},
  });
  expect_not_positive({
      {k("b", "u"), 64, 0, Rational(7, 10)},
      {"1/sqrt(2*pi*x) - " + normal("sech(y)^2", "0", "x") + "/1.999"},
      {normal("sech(y)^2", "0", "x") + " - sqrt(2/(pi*x))"},
      // The density has no derivative to move onto a jump.
      {normal("sign(y)", "-1", "x") + " + 1/100"},
  });
}

TEST(LeadingTerm, SumsAndIntegrals) {
  expect_positive({
      {"exp(-x)/x - integral(exp(-t)/t; t in [x, inf))"},
      {"integral(exp(t^2); t in [0, x])*exp(-x^2) - 1/(2*x)", 8},
      {"integral(exp(-t)/t; t in [u, 1]) + log(u) + 1"},
      {"integral(1/(1 + t^3); t in [x, 2*x])"},
      {"3*u - integral(exp(-t^4); t in [-u, 2*u])"},
      {"integral(exp(-u*t^2); t in [0, 1]) - 1 + u/3"},
      {"u - E[log(1 + k); k ~ poisson(u)]"},
      {"u - E[log(1 + u*y); y ~ exponential(1)]"},
      {"sum(u^n/n^2; n in 1..inf) - u"},
      {"1/(x*factorial(x)) - sum(1/factorial(k); k in x + 1..inf)"},
      {"1 + log(x) - sum(1/k; k in 1..x)"},
      {"2*sqrt(x) - sum(1/sqrt(k); k in 1..x)"},
      {"log(2) - sum(1/k; k in x + 1..2*x)"},
      {"sum(2^k/k; k in 1..x) - 2^(x + 1)/x", 64},
  });
  expect_not_positive({
      {"0.577 + log(x) - sum(1/k; k in 1..x)"},
      {"0.693 - sum(1/k; k in x + 1..2*x)"},
      {"u + 0.2501*u^2 - sum(u^n/n^2; n in 1..inf)"},
      // Empty at first.
      {"sum(1/k^2; k in 20..x)"},
  });
}

/// The share of these that have a bracket, all at widths where the remainder matters.
double share_compared(const std::vector<std::string>& texts) {
  int compared = 0;
  for (int i = 0; i < std::ssize(texts); ++i) {
    compared += compare_with_samples({texts[i], 4L << (i % 2)}, i % 3 / 2) > 0 ? 1 : 0;
  }
  return compared / static_cast<double>(texts.size());
}

TEST(LeadingTerm, ExpectationsLieInTheirBrackets) {
  const std::vector<std::pair<std::string, std::string>> laws{
      {"0", "x"},    {"-2", "x"},  {"1 + u", "x"}, {"x/2", "x"},
      {"-x/2", "1"}, {"1/2", "u"}, {"u", "1"}};
  std::vector<std::string> texts;
  for (const char* body : {"tanh(y)", "sech(y - 2)^2", "log(cosh(y))", "y^2*tanh(2*y)", "erf(y)",
                           "1/(1 + exp(-y))", "sech(y)", "abs(y - 1)"}) {
    for (const auto& [mean, variance] : laws) texts.push_back(normal(body, mean, variance));
  }
  EXPECT_GT(share_compared(texts), 0.75);
}

TEST(LeadingTerm, SumsAndIntegralsLieInTheirBrackets) {
  std::vector<std::string> texts;
  for (const std::string body : {"1/(1 + t^3)", "exp(-t)/sqrt(t)", "log(t)^2/t", "exp(t)/t",
                                 "atan(t)/sqrt(t)", "1/(t*log(t + 1)^2)", "sin(t)/t^2"}) {
    for (const char* range : {"[1, x]", "[x, 2*x]", "[u, 1]", "[u^2, u]", "[u, x]", "[1 - u, 2]"}) {
      texts.push_back("integral(" + body + "; t in " + range + ")");
    }
    for (const char* range : {"1..x", "x..2*x"})
      texts.push_back("sum(" + body + "; t in " + range + ")");
    texts.push_back("sum(" + body + "*(u/2)^t; t in 1..inf)");
  }
  EXPECT_GT(share_compared(texts), 0.6);
}

TEST(LeadingTerm, GivesNothingForZero) {
  EXPECT_FALSE(End("sin(u)^2 + cos(u)^2 - 1").leading(Rational(1, 8), 2));
  EXPECT_FALSE(End("atan(u) + atan(x) - pi/2").leading(Rational(1, 8), 2));
}

class RandomText {
 public:
  std::string operator()(int depth) {
    static const std::vector<std::string> leaves{"u",   "x",       "u",      "2",     "1",
                                                 "1/3", "sqrt(u)", "log(x)", "(1-u)", "b"};
    static const std::vector<std::string> functions{
        "sqrt",  "exp",   "expm1", "log",   "log1p", "log2",   "xlogx",      "sin",
        "cos",   "tan",   "asin",  "acos",  "atan",  "sinh",   "cosh",       "tanh",
        "sech",  "asinh", "acosh", "atanh", "erf",   "erfc",   "normal_pdf", "normal_cdf",
        "gamma", "abs",   "floor", "sign",  "-",     "lgamma", "digamma",    "erfinv"};
    static const std::vector<std::string> operators{"+", "-", "-", "*", "*", "/", "^"};
    if (depth == 0) return pick(leaves);
    const std::string a = (*this)(depth - 1);
    if (engine_() % 2 == 0) return pick(functions) + "(" + a + ")";
    const std::string b = (*this)(static_cast<int>(engine_() % depth));
    return "(" + a + ")" + pick(operators) + "(" + b + ")";
  }

 private:
  const std::string& pick(const std::vector<std::string>& from) {
    return from[engine_() % from.size()];
  }

  std::mt19937 engine_{1};
};

TEST(LeadingTerm, RandomExpressionsLieInTheirBrackets) {
  RandomText random;
  constexpr int count = 1500;
  int compared = 0;
  for (int i = 0; i < count; ++i) {
    const Case c{random(2 + i % 3), 2L << (i % 4), Rational(1, 2), Rational(3, 4)};
    compared += compare_with_samples(c, i % 5 % 3) > 0 ? 1 : 0;
  }
  EXPECT_GT(compared, count / 3);
}

void expect_limit(const std::string& text, const std::string& value) {
  const std::optional<Expr> limit = End(text, 0, 1).limit();
  ASSERT_TRUE(limit) << text;
  EXPECT_EQ(*limit, language::parse_expression(value, std::vector{language::symbol("b")})) << text;
}

TEST(Limit, FindsFiniteLimits) {
  expect_limit("(u - sin(u))/u^3", "1/6");
  expect_limit("(1 + b*u)^x", "exp(b)");
  expect_limit("u*sin(x)", "0");
  expect_limit("x^100*exp(-x)", "0");
  expect_limit("x*(tanh(u)/u - 1)*x", "-1/3");
  expect_limit(normal("tanh(y)^2", "b", "x"), "1");
}

TEST(Limit, GivesNoneWhereThereIsNone) {
  for (const char* text : {"sin(x)", "x", "log(u)", "x - floor(x)", "(-1)^x"}) {
    EXPECT_FALSE(End(text).limit()) << text;
  }
  // These tend to 0 unless b is 0.
  for (const char* text : {"u^b", "exp(-b*x)", "u/(u + b)"}) {
    const std::optional<Expr> limit = End(text, 0, 1).limit();
    ASSERT_TRUE(limit) << text;
    const Expr at_zero = substitute(*limit, language::symbol("b"), 0);
    EXPECT_FALSE(kernel::compile({&at_zero, 1}, {}).run_once<DoubleInterval>({})[0].is_defined())
        << text;
  }
}

}  // namespace
}  // namespace lemmacert::series_test
