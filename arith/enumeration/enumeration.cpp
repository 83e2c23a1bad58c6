#include "arith/enumeration/enumeration.h"

#include <algorithm>

#include "arith/deadline.h"
#include "arith/enumeration/tables.h"
#include "arith/interval/dot.h"
#include "arith/quadrature/integrand_tape.h"

// The last indices are inner: all their choices are the lanes of one run. A product of factors that
// each have few indices then costs about one multiplication for each term of the sum, since the
// factors of each side are multiplied in a table beforehand.

namespace lemmacert::arith {
namespace {

constexpr long max_lanes = 256;
/// The outer table is made this many rows at a time.
constexpr long block = 64;

long choices(std::span<const Axis> axes) {
  long count = 1;
  for (const Axis& axis : axes) count *= axis.count;
  return count;
}

Sides sides_of(std::span<const Axis> axes) {
  std::size_t inner = 1;
  while (inner < axes.size() && choices(axes.last(inner + 1)) <= max_lanes) ++inner;
  return {axes.size() - inner, inner};
}

/// The outputs of a table for `count` choices of its indices, from choice number `first`.
template <class T>
Columns<T> rows(const Tape& table, std::span<const Axis> axes, long first, long count,
                const std::vector<T>& parameters, Accuracy accuracy) {
  Columns<T> indices(axes.size());
  for (long choice = first; choice < first + count; ++choice) {
    long rest = choice;
    for (std::size_t i = axes.size(); i-- > 0; rest /= axes[i].count) {
      indices[i].push_back(T::point(static_cast<double>(axes[i].first + rest % axes[i].count)));
    }
  }
  return run_at<T>(table, std::move(indices), parameters, accuracy);
}

/// Its arguments are the parameters.
class Enumeration final : public Reduction<Enumeration> {
 public:
  /// The body is regrouped already.
  Enumeration(const Tape& f, std::vector<Axis> axes)
      : Reduction(f, 0),
        axes_(std::move(axes)),
        sides_(sides_of(axes_)),
        tables_(split(IntegrandTape(f, axes_.size()).in_parameters(), sides_)) {}

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& /*domain*/, const std::vector<T>& parameters,
                         Accuracy accuracy) const {
    const auto outer = std::span(axes_).first(sides_.outer);
    const auto inner = std::span(axes_).last(sides_.inner);
    const long row_count = choices(outer), lanes = choices(inner);
    Columns<T> inputs(tables_.outer.output_count(), std::vector<T>(1));
    for (std::vector<T>& column : rows(tables_.inner, inner, 0, lanes, parameters, accuracy)) {
      inputs.push_back(std::move(column));
    }
    std::vector<T> totals(output_count());
    for (long first = 0; first < row_count; first += block) {
      const long count = std::min(block, row_count - first);
      const Columns<T> table = rows(tables_.outer, outer, first, count, parameters, accuracy);
      std::vector<T> sums(totals.size());
      for (long row = 0; row < count; ++row) {
        check_deadline();
        for (std::size_t i = 0; i < table.size(); ++i) inputs[i][0] = table[i][row];
        Columns<T> terms = tables_.joint.run(inputs, accuracy);
        for (std::size_t j = 0; j < sums.size(); ++j) {
          // There is one lane if the body has no inner index.
          terms[j].resize(lanes, T(terms[j][0]));
          sums[j] += sum(std::span<const T>(terms[j]));
        }
      }
      for (std::size_t j = 0; j < sums.size(); ++j) totals[j] += sums[j];
      if (std::ranges::none_of(totals, &T::is_defined)) return {};
    }
    return totals;
  }

  template <Enclosure T>
  std::vector<AsymptoticBound<T>> grow(std::span<const AsymptoticBound<T>> /*domain*/,
                                       std::span<const AsymptoticBound<T>> parameters) const {
    std::vector<AsymptoticBound<T>> inputs;
    for (const auto& [first, count] : axes_) {
      inputs.emplace_back(
          T::between(static_cast<double>(first), static_cast<double>(first + count - 1)));
      inputs.back().integer = true;
    }
    inputs.insert(inputs.end(), parameters.begin(), parameters.end());
    std::vector<AsymptoticBound<T>> sums = derive_asymptotic_bounds<T>(body().tape(), inputs);
    for (AsymptoticBound<T>& term : sums)
      term = term * T::point(static_cast<double>(choices(axes_)));
    return sums;
  }

  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    const JetShape& shape = arguments[0].shape();
    TapeBuilder builder;
    std::vector<Jet> inputs;
    for (const Value index : builder.inputs(axes_.size())) inputs.emplace_back(shape, index);
    std::vector<Value> parameters;
    for (const Jet& argument : arguments) {
      Jet& input = inputs.emplace_back(shape, builder.zero());
      for (std::size_t i = 0; i < shape.size(); ++i) {
        const Rational* number = argument[i].constant();
        input.set(i, number != nullptr ? builder.constant(*number) : builder.input());
        if (number == nullptr) parameters.push_back(argument[i]);
      }
    }
    std::vector<Value> coefficients;
    for (const Jet& output : arith::expand(body().tape(), inputs)) {
      for (std::size_t i = 0; i < shape.size(); ++i) coefficients.push_back(output[i]);
    }
    const auto callee = std::make_shared<const Enumeration>(builder.finish(coefficients), axes_);
    return to_jets(shape, arguments[0].builder().call(callee, parameters));
  }

 private:
  std::vector<Axis> axes_;
  Sides sides_;
  Tables tables_;
};

}  // namespace

Value enumerate(TapeBuilder& builder, const Tape& f, std::span<const Axis> axes,
                std::span<const Value> parameters) {
  const auto callee = std::make_shared<const Enumeration>(regroup(f, sides_of(axes)),
                                                          std::vector(axes.begin(), axes.end()));
  return builder.call(callee, parameters)[0];
}

double enumeration_cost(const Tape& f, std::span<const Axis> axes) {
  const Sides sides = sides_of(axes);
  const Tables tables = split(regroup(f, sides), sides);
  const auto cost = [](const Tape& table, std::span<const Axis> over) {
    return static_cast<double>(table.code().instructions.size()) *
           static_cast<double>(choices(over));
  };
  return cost(tables.outer, axes.first(sides.outer)) + cost(tables.inner, axes.last(sides.inner)) +
         cost(tables.joint, axes);
}

}  // namespace lemmacert::arith
