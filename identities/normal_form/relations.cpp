// Relations that the form of the atoms does not show: the equations of roots, and those between
// algebraic numbers and between their logarithms.

#include <algorithm>
#include <bit>
#include <memory>

#include "identities/coefficients.h"
#include "identities/normal_form/constants.h"
#include "identities/normal_form/normal_form.h"
// After the standard headers, since FLINT defines macros.
#include <flint/fmpz_lll.h>
#include <flint/fmpz_mat.h>

namespace lemmacert::identities {

using namespace language;
using arith::ArbInterval;

namespace {

constexpr int max_root_degree = 32;
constexpr long max_separation_bits = 8000;
constexpr std::size_t max_related_logs = 16;
constexpr long max_relation_coefficient = 200;

bool is_nonzero(const ArbInterval& value) {
  return value.is_defined() && (value.is_positive() || value.is_negative());
}

/// |p| is below 2 to this power if each atom is below 2 to its own.
long conjugate_bits(const Polynomial& p, const std::vector<long>& bits_of_atom) {
  long most = 0;
  for (const auto& [coefficient, monomial] : p.terms()) {
    long bits = coefficient.bits();
    for (const auto& [atom, k] : monomial) bits += k * bits_of_atom[atom];
    most = std::max(most, bits);
  }
  return std::min(most + static_cast<long>(std::bit_width(static_cast<std::size_t>(p.length()))),
                  max_separation_bits);
}

/// A guess at small integers c, not all 0, with sum(c[i] * values[i]) = 0.
std::optional<std::vector<long>> guess_relation(const std::vector<Expr>& values) {
  const auto n = static_cast<long>(values.size());
  const long bits = 40 + 12 * n;
  const arith::PrecisionScope precision(bits + 64);
  fmpz_mat_struct lattice;
  fmpz_mat_init(&lattice, n, n + 1);
  const std::unique_ptr<fmpz_mat_struct, void (*)(fmpz_mat_struct*)> owner(&lattice,
                                                                           fmpz_mat_clear);
  for (long i = 0; i < n; ++i) {
    const ArbInterval scaled = enclose_constant(Expr(Rational(2).pow(bits)) * values[i]);
    // FLINT aborts on converting a number with a huge exponent to an integer.
    if (!scaled.is_defined() || !(scaled.log2_magnitude() < max_separation_bits))
      return std::nullopt;
    fmpz_one(fmpz_mat_entry(&lattice, i, i));
    arf_get_fmpz(fmpz_mat_entry(&lattice, i, n), scaled.exact_lo(), ARF_RND_NEAR);
  }
  fmpz_lll_t settings;
  fmpz_lll_context_init_default(settings);
  fmpz_lll(&lattice, nullptr, settings);
  std::vector<long> relation;
  for (long i = 0; i <= n; ++i) {
    Rational entry;
    fmpz_set(fmpq_numref(entry.raw()), fmpz_mat_entry(&lattice, 0, i));
    if (entry.abs() > (i < n ? 1 : n) * max_relation_coefficient) return std::nullopt;
    if (i < n) relation.push_back(*entry.to_long());
  }
  return relation;
}

}  // namespace

Value NormalForm::of_root(const Expr& e) {
  if (auto algebraic = algebraic_root(e)) return *algebraic;
  if (purpose_ == Purpose::decide) {
    const Binder root = open(e[0]);
    ExprMap<Expr> solution;
    for (std::size_t i = 0; i < root.variables.size(); ++i) {
      solution[root.variables[i]] = component(e[0], static_cast<int>(i));
    }
    for (const Expr& body : root.bodies) {
      const Expr equation = substitute(body, solution);
      if (std::ranges::find(equations_, equation) == equations_.end())
        equations_.push_back(equation);
    }
  }
  return opaque(e);
}

// If r is a root of an integer polynomial with leading coefficient c, then the atom c r is a root
// of a monic one.
std::optional<Value> NormalForm::algebraic_root(const Expr& e) {
  if (!e.is_constant() || e[0].variables().size() != 1) return std::nullopt;
  const Binder root = open(e[0]);
  const auto coefficients = polynomial_in(root.bodies[0], root.variables[0], max_root_degree);
  if (!coefficients || !std::ranges::all_of(*coefficients, &Expr::number)) return std::nullopt;
  const int plain = intern({.base = e});
  Polynomial whole(field_.ring(), 0);
  for (long k = 0; k < std::ssize(*coefficients); ++k) {
    whole += Polynomial(field_.ring(), Monomial{{plain, k}}) * *(*coefficients)[k].number();
  }
  if (whole.constant()) return std::nullopt;

  Polynomial least(field_.ring(), 1);
  const auto factors = whole.factors();
  const arith::PrecisionScope precision(64);
  for (const auto& [f, multiplicity] : factors) {
    if (factors.size() == 1 || !is_nonzero(enclose_constant(to_expr(f)))) least = least * f;
  }
  const long degree = least.degree(plain);
  if (degree < 1) return std::nullopt;
  const auto at = [&](long k) { return least.coefficient(plain, k).content(); };
  const Rational lead = at(degree);
  if (degree == 1) return number(-at(0) / lead);
  const int atom = intern({.base = Expr(lead) * e});
  Polynomial monic(field_.ring(), 0);
  for (long k = 0; k <= degree; ++k) {
    monic += Polynomial(field_.ring(), Monomial{{atom, k}}) * (at(k) * lead.pow(degree - 1 - k));
  }
  field_.relate(atom, monic);
  return of_atom(atom) * (1 / lead);
}

// Relations are monic with integer coefficients, so such an atom is an algebraic integer.
bool NormalForm::is_algebraic(int atom) const {
  const Polynomial* relation = field_.relation(atom);
  return relation != nullptr && atoms_[atom].base.is_constant() &&
         std::ranges::all_of(relation->degrees(), [&](const auto& power) {
           return power.first == atom || is_algebraic(power.first);
         });
}

bool NormalForm::is_algebraic(const Polynomial& p) const {
  return std::ranges::all_of(p.degrees(),
                             [&](const auto& power) { return is_algebraic(power.first); });
}

// The norm of a nonzero algebraic integer is a nonzero integer. So if it has at most D conjugates,
// all below 2^B in size, it is itself above 2^(-B D).
bool NormalForm::is_algebraic_zero(const Polynomial& p) const {
  if (p.constant()) return p.is_zero();
  const Polynomial integral = p * (1 / p.content());
  const Expr e = to_expr(integral);
  if (const arith::PrecisionScope rough(64); is_nonzero(enclose_constant(e))) return false;
  std::vector<long> bits_of_atom(atoms_.size(), 0);
  long degree = 1;
  for (int atom = 0; atom <= p.degrees().back().first; ++atom) {
    if (!is_algebraic(atom)) continue;
    // A root of a monic polynomial is at most the sum of the sizes of its coefficients.
    bits_of_atom[atom] = 1 + conjugate_bits(*field_.relation(atom), bits_of_atom);
    degree = std::min(degree * field_.relation(atom)->degree(atom), max_separation_bits);
  }
  const long bits = conjugate_bits(integral, bits_of_atom);
  if (bits * degree >= max_separation_bits) return false;
  const arith::PrecisionScope precision(bits * (degree + 1) + 64);
  const ArbInterval gap = enclose_constant(1 - call(Op::abs, e) * Rational(2).pow(bits * degree));
  return gap.is_defined() && gap.is_positive();
}

// The guess sum(c[i] log |f[i]|) = 0 is true if the product of the f[i]^c[i] is 1 or -1.
bool NormalForm::use_log_relation(Polynomial& p) {
  std::vector<int> logs;
  std::vector<Expr> values;
  bool irrational = false;
  for (const auto& [number, degree] : p.degrees()) {
    const Atom& atom = atoms_[number];
    if (atom.type != Atom::Type::logarithm || !is_algebraic(factor(atom.factor)) ||
        !signs(atom.factor).is_settled() || signs(atom.factor).zero) {
      continue;
    }
    logs.push_back(number);
    values.push_back(call(Op::log, call(Op::abs, to_expr(factor(atom.factor)))));
    irrational = irrational || !factor(atom.factor).constant();
  }
  if (!irrational || logs.size() > max_related_logs) return false;
  const auto relation = guess_relation(values);
  if (!relation) return false;
  Value above = number(1), below = number(1);
  Polynomial zero(field_.ring(), 0);
  for (std::size_t i = 0; i < logs.size(); ++i) {
    const long c = (*relation)[i];
    Value& side = c > 0 ? above : below;
    side = side * Value(field_, factor(atoms_[logs[i]].factor)).pow(std::labs(c));
    zero += Polynomial(field_.ring(), Monomial{{logs[i], 1}}) * c;
  }
  if (zero.is_zero() || !is_algebraic_zero((above * above - below * below).combined().numerator)) {
    return false;
  }
  p = p.divide(zero).second;
  return true;
}

Polynomial NormalForm::reduce_by_relations(Polynomial p) {
  const auto is_number = [&](const auto& power) { return is_algebraic(power.first); };
  while (use_log_relation(p)) continue;
  if (std::ranges::none_of(p.degrees(), is_number)) return p;
  std::map<Monomial, Polynomial> coefficients;
  for (auto& [coefficient, monomial] : p.terms()) {
    Monomial numbers, others;
    for (const auto& power : monomial) (is_number(power) ? numbers : others).push_back(power);
    coefficients.try_emplace(others, field_.ring(), 0).first->second +=
        Polynomial(field_.ring(), numbers) * coefficient;
  }
  for (const auto& [others, coefficient] : coefficients) {
    if (coefficient.length() > 1 && is_algebraic_zero(coefficient)) {
      p = p - coefficient * Polynomial(field_.ring(), others);
    }
  }
  return p;
}

// Pseudo-division: lead^k p = r modulo the equation, so with lead nonzero, p is 0 where r is.
Polynomial NormalForm::modulo_equation(Polynomial p, const Expr& zero) {
  const Factored product = factored(zero);
  // A product that is 0 by its form says nothing of its other factors.
  if (product.scale.is_zero()) return p;
  Powers vanishing;
  for (const auto& [number, k] : product.powers) {
    if (k > 0 && signs(number).zero) vanishing[number] = 1;
  }
  if (vanishing.empty()) return p;
  const Polynomial equation = field_.product(vanishing);
  if (p.exact_quotient(equation)) return {field_.ring(), 0};
  const Monomial degrees = equation.degrees();
  for (auto power = degrees.rbegin(); power != degrees.rend(); ++power) {
    const auto [atom, degree] = *power;
    const Polynomial lead = equation.coefficient(atom, degree);
    if (knowledge_.signs(to_expr(lead)).zero) continue;
    for (long d = p.degree(atom); d >= degree; d = p.degree(atom)) {
      const Polynomial shift(field_.ring(), Monomial{{atom, d - degree}});
      p = p * lead - p.coefficient(atom, d) * shift * equation;
    }
    break;
  }
  return field_.reduced(p);
}

bool NormalForm::vanishes(const Polynomial& p) {
  Polynomial rest = reduce_by_relations(p);
  for (const std::vector<Expr>& zeros : {equations_, knowledge_.zeros()}) {
    for (const Expr& zero : zeros) {
      if (!rest.is_zero()) rest = modulo_equation(rest, zero);
    }
  }
  return rest.is_zero();
}

}  // namespace lemmacert::identities
