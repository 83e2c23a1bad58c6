#pragma once

#include <string>
#include <vector>

#include "lemmas/tactics/shape.h"

namespace lemmacert::lemmas {

/// The steps `monotone` or `from_limit` with each way to get a strict inequality, the likelier
/// first.
[[nodiscard]] std::vector<Step> steps_from(Task& task, const std::string& rule, const Face& face);

/// Guesses each of those steps.
[[nodiscard]] Proof follow_from(Task& task, const std::string& rule, const Face& face);

}  // namespace lemmacert::lemmas
