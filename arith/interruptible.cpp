#include "arith/interruptible.h"

#include <cfenv>
#include <condition_variable>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>

#include "arith/deadline.h"
#include "arith/interval/arb_interval.h"
#include "arith/memory_budget.h"

namespace lemmacert::arith {
namespace {

using Task = std::packaged_task<void()>;

constexpr std::chrono::milliseconds time_between_checks{10};

thread_local bool is_worker_thread = false;

/// A thread that works for another. It stays between tasks, since FLINT's caches are per thread.
class WorkerThread {
 public:
  WorkerThread() : thread_([slot = slot_] { serve(*slot); }) {}
  WorkerThread(const WorkerThread&) = delete;
  WorkerThread& operator=(const WorkerThread&) = delete;
  ~WorkerThread() {
    give(Task());
    if (thread_.joinable()) thread_.join();
  }

  /// An empty task ends the thread.
  void give(Task task) {
    const std::scoped_lock lock(slot_->mutex);
    slot_->task = std::move(task);
    slot_->changed.notify_one();
  }

  /// The destructor will not wait for the task in hand.
  void abandon() { thread_.detach(); }

 private:
  struct TaskSlot {
    std::mutex mutex;
    std::condition_variable changed;
    std::optional<Task> task;
  };

  static Task next_task(TaskSlot& slot) {
    std::unique_lock lock(slot.mutex);
    slot.changed.wait(lock, [&] { return slot.task.has_value(); });
    return std::exchange(slot.task, std::nullopt).value();
  }

  static void serve(TaskSlot& slot) {
    is_worker_thread = true;
    for (Task task; (task = next_task(slot)).valid();) task();
  }

  std::shared_ptr<TaskSlot> slot_ = std::make_shared<TaskSlot>();
  std::thread thread_;
};

/// The work under this thread's settings.
Task task_for(std::function<void()> work) {
  std::fenv_t rounding;
  std::fegetenv(&rounding);
  return Task([work = std::move(work), rounding, bits = working_precision(),
               deadline = current_deadline(), memory_budget = get_memory_budget()] {
    std::fesetenv(&rounding);
    const PrecisionScope precision_scope(bits);
    const DeadlineScope deadline_scope(deadline);
    const MemoryBudgetScope memory_budget_scope(memory_budget);
    work();
  });
}

}  // namespace

void run_interruptibly(std::function<void()> work) {
  check_deadline();
  if (is_worker_thread || current_deadline() == Deadline::max()) return work();
  thread_local std::optional<WorkerThread> worker_thread;
  try {
    if (!worker_thread) worker_thread.emplace();
  } catch (const std::system_error&) {  // No thread is to be had, so the deadline must wait.
    return work();
  }
  Task task = task_for(std::move(work));
  std::future<void> result = task.get_future();
  worker_thread->give(std::move(task));
  try {
    while (result.wait_for(time_between_checks) != std::future_status::ready) check_deadline();
  } catch (...) {
    worker_thread->abandon();
    worker_thread.reset();
    throw;
  }
  result.get();
}

}  // namespace lemmacert::arith
