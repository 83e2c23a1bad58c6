#include "arith/quadrature/count_expectation.h"
#include "arith/quadrature/count_weights.h"
#include "arith/quadrature/counts.h"

namespace lemmacert::arith {
namespace {

/// Its arguments are n, p and the parameters.
class Binomial final : public CountExpectation<Binomial> {
 public:
  static constexpr std::size_t domain_size = 2;
  using CountExpectation::CountExpectation;

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& domain, const std::vector<T>& parameters,
                         Accuracy accuracy) const {
    const T p = domain[1].with_regularity(Regularity::smooth);
    if (!is_valid<T>(domain[0], p) || domain[0].hi() > max_window) return {};
    const auto n = static_cast<long>(domain[0].lo());
    Differences<T> differences(
        run_at<T>(body().in_parameters(), {integers<T>(0, n)}, parameters, accuracy));
    Columns<T> weights;
    std::vector<T> factors{1}, results;
    for (long j = 0; j <= std::min<long>(top_order(), n); ++j) {
      weights.push_back(binomial_weights(n - j, p));
      factors.push_back(factors.back() * T::point(static_cast<double>(n - j)));
    }
    for (const Moment& moment : moments()) {
      if (moment.order > n) {
        results.emplace_back(0);
        continue;
      }
      const auto mode = static_cast<std::size_t>(p.lo() * static_cast<double>(n - moment.order));
      const Mean<T> mean(weights[moment.order], differences.of(moment), p.log2_width() > -30, mode);
      results.push_back((mean.centre + mean.rest) * factors[moment.order]);
    }
    return results;
  }

  /// A mean lies among the values.
  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow(std::span<const AsymptoticBound<T>> domain,
                                       std::span<const AsymptoticBound<T>> parameters) const {
    const AsymptoticBound<T>& n = domain[0];
    if (!is_valid(n, domain[1].tight_range()))
      return std::vector<AsymptoticBound<T>>(output_count());
    const std::vector<AsymptoticBound<T>> values = at_integer(n * T::between(0, 1), parameters);
    const T one = as_regular_as(n.range, as_regular_as(domain[1].range, T(1)));
    std::vector<AsymptoticBound<T>> results;
    for (const auto& [output, order] : moments()) {
      results.push_back(difference(values[output], order) * powi(n, order) * one);
    }
    return results;
  }

 private:
  template <Enclosure T>
  static bool is_valid(const AsymptoticBound<T>& n, const T& p) {
    return n.integer && n.tight_range().is_nonnegative() && T::between(0, 1).contains(p);
  }
};

}  // namespace

Value binomial_expectation(const Tape& f, Value n, Value p, std::span<const Value> parameters) {
  return Binomial::of(f, {n, p}, parameters);
}

}  // namespace lemmacert::arith
