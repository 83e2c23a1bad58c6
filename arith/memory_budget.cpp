#include "arith/memory_budget.h"

#include <utility>

namespace lemmacert::arith {
namespace {

// A plain pointer, since allocators use it while the thread's other variables are destroyed.
constinit thread_local const MemoryBudgetScope* innermost = nullptr;

MemoryBudget* active() { return innermost != nullptr ? innermost->memory_budget().get() : nullptr; }

}  // namespace

MemoryBudgetScope::MemoryBudgetScope(std::shared_ptr<MemoryBudget> memory_budget)
    : memory_budget_(std::move(memory_budget)), outer_(innermost) {
  charge_memory_budget();
  innermost = this;
}

MemoryBudgetScope::MemoryBudgetScope(std::ptrdiff_t bytes)
    : MemoryBudgetScope(std::make_shared<MemoryBudget>(bytes)) {}

MemoryBudgetScope::~MemoryBudgetScope() {
  charge_memory_budget();
  innermost = outer_;
}

std::shared_ptr<MemoryBudget> get_memory_budget() {
  return innermost != nullptr ? innermost->memory_budget() : nullptr;
}

void charge_memory_budget() noexcept {
  const std::ptrdiff_t bytes = std::exchange(uncharged_bytes, 0);
  if (active() != nullptr) active()->take(bytes);
}

void check_room_for(std::size_t bytes) {
  if (active() != nullptr && std::cmp_less(active()->left(), bytes)) throw OutOfMemory();
}

void check_memory_budget() {
  if (active() != nullptr && active()->is_cancelled()) throw Cancelled();
  check_room_for(0);
}

}  // namespace lemmacert::arith
