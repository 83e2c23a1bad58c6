#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "kernel/check.h"
#include "mpi/message.h"

// What rank 0 asks of another rank, and what comes back.
namespace lemmacert::mpi {

struct Task {
  std::string id;
  /// Shows a rank whose claim files are not those of rank 0.
  std::string fingerprint;
  /// If set, the task is to check the certificate within the timeout, and not to decide the claim.
  std::optional<kernel::Arithmetic> arithmetic{};
  std::string certificate{};
  std::chrono::duration<double> timeout{};
};

[[nodiscard]] std::string fingerprint_of(const language::Claim& claim);

[[nodiscard]] Message to_message(const Task& task);
/// From the scheduler's `own` or `help`.
[[nodiscard]] Task task_in(const Message& reply);

/// What `work` finds, or what it throws.
[[nodiscard]] Message outcome_of(const std::function<kernel::ClaimResult()>& work);
/// Gives or throws the same again.
[[nodiscard]] kernel::ClaimResult finding_in(const Message& outcome);
/// Whether the kernel rejected a step, or something else went wrong that should not.
[[nodiscard]] bool is_failure(const Message& outcome);

}  // namespace lemmacert::mpi
