// Each panel has a plain enclosure of its integral: its length times the range of the integrand,
// or the integral of the integrand's growth. That alone decides definedness and regularity.
// Where the integrand is holomorphic, Gauss-Legendre quadrature then narrows it.
//
// Bound (Trefethen, Approximation Theory and Approximation Practice, Theorem 19.3). If |f| <= M
// inside the ellipse with foci -1 and 1 whose semi-axes add up to r, then n >= 2 nodes err by at
// most 64/15 M r^(2 - 2n) / (r^2 - 1), which is below 6 M r^(-2n) for r >= 2. By reflection it
// is enough to bound the upper half.

#include "arith/quadrature/integrate.h"

#include <algorithm>
#include <cmath>

#include "arith/deadline.h"
#include "arith/interval/dot.h"
#include "arith/quadrature/legendre.h"
#include "arith/quadrature/panel.h"

namespace lemmacert::arith {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// Radii are powers of 2 up to this one.
constexpr int max_radius = 1000;
/// An ellipse costs as much as about twenty nodes, so no larger one is sought for fewer than these.
constexpr int few_nodes = 40;

template <class T>
class Integration {
 public:
  Integration(const Integrand& f, const std::vector<T>& parameters, Accuracy accuracy)
      : f_(f),
        parameters_(parameters),
        accuracy_(accuracy),
        outputs_(f.body().output_count()),
        allowed_(outputs_) {}

  std::vector<T> run(std::vector<Panel<T>> panels) {
    panels_ = std::move(panels);
    survey(panels_);
    const std::size_t budget = panels_.size() + 32 + std::size_t(accuracy_.bits) * accuracy_.bits;
    for (bool changed = true; changed;) {
      check_deadline();
      set_tolerances();
      set_most_nodes();
      if (f_.analytic()) try_ellipses();
      changed = panels_.size() < budget && split_worst();
    }
    return totals();
  }

 private:
  using Panels = std::vector<Panel<T>>;

  /// The integral of each output over a tail, or over (0, hi] by x = 1 / t.
  std::vector<T> by_growth(const Panel<T>& panel) const {
    std::vector<T> integrals(outputs_, T::unknown());
    const bool is_tail = panel.kind == Panel<T>::tail;
    const T start = is_tail ? abs(panel.lo) : 1 / panel.hi;
    if (!start.is_point() || !(start - 1).is_nonnegative()) return integrals;
    // Most tails are negligible at the first look.
    const Detail detail = is_tail && panel.depth == 0 ? Detail::rough : Detail::fine;
    const AsymptoticBound<T> t = AsymptoticBound<T>::variable(start, false, detail);
    const AsymptoticBound<T> x = is_tail ? t * (panel.lo.is_negative() ? -1 : 1) : 1 / t;
    const AsymptoticBound<T> factor = (is_tail ? AsymptoticBound<T>(1) : x * x) * panel.share;
    const std::vector<AsymptoticBound<T>> growths =
        derive_asymptotic_bounds(f_.body().in_parameters(), x, parameters_);
    for (std::size_t j = 0; j < outputs_; ++j) integrals[j] = (growths[j] * factor).integral();
    return integrals;
  }

  void survey_by_growth(Panel<T>& panel) const {
    std::vector<T> integrals = by_growth(panel);
    for (std::size_t j = 0; j < outputs_; ++j) {
      Estimate<T>& estimate = panel.estimates[j];
      if (integrals[j].regularity() <= estimate.plain.regularity() && estimate.error < infinity)
        continue;
      if (!integrals[j].is_defined()) continue;
      estimate.plain = meet(integrals[j], estimate.plain);
      estimate.error = estimate.plain.log2_width();
    }
  }

  /// Fills in the plain enclosures, and the sizes that a sample point suggests.
  void survey(Panels& panels) const {
    std::vector<T> xs;
    for (const Panel<T>& panel : panels) {
      if (panel.kind == Panel<T>::tail) continue;
      xs.push_back(hull(panel.lo, panel.hi));
      // Off centre, where an integrand is less apt to vanish.
      xs.push_back(meet((panel.lo + panel.length() * T::point(0.40625)).midpoint(), xs.back()));
    }
    const Columns<T> values = run_at<T>(f_.body().in_parameters(), {xs}, parameters_, accuracy_);
    std::size_t lane = 0;
    for (Panel<T>& panel : panels) {
      panel.estimates.assign(outputs_, {.plain = T::unknown(), .modulus = {}});
      if (panel.kind != Panel<T>::tail) {
        const T weight = panel.length() * panel.share;
        for (std::size_t j = 0; j < outputs_; ++j) {
          note(panel.estimates[j], weight * values[j][lane], weight * values[j][lane + 1]);
        }
        lane += 2;
      }
      const auto is_missing = [](const Estimate<T>& e) {
        return (e.error == infinity || !e.plain.is_smooth()) && !e.is_sample_undefined;
      };
      if (panel.kind != Panel<T>::inner && std::ranges::any_of(panel.estimates, is_missing)) {
        survey_by_growth(panel);
      }
    }
  }

  static void note(Estimate<T>& estimate, const T& plain, const T& sample) {
    estimate.plain = plain;
    estimate.is_sample_undefined = !sample.is_defined() || !sample.is_finite();
    if (estimate.is_sample_undefined) return;
    estimate.size = sample.log2_magnitude();
    estimate.noise = sample.log2_width();
    if (!plain.is_defined()) return;
    const double width = plain.log2_width();
    estimate.error = width <= estimate.noise + 0.25 ? no_size : width;
  }

  /// Whether more splitting is unlikely to give a first finite enclosure.
  bool should_abandon(const Panel<T>& panel, const Estimate<T>& estimate) const {
    const int max_depth = panel.kind == Panel<T>::inner ? 16 + accuracy_.bits / 2 : 7;
    return estimate.is_sample_undefined ||
           (estimate.error == infinity && (panel.is_final || panel.depth > max_depth));
  }

  void set_tolerances() {
    for (std::size_t j = 0; j < outputs_; ++j) {
      Tolerance<T> tolerance;
      for (const Panel<T>& panel : panels_) {
        const Estimate<T>& estimate = panel.estimates[j];
        tolerance.note(estimate.size, should_abandon(panel, estimate) ? infinity : estimate.noise);
      }
      allowed_[j] = tolerance.allowed(accuracy_);
    }
  }

  /// A long rule costs more to compute than to apply, so it pays only on many panels.
  void set_most_nodes() {
    const double cheap = std::clamp(accuracy_.bits / 2 + 8, 32, 192);
    const double share = accuracy_.bits / (panels_.size() < 16 ? 10.0 : 3.0);
    most_nodes_ = LegendreRule<T>::count_for(std::max(cheap, share));
  }

  /// By how many bits the panel's worst output misses its tolerance.
  double excess(const Panel<T>& panel) const {
    double worst = 0;
    for (std::size_t j = 0; j < outputs_; ++j) {
      const Estimate<T>& estimate = panel.estimates[j];
      if (estimate.error <= allowed_[j]) continue;
      if (estimate.error == infinity) return infinity;
      if (estimate.nodes_for(allowed_[j]) <= most_nodes_) continue;
      worst = std::max(worst, estimate.error - allowed_[j]);
    }
    return worst;
  }

  /// Tries the ellipse of radius 2^2 on new panels that need one, then larger ones, and where none
  /// will do that of radius 2^1.
  void try_ellipses() {
    std::vector<Panel<T>*> open;
    for (Panel<T>& panel : panels_) {
      if (panel.kind == Panel<T>::tail || panel.has_ellipses || !panel.share.is_point()) continue;
      if (excess(panel) == 0) continue;
      panel.has_ellipses = true;
      open.push_back(&panel);
    }
    try_ellipse(open, [](const Panel<T>&) { return 2; });
    if (std::same_as<T, ArbInterval>) widen_ellipses(open);
    std::erase_if(open, [&](const Panel<T>* panel) { return excess(*panel) == 0; });
    try_ellipse(open, [](const Panel<T>&) { return 1; });
  }

  /// A deep panel that lies by a kink has as much room as the one that it was cut from.
  void widen_ellipses(std::vector<Panel<T>*> panels) {
    const auto has_few = [&](const Panel<T>* panel) { return nodes_needed(*panel) <= few_nodes; };
    std::erase_if(panels, has_few);
    std::vector<Panel<T>*> deep = panels;
    std::erase_if(deep, [](const Panel<T>* panel) { return panel->depth < 8; });
    try_ellipse(deep, [](const Panel<T>& panel) { return panel.depth; });
    for (std::erase_if(panels, has_few); !panels.empty(); std::erase_if(panels, has_few)) {
      panels = try_ellipse(panels, [](const Panel<T>& panel) {
        return std::ranges::max_element(panel.estimates, {}, &Estimate<T>::radius)->radius * 5 / 4 +
               1;
      });
    }
  }

  /// Each output keeps the ellipse on which it needs fewer nodes. Returns the panels that gained.
  template <class Radius>
  std::vector<Panel<T>*> try_ellipse(const std::vector<Panel<T>*>& panels, Radius radius_of) {
    if (panels.empty()) return {};
    std::vector<int> radii(panels.size());
    Columns<T> rectangles(3, std::vector<T>(panels.size()));
    for (std::size_t i = 0; i < panels.size(); ++i) {
      radii[i] = std::min(radius_of(*panels[i]), max_radius);
      // The semi-axes on a panel of length 1, the longer one rounded up.
      const double r = std::ldexp(1.0, radii[i]), major = (r + std::max(1 / r, r * 0x1p-50)) / 4;
      const double minor = radii[i] < 25 ? (r - 1 / r) / 4 : r / 4;
      const T length = panels[i]->length();
      rectangles[0][i] = panels[i]->middle() + length * T::between(-major, major);
      rectangles[1][i] = length * T::between(0, minor);
      rectangles[2][i] = hull(panels[i]->lo, panels[i]->hi);
    }
    const Columns<T> moduli = run_at(f_.modulus(), std::move(rectangles), parameters_, {.bits = 6});
    std::vector<Panel<T>*> gainers;
    for (std::size_t i = 0; i < panels.size(); ++i) {
      const double before = nodes_needed(*panels[i]);
      const double factor = panels[i]->length().log2_magnitude() + std::log2(6) - 2 * radii[i];
      for (std::size_t j = 0; j < outputs_; ++j) {
        const T& modulus = moduli[j][i];
        if (!modulus.is_smooth()) continue;
        panels[i]->estimates[j].offer(radii[i], modulus, modulus.log2_magnitude() + factor,
                                      allowed_[j]);
      }
      if (nodes_needed(*panels[i]) < 0.9 * before) gainers.push_back(panels[i]);
    }
    return gainers;
  }

  /// Panels with no enclosure come first, and the deepest of them alone once they are deep, so that
  /// a true pole is given up on early.
  std::vector<std::size_t> worst_panels() const {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t i = 0; i < panels_.size(); ++i) {
      const double bits = panels_[i].is_final ? 0 : excess(panels_[i]);
      if (bits > 0) ranked.emplace_back(bits < infinity ? -bits : -1e12 - panels_[i].depth, i);
    }
    std::sort(ranked.begin(), ranked.end());
    const bool dive = !ranked.empty() && ranked[0].first < -1e12 - 6;
    const std::size_t count = dive ? 1 : std::max<std::size_t>(8, panels_.size() / 4);
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < std::min(count, ranked.size()); ++i)
      chosen.push_back(ranked[i].second);
    return chosen;
  }

  /// Rounding can leave the integrand undefined or overflowing very near an end.
  static bool spoils(const Panel<T>& whole, std::span<const Panel<T>> parts) {
    return std::ranges::any_of(parts, [&](const Panel<T>& part) {
      for (std::size_t j = 0; j < part.estimates.size(); ++j) {
        if (part.estimates[j].is_sample_undefined && whole.estimates[j].error < infinity)
          return true;
      }
      return false;
    });
  }

  bool split_worst() {
    const std::vector<std::size_t> chosen = worst_panels();
    Panels parts;
    std::vector<std::size_t> starts{0};
    for (const std::size_t i : chosen) {
      for (Panel<T>& part : panels_[i].split()) parts.push_back(std::move(part));
      starts.push_back(parts.size());
    }
    if (!parts.empty()) survey(parts);
    for (std::size_t k = 0; k < chosen.size(); ++k) {
      const auto own = std::span(parts).subspan(starts[k], starts[k + 1] - starts[k]);
      if (own.empty() || spoils(panels_[chosen[k]], own)) {
        panels_[chosen[k]].is_final = true;
        continue;
      }
      panels_[chosen[k]] = std::move(own.front());
      std::move(own.begin() + 1, own.end(), std::back_inserter(panels_));
    }
    return !chosen.empty();
  }

  /// Of the outputs that have an ellipse. It is 0 if their plain enclosures will do.
  double nodes_needed(const Panel<T>& panel) const {
    double needed = 0;
    for (std::size_t j = 0; j < outputs_; ++j) {
      const Estimate<T>& estimate = panel.estimates[j];
      if (estimate.radius == 0 || estimate.error <= allowed_[j]) continue;
      needed = std::max(needed, estimate.nodes_for(allowed_[j]));
    }
    return needed;
  }

  void apply_rules(std::span<Panel<T>> panels) const {
    std::vector<const LegendreRule<T>*> rules(panels.size());
    Columns<T> xs(1);
    for (std::size_t i = 0; i < panels.size(); ++i) {
      const double needed = std::min<double>(nodes_needed(panels[i]), most_nodes_);
      if (needed == 0) continue;
      rules[i] = &LegendreRule<T>::of(LegendreRule<T>::count_for(needed));
      rules[i]->append_nodes(panels[i].middle(), panels[i].length() * T::point(0.5), xs[0]);
    }
    const Columns<T> values = run_at<T>(f_.body().tape(), std::move(xs), parameters_, accuracy_);
    for (std::size_t i = 0, lane = 0; i < panels.size(); ++i) {
      if (rules[i] == nullptr) continue;
      const int count = static_cast<int>(rules[i]->weights.size());
      const T half = panels[i].length() * T::point(0.5);
      for (std::size_t j = 0; j < outputs_; ++j) {
        Estimate<T>& estimate = panels[i].estimates[j];
        if (estimate.radius == 0) continue;
        const T sum = dot(rules[i]->weights, std::span(values[j]).subspan(lane, count));
        const T error = estimate.modulus * error_factor(estimate.radius, count);
        estimate.plain = meet(estimate.plain, half * (sum + error));
      }
      lane += count;
    }
  }

  static T error_factor(int radius, int nodes) {
    const int exponent = static_cast<int>(std::max(-2.0 * radius * nodes, -0x1p30));
    return exponent > -1000 ? T::point(std::ldexp(6.0, exponent)) : 6 * powi(T(2), exponent);
  }

  std::vector<T> totals() {
    constexpr std::size_t batch = 64;
    for (std::size_t first = 0; first < panels_.size(); first += batch) {
      apply_rules(std::span(panels_).subspan(first, std::min(batch, panels_.size() - first)));
    }
    std::vector<T> results, parts(panels_.size());
    for (std::size_t j = 0; j < outputs_; ++j) {
      for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i] = std::move(panels_[i].estimates[j].plain);
      const T total = sum(parts);
      // A function can be defined everywhere and still not be integrable.
      results.push_back(total.is_finite() ? total : T::unknown());
    }
    return results;
  }

  const Integrand& f_;
  const std::vector<T>& parameters_;
  Accuracy accuracy_;
  std::size_t outputs_;
  int most_nodes_ = 0;
  std::vector<double> allowed_;
  Panels panels_;
};

}  // namespace

template <Enclosure T>
std::vector<T> integrate(const Integrand& f, const Limits<T>& limits,
                         const std::vector<T>& parameters, Accuracy accuracy) {
  std::vector<Panel<T>> panels = cover(limits);
  if (panels.empty()) return std::vector<T>(f.body().output_count(), T::unknown());
  return Integration<T>(f, parameters, accuracy).run(std::move(panels));
}

template std::vector<DoubleInterval> integrate(const Integrand&, const Limits<DoubleInterval>&,
                                               const std::vector<DoubleInterval>&, Accuracy);
template std::vector<ArbInterval> integrate(const Integrand&, const Limits<ArbInterval>&,
                                            const std::vector<ArbInterval>&, Accuracy);

}  // namespace lemmacert::arith
