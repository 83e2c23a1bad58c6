// The allocator belongs to the programs and to no library, so it is compiled in here.
#include "cli/allocator.cpp"  // NOLINT(bugprone-suspicious-include)

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

namespace lemmacert {
namespace {

struct alignas(64) CacheLine {
  char bytes[64];
};

TEST(Allocator, CountsAndLimitsAlignedBlocks) {
  constexpr std::size_t lines_per_megabyte = (1 << 20) / sizeof(CacheLine);
  const arith::MemoryBudgetScope memory_budget(3 << 20);
  const auto allocate_two_megabytes = [] { return std::vector<CacheLine>(2 * lines_per_megabyte); };
  {
    const std::vector<CacheLine> first = allocate_two_megabytes();
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(first.data()) % alignof(CacheLine), 0U);
    EXPECT_THROW(allocate_two_megabytes(), arith::OutOfMemory);
  }
  EXPECT_NO_THROW(allocate_two_megabytes());
}

}  // namespace
}  // namespace lemmacert
