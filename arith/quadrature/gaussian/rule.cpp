#include "arith/quadrature/gaussian/rule.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arith/interval/dot.h"
#include "arith/quadrature/gaussian/coarse.h"

namespace lemmacert::arith::gaussian {
namespace {

constexpr int max_box_terms = 12;
constexpr int max_point_mass_terms = 24;
/// Below this variance, Hermite weights cancel more than the derivatives of g cost.
constexpr double small_variance = 0x1p-10;
/// Below this one, a grid serves too few means to be worth making.
constexpr double tiny_variance = 0x1p-16;

double width(const DoubleInterval& x) { return x.hi() - x.lo(); }
double width(const ArbInterval& x) { return std::exp2(x.log2_width()); }

/// Whether the box of laws is at most `relative` wide, against the scale of the law itself.
template <class T>
bool is_within(const Box<T>& box, double relative) {
  const double variance = box.variance.lo();
  return variance > 0 && width(box.variance) <= relative * variance &&
         width(box.mean) <= relative * std::sqrt(variance);
}

/// The coefficients of exp(d t + e t^2 / 2), up to t^last.
template <class T>
std::vector<T> heat_coefficients(const T& d, const T& d_squared, const T& e, int last) {
  std::vector<T> c{T(1), d, (d_squared + e) / 2};
  c.reserve(last + 1);
  for (int j = 3; j <= last; ++j) c.push_back((d * c[j - 1] + e * c[j - 2]) / j);
  return c;
}

template <class T>
bool is_bounded(const std::vector<T>& values) {
  return std::ranges::all_of(values, [](const T& x) { return x.is_defined() && x.is_finite(); });
}

}  // namespace

template <class T>
Rule<T>::Rule(const GaussianIntegrand& body, int order, Accuracy accuracy)
    : body_(body),
      order_(order),
      bits_(std::clamp<long>(accuracy.bits, 12, std::same_as<T, DoubleInterval> ? 52 : 1 << 20)),
      tables_(body) {}

template <class T>
std::vector<T> Rule<T>::unknown(int order) const {
  return std::vector<T>(order + 1, T::unknown());
}

template <class T>
std::vector<T> Rule<T>::run(const Box<T>& box) {
  Regularity regularity = std::min(box.mean.regularity(), box.variance.regularity());
  for (const T& parameter : box.parameters) {
    regularity = std::min(regularity, parameter.regularity());
  }
  if (regularity == Regularity::unknown || !box.variance.is_nonnegative()) return unknown(order_);
  if (regularity != Regularity::smooth) {
    Box<T> smooth = box;
    smooth.mean = box.mean.with_regularity(Regularity::smooth);
    smooth.variance = box.variance.with_regularity(Regularity::smooth);
    for (T& parameter : smooth.parameters)
      parameter = parameter.with_regularity(Regularity::smooth);
    std::vector<T> result = run(smooth);
    for (T& value : result) value = value.with_regularity(std::min(value.regularity(), regularity));
    return result;
  }
  if (!box.mean.is_finite() || !box.variance.is_finite()) return coarsely(box);
  return on_finite_box(box);
}

template <class T>
std::vector<T> Rule<T>::on_finite_box(const Box<T>& box) {
  const bool is_thin = is_within(box, 0x1p-36);
  const double small = is_thin && order_ == 0 ? tiny_variance : small_variance;
  if (box.variance.hi() <= std::max(small, width(box.mean) * width(box.mean) / 16)) {
    if (std::optional<std::vector<T>> result = from_point_mass(box, is_thin)) return *result;
  }
  return is_thin ? on_thin_law(box, order_) : from_centre(box);
}

template <class T>
std::vector<T> Rule<T>::on_thin_law(const Box<T>& box, int order) {
  // Each derivative cancels a factor of the deviation, which ArbInterval can make up for.
  int guard = 0;
  if (std::same_as<T, ArbInterval> && box.variance.hi() < small_variance) {
    guard = order * static_cast<int>(std::min(-box.variance.log2_magnitude() / 2, 1000.0));
  }
  const PrecisionScope scope(working_precision() + guard);
  const Grid<T>* grid = tables_.grid(box, bits_ + guard, order);
  return grid ? grid->run(body_, box.mean, box.variance, box.parameters, order) : unknown(order);
}

/// The remainder should be small beside the change of D_k over the box, or beside the accuracy.
/// The highest derivative serves as a remainder itself, and may be rougher.
template <class T>
auto Rule<T>::plan(const Bounds<T>& bounds, const Box<T>& box, bool from_zero, int max_terms) const
    -> Expansion {
  const std::vector<double> size =
      bounds.estimates(order_ + max_terms, from_zero ? 0 : box.variance.lo());
  const double d = width(box.mean) / 2, spread = width(box.variance) / 2;
  const double e = from_zero ? box.variance.hi() : spread;
  const std::vector<double> c = heat_coefficients(d, d * d, e, max_terms);
  const double accuracy = std::ldexp(1, -bits_ - 6);
  const auto excess = [&](int k, int terms, double fraction) {
    const double change = d * size[k + 1] + spread / 2 * size[k + 2];
    const double noise = accuracy * (from_zero ? c[2] * size[k + 2] : size[k]);
    const double remainder = c[terms] * size[k + terms];
    return remainder == 0 && c[2] == 0 ? 0 : (remainder + 0x1p-1000) / (fraction * change + noise);
  };
  Expansion best{2, std::numeric_limits<double>::infinity()};
  for (int terms = 2; terms <= max_terms && best.excess > 1; terms += 2) {
    const double worst = std::max(excess(0, terms, 0x1p-12), excess(order_, terms, 0x1p-6));
    if (worst < best.excess) best = {terms, worst, c[terms] * size[terms] < 1};
  }
  return best;
}

/// `bounds` are those of D_terms and on.
template <class T>
std::vector<T> Rule<T>::shifted(const std::vector<T>& centre, const std::vector<T>& bounds,
                                const T& mean_shift, const T& variance_shift, int terms) const {
  const std::vector<T> c = heat_coefficients(mean_shift, sqr(mean_shift), variance_shift, terms);
  const T d = mean_shift.symmetric();
  const T last = heat_coefficients(d, d * d, variance_shift.symmetric(), terms).back();
  std::vector<T> result;
  for (int k = 0; k <= order_; ++k) {
    result.push_back(dot(std::span(c).first(terms), std::span(centre).subspan(k, terms)) +
                     last * bounds[k]);
  }
  return result;
}

template <class T>
std::optional<std::vector<T>> Rule<T>::from_point_mass(const Box<T>& box, bool is_thin) {
  const Box<T> down_to_zero{box.mean, hull(T(0), box.variance), box.parameters};
  const int max_terms = width(box.mean) > 0x1p-20 ? max_box_terms : max_point_mass_terms;
  const Bounds<T>* bounds = tables_.bounds(down_to_zero, order_ + max_terms);
  if (!bounds) return std::nullopt;
  const Expansion expansion = plan(*bounds, box, true, max_terms);
  if (!expansion.is_of_use) return std::nullopt;
  if (expansion.excess > 1 &&
      (is_thin || expansion.excess > 16 * plan(*bounds, box, false, max_box_terms).excess)) {
    return std::nullopt;
  }
  const int terms = expansion.terms;
  std::vector<T> inputs{box.mean.midpoint()};
  inputs.insert(inputs.end(), box.parameters.begin(), box.parameters.end());
  const std::vector<T> centre = body_.derivatives(order_ + terms - 1).run_once(inputs, {bits_});
  std::vector<T> result = shifted(centre, bounds->enclosures(terms, order_ + terms, T(0)),
                                  box.mean - inputs[0], box.variance, terms);
  if (!centre[0].is_smooth() || !is_bounded(result)) return std::nullopt;
  if (expansion.excess > 1) result[0] = meet(result[0], coarsely(box)[0]);
  return result;
}

template <class T>
std::vector<T> Rule<T>::from_centre(const Box<T>& box) {
  const bool is_narrow = is_within(box, 0.25);
  const Bounds<T>* found = tables_.bounds(box, order_ + max_box_terms);
  if (!found) return is_narrow ? unknown(order_) : coarsely(box);
  const Expansion expansion = plan(*found, box, false, max_box_terms);
  const int terms = expansion.is_of_use && !box.variance.is_zero() ? expansion.terms : 0;
  std::vector<T> result = found->enclosures(0, order_ + terms, box.variance);
  const std::vector<T> bounds(result.begin() + terms, result.end());
  result.resize(order_ + 1);
  // Without a strip, nothing is known of the derivatives at a variance of 0.
  if (!box.variance.is_positive() && !found->enclosures(1, 1, T(0))[0].is_defined()) {
    return coarsely(box);
  }
  if (terms > 0) {
    const Box<T> middle{box.mean.midpoint(), box.variance.midpoint(), box.parameters};
    const std::vector<T> centre = on_thin_law(middle, order_ + terms - 1);
    if (is_narrow && !centre[0].is_defined()) return unknown(order_);
    const std::vector<T> taylor =
        shifted(centre, bounds, box.mean - middle.mean, box.variance - middle.variance, terms);
    for (int k = 0; k <= order_; ++k) result[k] = meet(result[k], taylor[k]);
  }
  const bool is_rough = result[0].log2_width() > result[0].log2_magnitude() - 2;
  if (terms == 0 || (is_rough && expansion.excess > 64)) {
    result[0] = meet(result[0], coarsely(box)[0]);
  }
  return result;
}

/// A point mass asks only that g be defined at the mean.
template <class T>
std::vector<T> Rule<T>::coarsely(const Box<T>& box) const {
  std::vector<T> result = unknown(order_), arguments{box.mean};
  if (!box.variance.is_zero())
    arguments.insert(arguments.end(), {box.variance, sqrt(box.variance)});
  arguments.insert(arguments.end(), box.parameters.begin(), box.parameters.end());
  if (box.variance.is_zero()) {
    const T value = body_.tape().run_once(arguments, {bits_})[0];
    result[0] = value.with_regularity(std::min(value.regularity(), Regularity::continuous));
    return result;
  }
  const int last =
      box.variance.is_positive() && !(box.mean + box.variance).is_finite() ? order_ : 0;
  for (int k = 0; k <= last; ++k) {
    result[k] = coarse_expectation(body_.standardised(k), arguments)[0];
  }
  return result;
}

template class Rule<DoubleInterval>;
template class Rule<ArbInterval>;

}  // namespace lemmacert::arith::gaussian
