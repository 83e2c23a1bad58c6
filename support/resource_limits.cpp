#include "support/resource_limits.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <mutex>
#include <string>
#include <vector>

namespace lemmacert::support {
namespace {

namespace fs = std::filesystem;

constexpr std::ptrdiff_t unlimited = std::numeric_limits<std::ptrdiff_t>::max();
/// What glibc reserves for the heap of each thread.
constexpr std::size_t heap_bytes = std::size_t{64} << 20;

/// `ulimit -v` and `ulimit -d`, which count what is reserved, used or not.
std::ptrdiff_t address_space() {
  rlim_t least = unlimited;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) least = std::min(least, limit.rlim_cur);
  }
  return static_cast<std::ptrdiff_t>(least);
}

/// The least number in this file, over a control group and those that hold it.
std::ptrdiff_t least_along(const fs::path& root, fs::path group, const char* file) {
  std::ptrdiff_t least = unlimited;
  for (;; group = group.parent_path()) {
    std::ifstream text(root / group / file);
    if (std::ptrdiff_t bytes = 0; text >> bytes) least = std::min(least, bytes);
    if (group.empty()) return least;
  }
}

/// What a container or a batch system allows, in version 1 or 2 of Linux's control groups.
std::ptrdiff_t group_memory() {
  std::ptrdiff_t least = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const fs::path group = fs::path(line.substr(line.rfind(':') + 1)).relative_path();
    if (line.starts_with("0::")) {
      least = std::min(least, least_along("/sys/fs/cgroup", group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      least = std::min(least, least_along("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

/// Starts threads that all live at once, until there are enough or one is refused.
int try_threads(int required, std::size_t stack_bytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const auto pass = [](void* gate) -> void* {
    const std::scoped_lock lock(*static_cast<std::mutex*>(gate));
    return nullptr;
  };
  std::vector<pthread_t> threads(required);
  int started = 0;
  std::mutex gate;
  gate.lock();
  while (started < required && pthread_create(&threads[started], &attributes, pass, &gate) == 0) {
    ++started;
  }
  gate.unlock();
  for (int i = 0; i < started; ++i) pthread_join(threads[i], nullptr);
  pthread_attr_destroy(&attributes);
  return started;
}

std::ptrdiff_t usable_memory() {
  const std::ptrdiff_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE);
  // Half of the address space is left for libraries, stacks and reserved heaps.
  return std::min({installed > 0 ? installed : unlimited, group_memory(), address_space() / 2});
}

}  // namespace

std::ptrdiff_t compute_memory_limit(long megabytes, std::size_t computations) {
  if (megabytes > 0) return megabytes << 20;
  static const std::ptrdiff_t usable = usable_memory();
  return usable / 2 / std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(computations), 1);
}

int startable_threads(int required, std::size_t stack_bytes) {
  // oneTBB keeps its threads, so those that were possible once need no second try.
  static std::mutex mutex;
  static int possible = 0;
  const std::scoped_lock lock(mutex);
  const auto affordable = address_space() / 4 / std::ptrdiff_t(stack_bytes + heap_bytes);
  const int more = static_cast<int>(std::min<std::ptrdiff_t>(required, affordable)) - possible;
  if (more > 0) {
    const int started = try_threads(more, stack_bytes);
    // At a limit, room is left for other processes, and for threads that have not quite ended.
    possible += started == more ? more : started / 2;
  }
  return std::min(required, possible);
}

}  // namespace lemmacert::support
