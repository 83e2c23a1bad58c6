#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace lemmacert::arith {

/// As `interruptibly`, for work with no result.
void run_interruptibly(std::function<void()> work);

/// The result of `work`, which may be one long call of FLINT that never looks at the clock. It runs
/// on another thread, at this one's precision, while this one waits and calls check_deadline. If
/// that throws, the work is left to finish unseen, so it must own all that it uses.
template <class Work>
[[nodiscard]] auto interruptibly(Work work) {
  const auto result = std::make_shared<std::optional<decltype(work())>>();
  run_interruptibly([result, work = std::move(work)] { *result = work(); });
  return std::move(*result).value();
}

}  // namespace lemmacert::arith
