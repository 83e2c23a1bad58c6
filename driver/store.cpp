#include "driver/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "arith/format.h"
#include "support/sha256.h"

namespace lemmacert::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view certificates = "certificates";
constexpr std::string_view results = "results";
constexpr std::string_view contents = "contents";
constexpr std::size_t contents_stem_length = 16;

}  // namespace

void Store::create() const {
  for (const std::string_view part : {certificates, results, contents}) {
    support::create_writable_directory(directory_ / part);
    support::remove_partial_files(directory_ / part);
  }
  support::remove_partial_files(directory_);
  support::remove_partial_files(get_corpus_directory());
}

// Where there are no locks, as on some network file systems, each file is still whole.
Store::Transaction::Transaction(const Store& store)
    : descriptor_(open((store.get_directory() / results).c_str(), O_RDONLY | O_CLOEXEC)) {
  // A run that was suspended with the lock must not hold up another for ever.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

Store::Transaction::~Transaction() {
  if (descriptor_ >= 0) close(descriptor_);
}

fs::path Store::certificate_file(std::string_view id) {
  return fs::path(certificates) / (support::file_stem(id) + ".cert");
}

std::optional<std::string> Store::load_certificate(std::string_view id) const {
  return support::read_file(directory_ / certificate_file(id));
}

void Store::save_certificate(std::string_view id, std::string_view text) const {
  const fs::path path = directory_ / certificate_file(id);
  support::replace_file(path, text);
}

fs::path Store::get_retired_path(std::string_view id) const {
  return (directory_ / certificate_file(id)).replace_extension(".stale");
}

void Store::retire_certificate(std::string_view id, std::string_view text) const {
  const fs::path path = directory_ / certificate_file(id);
  if (support::read_file(path) != text) return;
  std::error_code error;
  fs::rename(path, get_retired_path(id), error);
  if (error && error != std::errc::no_such_file_or_directory)
    support::throw_file_error("rename", path, error);
}

void Store::save_result(std::string_view id, std::string_view json) const {
  const fs::path path = result_path(id);
  support::replace_file(path, json);
}

fs::path Store::result_path(std::string_view id) const {
  return directory_ / results / (support::file_stem(id) + ".json");
}

fs::path Store::get_contents_path(const fs::path& claim_file) const {
  std::error_code nameless;  // As a pipe is.
  const fs::path name = fs::proximate(claim_file, directory_, nameless);
  const std::string digest = support::sha256((nameless ? claim_file : name).string());
  return directory_ / contents / (digest.substr(0, contents_stem_length) + ".json");
}

void Store::save_contents(const fs::path& claim_file, std::string_view json) const {
  const fs::path path = get_contents_path(claim_file);
  if (support::read_file(path) == json) return;
  support::replace_file(path, json);
}

std::vector<fs::path> Store::contents_paths() const {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(directory_ / contents, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    if (path.extension() == ".json" &&
        support::is_hex_digest(path.stem().string(), contents_stem_length))
      paths.push_back(path);
  }
  if (error) support::throw_file_error("find stored results in", directory_, error);
  std::ranges::sort(paths);
  return paths;
}

}  // namespace lemmacert::driver
