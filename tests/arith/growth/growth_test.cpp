#include "arith/asymptotics/asymptotic_bound.h"

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "arith/tape/builder.h"

namespace lemmacert::arith {
namespace {

using Formula = std::function<Value(Value t, Value p)>;

Tape tape_of(const Formula& f) {
  TapeBuilder builder;
  const Value t = builder.input(), p = builder.input(), output = f(t, p);
  return builder.finish({&output, 1});
}

ArbInterval terms_at(const AsymptoticBound<DoubleInterval>& growth, const ArbInterval& t) {
  const HalfLine<ArbInterval> there(t);
  ArbInterval total;
  for (const Term<DoubleInterval>& term : growth.as_terms()) {
    Term<ArbInterval> precise{ArbInterval(term.coefficient)};
    for (std::size_t j = 0; j < Scale::count; ++j)
      precise.exponents[j] = ArbInterval(term.exponents[j]);
    total += there.at_start(precise);
  }
  return total;
}

bool are_apart(const ArbInterval& a, const ArbInterval& b) {
  return (a - b).is_positive() || (a - b).is_negative();
}

/// Compares all that growth says with the tape's own values. Returns how many it had.
int check(const Tape& f, double start, const DoubleInterval& p, bool integer,
          Detail detail = Detail::fine) {
  const AsymptoticBound<DoubleInterval> growth = derive_asymptotic_bounds(
      f, AsymptoticBound<DoubleInterval>::variable(DoubleInterval::point(start), integer, detail),
      {p})[0];
  const std::optional<Envelope<DoubleInterval>> bound = envelope(growth);
  const PrecisionScope precision(128);
  int count = 0;
  for (const double step : {0.0, 1.0, 2.0, 7.0, 60.0, 1000.0, 1e6}) {
    for (const double parameter : {p.lo(), p.hi()}) {
      const ArbInterval t = ArbInterval::point(start + step * (integer ? 1 : 0.71875));
      const ArbInterval value = f.run_once<ArbInterval>({t, ArbInterval::point(parameter)})[0];
      if (!value.is_defined()) continue;
      ++count;
      EXPECT_FALSE(are_apart(value, ArbInterval(growth.range))) << "range at " << t.lo();
      EXPECT_FALSE(are_apart(value, terms_at(growth, t))) << "terms at " << t.lo();
      if (!bound) continue;
      const ArbInterval logarithm = ArbInterval(bound->power) * log(t) +
                                    ArbInterval(bound->linear) * t +
                                    ArbInterval(bound->quadratic) * sqr(t);
      EXPECT_FALSE((abs(value) - ArbInterval(bound->scale) * exp(logarithm)).is_positive())
          << t.lo();
    }
  }
  return count;
}

Value random_formula(std::mt19937& random, Value t, Value p, int depth, std::string& text) {
  constexpr Op unary[] = {
#define LEMMACERT_X(name, operands) Op::name,
      LEMMACERT_FUNCTIONS(LEMMACERT_X)
#undef LEMMACERT_X
          Op::powi,
      Op::powi,
      Op::polygamma,
      Op::neg,
      Op::exp,
      Op::log};
  constexpr Op binary[] = {Op::add, Op::sub, Op::mul, Op::div, Op::add, Op::sub,
                           Op::mul, Op::div, Op::pow, Op::min, Op::max, Op::less};
  if (depth == 0) {
    const Value leaves[] = {t, t, 1 / t, -t, p, t.builder().constant(1), t / 8, p * t};
    const char* names[] = {"t", "t", "1/t", "-t", "p", "1", "t/8", "pt"};
    const std::size_t leaf = random() % std::size(leaves);
    text += names[leaf];
    return leaves[leaf];
  }
  const bool is_unary = random() % 2 == 0;
  const Op op =
      is_unary ? unary[random() % std::size(unary)] : binary[random() % std::size(binary)];
  const int n = op == Op::powi        ? int(random() % 11) - 4
                : op == Op::polygamma ? 1 + int(random() % 3)
                                      : 0;
  text += std::string(name(op)) + (n == 0 ? "" : std::to_string(n)) + "(";
  const Value a = random_formula(random, t, p, depth - 1, text);
  text += is_unary ? "" : ", ";
  const Value b = is_unary ? a : random_formula(random, t, p, int(random() % depth), text);
  text += ")";
  return apply(op, a, b, b, n);
}

TEST(AsymptoticBound, HoldsTheValuesOfRandomFormulas) {
  std::mt19937 random(1);
  int compared = 0;
  for (int run = 0; run < 3000 && !HasFailure(); ++run) {
    std::string text;
    const Tape f =
        tape_of([&](Value t, Value p) { return random_formula(random, t, p, 1 + run % 4, text); });
    const double start = std::array{1.0, 2.0, 5.0, 32.0}[random() % 4];
    const DoubleInterval p =
        std::array{DoubleInterval::between(0.5, 0.75), DoubleInterval::between(-0.25, 2),
                   DoubleInterval(-2)}[random() % 3];
    SCOPED_TRACE(text + " from " + std::to_string(start) + ", p from " + std::to_string(p.lo()));
    compared += check(f, start, p, run % 5 == 0, run % 3 == 0 ? Detail::rough : Detail::fine);
  }
  EXPECT_GT(compared, 20'000);
}

struct Order {
  Formula f;
  double power, linear, quadratic;
};

TEST(AsymptoticBound, FindsTheOrderThroughQuotientsAndCancellation) {
  const Order orders[] = {
      {[](Value t, Value) { return 1 / cosh(t); }, 0, -1, 0},
      {[](Value t, Value) { return 1 - sqr(tanh(t)); }, 0, -2, 0},
      {[](Value t, Value) { return log(cosh(-t)); }, 1, 0, 0},
      {[](Value t, Value) { return log(1 + exp(-t)); }, 0, -1, 0},
      {[](Value t, Value) { return normal_pdf(t) / normal_cdf(-t); }, 1, 0, 0},
      {[](Value t, Value) { return exp(sqr(t) / 4) * normal_pdf(t); }, 0, 0, -0.25},
      {[](Value t, Value) { return 1 - cos(1 / t); }, -2, 0, 0},
      {[](Value t, Value p) { return pow(-p, t); }, 0, std::log(0.75), 0},
      {[](Value t, Value p) { return log(pow(p + 1, t) + pow(3 - 2 * p, t)); }, 1, 0, 0},
      {[](Value t, Value) { return max(t - 3, 0 * t) * abs(sin(t)); }, 1, 0, 0},
  };
  for (const Order& order : orders) {
    SCOPED_TRACE(&order - orders);
    const Tape f = tape_of(order.f);
    const DoubleInterval p = DoubleInterval::between(0.5, 0.75);
    const auto bound = envelope(
        derive_asymptotic_bounds(f, AsymptoticBound<DoubleInterval>::variable(8, true), {p})[0]);
    ASSERT_TRUE(bound);
    EXPECT_NEAR(bound->power.hi(), order.power, 1e-9);
    EXPECT_NEAR(bound->linear.hi(), order.linear, 1e-9);
    EXPECT_NEAR(bound->quadratic.hi(), order.quadratic, 1e-9);
    EXPECT_LT(bound->scale.hi(), 8);
    EXPECT_EQ(check(f, 8, p, true), 14);
  }
}

TEST(AsymptoticBound, GivesNoEnvelopeWhereThereIsAPoleOrNoValueFarOut) {
  const Formula formulas[] = {
      [](Value t, Value) { return 1 / (t - 1'000'000); },
      [](Value t, Value) { return 0 * log(1 - t / 1'000'000); },
      [](Value t, Value) { return sqrt(exp(-t) - Rational(1, 1'000'000)); },
      [](Value t, Value) { return exp(-t) * tan(t); },
      [](Value t, Value p) { return pow(-p, t); },
      [](Value t, Value) { return exp(powi(t, 3) / 1'000'000); },
  };
  for (const Formula& f : formulas) {
    EXPECT_FALSE(envelopes<DoubleInterval>(tape_of(f), {DoubleInterval::point(0.5)}, 1, 8)[0])
        << &f - formulas;
    EXPECT_FALSE(envelopes<ArbInterval>(tape_of(f), {ArbInterval::point(0.5)}, 1, 8)[0])
        << &f - formulas;
  }
}

}  // namespace
}  // namespace lemmacert::arith
