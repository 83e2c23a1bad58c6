// What the form of a node shows of its domain and its sign.

#include <algorithm>

#include "arith/op_traits.h"
#include "language/expr/node.h"

namespace lemmacert::language {
namespace {

bool in_domain(Op op, const Expr& u) {
  using enum arith::Domain;
  switch (get_traits(op).domain) {
    case all_reals: return true;
    case nonnegative:
    case above_minus_one: return u.is_evidently_nonnegative();
    case positive:
    case gamma:
    case log_gamma: return u.is_evidently_positive();
    default: return false;
  }
}

EvidentSign sign_of(const Expr& e) { return e.node()->sign; }

EvidentSign function_sign(Op op, const std::vector<Expr>& operands) {
  const EvidentSign first = sign_of(operands[0]);
  switch (op) {
    case Op::exp:
    case Op::cosh:
    case Op::sech:
    case Op::erfc:
    case Op::erfcx:
    case Op::normal_pdf:
    case Op::normal_cdf: return EvidentSign::positive;
    case Op::sqrt:
    case Op::abs: return std::max(first, EvidentSign::nonnegative);
    case Op::expm1:
    case Op::log1p:
    case Op::sinh:
    case Op::tanh:
    case Op::atan:
    case Op::asinh:
    case Op::erf:
    case Op::gamma: return first;
    // A neighbourhood of 0 holds both signs.
    case Op::nearby: return first == EvidentSign::positive ? first : EvidentSign::any;
    case Op::min: return std::min(first, sign_of(operands[1]));
    case Op::max: return std::max(first, sign_of(operands[1]));
    default: return EvidentSign::any;
  }
}

}  // namespace

bool total_by_form(const Structure& node) {
  if (node.variable_count > 0 || !std::ranges::all_of(node.operands, &Expr::is_total)) return false;
  switch (node.kind) {
    case Kind::number:
    case Kind::pi:
    case Kind::symbol:
    case Kind::add:
    case Kind::mul:
    case Kind::branch:
    case Kind::weighted:
    case Kind::truth:
    case Kind::less:
    case Kind::less_equal:
    case Kind::equal:
    case Kind::negation:
    case Kind::conjunction:
    case Kind::disjunction:
    case Kind::defined:
    case Kind::infinity:
    case Kind::range:
    case Kind::law: return true;
    case Kind::function: return in_domain(static_cast<Op>(node.code), node.operands[0]);
    case Kind::pow: {
      const Rational* exponent = node.operands[1].number();
      return node.operands[0].is_evidently_positive() ||
             (exponent != nullptr && exponent->sign() >= 0 &&
              (exponent->is_integer() || node.operands[0].is_evidently_nonnegative()));
    }
    default: return false;
  }
}

EvidentSign sign_by_form(const Structure& node) {
  const std::vector<Expr>& operands = node.operands;
  switch (node.kind) {
    case Kind::number:
      if (node.number.is_zero()) return EvidentSign::nonnegative;
      return node.number.sign() > 0 ? EvidentSign::positive : EvidentSign::any;
    case Kind::pi: return EvidentSign::positive;
    case Kind::add:
      if (!std::ranges::all_of(operands, &Expr::is_evidently_nonnegative)) return EvidentSign::any;
      return sign_of(std::ranges::max(operands, {}, sign_of));
    case Kind::mul: return sign_of(std::ranges::min(operands, {}, sign_of));
    case Kind::pow: {
      const Rational* exponent = operands[1].number();
      // A power that is not an odd integer is even, or else defined only for a base >= 0.
      const bool not_odd = exponent != nullptr && !((*exponent + 1) / 2).is_integer();
      return std::max(sign_of(operands[0]), not_odd ? EvidentSign::nonnegative : EvidentSign::any);
    }
    case Kind::function: return function_sign(static_cast<Op>(node.code), operands);
    case Kind::provided: return sign_of(operands[1]);
    default: return EvidentSign::any;
  }
}

}  // namespace lemmacert::language
