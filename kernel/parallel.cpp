#include "kernel/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <utility>

#include "arith/deadline.h"
#include "arith/interval/arb_interval.h"
#include "arith/memory_budget.h"
#include "kernel/fork_join.h"

namespace lemmacert::kernel {
namespace {

thread_local Executor current_executor;

}  // namespace

std::vector<std::string> execute_jobs(const Jobs& jobs) {
  return current_executor ? current_executor(jobs) : run_on_threads(jobs);
}

std::vector<std::string> run_on_threads(const Jobs& jobs) {
  std::vector<std::string> results(jobs.count);
  const arith::Deadline deadline = arith::current_deadline();
  const auto memory_budget = arith::get_memory_budget();
  const long bits = arith::working_precision();
  ForkJoin fork_join;
  const auto run = [&](std::size_t i) {
    const ForkJoin::Branch branch(fork_join);
    const arith::DeadlineScope deadline_scope(deadline);
    const arith::MemoryBudgetScope memory_budget_scope(memory_budget);
    const arith::PrecisionScope precision_scope(bits);
    arith::check_deadline();
    results[i] = jobs.run(i);
  };
  // Isolated, so that a thread that waits here does not take up another claim.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, jobs.count, run, tbb::simple_partitioner()); });
  return results;
}

ExecutorScope::ExecutorScope(Executor workers)
    : outer_(std::exchange(current_executor, std::move(workers))) {}

ExecutorScope::~ExecutorScope() { current_executor = std::move(outer_); }

}  // namespace lemmacert::kernel
