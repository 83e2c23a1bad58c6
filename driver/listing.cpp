#include "driver/listing.h"

#include <map>
#include <optional>

#include "language/claim_files.h"
#include "language/syntax/bundled.h"
#include "reports/stored.h"
#include "support/sha256.h"

namespace lemmacert::driver {
namespace {

namespace fs = std::filesystem;
using language::Claim;
using reports::Contents;
using reports::Entry;
using Origin = ListedEntry::Origin;

Contents load_contents(const fs::path& path) {
  try {
    const std::optional<std::string> text = support::read_file(path);
    return text ? reports::read_contents(*text) : Contents();
  } catch (const reports::Damaged& error) {
    throw support::FileError(path.string() + " is damaged: " + error.what());
  }
}

/// The claim file as the command line named it, or "". Version 0.2.0 stored the file of a claim
/// only in its result.
std::string get_file_name(const Contents& contents, const Store& store) {
  if (!contents.report.plots.empty()) return contents.report.plots.front().file;
  for (const Entry& entry : contents.report.entries) {
    if (!entry.claim().file.empty()) return entry.claim().file;
  }
  for (const Entry& entry : contents.report.entries) {
    try {
      if (const auto text = support::read_file(store.result_path(entry.claim().id)))
        return reports::read_result(*text).claim.file;
    } catch (const std::runtime_error&) {
      continue;  // It is reported with the claim.
    }
  }
  return "";
}

/// The claim file that `contents`, read from `list`, describes. `name` is relative to the working
/// directory of that run, which is not stored.
std::optional<fs::path> locate_claim_file(const Contents& contents, const fs::path& list,
                                          const std::string& name, const Store& store) {
  if (language::syntax::is_bundled(name)) return name;
  std::error_code absent;
  const auto is_file = [&](const fs::path& path) { return fs::is_regular_file(path, absent); };
  if (!contents.path.empty() && is_file(store.get_directory() / contents.path))
    return store.get_directory() / contents.path;
  if (name == "/dev/stdin" || name.starts_with("/dev/fd/")) return std::nullopt;
  // The name of the list is a hash of the file's path, and so confirms a guess.
  for (fs::path base = fs::canonical(store.get_directory(), absent); base.has_relative_path();
       base = base.parent_path()) {
    if (is_file(base / name) && store.get_contents_path(base / name) == list) return base / name;
  }
  return is_file(name) ? std::optional<fs::path>(name) : std::nullopt;
}

/// Adds what `file` holds now, and then, as obsolete, the claims of `stored` that it lacks.
void add_current_entries(Listing& listing, const fs::path& file, const std::string& name,
                         std::vector<Entry> stored) {
  std::map<std::string, Entry> remaining;
  for (Entry& entry : stored) remaining[entry.claim().id] = std::move(entry);
  std::string reason = "the claim is no longer in " + name;
  language::Collection current;
  try {
    current = language::load_unlinked(file);
  } catch (const std::runtime_error& error) {
    const std::string_view message = error.what();
    reason =
        "its claim file cannot be loaded: " + std::string(message.substr(0, message.find('\n')));
  }
  for (std::vector<Claim>* claims : {&current.claims, &current.unchecked}) {
    for (Claim& claim : *claims) {
      Entry entry;
      if (auto node = remaining.extract(claim.id)) entry = std::move(node.mapped());
      entry.record.claim = std::move(claim);
      entry.record.claim.file = name;
      entry.unchecked = claims == &current.unchecked;
      const std::string hash = entry.unchecked ? "" : hash_statement(entry.claim());
      listing.entries.push_back({std::move(entry), Origin::claim_file, hash});
    }
  }
  for (Claim& plot : current.plots) listing.plots.emplace_back(std::move(plot)).file = name;
  for (auto& [id, entry] : remaining) {
    if (!entry.unchecked)
      listing.entries.push_back({std::move(entry), Origin::obsolete, "", reason});
  }
}

}  // namespace

std::string hash_statement(const Claim& claim) { return support::sha256(canonical_text(claim)); }

Listing load_listing(const Store& store) {
  Listing listing;
  for (const fs::path& list : store.contents_paths()) {
    Contents contents = load_contents(list);
    const std::string name = get_file_name(contents, store);
    for (Entry& entry : contents.report.entries) entry.record.claim.file = name;
    if (const std::optional<fs::path> file = locate_claim_file(contents, list, name, store)) {
      add_current_entries(listing, *file, name, std::move(contents.report.entries));
      continue;
    }
    for (Entry& entry : contents.report.entries) {
      const std::string& hash = contents.statement_hashes.at(entry.claim().id);
      listing.entries.push_back({std::move(entry), Origin::stored_list, hash});
    }
    listing.plots.append_range(contents.report.plots);
  }
  return listing;
}

}  // namespace lemmacert::driver
