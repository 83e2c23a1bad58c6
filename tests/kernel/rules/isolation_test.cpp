// A function that has a value at 0 and nowhere near it has no derivative there, even if what
// isolates the point takes no part in the formula for the derivative.

#include <gtest/gtest.h>

#include "arith/deadline.h"
#include "kernel/certificate.h"
#include "kernel/check.h"
#include "kernel/replay.h"

namespace lemmacert::kernel {
namespace {

bool is_proved(const std::string& statement, const std::string& proof) {
  const language::Claim claim = language::parse_claims("claim \"c\" " + statement).front();
  try {
    return replay(claim, write_certificate(claim, Verdict::proved, proof)).verdict ==
           Verdict::proved;
  } catch (const Rejected&) {
    return false;
  } catch (const arith::Unsupported&) {
    return false;
  }
}

/// Whether the proof shows that f, in x, c and n, has a derivative at x = 0.
bool has_slope(const std::string& f, const std::string& proof = "cover 53 30 h0\n", int order = 1) {
  return is_proved("for c in [-2, -1], n in 1..inf show at(diff(" + f + ", x, " +
                       std::to_string(order) + "); x = 0)^2 > c",
                   proof);
}

/// x, but only where the part has a value.
std::string dropping(const std::string& part) { return "diff((" + part + ") + x*c, c)"; }

TEST(Isolation, ByAbsoluteConvergence) {
  EXPECT_FALSE(has_slope("E[x*b*exp(a^2); a ~ normal(), b ~ spin(1/2)]"));
  EXPECT_FALSE(has_slope("sum(x*b; a in 0..inf, b in -1..1)"));
  EXPECT_FALSE(has_slope("E[x + b*exp(a^4); a ~ normal(0, var = x), b ~ spin(1/2)]"));
  EXPECT_TRUE(has_slope("E[x*b*exp(a); a ~ normal(), b ~ spin(1/2)]"));
  EXPECT_TRUE(has_slope("sum(x*b/2^a; a in 0..inf, b in -1..1)"));
}

TEST(Isolation, ByATermThatAnInnerDerivativeDrops) {
  for (const char* part :
       {"integral(x; t in [0, inf))", "integral(sqrt(x*t); t in [-1, 1])",
        "integral(sqrt(-t); t in [0, x])", "min(sqrt(x*t); t in [-1, 1])", "log(1 - sign(x)^2)",
        "log(1 - E[sign(x*t)^2; t ~ normal()])", "if x == 0 then 0 else sqrt(x - 1)"})
    EXPECT_FALSE(has_slope(dropping(part))) << part;
  for (const char* part : {"integral(x/(1 + t^2); t in [0, inf))", "log(2 - sign(x + 1))",
                           "if x <= 1 then 0 else sqrt(x - 1)", "gamma(x + 1)"})
    EXPECT_TRUE(has_slope(dropping(part))) << part;
}

TEST(Isolation, ByAGuard) {
  for (const char* f : {"binomial(integral(x; t in [0, inf)), 0)",
                        "log(if x == 0 then 1 else -1)^0", "provided(floor(x) + floor(-x) > -1, x)",
                        "provided(x == 0 or x > 1, x)", "provided(not (x != 0 and x < 1), x)",
                        "provided(x >= 0 or x < -1, x) + (-x)^(3/2)", "provided(defined(c^x), x)"})
    EXPECT_FALSE(has_slope(f)) << f;
  EXPECT_TRUE(has_slope("binomial(x, 2)"));
  EXPECT_TRUE(has_slope("provided(x == 1 or x > -1, x)"));
}

TEST(Isolation, ByAGuardInABody) {
  for (const char* body :
       {"log(1 - sign(t)^2)^0", "provided(t == 0, 1)", "provided(t == 0 or t > 1, 1)"})
    EXPECT_FALSE(has_slope("integral(" + std::string(body) + "; t in [0, x])")) << body;
  EXPECT_TRUE(has_slope("integral(log(1 - t)^0; t in [0, x])"));
  EXPECT_FALSE(has_slope("sum(log(1 - sign(x)^2)^0*x; k in 1..n)", "evident\n"));
  EXPECT_TRUE(has_slope("sum(log(1 - x)^0*x; k in 1..n)", "evident\n"));
}

TEST(Isolation, ByAConditionWithNoRule) {
  for (const char* f :
       {"provided(psd([[x, 0], [0, -x]]), x)", "provided(x == 0, x)",
        "provided(defined(x == 0 or log(-1) > 0), x)", "provided(exists t in [1, 2]: x*t == 0, x)"})
    EXPECT_FALSE(has_slope(f)) << f;
}

TEST(Isolation, ByEdgesThatOnlyAnEmptyRangeExcludes) {
  const std::string empty = " + integral(t*sqrt(x) + t*sqrt(-x); t in (0, 0))";
  EXPECT_FALSE(has_slope("x^(3/2) + (-x)^(3/2)" + empty));
  EXPECT_TRUE(has_slope("x^(3/2) + (1 - x)^(3/2)"));
}

TEST(Isolation, ByAJumpInAGuard) {
  const std::string jump = "E[sign(t)^2; t ~ normal(x, var = 0)]";
  EXPECT_FALSE(has_slope("provided(" + jump + " < 1/2, x)"));
  // The jump is differentiated only in the branch that is not taken.
  EXPECT_FALSE(has_slope("if c > 0 then sign(x) else provided(sign(x)^2 < 1/2, x)"));
}

TEST(Isolation, ByABodyBetweenTheEndpoints) {
  EXPECT_FALSE(has_slope("integral((t*(t - x))^(3/2); t in [0, x])"));
  EXPECT_TRUE(has_slope("integral((1 + t*(t - x))^(3/2); t in [0, x])"));
}

TEST(Isolation, ByAnEquationInEachTerm) {
  EXPECT_FALSE(has_slope("sum(provided(x == 0, x); k in 1..n)", "evident\n"));
  EXPECT_FALSE(has_slope("sum(provided(x == 0, x); k in 1..100)"));
  EXPECT_TRUE(has_slope("sum(provided(x != 1, x); k in 1..100)"));
}

TEST(Isolation, ByAFormulaThatAHigherOrderDrops) {
  EXPECT_FALSE(has_slope("sum(x/k; k in 1..inf)", "cover 53 30 h0\n", 2));
  EXPECT_TRUE(has_slope("sum(x/k^2; k in 1..inf)", "cover 53 30 h0\n", 2));
}

TEST(Isolation, ByAParameterOfALaw) {
  // At the point the mean equals x, but it moves twice as fast.
  EXPECT_FALSE(has_slope("E[z + (-(z - x)^2)^(5/2); z ~ normal(2*x, var = 0)]"));
  EXPECT_FALSE(has_slope("E[exp((z - x)^2/2)/(1 + z^2)^3; z ~ normal(2*x, var = 1)]"));
  EXPECT_TRUE(has_slope("E[exp((z - x)^2/4); z ~ normal(2*x, var = 1)]"));
  EXPECT_FALSE(has_slope("E[log(2 - k); k ~ binomial(65, x)]"));
  EXPECT_TRUE(has_slope("E[log(66 - k); k ~ binomial(65, x)]"));
}

TEST(Isolation, ByEndpointsThatMoveWithTheRandomVariable) {
  const std::string body = "integral(t^2; t in [0, z]) + integral(t; t in [z, 0])";
  EXPECT_FALSE(has_slope("E[" + body + "; z ~ compound_poisson([1], [x])]"));
  EXPECT_FALSE(has_slope("E[" + body + "; z ~ normal(x, var = c^2 - c^2)]"));
}

TEST(Isolation, ByANegatedGuardInARoot) {
  EXPECT_FALSE(has_slope("root(provided(not (x^2 > 0 and x < 1), y - x); y in [-1, 1])"));
  EXPECT_TRUE(has_slope("root(provided(x != 1, y - x); y in [-1, 1])"));
}

TEST(Isolation, ByTheCoefficientsOfAKink) {
  for (const char* f :
       {"P[z < x + (-x^2)^(3/2); z ~ normal()]", "P[z < x + x^(3/2); z ~ normal()] + (-x)^(3/2)",
        "P[z*(1 + (-x^2)^(3/2)) < x; z ~ normal()]",
        "sum(P[z < x + k*(-x^2)^(3/2); z ~ normal()]; k in 1..100)",
        "integral(P[z < t + (-t^2)^(3/2); z ~ normal()]; t in [0, x])"})
    EXPECT_FALSE(has_slope(f)) << f;
  EXPECT_TRUE(has_slope("P[z < sqrt(1 + x); z ~ normal()]"));
}

TEST(Isolation, ByARootThatOnlyOneBranchOfItsSlopeReads) {
  const std::string root = "root(if t > 2 then y^3 + y - x*t else y - x*t; y in [0, 1])";
  EXPECT_FALSE(has_slope("integral(" + root + "; t in [-1, 1])"));
  EXPECT_FALSE(
      has_slope("sum(root(if k > 1000 then y^3 + y - x*k else y - x*k; y in [0, 1]); "
                "k in -100..100)"));
}

TEST(Isolation, ByAJumpInAParameterOfALaw) {
  const std::string proof = "obligations\nthroughout\nevident\nresolve\ncover 53 34 h0\n";
  EXPECT_FALSE(
      is_proved("show at(diff(sum(provided(defined(E[z; z ~ poisson(1 - 2*k*sign(x)^2)]), x); "
                "k in 1..100), x); x = 0) > 0",
                proof));
}

TEST(Isolation, ByNeighbourhoodsWithNoCommonOne) {
  EXPECT_FALSE(is_proved(
      "show defined(at(diff(sum(provided(defined(exists y in (0, 1]: log(y - x^2*k) > 5), x); "
      "k in 1..100), x); x = 0))",
      "obligations\nthroughout\nevident\nthroughout\nobligations\nthroughout\n"
      "obligations\nsimplify\nevident\nevident\nevident\nevident\n"));
}

}  // namespace
}  // namespace lemmacert::kernel
