#include <utf8.h>
#include <cstdint>

#include <algorithm>
#include <utility>

#include "arith/format.h"
#include "reports/text.h"
#include "reports/typeset/notation.h"

namespace lemmacert::reports {
namespace {

/// No line breaks between \left and \right, so they are only for what is shorter than this.
constexpr std::size_t max_unbroken = 160;
/// Keeps a paragraph well within TeX's memory, and a line within its buffer.
constexpr std::size_t max_text = 5000;

using Table = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string_view look_up(Table table, std::string_view key) {
  const auto* found = std::ranges::find(table, key, &Table::value_type::first);
  return found == table.end() ? "" : found->second;
}

/// The command for a character in mathematics, or "".
std::string command_for(std::string_view character) {
  std::string_view command = look_up(
      {{"≤", "le"},     {"≥", "ge"},     {"≠", "ne"},        {"∈", "in"},        {"∼", "sim"},
       {"⋅", "cdot"},   {"∞", "infty"},  {"∑", "sum"},       {"∏", "prod"},      {"∂", "partial"},
       {"…", "ldots"},  {"⌊", "lfloor"}, {"⌋", "rfloor"},    {"⌈", "lceil"},     {"⌉", "rceil"},
       {"{", "lbrace"}, {"}", "rbrace"}, {"𝔼", "mathbb{E}"}, {"ℙ", "mathbb{P}"}, {"ℤ", "mathbb{Z}"},
       {"∩", "cap"},    {"min", "min"},  {"max", "max"}},
      character);
  if (command.empty()) command = name_of_letter(character);
  return command.empty() ? "" : format_text("\\{} ", command);
}

std::string ascii_text(char c) {
  const std::string_view command = look_up({{"\\", "textbackslash"},
                                            {"~", "textasciitilde"},
                                            {"^", "textasciicircum"},
                                            {"<", "textless"},
                                            {">", "textgreater"},
                                            {"|", "textbar"},
                                            {"\"", "textquotedbl"},
                                            {"'", "textquotesingle"},
                                            {"`", "textasciigrave"}},
                                           {&c, 1});
  if (!command.empty()) return format_text("\\{}{{}}", command);
  if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) return {'\\', c};
  if (c == '/') return "/\\allowbreak{}";
  if (c == '-' || c == ',') return {c, '{', '}'};  // Two of them would be a ligature.
  return {c};
}

std::string sign(std::string_view text) {
  if (text == "−") return "-";
  if (text == "," || text == ";") return format_text("{}\\penalty900 ", text);  // A line may break.
  const std::string command = command_for(text);
  return command.empty() ? std::string(text) : command;
}

std::string word(std::string_view text) { return "\\textrm{" + latex_text(text) + "}"; }

std::string number(std::string_view text) {
  return text.find_first_of("eE") == std::string_view::npos ? std::string(text) : word(text);
}

std::string name(std::string_view text) {
  if (text.size() == 1 && text != "_") return std::string(text);
  const std::string command = command_for(text);
  return command.empty() ? "\\textit{" + latex_text(text) + "}" : command;
}

std::string fenced(std::string_view open, std::string_view inside, std::string_view close) {
  if (inside.size() > max_unbroken) {
    return format_text("\\Bigl{}{}\\Bigr{}", sign(open), inside, sign(close));
  }
  return format_text("{{\\left{}{}\\right{}}}", sign(open), inside, sign(close));
}

std::string fraction(std::string_view above, std::string_view below) {
  if (std::max(above.size(), below.size()) > 2 * max_unbroken) {
    return fenced("(", above, ")") + "\\Big/\\allowbreak " + fenced("(", below, ")");
  }
  return format_text("\\frac{{{}}}{{{}}}", above, below);
}

}  // namespace

std::string latex_text(std::string_view text) {
  const std::string safe = printable(text);
  std::string escaped;
  auto at = safe.begin();
  for (std::size_t count = 0; at != safe.end() && count < max_text; ++count) {
    const auto start = at;
    const std::uint32_t code = utf8::unchecked::next(at);
    const std::string_view character(start, at);
    if (code < 0x80) {
      escaped += ascii_text(*start);
    } else if (const std::string command = command_for(character); !command.empty()) {
      escaped += "\\ensuremath{" + command + "}";
    } else {
      escaped += format_text("\\lcchar{{{}}}{{{:04X}}}", character, code);
    }
  }
  return at == safe.end() ? escaped : escaped + "\\ldots{}";
}

const Notation& latex_notation() {
  static constexpr Notation notation{
      .name = name,
      .word = word,
      .number = number,
      .sign = sign,
      .fenced = fenced,
      .fraction = fraction,
      .row = "{}",
      .space = "\\;",
      .binomial = "\\binom{{{}}}{{{}}}",
      .root = "\\sqrt{{{}}}",
      // The empty group keeps a second script from meeting the first.
      .power = "{}^{{{}}}{{}}",
      .subscript = "{}_{{{}}}{{}}",
      .under = "{}_{{{}}}",
      .limits = "{}_{{{}}}^{{{}}}",
      .integral = "\\int_{{{}}}^{{{}}}",
      .cases =
          "\\begin{{cases}}{{}}{}&\\text{{if }}{}\\\\{{}}{}&\\text{{otherwise}}\\end{{cases}}"};
  return notation;
}

}  // namespace lemmacert::reports
