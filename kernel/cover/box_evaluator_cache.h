#pragma once

#include <deque>
#include <memory>

#include "kernel/cover/box_evaluator.h"

namespace lemmacert::kernel {

/// While it lives, this thread's latest evaluators are kept. Tracing is most of the time of a small
/// claim, and its check needs the tapes that its search has just used.
class BoxEvaluatorCache {
 public:
  BoxEvaluatorCache();
  BoxEvaluatorCache(const BoxEvaluatorCache&) = delete;
  BoxEvaluatorCache& operator=(const BoxEvaluatorCache&) = delete;
  ~BoxEvaluatorCache();

  /// One that was kept for the same goal, or else a new one.
  [[nodiscard]] static std::shared_ptr<const BoxEvaluator> get_evaluator(const Goal& goal);

 private:
  BoxEvaluatorCache* outer_;
  std::deque<std::shared_ptr<const BoxEvaluator>> kept_;
};

}  // namespace lemmacert::kernel
