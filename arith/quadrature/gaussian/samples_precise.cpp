#include <bit>

#include "arith/deadline.h"
#include "arith/interval/scoped_arb.h"
#include "arith/quadrature/gaussian/samples.h"

namespace lemmacert::arith::gaussian {
namespace {

std::shared_ptr<arb_struct> ball_array(long count) {
  return {_arb_vec_init(count), [count](arb_struct* balls) { _arb_vec_clear(balls, count); }};
}

/// Sets weights[j * direction] to exp(-(j dz - shift)^2 / 2) for 0 < j <= count, from weights[0].
/// The ratios of neighbours form a geometric sequence.
void extend_weights(arb_struct* weights, long count, int direction, const arb_struct* dz,
                    const arb_struct* shift, const arb_struct* ratio_step, long precision) {
  ScopedArb ratio;
  arb_mul_si(ratio, shift, 2 * direction, precision);
  arb_sub(ratio, ratio, dz, precision);
  arb_mul(ratio, ratio, dz, precision);
  arb_mul_2exp_si(ratio, ratio, -1);
  arb_exp(ratio, ratio, precision);
  for (long j = 1; j <= count; ++j) {
    if (j % 1024 == 0) check_deadline();
    arb_mul(weights + j * direction, weights + (j - 1) * direction, ratio, precision);
    arb_mul(ratio, ratio, ratio_step, precision);
  }
}

/// Turns the sums of j^k into those of He_k(j dz - shift), by the recurrence of He_k for each
/// further power of j dz. Entry i holds the sum with a total degree of i.
void to_hermite(arb_struct* row, int order, const arb_struct* dz, const arb_struct* shift,
                long precision) {
  ScopedArb scratch;
  arb_one(scratch);
  for (int i = 1; i <= order; ++i) {
    arb_mul(scratch, scratch, dz, precision);
    arb_mul(row + i, row + i, scratch, precision);
  }
  const std::shared_ptr<arb_struct> before = ball_array(order + 1);
  for (int k = 0; k < order; ++k) {
    for (int i = order; i > k; --i) {
      arb_set(before.get() + i, row + i);
      arb_submul(row + i, row + i - 1, shift, precision);
      if (k > 0) arb_submul_si(row + i, before.get() + i - 2, k, precision);
    }
    arb_set(before.get() + k, row + k);
  }
}

/// The same sums term by term. That is slower, but widens wide values least.
void sum_hermite_terms(arb_struct* row, int order, const arb_struct* values, arb_struct* weights,
                       long first, long count, const arb_struct* dz, const arb_struct* shift,
                       long precision) {
  ScopedArb z, before;
  for (long j = 0; j < count; ++j) {
    if (j % 1024 == 1023) check_deadline();
    arb_mul_si(z, dz, first + j, precision);
    arb_sub(z, z, shift, precision);
    for (int k = 0; k <= order; ++k) {
      arb_addmul(row + k, values + j, weights + j, precision);
      arb_mul_si(before, before, -k, precision);
      arb_addmul(before, z, weights + j, precision);
      arb_swap(before, weights + j);
    }
  }
}

}  // namespace

Samples<ArbInterval>::Samples(const std::vector<ArbInterval>& values, long first, double step,
                              int order)
    : count_(std::ssize(values)),
      first_(first),
      step_(step),
      order_(order),
      // The weights lose count^2 units in the last place.
      precision_(working_precision() + 2 * static_cast<long>(std::bit_width(values.size()))),
      rows_(ball_array(count_ * (order + 1))) {
  for (long j = 0; j < count_; ++j) {
    arb_struct* entry = rows_.get() + j;
    values[j].to_ball(entry);
    for (int k = 0; k < order; ++k, entry += count_) {
      arb_mul_si(entry + count_, entry, first + j, precision_);
    }
  }
}

std::size_t Samples<ArbInterval>::bytes() const {
  return count_ * (order_ + 1) * (sizeof(arb_struct) + precision_ / 8);
}

std::vector<ArbInterval> Samples<ArbInterval>::sums(const ArbInterval& mean,
                                                    const ArbInterval& variance, int order) const {
  ScopedArb inverse, dz, shift, ratio_step, factor;
  variance.to_ball(inverse);
  arb_rsqrt(inverse, inverse, precision_);
  arb_set_d(dz, step_);
  arb_mul(dz, dz, inverse, precision_);
  mean.to_ball(shift);
  arb_mul(shift, shift, inverse, precision_);
  arb_sqr(ratio_step, dz, precision_);
  arb_neg(ratio_step, ratio_step);
  arb_exp(ratio_step, ratio_step, precision_);

  const std::shared_ptr<arb_struct> weights = ball_array(count_), row = ball_array(order + 1);
  arb_struct* const middle = weights.get() - first_;
  arb_sqr(middle, shift, precision_);
  arb_mul_2exp_si(middle, middle, -1);
  arb_neg(middle, middle);
  arb_exp(middle, middle, precision_);
  extend_weights(middle, -first_, -1, dz, shift, ratio_step, precision_);
  extend_weights(middle, count_ + first_ - 1, 1, dz, shift, ratio_step, precision_);
  if (order > order_) {
    sum_hermite_terms(row.get(), order, rows_.get(), weights.get(), first_, count_, dz, shift,
                      precision_);
  } else {
    for (int k = 0; k <= order; ++k) {
      arb_dot(row.get() + k, nullptr, 0, rows_.get() + k * count_, 1, weights.get(), 1, count_,
              precision_);
    }
    to_hermite(row.get(), order, dz, shift, precision_);
  }

  arb_const_pi(factor, precision_);
  arb_mul_2exp_si(factor, factor, 1);
  arb_rsqrt(factor, factor, precision_);
  arb_mul(factor, factor, dz, precision_);
  std::vector<ArbInterval> result;
  for (int k = 0; k <= order; ++k) {
    arb_mul(row.get() + k, row.get() + k, factor, precision_);
    arb_mul(factor, factor, inverse, precision_);
    result.push_back(ArbInterval::from_ball(row.get() + k));
  }
  return result;
}

}  // namespace lemmacert::arith::gaussian
