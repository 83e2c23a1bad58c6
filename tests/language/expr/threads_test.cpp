// Threads share one table of expressions.

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::language {
namespace {

// One thread often finds the node in the table just as another lets go of it.
TEST(Interning, NeverWaitsForItsOwnLock) {
  constexpr int threads = 4, rounds = 1'000'000;
  const Rational value(1000);
  std::atomic<int> right = 0;
  const auto make_and_drop = [&] {
    int count = 0;
    for (int i = 0; i < rounds; ++i) count += *Expr(value).number() == value ? 1 : 0;
    right += count;
  };
  std::vector<std::future<void>> all(threads);
  for (std::future<void>& one : all) one = std::async(std::launch::async, make_and_drop);
  for (const std::future<void>& one : all) {
    if (one.wait_for(std::chrono::minutes(2)) == std::future_status::ready) continue;
    std::fputs("threads that make expressions are deadlocked\n", stderr);
    std::abort();  // They can never be joined.
  }
  EXPECT_EQ(right, threads * rounds);
}

}  // namespace
}  // namespace lemmacert::language
