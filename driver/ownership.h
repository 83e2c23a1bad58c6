#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "driver/store.h"

// Keeps lemmacert from replacing a file that it did not write. These throw support::FileError.
namespace lemmacert::driver {

/// Whether lemmacert wrote this file content.
using Signature = std::function<bool(std::string_view)>;

/// Throws unless `path` is absent, or is a regular file that is empty or matches `signature`.
void require_replaceable(const std::filesystem::path& path, const Signature& signature);

/// The same for the result, the certificates and the corpus of the claim `id`.
void require_replaceable_claim_files(std::string_view id, const Store& store);

/// The same for the file of --json, which may also be a symbolic link, a device or a pipe.
void require_replaceable_json(const std::filesystem::path& path);

}  // namespace lemmacert::driver
