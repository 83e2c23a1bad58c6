#include "mpi/subtrees.h"

#include <unistd.h>

#include "support/sha256.h"

namespace lemmacert::mpi {
namespace {

namespace fs = std::filesystem;

/// A file is named after its content, which shows any damage.
std::string name_for(const std::string& text) {
  return support::sha256(LEMMACERT_VERSION + support::sha256(text));
}

}  // namespace

Subtrees::Subtrees(const driver::Store& store, std::string_view id)
    : directory_(store.get_directory() / "subtrees" / support::file_stem(id)) {}

std::vector<Message> Subtrees::load() const {
  std::vector<Message> found;
  std::error_code error;
  for (fs::directory_iterator entry(directory_, error), end; !error && entry != end;
       entry.increment(error)) {
    try {
      const std::string text = support::read_file(entry->path()).value_or("");
      if (entry->path().filename() == name_for(text)) found.push_back(decode(text));
    } catch (const support::FileError&) {
      continue;  // What it held is searched again.
    }
  }
  return found;
}

void Subtrees::add(const Message& parts) const {
  std::error_code reported_by_the_write;
  fs::create_directories(directory_, reported_by_the_write);
  const std::string text = encode(parts);
  support::write_file(directory_ / name_for(text), text);
}

void Subtrees::clear() const {
  std::error_code harmless;
  for (fs::directory_iterator entry(directory_, harmless), end; entry != end;
       entry.increment(harmless)) {
    if (support::is_hex_digest(entry->path().filename().string())) fs::remove(*entry, harmless);
  }
  rmdir(directory_.c_str());  // Fails if the user has files in it.
}

}  // namespace lemmacert::mpi
