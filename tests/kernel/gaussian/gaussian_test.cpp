#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <thread>

#include "arith/quadrature/gaussian/expectation.h"
#include "arith/tape/complex.h"
#include "arith/tape/jet.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "language/claim.h"

namespace lemmacert::kernel {
namespace {

using namespace arith;

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A tape in m, v and p.
Tape tape_of(const std::string& text) {
  const std::vector<Expr> symbols{language::symbol("m"), language::symbol("v"),
                                  language::symbol("p")};
  const Expr e = identities::lower(language::parse_expression(text, symbols));
  return compile({&e, 1}, symbols);
}

/// The rule alone, with no change of variable and no other method behind it, for a body in p and m.
Tape rule_for(const std::string& body) {
  TapeBuilder inner;
  const Value x = inner.input();
  const bool has_parameter =
      tape_of(body).run_once<DoubleInterval>({1, 1, DoubleInterval::unknown()})[0].regularity() ==
      Regularity::unknown;
  const Value p = has_parameter ? inner.input() : inner.zero();
  const Tape g = inner.finish(inner.embed(tape_of(body), std::vector{x, inner.zero(), p}));
  TapeBuilder builder;
  const std::vector<Value> inputs = builder.inputs(3);
  return builder.finish(
      gaussian::expectation(std::make_shared<const gaussian::GaussianIntegrand>(g),
                            std::span(inputs).first(g.input_count() + 1)));
}

Tape jets_of(const Tape& tape, int order) {
  const JetShape& shape = JetShape::of(3, order);
  TapeBuilder builder;
  std::vector<Jet> inputs;
  inputs.reserve(3);
  for (int i = 0; i < 3; ++i) inputs.push_back(Jet::variable(shape, builder.input(), i));
  const Jet jet = expand(tape, inputs)[0];
  std::vector<Value> outputs;
  for (std::size_t i = 0; i < shape.size(); ++i) outputs.push_back(jet[i]);
  return builder.finish(outputs);
}

template <class T>
std::vector<T> run(const Tape& tape, const std::vector<DoubleInterval>& box, int bits = 46) {
  return tape.run_once(std::vector<T>(box.begin(), box.end()), {bits});
}

std::vector<DoubleInterval> point(double m, double v, double p = 0) {
  return {DoubleInterval::point(m), DoubleInterval::point(v), DoubleInterval::point(p)};
}

/// Whether `enclosure` holds the value of a closed form, known far more exactly.
template <class T>
bool holds(const T& enclosure, const ArbInterval& exact) {
  const PrecisionScope scope(4000);
  return exact.is_finite() && enclosure.is_defined() &&
         (ArbInterval(enclosure) - exact).contains(0);
}

std::vector<ArbInterval> exactly(const Tape& tape, const std::vector<DoubleInterval>& at,
                                 long bits = 300) {
  const PrecisionScope scope(bits);
  return run<ArbInterval>(tape, at);
}

struct ClosedForm {
  const char* body;  ///< With m for the draw.
  const char* value;
};

constexpr ClosedForm closed_forms[] = {
    {"cos(m)", "exp(-v/2)*cos(m)"},
    {"exp(m)", "exp(m + v/2)"},
    {"normal_cdf(m)", "normal_cdf(m/sqrt(1 + v))"},
    {"m^4", "m^4 + 6*m^2*v + 3*v^2"},
    {"exp(-p*m^2)", "exp(-p*m^2/(1 + 2*p*v))/sqrt(1 + 2*p*v)"},
    {"tanh(m)^2 + sech(m)^2*(1 + 0*log(cosh(m)))", "1"},
};

TEST(Gaussian, PointsMatchClosedForms) {
  for (const auto& [body, value] : closed_forms) {
    const Tape rule = rule_for(body), exact = tape_of(value);
    for (const double v : {0.0, 1e-40, 1e-9, 1e-4, 0.01, 0.7, 1.0, 9.0}) {
      for (const double m : {0.0, -0.3, 2.0}) {
        SCOPED_TRACE(testing::Message() << body << " at " << m << ", " << v);
        const std::vector<DoubleInterval> at = point(m, v, 0.5);
        const ArbInterval expected = exactly(exact, at)[0];
        const double scale = std::max(expected.log2_magnitude(), 0.0);
        const DoubleInterval fast = run<DoubleInterval>(rule, at)[0];
        EXPECT_TRUE(fast.is_smooth() && holds(fast, expected));
        EXPECT_LT(fast.log2_width(), scale - 39);
        // At a low accuracy the bound on the rule's own error is what holds the value.
        EXPECT_TRUE(holds(run<DoubleInterval>(rule, at, 12)[0], expected));
        const PrecisionScope scope(128);
        const ArbInterval precise = run<ArbInterval>(rule, at, 100)[0];
        EXPECT_TRUE(precise.is_smooth() && holds(precise, expected));
        EXPECT_LT(precise.log2_width(), scale - 94);
      }
    }
  }
}

template <class T>
void check_jets_on_boxes(int trials) {
  std::mt19937 random(7);
  const auto unit = [&] { return (random() % 1024) / 1024.0; };
  for (const auto& [body, value] : closed_forms) {
    const Tape rule = jets_of(rule_for(body), 3), exact = jets_of(tape_of(value), 3);
    for (int trial = 0; trial < trials; ++trial) {
      const double width = trial % 4 == 0 ? 0 : std::ldexp(1, -(trial % 11));
      const double m = 4 * unit() - 2, p = 0.25 + unit();
      const double v = trial % 5 == 0 ? 0 : std::exp2(16 * unit() - 14);
      SCOPED_TRACE(testing::Message() << body << " at " << m << ", " << v << " + " << width);
      const std::vector<T> box = run<T>(
          rule, {DoubleInterval::between(m, m + width), DoubleInterval::between(v, v + width),
                 DoubleInterval::between(p, p + width / 8)});
      ASSERT_TRUE(box[0].is_smooth());
      for (int corner = 0; corner < 4; ++corner) {
        const double across = corner % 2 * width, up = corner < 2 ? 0 : width;
        const std::vector<ArbInterval> expected =
            exactly(exact, point(m + across, v + up, p + across / 8));
        for (std::size_t i = 0; i < box.size(); ++i) EXPECT_TRUE(holds(box[i], expected[i])) << i;
      }
      if (width == 0) {
        for (const T& x : box) EXPECT_LT(x.log2_width(), std::max(x.log2_magnitude(), 0.0) - 6);
      }
    }
  }
}

TEST(Gaussian, FastJetsOnBoxesHoldTheirCorners) { check_jets_on_boxes<DoubleInterval>(44); }
TEST(Gaussian, PreciseJetsOnBoxesHoldTheirCorners) { check_jets_on_boxes<ArbInterval>(6); }

TEST(Gaussian, AgreesWithAdaptiveQuadrature) {
  for (const std::string body :
       {"log(cosh(m))", "atan(m)*sin(3*m)", "normal_cdf(m)^(1/3)",
        "(normal_pdf(m)/normal_cdf(-m))^2", "log1p(exp(m))^3", "1/(cosh(m)^2 - 2/3)"}) {
    const Tape rule = rule_for(body);
    const Tape integral =
        tape_of("integral(" + body + "*normal_pdf((m - p)/sqrt(v))/sqrt(v); m in (-inf, inf))");
    for (const double v : {0.05, 2.0}) {
      const PrecisionScope scope(80);
      const ArbInterval expected = run<ArbInterval>(integral, point(0, v, 0.4), 56)[0];
      ASSERT_LT(expected.log2_width(), -44) << body;
      for (const int bits : {12, 24, 46}) {
        const DoubleInterval value = run<DoubleInterval>(rule, point(0.4, v), bits)[0];
        EXPECT_TRUE(holds(value, expected)) << body;
        EXPECT_LT(value.log2_width(), 10 - bits) << body;
      }
    }
  }
}

TEST(Gaussian, BoxesAreNearlyAsNarrowAsTheRange) {
  const Tape rule = rule_for("tanh(m)^2");
  for (const double v : {0.0, 0.01, 1.0, 20.0}) {
    for (const double width : {1.0 / 64, 1e-4, 1e-8}) {
      const DoubleInterval box =
          run<DoubleInterval>(rule, {DoubleInterval::between(0.25, 0.25 + width),
                                     DoubleInterval::between(v, v + width), 0})[0];
      const DoubleInterval range =
          hull(run<DoubleInterval>(rule, point(0.25, v))[0],
               run<DoubleInterval>(rule, point(0.25 + width, v + width))[0]);
      EXPECT_TRUE(box.is_smooth() && box.contains(range)) << v << " + " << width;
      EXPECT_LT(box.log2_width(), range.log2_width() + 0.3) << v << " + " << width;
    }
  }
}

TEST(Gaussian, APointMassIsSmoothForWideMeans) {
  const DoubleInterval value =
      run<DoubleInterval>(rule_for("tanh(m)^2"), {DoubleInterval::between(1, 8), 0, 0})[0];
  EXPECT_TRUE(value.is_smooth() && value.lo() > 0.58 && value.lo() < 0.5801 && value.hi() <= 1);
}

TEST(Gaussian, UnboundedBoxesGiveTheRangeOfTheBody) {
  const DoubleInterval all = run<DoubleInterval>(
      rule_for("tanh(m)^2"),
      {DoubleInterval::between(-infinity, infinity), DoubleInterval::between(0, infinity), 0})[0];
  EXPECT_TRUE(all.is_defined() && all.lo() == 0 && all.hi() == 1);
}

TEST(Gaussian, NearPolesAndLargeVariances) {
  const Tape exact = tape_of("sqrt(pi/(2*v))*exp(p^2/(2*v))*erfc(p/sqrt(2*v))/p");
  const Tape rule = rule_for("1/(p^2 + m^2)");
  for (const auto& at : {point(0, 1, 0.05), point(0, 1000, 1), point(0, 1e-3, 0.01)}) {
    for (const int bits : {12, 46}) {
      const DoubleInterval value = run<DoubleInterval>(rule, at, bits)[0];
      EXPECT_TRUE(holds(value, exactly(exact, at)[0]));
      EXPECT_LT(value.log2_width(), value.log2_magnitude() - bits + 14);
    }
  }
  const Tape general = tape_of("E[1/(p^2 + x^2); x ~ normal(m, var = v)]");
  const DoubleInterval spike = run<DoubleInterval>(general, point(0, 1, 1e-6))[0];
  EXPECT_TRUE(holds(spike, exactly(exact, point(0, 1, 1e-6))[0]));
  EXPECT_LT(spike.log2_width(), spike.log2_magnitude() - 20);
}

TEST(Gaussian, WhatTheNodesMissIsStillEnclosed) {
  const Tape exact = tape_of("exp(-p/(1 + 2*p*v)*m^2)/sqrt(1 + 2*p*v)");
  for (const double p : {1e2, 1e4}) {
    const std::vector<DoubleInterval> at = point(0.3, 1, p);
    EXPECT_TRUE(
        holds(run<DoubleInterval>(rule_for("exp(-p*m^2)"), at, 12)[0], exactly(exact, at)[0]));
  }
  const ArbInterval far = run<ArbInterval>(rule_for("exp(40*m - 800)"), point(0, 1))[0];
  EXPECT_TRUE(far.contains(1));
  EXPECT_LT(far.log2_width(), -36);
  const DoubleInterval overflowing =
      run<DoubleInterval>(rule_for("exp(40*m - 800)"), point(0, 1))[0];
  EXPECT_TRUE(overflowing.contains(1));
  EXPECT_TRUE(holds(run<ArbInterval>(rule_for("exp(-(m - 30)^2)"), point(0, 1))[0],
                    exactly(tape_of("exp(-300)/sqrt(3)"), point(0, 1))[0]));
  // Nearly all of this mean, which is above 10^18, lies beyond the widest window.
  const Tape bump = rule_for("sqrt(1 + exp(90000 - 1000*(m - 300)^2))");
  EXPECT_GT(run<ArbInterval>(bump, point(0, 1))[0].hi(), 1e18);
}

TEST(Gaussian, UndefinedExpectationsAreUnknown) {
  const auto is_defined = [](const char* body, DoubleInterval m, DoubleInterval v) {
    return run<DoubleInterval>(rule_for(body), {m, v, 0})[0].is_defined() ||
           run<ArbInterval>(rule_for(body), {m, v, 0})[0].is_defined();
  };
  EXPECT_TRUE(is_defined("exp(m^2)", 0, DoubleInterval::point(0.375)));
  EXPECT_FALSE(is_defined("exp(m^2)", 0, DoubleInterval::point(0.5)));
  EXPECT_FALSE(is_defined("exp(m^2)", 0, DoubleInterval::between(0.25, 0.5)));
  EXPECT_FALSE(is_defined("exp(m^4/1e9)", 0, DoubleInterval::point(1e-6)));
  EXPECT_FALSE(is_defined("tanh(m)", 0, DoubleInterval::between(-1e-300, 1)));
  EXPECT_FALSE(is_defined("1/(m - 1000)", 0, 1));
  EXPECT_FALSE(is_defined("log(m)", 1000, DoubleInterval::point(1e-6)));
  EXPECT_FALSE(is_defined("log(m)", 1000, DoubleInterval::between(0, 1e-6)));
  EXPECT_TRUE(is_defined("log(m)", 1000, 0));
  EXPECT_FALSE(run<DoubleInterval>(rule_for("sqrt(m^2)"), {0, DoubleInterval::between(0, 1), 0})[0]
                   .is_smooth());
}

TEST(Gaussian, ReachesHundredsOfDigits) {
  const PrecisionScope scope(1030);
  for (const auto& at : {point(0.25, 2), point(1e9, 1e-60)}) {
    const ArbInterval value = run<ArbInterval>(rule_for("cos(m)"), at, 1000)[0];
    EXPECT_TRUE(holds(value, exactly(tape_of("exp(-v/2)*cos(m)"), at, 1200)[0]));
    EXPECT_LT(value.log2_width(), -990);
  }
}

TEST(Gaussian, ResultsDependOnNeitherLanesNorThreads) {
  Columns<DoubleInterval> lanes{{}, {}, {0}};
  for (int k = 1; k <= 100; ++k) {
    lanes[0].push_back(DoubleInterval(k) / 40);
    lanes[1].push_back(DoubleInterval(k * k) / 500);
  }
  const Tape shared = rule_for("log(cosh(m))");
  Columns<DoubleInterval> first, second;
  std::thread other([&] { second = shared.run(lanes); });
  first = shared.run(lanes);
  other.join();
  const Tape fresh = rule_for("log(cosh(m))");
  for (int i = 99; i >= 0; --i) {
    const DoubleInterval alone = fresh.run_once<DoubleInterval>({lanes[0][i], lanes[1][i], 0})[0];
    for (const DoubleInterval& value : {first[0][i], second[0][i]}) {
      EXPECT_TRUE(value.lo() == alone.lo() && value.hi() == alone.hi()) << i;
    }
  }
}

TEST(Gaussian, ContinuationHoldsTheClosedForm) {
  TapeBuilder builder;
  const std::vector<Value> in = builder.inputs(6);
  const std::vector<Complex> z{{in[0], in[1]}, {in[2], in[3]}, {in[4], in[5]}};
  const auto parts = [&](const Tape& tape) {
    const Complex w = continuation(tape, z)[0];
    return builder.finish(std::vector{w.re, w.im});
  };
  const Tape rule = parts(tape_of("E[x*sin(x)*cos(p*x); x ~ normal(m, var = v)]"));
  const Tape exact = parts(tape_of(
      "sum(exp(-v*(1 + s*p)^2/2)*(m*sin((1 + s*p)*m) + v*(1 + s*p)*cos((1 + s*p)*m))*s^2; s in "
      "-1..1)/2"));
  const auto at = [](double y, double w) {
    return std::vector<DoubleInterval>{
        1, DoubleInterval::point(y), DoubleInterval::point(0.0625), DoubleInterval::point(w), 1, 0};
  };
  for (const auto& box : {at(0.5, 0), at(0, 0.03125), at(-0.25, -0.015625)}) {
    const std::vector<DoubleInterval> value = run<DoubleInterval>(rule, box);
    for (const int i : {0, 1}) {
      EXPECT_TRUE(value[i].is_smooth() && holds(value[i], exactly(exact, box)[i]));
      EXPECT_LT(value[i].log2_width(), -1);
    }
  }
  std::vector<DoubleInterval> around_zero = at(0, 0);
  around_zero[2] = DoubleInterval::between(0, 1);
  EXPECT_FALSE(run<DoubleInterval>(rule, around_zero)[0].is_smooth());
}

/// Each side in m, v and p.
void expect_equal(const std::string& expectation, const std::string& value, int bits = 36) {
  const std::vector<DoubleInterval> at = point(0.25, 0.5, 0.75);
  const DoubleInterval result = run<DoubleInterval>(tape_of(expectation), at, bits + 6)[0];
  const PrecisionScope scope(80);
  EXPECT_TRUE(holds(result, run<ArbInterval>(tape_of(value), at, 60)[0])) << expectation;
  EXPECT_LT(result.log2_width(), -bits) << expectation;
}

TEST(TraceNormal, MovesParametersIntoTheLaw) {
  expect_equal("E[(x - p)^4; x ~ normal(m, var = v)]", "(m - p)^4 + 6*(m - p)^2*v + 3*v^2");
  expect_equal("E[(z + p)^3*exp(m + p*z); z ~ normal()]", "exp(m + p^2/2)*(8*p^3 + 6*p)");
  expect_equal("E[x^2*cos(p*x); x ~ normal(m, var = v)]",
               "exp(-p^2*v/2)*((v + m^2 - p^2*v^2)*cos(p*m) - 2*m*p*v*sin(p*m))");
  expect_equal("E[(cos(2*(m + p*z) + 1) - v*cos(z))^2; z ~ normal()]",
               "(1 + exp(-8*p^2)*cos(4*m + 2))/2 + v^2*(1 + exp(-2))/2"
               " - v*cos(2*m + 1)*(exp(-(2*p + 1)^2/2) + exp(-(2*p - 1)^2/2))");
  expect_equal("E[z*tanh(m + p*z); z ~ normal()]", "p*(1 - E[tanh(x)^2; x ~ normal(m, sd = p)])");
  expect_equal("E[abs(x); x ~ normal(0, var = v)]", "sqrt(2*v/pi)");
}

TEST(TraceNormal, KeepsTheDomain) {
  const auto on = [](const char* text, DoubleInterval v, DoubleInterval p) {
    return run<DoubleInterval>(tape_of(text), {0, v, p})[0];
  };
  const char* const scaled = "E[tanh(sqrt(v)*sqrt(p)*z)^4; z ~ normal()]";
  EXPECT_TRUE(on(scaled, DoubleInterval::between(0, 0.01), 1).is_smooth());
  EXPECT_FALSE(on(scaled, -1, -1).is_defined());
  EXPECT_FALSE(on("E[x; x ~ normal(0, var = v)]", -1, 1).is_defined());
  EXPECT_FALSE(on("E[tanh(p*x); x ~ normal(0, var = v)]", -1, 0).is_defined());
  EXPECT_FALSE(on("E[log(p)*x; x ~ normal()]", 1, -1).is_defined());
  EXPECT_FALSE(on("E[1; x ~ normal(log(p), var = 1)]", 1, -1).is_defined());
  EXPECT_FALSE(on("E[x*exp(p*x^2); x ~ normal()]", 1, 1).is_defined());
}

TEST(TraceNormal, Nests) {
  expect_equal("E[cos(x + p*y); x ~ normal(m, var = v), y ~ normal()]", "exp(-(v + p^2)/2)*cos(m)");
  expect_equal("E[cos(x + y + z); x ~ normal(m, var = v), y ~ normal(), z ~ normal()]",
               "exp(-1 - v/2)*cos(m)", 24);
  expect_equal("E[tanh(x)^2*sech(x + y)^2 + tanh(x)^2*tanh(x + y)^2; x ~ normal(), y ~ normal()]",
               "E[tanh(x)^2; x ~ normal()]", 24);
  expect_equal("E[log(E[cosh(y); y ~ normal(x, var = p)]); x ~ normal(m, var = v)]",
               "p/2 + E[log(cosh(x)); x ~ normal(m, var = v)]");
  expect_equal("integral(E[cos(x); x ~ normal(m, var = t)]; t in [0, 1])",
               "2*(1 - exp(-1/2))*cos(m)", 30);
}

TEST(TraceNormal, MatchesReferenceValues) {
  const std::pair<const char*, const char*> references[] = {
      {"E[tanh(x)^2; x ~ normal(0, var = 1e-6)]", "0.000000999998000005666646000092132848"},
      {"E[tanh(x)^2; x ~ normal(0, var = 1)]", "0.394294490397841174416459772444"},
      {"E[tanh(x)^2; x ~ normal(1/4, var = 1e6)]", "0.999202115792247586529713954868"},
      {"E[log(cosh(x)); x ~ normal(1/4, var = 1)]", "0.393436557221086605460986199063"},
  };
  const PrecisionScope scope(120);
  for (const auto& [text, digits] : references) {
    const ArbInterval value = run<ArbInterval>(tape_of(text), point(0, 0), 96)[0];
    EXPECT_LT((value / ArbInterval(*Rational::parse(digits)) - 1).log2_magnitude(), -84) << text;
  }
}

}  // namespace
}  // namespace lemmacert::kernel
