
#include <algorithm>
#include <array>

#include "arith/format.h"
#include "reports/text.h"
#include "reports/typeset/notation.h"

namespace lemmacert::reports {
namespace {

std::string name(std::string_view text) { return "<mi>" + html_text(text) + "</mi>"; }

std::string word(std::string_view text) { return "<mtext>" + html_text(text) + "</mtext>"; }

std::string number(std::string_view text) { return "<mn>" + html_text(text) + "</mn>"; }

std::string sign(std::string_view text) { return "<mo>" + html_text(text) + "</mo>"; }

std::string fenced(std::string_view open, std::string_view inside, std::string_view close) {
  std::string attributes = open == "|" ? R"( lspace="0" rspace="0")" : "";
  // A bracket that may stretch is padded, even round a single letter.
  const auto holds = [&](const char* tag) { return inside.find(tag) != std::string_view::npos; };
  if (std::ranges::none_of(std::array{"<mfrac", "<munder", "<msubsup", "<mtable"}, holds)) {
    attributes += R"( stretchy="false")";
  }
  return format_text("<mrow><mo{0}>{1}</mo>{2}<mo{0}>{3}</mo></mrow>", attributes, open, inside,
                     close);
}

std::string fraction(std::string_view above, std::string_view below) {
  return format_text("<mfrac>{}{}</mfrac>", above, below);
}

}  // namespace

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

const Notation& mathml_notation() {
  static constexpr Notation notation{
      .name = name,
      .word = word,
      .number = number,
      .sign = sign,
      .fenced = fenced,
      .fraction = fraction,
      .row = "<mrow>{}</mrow>",
      .space = R"(<mspace width="0.3em"></mspace>)",
      .binomial = R"(<mrow><mo>(</mo><mfrac linethickness="0">{}{}</mfrac><mo>)</mo></mrow>)",
      .root = "<msqrt>{}</msqrt>",
      .power = "<msup>{}{}</msup>",
      .subscript = "<msub>{}{}</msub>",
      .under = "<munder>{}{}</munder>",
      .limits = "<munderover>{}{}{}</munderover>",
      .integral = "<msubsup><mo>∫</mo>{}{}</msubsup>",
      .cases =
          "<mrow><mo>{{</mo><mtable><mtr><mtd>{}</mtd><mtd><mtext>if&#160;</mtext>{}</mtd></mtr>"
          "<mtr><mtd>{}</mtd><mtd><mtext>otherwise</mtext></mtd></mtr></mtable></mrow>"};
  return notation;
}

}  // namespace lemmacert::reports
