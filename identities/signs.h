#pragma once

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// The signs that a value may take where it is defined.
struct Signs {
  bool negative = true, zero = true, positive = true;

  [[nodiscard]] bool is_positive() const { return !negative && !zero; }
  [[nodiscard]] bool is_negative() const { return !positive && !zero; }
  [[nodiscard]] bool is_zero() const { return !negative && !positive; }
  [[nodiscard]] bool is_settled() const { return is_positive() || is_negative() || is_zero(); }
  static Signs of(int sign) { return {sign < 0, sign == 0, sign > 0}; }

  friend bool operator==(Signs, Signs) = default;
  /// The signs that both allow.
  friend Signs operator&(Signs a, Signs b);
  /// Those of a sum and of a product.
  friend Signs operator+(Signs a, Signs b);
  friend Signs operator*(Signs a, Signs b);
};

/// Reads signs, each shared subexpression once.
class SignReader {
 public:
  void assume(const Expr& e, Signs signs) { known_[e] = signs; }
  [[nodiscard]] Signs operator()(const Expr& e);

  /// Conditions equivalent to 0 < u, 0 <= u and u != 0 where u is defined. Factors of evident sign
  /// are left out, so an evident condition comes out as true.
  [[nodiscard]] Expr positive(const Expr& u);
  [[nodiscard]] Expr nonnegative(const Expr& u);
  [[nodiscard]] Expr nonzero(const Expr& u);

 private:
  Signs read(const Expr& e);
  Signs read_function(const Expr& e);
  Signs read_sum(const Expr& e);
  Expr with_same_sign(const Expr& u);

  ExprMap<Signs> known_;
};

/// Whether the function has the sign of its argument.
[[nodiscard]] bool keeps_sign(Op op);

}  // namespace lemmacert::identities
