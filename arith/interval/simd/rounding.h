#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace lemmacert::arith {

enum class Rounding { to_nearest, upward };

/// Sets this thread's rounding mode while it lives, with subnormal numbers honoured even if some
/// library has asked to flush them. Compilers move arithmetic across such a switch, so whatever
/// depends on it must be behind a call that is not inlined.
class RoundingScope {
 public:
  RoundingScope(const RoundingScope&) = delete;
  RoundingScope& operator=(const RoundingScope&) = delete;

#if defined(__x86_64__)
  // Several times faster than <cfenv>, which also sets up the x87 unit.
  explicit RoundingScope(Rounding mode) : outer_(_mm_getcsr()) {
    const unsigned direction = mode == Rounding::upward ? _MM_ROUND_UP : _MM_ROUND_NEAREST;
    _mm_setcsr((outer_ & _MM_EXCEPT_MASK) | _MM_MASK_MASK | direction);
  }
  ~RoundingScope() { _mm_setcsr(outer_); }

 private:
  unsigned outer_;
#else
  explicit RoundingScope(Rounding mode) {
    std::fegetenv(&outer_);
    std::fesetenv(FE_DFL_ENV);
    std::fesetround(mode == Rounding::upward ? FE_UPWARD : FE_TONEAREST);
  }
  ~RoundingScope() { std::fesetenv(&outer_); }

 private:
  std::fenv_t outer_{};
#endif
};

}  // namespace lemmacert::arith
