#include "identities/algebra.h"
#include "identities/derivative.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "tests/lemmas/oracle/draws.h"

namespace lemmacert::oracle {
namespace {

using arith::ArbInterval;
using arith::DoubleInterval;
using language::symbol;

bool agree(const Reading& a, const Reading& b) {
  return (a.value - b.value).abs() <= a.error + b.error;
}

TEST(Reference, KnowsValuesDomainsAndItsLimits) {
  const auto read = [](const char* text) { return reference(parse(text)); };
  for (const char* zero :
       {"gamma(1/2)^2 - pi", "erf(erfinv(1/3)) - 1/3", "sum(1/factorial(k); k in 0..inf) - exp(1)",
        "integral(4/(1 + t^2); t in [0, 1]) - pi", "E[cos(t); t ~ normal()] - exp(-1/2)",
        "E[t^2; t ~ poisson(2)] - 6", "root(t^2 - 2; t in [0, 2]) - sqrt(2)",
        "max(t - t^2; t in [0, 1]) - 1/4", "min(t - t^2; t in [0, 2]) + 2"}) {
    const Reading reading = read(zero);
    EXPECT_TRUE(reading.is_known() && reading.value.abs() <= reading.error) << zero;
    EXPECT_LT(reading.error.approximate(), 1e-10) << zero;
  }
  EXPECT_TRUE(read("exp(1e-30) <= 1 + 1e-30").is_false());
  EXPECT_TRUE(read("sqrt(3 - pi)").is_undefined());
  EXPECT_EQ(read("1/sin(pi)").status, Reading::Status::unsure);
}

bool may_hold(const ArbInterval& enclosure, const Reading& reading) {
  const arith::PrecisionScope precision(400);
  return !(enclosure - ArbInterval(reading.value + reading.error)).is_positive() &&
         !(enclosure - ArbInterval(reading.value - reading.error)).is_negative();
}

/// Checks the enclosures, in both types, over the least box around two points.
void check_box(const Expr& f, const Domain& domain, const Point& a, const Point& b, Tally& tally) {
  std::vector<Expr> symbols;
  std::vector<DoubleInterval> fast;
  std::vector<ArbInterval> precise;
  for (const Variable& variable : domain.variables) {
    const Rational &from = *a.at(variable.symbol).number(), &to = *b.at(variable.symbol).number();
    symbols.push_back(variable.symbol);
    fast.push_back(hull(DoubleInterval(from), DoubleInterval(to)));
    precise.push_back(hull(ArbInterval(from), ArbInterval(to)));
  }
  const Expr lowered = identities::lower(f);
  const arith::Tape tape = kernel::compile({&lowered, 1}, symbols);
  const arith::DeadlineScope deadline(arith::deadline_after(std::chrono::milliseconds(200)));
  const std::array enclosures = {ArbInterval(tape.run_once(fast)[0]), tape.run_once(precise)[0]};
  EXPECT_FALSE(enclosures[0].is_defined() && enclosures[1].is_defined() &&
               !(enclosures[0] - enclosures[1]).contains(0))
      << "the two types disagree on " << to_text(f) << " from" << describe(a) << describe(b);
  Point middle;
  for (const Expr& s : symbols) middle[s] = (a.at(s) + b.at(s)) / 2;
  for (const Point& point : {a, b, middle}) {
    const Reading reading = reference(f, point);
    for (const ArbInterval& enclosure : enclosures) {
      EXPECT_FALSE(reading.is_undefined() ? enclosure.is_defined()
                                          : reading.is_known() && !may_hold(enclosure, reading))
          << to_text(f) << describe(point) << " is " << reading.value.approximate() << ", not in ["
          << enclosure.lo() << ", " << enclosure.hi() << "] from" << describe(a) << describe(b);
      if (reading.is_known() && enclosure.is_finite()) ++tally["finite enclosures compared"];
    }
    if (a == b) break;
  }
}

TEST(Oracle, EnclosuresContainTheReference) {
  for_each_draw(300, [](Generator& generator, Tally& tally) {
    const Domain domain = generator.domain();
    const Expr f = parse(generator.expression(3));
    const std::vector<Point> points = generator.points(domain, 3);
    check_box(f, domain, points[0], points[0], tally);
    check_box(f, domain, points[1], points[2], tally);
  });
}

TEST(Oracle, RewritesKeepValueAndDomain) {
  for_each_draw(300, [](Generator& generator, Tally& tally) {
    const Domain domain = generator.domain();
    const Expr f = identities::lower(parse(generator.expression(3)));
    const identities::AssumptionQuery nothing{[](const Expr&) { return false; }, {}};
    const std::array forms = {simplify(f, nothing), factor(f, nothing), parse(to_text(f))};
    for (const Point& point : generator.points(domain, f.has_binder() ? 1 : 6)) {
      const Reading before = reference(f, point);
      for (const Expr& form : forms) {
        if (!before.is_known() || form == f) continue;
        const Reading after = reference(form, point);
        EXPECT_FALSE(after.is_undefined() || (after.is_known() && !agree(before, after)))
            << to_text(f) << " became " << to_text(form) << describe(point);
        if (after.is_known()) ++tally["values compared"];
      }
    }
  });
}

/// How far a difference quotient is from `slope`, beyond what rounding explains.
std::optional<Rational> mismatch(const Expr& f, Point point, const Reading& slope,
                                 const Rational& step) {
  const Reading here = reference(f, point);
  point[symbol("x")] = point[symbol("x")] + step;
  const Reading there = reference(f, point);
  if (!here.is_known() || !there.is_known()) return std::nullopt;
  // The floor of a huge value jumps many times within one step.
  if (here.value.abs() > Rational(2).pow(60)) return std::nullopt;
  return ((there.value - here.value) / step - slope.value).abs() -
         (here.error + there.error) / step.abs() - slope.error;
}

TEST(Oracle, DifferenceQuotientsApproachTheDerivative) {
  for_each_draw(300, [](Generator& generator, Tally& tally) {
    const Domain domain = generator.domain();
    const Expr f = identities::lower(parse(generator.expression(3)));
    const Expr formula = identities::derivative(f, symbol("x"));
    // Steps are far below the scale of any point drawn, which integrals are too coarse for.
    if (f.contains(language::Kind::integral) || f.contains(language::Kind::expectation)) return;
    for (const Point& point : generator.points(domain, 4)) {
      const Reading slope = reference(formula, point);
      if (!slope.is_known()) continue;
      const Rational side = generator.below(2) == 0 ? 1 : -1;
      const auto coarse = mismatch(f, point, slope, side * Rational(2).pow(-150));
      const auto fine = mismatch(f, point, slope, side * Rational(2).pow(-220));
      if (!coarse || !fine) continue;
      EXPECT_TRUE(*fine <= 0 || *fine < *coarse / 2)
          << to_text(f) << " gave " << to_text(formula) << describe(point);
      ++tally["slopes compared"];
    }
  });
}

}  // namespace
}  // namespace lemmacert::oracle
