#include "tests/language/claims/support.h"

namespace lemmacert::language::test {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

void expect_same(const Pairs& pairs) {
  for (const auto& [text, meaning] : pairs) EXPECT_EQ(parse(text), parse(meaning)) << text;
}

TEST(BuiltinId, LiteralsAreExact) {
  EXPECT_EQ(parse("0.1"), Expr(Rational(1, 10)));
  expect_same({{"0.1 + .2", "3/10"}, {"1e-30", "1/10^30"}, {"2.5E+2", "250"}, {"010", "5*2"}});
}

TEST(BuiltinId, Precedence) {
  EXPECT_EQ(parse("-x^2"), -pow(x, 2));
  EXPECT_EQ(parse("x - y/2"), x - y / 2);
  expect_same({{"2^3^2", "512"},
               {"2^-1*4", "2"},
               {"12/2/3", "2"},
               {"12/2*3", "18"},
               {"1 - 2 - 3", "-4"},
               {"1 - -+2", "3"},
               {"0 < x <= y", "0 < x and x <= y"},
               {"x > y", "y < x"},
               {"not x < 0 and y < 0 or x == y", "((0 <= x) and (y < 0)) or (x == y)"},
               {"2*if x < 0 then 1 else 2 + y", "2*(if x < 0 then 1 else (2 + y))"},
               {"sum(k; k in (1 + 1)..5 - 1)", "9"},
               {"exists t in [0, 1]: t < x and t < y", "exists t in [0, 1]: (t < x and t < y)"}});
}

TEST(BuiltinId, OnlyWhatIsReachedIsEvaluated) {
  expect_same({{"sum(if i > 1 then [5, 7][i - 1] else 0; i in 1..3)", "12"},
               {"1 < 2 or [1][2] == 0", "true"},
               {"2 < 1 < [1][2]", "false"}});
  EXPECT_TRUE(show("show first(1, log(0)) == 1", "let first(a, b) = a").is_true());
  EXPECT_FALSE(parse("x/x").is_total());
}

TEST(BuiltinId, NamesAreLexicalAndNeverCaptured) {
  EXPECT_EQ(show("for x in [1, 2] let F(t) = integral(t*x; x in [0, 1]) show F(x) < 1"),
            parse("integral(x*u; u in [0, 1]) < 1"));
  EXPECT_TRUE(show("let a = 5 show f(0) == 1", "let a = 1 let f(t) = a + t let a = 2").is_true());
  EXPECT_TRUE(show("show f(1) == 4", "let f(t) = t + 1 let f(t) = 2*f(t)").is_true());
  EXPECT_TRUE(show("let E = [3] let P(gamma) = gamma show P(E[1]) == 3").is_true());
  EXPECT_TRUE(show("show é(2) == 4", "let é(β') = β'^2").is_true());
  EXPECT_EQ(parse("q[2] + G[1, -2]"), symbol("q[2]") + symbol("G[1,-2]"));
}

TEST(BuiltinId, RememberedValuesFollowTheOuterVariables) {
  expect_same({{"sum(E[i*s^2; s ~ spin(1/2)]; i in 1..3)", "6"},
               {"E[E[s*t; t ~ bernoulli(1/2)]^2; s ~ bernoulli(1/3)]", "1/12"}});
  EXPECT_EQ(show("for x in [0, 1] let a = x^2 let b = a show b < diff(b, x) + b"),
            parse("x^2 < diff(x^2, x) + x^2"));
}

TEST(BuiltinId, DerivativesArePartial) {
  const std::string g = "let G(b, s) = diff(b*s^2, s)";
  EXPECT_EQ(show("for x in [0, 1] show G(x, x) < 0", g), parse("at(diff(x*t^2, t); t = x) < 0"));
  EXPECT_EQ(show("show G(1, 2) < 0", g), less(bind(Kind::diff, x, 2, x * x, 1), 0));
  EXPECT_EQ(show("for x, y in [0, 1] show diff(x*y, x) < 0", "", {{"y", x}}),
            parse("at(diff(t*x, t); t = x) < 0"));
  EXPECT_EQ(show("for q[1..2] in [0, 1] show diff(q[1]*q[2], q[2], 2) < 0", "", {{"q[1]", 1}}),
            parse("diff(q[2], q[2], 2) < 0"));
  expect_same({{"diff(x^2, x, 0)", "x^2"},
               {"increasing(x^3, x)", "diff(x^3, x) >= 0"},
               {"decreasing(x^3, x)", "diff(x^3, x) <= 0"},
               {"convex(x^3, x)", "diff(x^3, x, 2) >= 0"},
               {"concave(x^3, x)", "diff(x^3, x, 2) <= 0"},
               {"lipschitz(x^3, x, y)", "-y <= diff(x^3, x) <= y"}});
}

TEST(BuiltinId, SumsAreWrittenOutWhenShortOrIndexed) {
  expect_same({{"sum(k; k in 1..0)", "0"},
               {"prod(k; k in 3..1)", "1"},
               {"sum(k; k in 1/2..5/2)", "3"},
               {"sum(k; k in 1..x)", "sum(k; k in 1..floor(x))"},
               {"sum(i*j; i in 1..3, j in i..3)", "25"},
               {"sum([k; k in 1..100][i]; i in 1..100)", "5050"},
               {"at(sum(sum(v[j]; j in 1..i); i in 1..100); v = [1; k in 1..100])", "5050"}});
  EXPECT_TRUE(parse("sum(E[tanh(z); z ~ normal(k, var = 1)]; k in 1..20000)").is(Kind::sum));
  EXPECT_FALSE(show("for n in 1..inf show sum(k; k in 1..2*n) > 0").contains(Kind::function));
}

TEST(BuiltinId, AnUnknownIndexChoosesAnEntry) {
  const Expr entry = parse("[[1, 2], [3, 4], [5, 6]][x, 2]");
  for (const int i : {1, 2, 3}) EXPECT_EQ(substitute(entry, x, i), Expr(2 * i));
  for (const Rational& i : {Rational(0), Rational(3, 2), Rational(4)}) {
    EXPECT_FALSE(substitute(entry, x, i).is_total());
  }
}

TEST(BuiltinId, FiniteLaws) {
  expect_same(
      {{"E[s; s ~ spin(1/3)]", "-1/3"},
       {"E[k^2; k ~ binomial(5, 1/3)]", "35/9"},
       {"P[s[1] == s[2]; s[1..2] ~ spin(1/3)]", "5/9"},
       {"E[G[1, 3]*G[2, 3]; G[i in 1..3, j in i+1..3] ~ bernoulli(i/j)]", "2/9"},
       {"E[log(v); v ~ discrete([0, 1], [0, 1])]", "0"},
       {"E[1; s ~ bernoulli(x)]", "provided(0 <= x <= 1, 1)"},
       {"E[z; z ~ normal(1, sd = x)]", "provided(x >= 0, E[z; z ~ normal(1, var = x^2)])"}});
  for (const char* law : {"spin(3/2)", "binomial(2, -1)", "discrete([1, 2], [1/2, 1/3])",
                          "discrete([1, 2], [2, -1])", "discrete([1/0, 2], [1/2, 1/2])"}) {
    EXPECT_FALSE(parse("E[1; v ~ " + std::string(law) + "]").is_total()) << law;
  }
  EXPECT_EQ(substitute(parse("E[log(v); v ~ bernoulli(x)]"), x, 1), Expr(0));
}

TEST(BuiltinId, BothFormsOfBinomialAgree) {
  const Expr general = parse("binomial(x, y)");
  for (int n = -3; n <= 6; ++n) {
    for (int k = -2; k <= 8; ++k) {
      const Expr direct = parse("binomial(" + std::to_string(n) + ", " + std::to_string(k) + ")");
      const Expr by_gamma = substitute(general, {{x, n}, {y, k}});
      EXPECT_EQ(direct.is_total(), n >= 0);
      EXPECT_TRUE(n >= 0 ? direct == by_gamma : !by_gamma.is_total()) << n << " " << k;
    }
  }
  expect_same({{"binomial(-1/2, 2)", "3/8"}, {"binomial(6, 3)", "20"}, {"factorial(5)", "120"}});
}

TEST(BuiltinId, ArraysExtremaAndExistence) {
  expect_same(
      {{"[x, y] == [1, 2]", "x == 1 and y == 2"},
       {"(if x < 0 then [1, 2] else [3, 4])[2]", "if x < 0 then 2 else 4"},
       {"min(3, 1, 2) + max(k^2; k in -3..2)", "10"},
       {"max(s[1] - s[2]; s[1..2] in {-1, 1})", "2"},
       {"min(a*b; a in [0, 1], b in [a, 1])", "min(min(a*b; b in [a, 1]); a in [0, 1])"},
       {"root([r[1] - x, r[2]]; r[1..2] in [0, 1])[1]", "root([a - x, b]; a, b in [0, 1])[1]"},
       {"exists n in 1..3: n^2 == 4", "true"},
       {"exists unique n in -3..3: n^2 == 4", "false"},
       {"psd([[1, x], [y, 1]])", "provided(y == x, psd([[1, x], [y, 1]]))"}});
  EXPECT_EQ(parse("min(a*b; a, b in [0, 1])").variables().size(), 2U);
}

TEST(Printing, IsReadable) {
  for (const char* text :
       {"x - y", "1 - x", "x + 1", "-x - 1", "x/y", "2*x/(3*y)", "-x^2", "(-2)^x", "(1/2)^x",
        "x^(1/3)", "1/x^2", "x != y", "diff(x^2, x, 2)", "E[tanh(z); z ~ normal(x, var = y)]",
        "sum(1/k^2; k in 1..inf)", "(if x < 0 then 1 else 2) + 1"}) {
    EXPECT_EQ(to_text(parse(text)), text);
  }
}

TEST(Printing, RoundTripsEveryKind) {
  for (const char* text : {
           "pi*q[2] - gamma(gamma)/G[1,-2]",
           "(x^y)^(x + 1) + x^(y^2) + (x^-1)^-1 + x/x - 1/0",
           "log(x) - log(x) - 3*(x + y)*sin(x)/7",
           "polygamma(2, x) + erfcx(x) + rgamma(x) + nearby(x) + min(x, y) + max(x, 1)",
           "provided(x < 1, weighted(x, log(y)))",
           "provided(x < 1, defined(log(y))) or not (x < 0 and y == 1) or false",
           "(x < 0 or y < 0) and (exists t in (0, x]: t < y) and log(x) < 1 and false",
           ("if (exists unique a, b in [0, 1]: a == x and b == y) then (if x < y then 1 else 2) "
            "else 3"),
           "pd([[1, x], [x, 2]]) and psd([[x]]) and psd(exp(a*b*x); a, b in [-1, 1])",
           "sum(prod(i + k; i in -1..k); k in -inf..-1)",
           "integral(integral(a*b*x*y; b in [0, a)); a in (-inf, inf))",
           ("E[a*b*c*d*e; a ~ uniform(0, x), b ~ exponential(a), c ~ poisson(b), "
            "d ~ binomial(c, y), e ~ compound_poisson([1, 2], [x, y])]"),
           "at(diff(diff(t*x*y, t), x); t = x) + at(diff(t^3, t, 2); t = 1/2)",
           "integral(diff(diff(sin(t*x), t), t); t in [0, 1])",
           "min(max(a*b; b in [0, a]); a, c in [0, 1])",
           "root(t - x; t in [0, 1]) + root([a - x, b - a]; a, b in [0, 1])[2]",
       }) {
    const Expr e = parse(text);
    EXPECT_EQ(parse(to_text(e)), e) << text;
  }
}

TEST(Printing, ShortTextOfAHugeTree) {
  Expr e = x;
  for (int i = 0; i < 200; ++i) e = call(Op::sin, e) + call(Op::cos, e);
  EXPECT_EQ(to_short_text(e, 50).size(), 53U);
  EXPECT_EQ(to_short_text(symbol("ββ"), 3), "β...");
}

TEST(Cases, CoverSetsAndShortIntegerRanges) {
  const auto count = [](const std::string& premises) {
    return enumerate_cases(claim(premises + " show true")).size();
  };
  EXPECT_THAT(enumerate_cases(claim("for x in [0, 1], n in 1..inf show true")),
              ElementsAre(VariableAssignment()));
  EXPECT_THAT(enumerate_cases(claim("for n in 1..3, k in 2..n - 1 show true")),
              ElementsAre(VariableAssignment{{"n", 3}, {"k", 2}}));
  EXPECT_THAT(enumerate_cases(claim("for x in [0, 1], y in {x, -x, x} show true")),
              ElementsAre(VariableAssignment{{"y", x}}, VariableAssignment{{"y", -x}}));
  EXPECT_EQ(count("for N in 1..3, s[1..N] in {-1, 1}"), 14U);
  EXPECT_EQ(count("for n in 1..3000, N in 2..4"), 3U);
  EXPECT_EQ(count("for n in 1..10^30"), 1U);
  EXPECT_EQ(count("for n, k in 1..4 assume k <= n"), 10U);
  // The case n = 0 fails the second assumption, but the first has no value there.
  EXPECT_EQ(count("for n in 0..1 assume 1/n > 0 assume n > 0"), 2U);
}

TEST(Instances, PinsAreCheckedAgainstTheirRanges) {
  const Claim c = claim("for n in 1..inf, x in (0, n], y in {x, sqrt(2)} show x < y");
  const auto last = [&](const VariableAssignment& pins) {
    return instantiate(c, pins).clauses.back().condition;
  };
  EXPECT_TRUE(last({{"n", 2}, {"x", 2}, {"y", x}}).is_true());
  EXPECT_TRUE(last({{"n", Rational(3, 2)}, {"x", 1}, {"y", 1}}).is_false());
  EXPECT_TRUE(last({{"n", 2}, {"x", 0}, {"y", 0}}).is_false());
  EXPECT_EQ(last({{"y", 1}}), parse("1 == x or 1 == sqrt(2)"));

  const Instance open = instantiate(c, {{"y", x}});
  EXPECT_THAT(open.names, ElementsAre("n", "x", "y"));
  EXPECT_EQ(open.clauses[1].domain, (Range{0, symbol("n"), true}.expr()));
  EXPECT_THROW(last({}), InputError);
  EXPECT_THROW(last({{"y", 1}, {"z", 1}}), InputError);
  EXPECT_THROW(last({{"y", 1}, {"n", x}}), InputError);
}

TEST(Instances, CarryHints) {
  const Claim c = claim(
      "for x, y in [0, 1], q[1..2] in [0, 1] show x < y hint tight x = 1/3, y = x, q[2] = 0 "
      "hint split x = 1/4, x = 1/2 hint substitute x = exp(-t)");
  const std::vector<Hint> hints = instantiate(c, {}).hints;
  ASSERT_EQ(hints.size(), 4U);
  EXPECT_EQ(hints[0].values, (VariableAssignment{{"x", Rational(1, 3)}, {"y", x}, {"q[2]", 0}}));
  EXPECT_EQ(hints[2].type, Hint::Type::split);
  EXPECT_EQ(hints[3].values, (VariableAssignment{{"x", call(Op::exp, -symbol("t"))}}));
  EXPECT_EQ(instantiate(c, {{"x", 0}}).hints.size(), 1U);
}

}  // namespace
}  // namespace lemmacert::language::test
