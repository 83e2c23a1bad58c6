#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "identities/normal_form/assumption_context.h"
// After the standard headers, since FLINT defines macros.
#include "identities/normal_form/field.h"

namespace lemmacert::identities {

enum class Purpose {
  decide,   ///< As few independent atoms as possible.
  rewrite,  ///< Keeps whole the functions whose expansion would be a worse thing to evaluate.
};

/// A case distinction that would let a normal form go further: the sign of an expression.
struct SignSplit {
  Expr subject;
  Signs signs;
};

/// Writes one expression as a rational function over Q of atoms.
///
/// Invariant. At every point of the domain where that expression is defined, each atom has a value,
/// each relation holds, each denominator is nonzero, and each Value equals the subexpression it
/// came from. So only subexpressions that are always evaluated are read: an open branch is an atom.
/// Atoms need not be independent; that only decides how much cancels.
class NormalForm {
 public:
  /// What one reading of an expression found too late, and the next starts from.
  struct NormalizationHints {
    /// For each m, the step in which r is counted in exp(r m), in cos(r m), and in m^r.
    ExprMap<Rational> exp_steps, angle_steps, radical_steps, leaf_steps;
    /// For gamma(u) and its logarithmic derivatives: the largest k at which u + k occurs.
    ExprMap<long> shifts;
    /// The factors of a common denominator for all exponents.
    std::vector<std::pair<Expr, long>> exponent_denominator;
    bool changed = false;
  };

  /// Reads e, again while that teaches something, and calls `use` on the last reading, which must
  /// not be asked to read anything that may be undefined where e is defined. False if e is too
  /// large. e has no `nearby`.
  static bool read(const Expr& e, const AssumptionContext& knowledge, Purpose purpose,
                   const std::function<void(NormalForm&, const Value&)>& use);

  const Value& value(const Expr& e);
  [[nodiscard]] Value value(const Monomial& m) { return {field_, Polynomial(field_.ring(), m)}; }
  /// For u that is nonzero wherever the expression is defined.
  [[nodiscard]] Value inverse(const Value& u);

  /// p with the relations between logarithms of algebraic numbers used, or 0 if its coefficients
  /// are algebraic numbers that vanish.
  [[nodiscard]] Polynomial reduce_by_relations(Polynomial p);
  /// Whether p is 0, given also the equations that roots satisfy and those assumed.
  [[nodiscard]] bool vanishes(const Polynomial& p);

  [[nodiscard]] Factored factored(const Value& u) { return field_.factored(u.combined()); }
  [[nodiscard]] Factored factored(const Expr& e);
  [[nodiscard]] const Polynomial& factor(int number) const { return field_.factor(number); }
  [[nodiscard]] std::optional<SignSplit> question();
  /// Makes the sign of a factor of e the question, if there is none yet.
  void request_sign_split(const Expr& e);
  /// What was given, and what follows from the expression being defined.
  [[nodiscard]] const AssumptionContext& knowledge() const { return knowledge_; }

  [[nodiscard]] Expr to_expr(const Monomial& monomial) const;
  [[nodiscard]] Expr to_expr(const Polynomial& p) const;
  [[nodiscard]] Expr to_expr(const Fraction& fraction) const;
  [[nodiscard]] Expr to_expr(const Factored& product) const;
  [[nodiscard]] Expr to_expr(const Value& u) const { return to_expr(u.combined()); }

 private:
  struct Atom {
    enum class Type {
      plain,        ///< base
      exponential,  ///< exp(step * base), where base is `argument`
      radical,      ///< base^step, where base >= 0 is a symbol, pi, or the size of `factor`
      logarithm,    ///< base, which is log |factor|, or 0 where that factor is 0
    };
    Type type = Type::plain;
    Expr base;
    Rational step = 1;
    std::optional<Value> argument = std::nullopt;
    int factor = -1;
  };

  /// One term of a sum: a number times a monomial over a denominator.
  struct Part {
    Rational coefficient;
    Value value;
    Expr key;
    std::optional<int> atom;  ///< The atom that `value` is, if any.
  };

  /// cos and sin of one angle.
  struct Rotation {
    Value cos, sin;
    Rotation operator*(const Rotation& other) const;
    [[nodiscard]] Rotation pow(long n) const;
  };

  struct OutOfAtoms {};

  NormalForm(int atoms, AssumptionContext& knowledge, NormalizationHints& hints, Purpose purpose,
             long budget);

  // normal_form.cpp
  Value compute(const Expr& e);
  Value number(const Rational& constant) { return {field_, constant}; }
  Value of_atom(int atom) { return value(Monomial{{atom, 1}}); }
  int intern(Atom atom);
  Value opaque(const Expr& e) { return of_atom(intern({.base = e})); }
  Value of_leaf(const Expr& e);
  Value of_binder(const Expr& e);
  Value expanded(const Factored& product);
  std::vector<Part> parts_of(const Value& u);
  Powers exponent_denominator(const Powers& own);
  /// A step of which `multiple` is a whole multiple, and so are earlier ones unless far apart.
  Rational step_for(ExprMap<Rational>& steps, const Expr& key, const Rational& multiple);

  // piecewise.cpp
  Signs known_signs(int factor);
  Signs signs(int factor);
  Signs signs(const Expr& e);
  void request_sign_split(int factor);
  std::optional<bool> truth_of(const Expr& condition);
  Value of_piecewise(const Expr& e);
  Value floor(const Value& u);

  // powers.cpp
  Value of_power(const Expr& e);
  std::optional<Value> integer_power(const Expr& base, const Expr& exponent);
  Value alternating(const Expr& integer);
  Value radical(Factored nonnegative, const Rational& exponent);
  Value size_to_the(const Factored& u, const Rational& exponent);
  Value size_to_the(int factor, const Rational& exponent);
  Value sqrt(const Value& u) { return radical(factored(u), Rational(1, 2)); }
  Value exp(const Value& u);
  Value log(const Factored& nonzero);
  Value log_of_positive(const Factored& u);
  Value log(const Value& positive) { return log_of_positive(factored(positive)); }
  Value log_of_size(const Factored& u);
  Value log_of_size(int factor);
  std::optional<Value> log_by_conjugate(int factor);
  Value xlogx(const Expr& u);

  // functions.cpp
  Value of_function(const Expr& e);
  std::optional<Value> existing(Op op, const Value& argument, int index = 0);
  Value applied(Op op, const Value& argument, int index = 0);
  Value odd(Op op, const Value& argument);
  Value normal_cdf(const Value& u);
  Value normal_quantile(const Value& u);
  Value shifted_gamma(Op op, const Value& u, int index);
  Value gamma_at(Op op, const Value& u, int index);

  // trigonometric.cpp
  Rotation rotation(const Value& angle);
  std::optional<Rotation> exact_rotation(const Part& part);
  std::optional<Rotation> half_turns(const Rational& multiple);
  Value arc(Op op, const Value& u);

  // relations.cpp
  Value of_root(const Expr& e);
  std::optional<Value> algebraic_root(const Expr& e);
  [[nodiscard]] bool is_algebraic(int atom) const;
  [[nodiscard]] bool is_algebraic(const Polynomial& p) const;
  [[nodiscard]] bool is_algebraic_zero(const Polynomial& p) const;
  bool use_log_relation(Polynomial& p);
  Polynomial modulo_equation(Polynomial p, const Expr& zero);

  Field field_;
  AssumptionContext& knowledge_;
  NormalizationHints& hints_;
  Purpose purpose_;
  std::deque<Atom> atoms_;
  ExprMap<int> atom_numbers_;
  ExprMap<Value> values_;
  ExprMap<bool> compared_;
  ExprMap<Factored> factorisations_;
  std::map<int, Signs> factor_signs_;
  std::map<int, Value> logarithms_;
  std::set<int> nonzero_;
  /// The arguments of logarithms.
  std::vector<Factored> positives_;
  /// Expressions that are 0, by the definition of a root.
  std::vector<Expr> equations_;
  std::optional<int> open_factor_;
  bool reading_denominator_ = false;
  bool denominator_used_ = false;
};

}  // namespace lemmacert::identities
