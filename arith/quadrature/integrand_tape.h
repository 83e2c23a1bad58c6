#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "arith/tape/generic_operator.h"

// What integrals, series and expectations share: a body f(x, parameters...) with several outputs.

namespace lemmacert::arith {

/// A tape that is made when first needed.
class LazyTape {
 public:
  template <class Make>
  const Tape& get(Make make) const {
    const std::lock_guard lock(mutex_);
    if (!tape_) tape_ = make();
    return *tape_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Tape> tape_;
};

class IntegrandTape {
 public:
  /// x is the first `variables` inputs.
  explicit IntegrandTape(Tape tape, std::size_t variables = 1)
      : tape_(std::move(tape)), variables_(variables) {}

  [[nodiscard]] const Tape& tape() const { return tape_; }
  [[nodiscard]] std::size_t output_count() const { return tape_.output_count(); }
  /// The same function, whose regularity is that in the parameters: kinks in x alone do not count.
  [[nodiscard]] const Tape& in_parameters() const;

 private:
  Tape tape_;
  std::size_t variables_;
  LazyTape in_parameters_;
};

/// A tape's outputs for these columns of its first inputs, and one value of each of the others.
template <Enclosure T>
[[nodiscard]] Columns<T> run_at(const Tape& f, Columns<T> x, const std::vector<T>& parameters,
                                Accuracy accuracy) {
  x.reserve(x.size() + parameters.size());
  for (const T& parameter : parameters) x.push_back({parameter});
  return f.run(x, accuracy);
}

/// Traces a new body, whose parameters are values of an outer builder.
class BodyBuilder {
 public:
  explicit BodyBuilder(TapeBuilder& outer) : outer_(outer), x_(inner_.input()) {}

  [[nodiscard]] Value variable() const { return x_; }
  Value import(Value parameter);
  /// The coefficients of the jets of f's outputs, one output after another.
  std::vector<Value> expand(const Tape& f, const JetShape& shape, std::span<const Jet> parameters);
  /// The continuation of f's outputs in the parameters, for real x.
  std::vector<Complex> continuation(const Tape& f, Value x, std::span<const Complex> parameters);

  /// The body with these outputs. Whatever does not depend on x is computed in the outer builder,
  /// and appended to `arguments` as the body's parameters.
  Tape finish(std::span<const Value> outputs, std::vector<Value>& arguments) const;

  /// Calls a linear operator on the body with these outputs. Outputs that are exactly 0, other than
  /// the first, are left out of the body and give 0.
  std::vector<Value> call(std::span<const Value> outputs, std::vector<Value> domain,
                          const std::function<std::shared_ptr<const Operator>(Tape)>& make) const;

 private:
  TapeBuilder& outer_;
  TapeBuilder inner_;
  Value x_;
  std::vector<Value> parameters_;
  std::map<std::uint32_t, Value> imported_;
};

/// Between jets or complex values, and their real parts one after another.
[[nodiscard]] std::vector<Jet> to_jets(const JetShape& shape, std::span<const Value> coefficients);
[[nodiscard]] std::vector<Value> to_parts(std::span<const Complex> values);
[[nodiscard]] std::vector<Complex> to_complex(std::span<const Value> parts);

/// `value`, no more regular than `other`.
template <Enclosure T>
[[nodiscard]] T as_regular_as(const T& other, const T& value) {
  if (other.regularity() >= value.regularity()) return value;
  return value.with_regularity(other.regularity());
}

/// An operator that treats its lanes one by one. Its first arguments give the domain, and the rest
/// are the parameters of its body. Derived has the templates
///   std::vector<T> enclose(domain, parameters, Accuracy), and the same `grow` for
///   AsymptoticBound<T>.
template <class Derived>
class Reduction : public GenericOperator<Reduction<Derived>> {
 public:
  Reduction(Tape body, std::size_t domain_size)
      : body_(std::move(body)), domain_size_(domain_size) {}

  std::size_t output_count() const override { return body_.output_count(); }

 protected:
  [[nodiscard]] const IntegrandTape& body() const { return body_; }

 private:
  friend class GenericOperator<Reduction<Derived>>;

  const Derived& derived() const { return static_cast<const Derived&>(*this); }

  template <Enclosure T>
  std::vector<AsymptoticBound<T>> growth_in(std::span<const AsymptoticBound<T>> arguments) const {
    return derived().grow(arguments.first(domain_size_), arguments.subspan(domain_size_));
  }

  template <Enclosure T>
  Columns<T> run_in(const Columns<T>& arguments, std::size_t lanes, Accuracy accuracy) const {
    Columns<T> results(this->output_count(), std::vector<T>(lanes, T::unknown()));
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::vector<T> domain, parameters;
      T checked;
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        (i < domain_size_ ? domain : parameters).push_back(arguments[i][lane]);
        if (i < domain_size_) checked = as_regular_as(arguments[i][lane], checked);
      }
      if (!checked.is_defined()) continue;
      const std::vector<T> values = derived().enclose(domain, parameters, accuracy);
      for (std::size_t i = 0; i < values.size(); ++i) {
        // A body that may be undefined leaves no bound to keep.
        if (values[i].is_defined()) results[i][lane] = as_regular_as(checked, values[i]);
      }
    }
    return results;
  }

  IntegrandTape body_;
  std::size_t domain_size_;
};

/// The growth of f(x, parameters...) where x and the parameters all grow.
template <Enclosure T>
[[nodiscard]] std::vector<AsymptoticBound<T>> growth_at(
    const Tape& f, AsymptoticBound<T> x, std::span<const AsymptoticBound<T>> parameters) {
  std::vector<AsymptoticBound<T>> inputs{std::move(x)};
  inputs.insert(inputs.end(), parameters.begin(), parameters.end());
  return derive_asymptotic_bounds<T>(f, inputs);
}

/// The growth of the integral or sum of f over any part of the ray x = origin + direction * y,
/// y >= 0. The part y <= t is bounded on the
/// half-line of t, and the part y >= t on that of y.
template <Enclosure T>
[[nodiscard]] std::vector<AsymptoticBound<T>> growth_on_ray(
    const Tape& f, const AsymptoticBound<T>& origin, int direction,
    std::span<const AsymptoticBound<T>> parameters, bool integer, const T& start) {
  using G = AsymptoticBound<T>;
  const G t = G::variable(start);
  G near = origin + t * (T::between(0, 1) * direction), far = origin.bound_prefix() + t * direction;
  near.integer = far.integer = integer;
  std::vector<G> earlier;
  for (const G& parameter : parameters) earlier.push_back(parameter.bound_prefix());
  const std::vector<G> tails = growth_at<T>(f, far, earlier);
  std::vector<G> results = growth_at(f, near, parameters);
  for (std::size_t j = 0; j < results.size(); ++j) {
    results[j] = results[j] * (t * T::between(0, 2)) + tails[j].bound_tail();
    results[j].range = as_regular_as(origin.range, results[j].range);
  }
  return results;
}

/// The start of the half-line on which some of an operator's arguments grow.
template <Enclosure T>
[[nodiscard]] const T& start_of(std::span<const AsymptoticBound<T>> domain,
                                std::span<const AsymptoticBound<T>> parameters) {
  const auto grows = [](const AsymptoticBound<T>& argument) { return argument.line != nullptr; };
  const auto found = std::ranges::find_if(domain, grows);
  return (found != domain.end() ? *found : *std::ranges::find_if(parameters, grows)).line->start();
}

}  // namespace lemmacert::arith
