// Inputs at which one side condition of elaboration or of symbolic calculation decides the result.

#include <initializer_list>

#include "identities/calculus/rewrites.h"
#include "identities/derivative.h"
#include "identities/interval_domain.h"
#include "identities/obligations.h"
#include "identities/series/model.h"
#include "setting.h"

namespace lemmacert::testing {
namespace {

using Texts = std::initializer_list<const char*>;

const Expr x = language::symbol("x");

Expr parse_lowered(const std::string& text) {
  return identities::lower(language::parse_expression(text, {&x, 1}));
}

/// x is substituted last, so that e is built and folded with a symbol.
arith::ArbInterval enclose_at(const Expr& e, const Expr& point) {
  return enclose(substitute(e, x, point));
}

bool is_true_at(const Expr& condition, const Expr& point) {
  const arith::ArbInterval truth = enclose_at(condition, point);
  return truth.is_defined() && truth.is_positive();
}

void expect_undefined_at(const Expr& point, Texts texts) {
  for (const char* text : texts)
    EXPECT_FALSE(enclose_at(parse_lowered(text), point).is_defined()) << text;
}

void expect_true_at(const Expr& point, Texts texts) {
  for (const char* text : texts) EXPECT_TRUE(is_true_at(parse_lowered(text), point)) << text;
}

void expect_failing_obligation_at(const Expr& point, Texts texts) {
  const auto holds = [&](const identities::Obligation& obligation) {
    return is_true_at(as_condition(obligation), point);
  };
  for (const char* text : texts)
    EXPECT_FALSE(std::ranges::all_of(identities::obligations(parse_lowered(text)), holds)) << text;
}

/// Each expression is nonzero at some point of the ranges.
void expect_nonzero(const std::string& ranges, Texts texts) {
  for (const char* text : texts) EXPECT_FALSE(Setting(ranges).is_zero(text)) << text;
}

std::size_t count_cases(const std::string& clauses) {
  return enumerate_cases(language::parse_claims(clauses + " show true")[0]).size();
}

TEST(SideConditions, FoldingKeepsTheDomain) {
  expect_undefined_at(0, {"log(x) - log(x)", "0*log(x)", "x/x", "log(x)^0", "1^log(x)", "1/(1/x)",
                          "log(x) > 0 or true", "log(x) < log(x)", "log(x) <= log(x)",
                          "log(x) == log(x)", "if log(x) > 0 then 1 else 1", "0*log(x^2)", "0/x"});
}

TEST(SideConditions, FoldingKeepsTheValue) {
  expect_true_at(-1, {"abs(x) == 1"});
  expect_true_at(0, {"not x < 0", "not x^2 > 0"});
}

TEST(SideConditions, ElaborationKeepsTheDomain) {
  expect_undefined_at(
      -1, {"[1, log(x)] != [2, 3]", "binomial(x, 2)", "min(1; t in {log(x)})",
           "[1; t in {log(x)}][1]", "E[t; t ~ bernoulli(1 - x)]", "E[t; t ~ normal(0, sd = x)]",
           "E[t; t ~ discrete([0, 1], [x, 1 - x])]", "E[t; t ~ discrete([0, 1], [x^2, 1])]",
           "sum((-1)^j; i in 1..inf, j in 1..2)",
           "integral(1; s in [0, inf), t ~ dirac(0) - dirac(1))"});
}

TEST(SideConditions, ElaborationKeepsTheValue) {
  expect_true_at(Rational(5, 2), {"sum(1; k in x..3) < 3/2", "not (if x > 0 then x > 3 else x > 1)",
                                  "not lipschitz(-2*x, x, 1)"});
  EXPECT_TRUE(parse_lowered("sum(1; k in 1..1/floor(x))") ==
              parse_lowered("sum(1; k in 1..floor(1/floor(x)))"));
}

TEST(SideConditions, CasesWithAnUndefinedClauseAreKept) {
  EXPECT_EQ(count_cases("for k in {0, 1}, x in [0, 1/k] assume k > 0"), 2);
  EXPECT_EQ(count_cases("for k in {0, 1} assume 1/k > 0 for j in 1..k"), 2);
  EXPECT_EQ(count_cases("for k in {0, 1}, q[i in 1..2] in 1..(if i == 1 then 1/k else k)"), 2);
  EXPECT_EQ(count_cases("for k in {1/0, 1}, j in {0, 1} assume j > 1"), 1);
}

TEST(SideConditions, ObligationsFailWhereThereIsNoValue) {
  expect_failing_obligation_at(
      0, {"log(x)", "1/x", "x^(-1/2)", "x^(x - 1)", "if x > 0 then 1 else 1/x", "x > 0 or 1/x > 0",
          "provided(x >= 0, log(x))", "E[t; t ~ uniform(0, x)]", "sum(1/k; k in 1..inf)"});
  expect_failing_obligation_at(-1, {"sqrt(x)", "gamma(x)", "x^(-x/2)", "integral(t; t in [0, x])"});
  expect_failing_obligation_at(language::pi() / 2, {"tan(x)"});
}

TEST(SideConditions, ObligationsOfAnEmptySumAreNotNecessary) {
  const Expr positive = less(0, x);
  const auto has_positive = [&](const std::string& text) {
    return std::ranges::contains(identities::necessary_obligations(parse_lowered(text)), positive,
                                 &identities::Obligation::condition);
  };
  EXPECT_TRUE(has_positive("integral(t*log(x); t in [0, 1])"));
  EXPECT_FALSE(has_positive("sum(log(x); k in 1..floor(x))"));
}

TEST(SideConditions, ObligationsExtendOnlyIfOpen) {
  EXPECT_TRUE(identities::extends_to_neighbourhood(parse_lowered("nearby(x) > 0")));
  EXPECT_FALSE(identities::extends_to_neighbourhood(parse_lowered("nearby(x) >= 0")));
  EXPECT_FALSE(identities::extends_to_neighbourhood(parse_lowered("floor(nearby(x)) > -1")));
}

TEST(SideConditions, DerivativeFormulasAreUndefinedAtKinksAndJumps) {
  for (const char* text : {"abs(x)", "sign(x)", "floor(x)", "if x < 0 then 0 else 1",
                           "if floor(x) < -1/2 then 0 else 1", "if x < 1 and x < 0 then 0 else 1"})
    EXPECT_FALSE(enclose_at(identities::derivative(parse_lowered(text), x), 0).is_defined())
        << text;
}

TEST(SideConditions, DerivativeFormulasHaveEveryTerm) {
  expect_true_at(0, {"abs(diff(2^x, x) - log(2)) < 1e-9", "diff(min(x, 1), x) == 1",
                     "abs(diff(prod(1 + k*x; k in 1..10), x) - 55) < 1e-9"});
}

TEST(SideConditions, IsolatedPointsHaveNoDerivative) {
  expect_undefined_at(
      0, {"diff(x^(3/2) + (-x)^(3/2), x)", "diff(provided(x^2 <= 0, x), x)",
          "diff(provided(cos(x) >= 1, x), x)", "diff(provided(x == 0, x), x)",
          "diff(provided(x^2 <= 0 or x > 1, x), x)", "diff(provided(sign(x)^2 < 1/2, x), x)",
          "diff(provided(x == 0 or log(-1) > 0, x), x)",
          "diff(provided(defined(integral(x; t in [0, inf))), x), x)",
          "diff(integral(sqrt(t); t in [-x^2, 1]), x)"});
  expect_undefined_at(
      -1, {"provided(defined(E[log(x)*t; t ~ normal()]), sum(log(x); k in 1..floor(1/pi)))"});
}

TEST(SideConditions, IsolatedPointsAreNotInAnOpenDomain) {
  const identities::AssumptionQuery no_facts;
  const identities::AssumptionContext knowledge(no_facts);
  EXPECT_TRUE(is_domain_open(parse_lowered("provided(x != 0, x)"), x, knowledge));
  EXPECT_FALSE(is_domain_open(parse_lowered("provided(x == 0, x)"), x, knowledge));
}

TEST(SideConditions, NormalFormKeepsSignsAndIntegrality) {
  expect_nonzero("x in [-2, 2]",
                 {"abs(x) + x", "abs(x) - x", "sqrt(x^2) - x", "(x^4)^(1/4) - x", "floor(x) - x",
                  "ceil(x) - floor(x)", "sin(pi*x)", "atan(x) + atan(1/x) - pi/2",
                  "asin(-1/2) - pi/6", "(sign(x) - 1)*(1 + sqrt(x))"});
  expect_nonzero("x in [0, 1]",
                 {"sign(x) - 1", "if x > 0 then 0 else 1", "sum(sign(k)/2^k; k in 0..inf) - 2"});
  expect_nonzero("n in 1..inf", {"(-2)^n - 2^n", "floor(1/n) - 1/n", "sin(pi/n)"});
  const identities::AssumptionQuery no_facts;
  const Expr closed_range = language::Range{0, 1}.expr();
  EXPECT_TRUE(identities::AssumptionContext(no_facts).inside(x, closed_range).signs(x).zero);
}

TEST(SideConditions, ClosedFormsHoldOnDegenerateRanges) {
  expect_nonzero(
      "n in 0..inf",
      {"sum(k; k in 3..n) - n*(n + 1)/2 + 3", "sum(log(1 + 1/k); k in 1..n) - log(2*n + 2)",
       "sum(log(1 + 1/k); k in 3..n) - log((n + 1)/3)",
       "sum(atan(k); k in 1..n) - atan(1) - atan(2) - sum(atan(k); k in 3..n)"});
  expect_nonzero(
      "x in [0, 1]",
      {"E[z^2; z ~ normal(0, var = x)]", "P[z < 0; z ~ normal(0, var = x)] - 1/2",
       "integral(exp(sin(t)); t in [0, 1])", "integral(atan((t - 1)^3); t in [1, 2])",
       "integral(exp(sin(t)) + 1; t in [0, 2]) - integral(exp(sin(t)); t in [0, 2]) - 1",
       "integral(1/(1 + t^2); t in [-1, 1]) + pi/2", "integral(1/(2 + cos(t)); t in [0, 2*pi])",
       "integral(floor(t); t in (0, 5/2)) - 5"});
}

TEST(SideConditions, ClosedFormsDoNotDivideByZero) {
  Setting setting("x in [0, 2]");
  const identities::AssumptionQuery facts = setting.facts();
  for (const char* text : {"integral(exp((x - 1)*t); t in [0, 1])", "sum(x^k; k in 1..100)/100"}) {
    const Expr closed =
        with_closed_forms(setting.parse(text), identities::AssumptionContext(facts), true);
    EXPECT_TRUE(is_tiny(substitute(closed, x, 1) - 1)) << text;
  }
}

TEST(SideConditions, ExpansionsKeepEveryConstantTerm) {
  namespace series = identities::series;
  Setting setting("x in [0, 0]");
  const Expr u = language::fresh_symbol("u");
  series::QueryCache queries(setting.facts(), u);
  EXPECT_EQ(queries.weak_sign(x), 0);
  series::Context context(queries, u, 1, 4);
  EXPECT_TRUE(parts_of(context, {{{}, 2}, {{}, 3}}).constant == 5);
}

TEST(SideConditions, GoalsKeepAGuardThatIsNotImplied) {
  const Expr guarded = parse_lowered("provided(defined(log(x) > 0), x < 0)");
  EXPECT_TRUE(kernel::drop_implied_guards(guarded) == guarded);
}

}  // namespace
}  // namespace lemmacert::testing
