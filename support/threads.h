#pragma once

#include <cstddef>
#include <functional>

namespace lemmacert::support {

/// Runs `work` in a oneTBB arena of that many threads, or of one per core for 0, all with stacks
/// that hold the deepest expression. It makes do with fewer if the system refuses some.
void with_threads(int threads, const std::function<void()>& work);

/// Of the current arena.
[[nodiscard]] std::size_t thread_count();

/// Runs job(0) to job(count - 1), started in that order, on the threads of the current arena. A
/// thread that waits inside one job never takes up another, so a job's wall time is its own.
void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace lemmacert::support
