#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "language/claim.h"

namespace lemmacert::language::syntax {

constexpr std::size_t max_source_bytes = std::size_t{8} << 20;

/// A named text that is valid UTF-8, without its byte order mark.
class Source {
 public:
  /// Throws InputError if the text is too long or is not UTF-8.
  Source(std::string name, std::string_view text);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  /// The line that holds this byte, counted from 1.
  [[nodiscard]] int line_of(std::size_t offset) const;
  [[nodiscard]] std::size_t line_start(int line) const { return line_starts_[line - 1]; }

 private:
  std::string name_;
  std::string text_;
  std::vector<std::size_t> line_starts_;
};

/// The bytes [begin, end) of a source.
struct Span {
  const Source* source = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string_view text() const { return source->text().substr(begin, end - begin); }
  /// "file:line:column", where the column counts characters.
  [[nodiscard]] std::string location() const;
};

/// The location and message, the underlined source line, and the help if there is any.
[[nodiscard]] InputError error_at(const Span& span, std::string_view message,
                                  std::string_view help = {});

/// An error about a whole file or directory.
[[nodiscard]] InputError file_error(std::string_view name, std::string_view message);

/// The user's text in backquotes, cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

/// The character at `offset` of valid UTF-8, which moves past it.
char32_t next_character(std::string_view text, std::size_t& offset);

/// The file's bytes, up to one past max_source_bytes.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

}  // namespace lemmacert::language::syntax
