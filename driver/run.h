#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/store.h"
#include "kernel/check.h"
#include "reports/model/record.h"
#include "support/threads.h"

namespace lemmacert::driver {

/// How a run over many claims goes. Times are per claim.
struct RunOptions {
  std::chrono::duration<double> search_timeout{60};
  std::chrono::duration<double> replay_timeout{600};
  /// In MB. For 0, the claims that run at once share half of the machine's memory.
  long memory = 0;
  /// Whether `certify` searches even where a stored certificate would settle the claim.
  bool fresh = false;
  /// Whether `certify` replays each certificate that it has stored.
  bool replay = false;
  /// Finds a claim's verdict, if not by `lemmas::decide` within the search's timeout.
  std::function<kernel::ClaimResult(const language::Claim&)> decide;
  /// Whether `decide` only samples, so that a certificate from an earlier run outranks its result.
  bool only_samples = false;
  /// The text that `certify` stores as a claim's result.
  std::function<std::string(const reports::Record&)> serialize;

  // With `decide`, these let the work be done in other processes.

  /// Checks a stored certificate, within the thread's deadline.
  std::function<kernel::ClaimResult(const language::Claim&, std::string_view, kernel::Arithmetic)>
      check = kernel::check;
  /// Runs one job for each claim, as run_jobs does.
  std::function<void(std::size_t, const std::function<void(std::size_t)>&)> spread =
      support::run_jobs;
};

/// Watches a run. Its members are called one at a time, from any thread.
struct RunObserver {
  /// The number of finished claims, and the first claim that is not.
  std::function<void(std::size_t, const language::Claim&)> progress;
  /// Each record, in the claims' order, as soon as all before it are known.
  std::function<void(const reports::Record&)> report;
};

/// The message for an exception that is neither bad input nor a resource limit, so a bug.
[[nodiscard]] std::string describe_internal_error(const std::exception& error);

/// Decides the claims side by side in the current oneTBB arena, and stores each result as soon as
/// it is known. A stored certificate is checked first, and spares the search if it holds. Whatever
/// goes wrong with one claim ends up in its record, and the others go on. Throws FileError if the
/// store cannot be created.
[[nodiscard]] std::vector<reports::Record> certify(std::span<const language::Claim> claims,
                                                   const Store& store, const RunOptions& options,
                                                   const RunObserver& observer);

/// Likewise replays the stored certificates. It writes nothing.
[[nodiscard]] std::vector<reports::Record> verify(std::span<const language::Claim> claims,
                                                  const Store& store, const RunOptions& options,
                                                  const RunObserver& observer);

}  // namespace lemmacert::driver
