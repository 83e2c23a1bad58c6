#include "driver/ownership.h"

#include "arith/format.h"
#include "properties/corpus.h"
#include "reports/signatures.h"

namespace lemmacert::driver {
namespace {

namespace fs = std::filesystem;

/// Whether `path` is a regular file, not empty, that matches `signature`.
bool has_signature(const fs::path& path, const Signature& signature) {
  std::error_code absent;
  if (!fs::is_regular_file(fs::symlink_status(path, absent))) return false;
  const std::string text = support::read_file(path).value_or("");
  return !text.empty() && signature(text);
}

}  // namespace

void require_replaceable(const fs::path& path, const Signature& signature) {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(path, absent);
  if (!fs::exists(status)) return;
  if (fs::is_regular_file(status)) {
    const std::string text = support::read_file(path).value_or("");
    if (text.empty() || signature(text)) return;
  }
  throw support::FileError(format_text(
      "cannot write {}: it exists, and lemmacert did not write it; move it, or choose another "
      "output path",
      path.string()));
}

void require_replaceable_claim_files(std::string_view id, const Store& store) {
  const fs::path result = store.result_path(id);
  const fs::path certificate = store.get_directory() / Store::certificate_file(id);
  // One intact file of the pair shows that the others are lemmacert's too, however damaged.
  const bool is_stored = has_signature(result, reports::is_json_report) ||
                         has_signature(certificate, reports::is_certificate);
  require_replaceable(result,
                      [&](auto text) { return is_stored || reports::is_json_report(text); });
  for (const fs::path& path : {certificate, store.get_retired_path(id)})
    require_replaceable(path,
                        [&](auto text) { return is_stored || reports::is_certificate(text); });
  require_replaceable(properties::Corpus(store.get_corpus_directory(), id).get_file(),
                      properties::Corpus::is_corpus_text);
}

void require_replaceable_json(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent) && !fs::is_directory(path, absent)) return;
  require_replaceable(fs::is_symlink(path, absent) ? fs::canonical(path, absent) : path,
                      reports::is_json_report);
}

}  // namespace lemmacert::driver
