#include "arith/tape/operator.h"

namespace lemmacert::arith {

std::vector<Jet> Operator::expand(std::span<const Jet> arguments) const {
  TapeBuilder& builder = arguments[0].builder();
  std::vector<Value> values;
  for (const Jet& argument : arguments) values.push_back(argument.value());
  std::vector<Jet> outputs;
  for (const Value& value : builder.call(shared_from_this(), values)) {
    Jet& output = outputs.emplace_back(arguments[0].shape(), value);
    for (std::size_t i = 1; i < output.shape().size(); ++i) output.set(i, builder.unknown());
  }
  return outputs;
}

std::vector<Complex> Operator::continuation(std::span<const Complex> arguments) const {
  const Value unknown = arguments[0].re.builder().unknown();
  return std::vector<Complex>(output_count(), {unknown, unknown});
}

std::vector<AsymptoticBound<DoubleInterval>> Operator::growth(
    std::span<const AsymptoticBound<DoubleInterval>> /*arguments*/) const {
  return std::vector<AsymptoticBound<DoubleInterval>>(output_count());
}

std::vector<AsymptoticBound<ArbInterval>> Operator::growth(
    std::span<const AsymptoticBound<ArbInterval>> /*arguments*/) const {
  return std::vector<AsymptoticBound<ArbInterval>>(output_count());
}

}  // namespace lemmacert::arith
