#pragma once

// For a GoogleTest suite of your own, linked to lemmacert::lemmacert:
//
//   EXPECT_TRUE(lemmacert::is_proved("for x in [1/10, 10] show tanh(x) < x"));
//   for (const auto& claim : lemmacert::claims_in("lemmas.claims"))
//     EXPECT_TRUE(lemmacert::survives_fuzzing(claim, {.seed = 7}));

#include <gtest/gtest.h>

#include <filesystem>
#include <string_view>

#include "lemmacert/lemmacert.h"

namespace lemmacert {

/// The claims of a file or directory. Like all here, it throws InputError for bad input.
inline Claims claims_in(const std::filesystem::path& path) { return Claims::load({path}); }

/// Success if the result has that verdict. The message has the witness or the reason.
inline ::testing::AssertionResult has_verdict(const Result& result, Verdict verdict) {
  return ::testing::AssertionResult(result.verdict == verdict) << result;
}

inline ::testing::AssertionResult is_proved(const Claim& claim, const Options& options = {}) {
  return has_verdict(certify(claim, options), Verdict::proved);
}

inline ::testing::AssertionResult is_proved(std::string_view clauses, const Options& options = {}) {
  return is_proved(Claim::parse(clauses), options);
}

inline ::testing::AssertionResult survives_fuzzing(const Claim& claim,
                                                   const Options& options = {}) {
  return has_verdict(fuzz(claim, options), Verdict::tested) << "\n  seed: " << options.seed;
}

inline ::testing::AssertionResult survives_fuzzing(std::string_view clauses,
                                                   const Options& options = {}) {
  return survives_fuzzing(Claim::parse(clauses), options);
}

}  // namespace lemmacert
