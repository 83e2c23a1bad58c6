#pragma once

#include <span>

#include "language/syntax/ast.h"

// These link each name to its declaration, among the module's definitions so far, and throw
// InputError for any fault that can be seen without values.
namespace lemmacert::language::syntax {

void resolve(Definition& definition, const Module& module);
void resolve(ClaimSyntax& claim, const Module& module);

/// `symbols` may have names such as "q[2]", and do not hide functions.
void resolve(Term& term, const Module& module, std::span<Variable> symbols);

/// "q[2]" or "G[1,2]".
[[nodiscard]] std::string entry_name(std::string_view array, std::span<const long> indices);

}  // namespace lemmacert::language::syntax
