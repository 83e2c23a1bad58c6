#include "language/measure.h"

#include <algorithm>

#include "arith/deadline.h"
#include "arith/format.h"
#include "language/expr/print.h"

namespace lemmacert::language {
namespace {

Expr none_negative(const std::vector<Expr>& weights) {
  std::vector<Expr> signs;
  signs.reserve(weights.size());
  for (const Expr& weight : weights) signs.push_back(less_equal(0, weight));
  return conjunction(std::move(signs));
}

Expr is_first_at_its_point(const Measure& measure, std::size_t i) {
  arith::check_deadline();
  std::vector<Expr> apart;
  for (std::size_t j = 0; j < i; ++j)
    apart.push_back(negation(equal(measure.points[j], measure.points[i])));
  return conjunction(std::move(apart));
}

/// The mass of the atoms at each point, given to the first of them.
std::vector<Expr> merged_weights(const Measure& measure) {
  std::vector<Expr> merged;
  for (std::size_t i = 0; i < measure.points.size(); ++i) {
    std::vector<Expr> shares{measure.weights[i]};
    for (std::size_t j = i + 1; j < measure.points.size(); ++j)
      shares.push_back(branch(equal(measure.points[i], measure.points[j]), measure.weights[j], 0));
    merged.push_back(branch(is_first_at_its_point(measure, i), add(std::move(shares)), 0));
  }
  return merged;
}

/// Weights against which a function with these values can be read atom by atom.
std::vector<Expr> weights_for(const Measure& measure, const std::vector<Expr>& values) {
  return std::ranges::all_of(values, &Expr::is_total) ? measure.weights : measure.net_weights();
}

Expr is_nonnegative(const Measure& measure) {
  return measure.is_positive ? truth(true) : none_negative(measure.net_weights());
}

}  // namespace

std::vector<Expr> Measure::net_weights() const {
  if (is_positive) return weights;
  // Points that are equal but not written alike cannot be seen to be so, so compare none
  // needlessly.
  const Expr cannot_cancel = none_negative(weights);
  std::vector<Expr> net = merged_weights(*this);
  for (std::size_t i = 0; i < net.size(); ++i) net[i] = branch(cannot_cancel, weights[i], net[i]);
  return net;
}

std::string Measure::to_text() const {
  std::string text;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (weights[i].is_zero()) continue;
    const Rational* number = weights[i].number();
    const bool is_negative = number != nullptr && number->sign() < 0;
    text += !text.empty() ? (is_negative ? " - " : " + ") : is_negative ? "-" : "";
    if (number == nullptr) {
      text += "(" + language::to_text(weights[i]) + ")*";
    } else if (!number->abs().is_one()) {
      text += language::to_text(number->abs()) + "*";
    }
    text += "dirac(" + language::to_text(points[i]) + ")";
  }
  return text.empty() ? "0*dirac(0)" : text;
}

Measure dirac(const Expr& point) { return {{point}, {1}, defined(point), true}; }

Measure operator+(Measure a, const Measure& b) {
  a.points.insert(a.points.end(), b.points.begin(), b.points.end());
  a.weights.insert(a.weights.end(), b.weights.begin(), b.weights.end());
  a.valid = conjunction({a.valid, b.valid});
  a.is_positive = a.is_positive && b.is_positive;
  return a;
}

Measure operator*(const Expr& factor, Measure measure) {
  for (Expr& weight : measure.weights) weight = factor * weight;
  measure.valid = conjunction({measure.valid, defined(factor)});
  measure.is_positive = measure.is_positive && factor.is_evidently_nonnegative();
  return measure;
}

Expr integrate(const Measure& measure, const std::vector<Expr>& values) {
  std::vector<Expr> terms = weights_for(measure, values);
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = weighted(terms[i], values[i]);
  return provided(measure.valid, add(std::move(terms)));
}

Measure reweight(Measure measure, const std::vector<Expr>& values) {
  measure.weights = weights_for(measure, values);
  std::vector<Expr> valid{measure.valid};
  for (std::size_t i = 0; i < values.size(); ++i) {
    measure.weights[i] = weighted(measure.weights[i], values[i]);
    valid.push_back(defined(measure.weights[i]));
    measure.is_positive = measure.is_positive && values[i].is_evidently_nonnegative();
  }
  measure.valid = conjunction(std::move(valid));
  return measure;
}

Measure pushforward(Measure measure, const std::vector<Expr>& values) {
  measure.weights = weights_for(measure, values);
  std::vector<Expr> valid{measure.valid};
  for (std::size_t i = 0; i < values.size(); ++i) {
    measure.points[i] =
        values[i].is_total() ? values[i] : branch(equal(measure.weights[i], 0), 0, values[i]);
    valid.push_back(defined(measure.points[i]));
  }
  measure.valid = conjunction(std::move(valid));
  return measure;
}

// The best set holds all the points at which a - b is positive, or all at which it is negative.
Expr total_variation(const Measure& a, const Measure& b) {
  const Measure difference = a + Expr(-1) * b;
  std::vector<Expr> gains, losses;
  for (const Expr& weight : merged_weights(difference)) {
    gains.push_back(max(weight, 0));
    losses.push_back(max(-weight, 0));
  }
  return provided(difference.valid, max(add(std::move(gains)), add(std::move(losses))));
}

// On the line it is the integral of |F|, where F(t) is the mass of a - b up to t. That is constant
// from each point to the next larger one, and 0 before the first and from the last on.
Expr wasserstein(const Measure& a, const Measure& b) {
  const Measure difference = a + Expr(-1) * b;
  const std::vector<Expr>& points = difference.points;
  Expr last = points.front();
  for (const Expr& point : points) last = max(last, point);

  std::vector<Expr> strips;
  for (std::size_t i = 0; i < points.size(); ++i) {
    Expr next = last;
    std::vector<Expr> below;
    for (std::size_t j = 0; j < points.size(); ++j) {
      const Expr is_beyond = j == i ? truth(false) : less(points[i], points[j]);
      next = min(next, branch(is_beyond, points[j], last));
      below.push_back(branch(is_beyond, 0, difference.weights[j]));
    }
    const Expr strip = call(Op::abs, add(std::move(below))) * (next - points[i]);
    strips.push_back(branch(is_first_at_its_point(difference, i), strip, 0));
  }
  return provided(conjunction({difference.valid, is_nonnegative(a), is_nonnegative(b),
                               equal(a.mass(), b.mass())}),
                  add(std::move(strips)));
}

std::string MeasureVariable::point_name(std::size_t i) const {
  return format_text("{}.point[{}]", name, i + 1);
}

std::string MeasureVariable::weight_name(std::size_t i) const {
  return format_text("{}.weight[{}]", name, i + 1);
}

void MeasureVariable::pin(std::map<std::string, Expr>& pins) const {
  std::erase_if(pins, [&](const auto& pin) { return owns(pin.first); });
  const std::size_t count = value.points.size();
  pins[count_name()] = static_cast<long>(count);
  for (std::size_t i = 0; i < count; ++i) {
    pins[point_name(i)] = value.points[i];
    if (!is_probability || i + 1 < count) pins[weight_name(i)] = value.weights[i];
  }
}

}  // namespace lemmacert::language
