#pragma once

#include <string>

namespace lemmacert::support {

/// From now on Ctrl-C, SIGTERM and SIGHUP end the process as they would have, but only after any
/// SignalDeferralGuard work and this message on standard error. A second signal does not wait. Also
/// makes a file that grows past `ulimit -f` a failed write, and not the end of the process.
void end_cleanly_on_signals(std::string message);

/// Puts off the end of the process by those signals while it lives.
class SignalDeferralGuard {
 public:
  SignalDeferralGuard();
  SignalDeferralGuard(const SignalDeferralGuard&) = delete;
  SignalDeferralGuard& operator=(const SignalDeferralGuard&) = delete;
  ~SignalDeferralGuard();
};

}  // namespace lemmacert::support
