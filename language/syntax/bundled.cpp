#include "language/syntax/bundled.h"

#include <algorithm>

#include "language/syntax/spelling.h"

namespace lemmacert::language::syntax {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

struct File {
  std::string_view name;
  std::string_view text;
};

constexpr File files[] = {
#include "embedded/papers"
};

}  // namespace

bool is_bundled(const fs::path& path) { return !path.empty() && *path.begin() == "@papers"; }

std::optional<std::string_view> bundled_text(const fs::path& path) {
  const std::string name = path.lexically_normal().string();
  const File* file = std::ranges::find(files, std::string_view(name), &File::name);
  return file == std::end(files) ? std::nullopt : std::optional(file->text);
}

std::vector<fs::path> bundled_files(const fs::path& path) {
  if (bundled_text(path)) return {path.lexically_normal()};
  const std::string directory = (path / "").lexically_normal().string();
  std::vector<fs::path> paths;
  for (const File& file : files) {
    if (file.name.starts_with(directory)) paths.emplace_back(file.name);
  }
  std::ranges::sort(paths);
  return paths;
}

std::string bundled_help(const fs::path& path) {
  std::vector<std::string_view> names;
  for (const File& file : files) names.push_back(file.name);
  std::string help = did_you_mean(path.string(), names);
  if (!help.empty()) return help;

  // What the deepest of its directories holds.
  fs::path directory = path;
  while (directory.has_parent_path() && bundled_files(directory).empty())
    directory = directory.parent_path();
  directory = directory.lexically_normal();
  std::string last;
  for (const fs::path& file : bundled_files(directory)) {
    const std::string entry = file.lexically_relative(directory).begin()->string();
    if (entry != last) help += (last.empty() ? "" : ", ") + entry;
    last = entry;
  }
  return "`" + directory.string() + "` holds " + help;
}

}  // namespace lemmacert::language::syntax
