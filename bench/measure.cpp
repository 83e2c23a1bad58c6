#include "bench/measure.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <tuple>

#include "lemmas/decide.h"
#include "support/threads.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace lemmacert::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// Repeats stop once they have taken this long.
constexpr double enough_seconds = 0.5;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Page faults are a cost of starting a process, which is measured apart. After a fork they would
/// swamp a proof of some microseconds.
void map_pages() {
#if defined(__GLIBC__) && defined(MADV_POPULATE_READ)
  constexpr int heap_bytes = 8 << 20;
  mallopt(M_MMAP_THRESHOLD, 2 * heap_bytes);
  mallopt(M_TRIM_THRESHOLD, 8 * heap_bytes);
  void* volatile heap = std::malloc(heap_bytes);
  std::free(heap);
  std::istringstream maps(read_text("/proc/self/maps"));
  for (std::string line; std::getline(maps, line);) {
    char *begin = nullptr, *end = nullptr;
    std::array<char, 5> mode{};
    if (std::sscanf(line.c_str(), "%p-%p %4s", &begin, &end, mode.data()) != 3) continue;
    madvise(begin, end - begin, mode[1] == 'w' ? MADV_POPULATE_WRITE : MADV_POPULATE_READ);
  }
#endif
}

struct Pipe {
  Pipe() { require(pipe(ends.data()) == 0, "cannot open a pipe"); }

  /// Reads until the other process closes its end, and closes both ends here.
  std::string drain() {
    close(ends[1]);
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;)
      text.append(buffer.data(), count);
    close(ends[0]);
    return text;
  }

  std::array<int, 2> ends{};
};

/// Writes the figures, or with status 1 what went wrong.
[[noreturn]] void run_as_child(const std::function<Figures()>& work, int output) {
  try {
    Figures figures;
    support::with_threads(1, [&] {
      map_pages();
      std::ignore =
          lemmas::decide(language::parse_claims(trivial_claim)[0], std::chrono::seconds(1));
      figures = work();
    });
    _exit(write(output, figures.data(), figures.size() * sizeof(double)) < 0 ? 1 : 0);
  } catch (const std::exception& error) {
    _exit(write(output, error.what(), std::strlen(error.what())) < 0 ? 2 : 1);
  }
}

}  // namespace

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

double cpu_seconds(const std::function<void()>& work) {
  timespec start{}, stop{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &start);
  work();
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &stop);
  return static_cast<double>(stop.tv_sec - start.tv_sec) +
         1e-9 * static_cast<double>(stop.tv_nsec - start.tv_nsec);
}

double warm_seconds(const std::function<void()>& work) {
  double total = cpu_seconds(work), best = total;
  for (int run = 1; run < 20 && total < 0.02; ++run) {
    const double seconds = cpu_seconds(work);
    best = std::min(best, seconds);
    total += seconds;
  }
  return best;
}

Figures in_fresh_process(const std::function<Figures()>& work) {
  Pipe results;
  const pid_t child = fork();
  require(child >= 0, "cannot fork");
  if (child == 0) run_as_child(work, results.ends[1]);
  const std::string bytes = results.drain();
  int status = 0;
  waitpid(child, &status, 0);
  require(status == 0, bytes.empty() ? "a measurement crashed" : bytes);
  Figures figures(bytes.size() / sizeof(double));
  std::memcpy(figures.data(), bytes.data(), bytes.size());
  return figures;
}

Figures best_of_fresh(const std::function<Figures()>& work) {
  const Clock::time_point start = Clock::now();
  Figures best = in_fresh_process(work);
  for (int run = 1; run < 5 && seconds_since(start) < enough_seconds; ++run) {
    const Figures next = in_fresh_process(work);
    for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::min(best[i], next[i]);
  }
  return best;
}

ProgramRun run_program(const std::vector<std::string>& words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  Pipe output;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.ends[1], STDERR_FILENO);
  const Clock::time_point start = Clock::now();
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  ProgramRun run;
  run.output = output.drain();
  if (error != 0) return run;
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  run.wall_seconds = seconds_since(start);
  if (WIFEXITED(status)) run.status = WEXITSTATUS(status);
  run.cpu_seconds = static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                    1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
  run.megabytes = static_cast<double>(usage.ru_maxrss) / 1024;
  return run;
}

ProgramRun run_lemmacert(std::vector<std::string> arguments, int runs) {
  arguments.insert(arguments.begin(), LEMMACERT_PROGRAM);
  const Clock::time_point start = Clock::now();
  ProgramRun best = run_program(arguments);
  require(best.status == 0, "lemmacert " + arguments[1] + " failed:\n" + best.output);
  while (--runs > 0 && seconds_since(start) < enough_seconds) {
    const ProgramRun next = run_program(arguments);
    best.cpu_seconds = std::min(best.cpu_seconds, next.cpu_seconds);
    best.wall_seconds = std::min(best.wall_seconds, next.wall_seconds);
  }
  return best;
}

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "lemmacert-bench-XXXXXX";
  require(mkdtemp(name.data()) != nullptr, "cannot create " + name);
  directory_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  remove_all(directory_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name)) << text;
  return path(name);
}

std::string read_text(const std::filesystem::path& file) {
  const std::ifstream stream(file);
  require(stream.is_open(), "cannot read " + file.string());
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

}  // namespace lemmacert::bench
