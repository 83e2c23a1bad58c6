#include "driver/run.h"

#include <algorithm>
#include <mutex>
#include <new>
#include <optional>
#include <utility>

#include "arith/deadline.h"
#include "arith/memory_budget.h"
#include "kernel/replay.h"
#include "lemmas/decide.h"
#include "support/resource_limits.h"
#include "support/sha256.h"

namespace lemmacert::driver {
namespace {

using kernel::Arithmetic;
using language::Claim;
using reports::Record;
using reports::Replay;
using Seconds = std::chrono::duration<double>;

/// Ample to see that a certificate is for another statement, and short enough to keep the timeout.
constexpr Seconds glance{0.15};
/// How long past its timeout a claim may run, whatever its steps allow themselves.
constexpr Seconds grace{0.8};

/// Runs one step of a claim. If it throws, the claim is undecided or in error, with the reason.
template <class Step>
void attempt(Record& record, const Step& step) {
  try {
    step();
  } catch (const language::InputError& error) {
    record.error = error.what();
  } catch (const arith::Timeout& error) {
    record.finding.reason = error.what();
    record.finding.advice = "raise --timeout";
  } catch (const arith::Unsupported& error) {
    record.finding.reason = error.what();
  } catch (const arith::OutOfMemory& error) {
    record.finding.reason = error.what();
    record.finding.advice = "raise --memory, or narrow the claim";
  } catch (const std::bad_alloc&) {
    record.finding.reason = "out of memory";
  } catch (const std::exception& error) {
    record.error = describe_internal_error(error);
  }
}

/// What becomes of one claim in a run.
class ClaimRun {
 public:
  ClaimRun(const Claim& claim, const Store& store, const RunOptions& options, std::ptrdiff_t memory)
      : claim_(claim), store_(store), options_(options), memory_(memory) {}

  Record verify() { return check_stored(Arithmetic::arb_only, options_.replay_timeout); }

  Record certify() {
    Record record;
    try {
      if (options_.fresh || options_.only_samples || !resume(record)) search(record);
    } catch (const support::FileError& error) {
      record.error = std::string("error: ") + error.what();
    }
    return record;
  }

 private:
  /// A record of the claim, filled in by `step` within the claim's memory, and timed.
  template <class Step>
  Record measured(const Step& step) const {
    const auto start = std::chrono::steady_clock::now();
    Record record;
    record.claim = claim_;
    attempt(record, [&] {
      const arith::MemoryBudgetScope memory_budget(memory_);
      step(record);
    });
    record.seconds = Seconds(std::chrono::steady_clock::now() - start).count();
    return record;
  }

  /// Takes the certificate's text out of the record's finding, and names its file instead.
  void file_certificate(Record& record) const {
    record.certificate_file = Store::certificate_file(claim_.id);
    record.certificate_sha256 = support::sha256(std::exchange(record.finding.certificate, {}));
  }

  void check_into(Record& record, Arithmetic arithmetic) {
    const auto refuse = [&](Replay replay, const std::string& reason) {
      record.replay = replay;
      record.finding.reason = reason;
    };
    record.replay = Replay::unfinished;
    std::optional<std::string> certificate;
    try {
      certificate = store_.load_certificate(claim_.id);
      if (!certificate) {
        const std::filesystem::path path =
            store_.get_directory() / Store::certificate_file(claim_.id);
        return refuse(Replay::missing, "no certificate at " + path.string());
      }
      record.finding = options_.check(claim_, *certificate, arithmetic);
      file_certificate(record);
      record.replay = Replay::accepted;
    } catch (const support::FileError& error) {
      refuse(Replay::missing, error.what());
    } catch (const arith::Timeout&) {
      throw;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {  // Whatever else stops the check, this is no proof.
      refuse(Replay::rejected, error.what());
      rejected_ = std::move(certificate);
    }
  }

  Record check_stored(Arithmetic arithmetic, Seconds timeout) {
    return measured([&](Record& record) {
      const arith::DeadlineScope deadline(arith::deadline_after(timeout));
      check_into(record, arithmetic);
    });
  }

  void save_result(const Record& record) const {
    store_.save_result(claim_.id, options_.serialize(record));
  }

  /// Replays the certificate as it was stored. A verdict whose certificate fails is withdrawn.
  void confirm(Record& record) {
    Record replayed = verify();
    record.replay = replayed.replay;
    if (replayed.replay == Replay::unfinished) {
      record.finding.advice = "the replay did not finish: " + replayed.finding.reason;
    } else if (replayed.finding.verdict != record.finding.verdict) {
      record.finding = std::move(replayed.finding);
      record.certificate_file = replayed.certificate_file;
      record.certificate_sha256 = replayed.certificate_sha256;
    }
    save_result(record);
  }

  /// Checks the stored certificate as a new one would be checked. False if a search is needed.
  bool resume(Record& record) {
    record = check_stored(Arithmetic::as_recorded, options_.search_timeout);
    const Replay outcome = std::exchange(record.replay, Replay::not_run);
    if (outcome == Replay::missing || outcome == Replay::rejected) return false;
    record.is_reused = outcome == Replay::accepted;
    if (!record.is_reused) {
      record.finding.reason += " while checking the stored certificate";
      return true;  // The stored result is the better one.
    }
    save_result(record);
    if (options_.replay) confirm(record);
    return record.replay != Replay::rejected;
  }

  void search(Record& record) {
    const Seconds spent(record.seconds);
    record = measured([&](Record& result) {
      const arith::DeadlineScope deadline(
          arith::deadline_after(options_.search_timeout - spent + grace));
      result.finding = options_.decide ? options_.decide(claim_)
                                       : lemmas::decide(claim_, options_.search_timeout);
    });
    if (record.finding.certificate.empty()) return store_without_certificate(record);
    {
      const Store::Transaction transaction(store_);
      store_.save_certificate(claim_.id, record.finding.certificate);
      file_certificate(record);
      save_result(record);
    }
    if (options_.replay) confirm(record);
  }

  /// An earlier or a simultaneous run may have found more. Its certificate and result are kept
  /// unless the certificate is rejected.
  void store_without_certificate(Record& record) {
    const Replay stored =
        rejected_ ? Replay::rejected : check_stored(Arithmetic::arb_only, glance).replay;
    if (stored == Replay::accepted || stored == Replay::unfinished) {
      if (!options_.only_samples) {
        record.finding.advice = "the directory has a certificate, which `verify` can check";
      }
      return;
    }
    const Store::Transaction transaction(store_);
    if (rejected_ && record.error.empty()) store_.retire_certificate(claim_.id, *rejected_);
    save_result(record);
  }

  const Claim& claim_;
  const Store& store_;
  const RunOptions& options_;
  std::ptrdiff_t memory_;
  /// The text of the last stored certificate that failed.
  std::optional<std::string> rejected_;
};

std::vector<Record> run_all(std::span<const Claim> claims, const Store& store,
                            const RunOptions& options, const RunObserver& observer,
                            Record (ClaimRun::*job)()) {
  const auto memory = support::compute_memory_limit(
      options.memory, std::min(claims.size(), support::thread_count()));
  std::vector<Record> records(claims.size());
  std::vector<bool> finished(claims.size());
  std::size_t finished_count = 0;
  std::size_t reported = 0;
  std::mutex mutex;
  if (!claims.empty()) observer.progress(0, claims.front());
  options.spread(claims.size(), [&](std::size_t i) {
    ClaimRun run(claims[i], store, options, memory);
    records[i] = (run.*job)();
    const std::scoped_lock lock(mutex);
    finished[i] = true;
    ++finished_count;
    while (reported < claims.size() && finished[reported]) observer.report(records[reported++]);
    if (reported < claims.size()) observer.progress(finished_count, claims[reported]);
  });
  return records;
}

}  // namespace

std::string describe_internal_error(const std::exception& error) {
  return std::string("internal error: ") + error.what();
}

std::vector<Record> certify(std::span<const Claim> claims, const Store& store,
                            const RunOptions& options, const RunObserver& observer) {
  store.create();
  return run_all(claims, store, options, observer, &ClaimRun::certify);
}

std::vector<Record> verify(std::span<const Claim> claims, const Store& store,
                           const RunOptions& options, const RunObserver& observer) {
  return run_all(claims, store, options, observer, &ClaimRun::verify);
}

}  // namespace lemmacert::driver
