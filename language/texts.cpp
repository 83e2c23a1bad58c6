#include "language/texts.h"

#include "language/syntax/bundled.h"
#include "language/syntax/parser.h"

namespace lemmacert::language {

namespace fs = std::filesystem;

std::string relocatable(const Text& text) {
  const syntax::Source source(text.name, text.content);
  std::string result;
  std::size_t copied = 0;
  for (const syntax::Item& item : syntax::parse_items(source)) {
    const auto* import = std::get_if<syntax::Import>(&item);
    if (import == nullptr || syntax::is_bundled(import->path.value)) continue;
    std::error_code absent;
    const fs::path path =
        fs::canonical(fs::path(text.name).parent_path() / import->path.value, absent);
    if (absent) continue;
    result += source.text().substr(copied, import->path.span.begin - copied);
    result += '"';
    for (const char c : path.string()) {
      if (c == '"' || c == '\\') result += '\\';
      result += c;
    }
    result += '"';
    copied = import->path.span.end;
  }
  return result += source.text().substr(copied);
}

}  // namespace lemmacert::language
