#include "arith/tape/taylor_model.h"

#include <algorithm>

#include "arith/deadline.h"
#include "arith/tape/interpret.h"

namespace lemmacert::arith {
namespace {

Value coefficient(const TaylorModel& f, std::size_t monomial, int order) {
  return f.on_box.shape().degree(monomial) < order ? f.at_centre[monomial] : f.on_box[monomial];
}

/// Whether plain intervals already give its range.
bool is_affine(const Jet& jet) {
  for (std::size_t i = 1; i < jet.shape().size(); ++i) {
    if (jet[i].constant() == nullptr) return false;
  }
  return true;
}

bool is_polynomial(Op op, int n) {
  return op == Op::neg || op == Op::add || op == Op::sub || op == Op::mul || op == Op::sqr ||
         op == Op::require || (op == Op::powi && n >= 0);
}

}  // namespace

/// Narrows what goes into each function, since overestimates grow fastest there and may leave its
/// domain.
struct TaylorModels::Algebra {
  const TaylorModels& models;
  TapeBuilder& builder;

  [[nodiscard]] TaylorModel lift(Value value) const {
    return {Jet(models.variables_[0].at_centre.shape(), value), Jet(models.shape_, value)};
  }
  [[nodiscard]] TaylorModel constant(const Rational& value) const {
    return lift(builder.constant(value));
  }
  [[nodiscard]] TaylorModel pi() const { return lift(builder.pi()); }
  [[nodiscard]] TaylorModel unknown() const { return lift(builder.unknown()); }

  [[nodiscard]] Jet narrow(const TaylorModel& f) const {
    Jet result = f.on_box;
    if (is_affine(result)) return result;
    // In several variables, narrowing the higher coefficients too would cost much and gain little.
    const int top = models.shape_.variables() == 1 ? models.shape_.order() : 1;
    for (std::size_t i = 0; i < models.shape_.size() && models.shape_.degree(i) <= top; ++i)
      result.set(i, models.narrowed(f, i));
    return result;
  }

  [[nodiscard]] TaylorModel apply(Op op, const TaylorModel& a, const TaylorModel& b,
                                  const TaylorModel& c, int n) const {
    if (models.shape_.size() > 100) check_deadline();  // One operation is then slow.
    const Jet at_centre = arith::apply(op, a.at_centre, b.at_centre, c.at_centre, n);
    if (is_polynomial(op, n) || op == Op::select)
      return {at_centre, arith::apply(op, a.on_box, b.on_box, c.on_box, n)};
    const Jet first = narrow(a);
    const Jet second = arity(op) > 1 ? narrow(b) : first;
    return {at_centre, arith::apply(op, first, second, second, n)};
  }

  [[nodiscard]] std::vector<TaylorModel> call(const std::shared_ptr<const Operator>& callee,
                                              std::span<const TaylorModel> arguments) const {
    std::vector<Jet> at_centre;
    std::vector<Jet> on_box;
    for (const TaylorModel& argument : arguments) {
      at_centre.push_back(argument.at_centre);
      on_box.push_back(narrow(argument));
    }
    at_centre = expand_call(builder, models.variables_[0].at_centre.shape(), callee, at_centre);
    on_box = expand_call(builder, models.shape_, callee, on_box);
    std::vector<TaylorModel> outputs;
    for (std::size_t i = 0; i < on_box.size(); ++i) outputs.push_back({at_centre[i], on_box[i]});
    return outputs;
  }
};

TaylorModels::TaylorModels(std::span<const Value> box, std::span<const Value> centre, int order)
    : shape_(JetShape::of(static_cast<int>(box.size()), order)) {
  const JetShape& lower_shape = JetShape::of(shape_.variables(), order - 1);
  for (int v = 0; v < shape_.variables(); ++v) {
    variables_.push_back(
        {Jet::variable(lower_shape, centre[v], v), Jet::variable(shape_, box[v], v)});
  }
  for (std::size_t i = 0; i < shape_.size(); ++i) {
    Value product = box[0].builder().constant(1);
    for (int v = 0; v < shape_.variables(); ++v) {
      if (shape_.exponents(i)[v] > 0)
        product = product * powi(box[v] - centre[v], shape_.exponents(i)[v]);
    }
    monomials_.push_back(product);
  }
}

std::vector<TaylorModel> TaylorModels::of(const Tape& tape,
                                          std::span<const Value> parameters) const {
  const Algebra algebra{*this, monomials_[0].builder()};
  std::vector<TaylorModel> inputs = variables_;
  for (const Value& parameter : parameters) inputs.push_back(algebra.lift(parameter));
  return interpret<TaylorModel>(tape, inputs, algebra);
}

// a d + b d^2 = b (d + a/2b)^2 - a^2/4b where b != 0, which has d only once. Only the lowest b
// can give the least value and only the highest the greatest, since d^2 >= 0.
Value TaylorModels::parabola(const TaylorModel& f, std::size_t linear, int order) const {
  const std::size_t square = shape_.product(linear, linear);
  const Value a = f.at_centre[linear];
  const Value b = coefficient(f, square, order);
  if (b.is_zero()) return a.is_zero() ? a : a * monomials_[linear];
  const auto completed = [&](Value curvature) {
    const Value shift = a / (curvature * 2);
    return smooth_only(curvature * (sqr(monomials_[linear] + shift) - sqr(shift)));
  };
  return meet(a * monomials_[linear] + b * monomials_[square],
              hull(completed(lower(b)), completed(upper(b))));
}

Value TaylorModels::range(const TaylorModel& f, int order) const {
  Value sum = f.at_centre.value();
  for (std::size_t i = 1; i < shape_.size() && shape_.degree(i) <= order; ++i) {
    if (order >= 2 && shape_.degree(i) == 1) {
      sum = sum + parabola(f, i, order);
      continue;
    }
    const bool is_in_parabola = shape_.degree(i) == 2 && std::ranges::max(shape_.exponents(i)) == 2;
    const Value factor = coefficient(f, i, order);
    if (!is_in_parabola && !factor.is_zero()) sum = sum + factor * monomials_[i];
  }
  return sum;
}

// Coefficient b of the series of f_a is f_(a+b) times the binomial coefficient of a + b over a.
Value TaylorModels::weight(std::size_t a, std::size_t b) const {
  if (weights_.size() <= a) weights_.resize(a + 1);
  weights_[a].resize(shape_.size(), monomials_[0].builder().zero());
  Value& known = weights_[a][b];
  if (!known.is_zero()) return known;
  long binomial = 1;
  for (int v = 0; v < shape_.variables(); ++v) {
    for (int k = 1; k <= shape_.exponents(a)[v]; ++k)
      binomial = binomial * (shape_.exponents(b)[v] + k) / k;
  }
  return known = monomials_[b] * binomial;
}

Value TaylorModels::narrowed(const TaylorModel& f, std::size_t monomial) const {
  const Value plain = f.on_box[monomial];
  const int order = shape_.order() - shape_.degree(monomial);
  if (order == 0 || plain.constant() != nullptr) return plain;
  Value sum = f.on_box.value() * 0;  // Carries the regularity of f.
  if (monomial == 0 && shape_.variables() == 1)
    return meet(plain, smooth_only(sum + range(f, order)));
  for (std::size_t i = 0; i < shape_.size() && shape_.degree(i) <= order; ++i) {
    const Value factor = coefficient(f, shape_.product(i, monomial), shape_.order());
    if (!factor.is_zero()) sum = sum + factor * weight(monomial, i);
  }
  return meet(plain, smooth_only(sum));
}

}  // namespace lemmacert::arith
