#include "arith/quadrature/euler_maclaurin.h"

#include <flint/arith.h>

#include <algorithm>

namespace lemmacert::arith {
namespace {

Rational bernoulli(int n) {
  Rational number;
  arith_bernoulli_number(number.raw(), n);
  return number;
}

}  // namespace

const EulerMaclaurin::Formula& EulerMaclaurin::formula(int m) const {
  const std::lock_guard lock(mutex_);
  if (const auto found = formulas_.find(m); found != formulas_.end()) return found->second;
  const Tape& f = integrand_.body().tape();
  const JetShape& shape = JetShape::of(1, 2 * m);
  TapeBuilder builder;
  std::vector<Jet> inputs{Jet::variable(shape, builder.input(), 0)};
  while (inputs.size() < f.input_count()) inputs.emplace_back(shape, builder.input());
  std::vector<Value> corrections, remainders;
  for (const Jet& jet : expand(f, inputs)) {
    Value correction = jet.value() / 2;
    for (int k = 1; k <= m; ++k)
      correction = correction - jet[2 * k - 1] * (bernoulli(2 * k) / (2 * k));
    corrections.push_back(correction);
    remainders.insert(remainders.end(), {jet.value(), jet[2 * m] * bernoulli(2 * m)});
  }
  return formulas_.emplace(m, Formula{builder.finish(corrections), builder.finish(remainders)})
      .first->second;
}

template <Enclosure T>
std::vector<T> EulerMaclaurin::tails(const T& start, const std::vector<T>& parameters,
                                     Accuracy accuracy) const {
  std::vector<T> results(integrand_.body().output_count(), T::unknown());
  const AsymptoticBound<T> t = AsymptoticBound<T>::variable(start);
  if (!derive_asymptotic_bounds(integrand_.body().tape(), t, parameters)[0].range.is_smooth())
    return results;

  const Formula& tapes = formula(std::min(accuracy.bits / 13 + 1, 160));
  const std::vector<AsymptoticBound<T>> growths =
      derive_asymptotic_bounds(tapes.remainder, t, parameters);
  const Columns<T> corrections = run_at<T>(tapes.correction, {{start}}, parameters, accuracy);
  const std::vector<T> integrals =
      integrate(integrand_, {start, std::nullopt}, parameters, accuracy);
  for (std::size_t j = 0; j < results.size(); ++j) {
    if (!growths[2 * j].range.is_smooth()) continue;
    const T remainder = (growths[2 * j + 1] * T::between(-1, 1)).integral();
    const T tail = integrals[j] + corrections[j][0] + remainder;
    if (tail.is_defined()) results[j] = tail;
  }
  return results;
}

template std::vector<DoubleInterval> EulerMaclaurin::tails(const DoubleInterval&,
                                                           const std::vector<DoubleInterval>&,
                                                           Accuracy) const;
template std::vector<ArbInterval> EulerMaclaurin::tails(const ArbInterval&,
                                                        const std::vector<ArbInterval>&,
                                                        Accuracy) const;

}  // namespace lemmacert::arith
