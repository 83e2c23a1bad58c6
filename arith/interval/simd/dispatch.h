#pragma once

#include <array>
#include <cstddef>

// Highway compiles each SIMD function once per instruction set, and this picks one. Highway's own
// choice needs its shared library, which calibrates a timer for milliseconds as it is loaded.

namespace lemmacert::arith {

/// From the plainest, which is whatever the compiler assumes, to the widest.
enum class InstructionSet { baseline, sse4, avx2, avx512 };

/// The widest that this processor has.
[[nodiscard]] InstructionSet widest_instruction_set();

[[nodiscard]] InstructionSet instruction_set();

/// Makes all threads use a set that is no wider than the widest, while it lives. It is for tests.
class InstructionSetScope {
 public:
  explicit InstructionSetScope(InstructionSet set);
  InstructionSetScope(const InstructionSetScope&) = delete;
  InstructionSetScope& operator=(const InstructionSetScope&) = delete;
  ~InstructionSetScope();

 private:
  InstructionSet outer_;
};

/// A version that was not compiled is null.
template <class Function>
[[nodiscard]] Function* chosen_version(const std::array<Function*, 4>& versions) {
  Function* const version = versions[static_cast<std::size_t>(instruction_set())];
  return version != nullptr ? version : versions[0];
}

}  // namespace lemmacert::arith

/// The version of f to call. It is for use after <hwy/highway.h>, in the part under HWY_ONCE.
#define LEMMACERT_DISPATCH(f)                                           \
  ::lemmacert::arith::chosen_version<decltype(HWY_STATIC_DISPATCH(f))>( \
      {&HWY_STATIC_DISPATCH(f), HWY_CHOOSE_SSE4(f), HWY_CHOOSE_AVX2(f), HWY_CHOOSE_AVX3(f)})
