#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace lemmacert::mpi {

/// A word that says what it is, then its fields. scheduler.h lists them.
using Message = std::vector<std::string>;

/// Sends a request to the scheduler, and waits for the reply.
using Ask = std::function<Message(const Message&)>;

[[nodiscard]] std::string encode(const Message& message);
/// Throws std::invalid_argument.
[[nodiscard]] Message decode(std::string_view bytes);

/// Sleeps between polls: briefly at first, and longer as a wait goes on.
class Pause {
 public:
  explicit Pause(std::chrono::microseconds longest) : longest_(longest) {}

  void operator()();
  /// Unlike the clock, this stands still while a job is suspended.
  [[nodiscard]] std::chrono::microseconds total() const { return total_; }

 private:
  std::chrono::microseconds longest_;
  std::chrono::microseconds total_{0};
};

}  // namespace lemmacert::mpi
