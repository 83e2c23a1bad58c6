#include "mpi/message.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <thread>

namespace lemmacert::mpi {

std::string encode(const Message& message) {
  std::string bytes;
  for (const std::string& field : message) {
    bytes.append(std::to_string(field.size())).append(" ").append(field);
  }
  return bytes;
}

Message decode(std::string_view bytes) {
  Message message;
  while (!bytes.empty()) {
    std::size_t size = 0;
    const auto [end, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), size);
    bytes.remove_prefix(static_cast<std::size_t>(end - bytes.data()));
    if (error != std::errc() || size >= bytes.size()) throw std::invalid_argument("bad message");
    message.emplace_back(bytes.substr(1, size));
    bytes.remove_prefix(1 + size);
  }
  return message;
}

void Pause::operator()() {
  const auto time = std::clamp(total_ / 8, std::chrono::microseconds(20), longest_);
  std::this_thread::sleep_for(time);
  total_ += time;
}

}  // namespace lemmacert::mpi
