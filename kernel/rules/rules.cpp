#include "kernel/rules/rules.h"

#include <algorithm>
#include <array>

#include "identities/lower.h"
#include "kernel/rules/rule.h"
#include "language/expr/print.h"

namespace lemmacert::kernel {
namespace rules {

Expr Arguments::next() {
  require(!rest_.empty(), "more arguments");
  const Expr& first = rest_.front();
  rest_ = rest_.subspan(1);
  require(goal_.is_in_scope(first), "arguments in the claim's variables");
  return identities::lower(first);
}

Expr Arguments::value() {
  Expr e = next();
  require(!e.is_condition() && !e.is(Kind::infinity), "a value");
  return e;
}

Expr Arguments::condition() {
  const Expr e = next();
  require(e.is_condition(), "a condition");
  return push_negations(e);
}

Expr Arguments::variable() {
  Expr e = next();
  require(e.is(Kind::symbol), "a variable");
  return e;
}

Expr Arguments::real_variable() {
  Expr x = variable();
  require(!goal_.range(x).integer, "a real variable");
  return x;
}

Rational Arguments::number() {
  const Expr e = next();
  require(e.is(Kind::number), "a rational number");
  return *e.number();
}

long Arguments::integer(long least, long most) {
  const std::optional<long> n = next().integer();
  if (!n || *n < least || *n > most) throw Rejected("it needs an integer in its range");
  return *n;
}

int Arguments::sign() {
  const long n = integer(-1, 1);
  require(n != 0, "1 or -1");
  return static_cast<int>(n);
}

Comparison comparison_of(const Goal& goal) {
  const std::optional<Comparison> comparison = Comparison::of(goal.statement);
  if (!comparison) throw Rejected("it needs a comparison");
  return *comparison;
}

Comparison inequality_of(const Goal& goal) {
  Comparison comparison = comparison_of(goal);
  require(comparison.kind != Kind::equal, "an inequality");
  return comparison;
}

void require_defined(const Goal& goal) {
  require(goal.is_defined || goal.statement.is_total(), "a statement known to be defined");
}

}  // namespace rules

namespace {

struct Entry {
  std::string_view name;
  std::string_view method;
  rules::Goals (*apply)(const Goal&, rules::Arguments&);
};

const Entry& find_rule(std::string_view name) {
  static constexpr std::array table{
#define LEMMACERT_X(name, method) Entry{#name, method, rules::name},
      LEMMACERT_RULES(LEMMACERT_X)
#undef LEMMACERT_X
  };
  const auto* const found = std::ranges::find(table, name, &Entry::name);
  if (found == table.end()) throw Rejected("there is no such rule");
  return *found;
}

}  // namespace

std::string Step::to_text() const {
  std::string text = rule;
  for (const Expr& argument : arguments) text += " | " + language::to_text(argument);
  return text;
}

Step Step::parse(std::string_view line, const Goal& goal) {
  constexpr std::string_view separator = " | ";
  std::vector<Expr> symbols;
  for (const Variable& variable : goal.variables) symbols.push_back(variable.symbol);
  Step step{std::string(line.substr(0, line.find(separator)))};
  for (std::size_t mark = line.find(separator); mark != std::string_view::npos;) {
    line.remove_prefix(mark + separator.size());
    mark = line.find(separator);
    try {
      step.arguments.push_back(language::parse_expression(line.substr(0, mark), symbols));
    } catch (const language::InputError&) {
      throw Rejected("an argument cannot be read");
    }
  }
  return step;
}

std::vector<Goal> apply_step(const Goal& goal, const Step& step, std::span<const Goal> lemmas) {
  rules::Arguments arguments(goal, step.arguments, lemmas);
  std::vector<Goal> goals = find_rule(step.rule).apply(goal, arguments);
  rules::require(arguments.empty(), "fewer arguments");
  return goals;
}

std::string_view method_of(std::string_view rule) { return find_rule(rule).method; }

}  // namespace lemmacert::kernel
