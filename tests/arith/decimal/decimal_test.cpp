#include "arith/decimal.h"

#include <gtest/gtest.h>

#include <limits>

namespace lemmacert::arith {
namespace {

TEST(Decimal, RoundsOutward) {
  EXPECT_EQ(to_decimal(Rational(1, 3), 4), "[0.3333, 0.3334]");
  EXPECT_EQ(to_decimal(Rational(-2, 3), 4), "[-0.6667, -0.6666]");
  EXPECT_EQ(to_decimal(Rational(99999, 100), 3), "[999, 1000]");
  EXPECT_EQ(to_decimal(Rational(-99999, 100000), 1), "[-1, -0.9]");
  EXPECT_EQ(to_decimal(DoubleInterval::point(0.1), 20),
            "[0.10000000000000000555, 0.10000000000000000556]");
}

TEST(Decimal, KeepsExactValuesShort) {
  EXPECT_EQ(to_decimal(Rational(0), 10), "[0, 0]");
  EXPECT_EQ(to_decimal(Rational(1200), 10), "[1200, 1200]");
  EXPECT_EQ(to_decimal(DoubleInterval::between(-0.125, 2.5), 10), "[-0.125, 2.5]");
  EXPECT_EQ(to_decimal(DoubleInterval::between(0, std::numeric_limits<double>::infinity()), 3),
            "[0, inf]");
  EXPECT_EQ(to_decimal(DoubleInterval::unknown(), 3), "[-inf, inf]");
}

TEST(Decimal, UsesExponentsForHugeAndTinyValues) {
  EXPECT_EQ(to_decimal(Rational(2).pow(100), 5), "[1.2676e30, 1.2677e30]");
  EXPECT_EQ(to_decimal(Rational(10).pow(-400), 5), "[1e-400, 1e-400]");
  EXPECT_EQ(to_decimal(Rational(1, 3000000), 2), "[3.3e-7, 3.4e-7]");
}

// 10^10 log10(e) = 4342944819.0325182765..., and 10^0.0325182765 = 1.07775...
TEST(Decimal, ScalesValuesTooLongToWriteOut) {
  const ArbInterval x(Rational(10).pow(10));
  EXPECT_EQ(to_decimal(exp(x), 4), "[1.077e4342944819, 1.078e4342944819]");
  EXPECT_EQ(to_decimal(-exp(-x), 4), "[-9.279e-4342944820, -9.278e-4342944820]");
}

Rational read(const std::string& text) {
  const std::size_t e = text.find('e');
  const long exponent = e == std::string::npos ? 0 : std::stol(text.substr(e + 1));
  return Rational::parse(text.substr(0, e)).value() * Rational(10).pow(exponent);
}

TEST(Decimal, EnclosesWithinOneUnitOfTheLastDigit) {
  for (int power = -60; power <= 60; ++power) {
    for (const int digits : {1, 2, 7, 30}) {
      const Rational value = Rational(-13, 7).pow(power);
      const std::string text = to_decimal(value, digits);
      const std::size_t comma = text.find(',');
      const Rational lo = read(text.substr(1, comma - 1));
      const Rational hi = read(text.substr(comma + 2, text.size() - comma - 3));
      EXPECT_TRUE(lo <= value && value <= hi) << text;
      EXPECT_TRUE(hi - lo <= value.abs() * Rational(10).pow(1 - digits)) << text;
    }
  }
}

}  // namespace
}  // namespace lemmacert::arith
