#pragma once

#include <vector>

#include "kernel/rules/scope.h"
#include "lemmas/tactics/task.h"

namespace lemmacert::lemmas {

using kernel::rules::Scope;

/// Expressions in the goal's variables that are worth trying for variable i of a binder, and that
/// seem to lie in its range: where one of the `equations` can be solved for it, its closed ends,
/// and plain values. On an open range some are far out.
[[nodiscard]] std::vector<Expr> candidates_for(Task& task, const Scope& scope, std::size_t i,
                                               const std::vector<Expr>& equations);

/// The step with more arguments.
[[nodiscard]] Step extended(Step step, const std::vector<Expr>& arguments);

}  // namespace lemmacert::lemmas
