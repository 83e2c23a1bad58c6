#include "arith/quadrature/integrand_tape.h"

#include <algorithm>

#include "arith/op_traits.h"
#include "arith/tape/interpret.h"
#include "arith/tape/taylor_coefficients.h"

namespace lemmacert::arith {
namespace {

using Callee = std::shared_ptr<const Operator>;

/// Whether the operation can be defined but not smooth.
bool has_kink(Op op) { return get_traits(op).smoothness != Smoothness::smooth; }

/// Copies a body, holding constant each largest part that depends on x alone and may have a kink.
struct HoldVariable {
  struct Part {
    Value value;
    bool has_parameter = false;
    bool kinked = false;

    [[nodiscard]] Value held() const { return kinked ? held_constant(value) : value; }
  };

  TapeBuilder& builder;

  Part constant(const Rational& value) { return {builder.constant(value)}; }
  Part pi() { return {builder.pi()}; }
  Part unknown() { return {builder.unknown()}; }

  Part apply(Op op, const Part& a, const Part& second, const Part& third, int n) {
    const Part& b = arity(op) < 2 ? a : second;
    const Part& c = arity(op) < 3 ? a : third;
    if (a.has_parameter || b.has_parameter || c.has_parameter) {
      return {builder.apply(op, a.held(), b.held(), c.held(), n), true};
    }
    // The regularity of these is their value.
    if (op == Op::smooth_only) return {builder.apply(op, a.value, a.value, a.value, n)};
    return {builder.apply(op, a.value, b.value, c.value, n), false,
            has_kink(op) || a.kinked || b.kinked || c.kinked};
  }

  std::vector<Part> call(const Callee& callee, std::span<const Part> arguments) {
    const bool has_parameter = std::ranges::any_of(arguments, &Part::has_parameter);
    std::vector<Value> values;
    for (const Part& part : arguments) values.push_back(has_parameter ? part.held() : part.value);
    std::vector<Part> outputs;
    for (const Value output : builder.call(callee, values))
      outputs.push_back({output, has_parameter});
    return outputs;
  }
};

/// Splits a body into what depends on x, and what can be computed outside beforehand.
struct Hoist {
  /// A value of the body's builder if it varies, else of the outer one.
  struct Part {
    Value value;
    bool varies = false;
  };

  TapeBuilder& outer;
  TapeBuilder& inner;
  std::vector<Value>& arguments;
  std::map<std::uint32_t, Value> inputs = {};

  Value inside(const Part& part) {
    if (part.varies) return part.value;
    if (const Rational* number = part.value.constant()) return inner.constant(*number);
    const auto [entry, is_new] = inputs.try_emplace(part.value.index());
    if (is_new) {
      entry->second = inner.input();
      arguments.push_back(part.value);
    }
    return entry->second;
  }

  Part constant(const Rational& value) { return {outer.constant(value)}; }
  Part pi() { return {outer.pi()}; }
  Part unknown() { return {outer.unknown()}; }

  Part apply(Op op, const Part& a, const Part& second, const Part& third, int n) {
    const Part& b = arity(op) < 2 ? a : second;
    const Part& c = arity(op) < 3 ? a : third;
    if (!a.varies && !b.varies && !c.varies) return {outer.apply(op, a.value, b.value, c.value, n)};
    const Value x = inside(a), y = inside(b), z = inside(c);
    return {inner.apply(op, x, y, z, n), true};
  }

  std::vector<Part> call(const Callee& callee, std::span<const Part> parts) {
    const bool varies = std::ranges::any_of(parts, &Part::varies);
    std::vector<Value> values;
    for (const Part& part : parts) values.push_back(varies ? inside(part) : part.value);
    std::vector<Part> outputs;
    for (const Value output : (varies ? inner : outer).call(callee, values)) {
      outputs.push_back({output, varies});
    }
    return outputs;
  }
};

/// Jets as usual, with two forms that suit bodies. r^n has them at r = 0 when n is a natural number
/// that varies with x, and those of log(cosh(u)) are evidently bounded.
struct BodyJets {
  const JetShape& shape;
  TapeBuilder& builder;
  /// The jets of cosh(u) and of u.
  std::vector<std::pair<Jet, Jet>> coshes = {};

  Jet constant(const Rational& value) { return {shape, builder.constant(value)}; }
  Jet pi() { return {shape, builder.pi()}; }
  Jet unknown() { return {shape, builder.unknown()}; }

  Jet apply(Op op, const Jet& a, const Jet& b, const Jet& c, int n) {
    if (a.is_constant()) return arith::apply(op, a, b, c, n);
    if (op == Op::pow && b.is_constant() && !b.value().constant()) return power(a, b);
    if (op == Op::cosh) return coshes.emplace_back(cosh(a), a).first;
    for (const auto& [outer, u] : coshes) {
      if (op == Op::log && are_same(outer, a)) return log_cosh(u);
    }
    return arith::apply(op, a, b, c, n);
  }

  [[nodiscard]] bool are_same(const Jet& a, const Jet& b) const {
    for (std::size_t i = 0; i < shape.size(); ++i) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }

  [[nodiscard]] Jet log_cosh(const Jet& u) const {
    std::vector<Value> series{log(cosh(u.value()))};
    for (const Value slope : taylor_coefficients(Op::tanh, u.value(), 0, shape.order() - 1)) {
      series.push_back(slope / static_cast<long>(series.size()));
    }
    return compose(series, u);
  }

  [[nodiscard]] Jet power(const Jet& a, const Jet& b) const {
    std::vector<Value> series{pow(a.value(), b.value())};
    Value binomial = builder.constant(1);
    for (int k = 1; k <= shape.order(); ++k) {
      binomial = binomial * (b.value() - (k - 1)) / k;
      const Value exponent = select(equal(binomial, builder.zero()), builder.zero(), b.value() - k);
      series.push_back(binomial * pow(a.value(), held_constant(exponent)));
    }
    return compose(series, a);
  }

  std::vector<Jet> call(const Callee& callee, std::span<const Jet> arguments) {
    return expand_call(builder, shape, callee, arguments);
  }
};

}  // namespace

const Tape& IntegrandTape::in_parameters() const {
  return in_parameters_.get([&] {
    const auto is_kinked = [](const Tape::Instruction& instruction) {
      return instruction.source == Tape::Source::op && has_kink(instruction.op);
    };
    if (std::ranges::none_of(tape_.code().instructions, is_kinked)) return tape_;
    TapeBuilder builder;
    std::vector<HoldVariable::Part> inputs;
    for (const Value input : builder.inputs(tape_.input_count())) {
      inputs.push_back({input, inputs.size() >= variables_});
    }
    std::vector<Value> outputs;
    for (const auto& part : interpret<HoldVariable::Part>(tape_, inputs, HoldVariable{builder})) {
      outputs.push_back(part.held());
    }
    return builder.finish(outputs);
  });
}

Value BodyBuilder::import(Value parameter) {
  if (const Rational* number = parameter.constant()) return inner_.constant(*number);
  const auto [entry, is_new] = imported_.try_emplace(parameter.index());
  if (is_new) {
    entry->second = inner_.input();
    parameters_.push_back(parameter);
  }
  return entry->second;
}

std::vector<Value> BodyBuilder::expand(const Tape& f, const JetShape& shape,
                                       std::span<const Jet> parameters) {
  std::vector<Jet> inputs{Jet(shape, x_)};
  for (const Jet& parameter : parameters) {
    Jet& input = inputs.emplace_back(shape, x_);
    for (std::size_t i = 0; i < shape.size(); ++i) input.set(i, import(parameter[i]));
  }
  std::vector<Value> coefficients;
  for (const Jet& output : interpret<Jet>(f, inputs, BodyJets{shape, inner_})) {
    for (std::size_t i = 0; i < shape.size(); ++i) coefficients.push_back(output[i]);
  }
  return coefficients;
}

std::vector<Complex> BodyBuilder::continuation(const Tape& f, Value x,
                                               std::span<const Complex> parameters) {
  std::vector<Complex> inputs{{x, inner_.zero()}};
  for (const Complex& z : parameters) inputs.push_back({import(z.re), import(z.im)});
  return arith::continuation(f, inputs);
}

Tape BodyBuilder::finish(std::span<const Value> outputs, std::vector<Value>& arguments) const {
  TapeBuilder builder;
  std::vector<Hoist::Part> inputs{{builder.input(), true}};
  for (const Value parameter : parameters_) inputs.push_back({parameter});
  Hoist hoist{outer_, builder, arguments};
  std::vector<Value> values;
  for (const Hoist::Part& part : interpret<Hoist::Part>(inner_.finish(outputs), inputs, hoist)) {
    values.push_back(hoist.inside(part));
  }
  return builder.finish(values);
}

std::vector<Value> BodyBuilder::call(std::span<const Value> outputs, std::vector<Value> domain,
                                     const std::function<Callee(Tape)>& make) const {
  std::vector<Value> kept;
  const auto is_kept = [&](std::size_t i) { return i == 0 || !outputs[i].is_zero(); };
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (is_kept(i)) kept.push_back(outputs[i]);
  }
  const Callee callee = make(finish(kept, domain));
  const std::vector<Value> values = outer_.call(callee, domain);
  std::vector<Value> results;
  for (std::size_t i = 0, next = 0; i < outputs.size(); ++i) {
    results.push_back(is_kept(i) ? values[next++] : outer_.zero());
  }
  return results;
}

std::vector<Jet> to_jets(const JetShape& shape, std::span<const Value> coefficients) {
  std::vector<Jet> jets;
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    if (i % shape.size() == 0) jets.emplace_back(shape, coefficients[i]);
    jets.back().set(i % shape.size(), coefficients[i]);
  }
  return jets;
}

std::vector<Value> to_parts(std::span<const Complex> values) {
  std::vector<Value> parts;
  for (const Complex& z : values) parts.insert(parts.end(), {z.re, z.im});
  return parts;
}

std::vector<Complex> to_complex(std::span<const Value> parts) {
  std::vector<Complex> values;
  for (std::size_t i = 0; i < parts.size(); i += 2) values.push_back({parts[i], parts[i + 1]});
  return values;
}

}  // namespace lemmacert::arith
