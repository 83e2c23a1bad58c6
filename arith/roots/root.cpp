#include "arith/roots/root.h"

#include "arith/roots/complex_root.h"
#include "arith/roots/implicit.h"
#include "arith/roots/lanewise.h"
#include "arith/roots/zeros.h"

namespace lemmacert::arith::roots {
namespace {

template <Enclosure T>
Zeros<T> zeros_of(const Equations<T>& f, Accuracy accuracy, Refinement refinement) {
  return f.system.size() == 1 ? zeros_on_line(f, accuracy, refinement)
                              : zeros_in_box(f, accuracy, refinement);
}

template <class T>
bool is_one_zero(const std::vector<Candidate<T>>& candidates) {
  return candidates.size() == 1 && candidates[0].at_least_one && candidates[0].at_most_one;
}

class Root final : public Lanewise<Root> {
 public:
  explicit Root(System system) : system_(std::move(system)) {}

  std::size_t output_count() const override { return system_.size(); }

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& parameters, Accuracy accuracy) const {
    const Equations<T> f{system_, parameters};
    const Zeros<T> zeros = zeros_of(f, accuracy, Refinement::full);
    if (zeros.candidates.empty()) return std::vector<T>(system_.size(), T::unknown());
    std::vector<T> box = zeros.candidates[0].box;
    for (const Candidate<T>& other : zeros.candidates) box = hull_of(std::move(box), other.box);
    const Regularity regularity = zeros.is_defined && is_one_zero(zeros.candidates)
                                      ? regularity_in(f, box)
                                      : Regularity::unknown;
    for (T& coordinate : box) coordinate = coordinate.with_regularity(regularity);
    return box;
  }

  /// Where the root is only continuous, the terms of degree 1 still enclose its slopes, since
  /// 0 = A (x - x') + B (p - p') for two of its points and some slopes A and B of F.
  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    TapeBuilder& builder = arguments[0].builder();
    const std::vector<Value> parameters = values_of(arguments);
    const std::vector<Value> zero = builder.call(shared_from_this(), parameters);
    std::vector<Value> entries = builder.embed(system_.in_unknowns, concatenated(zero, parameters));
    entries.erase(entries.begin(), entries.begin() + std::ssize(zero));
    return implicit_jets(system_.equations, zero, arguments, solver_for(system_.pattern, entries));
  }

  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    if (system_.size() > 1) return Operator::continuation(arguments);
    return {continue_root(system_, shared_from_this(), arguments)};
  }

 private:
  /// The only zero of a continuous function on a compact box has a closed graph, and so is
  /// continuous. Away from the ends, the implicit function theorem makes it as smooth as F.
  template <Enclosure T>
  Regularity regularity_in(const Equations<T>& f, const std::vector<T>& box) const {
    if (f.parameters.empty()) return Regularity::smooth;
    const Linearisation<T> linear = f.on(box, {24});
    if (least_regularity(linear.values) < Regularity::continuous ||
        !std::ranges::all_of(box, &T::is_finite))
      return Regularity::defined;
    const bool is_smooth = std::ranges::equal(box, system_.axes, is_interior<T>) &&
                           least_regularity(linear.values) == Regularity::smooth &&
                           least_regularity(linear.entries) == Regularity::smooth;
    return is_smooth && f.is_regular(linear) ? Regularity::smooth : Regularity::continuous;
  }

  System system_;
};

class HasZeros final : public Lanewise<HasZeros> {
 public:
  HasZeros(System system, Count count, std::optional<Tape> condition)
      : system_(std::move(system)), count_(count), condition_(std::move(condition)) {}

  std::size_t output_count() const override { return 1; }

  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& parameters, Accuracy accuracy) const {
    Zeros<T> zeros = zeros_of<T>({system_, parameters}, accuracy,
                                 condition_ ? Refinement::full : Refinement::none);
    for (Candidate<T>& found : std::exchange(zeros.candidates, {})) {
      const T met =
          condition_ ? condition_->run_once(concatenated(found.box, parameters), accuracy)[0] : 1;
      found.at_least_one = found.at_least_one && met.is_defined() && met.is_positive();
      if (!met.is_zero()) zeros.candidates.push_back(std::move(found));
    }
    const T answer = answer_from(zeros.candidates);
    return {answer.with_regularity(!zeros.is_defined   ? Regularity::unknown
                                   : answer.is_point() ? Regularity::continuous
                                                       : Regularity::defined)};
  }

 private:
  template <Enclosure T>
  T answer_from(const std::vector<Candidate<T>>& candidates) const {
    if (candidates.empty()) return 0;
    if (is_one_zero(candidates)) return 1;
    const auto first = std::ranges::find_if(candidates, &Candidate<T>::at_least_one);
    if (first == candidates.end()) return T::between(0, 1);
    if (count_ == Count::at_least_one) return 1;
    const auto is_another = [&](const Candidate<T>& other) {
      return other.at_least_one && are_apart(other.box, first->box);
    };
    return std::ranges::any_of(candidates, is_another) ? T(0) : T::between(0, 1);
  }

  System system_;
  Count count_;
  std::optional<Tape> condition_;
};

}  // namespace

std::shared_ptr<const Operator> root_of(System system) {
  return std::make_shared<const Root>(std::move(system));
}

std::shared_ptr<const Operator> has_zeros(System system, Count count,
                                          std::optional<Tape> condition) {
  return std::make_shared<const HasZeros>(std::move(system), count, std::move(condition));
}

}  // namespace lemmacert::arith::roots
