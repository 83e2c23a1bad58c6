#include "arith/roots/minimisers.h"

#include <map>

#include "arith/deadline.h"
#include "arith/roots/linear.h"
#include "arith/tape/taylor_model.h"

namespace lemmacert::arith::roots {
namespace {

/// The most boxes to survey for each variable and each bit of accuracy, without and with integrals
/// or extrema in f.
constexpr int plain_boxes = 200;
constexpr int costly_boxes = 5;
constexpr int most_halvings_for_continuity = 32;

Tape trace_model(const Tape& f, int n) {
  TapeBuilder builder;
  const std::vector<Value> inputs = builder.inputs(f.input_count());
  const std::vector<Value> centre = builder.inputs(n);
  const std::span<const Value> all = inputs;
  const TaylorModels models(all.first(n), centre, 2);
  const TaylorModel model = models.of(f, all.subspan(n))[0];
  const auto& [at_centre, on_box] = model;
  const JetShape& shape = on_box.shape();

  std::vector<Value> outputs{on_box.value(), at_centre.value(), models.range(model, 1),
                             models.range(model, 2)};
  for (int i = 0; i < n; ++i) outputs.push_back(models.narrowed(model, 1 + i));
  for (int i = 0; i < n; ++i) outputs.push_back(at_centre[1 + i]);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j)
      outputs.push_back(on_box[shape.product(1 + i, 1 + j)] * (i == j ? 2 : 1));
  }
  return builder.finish(outputs);
}

template <class T>
class Search {
 public:
  using Box = std::vector<T>;

  Search(const Objective& objective, const std::vector<T>& parameters, Accuracy accuracy)
      : objective_(objective), parameters_(parameters), accuracy_(accuracy) {}

  std::optional<Minimisers<T>> run() {
    const bool is_costly = !objective_.f.code().calls.empty();
    // Wide parameters leave few bits to be had.
    const double bits =
        std::min<double>(accuracy_.bits, std::max(3 - 1.5 * log2_width(parameters_), 3.0));
    const auto limit = static_cast<long>(bits) * (is_costly ? costly_boxes : plain_boxes) *
                       std::ssize(objective_.axes);
    visit({box_of<T>(objective_.axes)});
    while (!open_.empty() && surveys_ < limit && !has_failed_) {
      check_deadline();
      Region region = std::move(open_.extract(open_.begin()).mapped());
      if (is_beaten(region)) continue;
      if (region.is_continuous && region.log2_slack <= tolerance()) {
        finished_.push_back(std::move(region));
      } else {
        halve(std::move(region));
      }
    }
    for (auto& [bound, region] : open_) finished_.push_back(std::move(region));
    return has_failed_ ? std::nullopt : result();
  }

 private:
  struct Region {
    Box box;
    bool is_continuous = false;
    int halvings = 0;
    T value = T::unknown();
    /// How far `value` reaches below the value at the centre, where halving can mend that.
    double log2_slack = HUGE_VAL;
    std::size_t axis = 0;
  };

  std::optional<Minimisers<T>> result() const {
    std::optional<Minimisers<T>> all;
    for (const Region& region : finished_) {
      if (!region.is_continuous) return std::nullopt;
      if (is_beaten(region)) continue;
      all = all ? Minimisers<T>{hull(all->value, region.value), hull_of(all->box, region.box)}
                : Minimisers<T>{region.value, region.box};
    }
    if (all) all->value = join(all->value, min(all->value, best_));
    return all;
  }

  bool is_beaten(const Region& region) const {
    return region.is_continuous && is_below(best_, region.value);
  }

  double tolerance() const {
    return std::max(best_.log2_magnitude(), log2_scale_ - 16) - accuracy_.bits - 2;
  }

  void halve(Region region) {
    const T range = region.box[region.axis];
    const int most = region.is_continuous ? most_halvings<T>() : most_halvings_for_continuity;
    if (++region.halvings > most * std::ssize(region.box) || range.is_point()) {
      has_failed_ = !region.is_continuous;
      return finished_.push_back(std::move(region));
    }
    Region other = region;
    region.box[region.axis] = join(range, range.midpoint());
    other.box[other.axis] = join(range.midpoint(), range);
    visit(std::move(region));
    visit(std::move(other));
  }

  void visit(Region region) {
    for (;;) {
      check_deadline();
      const DerivativeEnclosures<T> found = survey(region.box);
      if (!found.central_value.is_defined()) {
        has_failed_ = true;
        return;
      }
      best_ = min(best_, found.central_value);
      if (surveys_++ == 0) log2_scale_ = found.central_value.log2_magnitude();
      note(region, found);
      if (is_beaten(region)) return;
      const Box before = region.box;
      if (!contract(region.box, found)) return;
      const auto is_alike = [&](const T& a, const T& b) {
        return !(b.log2_width() < a.log2_width() - 1) || is_accurate(a, accuracy_);
      };
      // The slopes in the parameters need a narrow box, even when the value does not.
      const bool is_done = parameters_.empty() && region.log2_slack <= tolerance();
      if (is_done || std::ranges::equal(before, region.box, is_alike)) break;
    }
    // A place where f may not be continuous is followed down at once, so that failure is quick.
    if (region.is_continuous) {
      const double bound = region.value.lo();
      open_.emplace(bound, std::move(region));
    } else {
      open_.emplace_hint(open_.begin(), -HUGE_VAL, std::move(region));
    }
  }

  /// With few bits, unless they are what makes the enclosure wide.
  DerivativeEnclosures<T> survey(const Box& box) const {
    const Accuracy rough = accuracy_at(log2_width(box), accuracy_);
    DerivativeEnclosures<T> found = objective_.survey(box, parameters_, rough);
    if (rough.bits == accuracy_.bits || !is_accurate(found.value, {rough.bits - 10})) return found;
    return objective_.survey(box, parameters_, accuracy_);
  }

  void note(Region& region, const DerivativeEnclosures<T>& found) const {
    const T& central = found.central_value;
    region.value = meet(found.value, region.value);
    region.is_continuous =
        region.is_continuous || found.value.regularity() >= Regularity::continuous;
    region.log2_slack = central.is_finite() && is_below(lower(region.value), central)
                            ? join(region.value, lower(central)).log2_width()
                        : region.value.is_finite() || !central.is_finite() ? -HUGE_VAL
                                                                           : HUGE_VAL;
    // Until Newton's method takes over, halving is what narrows the box of the minimisers.
    const bool is_convex = found.is_smooth && found.hessian[0].is_positive();
    if (region.log2_slack <= central.log2_width() - (is_convex ? 1 : 7))
      region.log2_slack = -HUGE_VAL;

    const auto blame = [&](std::size_t i) {
      const double width = region.box[i].log2_width();
      if (!found.has_slopes)
        return width - std::log2(objective_.axes[i].hi - objective_.axes[i].lo);
      return region.box[i].is_point() ? -HUGE_VAL : width + found.slopes[i].log2_magnitude();
    };
    region.axis = 0;
    for (std::size_t i = 1; i < region.box.size(); ++i) {
      if (blame(i) > blame(region.axis)) region.axis = i;
    }
  }

  /// Narrows the box to the points that may be minimisers. False if there are none.
  bool contract(Box& box, const DerivativeEnclosures<T>& found) const {
    if (!found.has_slopes) return true;
    const std::size_t n = box.size();
    const Box centre = inner_point(box);
    // Away from the ends a minimiser is a zero of the gradient, so Newton's method applies.
    if (n > 1 && found.is_smooth && std::ranges::equal(box, objective_.axes, is_interior<T>)) {
      const auto step = solve<T>(full_pattern(n), found.hessian, found.central_slopes);
      for (std::size_t i = 0; step && i < n; ++i) {
        if (!narrow(box[i], centre[i] - (*step)[i])) return false;
      }
    }
    for (std::size_t i = 0; i < n; ++i) {
      const T lo = T::point(objective_.axes[i].lo), hi = T::point(objective_.axes[i].hi);
      // A minimiser lies on the face that f falls toward. If f is smooth it falls on beyond it.
      if (const int sign = sign_of(found.slopes[i])) {
        box[i] = sign > 0 ? lower(box[i]) : upper(box[i]);
        if (found.is_smooth && !box[i].contains(sign > 0 ? lo : hi)) return false;
        continue;
      }
      const int bend = found.is_smooth ? sign_of(found.hessian[i * n + i]) : 0;
      // Where f is strictly concave along the axis, a minimiser is at an end of the range.
      if (bend < 0 && !(box[i].contains(lo) && box[i].contains(hi)) &&
          !narrow(box[i], box[i].contains(lo) ? lo : hi))
        return false;
      if (bend <= 0) continue;
      // The slope at x is h (x_i - y) for some h > 0 in the Hessian and y in this Newton image. At
      // a minimiser it is 0, or x_i is an end of the range and y lies beyond that.
      T slope = found.central_slopes[i];
      for (std::size_t j = 0; j < n; ++j) {
        if (j != i) slope += found.hessian[i * n + j] * (box[j] - centre[j]);
      }
      if (!narrow(box[i], max(lo, min(hi, centre[i] - slope / found.hessian[i * n + i]))))
        return false;
    }
    return true;
  }

  const Objective& objective_;
  const std::vector<T>& parameters_;
  Accuracy accuracy_;
  /// By lower bound.
  std::multimap<double, Region> open_;
  std::vector<Region> finished_;
  /// Its upper end is at least the minimum.
  T best_ = T::between(std::numeric_limits<double>::max(), HUGE_VAL);
  double log2_scale_ = 0;
  long surveys_ = 0;
  bool has_failed_ = false;
};

}  // namespace

Objective::Objective(Tape f, std::vector<Axis> axes)
    : f(std::move(f)),
      axes(std::move(axes)),
      model(trace_model(this->f, static_cast<int>(this->axes.size()))) {}

template <Enclosure T>
DerivativeEnclosures<T> Objective::survey(const std::vector<T>& box,
                                          const std::vector<T>& parameters,
                                          Accuracy accuracy) const {
  const std::vector<T> all =
      model.run_once(concatenated(concatenated(box, parameters), inner_point(box)), accuracy);
  const auto slopes = all.begin() + 4, central = slopes + std::ssize(box);
  const auto hessian = central + std::ssize(box);
  DerivativeEnclosures<T> found{
      all[0], all[1], {slopes, central}, {central, hessian}, {hessian, all.end()}};
  // The conditions of TaylorModel.
  found.has_slopes = all[0].regularity() >= Regularity::continuous && all[2].is_defined() &&
                     least_regularity(found.slopes) >= Regularity::defined;
  found.is_smooth = least_regularity(all) == Regularity::smooth;
  if (found.has_slopes) found.value = meet(found.value, all[2]);
  if (found.is_smooth) found.value = meet(found.value, all[3]);
  return found;
}

template <Enclosure T>
std::optional<Minimisers<T>> minimise(const Objective& objective, const std::vector<T>& parameters,
                                      Accuracy accuracy) {
  return Search<T>(objective, parameters, accuracy).run();
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define LEMMACERT_X(T)                                                                             \
  template DerivativeEnclosures<T> Objective::survey(const std::vector<T>&, const std::vector<T>&, \
                                                     Accuracy) const;                              \
  template std::optional<Minimisers<T>> minimise(const Objective&, const std::vector<T>&, Accuracy);
// NOLINTEND(bugprone-macro-parentheses)
LEMMACERT_X(DoubleInterval) LEMMACERT_X(ArbInterval)
#undef LEMMACERT_X

}  // namespace lemmacert::arith::roots
