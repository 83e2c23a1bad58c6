// The program's allocator: malloc, with each block counted against its thread's budget. It is
// not in the libraries, which leave the allocator to the program that uses them.

#include "cli/allocator.h"

#include <gmp.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "arith/flint.h"
#include "arith/memory_budget.h"

#if __has_include(<malloc/malloc.h>)
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
#else
#include <malloc.h>
#endif

namespace {

namespace arith = lemmacert::arith;

std::ptrdiff_t size_of(void* block) {
  return static_cast<std::ptrdiff_t>(malloc_usable_size(block));
}

void* counted(void* block) {
  arith::count_memory(size_of(block));
  return block;
}

void* allocate(std::size_t bytes) { return counted(std::malloc(bytes)); }

void* reallocate(void* block, std::size_t bytes) {
  arith::count_memory(-size_of(block));
  return counted(std::realloc(block, bytes));
}

void release(void* block) {
  arith::count_memory(-size_of(block));
  std::free(block);
}

void* allocate_aligned(std::size_t bytes, std::align_val_t alignment) {
  void* block = nullptr;
  const std::size_t boundary = std::max(static_cast<std::size_t>(alignment), sizeof block);
  return posix_memalign(&block, boundary, bytes) == 0 ? counted(block) : nullptr;
}

/// The throwing `operator new`. Small blocks are never refused, since destructors and error
/// messages need them.
template <class... Alignment>
void* allocate_or_throw(std::size_t bytes, Alignment... alignment) {
  if (bytes > std::size_t{arith::memory_charge_step}) arith::check_room_for(bytes);
  void* const block = operator new(bytes, alignment..., std::nothrow);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

/// GMP cannot recover from a failure, and expects its allocator to end the program.
void* required(void* block) {
  if (block == nullptr) {
    std::fputs("error: the machine is out of memory\n", stderr);
    std::abort();
  }
  return block;
}

}  // namespace

// C code cannot be thrown through, so FLINT and GMP are stopped by the next check_deadline.
void lemmacert::cli::count_allocations() {
  __flint_set_memory_functions(
      allocate, [](std::size_t n, std::size_t bytes) { return counted(std::calloc(n, bytes)); },
      reallocate, release);
  mp_set_memory_functions([](std::size_t bytes) { return required(allocate(bytes)); },
                          [](void* block, std::size_t, std::size_t bytes) {
                            return required(reallocate(block, bytes));
                          },
                          [](void* block, std::size_t) { release(block); });
}

void* operator new(std::size_t bytes) { return allocate_or_throw(bytes); }

void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return allocate_or_throw(bytes, alignment);
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*unused*/) noexcept {
  return allocate(std::max<std::size_t>(bytes, 1));
}

void* operator new(std::size_t bytes, std::align_val_t alignment,
                   const std::nothrow_t& /*unused*/) noexcept {
  return allocate_aligned(std::max<std::size_t>(bytes, 1), alignment);
}

void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  release(block);
}
