#pragma once

#include <optional>
#include <vector>

#include "lemmas/tactics/shape.h"

namespace lemmacert::lemmas {

/// Why a subdivision cannot get past a place. Each list may be empty, but not all.
struct Contact {
  /// Faces near the place on which the gap is 0 throughout.
  std::vector<Face> tight_faces;
  /// Faces near it that are at infinity, or on which the gap has no value.
  std::vector<Face> singular_faces;
  /// Lines or diagonals through it on which the gap is 0 or has no value.
  std::vector<Cut> cuts;
  /// An exact point there, with a value for each variable, at which that is so.
  std::vector<Expr> point;
};

/// Guesses the exact cause from where the subdivision stopped. Nothing if there seems to be none.
[[nodiscard]] std::optional<Contact> locate_contact(Task& task, const Subdivision& subdivision);

}  // namespace lemmacert::lemmas
