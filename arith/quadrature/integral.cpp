#include "arith/quadrature/integral.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "arith/quadrature/integrate.h"

namespace lemmacert::arith {
namespace {

struct Form {
  bool lo_infinite, hi_infinite, open;
  std::array<bool, 2> moves;
  /// For the parts of a continuation, which only need a rough bound and have none themselves.
  bool rough = false;
};

/// The part of the jet of an integral that comes from moving its upper end by d: the sum of
/// f_k d^(k + 1) / (k + 1), where f_k are the jets of f's Taylor coefficients in x at the end.
/// Its constant coefficient is 0, as regular as f is there.
std::vector<Jet> moving_end(const Tape& f, const Jet& end, std::span<const Jet> parameters) {
  const JetShape& shape = end.shape();
  const JetShape& wider = JetShape::of(shape.variables() + 1, shape.order() - 1);
  std::vector<Jet> inputs{Jet::variable(wider, end.value(), shape.variables())};
  std::vector<std::pair<std::size_t, int>> origins;  // The monomial of `shape`, and the k.
  for (std::size_t i = 0; i < wider.size(); ++i) {
    const std::vector<int>& exponents = wider.exponents(i);
    origins.emplace_back(shape.index({exponents.begin(), exponents.end() - 1}), exponents.back());
  }
  for (const Jet& parameter : parameters) {
    Jet& input = inputs.emplace_back(wider, parameter.value());
    for (std::size_t i = 0; i < wider.size(); ++i) {
      if (origins[i].second == 0) input.set(i, parameter[origins[i].first]);
    }
  }

  const Jet zero(shape, end.builder().zero());
  std::vector<Jet> changes;
  for (const Jet& output : expand(f, inputs)) {
    std::vector<Jet> series(shape.order(), zero);
    for (std::size_t i = 0; i < wider.size(); ++i) {
      const auto [monomial, k] = origins[i];
      series[k].set(monomial, output[i] / (k + 1));
    }
    Jet change = zero;
    for (std::size_t k = series.size(); k-- > 0;) {
      change = ((change + series[k]) * end.increment()).increment();
    }
    change.set(0, 0 * output.value());
    changes.push_back(std::move(change));
  }
  return changes;
}

/// Kinks and jumps in x alone leave an integral smooth, unless an end moves across one.
template <Enclosure T>
void note_moving_end(const T& integrand_there, T& integral) {
  if (integral.is_smooth() && !integrand_there.is_smooth()) {
    integral = integral.with_regularity(Regularity::continuous);
  }
}

/// Its arguments are lo, hi and the parameters. An infinite end is given as 0.
class Integral final : public Reduction<Integral> {
 public:
  Integral(Tape f, Form form)
      : Reduction(std::move(f), 2), form_(form), integrand_(body(), !form.rough) {}

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& ends, const std::vector<T>& parameters,
                         Accuracy accuracy) const {
    const Limits<T> limits{form_.lo_infinite ? std::nullopt : std::optional(ends[0]),
                           form_.hi_infinite ? std::nullopt : std::optional(ends[1]), form_.open};
    if (form_.rough) accuracy.bits = std::min(accuracy.bits, 6);
    const bool is_empty = form_.open && limits.hi && limits.hi->is_zero();
    std::vector<T> results = is_empty ? std::vector<T>(output_count())
                                      : integrate(integrand_, limits, parameters, accuracy);
    for (const int side : {0, 1}) {
      if (!form_.moves[side]) continue;
      const Columns<T> there = run_at<T>(body().tape(), {{ends[side]}}, parameters, accuracy);
      for (std::size_t j = 0; j < results.size(); ++j) note_moving_end(there[j][0], results[j]);
    }
    return results;
  }

  /// Leibniz's rule.
  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    const JetShape& shape = arguments[0].shape();
    const std::span<const Jet> parameters = arguments.subspan(2);
    BodyBuilder builder(arguments[0].builder());
    std::vector<Jet> results =
        to_jets(shape, builder.call(builder.expand(body().tape(), shape, parameters),
                                    {arguments[0].value(), arguments[1].value()}, maker(form_)));
    for (const int side : {0, 1}) {
      if (arguments[side].is_constant()) continue;
      const std::vector<Jet> changes = moving_end(body().tape(), arguments[side], parameters);
      for (std::size_t j = 0; j < results.size(); ++j) {
        results[j] = side == 0 ? results[j] - changes[j] : results[j] + changes[j];
      }
    }
    return results;
  }

  /// The path runs from lo straight to the real axis, along it, and straight on to hi.
  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    const std::span<const Complex> parameters = arguments.subspan(2);
    BodyBuilder builder(arguments[0].re.builder());
    Form rough = form_;
    rough.rough = true;
    rough.moves = {};  // A real end is a parameter, and the way to a complex one is checked below.
    const auto real_part = [](const Complex& z) {
      return z.im.is_zero() ? held_constant(z.re) : z.re;
    };
    std::vector<Complex> results = to_complex(
        builder.call(to_parts(builder.continuation(body().tape(), builder.variable(), parameters)),
                     {real_part(arguments[0]), real_part(arguments[1])}, maker(rough)));
    for (const int side : {0, 1}) {
      const Complex& end = arguments[side];
      if (end.im.is_zero()) continue;
      std::vector<Complex> inputs{{end.re, hull(end.im.builder().zero(), end.im)}};
      inputs.insert(inputs.end(), parameters.begin(), parameters.end());
      const std::vector<Complex> values = arith::continuation(body().tape(), inputs);
      const Value rise = side == 0 ? -end.im : end.im;
      for (std::size_t j = 0; j < results.size(); ++j) {
        results[j] = {results[j].re - rise * values[j].im, results[j].im + rise * values[j].re};
      }
    }
    return results;
  }

  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow(std::span<const AsymptoticBound<T>> ends,
                                       std::span<const AsymptoticBound<T>> parameters) const {
    std::vector<AsymptoticBound<T>> results = form_.lo_infinite || form_.hi_infinite
                                                  ? grow_unbounded(ends, parameters)
                                                  : grow_bounded(ends, parameters);
    for (const int side : {0, 1}) {
      if (!form_.moves[side]) continue;
      const std::vector<AsymptoticBound<T>> there =
          growth_at(body().tape(), ends[side], parameters);
      for (std::size_t j = 0; j < results.size(); ++j) {
        note_moving_end(there[j].range, results[j].range);
      }
    }
    return results;
  }

 private:
  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow_bounded(
      std::span<const AsymptoticBound<T>> ends,
      std::span<const AsymptoticBound<T>> parameters) const {
    const AsymptoticBound<T> length = ends[1] - ends[0];
    std::vector<AsymptoticBound<T>> results =
        growth_at(body().in_parameters(), ends[0] + length * T::between(0, 1), parameters);
    for (AsymptoticBound<T>& result : results) result = result * length;
    return results;
  }

  static std::function<std::shared_ptr<const Operator>(Tape)> maker(Form form) {
    return [form](Tape f) { return std::make_shared<const Integral>(std::move(f), form); };
  }

  /// An end that may run towards 0 and beyond is no origin from which the integrand decays, so then
  /// the whole line is covered from 0.
  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow_unbounded(
      std::span<const AsymptoticBound<T>> ends,
      std::span<const AsymptoticBound<T>> parameters) const {
    const auto along = [&](const AsymptoticBound<T>& origin, int direction) {
      return growth_on_ray(body().in_parameters(), origin, direction, parameters, false,
                           start_of(ends, parameters));
    };
    const int direction = form_.lo_infinite ? -1 : 1;
    const AsymptoticBound<T>& end = ends[form_.lo_infinite ? 1 : 0];
    const bool is_ray = form_.lo_infinite != form_.hi_infinite;
    if (is_ray && min(end.tight_range() * direction, T(0)).is_finite())
      return along(end, direction);
    const AsymptoticBound<T> zero = T(0).with_regularity(end.range.regularity());
    std::vector<AsymptoticBound<T>> results = along(zero, -1);
    const std::vector<AsymptoticBound<T>> right = along(zero, 1);
    for (std::size_t j = 0; j < results.size(); ++j) results[j] = results[j] + right[j];
    return results;
  }

  Form form_;
  Integrand integrand_;
};

}  // namespace

Value integral(TapeBuilder& builder, const Tape& f, const IntegralEnds& ends,
               std::span<const Value> parameters) {
  if (ends.open && !(ends.lo && ends.lo->is_zero()))
    throw std::logic_error("an open end must be 0");
  std::vector<Value> arguments{ends.lo.value_or(builder.zero()), ends.hi.value_or(builder.zero())};
  arguments.insert(arguments.end(), parameters.begin(), parameters.end());
  const Form form{
      !ends.lo, !ends.hi, ends.open, {ends.lo && !ends.lo_fixed, ends.hi && !ends.hi_fixed}};
  return builder.call(std::make_shared<const Integral>(f, form), arguments)[0];
}

}  // namespace lemmacert::arith
