#include "arith/interval/simd/dispatch.h"

#include <atomic>

namespace lemmacert::arith {
namespace {

std::atomic<InstructionSet>& chosen() {
  static std::atomic<InstructionSet> set = widest_instruction_set();
  return set;
}

}  // namespace

/// The features are those that Highway lets the compiler use. They count only if the operating
/// system saves their registers.
InstructionSet widest_instruction_set() {
#if defined(__x86_64__)
  __builtin_cpu_init();
#define LEMMACERT_HAS __builtin_cpu_supports
  const bool sse4 = LEMMACERT_HAS("sse4.2") && LEMMACERT_HAS("pclmul") && LEMMACERT_HAS("aes");
  const bool avx2 = sse4 && LEMMACERT_HAS("avx2") && LEMMACERT_HAS("fma") && LEMMACERT_HAS("bmi") &&
                    LEMMACERT_HAS("bmi2");
  const bool avx512 = avx2 && LEMMACERT_HAS("avx512f") && LEMMACERT_HAS("avx512vl") &&
                      LEMMACERT_HAS("avx512dq") && LEMMACERT_HAS("avx512bw") &&
                      LEMMACERT_HAS("avx512cd");
#undef LEMMACERT_HAS
  if (avx512) return InstructionSet::avx512;
  if (avx2) return InstructionSet::avx2;
  if (sse4) return InstructionSet::sse4;
#endif
  return InstructionSet::baseline;
}

InstructionSet instruction_set() { return chosen().load(std::memory_order_relaxed); }

InstructionSetScope::InstructionSetScope(InstructionSet set) : outer_(chosen().exchange(set)) {}

InstructionSetScope::~InstructionSetScope() { chosen() = outer_; }

}  // namespace lemmacert::arith
