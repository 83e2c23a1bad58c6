#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "arith/op.h"
#include "arith/rational.h"

namespace lemmacert::language {

using arith::Op;
using arith::Rational;

/// Each kind with its operands. A condition is true, false or undefined.
enum class Kind : std::uint8_t {
  number,
  pi,
  symbol,
  add,       ///< Two or more terms; a number comes first.
  mul,       ///< Two or more factors; a number comes first.
  pow,       ///< base, exponent
  function,  ///< op() of one operand, or min or max of two. index() is the n of polygamma.
  branch,    ///< condition, then, else
  provided,  ///< condition, value: undefined unless the condition is true. The value may be a
             ///< condition.
  weighted,  ///< weight, value: their product, but 0 where the weight is 0, value defined or not

  truth,       ///< index() is 1 or 0
  less,        ///< a, b
  less_equal,  ///< a, b
  equal,       ///< a, b
  negation,
  conjunction,  ///< Two or more conditions, read in order up to the first false one.
  disjunction,  ///< Likewise, up to the first true one.
  defined,      ///< True where its operand has a value, and undefined elsewhere.
  psd_matrix,   ///< The n * n entries by rows. index() is 1 for definite, 0 for semidefinite.

  infinity,  ///< Only as an end of a range. index() is its sign.
  range,     ///< lo, hi. Read it with Range::of.
  law,       ///< The parameters of law().

  // Binders: variables(), a domain for each, and bodies(). Domains are outside the scope.
  sum,          ///< Over an integer range.
  product,      ///< Over a finite integer range.
  integral,     ///< Over a real range; undefined if lo > hi.
  expectation,  ///< Over a law.
  diff,         ///< The index()-th derivative of the body, at the point that is its domain.
  minimum,      ///< Over closed real ranges, of one or more variables.
  maximum,
  root,    ///< The one common zero of n bodies in n ranges; only as the operand of `component`.
  exists,  ///< A condition, whose body is a condition.
  exists_unique,
  psd_kernel,  ///< A condition: two variables with the same range, and the kernel.

  component,  ///< Coordinate index(), from 0, of its operand.
};

/// Laws that are not written out as finite sums, with their parameters.
enum class DistributionKind : std::uint8_t {
  normal,            ///< mean, variance
  uniform,           ///< lo, hi
  exponential,       ///< rate
  poisson,           ///< mean
  binomial,          ///< n, p
  compound_poisson,  ///< the rates, then as many jumps
};

struct Node;

/// An immutable scalar expression or condition. Equal structures, up to the order of terms and
/// factors and the names of bound variables, are one node, so == is a pointer comparison.
/// Building one simplifies it only in ways that keep both its value and its domain exactly.
class Expr {
 public:
  Expr() = default;  ///< No expression; only to be assigned to or tested with bool.
  Expr(const Rational& value);
  Expr(long value) : Expr(Rational(value)) {}
  Expr(int value) : Expr(Rational(value)) {}
  Expr(double) = delete;
  explicit Expr(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(const Expr& a, const Expr& b) { return a.node_ == b.node_; }

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool is(Kind kind) const { return this->kind() == kind; }
  [[nodiscard]] bool is(Op op) const { return is(Kind::function) && this->op() == op; }
  [[nodiscard]] Op op() const;
  [[nodiscard]] DistributionKind law() const;
  [[nodiscard]] int index() const;
  [[nodiscard]] const std::string& name() const;
  /// Null unless it is a number.
  [[nodiscard]] const Rational* number() const;
  [[nodiscard]] std::optional<long> integer() const;
  [[nodiscard]] bool is_zero() const;
  [[nodiscard]] bool is_true() const { return is(Kind::truth) && index() == 1; }
  [[nodiscard]] bool is_false() const { return is(Kind::truth) && index() == 0; }
  [[nodiscard]] bool is_condition() const;

  /// For a binder: its variables, then its domains, then its bodies.
  [[nodiscard]] std::span<const Expr> operands() const;
  [[nodiscard]] const Expr& operator[](std::size_t i) const { return operands()[i]; }

  [[nodiscard]] bool is_binder() const;
  /// These give the bound variables their shared internal names, and are for reading only.
  /// To build anything from a body, use `open`.
  [[nodiscard]] std::span<const Expr> variables() const;
  [[nodiscard]] std::span<const Expr> domains() const;
  [[nodiscard]] std::span<const Expr> bodies() const;

  /// Whether its form alone shows it defined for all real values of its symbols.
  [[nodiscard]] bool is_total() const;
  /// Whether its form alone shows it positive, or nonnegative, wherever it is defined.
  [[nodiscard]] bool is_evidently_positive() const;
  [[nodiscard]] bool is_evidently_nonnegative() const;
  [[nodiscard]] bool has_binder() const;
  /// Whether it has no free symbol.
  [[nodiscard]] bool is_constant() const;
  [[nodiscard]] bool depends_on(const Expr& symbol) const;
  [[nodiscard]] std::vector<Expr> free_symbols() const;
  /// Whether it, or anything in it, is of that kind.
  [[nodiscard]] bool contains(Kind kind) const;
  /// Its number of nodes if written out as a tree, capped at 2^31.
  [[nodiscard]] std::uint32_t tree_size() const;

  /// Depends on the structure alone, so it is the same in every run.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] const Node* node() const { return node_.get(); }

 private:
  std::shared_ptr<const Node> node_;
};

/// A total order that is the same in every run.
struct ExprOrder {
  bool operator()(const Expr& a, const Expr& b) const;
};

/// For look-up only: the order of iteration changes from run to run.
struct ExprHash {
  std::size_t operator()(const Expr& e) const { return std::hash<const Node*>()(e.node()); }
};
template <class T>
using ExprMap = std::unordered_map<Expr, T, ExprHash>;

/// Building an expression nested deeper than this throws arith::Unsupported.
constexpr int max_expr_depth = 1000;

// Leaves.
[[nodiscard]] Expr pi();
/// One name is one symbol. Names that start with '$' are kept for bound variables.
[[nodiscard]] Expr symbol(const std::string& name);
/// A symbol unlike any other; the name is for display.
[[nodiscard]] Expr fresh_symbol(const std::string& name);
[[nodiscard]] Expr infinity(int sign);
[[nodiscard]] Expr truth(bool value);

// Arithmetic. a - b is a + (-1)*b, and a / b is a * b^-1. Terms cancel only if they are total:
// log(x) - log(x) is 0*log(x). Powers of one base merge only if that keeps the domain.
[[nodiscard]] Expr add(std::vector<Expr> terms);
[[nodiscard]] Expr mul(std::vector<Expr> factors);
[[nodiscard]] Expr pow(const Expr& base, const Expr& exponent);
/// `op` is one of LEMMACERT_FUNCTIONS, or polygamma with its n. For `nearby`, n is a tag that keeps
/// equal values from cancelling.
[[nodiscard]] Expr call(Op op, const Expr& argument, int n = 0);
[[nodiscard]] Expr min(const Expr& a, const Expr& b);
[[nodiscard]] Expr max(const Expr& a, const Expr& b);
[[nodiscard]] Expr operator-(const Expr& a);
[[nodiscard]] Expr operator+(const Expr& a, const Expr& b);
[[nodiscard]] Expr operator-(const Expr& a, const Expr& b);
[[nodiscard]] Expr operator*(const Expr& a, const Expr& b);
[[nodiscard]] Expr operator/(const Expr& a, const Expr& b);
[[nodiscard]] Expr branch(const Expr& condition, const Expr& then, const Expr& otherwise);
[[nodiscard]] Expr provided(const Expr& condition, const Expr& value);
[[nodiscard]] Expr weighted(const Expr& weight, const Expr& value);

/// A term as its numeric coefficient and the rest, which is 1 for a number.
[[nodiscard]] std::pair<Rational, Expr> split_coefficient(const Expr& term);
/// The operands of a sum or product, or else the expression alone.
[[nodiscard]] std::vector<Expr> terms_of(const Expr& e);
[[nodiscard]] std::vector<Expr> factors_of(const Expr& e);

// Conditions. Negating `less` or `less_equal` gives the other with its sides exchanged.
[[nodiscard]] Expr less(const Expr& a, const Expr& b);
[[nodiscard]] Expr less_equal(const Expr& a, const Expr& b);
[[nodiscard]] Expr equal(const Expr& a, const Expr& b);
[[nodiscard]] Expr negation(const Expr& condition);
[[nodiscard]] Expr conjunction(std::vector<Expr> conditions);
[[nodiscard]] Expr disjunction(std::vector<Expr> conditions);
[[nodiscard]] Expr defined(const Expr& e);
[[nodiscard]] Expr psd_matrix(std::vector<Expr> entries, bool definite);

/// A range of reals or integers. An infinite end is open; a finite integer end is closed.
struct Range {
  Expr lo, hi;
  bool lo_open = false, hi_open = false;
  bool integer = false;

  static Range of(const Expr& range);
  [[nodiscard]] Expr expr() const;
  [[nodiscard]] bool is_bounded() const { return !lo.is(Kind::infinity) && !hi.is(Kind::infinity); }
  /// The condition that x lies in it.
  [[nodiscard]] Expr contains(const Expr& x) const;
};

[[nodiscard]] Expr law(DistributionKind law, std::vector<Expr> parameters);
[[nodiscard]] Expr component(const Expr& root, int index);

/// A binder taken apart. Its variables are symbols that occur free in its bodies.
struct Binder {
  Kind kind = Kind::sum;
  std::vector<Expr> variables;
  std::vector<Expr> domains;
  std::vector<Expr> bodies;
  int index = 0;
};

/// Binds the variables in the bodies. Where they occur in the domains they stay free.
[[nodiscard]] Expr close(const Binder& binder);
/// For one variable and one body.
[[nodiscard]] Expr bind(Kind kind, const Expr& variable, const Expr& domain, const Expr& body,
                        int index = 0);
/// Takes a binder apart, with fresh symbols for its variables.
[[nodiscard]] Binder open(const Expr& binder);

/// Replaces free symbols all at once, with no capture.
[[nodiscard]] Expr substitute(const Expr& e, const ExprMap<Expr>& values);
[[nodiscard]] Expr substitute(const Expr& e, const Expr& symbol, const Expr& value);

/// Rebuilds e from `transform` of each operand. A binder is opened first and closed after, and
/// its variables are not transformed.
[[nodiscard]] Expr map_operands(const Expr& e, const std::function<Expr(const Expr&)>& transform);

/// Applies `rule` to every subexpression, operands first and each shared one once.
/// The rule sees its argument with operands already rewritten.
[[nodiscard]] Expr rewrite(const Expr& e, const std::function<Expr(const Expr&)>& rule);

}  // namespace lemmacert::language
