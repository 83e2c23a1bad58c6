// Each rule on true statements, with the subgoals it must give, and on slightly false twins.

#include "kernel/rules/rules.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "kernel/check.h"
#include "kernel/compile/compile.h"
#include "kernel/divergence.h"
#include "kernel/replay.h"
#include "kernel/undefinedness.h"
#include "language/expr/print.h"

namespace lemmacert::kernel {
namespace {

using Goals = std::vector<Goal>;

language::Claim claim_of(const std::string& clauses) {
  return language::parse_claims("claim \"c\" " + clauses).front();
}

Goal goal_of(const std::string& clauses) {
  return goals_of(instantiate(claim_of(clauses), {})).back();
}

arith::ArbInterval value_of(const Expr& condition) {
  return compile({&condition, 1}, {}).run_once<arith::ArbInterval>({}, {.bits = 20})[0];
}

bool surely(const Expr& condition) {
  const arith::ArbInterval value = value_of(condition);
  return value.is_defined() && value.is_positive();
}

std::vector<Expr> samples_of(const Range& range) {
  const bool has_lo = !range.lo.is(Kind::infinity), has_hi = !range.hi.is(Kind::infinity);
  std::vector<Expr> points;
  if (has_lo && has_hi && !range.integer) {
    for (const int k : {0, 1, 16, 32, 48, 63, 64})
      points.push_back(range.lo + (range.hi - range.lo) * Rational(k, 64));
    return points;
  }
  for (const Rational& step : std::vector<Rational>{0, {1, 64}, {1, 2}, 1, 2, 3, 4, 100}) {
    if (has_lo || !has_hi) points.push_back((has_lo ? range.lo : 0) + step);
    if (!has_lo) points.push_back((has_hi ? range.hi : 0) - step);
  }
  return points;
}

/// Whether the statement is false, or not seen defined, at a point of a grid in the domain.
/// With `as_proved`, a goal that is known to be defined need not be seen so, as in a proof.
bool fails_somewhere(Goal goal, bool as_proved = false) {
  for (const Expr& unknown : std::exchange(goal.slack, {}))
    goal.variables.push_back({unknown, {0, 1}});
  if (goal.statement.contains(Kind::psd_kernel)) return false;
  if (goal.variables.empty()) {
    if (!std::ranges::all_of(goal.assumptions, surely)) return false;
    const arith::ArbInterval value = value_of(goal.statement);
    return value.is_defined() ? value.is_zero() : !(as_proved && goal.is_defined);
  }
  const Variable& first = goal.variables[0];
  return std::ranges::any_of(samples_of(first.range), [&](const Expr& point) {
    return surely(first.range.contains(point)) &&
           fails_somewhere(goal.at(first.symbol, point), as_proved);
  });
}

std::string text_of(const Goal& goal) {
  const auto normal = [](const Expr& condition) {
    const std::optional<Comparison> comparison = Comparison::of(condition);
    return to_text(comparison ? comparison->with(language::add({comparison->gap})) : condition);
  };
  std::string text;
  for (const auto& [symbol, range] : goal.variables)
    text += "for " + symbol.name() + " in " + to_text(range.expr()) + " ";
  for (const Expr& assumption : goal.assumptions) text += "assume " + normal(assumption) + " ";
  return text + "show " + normal(goal.statement);
}

/// A line that starts with '!' is applied to a statement that is known to be defined.
Goals applied(std::string_view line, const std::string& clauses) {
  static const Goals lemmas = lemmas_of(claim_of("for z in [0, 1] assume z != 1/2 show z^2 <= z"));
  Goal goal = goal_of(clauses);
  goal.is_defined = line.starts_with('!');
  return apply_step(goal, Step::parse(line.substr(goal.is_defined ? 1 : 0), goal), lemmas);
}

/// The subgoals are these, where "?" stands for any, and none is seen to fail.
void gives(const std::string& line, const std::string& clauses,
           const std::vector<std::string>& expected) {
  SCOPED_TRACE(line + " on " + clauses);
  Goals goals;
  ASSERT_NO_THROW(goals = applied(line, clauses));
  std::erase_if(goals, [](const Goal& goal) { return goal.statement.is_true(); });
  std::string all;
  for (const Goal& goal : goals) all += text_of(goal) + "\n";
  ASSERT_EQ(goals.size(), expected.size()) << all;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    EXPECT_FALSE(fails_somewhere(goals[i])) << text_of(goals[i]);
    if (expected[i] == "?") continue;
    EXPECT_EQ(text_of(goals[i]), text_of(goal_of(expected[i])));
  }
}

void holds(const std::string& line, const std::string& clauses) {
  SCOPED_TRACE(line + " on " + clauses);
  Goals goals;
  ASSERT_NO_THROW(goals = applied(line, clauses));
  for (const Goal& goal : goals) EXPECT_FALSE(fails_somewhere(goal)) << text_of(goal);
}

void rejects(const std::string& line, const std::string& clauses) {
  EXPECT_THROW(applied(line, clauses), Rejected) << line << " on " << clauses;
}

void leaves_false(const std::string& line, const std::string& clauses) {
  SCOPED_TRACE(line + " on " + clauses);
  Goals goals;
  ASSERT_NO_THROW(goals = applied(line, clauses));
  EXPECT_TRUE(
      std::ranges::any_of(goals, [](const Goal& goal) { return fails_somewhere(goal, true); }));
}

const std::string unit = "for x in [0, 1] ", half_open = "for x in (0, 1] ";
const std::string both = "for x in [-1, 1] ", square = "for x, y in [0, 1] ";

TEST(Steps, MalformedOnesAreRejected) {
  for (const char* line : {"nonsense", "split", "split | x", "split | x | 1/2 | 1", "split | y | 0",
                           "split | x | (", "split | x | x < 1", "split | 1 | 1/2", "cases | x",
                           "drop | 0", "drop | -1", "use | 1 | 0 | x", "monotone | x | 0", "all"})
    rejects(line, unit + "show x < 2");
}

TEST(Logic, Evident) {
  gives("evident", half_open + "show x > 0", {});
  gives("evident", unit + "for y in [0, x] show y <= x", {});
  gives("evident", unit + "assume x > 2 show false", {});
  gives("evident", unit + "for y in (x, x] show false", {});
  rejects("evident", unit + "show x > 0");
  rejects("evident", unit + "for y in [0, x] show y < x");
  rejects("evident", unit + "assume x >= 1 show false");
  rejects("evident", unit + "for y in [x, x] show false");
  rejects("evident", both + "show sqrt(x) >= 0");
  rejects("evident", both + "show 1/x^2 > 0 or x == 0");
  rejects("evident", square + "assume x <= y show x < y");
  rejects("evident", square + "show x*y > 0");
}

TEST(Logic, All) {
  gives("all", unit + "show x < 2 and x > -1", {unit + "show x < 2", unit + "show x > -1"});
  leaves_false("all", unit + "show x < 2 and x > 0");
  leaves_false("all", unit + "show provided(x > 0, x < 2)");
  rejects("all", unit + "show x < 2 or x > 0");
}

TEST(Logic, Either) {
  gives("either | 1", unit + "show x <= 0 or 1/x >= 1", {unit + "assume x > 0 show 1/x >= 1"});
  leaves_false("either | 1", unit + "show 1/x >= 1 or x <= 0");
  rejects("either | 2", unit + "show x <= 0 or 1/x >= 1");
}

TEST(Logic, Apart) {
  gives("apart | 1", unit + "show x != 2", {unit + "show x < 2"});
  leaves_false("apart | 1", unit + "show x != 1");
  rejects("apart | 0", unit + "show x != 2");
}

TEST(Logic, Cases) {
  gives("cases | x < 1/2", unit + "show x < 2",
        {unit + "assume x < 1/2 show x < 2", unit + "assume x >= 1/2 show x < 2"});
  leaves_false("cases | 1/x > 2", unit + "show x > 0");
}

TEST(Logic, DropAndContradict) {
  gives("drop | 0", unit + "assume x > 0 show x < 2", {unit + "show x < 2"});
  EXPECT_FALSE(applied("!drop | 0", unit + "assume x > 0 show 1/x > 0")[0].is_defined);
  gives("contradict | 1", unit + "assume x < 1/2 assume 2*x >= 1 show false",
        {unit + "assume x < 1/2 show 2*x < 1"});
  leaves_false("contradict | 1", unit + "assume x <= 1/2 assume 2*x >= 1 show false");
}

TEST(Logic, Use) {
  const std::string low = "for x in [0, 1/4] ";
  gives("use | 0 | 0 | x", low + "show x^2 <= 2*x",
        {low + "show 0 <= x <= 1", low + "show x != 1/2", low + "assume x^2 <= x show x^2 <= 2*x"});
  gives("use | 0 | 1 | x", low + "show x^2 <= 2*x", {"?", "?", low + "show 0 <= x"});
  leaves_false("use | 0 | 1 | x", "for x in [1, 2] show x^2 <= x");
  leaves_false("use | 0 | 1 | x", unit + "show x^2 <= x");
  leaves_false("use | 0 | -1 | x", low + "show x^2 >= x");
  leaves_false("use | 0 | 1 | x", low + "show x^2 < x");
  rejects("use | 0 | 1 | x", low + "show x^2 == x");
}

TEST(Logic, Obligations) {
  gives("obligations", half_open + "show log(x) <= 0",
        {half_open + "show x > 0", half_open + "show log(x) <= 0"});
  EXPECT_TRUE(fails_somewhere(applied("obligations", unit + "show log(x) <= 0")[0]));
  holds("obligations", unit + "show (if x > 0 then log(x) else 0) <= 0");
  leaves_false("obligations", "show sum(1/k; k in 1..inf) > 0");
}

TEST(Logic, ObligationsOfAGeometricSeries) {
  const std::string series = "show sum(x^k; k in 0..inf) > 0";
  holds("obligations", "for x in [-1/2, 1/2] " + series);
  leaves_false("obligations", "for x in [0, 1] " + series);
  leaves_false("obligations", "for x in [-1, 0] " + series);
}

TEST(Logic, ThroughoutAFiniteSum) {
  holds("throughout", "for n in 1..9 show defined(sum(1/k; k in 1..n))");
  leaves_false("throughout", "for n in 1..9 show defined(sum(1/(k - 3); k in 1..n))");
  rejects("throughout", "show defined(sum(1/k; k in 1..inf))");
  // A goal at the point would say nothing of the neighbourhood.
  rejects("throughout", "show defined(min(y + sqrt(nearby(0)); y in [0, 1]))");
  rejects("throughout", "show defined(min(y; y in [0, nearby(0)]))");
  rejects("throughout", "show defined(sum(1/k; k in 1..100 + nearby(0)))");
  // The language rounds the ends of a sum, so this one is built by hand.
  const Expr k = language::symbol("k");
  const Range halfway{1, Rational(3, 2), false, false, true};
  const Goal goal = Goal().with(defined(bind(Kind::sum, k, halfway.expr(), 1 / k)));
  EXPECT_TRUE(std::ranges::any_of(apply_step(goal, {"throughout"}, {}),
                                  [](const Goal& part) { return part.statement.is_false(); }));
}

TEST(Logic, InjectiveNeedsAStrictSlope) {
  const std::string flat = "show exists unique x in [0, 1]: sin(x)^2 + cos(x)^2 == 1";
  EXPECT_TRUE(applied("!injective | 1", flat).back().statement.is_false());
}

TEST(Algebra, Identity) {
  gives("identity", both + "show (x + 1)^2 == x^2 + 2*x + 1", {});
  rejects("identity", both + "show (x + 1)^2 == x^2 + 2*x + 1 + 1e-30");
  rejects("identity", both + "show (x + 1)^2 < x^2 + 2*x + 1");
  rejects("identity", both + "show x/x == 1");
  rejects("!identity", both + "show sqrt(x^2) == x");
}

TEST(Algebra, SimplifyAndFactor) {
  gives("simplify", unit + "show (x + 1)^2 >= x^2 + x + 1", {unit + "show x >= 0"});
  leaves_false("simplify", unit + "show (x + 1)^2 > x^2 + x + 1");
  rejects("simplify", unit + "show x/x > 0");
  gives("factor", both + "show x^3 + x^2 >= 0", {both + "show x^2*(x + 1) >= 0"});
  leaves_false("factor", both + "show x^3 + x^2 != 0");
  rejects("factor", both + "show x^3/x >= 0");
  leaves_false("factor", unit + "show (x + 1)^2 != x^2 + 2*x + 1");
}

TEST(Algebra, Signs) {
  gives("signs | 1", both + "show x^2*(x + 1) >= 0", {both + "show x + 1 >= 0"});
  holds("signs | -1 | -1", unit + "show (x - 2)*(x - 1) >= 0");
  leaves_false("signs | -1 | -1", unit + "show (x - 2)*(x - 1) > 0");
  leaves_false("signs | 1", both + "show x^2*(x + 2) > 0");
  leaves_false("signs", both + "show x*(x + 2) != 0");
  rejects("signs | -1", both + "show x^2*(x - 1) >= 0");
  rejects("signs | 1", unit + "show 1/x > 0");
  rejects("signs | 1", unit + "show 0 == x");
}

TEST(Algebra, Clear) {
  gives("!clear | 1 | 0 | 1", half_open + "show 1/x >= 1",
        {half_open + "show 1 >= x", half_open + "show x >= 0"});
  leaves_false("!clear | 1 | 0 | 1", "for x in [-1, 0) show 1/x >= 1");
  rejects("clear | 1 | 0 | 1", unit + "show 1/x >= 1");
  rejects("!clear | 0 | 0 | 1", half_open + "show 1/x >= 1");
}

TEST(Algebra, Separate) {
  const std::string square = "for x, y in [0, 1] ";
  // Term 0 of the gap is its number, and the other two may come in either order.
  holds("separate | -1 | 1 | -1 | -1 | 2 | -1", square + "show x^2 + y^2 <= 2");
  leaves_false("separate | -1 | 1 | -1 | -1 | 2 | -1", square + "show x^2 + y^2 <= 1.99");
  leaves_false("separate | -0.99 | 1 | -1 | -1 | 2 | -1", square + "show x^2 + y^2 <= 1.99");
  rejects("separate | 0 | 3 | -1", square + "show x^2 + y^2 <= 2");
  leaves_false("separate | 1 | 1 | -1", "for x, y in [1, 2] show x^2 + y^2 >= 3");
  leaves_false("separate", unit + "for y in [0, x] show y <= 1/2");
}

TEST(Algebra, Logarithms) {
  holds("!logarithms", "for x, y in [1, 2] show x^y <= exp(x*y)");
  leaves_false("!logarithms", "for x, y in [1, 2] show x^y <= 3.99");
  leaves_false("!logarithms", "for x in [-2, -1] show x^2 <= 5");
  rejects("logarithms", "for x, y in [1, 2] show x^y <= exp(x*y)");
}

TEST(Algebra, Unfold) {
  holds("unfold | 1 | 1", both + "show abs(x) <= 1");
  holds("unfold | 1 | 0", unit + "show max(x, 1 - x) >= 1/2");
  leaves_false("unfold | 1 | 1", "for x in [-2, 1] show abs(x) <= 1");
  leaves_false("unfold | 1 | 0", unit + "show min(x, 1 - x) >= 1/2");
  rejects("unfold | 0 | 0", both + "show max(1, log(x)) >= 0");
  for (const char* line : {"unfold | 0 | 0", "unfold | 0 | 1"})
    rejects(line, both + "show x*abs(x) >= 0");
}

TEST(Algebra, Resolve) {
  gives("resolve", unit + "show abs(x) < 2", {unit + "show x < 2"});
  gives("resolve | x^2 <= x", unit + "show min(x, x^2) < 2",
        {unit + "show x^2 <= x", unit + "show x^2 < 2"});
  leaves_false("resolve | x >= 0", both + "show abs(x) == x");
  leaves_false("resolve", unit + "show sign(x) == 1");
  rejects("resolve", unit + "show max(1, log(x)) > 0");
  gives("resolve", "for x in [0, 1) show floor(x) == 0", {});
  leaves_false("resolve", unit + "show floor(x) == 0");
  leaves_false("resolve", unit + "show ceil(x) == 1");
}

TEST(Domain, Split) {
  gives("split | x | 1/3", half_open + "show x < 2",
        {"for x in (0, 1/3] show x < 2", "for x in [1/3, 1] show x < 2"});
  gives("split | n | 3", "for n in 1..inf show n > 0",
        {"for n in 1..3 show n > 0", "for n in 4..inf show n > 0"});
  rejects("split | n | 5/2", "for n in 1..inf show n != 3");
  rejects("split | x | 0", half_open + "show x < 2");
  rejects("split | x | 2", unit + "show x < 2");
  rejects("split | x | y", square + "show x < 2");
  rejects("split | y | x/x", square + "show x > 0");
  rejects("split | x | tanh(y)^2", square + "show x < 2");
}

TEST(Domain, Isolate) {
  gives("isolate | x | 0", both + "show cos(x) > x - 1",
        {"for x in [-1, 0) show cos(x) > x - 1", half_open + "show cos(x) > x - 1"});
  leaves_false("isolate | x | 0", both + "show x^2 > 0");
  holds("isolate | x | 0", half_open + "show x > 0");
  leaves_false("isolate | n | 2", "for n in 1..inf show n != 3");
  rejects("isolate | x | 2", unit + "show x < 2");
}

TEST(Domain, ForgetAndRelax) {
  gives("forget | y", square + "show x < 2", {unit + "show x < 2"});
  rejects("forget | x", square + "show x < 1");
  rejects("forget | x", unit + "for y in [0, x] show y <= 0");
  rejects("forget | x", square + "assume y <= x show y <= 0");
  gives("relax | n", "for n in 1..inf show n > 0", {"for n in [1, inf) show n > 0"});
  EXPECT_FALSE(applied("!relax | n", "for n in 1..inf show (-1)^n < 2")[0].is_defined);
}

TEST(Domain, Straighten) {
  gives("straighten | y", half_open + "for y in [0, x) show y < 1",
        {half_open + "for y in [0, 1) show x*y < 1"});
  gives("straighten | x", "for x in (-inf, 2) show x < 2", {"for x in (0, inf) show x > 0"});
  holds("straighten | y", both + "for y in [0, x] show y >= 0");
  leaves_false("straighten | y", unit + "for y in [0, x] show x > 0");
  rejects("straighten | n", "for n in 1..inf show n > 0");
  rejects("straighten | x", "for x in (-inf, inf) show x > 0");
}

TEST(Domain, Change) {
  const std::string line = "change | x | x^2 | sqrt(x) | 0 | 0 | 0 | ";
  gives(line + "2", "for x in [0, 4] show x < 5", {"?", "?", "for x in [0, 2] show x^2 < 5"});
  leaves_false(line + "1", "for x in [0, 4] show x < 2");
  leaves_false("change | x | x/2 | x | 0 | 0 | 0 | 1", unit + "show x < 1");
  rejects("change | x | x + (x - pi)*y | x | 0 | 0 | 0 | 1", square + "show x < 2");
}

TEST(Domain, Corner) {
  const std::string line = "corner | x | 1 | 1 | y | 1 | 1";
  gives(line, square + "show x + 2*y >= 0",
        {half_open + "for y in [0, 1] show x + 2*x*y >= 0",
         unit + "for y in (0, 1] show x*y + 2*y >= 0"});
  leaves_false(line, square + "show x + y > 0");
  leaves_false(line, half_open + "for y in [0, 1] show y > 0");
  rejects(line, square + "assume x < y show x + y > 0");
  rejects("corner | x | 1 | 1 | x | 1 | 1", square + "show x >= 0");
  rejects("corner | x | 1 | 1", "for x in [0, inf) show x < 5");
}

TEST(Domain, ScaleAndQuadrant) {
  const std::string open = "for x, y in (0, inf) ", closed = "for x, y in [0, inf) ";
  gives("scale | x", open + "show x + y > 0", {open + "show x + x*y > 0"});
  rejects("scale | x", closed + "show x > 0 or y == 0");
  rejects("scale | x", "for x in (0, inf), y in [0, 1] show y < 2");
  gives("quadrant | x | y", closed + "show x + y >= 0",
        {"for x in (0, inf), y in [0, 1] show x >= 0"});
  leaves_false("quadrant | x | y", closed + "show x + y > 0");
  leaves_false("quadrant | x | y", "for x in (0, inf), y in [0, inf) show y > 0");
  rejects("quadrant | x | x", open + "show x >= 0");
  rejects("quadrant | x | y", square + "show x >= 0");
}

TEST(Calculus, Monotone) {
  gives("monotone | x | 1", unit + "show exp(x) >= 1 + x", {"for x in (0, 1) show exp(x) >= 1"});
  holds("monotone | x | 1 | 1", half_open + "show exp(x) > 1 + x");
  rejects("monotone | x | 1 | 1", unit + "show exp(x) > 1 + x");
  leaves_false("monotone | x | 1 | 0", unit + "show exp(x) > 1 + x");
  leaves_false("monotone | x | -1", unit + "show x >= 1");
  leaves_false("monotone | x | 1", unit + "show floor(x) <= 0");
  leaves_false("monotone | x | 1", half_open + "show sign(x) <= 0");
  rejects("monotone | x | 1", both + "show -1/x >= 0");
  rejects("monotone | x | 1", both + "assume x^2 > 1/2 show x^3 >= x");
  leaves_false("monotone | x | 1", "for x in [1/2, 1] show floor(x) <= 0");
}

TEST(Calculus, Concave) {
  holds("concave | x", unit + "show x >= x^2");
  leaves_false("concave | x", unit + "show x <= x^2");
  leaves_false("concave | x", unit + "show x > x^2");
  leaves_false("concave | x", both + "show abs(x) >= 1");
  rejects("concave | x", "for x in [0, inf) show x >= x^2");
  leaves_false("concave | x", unit + "show x^2 <= 0.99");
}

TEST(Calculus, Induction) {
  gives("induction | n", "for n in 1..9 show n^2 >= n",
        {"for n in 1..8 show (n + 1)^2 - 1 - n^2 >= 0"});
  leaves_false("induction | n", "for n in 1..9 show n^2 > n");
  leaves_false("induction | n", "for n in 1..3 show (n - 1)*(2 - n) >= 0");
  rejects("induction | x", unit + "show x^2 >= x");
}

TEST(Calculus, InductionPeelsOneTermOffASum) {
  holds("!induction | n", "for n in 1..9 show sum(k; k in 1..n) >= n*(n + 1)/2");
  leaves_false("!induction | n", "for n in 0..9 show sum(k; k in 5..n) >= n*(n + 1)/2");
  leaves_false("!induction | n", "for n in 1..9 show sum(k; k in 1..2*n) <= n^2 + 2*n");
  leaves_false("!induction | n", "for n in 1..9 show 2*sum(n*k; k in 1..n) <= n^3 + n^2 - n + 1");
}

TEST(Calculus, End) {
  const std::string line = "end | x | 1 | 1/4 | 2";
  gives(line, unit + "show exp(x) >= 1 + x", {"?", "for x in [1/4, 1] show exp(x) >= 1 + x"});
  leaves_false(line, unit + "show exp(x) > 1 + x");
  leaves_false(line, unit + "show exp(x) >= 1 + x + 1e-9*x + x^2/2");
  leaves_false(line, unit + "show x^2*(1 - 8*x)^2 >= x^3/10");
  leaves_false("end | x | -1 | 1/4 | 2", "for x in [1, inf) show x <= 1e9");
  rejects("end | x | 1 | 2 | 2", unit + "show exp(x) >= 1 + x");
  rejects("end | x | 1 | 0 | 2", unit + "show exp(x) >= 1 + x");
}

TEST(Calculus, FromLimit) {
  const std::string far = "for x in [1, inf) ";
  gives("!from_limit | x | -1 | 1", far + "show 1/x > 0", {far + "show 1/x^2 > 0"});
  leaves_false("!from_limit | x | -1 | 1", far + "show 1/x > 1e-9");
  leaves_false("!from_limit | x | -1 | 1", far + "show 1/x < 0");
  rejects("!from_limit | x | 1 | 1", far + "show 1/x < 1");
}

TEST(Calculus, Pointwise) {
  gives("!pointwise", "show E[cos(z); z ~ normal()] <= 1",
        {"for t in (-inf, inf) show cos(t) <= 1"});
  holds("!pointwise | 0", half_open + "show E[z^2; z ~ normal(0, var = x)] > 0");
  leaves_false("!pointwise | 0", unit + "show E[z^2; z ~ normal(0, var = x)] > 0");
  leaves_false("!pointwise", unit + "show integral(exp(z); z in [0, x]) > 0");
  rejects("!pointwise", "show integral(2; z in [0, 1/4]) >= 1");
  rejects("!pointwise | 0", "show E[if k == 0 then -9 else 1; k ~ poisson(1)] > 0");
  rejects("pointwise", "show E[exp(z^2); z ~ normal()] > 0");
  rejects("!pointwise", "show integral(exp(z); z in [0, 1]) >= integral(exp(z); z in [0, 2])");
}

TEST(Calculus, StrictlyConcave) {
  holds("concave | x | 1", "for x in (0, 1) show x - x^2 > 0");
  rejects("concave | x | 1", half_open + "show x - x^2 > 0");
  rejects("concave | x | 1", "for x in [0, 1) show x - x^2 > 0");
  leaves_false("concave | x | 1", "for x in (0, 1), y in [0, 1] show y*(x - x^2) > 0");
  leaves_false("concave | x | 1", "for x in (0, 1) show 0.99*x - x^2 > 0");
  leaves_false(
      "!concave | x | 1",
      "for x in (0, 1) show x - x^2 - floor(x) + ceil(x) - 1.1 + 0.1*(1 - ceil(x) + floor(x)) > 0");
}

TEST(PsdKernel, ConjugateDivisorsAndSech) {
  const std::string over = "; x, y in [-1/2, 1/2])";
  holds("closure", "show psd(1/(1 - x*y)/(1 + x*y)" + over);
  leaves_false("closure", "show psd(1/(1 - x*y)/(1 + x*y)^2" + over);
  leaves_false("closure", "show psd(1/(2 - x*y)/(1 + x*y)" + over);
  leaves_false("closure", "show psd(1/(x*y - 1)/(1 + x*y)" + over);
  holds("closure", "show psd(sech(x - y)" + over);
  rejects("closure", "show psd(sech(x + y)" + over);
}

TEST(Existence, InjectiveAtZeros) {
  const auto slope_fails = [](const std::string& clauses) {
    return fails_somewhere(applied("!injective | -1 | 1", "show exists unique " + clauses).front());
  };
  EXPECT_FALSE(slope_fails("u in (0, 1]: u^2 == u/2"));
  EXPECT_TRUE(slope_fails("u in [0, 1]: u^2 == u/2"));
  EXPECT_TRUE(slope_fails("u in [0, 1]: u*(u - 1/2)^2 == 0"));
  leaves_false("!injective | -1 | 1",
               "show exists unique u in [0, 1]: (if u < 1/2 then u else u - 1/2) == 1/4");
}

TEST(Means, PolesInsideTheRange) {
  const auto is_divergent = [](const std::string& mean) {
    return diverges(language::parse_expression(mean, {}));
  };
  EXPECT_TRUE(is_divergent("E[1/(z - 3); z ~ normal()]"));
  EXPECT_FALSE(is_divergent("E[1/sqrt(abs(z - 3)); z ~ normal()]"));
  EXPECT_FALSE(is_divergent("E[sin(z)/z; z ~ normal()]"));
  EXPECT_FALSE(is_divergent("E[1/(z - 3); z ~ normal(0, var = 0)]"));
  EXPECT_FALSE(is_divergent("E[1/(z - 1.001); z ~ uniform(0, 1)]"));
  EXPECT_FALSE(is_divergent("E[1/(z - 1/2); z ~ poisson(1)]"));
  EXPECT_FALSE(is_divergent("sum(1/(k - 3/2)^2; k in 1..inf)"));
}

TEST(Means, Density) {
  const std::string mean = "show defined(E[exp(x*z^2); z ~ normal(1, var = 2)])";
  const Goals goals = applied("density", unit + mean);
  ASSERT_EQ(goals.size(), 2);
  EXPECT_FALSE(fails_somewhere(goals[1].at(language::symbol("x"), Rational(1, 5))));
  EXPECT_TRUE(fails_somewhere(goals[1].at(language::symbol("x"), Rational(3, 10))));
  leaves_false("density", "show defined(E[exp(-z^2); z ~ normal(0, var = -9)])");
  rejects("density", "show defined(E[z; z ~ poisson(1)])");
  rejects("density", "show E[z; z ~ normal()] > 1");
}

TEST(Means, Moments) {
  gives("!moments | exp(x) | 0", unit + "show E[exp(z); z ~ normal(x, var = 2)] >= exp(x)",
        {unit + "for t in (-inf, inf) show exp(t) - exp(x) - exp(x)*(t - x) >= 0"});
  // Each law's mean and variance, from both sides.
  for (const std::string law : {"normal(3, var = 2)] - 11", "uniform(1, 4)] - 7",
                                "exponential(1/3)] - 18", "poisson(3)] - 12"}) {
    const std::string gap = "show E[z^2; z ~ " + law;
    const std::string slope = law.starts_with("uniform") ? "5" : "6";
    holds("!moments | " + slope + " | 1", gap + " >= 0");
    holds("!moments | -" + slope + " | -1", gap + " <= 0");
    leaves_false("!moments | " + slope + " | 1", gap + " > 0");
    leaves_false("!moments | -" + slope + " | -1", gap + " < 0");
  }
  const std::string spread = "show E[z^2; z ~ normal(0, var = x)] > 0";
  holds("!moments | 0 | 0 | 0", half_open + spread);
  leaves_false("!moments | 0 | 0 | 0", unit + spread);
  leaves_false("!moments | 0 | 0 | 0", "show E[if k == 0 then -9 else 1; k ~ poisson(1)] > 0");
  leaves_false("!moments | 1 | 0 | sqrt(-1)", "show E[z; z ~ normal()] > 0");
  const std::string laplace = "show integral(exp(-2*z)/(1 + z); z in [0, inf)) >= ";
  holds("!moments | -2/9 | 0", laplace + "1/3");
  leaves_false("!moments | -2/9 | 0", laplace + "0.37");
  leaves_false("!moments | 0 | 0", "show integral(exp(z)*normal_pdf(z); z in [0, inf)) <= 0");
  rejects("!moments | 0 | 0", "show integral(exp(-z); z in [0, 1]) >= 1");
  rejects("!moments | 0 | 0", "show integral(exp(-z); z in [1, inf)) >= 1");
  rejects("!moments | 0 | 0", "show sum(exp(-k); k in 0..inf) <= 1");
  rejects("moments | 0 | 0", "show E[exp(z^2); z ~ normal()] > 0");
}

TEST(Means, Mirror) {
  holds("!mirror | 0 | 1 | 2", "for x in (0, 1] show E[z; z ~ normal(x, var = 1)] > 0");
  for (const std::string way : {"0", "1", "2"}) {
    leaves_false("!mirror | 0 | 1 | " + way, unit + "show E[z; z ~ normal(x, var = 1)] > 0");
    leaves_false("!mirror | 0 | 1 | " + way, both + "show E[z; z ~ normal(x, var = 1)] >= 0");
    leaves_false("!mirror | 0 | 0 | " + way, "show E[1 - z^2; z ~ normal(0, var = 2)] >= 0");
    leaves_false("!mirror | 0 | 1 | " + way, unit + "show E[z^2; z ~ normal(0, var = x)] > 0");
  }
  leaves_false("!mirror | 0 | 1 | 1", "show E[-z; z ~ normal(1, var = 1)] >= 0");
  leaves_false("!mirror | 0 | -1 | 1", "show E[-z; z ~ normal(1, var = 1)] >= 0");
  // The exact ratio of the densities: the mean of exp(-z) - 1 is 0 under normal(1, var = 2).
  holds("!mirror | 0 | 1 | 0", "show E[1.01*exp(-z) - 1; z ~ normal(1, var = 2)] > -1");
  leaves_false("!mirror | 0 | 1 | 0", "show E[exp(-z) - 1; z ~ normal(1, var = 2)] >= 1/99");
  leaves_false("!mirror | 0 | 1 | 0", "show E[exp(-z) - 1; z ~ normal(1, var = 2)] <= -1/99");
  rejects("!mirror | 0 | 1 | 1", "show E[k; k ~ poisson(1)] >= 0");
  rejects("mirror | 0 | 1 | 1", "show E[exp(z^2); z ~ normal()] > 0");
  leaves_false("!mirror | 0 | 1 | 0", "show E[exp(-z) - 1 - z^2/1e9; z ~ normal(1, var = 2)] >= 0");
}

TEST(Logic, Multiplier) {
  gives("multiplier | 0 | 1", both + "assume x^2 <= 1/4 show x <= 1/2",
        {both + "show 1/4 - x + x^2 >= 0"});
  holds("multiplier | 0 | -1", unit + "assume x == 1/2 show x >= 1/2");
  leaves_false("multiplier | 0 | -1", unit + "assume x <= 1/2 show x >= 1/2");
  leaves_false("multiplier | 0 | 1", unit + "assume x <= 1/2 show x < 1/2");
  rejects("multiplier | 0 | 1", unit + "assume x <= 1/2 show x == 1/2");
  rejects("multiplier | 0 | 1", unit + "assume x != 1/2 show x <= 1/2");
}

TEST(Algebra, Subtract) {
  gives("subtract | x^3", unit + "show x^3 + x >= 0",
        {unit + "show x >= 0", unit + "show x^3 >= 0"});
  leaves_false("subtract | x", both + "show x >= 0");
  leaves_false("subtract | x", unit + "show x > 0");
  rejects("subtract | 0", unit + "show 0*log(x) >= 0");
  rejects("subtract | x", unit + "show x == 0");
}

TEST(Algebra, GammaRelations) {
  const std::string reflected = "show gamma(x)*gamma(1 - x)*sin(pi*x) == ";
  gives("!identity", "for x in (0, 1) " + reflected + "pi", {});
  rejects("!identity", "for x in (0, 1) " + reflected + "-pi");
  const std::string doubled =
      "for x in [1, 2] show gamma(x)*gamma(x + 1/2) == sqrt(pi)*gamma(2*x)*";
  gives("!identity", doubled + "2^(1 - 2*x)", {});
  rejects("!identity", doubled + "2^(-2*x)");
}

TEST(Domain, PostponeAndOrder) {
  gives("postpone | x", unit + "for y in [2, 3] show x < y",
        {"for y in [2, 3] " + unit + "show x < y"});
  rejects("postpone | x", unit + "for y in [0, x] show y <= x");
  gives("order | x | y", square + "show x*y <= 1", {unit + "for y in [x, 1] show x*y <= 1"});
  leaves_false("order | x | y", square + "show (x - y)^2 > 0");
  rejects("order | x | y", square + "show x <= y");
  rejects("order | y | x", square + "show x*y <= 1");
  rejects("order | x | x", square + "show x*y <= 1");
  rejects("order | x | y", "for x in [0, 2], y in [0, 1] show x + y <= 2");
  rejects("order | x | y", square + "assume y < x show x + y < 0");
  rejects("order | x | y", square + "for z in [y, x] show x + y + z <= 3*z");
  rejects("order | x | y | z", "for x, y, z in [0, 1] show x + y <= 2*z");
  rejects("order | x | y", square + "show 0*sqrt(y - x) >= 0");
}

TEST(PsdMatrix, PivotsAndMinors) {
  gives("pivots", both + "show psd([[1, x], [x, 1]])", {both + "show x^2 <= 1"});
  gives("minors", both + "show psd([[1, x], [x, 1]])", {both + "show x^2 <= 1"});
  holds("pivots | 0", unit + "show psd([[0, 0], [0, x]])");
  leaves_false("pivots | 0", unit + "show psd([[0, x], [x, 1]])");
  rejects("pivots | 0", "show pd([[0, 0], [0, 1]])");
  for (const char* rule : {"pivots", "minors"}) {
    leaves_false(rule, both + "show pd([[1, x], [x, 1]])");
    leaves_false(rule, both + "show psd([[0, 0], [0, x]])");
  }
  // The language guards symmetry too, so this matrix is built by hand.
  const Goal lopsided = Goal().with(language::psd_matrix({1, 1, 0, 1}, false));
  EXPECT_TRUE(apply_step(lopsided, {"pivots"}, {})[0].statement.is_false());
}

TEST(PsdMatrix, DirectionAndGram) {
  holds("direction | 1 | -1", "for x in (1, 2] show not psd([[1, x], [x, 1]])");
  holds("direction | 1 | -1", "for x in [1, 2] show not pd([[1, x], [x, 1]])");
  leaves_false("direction | 1 | -1", "for x in [1, 2] show not psd([[1, x], [x, 1]])");
  rejects("direction | 0 | 0", "show not pd([[1, 0], [0, 1]])");
  holds("gram | 0 | 1 | 1 | -1", "show not psd(max(x, y); x, y in [0, 1])");
  leaves_false("gram | 1 | 1", "show not psd(x - 2*y; x, y in [0, 1])");
  leaves_false("gram | -1 | 1", "show not psd(min(x, y); x, y in [0, 1])");
  leaves_false("gram | 0 | 1", "show not psd(x*y; x, y in [0, 1])");
}

std::string psd(const std::string& kernel, const std::string& range = "[0, 1]") {
  return "show psd(" + kernel + "; x, y in " + range + ")";
}

TEST(PsdKernel, Closure) {
  for (const char* kernel : {"1 + x*y", "min(x, y)", "exp(-abs(x - y))", "exp(-(x - y)^2)",
                             "1/(1 + x + y)", "cos(x - y)", "exp(min(x, y))"})
    holds("closure", psd(kernel));
  for (const char* kernel : {"x*y - 1/100", "x*y^2", "exp(-abs(x - y)^3)", "exp((x - y)^2)",
                             "exp(max(x, y))", "exp(x*y + x)", "1/(x*y)", "provided(x > 0, x*y)",
                             "(1 + x + y)^(3/2)", "exp(-((x - y)^2 + 1)^(3/2))"})
    leaves_false("closure", psd(kernel));
  leaves_false("closure", psd("min(x, y)", "[-1, 1]"));
  for (const char* kernel : {"cos(x + y)", "max(x, y)", "min(2*x + y, 2*y + x)",
                             "min(x + abs(x - y), y + abs(x - y))", "exp(min(x - x*y, y - x*y))"})
    rejects("closure", psd(kernel));
}

TEST(PsdKernel, Anchor) {
  holds("anchor | 0", psd("abs(x) + abs(y) - abs(x - y)", "[-1, 1]"));
  leaves_false("anchor | 0", psd("-abs(x - y)"));
  leaves_false("anchor | 0", psd("x^3 + y^3 - abs(x - y)^3"));
  leaves_false("anchor | 0", psd("abs(x) + abs(y) - abs(x - y)", "[1, 2]"));
}

TEST(PsdKernel, Schur) {
  holds("!schur", psd("exp(x*y) - 1"));
  EXPECT_EQ(applied("schur", psd("exp(x*y) - 1")).back().statement,
            goal_of(psd("exp(x*y)")).statement);
  leaves_false("schur", psd("exp(x*y) - 2"));
  leaves_false("schur", psd("exp(x*y^2)"));
}

TEST(PsdKernel, NeedsTheEndsOfItsRangeDefined) {
  for (const char* rule : {"closure", "anchor | 0", "schur"})
    leaves_false(rule, "for a in [-1, 1] " + psd("x*y", "[0, sqrt(a)]"));
}

TEST(Fault, SteepnessNeedsAnInfiniteSlope) {
  const auto is_steep = [](const std::string& f) {
    const SubexpressionPath descent(language::parse_expression("at(diff(" + f + ", x); x = 0)"));
    return std::ranges::none_of(descent.steepness(1),
                                [](const Goal& goal) { return fails_somewhere(goal); });
  };
  EXPECT_TRUE(is_steep("x^0.999"));
  for (const char* f : {"x^1.001", "1e9*x", "sin(sqrt(x))^2", "sqrt(-x)"})
    EXPECT_FALSE(is_steep(f)) << f;
}

}  // namespace
}  // namespace lemmacert::kernel
