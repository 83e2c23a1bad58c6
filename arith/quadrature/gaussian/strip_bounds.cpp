#include "arith/quadrature/gaussian/strip_bounds.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "arith/asymptotics/asymptotic_bound.h"
#include "arith/deadline.h"
#include "arith/interval/dot.h"

namespace lemmacert::arith::gaussian {
namespace {

/// Enough for the operators in a body, when only its size is wanted.
constexpr Accuracy rough{16};

/// Runs a tape on cells of its first input, and cuts up those on which it is not smooth.
template <class T>
class SizeSearch {
 public:
  SizeSearch(Tape tape, Columns<T> inputs, double log2_finest)
      : tape_(std::move(tape)), inputs_(std::move(inputs)), log2_finest_(log2_finest) {}

  /// Symmetric enclosures. It goes depth first, so that a true singularity ends it early.
  std::optional<std::vector<T>> on(const std::vector<T>& cells) {
    if (--runs_left_ < 0) return std::nullopt;
    std::vector<T> values = run(cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool is_bounded = values[i].is_smooth() && values[i].is_finite();
      if (!is_bounded && cells[i].log2_width() <= log2_finest_) return std::nullopt;
      const std::optional<T> size = is_bounded ? values[i].symmetric() : in_pieces(cells[i], 4);
      if (!size) return std::nullopt;
      values[i] = *size;
    }
    return values;
  }

  /// Cuts up the cells whose size is far above both a harmless one and that at their middle. Where
  /// large factors cancel, the logarithm of that excess is about proportional to the width.
  void sharpen(const std::vector<T>& cells, const std::vector<double>& log2_harmless,
               std::vector<T>& sizes) {
    std::vector<std::size_t> suspects;
    std::vector<T> middles;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (sizes[i].log2_magnitude() <= log2_harmless[i]) continue;
      suspects.push_back(i);
      middles.push_back(cells[i].midpoint());
    }
    if (suspects.empty()) return;
    middles = run(middles);
    for (std::size_t k = 0; const std::size_t i : suspects) {
      const double fair = std::max(middles[k++].log2_magnitude(), log2_harmless[i] - 4);
      const double count = std::min((sizes[i].log2_magnitude() - fair) / 3, 256.0);
      if (!(count >= 2)) continue;
      sizes[i] = meet(sizes[i], in_pieces(cells[i], static_cast<int>(count)).value_or(sizes[i]));
    }
  }

 private:
  std::vector<T> run(const std::vector<T>& cells) {
    inputs_[0] = cells;
    return std::move(tape_.run(inputs_, rough)[0]);
  }

  std::optional<T> in_pieces(const T& cell, int count) {
    if (!cell.is_finite()) return std::nullopt;
    const T start = lower(cell), step = (upper(cell) - start) / count;
    std::vector<T> pieces;
    pieces.reserve(count);
    for (int i = 0; i < count; ++i) pieces.push_back(start + step * T::between(i, i + 1));
    const std::optional<std::vector<T>> parts = on(pieces);
    if (!parts) return std::nullopt;
    T size;
    for (const T& part : *parts) size = hull(size, part);
    return size;
  }

  Tape tape_;
  Columns<T> inputs_;
  double log2_finest_;
  int runs_left_ = 200;
};

template <class T>
Columns<T> inputs_for(const std::vector<T>& parameters) {
  Columns<T> inputs(1);
  for (const T& parameter : parameters) inputs.push_back({parameter});
  return inputs;
}

}  // namespace

template <class T>
StripBounds<T>::StripBounds(const GaussianIntegrand& body, const Region<T>& region)
    : body_(&body), region_(region), deviation_(upper(region.deviation)) {}

template <class T>
long StripBounds<T>::precision(const Region<T>& region) {
  const double spread = region.mean.log2_magnitude() - region.deviation.log2_magnitude();
  return spread > 32 ? 32 + std::lround(std::min(spread, 1e6)) : 64;
}

/// The window grows towards a heavy tail for as long as the body can be bounded there.
template <class T>
std::optional<StripBounds<T>> StripBounds<T>::of(const GaussianIntegrand& body,
                                                 const Region<T>& region) {
  const double least = std::max(std::sqrt(2 * std::numbers::ln2 * region.bits),
                                std::sqrt(2.0 * region.order + 1) + 1);
  const int first = static_cast<int>(std::ceil(least)), last = first + 160;
  std::optional<StripBounds> best;
  int reach[] = {first, first};
  std::optional<T> tail[2];
  for (bool grows = true; grows;) {
    check_deadline();
    StripBounds survey(body, region);
    survey.lay_out(reach[0], reach[1]);
    survey.estimate_scale();
    for (const int side : {0, 1}) {
      if (!tail[side]) tail[side] = survey.tail(2 * side - 1, reach[side]);
      if (!tail[side]) return best;
    }
    std::optional<std::vector<T>> sizes = survey.window_sizes(survey.cells_, 0);
    if (!sizes) return best;
    survey.axis_.sizes = std::move(*sizes);
    survey.tail_ = *tail[0] + *tail[1];
    grows = false;
    for (const int side : {0, 1}) {
      const double excess = tail[side]->log2_magnitude() - (survey.log2_scale_ - region.bits);
      if (excess <= 2 || reach[side] >= last || tail[side]->is_zero()) continue;
      reach[side] += static_cast<int>(std::min(1.5 + excess / reach[side], 1.0 * reach[side]));
      tail[side].reset();
      grows = true;
    }
    if (survey.tail_.is_finite()) best = std::move(survey);
  }
  return best;
}

template <class T>
T StripBounds<T>::edge(int direction, const T& deviations) const {
  const T distance = deviation_ * deviations;
  return direction > 0 ? upper(region_.mean) + distance : lower(region_.mean) - distance;
}

template <class T>
bool StripBounds<T>::is_in_rim(int direction, const T& x) const {
  const int reach = direction > 0 ? right_ : left_;
  return ((x - edge(direction, reach)) * direction).is_nonnegative() &&
         ((x - edge(direction, reach + 1)) * direction).is_nonpositive();
}

template <class T>
std::optional<std::vector<T>> StripBounds<T>::sizes(
    const std::vector<T>& cells, double height, const std::vector<double>& log2_harmless) const {
  Columns<T> inputs = inputs_for(region_.parameters);
  if (height > 0) inputs.push_back({T::between(0, height)});
  const double log2_finest =
      height > 0 ? std::log2(height) - 1.5 : std::min(deviation_.log2_magnitude(), 0.0) - 8;
  SizeSearch<T> search(height > 0 ? body_->off_axis() : body_->tape(), std::move(inputs),
                       log2_finest);
  std::optional<std::vector<T>> result = search.on(cells);
  if (result) search.sharpen(cells, log2_harmless, *result);
  // Off the axis, each of two parts was bounded.
  if (result && height > 0) {
    for (T& size : *result) size *= T::point(1.4375);
  }
  return result;
}

template <class T>
std::optional<std::vector<T>> StripBounds<T>::window_sizes(const std::vector<T>& cells,
                                                           double height) const {
  return sizes(cells, height, std::vector(cells.size(), log2_scale_ + 8));
}

/// A cell that starts i deviations out has a mass of at most exp(-i^2 / 2) / 2.
template <class T>
void StripBounds<T>::lay_out(int left, int right) {
  left_ = left;
  right_ = right;
  std::vector<T> beyond{T::point(0.5)};
  T ratio = exp(T::point(-0.5));
  for (const T factor = ratio * ratio; std::ssize(beyond) <= std::max(left, right);
       ratio *= factor) {
    beyond.push_back(beyond.back() * ratio);
  }
  const T low = lower(region_.mean), high = upper(region_.mean);
  for (int i = left; i >= 0; --i) {
    cells_.push_back(low - deviation_ * T::between(i, i + 1));
    masses_.push_back(beyond[i]);
  }
  cells_.push_back(region_.mean);
  masses_.push_back(1);
  for (int i = 0; i <= right; ++i) {
    cells_.push_back(high + deviation_ * T::between(i, i + 1));
    masses_.push_back(beyond[i]);
  }
}

template <class T>
void StripBounds<T>::estimate_scale() {
  Columns<T> inputs = inputs_for(region_.parameters);
  for (const T& cell : cells_) inputs[0].push_back(cell.midpoint());
  const std::vector<T> samples = std::move(body_->tape().run(inputs, rough)[0]);
  const double narrowing = std::max((region_.deviation / deviation_).lo(), 0.5);
  const double spread = std::exp2(region_.mean.log2_width() - deviation_.log2_magnitude());

  constexpr double infinity = std::numeric_limits<double>::infinity();
  double peak[] = {-infinity, -infinity};  // For the least and the greatest mean.
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (!samples[i].is_finite()) continue;
    const double size = samples[i].log2_magnitude();
    const double index = static_cast<double>(i) - left_ - 1;
    const double position = index == 0 ? 0 : index + std::copysign(spread - 1, index) / 2;
    for (const int end : {0, 1}) {
      const double z = (position - (end - 0.5) * std::min(spread, 2.0)) / narrowing;
      peak[end] = std::max(peak[end], size - z * z / 2 * std::numbers::log2e);
    }
  }
  log2_scale_ = std::isfinite(peak[0] + peak[1]) ? std::min(peak[0], peak[1]) : 0;
}

/// From z0 = reach on, (z + sqrt(k))^k <= (z0 + sqrt(k))^k exp(drift (z - z0)) for every k up to
/// the order. This bounds the integral of |g| exp(drift (z - z0)) pdf(z): by cells of doubling
/// width, on each of which z - drift >= 1, until the envelope of g takes over.
template <class T>
std::optional<T> StripBounds<T>::tail(int direction, int reach) const {
  const T drift = T(region_.order) / (reach + sqrt(T(region_.order)));
  std::vector<T> gaps, masses;
  T z = reach, step = 1, start = 1;
  for (int attempt = 0; attempt < 6; ++attempt) {
    for (; !(edge(direction, z) * direction - start).is_nonnegative(); step *= 2) {
      if (gaps.size() > 2000 || !z.is_finite()) return std::nullopt;
      const T next = upper(z + step);
      gaps.push_back(edge(direction, hull(z, next)));
      masses.push_back(exp(z * (drift - z / 2)));
      z = next;
    }
    if (const std::optional<T> far = far_tail(direction, z, drift)) {
      std::vector<double> harmless;
      harmless.reserve(masses.size());
      for (const T& mass : masses)
        harmless.push_back(log2_scale_ - region_.bits - mass.log2_magnitude());
      const std::optional<std::vector<T>> near = sizes(gaps, 0, harmless);
      if (!near) return std::nullopt;
      return (dot(*near, masses) + *far).symmetric() * exp(-drift * reach);
    }
    start = edge(direction, z) * (4 * direction);
  }
  return std::nullopt;
}

/// With t^p bounded by its tangent exponential, the logarithm of the envelope times the weight is
/// concave in z. If it falls at the start, the integral is at most its value over that slope.
template <class T>
std::optional<T> StripBounds<T>::far_tail(int direction, const T& z, const T& drift) const {
  const T t = edge(direction, z) * direction;
  const auto found = envelopes(body_->tape(), region_.parameters, direction, lower(t))[0];
  if (!found || found->regularity != Regularity::smooth) return std::nullopt;
  const auto& [scale, power, linear, quadratic, regularity] = *found;
  const T fall = z - drift - deviation_ * (max(power, T(0)) / t + linear + 2 * quadratic * t);
  if (!fall.is_positive() || !(1 - 2 * quadratic * sqr(deviation_)).is_positive()) {
    return std::nullopt;
  }
  return scale * exp(power * log(t) + t * (linear + quadratic * t) + z * (drift - z / 2)) / fall;
}

template <class T>
T StripBounds<T>::mean(const Strip& strip) const {
  return dot(strip.sizes, masses_);
}

template <class T>
T StripBounds<T>::root_mean_square(const Strip& strip) const {
  // Scaled by the mean, so that squares of doubles stay in range.
  T unit = upper(mean(strip));
  if (!unit.is_positive()) return unit;
  std::vector<T> squares;
  for (const T& size : strip.sizes) {
    const T ratio = size / unit;
    squares.push_back(ratio * ratio);
  }
  return (unit * sqrt(upper(dot(squares, masses_)))).symmetric();
}

template <class T>
T StripBounds<T>::rims(const Strip& strip) const {
  return (strip.sizes.front() * masses_.front() + strip.sizes.back() * masses_.back()) / deviation_;
}

template <class T>
T StripBounds<T>::hermite_factor(int k) const {
  return (std::max(left_, right_) + sqrt(T(k))) / deviation_;
}

/// Neighbouring cells are bounded together while that is likely to cost little: where the strip is
/// high or the mass small, and the body does not grow much. The middle goes first, on its own,
/// since most strips that fail, fail there.
template <class T>
auto StripBounds<T>::strip_of(double height, bool widened) const -> std::optional<Strip> {
  const T margin = widened ? T::between(-height, height) : T(0);
  const int middle = left_ + 1;
  const std::optional<std::vector<T>> core = window_sizes({cells_[middle] + margin}, height);
  if (!core) return std::nullopt;

  const double least_count = height / deviation_.hi() / (widened ? 1 : 2);
  std::vector<T> groups;
  std::vector<std::size_t> group_of(cells_.size());
  for (const int direction : {-1, 1}) {
    double room = 0, log2_limit = 0;
    for (int i = middle + direction; i >= 0 && i < std::ssize(cells_); i += direction) {
      const double log2_size = axis_.sizes[i].log2_magnitude();
      if (--room < 1 || log2_size > log2_limit) {
        groups.push_back(cells_[i] + margin);
        room = std::max<double>(least_count, std::floor(std::abs(i - middle) / 2.0));
        log2_limit = std::max(log2_size + 2, log2_scale_ - 8 - masses_[i].log2_magnitude());
      } else {
        groups.back() = hull(groups.back(), cells_[i] + margin);
      }
      group_of[i] = groups.size() - 1;
    }
  }
  const std::optional<std::vector<T>> found = window_sizes(groups, height);
  if (!found) return std::nullopt;
  Strip strip{height, {}};
  for (const std::size_t group : group_of) strip.sizes.push_back((*found)[group]);
  strip.sizes[middle] = (*core)[0];
  return strip;
}

template <class T>
auto StripBounds<T>::best_strip(double least, double most, bool widened,
                                const std::function<double(const Strip&)>& score) const
    -> std::optional<Strip> {
  std::optional<Strip> best;
  double best_score = 0;
  const auto improves = [&](double height) {
    check_deadline();
    // No strip has smaller sizes than the axis.
    if (best && score({height, axis_.sizes}) <= best_score) return false;
    std::optional<Strip> strip = strip_of(height, widened);
    if (!strip) return false;
    const double value = score(*strip);
    if (best && value <= best_score) return false;
    best = std::move(strip);
    best_score = value;
    return true;
  };
  if (!std::isnormal(most)) return std::nullopt;
  double height = std::ldexp(1, std::ilogb(most));
  for (int failures = 0; height >= least && failures < 24;) {
    const bool improved = improves(height);
    if (best && !improved) break;
    if (!improved) ++failures;
    height = !best && height >= 8 ? std::max(height / 8, 2.0) : height / 2;
  }
  if (best) improves(best->height * 1.375);
  return best;
}

template class StripBounds<DoubleInterval>;
template class StripBounds<ArbInterval>;

}  // namespace lemmacert::arith::gaussian
