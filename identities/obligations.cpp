#include "identities/obligations.h"

#include <algorithm>
#include <unordered_set>

#include "arith/deadline.h"
#include "arith/op_traits.h"
#include "identities/convergence.h"
#include "identities/signs.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

using namespace language;

namespace {

Expr is_whole(const Expr& u) { return equal(call(Op::floor, u), u); }

/// Whether e is continuous in the values that nearby(u) takes. Each moves by its own multiple of a
/// symbol, so that none cancels another.
bool is_continuous_nearby(const Expr& e) {
  const Expr offset = fresh_symbol("offset");
  const auto add_offset = [&](const Expr& u) {
    return u.is(Op::nearby) ? u[0] + fresh_symbol("direction") * offset : u;
  };
  return is_continuous_in(rewrite(e, add_offset), offset);
}

/// Conditions under which the parts, with nearby(u) read as any value near u, are defined and the
/// assumptions true. Strict comparisons of continuous functions stay true near a point.
std::optional<Convergence> on_a_neighbourhood(const Convergence& needs) {
  Convergence result;
  for (const Expr& part : needs.parameters) {
    result.parameters.push_back(without_nearby(part));
    if (result.parameters.back() == part) continue;
    if (!is_continuous_nearby(part)) return std::nullopt;
    for (const auto& [guards, condition] : obligations(part)) {
      if (std::ranges::any_of(guards, has_nearby) && !has_nearby(condition)) return std::nullopt;
      if (!has_nearby(condition)) continue;
      const Expr strict =
          condition.is(Kind::less_equal) ? less(condition[0], condition[1]) : condition;
      if (!extends_to_neighbourhood(strict)) return std::nullopt;
      result.assumptions.push_back(without_nearby(strict));
    }
  }
  for (const Expr& assumption : needs.assumptions) {
    result.assumptions.push_back(without_nearby(assumption));
  }
  return result;
}

enum class Strength : std::uint8_t { sufficient, necessary };

class Collector {
 public:
  explicit Collector(Strength strength) : strength_(strength) {}

  /// Adds the obligations of e under the current guards.
  void visit(const Expr& e) {
    if (e.is_total() || !first_time(e, &Level::visited)) return;
    arith::check_deadline();
    const auto visit_operands = [&] {
      for (const Expr& operand : e.operands()) visit(operand);
    };
    switch (e.kind()) {
      case Kind::number:
      case Kind::pi:
      case Kind::symbol:
      case Kind::add:
      case Kind::mul:
      case Kind::truth:
      case Kind::less:
      case Kind::less_equal:
      case Kind::equal:
      case Kind::negation:
      case Kind::defined:
      case Kind::infinity:
      case Kind::range:
      case Kind::law: return visit_operands();
      case Kind::pow: visit_operands(); return visit_power(e[0], e[1]);
      case Kind::function: visit_operands(); return visit_function(e.op(), e[0]);
      case Kind::psd_matrix: visit_operands(); return visit_symmetry(e);
      case Kind::weighted:
        visit(e[0]);
        return under(negation(equal(e[0], 0)), [&] { visit(e[1]); });
      case Kind::branch:
        visit(e[0]);
        under(e[0], [&] { visit(e[1]); });
        return under(negation(e[0]), [&] { visit(e[2]); });
      case Kind::provided: require(e[0]); return visit(e[1]);
      case Kind::conjunction:
      case Kind::disjunction: return visit_in_order(e.operands(), e.is(Kind::conjunction));
      case Kind::component: visit_domains(e[0]); return emit(defined(e));
      case Kind::sum:
      case Kind::product:
      case Kind::integral:
      case Kind::expectation:
        visit_domains(e);
        return strength_ == Strength::necessary ? visit_necessary_body(e) : visit_convergence(e);
      case Kind::diff:
      case Kind::minimum:
      case Kind::maximum:
      case Kind::root:
      case Kind::exists:
      case Kind::exists_unique:
      case Kind::psd_kernel: visit_domains(e); return emit(defined(e));
    }
  }

  std::vector<Obligation> found;

 private:
  using ExprSet = std::unordered_set<Expr, ExprHash>;
  /// What was done under one more guard. It still counts under further guards.
  struct Level {
    ExprSet visited, shown;
  };

  bool first_time(const Expr& e, ExprSet Level::* set) {
    for (const Expr& key : path_) {
      if ((levels_[key].*set).contains(e)) return false;
    }
    return (levels_[path_.back()].*set).insert(e).second;
  }

  bool is_shown(const Expr& condition) {
    const auto listed = [&](const Expr& c) {
      return std::ranges::any_of(path_,
                                 [&](const Expr& key) { return levels_[key].shown.contains(c); });
    };
    if (condition.is_true() || listed(condition)) return true;
    if (condition.is(Kind::less_equal)) return listed(less(condition[0], condition[1]));
    if (condition.is(Kind::less)) {
      return listed(less_equal(condition[0], condition[1])) &&
             listed(negation(equal(condition[1], condition[0])));
    }
    if (condition.is(Kind::negation) && condition[0].is(Kind::equal)) {
      const Expr& sides = condition[0];
      return listed(less(sides[0], sides[1])) || listed(less(sides[1], sides[0]));
    }
    return false;
  }

  void under(const Expr& guard, const std::function<void()>& work) {
    if (is_shown(negation(guard))) return;
    if (is_shown(guard)) return work();
    guards_.push_back(guard);
    path_.push_back(conjunction(guards_));
    levels_[path_.back()].shown.insert(guard);
    work();
    path_.pop_back();
    guards_.pop_back();
  }

  /// For a condition whose parts are already shown defined.
  void emit(const Expr& condition) {
    if (condition.is(Kind::conjunction)) {
      for (const Expr& part : condition.operands()) emit(part);
    } else if (!is_shown(condition) && first_time(condition, &Level::shown)) {
      found.push_back({guards_, condition});
    }
  }

  /// The condition must be defined and true.
  void require(const Expr& condition) {
    if (condition.is(Kind::conjunction)) {
      for (const Expr& part : condition.operands()) require(part);
    } else if (condition.is(Kind::disjunction)) {
      const auto parts = condition.operands();
      visit(parts[0]);
      under(negation(parts[0]), [&] { require(disjunction({parts.begin() + 1, parts.end()})); });
    } else if (condition.is(Kind::defined)) {
      visit(condition[0]);
    } else if (condition.is(Kind::provided)) {
      require(condition[0]);
      require(condition[1]);
    } else {
      visit(condition);
      emit(reduced(condition));
    }
  }

  Expr reduced(const Expr& condition) {
    if (condition.is(Kind::less)) return signs_.positive(condition[1] - condition[0]);
    if (condition.is(Kind::less_equal)) return signs_.nonnegative(condition[1] - condition[0]);
    return condition;
  }

  void visit_in_order(std::span<const Expr> parts, bool while_true) {
    visit(parts[0]);
    if (std::ranges::all_of(parts.subspan(1), &Expr::is_total)) return;
    under(while_true ? parts[0] : negation(parts[0]),
          [&] { visit_in_order(parts.subspan(1), while_true); });
  }

  void visit_power(const Expr& base, const Expr& exponent) {
    if (const Rational* n = exponent.number()) {
      if (n->is_integer()) return n->sign() < 0 ? emit(signs_.nonzero(base)) : void();
      return emit(n->sign() < 0 ? signs_.positive(base) : signs_.nonnegative(base));
    }
    under(negation(is_whole(exponent)), [&] { emit(signs_.nonnegative(base)); });
    under(negation(signs_.nonnegative(exponent)), [&] { emit(signs_.nonzero(base)); });
  }

  void visit_function(Op op, const Expr& u) {
    using enum arith::Domain;
    switch (get_traits(op).domain) {
      case all_reals: return;
      case nonnegative: return emit(signs_.nonnegative(u));
      case positive:
      case log_gamma: return emit(signs_.positive(u));
      case above_minus_one: return emit(signs_.positive(1 + u));
      case cosine_nonzero: return emit(signs_.nonzero(call(Op::cos, u)));
      case at_least_one: return emit(signs_.nonnegative(u - 1));
      case magnitude_at_most_one:
        emit(signs_.nonnegative(1 + u));
        return emit(signs_.nonnegative(1 - u));
      case magnitude_below_one: emit(signs_.positive(1 + u)); return emit(signs_.positive(1 - u));
      case between_zero_and_one: emit(signs_.positive(u)); return emit(signs_.positive(1 - u));
      case gamma: return under(is_whole(u), [&] { emit(signs_.positive(u)); });
      case operand_dependent: break;
    }
    throw std::logic_error("obligations: " + std::string(name(op)) + " is not a function");
  }

  void visit_law(const Expr& e) {
    const auto valid = [&](const Expr& u) {
      // c*nearby(x) is nonnegative on a neighbourhood also where c is 0.
      const bool is_strict = strength_ == Strength::necessary ? u.is(Op::nearby) : has_nearby(u);
      // A sign at the point holds near it only if u is continuous there.
      const Expr value = is_strict && !is_continuous_nearby(u) ? u : without_nearby(u);
      return is_strict ? signs_.positive(value) : signs_.nonnegative(value);
    };
    switch (e.law()) {
      case DistributionKind::normal: return emit(valid(e[1]));
      case DistributionKind::uniform: return emit(signs_.positive(e[1] - e[0]));
      case DistributionKind::exponential: return emit(signs_.positive(e[0]));
      case DistributionKind::poisson: return emit(valid(e[0]));
      case DistributionKind::binomial:
        emit(is_whole(e[0]));
        for (const Expr& u : {e[0], e[1], 1 - e[1]}) emit(valid(u));
        return;
      case DistributionKind::compound_poisson:
        for (const Expr& rate : e.operands().first(e.operands().size() / 2)) {
          emit(valid(rate));
        }
    }
  }

  void visit_symmetry(const Expr& matrix) {
    std::size_t n = 0;
    while (n * n < matrix.operands().size()) ++n;
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (matrix[i * n + j] != matrix[j * n + i])
          emit(equal(matrix[i * n + j], matrix[j * n + i]));
      }
    }
  }

  void visit_domains(const Expr& binder) {
    for (const Expr& domain : binder.domains()) {
      visit(domain);
      if (domain.is(Kind::law)) visit_law(domain);
      if (!domain.is(Kind::range)) continue;
      const Range range = Range::of(domain);
      if (range.integer) {
        for (const Expr& end : {range.lo, range.hi}) {
          if (!end.is(Kind::infinity)) emit(is_whole(end));
        }
      } else if (binder.is(Kind::integral) && range.is_bounded()) {
        emit(signs_.nonnegative(range.hi - range.lo));
      }
    }
  }

  /// What the body needs for every value of the variable is necessary, if there is such a value.
  void visit_necessary_body(const Expr& e) {
    if (is_never_empty(e.domains()[0])) {
      const Binder parts = open(e);
      for (const Obligation& obligation : necessary_obligations(parts.bodies[0])) {
        if (!as_condition(obligation).depends_on(parts.variables[0]))
          emit_under(obligation.guards, obligation.condition);
      }
    }
    emit(defined(e));
  }

  void emit_under(std::span<const Expr> guards, const Expr& condition) {
    if (guards.empty()) return emit(condition);
    under(guards[0], [&] { emit_under(guards.subspan(1), condition); });
  }

  void visit_convergence(const Expr& e) {
    std::optional<Convergence> needs = convergence(e);
    if (needs) needs = on_a_neighbourhood(*needs);
    if (!needs) return emit(defined(e));
    for (const Expr& part : needs->parameters) visit(part);
    for (const Expr& assumption : needs->assumptions) {
      under(negation(assumption), [&] { emit(defined(e)); });
    }
  }

  Strength strength_;
  std::vector<Expr> guards_;
  /// The conjunctions of the first 0, 1, ... guards, which name their levels.
  std::vector<Expr> path_{truth(true)};
  ExprMap<Level> levels_;
  SignReader signs_;
};

}  // namespace

std::vector<Obligation> obligations(const Expr& e) {
  Collector collector(Strength::sufficient);
  collector.visit(e);
  return std::move(collector.found);
}

std::vector<Obligation> necessary_obligations(const Expr& e) {
  Collector collector(Strength::necessary);
  collector.visit(e);
  return std::move(collector.found);
}

bool extends_to_neighbourhood(const Expr& condition) {
  const bool is_open =
      condition.is(Kind::less) || (condition.is(Kind::negation) && condition[0].is(Kind::equal));
  return !has_nearby(condition) || (is_open && is_continuous_nearby(condition));
}

Expr as_condition(const Obligation& obligation) {
  std::vector<Expr> ways;
  for (const Expr& guard : obligation.guards) ways.push_back(negation(guard));
  ways.push_back(obligation.condition);
  return disjunction(std::move(ways));
}

}  // namespace lemmacert::identities
