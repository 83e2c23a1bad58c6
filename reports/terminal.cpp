#include "reports/terminal.h"

#include <unistd.h>

#include <cstdlib>
#include <string>
#include <utility>

#include "arith/format.h"
#include "reports/text.h"

namespace lemmacert::reports {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb";
}

/// A failure stays in the stream's error flag, so that it does not stop a run.
void put(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace

Terminal::Terminal(std::FILE* stream)
    : stream_(stream),
      colour_(is_terminal(stream) && environment("NO_COLOR").empty() ? Colour::on : Colour::off),
      has_progress_(is_terminal(stderr)) {}

void Terminal::write(std::string_view text) {
  hide_progress();
  put(stream_, text);
}

void Terminal::write_error(std::string_view message) {
  hide_progress();
  put(stderr, printable_lines(message) + (message.ends_with('\n') ? "" : "\n"));
}

void Terminal::show_progress(std::size_t done, std::size_t total, std::string_view waiting_for) {
  if (!has_progress_) return;
  constexpr std::size_t width = 24;
  // With wrapping off for the moment, a long id cannot push the bar onto a second line.
  put(stderr, format_text("\r\x1b[K\x1b[?7l[{:-<{}}] {}/{}  {}\x1b[?7h",
                          std::string(done * width / total, '#'), width, done, total,
                          printable(waiting_for)));
  progress_shown_ = true;
}

void Terminal::hide_progress() {
  if (std::exchange(progress_shown_, false)) put(stderr, "\r\x1b[K");
}

}  // namespace lemmacert::reports
