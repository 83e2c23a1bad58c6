#pragma once

#include "identities/series/model.h"

namespace lemmacert::identities::series {

/// Turns lowered expressions without `nearby` into models, each shared part once.
class Expander {
 public:
  explicit Expander(Context& context) : context(context) {}

  /// A model of e, which is taken to be defined on 0 < u <= width.
  [[nodiscard]] Model operator()(const Expr& e);
  /// An expression free of u that has the sign of e on all of that range.
  [[nodiscard]] Expr sign_of(const Expr& e);
  /// 1 or -1, if the facts give the sign of the first term of e. The rest is then required to
  /// leave that sign alone.
  [[nodiscard]] std::optional<int> known_sign(const Expr& e);
  /// A condition free of u that has the value of this one on all of the range.
  [[nodiscard]] Expr decided(const Expr& condition);

  Context& context;

 private:
  Model expand(const Expr& e);
  Model of_sum(const Expr& e);
  Model of_product(const Expr& e);
  Model of_power(const Expr& base, const Expr& exponent);
  Model of_branch(const Expr& e);

  static constexpr int max_depth = 400;

  ExprMap<Model> known_;
  int depth_ = 0;
};

/// The rules for an expression of Kind::function, and for one with a bound variable.
[[nodiscard]] Model expand_function(Expander& expand, const Expr& e);
[[nodiscard]] Model expand_binder(Expander& expand, const Expr& e);

}  // namespace lemmacert::identities::series
