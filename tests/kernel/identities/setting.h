#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "kernel/sign_prover.h"
#include "language/claim.h"

namespace lemmacert::testing {

using language::Expr;
using language::Rational;

/// Variables with their ranges, written as after `for`, and what the kernel knows of them.
class Setting {
 public:
  explicit Setting(const std::string& ranges) : goal_(domain(ranges)), facts_(goal_) {}
  Setting(const Setting&) = delete;

  [[nodiscard]] Expr parse(const std::string& text) const {
    Expr e = language::parse_expression(text, goal_.symbols());
    // Outside a claim the parser does not know which symbols are integers, and rounds ends.
    for (const auto& [symbol, range] : goal_.variables) {
      const Expr rounded = call(arith::Op::floor, symbol);
      if (range.integer)
        e = rewrite(e, [&, n = symbol](const Expr& u) { return u == rounded ? n : u; });
    }
    return identities::lower(e);
  }
  [[nodiscard]] identities::AssumptionQuery facts() { return facts_.for_algebra(); }
  [[nodiscard]] bool is_zero(const std::string& text) {
    return identities::is_zero(parse(text), facts());
  }

  /// e at the point that lies this far along each range. An infinite range is cut short.
  [[nodiscard]] Expr at(const Expr& e, Rational fraction) const {
    language::ExprMap<Expr> values;
    for (const auto& [symbol, range] : goal_.variables) {
      const bool no_lo = range.lo.is(language::Kind::infinity);
      const Expr lo = no_lo ? Expr(-2) : range.lo;
      const Expr hi = range.hi.is(language::Kind::infinity) ? lo + 4 : range.hi;
      const Expr value = substitute(lo + fraction * (hi - lo), values);
      values[symbol] = range.integer ? call(arith::Op::floor, value) : value;
      fraction = 1 - fraction * Rational(9, 10);
    }
    return substitute(e, values);
  }

 private:
  static kernel::Goal domain(const std::string& ranges) {
    const auto claims = language::parse_claims("claim \"c\" for " + ranges + " show 0 < 1");
    return kernel::domain_of(language::instantiate(claims[0], {}));
  }

  kernel::Goal goal_;
  kernel::SignProver facts_;
};

inline arith::ArbInterval enclose(const Expr& constant) {
  const arith::PrecisionScope precision(96);
  return kernel::compile({&constant, 1}, {}).run_once<arith::ArbInterval>({}, {.bits = 32})[0];
}

/// Whether a constant is shown to be defined and within 1e-7 of 0.
inline bool is_tiny(const Expr& constant) {
  const arith::ArbInterval value = enclose(constant);
  return value.is_defined() && value.lo() > -1e-7 && value.hi() < 1e-7;
}

}  // namespace lemmacert::testing
