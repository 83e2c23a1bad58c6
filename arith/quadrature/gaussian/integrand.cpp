#include "arith/quadrature/gaussian/integrand.h"

#include <atomic>
#include <numeric>
#include <utility>

#include "arith/tape/complex.h"
#include "arith/tape/jet.h"

namespace lemmacert::arith::gaussian {
namespace {

std::atomic<std::uint64_t> body_count;

}  // namespace

GaussianIntegrand::GaussianIntegrand(Tape tape) : tape_(std::move(tape)), id_(body_count++) {}

template <class Trace>
Tape GaussianIntegrand::derived(Derived kind, int order, Trace trace) const {
  const std::lock_guard lock(mutex_);
  const auto found = derived_.find({kind, order});
  if (found != derived_.end()) return found->second;
  TapeBuilder builder;
  const std::vector<Value> outputs = trace(builder);
  return derived_.emplace(std::pair(kind, order), builder.finish(outputs)).first->second;
}

Tape GaussianIntegrand::off_axis() const {
  return derived(Derived::off_axis, 0, [&](TapeBuilder& builder) {
    std::vector<Complex> inputs;
    for (const Value input : builder.inputs(tape_.input_count())) {
      inputs.push_back({input, builder.zero()});
    }
    inputs[0].im = builder.input();
    const Complex g = continuation(tape_, inputs)[0];
    return std::vector{hull(g.re, g.im)};
  });
}

Tape GaussianIntegrand::derivatives(int order) const {
  order += order % 2;
  return derived(Derived::derivatives, order, [&](TapeBuilder& builder) {
    const JetShape& shape = JetShape::of(1, order);
    std::vector<Jet> inputs{Jet::variable(shape, builder.input(), 0)};
    for (const Value input : builder.inputs(parameter_count())) inputs.emplace_back(shape, input);
    const Jet g = expand(tape_, inputs)[0];
    std::vector<Value> outputs;
    for (int k = 0; k <= order; ++k) outputs.push_back(g[k] * Rational::factorial(k));
    return outputs;
  });
}

Tape GaussianIntegrand::standardised(int order) const {
  return derived(Derived::standardised, order, [&](TapeBuilder& builder) {
    const std::vector<Value> inputs = builder.inputs(4 + parameter_count());
    const Value variance = inputs[2], offset = inputs[3] * inputs[0];
    std::vector<Value> arguments{inputs[1] + offset};
    arguments.insert(arguments.end(), inputs.begin() + 4, inputs.end());
    Value weight = builder.constant(1), before = builder.zero();
    for (int k = 0; k < order; ++k) {
      before = std::exchange(weight, (offset * weight - k * before) / variance);
    }
    return std::vector{builder.embed(tape_, arguments)[0] * weight};
  });
}

std::shared_ptr<const GaussianIntegrand> GaussianIntegrand::coefficient(
    const std::vector<int>& exponents) const {
  const std::lock_guard lock(mutex_);
  const auto found = coefficients_.find(exponents);
  if (found != coefficients_.end()) return found->second;

  std::vector<int> positive = exponents;
  std::erase(positive, 0);
  const JetShape& shape = JetShape::of(static_cast<int>(positive.size()),
                                       std::reduce(positive.begin(), positive.end()));
  TapeBuilder builder;
  std::vector<Jet> inputs{Jet(shape, builder.input())};
  for (int variable = 0; const int exponent : exponents) {
    const Value input = builder.input();
    inputs.push_back(exponent > 0 ? Jet::variable(shape, input, variable++) : Jet(shape, input));
  }
  const Value value = expand(tape_, inputs)[0][shape.index(positive)];
  return coefficients_[exponents] =
             value.is_zero()
                 ? nullptr
                 : std::make_shared<const GaussianIntegrand>(builder.finish({&value, 1}));
}

}  // namespace lemmacert::arith::gaussian
