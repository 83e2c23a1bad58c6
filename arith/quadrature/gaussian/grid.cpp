#include "arith/quadrature/gaussian/grid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lemmacert::arith::gaussian {
namespace {

/// Past this, adaptive quadrature is the better way.
constexpr double max_nodes_per_bit = 400;

/// The window is this much wider than the tails need, for the body is larger off the axis.
constexpr int rim_guard_bits = 10;

/// Rounded down to 6 significant bits, so that its multiples are exact.
double short_double(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  return std::ldexp(std::floor(mantissa * 64), exponent - 6);
}

}  // namespace

template <class T>
std::optional<Grid<T>> Grid<T>::of(const GaussianIntegrand& body, const Region<T>& region) {
  Grid grid;
  grid.centre_ = region.mean.midpoint();
  grid.bits_ = region.bits;
  const long coarse = StripBounds<T>::precision(region);
  grid.precision_ = std::max<long>(working_precision(), region.bits) + coarse - 64;

  const PrecisionScope scope(coarse);
  Region<T> wider = region;
  wider.bits += rim_guard_bits;
  const std::optional<StripBounds<T>> survey = StripBounds<T>::of(body, wider);
  const double deviation = region.deviation.lo();
  if (!survey || !std::isnormal(deviation)) return std::nullopt;
  const double log2_tolerance = survey->log2_scale() - region.bits;
  const auto nats = [&](const Strip& strip) {
    const double bits = survey->mean(strip).log2_magnitude() - log2_tolerance;
    return (std::max<double>(bits, region.bits) + 2) * std::numbers::ln2;
  };
  const auto step_for = [&](const Strip& strip) {
    const double loss = std::pow(strip.height / deviation, 2) / 2;
    return std::min(2 * std::numbers::pi * strip.height / (nats(strip) + loss), 0.875 * deviation);
  };
  // No step makes up for a strip that is too large at the rims.
  const double log2_rims = std::max(
      log2_tolerance, survey->rims(survey->axis()).log2_magnitude() + std::log2(deviation) + 4);
  const auto score = [&](const Strip& strip) {
    const double excess =
        survey->rims(strip).log2_magnitude() + std::log2(strip.height) - log2_rims;
    return std::log2(step_for(strip)) - std::max(excess, 0.0);
  };
  const double axis_nats = nats(survey->axis());
  const double least_step = (survey->cells().back() - survey->cells().front()).hi() /
                            (max_nodes_per_bit * std::max(region.bits, 64));
  const auto strip = survey->best_strip(least_step * axis_nats / (2 * std::numbers::pi),
                                        deviation * std::sqrt(2 * axis_nats), false, score);
  if (!strip) return std::nullopt;
  const double step = step_for(*strip);
  if (!(step >= least_step) || !grid.lay_out(*survey, short_double(step))) return std::nullopt;
  grid.bound_errors(*survey, *strip, region);
  // Neither a relative nor an absolute accuracy is near: another method may do better.
  if (grid.errors_[0].log2_magnitude() > std::max(survey->log2_scale(), 0.0) - region.bits / 2.0)
    return std::nullopt;
  if (body.parameter_count() == 0) {
    grid.samples_ = grid.sample(body, {}, region.order);
    if (!grid.samples_) return std::nullopt;
  }
  return grid;
}

/// Puts the short sides of the rectangle in the rims.
template <class T>
bool Grid<T>::lay_out(const StripBounds<T>& survey, double step) {
  step_ = step;
  const T h = T::point(step), half = T::point(0.5);
  const T left = (survey.cells().front() - centre_) / h + half;
  const T right = (survey.cells().back() - centre_) / h - half;
  first_ = std::lround(std::floor(left.hi() - 0.01));
  last_ = std::lround(std::ceil(right.lo() + 0.01));
  const auto side = [&](long j, double offset) {
    return centre_ + h * T::point(static_cast<double>(j) + offset);
  };
  return first_ <= 0 && last_ >= 0 && survey.is_in_rim(-1, side(first_, -0.5)) &&
         survey.is_in_rim(1, side(last_, 0.5));
}

template <class T>
void Grid<T>::bound_errors(const StripBounds<T>& survey, const Strip& strip,
                           const Region<T>& region) {
  const T height = T::point(strip.height), deviation = lower(region.deviation);
  const T decay = 2 * T::pi() * height / T::point(step_);
  const T rise = exp(sqr(height / deviation) / 2 - decay);
  // On a short side the exponent is convex in |y|, so greatest at an end.
  const T contour = 2 * rise * survey.mean(strip) / (1 - exp(-decay)) +
                    2 * height * max(rise, T(1)) * survey.rims(strip);
  const T window = hull(survey.cells().front(), survey.cells().back());
  const T widest = (upper(abs(window - region.mean)) + height) / deviation;
  for (int k = 0; k <= region.order; ++k) {
    const T error = contour * powi((widest + sqrt(T(k))) / deviation, k) + survey.tails(k);
    errors_.push_back(error.symmetric().with_regularity(Regularity::smooth));
  }
}

template <class T>
std::optional<Samples<T>> Grid<T>::sample(const GaussianIntegrand& body,
                                          const std::vector<T>& parameters, int order) const {
  const PrecisionScope scope(precision_);
  Columns<T> inputs(1);
  inputs[0].reserve(last_ - first_ + 1);
  for (long j = first_; j <= last_; ++j) {
    inputs[0].push_back(centre_ + T::point(static_cast<double>(j) * step_));
  }
  for (const T& parameter : parameters) inputs.push_back({parameter});
  const std::vector<T> values = std::move(body.tape().run(inputs, {bits_})[0]);
  const auto is_usable = [](const T& value) { return value.is_defined() && value.is_finite(); };
  if (!std::ranges::all_of(values, is_usable)) return std::nullopt;
  return Samples<T>(values, first_, step_, order);
}

template <class T>
std::vector<T> Grid<T>::run(const GaussianIntegrand& body, const T& mean, const T& variance,
                            const std::vector<T>& parameters, int order) const {
  const std::optional<Samples<T>> fresh = samples_ ? std::nullopt : sample(body, parameters, 0);
  if (!samples_ && !fresh) return std::vector<T>(order + 1, T::unknown());
  std::vector<T> result = (samples_ ? *samples_ : *fresh).sums(mean - centre_, variance, order);
  for (int k = 0; k <= order; ++k) result[k] += errors_[k];
  return result;
}

template <class T>
std::size_t Grid<T>::bytes() const {
  return sizeof(T) * errors_.size() + (samples_ ? samples_->bytes() : 0);
}

template class Grid<DoubleInterval>;
template class Grid<ArbInterval>;

}  // namespace lemmacert::arith::gaussian
