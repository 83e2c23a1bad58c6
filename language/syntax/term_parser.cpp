#include "language/syntax/term_parser.h"

#include <algorithm>
#include <string>

namespace lemmacert::language::syntax {
namespace {

// Levels of precedence, loosest first.
enum Level { or_level, and_level, comparison_level, sum_level, product_level, unary_level };
constexpr Form chain_forms[] = {Form::disjunction, Form::conjunction, Form::comparison, Form::sum,
                                Form::product};

/// -1 for a token that joins no chain.
int level_of(std::string_view text) {
  if (text == "*" || text == "/") return product_level;
  if (text == "+" || text == "-") return sum_level;
  if (text == "<" || text == "<=" || text == ">" || text == ">=" || text == "==" || text == "!=") {
    return comparison_level;
  }
  return text == "and" ? and_level : text == "or" ? or_level : -1;
}

bool is_expectation_name(std::string_view text) { return text == "E" || text == "P"; }

TermPtr starting_with(Form form, TermPtr first) {
  auto term = std::make_unique<Term>();
  term->form = form;
  term->span = first->span;
  term->operands.push_back(std::move(first));
  return term;
}

}  // namespace

/// Counts levels of nesting until it goes out of scope.
class TermParser::Nesting {
 public:
  explicit Nesting(TermParser& parser) : parser_(parser), outer_(parser.depth_) {}
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { parser_.depth_ = outer_; }

  void deepen() {
    if (++parser_.depth_ <= max_nesting) return;
    throw error_at(parser_.peek().span,
                   "nested deeper than the limit of " + std::to_string(max_nesting) + " levels");
  }

 private:
  TermParser& parser_;
  int outer_;
};

const Token& TermParser::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& TermParser::advance() { return at_end() ? peek() : tokens_[next_++]; }

bool TermParser::accept(std::string_view text) {
  if (!at(text)) return false;
  advance();
  return true;
}

void TermParser::expect(std::string_view text) {
  if (!accept(text)) throw unexpected(quote(text));
}

const Token& TermParser::expect_name() {
  if (peek().kind == TokenKind::name) return advance();
  const bool reserved = peek().kind == TokenKind::keyword;
  throw unexpected("a name", reserved ? quote(peek().text()) + " is a reserved word" : "");
}

InputError TermParser::unexpected(std::string_view expected, std::string_view help) const {
  const std::string found = at_end() ? "the end of the text" : quote(peek().text());
  return error_at(peek().span, "expected " + std::string(expected) + ", found " + found,
                  help.empty() ? likely_cause() : help);
}

std::string_view TermParser::likely_cause() const {
  if (next_ == 0) return {};
  const Token& previous = tokens_[next_ - 1];
  if (peek().text() == "implies" || (at("=") && peek(1).text() == ">")) {
    return "put the premise in an `assume`, or write `not a or b`";
  }
  if (at("=")) return "equality is written `==`";
  if (at(",") && previous.kind == TokenKind::number && peek(1).kind == TokenKind::number &&
      peek(1).span.begin == previous.span.end + 1) {
    return "a decimal is written with a point, as in `0.5`";
  }
  const auto is_atom = [](const Token& token) {
    return token.kind == TokenKind::number || token.kind == TokenKind::name || token.text() == "pi";
  };
  const Source& source = *previous.span.source;
  if ((is_atom(previous) || previous.text() == ")") && (is_atom(peek()) || at("(")) &&
      source.line_of(previous.span.begin) == source.line_of(peek().span.begin)) {
    return "a product is written with `*`, and a function's argument in parentheses";
  }
  return {};
}

TermPtr TermParser::start(Form form) const {
  auto term = std::make_unique<Term>();
  term->form = form;
  term->span = peek().span;
  return term;
}

TermPtr TermParser::finish(TermPtr term) const {
  term->span.end = tokens_[next_ - 1].span.end;
  return term;
}

TermPtr TermParser::expression() { return operation(or_level); }

/// Where any number of items may stand, `x, 0,5` would otherwise be three of them.
void TermParser::refuse_decimal_commas(const Term& parent) {
  const auto& items = parent.operands;
  const auto gap = [&](std::size_t i) -> std::string_view {
    if (i == 0 || i >= items.size()) return {};
    return Span{parent.span.source, items[i - 1]->span.end, items[i]->span.begin}.text();
  };
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (gap(i) != "," || gap(i - 1) == "," || gap(i + 1) == ",") continue;
    if (gap(i - 1) != ", " && gap(i + 1) != ", ") continue;
    const Span &before = items[i - 1]->span, &after = items[i]->span;
    if (!is_digit(before.text().back()) || !is_digit(after.text().front())) continue;
    throw error_at({before.source, before.begin, after.end}, "is this one number or two?",
                   "a decimal is written with a point, as in `0.5`; between two numbers, put a "
                   "space after the comma");
  }
}

void TermParser::expressions(Term& parent) {
  do {
    parent.operands.push_back(expression());
  } while (accept(","));
  if (parent.form != Form::index) refuse_decimal_commas(parent);
}

/// An expression whose operators bind at least as tightly as `level`.
TermPtr TermParser::operation(int level) {
  TermPtr term =
      level <= comparison_level && at("not") ? prefixed(Form::negation, comparison_level) : unary();
  for (int found = level_of(peek().text()); found >= level; found = level_of(peek().text())) {
    term = starting_with(chain_forms[found], std::move(term));
    while (level_of(peek().text()) == found) {
      term->operators.push_back(advance().text());
      term->operands.push_back(operation(found + 1));
    }
    term = finish(std::move(term));
  }
  return term;
}

TermPtr TermParser::prefixed(Form form, int level) {
  Nesting nesting(*this);
  nesting.deepen();
  TermPtr term = start(form);
  advance();
  term->operands.push_back(operation(level));
  return finish(std::move(term));
}

TermPtr TermParser::unary() {
  accept("+");
  if (at("-")) return prefixed(Form::minus, unary_level);
  Nesting nesting(*this);
  nesting.deepen();
  TermPtr base = postfix();
  if (!accept("^")) return base;
  TermPtr power = starting_with(Form::power, std::move(base));
  power->operands.push_back(unary());
  return finish(std::move(power));
}

TermPtr TermParser::postfix() {
  Nesting nesting(*this);
  TermPtr term = primary();
  while (accept("[")) {
    term = indexed(std::move(term));
    nesting.deepen();
  }
  return term;
}

/// v[i], or E[f; x ~ law]: the semicolon tells them apart, so E and P may name arrays.
TermPtr TermParser::indexed(TermPtr array) {
  const bool may_draw =
      array->form == Form::name && !array->parenthesized && is_expectation_name(array->text);
  TermPtr term = starting_with(Form::index, std::move(array));
  expressions(*term);
  if (may_draw && term->operands.size() == 2 && accept(";")) {
    term->form = Form::expectation;
    term->text = (*term)[0].text;
    term->operands.erase(term->operands.begin());
    term->bindings = bindings();
  }
  if (!accept("]")) {
    const bool misplaced = may_draw && term->form == Form::index;
    throw unexpected("`]`", misplaced ? "the draws follow a `;`, as in `E[f; x ~ normal()]`" : "");
  }
  return finish(std::move(term));
}

TermPtr TermParser::primary() {
  if (peek().kind == TokenKind::name) return name_or_call();
  if (at("(")) return parenthesized();
  if (at("[")) return list();
  if (at("if")) return conditional();
  if (at("exists")) return exists();

  TermPtr term = start(at("pi") ? Form::pi : at("inf") ? Form::infinity : Form::number);
  if (term->form == Form::number) {
    if (peek().kind != TokenKind::number) {
      throw unexpected("an expression", at("{") ? "group with parentheses, as in `x^(n + 1)`" : "");
    }
    term->number = number_value(peek());
  }
  term->text = advance().text();
  return term;
}

TermPtr TermParser::parenthesized() {
  const std::size_t begin = advance().span.begin;
  TermPtr term = expression();
  expect(")");
  term->parenthesized = true;
  term->span.begin = begin;
  return finish(std::move(term));
}

TermPtr TermParser::name_or_call() {
  TermPtr term = start(Form::name);
  term->text = advance().text();
  if (!accept("(")) return term;
  term->form = Form::call;
  if (accept(")")) return finish(std::move(term));
  do {
    std::string_view label;
    if (peek().kind == TokenKind::name && peek(1).text() == "=") {
      label = advance().text();
      advance();
    }
    term->operands.push_back(expression());
    term->operands.back()->label = label;
  } while (accept(","));
  if (term->text == "min" || term->text == "max") refuse_decimal_commas(*term);
  if (accept(";")) {
    term->bindings = bindings();
    if (is_expectation_name(term->text)) term->form = Form::expectation;
  }
  if (at("in")) throw unexpected("`)`", "the range follows a `;`, as in `sum(f; n in 1..N)`");
  expect(")");
  return finish(std::move(term));
}

TermPtr TermParser::list() {
  TermPtr term = start(Form::list);
  advance();
  expressions(*term);
  if (term->operands.size() == 1 && accept(";")) {
    term->form = Form::comprehension;
    term->bindings = bindings();
  }
  expect("]");
  return finish(std::move(term));
}

TermPtr TermParser::conditional() {
  TermPtr term = start(Form::conditional);
  for (const std::string_view word : {"if", "then", "else"}) {
    expect(word);
    term->operands.push_back(expression());
  }
  return finish(std::move(term));
}

TermPtr TermParser::exists() {
  TermPtr term = start(Form::exists);
  advance();
  if (peek(1).kind == TokenKind::name && accept("unique")) term->form = Form::exists_unique;
  term->bindings = bindings();
  expect(":");
  term->operands.push_back(expression());
  return finish(std::move(term));
}

std::vector<Binding> TermParser::bindings() {
  std::vector<Binding> all;
  do {
    all.push_back(binding());
  } while (accept(","));
  return all;
}

Binding TermParser::binding() {
  Binding result;
  do {
    result.variables.push_back(variable());
  } while (accept(","));
  if (!at("in") && !at("~") && !at("=")) {
    throw unexpected("`in` or `~`", "a variable is declared with its range, as in `x in (0, inf)`");
  }
  result.relation = advance().text();
  result.domain = result.relation == "in" ? range() : expression();
  return result;
}

Variable TermParser::variable() {
  Variable result;
  result.span = expect_name().span;
  result.name = result.span.text();
  if (!accept("[")) return result;
  Nesting nesting(*this);
  do {
    nesting.deepen();
    Binding& axis = result.shape.emplace_back();
    Variable& index = axis.variables.emplace_back();
    index.span = peek().span;
    if (peek(1).text() == "in") {
      index.name = expect_name().text();
      advance();
    }
    axis.relation = "in";
    axis.domain = integers();
  } while (accept(","));
  expect("]");
  return result;
}

/// Tells (a, b) from (a + b)..n by the comma.
bool TermParser::at_interval() const {
  if (!at("(")) return at("[");
  int open = 1;
  for (std::size_t ahead = 1; open > 0 && peek(ahead).kind != TokenKind::end; ++ahead) {
    const std::string_view text = peek(ahead).text();
    if (text == "," && open == 1) return true;
    if (text == "(" || text == "[" || text == "{") ++open;
    if (text == ")" || text == "]" || text == "}") --open;
  }
  return false;
}

TermPtr TermParser::range() {
  if (at_interval()) return interval();
  if (at("{")) {
    TermPtr set = start(Form::set);
    advance();
    expressions(*set);
    expect("}");
    return finish(std::move(set));
  }
  if (peek(1).text() != "(" || find_builtin(peek().text(), BuiltinCategory::measures) == nullptr) {
    return integers();
  }
  TermPtr measures = start(Form::measures);
  measures->text = advance().text();
  advance();
  measures->operands.push_back(interval());
  expect(")");
  return finish(std::move(measures));
}

TermPtr TermParser::interval() {
  TermPtr term = start(Form::interval);
  if (!at("[") && !at("(")) throw unexpected("an interval such as `[0, 1]`");
  term->operators.push_back(advance().text());
  term->operands.push_back(expression());
  expect(",");
  term->operands.push_back(expression());
  if (!at("]") && !at(")")) throw unexpected("`]` or `)`");
  term->operators.push_back(advance().text());
  return finish(std::move(term));
}

TermPtr TermParser::integers() {
  TermPtr term = starting_with(Form::integers, operation(sum_level));
  if (!accept("..")) {
    throw error_at(term->span, "expected a range, found " + quote(term->span.text()),
                   "ranges look like `[0, 1]`, `(-inf, inf)`, `1..n` or `{1, 2}`");
  }
  term->operands.push_back(operation(sum_level));
  return finish(std::move(term));
}

}  // namespace lemmacert::language::syntax
