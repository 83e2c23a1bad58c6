#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arith/asymptotics/asymptotic_bound.h"
#include "arith/tape/complex.h"
#include "arith/tape/jet.h"
#include "arith/tape/tape.h"

namespace lemmacert::arith {

/// A function that a tape calls and that is more than a formula: an integral, a series, a root.
/// It is immutable as seen from outside, and safe to use from several threads.
///
/// Outputs keep the contract of Regularity. `smooth` says that the integrand is smooth and that
/// the outputs converge uniformly on the box of arguments. Taylor's theorem then holds for an
/// expansion all of whose coefficients are smooth on the box.
///
/// Each algebra that tapes are read in has a member here. Their defaults say "unknown".
class Operator : public std::enable_shared_from_this<Operator> {
 public:
  Operator() = default;
  Operator(const Operator&) = delete;
  Operator& operator=(const Operator&) = delete;
  virtual ~Operator() = default;

  [[nodiscard]] virtual std::size_t output_count() const = 0;

  /// Every column of `arguments` has `lanes` entries, and so has every column of the result.
  /// A lane's result depends on neither the other lanes nor earlier calls.
  [[nodiscard]] virtual Columns<DoubleInterval> run(const Columns<DoubleInterval>& arguments,
                                                    std::size_t lanes, Accuracy accuracy) const = 0;
  [[nodiscard]] virtual Columns<ArbInterval> run(const Columns<ArbInterval>& arguments,
                                                 std::size_t lanes, Accuracy accuracy) const = 0;

  // These three are asked only if some argument is not constant in the algebra.
  [[nodiscard]] virtual std::vector<Jet> expand(std::span<const Jet> arguments) const;
  [[nodiscard]] virtual std::vector<Complex> continuation(std::span<const Complex> arguments) const;
  [[nodiscard]] virtual std::vector<AsymptoticBound<DoubleInterval>> growth(
      std::span<const AsymptoticBound<DoubleInterval>> arguments) const;
  [[nodiscard]] virtual std::vector<AsymptoticBound<ArbInterval>> growth(
      std::span<const AsymptoticBound<ArbInterval>> arguments) const;
};

}  // namespace lemmacert::arith
