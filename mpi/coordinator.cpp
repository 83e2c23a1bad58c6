#include "mpi/coordinator.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "arith/deadline.h"
#include "arith/format.h"
#include "mpi/subtrees.h"
#include "mpi/task.h"
#include "mpi/worker.h"
#include "reports/text.h"

namespace lemmacert::mpi {
namespace {

using language::Claim;

kernel::ClaimResult check(Scheduler& scheduler, const Claim& claim, std::string_view certificate,
                          kernel::Arithmetic arithmetic) {
  const auto time_left = arith::current_deadline() - std::chrono::steady_clock::now();
  const Task task{claim.id, fingerprint_of(claim), arithmetic, std::string(certificate), time_left};
  return finding_in(scheduler.carry_out({to_message(task)}));
}

/// The subtrees are kept for as long as the claim is undecided.
kernel::ClaimResult search(Scheduler& scheduler, const Claim& claim, const Subtrees& subtrees,
                           bool fresh) {
  if (fresh) subtrees.clear();
  Scheduler::Order order{to_message({claim.id, fingerprint_of(claim)}), true, subtrees.load()};
  bool has_warned = false;
  order.save = [&](const Message& parts) {
    try {
      subtrees.add(parts);
    } catch (const support::FileError& error) {
      if (!std::exchange(has_warned, true)) {
        print_text(stderr, "warning: {}\n", reports::printable(error.what()));
      }
    }
  };
  if (!order.saved.empty()) {
    print_text(stderr, "resuming {} from its stored subtrees\n", reports::printable(claim.id));
  }
  const Message outcome = scheduler.carry_out(order);
  if (is_failure(outcome) && !order.saved.empty()) return search(scheduler, claim, subtrees, true);
  kernel::ClaimResult finding = finding_in(outcome);
  if (finding.verdict != kernel::Verdict::undecided) subtrees.clear();
  return finding;
}

/// Runs the jobs on that many new threads, and `meanwhile` on this one. Closes the scheduler after
/// them.
void post_jobs(Scheduler& scheduler, std::size_t threads, std::size_t count,
               const std::function<void(std::size_t)>& job,
               const std::function<void()>& meanwhile) {
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&] {
    for (std::size_t i = next++; i < count; i = next++) job(i);
  };
  std::future<void> all = std::async(std::launch::async, [&] {
    const std::unique_ptr<Scheduler, void (*)(Scheduler*)> closer(&scheduler,
                                                                  [](Scheduler* b) { b->close(); });
    std::vector<std::future<void>> posters(std::min(threads, count));
    for (auto& poster : posters) poster = std::async(std::launch::async, take_jobs);
    for (auto& poster : posters) poster.get();
  });
  meanwhile();
  all.get();
}

}  // namespace

cli::ExitStatus run_coordinator(Scheduler& scheduler, Layout layout, cli::Job job,
                                const cli::Options& options) {
  if (std::ranges::contains(options.paths, std::filesystem::path("-"))) {
    throw cli::UsageError("standard input reaches only one rank; save the claims in a file");
  }
  const Ask ask = [&](const Message& request) { return scheduler.answer(0, request); };
  const auto runner = [&](std::span<const Claim> claims, const driver::Store& store,
                          driver::RunOptions run, const driver::RunObserver& observer) {
    run.decide = [&](const Claim& claim) {
      if (job != cli::Job::fuzz) return search(scheduler, claim, {store, claim.id}, options.fresh);
      return finding_in(
          scheduler.carry_out({to_message({claim.id, fingerprint_of(claim)}), false}));
    };
    run.check = std::bind_front(check, std::ref(scheduler));
    run.spread = [&](std::size_t count, const std::function<void(std::size_t)>& one) {
      scheduler.open();
      post_jobs(scheduler, layout.ranks, count, one,
                [&] { work(ask, job, options, layout.neighbours); });
    };
    return (job == cli::Job::verify ? driver::verify : driver::certify)(claims, store, run,
                                                                        observer);
  };
  return cli::run_claims(job, options, runner);
}

}  // namespace lemmacert::mpi
