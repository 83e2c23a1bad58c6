#include "mpi/network.h"

#include <mpi.h>

#include <cstdlib>
#include <limits>
#include <list>

#include "arith/format.h"

namespace lemmacert::mpi {
namespace {

/// Rank 0 computes too, and each look at the mailbox takes its core for a moment.
constexpr std::chrono::microseconds longest_pause{400};

[[noreturn]] void give_up(std::string_view reason) {
  print_text(stderr, "error: {}\n", reason);
  Network::abort(cli::exit_undecided);
}

}  // namespace

class Network::Mailbox {
 public:
  struct PendingSend {
    int rank = 0;
    std::string bytes;
    MPI_Request transfer = MPI_REQUEST_NULL;
  };

  void send(int rank, const Message& message) {
    PendingSend& letter = outgoing_.emplace_back(PendingSend{rank, encode(message)});
    if (letter.bytes.size() > std::numeric_limits<int>::max()) give_up("a message is over 2 GiB");
    MPI_Isend(letter.bytes.data(), static_cast<int>(letter.bytes.size()), MPI_BYTE, rank, 0,
              MPI_COMM_WORLD, &letter.transfer);
  }

  /// A letter that has arrived in full, if there is one.
  std::optional<PendingSend> receive() {
    outgoing_.remove_if(is_complete);
    // A probe that finds nothing may itself bring a message in, for the next to find.
    if (!start_receiving()) start_receiving();
    for (auto letter = incoming_.begin(); letter != incoming_.end(); ++letter) {
      if (!is_complete(*letter)) continue;
      PendingSend arrived = std::move(*letter);
      incoming_.erase(letter);
      return arrived;
    }
    return std::nullopt;
  }

  /// Whether a long message is under way, which moves only while both ends call MPI.
  [[nodiscard]] bool is_busy() const { return !incoming_.empty() || !outgoing_.empty(); }

 private:
  static bool is_complete(PendingSend& letter) {
    int flag = 0;
    MPI_Test(&letter.transfer, &flag, MPI_STATUS_IGNORE);
    return flag != 0;
  }

  bool start_receiving() {
    int found = 0, size = 0;
    MPI_Message handle = MPI_MESSAGE_NULL;
    MPI_Status status;
    MPI_Improbe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &handle, &status);
    if (found == 0) return false;
    MPI_Get_count(&status, MPI_BYTE, &size);
    PendingSend& letter =
        incoming_.emplace_back(PendingSend{status.MPI_SOURCE, std::string(size, '\0')});
    MPI_Imrecv(letter.bytes.data(), size, MPI_BYTE, &handle, &letter.transfer);
    return true;
  }

  std::list<PendingSend> incoming_, outgoing_;
};

Network::Network(int& argc, char**& argv) : mailbox_(std::make_unique<Mailbox>()) {
  int support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &support);
  if (support < MPI_THREAD_SERIALIZED) give_up("this MPI library does not allow threads");
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &layout_.ranks);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &layout_.neighbours);
  MPI_Comm_free(&machine);
}

Network::~Network() { MPI_Finalize(); }

void Network::serve(Scheduler& scheduler) {
  const auto has_work = [&] {
    return !scheduler.have_all_workers_exited() ||
           (mailbox_->is_busy() && !scheduler.has_lost_ranks());
  };
  auto next_roll_call = Scheduler::Clock::now();
  for (Pause pause(longest_pause); layout_.ranks > 1 && has_work();) {
    if (const std::optional<Mailbox::PendingSend> letter = mailbox_->receive()) {
      const Message request = decode(letter->bytes);
      const Message reply = scheduler.answer(letter->rank, request);
      mailbox_->send(letter->rank, reply);
      // After these two, the rank has nothing to say for a while.
      if (request[0] != "heartbeat" && reply[0] != "run") pause = Pause(longest_pause);
    } else {
      pause();
    }
    if (Scheduler::Clock::now() < next_roll_call) continue;
    next_roll_call = Scheduler::Clock::now() + std::chrono::seconds(1);
    for (const int rank : scheduler.drop_silent()) {
      print_text(stderr, "warning: rank {} does not answer; the others take over its work\n", rank);
    }
  }
}

Message Network::ask(const Message& request) {
  const std::scoped_lock lock(mutex_);
  mailbox_->send(0, request);
  for (Pause pause(longest_pause); pause.total() < 2 * Scheduler::longest_silence; pause()) {
    if (const std::optional<Mailbox::PendingSend> letter = mailbox_->receive()) {
      return decode(letter->bytes);
    }
  }
  give_up("rank 0 does not answer");
}

void Network::abort(int status) {
  MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

}  // namespace lemmacert::mpi
