#pragma once

#include <array>
#include <string>
#include <string_view>

#include "cli/program.h"

namespace lemmacert::cli {

/// By exit status.
constexpr std::array<std::string_view, 4> exit_meanings = {
    "every verdict is the expected one",
    "a verdict contradicts its `expect`, or a certificate is rejected or missing",
    "bad usage or input, or a file could not be written",
    "none of those, but a claim is undecided",
};

constexpr std::string_view sample_claim = R"(  claim "tanh-is-below-its-tangent"
    for x in (0, inf)
    show tanh(x) < x
)";

/// Such as `--out DIR` or `PATH...`.
[[nodiscard]] std::string label(const Option& option);

/// What follows the command's name in its usage line.
[[nodiscard]] std::string synopsis(const Command& command);

[[nodiscard]] std::string help(const Program& program);
[[nodiscard]] std::string help(const Program& program, const Command& command);

}  // namespace lemmacert::cli
