#pragma once

#include <map>
#include <vector>

#include "kernel/cover/cover.h"

namespace lemmacert::kernel {

/// Checks what the nodes of a cover say of their boxes, in batches that fill the SIMD lanes.
class StepCheck {
 public:
  StepCheck(const BoxEvaluator& evaluator, Precision precision)
      : evaluator_(evaluator), precision_(precision) {}

  /// The node is no split, and its axis is one of the box.
  void add(const Box& box, const CoverNode& node);
  /// Checks the nodes that are still waiting.
  void finish();
  /// Whether all nodes checked so far hold.
  [[nodiscard]] bool all_hold() const { return all_hold_; }

 private:
  /// Steps of one order that all use slopes, or all do not. It has a box for each node, or more.
  struct Batch {
    std::vector<Box> boxes;
    std::vector<CoverNode> nodes;
  };

  void flush(Batch& batch);
  [[nodiscard]] bool holds_when_refined(const Box& box, const CoverNode& node, int depth) const;

  const BoxEvaluator& evaluator_;
  Precision precision_;
  std::map<std::pair<int, bool>, Batch> batches_;
  std::vector<BoxEvaluation> found_;
  bool all_hold_ = true;
};

}  // namespace lemmacert::kernel
