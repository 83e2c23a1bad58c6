// Stops a build whose flags would let the compiler change a result of floating-point arithmetic.

#include <cfloat>
#include <limits>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0)
#error "lemmacert's bounds would be wrong under -ffast-math, -Ofast or any of their parts"
#endif

#if defined(__clang__) && defined(__x86_64__)
// Clang has no macro for most of those parts, but refuses this pragma under them.
#pragma float_control(except, on)
#endif

static_assert(std::numeric_limits<double>::is_iec559 && FLT_EVAL_METHOD == 0 &&
                  sizeof(0.1) == sizeof(double),
              "lemmacert needs each operation on doubles rounded once, to 53 bits");
