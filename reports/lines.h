#pragma once

#include <span>
#include <string>

#include "reports/model/record.h"

namespace lemmacert::reports {

enum class Colour { off, on };

/// The readable lines for one claim. `replay_command` is shown under a witness.
[[nodiscard]] std::string claim_lines(const Record& record,
                                      std::span<const std::string> replay_command, Colour colour);

/// The counts of a run, and where to look for each claim that needs attention.
[[nodiscard]] std::string summary_lines(std::span<const Record> records, double seconds,
                                        Colour colour);

/// The line that gives the command which finds a counterexample again; empty if there is none.
[[nodiscard]] std::string rerun_line(const Record& record, std::span<const std::string> command);

}  // namespace lemmacert::reports
