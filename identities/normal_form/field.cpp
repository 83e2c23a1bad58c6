#include "identities/normal_form/field.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
// After the standard headers, since FLINT defines macros.
#include <flint/fmpz_factor.h>

namespace lemmacert::identities {
namespace {

constexpr long max_exponent = 1L << 20;

void multiply(Powers& powers, const Powers& other, long exponent) {
  if (std::labs(exponent) > max_exponent) throw AlgebraLimitExceeded();
  for (const auto& [factor, k] : other) {
    const long total = powers[factor] += k * exponent;
    if (std::labs(total) > max_exponent) throw AlgebraLimitExceeded();
    if (total == 0) powers.erase(factor);
  }
}

void cancel(Fraction& fraction, const Field& field) {
  if (fraction.numerator.is_zero()) fraction.denominator.clear();
  for (auto& [factor, exponent] : fraction.denominator) {
    for (; exponent > 0; --exponent) {
      auto quotient = fraction.numerator.exact_quotient(field.factor(factor));
      if (!quotient) break;
      fraction.numerator = std::move(*quotient);
    }
  }
  std::erase_if(fraction.denominator, [](const auto& power) { return power.second == 0; });
}

Fraction sum(const Fraction& a, const Fraction& b, Field& field) {
  Powers common = a.denominator;
  for (const auto& [factor, k] : b.denominator) common[factor] = std::max(common[factor], k);
  const auto over_common = [&](const Fraction& part) {
    Powers missing = common;
    multiply(missing, part.denominator, -1);
    return part.numerator * field.product(missing);
  };
  Fraction total{field.reduced(over_common(a) + over_common(b)), common};
  cancel(total, field);
  return total;
}

}  // namespace

void Factored::multiply(const Factored& other, long exponent) {
  identities::multiply(powers, other.powers, exponent);
  const bool unit = other.scale.abs().is_one();
  if (!unit && other.scale.bits() * std::labs(exponent) > max_exponent)
    throw AlgebraLimitExceeded();
  if (other.scale.is_zero() && exponent < 0) throw AlgebraLimitExceeded();
  scale *= other.scale.pow(exponent);
}

Value::Value(Field& field, const Rational& constant)
    : Value(field, Polynomial(field.ring(), constant)) {}

Value::Value(Field& field, Polynomial numerator, Powers denominator) : field_(&field) {
  if (!numerator.is_zero()) parts_.emplace(std::move(denominator), std::move(numerator));
}

void Value::add(Polynomial numerator, const Powers& denominator) {
  if (numerator.is_zero()) return;
  const auto part = parts_.find(denominator);
  if (part == parts_.end()) {
    parts_.emplace(denominator, std::move(numerator));
  } else if ((part->second += numerator).is_zero()) {
    parts_.erase(part);
  }
}

std::vector<Fraction> Value::parts() const {
  std::vector<Fraction> parts;
  Value regrouped(*field_, 0);
  for (const auto& [denominator, numerator] : parts_) {
    cancel(parts.emplace_back(Fraction{numerator, denominator}), *field_);
    if (parts_.size() > 1) regrouped.add(parts.back().numerator, parts.back().denominator);
  }
  return parts.size() > 1 && regrouped.parts_.size() < parts.size() ? regrouped.parts() : parts;
}

// Neighbours in the order of denominators are the likeliest to share factors.
Fraction Value::combined() const {
  std::vector<Fraction> level = parts();
  if (level.empty()) return {Polynomial(field_->ring(), Rational(0)), {}};
  while (level.size() > 1) {
    std::vector<Fraction> next;
    for (std::size_t i = 0; i < level.size(); i += 2) {
      next.push_back(i + 1 < level.size() ? sum(level[i], level[i + 1], *field_) : level[i]);
    }
    level = std::move(next);
  }
  return std::move(level[0]);
}

Value Value::in_one_part() const {
  auto [numerator, denominator] = combined();
  return {*field_, std::move(numerator), std::move(denominator)};
}

std::optional<Rational> Value::constant() const {
  const Fraction fraction = combined();
  return fraction.denominator.empty() ? fraction.numerator.constant() : std::nullopt;
}

Value& Value::operator+=(const Value& other) {
  for (const auto& [denominator, numerator] : other.parts_) add(numerator, denominator);
  return *this;
}

Value Value::operator*(const Rational& scale) const {
  Value product(*field_, 0);
  for (const auto& [denominator, numerator] : parts_) product.add(numerator * scale, denominator);
  return product;
}

Value Value::operator*(const Value& other) const {
  if (parts_.size() > other.parts_.size()) return other * *this;
  if (parts_.size() > 1) return in_one_part() * (&other == this ? in_one_part() : other);
  Value product(*field_, 0);
  for (const auto& [my_denominator, mine] : parts_) {
    for (const auto& [denominator, numerator] : other.parts_) {
      Powers both = my_denominator;
      multiply(both, denominator, 1);
      product.add(field_->reduced(mine * numerator), both);
    }
  }
  return product;
}

Value Value::pow(long exponent) const {
  if (exponent <= 1) return exponent == 1 ? *this : Value(*field_, 1);
  if (parts_.size() > 1) return in_one_part().pow(exponent);
  const Value half = pow(exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * *this;
}

void Field::relate(int atom, Polynomial relation) { relations_.emplace(atom, std::move(relation)); }

const Polynomial* Field::relation(int atom) const {
  const auto found = relations_.find(atom);
  return found == relations_.end() ? nullptr : &found->second;
}

Polynomial Field::reduced(Polynomial p) const {
  for (const auto& [atom, relation] : relations_) {
    if (p.degree(atom) >= relation.degree(atom)) p = p.divide(relation).second;
  }
  return p;
}

int Field::number_of(const Polynomial& factor) {
  const auto [entry, is_new] = numbers_.emplace(factor, static_cast<int>(factors_.size()));
  if (is_new) factors_.push_back(&entry->first);
  return entry->second;
}

Factored Field::factored(const Fraction& fraction) {
  Factored result{fraction.numerator.content(), {}};
  if (result.scale.is_zero()) return result;
  const Polynomial primitive = fraction.numerator * (1 / result.scale);
  auto known = factorisations_.find(primitive);
  if (known == factorisations_.end()) {
    Powers powers;
    for (const auto& [base, exponent] : primitive.factors()) powers[number_of(base)] += exponent;
    known = factorisations_.emplace(primitive, std::move(powers)).first;
  }
  result.powers = known->second;
  multiply(result.powers, fraction.denominator, -1);
  return result;
}

Powers Field::primes(const Rational& positive) {
  Powers powers;
  for (const int side : {1, -1}) {
    Rational rest = side == 1 ? positive.numerator() : positive.denominator();
    if (rest.is_one()) continue;
    ring_.spend(static_cast<double>(100 * rest.bits()));
    fmpz_factor_struct list;
    fmpz_factor_init(&list);
    const std::unique_ptr<fmpz_factor_struct, void (*)(fmpz_factor_struct*)> owner(
        &list, fmpz_factor_clear);
    if (rest.bits() <= 64) {
      fmpz_factor(&list, fmpq_numref(rest.raw()));
    } else {
      fmpz_factor_trial_range(&list, fmpq_numref(rest.raw()), 0, 1000);
    }
    for (long i = 0; i < list.num; ++i) {
      Rational prime;
      fmpz_set(fmpq_numref(prime.raw()), list.p + i);
      const auto exponent = static_cast<long>(list.exp[i]);
      multiply(powers, {{number_of({ring_, prime}), exponent}}, side);
      rest /= prime.pow(exponent);
    }
    if (!rest.is_one()) multiply(powers, {{number_of({ring_, rest}), 1}}, side);
  }
  return powers;
}

Polynomial Field::product(const Powers& powers) {
  Polynomial product(ring_, Rational(1));
  for (const auto& [number, exponent] : powers) {
    if (exponent > 0) product = product * factor(number).pow(exponent);
  }
  return product;
}

}  // namespace lemmacert::identities
