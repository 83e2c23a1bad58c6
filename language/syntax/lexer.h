#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/syntax/source.h"

namespace lemmacert::language::syntax {

constexpr long max_literal_exponent = 10000;

enum class TokenKind { name, keyword, number, string, punctuation, end };

struct Token {
  TokenKind kind = TokenKind::end;
  Span span;

  [[nodiscard]] std::string_view text() const { return span.text(); }
};

/// The tokens of a source, then one of kind `end`.
[[nodiscard]] std::vector<Token> tokenize(const Source& source);

/// The exact value of a number token.
[[nodiscard]] Rational number_value(const Token& token);

/// A string token without its quotes. \" and \\ are the only escapes, so LaTeX needs none.
[[nodiscard]] std::string string_value(const Token& token);

}  // namespace lemmacert::language::syntax
