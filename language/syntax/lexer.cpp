#include "language/syntax/lexer.h"

#include <algorithm>

#include "arith/format.h"

namespace lemmacert::language::syntax {
namespace {

constexpr std::string_view keywords[] = {
    "import", "let", "claim", "source", "note", "for", "assume", "show", "expect", "using", "hint",
    "in",     "if",  "then",  "else",   "and",  "or",  "not",    "inf",  "exists", "pi"};

/// Longer marks come before their prefixes.
constexpr std::string_view marks[] = {"..", "<=", ">=", "==", "!=", "<", ">", "=",
                                      "+",  "-",  "*",  "/",  "^",  "(", ")", "[",
                                      "]",  "{",  "}",  ",",  ";",  ":", "~"};

struct Misspelling {
  std::string_view text, what, help;
};

constexpr Misspelling misspellings[] = {
    {"\u2212", "a Unicode minus sign", "write `-`"},
    {"\u2013", "an en dash", "write `-`"},
    {"\u2014", "an em dash", "write `-`"},
    {"\u2010", "a Unicode hyphen", "write `-`"},
    {"\u2011", "a Unicode hyphen", "write `-`"},
    {"\u00A0", "a non-breaking space", "replace it with an ordinary space"},
    {"\u202F", "a non-breaking space", "replace it with an ordinary space"},
    {"\u2009", "a thin space", "replace it with an ordinary space"},
    {"\u200B", "a zero-width space", "delete it"},
    {"\uFEFF", "a byte order mark", "delete it"},
    {"\x1B", "a terminal colour code", "save the text without colours"},
    {"\u201C", "a curly quote", "write a straight quote, `\"`"},
    {"\u201D", "a curly quote", "write a straight quote, `\"`"},
    {"\u2018", "a curly quote", "write a straight quote, `\"`"},
    {"\u2019", "a curly quote", "write a straight quote, `\"`"},
    {"'", "a single quote", "strings take `\"`, and a derivative is `diff(f, x)`"},
    {"≤", "`≤`", "write `<=`"},
    {"≥", "`≥`", "write `>=`"},
    {"⩽", "`⩽`", "write `<=`"},
    {"⩾", "`⩾`", "write `>=`"},
    {"≦", "`≦`", "write `<=`"},
    {"≧", "`≧`", "write `>=`"},
    {"=<", "`=<`", "write `<=`"},
    {"<>", "`<>`", "write `!=`"},
    {"∧", "`∧`", "write `and`"},
    {"∨", "`∨`", "write `or`"},
    {"¬", "`¬`", "write `not`"},
    {"∀", "`∀`", "write `for`"},
    {"∃", "`∃`", "write `exists`"},
    {"ℝ", "`ℝ`", "write `(-inf, inf)`"},
    {"ℕ", "`ℕ`", "write `0..inf` or `1..inf`"},
    {"ℤ", "`ℤ`", "write `-inf..inf`"},
    {"∑", "`∑`", "write `sum(f; k in 1..n)`"},
    {"∏", "`∏`", "write `prod(f; k in 1..n)`"},
    {"∫", "`∫`", "write `integral(f; x in [a, b])`"},
    {"∂", "`∂`", "write `diff(f, x)`"},
    {"′", "a prime", "a derivative is `diff(f, x)`"},
    {"∗", "`∗`", "write `*`"},
    {"∙", "`∙`", "write `*`"},
    {"∕", "`∕`", "write `/`"},
    {"⁄", "`⁄`", "write `/`"},
    {"≠", "`≠`", "write `!=`"},
    {"·", "`·`", "write `*`"},
    {"⋅", "`⋅`", "write `*`"},
    {"×", "`×`", "write `*`"},
    {"÷", "`÷`", "write `/`"},
    {"∞", "`∞`", "write `inf`"},
    {"∈", "`∈`", "write `in`"},
    {"∼", "`∼`", "write `~`"},
    {"√", "`√`", "write `sqrt(x)`"},
    {"²", "`²`", "write `^2`"},
    {"³", "`³`", "write `^3`"},
    {"**", "`**`", "a power is written with `^`"},
    {"...", "`...`", "a range of integers is written `1..n`"},
    {"//", "`//`", "a comment starts with `#`"},
    {"%", "`%`", "a comment starts with `#`"},
    {"&", "`&`", "write `and`"},
    {"||", "`||`", "write `or`"},
    {"|", "`|`", "an absolute value is written `abs(x)`"},
    {"$", "`$`", "leave out the marks of TeX"},
    {"\\left", "`\\left`", "leave it out"},
    {"\\right", "`\\right`", "leave it out"},
    {"\\le", "TeX's `\\le`", "write `<=`"},
    {"\\ge", "TeX's `\\ge`", "write `>=`"},
    {"\\cdot", "`\\cdot`", "write `*`"},
    {"\\times", "`\\times`", "write `*`"},
    {"\\frac", "`\\frac`", "write `(a)/(b)`"},
    {"\\", "a backslash", "names are written without one, as in `log(x)`"}};

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

/// Latin, Greek and Cyrillic letters, with the micro sign and the script l.
bool starts_name(char32_t c) {
  if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  return (c >= 0xC0 && c <= 0x24F && c != 0xD7 && c != 0xF7) || (c >= 0x388 && c <= 0x52F) ||
         (c >= 0x1E00 && c <= 0x1EFF) || c == 0xB5 || c == 0x2113;
}

/// Also digits, primes, combining accents and subscript digits.
bool continues_name(char32_t c) {
  return starts_name(c) || is_digit(c) || c == '\'' || (c >= 0x300 && c <= 0x36F) ||
         (c >= 0x2080 && c <= 0x2089);
}

/// How to write a character that the table above does not know.
std::string help_for(char32_t c) {
  const auto is_in = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (c == '!') return "write `factorial(n)`, or `not` before a condition";
  if (is_in(0x2000, 0x200A) || c == 0x3000) return "replace it with an ordinary space";
  if (c == 0xB9 || is_in(0x2070, 0x207F)) return "a power is written with `^`, as in `x^(-1)`";
  if (is_in(0xBC, 0xBE) || is_in(0x2150, 0x215E)) return "a fraction is written as in `1/2`";
  if (is_in(0xFF01, 0xFF5E)) return format_text("write `{}`", static_cast<char>(c - 0xFEE0));
  // The italic and bold letters that text copied from a PDF file has.
  if (is_in(0x1D400, 0x1D7CB) || c == 0x210E) return "type the plain letter, as in `x` or `β`";
  return "";
}

class Lexer {
 public:
  explicit Lexer(const Source& source) : source_(source), text_(source.text()) {}

  Token next() {
    const std::size_t previous_end = at_;
    skip_blanks();
    if (at_ == text_.size()) return {TokenKind::end, {&source_, previous_end, previous_end}};
    begin_ = at_;
    const TokenKind kind = scan();
    return {kind, span()};
  }

 private:
  [[nodiscard]] Span span() const { return {&source_, begin_, at_}; }
  [[nodiscard]] char32_t byte(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? static_cast<unsigned char>(text_[at_ + ahead]) : 0;
  }
  [[nodiscard]] bool at_line_end() const {
    return at_ == text_.size() || byte() == '\n' || byte() == '\r';
  }

  bool accept(bool (*expected)(char32_t)) {
    std::size_t after = at_;
    if (at_ == text_.size() || !expected(next_character(text_, after))) return false;
    at_ = after;
    return true;
  }
  void accept_all(bool (*expected)(char32_t)) {
    while (accept(expected)) continue;
  }

  void skip_blanks() {
    const auto is_blank = [](char32_t c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    for (accept_all(is_blank); byte() == '#'; accept_all(is_blank)) {
      while (!at_line_end()) ++at_;
    }
  }

  TokenKind scan() {
    if (is_digit(byte()) || (byte() == '.' && is_digit(byte(1)))) return scan_number();
    if (byte() == '"') return scan_string();
    if (!accept(starts_name)) return scan_mark();
    accept_all(continues_name);
    const bool reserved = std::ranges::find(keywords, span().text()) != std::end(keywords);
    return reserved ? TokenKind::keyword : TokenKind::name;
  }

  TokenKind scan_number() {
    accept_all(is_digit);
    if (byte() == '.' && byte(1) != '.') {
      ++at_;
      accept_all(is_digit);
    }
    const std::size_t sign = byte(1) == '-' || byte(1) == '+' ? 1 : 0;
    if ((byte() == 'e' || byte() == 'E') && is_digit(byte(1 + sign))) {
      at_ += 1 + sign;
      accept_all(is_digit);
    }
    if (accept(starts_name)) {
      accept_all(continues_name);
      throw error_at(span(), quote(span().text()) + " is neither a number nor a name",
                     "a product is written with `*`, as in `2*x`");
    }
    return TokenKind::number;
  }

  TokenKind scan_string() {
    for (++at_; byte() != '"'; ++at_) {
      if (at_line_end()) {
        const bool curly = span().text().find("\u201D") != std::string_view::npos;
        throw error_at(
            span(), "this string is not closed on its line",
            curly ? "a curly quote does not close it: write a straight quote, `\"`" : "");
      }
      if (byte() == '\\' && (byte(1) == '"' || byte(1) == '\\')) ++at_;
    }
    ++at_;
    return TokenKind::string;
  }

  TokenKind scan_mark() {
    const std::string_view rest = text_.substr(at_);
    const auto is_next = [&](std::string_view mark) {
      return rest.starts_with(mark[0]) && rest.starts_with(mark);
    };
    for (const Misspelling& wrong : misspellings) {
      if (!is_next(wrong.text)) continue;
      at_ += wrong.text.size();
      throw error_at(span(), format_text("{} is not part of the language", wrong.what), wrong.help);
    }
    for (const std::string_view mark : marks) {
      if (!is_next(mark)) continue;
      at_ += mark.size();
      return TokenKind::punctuation;
    }
    const auto code = static_cast<unsigned>(next_character(text_, at_));
    throw error_at(span(),
                   format_text("unexpected character {} (U+{:04X})", quote(span().text()), code),
                   help_for(code));
  }

  const Source& source_;
  std::string_view text_;
  std::size_t begin_ = 0, at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(const Source& source) {
  Lexer lexer(source);
  std::vector<Token> tokens;
  do {
    tokens.push_back(lexer.next());
  } while (tokens.back().kind != TokenKind::end);
  return tokens;
}

Rational number_value(const Token& token) {
  const std::string_view text = token.text();
  const std::size_t mark = text.find_first_of("eE");
  std::string digits = "0" + std::string(text.substr(0, mark));
  if (digits.ends_with('.')) digits.pop_back();
  Rational mantissa = Rational::parse(digits).value();
  if (mark == std::string_view::npos) return mantissa;

  const std::size_t start = mark + (text[mark + 1] == '+' ? 2 : 1);
  const Rational exponent = Rational::parse(text.substr(start)).value();
  if (exponent.abs() > max_literal_exponent) {
    throw error_at(token.span, format_text("the exponent of this number is past the limit of {}",
                                           max_literal_exponent));
  }
  return mantissa * Rational(10).pow(exponent.to_long().value());
}

std::string string_value(const Token& token) {
  const std::string_view text = token.text();
  std::string value;
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i] == '\\' && (text[i + 1] == '"' || text[i + 1] == '\\')) ++i;
    value += text[i];
  }
  return value;
}

}  // namespace lemmacert::language::syntax
