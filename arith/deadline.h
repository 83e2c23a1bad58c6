#pragma once

#include <chrono>
#include <stdexcept>

namespace lemmacert::arith {

using Deadline = std::chrono::steady_clock::time_point;

/// Thrown by check_deadline.
struct Timeout : std::runtime_error {
  Timeout() : std::runtime_error("out of time") {}
};

/// Thrown for valid input that no method here covers, or that is past a size limit.
/// It makes a claim undecided, with this message as the reason.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Sets this thread's deadline while it lives. A task on another thread needs its own.
class DeadlineScope {
 public:
  explicit DeadlineScope(Deadline deadline);
  DeadlineScope(const DeadlineScope&) = delete;
  DeadlineScope& operator=(const DeadlineScope&) = delete;
  ~DeadlineScope();

 private:
  Deadline outer_;
};

[[nodiscard]] Deadline current_deadline();

/// The moment that far from now, or this thread's deadline if that comes first.
[[nodiscard]] Deadline deadline_after(std::chrono::duration<double> time);

/// Throws Timeout once this thread's deadline has passed. Every long loop calls it.
void check_deadline();

}  // namespace lemmacert::arith
