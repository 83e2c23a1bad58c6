#pragma once

#include "arith/quadrature/integrand_tape.h"

namespace lemmacert::arith {

/// A body to be integrated.
class Integrand {
 public:
  /// Unless it is `analytic`, no continuation is tried, and enclosures are of the first order.
  explicit Integrand(const IntegrandTape& body, bool analytic = true)
      : body_(body), analytic_(analytic) {}

  [[nodiscard]] const IntegrandTape& body() const { return body_; }
  [[nodiscard]] bool analytic() const { return analytic_; }
  /// From Re x, Im x, a real panel and the parameters to [-M, M]. If that is smooth, some function
  /// equals the output on the panel, and is holomorphic and at most M in modulus on the rectangle.
  /// The output itself may have kinks beside the panel.
  [[nodiscard]] const Tape& modulus() const;

 private:
  const IntegrandTape& body_;
  bool analytic_;
  LazyTape modulus_;
};

}  // namespace lemmacert::arith
