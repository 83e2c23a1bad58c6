#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cli/command.h"
#include "driver/job.h"
#include "driver/run.h"

// What certify, verify and fuzz share.
namespace lemmacert::cli {

using driver::Job;

/// Does the job on the selected claims, as driver::certify and driver::verify do.
using Runner = std::function<std::vector<reports::Record>(
    std::span<const language::Claim>, const driver::Store&, const driver::RunOptions&,
    const driver::RunObserver&)>;

[[nodiscard]] driver::RunOptions run_options(Job job, const Options& options);

/// Loads and selects the claims, runs them, prints the verdicts and writes the reports.
[[nodiscard]] ExitStatus run_claims(Job job, Options options, const Runner& run);

}  // namespace lemmacert::cli
