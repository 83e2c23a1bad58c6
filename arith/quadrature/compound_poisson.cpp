#include "arith/quadrature/compound_poisson.h"

#include "arith/interval/dot.h"
#include "arith/quadrature/count_weights.h"
#include "arith/quadrature/indices.h"
#include "arith/quadrature/lattice.h"
#include "arith/quadrature/tolerance.h"

// Let v be the measure with mass rate[i] at jump[i], and L its total. The number of jumps is
// Poisson of mean L, so with v^n the n-fold convolution,
//     E f = exp(-L) * (the sum over n of the integral of f against v^n, over n!).
// The terms past a count are bounded by the growth of f. In the others v is moved onto a grid.

namespace lemmacert::arith {
namespace {

constexpr int max_order = 24;
constexpr long max_count = 2000;
/// The grid is kept coarse enough for about this many products in all its convolutions.
constexpr double max_products = 0x1p28;
constexpr int cell_count = 1024;

/// Enclosures of a tape's outputs on equal cells that cover a bounded range.
template <class T>
class Cells {
 public:
  Cells(const Tape& f, const T& range, const std::vector<T>& parameters, Accuracy accuracy) {
    const double lo = range.lo(), hi = range.hi();
    std::vector<T> cells;
    for (int i = 1; i <= cell_count; ++i) {
      const double from = i == 1 ? lo : ends_.back();
      ends_.push_back(i == cell_count ? hi : std::clamp(lo + (hi - lo) * i / cell_count, from, hi));
      cells.push_back(T::between(from, ends_.back()));
    }
    for (std::vector<T>& leaves : run_at<T>(f, {std::move(cells)}, parameters, accuracy)) {
      std::vector<T>& tree = trees_.emplace_back(cell_count);
      std::ranges::move(leaves, std::back_inserter(tree));
      for (int i = cell_count - 1; i > 0; --i) tree[i] = hull(tree[2 * i], tree[2 * i + 1]);
    }
  }

  /// On a part of the range.
  [[nodiscard]] T on(const T& part, std::size_t output) const {
    const auto leaf = [&](double x) {
      return cell_count + (std::ranges::lower_bound(ends_, x) - ends_.begin());
    };
    long first = leaf(part.lo()), end = std::min(leaf(part.hi()) + 1, 2L * cell_count);
    if (first == 2L * cell_count) return T::unknown();
    const std::vector<T>& tree = trees_[output];
    T result = tree[first];
    for (; first < end; first /= 2, end /= 2) {
      if (first % 2 == 1) result = hull(result, tree[first++]);
      if (end % 2 == 1) result = hull(result, tree[--end]);
    }
    return result;
  }

 private:
  std::vector<double> ends_;  ///< The upper end of each cell.
  /// For each output, entry i is the hull of entries 2i and 2i + 1, and the cells come last.
  Columns<T> trees_;
};

/// The tapes of a body's Taylor coefficient of each order.
class Coefficients {
 public:
  /// Its outputs are those of f, and then their coefficients.
  const Tape& of(const Tape& f, int order) const {
    return tapes_[order].get([&] {
      TapeBuilder builder;
      const JetShape& shape = JetShape::of(1, order);
      std::vector<Jet> inputs{Jet::variable(shape, builder.input(), 0)};
      while (inputs.size() < f.input_count()) inputs.emplace_back(shape, builder.input());
      const std::vector<Jet> jets = expand(f, inputs);
      std::vector<Value> outputs;
      outputs.reserve(2 * jets.size());
      for (const Jet& jet : jets) outputs.push_back(jet.value());
      for (const Jet& jet : jets) outputs.push_back(jet[order]);
      return builder.finish(outputs);
    });
  }

 private:
  LazyTape tapes_[max_order + 1];
};

/// One expectation, for positive total rate and bounded, smooth rates and jumps.
template <class T>
class Expectation {
 public:
  Expectation(const Tape& f, const Coefficients& coefficients, std::vector<T> rates,
              std::vector<T> jumps, const std::vector<T>& parameters, Accuracy accuracy)
      : f_(f),
        coefficients_(coefficients),
        rates_(std::move(rates)),
        jumps_(std::move(jumps)),
        parameters_(parameters),
        accuracy_(accuracy),
        total_(sum(std::span<const T>(rates_))) {
    for (const T& jump : jumps_) {
      span_ = hull(span_, jump);
      centres_.push_back(jump.midpoint());
    }
  }

  /// Nothing if no bound is found.
  std::vector<T> enclose() {
    const double length = span_.hi() - span_.lo();
    if (!(total_.hi() < max_count && length > 0x1p-500 && length < 0x1p500)) return {};
    set_tolerance();
    const std::vector<T> tails = choose_count();
    if (tails.empty()) return {};
    const double points = std::sqrt(2 * max_products) / static_cast<double>(count_);
    finest_ = std::exp2(std::ceil(std::log2(length / points)));

    std::vector<T> results = head();
    for (std::size_t j = 0; j < results.size(); ++j) results[j] += tails[j];
    return results;
  }

 private:
  /// A way to move the jumps, with a bound on what that changes in each output.
  struct Plan {
    double step;
    Lattice<T> measure;
    std::vector<T> errors;
    double log2_error;
  };

  static T integer(long n) { return T::point(static_cast<double>(n)); }

  static double log2_worst(const std::vector<T>& errors) {
    double worst = no_size;
    for (const T& error : errors) {
      worst = std::max(worst, (error.is_defined() ? error : T::unknown()).log2_magnitude());
    }
    return worst;
  }

  void set_tolerance() {
    double loose = no_size;
    for (const std::vector<T>* values : {&rates_, &jumps_}) {
      for (const T& value : *values) loose = std::max(loose, value.log2_width());
    }
    const T mean = dot(std::span<const T>(rates_), std::span<const T>(jumps_));
    std::vector<T> probes;
    for (const T& x : {T(0), mean, mean + lower(span_), mean + upper(span_)}) {
      probes.push_back(x.midpoint());
    }
    Tolerance<T> tolerance;
    for (const std::vector<T>& values : run_at<T>(f_, {probes}, parameters_, accuracy_)) {
      for (const T& value : values) {
        const double size = value.log2_magnitude();
        if (value.is_finite()) tolerance.note(size, std::max(value.log2_width(), size + loose));
      }
    }
    allowed_ = tolerance.allowed(accuracy_);
  }

  /// Sets the count, and returns the bounds on the terms past it.
  std::vector<T> choose_count() {
    const double depth = 0.7 * (accuracy_.bits + 6);
    double reach = std::sqrt(2 * depth * total_.hi()) + depth / 3 + 2;
    std::vector<T> tails;
    for (int attempt = 0; attempt < 5 && total_.hi() + reach < max_count; ++attempt, reach *= 1.6) {
      count_ = static_cast<long>(total_.hi() + reach);
      tails = tail();
      if (log2_worst(tails) <= allowed_) break;
    }
    return tails;
  }

  /// With K the count, a sum of n > K jumps that is beyond s >= max(1, K * longest jump) on one
  /// side is within s n / K. There an envelope gives |f| <= C (s n / K)^p exp(a s n / K) with p, a
  /// >= 0, which grows with n by a factor of at most exp(a s / K + p / (K + 1)). The Poisson
  /// weights fall by L / (K + 1) or more, and rise with L, so a geometric series bounds the sum.
  [[nodiscard]] std::vector<T> tail() const {
    const T next = integer(count_ + 1), fall = upper(total_) / next;
    const T log_weight = poisson_log_weight(total_, next);
    std::vector<T> tails(f_.output_count());
    T near;
    for (const int side : {-1, 1}) {
      const T longest = upper(span_ * side);
      if (longest.is_zero()) continue;
      const T start = T::point(std::max((longest * integer(count_)).hi(), 1.0));
      const T pace = start / integer(count_);
      near = hull(near, start * side);
      const auto bounds = envelopes(f_, parameters_, side, start);
      for (std::size_t j = 0; j < tails.size(); ++j) {
        tails[j] += [&] {
          const std::optional<Envelope<T>>& g = bounds[j];
          if (!g || !g->quadratic.is_nonpositive()) return T::unknown();
          const T a = g->linear.is_positive() ? g->linear : T(0);
          const T p = g->power.is_positive() ? g->power : T(0);
          const T gap = 1 - fall * exp(a * pace + p / next);
          if (!gap.is_positive()) return T::unknown();
          const T first = g->scale * exp(log_weight + p * log(pace * next) + a * pace * next);
          return (first / gap).symmetric().with_regularity(g->regularity);
        }();
      }
    }
    const Cells<T> cells(f_, near, parameters_, accuracy_);
    const T mass = exp(log_weight) / (1 - fall) * T::between(0, 1);
    for (std::size_t j = 0; j < tails.size(); ++j) tails[j] += mass * cells.on(near, j);
    return tails;
  }

  /// The terms up to the count.
  [[nodiscard]] std::vector<T> head() const {
    const auto is_whole = [](const T& x) { return x.is_point() && floor(x).contains(x); };
    if (finest_ <= 1 && std::ranges::all_of(jumps_, is_whole)) return by_rounding(1);
    Plan best = refine(std::min(2 * (accuracy_.bits / 10) + 2, max_order));
    if (best.log2_error > allowed_ + 10) {
      // At order 2 no share is negative, which suits a high rate.
      Plan plain = refine(2);
      if (plain.log2_error < best.log2_error) best = std::move(plain);
    }
    // Rounding does better once the error is well above the size of f.
    const bool is_useful = best.log2_error < allowed_ + accuracy_.bits + 8;
    return is_useful ? by_interpolation(best) : by_rounding(finest_);
  }

  /// Tries a coarse step, and then the one that its error suggests.
  [[nodiscard]] Plan refine(int order) const {
    const double coarse = std::exp2(std::floor(span_.log2_width()) - 3);
    Plan first = plan(std::max(coarse, finest_), order);
    if (first.log2_error <= allowed_ || first.step == finest_) return first;
    const double halvings = std::min(std::ceil((first.log2_error - allowed_) / order), 64.0);
    return plan(std::max(first.step * std::exp2(-halvings), finest_), order);
  }

  [[nodiscard]] Plan plan(double step, int order) const {
    DiscretizedMeasure<T> spread = interpolate<T>(rates_, centres_, step, order);
    T variation;
    for (const T& weight : spread.measure.weights) variation += upper(weight.symmetric());
    std::vector<T> errors =
        change(order, spread.error_bound, spread.support_hull, upper(hull(variation, total_)));
    const double log2_error = log2_worst(errors);
    return {step, std::move(spread.measure), std::move(errors), log2_error};
  }

  /// What moving each jump to the centre of its interval changes, by the mean value theorem.
  [[nodiscard]] std::vector<T> change_by_centring() const {
    T error_bound, reach = jumps_[0];
    for (std::size_t i = 0; i < jumps_.size(); ++i) {
      error_bound += upper((rates_[i] * (jumps_[i] - centres_[i])).symmetric());
      reach = hull(reach, jumps_[i]);
    }
    return change(1, error_bound, reach, upper(total_));
  }

  /// Bounds the change from v to a measure u, given the defect of DiscretizedMeasure and a bound M
  /// on the total variation of both. v^n - u^n is the sum of n terms (v - u) v^a u^b with a + b = n
  /// - 1. Against f each gives at most M^(n - 1) times the defect times the largest Taylor
  /// coefficient of f of this order on the sums of n points of the reach.
  [[nodiscard]] std::vector<T> change(int order, const T& error_bound, const T& reach,
                                      const T& variation) const {
    const Cells<T> cells(coefficients_.of(f_, order), hull(reach, reach * integer(count_)),
                         parameters_, accuracy_);
    std::vector<T> errors(f_.output_count());
    T factor = exp(-total_) * error_bound;
    for (long n = 1; n <= count_; factor = factor * variation / integer(n++)) {
      const T range = reach * integer(n);
      for (std::size_t j = 0; j < errors.size(); ++j) {
        const T error = factor * cells.on(range, errors.size() + j);
        const bool is_bound = cells.on(range, j).is_smooth() && error.is_defined();
        errors[j] +=
            is_bound ? error.symmetric().with_regularity(Regularity::smooth) : T::unknown();
      }
    }
    return errors;
  }

  /// Calls visit(n, exp(-L) u^n / n!) for each n up to the count.
  template <class Visit>
  void for_each_power(const Lattice<T>& u, Visit visit) const {
    Lattice<T> power{0, {exp(-total_)}};
    visit(0, power);
    for (long n = 1; n <= count_; ++n) {
      check_deadline();
      Lattice<T> scaled = u;
      for (T& weight : scaled.weights) weight = weight / integer(n);
      power = convolve(power, scaled);
      visit(n, power);
    }
  }

  /// Adds the integrals of x -> f(step * x + offset) to the sums.
  void integrate(const Lattice<T>& measure, double step, const T& offset,
                 std::vector<T>& sums) const {
    std::vector<T> points, weights;
    for (long k = measure.first; k <= measure.last(); ++k) {
      const T& weight = measure.weights[k - measure.first];
      if (weight.is_zero()) continue;
      points.push_back(integer(k) * T::point(step) + offset);
      weights.push_back(weight);
    }
    if (points.empty()) return;
    const Columns<T> values = run_at<T>(f_, {points}, parameters_, accuracy_);
    for (std::size_t j = 0; j < sums.size(); ++j) {
      sums[j] += dot(std::span<const T>(weights), std::span<const T>(values[j]));
    }
  }

  [[nodiscard]] std::vector<T> by_interpolation(const Plan& plan) const {
    Lattice<T> law{std::min(plan.measure.first, 0L) * count_, {}};
    law.weights.resize(std::max(plan.measure.last(), 0L) * count_ - law.first + 1);
    for_each_power(plan.measure, [&](long, const Lattice<T>& power) {
      for (long k = power.first; k <= power.last(); ++k) {
        law.weights[k - law.first] += power.weights[k - power.first];
      }
    });
    std::vector<T> sums = change_by_centring();
    for (std::size_t j = 0; j < sums.size(); ++j) sums[j] += plan.errors[j];
    integrate(law, plan.step, 0, sums);
    return sums;
  }

  /// A sum of n jumps is the sum of the rounded ones plus n offsets. This asks nothing of f.
  [[nodiscard]] std::vector<T> by_rounding(double step) const {
    const DiscretizedMeasure<T> spread = round_down<T>(rates_, jumps_, step);
    std::vector<T> sums(f_.output_count());
    for_each_power(spread.measure, [&](long n, const Lattice<T>& power) {
      integrate(power, step, spread.error_bound * integer(n), sums);
    });
    return sums;
  }

  const Tape& f_;
  const Coefficients& coefficients_;
  std::vector<T> rates_, jumps_, centres_;
  const std::vector<T>& parameters_;
  Accuracy accuracy_;
  T total_;
  T span_;              ///< The hull of 0 and the jumps.
  double allowed_ = 0;  ///< log2 of the error to aim for.
  long count_ = 0;
  double finest_ = 0;  ///< The least step that can be afforded.
};

/// Its arguments are the rates, the jumps and the parameters.
class CompoundPoisson final : public Reduction<CompoundPoisson> {
 public:
  CompoundPoisson(Tape f, std::size_t atoms) : Reduction(std::move(f), 2 * atoms), atoms_(atoms) {}

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& domain, const std::vector<T>& parameters,
                         Accuracy accuracy) const {
    std::vector<T> rates, jumps;
    for (std::size_t i = 0; i < atoms_; ++i) {
      const T &rate = domain[i], &jump = domain[atoms_ + i];
      if (!rate.is_nonnegative()) return {};
      if (rate.is_zero() || jump.is_zero()) continue;
      rates.push_back(rate.with_regularity(Regularity::smooth));
      jumps.push_back(jump.with_regularity(Regularity::smooth));
    }
    const Tape& f = body().tape();
    if (!rates.empty()) {
      return Expectation<T>(f, coefficients_, rates, jumps, parameters, accuracy).enclose();
    }
    std::vector<T> inputs{0};
    inputs.insert(inputs.end(), parameters.begin(), parameters.end());
    return f.run_once(inputs, accuracy);
  }

  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow(std::span<const AsymptoticBound<T>> /*domain*/,
                                       std::span<const AsymptoticBound<T>> /*parameters*/) const {
    return std::vector<AsymptoticBound<T>>(output_count());
  }

  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    std::vector<Value> domain;
    for (const Jet& argument : arguments.first(2 * atoms_)) {
      if (!argument.is_constant()) return Operator::expand(arguments);
      domain.push_back(argument.value());
    }
    const JetShape& shape = arguments[0].shape();
    BodyBuilder builder(arguments[0].builder());
    const std::vector<Value> coefficients =
        builder.expand(body().tape(), shape, arguments.subspan(2 * atoms_));
    return to_jets(shape, builder.call(coefficients, domain, [&](Tape f) {
      return std::make_shared<const CompoundPoisson>(std::move(f), atoms_);
    }));
  }

 private:
  std::size_t atoms_;
  Coefficients coefficients_;
};

}  // namespace

Value compound_poisson_expectation(const Tape& f, std::span<const Value> rates,
                                   std::span<const Value> jumps,
                                   std::span<const Value> parameters) {
  std::vector<Value> arguments;
  for (const auto& values : {rates, jumps, parameters}) {
    arguments.insert(arguments.end(), values.begin(), values.end());
  }
  const auto callee = std::make_shared<const CompoundPoisson>(f, rates.size());
  return rates[0].builder().call(callee, arguments)[0];
}

}  // namespace lemmacert::arith
