// Cases with known answers, which both interval types must give.

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/arith/interval/support.h"

namespace lemmacert::arith {
namespace {

using enum Regularity;

template <class T>
class Tables : public testing::Test {};
using Types = testing::Types<DoubleInterval, ArbInterval>;
TYPED_TEST_SUITE(Tables, Types);

DoubleInterval in(double lo, double hi, Regularity regularity = smooth) {
  return DoubleInterval::between(lo, hi, regularity);
}

struct Case {
  Op op;
  std::vector<DoubleInterval> operands;
  DoubleInterval expected;
  int n = 0;
};

template <class T>
DoubleInterval result_of(const Case& c) {
  const auto operand = [&](std::size_t i) {
    return T(c.operands[std::min(i, c.operands.size() - 1)]);
  };
  return to_double_interval(apply(c.op, operand(0), operand(1), operand(2), c.n));
}

template <class T>
void expect_exactly(const std::vector<Case>& cases) {
  for (const Case& c : cases) {
    EXPECT_EQ(show(result_of<T>(c)), show(c.expected)) << name(c.op) << " " << show(c.operands[0]);
  }
}

TYPED_TEST(Tables, ExactResultsStayExact) {
  expect_exactly<TypeParam>({
      {Op::mul, {0, in(-inf, inf)}, 0},
      {Op::sub, {1, 1}, 0},
      {Op::div, {6, -3}, -2},
      {Op::exp, {0}, 1},
      {Op::expm1, {0}, 0},
      {Op::log, {1}, 0},
      {Op::log1p, {0}, 0},
      {Op::log2, {in(0.125, 8)}, in(-3, 3)},
      {Op::xlogx, {1}, 0},
      {Op::sqrt, {4}, 2},
      {Op::sin, {0}, 0},
      {Op::cos, {0}, 1},
      {Op::tan, {0}, 0},
      {Op::asin, {0}, 0},
      {Op::atan, {0}, 0},
      {Op::sinh, {0}, 0},
      {Op::cosh, {0}, 1},
      {Op::tanh, {0}, 0},
      {Op::sech, {0}, 1},
      {Op::asinh, {0}, 0},
      {Op::atanh, {0}, 0},
      {Op::erf, {0}, 0},
      {Op::erfc, {0}, 1},
      {Op::erfcx, {0}, 1},
      {Op::erfinv, {0}, 0},
      {Op::normal_cdf, {0}, in(0.5, 0.5)},
      {Op::normal_quantile, {in(0.5, 0.5)}, 0},
      {Op::gamma, {11}, 3628800},
      {Op::lgamma, {1}, 0},
      {Op::lgamma, {2}, 0},
      {Op::rgamma, {-3}, 0},
      {Op::pow, {in(-2, 1), 3}, in(-8, 1)},
      {Op::pow, {0, 0}, 1},
      {Op::pow, {9, in(0.5, 0.5)}, 3},
      {Op::pow, {1, in(-inf, inf)}, 1},
      {Op::powi, {in(-2, 1)}, in(0, 16), 4},
      {Op::powi, {in(-2, -1)}, in(-1, -0.125), -3},
      {Op::sqr, {in(-3, 2)}, in(0, 9)},
  });
}

TYPED_TEST(Tables, UnboundedOperandsGiveTheRange) {
  const DoubleInterval line = in(-inf, inf);
  expect_exactly<TypeParam>({
      {Op::exp, {line}, in(0, inf)},
      {Op::tanh, {line}, in(-1, 1)},
      {Op::cosh, {line}, in(1, inf)},
      {Op::sech, {line}, in(0, 1)},
      {Op::sin, {line}, in(-1, 1)},
      {Op::erfc, {line}, in(0, 2)},
      {Op::erfcx, {in(0, inf)}, in(0, 1)},
      {Op::gamma, {in(2, inf)}, in(1, inf)},
      {Op::pow, {in(1, inf), in(-1.5, -1.5)}, in(0, 1)},
      {Op::div, {1, in(1, inf)}, in(0, 1)},
  });
}

TYPED_TEST(Tables, EdgesOfDomains) {
  expect_exactly<TypeParam>({
      {Op::sqrt, {in(-1, 4)}, in(0, 2, unknown)},
      {Op::sqrt, {in(0, 1)}, in(0, 1, continuous)},
      {Op::sqrt, {0}, in(0, 0, continuous)},
      {Op::sqrt, {-1}, DoubleInterval::unknown()},
      {Op::div, {1, in(0, 1)}, in(1, inf, unknown)},
      {Op::div, {1, in(-1, 0)}, in(-inf, -1, unknown)},
      {Op::div, {0, in(-1, 1)}, in(0, 0, unknown)},
      {Op::div, {0, 0}, DoubleInterval::unknown()},
      {Op::log, {in(0, 1)}, in(-inf, 0, unknown)},
      {Op::log, {0}, DoubleInterval::unknown()},
      {Op::xlogx, {0}, in(0, 0, continuous)},
      {Op::acos, {1}, in(0, 0, continuous)},
      {Op::acosh, {in(0, 1)}, in(0, 0, unknown)},
      {Op::atanh, {in(0, 1)}, in(0, inf, unknown)},
      {Op::tan, {in(1, 2)}, DoubleInterval::unknown()},
      {Op::gamma, {in(0, 1)}, in(1, inf, unknown)},
      {Op::gamma, {-2}, DoubleInterval::unknown()},
      {Op::polygamma, {in(-0.5, 0.5)}, DoubleInterval::unknown(), 2},
      {Op::pow, {in(0, 1), in(1, 2)}, in(0, 1, continuous)},
      {Op::pow, {in(0, 1), in(0, 1)}, in(0, 1, defined)},
      {Op::pow, {in(0, 1), in(-1.5, -1.5)}, in(1, inf, unknown)},
      {Op::pow, {in(-1, 1), in(1.5, 1.5)}, in(0, 1, unknown)},
      {Op::pow, {-1, in(1, 2)}, in(-1, 1, unknown)},
      {Op::powi, {in(-1, 1)}, in(1, inf, unknown), -2},
      {Op::tanh, {DoubleInterval::unknown()}, in(-1, 1, unknown)},
      {Op::mul, {0, DoubleInterval::unknown()}, in(0, 0, unknown)},
      {Op::powi, {DoubleInterval::unknown()}, in(1, 1, unknown), 0},
  });
}

TYPED_TEST(Tables, KinksAndJumps) {
  const DoubleInterval maybe = in(0, 1, defined);
  expect_exactly<TypeParam>({
      {Op::abs, {in(0, 1)}, in(0, 1, continuous)},
      {Op::abs, {in(-2, -1)}, in(1, 2)},
      {Op::min, {in(0, 1), in(1, 2)}, in(0, 1, continuous)},
      {Op::max, {in(0, 1), 2}, 2},
      {Op::sign, {in(0, 1)}, maybe},
      {Op::sign, {0}, in(0, 0, defined)},
      {Op::sign, {-5}, -1},
      {Op::floor, {in(1, 1.5)}, in(1, 1, defined)},
      {Op::floor, {in(-1.7, -1.5)}, -2},
      {Op::ceil, {in(0.5, 1)}, in(1, 1, defined)},
      {Op::ceil, {in(-0.5, 0.5)}, maybe},
      {Op::less, {0, 1}, 1},
      {Op::less, {in(0, 1), 1}, maybe},
      {Op::less, {1, in(0, 1)}, in(0, 0, defined)},
      {Op::less_equal, {in(0, 1), 1}, in(1, 1, defined)},
      {Op::less_equal, {1, in(0, 1)}, maybe},
      {Op::less_equal, {2, 1}, 0},
      {Op::equal, {1, 1}, in(1, 1, defined)},
      {Op::equal, {in(0, 1), in(0, 1)}, maybe},
      {Op::equal, {0, 1}, 0},
      {Op::select, {1, 2, DoubleInterval::unknown()}, 2},
      {Op::select, {in(0, 0, defined), DoubleInterval::unknown(), 3}, in(3, 3, defined)},
      {Op::select, {maybe, 2, 3}, in(2, 3, defined)},
      {Op::select, {maybe, 2, in(3, 3, unknown)}, in(2, 3, unknown)},
      {Op::slope, {in(0, 1)}, in(-1, 1, defined)},
      {Op::slope, {in(-2, -1)}, -1},
  });
}

TYPED_TEST(Tables, OperationsOnEnclosures) {
  expect_exactly<TypeParam>({
      {Op::require, {in(1, 1, defined), 2}, 2},
      {Op::require, {in(0, 1), 2}, in(2, 2, unknown)},
      {Op::require, {in(1, 1, unknown), 2}, in(2, 2, unknown)},
      {Op::hull, {1, in(3, 4, defined)}, in(1, 4, defined)},
      {Op::meet, {in(0, 2), in(1, 3, unknown)}, in(1, 2)},
      {Op::meet, {in(0, 1), 2}, in(0, 1)},
      {Op::lower, {in(1, inf)}, 1},
      {Op::upper, {in(1, inf)}, in(1, inf)},
      {Op::smooth_only, {2}, 2},
      {Op::smooth_only, {in(1, 2, continuous)}, DoubleInterval::unknown()},
      {Op::nearby, {in(0, 1)}, in(-0x1p-1074, 1 + 0x1p-52)},
  });
}

TYPED_TEST(Tables, SignsAreKeptNearZeros) {
  for (const Op op : {Op::sin, Op::tan, Op::tanh, Op::sinh, Op::asinh, Op::atanh, Op::asin,
                      Op::atan, Op::expm1, Op::log1p, Op::erf, Op::erfinv}) {
    EXPECT_TRUE(result_of<TypeParam>({op, {in(1e-300, 0.5)}, 0}).is_positive()) << name(op);
    EXPECT_TRUE(result_of<TypeParam>({op, {in(-0.5, -1e-300)}, 0}).is_negative()) << name(op);
    EXPECT_TRUE(result_of<TypeParam>({op, {in(0x1p-1074, 0.5)}, 0}).is_nonnegative()) << name(op);
  }
  EXPECT_TRUE(log(TypeParam::point(1 - 0x1p-53)).is_negative());
  EXPECT_TRUE(sin(TypeParam::between(1, DoubleInterval::pi().lo())).is_positive());
}

TYPED_TEST(Tables, PolygammaHasItsKnownValues) {
  using T = TypeParam;
  const auto expect_near = [](const T& value, const T& known) {
    EXPECT_TRUE((value - known).contains(0));
    EXPECT_LT((value - known).log2_width(), -40);
  };
  expect_near(polygamma(T(1), 1), sqr(T::pi()) / 6);
  expect_near(polygamma(T::point(-0.5), 1), sqr(T::pi()) / 2 + 4);
  expect_near(polygamma(T::point(0.5), 3), powi(T::pi(), 4));
  expect_near(polygamma(T::point(-0.5), 2), polygamma(T::point(0.5), 2) + 16);
  // Between two poles, the least value is not at an end.
  EXPECT_TRUE(polygamma(T::between(-0.9, -0.1), 1).contains(sqr(T::pi()) / 2 + 4));
}

TYPED_TEST(Tables, RationalsAreRoundedOutward) {
  for (const Rational& value : {Rational(1, 3), Rational(-7, 10), Rational(10).pow(-400),
                                Rational(3).pow(700), Rational((1L << 53) + 1)}) {
    const TypeParam x(value);
    const PrecisionScope scope(4096);
    EXPECT_TRUE(ArbInterval(to_double_interval(x)).contains(ArbInterval(value)));
    EXPECT_EQ(width_in_ulps(to_double_interval(x)), 1);
    EXPECT_TRUE(x.contains(x.midpoint()));
  }
}

TEST(ArbInterval, KeepsRelativeAccuracyFarBelowTheDoubles) {
  const ArbInterval tiny = exp(ArbInterval(-50000));
  for (const ArbInterval& x :
       {normal_cdf(ArbInterval(-300)), erfc(ArbInterval(5000)), sech(ArbInterval(100000)),
        erfcx(1 / tiny), -normal_quantile(tiny), erfinv(tiny), log1p(tiny)}) {
    EXPECT_TRUE(x.is_positive());
    EXPECT_LT(x.log2_width(), x.log2_magnitude() - 50);
  }
}

TEST(ArbInterval, RoundsOutward) {
  const ArbInterval a(1000003), b(77777), third(Rational(1, 3));
  const ArbInterval across = ArbInterval::between(-77777, 77777);
  EXPECT_LT(third.lo(), third.hi());
  const PrecisionScope precision(10);
  ArbInterval total = a;
  total += b;
  const std::pair<ArbInterval, double> results[] = {
      {a + b, 1077780},
      {total, 1077780},
      {a - b, 922226},
      {a * b, 77777233331},
      {ArbInterval::between(-1, 1000003) * across, -77777233331},
      {a / b, 1000003.0 / 77777},
      {ArbInterval(Rational(1, 3)), 1.0 / 3}};
  for (const auto& [enclosure, value] : results) {
    EXPECT_LT(enclosure.lo(), value);
    EXPECT_GT(enclosure.hi(), value);
  }
}

TEST(ArbInterval, AnswersForAstronomicalArguments) {
  const ArbInterval huge = powi(ArbInterval(2), 1000000000);
  for (const Op op : all_ops) {
    for (const ArbInterval& x : {huge, -huge, 1 / huge, exp(exp(ArbInterval(1000000000)))}) {
      const ArbInterval result = apply(op, x, x, x, 3);
      EXPECT_TRUE(result.lo() <= result.hi() && result.lo() < inf && result.hi() > -inf)
          << name(op);
    }
  }
  EXPECT_EQ(show(sin(huge).to_double_interval()), show(in(-1, 1)));
  EXPECT_GT(exp(huge).lo(), 1e308);
  EXPECT_GT(gamma(ArbInterval::point(1e300)).lo(), 1e308);
  EXPECT_NEAR(sin(ArbInterval::point(1e22)).lo(), -0.8522008497671888, 1e-15);
}

DoubleInterval read_interval(const std::string& text) {
  char* comma = nullptr;
  const double lo = std::strtod(text.c_str(), &comma);
  return in(lo, *comma == ',' ? std::strtod(comma + 1, nullptr) : lo);
}

// The test vectors of ITF1788, as a table of op, x, y and the tightest result.
TYPED_TEST(Tables, ContainTheResultsOfIeee1788) {
  const char* path = std::getenv("LEMMACERT_IEEE1788");
  std::ifstream file(path != nullptr ? path : LEMMACERT_SOURCE_DIR "/../shared/cases/ieee1788.tsv");
  if (!file) GTEST_SKIP() << "set LEMMACERT_IEEE1788 to the table of test vectors";
  int rows = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#') || line.starts_with("op\t")) continue;
    std::istringstream row(line);
    std::string op, x, y, expected;
    for (std::string* field : {&op, &x, &y, &expected}) std::getline(row, *field, '\t');
    if (op == "pown") op = "powi";
    const auto found = std::ranges::find(all_ops, op, [](Op each) { return name(each); });
    ASSERT_NE(found, all_ops.end()) << line;
    const DoubleInterval result = result_of<TypeParam>(
        {*found, {read_interval(x), read_interval(y)}, 0, op == "powi" ? std::stoi(y) : 0});
    EXPECT_TRUE(expected == "empty" ? !result.is_defined()
                                    : result.contains(read_interval(expected)))
        << line << ": " << show(result);
    ++rows;
  }
  EXPECT_GT(rows, 1000);
}

}  // namespace
}  // namespace lemmacert::arith
