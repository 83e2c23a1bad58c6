#pragma once

#include <cmath>
#include <optional>
#include <unordered_set>
#include <vector>

#include "lemmas/witness/certify_point.h"
#include "lemmas/witness/counterexample_search.h"
#include "properties/local_search.h"
#include "properties/sample_statistics.h"

namespace lemmacert::properties {

/// A point at which a claim is false or has no value, with the body of its certificate.
struct Counterexample {
  language::VariableAssignment pins;
  lemmas::Proposal proposal;
};

/// The counterexample at that point, if it is one. The pins may be any at all.
[[nodiscard]] std::optional<Counterexample> counterexample_at(
    const language::Claim& claim, const language::VariableAssignment& pins);

/// Tests one case of a claim, batch by batch.
class CaseFuzzer {
 public:
  /// The claim and the tally must outlive this. Each case of a claim needs its own stream.
  CaseFuzzer(const language::Claim& claim, language::VariableAssignment pins, std::uint64_t seed,
             std::uint64_t stream, SampleStatistics& tally);

  /// Draws and judges at most that many samples.
  [[nodiscard]] std::optional<Counterexample> run_batch(long most);
  /// Tries values that doubles miss, such as 1/3 or pi: near the tightest sample, or at corners.
  [[nodiscard]] std::optional<Counterexample> try_near_tightest();
  [[nodiscard]] std::optional<Counterexample> try_corners();

  /// How many samples to take unless told otherwise: fewer where they cost more.
  [[nodiscard]] long usual_runs() const;
  /// Whether more batches would be of no use.
  [[nodiscard]] bool is_exhausted() const;
  /// Whether it has met points of the domain and could judge none.
  [[nodiscard]] bool are_all_samples_unresolved() const { return unsettled_ > 0 && passed_ == 0; }
  /// The last sample that enclosures showed to fail, if any did.
  [[nodiscard]] std::optional<language::VariableAssignment> failure() const;
  /// The margin of its last sample to be the tightest of the tally so far, and about where that is.
  [[nodiscard]] double record_margin() const { return record_margin_; }
  [[nodiscard]] std::vector<kernel::NamedValue> describe_tightest() const;

 private:
  using PointEvaluation = lemmas::PointEvaluator::PointEvaluation;

  [[nodiscard]] const lemmas::PointEvaluator& judge() const {
    return counterexample_search_.judge();
  }
  [[nodiscard]] language::VariableAssignment pins_at(const lemmas::ExactPoint& point) const;
  [[nodiscard]] bool is_hopeless() const;
  [[nodiscard]] std::vector<PointEvaluation> read_in_doubles(
      const std::vector<Point>& points) const;
  void drop_repeats(std::vector<Sample>& samples);
  std::optional<Counterexample> settle(const std::vector<Sample>& samples,
                                       std::vector<PointEvaluation>& readings);
  std::vector<bool> agreements(const std::vector<Point>& points, int bits = 53);
  std::optional<Counterexample> refute(const Point& point);
  std::optional<Counterexample> settle_exactly(const Sample& sample);
  void count(const Sample& sample, Outcome outcome, double margin = HUGE_VAL);
  std::optional<Counterexample> follow(const std::vector<Point>& suspects,
                                       const std::vector<Point>& tight, bool with_corners);

  const language::Claim& claim_;
  language::VariableAssignment pins_;
  SampleStatistics& tally_;
  lemmas::CounterexampleSearch counterexample_search_;
  Generator generator_;
  std::vector<LocalSearch> local_searches_;
  bool is_costly_;
  /// Of the goal up to agreement; made when first needed.
  std::optional<lemmas::PointEvaluator> lenient_judge_;
  std::unordered_set<std::uint64_t> seen_;
  int batches_ = 0, barren_batches_ = 0, suspects_followed_ = 0;
  long passed_ = 0, agreed_ = 0, unsettled_ = 0, precise_readings_ = 0;
  std::optional<Point> failure_;
  Point tightest_;
  double record_margin_ = HUGE_VAL;
};

}  // namespace lemmacert::properties
