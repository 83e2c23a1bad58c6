#pragma once

#include <optional>

#include "language/syntax/ast.h"

// Checks on one node of the tree that need no scope. Each throws InputError.
namespace lemmacert::language::syntax {

/// The number and labels of the arguments of a call whose name is resolved.
void check_arguments(const Term& call);

/// That a binder, comprehension or `exists` has the kinds of binding that it takes.
void check_bindings(const Term& binder);

/// That an infinite end of an interval or integer range is open and on its own side.
void check_ends(const Term& range);

/// That the resolved endpoints of an integer range do not suggest that a real interval was meant.
void check_integer_endpoints(const Term& range);

/// The value of a literal such as `2` or `-2.0`, if it is an integer.
[[nodiscard]] std::optional<long> integer_literal(const Term& term);

/// 1 for inf, -1 for -inf, and otherwise 0.
[[nodiscard]] int infinite_sign(const Term& end);

/// Whether what follows a `~` is a built-in law, and so not a measure.
[[nodiscard]] bool is_named_law(const Term& term);

}  // namespace lemmacert::language::syntax
