#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <string>

#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "language/claim.h"
#include "lemmas/decide.h"

namespace lemmacert::tests {

using arith::ArbInterval;
using arith::DoubleInterval;
using kernel::Verdict;

inline const std::filesystem::path block_model = LEMMACERT_SOURCE_DIR "/papers/models/sbm.claims";

/// An expression in x, which may use the block model.
inline arith::Tape tape_of(const std::string& text) {
  const language::Expr x = language::symbol("x");
  const language::Expr e =
      identities::lower(language::parse_expression(text, {&x, 1}, {&block_model, 1}));
  return kernel::compile({&e, 1}, {&x, 1});
}

template <class T = DoubleInterval>
T enclose(const std::string& text, int bits = 40, const T& x = 0) {
  const arith::PrecisionScope precision(bits + 30L);
  return tape_of(text).run_once<T>({x}, arith::Accuracy{bits})[0];
}

/// Whether it holds a far narrower enclosure of the reference, and is at most this wide.
template <class T>
testing::AssertionResult matches(const T& value, const std::string& reference, double width) {
  const arith::PrecisionScope precision(200);
  const ArbInterval truth = enclose<ArbInterval>(reference, 120);
  if (value.is_defined() && ArbInterval(value).contains(truth) &&
      value.log2_width() <= std::log2(width)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "[" << value.lo() << ", " << value.hi() << "] of width 2^" << value.log2_width()
         << " against " << reference << " = " << truth.lo();
}

/// The verdict on a claim's clauses.
inline Verdict verdict_on(const std::string& clauses) {
  const std::string text = "import \"sbm.claims\" claim \"c\" " + clauses;
  const auto claims = language::parse_claims(text, block_model.parent_path() / "test.claims");
  return lemmas::decide(claims[0], std::chrono::minutes(5)).verdict;
}

}  // namespace lemmacert::tests
