#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lemmacert::reports {

/// The text as one harmless line: control characters, changes of writing direction and bytes that
/// are not UTF-8 are written as \xHH.
[[nodiscard]] std::string printable(std::string_view text);

/// The same, but line breaks and tabs are kept.
[[nodiscard]] std::string printable_lines(std::string_view text);

/// A printable command that a shell splits into exactly these words.
[[nodiscard]] std::string shell_command(std::span<const std::string> words);

}  // namespace lemmacert::reports
