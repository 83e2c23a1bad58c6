#pragma once

#include <memory>
#include <mutex>

#include "mpi/coordinator.h"

namespace lemmacert::mpi {

/// MPI, from its start to its end. Nothing here blocks on a rank that has stopped answering.
class Network {
 public:
  Network(int& argc, char**& argv);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  ~Network();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] Layout layout() const { return layout_; }

  /// On rank 0: answers the other ranks until the scheduler has no workers.
  void serve(Scheduler& scheduler);
  /// On any other rank, from any thread. Ends the job if rank 0 stays silent.
  [[nodiscard]] Message ask(const Message& request);
  /// Ends all ranks without their consent.
  [[noreturn]] static void abort(int status);

 private:
  class Mailbox;

  int rank_ = 0;
  Layout layout_;
  std::mutex mutex_;
  std::unique_ptr<Mailbox> mailbox_;
};

}  // namespace lemmacert::mpi
