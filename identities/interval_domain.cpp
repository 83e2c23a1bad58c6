// The obligations of f suffice for f to be defined, so it is enough that each one, true at the
// point, stays true on an interval. By induction the earlier ones do, which keeps its expressions
// defined there. Each form of obligation has a rule for that, and one with no rule gives `false`.

#include "identities/interval_domain.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "arith/deadline.h"
#include "identities/algebra.h"
#include "identities/binder_derivative.h"
#include "identities/coefficients.h"
#include "identities/derivative.h"
#include "identities/differentiated_parts.h"
#include "identities/neighbourhood.h"
#include "identities/obligations.h"
#include "identities/root_derivative.h"
#include "identities/signs.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

using namespace language;

namespace {

/// A closed constraint 0 <= margin on the domain of a function, where its guards are true.
struct Edge {
  Guards guards;
  Expr margin;
};

bool is_inequation(const Expr& e) { return e.is(Kind::negation) && e[0].is(Kind::equal); }

/// b - a, for a < b, a <= b or b != a; else null.
Expr find_difference(const Expr& condition) {
  if (is_inequation(condition)) return condition[0][0] - condition[0][1];
  const bool is_inequality = condition.is(Kind::less) || condition.is(Kind::less_equal);
  return is_inequality ? condition[1] - condition[0] : Expr();
}

/// An expression whose continuity keeps `difference` on its side of 0. The fractional part of u is
/// continuous where it is not 0, if u is.
Expr reduce_fractional_part(const Expr& difference) {
  for (const Expr& term : terms_of(difference)) {
    const auto [coefficient, rest] = split_coefficient(term);
    if (rest.is(Op::floor) && difference == term - coefficient * rest[0]) return rest[0];
  }
  return difference;
}

/// Whether the operands of this range or distribution are the endpoints of its variable. Under any
/// other, binder_derivative requires the body for all parameters in a neighbourhood.
bool has_endpoint_operands(const Expr& domain) {
  if (domain.is(Kind::range)) return true;
  switch (domain.law()) {
    case DistributionKind::uniform: return true;
    case DistributionKind::normal:
    case DistributionKind::exponential:
    case DistributionKind::poisson:
    case DistributionKind::binomial:
    case DistributionKind::compound_poisson: return false;
  }
  std::unreachable();
}

bool can_widen(const Expr& binder) {
  return binder.is(Kind::sum) || binder.is(Kind::product) || binder.is(Kind::integral) ||
         binder.is(Kind::expectation) || binder.is(Kind::component);
}

Expr widen(const Expr& binder, const Expr& x) {
  const Neighbourhood neighbourhood(binder);
  if (!binder.is(Kind::expectation)) return neighbourhood.with_moving(binder, x);
  const Binder parts = open(binder);
  return bind(Kind::expectation, parts.variables[0],
              neighbourhood.widen_parameters(parts.domains[0], x),
              neighbourhood.with_moving(parts.bodies[0], x));
}

/// A condition under which the margin, if 0, stays nonnegative as x moves a little to this side.
Expr require_inward_slope(const Expr& margin, const Expr& x, int side) {
  SignReader signs;
  const Expr slope = side * derivative(margin, x);
  const auto coefficients = polynomial_in(margin, x, 2);
  if (!coefficients) return signs.positive(slope);
  if (coefficients->size() < 3) return signs.nonnegative(slope);
  return disjunction(
      {signs.positive(slope),
       conjunction({signs.nonnegative(slope), signs.nonnegative(coefficients->back())})});
}

/// A condition under which all edges hold on one side of x. One affine edge always does, and so do
/// two that cannot vanish together.
Expr require_common_side(const std::vector<Edge>& edges, const Expr& x) {
  const auto is_affine = [&](const Edge& edge) {
    return polynomial_in(edge.margin, x, 1).has_value();
  };
  const auto are_apart = [](const Edge& a, const Edge& b) {
    const Expr sum = a.margin + b.margin;
    return a.guards == b.guards && sum.number() && sum.number()->sign() > 0;
  };
  if (std::ranges::all_of(edges, is_affine) &&
      (edges.size() < 2 || (edges.size() == 2 && are_apart(edges[0], edges[1])))) {
    return truth(true);
  }
  std::vector<Expr> sides;
  for (const int side : {1, -1}) {
    std::vector<Expr> inside;
    for (const auto& [guards, margin] : edges) {
      const Expr inward = require_inward_slope(margin, x, side);
      if (!inward.is_true())
        inside.push_back(as_condition({guards, disjunction({less(0, margin), inward})}));
    }
    if (inside.empty()) return truth(true);
    sides.push_back(conjunction(std::move(inside)));
  }
  return disjunction(std::move(sides));
}

/// The necessary or the sufficient obligations of an expression, computed on first use.
class ObligationIndex {
 public:
  using Collect = std::vector<Obligation> (*)(const Expr&);

  ObligationIndex(Expr e, Collect collect) : e_(std::move(e)), collect_(collect) {}

  bool contains(const Obligation& obligation) {
    if (!guards_by_condition_) {
      guards_by_condition_.emplace();
      for (Obligation& each : collect_(e_))
        (*guards_by_condition_)[each.condition].push_back(std::move(each.guards));
    }
    return std::ranges::any_of(
        (*guards_by_condition_)[obligation.condition],
        [&](const Guards& some) { return are_included(some, obligation.guards); });
  }

 private:
  Expr e_;
  Collect collect_;
  std::optional<ExprMap<std::vector<Guards>>> guards_by_condition_;
};

/// Collects what keeps obligations true on an interval. In each `guards` parameter, a guard that is
/// false at the point is known to stay false near it.
class PersistenceAnalysis {
 public:
  /// `defined_part` is an expression that is defined at the point.
  PersistenceAnalysis(const Expr& defined_part, const Expr& x)
      : x_(x),
        implied_(defined_part, necessary_obligations),
        listed_(defined_part, obligations),
        differentiated_(x) {}

  /// derivative(f, x) is defined at the point.
  void add_differentiated(const Expr& f) { differentiated_.add_function(f, {}); }

  /// The obligation is true at the point.
  void add_obligation(const Obligation& obligation) {
    if (!as_condition(obligation).depends_on(x_)) return;
    Guards guards;
    for (const Expr& guard : obligation.guards) {
      if (derive_interior(negation(guard), guards) != negation(guard))
        return add_with_unstable_guard(obligation, guards);
      guards.push_back(guard);
    }
    const Expr& condition = obligation.condition;
    if (!condition.depends_on(x_)) return;
    if (condition.is(Kind::defined)) return add_binder(condition[0], guards);
    if (condition.is(Kind::less_equal)) return add_edge(find_difference(condition), guards);
    if (condition.is(Kind::equal) && is_zero(condition[1] - condition[0], {})) return;
    if (const Expr interior = derive_interior(condition, guards); interior != condition)
      require(interior, guards);
  }

  /// Whether the obligation is known to hold at the point because `defined_part` is defined.
  bool is_implied(const Obligation& obligation) { return implied_.contains(obligation); }

  std::vector<Expr> conditions;
  std::vector<Edge> edges;
  ExprMap<Expr> widened_binders;

 private:
  void require(const Expr& condition, const Guards& guards) {
    const Expr guarded = as_condition({guards, condition});
    if (!guarded.is_true()) conditions.push_back(guarded);
  }

  void require_continuous(const Expr& e, const Guards& guards) {
    if (differentiated_.is_continuous(e, guards)) return;
    require(defined(derivative(e, x_)), guards);
    differentiated_.add_function(e, guards);
  }

  /// A condition under which `condition` is true near the point, wherever it is defined.
  Expr derive_interior(const Expr& condition, const Guards& guards) {
    if (!condition.depends_on(x_) || differentiated_.contains(condition, guards)) return condition;
    if (const Expr difference = find_difference(condition)) {
      require_continuous(reduce_fractional_part(difference), guards);
      return condition.is(Kind::less_equal) ? less(condition[0], condition[1]) : condition;
    }
    const bool is_negated = condition.is(Kind::negation);
    const Expr& inner = is_negated ? condition[0] : condition;
    const auto apply_sign = [&](const Expr& e) { return is_negated ? negation(e) : e; };
    if (inner.is(Kind::provided)) {
      const Expr interior = derive_interior(apply_sign(inner[1]), guards);
      return interior == apply_sign(inner[1]) ? condition : provided(inner[0], interior);
    }
    if (!inner.is(Kind::conjunction) && !inner.is(Kind::disjunction)) return truth(false);
    std::vector<Expr> interiors;
    bool is_open = true;
    for (const Expr& part : inner.operands()) {
      interiors.push_back(derive_interior(apply_sign(part), guards));
      is_open = is_open && interiors.back() == apply_sign(part);
    }
    if (is_open) return condition;
    return inner.is(Kind::conjunction) != is_negated ? conjunction(std::move(interiors))
                                                     : disjunction(std::move(interiors));
  }

  /// The guard after `guards` may be false at the point and true beside it. So one of the remaining
  /// alternatives must hold on a whole neighbourhood.
  void add_with_unstable_guard(const Obligation& obligation, const Guards& guards) {
    const Expr& condition = obligation.condition;
    const Expr difference = find_difference(condition);
    if (difference && is_implied({guards, less(0, difference)}))
      return require_continuous(difference, guards);
    std::vector<Expr> alternatives;
    for (const Expr& guard : std::span(obligation.guards).subspan(guards.size()))
      alternatives.push_back(derive_interior(negation(guard), guards));
    const bool is_binder = condition.is(Kind::defined);
    if (is_binder) add_binder(condition[0], guards);
    alternatives.push_back(is_binder ? condition : derive_interior(condition, guards));
    require(disjunction(std::move(alternatives)), guards);
  }

  void add_edge(const Expr& margin, const Guards& guards) {
    if (!margin.depends_on(x_)) return;
    require_continuous(margin, guards);
    const auto is_same = [&](const Edge& edge) {
      return edge.margin == margin && are_included(edge.guards, guards);
    };
    // is_implied suffices. With listed_, the goals are those that stored certificates prove.
    const auto excludes = [&](const Expr& strict) {
      return listed_.contains({guards, strict}) && is_implied({guards, strict});
    };
    if (!excludes(less(0, margin)) && !excludes(negation(equal(margin, 0))) &&
        std::ranges::none_of(edges, is_same)) {
      edges.push_back({guards, margin});
    }
  }

  /// The formula for the derivative of a binder is defined only if the binder is defined near the
  /// point, apart from what its endpoints reach. Any other binder must be shown defined there.
  void add_binder(const Expr& binder, const Guards& guards) {
    if (!binder.depends_on(x_)) return;
    if (!can_widen(binder)) return require(truth(false), guards);
    if (!differentiated_.contains(binder, guards))
      return require(defined(widened_binders[binder] = widen(binder, x_)), guards);
    if (binder.is(Kind::component)) return add_root(binder[0], guards);
    const Binder parts = open(binder);
    if (const Expr kink = find_moving_kink(parts, x_)) add_kink(kink, parts.variables[0], guards);
    if (!has_endpoint_operands(parts.domains[0])) return;
    for (const Expr& endpoint : parts.domains[0].operands()) {
      if (endpoint.depends_on(x_)) add_endpoint(parts, endpoint, guards);
    }
  }

  /// The formula moves the coefficients of the kink into the law, and reads them only at the point.
  void add_kink(const Expr& kink, const Expr& z, const Guards& guards) {
    for (Obligation obligation : obligations(without_nearby(kink))) {
      if (!as_condition(obligation).depends_on(x_)) continue;
      if (as_condition(obligation).depends_on(z)) return require(truth(false), guards);
      obligation.guards.insert_range(obligation.guards.begin(), guards);
      if (!is_implied(obligation)) require(obligation.condition, obligation.guards);
      add_obligation(obligation);
    }
  }

  /// A root's equations must stay defined, and it must stay within the closed ends of its ranges.
  /// It cannot leave through one at which its only equation does not change with x.
  void add_root(const Expr& root, const Guards& guards) {
    const Binder parts = open(root);
    for (const Expr& equation : parts.bodies) {
      for (const Obligation& obligation : obligations(equation)) {
        for (const Expr& margin : margins_at_ends(parts, as_condition(obligation))) {
          if (margin.depends_on(x_)) edges.push_back({guards, margin});
        }
      }
    }
    for (int j = 0; j < std::ssize(parts.domains); ++j) {
      const Range range = Range::of(parts.domains[j]);
      for (const int side : {1, -1}) {
        const Expr& end = side > 0 ? range.lo : range.hi;
        if (end.is(Kind::infinity) || (side > 0 ? range.lo_open : range.hi_open)) continue;
        if (parts.bodies.size() > 1 ||
            substitute(parts.bodies[0], parts.variables[0], end).depends_on(x_)) {
          edges.push_back({guards, side * (component(root, j) - end)});
        }
      }
    }
  }

  /// The body must be defined for each z that the continuous endpoint passes. An obligation in z or
  /// in x alone holds for those if it holds at the endpoint, by the intermediate value theorem.
  void add_endpoint(const Binder& binder, const Expr& endpoint, const Guards& guards) {
    const Expr &z = binder.variables[0], &body = binder.bodies[0];
    // Leibniz's formula differentiates the body at the endpoint, unless its form is continuous.
    if (!body.depends_on(x_)) differentiated_.add_function(substitute(body, z, endpoint), guards);
    for (Obligation obligation : obligations(body)) {
      const Expr whole = as_condition(obligation);
      const bool depends_on_both = whole.depends_on(x_) && whole.depends_on(z);
      if (depends_on_both) obligation = derive_joint_interior(obligation, z);
      Obligation at_endpoint{guards, substitute(obligation.condition, z, endpoint)};
      for (const Expr& guard : obligation.guards)
        at_endpoint.guards.push_back(substitute(guard, z, endpoint));
      if (!is_implied(at_endpoint)) require(at_endpoint.condition, at_endpoint.guards);
      if (!depends_on_both) add_obligation(at_endpoint);
    }
  }

  /// An obligation that, true at (x, z), makes this one true on a neighbourhood in the plane.
  [[nodiscard]] Obligation derive_joint_interior(Obligation obligation, const Expr& z) const {
    std::erase_if(obligation.guards,
                  [&](const Expr& guard) { return guard.depends_on(x_) || guard.depends_on(z); });
    Expr& condition = obligation.condition;
    const Expr difference = find_difference(condition);
    if (condition.is(Kind::defined) && can_widen(condition[0])) {
      condition = defined(widen(widen(condition[0], x_), z));
    } else if (!difference || !is_continuous_in(difference, x_) ||
               !is_continuous_in(difference, z)) {
      condition = truth(false);
    } else if (condition.is(Kind::less_equal)) {
      condition = less(0, difference);
    }
    return obligation;
  }

  Expr x_;
  ObligationIndex implied_, listed_;
  DifferentiatedParts differentiated_;
};

}  // namespace

IntervalCondition derive_interval_condition(std::span<const Expr> formulas, const Expr& x) {
  PersistenceAnalysis analysis(formulas[1], x);
  ObligationIndex of_last(formulas.back(), necessary_obligations);
  for (const auto& [order, f] : std::views::enumerate(formulas.first(formulas.size() - 1))) {
    // These say that f is defined, and are cheaper to evaluate than f itself. A later formula may
    // have lost them: the second derivative of sum(x/n; n in 1..inf) is a sum of zeros.
    const std::vector<Obligation> f_obligations = obligations(f);
    if (f_obligations.empty()) continue;
    for (const Obligation& obligation : f_obligations) {
      if (order == 0 || !of_last.contains(obligation))
        analysis.conditions.push_back(as_condition(obligation));
    }
    analysis.add_differentiated(f);
    for (const Obligation& obligation : f_obligations) analysis.add_obligation(obligation);
  }
  analysis.conditions.push_back(require_common_side(analysis.edges, x));
  return {conjunction(std::move(analysis.conditions)), std::move(analysis.widened_binders)};
}

bool is_domain_open(const Expr& f, const Expr& x, const AssumptionContext& context) {
  PersistenceAnalysis analysis(f, x);
  analysis.add_differentiated(f);
  const auto is_false = [&](const Expr& guard) {
    return !guard.depends_on(x) && context.holds(negation(guard));
  };
  for (const Obligation& obligation : obligations(f)) {
    if (!as_condition(obligation).depends_on(x) || std::ranges::any_of(obligation.guards, is_false))
      continue;
    if (!analysis.is_implied(obligation)) return false;
    analysis.add_obligation(obligation);
  }
  return analysis.conditions.empty() && analysis.edges.empty();
}

}  // namespace lemmacert::identities
