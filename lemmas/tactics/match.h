#pragma once

#include <vector>

#include "kernel/goal.h"

namespace lemmacert::lemmas {

/// Values for a lemma's variables, and the part of a goal that they make it speak of.
struct Match {
  std::vector<language::Expr> values;
  /// A function or binder that then occurs in both, or null if the values go by name alone.
  language::Expr shared;
};

/// Ways in which a function or binder of the lemma is one of the goal's. A variable that this
/// leaves open takes the goal's variable of the same name.
[[nodiscard]] std::vector<Match> matches(const kernel::Goal& lemma, const kernel::Goal& goal);

}  // namespace lemmacert::lemmas
