#pragma once

#include <memory>
#include <string>

#include "language/syntax/ast.h"

namespace lemmacert::reports {

/// A claim's canonical text, parsed again: just what its certificate is about.
class Statement {
 public:
  /// Throws language::InputError.
  explicit Statement(std::string canonical_text, bool is_variant = false);

  /// The top-level definitions that it reaches, each after those that it uses.
  [[nodiscard]] std::vector<const language::syntax::Definition*> definitions() const;
  [[nodiscard]] std::shared_ptr<const language::ClaimSyntax> syntax() const;

 private:
  std::shared_ptr<const language::syntax::Module> module_;
};

}  // namespace lemmacert::reports
