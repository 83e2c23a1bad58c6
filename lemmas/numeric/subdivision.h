#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lemmas/numeric/branch_and_bound.h"

namespace lemmacert::lemmas {

/// The search for a cover of one goal: it chooses the order of the Taylor models, and shares a long
/// search out in rounds. It can be resumed, and takes the same steps on any number of workers.
class Subdivision {
 public:
  using State = BranchAndBound::State;

  Subdivision(const kernel::Goal& goal, kernel::Box bounds, kernel::Precision precision);

  /// Goes on until the state changes or about this much work is done. Returns the work done.
  double advance(double work);

  [[nodiscard]] State state() const { return branch_and_bound_.state(); }
  [[nodiscard]] kernel::Cover cover() const { return branch_and_bound_.cover(); }
  [[nodiscard]] const kernel::Box& bounds() const { return setting_->bounds; }
  /// The box at which it stopped, or the most deeply split one so far.
  [[nodiscard]] const kernel::Box& get_unresolved_box() const {
    return branch_and_bound_.get_unresolved_box().box;
  }
  [[nodiscard]] bool is_unresolved_on_face() const {
    return branch_and_bound_.get_unresolved_box().is_face;
  }
  /// How many splits lead to that box.
  [[nodiscard]] int get_unresolved_depth() const {
    return branch_and_bound_.get_unresolved_box().depth;
  }
  [[nodiscard]] std::size_t boxes_done() const { return branch_and_bound_.boxes_done(); }
  [[nodiscard]] double work_done() const { return branch_and_bound_.work_done() + trial_work_; }
  /// The gap of the first comparison that plain intervals leave open on a box, or else the first.
  [[nodiscard]] arith::DoubleInterval plain_gap(const kernel::Box& box) const;
  /// Whether it is open and shows no sign of closing in on a place that it cannot pass.
  [[nodiscard]] bool is_promising() const;

 private:
  void consider_higher_order();
  void share_round(double work);

  std::shared_ptr<const BranchAndBound::Problem> setting_;
  BranchAndBound branch_and_bound_;
  int order_ = 0;
  std::size_t next_trial_ = 0;
  double trial_work_ = 0;
};

}  // namespace lemmacert::lemmas
