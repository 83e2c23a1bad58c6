// Whole runs of the program.

#include <algorithm>
#include <cstdio>

#include "arith/format.h"
#include "bench/measure.h"
#include "bench/parts.h"
#include "driver/store.h"

namespace lemmacert::bench {
namespace {

void add_row(Table& table, const std::string& name, const ProgramRun& run) {
  table.add({name, time_text(run.wall_seconds), time_text(run.cpu_seconds),
             format_text("{:.0f} MB", run.megabytes)});
}

Table table_of_runs() { return Table({"run", "wall", "CPU", "memory"}); }

}  // namespace

void start(const Settings&, Page& page) {
  const Scratch scratch;
  const std::string file = scratch.write("trivial.claims", trivial_claim);
  const ProgramRun certify =
      run_lemmacert({"certify", file, "--fresh", "--out", scratch.path("out")}, 20);
  Table table = table_of_runs();
  add_row(table, "`--version`", run_lemmacert({"--version"}, 20));
  add_row(table, "`eval 'sqrt(2)'`", run_lemmacert({"eval", "sqrt(2)"}, 20));
  add_row(table, "`certify` of a trivial claim, with its reports", certify);
  page.add_section("start", table.text());
  page.add_time_limit("a trivial claim as a whole process", 0.015, certify.wall_seconds);
}

void parallel(const Settings&, Page& page) {
  const Scratch scratch;
  const std::string file = LEMMACERT_SOURCE "/bench/subdivision.claims";
  const auto run = [&](std::vector<std::string> words, const char* threads) {
    words.insert(words.end(),
                 {"certify", file, "--fresh", "--out", scratch.path("out"), "--threads", threads});
    return run_program(words);
  };
  const ProgramRun alone = run({LEMMACERT_PROGRAM}, "1");
  require(alone.status == 0, alone.output);
  // The claim's own time leaves out starting the ranks and writing the reports.
  const auto own_seconds = [&] {
    const std::string json = support::read_file(scratch.path("out/report.json")).value_or("");
    const std::string_view key = "\"seconds\":";
    require(json.find(key) != std::string::npos, "the run stored no time");
    return std::stod(json.substr(json.find(key) + key.size()));
  };
  const double seconds = own_seconds();
  Table table({"run", "the claim", "speed-up", "whole command", "speed-up"});
  table.add({"one thread", time_text(seconds), "-", time_text(alone.wall_seconds), "-"});
  const auto add = [&](const std::string& name, const ProgramRun& together) {
    if (together.status != 0) {
      print_text(stderr, "{}", together.output);
      return table.add({name, "fails", "-", "-", "-"});
    }
    const double own = own_seconds();
    table.add({name, time_text(own), ratio_text(seconds / own), time_text(together.wall_seconds),
               ratio_text(alone.wall_seconds / together.wall_seconds)});
    page.add_speedup(format_text("{} on a claim of {}", name, time_text(seconds)), 1.8,
                     seconds / own);
  };
  add("two threads", run({LEMMACERT_PROGRAM}, "2"));
  if (const char* program = LEMMACERT_PROGRAM "-mpi"; std::filesystem::exists(program)) {
    add("two MPI ranks", run({"mpirun", "-n", "2", program}, "1"));
  }
  page.add_section("parallel", table.text());
}

void papers(const Settings&, Page& page) {
  const Scratch scratch;
  const std::string directory = LEMMACERT_SOURCE "/papers";
  Table table = table_of_runs();
  double megabytes = 0;
  for (const auto& [command, limit] : {std::pair("certify", 30), std::pair("verify", 120)}) {
    const ProgramRun run =
        run_lemmacert({command, directory, "--out", scratch.path("out"), "--threads", "2"});
    const std::string name = format_text("`{} papers`, two threads", command);
    add_row(table, name, run);
    page.add_time_limit(name, limit, run.wall_seconds);
    megabytes = std::max(megabytes, run.megabytes);
  }
  page.add_section("papers", table.text());
  page.add_target("their memory", "1000 MB", format_text("{:.0f} MB", megabytes), megabytes < 1000);
}

}  // namespace lemmacert::bench
