#include "reports/text.h"

#include <utf8.h>

#include <algorithm>

#include "arith/format.h"

namespace lemmacert::reports {
namespace {

bool is_control(char32_t c) {
  const bool breaks_or_turns = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  const bool is_barred_from_xml = c == 0xfffe || c == 0xffff;
  return c < 0x20 || (c >= 0x7f && c <= 0x9f) || breaks_or_turns || is_barred_from_xml;
}

/// Escapes what is not printable, but for the ASCII characters in `kept`.
std::string escape(std::string_view text, std::string_view kept) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string result;
  auto invalid = utf8::find_invalid(text.begin(), text.end());
  for (auto at = text.begin(); at != text.end();) {
    const auto start = at;
    bool safe = false;
    if (at == invalid) {
      invalid = utf8::find_invalid(++at, text.end());
    } else {
      safe = !is_control(utf8::unchecked::next(at)) || kept.find(*start) != std::string_view::npos;
    }
    for (const char byte : std::string_view(start, at)) {
      result +=
          safe ? std::string(1, byte) : format_text("\\x{:02x}", static_cast<unsigned char>(byte));
    }
  }
  return result;
}

bool needs_no_quotes(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
         std::string_view("_-+=./:,@").find(c) != std::string_view::npos;
}

std::string shell_word(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, needs_no_quotes)) return word;
  const bool plain = printable(word) == word;
  std::string quoted;
  for (const char c : word) {
    if (c == '\'') {
      quoted += plain ? R"('\'')" : R"(\')";
    } else {
      quoted.append(c == '\\' && !plain ? 2 : 1, c);
    }
  }
  return plain ? "'" + quoted + "'" : "$'" + printable(quoted) + "'";
}

}  // namespace

std::string printable(std::string_view text) { return escape(text, ""); }

std::string printable_lines(std::string_view text) { return escape(text, "\n\t"); }

std::string shell_command(std::span<const std::string> words) {
  std::string command;
  for (const std::string& word : words) command += (command.empty() ? "" : " ") + shell_word(word);
  return command;
}

}  // namespace lemmacert::reports
