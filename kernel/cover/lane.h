#pragma once

// How the BoxEvaluator reads what its tapes give for one box. Only box_evaluator.cpp includes it.

#include <algorithm>
#include <bit>
#include <cmath>

#include "kernel/cover/box_evaluator.h"
#include "kernel/cover/multipliers.h"

namespace lemmacert::kernel {
namespace lane {

using arith::ArbInterval;
using arith::DoubleInterval;

enum class Answer : std::uint8_t { no, yes, open };

/// The value of a condition wherever it is defined on a box, and whether that is everywhere.
struct Truth {
  Answer answer = Answer::open;
  bool is_defined = false;
};

template <class T>
Answer compare(Kind kind, const T& gap) {
  if (kind == Kind::equal) {
    return gap.is_zero()                            ? Answer::yes
           : gap.is_positive() || gap.is_negative() ? Answer::no
                                                    : Answer::open;
  }
  if (kind == Kind::less)
    return gap.is_positive() ? Answer::yes : gap.is_nonpositive() ? Answer::no : Answer::open;
  return gap.is_nonnegative() ? Answer::yes : gap.is_negative() ? Answer::no : Answer::open;
}

inline DoubleInterval as_double_interval(const DoubleInterval& value) { return value; }
inline DoubleInterval as_double_interval(const ArbInterval& value) {
  return value.to_double_interval();
}

/// Within a tenth of log2(x), for x > 0.
inline double rough_log2(double x) {
  if (x == HUGE_VAL) return x;
  return static_cast<double>(std::bit_cast<std::int64_t>(x)) * 0x1p-52 - 1023;
}

inline double log2_size(const DoubleInterval& value) {
  return rough_log2(std::max(-value.lo(), value.hi()));
}
inline double log2_size(const ArbInterval& value) { return value.log2_magnitude(); }

}  // namespace lane

template <class T>
class BoxEvaluator::Lane {
  using Answer = lane::Answer;
  using Truth = lane::Truth;
  using DoubleInterval = arith::DoubleInterval;
  using Regularity = arith::Regularity;

 public:
  Lane(const BoxEvaluator& owner, const arith::Columns<T>& outputs, int order)
      : owner_(owner),
        outputs_(outputs),
        order_(order),
        stride_(order == 0 ? 1 : 2 + order),
        on_box_(owner.atoms_.size()),
        at_centre_(owner.atoms_.size()),
        gaps_(owner.atoms_.size()) {}

  void read(std::size_t index, const Box& box, bool with_slopes, BoxEvaluation& result) {
    lane_ = index;
    for (std::size_t atom = 0; atom < on_box_.size(); ++atom) read_atom(atom);

    result.holds_at = result.outside_at = BoxEvaluation::never;
    result.is_smooth = result.holds_inside = false;
    result.fails_at_centre = result.is_centre_unclear = false;
    result.is_inside = true;
    const Truth statement = truth(owner_.statement_, on_box_);
    if (is_shown(statement)) result.holds_at = order_;
    bool is_centre_inside = order_ > 0 || box.empty();
    for (const Formula& assumption : owner_.assumptions_) {
      const Truth met = truth(assumption, on_box_);
      if (met.answer == Answer::no) result.outside_at = order_;
      result.is_inside = result.is_inside && met.answer == Answer::yes && met.is_defined;
      is_centre_inside = is_centre_inside && truth(assumption, at_centre_).answer == Answer::yes;
    }
    if (is_centre_inside) {
      const Truth central = truth(owner_.statement_, at_centre_);
      result.fails_at_centre = central.answer == Answer::no && central.is_defined;
      result.is_centre_unclear = !result.fails_at_centre && !is_shown(central);
    }
    const auto open = std::ranges::find(on_box_, Answer::open, &Truth::answer);
    const std::size_t first = open == on_box_.end() ? 0 : open - on_box_.begin();
    result.gap = lane::as_double_interval(gaps_[first]);
    result.gap_at_centre =
        order_ > 0 ? lane::as_double_interval(output(first, 1)) : DoubleInterval::unknown();
    result.slopes.clear();
    result.split_scores.clear();
    if (!with_slopes || order_ == 0) return;
    result.holds_inside = !result.is_closed() &&
                          (statement.is_defined || owner_.goal_.is_defined) &&
                          is_shown_by_multipliers(box);
    read_slopes(box, result);
  }

 private:
  [[nodiscard]] const T& output(std::size_t atom, std::size_t i) const {
    return outputs_[atom * stride_ + i][lane_];
  }
  [[nodiscard]] const T& slope(std::size_t atom, std::size_t variable) const {
    return outputs_[on_box_.size() * stride_ + atom * owner_.goal_.variables.size() + variable]
                   [lane_];
  }
  [[nodiscard]] bool is_shown(const Truth& t) const {
    return t.answer == Answer::yes && (t.is_defined || owner_.goal_.is_defined);
  }

  void read_atom(std::size_t atom) {
    const Kind kind = owner_.atoms_[atom].kind;
    const T& plain = output(atom, 0);
    T& gap = gaps_[atom] = plain;
    Truth& known = on_box_[atom] = {lane::compare(kind, gap), plain.is_defined()};
    for (int k = 1; k <= order_ && known.answer == Answer::open; ++k) {
      const T& model = output(atom, 1 + k);
      // The condition of TaylorModel.
      if (k == 1 ? plain.regularity() < Regularity::continuous || !model.is_defined()
                 : !plain.is_smooth() || !model.is_smooth())
        break;
      gap = meet(gap, model);
      known.answer = lane::compare(kind, gap);
    }
    const T& central = order_ > 0 ? output(atom, 1) : plain;
    at_centre_[atom] = {lane::compare(kind, central), central.is_defined()};
  }

  void read_slopes(const Box& box, BoxEvaluation& result) {
    result.slopes.assign(box.size(), 0);
    if (owner_.is_one_inequality() && output(0, 0).regularity() >= Regularity::continuous) {
      result.is_smooth = output(0, 0).is_smooth();
      for (std::size_t i = 0; i < box.size(); ++i) {
        const T& rate = slope(0, i);
        if (rate.is_defined())
          result.slopes[i] = rate.is_positive() ? 1 : rate.is_negative() ? -1 : 0;
      }
    }
    result.split_scores.assign(box.size(), 0);
    for (std::size_t atom = 0; atom < on_box_.size(); ++atom) {
      if (on_box_[atom].answer == Answer::open || !on_box_[atom].is_defined)
        add_split_scores(atom, box, result.split_scores);
    }
  }

  /// An atom, with the sign that makes its gap >= 0, or == 0, wherever the goal fails.
  struct Constraint {
    std::size_t atom;
    int sign;
  };

  /// Whether the formula is one open comparison whose gap has the mean-value form on the box.
  [[nodiscard]] bool has_plane(const Formula& formula, const Box& box) const {
    const std::size_t atom = formula.atom;
    if (!formula.parts.empty() || on_box_[atom].answer != Answer::open ||
        output(atom, 0).regularity() < Regularity::continuous || !output(atom, 1).is_finite() ||
        !output(atom, 1).is_defined())
      return false;
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (!box[i].is_finite() || !slope(atom, i).is_defined() || !slope(atom, i).is_finite())
        return false;
    }
    return true;
  }

  [[nodiscard]] AffineApproximation plane_of(Constraint constraint, const Box& box) const {
    const auto [atom, sign] = constraint;
    const auto middle = [&, sign = sign](const T& x) {
      return sign * lane::as_double_interval(x).midpoint().lo();
    };
    AffineApproximation plane{middle(output(atom, 1)), std::vector<double>(box.size()),
                              owner_.atoms_[atom].kind == Kind::equal};
    for (std::size_t i = 0; i < box.size(); ++i)
      plane.slopes[i] = middle(slope(atom, i)) * (box[i].hi() / 2 - box[i].lo() / 2);
    return plane;
  }

  /// Let f be the gap of an inequality that the statement is, or has as an alternative. At a point
  /// of the domain where the statement is false, f fails, the gaps of the other alternatives are
  /// <= 0, and those of the assumptions are >= 0 or == 0. Call these constraints g_j, with the sign
  /// that makes them >= 0. Then f - sum m_j g_j <= f there, for all m_j that are >= 0 unless g_j is
  /// 0. So there is no such point if that sum has the sign wanted of f on the whole box, which its
  /// mean-value form shows. At a minimum on the border its slopes vanish, as those of f do not.
  [[nodiscard]] bool is_shown_by_multipliers(const Box& box) const {
    const Formula& whole = owner_.statement_;
    const bool has_choice = whole.kind == Kind::disjunction;
    if (!has_choice && owner_.assumptions_.empty()) return false;
    std::vector<Constraint> constraints;
    for (const Formula& part : has_choice ? std::span(whole.parts) : std::span(&whole, 1)) {
      if (has_plane(part, box) && owner_.atoms_[part.atom].kind != Kind::equal)
        constraints.push_back({part.atom, -1});
    }
    if (constraints.empty()) return false;
    const std::size_t target = constraints.back().atom;
    constraints.pop_back();
    for (const Formula& assumption : owner_.assumptions_) {
      if (has_plane(assumption, box)) constraints.push_back({assumption.atom, 1});
    }
    if (constraints.empty()) return false;

    std::vector<AffineApproximation> planes;
    planes.reserve(constraints.size());
    for (const Constraint& constraint : constraints) planes.push_back(plane_of(constraint, box));
    std::vector<double> multipliers = choose_multipliers(plane_of({target, 1}, box), planes);
    for (std::size_t j = 0; j < multipliers.size(); ++j) {
      if (!std::isfinite(multipliers[j]) || (multipliers[j] < 0 && !planes[j].is_equation))
        multipliers[j] = 0;
    }
    const auto combined = [&](const auto& part_of) {
      T sum = part_of(target);
      for (std::size_t j = 0; j < constraints.size(); ++j)
        sum -= T::point(constraints[j].sign * multipliers[j]) * part_of(constraints[j].atom);
      return sum;
    };
    T bound = combined([&](std::size_t atom) { return output(atom, 1); });
    for (std::size_t i = 0; i < box.size(); ++i) {
      bound += combined([&](std::size_t atom) { return slope(atom, i); }) *
               (T(box[i]) - T::point(owner_.centre_of(box, i)));
    }
    return lane::compare(owner_.atoms_[target].kind, bound) == Answer::yes;
  }

  /// Each variable's share of the mean-value form, on a scale where the largest is 1.
  void add_split_scores(std::size_t atom, const Box& box, std::vector<double>& split_scores) {
    sizes_.resize(box.size());
    for (std::size_t i = 0; i < box.size(); ++i) {
      const T& rate = slope(atom, i);
      sizes_[i] = box[i].is_point() || rate.is_zero()
                      ? -HUGE_VAL
                      : lane::log2_size(rate) + lane::rough_log2(box[i].hi() / 2 - box[i].lo() / 2);
    }
    // An infinite slope changes the gap by no more than its whole width.
    if (std::ranges::max(sizes_) == HUGE_VAL && gaps_[atom].is_finite() && on_box_[atom].is_defined)
      std::ranges::replace(sizes_, HUGE_VAL, gaps_[atom].log2_width());
    const double largest = std::ranges::max(sizes_);
    if (largest == -HUGE_VAL) return;
    for (std::size_t i = 0; i < box.size(); ++i)
      split_scores[i] += sizes_[i] == largest ? 1 : 1 / (1 + largest - sizes_[i]);
  }

  static Truth truth(const Formula& formula, const std::vector<Truth>& atoms) {
    if (formula.parts.empty()) return atoms[formula.atom];
    if (formula.kind == Kind::negation) {
      Truth inner = truth(formula.parts[0], atoms);
      if (inner.answer != Answer::open)
        inner.answer = inner.answer == Answer::yes ? Answer::no : Answer::yes;
      return inner;
    }
    // Reading stops at the first part with this answer. A later part may give it too, but then the
    // open ones before it must be defined.
    const Answer stop = formula.kind == Kind::conjunction ? Answer::no : Answer::yes;
    Truth whole{stop == Answer::no ? Answer::yes : Answer::no, true};
    for (const Formula& part : formula.parts) {
      const Truth next = truth(part, atoms);
      whole.is_defined = whole.is_defined && next.is_defined;
      if (next.answer == stop || next.answer == Answer::open) whole.answer = next.answer;
      if (next.answer == stop) break;
    }
    return whole;
  }

  const BoxEvaluator& owner_;
  const arith::Columns<T>& outputs_;
  int order_;
  std::size_t stride_;
  std::size_t lane_ = 0;
  std::vector<Truth> on_box_;
  std::vector<Truth> at_centre_;
  std::vector<T> gaps_;
  std::vector<double> sizes_;
};

}  // namespace lemmacert::kernel
