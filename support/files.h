#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace lemmacert::support {

/// A file that could not be read or written. what() names it and the cause.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Replaces the file all at once: a reader, or a run that is killed, sees the old text or the new.
/// A device or a pipe is simply written to. Throws FileError.
void write_file(const std::filesystem::path& path, std::string_view text);

/// The whole text, or nothing if there is no such file. Throws FileError.
[[nodiscard]] std::optional<std::string> read_file(const std::filesystem::path& path);

/// As write_file, but it also replaces a link or a device.
void replace_file(const std::filesystem::path& path, std::string_view text);

[[noreturn]] void throw_file_error(std::string_view action, const std::filesystem::path& path,
                                   std::error_code cause);

/// Creates the directory if it is missing. Throws FileError unless it can be written to.
void create_writable_directory(const std::filesystem::path& directory);

/// Removes the hidden files that write_file left in the directory when its process was killed.
void remove_partial_files(const std::filesystem::path& directory);

/// A file name of its own for any id, even where the file system ignores case.
[[nodiscard]] std::string file_stem(std::string_view id);

}  // namespace lemmacert::support
