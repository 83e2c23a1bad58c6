#include "arith/tape/jet.h"

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>

#include "arith/deadline.h"
#include "arith/tape/interpret.h"
#include "arith/tape/operator.h"
#include "arith/tape/taylor_coefficients.h"

namespace lemmacert::arith {
namespace {

constexpr double max_monomials = 50'000;

/// Appends, in decreasing lexicographic order, each way to spread `degree` over positions >=
/// `first`.
void list_exponents(std::vector<int>& exponents, std::size_t first, int degree,
                    std::vector<std::vector<int>>& list) {
  if (degree == 0) {
    list.push_back(exponents);
    return;
  }
  for (std::size_t i = first; i < exponents.size(); ++i) {
    ++exponents[i];
    list_exponents(exponents, i, degree - 1, list);
    --exponents[i];
  }
}

/// The monomials of degree at least 1 whose coefficient is not known to be 0.
std::vector<std::size_t> support(const Jet& jet) {
  std::vector<std::size_t> monomials;
  monomials.reserve(jet.shape().size());
  for (std::size_t i = 1; i < jet.shape().size(); ++i) {
    if (!jet[i].is_zero()) monomials.push_back(i);
  }
  return monomials;
}

Value times(Value a, Value b) { return a.is_zero() || b.is_zero() ? a.builder().zero() : a * b; }

/// With each pair of monomials taken once, and squares as squares, which are tighter.
Jet square(const Jet& a) {
  const JetShape& shape = a.shape();
  const Value two = a.builder().constant(2);
  Jet result = a * (a.value().is_zero() ? a.value() : a.value() * two);
  const std::vector<std::size_t> monomials = support(a);
  for (const std::size_t i : monomials) {
    for (const std::size_t j : monomials) {
      if (j > i || shape.degree(i) + shape.degree(j) > shape.order()) break;
      const std::size_t k = shape.product(i, j);
      result.set(k, result[k] + (i == j ? sqr(a[i]) : a[i] * a[j] * two));
    }
  }
  result.set(0, sqr(a.value()));
  return result;
}

/// Coefficient by coefficient, for a function that is one of a and b near each point.
Jet choose(Value condition, const Jet& a, const Jet& b, Value value) {
  Jet result(a.shape(), value);
  for (std::size_t i = 1; i < a.shape().size(); ++i) {
    result.set(i, a[i] == b[i] ? a[i] : select(condition, a[i], b[i]));
  }
  return result;
}

Jet with_value(Jet jet, Value value) {
  jet.set(0, value);
  return jet;
}

Jet power(const Jet& base, const Jet& exponent, Value value) {
  if (exponent.is_constant()) {
    return compose(power_coefficients(base.value(), exponent.value(), base.shape().order()), base);
  }
  // x^y = value * exp(d), where d is the increment of y log x.
  std::vector<Value> series{value};
  for (int k = 1; k <= base.shape().order(); ++k) series.push_back(series.back() / k);
  return compose(series, exponent * log(base));
}

struct JetAlgebra {
  const JetShape& shape;
  TapeBuilder& builder;

  Jet constant(const Rational& value) { return {shape, builder.constant(value)}; }
  Jet pi() { return {shape, builder.pi()}; }
  Jet unknown() { return {shape, builder.unknown()}; }
  static Jet apply(Op op, const Jet& a, const Jet& b, const Jet& c, int n) {
    return arith::apply(op, a, b, c, n);
  }

  std::vector<Jet> call(const std::shared_ptr<const Operator>& callee,
                        std::span<const Jet> arguments) {
    return expand_call(builder, shape, callee, arguments);
  }
};

}  // namespace

const JetShape& JetShape::of(int variables, int order) {
  double count = 1;
  for (int k = 1; k <= order; ++k) count = count * (variables + k) / k;
  if (count > max_monomials) throw Unsupported("a Taylor expansion has too many terms");

  static std::mutex mutex;
  static auto* const shapes = new std::map<std::pair<int, int>, JetShape>();
  const std::lock_guard lock(mutex);
  auto found = shapes->find({variables, order});
  if (found == shapes->end())
    found = shapes->emplace(std::pair(variables, order), JetShape(variables, order)).first;
  return found->second;
}

JetShape::JetShape(int variables, int order) : variables_(variables), order_(order) {
  std::vector<int> sum(variables, 0);
  for (int degree = 0; degree <= order; ++degree) {
    list_exponents(sum, 0, degree, exponents_);
    degrees_.resize(exponents_.size(), degree);
  }
  products_.resize(size());
  for (std::size_t a = 0; a < size(); ++a) {
    for (std::size_t b = 0; b < size() && degrees_[a] + degrees_[b] <= order; ++b) {
      std::ranges::transform(exponents_[a], exponents_[b], sum.begin(), std::plus());
      products_[a].push_back(static_cast<std::uint32_t>(index(sum)));
    }
  }
}

std::size_t JetShape::index(const std::vector<int>& exponents) const {
  int degree = 0;
  for (const int exponent : exponents) degree += exponent;
  const auto [first, last] = std::equal_range(degrees_.begin(), degrees_.end(), degree);
  const auto begin = exponents_.begin();
  return std::lower_bound(begin + (first - degrees_.begin()), begin + (last - degrees_.begin()),
                          exponents, std::greater()) -
         begin;
}

Jet::Jet(const JetShape& shape, Value value)
    : shape_(&shape), coefficients_(shape.size(), value.builder().zero()) {
  coefficients_[0] = value;
}

Jet Jet::variable(const JetShape& shape, Value value, int index) {
  Jet result(shape, value);
  if (shape.order() > 0) result.set(1 + index, value.builder().constant(1));
  return result;
}

bool Jet::is_constant() const {
  return std::all_of(coefficients_.begin() + 1, coefficients_.end(), std::mem_fn(&Value::is_zero));
}

Jet Jet::increment() const { return with_value(*this, builder().zero()); }

Jet operator-(const Jet& a) { return Jet(a.shape(), a.builder().zero()) - a; }

Jet operator+(const Jet& a, const Jet& b) {
  Jet result = a;
  for (std::size_t i = 0; i < a.shape().size(); ++i) {
    if (!b[i].is_zero()) result.set(i, a[i] + b[i]);
  }
  return result;
}

Jet operator-(const Jet& a, const Jet& b) {
  Jet result = a;
  for (std::size_t i = 0; i < a.shape().size(); ++i) {
    if (!b[i].is_zero()) result.set(i, a[i] - b[i]);
  }
  return result;
}

Jet operator*(const Jet& a, Value factor) {
  const bool is_product_zero = a.value().is_zero() && factor.constant() != nullptr;
  Jet result(a.shape(), is_product_zero ? a.value() : a.value() * factor);
  for (std::size_t i = 1; i < a.shape().size() && !factor.is_zero(); ++i) {
    if (!a[i].is_zero()) result.set(i, a[i] * factor);
  }
  return result;
}

Jet operator*(const Jet& a, const Jet& b) {
  if (a.coefficients_ == b.coefficients_) return square(a);
  const JetShape& shape = a.shape();
  Jet result = b * a.value();
  const std::vector<std::size_t> b_monomials = support(b);
  for (const std::size_t i : support(a)) {
    result.set(i, result[i] + times(a[i], b.value()));
    for (const std::size_t j : b_monomials) {
      if (shape.degree(i) + shape.degree(j) > shape.order()) break;
      const std::size_t k = shape.product(i, j);
      result.set(k, result[k] + a[i] * b[j]);
    }
  }
  return result;
}

Jet operator/(const Jet& a, const Jet& b) {
  // Solves q b = a degree by degree: each new coefficient is taken off those above it.
  const JetShape& shape = a.shape();
  const std::vector<std::size_t> b_monomials = support(b);
  Jet q = a;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (i > 0 && q[i].is_zero()) continue;
    q.set(i, q[i] / b.value());
    for (const std::size_t j : b_monomials) {
      if (shape.degree(i) + shape.degree(j) > shape.order()) break;
      const std::size_t k = shape.product(i, j);
      q.set(k, q[k] - q[i] * b[j]);
    }
  }
  return q;
}

Jet compose(std::span<const Value> series, const Jet& u) {
  const std::size_t count = std::min<std::size_t>(series.size(), u.shape().order() + 1);
  Jet result(u.shape(), series[0]);
  std::vector<Jet> powers(count);
  for (std::size_t k = 1; k < count; ++k) {
    powers[k] = k == 1       ? u.increment()
                : k % 2 == 0 ? square(powers[k / 2])
                             : powers[k - 1] * powers[1];
    for (std::size_t i = 1; i < u.shape().size(); ++i) {
      if (!powers[k][i].is_zero()) result.set(i, result[i] + times(powers[k][i], series[k]));
    }
  }
  return result;
}

Jet apply(Op op, const Jet& a, const Jet& b, const Jet& c, int n) {
  const Value value = apply(op, a.value(), b.value(), c.value(), n);
  if (a.is_constant() && (arity(op) < 2 || b.is_constant()) && (arity(op) < 3 || c.is_constant())) {
    return {a.shape(), value};
  }
  switch (op) {
    case Op::neg: return -a;
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return a * b;
    case Op::div: return a / b;
    case Op::sqr: return square(a);
    case Op::pow: return power(a, b, value);
    case Op::abs: return with_value(a * slope(a.value()), value);
    case Op::min: return choose((1 - slope(a.value() - b.value())) / 2, a, b, value);
    case Op::max: return choose((1 + slope(a.value() - b.value())) / 2, a, b, value);
    case Op::select: return choose(a.value(), b, c, value);
    case Op::require: return with_value(b, value);
    case Op::nearby:
    case Op::smooth_only:
    case Op::meet: return with_value(a, value);
    // Constant wherever they are continuous.
    case Op::sign:
    case Op::floor:
    case Op::ceil:
    case Op::less:
    case Op::less_equal:
    case Op::equal:
    case Op::slope: return {a.shape(), value};
    case Op::hull:
    case Op::lower:
    case Op::upper: {
      Jet result(a.shape(), value);
      for (std::size_t i = 1; i < a.shape().size(); ++i) result.set(i, a.builder().unknown());
      return result;
    }
    default: return compose(taylor_coefficients(op, a.value(), n, a.shape().order()), a);
  }
}

std::vector<Jet> expand_call(TapeBuilder& builder, const JetShape& shape,
                             const std::shared_ptr<const Operator>& callee,
                             std::span<const Jet> arguments) {
  if (!std::ranges::all_of(arguments, &Jet::is_constant)) return callee->expand(arguments);
  std::vector<Value> values;
  for (const Jet& argument : arguments) values.push_back(argument.value());
  std::vector<Jet> outputs;
  for (const Value& output : builder.call(callee, values)) outputs.emplace_back(shape, output);
  return outputs;
}

std::vector<Jet> expand(const Tape& tape, std::span<const Jet> inputs) {
  return interpret(tape, inputs, JetAlgebra{inputs[0].shape(), inputs[0].builder()});
}

}  // namespace lemmacert::arith
