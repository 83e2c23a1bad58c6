#include "arith/quadrature/gaussian/joint.h"

#include <array>
#include <numbers>

#include "arith/interval/dot.h"
#include "arith/roots/lanewise.h"

namespace lemmacert::arith::gaussian {
namespace {

using roots::concatenated;
using roots::Lanewise;

constexpr std::array strip_widths{1.25, 1.0, 0.75, 0.5, 0.25, 0.125, 0.03125};
constexpr std::size_t batch_size = 1024;
constexpr double most_log2_nodes = 26;

/// The values of f for all real x.
template <Enclosure T>
T range_of(const Tape& f, const std::vector<T>& parameters) {
  const std::vector<T> line(f.input_count() - parameters.size(), T::between(-HUGE_VAL, HUGE_VAL));
  const T range = f.run_once(concatenated(line, parameters), {12})[0];
  return range.is_defined() && range.is_finite() ? range : T::unknown();
}

/// [-M, M] for a bound M on f, from the parameters.
class Bound final : public Lanewise<Bound> {
 public:
  explicit Bound(Tape f) : f_(std::move(f)) {}

  std::size_t output_count() const override { return 1; }

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& parameters, Accuracy /*accuracy*/) const {
    const T range = range_of(f_, parameters);
    return {range.is_defined() ? range.symmetric().with_regularity(Regularity::smooth) : range};
  }

 private:
  Tape f_;
};

/// From the inputs of f and an imaginary part for variable i, the two parts of f.
Tape continued_in(const Tape& f, std::size_t i) {
  TapeBuilder builder;
  std::vector<Complex> inputs;
  for (const Value& input : builder.inputs(f.input_count()))
    inputs.push_back({input, builder.zero()});
  inputs[i].im = builder.input();
  const Complex value = continuation(f, inputs)[0];
  return builder.finish(std::array{value.re, value.im});
}

/// |f| <= modulus where one variable is within `width` of the real line.
template <class T>
struct Strip {
  double width;
  T modulus;
};

/// The trapezoid rule in one standard normal z, for f of x = mean + deviation * z.
template <class T>
struct Axis {
  T mean, deviation;
  std::vector<Strip<T>> strips{};
  double step = 0;
  double height = 0;  ///< Of the strip in z.
  std::size_t strip = 0;

  /// Takes the longest step whose error is about exp(-nats).
  void aim_for(double nats) {
    step = 0;
    for (std::size_t s = 0; s < strips.size(); ++s) {
      const double need = nats + std::log(2 + 2 * strips[s].modulus.hi());
      const double room = (T::point(strips[s].width) / T::point(deviation.hi() + 0x1p-20)).lo();
      const double a = std::min(room, std::ceil(std::sqrt(2 * need)));
      const double h = std::floor(0x1p12 * 2 * std::numbers::pi * a / (need + a * a / 2)) * 0x1p-12;
      if (h > step) std::tie(step, height, strip) = std::tuple(h, a, s);
    }
  }

  /// If g is holomorphic with |g| <= 1 for |Im z| <= a, the rule with step h on g times the density
  /// errs by at most 2 exp(a^2 / 2) / (exp(2 pi a / h) - 1). The first factor is twice the integral
  /// of the density's modulus along such a line.
  [[nodiscard]] T unit_error() const {
    const T a = T::point(height);
    return (2 * exp(sqr(a) / 2) / expm1(2 * T::pi() * a / T::point(step))).symmetric();
  }
};

/// Sums f and the weights over the nodes within a ball.
template <class T>
class BallSum {
 public:
  BallSum(const Tape& f, const std::vector<Axis<T>>& axes, const std::vector<T>& parameters,
          double radius_squared, Accuracy accuracy)
      : f_(f), axes_(axes), accuracy_(accuracy), nodes_(axes.size()), point_(axes.size()) {
    batch_.resize(axes.size());
    for (const T& parameter : parameters) batch_.push_back({parameter});
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const Axis<T>& axis = axes[i];
      const auto last = static_cast<int>(std::sqrt(radius_squared) / axis.step);
      for (int j = -last; j <= last; ++j) {
        const T h = T::point(axis.step), z = h * j;
        nodes_[i].push_back({axis.mean + axis.deviation * z, h * normal_pdf(z), sqr(z).lo()});
      }
    }
    visit(0, radius_squared, 1);
    flush();
  }

  T total, mass;

 private:
  struct Node {
    T x, weight;
    double square;
  };

  void visit(std::size_t i, double room, const T& weight) {
    if (i == axes_.size()) {
      for (std::size_t j = 0; j < i; ++j) batch_[j].push_back(*point_[j]);
      weights_.push_back(weight);
      if (weights_.size() == batch_size) flush();
      return;
    }
    for (const Node& node : nodes_[i]) {
      point_[i] = &node.x;
      if (node.square <= room) visit(i + 1, room - node.square, weight * node.weight);
    }
  }

  void flush() {
    if (weights_.empty()) return;
    check_deadline();
    total += dot(weights_, f_.run(batch_, accuracy_)[0]);
    mass += sum(weights_);
    weights_.clear();
    for (std::size_t j = 0; j < axes_.size(); ++j) batch_[j].clear();
  }

  const Tape& f_;
  const std::vector<Axis<T>>& axes_;
  Accuracy accuracy_;
  std::vector<std::vector<Node>> nodes_;
  std::vector<const T*> point_;
  Columns<T> batch_;
  std::vector<T> weights_;
};

/// Its arguments are the means, the variances and the parameters.
class JointExpectation final : public Lanewise<JointExpectation> {
 public:
  JointExpectation(Tape f, std::size_t dimension) : f_(std::move(f)) {
    for (std::size_t i = 0; i < dimension; ++i) continued_.push_back(continued_in(f_, i));
  }

  std::size_t output_count() const override { return 1; }

  /// Bound. Replace the expectations by their rules one at a time. With e_i the unit error and M_i
  /// the modulus of variable i, the weights of a rule add up to within e_i of 1, so the rule on the
  /// whole lattice errs by at most (sum of M_i e_i) (product of 1 + e_i). The nodes outside the
  /// ball have the rest of the weight, and values in the range of f.
  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& arguments, Accuracy accuracy) const {
    const std::size_t k = continued_.size();
    const std::vector<T> parameters(arguments.begin() + 2 * std::ssize(continued_),
                                    arguments.end());
    T range = range_of(f_, parameters);
    std::vector<Axis<T>> axes;
    for (std::size_t i = 0; i < k && range.is_defined(); ++i) {
      Axis<T>& axis = axes.emplace_back(Axis<T>{arguments[i], sqrt(arguments[k + i])});
      axis.strips = strips_of(i, parameters);
      if (axis.strips.empty() || !axis.deviation.is_defined()) return {T::unknown()};
      range = range.with_regularity(std::min(range.regularity(), axis.deviation.regularity()));
    }
    const double radius_squared = range.is_defined() ? plan(axes, arguments, accuracy) : 0;
    if (radius_squared == 0) return {range};

    const BallSum<T> inside(f_, axes, parameters, radius_squared, accuracy);
    T whole_mass = 1, error;
    for (const Axis<T>& axis : axes) {
      whole_mass *= 1 + axis.unit_error();
      error += axis.unit_error() * axis.strips[axis.strip].modulus;
    }
    const T most_mass = max(whole_mass, T(1));
    return {meet(range, inside.total + (whole_mass - inside.mass) * range + error * most_mass)};
  }

  /// With t = Im v / Re v and Re v > 0, the density of variance v is holomorphic in v and its
  /// modulus has the integral (1 + t^2)^(1/4). Complex means and parameters are not taken.
  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    const std::size_t k = continued_.size();
    TapeBuilder& builder = arguments[0].re.builder();
    Value factor = builder.constant(1);
    std::vector<Value> parameters;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const auto& [re, im] = arguments[i];
      const bool is_variance = i >= k && i < 2 * k;
      if (!im.is_zero() && !is_variance) return Operator::continuation(arguments);
      factor = factor * (im.is_zero() ? 1 + 0 * held_constant(is_variance ? sqrt(re) : re)
                                      : sqrt(sqrt(1 + sqr(im / re))) + 0 * log(re));
      if (i >= 2 * k) parameters.push_back(held_constant(re));
    }
    const Value side = builder.call(std::make_shared<const Bound>(f_), parameters)[0] * factor;
    return {{side, side}};
  }

 private:
  template <Enclosure T>
  std::vector<Strip<T>> strips_of(std::size_t i, const std::vector<T>& parameters) const {
    Columns<T> inputs(continued_.size(), {T::between(-HUGE_VAL, HUGE_VAL)});
    for (const T& parameter : parameters) inputs.push_back({parameter});
    inputs.emplace_back();
    for (const double width : strip_widths) inputs.back().push_back(T::between(-width, width));
    const Columns<T> parts = continued_[i].run(inputs, {12});
    std::vector<Strip<T>> strips;
    for (std::size_t s = 0; s < strip_widths.size(); ++s) {
      const T &re = parts[0][s], &im = parts[1][s];
      if (re.is_smooth() && im.is_smooth() && re.is_finite() && im.is_finite())
        strips.push_back({strip_widths[s], upper(sqrt(sqr(re) + sqr(im)))});
    }
    return strips;
  }

  /// Sets the steps, and gives the square of the ball's radius, or 0 if no rule is worth its cost.
  template <Enclosure T>
  static double plan(std::vector<Axis<T>>& axes, const std::vector<T>& arguments,
                     Accuracy accuracy) {
    const auto k = static_cast<double>(axes.size());
    const double log2_limit = std::min(0.4 * accuracy.bits + 0.9 * k - 6.3, most_log2_nodes);
    const double bits = std::min<double>(accuracy.bits, 3 - roots::log2_width(arguments));
    for (double nats = std::floor(bits * std::numbers::ln2); nats >= 2; nats -= 0.5) {
      const double radius_squared = std::ceil(2 * nats + (k - 2) * std::log(nats));
      double log2_nodes =
          k / 2 * std::log2(std::numbers::pi * radius_squared) - std::log2(std::tgamma(k / 2 + 1));
      for (Axis<T>& axis : axes) {
        axis.aim_for(nats);
        log2_nodes -= std::log2(axis.step);
      }
      if (log2_nodes <= log2_limit) return radius_squared;
    }
    return 0;
  }

  Tape f_;
  std::vector<Tape> continued_;
};

}  // namespace

Value joint_expectation(const Tape& f, std::span<const Value> means,
                        std::span<const Value> variances, std::span<const Value> parameters) {
  std::vector<Value> arguments(means.begin(), means.end());
  arguments.insert(arguments.end(), variances.begin(), variances.end());
  arguments.insert(arguments.end(), parameters.begin(), parameters.end());
  return means[0].builder().call(std::make_shared<const JointExpectation>(f, means.size()),
                                 arguments)[0];
}

}  // namespace lemmacert::arith::gaussian
