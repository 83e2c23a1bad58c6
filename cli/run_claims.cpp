#include "cli/run_claims.h"

#include <algorithm>
#include <chrono>

#include "arith/format.h"
#include "cli/input.h"
#include "driver/ownership.h"
#include "driver/report_files.h"
#include "properties/fuzz.h"
#include "reports/json.h"
#include "reports/terminal.h"
#include "reports/text.h"
#include "support/signals.h"

namespace lemmacert::cli {
namespace {

using language::Claim;
using reports::Record;
using Seconds = std::chrono::duration<double>;

ExitStatus exit_status(std::span<const Record> records) {
  if (records.empty()) return exit_expected;
  switch (std::ranges::max(records, {}, &Record::outcome).outcome()) {
    case reports::Outcome::expected: return exit_expected;
    case reports::Outcome::undecided: return exit_undecided;
    case reports::Outcome::failed: return exit_failed;
    default: return exit_bad_input;
  }
}

/// The words that replay this one claim.
std::vector<std::string> replay_command(const Options& options, const Claim& claim) {
  std::vector<std::string> words = driver::verify_arguments(claim, options.paths);
  words.insert(words.begin(), options.program);
  if (options.out != Options().out) words.insert(words.end(), {"--out", options.out});
  return words;
}

/// The words that find this one claim's counterexample again.
std::vector<std::string> rerun_command(const Options& options, const Claim& claim) {
  std::vector<std::string> words = replay_command(options, claim);
  words[1] = "fuzz";
  words.insert(words.end(), {"--seed", std::to_string(options.seed)});
  if (options.runs > 0) words.insert(words.end(), {"--runs", std::to_string(options.runs)});
  if (options.fuzz_time > 0) {
    words.insert(words.end(), {"--time", format_text("{}", options.fuzz_time)});
  } else if (Seconds(options.timeout) != properties::FuzzOptions().timeout) {
    words.insert(words.end(), {"--timeout", format_text("{}", options.timeout)});
  }
  return words;
}

void leave_out_tested(std::vector<Claim>& claims, const Options& options,
                      reports::Terminal& terminal) {
  std::erase_if(claims, [&](const Claim& claim) {
    if (!driver::is_only_tested(claim, driver::Store(options.out))) return false;
    terminal.write(
        format_text("skipped    {}  (a test has no certificate)\n", reports::printable(claim.id)));
    return true;
  });
}

}  // namespace

driver::RunOptions run_options(Job job, const Options& options) {
  const bool is_timed = options.fuzz_time > 0;
  const properties::FuzzOptions fuzzing{
      options.seed, is_timed ? properties::FuzzOptions::until_timeout : options.runs,
      Seconds(is_timed ? options.fuzz_time : options.timeout)};
  driver::RunOptions run = driver::run_options(job, fuzzing, options.verify, options.out);
  run.memory = options.memory;
  run.fresh = options.fresh;
  return run;
}

ExitStatus run_claims(Job job, Options options, const Runner& run) {
  const auto start = std::chrono::steady_clock::now();
  const bool writes_json_file = !options.json.empty() && options.json != "-";
  if (writes_json_file) driver::require_replaceable_json(options.json);
  Input input = job == Job::verify ? load_input(options) : load_and_keep_input(options);
  const language::Collection& collection = input.collection;
  std::vector<Claim>& claims = input.selected;
  options.paths = input.paths;

  reports::Terminal terminal(options.json == "-" ? stderr : stdout);
  if (job == Job::verify) leave_out_tested(claims, options, terminal);
  driver::RunObserver observer;
  observer.progress = [&](std::size_t done, const Claim& claim) {
    terminal.show_progress(done, claims.size(), claim.id);
  };
  observer.report = [&](const Record& record) {
    std::vector<std::string> check;
    if (job != Job::verify) check = replay_command(options, record.claim);
    terminal.write(reports::claim_lines(record, check, terminal.colour()));
    if (job == Job::fuzz)
      terminal.write(reports::rerun_line(record, rerun_command(options, record.claim)));
    if (!record.error.empty()) terminal.write_error(record.error);
  };
  const driver::Store store(options.out);
  const driver::ReplayCommand command = [&](const Claim& claim) {
    return reports::shell_command(replay_command(options, claim));
  };
  support::end_cleanly_on_signals(
      job == Job::certify ? "\ninterrupted: finished results are kept, and a rerun resumes\n"
                          : "\ninterrupted\n");
  // Before the search, so that `report` can show what an interrupted run has finished.
  if (job != Job::verify) driver::prepare_output(collection, options.paths, command, store);
  const std::vector<Record> records = run(claims, store, run_options(job, options), observer);

  const Seconds elapsed = std::chrono::steady_clock::now() - start;
  terminal.write(reports::summary_lines(records, elapsed.count(), terminal.colour()));
  if (std::ranges::count(records, reports::Replay::missing, &Record::replay) > 0 &&
      job == Job::verify) {
    terminal.write("help: run `certify` first, or name its output directory with --out\n");
  }
  if (options.json == "-") {
    reports::Terminal(stdout).write(reports::to_json(records));
  } else if (writes_json_file) {
    support::write_file(options.json, reports::to_json(records));
  }
  if (job != Job::verify) {
    const auto page = driver::write_reports(driver::report_of(collection, records, command), store,
                                            options.memory);
    terminal.write("report: " + reports::printable(page.string()) + "\n");
  }
  return exit_status(records);
}

}  // namespace lemmacert::cli
