#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "arith/tape/tape.h"
#include "kernel/cover/box.h"

namespace lemmacert::kernel {

/// Which arithmetic to use: doubles for 53 bits, else Arb.
struct Precision {
  static constexpr int double_bits = 53;
  int bits = double_bits;
  arith::Accuracy accuracy;
};

/// What enclosures show of a goal on one box.
struct BoxEvaluation {
  static constexpr int never = -1;

  /// An order of Taylor model that shows the statement on the whole box; 0 is plain intervals.
  int holds_at = never;
  /// Likewise, one that shows an assumption false on the whole box.
  int outside_at = never;
  /// For a statement that is one inequality: 1 or -1 for each variable in which its gap strictly
  /// rises or falls throughout the box, else 0. Empty unless slopes were asked for.
  std::vector<signed char> slopes;
  /// Whether that gap is smooth on the box, and so just beyond it too.
  bool is_smooth = false;
  /// Whether the statement holds at those points of the box that meet the assumptions. False unless
  /// slopes were asked for.
  bool holds_inside = false;

  // The rest only guides the search.
  /// Of the first comparison that is left open: its gap on the box, and at the box's centre.
  arith::DoubleInterval gap = arith::DoubleInterval::unknown();
  arith::DoubleInterval gap_at_centre = arith::DoubleInterval::unknown();
  /// Whether the whole box meets the assumptions.
  bool is_inside = false;
  /// Whether the centre surely meets the assumptions and fails the statement.
  bool fails_at_centre = false;
  /// Whether the centre meets the assumptions and rounding hides whether it meets the statement.
  bool is_centre_unclear = false;
  /// How much of the uncertainty is due to each variable. Empty unless slopes were asked for.
  std::vector<double> split_scores;

  [[nodiscard]] bool is_closed() const {
    return holds_at != never || outside_at != never || holds_inside;
  }
};

/// Evaluates boxes for one goal. Safe to use from several threads.
class BoxEvaluator {
 public:
  explicit BoxEvaluator(const Goal& goal);

  /// Overwrites one evaluation for each box. `order` 0 uses plain intervals, and gives no slopes
  /// and nothing about the centre.
  void evaluate(std::span<const Box> boxes, int order, bool with_slopes, Precision precision,
                std::span<BoxEvaluation> results) const;

  /// About how many fast interval operations one box takes.
  [[nodiscard]] double work(int order, Precision precision) const;
  [[nodiscard]] const Goal& goal() const { return goal_; }
  /// Whether it has an integral, a series or the like to evaluate.
  [[nodiscard]] bool has_calls() const { return !gaps_.code().calls.empty(); }

  [[nodiscard]] bool is_one_inequality() const;

 private:
  /// `and`, `or` and `not` over the atoms.
  struct Formula {
    Kind kind;
    std::size_t atom = 0;
    std::vector<Formula> parts{};
  };
  /// The Taylor models of one order.
  struct Models {
    arith::Tape with_slopes;
    std::optional<arith::Tape> without_slopes;
  };
  template <class T>
  class Lane;

  Formula formula_of(const Expr& condition);
  std::vector<Formula> formulas_of_domain();
  [[nodiscard]] arith::Tape compile_gaps() const;
  [[nodiscard]] double centre_of(const Box& box, std::size_t axis) const;
  [[nodiscard]] const arith::Tape& tape(int order, bool with_slopes) const;
  template <class T>
  void evaluate_in(std::span<const Box> boxes, int order, bool with_slopes,
                   arith::Accuracy accuracy, std::span<BoxEvaluation> results) const;

  Goal goal_;
  int nesting_;
  std::vector<Comparison> atoms_;
  Formula statement_;
  std::vector<Formula> assumptions_;
  arith::Tape gaps_;
  mutable std::mutex mutex_;
  mutable std::map<int, Models> models_;
};

}  // namespace lemmacert::kernel
