#include "lemmas/witness/fault_search.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "arith/deadline.h"
#include "identities/lower.h"
#include "kernel/divergence.h"
#include "kernel/replay.h"
#include "kernel/undefinedness.h"
#include "lemmas/witness/counterexample_search.h"

namespace lemmacert::lemmas {
namespace {

using identities::lower;
using kernel::Step;
using kernel::SubexpressionPath;
using language::DistributionKind;
using language::Kind;
using language::Range;
using language::Rational;

/// Where a binder's variable may go, or more.
Range reach_of(const Expr& domain) {
  if (domain.is(Kind::range)) return Range::of(lower(domain));
  const bool is_count =
      domain.law() == DistributionKind::poisson || domain.law() == DistributionKind::binomial;
  if (domain.law() == DistributionKind::uniform)
    return {lower(domain[0]), lower(domain[1]), true, true};
  if (domain.law() == DistributionKind::normal)
    return {language::infinity(-1), language::infinity(1), true, true};
  return {0, language::infinity(1), !is_count, true, is_count};
}

class FaultSearch {
 public:
  FaultSearch(Prover& prover, SearchBudget search_budget)
      : prover_(prover), search_budget_(search_budget) {}

  Proof below(const SubexpressionPath& path) {
    arith::check_deadline();
    const Expr& part = path.part();
    if (part.is_total() && !part.is(Kind::law)) return std::nullopt;
    if (std::ranges::any_of(path.conditions(),
                            [&](const Goal& goal) { return prover_.is_seen_false(goal); }) ||
        !seen_.insert(part).second || has_value(path)) {
      return std::nullopt;
    }
    const std::size_t count = part.is_binder() ? part.domains().size() : part.operands().size();
    for (std::size_t i = 0; i < count; ++i) {
      if (Proof proof = after({"operand", {static_cast<long>(i)}}, path.to_operand(i)))
        return proof;
    }
    if (const std::optional<Expr> violation = path.violation()) {
      if (Proof proof = conclude(path, {"violation"}, {path.scope().with(lower(*violation))}))
        return proof;
    }
    if (!part.is_binder() || !part.is_constant()) return std::nullopt;
    try {
      if (part.is(Kind::psd_kernel)) return find_asymmetry(path);
      return part.is(Kind::diff) ? in_derivative(path) : in_binder(path);
    } catch (const kernel::Rejected&) {
      return std::nullopt;
    }
  }

 private:
  static bool has_value(const SubexpressionPath& path) {
    const Expr& part = path.part();
    if (part.is(Kind::range) || part.is(Kind::law) || part.is(Kind::root)) return false;
    const std::vector<arith::DoubleInterval> values = Probe(path.scope()).values(lower(part));
    return std::ranges::any_of(values, &arith::DoubleInterval::is_defined);
  }

  Proof after(const Step& step, const SubexpressionPath& next) {
    // A body over another range is another question, though it may be the same expression.
    const Proof rest =
        step.rule == "body" ? FaultSearch(prover_, search_budget_).below(next) : below(next);
    return rest ? Proof(step.to_text() + '\n' + *rest) : std::nullopt;
  }

  Proof conclude(const SubexpressionPath& path, const Step& cause, const std::vector<Goal>& goals) {
    if (std::ranges::any_of(goals, [&](const Goal& goal) { return prover_.is_seen_false(goal); }))
      return std::nullopt;
    const Proof last = prover_.prove_all(goals, search_budget_);
    const Proof first = last ? prover_.prove_all(path.conditions(), search_budget_) : std::nullopt;
    return first ? Proof(cause.to_text() + '\n' + *first + *last) : std::nullopt;
  }

  Proof in_derivative(const SubexpressionPath& path) {
    const Expr& point = path.part().domains()[0];
    if (Proof proof = after({"body", {point, point}}, path.to_body(point, point))) return proof;
    const Rational width = Rational(2).pow(-24);
    if (Proof proof = find_isolation(path, width)) return proof;
    for (int order = 0; order <= path.part().index(); ++order) {
      if (Proof proof = conclude(path, {"kink", {order, width}}, path.kink(order, width)))
        return proof;
    }
    for (const int side : {1, -1}) {
      if (Proof proof = conclude(path, {"steepness", {side * width}}, path.steepness(side * width)))
        return proof;
    }
    return std::nullopt;
  }

  Proof find_isolation(const SubexpressionPath& path, const Rational& width) {
    Proof proof = conclude(path, {"isolation", {width}}, {});
    for (const int side : {1, -1}) {
      const Proof fault =
          proof ? FaultSearch(prover_, search_budget_).below(path.to_side(side * width)) : proof;
      if (!fault) return std::nullopt;
      *proof += *fault;
    }
    return proof;
  }

  Proof find_asymmetry(const SubexpressionPath& path) {
    // Uneven fractions, so that a periodic kernel does not look symmetric at all of them.
    const Rational fractions[] = {{1, 2}, {1, 3}, {4, 5}, {1, 11}, {30, 31}, 0, 1};
    const Range range = Range::of(lower(path.part().domains()[0]));
    const bool has_lo = !range.lo.is(Kind::infinity), has_hi = !range.hi.is(Kind::infinity);
    const Expr lo = has_lo ? range.lo : has_hi ? range.hi - 8 : -4;
    const Expr length = has_hi ? range.hi - lo : 8;
    for (const auto& [i, first] : std::views::enumerate(fractions)) {
      for (const Rational& second : std::span(fractions).first(i)) {
        const Expr a = lo + first * length, b = lo + second * length;
        if (Proof proof = conclude(path, {"asymmetry", {a, b}}, path.require_asymmetry(a, b)))
          return proof;
      }
    }
    return std::nullopt;
  }

  Proof in_binder(const SubexpressionPath& path) {
    const Expr& part = path.part();
    if (kernel::diverges(part)) return conclude(path, {"divergence"}, {});
    if (part.variables().size() != 1) return std::nullopt;

    const language::Binder binder = open(part);
    const Expr t = language::symbol("t");
    const Range range = reach_of(binder.domains[0]);
    const Goal goal{
        {{t, range}}, {}, {}, defined(lower(substitute(binder.bodies[0], binder.variables[0], t))),
        false,        {t}};
    Prover scout;
    if (scout.prove(goal, {search_budget_.work, 0})) return std::nullopt;

    Proof proof;
    const bool has_density = part.is(Kind::expectation) && !range.integer;
    CounterexampleSearch(goal).find_counterexample(
        scout.take_unresolved_regions(), search_budget_.work, [&](const ExactPoint& point) {
          for (const Rational& step : has_density
                                          ? std::vector{Rational(1, 1024), Rational(-1, 1024)}
                                          : std::vector{Rational(0)}) {
            const Expr from = point[0] + std::min(step, Rational(0));
            const Expr to = point[0] + std::max(step, Rational(0));
            if ((proof = after({"body", {from, to}}, path.to_body(from, to)))) return true;
          }
          return false;
        });
    return proof;
  }

  Prover& prover_;
  SearchBudget search_budget_;
  std::unordered_set<Expr, language::ExprHash> seen_;
};

}  // namespace

Proof find_fault(const Expr& e, Prover& prover, SearchBudget search_budget) {
  try {
    return FaultSearch(prover, search_budget).below(SubexpressionPath(e));
  } catch (const arith::Unsupported&) {
    return std::nullopt;
  }
}

}  // namespace lemmacert::lemmas
