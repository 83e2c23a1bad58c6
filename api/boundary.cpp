#include "api/boundary.h"

#include "arith/format.h"
#include "driver/limits.h"
#include "driver/store.h"
#include "lemmacert/errors.h"
#include "support/threads.h"

namespace lemmacert::api {

void enter(int threads, const std::function<void()>& work) {
  check_option("threads", threads, 0, driver::max_threads);
  try {
    support::with_threads(threads, work);
  } catch (const language::InputError& error) {
    throw InputError(error.what());
  } catch (const support::FileError& error) {
    throw FileError(error.what());
  }
}

void check_option(std::string_view name, long value, long least, long most) {
  if (least <= value && value <= most) return;
  throw InputError(
      format_text("error: `{}` must be from {} to {}, not {}", name, least, most, value));
}

void check_timeout(std::chrono::duration<double> timeout) {
  if (timeout.count() > 0 && timeout.count() <= driver::max_seconds) return;
  throw InputError(format_text("error: `timeout` must be above 0 and at most {} seconds, not {}",
                               driver::max_seconds, timeout.count()));
}

}  // namespace lemmacert::api
