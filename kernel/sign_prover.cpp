#include "kernel/sign_prover.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/coefficients.h"
#include "identities/obligations.h"
#include "identities/signs.h"
#include "identities/syntactic_properties.h"
#include "kernel/compile/compile.h"

namespace lemmacert::kernel {
namespace {

/// Larger expressions are left to the search.
constexpr std::uint32_t max_size_by_ends = 400;

/// An expression with the same sign as e, wherever e is defined.
Expr same_sign(const Expr& e) {
  if (e.is(Kind::provided)) return same_sign(e[1]);
  if (e.is(Op::log) || e.is(Op::log2)) return e[0] - 1;
  if (e.is(Op::sqrt) || e.is(Op::nearby)) return same_sign(e[0]);
  return e.is(Kind::function) && identities::keeps_sign(e.op()) ? same_sign(e[0]) : e;
}

/// Whether its only binders are roots of fixed formulas, which are solved once.
bool is_cheap(const Expr& e) {
  const auto is_costly = [](const Expr& part) {
    return part.is_binder() && (!part.is(Kind::root) || !part.is_constant());
  };
  return std::ranges::none_of(identities::subexpressions(e, &Expr::has_binder), is_costly);
}

}  // namespace

bool SignProver::holds(const Expr& condition) {
  if (condition.is(Kind::truth)) return condition.is_true();
  if (std::ranges::find(goal_.assumptions, condition) != goal_.assumptions.end()) return true;
  const auto part_holds = [&](const Expr& part) { return holds(part); };
  switch (condition.kind()) {
    case Kind::defined: return true;
    case Kind::equal:
      if (condition[0].is(Op::floor) && condition[0][0] == condition[1] && is_integer(condition[1]))
        return true;
      break;
    case Kind::provided: return holds(condition[1]);
    case Kind::conjunction: return std::ranges::all_of(condition.operands(), part_holds);
    case Kind::disjunction: return std::ranges::any_of(condition.operands(), part_holds);
    case Kind::negation: {
      if (condition[0].is(Kind::equal)) return is_nonzero(Comparison::of(condition[0])->gap);
      const Expr pushed = push_negations(condition);
      return pushed != condition && holds(pushed);
    }
    default: break;
  }
  const std::optional<Comparison> comparison = Comparison::of(condition);
  return comparison && is_above_zero(comparison->gap, comparison->is_strict()) &&
         (comparison->kind != Kind::equal || is_above_zero(-comparison->gap, false));
}

bool SignProver::is_integer(const Expr& e) const {
  if (const Rational* number = e.number()) return number->is_integer();
  if (e.is(Kind::symbol)) return goal_.is_in_scope(e) && goal_.range(e).integer;
  if (e.is(Kind::pow)) return e[1].integer().value_or(-1) >= 0 && is_integer(e[0]);
  if (!e.is(Kind::add) && !e.is(Kind::mul)) return e.is(Op::floor) || e.is(Op::ceil);
  return e.tree_size() <= max_size_by_ends &&
         std::ranges::all_of(e.operands(), [&](const Expr& part) { return is_integer(part); });
}

bool SignProver::is_nonzero(const Expr& e) {
  if (e.is(Kind::mul))
    return std::ranges::all_of(e.operands(), [&](const Expr& f) { return is_nonzero(f); });
  if (e.is(Kind::pow) && e[1].is(Kind::number) && e[1].number()->sign() < 0) return true;
  if (e.is(Kind::pow) || e.is(Op::abs)) return is_nonzero(e[0]);
  if (const Expr simpler = same_sign(e); simpler != e) return is_nonzero(simpler);
  const auto excludes = [&](const Expr& assumption) {
    if (!assumption.is(Kind::negation) || !assumption[0].is(Kind::equal)) return false;
    const Expr gap = Comparison::of(assumption[0])->gap;
    return gap == e || (gap + e).is_zero();
  };
  return std::ranges::any_of(goal_.assumptions, excludes) || is_above_zero(e, true) ||
         is_above_zero(-e, true);
}

bool SignProver::is_above_zero(const Expr& e, bool strictly) {
  if (const Rational* number = e.number()) return number->sign() >= (strictly ? 1 : 0);
  if (strictly ? e.is_evidently_positive() : e.is_evidently_nonnegative()) return true;
  language::ExprMap<bool>& known = signs_[strictly ? 1 : 0];
  // Entered as false first, so that a question that leads back to itself ends.
  if (const auto [entry, is_new] = known.try_emplace(e, false); !is_new) return entry->second;
  arith::check_deadline();

  const arith::DoubleInterval value = enclose(e);
  if (value.is_negative() && value.is_defined()) return false;
  return known[e] = (strictly ? value.is_positive() : value.is_nonnegative()) ||
                    by_assumptions(e, strictly) || by_form(e, strictly) || by_ends(e, strictly);
}

bool SignProver::by_form(const Expr& e, bool strictly) {
  if (e.is(Kind::add)) {
    const auto is_above = [&](bool strict) {
      return [this, strict](const Expr& term) { return is_above_zero(term, strict); };
    };
    if (!std::ranges::all_of(e.operands(), is_above(false))) return false;
    if (!strictly || std::ranges::any_of(e.operands(), is_above(true))) return true;
    // Nonnegative terms all vanish only where they do so without their positive factors.
    std::vector<Expr> weights;
    for (const Expr& term : e.operands()) {
      std::vector<Expr> factors = factors_of(term);
      std::erase_if(factors, [](const Expr& part) { return part.is_evidently_positive(); });
      weights.push_back(mul(factors));
    }
    return is_above_zero(add(weights), true);
  }
  if (e.is(Kind::mul) || e.is(Kind::pow) || e.is(Op::abs)) return by_factors(e, strictly);
  const Expr simpler = same_sign(e);
  return simpler != e && is_above_zero(simpler, strictly);
}

bool SignProver::by_factors(const Expr& e, bool strictly) {
  bool is_negated = false;
  for (const Expr& factor : factors_of(e)) {
    if (factor.is_evidently_nonnegative()) continue;
    // What is left of the powers is odd, or has an exponent that is not known.
    const bool is_odd_power = factor.is(Kind::pow) && factor[1].integer();
    if (factor.is(Kind::pow) && !is_odd_power) {
      if (!is_above_zero(factor[0], false)) return false;
      continue;
    }
    const Expr base = same_sign(is_odd_power ? factor[0] : factor);
    if (is_above_zero(base, false)) continue;
    if (!is_above_zero(-base, false)) return false;
    is_negated = !is_negated;
  }
  return !is_negated && (!strictly || is_nonzero(e));
}

bool SignProver::by_assumptions(const Expr& e, bool strictly) {
  return std::ranges::any_of(goal_.assumptions, [&](const Expr& assumption) {
    const std::optional<Comparison> known = Comparison::of(assumption);
    if (!known) return false;
    std::vector<Expr> constant_part;
    for (const Expr& term : terms_of(e - known->gap)) {
      if (split_coefficient(term).first.is_zero()) continue;
      if (!term.is_constant()) return false;
      constant_part.push_back(term);
    }
    const arith::DoubleInterval excess = enclose(add(constant_part));
    return strictly && !known->is_strict() ? excess.is_positive() : excess.is_nonnegative();
  });
}

bool SignProver::by_ends(const Expr& e, bool strictly) {
  if (e.tree_size() > max_size_by_ends) return false;
  // Each variable tried multiplies the work, so of many only the last is.
  int tries = e.free_symbols().size() <= 3 ? 3 : 1;
  for (auto variable = goal_.variables.rbegin(); variable != goal_.variables.rend() && tries > 0;
       ++variable) {
    if (!e.depends_on(variable->symbol)) continue;
    if (by_ends_of(*variable, e, strictly)) return true;
    // An end may bring back an earlier variable, so that one must wait.
    tries = variable->range.expr().is_constant() ? tries - 1 : 0;
  }
  return false;
}

// An affine function of a variable is least at one end of its range.
bool SignProver::by_ends_of(const Variable& variable, const Expr& e, bool strictly) {
  const std::optional<identities::Affine> line = identities::Affine::of(e, variable.symbol);
  if (!line) return false;

  const auto value_at = [&](const Expr& end) {
    std::vector<Expr> terms{line->rest};
    for (const Expr& a : terms_of(line->slope)) {
      for (const Expr& b : terms_of(end)) terms.push_back(a * b);
    }
    return add(std::move(terms));
  };
  const auto from = [&](const Expr& end, bool is_open, const Expr& inward_slope) {
    if (end.is(Kind::infinity) || !is_above_zero(inward_slope, false)) return false;
    return is_above_zero(value_at(end),
                         strictly && !(is_open && is_above_zero(inward_slope, true)));
  };
  const Range& range = variable.range;
  return from(range.lo, range.lo_open, line->slope) ||
         from(range.hi, range.hi_open, -line->slope) ||
         (range.is_bounded() && is_above_zero(value_at(range.lo), strictly) &&
          is_above_zero(value_at(range.hi), strictly));
}

arith::DoubleInterval SignProver::enclose(const Expr& e) {
  if (const auto found = enclosures_.find(e); found != enclosures_.end()) return found->second;
  if (!box_) box_ = bounding_box(goal_);
  if (!*box_ || !is_cheap(e)) return arith::DoubleInterval::unknown();

  // The algebra also asks about variables of its own, which may be any real.
  const std::vector<Expr> symbols = e.free_symbols();
  const arith::PrecisionScope precision(128);
  std::vector<arith::ArbInterval> inputs;
  for (const Expr& symbol : symbols) {
    const auto variable = std::ranges::find(goal_.variables, symbol, &Variable::symbol);
    if (variable != goal_.variables.end()) {
      inputs.emplace_back((**box_)[variable - goal_.variables.begin()]);
    } else if (std::ranges::find(goal_.slack, symbol) != goal_.slack.end()) {
      inputs.push_back(arith::ArbInterval::between(0, 1));
    } else {
      inputs.push_back(arith::ArbInterval::unknown().with_regularity(arith::Regularity::smooth));
    }
  }
  return enclosures_[e] = compile({&e, 1}, symbols).run_once(inputs)[0].to_double_interval();
}

bool SignProver::is_defined(const Expr& e) {
  if (e.is_total() || enclose(e).is_defined()) return true;
  return std::ranges::all_of(
      identities::obligations(e), [&](const identities::Obligation& obligation) {
        return !obligation.condition.contains(Kind::defined) && holds(obligation.condition);
      });
}

bool SignProver::is_domain_empty() {
  if (!box_) box_ = bounding_box(goal_);
  const auto is_empty = [&](const Variable& variable) {
    const Range& range = variable.range;
    return range.is_bounded() &&
           is_above_zero(range.lo - range.hi, !range.lo_open && !range.hi_open);
  };
  return !*box_ || std::ranges::any_of(goal_.variables, is_empty) ||
         std::ranges::any_of(goal_.assumptions, [&](const Expr& e) { return holds(negation(e)); });
}

identities::AssumptionQuery SignProver::for_algebra() {
  identities::AssumptionQuery facts;
  facts.holds = [this](const Expr& condition) { return holds(condition); };
  for (const Variable& variable : goal_.variables) {
    if (variable.range.integer) facts.integers.push_back(variable.symbol);
  }
  return facts;
}

}  // namespace lemmacert::kernel
