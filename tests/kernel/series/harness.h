#pragma once

#include <optional>
#include <string>

#include "identities/lower.h"
#include "identities/series/leading.h"
#include "kernel/compile/compile.h"
#include "language/claim.h"

namespace lemmacert::series_test {

using arith::ArbInterval;
using arith::DoubleInterval;
using identities::LeadingTerm;
using language::Expr;
using language::Kind;
using language::Rational;

/// A function of u, or of x = 1/u, and of a parameter b in [lo, hi].
class End {
 public:
  explicit End(const std::string& text, Rational lo = 0, Rational hi = 0)
      : lo_(std::move(lo)), hi_(std::move(hi)) {
    const Expr x = language::symbol("x");
    const Expr parsed = language::parse_expression(text, std::vector{u_, x, b_});
    f_ = substitute(rewrite(identities::lower(parsed), with_integer_ends), x, 1 / u_);
  }

  [[nodiscard]] std::optional<LeadingTerm> leading(const Rational& width, int order) const {
    return identities::leading_behaviour(f_, u_, width, order, facts());
  }

  [[nodiscard]] std::optional<Expr> limit() const { return identities::limit(f_, u_, facts()); }

  /// The bracket over all slack, on each of this many pieces of the parameter's range.
  [[nodiscard]] std::vector<DoubleInterval> brackets(const LeadingTerm& leading, int pieces) const {
    std::vector<Expr> symbols = leading.slack;
    symbols.push_back(b_);
    arith::Columns<DoubleInterval> box(leading.slack.size(), {DoubleInterval::between(0, 1)});
    box.emplace_back();
    for (int i = 0; i < pieces; ++i) {
      box.back().push_back(hull(DoubleInterval(at(i, pieces)), DoubleInterval(at(i + 1, pieces))));
    }
    return kernel::compile({&leading.bracket, 1}, symbols).run(box)[0];
  }

  /// f / scale, at this u and at the start of this piece.
  [[nodiscard]] ArbInterval ratio(const LeadingTerm& leading, const Rational& u, int piece,
                                  int pieces) const {
    const Expr quotient = f_ / leading.scale;
    const arith::Tape tape = kernel::compile({&quotient, 1}, std::vector{u_, b_});
    if (f_.has_binder())
      return ArbInterval(
          tape.run_once<DoubleInterval>({DoubleInterval(u), DoubleInterval(at(piece, pieces))})[0]);
    const arith::PrecisionScope precision(1024);
    return tape.run_once<ArbInterval>({ArbInterval(u), ArbInterval(at(piece, pieces))})[0];
  }

  [[nodiscard]] int pieces() const { return lo_ == hi_ ? 1 : 32; }

 private:
  /// Samples are taken at integer x only.
  static Expr with_integer_ends(const Expr& e) {
    if (!e.is(Kind::range)) return e;
    return map_operands(e, [](const Expr& end) {
      return end.is(arith::Op::floor) || end.is(arith::Op::ceil) ? end[0] : end;
    });
  }

  [[nodiscard]] Rational at(int i, int pieces) const { return lo_ + (hi_ - lo_) * i / pieces; }

  [[nodiscard]] identities::AssumptionQuery facts() const {
    const auto holds = [this](const Expr& condition) {
      if (!substitute(condition, b_, 0).is_constant()) return false;
      const DoubleInterval truth =
          kernel::compile({&condition, 1}, {&b_, 1})
              .run_once<DoubleInterval>({hull(DoubleInterval(lo_), DoubleInterval(hi_))})[0];
      return truth.is_positive();
    };
    return {holds, {}};
  }

  const Expr u_ = language::symbol("u"), b_ = language::symbol("b");
  Expr f_;
  Rational lo_, hi_;
};

}  // namespace lemmacert::series_test
