#include "arith/quadrature/integrand.h"

#include <algorithm>

#include "arith/tape/interpret.h"

namespace lemmacert::arith {
namespace {

bool is_step(Op op) {
  constexpr Op steps[] = {Op::sign, Op::slope,      Op::floor, Op::ceil,
                          Op::less, Op::less_equal, Op::equal};
  return std::ranges::find(steps, op) != std::end(steps);
}

bool has_branches(const Tape& f) {
  return std::ranges::any_of(f.code().instructions, [](const Tape::Instruction& instruction) {
    const Op op = instruction.op;
    return instruction.source == Tape::Source::op &&
           (is_step(op) || op == Op::abs || op == Op::min || op == Op::max);
  });
}

/// Copies a body, taking at each step function, abs, min and max the branch that holds on a whole
/// panel. A step whose enclosure over the panel is one number has that value at each point of it,
/// so by induction over the instructions the copy equals the body there. Otherwise it is unknown.
struct OneBranch {
  struct Part {
    Value at_x, on_panel;
  };

  TapeBuilder& builder;

  static Part fixed(Value value) { return {value, value}; }
  static bool is_fixed(const Part& part) { return part.at_x == part.on_panel; }
  static Value decided(Value step) { return require(equal(lower(step), upper(step)), step); }

  Part constant(const Rational& value) { return fixed(builder.constant(value)); }
  Part pi() { return fixed(builder.pi()); }
  Part unknown() { return fixed(builder.unknown()); }

  Part apply(Op op, const Part& a, const Part& second, const Part& third, int n) {
    const Part& b = arity(op) < 2 ? a : second;
    const Part& c = arity(op) < 3 ? a : third;
    const Value range = builder.apply(op, a.on_panel, b.on_panel, c.on_panel, n);
    if (is_fixed(a) && is_fixed(b) && is_fixed(c)) return fixed(range);
    if (is_step(op)) return fixed(decided(range));
    const auto choose = [](Value small, Value large, Value if_so, Value otherwise) {
      return select(decided(less_equal(small, large)), if_so, otherwise);
    };
    switch (op) {
      case Op::abs: return {choose(builder.zero(), a.on_panel, a.at_x, -a.at_x), range};
      case Op::min: return {choose(a.on_panel, b.on_panel, a.at_x, b.at_x), range};
      case Op::max: return {choose(a.on_panel, b.on_panel, b.at_x, a.at_x), range};
      default: return {builder.apply(op, a.at_x, b.at_x, c.at_x, n), range};
    }
  }

  std::vector<Part> call(const std::shared_ptr<const Operator>& callee,
                         std::span<const Part> arguments) {
    std::vector<Value> at_x, on_panel;
    for (const Part& argument : arguments) {
      at_x.push_back(argument.at_x);
      on_panel.push_back(argument.on_panel);
    }
    at_x = builder.call(callee, at_x);
    on_panel = builder.call(callee, on_panel);
    std::vector<Part> outputs(at_x.size());
    for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = {at_x[i], on_panel[i]};
    return outputs;
  }
};

/// Its inputs are x, the panel and the parameters.
Tape on_one_branch(const Tape& f) {
  TapeBuilder builder;
  const Value x = builder.input(), panel = builder.input();
  std::vector<OneBranch::Part> inputs{{x, panel}};
  while (inputs.size() < f.input_count()) inputs.push_back(OneBranch::fixed(builder.input()));
  std::vector<Value> outputs;
  for (const auto& part : interpret<OneBranch::Part>(f, inputs, OneBranch{builder})) {
    outputs.push_back(part.at_x);
  }
  return builder.finish(outputs);
}

}  // namespace

const Tape& Integrand::modulus() const {
  return modulus_.get([&] {
    const bool branches = has_branches(body_.tape());
    const Tape f = branches ? on_one_branch(body_.tape()) : body_.tape();
    TapeBuilder builder;
    const Value re = builder.input(), im = builder.input(), panel = builder.input();
    std::vector<Complex> inputs{{re, im}};
    if (branches) inputs.push_back({panel, builder.zero()});
    while (inputs.size() < f.input_count()) inputs.push_back({builder.input(), builder.zero()});
    std::vector<Value> bounds;
    for (const Complex& z : continuation(f, inputs)) {
      bounds.push_back(hull(z.re, -z.re) + hull(z.im, -z.im));
    }
    return builder.finish(bounds);
  });
}

}  // namespace lemmacert::arith
