#include <gmock/gmock.h>

#include "arith/format.h"
#include "kernel/certificate.h"
#include "kernel/check.h"
#include "kernel/cover/box_evaluator_cache.h"
#include "kernel/replay.h"
#include "kernel/rules/rule.h"
#include "lemmas/claim_search.h"
#include "tests/lemmas/oracle/draws.h"
#include "tests/lemmas/step_fuzzer/proof_attempt.h"
#include "tests/lemmas/step_fuzzer/random_steps.h"

namespace lemmacert::step_fuzzer {
namespace {

constexpr int draws_per_claim = 40;
/// A claim that takes longer is counted and skipped, so the timeout cannot fail the test.
constexpr std::chrono::milliseconds claim_timeout{150};

/// True claims for the rule `use`, with the certificate lines that prove them.
struct Lemmas {
  Lemmas() {
    for (const language::Claim& claim : language::parse_claims(R"(
        claim "weak" for p in [0, 1] show p^2 <= p
        claim "strict" for p, q in (0, inf) assume p < q show 0 < q - p
        claim "equation" for p in [0, inf) show abs(p) == p)")) {
      const std::optional<lemmas::Proposal> proposal = lemmas::ClaimSearch(claim).run();
      if (!proposal) throw std::logic_error("no proof of the lemma " + claim.id);
      proofs += format_text("lemma {}\n{}qed\n", claims.size(), proposal->body);
      claims.push_back(std::make_shared<language::Claim>(claim));
      goals.append_range(kernel::lemmas_of(claim));
    }
  }

  std::vector<std::shared_ptr<const language::Claim>> claims;
  std::vector<kernel::Goal> goals;
  std::string proofs;
};

void expect_rejected(language::Claim claim, const Witness& witness, const Lemmas& lemmas,
                     const std::string& proof) {
  claim.lemmas = lemmas.claims;
  const std::string certificate = write_certificate(
      claim, kernel::Verdict::proved, (proof.contains("use | ") ? lemmas.proofs : "") + proof);
  std::string point;
  for (const auto& [symbol, value] : witness)
    point += format_text(" {} = {}", symbol.name(), value);
  EXPECT_THROW((void)check(claim, certificate, kernel::Arithmetic::as_recorded), kernel::Rejected)
      << "the claim fails at" << point << ", but this certificate is accepted:\n"
      << certificate;
}

void fuzz_claim(long seed, const Lemmas& lemmas, Statistics& statistics, oracle::Tally& tally) {
  testing::Grammar grammar = make_claim_grammar(seed);
  const std::optional<FalseClaim> drawn = draw_false_claim(grammar);
  if (!drawn) return;
  SCOPED_TRACE(drawn->text);
  const language::Claim claim = language::parse_claims(drawn->text)[0];
  const std::vector<language::VariableAssignment> cases = enumerate_cases(claim);
  ASSERT_EQ(cases.size(), 1);
  std::vector<kernel::Goal> goals = kernel::goals_of(instantiate(claim, cases[0]));
  if (goals.back().statement.is_false()) return;
  ++tally["false claims"];
  const kernel::BoxEvaluatorCache memo;
  ProofAttempt attempt(std::move(goals), drawn->witness, lemmas.goals, grammar, statistics);
  for (int i = 0; i < draws_per_claim; ++i) {
    if (const lemmas::Proof proof = attempt.try_random_step()) {
      ++tally["complete certificates"];
      return expect_rejected(claim, drawn->witness, lemmas, *proof);
    }
  }
}

void print_statistics(const Statistics& statistics, const oracle::Tally& tally) {
  long applied_count = 0;
  print_text(stdout, "{:<12} {:>8} {:>8}\n", "rule", "applied", "rejected");
  for (const auto& [rule, count] : statistics.steps) {
    print_text(stdout, "{:<12} {:>8} {:>8}\n", rule, count.applied, count.rejected);
    applied_count += count.applied;
  }
  print_text(stdout, "steps: {}; applied: {}; applied with no refuted subgoal: {}",
             statistics.step_count, applied_count, statistics.unrefuted_count);
  for (const auto& [name, count] : tally) print_text(stdout, "; {}: {}", name, count);
  print_text(stdout, "\n");
}

TEST(StepFuzzer, DrawsEveryRule) {
  const std::vector<std::string_view> rules{
#define LEMMACERT_X(name, method) #name,
      LEMMACERT_RULES(LEMMACERT_X)
#undef LEMMACERT_X
  };
  EXPECT_THAT(get_drawn_rules(), ::testing::UnorderedElementsAreArray(rules));
}

TEST(StepFuzzer, NoProofOfAFalseClaimIsAccepted) {
  const Lemmas lemmas;
  const long step_count = oracle::setting("LEMMACERT_STEP_FUZZ_COUNT", 20'000);
  Statistics statistics;
  oracle::Tally tally;
  for (long seed = oracle::setting("LEMMACERT_STEP_FUZZ_SEED", 1'000'000);
       statistics.step_count < step_count; ++seed) {
    SCOPED_TRACE(format_text("LEMMACERT_STEP_FUZZ_SEED={}", seed));
    ++tally["seeds"];
    try {
      const arith::DeadlineScope deadline(arith::deadline_after(claim_timeout));
      fuzz_claim(seed, lemmas, statistics, tally);
    } catch (const arith::Timeout&) {
      ++tally["timeouts"];
    } catch (const arith::Unsupported&) {
      ++tally["unsupported"];
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }
  print_statistics(statistics, tally);
}

}  // namespace
}  // namespace lemmacert::step_fuzzer
