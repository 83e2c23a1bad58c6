// Jets against finite differences of plain values at high precision, and Taylor models against
// sampled values.

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "arith/tape/taylor_model.h"

namespace lemmacert::arith {
namespace {

using Formula = std::function<Value(Value x, Value y)>;

Tape tape_of(const Formula& f) {
  TapeBuilder builder;
  const std::vector<Value> x = builder.inputs(2);
  return builder.finish(std::vector{f(x[0], x[1])});
}

std::vector<ArbInterval> jet_at(const Tape& f, const JetShape& shape, const ArbInterval& x,
                                const ArbInterval& y) {
  TapeBuilder builder;
  const std::vector<Value> inputs = builder.inputs(2);
  const Jet jet =
      expand(f, std::vector{Jet::variable(shape, inputs[0], 0), Jet::variable(shape, inputs[1], 1)})
          .front();
  std::vector<Value> coefficients;
  for (std::size_t i = 0; i < shape.size(); ++i) coefficients.push_back(jet[i]);
  return builder.finish(coefficients).run_once<ArbInterval>({x, y});
}

/// The Taylor coefficient of x^i y^j, from forward differences with a step of 2^-80.
ArbInterval by_differences(const Tape& f, const Rational& x, const Rational& y, int i, int j) {
  const Rational step = Rational(2).pow(-80);
  const auto weight = [&](int k, int n) {
    return Rational(-1).pow(n - k) /
           (Rational::factorial(k) * Rational::factorial(n - k) * step.pow(n));
  };
  ArbInterval sum = 0;
  for (int a = 0; a <= i; ++a) {
    for (int b = 0; b <= j; ++b) {
      sum += ArbInterval(weight(a, i) * weight(b, j)) *
             f.run_once<ArbInterval>({ArbInterval(x + step * a), ArbInterval(y + step * b)})[0];
    }
  }
  return sum;
}

void expect_jet(const Formula& formula, const Rational& x, const Rational& y = {3, 7}) {
  const PrecisionScope precision(640);
  const Tape f = tape_of(formula);
  const JetShape& shape = JetShape::of(2, 5);
  const std::vector<ArbInterval> jet = jet_at(f, shape, ArbInterval(x), ArbInterval(y));
  ASSERT_TRUE(jet[0].is_smooth());
  for (std::size_t k = 0; k < shape.size(); ++k) {
    const int i = shape.exponents(k)[0], j = shape.exponents(k)[1];
    const ArbInterval error = jet[k] - by_differences(f, x, y, i, j);
    EXPECT_TRUE(error.is_defined() && abs(error).hi() < 1e-15) << "x^" << i << " y^" << j;
  }
}

TEST(Jets, OfEveryFunction) {
#define LEMMACERT_X(name, operands) Op::name,
  for (const Op op : {LEMMACERT_FUNCTIONS(LEMMACERT_X) Op::neg}) {
#undef LEMMACERT_X
    if (op == Op::nearby) continue;  // Its enclosures are wide by design.
    SCOPED_TRACE(name(op));
    const Formula f = [&](Value x, Value) { return apply(op, x, x, x, 0); };
    expect_jet(f, op == Op::acosh ? Rational(5, 3) : Rational(2, 5));
    if (tape_of(f).run_once<ArbInterval>({ArbInterval(Rational(-3, 5)), 0})[0].is_smooth())
      expect_jet(f, {-3, 5});
  }
}

TEST(Jets, OfPowersAndPolygamma) {
  for (const int n : {-3, -1, 0, 3, 7})
    expect_jet([&](Value x, Value) { return powi(x, n); }, {-4, 5});
  for (const int n : {1, 3}) expect_jet([&](Value x, Value) { return polygamma(x, n); }, {7, 5});
  expect_jet([](Value x, Value) { return pow(x, x.builder().constant({-2, 3})); }, {4, 5});
}

TEST(Jets, OfTwoOperands) {
  for (const Op op : {Op::add, Op::sub, Op::mul, Op::div, Op::pow, Op::min, Op::max, Op::less,
                      Op::less_equal, Op::equal}) {
    SCOPED_TRACE(name(op));
    const Formula f = [&](Value x, Value y) {
      const Value b = x * y + sqr(y) + 1;
      return apply(op, exp(x - y), b, b, 0);
    };
    for (const int x : {0, 2}) expect_jet(f, x);
  }
}

TEST(Jets, OfChoices) {
  for (const int x : {0, 2})
    expect_jet([](Value x, Value y) { return select(less(x, y), sin(x * y), log(x) * y); }, x);
  expect_jet([](Value x, Value y) { return require(less(x, y), sin(x * y)); }, 0);
}

TEST(Jets, AtAKinkHoldBothSlopesAndAreNotSmooth) {
  const Formula kinks[] = {[](Value x, Value) { return abs(x); },
                           [](Value x, Value) { return max(x, -x); },
                           [](Value x, Value) { return min(x, -x); }};
  for (const Formula& f : kinks) {
    const std::vector<ArbInterval> jet = jet_at(tape_of(f), JetShape::of(2, 1), 0, 0);
    EXPECT_FALSE(jet[0].is_smooth());
    EXPECT_TRUE(jet[1].contains(ArbInterval::between(-1, 1)));
  }
}

/// The model of this order on the square of this radius about (x, y).
ArbInterval model(const Tape& f, int order, double x, double y, double radius) {
  TapeBuilder builder;
  const std::vector<Value> box = builder.inputs(2), centre = builder.inputs(2);
  const TaylorModels models(box, centre, order);
  return builder.finish(std::vector{models.range(models.of(f, {})[0], order)})
      .run_once<ArbInterval>({ArbInterval::between(x - radius, x + radius),
                              ArbInterval::between(y - radius, y + radius), ArbInterval::point(x),
                              ArbInterval::point(y)})[0];
}

void expect_contains_samples(const Tape& f, int order, double x, double y, double radius) {
  const ArbInterval range = model(f, order, x, y, radius);
  ASSERT_TRUE(range.is_finite());
  const PrecisionScope precision(200);
  for (int i = -4; i <= 4; ++i) {
    for (int j = -4; j <= 4; ++j) {
      const std::vector point{ArbInterval::point(x + radius * i / 4),
                              ArbInterval::point(y + radius * j / 4)};
      EXPECT_TRUE(range.contains(f.run_once(point)[0])) << order << ": " << i << ", " << j;
    }
  }
}

TEST(TaylorModels, ContainSampledValues) {
  const Formula smooth[] = {[](Value x, Value y) { return sqr(x) - x - sqr(y) + y; },
                            [](Value x, Value /*y*/) { return exp(8 * x); },
                            [](Value x, Value y) { return sin(3 * x * y) - powi(x - y, 3); },
                            [](Value x, Value y) { return log(2 + x - sqr(x) * y) / cosh(x + y); },
                            [](Value x, Value y) { return pow(x + 1, y) - tanh(exp(x) - x); }};
  for (const Formula& f : smooth) {
    for (int order = 1; order <= 5; ++order) {
      for (const double radius : {0.25, 0x1p-8})
        expect_contains_samples(tape_of(f), order, 0.5, 0.375, radius);
    }
  }
  const Formula kinked = [](Value x, Value y) { return abs(x - y) - x + min(sqr(x), y); };
  expect_contains_samples(tape_of(kinked), 1, 0.5, 0.375, 0.25);
}

TEST(TaylorModels, ShrinkFasterThanTheirOrder) {
  // The function is 0, so the whole width is overestimate.
  const Tape f = tape_of([](Value x, Value y) { return exp(x + y) - exp(x) * exp(y); });
  const PrecisionScope precision(200);
  for (int order = 1; order <= 5; ++order) {
    const auto size = [&](double radius) { return abs(model(f, order, 0.5, 0.25, radius)).hi(); };
    EXPECT_GT(std::log2(size(0x1p-6) / size(0x1p-7)), order + 0.9) << order;
  }
}

}  // namespace
}  // namespace lemmacert::arith
