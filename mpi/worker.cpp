#include "mpi/worker.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "arith/deadline.h"
#include "arith/memory_budget.h"
#include "cli/input.h"
#include "kernel/parallel.h"
#include "lemmas/decide.h"
#include "mpi/scheduler.h"
#include "mpi/task.h"
#include "support/resource_limits.h"

namespace lemmacert::mpi {
namespace {

using language::Claim;

constexpr std::chrono::milliseconds longest_pause{2};
constexpr std::chrono::milliseconds heartbeat_interval{50};

/// Tells the scheduler that this rank lives, and ends a task that the scheduler no longer wants.
class Heartbeat {
 public:
  explicit Heartbeat(const Ask& ask) : thread_([this, &ask] { beat(ask); }) {}
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat() {
    {
      const std::scoped_lock lock(mutex_);
      is_ending_ = true;
    }
    ending_.notify_one();
    thread_.join();
  }

  /// Call it once the scheduler has given the task.
  void watch(std::shared_ptr<arith::MemoryBudget> memory_budget) {
    const std::scoped_lock lock(mutex_);
    memory_budget_ = std::move(memory_budget);
  }

 private:
  void beat(const Ask& ask) {
    std::unique_lock lock(mutex_);
    while (!ending_.wait_for(lock, heartbeat_interval, [&] { return is_ending_; })) {
      const std::shared_ptr<arith::MemoryBudget> memory_budget = memory_budget_;
      lock.unlock();
      if (ask({"heartbeat"}).at(0) == "gone" && memory_budget) memory_budget->cancel();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable ending_;
  bool is_ending_ = false;
  std::shared_ptr<arith::MemoryBudget> memory_budget_;
  std::thread thread_;
};

/// Runs the rounds of one task together with the other ranks that work on it.
class Team {
 public:
  explicit Team(const Ask& ask) : ask_(&ask) {}

  std::vector<std::string> operator()(const kernel::Jobs& jobs) {
    // Checks are numbered, so that two covers of one goal never pass for each other.
    const std::string mark =
        jobs.is_search ? std::string(1, Scheduler::search_mark) : std::to_string(checks_++);
    const Message request{"share", mark + ' ' + jobs.key, std::to_string(jobs.count),
                          std::to_string(support::thread_count())};
    Message reply = ask_patiently(*ask_, request);
    while (reply.at(0) == "run") {
      Message results = run(jobs, std::stoul(reply.at(1)), std::stoul(reply.at(2)));
      results.insert(results.begin(), request.begin(), request.end());
      reply = (*ask_)(results);
      if (reply.at(0) == "wait") reply = ask_patiently(*ask_, request);
    }
    if (reply[0] != "all") throw arith::Cancelled();
    reply.erase(reply.begin());
    return reply;
  }

 private:
  /// Jobs that throw are given back, and then throw in turn on each rank, as on one.
  [[nodiscard]] Message run(const kernel::Jobs& jobs, std::size_t first, std::size_t last) const {
    try {
      const kernel::ExecutorScope locally(kernel::run_on_threads);
      return kernel::run_on_threads(
          {jobs.key, last - first, [&](std::size_t i) { return jobs.run(first + i); }});
    } catch (...) {
      (*ask_)({"release"});
      throw;
    }
  }

  const Ask* ask_;
  std::size_t checks_ = 0;
};

class Worker {
 public:
  Worker(cli::Job job, const cli::Options& options)
      : options_(options), run_(cli::run_options(job, options)) {}

  kernel::ClaimResult carry_out(const Task& task, bool is_owner) {
    const Claim& claim = claim_for(task);
    if (task.arithmetic) {
      const arith::DeadlineScope deadline(arith::deadline_after(task.timeout));
      return kernel::check(claim, task.certificate, *task.arithmetic);
    }
    // A helper leaves out the fuzzing that may follow the search.
    return is_owner ? run_.decide(claim) : lemmas::decide(claim, run_.search_timeout);
  }

 private:
  const Claim& claim_for(const Task& task) {
    if (claims_.empty()) claims_ = cli::load_input(options_).selected;
    const auto claim = std::ranges::find(claims_, task.id, &Claim::id);
    if (claim == claims_.end() || fingerprint_of(*claim) != task.fingerprint) {
      throw language::InputError("error: the ranks do not have the same claim files and version");
    }
    return *claim;
  }

  const cli::Options& options_;
  driver::RunOptions run_;
  std::vector<Claim> claims_;
};

}  // namespace

Message ask_patiently(const Ask& ask, const Message& request) {
  for (Pause pause(longest_pause);; pause()) {
    if (Message reply = ask(request); reply.at(0) != "wait") return reply;
    arith::check_deadline();
  }
}

void work(const Ask& ask, cli::Job job, const cli::Options& options, int neighbours) {
  Worker worker(job, options);
  Heartbeat heartbeat(ask);
  for (Message reply; (reply = ask_patiently(ask, {"next"})).at(0) != "stop";) {
    Message outcome = outcome_of([&] {
      const arith::MemoryBudgetScope memory_budget(
          support::compute_memory_limit(options.memory, neighbours));
      heartbeat.watch(memory_budget.memory_budget());
      const kernel::ExecutorScope workers{Team(ask)};
      return worker.carry_out(task_in(reply), reply[0] == "own");
    });
    if (reply[0] != "own") outcome.clear();
    outcome.insert(outcome.begin(), "done");
    ask(outcome);
  }
}

}  // namespace lemmacert::mpi
