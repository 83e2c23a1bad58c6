#pragma once

#include <optional>
#include <string>

#include "kernel/result.h"

namespace lemmacert::properties {

/// What became of a sample that gave no counterexample.
enum class Outcome : std::uint8_t { held, agreed, discarded, unsettled };

/// Counts samples, and says whether they amount to a test.
class SampleStatistics {
 public:
  void count(Outcome outcome, bool is_ordinary);
  /// Of a sample that held. Says whether it is the smallest so far.
  bool count_margin(double margin);

  [[nodiscard]] const kernel::Sampling& sampling() const { return sampling_; }
  /// Why these samples are no test, if they are not.
  [[nodiscard]] std::optional<kernel::ClaimResult> validate_coverage() const;

 private:
  kernel::Sampling sampling_;
  long ordinary_passed_ = 0, ordinary_unsettled_ = 0;
};

}  // namespace lemmacert::properties
