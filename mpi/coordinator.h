#pragma once

#include "cli/run_claims.h"
#include "mpi/scheduler.h"

namespace lemmacert::mpi {

struct Layout {
  int ranks = 1;
  /// The ranks on this machine.
  int neighbours = 1;
};

/// Rank 0's part: the command as the plain program runs it, but with each search and each check
/// posted on the scheduler. It works on the scheduler too, and closes it at the end.
[[nodiscard]] cli::ExitStatus run_coordinator(Scheduler& scheduler, Layout layout, cli::Job job,
                                              const cli::Options& options);

}  // namespace lemmacert::mpi
