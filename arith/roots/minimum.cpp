#include "arith/roots/minimum.h"

#include "arith/roots/implicit.h"
#include "arith/roots/lanewise.h"
#include "arith/roots/minimisers.h"

namespace lemmacert::arith::roots {
namespace {

constexpr std::size_t most_variables = 32;

/// From the inputs of f, the first derivatives of its outputs in the first n of them, by rows.
Tape derivatives_of(const Tape& f, int n) {
  TapeBuilder builder;
  const JetShape& shape = JetShape::of(n, 1);
  std::vector<Jet> inputs;
  for (const Value& input : builder.inputs(f.input_count())) {
    const auto i = static_cast<int>(inputs.size());
    inputs.push_back(i < n ? Jet::variable(shape, input, i) : Jet(shape, input));
  }
  std::vector<Value> outputs;
  for (const Jet& jet : expand(f, inputs)) {
    for (int i = 0; i < n; ++i) outputs.push_back(jet[1 + i]);
  }
  return builder.finish(outputs);
}

/// Its outputs are the minimum, the coordinates of a minimiser, and for each of those 1 if it is
/// inside its range and 0 if it is held at an end. These last are unknown unless all is smooth.
class Minimum final : public Lanewise<Minimum> {
 public:
  explicit Minimum(Objective objective) : objective_(std::move(objective)) {}

  std::size_t output_count() const override { return 1 + 2 * size(); }

  /// The minimum of a continuous function over a compact set is continuous in the parameters.
  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& parameters, Accuracy accuracy) const {
    std::vector<T> outputs(output_count(), T::unknown());
    const std::optional<Minimisers<T>> found = minimise(objective_, parameters, accuracy);
    if (!found) return outputs;
    outputs[0] = found->value;
    if (parameters.empty()) return outputs;
    const DerivativeEnclosures<T> around = objective_.survey(found->box, parameters, {24});
    const std::vector<T> inside = smooth_branch(found->box, around);
    const bool is_smooth = !inside.empty();
    outputs[0] = outputs[0].with_regularity(
        is_smooth
            ? Regularity::smooth
            : std::clamp(around.value.regularity(), Regularity::defined, Regularity::continuous));
    for (std::size_t i = 0; i < size(); ++i) {
      outputs[1 + i] =
          found->box[i].with_regularity(is_smooth ? Regularity::smooth : Regularity::defined);
      if (is_smooth) outputs[1 + size() + i] = inside[i];
    }
    return outputs;
  }

  /// Slopes. With minimisers x at p and x' at p', the change of the minimum lies between
  /// f(x', p') - f(x', p) and f(x, p') - f(x, p), so the slopes of f in p on their box enclose it.
  /// Higher terms. The gradient vanishes in the coordinates that are inside, so an error of degree
  /// d in the minimiser makes one of degree 2 d in the minimum.
  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    const JetShape& shape = arguments[0].shape();
    TapeBuilder& builder = arguments[0].builder();
    const std::vector<Value> outputs = builder.call(shared_from_this(), values_of(arguments));
    const std::span<const Value> point = std::span(outputs).subspan(1, size());
    const std::span<const Value> inside = std::span(outputs).last(size());
    const std::vector<Jet> minimiser = minimiser_jets(point, inside, arguments);
    const auto f_along = [&](const JetShape& kept) {
      std::vector<Jet> inputs;
      inputs.reserve(minimiser.size() + arguments.size());
      for (const Jet& x : minimiser) inputs.push_back(truncated(x, kept, kept.order() / 2));
      for (const Jet& p : arguments) inputs.push_back(truncated(p, kept, kept.order()));
      return arith::expand(objective_.f, inputs)[0];
    };
    std::vector<Jet> results{f_along(shape)};
    if (shape.order() > 1) {
      const Jet envelope = f_along(JetShape::of(shape.variables(), 1));
      for (int i = 1; i <= shape.variables(); ++i) results[0].set(i, envelope[i]);
    }
    results[0].set(0, outputs[0]);
    results.insert(results.end(), minimiser.begin(), minimiser.end());
    for (const Value& flag : inside) results.emplace_back(shape, flag);
    return results;
  }

 private:
  std::size_t size() const { return objective_.axes.size(); }

  /// Which coordinates are inside, if the minimiser is shown to be unique and smooth: f is smooth,
  /// rises strictly from the ends where coordinates are held, and has a regular Hessian in the
  /// others. Its gradient in those is then one to one on the box, and has an implicit function.
  template <Enclosure T>
  std::vector<T> smooth_branch(const std::vector<T>& box, DerivativeEnclosures<T> found) const {
    if (!found.is_smooth) return {};
    std::vector<T> inside(size(), T(1));
    for (std::size_t i = 0; i < size(); ++i) {
      const Axis& axis = objective_.axes[i];
      if (is_interior(box[i], axis)) continue;
      const int sign = sign_of(found.slopes[i]);
      if (sign == 0 || !T::point(sign > 0 ? axis.lo : axis.hi).contains(box[i])) return {};
      inside[i] = 0;
      for (std::size_t j = 0; j < size(); ++j) found.hessian[i * size() + j] = i == j ? 1 : 0;
    }
    return solve<T>(full_pattern(size()), found.hessian, inside) ? inside : std::vector<T>();
  }

  /// A coordinate that is held has the equation of a constant in place of its slope.
  std::vector<Jet> minimiser_jets(std::span<const Value> point, std::span<const Value> inside,
                                  std::span<const Jet> arguments) const {
    TapeBuilder& builder = arguments[0].builder();
    const auto n = static_cast<int>(size());
    const Tape gradient = derivatives_of(objective_.f, n);
    std::vector<Value> hessian =
        builder.embed(derivatives_of(gradient, n),
                      concatenated<Value>({point.begin(), point.end()}, values_of(arguments)));
    for (int k = 0; k < n * n; ++k)
      hessian[k] = select(inside[k / n], hessian[k], builder.constant(k / n == k % n ? 1 : 0));
    const Solver solver = solver_for(full_pattern(size()), hessian);
    return implicit_jets(gradient, point, arguments, [&](std::vector<Value> right) {
      for (int i = 0; i < n; ++i) right[i] = select(inside[i], right[i], builder.zero());
      return solver(right);
    });
  }

  Objective objective_;
};

}  // namespace

std::shared_ptr<const Operator> minimum_of(Tape f, std::vector<Axis> axes) {
  if (axes.size() > most_variables)
    throw Unsupported("a minimum or maximum may have at most 32 variables");
  return std::make_shared<const Minimum>(Objective(std::move(f), std::move(axes)));
}

}  // namespace lemmacert::arith::roots
