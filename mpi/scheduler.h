#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>

#include "mpi/message.h"

namespace lemmacert::mpi {

/// Rank 0's account of who does what. A task, which is to decide a claim or to check a certificate,
/// has one owner. Idle ranks help: they run the same deterministic computation, and all take turns
/// at the jobs of each round that it shares out.
///
/// Every request is answered at once, and no rank waits for a particular other. The jobs of one
/// that gives up, or falls silent, go to the next that asks.
///
///     hello                               start | wait | stop
///     next                                own TASK... | help TASK... | wait | stop
///     share KEY COUNT LEAST [RESULT...]   run FIRST LAST | all RESULT... | wait | gone
///     release                             ok     (gives back the jobs in hand)
///     heartbeat                           ok | gone
///     done [OUTCOME...]                   ok
///     bye                                 ok     (the last request of each rank but 0)
///
/// `share` hands in the results of the last `run`, and asks for LEAST jobs or more. `gone` says
/// that the rank's task needs it no longer. Members may be called from any thread.
class Scheduler {
 public:
  using Clock = std::chrono::steady_clock;

  /// Only results of rounds whose key starts with this are ever saved.
  static constexpr char search_mark = 's';
  /// A rank is idle this long before it helps, since a new task may be about to come.
  static constexpr std::chrono::milliseconds rest{10};
  static constexpr std::chrono::seconds longest_silence{30};

  struct Order {
    Message task;
    bool takes_helpers = true;
    /// What `save` was given in earlier runs.
    std::vector<Message> saved{};
    /// If set, it is given the new results of the search, twice a second and at the end.
    std::function<void(const Message&)> save{};
  };

  explicit Scheduler(int ranks) : ranks_(static_cast<std::size_t>(ranks)) {}

  /// Waits until some rank has done the task, and gives its outcome.
  [[nodiscard]] Message carry_out(const Order& order);
  Message answer(int rank, const Message& request, Clock::time_point now = Clock::now());
  /// Gives the work of ranks that have been silent for too long to others. Gives those ranks.
  std::vector<int> drop_silent(Clock::time_point now = Clock::now());

  void open() { enter(Phase::open); }
  void close() { enter(Phase::closed); }
  /// Whether each other rank has left, or is lost.
  [[nodiscard]] bool have_all_workers_exited() const;
  [[nodiscard]] bool has_lost_ranks() const;

 private:
  enum class Phase { waiting, open, closed };

  struct Round {
    std::vector<std::string> results;
    /// The jobs that have no result, and those of them that no rank has in hand.
    std::set<std::size_t> unfinished, free;
  };
  struct Task {
    Message text;
    bool takes_helpers = false;
    std::optional<int> owner;
    Clock::time_point start;
    /// Those that have ever worked on it, and how many do now.
    std::set<int> participant_ranks;
    int team = 0;
    std::map<std::string, Round> rounds;
    /// KEY, COUNT, INDEX and RESULT for each job that is not yet saved.
    Message unsaved;
    std::optional<Message> outcome;
    std::condition_variable finished;
  };
  struct Rank {
    std::shared_ptr<Task> task;
    /// It has the jobs [first, last) of this round in hand.
    Round* round = nullptr;
    std::size_t first = 0, last = 0;
    Clock::time_point heard = Clock::now(), idle_since = heard;
    bool is_lost = false, has_left = false;
  };

  void enter(Phase phase);
  static Round& round_of(Task& task, const std::string& key, std::size_t count);
  static void record(Round& round, std::size_t job, const std::string& result);
  Message next(int rank, Clock::time_point now);
  [[nodiscard]] std::shared_ptr<Task> task_to_help(int rank, Clock::time_point now) const;
  Message share(Rank& rank, const Message& request);
  void finish(int rank, std::span<const std::string> outcome, Clock::time_point now);
  void make_room();
  static void release(Rank& rank);
  static void dismiss(Rank& rank);

  mutable std::mutex mutex_;
  Phase phase_ = Phase::waiting;
  std::vector<Rank> ranks_;
  std::list<std::shared_ptr<Task>> tasks_;
};

}  // namespace lemmacert::mpi
