#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "kernel/replay.h"
#include "lemmas/decide.h"

namespace lemmacert::lemmas {

/// Each claim of the file, named from the project's root, gets the verdict it expects, and replays.
inline void expect_verdicts(const std::filesystem::path& file) {
  using kernel::Verdict;
  using language::Expectation;
  const std::filesystem::path path = LEMMACERT_SOURCE_DIR / file;
  for (const language::Claim& claim : language::load_claims({&path, 1})) {
    const Verdict expected = claim.expect == Expectation::proved    ? Verdict::proved
                             : claim.expect == Expectation::refuted ? Verdict::refuted
                                                                    : Verdict::undefined;
    const kernel::ClaimResult finding = decide(claim, std::chrono::minutes(3));
    EXPECT_EQ(finding.verdict, expected) << claim.id << ": " << finding.reason;
    if (finding.verdict == Verdict::undecided) continue;
    EXPECT_EQ(kernel::replay(claim, finding.certificate).verdict, expected) << claim.id;
  }
}

}  // namespace lemmacert::lemmas
