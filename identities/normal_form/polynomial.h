#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "arith/deadline.h"
#include "arith/rational.h"
// After the standard headers, since FLINT defines macros.
#include <flint/fmpq_mpoly.h>

namespace lemmacert::identities {

using arith::Rational;

/// Thrown when exact algebra cannot go on, mostly for a limit of size. Its callers answer "not
/// shown".
struct AlgebraLimitExceeded : arith::Unsupported {
  AlgebraLimitExceeded() : Unsupported("too large for exact algebra") {}
};

/// Polynomials over Q in a fixed number of atoms, with a budget for the work done on them.
/// Terms are in lexicographic order, and later atoms weigh more.
class Ring {
 public:
  Ring(int size, long budget);
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring();

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] long variable(int atom) const { return size_ - 1 - atom; }
  [[nodiscard]] const fmpq_mpoly_ctx_struct* context() const { return &context_; }
  /// Counts products of machine words. Throws AlgebraLimitExceeded past the budget.
  void spend(double work);

 private:
  fmpq_mpoly_ctx_struct context_{};
  int size_;
  double budget_;
};

/// Atoms with their nonzero exponents, in increasing order of atom.
using Monomial = std::vector<std::pair<int, long>>;

class Polynomial {
 public:
  struct Term {
    Rational coefficient;
    Monomial monomial;
  };

  Polynomial(Ring& ring, const Rational& constant);
  Polynomial(Ring& ring, const Monomial& monomial);
  Polynomial(const Polynomial& other);
  Polynomial(Polynomial&& other) noexcept;
  Polynomial& operator=(Polynomial other) noexcept;
  ~Polynomial();

  [[nodiscard]] bool is_zero() const { return length() == 0; }
  [[nodiscard]] long length() const { return fmpq_mpoly_length(&value_, context()); }
  [[nodiscard]] std::optional<Rational> constant() const;
  /// The atom that it is, if it is one.
  [[nodiscard]] std::optional<int> atom() const;
  [[nodiscard]] long degree(int atom) const;
  /// The atoms that occur, with their degrees.
  [[nodiscard]] Monomial degrees() const;
  [[nodiscard]] std::vector<Term> terms() const;
  [[nodiscard]] Polynomial coefficient(int atom, long exponent) const;
  /// The c for which this/c has coprime integer coefficients, the leading one positive.
  [[nodiscard]] Rational content() const;

  Polynomial& operator+=(const Polynomial& other);
  friend Polynomial operator+(Polynomial a, const Polynomial& b) { return std::move(a += b); }
  friend Polynomial operator-(Polynomial a, const Polynomial& b) { return std::move(a += b * -1); }
  Polynomial operator*(const Polynomial& other) const;
  Polynomial operator*(const Rational& scale) const;
  bool operator<(const Polynomial& other) const;
  [[nodiscard]] Polynomial pow(long exponent) const;
  [[nodiscard]] Polynomial substituted(int atom, const Polynomial& value) const;

  [[nodiscard]] std::optional<Polynomial> exact_quotient(const Polynomial& divisor) const;
  /// Quotient and remainder. No term of the remainder is a multiple of the divisor's leading one.
  [[nodiscard]] std::pair<Polynomial, Polynomial> divide(const Polynomial& divisor) const;
  /// Factors of content 1 with exponents, whose product is this/content(). They are irreducible,
  /// but for one that is too large to factor.
  [[nodiscard]] std::vector<std::pair<Polynomial, long>> factors() const;

 private:
  explicit Polynomial(Ring& ring);
  [[nodiscard]] const fmpq_mpoly_ctx_struct* context() const { return ring_->context(); }
  /// Its size in machine words, roughly.
  [[nodiscard]] double weight() const;

  Ring* ring_;
  fmpq_mpoly_struct value_{};
};

}  // namespace lemmacert::identities
