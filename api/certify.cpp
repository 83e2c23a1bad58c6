#include "lemmacert/certify.h"

#include "api/boundary.h"
#include "arith/deadline.h"
#include "driver/job.h"
#include "driver/limits.h"
#include "driver/report_files.h"
#include "driver/stored_report.h"
#include "kernel/replay.h"
#include "lemmacert/errors.h"
#include "reports/text.h"

namespace lemmacert {
namespace {

namespace fs = std::filesystem;
using api::Access;
using driver::Job;
using reports::Record;
using Seconds = std::chrono::duration<double>;

Seconds default_timeout(Job job) {
  if (job == Job::fuzz) return properties::FuzzOptions().timeout;
  const driver::RunOptions defaults;
  return job == Job::verify ? defaults.replay_timeout : defaults.search_timeout;
}

driver::RunOptions run_options(Job job, const Options& options, const fs::path& directory = {}) {
  const Seconds timeout = options.timeout.value_or(default_timeout(job));
  api::check_timeout(timeout);
  api::check_option("runs", options.runs, 0, driver::max_runs);
  return driver::run_options(job, {options.seed, options.runs, timeout}, options.replay, directory);
}

/// The verdict becomes that of the replay, unless that runs out of time.
void replay(Record& record, std::string certificate, Seconds timeout) {
  try {
    const arith::DeadlineScope deadline(arith::deadline_after(timeout));
    record.finding = kernel::replay(record.claim, certificate);
    record.finding.certificate = std::move(certificate);
    record.replay = reports::Replay::accepted;
  } catch (const arith::Timeout&) {
    record.replay = reports::Replay::unfinished;
    record.finding.advice = "the replay did not finish; raise the timeout";
  } catch (const std::runtime_error& error) {  // Whatever else stops the check, this is no proof.
    record.finding = {};
    record.finding.reason = error.what();
    record.replay = reports::Replay::rejected;
  }
}

Result decide(Job job, const Claim& claim, const Options& options) {
  const driver::RunOptions run = run_options(job, options);
  Record record;
  record.claim = Access::claim(claim);
  api::enter(options.threads, [&] {
    try {
      record.finding = run.decide(record.claim);
    } catch (const language::InputError&) {
      throw;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const arith::Timeout& error) {
      record.finding.reason = error.what();
    } catch (const arith::Unsupported& error) {
      record.finding.reason = error.what();
    } catch (const std::exception& error) {
      record.error = driver::describe_internal_error(error);
    }
    if (run.replay && !record.finding.certificate.empty()) {
      replay(record, record.finding.certificate, run.replay_timeout);
    }
  });
  return api::result_of(record, {});
}

/// Only claims that were loaded from files have a command that replays them.
driver::ReplayCommand replay_command(std::span<const fs::path> paths, const fs::path& directory) {
  return [paths, directory](const language::Claim& claim) {
    if (paths.empty()) return std::string();
    std::vector<std::string> words = driver::verify_arguments(claim, paths);
    words.insert(words.begin(), "lemmacert");
    words.insert(words.end(), {"--out", directory.string()});
    return reports::shell_command(words);
  };
}

Run run(Job job, const Claims& claims, const fs::path& directory, const Options& options) {
  if (directory.empty()) throw InputError("error: the name of the output directory is empty");
  driver::RunOptions settings = run_options(job, options, directory);
  settings.fresh = options.fresh;
  const language::Collection& collection = Access::collection(claims);
  const driver::Store store(directory);
  Run finished;
  driver::RunObserver observer;
  observer.progress = [](std::size_t, const language::Claim&) {};
  observer.report = [&](const Record& record) {
    finished.results.push_back(api::result_of(record, directory));
    if (options.on_result) options.on_result(finished.results.back());
  };
  api::enter(options.threads, [&] {
    std::vector<language::Claim> selected = driver::select(collection, options.only);
    if (job == Job::verify) {
      std::erase_if(selected,
                    [&](const auto& claim) { return driver::is_only_tested(claim, store); });
      std::ignore = driver::verify(selected, store, settings, observer);
      return;
    }
    const driver::ReplayCommand command = replay_command(Access::paths(claims), directory);
    driver::prepare_output(collection, Access::paths(claims), command, store);
    const std::vector<Record> records = driver::certify(selected, store, settings, observer);
    finished.page = driver::write_reports(driver::report_of(collection, records, command), store);
  });
  return finished;
}

}  // namespace

Result certify(const Claim& claim, const Options& options) {
  return decide(Job::certify, claim, options);
}

Result fuzz(const Claim& claim, const Options& options) {
  return decide(Job::fuzz, claim, options);
}

Result verify(const Claim& claim, std::string_view certificate, const Options& options) {
  const Seconds timeout = run_options(Job::verify, options).replay_timeout;
  Record record;
  record.claim = Access::claim(claim);
  api::enter(options.threads, [&] { replay(record, std::string(certificate), timeout); });
  return api::result_of(record, {});
}

Run certify(const Claims& claims, const fs::path& directory, const Options& options) {
  return run(Job::certify, claims, directory, options);
}

Run verify(const Claims& claims, const fs::path& directory, const Options& options) {
  return run(Job::verify, claims, directory, options);
}

Run fuzz(const Claims& claims, const fs::path& directory, const Options& options) {
  return run(Job::fuzz, claims, directory, options);
}

fs::path write_reports(const fs::path& directory) {
  const driver::Store store(directory);
  fs::path page;
  api::enter(0, [&] { page = driver::write_reports(driver::load_stored_report(store), store); });
  return page;
}

}  // namespace lemmacert
