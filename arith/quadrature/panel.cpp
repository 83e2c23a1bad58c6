#include "arith/quadrature/panel.h"

#include <algorithm>
#include <cmath>

namespace lemmacert::arith {
namespace {

/// Tails start at 2^4, and no panel is cut beyond 2^1000 or nearer to 0 than its inverse.
constexpr int first_cut = 4;
constexpr int last_cut = 1000;

template <class T>
bool is_before(const T& a, const T& b) {
  return (b - a).is_positive();
}

template <class T>
T power_of_two(int k) {
  return T::point(std::ldexp(1.0, k));
}

/// Steps towards a singular end by ever more powers of 2.
template <class T>
std::vector<Panel<T>> approach_end(const Panel<T>& panel) {
  const bool is_tail = panel.kind == Panel<T>::tail;
  T cut = is_tail ? panel.lo : panel.hi;
  if (std::abs(cut.log2_magnitude()) + panel.depth >= last_cut) return {};
  std::vector<Panel<T>> parts;
  for (int step = 0; step <= panel.depth; ++step) {
    const T next = (cut * power_of_two<T>(is_tail ? 1 : -1)).midpoint();
    const bool rising = is_before(cut, next);
    parts.push_back({Panel<T>::inner, rising ? cut : next, rising ? next : cut, panel.share});
    cut = next;
  }
  parts.push_back({panel.kind, is_tail ? cut : T(0), cut, panel.share, panel.depth + 1});
  return parts;
}

/// Adds the cuts that `all` holds among 0 and the powers of 2 up to past the others.
template <class T>
void add_scales(std::vector<T>& cuts, const T& all) {
  double reach = first_cut;
  for (const T& cut : cuts) reach = std::max(reach, cut.log2_magnitude() + 1);
  if (all.contains(0)) cuts.emplace_back(0);
  for (int k = 1; k <= std::min<double>(reach, last_cut); ++k) {
    for (const T& cut : {power_of_two<T>(k), -power_of_two<T>(k)}) {
      if (all.contains(cut)) cuts.push_back(cut);
    }
  }
}

/// Adds a first cut after 0 whose inverse is exact, as growth needs.
template <class T>
void add_first_cut(std::vector<T>& cuts, const T& all) {
  double nearest = 0;
  for (const T& cut : cuts) {
    if (cut.is_positive()) nearest = std::min(nearest, std::floor(cut.log2_magnitude() - 0.01));
  }
  const T cut = power_of_two<T>(static_cast<int>(std::max<double>(nearest, -last_cut)));
  if (all.contains(cut)) cuts.push_back(cut);
}

}  // namespace

/// Halves, or quarters where no ellipse fits, which shows a singularity nearby.
template <class T>
std::vector<Panel<T>> Panel<T>::split() const {
  if (kind != inner) return approach_end(*this);
  const auto has_radius = [](const Estimate<T>& estimate) { return estimate.radius > 0; };
  const int levels = std::ranges::any_of(estimates, has_radius) ? 1 : 2;
  const T step = length() * power_of_two<T>(-levels);
  std::vector<Panel> parts;
  T from = lo;
  for (int k = 1; k <= 1 << levels; ++k) {
    const T to = k == 1 << levels ? hi : (from + step).midpoint();
    if (!is_before(from, to)) return {};
    parts.push_back({inner, from, to, share, depth + levels});
    from = to;
  }
  return parts;
}

template <Enclosure T>
std::vector<Panel<T>> cover(const Limits<T>& limits) {
  const T whole_line = T::unknown().with_regularity(Regularity::smooth);
  const T lo = limits.lo ? limits.lo->with_regularity(Regularity::smooth) : whole_line;
  const T hi = limits.hi ? limits.hi->with_regularity(Regularity::smooth) : whole_line;
  const bool is_bounded = limits.lo && limits.hi;
  if (is_bounded && is_before(hi, lo)) return {};
  const T all = is_bounded ? hull(lo, hi) : limits.lo ? max(lo, hi) : min(lo, hi);
  if (limits.open && !all.is_nonnegative()) return {};

  std::vector<T> cuts;
  for (const T& end : {lower(lo), upper(lo), lower(hi), upper(hi)}) {
    if (end.is_finite()) cuts.push_back(end);
  }
  if (all.log2_width() > first_cut) add_scales(cuts, all);
  if (limits.open) add_first_cut(cuts, all);
  std::sort(cuts.begin(), cuts.end(), is_before<T>);
  const auto same = [](const T& a, const T& b) { return a.contains(b); };
  cuts.erase(std::unique(cuts.begin(), cuts.end(), same), cuts.end());
  if (all.is_point()) cuts.push_back(all);

  // Overlapping limits may be in either order.
  const T unsure = T::between(is_bounded && !(hi - lo).is_nonnegative() ? -1 : 0, 1);
  const auto share = [&](const T& from, const T& to) {
    const bool after_lo = !limits.lo || (from - lo).is_nonnegative();
    return after_lo && (!limits.hi || (hi - to).is_nonnegative()) ? T(1) : unsure;
  };
  std::vector<Panel<T>> panels;
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    const auto kind = limits.open && cuts[i].is_zero() ? Panel<T>::open_end : Panel<T>::inner;
    panels.push_back({kind, cuts[i], cuts[i + 1], share(cuts[i], cuts[i + 1])});
  }
  if (!min(all, T(0)).is_finite()) {
    if (!cuts.front().is_negative()) return {};
    panels.push_back({Panel<T>::tail, cuts.front(), 0, share(whole_line, cuts.front())});
  }
  if (!max(all, T(0)).is_finite()) {
    if (!cuts.back().is_positive()) return {};
    panels.push_back({Panel<T>::tail, cuts.back(), 0, share(cuts.back(), whole_line)});
  }
  return panels;
}

template struct Panel<DoubleInterval>;
template struct Panel<ArbInterval>;
template std::vector<Panel<DoubleInterval>> cover(const Limits<DoubleInterval>&);
template std::vector<Panel<ArbInterval>> cover(const Limits<ArbInterval>&);

}  // namespace lemmacert::arith
