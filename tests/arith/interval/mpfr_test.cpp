// Containment and width of both interval types, against MPFR.

#include <gtest/gtest.h>
#include <mpfr.h>
#include <rapidcheck.h>

#include <map>

#include "arith/format.h"
#include "arith/interval/scoped_arb.h"
#include "tests/arith/interval/support.h"

namespace lemmacert::arith {
namespace {

constexpr double most = std::numeric_limits<double>::max();

class Real {
 public:
  Real(double x = 0) {
    mpfr_init2(value_, 320);
    mpfr_set_d(value_, x, MPFR_RNDN);
  }
  Real(const Real& other) : Real() { *this = other; }
  Real& operator=(const Real& other) {
    mpfr_set(value_, other.value_, MPFR_RNDN);
    return *this;
  }
  ~Real() { mpfr_clear(value_); }

  template <class F, class... Rest>
  [[nodiscard]] Real then(F f, const Rest&... rest) const {
    Real result;
    f(result.value_, value_, Real(rest).value_..., MPFR_RNDN);
    return result;
  }
  Real operator+(const Real& b) const { return then(mpfr_add, b); }
  Real operator-(const Real& b) const { return then(mpfr_sub, b); }
  Real operator*(const Real& b) const { return then(mpfr_mul, b); }
  Real operator/(const Real& b) const { return then(mpfr_div, b); }
  [[nodiscard]] mpfr_srcptr raw() const { return value_; }

 private:
  mpfr_t value_;
};

Real sqrt_pi() { return Real(-1).then(mpfr_acos).then(mpfr_sqrt); }
Real sqrt_two() { return Real(2).then(mpfr_sqrt); }
Real bell(const Real& x) { return (x * x * -1).then(mpfr_exp); }

Real reference_erfcx(double x) {
  if (x < 1000) return Real(x).then(mpfr_erfc) * (Real(x) * x).then(mpfr_exp);
  Real sum = 1;
  for (int k = 20; k >= 1; --k) sum = Real(1) - sum * (k - 0.5) / x / x;
  return sum / x / sqrt_pi();
}

Real reference_rgamma(const Real& x) {
  const Real result = Real(1) / x.then(mpfr_gamma);
  mpfr_clear_divby0();  // Gamma underflowed.
  return result;
}

// Newton's method, from a start that only has to be close.
Real solve(decltype(&mpfr_erf) f, double slope_sign, const Real& target, Real y) {
  for (int step = 0; step < 4; ++step) {
    y = y - (y.then(f) - target) * sqrt_pi() / (bell(y) * 2 * slope_sign);
  }
  return y;
}

Real reference_quantile(double p) {
  if (p > 0.5) return reference_quantile(1 - p) * -1;
  const Real start = Real(-normal_quantile(ArbInterval::point(p)).lo()) / sqrt_two();
  return solve(mpfr_erfc, -1, 2 * p, start) * sqrt_two() * -1;
}

/// NaN where there is no value.
Real reference(Op op, double x, double y, int n) {
  static const std::map<Op, decltype(&mpfr_exp)> direct = {
      {Op::sqr, mpfr_sqr},     {Op::sqrt, mpfr_sqrt},        {Op::exp, mpfr_exp},
      {Op::expm1, mpfr_expm1}, {Op::log, mpfr_log},          {Op::log1p, mpfr_log1p},
      {Op::log2, mpfr_log2},   {Op::sin, mpfr_sin},          {Op::cos, mpfr_cos},
      {Op::tan, mpfr_tan},     {Op::asin, mpfr_asin},        {Op::acos, mpfr_acos},
      {Op::atan, mpfr_atan},   {Op::sinh, mpfr_sinh},        {Op::cosh, mpfr_cosh},
      {Op::tanh, mpfr_tanh},   {Op::sech, mpfr_sech},        {Op::asinh, mpfr_asinh},
      {Op::acosh, mpfr_acosh}, {Op::atanh, mpfr_atanh},      {Op::erf, mpfr_erf},
      {Op::erfc, mpfr_erfc},   {Op::gamma, mpfr_gamma},      {Op::digamma, mpfr_digamma},
      {Op::abs, mpfr_abs},     {Op::floor, mpfr_rint_floor}, {Op::ceil, mpfr_rint_ceil}};
  const Real a = x, none = std::nan("");
  const bool pole = x <= 0 && x == std::floor(x);
  switch (op) {
    case Op::add: return a + y;
    case Op::sub: return a - y;
    case Op::mul: return a * y;
    case Op::div: return a / y;
    case Op::pow: return a.then(mpfr_pow, y);
    case Op::powi: return a.then(mpfr_pow, n);
    case Op::xlogx: return x == 0 ? a : a * a.then(mpfr_log);
    case Op::erfcx: return reference_erfcx(x);
    case Op::normal_pdf: return (a * a / -2).then(mpfr_exp) / sqrt_two() / sqrt_pi();
    case Op::normal_cdf: return (a * -1 / sqrt_two()).then(mpfr_erfc) / 2;
    case Op::normal_quantile: return x > 0 && x < 1 ? reference_quantile(x) : none;
    case Op::erfinv:
      return std::abs(x) < 1 ? solve(mpfr_erf, 1, a, erfinv(ArbInterval::point(x)).lo()) : none;
    case Op::rgamma: return pole ? 0 : reference_rgamma(a);
    case Op::lgamma: return x > 0 ? a.then(mpfr_lngamma) : none;
    default: return a.then(direct.at(op));
  }
}

struct Truth {
  bool exists;
  bool in_range;      ///< Of MPFR's exponents.
  ArbInterval value;  ///< A point; if out of range, the nearest finite double.
};

Truth truth_at(Op op, double x, double y, int n) {
  mpfr_clear_flags();
  const Real value = reference(op, x, y, n);
  if (mpfr_nan_p(value.raw()) || mpfr_divby0_p()) return {false, false, {}};
  if (mpfr_overflow_p() || mpfr_underflow_p()) {
    return {true, false,
            ArbInterval::point(std::clamp(mpfr_get_d(value.raw(), MPFR_RNDN), -most, most))};
  }
  ScopedArf exact;
  arf_set_mpfr(exact, value.raw());
  return {true, true, ArbInterval::from_ends(exact, exact)};
}

bool agrees(const ArbInterval& result, const Truth& truth) {
  if (!truth.exists) return !result.is_defined();
  return truth.in_range ? result.contains(truth.value)
                        : result.to_double_interval().contains(truth.value.to_double_interval());
}

struct Function {
  Op op;
  double ulps;  ///< The most that DoubleInterval may span at a point.
};

void PrintTo(const Function& f, std::ostream* out) { *out << name(f.op); }

double allowed_ulps(const Function& f, double x, double y, double value) {
  const bool reciprocal = f.op == Op::pow || f.op == Op::powi || f.op == Op::rgamma;
  if (reciprocal && std::abs(value) < 0x1p-1022) return inf;
  // Each of these is as wide as a rounding error in its argument would make it.
  if (f.op == Op::pow) return f.ulps + 4 * std::abs(y);
  if (f.op == Op::gamma || f.op == Op::rgamma) return x > 171 ? inf : f.ulps + 4 * std::abs(x);
  if (f.op == Op::digamma)
    return std::abs(value) < 1e-14 ? inf : f.ulps / std::min(1.0, std::abs(value));
  // An intermediate result overflows, or is subnormal.
  if (f.op == Op::sinh && std::abs(x) > 709.7) return inf;
  if (f.op == Op::erfcx && x > 0x1p1023) return inf;
  if (f.op == Op::lgamma && x < 0x1p-1022) return inf;

  return std::abs(value) > 0x1p1022 ? inf : f.ulps;
}

class AgainstMpfr : public testing::TestWithParam<Function> {};

// RapidCheck makes 100 trials; RC_PARAMS=max_success=N runs more.
template <class Check>
void for_random_seeds(int cases, Check check) {
  EXPECT_TRUE(rc::check([&] {
    const auto seed = *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
    for (int i = 0; i < cases; ++i) check(seed + i);
  }));
}

TEST_P(AgainstMpfr, PointsAreEnclosedNarrowly) {
  const Op op = GetParam().op;
  for_random_seeds(10, [&](std::uint64_t seed) {
    const double x = awkward_double(seed), y = awkward_double(seed * 3 + 1);
    const int n = static_cast<int>(seed % 13) - 6;
    const Truth truth = truth_at(op, x, y, n);
    const DoubleInterval fast =
        apply(op, DoubleInterval::point(x), DoubleInterval::point(y), DoubleInterval(), n);
    const PrecisionScope scope(seed % 4 == 0 ? 200 : 64);
    const ArbInterval precise =
        apply(op, ArbInterval::point(x), ArbInterval::point(y), ArbInterval(), n);
    const auto fail = [&](const char* why) {
      RC_FAIL(format_text("{}: x = {:a} ({}), y = {:a}, n = {}: Fast {} ({} ulps), Precise {}", why,
                          x, x, y, n, show(fast), width_in_ulps(fast),
                          show(precise.to_double_interval())));
    };
    if (!agrees(ArbInterval(fast), truth)) fail("Fast misses");
    if (!agrees(precise, truth)) fail("Precise misses");
    if (!truth.in_range) return;
    if (!fast.is_defined() || fast.regularity() != precise.regularity()) fail("regularity");
    if (width_in_ulps(fast) > allowed_ulps(GetParam(), x, y, truth.value.lo()))
      fail("Fast is wide");
    if (precise.log2_width() > precise.log2_magnitude() - working_precision() + 4) {
      fail("Precise is wide");
    }
  });
}

double point_in(const DoubleInterval& x, std::uint64_t seed, int which) {
  const double lo = std::max(x.lo(), -most), hi = std::min(x.hi(), most);
  const double share = static_cast<double>(seed % 1000) / 1000;
  const double choices[] = {lo, hi, lo * share + hi * (1 - share), awkward_double(seed * 7), 0};
  return std::clamp(choices[which % 5], lo, hi);
}

TEST_P(AgainstMpfr, IntervalsEncloseTheirPoints) {
  const Op op = GetParam().op;
  for_random_seeds(2, [&](std::uint64_t seed) {
    const DoubleInterval a = awkward_interval(seed), b = awkward_interval(seed / 16);
    const int n = static_cast<int>(seed % 13) - 6;
    const DoubleInterval fast = apply(op, a, b, b, n);
    const ArbInterval precise = apply(op, ArbInterval(a), ArbInterval(b), ArbInterval(b), n);
    for (int i = 0; i < (arity(op) == 1 ? 5 : 25); ++i) {
      const double x = point_in(a, seed, i), y = point_in(b, seed + 1, i / 5);
      const Truth truth = truth_at(op, x, y, n);
      if (agrees(ArbInterval(fast), truth) && agrees(precise, truth)) continue;
      RC_FAIL(format_text("x = {:a} in {}, y = {:a} in {}, n = {}: Fast {}, Precise {}", x, show(a),
                          y, show(b), n, show(fast), show(precise.to_double_interval())));
    }
  });
}

const Function functions[] = {{Op::add, 1},
                              {Op::sub, 1},
                              {Op::mul, 1},
                              {Op::div, 1},
                              {Op::sqr, 1},
                              {Op::sqrt, 1},
                              {Op::abs, 0},
                              {Op::floor, 0},
                              {Op::ceil, 0},
                              {Op::powi, 16},
                              {Op::pow, 16},
                              {Op::exp, 4},
                              {Op::expm1, 12},
                              {Op::log, 8},
                              {Op::log1p, 8},
                              {Op::log2, 12},
                              {Op::xlogx, 12},
                              {Op::sin, 12},
                              {Op::cos, 12},
                              {Op::tan, 32},
                              {Op::asin, 24},
                              {Op::acos, 24},
                              {Op::atan, 12},
                              {Op::sinh, 12},
                              {Op::cosh, 8},
                              {Op::tanh, 16},
                              {Op::sech, 16},
                              {Op::asinh, 16},
                              {Op::acosh, 16},
                              {Op::atanh, 16},
                              {Op::erf, 12},
                              {Op::erfc, 32},
                              {Op::erfcx, 32},
                              {Op::erfinv, 40},
                              {Op::normal_pdf, 8},
                              {Op::normal_cdf, 36},
                              {Op::normal_quantile, 48},
                              {Op::gamma, 16},
                              {Op::rgamma, 16},
                              {Op::lgamma, 40},
                              {Op::digamma, 32}};

INSTANTIATE_TEST_SUITE_P(Every, AgainstMpfr, testing::ValuesIn(functions),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace lemmacert::arith
