#include "arith/quadrature/count_expectation.h"
#include "arith/quadrature/count_weights.h"
#include "arith/quadrature/counts.h"
#include "arith/quadrature/tolerance.h"

namespace lemmacert::arith {
namespace {

/// Its arguments are the mean and the parameters.
class Poisson final : public CountExpectation<Poisson> {
 public:
  static constexpr std::size_t domain_size = 1;
  using CountExpectation::CountExpectation;

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& domain, const std::vector<T>& parameters,
                         Accuracy accuracy) const {
    const T mean = domain[0].with_regularity(Regularity::smooth);
    if (!mean.is_nonnegative()) return {};
    // Bernstein's inequality suggests where the weights fall below 2^-bits.
    const double depth = 0.7 * (accuracy.bits + 12 + 4 * top_order());
    double reach = std::sqrt(2 * depth * mean.hi()) + depth / 3 + 2;
    std::vector<T> results;
    for (int attempt = 0; attempt < 12; ++attempt, reach *= 1.5) {
      check_deadline();
      // Terms far below the mean are bounded all at once, unless that has given no enclosure.
      const bool skips_low = mean.lo() - reach > 256 && (attempt < 2 || !results.empty());
      const double first = skips_low ? std::floor(mean.lo() - reach) : 0, last = mean.hi() + reach;
      if (!(last - first < max_window)) break;
      const Window<T> window(*this, mean, static_cast<long>(first), static_cast<long>(last),
                             parameters, attempt == 0 ? Detail::rough : Detail::fine);
      if (!window.outside(moments()[0], 0).is_defined()) continue;
      std::vector<T> wider;
      const bool is_done = on_window(window, mean, parameters, accuracy, attempt < 3, wider);
      // Far terms may overflow.
      if (!results.empty() && !wider[0].is_finite()) break;
      results = std::move(wider);
      if (is_done) break;
    }
    if (!results.empty()) return results;
    const std::vector<AsymptoticBound<T>> all =
        up_to(std::numeric_limits<double>::infinity(), parameters);
    for (const auto& [output, order] : moments()) {
      const T range = difference(all[output], order).range;
      results.push_back(range.is_finite() ? range : T::unknown());
    }
    return results;
  }

  /// For a mean z = x + iy with x > 0, the expectation is that at x plus iy times a mean of E D f
  /// on the way to z, where the weights are at most exp(|z| - x) times those of the mean |z|.
  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    const auto [x, y] = arguments[0];
    if (y.is_zero() || top_order() > 0) return CountExpectation::continuation(arguments);
    const Value size = sqrt(sqr(x) + sqr(y));
    BodyBuilder builder(x.builder());
    const Value k = builder.variable();
    const std::vector<Complex> here = builder.continuation(body().tape(), k, arguments.subspan(1));
    const std::vector<Complex> next =
        builder.continuation(body().tape(), k + 1, arguments.subspan(1));
    std::vector<Value> steps;
    std::map<Moment, Value> slopes;
    for (std::size_t j = 0; j < here.size(); ++j) {
      const Value re = next[j].re - here[j].re, im = next[j].im - here[j].im;
      steps.push_back(hull(re, -re) + hull(im, -im));
      slopes[{j, 0}];
    }
    trace(builder, steps, {size}, slopes);
    std::vector<Complex> results = real_and_imaginary({x}, arguments.subspan(1));
    for (std::size_t j = 0; j < results.size(); ++j) {
      const Value change = y * exp(sqr(y) / (size + x)) * slopes[{moments()[j].output, 0}];
      results[j] = {results[j].re + change, results[j].im + change};
    }
    return results;
  }

  /// Let s = t + k, so that t and k both lie below s, and let |f| <= C s^p exp(a s) with a >= 0 and
  /// p an integer. Tilting the law gives E |f| <= C exp(a t + m (e^a - 1)) (t + m e^a + p)^p.
  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow(std::span<const AsymptoticBound<T>> domain,
                                       std::span<const AsymptoticBound<T>> parameters) const {
    using G = AsymptoticBound<T>;
    std::vector<G> results(output_count()), earlier;
    const G& mean = domain[0];
    if (!mean.tight_range().is_nonnegative()) return results;
    const G t = G::variable(start_of(domain, parameters));
    for (const G& parameter : parameters) earlier.push_back(parameter.bound_prefix());
    const std::vector<G> values = at_integer<T>(t * T::between(0, 1), earlier);
    for (std::size_t j = 0; j < results.size(); ++j) {
      const auto [output, order] = moments()[j];
      const std::optional<Envelope<T>> f = envelope(values[output]);
      if (!f || !f->quadratic.is_nonpositive() || f->power.hi() > 1000) continue;
      const int p = static_cast<int>(std::ceil(std::max(f->power.hi(), 0.0)));
      const T a = max(f->linear, T(0)).with_regularity(Regularity::smooth);
      const G size =
          exp((t + order) * a + mean * expm1(a)) * powi(t + mean * exp(a) + (p + order), p);
      results[j] = difference(size * f->scale.symmetric().with_regularity(f->regularity), order);
    }
    return results;
  }

 private:
  /// The terms from `first` to `last`, with bounds on those outside.
  template <class T>
  class Window {
   public:
    Window(const Poisson& law, const T& mean, long first, long last,
           const std::vector<T>& parameters, Detail detail)
        : first(first),
          last(last),
          mean_(upper(mean)),
          start_(T::point(static_cast<double>(last + 1))) {
      if (mean.is_zero()) return;
      log_weight_ = poisson_log_weight(mean_, start_);
      above_ = exp(log_weight_) / (1 - mean_ / start_);
      const AsymptoticBound<T> k = AsymptoticBound<T>::variable(start_, true, detail);
      for (const AsymptoticBound<T>& f :
           derive_asymptotic_bounds(law.body().in_parameters(), k, parameters)) {
        tails_.push_back(tail(f));
      }
      if (first == 0) return;
      const T least = lower(mean), end = T::point(static_cast<double>(first));
      below_ = exp(poisson_log_weight(least, end)) / (1 - end / least) * T::between(0, 1);
      heads_ = law.up_to(static_cast<double>(first + law.top_order()), parameters);
    }

    /// The sum outside of the weights times D^j f - centre.
    [[nodiscard]] T outside(const Moment& moment, const T& centre) const {
      if (tails_.empty()) return 0;
      const auto& [total, step] = tails_[moment.output];
      T result = total;
      for (int j = 0; j < moment.order; ++j) result *= 1 + step;
      result = (result - centre * above_ * T::between(0, 1)).with_regularity(total.regularity());
      if (heads_.empty()) return result;
      return result + below_ * (difference(heads_[moment.output], moment.order).range - centre);
    }

    long first, last;

   private:
    /// Let |f| <= g, and g(k + 1) <= r g(k) with r >= 1. Then |D^j f| <= (1 + r)^j g, and the
    /// weights times g fall by r mean / start at each step. Gives their sum, and r.
    std::pair<T, T> tail(const AsymptoticBound<T>& f) const {
      const std::optional<Envelope<T>> g = envelope(f);
      if (!g || !g->quadratic.is_nonpositive()) return {T::unknown(), 1};
      const T r = exp(max(g->linear, T(0)) + max(g->power, T(0)) / start_);
      const T gap = 1 - r * mean_ / start_;
      if (!gap.is_positive()) return {T::unknown(), 1};
      const T size = exp(log_weight_ + g->power * log(start_) + g->linear * start_ +
                         g->quadratic * sqr(start_));
      return {(g->scale * size / gap).symmetric().with_regularity(g->regularity), r};
    }

    T mean_, start_, log_weight_, above_, below_;
    std::vector<std::pair<T, T>> tails_;
    std::vector<AsymptoticBound<T>> heads_;
  };

  /// Encloses the results, and returns whether a larger window would be of no use. It is while
  /// `patient` that a result whose tail has no bound counts.
  template <Enclosure T>
  bool on_window(const Window<T>& window, const T& mean, const std::vector<T>& parameters,
                 Accuracy accuracy, bool patient, std::vector<T>& results) const {
    const std::vector<T> weights = poisson_weights(mean, window.first, window.last);
    Differences<T> differences(run_at<T>(body().in_parameters(),
                                         {integers<T>(window.first, window.last + top_order())},
                                         parameters, accuracy));
    const bool is_wide = mean.log2_width() > -30;
    const auto mode = static_cast<std::size_t>(mean.midpoint().lo()) - window.first;
    bool is_done = true;
    // A difference is needed no more accurately than what it is a difference of.
    std::vector<Tolerance<T>> tolerances(body().output_count());
    for (const Moment& moment : moments()) {
      const Mean<T> inside(weights, differences.of(moment), is_wide, mode);
      const T part = inside.centre + inside.rest, rest = window.outside(moment, inside.centre);
      results.push_back(part + rest);
      if (!part.is_defined() || (!rest.is_defined() && !patient)) continue;
      Tolerance<T>& tolerance = tolerances[moment.output];
      tolerance.note(part.log2_magnitude(), part.log2_width());
      is_done = is_done && rest.log2_width() <= tolerance.allowed(accuracy);
    }
    return is_done;
  }
};

}  // namespace

Value poisson_expectation(const Tape& f, Value mean, std::span<const Value> parameters) {
  return Poisson::of(f, {mean}, parameters);
}

}  // namespace lemmacert::arith
