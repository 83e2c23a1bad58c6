// The representation of ArbInterval, and its four arithmetic operations.

#include "arith/interval/arb_interval.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "arith/interval/scoped_arb.h"

namespace lemmacert::arith {
namespace {

thread_local long precision = 64;

constexpr double infinity = std::numeric_limits<double>::infinity();

// arf_sgn is not inline, and products ask for four signs.
int sign_of(const arf_struct* x) {
  if (!arf_is_special(x)) return ARF_SGNBIT(x) ? -1 : 1;
  return arf_is_zero(x) ? 0 : arf_is_pos_inf(x) ? 1 : -1;
}

// An infinite end is not a value, so 0 times it is 0.
void multiply_ends(arf_struct* result, const arf_struct* a, const arf_struct* b, arf_rnd_t mode) {
  if (arf_is_zero(a) || arf_is_zero(b)) {
    arf_zero(result);
  } else {
    arf_mul(result, a, b, precision, mode);
  }
}

// A divisor's end at 0 stands for values near 0, so the quotient is unbounded.
void divide_ends(arf_struct* result, const arf_struct* a, const arf_struct* b, arf_rnd_t mode) {
  if (!arf_is_zero(b)) {
    arf_div(result, a, b, precision, mode);
  } else if (mode == ARF_RND_FLOOR) {
    arf_neg_inf(result);
  } else {
    arf_pos_inf(result);
  }
}

double log2_of(const arf_struct* x) {
  if (arf_is_special(x)) return arf_is_zero(x) ? -infinity : infinity;
  const mp_limb_t* limbs = ARF_HAS_PTR(x) ? ARF_PTR_D(x) : ARF_NOPTR_D(x);
  const auto leading = static_cast<double>(limbs[ARF_SIZE(x) - 1]);
  const fmpz* exponent = ARF_EXPREF(x);
  if (fmpz_bits(exponent) > 1000) return fmpz_sgn(exponent) * 0x1p1000;
  return fmpz_get_d(exponent) + (std::log2(leading) - FLINT_BITS);
}

}  // namespace

void free_flint_caches_at_thread_exit() {
  struct Cleaner {
    ~Cleaner() { flint_cleanup(); }
  };
  thread_local const Cleaner cleaner;
}

PrecisionScope::PrecisionScope(long bits) : outer_(std::exchange(precision, std::max(bits, 2L))) {
  free_flint_caches_at_thread_exit();
}

PrecisionScope::~PrecisionScope() { precision = outer_; }

long working_precision() { return precision; }

ArbInterval::ArbInterval() {
  arf_init(&lo_);
  arf_init(&hi_);
}

ArbInterval::ArbInterval(int integer) : ArbInterval() {
  arf_set_si(&lo_, integer);
  arf_set_si(&hi_, integer);
}

ArbInterval::ArbInterval(const Rational& value) : ArbInterval() {
  arf_set_fmpq(&lo_, value.raw(), precision, ARF_RND_FLOOR);
  arf_set_fmpq(&hi_, value.raw(), precision, ARF_RND_CEIL);
}

ArbInterval::ArbInterval(const DoubleInterval& value) : ArbInterval() {
  arf_set_d(&lo_, value.lo());
  arf_set_d(&hi_, value.hi());
  regularity_ = value.regularity();
}

ArbInterval::ArbInterval(const ArbInterval& other) : ArbInterval() { *this = other; }

ArbInterval::ArbInterval(ArbInterval&& other) noexcept : ArbInterval() { *this = std::move(other); }

ArbInterval& ArbInterval::operator=(const ArbInterval& other) {
  if (this == &other) return *this;
  arf_set(&lo_, &other.lo_);
  arf_set(&hi_, &other.hi_);
  regularity_ = other.regularity_;
  return *this;
}

ArbInterval& ArbInterval::operator=(ArbInterval&& other) noexcept {
  std::swap(lo_, other.lo_);
  std::swap(hi_, other.hi_);
  regularity_ = other.regularity_;
  return *this;
}

ArbInterval::~ArbInterval() {
  // Most ends own no memory, and arf_clear is not inline.
  for (arf_struct* end : {&lo_, &hi_}) {
    if (ARF_HAS_PTR(end) || COEFF_IS_MPZ(ARF_EXP(end))) arf_clear(end);
  }
}

ArbInterval ArbInterval::between(double lo, double hi, Regularity regularity) {
  return ArbInterval(DoubleInterval::between(lo, hi, regularity));
}

ArbInterval ArbInterval::from_ends(const arf_struct* lo, const arf_struct* hi,
                                   Regularity regularity) {
  ArbInterval result;
  arf_set(&result.lo_, lo);
  arf_set(&result.hi_, hi);
  result.regularity_ = regularity;
  return result;
}

ArbInterval ArbInterval::pi() {
  free_flint_caches_at_thread_exit();
  ScopedArb ball;
  arb_const_pi(ball, precision + 16);
  return from_ball(ball);
}

ArbInterval ArbInterval::unknown() { return ArbInterval(DoubleInterval::unknown()); }

ArbInterval ArbInterval::from_ball(const arb_struct* ball) {
  if (!arb_is_finite(ball)) return unknown();
  ArbInterval result;
  arb_get_lbound_arf(&result.lo_, ball, precision);
  arb_get_ubound_arf(&result.hi_, ball, precision);
  return result;
}

void ArbInterval::to_ball(arb_struct* ball) const {
  if (!is_finite()) {
    arb_zero_pm_inf(ball);
  } else if (is_point()) {
    arb_set_arf(ball, &lo_);
  } else {
    arb_set_interval_arf(ball, &lo_, &hi_, precision + 8);
  }
}

double ArbInterval::lo() const { return arf_get_d(&lo_, ARF_RND_FLOOR) + 0.0; }
double ArbInterval::hi() const { return arf_get_d(&hi_, ARF_RND_CEIL) + 0.0; }

ArbInterval ArbInterval::with_regularity(Regularity regularity) const& {
  return from_ends(&lo_, &hi_, regularity);
}

ArbInterval ArbInterval::with_regularity(Regularity regularity) && {
  regularity_ = regularity;
  return std::move(*this);
}

ArbInterval ArbInterval::rounded() const {
  ArbInterval result;
  arf_set_round(&result.lo_, &lo_, precision, ARF_RND_FLOOR);
  arf_set_round(&result.hi_, &hi_, precision, ARF_RND_CEIL);
  result.regularity_ = regularity_;
  return result;
}

bool ArbInterval::is_positive() const { return sign_of(&lo_) > 0; }
bool ArbInterval::is_nonnegative() const { return sign_of(&lo_) >= 0; }
bool ArbInterval::is_negative() const { return sign_of(&hi_) < 0; }
bool ArbInterval::is_nonpositive() const { return sign_of(&hi_) <= 0; }
bool ArbInterval::is_zero() const { return arf_is_zero(&lo_) && arf_is_zero(&hi_); }
bool ArbInterval::is_point() const { return arf_equal(&lo_, &hi_) != 0; }
bool ArbInterval::is_finite() const { return arf_is_finite(&lo_) && arf_is_finite(&hi_); }

bool ArbInterval::contains(const ArbInterval& other) const {
  return arf_cmp(&lo_, &other.lo_) <= 0 && arf_cmp(&other.hi_, &hi_) <= 0;
}

ArbInterval ArbInterval::midpoint() const {
  if (!is_finite()) {
    if (is_positive()) return from_ends(&lo_, &lo_);
    return is_negative() ? from_ends(&hi_, &hi_) : ArbInterval();
  }
  ScopedArf middle;
  arf_add(middle, &lo_, &hi_, precision, ARF_RND_NEAR);
  arf_mul_2exp_si(middle, middle, -1);
  // The ends may have more bits than the working precision.
  arf_max(middle, middle, &lo_);
  arf_min(middle, middle, &hi_);
  return from_ends(middle, middle);
}

ArbInterval ArbInterval::symmetric() const {
  ArbInterval result;
  arf_abs(&result.hi_, arf_cmpabs(&lo_, &hi_) > 0 ? &lo_ : &hi_);
  arf_neg(&result.lo_, &result.hi_);
  result.regularity_ = regularity_;
  return result;
}

double ArbInterval::log2_magnitude() const { return std::max(log2_of(&lo_), log2_of(&hi_)); }

double ArbInterval::log2_width() const {
  ScopedArf width;
  arf_sub(width, &hi_, &lo_, 30, ARF_RND_CEIL);
  return log2_of(width);
}

ArbInterval operator-(const ArbInterval& a) {
  ArbInterval result;
  arf_neg(&result.lo_, &a.hi_);
  arf_neg(&result.hi_, &a.lo_);
  result.regularity_ = a.regularity_;
  return result;
}

ArbInterval& ArbInterval::operator+=(const ArbInterval& other) {
  arf_add(&lo_, &lo_, &other.lo_, precision, ARF_RND_FLOOR);
  arf_add(&hi_, &hi_, &other.hi_, precision, ARF_RND_CEIL);
  regularity_ = std::min(regularity_, other.regularity_);
  return *this;
}

ArbInterval operator+(const ArbInterval& a, const ArbInterval& b) {
  ArbInterval result;
  arf_add(&result.lo_, &a.lo_, &b.lo_, precision, ARF_RND_FLOOR);
  arf_add(&result.hi_, &a.hi_, &b.hi_, precision, ARF_RND_CEIL);
  result.regularity_ = std::min(a.regularity_, b.regularity_);
  return result;
}

ArbInterval operator-(const ArbInterval& a, const ArbInterval& b) {
  ArbInterval result;
  arf_sub(&result.lo_, &a.lo_, &b.hi_, precision, ARF_RND_FLOOR);
  arf_sub(&result.hi_, &a.hi_, &b.lo_, precision, ARF_RND_CEIL);
  result.regularity_ = std::min(a.regularity_, b.regularity_);
  return result;
}

// For b >= 0 the product rises with a, so its least value is a.lo times the end of b that the
// sign of a.lo picks; likewise the greatest, and for b <= 0. Only if both operands change sign
// are four products needed.
ArbInterval operator*(const ArbInterval& a, const ArbInterval& b) {
  const bool rises = b.is_nonnegative();
  const bool one_sign = rises || b.is_nonpositive();
  if (!one_sign && (a.is_nonnegative() || a.is_nonpositive())) return b * a;

  ArbInterval result;
  result.regularity_ = std::min(a.regularity_, b.regularity_);
  if (one_sign) {
    const arf_struct* least = rises ? &a.lo_ : &a.hi_;
    const arf_struct* most = rises ? &a.hi_ : &a.lo_;
    multiply_ends(&result.lo_, least, sign_of(least) >= 0 ? &b.lo_ : &b.hi_, ARF_RND_FLOOR);
    multiply_ends(&result.hi_, most, sign_of(most) >= 0 ? &b.hi_ : &b.lo_, ARF_RND_CEIL);
    return result;
  }
  ScopedArf other;
  multiply_ends(&result.lo_, &a.lo_, &b.hi_, ARF_RND_FLOOR);
  multiply_ends(other, &a.hi_, &b.lo_, ARF_RND_FLOOR);
  arf_min(&result.lo_, &result.lo_, other);
  multiply_ends(&result.hi_, &a.lo_, &b.lo_, ARF_RND_CEIL);
  multiply_ends(other, &a.hi_, &b.hi_, ARF_RND_CEIL);
  arf_max(&result.hi_, &result.hi_, other);
  return result;
}

ArbInterval operator/(const ArbInterval& a, const ArbInterval& b) {
  if (b.is_zero()) return ArbInterval::unknown();
  if (b.is_nonpositive()) return -a / -b;
  if (!b.is_nonnegative()) {
    return a.is_zero() ? a.with_regularity(Regularity::unknown) : ArbInterval::unknown();
  }
  ArbInterval result;
  divide_ends(&result.lo_, &a.lo_, a.is_nonnegative() ? &b.hi_ : &b.lo_, ARF_RND_FLOOR);
  divide_ends(&result.hi_, &a.hi_, a.is_nonpositive() ? &b.hi_ : &b.lo_, ARF_RND_CEIL);
  result.regularity_ =
      b.is_positive() ? std::min(a.regularity_, b.regularity_) : Regularity::unknown;
  return result;
}

}  // namespace lemmacert::arith
