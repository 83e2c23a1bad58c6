#include "support/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "arith/format.h"
#include "support/signals.h"

namespace lemmacert::support {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view partial = ".partial-";
constexpr std::size_t max_stem_length = 160;
constexpr std::uintmax_t max_file_bytes = std::uintmax_t{1} << 30;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// An open file, or the failure to open one.
class File {
 public:
  File(const fs::path& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (is_open()) close(descriptor_);
  }

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }

  /// Must follow the constructor at once, whose failure it reports.
  [[nodiscard]] std::error_code put(std::string_view text) const {
    if (!is_open()) return last_error();
    while (!text.empty()) {
      const ssize_t count = write(descriptor_, text.data(), text.size());
      if (count < 0 && errno != EINTR) return last_error();
      if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
    }
    // A network file system may report a full disk only when a descriptor is closed.
    return close(dup(descriptor_)) == 0 ? std::error_code() : last_error();
  }

  /// Gives the file a name, which must be free.
  [[nodiscard]] std::error_code link_as(const fs::path& path) const {
    const std::string self = format_text("/proc/self/fd/{}", descriptor_);
    const int status = linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW);
    return status == 0 ? std::error_code() : last_error();
  }

 private:
  int descriptor_;
};

/// Has `create` make a file under a hidden name, and renames that to the path.
template <class Create>
std::error_code rename_into_place(const fs::path& path, const Create& create) {
  static std::atomic<unsigned> counter = 0;
  for (;;) {
    const fs::path hidden =
        path.parent_path() / format_text("{}{}-{}", partial, getpid(), counter++);
    std::error_code error = create(hidden);
    // Process ids repeat across containers that share a directory.
    if (error == std::errc::file_exists) continue;
    if (!error) {
      fs::rename(hidden, path, error);
      if (error == std::errc::no_such_file_or_directory) continue;  // Another run swept it away.
    }
    if (error) std::remove(hidden.c_str());
    return error;
  }
}

/// Where the file system allows it, the file has no name until it is whole, so that not even a kill
/// leaves a part of it behind.
std::error_code replace(const fs::path& path, std::string_view text) {
  const SignalDeferralGuard signal_deferral;
#ifdef O_TMPFILE
  if (const File nameless(path.has_parent_path() ? path.parent_path() : ".", O_TMPFILE | O_WRONLY);
      nameless.is_open()) {
    if (const std::error_code error = nameless.put(text)) return error;
    const auto link = [&](const fs::path& name) { return nameless.link_as(name); };
    if (!link(path) || !rename_into_place(path, link)) return {};
  }
#endif
  return rename_into_place(path, [&](const fs::path& hidden) {
    return File(hidden, O_CREAT | O_EXCL | O_WRONLY).put(text);
  });
}

/// Whether rename_into_place may have chosen `name`.
bool is_partial_name(const std::string& name) {
  return name.starts_with(partial) && std::ranges::count(name, '-') == 2 &&
         name.find_first_not_of("0123456789-", partial.size()) == std::string::npos;
}

std::uint64_t fnv1a(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace

void write_file(const fs::path& path, std::string_view text) {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(path, absent);
  // Renaming over a link or a device, such as /dev/stdout, would destroy it.
  const bool replaceable = !fs::exists(status) || fs::is_regular_file(status);
  const std::error_code error =
      replaceable ? replace(path, text) : File(path, O_CREAT | O_TRUNC | O_WRONLY).put(text);
  if (error) throw_file_error("write", path, error);
}

std::optional<std::string> read_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return std::nullopt;
  if (error) throw_file_error("read", path, error);
  if (!fs::is_regular_file(status)) throw FileError(path.string() + " is not a file");

  // The size is that of the open file: another run may replace the path at any time.
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file && errno == ENOENT) return std::nullopt;
  if (!file) throw_file_error("read", path, last_error());
  const auto size = static_cast<std::uintmax_t>(file.tellg());
  if (size > max_file_bytes) throw FileError(path.string() + " is larger than 1 GiB");
  std::string text(size, '\0');
  if (!file.seekg(0).read(text.data(), std::ssize(text)))
    throw_file_error("read", path, last_error());
  return text;
}

void throw_file_error(std::string_view action, const fs::path& path, std::error_code cause) {
  throw FileError(format_text("cannot {} {}: {}", action, path.string(), cause.message()));
}

void replace_file(const fs::path& path, std::string_view text) {
  if (const std::error_code error = replace(path, text)) throw_file_error("write", path, error);
}

void create_writable_directory(const fs::path& directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) throw_file_error("create the directory", directory, error);
  if (access(directory.c_str(), W_OK) != 0) throw_file_error("write to", directory, last_error());
}

void remove_partial_files(const fs::path& directory) {
  std::error_code error;
  for (fs::directory_iterator entry(directory, error), end; !error && entry != end;
       entry.increment(error)) {
    if (is_partial_name(entry->path().filename())) std::remove(entry->path().c_str());
  }
}

// The escapes can be undone, so different ids get different stems. Only a stem that is cut short
// relies on a hash, and a collision there would cost a rejected certificate, not a wrong verdict.
std::string file_stem(std::string_view id) {
  std::string stem;
  for (const char c : id.substr(0, max_stem_length + 1)) {
    const bool inner = !stem.empty() && (c == '-' || c == '.');
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || inner) {
      stem += c;
    } else if (c >= 'A' && c <= 'Z') {
      stem += {'@', static_cast<char>(c - 'A' + 'a')};
    } else {
      stem += c == '/' ? "+" : format_text("%{:02x}", static_cast<unsigned char>(c));
    }
  }
  if (!stem.empty() && stem.size() <= max_stem_length) return stem;
  return format_text("{}={:016x}", stem.substr(0, max_stem_length), fnv1a(id));
}

}  // namespace lemmacert::support
