#include "mpi/scheduler.h"

#include <algorithm>
#include <utility>

namespace lemmacert::mpi {
namespace {

constexpr std::chrono::milliseconds time_between_saves{500};

Message headed(const char* word, const Message& fields) {
  Message message{word};
  message.insert(message.end(), fields.begin(), fields.end());
  return message;
}

}  // namespace

Message Scheduler::carry_out(const Order& order) {
  const auto task = std::make_shared<Task>();
  task->text = order.task;
  task->takes_helpers = order.takes_helpers;
  for (const Message& saved : order.saved) {
    for (std::size_t i = 0; i + 3 < saved.size(); i += 4) {
      if (!saved[i].starts_with(search_mark)) continue;
      record(round_of(*task, saved[i], std::stoul(saved[i + 1])), std::stoul(saved[i + 2]),
             saved[i + 3]);
    }
  }
  std::unique_lock lock(mutex_);
  tasks_.push_back(task);
  make_room();
  for (;;) {
    task->finished.wait_for(lock, time_between_saves, [&] { return task->outcome.has_value(); });
    const Message unsaved = std::exchange(task->unsaved, {});
    std::optional<Message> outcome = std::move(task->outcome);
    lock.unlock();
    if (order.save && !unsaved.empty()) order.save(unsaved);
    if (outcome) return std::move(*outcome);
    lock.lock();
  }
}

Message Scheduler::answer(int rank, const Message& request, Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  Rank& asker = ranks_.at(rank);
  asker.heard = now;
  asker.is_lost = false;
  const std::string& word = request.at(0);
  if (word == "hello" || word == "next") {
    if (phase_ == Phase::closed) return {"stop"};
    if (phase_ == Phase::waiting) return {"wait"};
    return word == "hello" ? Message{"start"} : next(rank, now);
  }
  if (word == "bye") {
    asker.has_left = true;
    return {"ok"};
  }
  if (word == "done") {
    finish(rank, std::span(request).subspan(1), now);
    return {"ok"};
  }
  if (!asker.task) return {"gone"};
  if (word == "share") return share(asker, request);
  if (word == "release") release(asker);
  return {"ok"};
}

Message Scheduler::next(int rank, Clock::time_point now) {
  const auto unowned = std::ranges::find_if(tasks_, [](const auto& task) { return !task->owner; });
  const bool owns = unowned != tasks_.end();
  const std::shared_ptr<Task> task = owns ? *unowned : task_to_help(rank, now);
  if (!task) return {"wait"};
  if (owns) {
    task->owner = rank;
    task->start = now;
  }
  task->participant_ranks.insert(rank);
  ++task->team;
  ranks_[rank].task = task;
  return headed(owns ? "own" : "help", task->text);
}

// A helper must repeat all that is not shared, so it starts early on a task that is the only one.
std::shared_ptr<Scheduler::Task> Scheduler::task_to_help(int rank, Clock::time_point now) const {
  if (now - ranks_[rank].idle_since < rest) return nullptr;
  std::shared_ptr<Task> best;
  for (const std::shared_ptr<Task>& task : tasks_) {
    const bool is_large =
        !task->rounds.empty() || (tasks_.size() == 1 && now - task->start >= rest);
    if (!task->takes_helpers || !is_large || task->participant_ranks.contains(rank)) continue;
    if (!best || task->team < best->team) best = task;
  }
  return best;
}

Scheduler::Round& Scheduler::round_of(Task& task, const std::string& key, std::size_t count) {
  const auto [entry, is_new] = task.rounds.try_emplace(key + ' ' + std::to_string(count));
  Round& round = entry->second;
  if (is_new) {
    round.results.resize(count);
    for (std::size_t job = 0; job < count; ++job) round.free.insert(round.free.end(), job);
    round.unfinished = round.free;
  }
  return round;
}

void Scheduler::record(Round& round, std::size_t job, const std::string& result) {
  round.results.at(job) = result;
  round.unfinished.erase(job);
  round.free.erase(job);
}

Message Scheduler::share(Rank& rank, const Message& request) {
  constexpr std::size_t first_result = 4;
  const std::string &key = request.at(1), &count = request.at(2);
  Round& round = round_of(*rank.task, key, std::stoul(count));
  if (rank.round == &round && request.size() == first_result + rank.last - rank.first) {
    for (std::size_t job = rank.first; job < rank.last; ++job) {
      const std::string& result = request[first_result + job - rank.first];
      record(round, job, result);
      if (!key.starts_with(search_mark)) continue;
      Message& unsaved = rank.task->unsaved;
      unsaved.insert(unsaved.end(), {key, count, std::to_string(job), result});
    }
  }
  release(rank);
  if (round.unfinished.empty()) return headed("all", round.results);
  if (round.free.empty()) return {"wait"};

  // Large batches first, for few messages, and small ones last, so that all finish together.
  const std::size_t batch =
      std::max<std::size_t>(std::stoul(request.at(3)), 1 + round.free.size() / (2 * ranks_.size()));
  rank.round = &round;
  rank.first = rank.last = *round.free.begin();
  while (rank.last - rank.first < batch && round.free.erase(rank.last) > 0) ++rank.last;
  return {"run", std::to_string(rank.first), std::to_string(rank.last)};
}

void Scheduler::finish(int rank, std::span<const std::string> outcome, Clock::time_point now) {
  const std::shared_ptr<Task> task = ranks_[rank].task;
  dismiss(ranks_[rank]);
  ranks_[rank].idle_since = now;
  if (!task || task->owner != rank) return;
  for (Rank& helper : ranks_) {
    if (helper.task == task) dismiss(helper);
  }
  tasks_.remove(task);
  task->outcome.emplace(outcome.begin(), outcome.end());
  task->finished.notify_one();
}

/// Calls helpers away until there is a rank for each task that waits.
void Scheduler::make_room() {
  const auto is_idle = [](const Rank& rank) { return !rank.task && !rank.is_lost; };
  auto required = std::ranges::count_if(tasks_, [](const auto& task) { return !task->owner; }) -
                  std::ranges::count_if(ranks_, is_idle);
  for (int rank = 0; rank < std::ssize(ranks_) && required > 0; ++rank) {
    const std::shared_ptr<Task> task = ranks_[rank].task;
    if (!task || task->owner == rank) continue;
    task->participant_ranks.erase(rank);
    dismiss(ranks_[rank]);
    --required;
  }
}

void Scheduler::release(Rank& rank) {
  Round* const round = std::exchange(rank.round, nullptr);
  for (std::size_t job = rank.first; round != nullptr && job < rank.last; ++job) {
    if (round->unfinished.contains(job)) round->free.insert(job);
  }
}

void Scheduler::dismiss(Rank& rank) {
  release(rank);
  if (rank.task) --rank.task->team;
  rank.task.reset();
}

std::vector<int> Scheduler::drop_silent(Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  std::vector<int> lost;
  for (int number = 1; number < std::ssize(ranks_); ++number) {
    Rank& rank = ranks_[number];
    if (rank.is_lost || rank.has_left || now - rank.heard < longest_silence) continue;
    lost.push_back(number);
    rank.is_lost = true;
    if (rank.task && rank.task->owner == number) rank.task->owner.reset();
    dismiss(rank);
  }
  if (!lost.empty()) make_room();
  return lost;
}

void Scheduler::enter(Phase phase) {
  const std::scoped_lock lock(mutex_);
  phase_ = phase;
}

bool Scheduler::have_all_workers_exited() const {
  const std::scoped_lock lock(mutex_);
  return phase_ == Phase::closed &&
         std::all_of(ranks_.begin() + 1, ranks_.end(),
                     [](const Rank& rank) { return rank.has_left || rank.is_lost; });
}

bool Scheduler::has_lost_ranks() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(ranks_, &Rank::is_lost);
}

}  // namespace lemmacert::mpi
