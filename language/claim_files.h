#pragma once

#include <filesystem>
#include <vector>

#include "language/claim.h"

namespace lemmacert::language {

/// Whether the extension is `.claims`, in any letter case.
[[nodiscard]] bool has_claims_extension(const std::filesystem::path& path);

/// The claim files under `path`, sorted, or `path` itself if it is not a directory. Symbolic links
/// are followed, and each directory is listed once. Throws InputError if one cannot be listed.
[[nodiscard]] std::vector<std::filesystem::path> find_claim_files(
    const std::filesystem::path& path);

/// The contents of one file with `using` left unresolved, since it may name claims of other files.
[[nodiscard]] Collection load_unlinked(const std::filesystem::path& file);

}  // namespace lemmacert::language
