#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "language/instance.h"
#include "language/syntax/builtins.h"
#include "language/syntax/source.h"

// What the user wrote, as a tree. The parser builds it and the resolver fills in what each name
// refers to; after that it never changes. Its string_views point into the module's source.
namespace lemmacert::language::syntax {

/// Each form with its operands.
enum class Form {
  number,
  pi,
  infinity,
  name,
  call,         ///< text(operands), or text(body; bindings)
  expectation,  ///< text[body; bindings], where text is E or P
  index,        ///< array, then the indices
  minus,        ///< -a
  power,        ///< base, exponent
  product,      ///< Two or more operands with `operators` between them, as in the next four.
  sum,
  comparison,
  conjunction,
  disjunction,
  negation,       ///< not a
  conditional,    ///< condition, then, else
  list,           ///< [operands]
  comprehension,  ///< [body; bindings]
  exists,         ///< exists bindings: body
  exists_unique,
  // Only as the domain of a binding.
  interval,  ///< lo, hi, with the two brackets as `operators`
  integers,  ///< lo..hi
  set,       ///< {operands}
  measures,  ///< text(interval)
};

struct Term;
struct Binding;
struct Definition;
using TermPtr = std::unique_ptr<Term>;

struct Variable {
  enum class Role { bound, parameter, claim };

  std::string_view name;  ///< Empty for the index in q[1..n].
  Span span;
  /// For an array, one binding of one variable to integers for each of its indices.
  std::vector<Binding> shape;
  Role role = Role::bound;
  int serial = 0;  ///< Grows in the order in which a module's variables come into scope.
};

/// `x, y in domain`, `x ~ law` or `x = value`.
struct Binding {
  std::vector<Variable> variables;
  std::string_view relation;
  TermPtr domain;
};

struct Term {
  Form form = Form::number;
  Span span;
  bool parenthesized = false;
  std::string_view text;   ///< A name, or a number as written.
  std::string_view label;  ///< Of an argument, as in `var = s`.
  Expr number;
  std::vector<TermPtr> operands;
  std::vector<std::string_view> operators;
  std::vector<Binding> bindings;

  // What `text` refers to: one of these three.
  const Variable* variable = nullptr;
  const Definition* definition = nullptr;
  const Builtin* builtin = nullptr;
  /// For an expectation, the variables from outside on which its value depends.
  std::vector<const Variable*> reads;

  const Term& operator[](std::size_t i) const { return *operands[i]; }
  [[nodiscard]] Span text_span() const {
    const auto begin = static_cast<std::size_t>(text.data() - span.source->text().data());
    return {span.source, begin, begin + text.size()};
  }
};

/// A `let`.
struct Definition {
  std::string_view name;
  Span span;
  std::vector<Variable> parameters;
  TermPtr body;
  bool in_claim = false;
  /// The variables of its claim on which its value depends.
  std::vector<const Variable*> reads;
};

struct Assumption {
  TermPtr condition;
};

/// A `for` binding, an `assume`, or a `let` of a claim.
using Premise = std::variant<Binding, Assumption, Definition>;

struct Quoted {
  std::string value;
  Span span;
};

struct HintSyntax {
  struct Assignment {
    TermPtr target, value;
  };
  Hint::Type type = Hint::Type::tight;
  std::vector<Assignment> assignments;
  /// The names that a substitution brings in.
  std::deque<Variable> new_variables;
};

}  // namespace lemmacert::language::syntax

namespace lemmacert::language {

struct ClaimSyntax {
  /// An unchecked statement has no premise or show. A plot has its title as `id`, and each of its
  /// curves as the left side of a show.
  enum class Kind { claim, unchecked, plot };

  Kind kind = Kind::claim;
  syntax::Quoted id;
  std::string source, note, special;
  bool slip = false, variant = false;
  std::vector<syntax::Quoted> repairs;
  Expectation expect = Expectation::proved;
  std::vector<syntax::Premise> premises;
  std::vector<syntax::TermPtr> shows;
  std::vector<syntax::Quoted> lemmas;
  std::deque<syntax::HintSyntax> hints;
};

}  // namespace lemmacert::language

namespace lemmacert::language::syntax {

struct Import {
  Quoted path;
};

using Item = std::variant<Import, Definition, ClaimSyntax, Paper>;

/// One file.
struct Module {
  Module(std::string name, std::string_view text) : source(std::move(name), text) {}

  Source source;
  std::deque<Item> items;
  /// The top-level `let`s in scope at its end, imported ones too.
  std::map<std::string_view, const Definition*> definitions;
  std::vector<std::shared_ptr<const Module>> imports;
};

}  // namespace lemmacert::language::syntax
