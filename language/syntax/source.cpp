#include "language/syntax/source.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

#include "arith/format.h"

namespace lemmacert::language::syntax {
namespace {

/// Controls, and the marks that break lines or reorder text.
bool steers_terminal(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x200E || c == 0x200F ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

std::u32string decode(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  std::u32string characters;
  utf8::utf8to32(valid.begin(), valid.end(), std::back_inserter(characters));
  return characters;
}

/// One harmless character for each one given, so that an underline stays in place.
std::string display(std::u32string_view characters) {
  std::string text;
  for (const char32_t c : characters) {
    const char32_t shown = c == '\t' ? U' ' : steers_terminal(c) ? U'\uFFFD' : c;
    utf8::append(shown, std::back_inserter(text));
  }
  return text;
}

std::string printable(std::string_view text) { return display(decode(text)); }

/// The span's first line, cut to a window around it, and the underline.
std::string excerpt(const Span& span) {
  constexpr std::size_t max_before = 80, max_after = 100;
  const std::string_view text = span.source->text();
  const int line = span.source->line_of(span.begin);
  const std::size_t start = span.source->line_start(line);
  const std::size_t stop = std::min(text.find_first_of("\r\n", span.begin), text.size());

  std::u32string before = decode(text.substr(start, span.begin - start));
  std::u32string after = decode(text.substr(span.begin, stop - span.begin));
  const std::size_t length = decode(span.text().substr(0, stop - span.begin)).size();
  if (before.size() > max_before) before.replace(0, before.size() - max_before / 2, U"...");
  if (after.size() > max_after) after.replace(max_after, after.size(), U"...");

  return format_text(" {} | {}\n {} | {}{}", line, display(before + after),
                     std::string(std::to_string(line).size(), ' '), std::string(before.size(), ' '),
                     std::string(std::clamp<std::size_t>(length, 1, max_after), '^'));
}

bool looks_like_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         text.substr(0, 2).find('\0') != std::string_view::npos;
}

}  // namespace

Source::Source(std::string name, std::string_view text) : name_(std::move(name)), line_starts_{0} {
  if (text.size() > max_source_bytes) {
    throw file_error(name_, format_text("longer than the limit of {} MiB", max_source_bytes >> 20));
  }
  if (looks_like_utf16(text)) throw file_error(name_, "this is UTF-16 text; save it as UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text_ = text;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool lone_return = text[i] == '\r' && text.substr(i + 1, 1) != "\n";
    if (text[i] == '\n' || lone_return) line_starts_.push_back(i + 1);
  }
  const auto valid =
      static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
  if (valid < text.size()) {
    throw error_at(
        {this, valid, valid + 1},
        format_text("byte 0x{:02X} is not valid UTF-8", static_cast<unsigned char>(text[valid])),
        "save the file as UTF-8");
  }
}

int Source::line_of(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::string Span::location() const {
  const int line = source->line_of(begin);
  const std::size_t column = decode(Span{source, source->line_start(line), begin}.text()).size();
  return format_text("{}:{}:{}", printable(source->name()), line, column + 1);
}

InputError error_at(const Span& span, std::string_view message, std::string_view help) {
  std::string text =
      format_text("{}: error: {}\n{}", span.location(), printable(message), excerpt(span));
  if (!help.empty()) text += "\nhelp: " + printable(help);
  return InputError(text);
}

InputError file_error(std::string_view name, std::string_view message) {
  return InputError(format_text("{}: error: {}", printable(name), printable(message)));
}

std::string quote(std::string_view text) {
  constexpr std::size_t max_length = 80;
  std::u32string characters = decode(text);
  if (characters.size() > max_length) characters.replace(max_length, characters.size(), U"...");
  return "`" + display(characters) + "`";
}

char32_t next_character(std::string_view text, std::size_t& offset) {
  const char* position = text.data() + offset;
  const char32_t character = utf8::next(position, text.data() + text.size());
  offset = static_cast<std::size_t>(position - text.data());
  return character;
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  std::string text;
  std::array<char, 16384> block{};
  while (in && text.size() <= max_source_bytes) {
    in.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(in.gcount()));
  }
  if (!in.is_open() || in.bad()) {
    throw file_error(path.string(), "cannot read it: " + std::generic_category().message(errno));
  }
  return text;
}

}  // namespace lemmacert::language::syntax
