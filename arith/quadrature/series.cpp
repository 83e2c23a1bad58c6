#include "arith/quadrature/series.h"

#include "arith/interval/dot.h"
#include "arith/quadrature/euler_maclaurin.h"
#include "arith/quadrature/indices.h"

namespace lemmacert::arith {
namespace {

/// Neighbours first, so that rounding errors grow with the logarithm of the count.
template <class T>
T pairwise_sum(std::span<const T> terms) {
  if (terms.size() <= 64) return sum(terms);
  const std::size_t half = (terms.size() + 127) / 128 * 64;
  return pairwise_sum(terms.first(half)) + pairwise_sum(terms.subspan(half));
}

/// One evaluation of a series.
template <class T>
class Summation {
 public:
  Summation(const IntegrandTape& body, Indices indices, const std::vector<T>& parameters,
            Accuracy accuracy)
      : body_(body),
        indices_(indices),
        parameters_(parameters),
        accuracy_(accuracy),
        next_(indices.first),
        blocks_(body.output_count()),
        tolerances_(body.output_count()) {}

  std::vector<T> finite() {
    add_terms_before(indices_.last + 1);
    return totals(std::vector<T>(blocks_.size()));
  }

  std::vector<T> infinite(const EulerMaclaurin& slow) {
    const long origin = std::max(indices_.first, 0L);
    const long most = 1024 + 16L * accuracy_.bits * accuracy_.bits;
    long count = 32;
    std::vector<T> tails = first_tails(origin, count, most);
    if (!tails[0].is_defined()) return std::vector<T>(tails.size(), T::unknown());
    for (;; tails = tails_from(origin + count)) {
      add_terms_before(origin + count);
      if (are_small(tails)) break;
      if (has_power_tail_ && is_sure_from(next_) && count >= 2L * accuracy_.bits) {
        const std::vector<T> sharp = slow.tails(index(next_), parameters_, accuracy_);
        for (std::size_t j = 0; j < tails.size(); ++j) tails[j] = meet(tails[j], sharp[j]);
        // What width is left then is due to the parameters.
        if (sharp[0].is_defined() && (count >= 32L * accuracy_.bits || are_small(tails, 4))) break;
      }
      count *= has_power_tail_ ? 4 : 2;
      if (count > most) break;
    }
    return totals(tails);
  }

 private:
  static T index(long k) { return T::point(static_cast<double>(k)); }

  bool is_sure_from(long k) const {
    return indices_.is_sure(k) && indices_.is_sure(Indices::endless);
  }

  void add_terms_before(long end) {
    for_blocks(body_, next_, end - 1, parameters_, accuracy_, [&](long k, Columns<T>& terms) {
      for (std::size_t j = 0; j < terms.size(); ++j) {
        for (std::size_t i = 0; i < terms[j].size(); ++i) {
          if (!indices_.is_sure(k + static_cast<long>(i))) terms[j][i] *= T::between(0, 1);
        }
        blocks_[j].push_back(pairwise_sum<T>(terms[j]));
        const T& block = blocks_[j].back();
        tolerances_[j].note(block.log2_magnitude(), block.log2_width());
      }
    });
    next_ = end;
  }

  std::vector<T> tails_from(long start) {
    std::vector<T> tails;
    has_power_tail_ = false;
    for (const AsymptoticBound<T>& term :
         derive_asymptotic_bounds(body_.in_parameters(),
                                  AsymptoticBound<T>::variable(index(start), true), parameters_)) {
      tails.push_back((term * T::between(is_sure_from(start) ? 1 : 0, 1)).sum());
      const bool is_power =
          !term.terms.empty() && term.terms[0].outgrows(Term<T>::monomial(1, T::point(-1e6)));
      has_power_tail_ = has_power_tail_ || is_power;
    }
    return tails;
  }

  /// Raises `count` until as many tails have a bound as ever will, before any term is computed.
  std::vector<T> first_tails(long origin, long& count, long most) {
    const auto known = [](const std::vector<T>& tails) {
      return std::ranges::count_if(tails, &T::is_defined);
    };
    std::vector<T> best = tails_from(origin + count);
    for (long more = 4 * count; more <= most && known(best) < std::ssize(best); more *= 4) {
      std::vector<T> tails = tails_from(origin + more);
      if (known(tails) <= known(best)) continue;
      best = std::move(tails);
      count = more;
    }
    return best;
  }

  bool are_small(const std::vector<T>& tails, int slack = 0) const {
    for (std::size_t j = 0; j < tails.size(); ++j) {
      const double allowed = tolerances_[j].allowed(accuracy_) + slack;
      if (tails[j].is_defined() && tails[j].log2_width() > allowed) return false;
    }
    return true;
  }

  std::vector<T> totals(std::vector<T> tails) const {
    const T jumps = T().with_regularity(indices_.regularity());
    for (std::size_t j = 0; j < tails.size(); ++j) {
      tails[j] = as_regular_as(jumps, pairwise_sum<T>(blocks_[j]) + tails[j]);
    }
    return tails;
  }

  const IntegrandTape& body_;
  Indices indices_;
  const std::vector<T>& parameters_;
  Accuracy accuracy_;
  long next_;
  bool has_power_tail_ = false;
  Columns<T> blocks_;
  std::vector<Tolerance<T>> tolerances_;
};

/// Its arguments are lo, hi and the parameters. An infinite end is given as 0.
class Series final : public Reduction<Series> {
 public:
  Series(Tape f, bool infinite) : Reduction(std::move(f), 2), infinite_(infinite), slow_(body()) {}

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& ends, const std::vector<T>& parameters,
                         Accuracy accuracy) const {
    const std::optional<Indices> indices =
        Indices::between(ends[0], infinite_ ? nullptr : &ends[1]);
    if (!indices) return {};
    // An end that is this uncertain is treated as if it had no bound.
    const bool is_endless = indices->last == Indices::endless
                                ? infinite_ || indices->sure_last < indices->last
                                : indices->last - indices->sure_last > 1'000'000;
    Summation<T> summation(body(), *indices, parameters, accuracy);
    return is_endless ? summation.infinite(slow_) : summation.finite();
  }

  /// The ends are constant wherever the sum is continuous.
  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    const JetShape& shape = arguments[0].shape();
    BodyBuilder builder(arguments[0].builder());
    return to_jets(shape, builder.call(builder.expand(body().tape(), shape, arguments.subspan(2)),
                                       {arguments[0].value(), arguments[1].value()}, maker()));
  }

  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    const Complex &lo = arguments[0], &hi = arguments[1];
    if (!lo.im.is_zero() || !hi.im.is_zero()) return Operator::continuation(arguments);
    BodyBuilder builder(lo.re.builder());
    const std::vector<Complex> terms =
        builder.continuation(body().tape(), builder.variable(), arguments.subspan(2));
    return to_complex(
        builder.call(to_parts(terms), {held_constant(lo.re), held_constant(hi.re)}, maker()));
  }

  /// A finite sum is the number of its terms times their mean.
  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow(std::span<const AsymptoticBound<T>> ends,
                                       std::span<const AsymptoticBound<T>> parameters) const {
    if (infinite_ && ends[0].integer) {
      return growth_on_ray(body().in_parameters(), ends[0], 1, parameters, true,
                           start_of(ends, parameters));
    }
    const AsymptoticBound<T> span = ends[1] - ends[0];
    if (infinite_ || !span.integer || !span.tight_range().is_nonnegative()) {
      return std::vector<AsymptoticBound<T>>(output_count());
    }
    AsymptoticBound<T> k = ends[0] + span * T::between(0, 1);
    k.integer = true;
    std::vector<AsymptoticBound<T>> results = growth_at(body().in_parameters(), k, parameters);
    for (AsymptoticBound<T>& result : results) result = result * (span + 1);
    return results;
  }

 private:
  std::function<std::shared_ptr<const Operator>(Tape)> maker() const {
    return [this](Tape f) { return std::make_shared<const Series>(std::move(f), infinite_); };
  }

  bool infinite_;
  EulerMaclaurin slow_;
};

/// Its body gives the coefficients of a jet, and so does it.
class Product final : public Reduction<Product> {
 public:
  Product(Tape f, const JetShape& shape) : Reduction(std::move(f), 2), shape_(shape) {}

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& ends, const std::vector<T>& parameters,
                         Accuracy accuracy) const {
    const std::optional<Indices> indices = Indices::between(ends[0], &ends[1]);
    if (!indices || indices->last - indices->sure_last > 1'000'000) return {};
    std::vector<T> result(shape_.size());
    result[0] = T(1).with_regularity(indices->regularity());
    const auto multiply = [&](long k, Columns<T>& factors) {
      for (std::size_t i = 0; i < factors[0].size(); ++i) {
        if (!indices->is_sure(k + static_cast<long>(i))) factors[0][i] = hull(factors[0][i], T(1));
        result = times(result, factors, i);
      }
    };
    for_blocks(body(), indices->first, indices->last, parameters, accuracy, multiply);
    return result;
  }

  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    if (shape_.size() > 1) return Operator::expand(arguments);
    const JetShape& shape = arguments[0].shape();
    TapeBuilder& outer = arguments[0].builder();
    BodyBuilder builder(outer);
    std::vector<Value> values{arguments[0].value(), arguments[1].value()};
    Tape f = builder.finish(builder.expand(body().tape(), shape, arguments.subspan(2)), values);
    return to_jets(shape, outer.call(std::make_shared<const Product>(std::move(f), shape), values));
  }

  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow(std::span<const AsymptoticBound<T>>,
                                       std::span<const AsymptoticBound<T>>) const {
    return std::vector<AsymptoticBound<T>>(output_count());
  }

 private:
  template <Enclosure T>
  std::vector<T> times(const std::vector<T>& a, const Columns<T>& b, std::size_t lane) const {
    std::vector<T> result(a.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < a.size(); ++j) {
        if (shape_.degree(i) + shape_.degree(j) > shape_.order()) break;
        result[shape_.product(i, j)] += a[i] * b[j][lane];
      }
    }
    return result;
  }

  const JetShape& shape_;
};

Value call(std::shared_ptr<const Operator> callee, Value lo, Value hi,
           std::span<const Value> parameters) {
  std::vector<Value> arguments{lo, hi};
  arguments.insert(arguments.end(), parameters.begin(), parameters.end());
  return lo.builder().call(std::move(callee), arguments)[0];
}

}  // namespace

Value series(const Tape& f, Value lo, std::optional<Value> hi, std::span<const Value> parameters) {
  return call(std::make_shared<const Series>(f, !hi), lo, hi.value_or(lo.builder().zero()),
              parameters);
}

Value product(const Tape& f, Value lo, Value hi, std::span<const Value> parameters) {
  return call(std::make_shared<const Product>(f, JetShape::of(1, 0)), lo, hi, parameters);
}

}  // namespace lemmacert::arith
