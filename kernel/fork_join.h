#pragma once

#ifdef LEMMACERT_RACE_CHECK
#include <sanitizer/tsan_interface.h>
#endif

namespace lemmacert::kernel {

/// Tells ThreadSanitizer what oneTBB, which it cannot see into, guarantees: a branch runs after all
/// that precedes the fork, and before all that follows the join. Branches stay unordered among
/// themselves. The constructor is the fork and the destructor the join. In other builds it is
/// empty.
class ForkJoin {
 public:
  /// Lives while one branch runs.
  class Branch {
   public:
    explicit Branch(ForkJoin& whole) : whole_(whole) { acquire(whole_.fork_); }
    Branch(const Branch&) = delete;
    Branch& operator=(const Branch&) = delete;
    ~Branch() { release(whole_.join_); }

   private:
    ForkJoin& whole_;
  };

  ForkJoin() { release(fork_); }
  ForkJoin(const ForkJoin&) = delete;
  ForkJoin& operator=(const ForkJoin&) = delete;
  ~ForkJoin() { acquire(join_); }

 private:
#ifdef LEMMACERT_RACE_CHECK
  static void acquire(long& point) { __tsan_acquire(&point); }
  static void release(long& point) { __tsan_release(&point); }
#else
  static void acquire(long& /*point*/) {}
  static void release(long& /*point*/) {}
#endif

  long fork_ = 0, join_ = 0;
};

}  // namespace lemmacert::kernel
