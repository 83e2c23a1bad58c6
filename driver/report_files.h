#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "driver/store.h"
#include "reports/report.h"

// Between the reports and the output directory. These throw support::FileError.
namespace lemmacert::driver {

using ReplayCommand = std::function<std::string(const language::Claim&)>;

/// Call it before the search. It refuses an output directory in which the run would replace a file
/// that lemmacert did not write, and stores what load_stored_report needs beside the results.
/// `paths` are those from which `collection` was loaded.
void prepare_output(const language::Collection& collection,
                    std::span<const std::filesystem::path> paths, const ReplayCommand& command,
                    const Store& store);

/// Of one run. It has the unchecked statements and plots only if it has all the claims.
[[nodiscard]] reports::Report report_of(const language::Collection& collection,
                                        std::span<const reports::Record> records,
                                        const ReplayCommand& command);

/// Writes every format, and gives the path of the HTML page. `megabytes` limits the memory for each
/// claim's steps, margin and pictures, as RunOptions::memory does.
std::filesystem::path write_reports(reports::Report report, const Store& store, long megabytes = 0);

}  // namespace lemmacert::driver
