#pragma once

#include <string_view>
#include <vector>

#include "language/syntax/ast.h"
#include "language/syntax/lexer.h"

namespace lemmacert::language::syntax {

constexpr int max_nesting = 500;

/// Reads expressions and bindings from a source, by recursive descent. Chains such as a + b + c
/// become one node, so only true nesting uses the stack.
class TermParser {
 public:
  explicit TermParser(const Source& source) : tokens_(tokenize(source)) {}

  TermPtr expression();
  /// A name or other primary, with its indices.
  TermPtr postfix();
  /// One or more, separated by commas.
  std::vector<Binding> bindings();

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at(std::string_view text) const { return peek().text() == text; }
  [[nodiscard]] bool at_end() const { return peek().kind == TokenKind::end; }
  const Token& advance();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& expect_name();
  /// "expected ..., found" the next token.
  [[nodiscard]] InputError unexpected(std::string_view expected, std::string_view help = {}) const;

 private:
  class Nesting;

  [[nodiscard]] TermPtr start(Form form) const;
  [[nodiscard]] TermPtr finish(TermPtr term) const;
  [[nodiscard]] std::string_view likely_cause() const;
  [[nodiscard]] bool at_interval() const;

  TermPtr operation(int level);
  TermPtr prefixed(Form form, int level);
  TermPtr unary();
  TermPtr primary();
  TermPtr parenthesized();
  TermPtr name_or_call();
  TermPtr indexed(TermPtr array);
  TermPtr list();
  TermPtr conditional();
  TermPtr exists();
  void expressions(Term& parent);
  static void refuse_decimal_commas(const Term& parent);

  Binding binding();
  Variable variable();
  TermPtr range();
  TermPtr interval();
  TermPtr integers();

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace lemmacert::language::syntax
