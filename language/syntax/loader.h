#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "language/syntax/ast.h"

namespace lemmacert::language::syntax {

constexpr std::size_t max_import_depth = 64;

/// Parses and resolves files and what they import, each once.
class Loader {
 public:
  std::shared_ptr<const Module> load_file(const std::filesystem::path& path);
  std::shared_ptr<const Module> load_text(std::string_view text, const std::filesystem::path& path);

 private:
  std::shared_ptr<const Module> load_import(const Import& import,
                                            const std::filesystem::path& importer);

  std::map<std::filesystem::path, std::shared_ptr<const Module>> loaded_;
  std::vector<std::filesystem::path> loading_;
};

/// Brings the definitions of `imported` into scope.
void add_import(Module& module, std::shared_ptr<const Module> imported);

}  // namespace lemmacert::language::syntax
