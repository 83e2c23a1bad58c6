#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <set>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "arith/deadline.h"
#include "arith/interruptible.h"
#include "arith/interval/arb_interval.h"
#include "arith/memory_budget.h"
#include "driver/run.h"
#include "driver/select.h"
#include "driver/store.h"
#include "kernel/cover/cover.h"
#include "kernel/parallel.h"
#include "lemmas/decide.h"
#include "support/threads.h"
#include "tests/temporary_directory.h"

namespace lemmacert::driver {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using tests::TemporaryDirectory;

TEST(Store, GivesEachIdASafeNameOfItsOwn) {
  const std::string lengthy(5000, 'x');
  const std::vector<std::string> ids = {"a", "A", "@a",     "a/b",   "a+b",        "a%2fb", "a b",
                                        "",  ".", "..",     "../a",  "/a",         "-a",    "é",
                                        "É", "%", "a.cert", lengthy, lengthy + "y"};
  std::set<std::string> stems;
  for (const std::string& id : ids) {
    EXPECT_THAT(support::file_stem(id),
                testing::MatchesRegex("[a-z0-9_@+%=][-.a-z0-9_@+%=]{0,200}"));
    stems.insert(support::file_stem(id));
  }
  EXPECT_EQ(stems.size(), ids.size());
  EXPECT_EQ(support::file_stem("drbm/lemma-2.1"), "drbm+lemma-2.1");
}

TEST(Store, ReadersNeverSeeAPartOfAFile) {
  const TemporaryDirectory directory;
  const Store store(directory.path());
  store.create();
  support::with_threads(4, [&] {
    support::run_jobs(200, [&](std::size_t i) {
      store.save_certificate("id", std::string(100000, static_cast<char>('a' + i % 26)));
      const std::string text = store.load_certificate("id").value();
      EXPECT_EQ(std::ranges::count(text, text[0]), 100000);
    });
  });
  EXPECT_EQ(directory.count_files("certificates"), 1);
}

TEST(Store, ReportsAFailedWriteAndLeavesNothingBehind) {
  const TemporaryDirectory directory;
  directory.write("certificates/id.cert/in-the-way", "");
  EXPECT_THROW(Store(directory.path()).save_certificate("id", "text"), support::FileError);
  EXPECT_EQ(directory.count_files("certificates"), 1);
  EXPECT_THROW(support::write_file(directory.path() / "absent/report.json", "text"),
               support::FileError);
}

TEST(Store, ClearsAwayWhatAKilledRunLeft) {
  const TemporaryDirectory directory;
  directory.write("certificates/.partial-1-0", "half");
  directory.write("certificates/id.cert", "whole");
  Store(directory.path()).create();
  EXPECT_EQ(directory.count_files("certificates"), 1);
  EXPECT_EQ(directory.read("certificates/id.cert"), "whole");
}

TEST(Store, DoesNotRetireACertificateThatAnotherRunHasReplaced) {
  const TemporaryDirectory directory;
  const Store store(directory.path());
  directory.write("certificates/id.cert", "new");
  store.retire_certificate("id", "old");
  EXPECT_EQ(store.load_certificate("id"), "new");
  store.retire_certificate("id", "new");
  EXPECT_EQ(store.load_certificate("id"), std::nullopt);
}

TEST(MemoryBudget, CountsAllThreadsOfAComputationAndNoOthers) {
  constexpr std::ptrdiff_t megabyte = 1 << 20;
  const kernel::Jobs jobs{"", 10, [](std::size_t) {
                            arith::count_memory(megabyte);
                            return std::string();
                          }};
  support::with_threads(4, [&] {
    const arith::MemoryBudgetScope outer(10 * megabyte);
    EXPECT_EQ(kernel::execute_jobs(jobs).size(), 10);
    EXPECT_NO_THROW(arith::check_deadline());
    {
      const arith::MemoryBudgetScope inner(megabyte);
      arith::count_memory(2 * megabyte);
      EXPECT_THROW(arith::check_deadline(), arith::OutOfMemory);
    }
    EXPECT_NO_THROW(arith::check_deadline());
    EXPECT_THROW(arith::check_room_for(1), arith::OutOfMemory);
  });
}

TEST(Certify, ReportsAnInternalErrorAsAnError) {
  const TemporaryDirectory directory;
  RunOptions options;
  options.decide = [](const language::Claim&) -> kernel::ClaimResult {
    throw std::logic_error("bug");
  };
  options.serialize = [](const reports::Record& record) { return record.error; };
  const RunObserver observer{[](std::size_t, const language::Claim&) {},
                             [](const reports::Record&) {}};
  const reports::Record record =
      certify(language::parse_claims("show 1 < 2"), Store(directory.path()), options, observer)
          .at(0);
  EXPECT_EQ(record.outcome(), reports::Outcome::error);
  EXPECT_EQ(record.error, "internal error: bug");
}

TEST(Decide, RefutesAMatrixWithATinyEntry) {
  const auto claims = language::parse_claims("show psd([[exp(-2^90) + sin(pi)^2, 1], [1, 1]])");
  EXPECT_EQ(lemmas::decide(claims[0], std::chrono::hours(1)).verdict, kernel::Verdict::refuted);
}

TEST(Deadline, IsCheckedInWorkThatRepeatsForEachVariable) {
  const auto claims =
      language::parse_claims("for x[1..300] in [0, 1] show exp(sum(x[i]^2; i in 1..300)) > x[1]");
  const kernel::Goal goal = kernel::goals_of(instantiate(claims[0], {})).back();
  const kernel::Box box(300, arith::DoubleInterval::between(0, 1));
  const arith::DeadlineScope expired{arith::Deadline()};
  EXPECT_THROW(std::ignore = goal.constrains(goal.variables[0].symbol), arith::Timeout);
  EXPECT_THROW(std::ignore = kernel::allows_descent(goal, box), arith::Timeout);
}

TEST(Interruptibly, LeavesACallThatOverrunsAndServesTheNext) {
  std::promise<void> gate;
  {
    const arith::DeadlineScope deadline(arith::deadline_after(std::chrono::milliseconds(20)));
    const auto stuck = [opened = gate.get_future().share()] { opened.wait(); };
    EXPECT_THROW(arith::run_interruptibly(stuck), arith::Timeout);
  }
  const arith::DeadlineScope deadline(arith::deadline_after(std::chrono::hours(1)));
  const arith::PrecisionScope precision(321);
  EXPECT_EQ(arith::interruptibly(arith::working_precision), 321);
  EXPECT_THROW(arith::run_interruptibly([] { throw arith::Unsupported(""); }), arith::Unsupported);
  gate.set_value();
}

TEST(Store, WritesThroughALink) {
  const TemporaryDirectory directory;
  std::filesystem::create_symlink("target", directory.path() / "link");
  support::write_file(directory.path() / "link", "text");
  EXPECT_EQ(directory.read("target"), "text");
}

TEST(Jobs, RunOnceEachAndNeverInsideEachOther) {
  static thread_local bool busy = false;
  std::vector<std::atomic<int>> runs(64);
  support::with_threads(4, [&] {
    support::run_jobs(runs.size(), [&](std::size_t i) {
      EXPECT_FALSE(busy);
      busy = true;
      support::run_jobs(8, [&](std::size_t) { ++runs[i]; });
      busy = false;
    });
  });
  for (const std::atomic<int>& count : runs) EXPECT_EQ(count, 8);
}

#if defined(__x86_64__)
TEST(Threads, HonourSubnormalsWhenTheCallerFlushesThem) {
  constexpr unsigned flush_bits = 0x8040;
  const unsigned outer = _mm_getcsr();
  _mm_setcsr(outer | flush_bits);
  std::atomic<unsigned> seen = 0;
  support::with_threads(
      4, [&] { support::run_jobs(100'000, [&](std::size_t) { seen |= _mm_getcsr(); }); });
  const unsigned left = _mm_getcsr();
  _mm_setcsr(outer);
  EXPECT_EQ(seen & flush_bits, 0U);
  EXPECT_EQ(left & flush_bits, flush_bits);
}
#endif

std::vector<std::string> selected(const std::vector<std::string>& patterns) {
  std::vector<language::Claim> claims;
  for (const char* id : {"a/lemma-1", "a/lemma-12", "b/bound", "b/*", "c[1]"}) {
    claims.emplace_back().id = id;
  }
  std::vector<std::string> ids;
  for (const language::Claim& claim : select_claims(claims, patterns)) ids.push_back(claim.id);
  return ids;
}

TEST(Select, TakesIdsBeforePatternsAndKeepsTheOrder) {
  EXPECT_THAT(selected({"a/lemma-1"}), ElementsAre("a/lemma-1"));
  EXPECT_THAT(selected({"c[1]", "b/*"}), ElementsAre("b/*", "c[1]"));
  EXPECT_THAT(selected({"*lemma*", "a/lemma-1?"}), ElementsAre("a/lemma-1", "a/lemma-12"));
}

TEST(Select, SuggestsTheNearestIdForAPatternThatSelectsNothing) {
  EXPECT_THAT([] { selected({"a/*", "b/buond"}); },
              testing::ThrowsMessage<language::InputError>(HasSubstr("did you mean `b/bound`")));
}

}  // namespace
}  // namespace lemmacert::driver
