#include "arith/deadline.h"

#include <utility>

#include "arith/memory_budget.h"

namespace lemmacert::arith {
namespace {

thread_local Deadline thread_deadline = Deadline::max();

}  // namespace

DeadlineScope::DeadlineScope(Deadline deadline)
    : outer_(std::exchange(thread_deadline, deadline)) {}

DeadlineScope::~DeadlineScope() { thread_deadline = outer_; }

Deadline current_deadline() { return thread_deadline; }

Deadline deadline_after(std::chrono::duration<double> time) {
  const Deadline now = std::chrono::steady_clock::now();
  if (time >= thread_deadline - now) return thread_deadline;
  return now + std::chrono::duration_cast<Deadline::duration>(time);
}

void check_deadline() {
  check_memory_budget();
  if (thread_deadline != Deadline::max() && std::chrono::steady_clock::now() > thread_deadline) {
    throw Timeout();
  }
}

}  // namespace lemmacert::arith
