#include "driver/annotations.h"

#include <algorithm>
#include <tuple>

#include "arith/deadline.h"
#include "arith/memory_budget.h"
#include "kernel/parallel.h"
#include "lemmas/margin/least_margin.h"
#include "support/resource_limits.h"
#include "support/sha256.h"
#include "support/threads.h"

namespace lemmacert::driver {
namespace {

using reports::Entry;
using Seconds = std::chrono::duration<double>;

/// Work is counted, so results repeat. The clock only stops what the estimate misjudged.
struct Budget {
  double margin_work;
  std::uintmax_t certificate_bytes;
  Seconds each, all;
};
constexpr Budget brief_budget{4e7, 1 << 20, Seconds(1), Seconds(10)};
constexpr Budget full_budget{2e9, 1 << 30, Seconds(30), Seconds(600)};

reports::ProofOutline missing(const std::string& why) {
  reports::ProofOutline account;
  account.lines.push_back({0, "", "The steps are left out: " + why + "."});
  return account;
}

reports::ProofOutline build_proof_outline(const reports::Record& record, const Store& store,
                                          reports::Detail detail, const Budget& budget) {
  try {
    const auto path = store.get_directory() / Store::certificate_file(record.claim.id);
    std::error_code absent;
    if (const auto size = file_size(path, absent); !absent && size > budget.certificate_bytes)
      return missing("the certificate is too long");
    const std::string text = support::read_file(path).value_or("");
    if (support::sha256(text) != record.certificate_sha256)
      return missing("the certificate is gone or has changed");
    const arith::DeadlineScope deadline(arith::deadline_after(budget.each));
    return build_proof_outline(record.claim, text, detail);
  } catch (const arith::Timeout&) {
    return missing("reading them took too long");
  } catch (const std::bad_alloc&) {
    return missing("reading them took too much memory");
  } catch (const std::exception&) {  // An account is never worth a failed run.
    return missing("they cannot be read from the stored result");
  }
}

kernel::LeastMargin margin_of(const language::Claim& claim, const Budget& budget) {
  try {
    const arith::DeadlineScope deadline(arith::deadline_after(budget.each));
    arith::check_deadline();
    return lemmas::least_margin(claim, budget.margin_work);
  } catch (const std::exception&) {
    return {kernel::LeastMargin::Kind::nonnegative};
  }
}

}  // namespace

void annotate_entries(std::span<Entry> entries, const Store& store, reports::Detail detail,
                      long megabytes) {
  const std::ptrdiff_t memory =
      support::compute_memory_limit(megabytes, std::min(entries.size(), support::thread_count()));
  const Budget& budget = detail == reports::Detail::brief ? brief_budget : full_budget;
  const arith::Deadline end = arith::deadline_after(budget.all);
  const auto run = [&](std::size_t i) {
    Entry& entry = entries[i];
    if (entry.record.certificate_file.empty() || !entry.claim().syntax) return std::string();
    const arith::DeadlineScope deadline(end);
    const arith::MemoryBudgetScope memory_budget(memory);
    const kernel::ExecutorScope this_process_alone(kernel::run_on_threads);
    entry.account = build_proof_outline(entry.record, store, detail, budget);
    if (entry.record.finding.verdict == kernel::Verdict::proved)
      entry.margin = margin_of(entry.claim(), budget);
    return std::string();
  };
  std::ignore = kernel::run_on_threads({.key = "study", .count = entries.size(), .run = run});
}

}  // namespace lemmacert::driver
