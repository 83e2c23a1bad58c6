#pragma once

#include <cstddef>

namespace lemmacert::support {

/// The bytes that each of that many computations may hold at once: these megabytes, or for 0 an
/// equal share of half of what the machine, its control groups and `ulimit` allow.
[[nodiscard]] std::ptrdiff_t compute_memory_limit(long megabytes, std::size_t computations);

/// How many of the wanted worker threads, with stacks of that size, the system lets us start.
[[nodiscard]] int startable_threads(int required, std::size_t stack_bytes);

}  // namespace lemmacert::support
