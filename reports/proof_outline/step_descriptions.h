#pragma once

#include <span>
#include <string>
#include <string_view>

#include "kernel/rules/rules.h"

namespace lemmacert::reports {

/// What a step that the kernel accepts does to its goal, in a sentence with its exact arguments.
[[nodiscard]] std::string describe_step(const kernel::Goal& goal, const kernel::Step& step,
                                        std::span<const kernel::Goal> lemmas);

/// Whether a rule deals with an end of a range, or with a point where the sides meet.
[[nodiscard]] bool is_for_contact(std::string_view rule);

/// Whether describe_step has a sentence for the rule. For any other it gives the certificate's
/// line.
[[nodiscard]] bool has_words(std::string_view rule);

}  // namespace lemmacert::reports
