// Building an expression keeps its value and its domain, and substitution captures nothing.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/language/claims/support.h"

namespace lemmacert::language::test {
namespace {

using Exact = std::optional<Rational>;

/// An expression, and its value at each point, worked out with no simplification.
struct Sample {
  Expr e;
  std::vector<Exact> values;
};

const std::vector<Rational> points{-2, -1, {-1, 2}, 0, {1, 2}, 1, 2};

class Generator {
 public:
  Sample next(int depth) {
    if (depth == 0) {
      if (random_() % 3 != 0) return {x, {points.begin(), points.end()}};
      const Rational& c = points[random_() % points.size()];
      return {c, std::vector<Exact>(points.size(), c)};
    }
    const Sample a = next(depth - 1), b = random_() % 3 == 0 ? a : next(depth - 1);
    const auto strict = [&](const Expr& e, const std::function<Exact(Rational, Rational)>& f) {
      return combined(e, a, b,
                      [&](const Exact& u, const Exact& v) { return u && v ? f(*u, *v) : Exact(); });
    };
    const long n = static_cast<long>(random_() % 6) - 2;
    switch (random_() % 9) {
      case 0: return strict(a.e + b.e, std::plus());
      case 1: return strict(a.e - b.e, std::minus());
      case 2: return strict(a.e * b.e, std::multiplies());
      case 3:
        return strict(a.e / b.e,
                      [](const auto& u, const auto& v) { return v == 0 ? Exact() : u / v; });
      case 4:
        return strict(min(a.e, b.e), [](const auto& u, const auto& v) { return std::min(u, v); });
      case 5:
        return combined(pow(a.e, n), a, a, [&](const Exact& u, const Exact&) {
          return !u || (n < 0 && *u == 0) ? Exact() : u->pow(n);
        });
      case 6:
        return combined(call(Op::abs, a.e), a, a,
                        [](const Exact& u, const Exact&) { return u ? u->abs() : u; });
      case 7:
        return combined(branch(less_equal(0, a.e), b.e, 1), a, b,
                        [](const Exact& u, const Exact& v) {
                          return !u ? u : u->sign() >= 0 ? v : Exact(1);
                        });
      default:
        return combined(weighted(a.e, b.e), a, b, [](const Exact& u, const Exact& v) {
          return !u || *u == 0 ? u : v ? *u * *v : v;
        });
    }
  }

 private:
  static Sample combined(const Expr& e, const Sample& a, const Sample& b,
                         const std::function<Exact(Exact, Exact)>& f) {
    Sample result{e, {}};
    for (std::size_t i = 0; i < points.size(); ++i)
      result.values.push_back(f(a.values[i], b.values[i]));
    return result;
  }

  std::mt19937 random_{1};
};

TEST(Folding, KeepsValueAndDomainOfRandomExpressions) {
  Generator generator;
  for (int run = 0; run < 3000; ++run) {
    const auto [e, values] = generator.next(1 + run % 4);
    for (std::size_t i = 0; i < points.size(); ++i) {
      SCOPED_TRACE(to_short_text(e) + " at " + points[i].to_string());
      const Expr value = substitute(e, x, points[i]);
      ASSERT_TRUE(values[i] ? value == Expr(*values[i]) : !value.is(Kind::number));
      ASSERT_TRUE(values[i] || !e.is_total());
      const int least_sign = e.is_evidently_positive() ? 1 : e.is_evidently_nonnegative() ? 0 : -1;
      ASSERT_TRUE(!values[i] || values[i]->sign() >= least_sign);
    }
  }
}

TEST(Folding, KeepsWhatMayLackAValue) {
  for (const char* text : {"x/x",
                           "0*log(x)",
                           "log(x) - log(x)",
                           "1/(1/x)",
                           "sqrt(x)^2",
                           "log(x)^0",
                           "1^log(x)",
                           "0^-1",
                           "(-8)^(1/3)",
                           "sqrt(-4)",
                           "gamma(0)",
                           "0^x",
                           "min(log(x), log(x))",
                           "log(x) == log(x)",
                           "0 <= sqrt(x)",
                           "log(x) < 0 or true",
                           "log(x) < 0 and false",
                           "if log(x) < 0 then 1 else 1",
                           "E[1; z ~ normal(0, var = x)]",
                           "E[1; z ~ bernoulli(x)]"})
    EXPECT_FALSE(parse(text).is_total()) << text;
}

TEST(Folding, CancelsWhatAlwaysHasOne) {
  EXPECT_EQ(parse("sin(x) - sin(x)"), Expr(0));
  EXPECT_EQ(parse("exp(x)/exp(x)"), Expr(1));
  EXPECT_EQ(parse("x^0"), Expr(1));
  EXPECT_EQ(parse("x*y*x"), parse("y*x^2"));
  EXPECT_EQ(parse("true or log(x) < 0"), truth(true));
}

TEST(Binders, AreEqualUpToNames) {
  EXPECT_EQ(parse("integral(t*x; t in [0, 1])"), parse("integral(x*y; y in [0, 1])"));
  EXPECT_NE(parse("integral(t*x; t in [0, 1])"), parse("integral(x*x; x in [0, 1])"));
  const Expr nested = parse("integral(integral(s*t^2*x; s in [0, t]); t in [0, x])");
  EXPECT_EQ(close(open(nested)), nested);
  EXPECT_THAT(nested.free_symbols(), ElementsAre(x));
}

TEST(Substitution, CapturesNothing) {
  EXPECT_EQ(substitute(parse("integral(x*y^2; y in [0, 1])"), x, y),
            parse("integral(y*t^2; t in [0, 1])"));
  EXPECT_EQ(substitute(parse("integral(x; x in [0, x])"), x, 2), parse("integral(t; t in [0, 2])"));
  EXPECT_EQ(substitute(parse("integral(x*t; t in [0, 1])"), x, parse("integral(y*t; t in [0, 2])")),
            parse("integral(integral(y*s; s in [0, 2])*t; t in [0, 1])"));
  EXPECT_EQ(substitute(parse("diff(x^2*y, x)"), y, x), parse("at(diff(t^2*x, t); t = x)"));
}

TEST(Substitution, IsSimultaneous) {
  EXPECT_EQ(substitute(parse("x - 2*y"), {{x, y}, {y, x}}), parse("y - 2*x"));
}

TEST(Substitution, MayRemoveAnInnerBinder) {
  const Expr e =
      parse("integral(t*(if x < 0 then integral(s*t; s in [0, 1]) else t); t in [0, 1])");
  EXPECT_EQ(substitute(e, x, 1), parse("integral(t^2; t in [0, 1])"));
}

TEST(Substitution, RefusesABodyThatWasNotOpened) {
  const Expr body = parse("integral(t; t in [0, 1])").bodies()[0];
  EXPECT_THROW((void)substitute(x, x, body), std::logic_error);
}

}  // namespace
}  // namespace lemmacert::language::test
