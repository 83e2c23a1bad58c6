#include "arith/quadrature/lattice.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "arith/deadline.h"
#include "arith/interval/dot.h"

#if __has_include(<flint/arb_poly.h>)
#include <flint/arb_poly.h>
#else
#include <arb_poly.h>
#endif

namespace lemmacert::arith {
namespace {

/// A vector of balls that clears itself.
class Balls {
 public:
  explicit Balls(std::size_t size)
      : size(static_cast<long>(size)), data(_arb_vec_init(this->size)) {}
  explicit Balls(const std::vector<ArbInterval>& values) : Balls(values.size()) {
    for (long i = 0; i < size; ++i) values[i].to_ball(data + i);
  }
  Balls(const Balls&) = delete;
  Balls& operator=(const Balls&) = delete;
  ~Balls() { _arb_vec_clear(data, size); }

  const long size;
  arb_struct* const data;
};

struct SplitEnds {
  template <class Iterator>
  SplitEnds(Iterator first, const Iterator& last) {
    for (; first != last; ++first) {
      lo.push_back(first->lo());
      hi.push_back(first->hi());
    }
  }
  [[nodiscard]] Ends from(std::size_t i) const { return {&lo[i], &hi[i]}; }

  std::vector<double> lo, hi;
};

template <class T>
T integer(long k) {
  return T::point(static_cast<double>(k));
}

template <class T>
Lattice<T> densely(const std::map<long, T>& weights) {
  Lattice<T> measure{weights.begin()->first, {}};
  measure.weights.resize(weights.rbegin()->first - measure.first + 1);
  for (const auto& [k, weight] : weights) measure.weights[k - measure.first] = weight;
  return measure;
}

template <class T>
DiscretizedMeasure<T> finish(const std::map<long, T>& weights, std::span<const T> places,
                             double step, const T& error_bound) {
  Lattice<T> measure = densely(weights);
  T support_hull = hull(integer<T>(measure.first), integer<T>(measure.last())) * T::point(step);
  for (const T& place : places) support_hull = hull(support_hull, place);
  return {std::move(measure), support_hull, error_bound};
}

}  // namespace

Lattice<DoubleInterval> convolve(const Lattice<DoubleInterval>& a,
                                 const Lattice<DoubleInterval>& b) {
  const std::size_t m = a.weights.size(), n = b.weights.size();
  const SplitEnds left(a.weights.begin(), a.weights.end());
  const SplitEnds reversed(b.weights.rbegin(), b.weights.rend());
  Lattice<DoubleInterval> result{a.first + b.first, std::vector<DoubleInterval>(m + n - 1)};
  for (std::size_t k = 0; k < m + n - 1; ++k) {
    const std::size_t from = k < n ? 0 : k - n + 1, count = std::min(k + 1, m) - from;
    result.weights[k] = dot(left.from(from), reversed.from(n - 1 + from - k), count);
  }
  return result;
}

Lattice<ArbInterval> convolve(const Lattice<ArbInterval>& a, const Lattice<ArbInterval>& b) {
  if (a.weights.size() < b.weights.size()) return convolve(b, a);
  const Balls longer(a.weights), shorter(b.weights);
  const Balls product(a.weights.size() + b.weights.size() - 1);
  _arb_poly_mul(product.data, longer.data, longer.size, shorter.data, shorter.size,
                working_precision());
  Lattice<ArbInterval> result{a.first + b.first, {}};
  for (long k = 0; k < product.size; ++k) {
    result.weights.push_back(ArbInterval::from_ball(product.data + k));
  }
  return result;
}

template <Enclosure T>
DiscretizedMeasure<T> round_down(std::span<const T> masses, std::span<const T> places,
                                 double step) {
  std::map<long, T> weights;
  T offsets;
  for (std::size_t i = 0; i < masses.size(); ++i) {
    const auto k = static_cast<long>(std::floor(places[i].lo() / step));
    weights[k] += masses[i];
    const T offset = places[i] - integer<T>(k) * T::point(step);
    offsets = i == 0 ? offset : hull(offsets, offset);
  }
  return finish(weights, places, step, offsets);
}

// The shares are the Lagrange polynomials of the nodes, so an atom at x sees the interpolant of g
// in place of g(x). They differ by g^(r)(y) / r! times the product of the (x - node), for some y in
// the hull of x and the nodes.
template <Enclosure T>
DiscretizedMeasure<T> interpolate(std::span<const T> masses, std::span<const T> places, double step,
                                  int order) {
  std::vector<T> scales;
  for (int a = 0; a < order; ++a) {
    const Rational size = Rational::factorial(a) * Rational::factorial(order - 1 - a);
    scales.emplace_back(((order - 1 - a) % 2 == 0 ? 1 : -1) / size);
  }
  std::map<long, T> weights;
  T error_bound;
  for (std::size_t i = 0; i < masses.size(); ++i) {
    check_deadline();
    const T x = places[i] / T::point(step);
    const long first = static_cast<long>(std::floor(x.midpoint().lo())) - (order - 1) / 2;
    std::vector<T> before{masses[i]};
    for (int a = 0; a < order; ++a) before.push_back(before.back() * (x - integer<T>(first + a)));
    T after = 1;
    for (int a = order; a-- > 0; after *= x - integer<T>(first + a)) {
      weights[first + a] += before[a] * after * scales[a];
    }
    error_bound += upper(before.back().symmetric());
  }
  return finish(weights, places, step, error_bound * powi(T::point(step), order));
}

#define LEMMACERT_X(T)                                                                       \
  template DiscretizedMeasure<T> round_down(std::span<const T>, std::span<const T>, double); \
  template DiscretizedMeasure<T> interpolate(std::span<const T>, std::span<const T>, double, int);
LEMMACERT_X(DoubleInterval)
LEMMACERT_X(ArbInterval)
#undef LEMMACERT_X

}  // namespace lemmacert::arith
