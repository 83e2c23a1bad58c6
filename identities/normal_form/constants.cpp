#include "identities/normal_form/constants.h"

#include <cstdlib>

#include "arith/deadline.h"

namespace lemmacert::identities {

using arith::ArbInterval;

namespace {

class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Expr& symbol, const ArbInterval& value) { known_.emplace(symbol, value); }

  ArbInterval operator()(const Expr& e) {
    if (const auto found = known_.find(e); found != known_.end()) return found->second;
    const ArbInterval value = evaluate(e);
    return known_[e] = value;
  }

 private:
  ArbInterval evaluate(const Expr& e) {
    Evaluator& of = *this;
    switch (e.kind()) {
      case Kind::number: return ArbInterval(*e.number());
      case Kind::pi: return ArbInterval::pi();
      case Kind::add:
      case Kind::mul: {
        ArbInterval total = of(e[0]);
        for (const Expr& u : e.operands().subspan(1)) {
          total = e.is(Kind::add) ? total + of(u) : total * of(u);
        }
        return total;
      }
      case Kind::pow:
        if (const auto n = e[1].integer(); n && std::labs(*n) < (1 << 30)) {
          return powi(of(e[0]), static_cast<int>(*n));
        }
        return pow(of(e[0]), of(e[1]));
      case Kind::function: {
        const ArbInterval last = of(e.operands().back());
        return apply(e.op(), of(e[0]), last, last, e.index());
      }
      case Kind::component: return root(open(e[0]));
      default: return ArbInterval::unknown();
    }
  }

  static int sign(const ArbInterval& value) {
    if (!value.is_defined()) return 0;
    return value.is_positive() ? 1 : (value.is_negative() ? -1 : 0);
  }

  // The root is the only zero, so it lies in any bracket on which the function is continuous.
  static ArbInterval root(const Binder& binder) {
    const Range range = Range::of(binder.domains[0]);
    const Expr &y = binder.variables[0], &f = binder.bodies[0];
    if (binder.variables.size() > 1 || !range.lo.number() || !range.hi.number() ||
        !is_continuous_in(f, y)) {
      return ArbInterval::unknown();
    }
    const auto at = [&](const ArbInterval& point) { return Evaluator(y, point)(f); };
    Rational lo = *range.lo.number(), hi = *range.hi.number();
    const int at_lo = sign(at(ArbInterval(lo)));
    if (at_lo * sign(at(ArbInterval(hi))) >= 0) return ArbInterval::unknown();
    for (long step = 0; step < arith::working_precision(); ++step) {
      arith::check_deadline();
      const Rational middle = (lo + hi) / 2;
      const int there = sign(at(ArbInterval(middle)));
      if (there == 0) break;
      (there == at_lo ? lo : hi) = middle;
    }
    const ArbInterval bracket = hull(ArbInterval(lo), ArbInterval(hi));
    return at(bracket).is_defined() ? bracket : ArbInterval::unknown();
  }

  ExprMap<ArbInterval> known_;
};

}  // namespace

ArbInterval enclose_constant(const Expr& e) { return Evaluator()(e); }

}  // namespace lemmacert::identities
