#pragma once

#include <cstdio>
#include <string_view>

#include "reports/lines.h"

namespace lemmacert::reports {

/// Writes readable lines to a stream, under which a progress bar stays on standard error if that
/// is a terminal.
class Terminal {
 public:
  explicit Terminal(std::FILE* stream);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { hide_progress(); }

  /// On if the stream is a terminal, unless NO_COLOR is set.
  [[nodiscard]] Colour colour() const { return colour_; }

  void write(std::string_view text);
  /// Writes a message, made printable, to standard error.
  void write_error(std::string_view message);
  void show_progress(std::size_t done, std::size_t total, std::string_view waiting_for);

 private:
  void hide_progress();

  std::FILE* stream_;
  Colour colour_;
  bool has_progress_;
  bool progress_shown_ = false;
};

}  // namespace lemmacert::reports
