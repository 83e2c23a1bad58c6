#include "support/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <tuple>
#include <utility>

namespace lemmacert::support {
namespace {

// Never destroyed, since a signal may come while the process exits.
std::atomic<const std::string*> exit_message = nullptr;
std::atomic<int> pending_signal = 0;
std::atomic<int> uninterrupted_count = 0;

void end_by(int signal) {
  if (const std::string* message = exit_message.exchange(nullptr)) {
    std::ignore = write(STDERR_FILENO, message->data(), message->size());
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal) {
  if (pending_signal.exchange(signal) != 0 || uninterrupted_count == 0) end_by(signal);
}

}  // namespace

void end_cleanly_on_signals(std::string message) {
  delete exit_message.exchange(new std::string(std::move(message)));
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // What `nohup` or a shell has set to be ignored stays so.
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

SignalDeferralGuard::SignalDeferralGuard() { ++uninterrupted_count; }

SignalDeferralGuard::~SignalDeferralGuard() {
  if (--uninterrupted_count == 0 && pending_signal != 0) end_by(pending_signal);
}

}  // namespace lemmacert::support
