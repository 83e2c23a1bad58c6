#pragma once

#include <optional>
#include <vector>

#include "lemmas/tactics/task.h"

// Questions about the shape of a goal that several tactics ask.

namespace lemmacert::lemmas {

/// A variable, and a value in terms of earlier variables.
struct Cut {
  Expr variable;
  Expr value;
};

/// The formula for the derivative of e, with nothing to say where it has no value.
[[nodiscard]] Expr slope_of(const Expr& e, const Expr& x);

/// Values of x at which e may equal the target.
[[nodiscard]] std::vector<Expr> solve(const Expr& e, const Expr& target, const Expr& x);

/// Isolates the points on the cut.
[[nodiscard]] Proof cut_along(Task& task, const Cut& cut);

/// Values of e's last variable at which e may be 0, other than open ends of its range.
[[nodiscard]] std::vector<Cut> zeros_of(const Expr& e, const Goal& goal);

/// Isolates one of those that is in the range. The task is settled if there is one.
[[nodiscard]] Proof cut_at_zero(Task& task, const Expr& e);

/// The expressions at whose zeros e has a kink or a jump, outside binders.
[[nodiscard]] std::vector<Expr> kinks_of(const Expr& e);

[[nodiscard]] bool is_rational_function(const Expr& e);

/// The end of a variable's range from which it extends in a direction: the lower one for 1.
struct Face {
  Expr variable;
  int direction;
  Expr point;
  bool is_open;

  [[nodiscard]] bool is_infinite() const { return point.is(Kind::infinity); }
};

[[nodiscard]] std::vector<Face> faces_of(const Goal& goal);

/// Whether the gap seems to be 0 on the whole face.
[[nodiscard]] bool vanishes_on(Task& task, const Expr& gap, const Face& face);

}  // namespace lemmacert::lemmas
