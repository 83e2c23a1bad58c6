#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "arith/deadline.h"
#include "language/elaborate/value.h"
#include "language/syntax/ast.h"

namespace lemmacert::language::elaborate {

using syntax::Binding;
using syntax::BuiltinId;
using syntax::Form;
using syntax::Term;
using syntax::Variable;

constexpr int max_depth = 2000;
constexpr long max_steps = 100'000'000;
constexpr long max_expansions = 1'000'000;
constexpr long max_number_bits = 1L << 24;

/// Gives a variable another value until the end of the scope.
template <class T>
class Override {
 public:
  Override(T& variable, T value)
      : variable_(variable), outer_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(outer_); }

 private:
  T& variable_;
  T outer_;
};

/// Thrown where an index or size depends only on the indices of long sums, to have them written
/// out.
struct NeedsValue {
  Expr expression;
};

/// Evaluates resolved terms to values. No `let` is recursive and arguments are evaluated before a
/// call, so each variable has one value at a time, and one table holds them all.
class Elaborator {
 public:
  Value any_value(const Term& term);
  // These throw InputError for a value of another type. The first takes all but a measure.
  Value evaluate(const Term& term);
  Measure measure(const Term& term);
  Expr scalar(const Term& term);
  Expr number(const Term& term);
  Expr condition(const Term& term);
  std::vector<Expr> vector(const Term& term);

  void assign(const Variable& variable, Value value) { values_[&variable] = std::move(value); }

  /// An interval, or integers with their ends rounded inward.
  Range range(const Term& term);
  /// The distinct elements of a set, as written.
  std::vector<Expr> elements(const Term& set);
  /// The indices of v[i, j], which must be known.
  std::vector<long> known_indices(const Term& entry);
  /// Records that this symbol takes only integer values.
  void mark_integer(const Expr& symbol) { integers_.insert(symbol); }

  /// The variable's value, made of `entry` of each entry's name. That is called with the array's
  /// indices assigned, so it can evaluate the entry's domain.
  Value tabulate(const Variable& variable, const std::function<Expr(const std::string&)>& entry);

  /// An integer that has to be known now; `what` names it in messages.
  long known_integer(const Term& term, const char* what);
  /// For a value that is not known: has the long sums written out if that would make it so.
  void request_value(const Expr& e) const;

  /// Counts one level of recursion and one step of work, and enforces their limits.
  [[nodiscard]] Override<int> descend(const Term& term);

 private:
  friend class Quantifier;

  using Key = std::vector<Value>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const { return hash_of(key); }
  };
  using Memo = std::unordered_map<Key, Value, KeyHash>;

  // elaborator.cpp
  Value remembered(const Term& term, Key key, std::span<const Variable* const> reads,
                   const std::function<Value()>& compute);
  Value expand(const Term& use);
  Value arithmetic(const Term& chain);
  Expr comparison(const Term& chain);
  Expr logic(const Term& chain);
  Value conditional(const Term& term);
  [[nodiscard]] bool is_integer(const Expr& e) const;

  // arrays.cpp
  Value list(const Term& term);
  Value indexed(const Term& term);
  Value item(const Value& array, const Term& index);
  std::pair<long, long> known_ends(const Term& integers);
  Value tabulate(const Variable& variable, std::vector<long>& indices,
                 const std::function<Expr(const std::string&)>& entry);

  // functions.cpp
  Value function(const Term& call);
  Expr derivative(const Term& call, long order);
  Expr definite(const Term& call);

  std::unordered_map<const Variable*, Value> values_;
  std::unordered_map<const Term*, Memo> memos_;
  std::unordered_set<Expr, ExprHash> integers_;
  /// The indices of long sums that can still be written out.
  std::unordered_set<Expr, ExprHash> long_indices_;
  /// How many times the enclosing sums and arrays repeat the current term.
  double repeats_ = 1;
  int depth_ = 0;
  long steps_ = 0, expansions_ = 0;
};

/// The number of integers in a range whose ends are known.
[[nodiscard]] std::optional<Rational> count_of(const Range& integers);

/// Folds the operands with min or max as a balanced tree, which keeps a long list shallow.
[[nodiscard]] Expr extreme(std::span<const Expr> operands, bool least);

[[nodiscard]] Expr binomial_coefficient(const Expr& n, const Expr& k);

[[nodiscard]] InputError type_error(const Term& term, const char* expected, const Value& found);
[[nodiscard]] arith::Unsupported unsupported(const Term& term, const std::string& reason);

}  // namespace lemmacert::language::elaborate
