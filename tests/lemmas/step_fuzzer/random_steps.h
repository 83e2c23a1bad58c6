#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernel/cover/cover.h"
#include "kernel/rules/rules.h"
#include "tests/lemmas/step_fuzzer/false_claims.h"

namespace lemmacert::step_fuzzer {

/// The rules for which `draw_step` has an argument signature.
[[nodiscard]] std::vector<std::string_view> get_drawn_rules();

/// A step with arguments of the right number and types. Its rule usually fits the statement's form.
[[nodiscard]] kernel::Step draw_step(testing::Grammar& grammar, const kernel::Goal& goal,
                                     const Witness& witness, std::span<const kernel::Goal> lemmas);

/// A complete tree of random nodes.
[[nodiscard]] kernel::Cover draw_cover(testing::Grammar& grammar, const kernel::Goal& goal);

}  // namespace lemmacert::step_fuzzer
