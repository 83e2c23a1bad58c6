#include "arith/roots/system.h"

#include <numeric>

#include "arith/tape/interpret.h"
#include "arith/tape/operator.h"

namespace lemmacert::arith::roots {
namespace {

constexpr std::size_t most_centred_parameters = 12;

using Unknowns = std::vector<std::uint32_t>;

/// Reads a tape for the unknowns that each value depends on.
struct Dependence {
  static Unknowns united(const Unknowns& a, const Unknowns& b) {
    Unknowns both;
    std::ranges::set_union(a, b, std::back_inserter(both));
    return both;
  }
  static Unknowns constant(const Rational& /*value*/) { return {}; }
  static Unknowns pi() { return {}; }
  static Unknowns unknown() { return {}; }
  static Unknowns apply(Op /*op*/, const Unknowns& a, const Unknowns& b, const Unknowns& c,
                        int /*n*/) {
    return united(a, united(b, c));
  }
  static std::vector<Unknowns> call(const std::shared_ptr<const Operator>& callee,
                                    std::span<const Unknowns> arguments) {
    return {callee->output_count(),
            std::accumulate(arguments.begin(), arguments.end(), Unknowns(), united)};
  }
};

Pattern pattern_of(const Tape& f) {
  std::vector<Unknowns> inputs(f.input_count());
  for (std::uint32_t j = 0; j < f.output_count(); ++j) inputs[j] = {j};
  return interpret<Unknowns>(f, inputs, Dependence());
}

/// Gives the unknowns of each equation different colours. One derivative in all unknowns of a
/// colour then gives each of their columns, and a chain needs three however long it is.
std::vector<int> colours_of(const Pattern& pattern) {
  const std::size_t n = pattern.size();
  std::vector<std::vector<std::size_t>> rows_with(n);
  for (std::size_t i = 0; i < n; ++i) {
    for (const std::uint32_t j : pattern[i]) rows_with[j].push_back(i);
  }
  std::vector<int> colours(n);
  std::vector<std::size_t> barred_for(n, n);
  for (std::size_t j = 0; j < n; ++j) {
    for (const std::size_t i : rows_with[j]) {
      for (const std::uint32_t other : pattern[i]) {
        if (other < j) barred_for[colours[other]] = j;
      }
    }
    while (barred_for[colours[j]] == j) ++colours[j];
  }
  return colours;
}

/// F, then for each row the derivatives in the inputs that `columns` lists, counted from `first`.
Tape differentiated(const Tape& f, const Pattern& columns, std::size_t first,
                    const std::vector<int>& colours) {
  TapeBuilder builder;
  const JetShape& shape = JetShape::of(1 + std::ranges::max(colours), 1);
  std::vector<Jet> inputs;
  for (const Value& input : builder.inputs(f.input_count())) inputs.emplace_back(shape, input);
  for (std::size_t j = 0; j < colours.size(); ++j)
    inputs[first + j] = Jet::variable(shape, inputs[first + j].value(), colours[j]);
  const std::vector<Jet> jets = expand(f, inputs);
  std::vector<Value> outputs;
  outputs.reserve(jets.size());
  for (const Jet& jet : jets) outputs.push_back(jet.value());
  for (std::size_t i = 0; i < jets.size(); ++i) {
    for (const std::uint32_t j : columns[i]) outputs.push_back(jets[i][1 + colours[j]]);
  }
  return builder.finish(outputs);
}

}  // namespace

System::System(Tape equations, std::vector<Axis> axes)
    : equations(std::move(equations)),
      axes(std::move(axes)),
      pattern(size() == 1 ? full_pattern(1) : pattern_of(this->equations)),
      colours(colours_of(pattern)),
      in_unknowns(differentiated(this->equations, pattern, 0, colours)) {
  const std::size_t count = this->equations.input_count() - size();
  if (count == 0 || count > most_centred_parameters) return;
  const Pattern all = full_pattern(count);
  in_parameters = differentiated(this->equations, Pattern(size(), all[0]), size(), colours_of(all));
}

template <class T>
std::vector<T> Equations<T>::at(const std::vector<T>& point, Accuracy accuracy) const {
  const std::vector<T> inputs = concatenated(point, parameters);
  const auto is_thin = [&](const T& p) { return is_accurate(p, {accuracy.bits - 4}); };
  if (!system.in_parameters || std::ranges::all_of(parameters, is_thin))
    return system.equations.run_once(inputs, accuracy);

  std::vector<T> values = system.in_parameters->run_once(inputs, accuracy);
  const std::vector<T> middle = inner_point(parameters);
  const std::vector<T> central = system.equations.run_once(concatenated(point, middle), accuracy);
  std::size_t next = system.size();
  for (std::size_t i = 0; i < system.size(); ++i) {
    T model = central[i];
    for (std::size_t k = 0; k < middle.size(); ++k)
      model += values[next++] * (parameters[k] - middle[k]);
    if (values[i].regularity() >= Regularity::continuous && model.is_defined())
      values[i] = meet(values[i], model);
  }
  values.resize(system.size());
  return values;
}

template <class T>
Linearisation<T> Equations<T>::on(const std::vector<T>& box, Accuracy accuracy) const {
  const std::vector<T> all = system.in_unknowns.run_once(concatenated(box, parameters), accuracy);
  const auto entries = all.begin() + std::ssize(box);
  return {{all.begin(), entries}, {entries, all.end()}};
}

template <class T>
bool Equations<T>::is_regular(const Linearisation<T>& linear) const {
  return linear.has_slopes() &&
         solve<T>(system.pattern, linear.entries, std::vector<T>(system.size())).has_value();
}

template struct Equations<DoubleInterval>;
template struct Equations<ArbInterval>;

}  // namespace lemmacert::arith::roots
