#include "arith/roots/implicit.h"

#include "arith/roots/lanewise.h"

namespace lemmacert::arith::roots {
namespace {

/// Its arguments are the entries of the matrix, then the right side.
class LinearSolution final : public Lanewise<LinearSolution> {
 public:
  explicit LinearSolution(Pattern pattern) : pattern_(std::move(pattern)) {}

  std::size_t output_count() const override { return pattern_.size(); }

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& arguments, Accuracy /*accuracy*/) const {
    const auto right = arguments.end() - std::ssize(pattern_);
    return solve<T>(pattern_, {arguments.begin(), right}, {right, arguments.end()})
        .value_or(std::vector<T>(pattern_.size(), T::unknown()));
  }

  /// It is the zero of A x - b.
  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    TapeBuilder builder;
    const std::vector<Value> x = builder.inputs(pattern_.size());
    std::vector<Value> residuals(x.size(), builder.zero());
    for (std::size_t i = 0; i < x.size(); ++i) {
      for (const std::uint32_t j : pattern_[i])
        residuals[i] = residuals[i] + builder.input() * x[j];
    }
    for (Value& residual : residuals) residual = residual - builder.input();
    return implicit_jets(
        builder.finish(residuals),
        arguments[0].builder().call(shared_from_this(), values_of(arguments)), arguments,
        solver_for(pattern_, values_of(arguments.first(arguments.size() - x.size()))));
  }

 private:
  Pattern pattern_;
};

}  // namespace

Solver solver_for(const Pattern& pattern, std::vector<Value> entries) {
  return [callee = std::make_shared<const LinearSolution>(pattern),
          entries = std::move(entries)](const std::vector<Value>& right) {
    if (right.size() == 1 && entries.size() == 1) return std::vector{right[0] / entries[0]};
    return right[0].builder().call(callee, concatenated(entries, right));
  };
}

std::vector<Jet> implicit_jets(const Tape& f, std::span<const Value> solution,
                               std::span<const Jet> parameters, const Solver& solver) {
  const JetShape& shape = parameters[0].shape();
  std::vector<Jet> x;
  for (const Value& coordinate : solution) x.emplace_back(shape, coordinate);
  std::size_t monomial = 1;
  for (int degree = 1; degree <= shape.order(); ++degree) {
    const JetShape& kept = JetShape::of(shape.variables(), degree);
    std::vector<Jet> inputs;
    inputs.reserve(x.size() + parameters.size());
    for (const Jet& coordinate : x) inputs.push_back(truncated(coordinate, kept, degree));
    for (const Jet& parameter : parameters) inputs.push_back(truncated(parameter, kept, degree));
    const std::vector<Jet> residuals = expand(f, inputs);
    for (; monomial < kept.size(); ++monomial) {
      std::vector<Value> right;
      right.reserve(residuals.size());
      for (const Jet& residual : residuals) right.push_back(-residual[monomial]);
      if (std::ranges::all_of(right, &Value::is_zero)) continue;
      const std::vector<Value> terms = solver(right);
      for (std::size_t i = 0; i < x.size(); ++i) x[i].set(monomial, terms[i]);
    }
  }
  return x;
}

Jet truncated(const Jet& jet, const JetShape& shape, int degree) {
  Jet result(shape, jet.value());
  for (std::size_t i = 1; i < shape.size() && shape.degree(i) <= degree; ++i) result.set(i, jet[i]);
  return result;
}

std::vector<Value> values_of(std::span<const Jet> jets) {
  std::vector<Value> values;
  values.reserve(jets.size());
  for (const Jet& jet : jets) values.push_back(jet.value());
  return values;
}

}  // namespace lemmacert::arith::roots
