#include "arith/quadrature/gaussian/coarse.h"

#include <algorithm>
#include <limits>

#include "arith/interval/dot.h"
#include "arith/tape/generic_operator.h"

namespace lemmacert::arith::gaussian {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int tail_start = 8;

/// Cells that cover the line, the two tails last, and their masses.
template <class T>
struct Partition {
  Partition() {
    const PrecisionScope scope(64);
    double start = 0;
    for (const double end : {0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0,
                             6.0, double{tail_start}, infinity}) {
      const T beyond = end == infinity ? T(0) : normal_cdf(T::point(-end));
      masses.insert(masses.end(), 2, normal_cdf(T::point(-start)) - beyond);
      cells.push_back(T::between(start, end));
      cells.push_back(-cells.back());
      start = end;
    }
  }
  std::vector<T> cells, masses;
};

bool is_bounded(const auto& value) { return value.is_defined() && value.is_finite(); }

/// Replaces an unbounded range of each output on a tail by its conditional mean there.
template <class T>
void average_tail(const Tape& f, const std::vector<T>& arguments, int direction, const T& mass,
                  std::size_t cell, Columns<T>& values) {
  if (std::ranges::all_of(values, [&](const auto& column) { return is_bounded(column[cell]); })) {
    return;
  }
  const AsymptoticBound<T> t = AsymptoticBound<T>::variable(T(tail_start)), density = normal_pdf(t);
  const std::vector<AsymptoticBound<T>> outputs =
      derive_asymptotic_bounds(f, t * direction, arguments);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_bounded(values[i][cell])) {
      values[i][cell] = meet((outputs[i] * density).integral() / mass, values[i][cell]);
    }
  }
}

/// What holds at s of the values that `a` takes at all t <= s.
template <class T>
AsymptoticBound<T> running_bound(const AsymptoticBound<T>& a) {
  const std::optional<Envelope<T>> bound = a.line ? envelope(a) : std::nullopt;
  if (!bound || a.tight_range().is_finite()) return a.tight_range();
  Term<T> term{bound->scale.symmetric()};
  term.exponents[Scale::log_t] = max(bound->power, T(0));
  term.exponents[Scale::t] = max(bound->linear, T(0));
  term.exponents[Scale::t_squared] = max(bound->quadratic, T(0));
  AsymptoticBound<T> result(a.line, {term});
  result.range = a.tight_range();
  return result;
}

class CoarseExpectation final : public GenericOperator<CoarseExpectation> {
 public:
  explicit CoarseExpectation(Tape f) : f_(std::move(f)) {}

  std::size_t output_count() const override { return f_.output_count(); }

 private:
  friend class GenericOperator<CoarseExpectation>;

  template <Enclosure T>
  std::vector<AsymptoticBound<T>> growth_in(std::span<const AsymptoticBound<T>> arguments) const {
    return expectation_growth(f_, arguments);
  }

  template <class T>
  Columns<T> run_in(const Columns<T>& arguments, std::size_t lanes, Accuracy) const {
    Columns<T> results(output_count());
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::vector<T> point;
      for (const std::vector<T>& column : arguments) point.push_back(column[lane]);
      for (std::size_t i = 0; T& value : coarse_expectation(f_, point)) {
        results[i++].push_back(std::move(value));
      }
    }
    return results;
  }

  Tape f_;
};

}  // namespace

template <Enclosure T>
std::vector<T> coarse_expectation(const Tape& f, const std::vector<T>& arguments) {
  static const Partition<T> partition;
  const PrecisionScope scope(64);
  Columns<T> inputs{partition.cells};
  for (const T& argument : arguments) inputs.push_back({argument});
  Columns<T> values = f.run(inputs, {16});
  const std::size_t tails = partition.cells.size() - 2;
  const auto is_defined_inside = [&](const std::vector<T>& column) {
    return std::all_of(column.begin(), column.end() - 2, [](const T& x) { return x.is_defined(); });
  };
  if (!std::ranges::all_of(values, is_defined_inside)) {
    return std::vector<T>(values.size(), T::unknown());
  }
  average_tail(f, arguments, 1, partition.masses.back(), tails, values);
  average_tail(f, arguments, -1, partition.masses.back(), tails + 1, values);
  std::vector<T> results;
  for (const std::vector<T>& column : values) {
    T range = column[0];
    for (const T& value : column) range = hull(range, value);
    results.push_back(meet(dot(column, partition.masses), range));
  }
  return results;
}

/// Where |z| <= t, which has a mass of at least 2/3, f grows as it does with z = [-1, 1] t. Beyond,
/// with s = |z| > t, the arguments at t are within their running bounds at s, so the integral of
/// the envelope of f in s bounds the rest for every t.
template <Enclosure T>
std::vector<AsymptoticBound<T>> expectation_growth(const Tape& f,
                                                   std::span<const AsymptoticBound<T>> arguments) {
  const auto varying =
      std::ranges::find_if(arguments, [](const AsymptoticBound<T>& a) { return !!a.line; });
  if (varying == arguments.end()) return std::vector<AsymptoticBound<T>>(f.output_count());
  const AsymptoticBound<T> t(varying->line, {Term<T>::monomial(1, 1)}), z = t * T::between(-1, 1);
  std::vector<AsymptoticBound<T>> inputs{z}, bounds{z};
  for (const AsymptoticBound<T>& argument : arguments) {
    inputs.push_back(argument);
    bounds.push_back(running_bound(argument));
  }
  std::vector<AsymptoticBound<T>> results = derive_asymptotic_bounds<T>(f, inputs);
  const std::vector<AsymptoticBound<T>> beyond = derive_asymptotic_bounds<T>(f, bounds);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const T range = beyond[i].tight_range();
    const Term<T> size = beyond[i].leading();
    const T bound = (AsymptoticBound<T>(t.line, {{size.coefficient.symmetric(), size.exponents}}) *
                     normal_pdf(t))
                        .integral() *
                    2;
    const T signs = range.is_nonnegative() ? T::between(0, infinity) : T::unknown();
    results[i] =
        results[i] * T::between(0.625, 1) +
        meet(bound, signs).with_regularity(std::min(bound.regularity(), range.regularity()));
    results[i].range = meet(results[i].range, range);
  }
  return results;
}

std::shared_ptr<const Operator> coarse_operator(Tape f) {
  return std::make_shared<const CoarseExpectation>(std::move(f));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define LEMMACERT_X(T)                                                            \
  template std::vector<T> coarse_expectation(const Tape&, const std::vector<T>&); \
  template std::vector<AsymptoticBound<T>> expectation_growth(                    \
      const Tape&, std::span<const AsymptoticBound<T>>);
// NOLINTEND(bugprone-macro-parentheses)
LEMMACERT_X(DoubleInterval) LEMMACERT_X(ArbInterval)
#undef LEMMACERT_X

}  // namespace lemmacert::arith::gaussian
