#pragma once

#include "cli/run_claims.h"
#include "mpi/message.h"

namespace lemmacert::mpi {

/// Does the scheduler's tasks, on the threads of the current arena, until it says stop. The default
/// memory limit is shared among `neighbours`, the ranks on this machine.
void work(const Ask& ask, cli::Job job, const cli::Options& options, int neighbours);

/// Asks until the answer is other than `wait`.
[[nodiscard]] Message ask_patiently(const Ask& ask, const Message& request);

}  // namespace lemmacert::mpi
