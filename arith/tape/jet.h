#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "arith/tape/builder.h"

namespace lemmacert::arith {

/// The monomials that a jet keeps: those in `variables` variables of total degree <= `order`.
/// They are numbered by degree: 0 is the constant, and 1 + v is variable v.
class JetShape {
 public:
  /// Shapes live as long as the program. Throws Unsupported past 50,000 monomials.
  static const JetShape& of(int variables, int order);

  [[nodiscard]] int variables() const { return variables_; }
  [[nodiscard]] int order() const { return order_; }
  [[nodiscard]] std::size_t size() const { return exponents_.size(); }
  [[nodiscard]] int degree(std::size_t monomial) const { return degrees_[monomial]; }
  [[nodiscard]] const std::vector<int>& exponents(std::size_t monomial) const {
    return exponents_[monomial];
  }
  [[nodiscard]] std::size_t index(const std::vector<int>& exponents) const;
  /// The product of two monomials whose degrees add up to at most the order.
  [[nodiscard]] std::size_t product(std::size_t a, std::size_t b) const { return products_[a][b]; }

 private:
  JetShape(int variables, int order);

  int variables_;
  int order_;
  std::vector<std::vector<int>> exponents_;
  std::vector<int> degrees_;
  std::vector<std::vector<std::uint32_t>> products_;
};

/// A truncated Taylor series whose coefficients are traced values: coefficient alpha is the
/// derivative of order alpha divided by alpha!. Zero coefficients cost no instructions.
///
/// The constant coefficient is the function itself, and carries its regularity. Where that is
/// `smooth`, the others enclose its derivatives. Where it is only `continuous`, those of degree 1,
/// if defined, enclose its slopes almost everywhere. Otherwise they mean nothing.
class Jet {
 public:
  Jet() = default;  ///< Only to be assigned to.
  /// A constant.
  Jet(const JetShape& shape, Value value);
  static Jet variable(const JetShape& shape, Value value, int index);

  [[nodiscard]] const JetShape& shape() const { return *shape_; }
  [[nodiscard]] TapeBuilder& builder() const { return value().builder(); }
  [[nodiscard]] Value value() const { return coefficients_[0]; }
  [[nodiscard]] Value operator[](std::size_t monomial) const { return coefficients_[monomial]; }
  void set(std::size_t monomial, Value value) { coefficients_[monomial] = value; }
  [[nodiscard]] bool is_constant() const;
  /// The jet less its constant coefficient.
  [[nodiscard]] Jet increment() const;

  friend Jet operator-(const Jet& a);
  friend Jet operator+(const Jet& a, const Jet& b);
  friend Jet operator-(const Jet& a, const Jet& b);
  friend Jet operator*(const Jet& a, const Jet& b);
  friend Jet operator/(const Jet& a, const Jet& b);
  friend Jet operator*(const Jet& a, Value factor);

 private:
  const JetShape* shape_ = nullptr;
  std::vector<Value> coefficients_;
};

[[nodiscard]] Jet apply(Op op, const Jet& a, const Jet& b, const Jet& c, int n);

/// The sum of series[k] * (u - u.value())^k. Its constant coefficient is series[0].
[[nodiscard]] Jet compose(std::span<const Value> series, const Jet& u);

/// The jets of a call's outputs.
[[nodiscard]] std::vector<Jet> expand_call(TapeBuilder& builder, const JetShape& shape,
                                           const std::shared_ptr<const Operator>& callee,
                                           std::span<const Jet> arguments);

/// The jets of the tape's outputs, given those of its inputs, of which there is at least one.
[[nodiscard]] std::vector<Jet> expand(const Tape& tape, std::span<const Jet> inputs);

}  // namespace lemmacert::arith
