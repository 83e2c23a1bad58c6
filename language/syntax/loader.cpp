#include "language/syntax/loader.h"

#include <algorithm>

#include "language/syntax/bundled.h"
#include "language/syntax/parser.h"
#include "language/syntax/resolver.h"

namespace lemmacert::language::syntax {
namespace {

namespace fs = std::filesystem;

/// The same for all names of one file.
fs::path identity(const fs::path& path) {
  if (is_bundled(path)) return path.lexically_normal();
  std::error_code error;
  const fs::path canonical = fs::canonical(path, error);
  return error ? path : canonical;
}

std::string text_of(const fs::path& path) {
  if (!is_bundled(path)) return read_file(path);
  if (const auto text = bundled_text(path)) return std::string(*text);
  throw file_error(path.string(), "there is no such bundled file; " + bundled_help(path));
}

/// The file that an import names, which is there.
fs::path imported_file(const Quoted& name, const fs::path& importer) {
  fs::path path =
      is_bundled(name.value) ? fs::path(name.value) : importer.parent_path() / name.value;
  std::error_code error;
  if (is_bundled(path) ? bundled_text(path).has_value() : fs::is_regular_file(path, error))
    return path;
  throw error_at(
      name.span, "there is no file " + quote(path.string()),
      is_bundled(path) ? bundled_help(path) : "the path is relative to the file that imports it");
}

}  // namespace

std::shared_ptr<const Module> Loader::load_file(const fs::path& path) {
  std::shared_ptr<const Module>& module = loaded_[identity(path)];
  if (!module) module = load_text(text_of(path), path);
  return module;
}

std::shared_ptr<const Module> Loader::load_text(std::string_view text, const fs::path& path) {
  const auto module = std::make_shared<Module>(path.string(), text);
  module->items = parse_items(module->source);
  loading_.push_back(identity(path));
  for (Item& item : module->items) {
    if (const auto* import = std::get_if<Import>(&item)) {
      add_import(*module, load_import(*import, path));
    } else if (auto* definition = std::get_if<Definition>(&item)) {
      resolve(*definition, *module);
      module->definitions[definition->name] = definition;
    } else if (auto* claim = std::get_if<ClaimSyntax>(&item)) {
      resolve(*claim, *module);
    }
  }
  loading_.pop_back();
  return module;
}

std::shared_ptr<const Module> Loader::load_import(const Import& import, const fs::path& importer) {
  const Span& span = import.path.span;
  const fs::path path = imported_file(import.path, importer);
  if (const auto first = std::ranges::find(loading_, identity(path)); first != loading_.end()) {
    std::string cycle;
    for (auto file = first; file != loading_.end(); ++file) {
      cycle += file->filename().string() + " -> ";
    }
    throw error_at(span, "these imports form a cycle: " + cycle + first->filename().string());
  }
  if (loading_.size() > max_import_depth) {
    throw error_at(
        span, "imports are nested deeper than the limit of " + std::to_string(max_import_depth));
  }
  return load_file(path);
}

void add_import(Module& module, std::shared_ptr<const Module> imported) {
  for (const auto& [name, definition] : imported->definitions)
    module.definitions[name] = definition;
  module.imports.push_back(std::move(imported));
}

}  // namespace lemmacert::language::syntax
