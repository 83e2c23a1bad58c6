#include "mpi/scheduler.h"

#include <gtest/gtest.h>

#include <future>

namespace lemmacert::mpi {
namespace {

/// One task on a board of two ranks, with rank 1 its owner and rank 0 a helper.
class Shared : public testing::Test {
 protected:
  void start(std::vector<Message> earlier = {}) {
    scheduler.open();
    const auto save = [this](const Message& parts) {
      saved.insert(saved.end(), parts.begin(), parts.end());
    };
    outcome = post({{"task"}, true, std::move(earlier), save});
    ASSERT_EQ(next(1), (Message{"own", "task"}));
    ASSERT_EQ(next(0), (Message{"help", "task"}));
  }

  std::future<Message> post(Scheduler::Order order) {
    return std::async(std::launch::async,
                      [this, order = std::move(order)] { return scheduler.carry_out(order); });
  }

  Message next(int rank) {
    Message reply;
    while ((reply = scheduler.answer(rank, {"next"}))[0] == "wait") std::this_thread::yield();
    return reply;
  }

  /// In a round of two jobs.
  Message share(int rank, const char* key, const Message& results = {}) {
    Message request{"share", key, "2", "1"};
    request.insert(request.end(), results.begin(), results.end());
    return scheduler.answer(rank, request);
  }

  void finish(int owner) {
    scheduler.answer(owner, {"done", "result"});
    EXPECT_EQ(outcome.get(), Message{"result"});
  }

  Scheduler scheduler{2};
  Message saved;
  std::future<Message> outcome;
};

TEST_F(Shared, EachJobRunsOnceAndOnlyThoseOfASearchAreSaved) {
  start();
  for (const char* key : {"s search", "0 check"}) {
    EXPECT_EQ(share(1, key), (Message{"run", "0", "1"}));
    EXPECT_EQ(share(0, key), (Message{"run", "1", "2"}));
    EXPECT_EQ(share(0, key, {"b"}), Message{"wait"});
    EXPECT_EQ(share(1, key, {"a"}), (Message{"all", "a", "b"}));
    EXPECT_EQ(share(0, key), (Message{"all", "a", "b"}));
  }
  finish(1);
  EXPECT_EQ(scheduler.answer(0, {"heartbeat"}), Message{"gone"});
  EXPECT_EQ(saved, (Message{"s search", "2", "1", "b", "s search", "2", "0", "a"}));
}

TEST_F(Shared, StoredResultsCountInASearchAndNeverInACheck) {
  start({{"s search", "2", "0", "a", "0 check", "2", "0", "forged"}});
  EXPECT_EQ(share(1, "s search"), (Message{"run", "1", "2"}));
  EXPECT_EQ(share(1, "s search", {"b"}), (Message{"all", "a", "b"}));
  EXPECT_EQ(share(1, "0 check"), (Message{"run", "0", "1"}));
  finish(1);
}

TEST_F(Shared, TheJobsOfAHelperThatGivesUpGoToTheOwner) {
  start();
  for (const char* word : {"release", "done"}) {
    EXPECT_EQ(share(0, word), (Message{"run", "0", "1"}));
    scheduler.answer(0, {word});
    EXPECT_EQ(share(1, word), (Message{"run", "0", "1"}));
  }
  finish(1);
}

TEST_F(Shared, ASilentOwnerIsReplaced) {
  start();
  EXPECT_EQ(share(1, "s"), (Message{"run", "0", "1"}));
  EXPECT_EQ(scheduler.drop_silent(Scheduler::Clock::now() + Scheduler::longest_silence),
            std::vector{1});
  EXPECT_EQ(scheduler.answer(0, {"heartbeat"}), Message{"gone"});
  EXPECT_EQ(next(0), (Message{"own", "task"}));
  EXPECT_EQ(share(0, "s"), (Message{"run", "0", "1"}));
  EXPECT_TRUE(scheduler.has_lost_ranks());
  scheduler.answer(1, {"done", "too late"});
  finish(0);
}

TEST_F(Shared, ANewTaskCallsAHelperAway) {
  start();
  std::future<Message> second = post({{"second"}});
  while (scheduler.answer(0, {"heartbeat"}) != Message{"gone"}) std::this_thread::yield();
  EXPECT_EQ(next(0), (Message{"own", "second"}));
  scheduler.answer(0, {"done", "other"});
  EXPECT_EQ(second.get(), Message{"other"});
  finish(1);
}

// A heartbeat may still be on its way when the rank's other thread is told to stop.
TEST_F(Shared, TheBoardAnswersUntilEachRankHasLeft) {
  scheduler.close();
  EXPECT_EQ(scheduler.answer(1, {"next"}), Message{"stop"});
  EXPECT_FALSE(scheduler.have_all_workers_exited());
  scheduler.answer(1, {"bye"});
  EXPECT_TRUE(scheduler.have_all_workers_exited());
}

TEST(Messages, HoldAnyBytes) {
  const Message message{"", "1 2", std::string("\0\n\xff", 3), ""};
  EXPECT_EQ(decode(encode(message)), message);
  EXPECT_THROW((void)decode("5 abc"), std::invalid_argument);
}

}  // namespace
}  // namespace lemmacert::mpi
