#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "arith/tape/tape.h"

namespace lemmacert::arith::gaussian {

/// An integrand g(x, parameters...), with the tapes derived from it, each traced on first use.
/// Expectations that share a GaussianIntegrand share its tables of nodes and bounds.
class GaussianIntegrand {
 public:
  explicit GaussianIntegrand(Tape tape);

  [[nodiscard]] const Tape& tape() const { return tape_; }
  [[nodiscard]] std::size_t parameter_count() const { return tape_.input_count() - 1; }
  /// Unlike that of any other body, past or present.
  [[nodiscard]] std::uint64_t id() const { return id_; }

  /// (x, parameters..., y) to the hull of both parts of g(x + iy), smooth only if g is holomorphic.
  [[nodiscard]] Tape off_axis() const;
  /// (x, parameters...) to g and its derivatives in x, up to `order` at least.
  [[nodiscard]] Tape derivatives(int order) const;
  /// (z, mean, variance, deviation, parameters...) to a function whose expectation over a standard
  /// normal z is D_order: g(mean + u) He_order(u / sqrt(variance)) / sqrt(variance)^order, with
  /// u = deviation z.
  [[nodiscard]] Tape standardised(int order) const;
  /// The Taylor coefficient of g with these exponents of the parameters, or null if it is 0.
  [[nodiscard]] std::shared_ptr<const GaussianIntegrand> coefficient(
      const std::vector<int>& exponents) const;

 private:
  enum class Derived : std::uint8_t { off_axis, derivatives, standardised };
  template <class Trace>
  Tape derived(Derived kind, int order, Trace trace) const;

  Tape tape_;
  std::uint64_t id_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<Derived, int>, Tape> derived_;
  mutable std::map<std::vector<int>, std::shared_ptr<const GaussianIntegrand>> coefficients_;
};

}  // namespace lemmacert::arith::gaussian
