#include <gtest/gtest.h>

#include <random>

#include "arith/roots/linear.h"
#include "arith/roots/monotone.h"
#include "arith/tape/jet.h"
#include "kernel/compile/compile.h"
#include "language/claim.h"

namespace lemmacert::kernel {
namespace {

using arith::ArbInterval;
using arith::DoubleInterval;
using arith::Regularity;

/// A function of one parameter, a.
arith::Tape tape_of(const std::string& text) {
  const Expr a = language::symbol("a");
  const Expr e = language::parse_expression(text, {&a, 1});
  return compile({&e, 1}, {&a, 1});
}

DoubleInterval value_of(const std::string& text, double lo = 0, double hi = 0) {
  return tape_of(text).run_once<DoubleInterval>({DoubleInterval::between(lo, hi)})[0];
}

std::vector<DoubleInterval> series_of(const std::string& text, const DoubleInterval& a, int order) {
  arith::TapeBuilder builder;
  const arith::Jet input = arith::Jet::variable(arith::JetShape::of(1, order), builder.input(), 0);
  const arith::Jet jet = expand(tape_of(text), {&input, 1})[0];
  std::vector<arith::Value> terms;
  for (int k = 0; k <= order; ++k) terms.push_back(jet[k]);
  return builder.finish(terms).run_once<DoubleInterval>({a});
}

bool overlap(const DoubleInterval& a, const DoubleInterval& b) {
  return a.lo() <= b.hi() && b.lo() <= a.hi();
}

struct ClosedForm {
  const char *text, *formula;
};

/// Each is smooth for a in [1, 2].
constexpr ClosedForm closed_forms[] = {
    {"root(x^3 - a; x in [0, 3])", "a^(1/3)"},
    {"root(exp(x) - 3*a; x in [a/2, pi*a])", "log(3*a)"},
    {"root(log(x) - a; x in (0, inf))", "exp(a)"},
    {"root([x*y - a, x - 2*y]; x in [0, 3], y in [0, 3])[1]", "sqrt(2*a)"},
    {"root([x - y/4 - a, y - x/3]; x in [0, 3], y in [1/10, 1 + a])[2]", "4*a/11"},
    {"min(exp(x) - a*x; x in [-1, 2])", "a - a*log(a)"},
    {"max(sin(a*x); x in [0, 1/3])", "sin(a/3)"},
    {"min(x^2 + y^2 + x*y - a^2*x + 9*y; x in [0, 3], y in [0, 1])", "-a^4/4"},
    {"min(max(x^2 - y^2 + x*y + a^2*x; y in [-2, 2]); x in [-3, 3])", "-a^4/5"},
    {"max(a*y - root(x^3 - y^6; x in [0, 9]); y in [1/4, 2])", "a^2/4"},
};

TEST(Roots, JetsAgreeWithClosedFormsAtPoints) {
  for (const auto& [text, formula] : closed_forms) {
    const std::vector<DoubleInterval> found = series_of(text, DoubleInterval::point(1.3), 4);
    const std::vector<DoubleInterval> expected = series_of(formula, DoubleInterval::point(1.3), 4);
    for (std::size_t k = 0; k < found.size(); ++k) {
      EXPECT_TRUE(found[k].is_smooth() && overlap(found[k], expected[k])) << text << " term " << k;
      EXPECT_LT(found[k].log2_width(), k == 0 ? -40 : -25) << text << " term " << k;
    }
  }
}

TEST(Roots, JetsOnABoxHoldThoseAtItsPointsAndShrinkWithIt) {
  for (const auto& [text, formula] : closed_forms) {
    for (const double width : {0.5, 1e-2, 1e-4}) {
      const std::vector<DoubleInterval> found =
          series_of(text, DoubleInterval::between(1.25, 1.25 + width), 2);
      if (width < 1e-3) {
        EXPECT_TRUE(found[0].is_smooth()) << text;
        EXPECT_LT(found[1].hi() - found[1].lo(), 300 * width) << text;
      }
      const std::size_t valid = found[0].is_smooth()                              ? 3
                                : found[0].regularity() == Regularity::continuous ? 2
                                                                                  : 1;
      for (const double a : {1.25, 1.25 + width / 3, 1.25 + width}) {
        const std::vector<DoubleInterval> expected =
            series_of(formula, DoubleInterval::point(a), 2);
        for (std::size_t k = 0; k < valid; ++k)
          EXPECT_TRUE(overlap(found[k], expected[k])) << text << " term " << k << " at " << a;
      }
    }
  }
}

TEST(Roots, ReachAnyAccuracy) {
  const arith::PrecisionScope precision(160);
  for (const auto& [text, formula] : closed_forms) {
    const ArbInterval error = tape_of(std::string(text) + " - (" + formula + ")")
                                  .run_once<ArbInterval>({ArbInterval::point(1.5)}, {130})[0];
    EXPECT_TRUE(error.is_defined() && error.contains(0)) << text;
    EXPECT_LT(error.log2_width(), -120) << text;
  }
}

TEST(Roots, AreUnknownUnlessThereIsExactlyOneZero) {
  for (const char* text : {
           "root(x^2 - 1e-40; x in [-1, 1])",
           "root(x - 1 - 1e-20; x in [0, 1])",
           "root(x; x in (0, 1])",
           "root(tan(x); x in [1, 2])",
           "root(x + floor(x) - 3/2; x in [0, 2])",
           "root(x - 1/2 + 0/(3*x - 1); x in [0, 1])",
           "root(x - 1/2; x in [1, 0])",
           "root((x - 1/2)^2/(x - 1/2); x in [0, 1])",
           "root([x - y, x^2 - y]; x in [0, 1], y in [0, 1])[1]",
           "root([x - y/2, y - x/2]; x in (0, 1], y in [0, 1])[1]",
           "root([x - y*z/2, y - 1/3 - x/9, z - x/2]; x in (0, 1], y, z in [0, 1])[2]",
           "root([x - y/2 - 1e-20, y - x/2]; x in [-1, 0], y in [-1, 1])[1]",
           "root([x - y, y - (1 - floor(2*x)/2)*0.6]; x in [0, 1], y in [0, 1])[1]",
       }) {
    EXPECT_FALSE(value_of(text).is_defined()) << text;
  }
  EXPECT_FALSE(value_of("root(x - a; x in [0, 1])", -1e-9, 0.5).is_defined());
}

TEST(Roots, AreNotSmoothAtAnEndOrAKink) {
  EXPECT_EQ(value_of("root(x - a; x in [0, 1])", 0, 0.5).regularity(), Regularity::continuous);
  EXPECT_EQ(value_of("root(2*x + abs(x) - a; x in [-1, 1])", -0.1, 0.1).regularity(),
            Regularity::continuous);
}

TEST(Roots, CanBeIntegrated) {
  const DoubleInterval area =
      value_of("integral(root(w*exp(w) - u; w in [-1/2, 2]); u in [0, exp(1)])");
  EXPECT_TRUE(area.is_defined() && overlap(area, value_of("exp(1) - 1")));
  EXPECT_LT(area.log2_width(), -36);
  // This root has branch points at u = 1/2 +- i/100.
  const DoubleInterval bent =
      value_of("integral(root(x^2 - (u - 1/2)^2 - 1e-4; x in [0, 1]); u in [0, 1])");
  EXPECT_TRUE(overlap(bent, value_of("integral(sqrt((u - 1/2)^2 + 1e-4); u in [0, 1])")));
}

TEST(Extrema, AreNotSmoothWhereTheOptimiserJumpsOrMeetsAnEnd) {
  const std::vector<DoubleInterval> jump =
      series_of("min((x^2 - 1)^2 + a*x; x in [-2, 2])", DoubleInterval::between(-1e-3, 1e-3), 1);
  EXPECT_EQ(jump[0].regularity(), Regularity::continuous);
  EXPECT_TRUE(jump[1].is_defined() && jump[1].contains(DoubleInterval::between(-1, 1)));
  EXPECT_EQ(value_of("min((x - a)^2; x in [0, 1])", -1e-3, 1e-3).regularity(),
            Regularity::continuous);
}

TEST(Extrema, FindANarrowWellAndAKink) {
  const DoubleInterval well = value_of("min(-exp(-1e12*(x - 1/3)^2); x in [0, 1])");
  EXPECT_TRUE(well.contains(-1) && well.hi() < -0.999999);
  const DoubleInterval kink =
      value_of("min(abs(x - 1/4) + abs(y - 1/3); x in [0, 1], y in [0, 1])");
  EXPECT_TRUE(kink.contains(0) && kink.hi() < 1e-9);
}

TEST(Extrema, AreUnknownUnlessAttained) {
  EXPECT_FALSE(value_of("max(x - floor(x); x in [0, 2])").is_defined());
  EXPECT_FALSE(value_of("min(x + 0*log(abs(3*x - 2)); x in [0, 1])").is_defined());
  EXPECT_FALSE(value_of("min(x; x in [1/3, 1/4])").is_defined());
}

TEST(MonotoneMaps, AreBoundedAtCornersOnlyWhereTheyAreMonotone) {
  const std::vector<Expr> x{language::symbol("x"), language::symbol("y")};
  const std::vector<Expr> outputs{language::parse_expression("x*(2.5 - x) - y", x),
                                  language::parse_expression("y*(1.9 - y) + x", x)};
  const arith::roots::System system(compile(outputs, x), {{}, {}});
  const std::vector<DoubleInterval> none, box(2, DoubleInterval::between(0, 1));
  const arith::roots::Equations<DoubleInterval> map{system, none};
  const arith::roots::JacobianSigns jacobian_signs = get_jacobian_signs(map, box, 16);
  EXPECT_EQ(jacobian_signs, (arith::roots::JacobianSigns{1, -1, 1, 0}));
  const std::vector<DoubleInterval> image = image_of(map, box, jacobian_signs, {});
  EXPECT_TRUE(image[0].lo() == -1 && image[0].hi() == 1.5);
  EXPECT_TRUE(image[1].contains(DoubleInterval::between(0, 1.9024)));
}

TEST(LinearSystems, EncloseTheSolutionOfALongChain) {
  constexpr std::uint32_t n = 3000;
  std::mt19937 random;
  arith::roots::Pattern pattern(n);
  std::vector<DoubleInterval> entries, right(n);
  for (std::uint32_t i = 0; i < n; ++i) {
    for (std::uint32_t j = std::max(i, 1U) - 1; j < std::min(i + 2, n); ++j) {
      pattern[i].push_back(j);
      entries.emplace_back(i == j ? 20 : static_cast<int>(random() % 19) - 9);
      right[i] += entries.back() * static_cast<int>(j % 7);
    }
  }
  const std::vector<DoubleInterval> x =
      arith::roots::solve<DoubleInterval>(pattern, entries, right).value();
  for (std::uint32_t j = 0; j < n; ++j)
    ASSERT_TRUE(x[j].contains(static_cast<int>(j % 7)) && x[j].log2_width() < -40) << j;
}

TEST(LinearSystems, RefuseIntervalsThatHoldASingularMatrix) {
  const auto solves = [](double least) {
    const std::vector<DoubleInterval> entries{1, 2, 2, DoubleInterval::between(least, 4.5)};
    return arith::roots::solve<DoubleInterval>(arith::roots::full_pattern(2), entries, {1, 1})
        .has_value();
  };
  EXPECT_TRUE(solves(4.001));
  EXPECT_FALSE(solves(4));
}

}  // namespace
}  // namespace lemmacert::kernel
