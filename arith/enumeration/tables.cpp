#include "arith/enumeration/tables.h"

#include <array>
#include <map>
#include <optional>

#include "arith/tape/builder.h"
#include "arith/tape/interpret.h"

namespace lemmacert::arith {
namespace {

using Callee = std::shared_ptr<const Operator>;

/// Which indices a value depends on, as a set of bits.
enum Side : unsigned { fixed = 0, outer = 1, inner = 2, joint = 3 };

Side operator|(Side a, Side b) { return static_cast<Side>(unsigned{a} | unsigned{b}); }

Side side_of_input(std::size_t i, Sides sides) {
  if (i < sides.outer) return outer;
  return i < sides.outer + sides.inner ? inner : fixed;
}

struct Placed {
  Value value;
  Side side = fixed;
};

/// Reads a tape with each value kept as a sum or product of one part for each side.
struct Regroup {
  struct Group {
    Op op = Op::add;
    std::array<std::optional<Value>, 4> parts;
  };

  TapeBuilder& builder;

  static Group alone(const Placed& x, Op op = Op::add) {
    Group group{op, {}};
    group.parts[x.side] = x.value;
    return group;
  }

  static Placed whole(const Group& group) {
    std::optional<Placed> result;
    for (const Side side : {fixed, outer, inner, joint}) {
      if (!group.parts[side]) continue;
      const Value part = *group.parts[side];
      result = !result ? Placed{part, side}
                       : Placed{arith::apply(group.op, result->value, part, part, 0),
                                result->side | side};
    }
    return *result;
  }

  static Group as(Op op, const Group& group) {
    return group.op == op ? group : alone(whole(group), op);
  }

  /// `op` is add, sub or mul, and acts part by part.
  static Group merge(Op op, const Group& a, const Group& b) {
    const Op grouping = op == Op::mul ? Op::mul : Op::add;
    Group result = as(grouping, a);
    const Group right = as(grouping, b);
    for (std::size_t side = 0; side < result.parts.size(); ++side) {
      if (!right.parts[side]) continue;
      std::optional<Value>& left = result.parts[side];
      const Value part = *right.parts[side];
      left = left ? arith::apply(op, *left, part, part, 0) : op == Op::sub ? -part : part;
    }
    return result;
  }

  Group constant(const Rational& value) { return alone({builder.constant(value)}); }
  Group pi() { return alone({builder.pi()}); }
  Group unknown() { return alone({builder.unknown()}); }

  Group apply(Op op, const Group& a, const Group& b, const Group& c, int n) {
    if (op == Op::add || op == Op::sub || op == Op::mul) return merge(op, a, b);
    const Placed x = whole(a), y = arity(op) < 2 ? x : whole(b), z = arity(op) < 3 ? y : whole(c);
    return alone({builder.apply(op, x.value, y.value, z.value, n), x.side | y.side | z.side});
  }

  std::vector<Group> call(const Callee& callee, std::span<const Group> arguments) {
    std::vector<Value> values;
    Side side = fixed;
    for (const Group& argument : arguments) {
      const Placed x = whole(argument);
      values.push_back(x.value);
      side = side | x.side;
    }
    std::vector<Group> outputs;
    for (const Value output : builder.call(callee, values))
      outputs.push_back(alone({output, side}));
    return outputs;
  }
};

/// Reads a tape into two builders: one for what is joint, and one for all the rest.
struct Split {
  TapeBuilder& apart;
  TapeBuilder& together;
  /// The values that the joint part reads, one for each of its inputs.
  std::vector<Placed> read = {};
  std::map<std::uint32_t, Value> inputs = {};

  Value jointly(const Placed& x) {
    if (x.side == joint) return x.value;
    if (const Rational* number = x.value.constant()) return together.constant(*number);
    const auto [entry, is_new] = inputs.try_emplace(x.value.index());
    if (is_new) {
      entry->second = together.input();
      read.push_back(x);
    }
    return entry->second;
  }

  Placed constant(const Rational& value) { return {apart.constant(value)}; }
  Placed pi() { return {apart.pi()}; }
  Placed unknown() { return {apart.unknown()}; }

  Placed apply(Op op, const Placed& a, const Placed& second, const Placed& third, int n) {
    const Placed& b = arity(op) < 2 ? a : second;
    const Placed& c = arity(op) < 3 ? b : third;
    const Side side = a.side | b.side | c.side;
    if (side != joint) return {apart.apply(op, a.value, b.value, c.value, n), side};
    const Value x = jointly(a), y = jointly(b), z = jointly(c);
    return {together.apply(op, x, y, z, n), joint};
  }

  std::vector<Placed> call(const Callee& callee, std::span<const Placed> arguments) {
    Side side = fixed;
    for (const Placed& x : arguments) side = side | x.side;
    std::vector<Value> values;
    for (const Placed& x : arguments) values.push_back(side == joint ? jointly(x) : x.value);
    std::vector<Placed> outputs;
    for (const Value output : (side == joint ? together : apart).call(callee, values)) {
      outputs.push_back({output, side});
    }
    return outputs;
  }
};

/// The tape without the inputs of the other side, which it does not use.
Tape for_side(const Tape& f, Sides sides, Side side) {
  TapeBuilder builder;
  std::vector<Value> inputs;
  for (std::size_t i = 0; i < f.input_count(); ++i) {
    inputs.push_back((side_of_input(i, sides) | side) == side ? builder.input() : builder.zero());
  }
  return builder.finish(builder.embed(f, inputs));
}

}  // namespace

Tape regroup(const Tape& f, Sides sides) {
  TapeBuilder builder;
  std::vector<Regroup::Group> inputs;
  for (std::size_t i = 0; i < f.input_count(); ++i) {
    inputs.push_back(Regroup::alone({builder.input(), side_of_input(i, sides)}));
  }
  std::vector<Value> outputs;
  for (const Regroup::Group& output : interpret<Regroup::Group>(f, inputs, Regroup{builder})) {
    outputs.push_back(Regroup::whole(output).value);
  }
  return builder.finish(outputs);
}

Tables split(const Tape& f, Sides sides) {
  TapeBuilder apart, together;
  std::vector<Placed> inputs;
  for (std::size_t i = 0; i < f.input_count(); ++i) {
    inputs.push_back({apart.input(), side_of_input(i, sides)});
  }
  Split parts{apart, together};
  std::vector<Value> outputs;
  for (const Placed& x : interpret<Placed>(f, inputs, parts)) outputs.push_back(parts.jointly(x));

  TapeBuilder ordered;
  std::vector<Value> of_outer, of_inner, arguments(parts.read.size());
  for (const bool is_inner : {false, true}) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if ((parts.read[i].side == inner) != is_inner) continue;
      (is_inner ? of_inner : of_outer).push_back(parts.read[i].value);
      arguments[i] = ordered.input();
    }
  }
  return {for_side(apart.finish(of_outer), sides, outer),
          for_side(apart.finish(of_inner), sides, inner),
          ordered.finish(ordered.embed(together.finish(outputs), arguments))};
}

}  // namespace lemmacert::arith
