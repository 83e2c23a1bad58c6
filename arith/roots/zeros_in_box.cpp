// Several equations: boxes are contracted by the fixed-point map and by Newton's method, and halved
// when neither helps.

#include <deque>

#include "arith/deadline.h"
#include "arith/roots/monotone.h"
#include "arith/roots/zeros.h"

namespace lemmacert::arith::roots {
namespace {

/// The most boxes times equations to look at, and what each integral in them counts for.
constexpr std::size_t work_limit = 20'000;
constexpr std::size_t call_weight = 10;
/// With wide parameters it is cheaper for the caller to halve those.
constexpr std::size_t wide_divisor = 8;
constexpr std::size_t most_halved = 12;
constexpr int most_sweeps = 400;
constexpr int most_inflations = 5;

/// By how many bits the sides of a box have shrunk, on average.
template <class T>
double gain(const std::vector<T>& before, const std::vector<T>& after) {
  double total = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const double old_width = before[i].log2_width(), new_width = after[i].log2_width();
    if (new_width < old_width) total += std::min(old_width - new_width, 8.0);
  }
  return total / static_cast<double>(before.size());
}

template <class T>
class Search {
 public:
  using Box = std::vector<T>;

  Search(const Equations<T>& f, Accuracy accuracy, Refinement refinement)
      : f_(f), system_(f.system), accuracy_(accuracy), refinement_(refinement) {}

  Zeros<T> run() {
    const std::size_t cost =
        (system_.size() + call_weight * system_.equations.code().calls.size()) *
        (log2_width(f_.parameters) > -10 ? wide_divisor : 1);
    open_.push_back({box_of<T>(system_.axes), system_.is_total});
    for (std::size_t left = 4 + work_limit / cost; left > 0 && !open_.empty(); --left) {
      Region region = std::move(open_.front());
      open_.pop_front();
      visit(std::move(region));
      // Where one box is beyond help, only two separate zeros could still be shown.
      if (is_stuck_) left = std::min<std::size_t>(left, 16);
    }
    merge_candidates();
    const bool has_zero = has_fixed_point_ && zeros_.candidates.size() == 1 && open_.empty();
    for (Candidate<T>& found : std::exchange(zeros_.candidates, {})) {
      found.at_least_one = found.at_least_one || (has_zero && found.at_most_one);
      if (settle(found)) zeros_.candidates.push_back(std::move(found));
    }
    merge_candidates();
    for (Region& region : open_) give_up(std::move(region));
    return std::move(zeros_);
  }

 private:
  struct Region {
    Box box;
    bool is_defined = false;
    /// Of the map, from a grid with that many cells.
    JacobianSigns jacobian_signs{};
    int cells = 0;
  };

  /// What one step of Newton's method shows on a box.
  struct Step {
    bool has_no_zero = false;
    /// Holds each zero of the box. Only if F is one to one there.
    std::optional<Box> image{};
    /// Whether the parameters and rounding hide more of some equation than the box's width does.
    bool is_blurred = false;
    std::size_t axis = 0;  ///< The one to halve.
  };

  void visit(Region region) {
    Box& box = region.box;
    if (!region.is_defined) {
      const auto is_defined_on = [&](const Box& part) {
        const Box inputs = concatenated(part, f_.parameters);
        return least_regularity(system_.equations.run_once(inputs, accuracy_for(box))) >=
               Regularity::defined;
      };
      region.is_defined = is_defined_on(box);
      if (!region.is_defined && !is_defined_on(inner_point(box))) return give_up(std::move(region));
      if (!region.is_defined) return halve(std::move(region), widest(box));
    }
    for (;;) {
      check_deadline();
      const Box before = box;
      if (!follow_map(box, region.jacobian_signs)) return;
      const Box swept = box;
      const Step step = newton(box);
      if (step.has_no_zero || (step.image && !narrow_box(box, *step.image))) return;
      if (step.image && is_inside(*step.image, swept))
        return zeros_.candidates.push_back({std::move(box), true, true});
      if (!is_sharp(box) && gain(before, box) >= least_gain()) continue;
      if (!step.image && find_jacobian_signs(region)) continue;
      if (!step.is_blurred && !is_sharp(box)) return halve(std::move(region), step.axis);
      if (!step.image) return give_up(std::move(region));
      return zeros_.candidates.push_back({std::move(box), false, true});
    }
  }

  /// Whether more is now known of them.
  bool find_jacobian_signs(Region& region) const {
    const auto known = [](const JacobianSigns& jacobian_signs) {
      return std::ssize(jacobian_signs) - std::ranges::count(jacobian_signs, 0);
    };
    if (!system_.map || !std::ranges::all_of(region.box, &T::is_finite)) return false;
    while (region.cells < (is_large() ? 256 : 16) &&
           (region.jacobian_signs.empty() ||
            known(region.jacobian_signs) < std::ssize(region.jacobian_signs))) {
      region.cells = std::max(4, 4 * region.cells);
      JacobianSigns finer =
          get_jacobian_signs<T>({*system_.map, f_.parameters}, region.box, region.cells);
      if (known(finer) <= known(region.jacobian_signs)) continue;
      region.jacobian_signs = std::move(finer);
      return true;
    }
    return false;
  }

  void give_up(Region region) {
    is_stuck_ = true;
    zeros_.is_defined = zeros_.is_defined && region.is_defined;
    zeros_.candidates.push_back({std::move(region.box)});
  }

  void halve(Region region, std::size_t axis) {
    if (system_.size() > most_halved) return give_up(std::move(region));
    const T range = region.box[axis], middle = inner_point(range);
    region.box[axis] = join(range, middle);
    open_.push_back(region);
    region.box[axis] = join(middle, range);
    open_.push_back(std::move(region));
  }

  /// A zero in the box is its own image, so it lies in T(box). If T is continuous and takes a
  /// compact box into itself, there is one (Brouwer). False if there is none.
  bool follow_map(Box& box, const JacobianSigns& jacobian_signs) {
    double sweep_gain = 0;
    for (int sweep = 0; system_.map && sweep < most_sweeps; ++sweep) {
      check_deadline();
      const Box image =
          jacobian_signs.empty()
              ? system_.map->equations.run_once(concatenated(box, f_.parameters), accuracy_for(box))
              : image_of<T>({*system_.map, f_.parameters}, box, jacobian_signs, accuracy_for(box));
      const Regularity regularity = least_regularity(image);
      if (regularity < Regularity::defined) break;
      has_fixed_point_ =
          has_fixed_point_ || (regularity >= Regularity::continuous && avoids_open_ends(image) &&
                               std::ranges::equal(box, image, &T::contains));
      const Box before = box;
      if (!narrow_box(box, image)) return false;
      // A lower end that leaves a repelling point gains little at first, but ever more.
      const double last_gain = std::exchange(sweep_gain, gain(before, box));
      if (!jacobian_signs.empty() && sweep_gain > last_gain) continue;
      // Newton's method is faster from the time that the box is small.
      if (sweep_gain < least_gain() / 3 || log2_width(box) < (is_large() ? -8 : -4)) break;
    }
    return true;
  }

  /// F(x) = F(c) + A (x - c) for some A in the slopes, so a zero lies in c - A^-1 F(c).
  Step newton(const Box& box) const {
    const Linearisation<T> linear = f_.on(box, accuracy_at(log2_width(box) / 2, accuracy_));
    const auto is_nonzero = [](const T& value) { return sign_of(value) != 0; };
    Step step{.has_no_zero = std::ranges::any_of(linear.values, is_nonzero), .axis = widest(box)};
    if (step.has_no_zero || !linear.has_slopes()) return step;

    const Box centre = inner_point(box);
    const Box central = f_.at(centre, accuracy_for(box));
    std::vector<double> blame(box.size());
    for (std::size_t i = 0, first = 0; i < box.size(); first += system_.pattern[i++].size()) {
      Box terms;
      T change;
      for (const std::uint32_t j : system_.pattern[i])
        change += terms.emplace_back(linear.entries[first + terms.size()] * (box[j] - centre[j]));
      if (is_nonzero(central[i] + change)) return {.has_no_zero = true};
      step.is_blurred = step.is_blurred || change.log2_width() < central[i].log2_width();
      for (std::size_t k = 0; k < terms.size() && std::isfinite(change.log2_width()); ++k)
        blame[system_.pattern[i][k]] += 1 / (1 + change.log2_width() - terms[k].log2_width());
    }
    // An unknown that lags far behind may be what makes the slopes in the others wide.
    const std::size_t blamed = std::ranges::max_element(blame) - blame.begin();
    if (box[blamed].log2_width() > box[step.axis].log2_width() - 4) step.axis = blamed;
    step.image = solve<T>(system_.pattern, linear.entries, central);
    for (std::size_t j = 0; step.image && j < box.size(); ++j)
      (*step.image)[j] = (centre[j] - (*step.image)[j]).with_regularity(Regularity::smooth);
    return step;
  }

  /// Two boxes hold at most one zero between them if F is one to one on their hull.
  void merge_candidates() {
    std::vector<Candidate<T>> merged;
    for (Candidate<T>& next : zeros_.candidates) {
      check_deadline();
      const auto absorb = [&](const Candidate<T>& other) {
        const bool are_two = next.at_least_one && other.at_least_one;
        if (!next.at_most_one || !other.at_most_one ||
            ((are_two || merged.size() > 8) && are_apart(next.box, other.box)))
          return false;
        Box both = hull_of(next.box, other.box);
        if (!f_.is_regular(f_.on(both, accuracy_for(both)))) return false;
        next = {std::move(both), next.at_least_one || other.at_least_one, true};
        return true;
      };
      while (std::erase_if(merged, absorb) > 0) continue;
      merged.push_back(std::move(next));
    }
    zeros_.candidates = std::move(merged);
  }

  /// Tries to show that the candidate has a zero, and refines it. False if it has none.
  bool settle(Candidate<T>& found) const {
    if (!found.at_most_one) return true;
    if (const std::optional<Box> zero = plain_zero(found.box)) {
      found = {*zero, true, true};
      return avoids_open_ends(*zero);
    }
    if (!found.at_least_one) inflate(found);
    while (refinement_ == Refinement::full && !is_sharp(found.box)) {
      check_deadline();
      const Box before = found.box;
      const Step step = newton(before);
      if (step.has_no_zero || (step.image && !narrow_box(found.box, *step.image))) return false;
      if (gain(before, found.box) < (step.is_blurred ? 1 : 0.05)) break;
    }
    return true;
  }

  /// Newton's method cannot show a zero on the border of the range, but it may be exact.
  std::optional<Box> plain_zero(const Box& box) const {
    Box point = inner_point(box);
    bool is_on_border = false;
    for (std::size_t i = 0; i < box.size(); ++i) {
      for (const double end : {0.0, system_.axes[i].lo, system_.axes[i].hi}) {
        if (std::isfinite(end) && box[i].contains(T::point(end))) point[i] = T::point(end);
      }
      is_on_border = is_on_border || !is_interior(point[i], system_.axes[i]);
    }
    if (!is_on_border || !std::ranges::all_of(f_.at(point, accuracy_), &T::is_zero))
      return std::nullopt;
    return point;
  }

  /// Looks for a box around the candidate whose Newton image lies in its interior. That box has
  /// exactly one zero (Neumaier, Interval Methods for Systems of Equations, Theorem 5.1.7).
  void inflate(Candidate<T>& found) const {
    Box box = found.box;
    const Box range = box_of<T>(system_.axes);
    const T noise = powi(T(2), 4 - accuracy_.bits);
    for (int attempt = 0; attempt < most_inflations; ++attempt) {
      for (std::size_t i = 0; i < box.size(); ++i) {
        const T width = upper(box[i]) - lower(box[i]);
        const T slack = width.symmetric() / 8 + (box[i].symmetric() + noise.symmetric()) * noise;
        box[i] = meet(range[i], box[i] + slack);
      }
      const Step step = newton(box);
      if (!step.image) return;
      if (is_inside(*step.image, box)) {
        found = {*step.image, true, true};
        return;
      }
      box = hull_of(std::move(box), *step.image);
    }
  }

  static bool narrow_box(Box& box, const Box& bounds) {
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (!narrow(box[i], bounds[i])) return false;
    }
    return true;
  }

  static std::size_t widest(const Box& box) {
    return std::ranges::max_element(box, {}, &T::log2_width) - box.begin();
  }

  bool avoids_open_ends(const Box& box) const {
    return std::ranges::equal(box, system_.axes, [](const T& x, const Axis& axis) {
      return is_interior(x,
                         {axis.lo_open ? axis.lo : -HUGE_VAL, axis.hi_open ? axis.hi : HUGE_VAL});
    });
  }

  /// Halving does little in many dimensions, so there the slowest contraction is worth going on
  /// with.
  bool is_large() const { return system_.size() > 8; }
  double least_gain() const { return is_large() ? 0.002 : 0.3; }

  bool is_sharp(const Box& box) const {
    return std::ranges::all_of(box, [&](const T& x) { return is_accurate(x, accuracy_); });
  }

  Accuracy accuracy_for(const Box& box) const { return accuracy_at(log2_width(box), accuracy_); }

  const Equations<T>& f_;
  const System& system_;
  Accuracy accuracy_;
  Refinement refinement_;
  std::deque<Region> open_;
  Zeros<T> zeros_;
  bool has_fixed_point_ = false;
  bool is_stuck_ = false;
};

}  // namespace

template <Enclosure T>
Zeros<T> zeros_in_box(const Equations<T>& f, Accuracy accuracy, Refinement refinement) {
  return Search<T>(f, accuracy, refinement).run();
}

template Zeros<DoubleInterval> zeros_in_box(const Equations<DoubleInterval>&, Accuracy, Refinement);
template Zeros<ArbInterval> zeros_in_box(const Equations<ArbInterval>&, Accuracy, Refinement);

}  // namespace lemmacert::arith::roots
