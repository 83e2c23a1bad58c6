#pragma once

#include <string>
#include <string_view>

namespace lemmacert::support {

/// In hexadecimal, as sha256sum prints it.
[[nodiscard]] std::string sha256(std::string_view text);

/// Whether `text` consists of `length` lowercase hexadecimal digits.
[[nodiscard]] bool is_hex_digest(std::string_view text, std::size_t length = 64);

}  // namespace lemmacert::support
