#pragma once

namespace lemmacert::cli {

/// Has the memory of FLINT and GMP counted against each thread's arith::MemoryBudget. To call this
/// is also to link in an `operator new` that counts. Call it before any thread starts.
void count_allocations();

}  // namespace lemmacert::cli
