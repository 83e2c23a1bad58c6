#include "arith/tape/complex.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

#if __has_include(<flint/acb.h>)
#include <flint/acb.h>
#include <flint/acb_hypgeom.h>
#else
#include <acb_hypgeom.h>
#endif

namespace lemmacert::arith {
namespace {

using Formula = std::function<Value(Value)>;
using Reference = void (*)(acb_ptr, acb_srcptr, long);

/// (x, y) to both parts of f(x + iy).
Tape continued(const Formula& f) {
  TapeBuilder real;
  const Value output = f(real.input());
  TapeBuilder builder;
  const std::vector<Value> parts = builder.inputs(2);
  const Complex z{parts[0], parts[1]};
  const Complex w = continuation(real.finish({&output, 1}), {&z, 1})[0];
  return builder.finish(std::vector{w.re, w.im});
}

Formula primitive(Op op, int n = 0) {
  return [=](Value x) { return apply(op, x, x, x, n); };
}

std::vector<DoubleInterval> on(const Tape& tape, double x0, double x1, double y0, double y1) {
  return tape.run_once<DoubleInterval>(
      {DoubleInterval::between(x0, x1), DoubleInterval::between(y0, y1)});
}

bool is_holomorphic(const std::vector<DoubleInterval>& w) {
  return w[0].is_smooth() && w[1].is_smooth();
}

double size(const std::vector<DoubleInterval>& w) {
  return std::hypot(w[0].symmetric().hi(), w[1].symmetric().hi());
}

std::vector<DoubleInterval> reference_value(Reference reference, double x, double y) {
  acb_t z;
  acb_init(z);
  acb_set_d_d(z, x, y);
  reference(z, z, 256);
  const PrecisionScope scope(256);
  std::vector<DoubleInterval> parts{ArbInterval::from_ball(acb_realref(z)).to_double_interval(),
                                    ArbInterval::from_ball(acb_imagref(z)).to_double_interval()};
  acb_clear(z);
  return parts;
}

void reference_cdf(acb_ptr w, acb_srcptr z, long bits) {
  acb_t scale;
  acb_init(scale);
  acb_set_si(scale, 2);
  acb_sqrt(scale, scale, bits);
  acb_div(w, z, scale, bits);
  acb_neg(w, w);
  acb_hypgeom_erfc(w, w, bits);
  acb_mul_2exp_si(w, w, -1);
  acb_clear(scale);
}

template <int n>
void reference_polygamma(acb_ptr w, acb_srcptr z, long bits) {
  acb_t order;
  acb_init(order);
  acb_set_si(order, n);
  acb_polygamma(w, order, z, bits);
  acb_clear(order);
}

struct Case {
  const char* name;
  Formula formula;
  Reference reference;
};

#define THEN(first, second) [](acb_ptr w, acb_srcptr z, long p) { first, second; }

const std::vector<Case>& cases() {
  static const std::vector<Case> all{
      {"sqrt", primitive(Op::sqrt), acb_sqrt},
      {"exp", primitive(Op::exp), acb_exp},
      {"expm1", primitive(Op::expm1), acb_expm1},
      {"log", primitive(Op::log), acb_log},
      {"log1p", primitive(Op::log1p), acb_log1p},
      {"sin", primitive(Op::sin), acb_sin},
      {"cos", primitive(Op::cos), acb_cos},
      {"tan", primitive(Op::tan), acb_tan},
      {"asin", primitive(Op::asin), acb_asin},
      {"acos", primitive(Op::acos), acb_acos},
      {"atan", primitive(Op::atan), acb_atan},
      {"sinh", primitive(Op::sinh), acb_sinh},
      {"cosh", primitive(Op::cosh), acb_cosh},
      {"tanh", primitive(Op::tanh), acb_tanh},
      {"sech", primitive(Op::sech), acb_sech},
      {"asinh", primitive(Op::asinh), acb_asinh},
      {"acosh", primitive(Op::acosh), acb_acosh},
      {"atanh", primitive(Op::atanh), acb_atanh},
      {"erf", primitive(Op::erf), acb_hypgeom_erf},
      {"erfc", primitive(Op::erfc), acb_hypgeom_erfc},
      {"normal_cdf", primitive(Op::normal_cdf), reference_cdf},
      {"gamma", primitive(Op::gamma), acb_gamma},
      {"rgamma", primitive(Op::rgamma), acb_rgamma},
      {"lgamma", primitive(Op::lgamma), acb_lgamma},
      {"digamma", primitive(Op::digamma), acb_digamma},
      {"trigamma", primitive(Op::polygamma, 1), reference_polygamma<1>},
      {"tetragamma", primitive(Op::polygamma, 2), reference_polygamma<2>},
      {"fifth power", primitive(Op::powi, 5), THEN(acb_pow_si(w, z, 5, p), void())},
      {"inverse cube", primitive(Op::powi, -3), THEN(acb_pow_si(w, z, -3, p), void())},
      {"x^x", [](Value x) { return pow(x, x); }, THEN(acb_pow(w, z, z, p), void())},
      {"exp xlogx", [](Value x) { return exp(xlogx(x)); }, THEN(acb_pow(w, z, z, p), void())},
      {"log cosh", [](Value x) { return log(cosh(x)); }, THEN(acb_cosh(w, z, p), acb_log(w, w, p))},
      {"1 / cdf", [](Value x) { return 1 / normal_cdf(x); },
       THEN(reference_cdf(w, z, p), acb_inv(w, w, p))},
      {"exp log cdf", [](Value x) { return exp(log(normal_cdf(x))); }, reference_cdf},
      {"erfcx", [](Value x) { return erfcx(x) * exp(-sqr(x)); }, acb_hypgeom_erfc},
      {"pdf", [](Value x) { return normal_pdf(x) * sqrt(2 * x.builder().pi()); },
       THEN((acb_sqr(w, z, p), acb_div_si(w, w, -2, p)), acb_exp(w, w, p))},
      {"erf erfinv", [](Value x) { return erf(erfinv(x)); }, THEN(acb_set_round(w, z, p), void())},
  };
  return all;
}

TEST(Continuation, EnclosesArbOnRandomRectangles) {
  std::mt19937 random(1);
  const auto uniform = [&](double a, double b) { return a + (b - a) * (random() % 4096) / 4096.0; };
  for (const auto& [name, formula, reference] : cases()) {
    const Tape tape = continued(formula);
    int holomorphic = 0;
    for (int trial = 0; trial < 120; ++trial) {
      const double scale = std::ldexp(4, -(trial % 4));
      const double x0 = uniform(-scale, scale), x1 = x0 + (trial % 3) * uniform(0, scale) / 8;
      const double y1 = uniform(-scale, scale) / 2, y0 = trial % 2 == 0 ? y1 : 0;
      const std::vector<DoubleInterval> w = on(tape, x0, x1, std::min(y0, y1), std::max(y0, y1));
      if (!is_holomorphic(w)) continue;
      ++holomorphic;
      for (const double x : {x0, x1}) {
        const std::vector<DoubleInterval> value = reference_value(reference, x, y1);
        for (const int part : {0, 1}) {
          ASSERT_TRUE(value[part].is_finite()) << name;
          EXPECT_TRUE((w[part] - value[part]).contains(0)) << name << " at " << x << ", " << y1;
        }
      }
    }
    EXPECT_GE(holomorphic, 10) << name;
  }
}

TEST(Continuation, PolesCutsAndKinksAreNotSmooth) {
  const auto fails = [](const Formula& f, double x0, double x1, double height) {
    return !is_holomorphic(on(continued(f), x0, x1, -height, height));
  };
  for (const Op op : {Op::tanh, Op::sech}) {
    EXPECT_TRUE(fails(primitive(op), -1, 1, 1.58)) << name(op);
    EXPECT_FALSE(fails(primitive(op), -1, 1, 1.56)) << name(op);
  }
  for (const Op op : {Op::atan, Op::asinh}) {
    EXPECT_TRUE(fails(primitive(op), -1, 1, 1)) << name(op);
    EXPECT_FALSE(fails(primitive(op), -0.1, 0.1, 0.9)) << name(op);
  }
  for (const Op op : {Op::sqrt, Op::log, Op::log2, Op::xlogx, Op::abs, Op::sign, Op::floor,
                      Op::gamma, Op::lgamma, Op::digamma, Op::normal_quantile}) {
    EXPECT_TRUE(fails(primitive(op), 0, 0.5, 0.01)) << name(op);
    EXPECT_FALSE(fails(primitive(op), 0.25, 0.5, 0.01)) << name(op);
  }
  for (const Op op : {Op::asin, Op::acos, Op::atanh, Op::erfinv}) {
    EXPECT_TRUE(fails(primitive(op), 0.5, 1, 0.01)) << name(op);
  }
  EXPECT_TRUE(fails(primitive(Op::log), -2, -1, 0.5));
  EXPECT_TRUE(fails(primitive(Op::tan), 1.5, 1.6, 0.1));
  EXPECT_TRUE(fails([](Value x) { return max(x, 1 - x); }, 0, 0.5, 1));
  EXPECT_TRUE(fails([](Value x) { return select(less(x, 1 - x), x, x * x); }, 0, 1, 1));
  EXPECT_TRUE(fails([](Value x) { return sign(2 + sqrt(x)); }, 0, 1, 1));
  // The first zeros of normal_cdf are near 1.916 +- 2.816i.
  EXPECT_TRUE(fails([](Value x) { return log(normal_cdf(x)); }, 1.9, 2, 2.9));
}

TEST(Continuation, StaysTightOnWideRectanglesAndInTails) {
  EXPECT_LT(size(on(continued(primitive(Op::tanh)), -1000, 1000, -1, 1)), 2.5);
  EXPECT_LT(size(on(continued(primitive(Op::sech)), 20, 600, -1, 1)), 1e-8);
  const auto within = [](const Formula& f, double x0, double x1, double bound) {
    const std::vector<DoubleInterval> w = on(continued(f), x0, x1, -1, 1);
    return is_holomorphic(w) && size(w) < bound;
  };
  EXPECT_TRUE(within([](Value x) { return log(cosh(x)); }, -100, 100, 101));
  EXPECT_TRUE(within([](Value x) { return log(normal_cdf(x)); }, -100, -99, 5100));
  EXPECT_TRUE(within([](Value x) { return normal_pdf(x) / normal_cdf(-x); }, 20, 20.01, 500));
}

TEST(Continuation, AParameterNeedOnlyBeDefined) {
  TapeBuilder real;
  const Value x = real.input(), p = real.input();
  const Tape f = real.finish(std::vector{x * sqrt(p), pow(x, p)});
  TapeBuilder builder;
  const std::vector<Value> in = builder.inputs(3);
  const auto w = continuation(f, std::vector<Complex>{{in[0], in[1]}, {in[2], builder.zero()}});
  const Tape tape = builder.finish(std::vector{w[0].re, w[1].re});
  const auto with = [&](DoubleInterval parameter) {
    return tape.run_once<DoubleInterval>(
        {DoubleInterval::between(-1, 1), DoubleInterval::between(-1, 1), parameter});
  };
  EXPECT_TRUE(with(DoubleInterval::between(0, 1))[0].is_smooth());
  EXPECT_FALSE(with(DoubleInterval::between(-1, 1))[0].is_smooth());
  EXPECT_TRUE(with(4)[1].is_smooth());
  EXPECT_TRUE(with(4)[1].contains(-4));
  EXPECT_FALSE(with(DoubleInterval::between(4, 4.5))[1].is_smooth());
}

// Right of the imaginary axis, each is z + log(1 + exp(-2z)), whose zeros lie on that axis.
TEST(Continuation, LogarithmsFollowALeadingExponential) {
  const Formula formulas[] = {
      [](Value x) { return log(cosh(x)) + log(x.builder().constant(2)); },
      [](Value x) { return log(cosh(-x)) + log(x.builder().constant(2)); },
      [](Value x) { return log(2 * cosh(x)); },
      [](Value x) { return -log(sech(x) / 2); },
      [](Value x) { return log(2 * cosh(x) * exp(3 * x)) - 3 * x; },
      [](Value x) { return log(exp(x) / 3 + exp(-x) / 3) + log(x.builder().constant(3)); },
      [](Value x) { return log1p(exp(2 * x)) - x; },
      [](Value x) { return log(exp(-x) + exp(x)); },
      [](Value x) { return log(1 / exp(x) + exp(x)); },
  };
  const Reference rest = THEN((acb_mul_si(w, z, -2, p), acb_exp(w, w, p)), acb_log1p(w, w, p));
  for (const Formula& formula : formulas) {
    const Tape tape = continued(formula);
    for (const double x : {0.375, 1.0, 30.0}) {
      for (const double y : {1.5625, 2.0, 40.0}) {
        const std::vector<DoubleInterval> w = on(tape, x, x, y, y),
                                          small = reference_value(rest, x, y);
        EXPECT_TRUE(is_holomorphic(on(tape, x, x + 1, 0, y))) << x << ", " << y;
        EXPECT_TRUE(nearby(w[0]).contains(DoubleInterval::point(x) + small[0]) &&
                    nearby(w[1]).contains(DoubleInterval::point(y) + small[1]))
            << x << ", " << y;
      }
    }
    EXPECT_FALSE(is_holomorphic(on(tape, 0, 5, 0, 2)));
    EXPECT_FALSE(is_holomorphic(on(tape, -1, 1, 0, 40)));
  }
}

}  // namespace
}  // namespace lemmacert::arith
