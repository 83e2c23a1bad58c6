#pragma once

// std::format behind one out-of-line call. Calling it directly compiles every standard formatter
// again in each file, which takes several seconds.

#include <cstdio>
#include <format>
#include <string>
#include <string_view>

namespace lemmacert {

/// std::vformat.
[[nodiscard]] std::string format_arguments(std::string_view pattern, std::format_args arguments);

template <class... Arguments>
[[nodiscard]] std::string format_text(std::format_string<const Arguments&...> pattern,
                                      const Arguments&... arguments) {
  return format_arguments(pattern.get(), std::make_format_args(arguments...));
}

template <class... Arguments>
void print_text(std::FILE* stream, std::format_string<const Arguments&...> pattern,
                const Arguments&... arguments) {
  const std::string text = format_text(pattern, arguments...);
  std::fwrite(text.data(), 1, text.size(), stream);
}

template <class Texts>
[[nodiscard]] std::string join_texts(Texts&& texts, std::string_view separator = ", ") {
  std::string result;
  for (std::string_view next_separator; const auto& text : texts) {
    result.append(next_separator).append(text);
    next_separator = separator;
  }
  return result;
}

}  // namespace lemmacert
