// Certificates written by hand: right ones are accepted, and wrong ones rejected.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "arith/deadline.h"
#include "kernel/certificate.h"
#include "kernel/check.h"
#include "kernel/replay.h"

namespace lemmacert::kernel {
namespace {

language::Claim claim_of(const std::string& clauses) {
  return language::parse_claims("claim \"c\" " + clauses).front();
}

/// In `body`, ';' ends a line. The two arithmetics must agree.
bool accepts(const std::string& clauses, std::string body, Verdict verdict = Verdict::proved) {
  const language::Claim claim = claim_of(clauses);
  std::ranges::replace(body, ';', '\n');
  const std::string text = write_certificate(claim, verdict, body.empty() ? "" : body + '\n');
  const auto passes = [&](Arithmetic arithmetic) {
    try {
      return check(claim, text, arithmetic).verdict == verdict;
    } catch (const Rejected&) {
      return false;
    }
  };
  const bool in_arb = passes(Arithmetic::arb_only);
  EXPECT_EQ(passes(Arithmetic::as_recorded), in_arb) << clauses;
  return in_arb;
}

bool covers(const std::string& clauses, const std::string& nodes) {
  return accepts(clauses, "cover 53 30 " + nodes);
}

bool refutes(const std::string& clauses, const std::string& body) {
  return accepts(clauses, body, Verdict::refuted);
}

bool shows_undefined(const std::string& clauses, const std::string& body) {
  return accepts(clauses, body, Verdict::undefined);
}

const std::string unit = "for x in [0, 1] ", both = "for x in [-1, 1] ";

TEST(Cover, MustBeAWholeTree) {
  EXPECT_TRUE(covers(unit + "show x < 2", "s0 h0 h0"));
  for (const char* nodes : {"s0 h0", "h0 h0", "s1 h0 h0", "s0 h0 o0", "h41", "h", "h-1", "x0",
                            "l0:0 h0", "l0 h0", "u0:1", "h0 ", "s99999999999 h0 h0"})
    EXPECT_FALSE(covers(unit + "show x < 2", nodes)) << nodes;
  EXPECT_FALSE(accepts(unit + "show x < 2", "cover 1 30 h0"));
}

TEST(Cover, LeavesAreChecked) {
  EXPECT_TRUE(covers(unit + "show x^2 - x + 1/4 + 1e-9 > 0", "h2"));
  EXPECT_FALSE(covers(unit + "show x^2 - x + 1/4 - 1e-9 > 0", "h2"));
  EXPECT_FALSE(covers(unit + "show x < 1", "h0"));
  EXPECT_FALSE(covers(both + "show sqrt(x) >= 0", "h0"));
  EXPECT_FALSE(covers(both + "show 1/x^2 > 0 or x < 2", "h0"));
  EXPECT_FALSE(covers(unit + "show floor(x) < 1/2", "h2"));
  EXPECT_FALSE(covers("for x in [-1, 3] show x - abs(x) > -1", "h2"));
  EXPECT_TRUE(covers(unit + "assume x < 1/4 show x < 3/4", "s0 h0 o0"));
  EXPECT_FALSE(covers(unit + "assume x <= 1/2 show x != 1/2", "s0 h0 o0"));
}

TEST(Covers, MultipliersUseAssumptionsAndAlternativesWithTheRightSign) {
  const std::string square = "for x in [0, 1], y in [0, 1] ";
  EXPECT_TRUE(covers(square + "assume x + y <= 1 show 2*x + 2*y <= 2", "m1"));
  EXPECT_FALSE(covers(square + "assume x + y <= 1 show 2*x + 2*y < 2", "m1"));
  EXPECT_FALSE(covers(square + "assume x + y >= 1 show 2*x + 2*y <= 2", "m1"));
  EXPECT_TRUE(covers(square + "assume x + y == 1 show 2*x + 2*y <= 2", "m1"));
  EXPECT_TRUE(covers(square + "assume x + y == 1 show 2*x + 2*y >= 2", "m1"));
  EXPECT_FALSE(covers(square + "assume x + y != 1 show 2*x + 2*y >= 2", "m1"));
  EXPECT_TRUE(covers(square + "show x + y <= 1 or 3*x + 3*y >= 3", "m1"));
  EXPECT_FALSE(covers(square + "show x + y <= 1 or 3*x + 3*y <= 3", "m1"));
  EXPECT_FALSE(covers(square + "show x + y < 1 or 3*x + 3*y > 3", "m1"));
  EXPECT_FALSE(covers(square + "show x + y == 1 or 3*x + 3*y >= 3", "m1"));
  EXPECT_FALSE(covers(square + "show 1/(x - y) > 0 or x + y <= 1 or 3*x + 3*y >= 3", "m1"));
  EXPECT_FALSE(covers(square + "assume x + y <= 1 + floor(x + 1/4) show x + y <= 1", "m1"));
  EXPECT_FALSE(covers(unit + "assume x > 1/4 show x > 1/2", "l0:1 m1"));
}

TEST(Cover, ExpandsABodyThatHoldsAConstantRoot) {
  EXPECT_TRUE(covers(
      unit + "show integral(sin(t*x*root(z^3 + z - 1; z in [0, 1])); t in [0, 1]) < 1", "h2"));
}

TEST(Cover, OfAPointTakesAnyOrder) {
  for (const char* node : {"h7", "m1"}) {
    EXPECT_TRUE(covers("show pi < 4", node));
    EXPECT_FALSE(covers("show pi < 3", node));
  }
}

TEST(Cover, SkipsOnlyWhatIsBetweenIntegers) {
  EXPECT_TRUE(covers("for n in 0..8191 show n != 8191/2", "s0 h0 h0"));
  EXPECT_FALSE(covers("for n in 0..8191 show n != 4096", "s0 h0 h0"));
  EXPECT_FALSE(covers("for n in [0, 8191] show n != 8191/2", "s0 h0 h0"));
}

TEST(Cover, Faces) {
  EXPECT_TRUE(covers(unit + "show 2*x - sin(x) >= 0", "l0:1 h0"));
  EXPECT_FALSE(covers(unit + "show 2*x - sin(x) >= 1/2", "u0:1 h0"));
  EXPECT_FALSE(covers(unit + "assume x > 1/4 show x > 1/2", "l0:1 o0"));
  EXPECT_FALSE(covers(unit + "show x - 2*floor(x) >= 0", "l0:1 h0"));
  EXPECT_FALSE(covers(unit + "show x == 0", "l0:1 h0"));
  EXPECT_FALSE(covers("for x in (-inf, 0] show x > -5", "l0:1 h0"));
  EXPECT_FALSE(covers(unit + "show x^2 - 0.4*x >= 0", "l0:2 h0"));
}

TEST(Cover, Descents) {
  EXPECT_TRUE(covers(unit + "show x >= 0", "s0 h0 d0:1"));
  EXPECT_FALSE(covers(unit + "show x >= 1", "s0 d0:1 d0:1"));
  EXPECT_FALSE(covers(unit + "show abs(x - 1/2) > 1/4", "s0 e0:1 d0:1"));
  EXPECT_FALSE(covers(unit + "assume x > 1/2 show x >= 1", "s0 o0 d0:1"));
  EXPECT_FALSE(covers(unit + "show (if x < 1/2 then 1 else x - 1) >= 0", "s0 h0 d0:1"));
  const Goal jumps = goals_of(instantiate(claim_of(unit + "show x >= floor(x)"), {})).back();
  EXPECT_FALSE(allows_descent(jumps, {arith::DoubleInterval::between(0, 1)}));
}

TEST(Certificate, ProvesEveryGoalOfEveryCase) {
  const std::string leaf = "cover 53 30 h0";
  EXPECT_TRUE(accepts("for n in {2, 3} " + unit + "show x < n", leaf + ";" + leaf));
  EXPECT_FALSE(accepts("for n in {2, 1} " + unit + "show x < n", leaf));
  EXPECT_FALSE(accepts(unit + "show x < 2 show x < 1", leaf));
  EXPECT_FALSE(accepts(unit + "show x < 2", leaf + ";" + leaf));
  EXPECT_FALSE(accepts(unit + "show x < 2", ""));
  EXPECT_FALSE(accepts(unit + "assume 1/x > 0 show x < 2", leaf + ";" + leaf));
  EXPECT_FALSE(accepts(both + "for y in [0, sqrt(x)] show y >= 0", leaf + ";" + leaf));
}

TEST(Certificate, BelongsToOneStatement) {
  const language::Claim claim = claim_of(unit + "show x < 2");
  const std::string text = write_certificate(claim, Verdict::proved, "cover 53 30 h0\n");
  EXPECT_EQ(replay(claim, text).verdict, Verdict::proved);
  EXPECT_THROW((void)replay(claim_of(unit + "show x < 3"), text), Rejected);
  for (std::size_t length = 0; length + 1 < text.size(); ++length)
    EXPECT_THROW((void)replay(claim, text.substr(0, length)), Rejected) << length;
}

TEST(Certificate, LemmasAreProvedInIt) {
  const auto with_lemma = [](const std::string& bound) {
    return unit + "show x < " + bound + " using \"l\" claim \"l\" " + unit + "show x < " + bound;
  };
  const std::string proof = "cover 53 30 h0;", rest = "use | 0 | 1 | x;evident";
  EXPECT_TRUE(accepts(with_lemma("2"), "lemma 0;" + proof + "qed;" + rest));
  EXPECT_FALSE(accepts(with_lemma("1"), "lemma 0;" + proof + "qed;" + rest));
  EXPECT_FALSE(accepts(with_lemma("1"), "lemma 0;qed;" + rest));
  EXPECT_FALSE(accepts(with_lemma("1"), rest));
  EXPECT_FALSE(accepts(with_lemma("2"), "lemma 1;" + proof + "qed;" + rest));
}

TEST(Witness, MustLieInTheDomain) {
  EXPECT_TRUE(refutes(unit + "show x < 1", "at x | 1;part 1"));
  EXPECT_FALSE(refutes("for x in [0, 1) show x < 1", "at x | 1;part 1"));
  EXPECT_FALSE(refutes("for x in [0, 1) show x < 1", "at x | 1;part 0"));
  EXPECT_FALSE(refutes(unit + "assume x < 1 show x < 1", "at x | 1;part 2"));
  EXPECT_FALSE(refutes(unit + "assume x < 1 show x < 1", "at x | 1;part 1"));
  EXPECT_FALSE(refutes("for n in 0..9 show n != 1/2", "at n | 1/2;part 1"));
  EXPECT_FALSE(refutes("for n in {0, 2} show n != 1", "at n | 1;part 1"));
  EXPECT_FALSE(refutes(unit + "for y in [0, x] show y <= x", "at x | 0;at y | 1;part 2"));
  EXPECT_FALSE(refutes(unit + "for y in [2, x] show x > 5", "at x | 0;part 2"));
  for (const char* body : {"at x | 1;part 2", "at x | 1", "at z | 1;part 1", "at x | inf;part 1",
                           "at x | 1/0;part 1", "at x | true;part 1", "at x;part 1"})
    EXPECT_FALSE(refutes(unit + "show x < 1", body)) << body;
  EXPECT_FALSE(refutes("for x in [0, pi] show x < 4", "at x | 4;part 1"));
}

TEST(Fault, IsReachedOnlyWhereItIsRead) {
  const std::string down = "at x | 0;part 1;operand | 0;", fault = "violation";
  EXPECT_TRUE(shows_undefined(unit + "show log(x) < 1", down + fault));
  EXPECT_FALSE(shows_undefined(unit + "show sqrt(x) < 1", "at x | 0;part 1;" + fault));
  EXPECT_FALSE(shows_undefined(unit + "show log(x + 2) < 1", down + fault));
  const std::string branch = down + "operand | 1;violation;cover 53 30 h0";
  EXPECT_TRUE(shows_undefined(unit + "show (if x < log(2) then log(x) else 0) < 1", branch));
  EXPECT_FALSE(shows_undefined(unit + "show (if x > log(2) then log(x) else 0) < 1", branch));
}

TEST(Fault, UnderALawNeedsPositiveProbability) {
  const std::string down = "part 0;operand | 0;";
  EXPECT_TRUE(shows_undefined("show E[log(z); z ~ normal()] < 1",
                              down + "body | -2 | -1;violation;evident"));
  EXPECT_FALSE(
      shows_undefined("show E[log(z^2); z ~ normal()] < 1", down + "body | 0 | 0;violation"));
  EXPECT_FALSE(shows_undefined("show E[log(z); z ~ uniform(1, 2)] < 1",
                               down + "body | -2 | -1;violation;evident"));
}

TEST(Fault, KinksAndDivergence) {
  const std::string down = "at x | 0;part 1;operand | 0;";
  EXPECT_TRUE(shows_undefined(both + "show diff(abs(x), x) < 2", down + "kink | 1 | 1"));
  EXPECT_FALSE(shows_undefined(both + "show diff(x*abs(x), x) < 3", down + "kink | 1 | 1"));
  EXPECT_FALSE(shows_undefined(both + "show diff(x*abs(x), x) < 3", down + "kink | 2 | 1"));
  const std::string diverges = "part 0;operand | 0;divergence";
  EXPECT_TRUE(shows_undefined("show sum(1/n; n in 1..inf) < 9", diverges));
  EXPECT_FALSE(shows_undefined("show sum(1/n^(11/10); n in 1..inf) < 99", diverges));
  EXPECT_FALSE(shows_undefined(
      "show sum(at(diff(if x == 0 then x/n else 0, x); x = 0); n in 1..inf) < 1", diverges));
}

TEST(Certificate, TermsThatCancelMustStillConvergeAbsolutely) {
  const std::string proof = "obligations;identity";
  EXPECT_TRUE(accepts("show E[s*exp(x); x ~ normal(), s ~ spin(1/2)] == 0", proof));
  for (const std::string whole :
       {"E[s*exp(x^2); x ~ normal(), s ~ spin(1/2)]", "E[y*exp(x^2); x ~ normal(), y ~ normal()]",
        "sum((-1)^j/i; i in 1..inf, j in 1..2)"}) {
    const Goal goal = goals_of(instantiate(claim_of("show " + whole + " == 0"), {})).back();
    EXPECT_TRUE(goal.statement.contains(Kind::defined)) << whole;
    EXPECT_FALSE(accepts("show " + whole + " == 0", proof)) << whole;
  }
}

TEST(Certificate, EdgesOfSeveralTermsLeaveNoDerivative) {
  const auto slope_at_zero = [](const std::string& f) {
    return "for n in 2..inf show at(diff(" + f + ", x); x = 0)^2 >= 0";
  };
  const std::string by_terms =
      "obligations;evident;throughout;evident;obligations;identity;"
      "cover 53 34 h0;cover 53 34 h0";
  EXPECT_FALSE(accepts(slope_at_zero("sum((x*(2*k - 3))^(3/2); k in 1..n + 1)"), by_terms));
  EXPECT_FALSE(accepts(slope_at_zero("sum((x*(2*k - 3))^(3/2); k in 1..n)"), "evident"));
  const std::string inner = "integral(t; t in [0, x*(2*k - 3)])";
  EXPECT_FALSE(accepts(slope_at_zero("sum(" + inner + "; k in 1..n)"), "evident"));
  EXPECT_FALSE(covers(slope_at_zero("E[" + inner + "; k ~ normal()]"), "h0"));
  EXPECT_FALSE(covers(slope_at_zero("integral(" + inner + "; k in [1, 2])"), "h0"));
  EXPECT_FALSE(covers(slope_at_zero("integral(sqrt(x*(2*k - 3)); k in [1, 2])^0"), "h0"));
  EXPECT_TRUE(covers(slope_at_zero("integral(integral(t; t in [0, x + k]); k in [1, 2])"), "h0"));
}

std::vector<std::string> describe_step(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

TEST(Certificate, NoMutationOfAProofProvesAFalseTwin) {
  struct Twin {
    std::string true_claim, false_claim, proof;
  };
  const Twin twins[] = {{unit + "show exp(x) >= 1 + x", unit + "show exp(x) >= 1 + 1.001*x",
                         "end | x | 1 | 1/4 | 3 ; cover 53 30 h0 ; cover 53 30 s0 l0:1 h0 h1"},
                        {"for x in (0, 1] show x + sin(x) > 0", unit + "show x + sin(x) > 0",
                         "monotone | x | 1 | 1 ; cover 53 30 h0"},
                        {both + "show cos(x) < 1 + 1e-9", both + "show cos(x) < 1",
                         "split | x | 0 ; cover 53 30 h0 ; cover 53 30 s0 h0 d0:1"}};
  const std::vector<std::string> pool = describe_step(
      "0 1 -1 2 1/2 1/1000 x x>0 h0 h3 o0 s0 l0:1 u0:1 d0:1 e0:2 | ; evident isolate split relax "
      "monotone from_limit obligations identity signs straighten forget cases corner concave");
  const auto joined = [](const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
      if (!text.empty() && word != ";" && text.back() != ';') text += ' ';
      text += word;
    }
    return text;
  };
  std::mt19937 random(1);
  for (const auto& [true_claim, false_claim, proof] : twins) {
    ASSERT_TRUE(accepts(true_claim, joined(describe_step(proof)))) << true_claim;
    for (int run = 0; run < 300; ++run) {
      std::vector<std::string> words = describe_step(proof);
      for (int edits = run % 4; edits > 0; --edits) {
        const auto place = words.begin() + static_cast<long>(random() % words.size());
        if (random() % 4 == 0) {
          words.erase(place);
        } else {
          *place = pool[random() % pool.size()];
        }
      }
      EXPECT_FALSE(accepts(false_claim, joined(words))) << joined(words);
    }
  }
}

TEST(Undefined, DerivativeAtAnIsolatedPoint) {
  const auto is_isolated = [](const std::string& f, const std::string& width = "1/2") {
    const std::string violation = ";violation;evident";
    return shows_undefined("show at(diff(" + f + ", x); x = 0) == 1",
                           "part 0;operand | 0;isolation | " + width + violation + violation);
  };
  EXPECT_TRUE(is_isolated("sqrt(-x^2)"));
  EXPECT_FALSE(is_isolated("sqrt(-x^2)", "0"));
  EXPECT_FALSE(is_isolated("sqrt(x^3)"));
  EXPECT_FALSE(is_isolated("sqrt(-x^3)"));
  EXPECT_FALSE(is_isolated("sqrt(1/64 - x^2)"));
}

TEST(Undefined, AsymmetricKernel) {
  const auto is_asymmetric = [](const std::string& kernel, const std::string& points) {
    return shows_undefined("show psd(" + kernel + "; x, y in [0, 1])",
                           "part 0;asymmetry | " + points);
  };
  EXPECT_TRUE(is_asymmetric("x - 2*y", "0 | 1"));
  EXPECT_FALSE(is_asymmetric("x + y", "0 | 1"));
  EXPECT_FALSE(is_asymmetric("max(x, 1)", "0 | 2"));
  EXPECT_FALSE(is_asymmetric("max(x, 1)", "2 | 0"));
}

TEST(Undefined, DivergenceNeedsExponentsThatAreBoundedBelow) {
  // The exponent of n is at least 5/4, so the series converges.
  EXPECT_FALSE(shows_undefined("show sum(exp(n - n^(2 + 3/2*sin(n)*cos(n))); n in 1..inf) > 0",
                               "part 0;operand | 1;divergence"));
  EXPECT_TRUE(shows_undefined("show sum(exp(n - sqrt(n))/n^9; n in 1..inf) > 0",
                              "part 0;operand | 1;divergence"));
}

TEST(Expansion, KeepsTermsWhoseOrdersAgreeOnlyByTheRanges) {
  const std::string domain = "for a in [0, 0], x in (0, 1/100] ";
  const std::string left = "show exp(1 + x^a + exp(x)) <= ";
  const std::string proof =
      "obligations;evident;evident;end | x | 1 | 1/100 | 1;cover 53 34 h0;cover 53 34 h0";
  EXPECT_FALSE(accepts(domain + left + "exp(x^a)*(4 + 1000*x)", proof));
  EXPECT_TRUE(accepts(domain + left + "exp(x^a)*(8 + 1000*x)", proof));
}

}  // namespace
}  // namespace lemmacert::kernel
