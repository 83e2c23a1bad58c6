#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The claim files of papers/ are compiled in, as `@papers/...`. So a program finds them wherever it
// lies, also when it is a user's own, and they are always those of its version.
namespace lemmacert::language::syntax {

/// Whether the path starts at `@papers`.
[[nodiscard]] bool is_bundled(const std::filesystem::path& path);

/// The text of that bundled file, if there is one.
[[nodiscard]] std::optional<std::string_view> bundled_text(const std::filesystem::path& path);

/// That bundled file, or those under that directory, in order of name.
[[nodiscard]] std::vector<std::filesystem::path> bundled_files(const std::filesystem::path& path);

/// What to try instead of a path that names no bundled file.
[[nodiscard]] std::string bundled_help(const std::filesystem::path& path);

}  // namespace lemmacert::language::syntax
