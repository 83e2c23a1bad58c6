#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kernel/certificate.h"
#include "kernel/rules/rule.h"
#include "reports/json.h"
#include "reports/lines.h"
#include "reports/overview.h"
#include "reports/proof_outline/step_descriptions.h"
#include "reports/text.h"

namespace lemmacert::reports {
namespace {

using kernel::Verdict;
using reports::Outcome;
using reports::Record;
using reports::Replay;
using testing::HasSubstr;
using testing::Not;

Record record_of(Verdict verdict) {
  Record record;
  record.claim.id = "lemma 1";
  record.claim.file = "a.claims";
  record.claim.line = 7;
  record.finding.verdict = verdict;
  record.seconds = 0.025;
  return record;
}

TEST(Text, EscapesOnlyWhatCouldHarmATerminal) {
  EXPECT_EQ(printable("é ≤ β"), "é ≤ β");
  EXPECT_EQ(printable("a\x1b[2J\n\x7f"), R"(a\x1b[2J\x0a\x7f)");
  EXPECT_EQ(printable("\xc2\x9b|\xff|\xe2\x80"), R"(\xc2\x9b|\xff|\xe2\x80)");
  EXPECT_EQ(printable_lines("a\r\n\tb"), "a\\x0d\n\tb");
}

TEST(Text, QuotesWordsForTheShell) {
  const std::vector<std::string> words = {"a/b-1.2", "", "$(x) *", "it's", "a\n'\\"};
  EXPECT_EQ(shell_command(words), R"(a/b-1.2 '' '$(x) *' 'it'\''s' $'a\x0a\'\\')");
}

TEST(Lines, ShowTheWitnessThenTheSidesThenACommand) {
  Record record = record_of(Verdict::refuted);
  record.finding.reason = "x < b fails";
  record.finding.witness = {{"x", "1/2"}, {"b", "0"}};
  record.finding.sides = {{"left", "[0.5, 0.5]"}, {"right", "[0, 0]"}};
  const std::vector<std::string> command = {"lemmacert", "verify", "--only", "lemma 1"};
  EXPECT_EQ(claim_lines(record, command, Colour::off),
            "refuted    lemma 1  (25 ms)  UNEXPECTED: a.claims:7 expects proved\n"
            "           at:     x = 1/2, b = 0\n"
            "           left:   [0.5, 0.5]\n"
            "           right:  [0, 0]\n"
            "           why:    x < b fails\n"
            "           check:  lemmacert verify --only 'lemma 1'\n");
}

TEST(Lines, ExplainAnUndecidedClaim) {
  Record record = record_of(Verdict::undecided);
  record.finding.reason = "out of time";
  record.finding.open_region = {{"x", "[0, 1/8]"}};
  record.finding.advice = "raise --timeout";
  EXPECT_EQ(claim_lines(record, {}, Colour::on),
            "\x1b[33mundecided \x1b[0m lemma 1  (25 ms)\n"
            "           why:    out of time\n"
            "           open:   x in [0, 1/8]\n"
            "           advice: raise --timeout\n");
}

TEST(Lines, SumUpARun) {
  std::vector<Record> records = {record_of(Verdict::proved), record_of(Verdict::undecided)};
  records[0].replay = Replay::accepted;
  records[1].replay = Replay::rejected;
  EXPECT_EQ(summary_lines(records, 2, Colour::off),
            "\na.claims:7: \"lemma 1\" has a certificate that was rejected\n"
            "1 of 2 claims as expected: 1 proved, 1 rejected; 1 certificate replayed (2.0 s)\n");
}

TEST(Reports, PassOnNoControlCharacter) {
  Record record = record_of(Verdict::refuted);
  const std::string hostile = "\x1b]0;\x07\xff\xc2\x9b";
  record.claim.id = record.claim.file = record.claim.note = record.finding.reason = hostile;
  record.finding.witness = record.finding.sides = {{hostile, hostile}};
  const std::string all = claim_lines(record, std::span(&hostile, 1), Colour::off) +
                          summary_lines(std::span(&record, 1), 1, Colour::off) +
                          to_json(std::span(&record, 1));
  EXPECT_EQ(all.find_first_of("\x1b\x07\xff\x9b"), std::string::npos);
}

TEST(Json, HasAWitnessOnlyWhereThereIsAPoint) {
  const Record refuted = record_of(Verdict::refuted);
  const Record proved = record_of(Verdict::proved);
  EXPECT_THAT(to_json(std::span(&refuted, 1)), HasSubstr(R"("witness": {})"));
  EXPECT_THAT(to_json(std::span(&proved, 1)), Not(HasSubstr("witness")));
}

TEST(ProofOutline, HasWordsForEveryRule) {
#define LEMMACERT_X(name, method) \
  EXPECT_TRUE(has_words(#name)) << "add " #name " to reports/proof_outline/step_descriptions.cpp";
  LEMMACERT_RULES(LEMMACERT_X)
#undef LEMMACERT_X
  EXPECT_FALSE(has_words("wishful"));
}

TEST(ProofOutline, PutsEachGoalUnderItsStep) {
  const language::Claim claim =
      language::parse_claims(R"(claim "a" for x in [0, inf) show exp(x) >= 1 + x)").front();
  const std::string certificate = kernel::write_certificate(
      claim, Verdict::proved,
      "end | x | 1 | 1/4 | 3\ncover 53 34 h0\ncover 128 34 s0 l0:1 h0 h3\n");
  const ProofOutline account = build_proof_outline(claim, certificate, Detail::full);
  ASSERT_EQ(account.lines.size(), 3);
  EXPECT_TRUE(account.lines[0].is_at_contact);
  EXPECT_THAT(account.lines[0].words, HasSubstr("as x tends to 0, to order 3"));
  EXPECT_THAT(account.lines[0].words, HasSubstr("to x = 1/4"));
  EXPECT_EQ(account.lines[2].depth, 1);
  EXPECT_EQ(account.lines[2].goal, "the same, for x in [1/4, inf)");
  EXPECT_THAT(account.lines[2].words, HasSubstr("2 boxes, with Taylor models of order up to 3"));
  EXPECT_THAT(account.arithmetic, HasSubstr("order up to 3 in Arb at up to 128 bits"));
}

TEST(Overview, NeverShowsAPartOrAStepAsTheResult) {
  Report report;
  const auto add = [&](const char* source, Verdict verdict) -> language::Claim& {
    language::Claim& claim =
        report.entries.emplace_back(Entry{record_of(verdict), ""}).record.claim;
    claim.source = std::string("Euler, ") + source;
    return claim;
  };
  add("Lemma 1", Verdict::proved);
  add("Lemma 12, (4)", Verdict::proved);
  add("Lemma 2", Verdict::proved).special = "n = 1";
  add("proof of Lemma 3", Verdict::proved);
  add("Lemma 1", Verdict::refuted).slip = true;
  add("Lemma 4", Verdict::proved);
  add("Lemma 4", Verdict::refuted);
  add("Lemma 4", Verdict::undefined);
  add("Lemma 5", Verdict::proved);
  add("Lemma 5", Verdict::undecided);
  const Outline outline(report);
  const Overview overview = overview_of(outline, outline.sections().front());

  std::string text;
  for (const auto& failure : overview.failures) text += "fails: " + failure.first.name;
  for (const auto& [status, results] : overview.groups) {
    text.append("; ").append(status) += ":";
    for (const auto& result : results) text += " " + result.name;
  }
  EXPECT_EQ(
      text,
      "fails: Lemma 4; proved: Lemma 1; proved in part: Lemma 2 Lemma 12; undecided: Lemma 5");
}

TEST(Outcome, AProofIsBetterThanATestButAnUnfinishedReplayIsOpen) {
  Record record = record_of(Verdict::proved);
  record.claim.expect = language::Expectation::tested;
  EXPECT_EQ(record.outcome(), Outcome::expected);
  record.replay = Replay::unfinished;
  EXPECT_EQ(record.outcome(), Outcome::undecided);
  record.finding.verdict = Verdict::refuted;
  EXPECT_EQ(record.outcome(), Outcome::failed);
}

}  // namespace
}  // namespace lemmacert::reports
