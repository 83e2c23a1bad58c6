#pragma once

#include "arith/tape/operator.h"

namespace lemmacert::arith {

/// An operator that is written once for both interval types. Derived has the templates
///   Columns<T> run_in(const Columns<T>& arguments, std::size_t lanes, Accuracy) const,
///   std::vector<AsymptoticBound<T>> growth_in(std::span<const AsymptoticBound<T>> arguments)
///   const.
template <class Derived>
class GenericOperator : public Operator {
 public:
  Columns<DoubleInterval> run(const Columns<DoubleInterval>& arguments, std::size_t lanes,
                              Accuracy accuracy) const final {
    return self().run_in(arguments, lanes, accuracy);
  }
  Columns<ArbInterval> run(const Columns<ArbInterval>& arguments, std::size_t lanes,
                           Accuracy accuracy) const final {
    return self().run_in(arguments, lanes, accuracy);
  }
  std::vector<AsymptoticBound<DoubleInterval>> growth(
      std::span<const AsymptoticBound<DoubleInterval>> arguments) const final {
    return self().growth_in(arguments);
  }
  std::vector<AsymptoticBound<ArbInterval>> growth(
      std::span<const AsymptoticBound<ArbInterval>> arguments) const final {
    return self().growth_in(arguments);
  }

 private:
  const Derived& self() const { return static_cast<const Derived&>(*this); }
};

}  // namespace lemmacert::arith
