#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "language/claim.h"

// Claims that are in no file, such as those typed on a command line.
namespace lemmacert::language {

struct Text {
  /// Names it in messages, and imports are relative to it.
  std::string name;
  std::string content;
};

/// What the files and directories hold, and then the texts.
[[nodiscard]] Collection load_collection(std::span<const std::filesystem::path> paths,
                                         std::span<const Text> texts);

/// The content with its imports made absolute, so that it means the same in any directory.
[[nodiscard]] std::string relocatable(const Text& text);

}  // namespace lemmacert::language
