#include "kernel/compile/equations.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/algebra.h"
#include "identities/coefficients.h"
#include "identities/syntactic_properties.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel {
namespace {

constexpr std::uint32_t most_factored_size = 400;

/// Adds the bases of the factors that may vanish. Returns whether that mends a flat zero or a kink.
bool collect_bases(const Expr& f, std::vector<Expr>& bases) {
  bool is_changed = false;
  for (const Expr& factor : factors_of(f)) {
    const Rational* power = factor.is(Kind::pow) ? factor[1].number() : nullptr;
    if (factor.is_evidently_positive() || (factor.number() && !factor.is_zero())) continue;
    if ((power && power->sign() != 0) || factor.is(Op::abs) || factor.is(Op::sqrt) ||
        factor.is(Op::sqr)) {
      if (power && power->sign() < 0) continue;
      is_changed = true;
      collect_bases(factor[0], bases);
    } else if (std::ranges::find(bases, factor) == bases.end()) {
      bases.push_back(factor);
    }
  }
  return is_changed;
}

/// The same value wherever e has one.
Expr without_provisos(const Expr& e) {
  if (e.is(Kind::provided)) return without_provisos(e[1]);
  return (e.is(Kind::add) || e.is(Kind::mul)) && e.contains(Kind::provided)
             ? map_operands(e, without_provisos)
             : e;
}

}  // namespace

Constraints::Constraints(const Expr& guarded) {
  const Expr condition = drop_implied_guards(guarded);
  std::vector<Expr> others;
  for (const Expr& part :
       condition.is(Kind::conjunction) ? condition.operands() : std::span(&condition, 1)) {
    if (part.is(Kind::equal)) {
      zeros.push_back(Comparison::of(part)->gap);
    } else {
      others.push_back(part);
    }
  }
  rest = conjunction(std::move(others));
}

Expr all_zero(const std::vector<Expr>& equations) {
  std::vector<Expr> conditions;
  conditions.reserve(equations.size());
  for (const Expr& equation : equations) conditions.push_back(equal(0, equation));
  return conjunction(std::move(conditions));
}

Expr has_one_zero(const Expr& root) {
  language::Binder binder = open(root);
  binder.kind = Kind::exists_unique;
  binder.bodies = {all_zero(binder.bodies)};
  return close(binder);
}

Numerator::Numerator(const Expr& f) {
  // The algebra would take the neighbourhood away from `nearby`.
  const bool is_small =
      !f.has_binder() && f.tree_size() <= most_factored_size && !identities::has_nearby(f);
  const identities::AssumptionQuery nothing{
      [](const Expr& condition) { return condition.is_true(); }, {}};
  std::vector<Expr> bases;
  has_reduced_multiplicity = collect_bases(is_small ? identities::factor(f, nothing) : f, bases);
  product = mul(std::move(bases));
}

std::optional<std::vector<Expr>> as_fixed_point(const std::vector<Expr>& equations,
                                                const std::vector<Expr>& unknowns) {
  language::ExprMap<std::size_t> numbers;
  for (std::size_t j = 0; j < unknowns.size(); ++j) numbers[unknowns[j]] = j;
  const auto is_unknown = [&](const Expr& symbol) { return numbers.contains(symbol); };
  std::vector<Expr> map(unknowns.size());
  for (std::size_t i = 0; i < equations.size(); ++i) {
    arith::check_deadline();
    const Expr equation = without_provisos(equations[i]);
    const auto solve_for = [&](const Expr& x) {
      if (!is_unknown(x) || map[numbers[x]]) return false;
      const std::optional<identities::Affine> line = identities::Affine::of(equation, x);
      if (!line || line->slope.is_zero() ||
          std::ranges::any_of(line->slope.free_symbols(), is_unknown))
        return false;
      map[numbers[x]] = -line->rest / line->slope;
      return true;
    };
    if (!solve_for(unknowns[i]) && std::ranges::none_of(equation.free_symbols(), solve_for))
      return std::nullopt;
  }
  return map;
}

}  // namespace lemmacert::kernel
