#include "bench/peers.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <sstream>
#include <utility>

#include "arith/format.h"
#include "bench/measure.h"
#include "bench/page.h"

namespace lemmacert::bench {
namespace {

using std::filesystem::path;

/// None for "fail" and "n/a".
std::optional<double> next_time(std::istream& row) {
  std::string cell;
  row >> cell;
  double seconds = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), seconds);
  return error == std::errc() ? std::optional(seconds) : std::nullopt;
}

/// Sollya's clock is the wall's, so on a busy machine its whole CPU time is the better bound.
double sollya_seconds(const path& script) {
  std::vector<double> times;
  while (times.empty() || (times.size() < 3 && times[0] < 0.1)) {
    const ProgramRun run = run_program({"sollya", script});
    const std::string mark = "RESULT true ";
    const std::size_t at = run.output.find(mark);
    require(at != std::string::npos, "sollya did not prove " + script.string() + "\n" + run.output);
    times.push_back(std::min(std::stod(run.output.substr(at + mark.size())), run.cpu_seconds));
  }
  return std::ranges::min(times);
}

/// Coq takes seconds to load its libraries, so one process proves all the problems. Quick ones are
/// repeated, so that its garbage collector need not count.
std::string coq_source(const path& directory, const std::vector<std::string>& names, Peers& peers) {
  std::string source;
  for (const std::string& name : names) {
    const std::optional<double> recorded = peers.times[name].coq;
    for (int run = 0; recorded && run < (*recorded < 1 ? 3 : 1); ++run) {
      source += format_text(
          "Module M{1}{0}.\n{2}\nEnd M{1}{0}.\nGoal True. idtac \"PROVED {0}\". Abort.\n", name,
          run, read_text(directory / (name + ".v")));
    }
  }
  return source;
}

/// Each lemma prints two times: its tactic's, which counts, and that of `Qed`, which does not.
void run_coq(const path& directory, const std::vector<std::string>& names, Peers& peers) {
  const Scratch scratch;
  const ProgramRun run =
      run_program({"coqc", scratch.write("problems.v", coq_source(directory, names, peers))});
  require(run.status == 0, "coqc failed\n" + run.output);

  std::map<std::string, std::vector<double>> times;
  std::istringstream lines(run.output);
  double total = 0;
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("PROVED "))
      times[line.substr(line.find(' ') + 1)].push_back(std::exchange(total, 0));
    double user = 0, system = 0;
    const char* const form = "Finished transaction in %*f secs (%lfu,%lfs)";
    if (std::sscanf(line.c_str(), form, &user, &system) == 2 && count++ % 2 == 0)
      total += user + system;
  }
  for (const auto& [name, runs] : times) peers.times[name].coq = std::ranges::min(runs);
}

}  // namespace

std::optional<double> PeerTimes::fastest() const {
  std::optional<double> best;
  for (const std::optional<double>& seconds : {coq, ibex, sollya, arb}) {
    if (seconds && (!best || seconds < best)) best = seconds;
  }
  return best;
}

Peers recorded_peers(const path& directory) {
  Peers peers{{}, "The times of Coq Interval, IBEX and Sollya are recorded ones, not scaled."};
  std::istringstream lines(read_text(directory / "timings.tsv"));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream row(line);
    std::string name;
    if (!(row >> name) || name.starts_with('#')) continue;
    peers.times[name] = {next_time(row), next_time(row), next_time(row), next_time(row)};
  }
  return peers;
}

Peers measured_peers(const path& directory, const std::vector<std::string>& names) {
  Peers peers = recorded_peers(directory);
  run_coq(directory / "coq", names, peers);
  std::vector<double> changes;
  for (const std::string& name : names) {
    std::optional<double>& seconds = peers.times[name].sollya;
    if (!seconds) continue;
    const double now = sollya_seconds(directory / "sollya" / (name + ".sollya"));
    changes.push_back(now / *seconds);
    seconds = now;
  }
  const double scale = changes.empty() ? 1 : geometric_mean(changes);
  for (auto& [name, times] : peers.times) {
    if (times.ibex) *times.ibex *= scale;
  }
  peers.origin = format_text(
      "Coq Interval and Sollya ran here. IBEX did not: its times are recorded ones, multiplied by\n"
      "{:.2f}, the geometric mean of Sollya's times here over its recorded ones.",
      scale);
  return peers;
}

}  // namespace lemmacert::bench
