#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace lemmacert::kernel {

/// Independent parts of a large subdivision. Each result depends only on the key and the index, so
/// the parts may run on other threads, or in other processes that have reached the same point.
struct Jobs {
  std::string key;
  std::size_t count = 0;
  std::function<std::string(std::size_t)> run;
  /// Whether the results are only proposals, which may be stored. Others are part of a check.
  bool is_search = false;
  /// About how many fast interval operations all of them take.
  double work = 0;
};

/// Gives the results of all jobs in order.
using Executor = std::function<std::vector<std::string>(const Jobs&)>;

/// Runs the jobs on this thread's workers, which by default are the threads of its arena.
[[nodiscard]] std::vector<std::string> execute_jobs(const Jobs& jobs);

/// Runs them on the threads of the arena, with the caller's deadline, budget and precision.
[[nodiscard]] std::vector<std::string> run_on_threads(const Jobs& jobs);

/// Replaces this thread's workers while it lives.
class ExecutorScope {
 public:
  explicit ExecutorScope(Executor workers);
  ExecutorScope(const ExecutorScope&) = delete;
  ExecutorScope& operator=(const ExecutorScope&) = delete;
  ~ExecutorScope();

 private:
  Executor outer_;
};

}  // namespace lemmacert::kernel
