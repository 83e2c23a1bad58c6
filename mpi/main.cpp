#include <algorithm>
#include <cstdlib>
#include <thread>

#include "cli/program.h"
#include "mpi/network.h"
#include "mpi/worker.h"

namespace lemmacert::mpi {
namespace {

using Run = std::function<cli::ExitStatus(cli::Job, const cli::Options&)>;

/// A command of the plain program, with another way to run it and one thread by default.
cli::Command adapted(cli::Command command, cli::Job job, const Run& run) {
  command.run = std::bind_front(run, job);
  command.defaults.threads = 1;
  std::ranges::find(command.options, std::string_view("--threads"), &cli::Option::name)->help =
      "Threads of each rank (default: 1)";
  for (std::string& example : command.examples) {
    example.replace(example.find("lemmacert "), sizeof "lemmacert", "mpirun lemmacert-mpi ");
  }
  return command;
}

cli::Program program(const Run& run) {
  return {"lemmacert-mpi",
          "Runs lemmacert on the ranks of an MPI job, with the same certificates",
          {adapted(cli::certify_command(), cli::Job::certify, run),
           adapted(cli::verify_command(), cli::Job::verify, run),
           adapted(cli::fuzz_command(), cli::Job::fuzz, run)}};
}

/// Rank 0 alone prints, and gives the job its exit status.
int run_first_rank(Network& network, std::span<char*> arguments) {
  Scheduler scheduler(network.layout().ranks);
  std::thread server([&] { network.serve(scheduler); });
  const Run run = std::bind_front(run_coordinator, std::ref(scheduler), network.layout());
  const int status = cli::run_program(program(run), arguments);
  scheduler.close();
  server.join();
  if (scheduler.has_lost_ranks()) Network::abort(status);  // An orderly end would wait for them.
  return status;
}

/// The others start once rank 0 has found the command line and the claims in order.
int run_other_rank(Network& network, std::span<char*> arguments) {
  const Ask ask = [&](const Message& request) { return network.ask(request); };
  const Run run = [&](cli::Job job, const cli::Options& options) {
    work(ask, job, options, network.layout().neighbours);
    return cli::exit_expected;
  };
  if (ask_patiently(ask, {"hello"}).at(0) == "start") {
    const int status = cli::run_program(program(run), arguments);
    if (status != cli::exit_expected) Network::abort(status);
  }
  ask({"bye"});
  return cli::exit_expected;
}

}  // namespace
}  // namespace lemmacert::mpi

int main(int argc, char** argv) {
  namespace mpi = lemmacert::mpi;
  // mpirun gives rank 0 a terminal even when its own output goes to a file.
  setenv("NO_COLOR", "1", 1);
  mpi::Network network(argc, argv);
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  return network.rank() == 0 ? mpi::run_first_rank(network, arguments)
                             : mpi::run_other_rank(network, arguments);
}
