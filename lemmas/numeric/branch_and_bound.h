#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/cover/cover.h"

namespace lemmacert::lemmas {

/// Branch and bound on some regions of a goal's box, deepest first, and the tree that it grows.
class BranchAndBound {
 public:
  enum class State : std::uint8_t {
    open,
    covered,
    fails,    ///< The statement is false at the centre of get_unresolved_box(), which may be on the
              ///< border.
    unclear,  ///< Rounding hides its truth there.
    stuck,    ///< get_unresolved_box() is too small to split.
  };

  /// What all regions of one goal share.
  struct Problem {
    Problem(const kernel::Goal& goal, kernel::Box whole, kernel::Precision arithmetic);

    std::shared_ptr<const kernel::BoxEvaluator> evaluator;
    kernel::Box bounds;
    kernel::Precision precision;
    bool has_binder;
    bool may_descend;
  };

  struct Region {
    kernel::Box box;
    std::vector<std::uint8_t> splits;  ///< How often each axis was split.
    int depth = 0;
    std::uint32_t node = 0;
    bool is_face = false;
  };

  /// On the whole box. The setting must outlive it.
  explicit BranchAndBound(const Problem& setting);
  /// On regions that another has given away.
  BranchAndBound(const Problem& setting, std::vector<Region> regions);

  /// Settles or splits one batch of regions, with Taylor models of this order.
  void step(int order);
  /// The boxes of that batch which plain intervals left open, and what the models showed.
  [[nodiscard]] std::span<const kernel::Box> last_boxes() const { return {boxes_.data(), left_}; }
  [[nodiscard]] std::span<const kernel::BoxEvaluation> last_found() const {
    return {found_.data(), left_};
  }

  /// Gives the open regions away, in at most `count` partitions.
  [[nodiscard]] std::vector<std::vector<Region>> partition_regions(std::size_t count);
  /// What became of the regions that it started with, as text.
  [[nodiscard]] std::string outcome() const;
  /// Merges the partitions, with the outcomes of the work on them. Throws kernel::Rejected if one
  /// is malformed.
  void merge_subtrees(std::vector<std::vector<Region>> partitions,
                      std::span<const std::string> outcomes);

  [[nodiscard]] State state() const { return state_; }
  /// Of the whole box, once it is covered.
  [[nodiscard]] kernel::Cover cover() const;
  [[nodiscard]] const Region& get_unresolved_box() const { return unresolved_; }
  [[nodiscard]] std::size_t open_count() const { return open_.size(); }
  [[nodiscard]] std::size_t boxes_done() const { return boxes_done_; }
  [[nodiscard]] double work_done() const { return work_done_; }

 private:
  struct TreeNode {
    kernel::CoverNode step;
    std::uint32_t first_part = 0;  ///< A second part is the node after it.
  };

  void take_batch(int order);
  void evaluate(std::size_t count, int order);
  bool close(Region& region, const kernel::BoxEvaluation& found, int order);
  void settle(Region& region, const kernel::BoxEvaluation& found, int order);
  bool follow_slopes(Region& region, const kernel::BoxEvaluation& found, int order);
  void split(Region& region, const kernel::BoxEvaluation& found);
  [[nodiscard]] std::size_t choose_axis(const Region& region,
                                        const kernel::BoxEvaluation& found) const;
  /// Records the step at the region, and opens its parts.
  void take(Region& region, kernel::CoverNode step);
  void stop(State state, Region& region);
  void graft_hand(std::vector<Region> hand, std::string_view outcome);
  void update_state();

  const Problem& setting_;
  State state_ = State::open;
  std::vector<TreeNode> tree_;
  std::uint32_t root_count_;
  std::vector<Region> open_;
  Region unresolved_;
  std::size_t boxes_done_ = 0;
  double work_done_ = 0;

  // The batch at hand, and regions that are done with. All are kept for their memory.
  std::vector<Region> batch_;
  std::vector<kernel::Box> boxes_;
  std::vector<kernel::BoxEvaluation> found_;
  std::size_t left_ = 0;
  std::vector<Region> spare_;
};

}  // namespace lemmacert::lemmas
