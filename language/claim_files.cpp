#include "language/claim_files.h"

#include <strings.h>

#include <algorithm>
#include <set>

#include "language/syntax/bundled.h"
#include "language/syntax/source.h"

namespace lemmacert::language {

namespace fs = std::filesystem;

bool has_claims_extension(const fs::path& path) {
  return strcasecmp(path.extension().c_str(), ".claims") == 0;
}

std::vector<fs::path> find_claim_files(const fs::path& path) {
  if (syntax::is_bundled(path)) {
    std::vector<fs::path> files = syntax::bundled_files(path);
    return files.empty() ? std::vector{path} : files;
  }
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};

  std::vector<fs::path> files;
  std::set<fs::path> visited;
  // Ordered by link count, so that a directory with several paths keeps its most direct one.
  std::set<std::pair<int, fs::path>> pending{{0, path}};
  while (!pending.empty()) {
    const auto [link_count, directory] = pending.extract(pending.begin()).value();
    if (!visited.insert(fs::canonical(directory, error)).second && !error) continue;
    for (fs::directory_iterator entry(directory, error), end; !error && entry != end;
         entry.increment(error)) {
      std::error_code ignored;  // A broken link to a claim file is reported when it is read.
      if (entry->is_directory(ignored)) {
        pending.emplace(link_count + (entry->is_symlink(ignored) ? 1 : 0), entry->path());
      } else if (has_claims_extension(entry->path())) {
        files.push_back(entry->path());
      }
    }
    if (error) throw syntax::file_error(directory.string(), "cannot list it: " + error.message());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace lemmacert::language
