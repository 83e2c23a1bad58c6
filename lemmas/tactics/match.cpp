#include "lemmas/tactics/match.h"

#include <algorithm>
#include <numeric>

#include "identities/syntactic_properties.h"
#include "lemmas/tactics/shape.h"

namespace lemmacert::lemmas {
namespace {

using Values = language::ExprMap<Expr>;

constexpr std::size_t max_atoms = 24;
constexpr std::size_t max_reordered = 4;

/// Its functions, binders and powers that are not polynomial, outer ones first.
std::vector<Expr> atoms_of(const Goal& goal) {
  std::vector<Expr> atoms = identities::subexpressions(
      goal.statement, [&](const Expr& e) { return !e.is_constant() && goal.is_in_scope(e); });
  std::erase_if(atoms, [](const Expr& e) {
    return !e.is(Kind::function) && !e.is_binder() && !(e.is(Kind::pow) && !e[1].integer());
  });
  atoms.resize(std::min(atoms.size(), max_atoms));
  return atoms;
}

/// The pattern's unknowns are fresh symbols, and those not yet in `values` are open.
class Unifier {
 public:
  Unifier(const std::vector<Expr>& unknowns, const Goal& goal) : unknowns_(unknowns), goal_(goal) {}

  bool unify(const Expr& pattern, const Expr& e, Values& values) const {
    std::vector<Expr> open;
    std::ranges::copy_if(unknowns_, std::back_inserter(open), [&](const Expr& x) {
      return pattern.depends_on(x) && !values.contains(x);
    });
    // What is left to differ shows when the values are put in.
    if (open.empty()) return !goal_.is_in_scope(e) || substitute(pattern, values) == e;
    if (pattern.kind() == e.kind() && !pattern.is(Kind::symbol) && by_operands(pattern, e, values))
      return true;
    if (open.size() > 1 || !goal_.is_in_scope(e) || pattern.has_binder() ||
        pattern.is(Kind::function) || e.is(Kind::law) || e.is(Kind::range) || e.is_condition()) {
      return false;
    }
    const std::vector<Expr> solutions = solve(substitute(pattern, values), e, open[0]);
    if (solutions.empty() || !goal_.is_in_scope(solutions[0])) return false;
    values[open[0]] = solutions[0];
    return true;
  }

 private:
  bool by_operands(const Expr& pattern, const Expr& e, Values& values) const {
    const std::size_t count = pattern.operands().size();
    if (count != e.operands().size() || pattern.index() != e.index() || pattern.op() != e.op())
      return false;
    const bool may_reorder = (e.is(Kind::add) || e.is(Kind::mul)) && count <= max_reordered;
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    do {
      Values extended = values;
      std::size_t i = 0;
      while (i < count && unify(pattern[i], e[order[i]], extended)) ++i;
      if (i < count) continue;
      values = std::move(extended);
      return true;
    } while (may_reorder && std::ranges::next_permutation(order).found);
    return false;
  }

  const std::vector<Expr>& unknowns_;
  const Goal& goal_;
};

}  // namespace

std::vector<Match> matches(const Goal& lemma, const Goal& goal) {
  std::vector<Expr> unknowns;
  Values renaming;
  for (const kernel::Variable& variable : lemma.variables) {
    renaming[variable.symbol] =
        unknowns.emplace_back(language::fresh_symbol(variable.symbol.name()));
  }
  std::vector<Match> found;
  const auto complete = [&](Values values, const Expr& pattern, const Expr& shared) {
    Match match{{}, shared};
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
      match.values.push_back(
          values.try_emplace(unknowns[i], lemma.variables[i].symbol).first->second);
      if (!goal.is_in_scope(match.values.back())) return;
    }
    const bool is_new = std::ranges::find(found, match.values, &Match::values) == found.end();
    if (is_new && (!shared || substitute(pattern, values) == shared))
      found.push_back(std::move(match));
  };

  const std::vector<Expr> targets = atoms_of(goal);
  for (const Expr& atom : atoms_of(lemma)) {
    const Expr pattern = substitute(atom, renaming);
    for (const Expr& target : targets) {
      if (Values values; Unifier(unknowns, goal).unify(pattern, target, values))
        complete(values, pattern, target);
    }
  }
  complete({}, {}, {});
  return found;
}

}  // namespace lemmacert::lemmas
