#include "support/threads.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>

#include "arith/interval/simd/rounding.h"
#include "kernel/fork_join.h"
#include "support/resource_limits.h"

namespace lemmacert::support {
namespace {

/// Reserved, not used: pages are mapped as they are reached.
constexpr std::size_t stack_bytes = std::size_t{64} << 20;

/// The main thread's stack grows on demand up to this limit.
void raise_stack_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= stack_bytes) return;
  limit.rlim_cur = std::min<rlim_t>(stack_bytes, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
}

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  if (threads == 0) threads = tbb::info::default_concurrency();
  // oneTBB ends the process if it is refused a thread.
  threads = 1 + startable_threads(threads - 1, stack_bytes);
  raise_stack_limit();
  // A library built with -ffast-math may have asked to flush subnormal numbers, and then a tiny
  // negative end compares as 0. The arena hands this thread's mode on to its workers.
  const arith::RoundingScope rounding(arith::Rounding::to_nearest);
  const tbb::global_control stacks(tbb::global_control::thread_stack_size, stack_bytes);
  const tbb::global_control workers(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

std::size_t thread_count() { return tbb::this_task_arena::max_concurrency(); }

void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  kernel::ForkJoin fork_join;
  const auto take_jobs = [&] {
    const kernel::ForkJoin::Branch branch(fork_join);
    for (std::size_t i = next++; i < count; i = next++) {
      tbb::this_task_arena::isolate([&] { job(i); });
    }
  };
  // A thread that finds no job left goes back to the arena, and helps inside the running ones.
  const auto runners = std::min(count, thread_count());
  tbb::task_group group;
  for (std::size_t i = 1; i < runners; ++i) group.run(take_jobs);
  group.run_and_wait(take_jobs);
}

}  // namespace lemmacert::support
