#include "identities/normal_form/normal_form.h"

#include <algorithm>

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr int max_readings = 5;
constexpr int max_atoms = 512;
constexpr long max_steps = 256;
constexpr long max_written_terms = 20'000;

long budget_for(const Expr& e, Purpose purpose) {
  // A large input may take time in proportion; a small one that swells is given up early.
  const long least = purpose == Purpose::decide ? 20'000'000 : 4'000'000;
  return std::min(least + 2000L * e.tree_size(), 100 * least);
}

}  // namespace

NormalForm::NormalForm(int atoms, AssumptionContext& knowledge, NormalizationHints& hints,
                       Purpose purpose, long budget)
    : field_(atoms, budget), knowledge_(knowledge), hints_(hints), purpose_(purpose) {}

bool NormalForm::read(const Expr& e, const AssumptionContext& knowledge, Purpose purpose,
                      const std::function<void(NormalForm&, const Value&)>& use) {
  AssumptionContext known = knowledge;
  NormalizationHints hints;
  int readings = 0;
  for (int atoms = 16; atoms <= max_atoms;) {
    try {
      hints.changed = false;
      NormalForm form(atoms, known, hints, purpose, budget_for(e, purpose));
      const Value& result = form.value(e);
      // An equation may hold new atoms, and new roots with equations of their own.
      for (std::size_t i = 0; i < form.equations_.size(); ++i) form.value(Expr(form.equations_[i]));
      if (hints.changed && ++readings < max_readings) continue;
      use(form, result);
      return true;
    } catch (const OutOfAtoms&) {
      atoms *= atoms < 256 ? 4 : 2;
    } catch (const AlgebraLimitExceeded&) {
      if (!hints.changed || ++readings >= max_readings) return false;
    }
  }
  return false;
}

const Value& NormalForm::value(const Expr& e) {
  if (const auto found = values_.find(e); found != values_.end()) return found->second;
  if (values_.size() % 16 == 0) arith::check_deadline();
  Value result = compute(e);
  return values_.emplace(e, std::move(result)).first->second;
}

Value NormalForm::compute(const Expr& e) {
  switch (e.kind()) {
    case Kind::number: return number(*e.number());
    case Kind::pi:
    case Kind::symbol: return of_leaf(e);
    case Kind::add: {
      Value sum = number(0);
      for (const Expr& term : e.operands()) sum += value(term);
      return sum;
    }
    case Kind::mul: {
      std::vector<Expr> factors = factors_of(e);
      std::ranges::stable_sort(factors, {}, &Expr::tree_size);
      Value product = value(factors[0]);
      for (std::size_t i = 1; i < factors.size(); ++i) product = product * value(factors[i]);
      return product;
    }
    case Kind::pow: return of_power(e);
    case Kind::function: return of_function(e);
    case Kind::branch: return of_piecewise(e);
    case Kind::provided: return value(e[1]);
    case Kind::component: return of_root(e);
    default: return e.is_binder() ? of_binder(e) : opaque(e);
  }
}

int NormalForm::intern(Atom atom) {
  const int number = static_cast<int>(atoms_.size());
  atoms_.push_back(std::move(atom));
  const auto [entry, is_new] = atom_numbers_.emplace(to_expr(Monomial{{number, 1}}), number);
  if (!is_new) {
    atoms_.pop_back();
  } else if (number >= field_.ring().size()) {
    throw OutOfAtoms();
  }
  return entry->second;
}

// A symbol x >= 0 with roots is a power of the atom x^(1/q), so that x - 1 has factors.
Value NormalForm::of_leaf(const Expr& e) {
  const auto step = hints_.leaf_steps.find(e);
  if (step == hints_.leaf_steps.end()) return opaque(e);
  const int atom = intern({.type = Atom::Type::radical, .base = e, .step = step->second});
  return of_atom(atom).pow(*(1 / step->second).to_long());
}

// Binders with one body, and domains that are equal but written differently, are one atom.
Value NormalForm::of_binder(const Expr& e) {
  // The domain of another binder may hold this one, and comparing them then leads back here.
  if (!compared_.emplace(e, true).second) return opaque(e);
  const auto same_domain = [&](const Expr& a, const Expr& b) {
    return have_one_shape(
        a, b, [&](const Expr& u, const Expr& v) { return (value(u) - value(v)).is_zero(); });
  };
  for (std::size_t i = 0; i < atoms_.size(); ++i) {
    const Expr other = atoms_[i].base;
    if (atoms_[i].type == Atom::Type::plain && other.kind() == e.kind() &&
        std::ranges::equal(other.bodies(), e.bodies()) &&
        std::ranges::equal(other.domains(), e.domains(), same_domain)) {
      return of_atom(static_cast<int>(i));
    }
  }
  return opaque(e);
}

Factored NormalForm::factored(const Expr& e) {
  if (const auto found = factorisations_.find(e); found != factorisations_.end()) {
    return found->second;
  }
  Factored product;
  if (e.is(Kind::mul)) {
    for (const Expr& factor : e.operands()) product.multiply(factored(factor), 1);
  } else if (e.is(Kind::pow) && e[1].integer()) {
    product.multiply(factored(e[0]), *e[1].integer());
  } else {
    product = factored(value(e));
  }
  for (const auto& [factor, exponent] : product.powers) {
    if (exponent < 0) nonzero_.insert(factor);
  }
  return factorisations_[e] = product;
}

Value NormalForm::expanded(const Factored& product) {
  Value radicals = number(product.scale);
  Powers denominator;
  for (const auto& [number, exponent] : product.powers) {
    if (exponent > 0) continue;
    nonzero_.insert(number);
    const auto atom = factor(number).atom();
    if (atom && atoms_[*atom].type == Atom::Type::radical && atoms_[*atom].factor >= 0) {
      radicals = radicals * size_to_the(number, exponent);
    } else if (const auto constant = factor(number).constant()) {
      radicals = radicals * constant->pow(exponent);
    } else {
      denominator[number] = -exponent;
    }
  }
  return radicals * Value(field_, field_.reduced(field_.product(product.powers)), denominator);
}

Value NormalForm::inverse(const Value& u) {
  Factored product;
  product.multiply(factored(u), -1);
  return expanded(product);
}

// Over one denominator, division with remainder is linear in the numerator. So if all exponents are
// put over the same one, the parts of a sum are the sums of the parts.
Powers NormalForm::exponent_denominator(const Powers& own) {
  if (own.empty() || purpose_ == Purpose::rewrite || reading_denominator_) return own;
  Powers common;
  const auto widen = [&](int factor, long k) { common[factor] = std::max(common[factor], k); };
  reading_denominator_ = true;
  for (const auto& [base, exponent] : hints_.exponent_denominator) {
    for (const auto& [factor, k] : factored(base).powers) {
      if (k > 0) widen(factor, k * exponent);
    }
  }
  reading_denominator_ = false;
  for (const auto& [number, k] : own) {
    if (common[number] >= k) continue;
    hints_.changed = hints_.changed || denominator_used_;
    hints_.exponent_denominator.emplace_back(to_expr(factor(number)), k);
    widen(number, k);
  }
  denominator_used_ = true;
  return common;
}

std::vector<NormalForm::Part> NormalForm::parts_of(const Value& u) {
  std::vector<Part> parts;
  const auto add_terms = [&](const Polynomial& numerator, const Powers& denominator) {
    for (const auto& [coefficient, monomial] : numerator.terms()) {
      const Polynomial top(field_.ring(), monomial);
      const Value part(field_, top, denominator);
      parts.push_back(
          {coefficient, part, to_expr(part), denominator.empty() ? top.atom() : std::nullopt});
    }
  };
  for (const auto& [numerator, own] :
       purpose_ == Purpose::decide ? std::vector{u.combined()} : u.parts()) {
    const Powers common = exponent_denominator(own);
    Factored missing{1, common};
    missing.multiply({1, own}, -1);
    const auto [quotient, remainder] =
        field_.reduced(numerator * field_.product(missing.powers)).divide(field_.product(common));
    add_terms(quotient, {});
    add_terms(remainder, common);
  }
  return parts;
}

Rational NormalForm::step_for(ExprMap<Rational>& steps, const Expr& key, const Rational& multiple) {
  Rational& step = steps.emplace(key, multiple.abs()).first->second;
  Rational finer;
  fmpq_gcd(finer.raw(), step.raw(), multiple.raw());
  if (std::max(step, multiple.abs()) / finer > max_steps) return multiple.abs();
  hints_.changed = hints_.changed || finer != step;
  return step = finer;
}

Expr NormalForm::to_expr(const Monomial& monomial) const {
  std::vector<Expr> factors, exponents;
  for (const auto& [number, k] : monomial) {
    const Atom& atom = atoms_[number];
    if (atom.type == Atom::Type::exponential) {
      exponents.push_back(Expr(atom.step * k) * atom.base);
    } else if (atom.base.is(Op::rgamma) && atom.type == Atom::Type::plain && k < 0) {
      factors.push_back(pow(call(Op::gamma, atom.base[0]), -k));
    } else {
      factors.push_back(pow(atom.base, atom.step * k));
    }
  }
  if (!exponents.empty()) factors.push_back(call(Op::exp, add(std::move(exponents))));
  return mul(std::move(factors));
}

Expr NormalForm::to_expr(const Polynomial& p) const { return to_expr(Fraction{p, {}}); }

// Exponentials in the denominator go into the terms, as in 1 + exp(-x).
Expr NormalForm::to_expr(const Fraction& fraction) const {
  if (fraction.numerator.length() > max_written_terms) throw AlgebraLimitExceeded();
  Monomial divisor;
  Factored rest;
  for (const auto& [number, k] : fraction.denominator) {
    const auto atom = factor(number).atom();
    if (atom && atoms_[*atom].type == Atom::Type::exponential) {
      divisor.emplace_back(*atom, -k);
    } else {
      rest.powers[number] = -k;
    }
  }
  std::vector<Expr> terms;
  for (auto& [coefficient, monomial] : fraction.numerator.terms()) {
    monomial.insert(monomial.end(), divisor.begin(), divisor.end());
    terms.push_back(Expr(coefficient) * to_expr(monomial));
  }
  return rest.powers.empty() ? add(std::move(terms)) : add(std::move(terms)) * to_expr(rest);
}

Expr NormalForm::to_expr(const Factored& product) const {
  std::vector<Expr> factors{product.scale};
  Monomial monomial;
  for (const auto& [number, k] : product.powers) {
    if (const auto atom = factor(number).atom()) {
      monomial.emplace_back(*atom, k);
    } else {
      factors.push_back(pow(to_expr(factor(number)), k));
    }
  }
  factors.push_back(to_expr(monomial));
  return mul(std::move(factors));
}

}  // namespace lemmacert::identities
