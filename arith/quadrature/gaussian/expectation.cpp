#include "arith/quadrature/gaussian/expectation.h"

#include "arith/deadline.h"
#include "arith/quadrature/gaussian/coarse.h"
#include "arith/quadrature/gaussian/rule.h"
#include "arith/tape/generic_operator.h"

namespace lemmacert::arith::gaussian {
namespace {

bool is_zero(const Jet& jet) { return jet.is_constant() && jet.value().is_zero(); }

/// The coefficients of exp(d t + e t^2 / 2), for the increments of the mean and the variance.
std::vector<Jet> heat_coefficients(const Jet& mean, const Jet& variance) {
  TapeBuilder& builder = mean.builder();
  const Jet d = mean.increment(), e = variance.increment();
  std::vector<Jet> c{Jet(mean.shape(), builder.constant(1)), d};
  for (int j = 2; j <= 2 * mean.shape().order(); ++j) {
    c.push_back(((d * c[j - 1] + e * c[j - 2]) * builder.constant({1, j})).increment());
  }
  return c;
}

/// A product of powers of the increments of the parameters.
struct Monomial {
  std::vector<int> exponents;
  Jet value;
};

/// Those that are not 0, with 1 first.
std::vector<Monomial> monomials(std::span<const Jet> parameters, const Jet& one) {
  std::vector<Monomial> result{{std::vector<int>(parameters.size()), one}};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    for (std::size_t j = 0; j < result.size(); ++j) {
      check_deadline();
      Monomial next{result[j].exponents, (result[j].value * parameters[i].increment()).increment()};
      ++next.exponents[i];
      if (!is_zero(next.value)) result.push_back(std::move(next));
    }
  }
  return result;
}

class Expectation final : public GenericOperator<Expectation> {
 public:
  Expectation(std::shared_ptr<const GaussianIntegrand> body, int order)
      : body_(std::move(body)), order_(order) {}

  std::size_t output_count() const override { return order_ + 1; }

  /// The heat equation, for each Taylor coefficient of the body in its parameters.
  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    std::vector<Value> values;
    for (const Jet& argument : arguments) values.push_back(argument.value());
    const std::vector<Jet> heat = heat_coefficients(arguments[0], arguments[1]);
    std::vector<Jet> results;
    for (const auto& [exponents, monomial] : monomials(arguments.subspan(2), heat[0])) {
      const auto body = results.empty() ? body_ : body_->coefficient(exponents);
      if (!body) continue;
      std::vector<Jet> factors;
      factors.reserve(heat.size());
      for (const Jet& c : heat) factors.push_back((monomial * c).increment());
      while (factors.size() > 1 && is_zero(factors.back())) factors.pop_back();
      const std::vector<Value> d =
          expectation(body, values, order_ + static_cast<int>(factors.size()) - 1);
      for (int k = 0; k <= order_; ++k) {
        if (body == body_) results.emplace_back(monomial.shape(), d[k]);
        for (std::size_t j = 0; j < factors.size(); ++j) {
          results[k] = results[k] + (factors[j] * d[k + j]).increment();
        }
      }
    }
    return results;
  }

  /// The integral over real u of g(mean + u) against the density of u is holomorphic for Re v > 0.
  /// With t = Im v / Re v, that density is the one of variance (1 + t^2) Re v, times
  /// sqrt(1 - it) exp(i t z^2 / 2) at its score z.
  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    TapeBuilder& outer = arguments[0].re.builder();
    TapeBuilder builder;
    std::vector<Complex> inputs{{builder.input(), builder.zero()}};
    std::vector<Value> values;
    const auto input = [&](Value value) {
      if (value.is_zero()) return builder.zero();
      values.push_back(value);
      return builder.input();
    };
    for (const auto& [re, im] : arguments) {
      const Value real_part = input(im.is_zero() ? held_constant(re) : re);
      inputs.push_back({real_part, input(im)});
    }
    const auto [re, im] = arguments[1];
    const Value tilt = im.is_zero() ? im : im / re;
    const Value deviation = im.is_zero() ? held_constant(sqrt(re)) : sqrt(re * (1 + sqr(tilt)));
    inputs.insert(inputs.begin() + 3, {input(deviation), builder.zero()});
    const Complex turn = phase(inputs[0].re, input(tilt));

    std::vector<Value> parts;
    for (int k = 0; k <= order_; ++k) {
      const Complex g = arith::continuation(body_->standardised(k), inputs)[0];
      parts.push_back(im.is_zero() ? g.re : g.re * turn.re - g.im * turn.im);
      parts.push_back(im.is_zero() ? g.im : g.re * turn.im + g.im * turn.re);
    }
    parts = outer.call(coarse_operator(builder.finish(parts)), values);
    std::vector<Complex> results;
    for (std::size_t i = 0; i < parts.size(); i += 2) results.push_back({parts[i], parts[i + 1]});
    return results;
  }

 private:
  friend class GenericOperator<Expectation>;

  /// sqrt(1 - it) exp(i t z^2 / 2).
  static Complex phase(Value z, Value t) {
    const Value size = sqrt(sqrt(1 + sqr(t))), angle = (t * sqr(z) - atan(t)) / 2;
    return {size * cos(angle), size * sin(angle)};
  }

  template <class T>
  Columns<T> run_in(const Columns<T>& arguments, std::size_t lanes, Accuracy accuracy) const {
    Rule<T> rule(*body_, order_, accuracy);
    Columns<T> results(output_count(), std::vector<T>(lanes));
    Box<T> box{{}, {}, std::vector<T>(body_->parameter_count())};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (std::same_as<T, ArbInterval> || !box.parameters.empty()) check_deadline();
      box.mean = arguments[0][lane];
      box.variance = arguments[1][lane];
      for (std::size_t i = 2; i < arguments.size(); ++i) box.parameters[i - 2] = arguments[i][lane];
      for (std::size_t k = 0; T& value : rule.run(box)) results[k++][lane] = std::move(value);
    }
    return results;
  }

  template <class T>
  std::vector<AsymptoticBound<T>> growth_in(std::span<const AsymptoticBound<T>> arguments) const {
    std::vector<AsymptoticBound<T>> standard(arguments.begin(), arguments.end()), results;
    standard.insert(standard.begin() + 2, sqrt(arguments[1]));
    for (int k = 0; k <= order_; ++k) {
      results.push_back(expectation_growth<T>(body_->standardised(k), standard)[0]);
    }
    return results;
  }

  std::shared_ptr<const GaussianIntegrand> body_;
  int order_;
};

}  // namespace

std::vector<Value> expectation(std::shared_ptr<const GaussianIntegrand> body,
                               std::span<const Value> arguments, int order) {
  return arguments[0].builder().call(std::make_shared<const Expectation>(std::move(body), order),
                                     arguments);
}

}  // namespace lemmacert::arith::gaussian
