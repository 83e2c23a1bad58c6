#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace lemmacert::bench {

/// Throws std::runtime_error unless it holds.
void require(bool holds, const std::string& otherwise);

/// The CPU time that this process spends on the work.
[[nodiscard]] double cpu_seconds(const std::function<void()>& work);

/// The least such time over repeats that stop after about 20 ms. Caches are then warm.
[[nodiscard]] double warm_seconds(const std::function<void()>& work);

using Figures = std::vector<double>;

/// What deciding this costs counts as part of starting a process.
constexpr const char* trivial_claim = "claim \"trivial\" for x in [0, 1] show x < 2";

/// Runs the work on one thread of a forked process that has mapped its pages and decided the
/// trivial claim. This process never computes, so there are no nodes, tables or constants in any
/// cache.
[[nodiscard]] Figures in_fresh_process(const std::function<Figures()>& work);

/// The least of each figure over five fresh processes, or over fewer if they are slow.
[[nodiscard]] Figures best_of_fresh(const std::function<Figures()>& work);

struct ProgramRun {
  /// -1 if it could not be started, or was killed.
  int status = -1;
  /// Standard output and standard error.
  std::string output;
  double cpu_seconds = 0, wall_seconds = 0, megabytes = 0;
};

[[nodiscard]] ProgramRun run_program(const std::vector<std::string>& words);

/// Runs lemmacert, which must succeed, and keeps the least times of up to `runs` runs.
[[nodiscard]] ProgramRun run_lemmacert(std::vector<std::string> arguments, int runs = 1);

/// A temporary directory, removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name) const { return directory_ / name; }
  /// Returns the file's path.
  [[nodiscard]] std::string write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path directory_;
};

[[nodiscard]] std::string read_text(const std::filesystem::path& file);

}  // namespace lemmacert::bench
