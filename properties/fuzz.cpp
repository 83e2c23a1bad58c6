#include "properties/fuzz.h"

#include <algorithm>
#include <bit>
#include <deque>

#include "arith/deadline.h"
#include "arith/format.h"
#include "kernel/certificate.h"
#include "kernel/check.h"
#include "lemmas/decide.h"
#include "properties/agreement.h"
#include "properties/corpus.h"
#include "properties/shrink.h"
#include "support/files.h"

namespace lemmacert::properties {
namespace {

using kernel::ClaimResult;
using kernel::Verdict;
using language::Claim;
using Seconds = std::chrono::duration<double>;

constexpr long most_atoms = 3;
constexpr long most_drawn_per_run = 12;
/// A run that the timeout stops with fewer samples than this is no test.
constexpr long least_samples = 100;
constexpr long most_cases_with_corners = 16;
constexpr long runs_per_corner_search = 500;
/// Certifying a failure may take this long past the timeout.
constexpr Seconds grace{0.8};
/// The part of its time that `decide_or_test` keeps for samples.
constexpr double share_for_samples = 0.1;

class Campaign {
 public:
  Campaign(const Claim& claim, const FuzzOptions& options)
      : claim_(claim), options_(options), corpus_(options.corpus, claim.id) {}

  ClaimResult run() {
    const arith::DeadlineScope for_checking(arith::deadline_after(options_.timeout + grace));
    std::optional<Counterexample> found;
    try {
      const arith::DeadlineScope for_sampling(arith::deadline_after(options_.timeout));
      found = replay_corpus();
      if (!found && (found = search())) shrink(claim_, cases_, *found);
    } catch (const arith::Timeout&) {
      is_out_of_time_ = true;
    }
    if (const auto failure = first_failure(); failure && !found)
      found = counterexample_at(claim_, *failure);
    ClaimResult finding = found ? certified(*found) : survived();
    finding.sampling = sampling(!found);
    return finding;
  }

 private:
  [[nodiscard]] std::optional<Counterexample> replay_corpus() const {
    for (const language::VariableAssignment& pins : corpus_.points()) {
      if (auto found = counterexample_at(claim_, pins)) return found;
    }
    return std::nullopt;
  }

  /// Every case gets a first batch, however few runs were asked for.
  std::optional<Counterexample> search() {
    cases_ = enumerate_discrete_cases(claim_, most_atoms);
    runs_ = options_.runs;
    for (const language::VariableAssignment& pins : cases_) {
      arith::check_deadline();
      CaseFuzzer& trial = trials_.emplace_back(claim_, pins, options_.seed, trials_.size(), tally_);
      if (options_.runs == 0) runs_ = std::max(runs_, trial.usual_runs());
      if (auto found = trial.run_batch(std::max(1L, runs_ / std::ssize(cases_)));
          found || trial.failure())
        return found;
    }
    has_met_every_case_ = true;

    for (int round = 1; wants_more(); ++round) {
      for (CaseFuzzer& trial : trials_) {
        arith::check_deadline();
        if (trial.is_exhausted() || remaining() <= 0) continue;
        if (auto found = trial.run_batch(remaining()); found || trial.failure()) return found;
      }
      // A costly claim may never get to the end, so exact values have their turns on the way.
      if (round >= 4 && std::has_single_bit(static_cast<unsigned>(round))) {
        if (auto found = try_exact_values()) return found;
      }
    }
    return try_exact_values();
  }

  std::optional<Counterexample> try_exact_values() {
    const long affordable = std::clamp(runs_ / runs_per_corner_search, 1L, most_cases_with_corners);
    for (; cases_with_corners_ < std::min(std::ssize(trials_), affordable); ++cases_with_corners_) {
      if (auto found = trials_[cases_with_corners_].try_corners()) return found;
    }
    return std::ranges::min_element(trials_, {}, &CaseFuzzer::record_margin)->try_near_tightest();
  }

  [[nodiscard]] long remaining() const {
    return runs_ - tally_.sampling().passed() - tally_.sampling().unsettled;
  }

  [[nodiscard]] bool wants_more() const {
    return remaining() > 0 && tally_.sampling().discarded / most_drawn_per_run < runs_ &&
           !std::ranges::all_of(trials_, &CaseFuzzer::is_exhausted);
  }

  [[nodiscard]] std::optional<language::VariableAssignment> first_failure() const {
    for (const CaseFuzzer& trial : trials_) {
      if (auto pins = trial.failure()) return pins;
    }
    return std::nullopt;
  }

  [[nodiscard]] ClaimResult certified(const Counterexample& found) const {
    const auto& [verdict, body] = found.proposal;
    ClaimResult finding = kernel::check(claim_, kernel::write_certificate(claim_, verdict, body),
                                        kernel::Arithmetic::as_recorded);
    try {
      corpus_.add(found.pins);
    } catch (const support::FileError& error) {
      finding.advice = std::string("the point is not in the corpus: ") + error.what();
    }
    return finding;
  }

  [[nodiscard]] ClaimResult survived() const {
    const kernel::Sampling& counts = tally_.sampling();
    ClaimResult finding;
    if (first_failure()) {
      finding.reason = "a sample fails, but no certificate for it was found";
    } else if (is_out_of_time_ && (!has_met_every_case_ || counts.passed() + counts.unsettled <
                                                               std::min(runs_, least_samples))) {
      finding.reason = format_text("out of time after {} samples", counts.passed());
      finding.advice = "raise --timeout";
    } else if (std::optional<ClaimResult> validate_coverage = tally_.validate_coverage()) {
      finding = std::move(*validate_coverage);
    } else if (std::ranges::any_of(trials_, &CaseFuzzer::are_all_samples_unresolved)) {
      finding.reason = "in one of the claim's cases no sample could be judged";
    } else {
      finding.verdict = Verdict::tested;
      finding.reason = format_text("no counterexample in {} sample{}", counts.passed(),
                                   counts.passed() == 1 ? "" : "s");
      if (counts.agreed > 0) {
        finding.reason += format_text("; at {} the sides are only shown to agree to {} digits",
                                      counts.agreed, agreement_digits);
      }
    }
    return finding;
  }

  [[nodiscard]] kernel::Sampling sampling(bool with_tightest) const {
    kernel::Sampling counts = tally_.sampling();
    counts.seed = options_.seed;
    counts.was_cut_short =
        is_out_of_time_ && runs_ != FuzzOptions::until_timeout && remaining() > 0;
    if (with_tightest && counts.smallest_margin)
      counts.tightest =
          std::ranges::min_element(trials_, {}, &CaseFuzzer::record_margin)->describe_tightest();
    return counts;
  }

  const Claim& claim_;
  const FuzzOptions& options_;
  Corpus corpus_;
  std::vector<language::VariableAssignment> cases_;
  SampleStatistics tally_;
  std::deque<CaseFuzzer> trials_;
  long runs_ = 0;
  long cases_with_corners_ = 0;
  bool has_met_every_case_ = false, is_out_of_time_ = false;
};

}  // namespace

ClaimResult fuzz(const Claim& claim, const FuzzOptions& options) {
  return Campaign(claim, options).run();
}

// Every undecided claim is fuzzed, so that what a claim expects never changes whether it is
// refuted.
ClaimResult decide_or_test(const Claim& claim, FuzzOptions options) {
  ClaimResult decided;
  if (ranges_over_measures(claim)) {
    decided.reason = "a claim about all measures can be refuted or tested, not proved";
  } else {
    const auto start = std::chrono::steady_clock::now();
    decided = lemmas::decide(claim, (1 - share_for_samples) * options.timeout);
    options.timeout -= std::chrono::steady_clock::now() - start;
    if (decided.verdict != Verdict::undecided || options.timeout <= Seconds(0)) return decided;
  }

  ClaimResult sampled;
  try {
    sampled = fuzz(claim, options);
  } catch (const arith::Timeout&) {
    return decided;
  } catch (const arith::Unsupported& error) {
    sampled.reason = error.what();
  }
  if (!sampled.certificate.empty() || claim.expect == language::Expectation::tested) return sampled;
  if (sampled.verdict == Verdict::tested) {
    decided.advice += format_text("{}there is {}, which `expect tested` would accept",
                                  decided.advice.empty() ? "" : "; ",
                                  sampled.reason.substr(0, sampled.reason.find(';')));
  }
  return decided;
}

}  // namespace lemmacert::properties
