// Gaussian sums in plain doubles, with a bound on their rounding errors that is known in advance.
// Eight partial sums and no fused operation give the same bits on every instruction set.
//
// Let u = 2^-52, z be the computed score of a node and y = max(|z|, 1). The true score is within
// slack * y of z, so exp(-z^2 / 2) z^k is off by at most (y^2 + k) slack exp(-z^2 / 2) y^k.
// Rounding adds, relatively: 1.5 u y^2 in the exponent and its reduction, 7 u in the exponential,
// (k + 1) u in the products, u in each addition, and 2 u in each step to Hermite polynomials.
// All this is to first order; as it is below 2^-8, a factor 1 + 2^-5 covers the rest.

#include <algorithm>
#include <array>
#include <cmath>

#include "arith/interval/simd/dispatch.h"
#include "arith/quadrature/gaussian/samples.h"

#define HWY_DISABLED_TARGETS HWY_SSSE3
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "arith/quadrature/gaussian/samples_fast.cpp"
#include <hwy/foreach_target.h>  // Before highway.h.
#include <hwy/highway.h>

#ifndef LEMMACERT_GAUSSIAN_MOMENTS
#define LEMMACERT_GAUSSIAN_MOMENTS
namespace lemmacert::arith::gaussian {

constexpr std::size_t partial_sums = 8;
constexpr int max_order = 95;

/// Node j has the score (start + j step - mean) * inverse_deviation.
struct MomentTask {
  const double* centres;
  const double* radii;
  std::size_t count;
  double start, step, mean, inverse_deviation;
  double error_per_square, error_per_term;
  int order;
};

/// Of the k-th moment, and of a bound on its error.
struct alignas(64) PartialSums {
  double value[partial_sums];
  double error[partial_sums];
};

}  // namespace lemmacert::arith::gaussian
#endif

HWY_BEFORE_NAMESPACE();
namespace lemmacert::arith::gaussian::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, partial_sums>;
using Vector = hn::Vec<Tag>;

/// exp(-t) = 2^-n exp(r), for 0 <= t <= 700 and |r| < 0.35. The Taylor polynomial of degree 13 is
/// within u / 20 of exp(r). Horner's rule rounds its term i, with the coefficient, 2i + 2 times,
/// which adds up to (2|r| + 2) exp(|r|) u < 6 u exp(r).
HWY_INLINE Vector decay(Vector t) {
  const Tag tag;
  const auto all = [&](double x) HWY_ATTR { return hn::Set(tag, x); };
  const Vector n = hn::Floor(hn::Add(hn::Mul(t, all(0x1.71547652b82fep0)), all(0.5)));
  const Vector r = hn::Sub(hn::Mul(n, all(0x1.62e42fefa39efp-1)), t);
  static constexpr std::array<double, 14> taylor = [] {
    std::array<double, 14> coefficients{};
    double factorial = 1;
    for (int i = 0; i < 14; factorial *= ++i) coefficients[i] = 1 / factorial;
    return coefficients;
  }();
  Vector sum = all(taylor[13]);
#pragma GCC unroll 13
  for (int i = 12; i >= 0; --i) sum = hn::Add(hn::Mul(sum, r), all(taylor[i]));
  const auto exponent = hn::BitCast(hn::RebindToUnsigned<Tag>(), hn::Sub(all(0x1p52 + 1023), n));
  return hn::Mul(sum, hn::BitCast(tag, hn::ShiftLeft<52>(exponent)));
}

void add_moments(const MomentTask& shared_task, PartialSums* sums) {
  const MomentTask task = shared_task;
  const Tag tag;
  const auto all = [&](double x) HWY_ATTR { return hn::Set(tag, x); };
  for (std::size_t lane = 0; lane < partial_sums; lane += hn::Lanes(tag)) {
    Vector x = hn::Add(hn::Mul(hn::Iota(tag, lane), all(task.step)), all(task.start));
    for (std::size_t j = lane; j < task.count; j += partial_sums) {
      const Vector z = hn::Mul(hn::Sub(x, all(task.mean)), all(task.inverse_deviation));
      const Vector y = hn::Max(hn::Abs(z), all(1));
      const Vector weight = decay(hn::Min(hn::Mul(hn::Mul(z, z), all(0.5)), all(700)));
      const Vector centre = hn::LoadU(tag, task.centres + j);
      const Vector radius = hn::LoadU(tag, task.radii + j);
      const Vector rounding =
          hn::Add(hn::Mul(hn::Mul(y, y), all(task.error_per_square)), all(task.error_per_term));
      Vector value = hn::Mul(centre, weight);
      Vector error =
          hn::Mul(hn::Add(radius, hn::Mul(hn::Add(hn::Abs(centre), radius), rounding)), weight);
      for (int k = 0; k <= task.order; ++k) {
        hn::Store(hn::Add(hn::Load(tag, sums[k].value + lane), value), tag, sums[k].value + lane);
        hn::Store(hn::Add(hn::Load(tag, sums[k].error + lane), error), tag, sums[k].error + lane);
        value = hn::Mul(value, z);
        error = hn::Mul(error, y);
      }
      x = hn::Add(x, all(partial_sums * task.step));
    }
  }
}

}  // namespace lemmacert::arith::gaussian::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmacert::arith::gaussian {

namespace {

constexpr double unit_roundoff = 0x1p-52;
using Row = std::array<double, max_order + 1>;

double total(const double (&part)[partial_sums]) {
  return ((part[0] + part[1]) + (part[2] + part[3])) + ((part[4] + part[5]) + (part[6] + part[7]));
}

/// Turns the sums of z^k into those of He_k(z), by He_(k + 1) = z He_k - k He_(k - 1) for each
/// further power of z. With `sign` = 1 it does the same to bounds on their errors.
void to_hermite(Row& row, int order, double sign) {
  if (order < 2) return;
  Row before = row;  // Entry i of both holds the sum with a total degree of i.
  for (int k = 1; k < order; ++k) {
    for (int i = order; i > k; --i) {
      const double next = row[i] + sign * k * before[i - 2];
      before[i] = row[i];
      row[i] = next;
    }
    before[k] = row[k];
  }
}

}  // namespace

Samples<DoubleInterval>::Samples(const std::vector<DoubleInterval>& values, long first, double step,
                                 int /*order*/)
    : centres_((values.size() + partial_sums - 1) / partial_sums * partial_sums),
      radii_(centres_.size()),
      start_(static_cast<double>(first) * step),
      step_(step) {
  for (std::size_t j = 0; j < values.size(); ++j) {
    const double lo = values[j].lo(), hi = values[j].hi();
    centres_[j] = lo / 2 + hi / 2;
    radii_[j] = std::max(hi - centres_[j], centres_[j] - lo);
    largest_ = std::max({largest_, -lo, hi});
  }
}

std::vector<DoubleInterval> Samples<DoubleInterval>::sums(const DoubleInterval& mean,
                                                          const DoubleInterval& variance,
                                                          int order) const {
  constexpr double u = unit_roundoff;
  const double count = static_cast<double>(centres_.size());
  const double inverse = 1 / std::sqrt(variance.lo());
  const double spread = (variance.hi() - variance.lo()) / variance.lo() / 2 + 2 * u;
  const double slack = spread + 2 * u + (mean.hi() - mean.lo()) * inverse;
  const double widest = 1 + (std::abs(start_ - mean.lo()) + count * step_) * inverse;
  std::vector<DoubleInterval> result(order + 1, DoubleInterval::unknown());
  if (order > max_order || !(slack < 0x1p-20) || !(variance.lo() > 0x1p-900)) return result;

  // The factors step / sigma^(k + 1) / sqrt(2 pi) are off by (k + 1) (spread + u) + 3 u more.
  const double per_term = (2 * order + 1) * slack + (count / partial_sums + 4 * order + 16) * u;
  const MomentTask task{centres_.data(), radii_.data(), centres_.size(), start_,   step_,
                        mean.lo(),       inverse,       slack + 1.5 * u, per_term, order};
  PartialSums parts[max_order + 1];
  std::fill_n(parts, order + 1, PartialSums{});
  LEMMACERT_DISPATCH(add_moments)(task, parts);

  // This covers underflow, and the weights below exp(-700) that were raised to it.
  double floor = count * (1 + largest_) * 0x1p-1000;
  Row values, errors;
  for (int k = 0; k <= order; ++k, floor *= widest) {
    values[k] = total(parts[k].value);
    errors[k] = total(parts[k].error) + floor;
  }
  to_hermite(values, order, -1);
  to_hermite(errors, order, 1);
  double factor = step_ * inverse * 0x1.9884533d43651p-2;
  for (int k = 0; k <= order && factor > 0x1p-1000; ++k, factor *= inverse) {
    const double centre = values[k] * factor;
    const double radius = errors[k] * factor * (1 + 0x1p-5) + 2 * u * std::abs(centre) + 0x1p-1020;
    if (radius < 0x1p1000 && std::abs(centre) < 0x1p1000) {
      result[k] = DoubleInterval::between(centre - radius, centre + radius);
    }
  }
  return result;
}

}  // namespace lemmacert::arith::gaussian
#endif
