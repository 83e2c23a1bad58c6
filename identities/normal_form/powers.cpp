// Powers, radicals, exponentials and logarithms. Radicals and logarithms are taken of sizes |f| of
// factors, which needs no sign: |u|^r and log |u| split over any product.

#include <algorithm>
#include <cstdlib>

#include "identities/normal_form/normal_form.h"

namespace lemmacert::identities {

using namespace language;

namespace {

long as_long(const Rational& integer) {
  const auto value = integer.to_long();
  if (!value) throw AlgebraLimitExceeded();
  return *value;
}

}  // namespace

Value NormalForm::of_power(const Expr& e) {
  const Expr &base = e[0], &exponent = e[1];
  if (const auto constant = value(exponent).constant()) {
    if (!constant->is_integer()) return radical(factored(base), *constant);
    const long n = as_long(*constant);
    if (base.is(Op::sqrt) && n >= 2) return value(base[0]).pow(n / 2) * value(base).pow(n % 2);
    if (n >= 0) return value(base).pow(n);
    Factored product;
    product.multiply(factored(base), n);
    return expanded(product);
  }
  const Signs may = signs(base);
  if (may.is_positive()) return exp(value(exponent) * log(factored(base)));
  if (may.is_zero()) return value(branch(equal(exponent, 0), 1, 0));
  if (auto power = integer_power(base, exponent)) return *power;
  request_sign_split(base);
  return opaque(pow(to_expr(value(base)), to_expr(value(exponent))));
}

// u^(a + b) = u^a u^b and (f g)^a = f^a g^a hold for integers a and b if they are nonnegative, or
// if u is nonzero.
std::optional<Value> NormalForm::integer_power(const Expr& base, const Expr& exponent) {
  if (!knowledge_.is_integer(exponent)) return std::nullopt;
  const bool may_vanish = signs(base).zero;
  const Factored product = factored(base);
  const std::vector<Part> parts = parts_of(value(exponent));
  for (const Part& part : parts) {
    if (!knowledge_.is_integer(part.key) || !part.coefficient.is_integer()) return std::nullopt;
    if (may_vanish && (part.coefficient < 0 || knowledge_.signs(part.key).negative))
      return std::nullopt;
  }
  Factored result;
  for (const Part& part : parts) {
    const long times = as_long(part.coefficient);
    if (part.key.number()) {
      result.multiply(product, times);
      continue;
    }
    Factored signed_part{product.scale, {}};
    int sign = product.scale.sign();
    for (const auto& [number, k] : product.powers) {
      const Signs may = signs(number);
      if (may.is_positive() || may.is_negative()) {
        signed_part.powers[number] = k;
        if (may.negative && k % 2 != 0) sign = -sign;
      } else {
        result.multiply(factored(opaque(pow(to_expr(factor(number)), part.key))), k * times);
      }
    }
    result.multiply(factored(exp(part.value * log(signed_part))), times);
    if (sign < 0 && times % 2 != 0) result.multiply(factored(alternating(part.key)), 1);
  }
  return expanded(result);
}

Value NormalForm::alternating(const Expr& integer) {
  const int atom = intern({.base = pow(-1, integer)});
  field_.relate(atom,
                Polynomial(field_.ring(), Monomial{{atom, 2}}) - Polynomial(field_.ring(), 1));
  return of_atom(atom);
}

// Where the factors' signs are open, that of their product is not. It becomes one radicand.
Value NormalForm::radical(Factored u, const Rational& exponent) {
  if (u.scale.is_zero()) return number(0);
  Powers loose;
  bool has_open_sign = false;
  int sign = u.scale.sign();
  for (const auto& [number, k] : u.powers) {
    const Signs may = signs(number);
    if (may.is_positive() || may.is_negative()) {
      if (may.negative && k % 2 != 0) sign = -sign;
    } else if (k % 2 != 0 || (k > 0 && may.zero)) {
      loose[number] = k % 2 != 0 ? 1 : 2;
      has_open_sign = has_open_sign || (k % 2 != 0 && may.negative && may.positive);
    }
  }
  if (has_open_sign) {
    const int whole = field_.number_of(field_.product(loose));
    const Signs learnt{sign < 0, true, sign > 0};
    if (const Signs before = signs(whole); before.negative && before.positive) {
      knowledge_.assume(to_expr(factor(whole)), learnt);
      factor_signs_[whole] = before & learnt;
      hints_.changed = true;
    }
    u.multiply({1, loose}, -1);
    u.multiply({1, {{whole, 1}}}, 1);
  }
  return size_to_the(u, exponent);
}

Value NormalForm::size_to_the(const Factored& u, const Rational& exponent) {
  if (u.scale.is_zero()) return number(0);
  Value product = number(1);
  for (const Powers& powers : {u.powers, field_.primes(u.scale.abs())}) {
    for (const auto& [number, k] : powers) product = product * size_to_the(number, exponent * k);
  }
  return product;
}

Value NormalForm::size_to_the(int f, const Rational& exponent) {
  if (exponent < 0) nonzero_.insert(f);
  const auto power = [&](int sign, const Rational& n) {
    Factored product;
    product.multiply({sign, {{f, 1}}}, as_long(n));
    return expanded(product);
  };
  if (const auto number = factor(f).atom()) {
    const Atom& atom = atoms_[*number];
    if (atom.type == Atom::Type::exponential) return exp(*atom.argument * (atom.step * exponent));
    if (atom.type == Atom::Type::radical && atom.factor >= 0) {
      return size_to_the(atom.factor, atom.step * exponent);
    }
    if (!exponent.is_integer() && (atom.base.is(Kind::symbol) || atom.base.is(Kind::pi)) &&
        !signs(f).negative) {
      // The next reading counts the symbol itself in finer steps.
      step_for(hints_.leaf_steps, atom.base, atom.step);
      step_for(hints_.leaf_steps, atom.base, 1 / (atom.step * exponent).denominator());
    }
  }
  if ((exponent / 2).is_integer()) return power(1, exponent);
  const Signs may = signs(f);
  const bool open = may.negative && may.positive;
  const int sign = may.positive ? 1 : -1;
  if (!open && exponent.is_integer()) return power(sign, exponent);
  if (open) request_sign_split(f);

  // The atom A = |f|^step has A^(1/step) = sign * f, or if the sign is open, A^(2/step) = f^2.
  const Expr base = open ? call(Op::abs, to_expr(factor(f))) : to_expr(factor(f) * sign);
  const Rational step = step_for(hints_.radical_steps, base, 1 / exponent.denominator());
  const int atom = intern({.type = Atom::Type::radical, .base = base, .step = step, .factor = f});
  const long period = open ? 2 : 1;
  const Polynomial top(field_.ring(), Monomial{{atom, as_long(period / step)}});
  if (atoms_[atom].factor == f) field_.relate(atom, top - (factor(f) * sign).pow(period));
  const Rational whole = (exponent / period).floor() * period;
  return power(sign, whole) * of_atom(atom).pow(as_long((exponent - whole) / step));
}

Value NormalForm::exp(const Value& u) {
  Value product = number(1);
  Factored exponentials;
  for (const Part& part : parts_of(u)) {
    if (part.atom && atoms_[*part.atom].type == Atom::Type::logarithm &&
        nonzero_.contains(atoms_[*part.atom].factor)) {
      product = product * size_to_the(atoms_[*part.atom].factor, part.coefficient);
      continue;
    }
    const Rational step = step_for(hints_.exp_steps, part.key, part.coefficient);
    const int atom = intern({Atom::Type::exponential, part.key, step, part.value});
    exponentials.multiply(factored(of_atom(atom)), as_long(part.coefficient / step));
  }
  return product * expanded(exponentials);
}

Value NormalForm::log(const Factored& u) {
  if (u.scale.is_zero()) throw AlgebraLimitExceeded();
  for (const auto& [number, k] : u.powers) nonzero_.insert(number);
  return log_of_size(u);
}

Value NormalForm::log_of_positive(const Factored& u) {
  positives_.push_back(u);
  return log(u);
}

Value NormalForm::log_of_size(const Factored& u) {
  Value sum = number(0);
  for (const Powers& powers : {u.powers, field_.primes(u.scale.abs())}) {
    for (const auto& [number, k] : powers) sum += log_of_size(number) * k;
  }
  return sum;
}

Value NormalForm::log_of_size(int f) {
  if (const auto known = logarithms_.find(f); known != logarithms_.end()) return known->second;
  if (!nonzero_.contains(f) && !signs(f).zero) nonzero_.insert(f);
  if (const auto number = factor(f).atom()) {
    const Atom& atom = atoms_[*number];
    if (atom.type == Atom::Type::exponential) return *atom.argument * atom.step;
    if (atom.type == Atom::Type::radical && atom.factor >= 0) {
      if (nonzero_.contains(f)) nonzero_.insert(atom.factor);
      return log_of_size(atom.factor) * atom.step;
    }
  }
  if (auto by_conjugate = log_by_conjugate(f)) return *by_conjugate;
  // A sign only makes the atom nicer to read, so it is not worth asking for when deciding.
  const Signs may = purpose_ == Purpose::rewrite ? signs(f) : Signs{};
  const Expr inner = to_expr(factor(f) * (may.positive ? 1 : -1));
  Expr base = call(Op::log, may.negative && may.positive ? call(Op::abs, inner) : inner);
  if (!nonzero_.contains(f)) base = branch(equal(inner, 0), 0, base);
  const Value atom = of_atom(intern({.type = Atom::Type::logarithm, .base = base, .factor = f}));
  return logarithms_.emplace(f, atom).first->second;
}

// (a + b R)(a - b R) is free of the square root R.
std::optional<Value> NormalForm::log_by_conjugate(int f) {
  if (!nonzero_.contains(f)) return std::nullopt;
  for (const auto& [atom, degree] : factor(f).degrees()) {
    const Polynomial* relation = field_.relation(atom);
    if (!relation || relation->degree(atom) != 2 || degree != 1) continue;
    const Polynomial conjugate = factor(f).coefficient(atom, 0) * 2 - factor(f);
    const int other = field_.number_of(conjugate * (1 / conjugate.content()));
    if (other == f || !nonzero_.contains(other) || !logarithms_.contains(other)) continue;
    const Value norm = Value(field_, factor(f)) * Value(field_, factor(other));
    if (norm.combined().numerator.degree(atom) == 0)
      return log(factored(norm)) - logarithms_.at(other);
  }
  return std::nullopt;
}

// Where u is 0, so is u times any finite stand-in for the logarithms of its factors.
Value NormalForm::xlogx(const Expr& u) {
  const Factored product = factored(u);
  if (product.scale.is_zero()) return number(0);
  if (purpose_ == Purpose::decide) return value(u) * log_of_size(product);
  return signs(u).zero ? applied(Op::xlogx, value(u)) : value(u) * log(product);
}

}  // namespace lemmacert::identities
