#pragma once

#include <utility>

#include "arith/interval/dot.h"
#include "arith/quadrature/indices.h"

// With D the forward difference, D f(k) = f(k + 1) - f(k), the j-th derivative of an expectation is
//     E D^j f in the mean of a Poisson law,
//     n (n - 1) ... (n - j + 1) E D^j f in p, where E is now over n - j trials, for a binomial law.
// These hold at the edge of the parameter's range too. So each operator gives expectations of
// differences of its body's outputs, and expands into another of its kind.

namespace lemmacert::arith {

/// No more terms of a law than this are summed.
constexpr long max_window = 1L << 20;

/// The derivative of this order, in the law's parameter, of the expectation of that output.
struct Moment {
  std::size_t output;
  int order;
  friend auto operator<=>(const Moment&, const Moment&) = default;
};

/// The sum of weights times values, as a centre and the sum of weights times deviations from it.
/// Wide weights then cost only as much as the values vary.
template <class T>
struct Mean {
  T centre, rest;

  Mean(std::span<const T> weights, std::span<const T> values, bool is_wide, std::size_t mode) {
    while (weights.size() > 1 && weights.back().is_zero())
      weights = weights.first(weights.size() - 1);
    std::size_t first = 0;
    while (first + 1 < weights.size() && weights[first].is_zero()) ++first;
    weights = weights.subspan(first);
    if (!is_wide) {
      rest = dot(weights, values.subspan(first, weights.size()));
      return;
    }
    centre = values[mode].midpoint().with_regularity(Regularity::smooth);
    std::vector<T> deviations;
    for (const T& value : values.subspan(first, weights.size()))
      deviations.push_back(value - centre);
    rest = dot(weights, deviations);
  }
};

/// Hands out differences of columns, for moments in increasing order.
template <class T>
class Differences {
 public:
  explicit Differences(Columns<T> columns)
      : columns_(std::move(columns)), orders_(columns_.size()) {}

  const std::vector<T>& of(const Moment& moment) {
    std::vector<T>& column = columns_[moment.output];
    for (int& order = orders_[moment.output]; order < moment.order; ++order) {
      for (std::size_t i = 0; i + 1 < column.size(); ++i) column[i] = column[i + 1] - column[i];
    }
    return column;
  }

 private:
  Columns<T> columns_;
  std::vector<int> orders_;
};

/// What both laws share. The last argument of the domain is the one with derivatives.
template <class Law>
class CountExpectation : public Reduction<Law> {
 public:
  /// The moments are sorted.
  CountExpectation(Tape f, std::vector<Moment> moments)
      : Reduction<Law>(std::move(f), Law::domain_size), moments_(std::move(moments)) {
    for (const Moment& moment : moments_) top_order_ = std::max(top_order_, moment.order);
  }

  std::size_t output_count() const override { return moments_.size(); }

  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    const Jet& rate = arguments[Law::domain_size - 1];
    const JetShape& shape = rate.shape();
    BodyBuilder builder(rate.builder());
    const std::vector<Value> coefficients =
        builder.expand(this->body().tape(), shape, arguments.subspan(Law::domain_size));
    const int steps = rate.is_constant() ? 0 : shape.order();
    // Calls visit(result, step, monomial, moment) for each moment of the coefficients that is
    // needed.
    const auto for_each = [&](auto visit) {
      for (std::size_t j = 0; j < moments_.size(); ++j) {
        for (std::size_t i = 0; i < shape.size(); ++i) {
          const std::size_t output = moments_[j].output * shape.size() + i;
          if (i > 0 && coefficients[output].is_zero()) continue;
          for (int step = 0; step <= std::min(steps, shape.order() - shape.degree(i)); ++step) {
            visit(j, step, i, Moment{output, moments_[j].order + step});
          }
        }
      }
    };
    std::map<Moment, Value> values;
    for_each([&](std::size_t, int, std::size_t, Moment moment) { values[moment]; });
    std::vector<Value> domain;
    for (const Jet& argument : arguments.first(Law::domain_size))
      domain.push_back(argument.value());
    trace(builder, coefficients, domain, values);

    const Jet zero(shape, rate.builder().zero());
    std::vector<std::vector<Jet>> series(moments_.size(), std::vector<Jet>(steps + 1, zero));
    for_each([&](std::size_t j, int step, std::size_t i, Moment moment) {
      series[j][step].set(i, values[moment] / Rational::factorial(step));
    });
    std::vector<Jet> results;
    results.reserve(series.size());
    for (const std::vector<Jet>& terms : series) results.push_back(horner(terms, rate.increment()));
    return results;
  }

  /// With real parameters of the law it is linear.
  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    std::vector<Value> domain;
    for (const Complex& argument : arguments.first(Law::domain_size)) {
      if (!argument.im.is_zero()) return Operator::continuation(arguments);
      domain.push_back(held_constant(argument.re));
    }
    return real_and_imaginary(domain, arguments.subspan(Law::domain_size));
  }

  /// Traces the expectation of f, which has one output.
  static Value of(const Tape& f, std::vector<Value> domain, std::span<const Value> parameters) {
    domain.insert(domain.end(), parameters.begin(), parameters.end());
    const auto callee = std::make_shared<const Law>(f, std::vector<Moment>{{0, 0}});
    return domain[0].builder().call(callee, domain)[0];
  }

 protected:
  const std::vector<Moment>& moments() const { return moments_; }
  int top_order() const { return top_order_; }

  /// Fills in the values of these moments of these outputs.
  static void trace(const BodyBuilder& builder, std::span<const Value> outputs,
                    std::vector<Value> arguments, std::map<Moment, Value>& values) {
    std::vector<Value> kept;
    std::vector<Moment> moments;
    std::size_t previous = outputs.size();
    for (const auto& [moment, value] : values) {
      if (std::exchange(previous, moment.output) != moment.output)
        kept.push_back(outputs[previous]);
      moments.push_back({kept.size() - 1, moment.order});
    }
    Tape f = builder.finish(kept, arguments);
    const auto callee = std::make_shared<const Law>(std::move(f), std::move(moments));
    const std::vector<Value> results = arguments[0].builder().call(callee, arguments);
    auto result = results.begin();
    for (auto& [moment, value] : values) value = *result++;
  }

  std::vector<Complex> real_and_imaginary(const std::vector<Value>& domain,
                                          std::span<const Complex> parameters) const {
    BodyBuilder builder(domain[0].builder());
    const std::vector<Value> parts =
        to_parts(builder.continuation(this->body().tape(), builder.variable(), parameters));
    std::map<Moment, Value> values;
    for (const auto& [output, order] : moments_) {
      values[{2 * output, order}];
      values[{2 * output + 1, order}];
    }
    trace(builder, parts, domain, values);
    std::vector<Complex> results;
    for (const auto& [output, order] : moments_) {
      results.push_back({values[{2 * output, order}], values[{2 * output + 1, order}]});
    }
    return results;
  }

  /// The growth of the body's outputs at an integer that grows as x does.
  template <Enclosure T>
  std::vector<AsymptoticBound<T>> at_integer(AsymptoticBound<T> x,
                                             std::span<const AsymptoticBound<T>> parameters) const {
    x.integer = true;
    return growth_at(this->body().in_parameters(), std::move(x), parameters);
  }

  /// The range of each output on the integers from 0 to `last`.
  template <Enclosure T>
  std::vector<AsymptoticBound<T>> up_to(double last, const std::vector<T>& parameters) const {
    const std::vector<AsymptoticBound<T>> flat(parameters.begin(), parameters.end());
    return at_integer<T>(T::between(0, last), flat);
  }

  /// Encloses the differences of this order of a function with values in f.
  template <Enclosure T>
  static AsymptoticBound<T> difference(const AsymptoticBound<T>& f, int order) {
    return order == 0 ? f : f * powi(T(2), order).symmetric();
  }

 private:
  static Jet horner(const std::vector<Jet>& terms, const Jet& step) {
    Jet result = terms.back();
    for (std::size_t k = terms.size() - 1; k-- > 0;)
      result = terms[k] + (result * step).increment();
    return result;
  }

  std::vector<Moment> moments_;
  int top_order_ = 0;
};

}  // namespace lemmacert::arith
