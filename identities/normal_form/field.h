#pragma once

#include <map>
#include <vector>

#include "identities/normal_form/polynomial.h"

namespace lemmacert::identities {

/// Factors, by their numbers in a Field, with nonzero exponents.
using Powers = std::map<int, long>;

struct Fraction {
  Polynomial numerator;
  Powers denominator;
};

struct Factored {
  Rational scale = 1;
  Powers powers;

  /// Multiplies by other^exponent.
  void multiply(const Factored& other, long exponent);
};

class Field;

/// A sum of fractions with different denominators. They are kept apart for as long as possible:
/// in a mean over many posteriors, each denominator cancels within its own part.
class Value {
 public:
  Value(Field& field, const Rational& constant);
  Value(Field& field, Polynomial numerator, Powers denominator = {});

  /// Over one denominator, with common factors cancelled.
  [[nodiscard]] Fraction combined() const;
  [[nodiscard]] Value in_one_part() const;
  /// The parts, each with common factors cancelled.
  [[nodiscard]] std::vector<Fraction> parts() const;
  [[nodiscard]] std::optional<Rational> constant() const;
  [[nodiscard]] bool is_zero() const { return combined().numerator.is_zero(); }

  Value& operator+=(const Value& other);
  friend Value operator+(Value a, const Value& b) { return std::move(a += b); }
  friend Value operator-(Value a, const Value& b) { return std::move(a += b * -1); }
  Value operator+(const Rational& constant) const { return *this + Value(*field_, constant); }
  Value operator-(const Rational& constant) const { return *this + -constant; }
  Value operator-() const { return *this * -1; }
  Value operator*(const Rational& scale) const;
  Value operator*(const Value& other) const;
  /// For an exponent >= 0.
  [[nodiscard]] Value pow(long exponent) const;

 private:
  void add(Polynomial numerator, const Powers& denominator);

  Field* field_;
  std::map<Powers, Polynomial> parts_;
};

/// Rational functions of atoms, modulo relations. It numbers the factors that it meets.
class Field {
 public:
  Field(int atoms, long budget) : ring_(atoms, budget) {}

  [[nodiscard]] Ring& ring() { return ring_; }

  /// Declares 0 a polynomial that is monic in the atom, and holds no later one.
  void relate(int atom, Polynomial relation);
  [[nodiscard]] const Polynomial* relation(int atom) const;
  [[nodiscard]] Polynomial reduced(Polynomial p) const;

  /// The number of a polynomial of content 1, or of a positive integer.
  [[nodiscard]] int number_of(const Polynomial& factor);
  [[nodiscard]] const Polynomial& factor(int number) const { return *factors_[number]; }
  [[nodiscard]] Factored factored(const Fraction& fraction);
  /// The primes of a positive rational. A large one may be composite.
  [[nodiscard]] Powers primes(const Rational& positive);
  /// The product of the factors with positive exponents.
  [[nodiscard]] Polynomial product(const Powers& powers);

 private:
  Ring ring_;
  std::map<int, Polynomial, std::greater<>> relations_;
  std::map<Polynomial, int> numbers_;
  std::vector<const Polynomial*> factors_;
  std::map<Polynomial, Powers> factorisations_;
};

}  // namespace lemmacert::identities
