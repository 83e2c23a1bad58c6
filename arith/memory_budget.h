#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <memory>
#include <new>

namespace lemmacert::arith {

/// Thrown by check_deadline, and by a large allocation, once a MemoryBudget is used up.
struct OutOfMemory : std::bad_alloc {
  [[nodiscard]] const char* what() const noexcept override { return "out of memory"; }
};

/// Thrown by check_deadline once a MemoryBudget is cancelled.
struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "no longer needed"; }
};

/// The memory that one computation may hold, on all its threads together. It counts what the
/// program's allocator reports through count_memory, and nothing in a program that reports nothing.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::ptrdiff_t bytes) : left_(bytes) {}

  void take(std::ptrdiff_t bytes) { left_.fetch_sub(bytes, std::memory_order_relaxed); }
  [[nodiscard]] std::ptrdiff_t left() const { return left_.load(std::memory_order_relaxed); }
  /// Ends the computation, from any thread.
  void cancel() { is_cancelled_ = true; }
  [[nodiscard]] bool is_cancelled() const { return is_cancelled_; }

 private:
  std::atomic<std::ptrdiff_t> left_;
  std::atomic<bool> is_cancelled_ = false;
};

/// Charges this thread's memory to the budget, or to none, while it lives. A task on another
/// thread needs its own.
class MemoryBudgetScope {
 public:
  explicit MemoryBudgetScope(std::shared_ptr<MemoryBudget> memory_budget);
  /// With a new budget of that many bytes.
  explicit MemoryBudgetScope(std::ptrdiff_t bytes);
  MemoryBudgetScope(const MemoryBudgetScope&) = delete;
  MemoryBudgetScope& operator=(const MemoryBudgetScope&) = delete;
  ~MemoryBudgetScope();

  [[nodiscard]] const std::shared_ptr<MemoryBudget>& memory_budget() const {
    return memory_budget_;
  }

 private:
  std::shared_ptr<MemoryBudget> memory_budget_;
  const MemoryBudgetScope* outer_;
};

[[nodiscard]] std::shared_ptr<MemoryBudget> get_memory_budget();

/// Throws OutOfMemory unless this thread's budget has that many bytes left.
void check_room_for(std::size_t bytes);

/// Throws Cancelled or OutOfMemory if this thread should stop. check_deadline calls it.
void check_memory_budget();

/// Threads charge their budget in steps of this size, so that they do not contend for it.
constexpr std::ptrdiff_t memory_charge_step = std::ptrdiff_t{1} << 18;

inline constinit thread_local std::ptrdiff_t uncharged_bytes = 0;
void charge_memory_budget() noexcept;

/// For allocators: this thread has taken that many bytes, or given them back if negative.
inline void count_memory(std::ptrdiff_t bytes) noexcept {
  uncharged_bytes += bytes;
  if (uncharged_bytes > memory_charge_step || uncharged_bytes < -memory_charge_step)
    charge_memory_budget();
}

}  // namespace lemmacert::arith
