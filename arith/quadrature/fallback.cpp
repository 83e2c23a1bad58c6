#include "arith/quadrature/fallback.h"

#include <algorithm>

#include "arith/quadrature/integrand_tape.h"

namespace lemmacert::arith {
namespace {

/// The first output decides for all, so that the coefficients of a jet come from one formula.
class Fallback final : public GenericOperator<Fallback> {
 public:
  Fallback(Tape first, Tape second) : first_(std::move(first)), second_(std::move(second)) {}

  std::size_t output_count() const override { return first_.output_count(); }

  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    const JetShape& shape = arguments[0].shape();
    TapeBuilder builder;
    std::vector<Value> outer;
    std::vector<Jet> inputs;
    for (const Jet& argument : arguments) {
      Jet& input = inputs.emplace_back(shape, builder.zero());
      for (std::size_t i = 0; i < shape.size(); ++i) {
        const Rational* number = argument[i].constant();
        input.set(i, number ? builder.constant(*number) : builder.input());
        if (!number) outer.push_back(argument[i]);
      }
    }
    const auto expanded = [&](const Tape& f) {
      std::vector<Value> coefficients;
      for (const Jet& output : arith::expand(f, inputs)) {
        for (std::size_t i = 0; i < shape.size(); ++i) coefficients.push_back(output[i]);
      }
      return builder.finish(coefficients);
    };
    const auto callee = std::make_shared<const Fallback>(expanded(first_), expanded(second_));
    return to_jets(shape, arguments[0].builder().call(callee, outer));
  }

  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    return arith::continuation(first_, arguments);
  }

 private:
  friend class GenericOperator<Fallback>;

  template <Enclosure T>
  Columns<T> run_in(const Columns<T>& arguments, std::size_t lanes, Accuracy accuracy) const {
    Columns<T> results = first_.run(arguments, accuracy);
    for (std::vector<T>& column : results) column.resize(lanes, T(column[0]));
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const bool is_defined = results[0][lane].is_defined();
      if (is_defined && results[0][lane].is_finite()) continue;
      std::vector<T> inputs;
      for (const std::vector<T>& column : arguments) inputs.push_back(column[lane]);
      std::vector<T> outputs = second_.run_once(inputs, accuracy);
      if (is_defined && !outputs[0].is_defined()) continue;
      for (std::size_t j = 0; j < outputs.size(); ++j) results[j][lane] = std::move(outputs[j]);
    }
    return results;
  }

  /// The second formula is the plainer, which suits a crude bound.
  template <Enclosure T>
  std::vector<AsymptoticBound<T>> growth_in(std::span<const AsymptoticBound<T>> arguments) const {
    std::vector<AsymptoticBound<T>> results = derive_asymptotic_bounds(second_, arguments);
    if (results[0].range.is_smooth()) return results;
    std::vector<AsymptoticBound<T>> others = derive_asymptotic_bounds(first_, arguments);
    return others[0].range.regularity() > results[0].range.regularity() ? others : results;
  }

  Tape first_, second_;
};

}  // namespace

Value first_defined(TapeBuilder& builder, const Tape& first, const Tape& second,
                    std::span<const Value> arguments) {
  return builder.call(std::make_shared<const Fallback>(first, second), arguments)[0];
}

}  // namespace lemmacert::arith
