#include "kernel/undefinedness.h"

#include "arith/op_traits.h"
#include "identities/derivative.h"
#include "identities/kinks.h"
#include "identities/lower.h"
#include "identities/series/leading.h"
#include "kernel/compile/equations.h"
#include "kernel/rules/psd.h"
#include "kernel/rules/rule.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel {
namespace {

using identities::lower;
using language::conjunction;
using language::disjunction;
using language::DistributionKind;
using rules::require;

Expr is_integer(const Expr& u) { return equal(call(Op::floor, u), u); }

std::optional<Expr> outside_domain(Op op, const Expr& u) {
  using enum arith::Domain;
  switch (get_traits(op).domain) {
    case nonnegative: return less(u, 0);
    case positive: return less_equal(u, 0);
    case above_minus_one: return less_equal(u, -1);
    case cosine_nonzero: return equal(call(Op::cos, u), 0);
    case magnitude_at_most_one: return disjunction({less(u, -1), less(1, u)});
    case at_least_one: return less(u, 1);
    case magnitude_below_one: return disjunction({less_equal(u, -1), less_equal(1, u)});
    case between_zero_and_one: return disjunction({less_equal(u, 0), less_equal(1, u)});
    case gamma:
    case log_gamma: return conjunction({less_equal(u, 0), is_integer(u)});
    case all_reals:
    case operand_dependent: break;
  }
  return std::nullopt;
}

std::optional<Expr> invalid(const Expr& law) {
  switch (law.law()) {
    case DistributionKind::normal: return less(law[1], 0);
    case DistributionKind::uniform: return less(law[1], law[0]);
    case DistributionKind::exponential: return less_equal(law[0], 0);
    case DistributionKind::poisson: return less(law[0], 0);
    case DistributionKind::binomial:
      return disjunction(
          {less(law[1], 0), less(1, law[1]), less(law[0], 0), negation(is_integer(law[0]))});
    default: return std::nullopt;
  }
}

/// That a draw falls in [from, to] with positive probability.
Expr has_mass(const Expr& law, const Expr& from, const Expr& to) {
  const Expr is_proper = less(from, to);
  const Expr is_count = conjunction({equal(from, to), less_equal(0, from), is_integer(from)});
  switch (law.law()) {
    case DistributionKind::normal:
      return from == to ? conjunction({equal(law[1], 0), equal(law[0], from)})
                        : conjunction({less(0, law[1]), is_proper});
    case DistributionKind::uniform:
      return conjunction({is_proper, less_equal(law[0], from), less_equal(to, law[1])});
    case DistributionKind::exponential: return conjunction({is_proper, less_equal(0, from)});
    case DistributionKind::poisson:
      return conjunction({is_count, disjunction({equal(from, 0), less(0, law[0])})});
    case DistributionKind::binomial:
      return conjunction({is_count, less_equal(from, law[0]), less(0, law[1]), less(law[1], 1)});
    default: throw Rejected("it needs a law with a known support");
  }
}

/// A function with a pole has no zero if its numerator has none.
Expr lacks_one_zero(const Expr& root) {
  language::Binder binder = open(root);
  const Expr f = binder.bodies[0];
  Expr miscounted = negation(has_one_zero(root));
  if (binder.bodies.size() > 1 || lower(f) != f) return miscounted;
  binder.kind = Kind::exists;
  binder.bodies = {equal(0, Numerator(f).product)};
  if (binder.bodies[0].is_false()) return language::truth(true);
  return disjunction({negation(close(binder)), miscounted});
}

}  // namespace

void SubexpressionPath::need(const Expr& condition) {
  if (!condition.is_true()) conditions_.push_back(scope_.with(lower(condition)));
}

SubexpressionPath SubexpressionPath::to_operand(std::size_t index) const {
  const std::span<const Expr> operands = part_.is_binder() ? part_.domains() : part_.operands();
  require(index < operands.size(), "an operand that exists");
  SubexpressionPath next = *this;
  next.part_ = operands[index];
  if (index == 0) return next;
  if (part_.is(Kind::branch)) next.need(index == 1 ? part_[0] : negation(part_[0]));
  if (part_.is(Kind::weighted)) next.need(negation(equal(part_[0], 0)));
  if (part_.is(Kind::conjunction) || part_.is(Kind::disjunction)) {
    for (const Expr& earlier : operands.first(index))
      next.need(part_.is(Kind::conjunction) ? earlier : negation(earlier));
  }
  return next;
}

SubexpressionPath SubexpressionPath::to_body(const Expr& from, const Expr& to) const {
  require(part_.is_binder() && part_.variables().size() == 1 && from.is_constant() &&
              to.is_constant() && !from.is_condition() && !to.is_condition(),
          "a binder of one variable, and constant points");
  const language::Binder binder = open(part_);
  const Expr& domain = binder.domains[0];
  SubexpressionPath next = *this;
  switch (part_.kind()) {
    case Kind::expectation: next.need(has_mass(domain, from, to)); break;
    case Kind::diff:
    case Kind::sum:
    case Kind::product:
    case Kind::integral:
    case Kind::minimum:
    case Kind::maximum:
      require(from == to, "a single point");
      next.need(part_.is(Kind::diff) ? equal(from, domain) : Range::of(domain).contains(from));
      break;
    default: throw Rejected("it needs a binder whose body must be defined throughout");
  }
  const Expr value = from == to ? from : next.scope_.add_variable("t", {lower(from), lower(to)});
  next.part_ = substitute(binder.bodies[0], binder.variables[0], value);
  return next;
}

std::optional<Expr> SubexpressionPath::violation() const {
  const Expr& e = part_;
  switch (e.kind()) {
    case Kind::function: return outside_domain(e.op(), e[0]);
    case Kind::pow:
      return disjunction({conjunction({less(e[1], 0), equal(e[0], 0)}),
                          conjunction({negation(is_integer(e[1])), less(e[0], 0)})});
    case Kind::provided: return negation(e[0]);
    case Kind::law: return invalid(e);
    case Kind::root: return lacks_one_zero(e);
    case Kind::integral:
    case Kind::minimum:
    case Kind::maximum: {
      const Range range = Range::of(e.domains()[0]);
      return range.is_bounded() ? std::optional(less(range.hi, range.lo)) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

SubexpressionPath SubexpressionPath::to_side(const Rational& step) const {
  require(part_.is(Kind::diff) && part_.is_constant() && part_.index() > 0 && !step.is_zero(),
          "a derivative at a point, and a step other than 0");
  const language::Binder binder = open(part_);
  SubexpressionPath side(binder.bodies[0]);
  const Expr u = side.scope_.add_variable("u", {0, step.abs(), true, false});
  side.part_ = substitute(side.part_, binder.variables[0], binder.domains[0] + step.sign() * u);
  return side;
}

std::vector<Goal> SubexpressionPath::require_asymmetry(const Expr& a, const Expr& b) const {
  const rules::Kernel kernel(scope_, lower(part_));
  return {scope_.with(kernel.range.contains(a)), scope_.with(kernel.range.contains(b)),
          scope_.with(negation(equal(kernel.at(a, b), kernel.at(b, a))))};
}

std::vector<Goal> SubexpressionPath::steepness(const Rational& step) const {
  require(part_.is(Kind::diff) && part_.is_constant() && part_.index() > 0 && !step.is_zero(),
          "a derivative at a point");
  const language::Binder binder = open(part_);
  Goal near;
  const Expr u = near.add_variable("u", {0, step.abs(), true, false});
  const auto at = [&](const Expr& offset) {
    return lower(substitute(binder.bodies[0], binder.variables[0], binder.domains[0] + offset));
  };
  const Expr run_over_rise = u / (at(step.sign() * u) - at(0));
  const Goal none;
  SignProver facts(none);
  const std::optional<Expr> value = identities::limit(run_over_rise, u, facts.for_algebra());
  return {near.with(defined(run_over_rise)),
          none.with(value ? equal(*value, 0) : language::truth(false))};
}

// Let f be g on one side of c and h on the other, where g and h have derivatives up to order k at
// c. If f had one of order k there too, the Taylor polynomials of all three would agree.
std::vector<Goal> SubexpressionPath::kink(int order, const Rational& width) const {
  require(part_.is(Kind::diff) && part_.is_constant() && order >= 0 && order <= part_.index() &&
              width.sign() > 0,
          "a derivative at a point");
  const language::Binder binder = open(part_);
  const Expr x = language::symbol("x");
  const Expr point = lower(binder.domains[0]);
  const Expr f = lower(substitute(binder.bodies[0], binder.variables[0], point + x));

  std::vector<Goal> goals{Goal().with(defined(point))};
  std::vector<Expr> values;
  for (const Range& side : {Range{-width, 0, false, true}, Range{0, width, true, false}}) {
    const Goal near{{{x, side}}, {}, {}, defined(f)};
    goals.push_back(near);
    SignProver facts(near);
    Expr piece = identities::resolve_kinks(f, facts.for_algebra().holds);
    // Order 0 compares limits, so the piece must be continuous: its derivative shows that.
    for (int k = 0; k <= std::max(order, 1); ++k) {
      goals.push_back(Goal().with(defined(substitute(piece, x, 0))));
      if (k == order) values.push_back(substitute(piece, x, 0));
      if (k < std::max(order, 1)) piece = identities::derivative(piece, x);
    }
  }
  goals.push_back(Goal().with(negation(equal(values[0], values[1]))));
  return goals;
}

}  // namespace lemmacert::kernel
