#include "identities/signs.h"

#include <algorithm>
#include <array>

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr Signs only_positive{false, false, true};
constexpr Signs not_negative{false, true, true};

Signs either(Signs a, Signs b) {
  return {a.negative || b.negative, a.zero || b.zero, a.positive || b.positive};
}

bool is_at_most_one_in_size(const Expr& e) {
  if (e.is(Kind::pow)) return e[1].integer() > 0 && is_at_most_one_in_size(e[0]);
  if (e.is(Kind::mul)) return std::ranges::all_of(e.operands(), is_at_most_one_in_size);
  return e.is(Op::sin) || e.is(Op::cos) || e.is(Op::sech) || e.is(Op::tanh) || e.is(Op::erf) ||
         e.is(Op::normal_cdf);
}

bool is_below_one_in_size(const Expr& e) {
  if (e.is(Kind::pow)) return e[1].integer() > 0 && is_below_one_in_size(e[0]);
  if (e.is(Kind::mul)) {
    return is_at_most_one_in_size(e) && std::ranges::any_of(e.operands(), is_below_one_in_size);
  }
  return e.is(Op::tanh) || e.is(Op::erf) || e.is(Op::normal_cdf);
}

}  // namespace

bool keeps_sign(Op op) {
  constexpr std::array ops{Op::expm1, Op::log1p, Op::sinh, Op::tanh,   Op::asin, Op::atan,
                           Op::asinh, Op::atanh, Op::erf,  Op::erfinv, Op::sign};
  return std::ranges::find(ops, op) != ops.end();
}

Signs operator&(Signs a, Signs b) {
  return {a.negative && b.negative, a.zero && b.zero, a.positive && b.positive};
}

Signs operator*(Signs a, Signs b) {
  return {(a.negative && b.positive) || (a.positive && b.negative), a.zero || b.zero,
          (a.positive && b.positive) || (a.negative && b.negative)};
}

Signs operator+(Signs a, Signs b) {
  return {a.negative || b.negative,
          (a.zero && b.zero) || (a.negative && b.positive) || (a.positive && b.negative),
          a.positive || b.positive};
}

Signs SignReader::operator()(const Expr& e) {
  if (const auto found = known_.find(e); found != known_.end()) return found->second;
  const Signs signs = read(e);
  return known_[e] = signs;
}

Signs SignReader::read(const Expr& e) {
  SignReader& of = *this;
  switch (e.kind()) {
    case Kind::number: return {e.number()->sign() < 0, e.is_zero(), e.number()->sign() > 0};
    case Kind::pi: return only_positive;
    case Kind::add: return read_sum(e);
    case Kind::mul: {
      Signs product = only_positive;
      for (const Expr& factor : e.operands()) product = product * of(factor);
      return product;
    }
    case Kind::pow: {
      const Signs base = of(e[0]);
      const bool zero = base.zero && of(e[1]).positive;
      const Rational* exponent = e[1].number();
      if (!exponent) return {base.negative, zero, true};
      if (exponent->is_integer() && !(*exponent / 2).is_integer()) {
        return {base.negative, zero, base.positive};
      }
      return {false, zero, true};
    }
    case Kind::function: return read_function(e);
    case Kind::branch: return either(of(e[1]), of(e[2]));
    case Kind::provided: return of(e[1]);
    case Kind::expectation: {
      const Signs body = of(e.bodies()[0]);
      return {body.negative, body.zero || (body.negative && body.positive), body.positive};
    }
    default: return {};
  }
}

// Terms of known small size are set against the constant term, as in 2 + sin(x) or 1 - tanh(x)^2.
Signs SignReader::read_sum(const Expr& e) {
  const Rational constant = e[0].number() ? *e[0].number() : Rational(0);
  Rational margin = constant.abs();
  bool strict = false;
  Signs all{false, true, false}, large = all;
  for (const Expr& term : e.operands()) {
    const Signs signs = (*this)(term);
    all = all + signs;
    if (term.number()) continue;
    const auto [coefficient, rest] = split_coefficient(term);
    const bool opposes = constant.sign() > 0 ? signs.negative : signs.positive;
    if (opposes && is_at_most_one_in_size(rest)) {
      margin -= coefficient.abs();
      strict = strict || is_below_one_in_size(rest);
    } else {
      large = large + signs;
    }
  }
  if (constant.is_zero() || margin.sign() < 0) return all;
  return large + Signs{constant.sign() < 0, margin.is_zero() && !strict, constant.sign() > 0};
}

Signs SignReader::read_function(const Expr& e) {
  const Signs u = (*this)(e[0]);
  if (keeps_sign(e.op())) return u;
  switch (e.op()) {
    case Op::exp:
    case Op::cosh:
    case Op::sech:
    case Op::erfc:
    case Op::erfcx:
    case Op::normal_pdf:
    case Op::normal_cdf: return only_positive;
    case Op::sqrt:
    case Op::abs: return {false, u.zero, true};
    case Op::acos:
    case Op::acosh: return not_negative;
    case Op::nearby: return {u.negative || u.zero, u.zero, u.positive || u.zero};
    case Op::gamma: return {u.negative, false, true};
    case Op::rgamma: return u.is_positive() ? only_positive : Signs{};
    case Op::log: {
      if (e[0].is(Op::cosh)) return not_negative;
      return e[0].is(Kind::add) || e[0].number() ? (*this)(e[0] - 1) : Signs{};
    }
    case Op::min:
    case Op::max: {
      const Signs v = (*this)(e[1]);
      Signs result = either(u, v);
      if (e.is(Op::max)) {
        result.negative = u.negative && v.negative;
        result.zero = result.zero && !u.is_positive() && !v.is_positive();
      } else {
        result.positive = u.positive && v.positive;
        result.zero = result.zero && !u.is_negative() && !v.is_negative();
      }
      return result;
    }
    default: return {};
  }
}

Expr SignReader::with_same_sign(const Expr& u) {
  const Signs signs = (*this)(u);
  if (signs.is_positive()) return 1;
  if (signs.is_negative()) return -1;
  if (u.is(Kind::mul)) {
    std::vector<Expr> factors;
    for (const Expr& factor : u.operands()) factors.push_back(with_same_sign(factor));
    return mul(std::move(factors));
  }
  if (u.is(Kind::pow) && u[1].number() && !(*u[1].number() / 2).is_integer()) {
    return with_same_sign(u[0]);
  }
  if (u.is(Op::sqrt) || u.is(Op::sinh) || u.is(Op::tanh) || u.is(Op::expm1) || u.is(Op::log1p)) {
    return with_same_sign(u[0]);
  }
  return u;
}

Expr SignReader::positive(const Expr& u) {
  return (*this)(u).is_positive() ? truth(true) : less(0, with_same_sign(u));
}

Expr SignReader::nonnegative(const Expr& u) {
  return (*this)(u).negative ? less_equal(0, with_same_sign(u)) : truth(true);
}

Expr SignReader::nonzero(const Expr& u) {
  if (!(*this)(u).zero) return truth(true);
  if (u.is(Kind::mul)) {
    std::vector<Expr> conditions;
    for (const Expr& factor : u.operands()) conditions.push_back(nonzero(factor));
    return conjunction(std::move(conditions));
  }
  if (u.is(Op::sqrt) || (u.is(Kind::pow) && u[1].number() && !u[1].number()->is_integer())) {
    return positive(u[0]);
  }
  if (u.is(Op::abs) || (u.is(Kind::pow) && u[1].number())) return nonzero(u[0]);
  const Expr simpler = with_same_sign(u);
  return simpler == u ? negation(equal(u, 0)) : nonzero(simpler);
}

}  // namespace lemmacert::identities
