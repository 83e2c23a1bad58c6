// Tactics that follow a claim's `hint` and `using`.

#include <algorithm>

#include "identities/coefficients.h"
#include "identities/lower.h"
#include "identities/series/leading.h"
#include "kernel/sign_prover.h"
#include "lemmas/tactics/match.h"
#include "lemmas/tactics/shape.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

using language::Hint;

constexpr std::size_t max_matches = 8;

/// Whether the symbol is a variable that still means what it does in the claim.
bool is_original(const Goal& goal, const Expr& x) {
  return x.is(Kind::symbol) && goal.is_in_scope(x) &&
         std::ranges::find(goal.origin, x) != goal.origin.end();
}

/// Where t = inverse(x) goes as x goes to an end of its range, and whether it stops short of that.
std::pair<Expr, bool> image_of(const Face& face, const Expr& inverse, int rise, Task& task) {
  const Expr u = language::fresh_symbol("u");
  const Expr x = face.is_infinite() ? -face.direction / u : face.point + face.direction * u;
  kernel::SignProver facts(task.goal);
  const std::optional<Expr> value =
      face.is_open
          ? identities::limit(substitute(inverse, face.variable, x), u, facts.for_algebra())
          : substitute(inverse, face.variable, face.point);
  return {value.value_or(language::infinity(-face.direction * rise)), face.is_open};
}

Proof follow_substitution(Task& task, const Expr& x, const Expr& value) {
  std::vector<Expr> unknown = value.free_symbols();
  std::erase_if(unknown, [&](const Expr& symbol) { return task.goal.is_in_scope(symbol); });
  if (unknown.size() != 1) return std::nullopt;
  const Range& range = task.goal.range(x);
  for (const Expr& inverse : solve(value, x, unknown[0])) {
    const int rise = task.probe().sign(identities::lower(bind(Kind::diff, x, x, inverse, 1)));
    if (rise == 0) continue;
    std::pair lo = image_of({x, 1, range.lo, range.lo_open}, inverse, rise, task);
    std::pair hi = image_of({x, -1, range.hi, range.hi_open}, inverse, rise, task);
    if (rise < 0) std::swap(lo, hi);
    Step step{"change", {x, substitute(value, unknown[0], x), inverse}};
    for (const auto& [end, is_open] : {lo, hi}) {
      step.arguments.emplace_back(end.is(Kind::infinity) ? 2 : is_open ? 1 : 0);
      if (!end.is(Kind::infinity)) step.arguments.push_back(end);
    }
    if (Proof proof = task.attempt(step)) return proof;
  }
  return std::nullopt;
}

Proof follow_cut(Task& task, Hint::Type type, Expr x, Expr value) {
  // A cut is made in the later of two variables.
  if (!task.goal.before(x).is_in_scope(value)) {
    const std::vector<Cut> cuts = zeros_of(x - value, task.goal);
    if (cuts.empty()) return std::nullopt;
    x = cuts[0].variable;
    value = cuts[0].value;
  }
  const Range& range = task.goal.range(x);
  if (value == range.lo || value == range.hi) return std::nullopt;
  return type == Hint::Type::split ? task.reduce({"split", {x, value}})
                                   : cut_along(task, {x, value});
}

/// The factor of `part` in e, if e is affine in it.
std::optional<Expr> cofactor(const Expr& e, const Expr& part) {
  const Expr mark = language::fresh_symbol("mark");
  const std::optional<identities::Affine> line =
      identities::Affine::of(rewrite(e, [&](const Expr& u) { return u == part ? mark : u; }), mark);
  return line && !line->slope.is_zero() ? std::optional(line->slope) : std::nullopt;
}

/// Multiples of the lemma to try: the one that cancels the shared part, and the lemma itself. Where
/// either is no comparison, 0 takes it as an assumption.
std::vector<Expr> multipliers(const Goal& lemma, const Goal& goal, const Match& match) {
  language::ExprMap<Expr> values;
  for (std::size_t i = 0; i < match.values.size(); ++i)
    values[lemma.variables[i].symbol] = match.values[i];
  const std::optional<Comparison> known = Comparison::of(substitute(lemma.statement, values));
  const std::optional<Comparison> required = Comparison::of(goal.statement);
  if (!known || !required) return {0};
  std::vector<Expr> found{1};
  const std::optional<Expr> above =
      match.shared ? cofactor(required->gap, match.shared) : std::nullopt;
  const std::optional<Expr> below = above ? cofactor(known->gap, match.shared) : std::nullopt;
  if (below && *above != *below) found.insert(found.begin(), *above / *below);
  return found;
}

}  // namespace

Proof apply_hints(Task& task) {
  const Goal& goal = task.goal;
  for (const Hint& hint : task.prover.hints()) {
    for (const auto& [name, written] : hint.values) {
      const Expr x = language::symbol(name);
      const Expr value = identities::lower(written);
      if (!is_original(goal, x) || value.depends_on(x) || !goal.statement.depends_on(x)) continue;
      const bool is_in_original_terms = std::ranges::all_of(
          value.free_symbols(), [&](const Expr& y) { return is_original(goal, y); });
      Proof proof = hint.type == Hint::Type::substitute ? follow_substitution(task, x, value)
                    : is_in_original_terms              ? follow_cut(task, hint.type, x, value)
                                                        : std::nullopt;
      // A hint that leads nowhere must not stand in the way.
      task.is_settled = false;
      if (proof) return proof;
    }
  }
  return std::nullopt;
}

Proof use_lemmas(Task& task) {
  const std::vector<Goal>& lemmas = task.prover.lemmas();
  for (std::size_t k = 0; k < lemmas.size() && task.may_guess() && task.goal.slack.empty(); ++k) {
    std::vector<Match> found = matches(lemmas[k], task.goal);
    found.resize(std::min(found.size(), max_matches));
    for (const Match& match : found) {
      for (const Expr& multiplier : multipliers(lemmas[k], task.goal, match)) {
        Step step{"use", {static_cast<long>(k), multiplier}};
        step.arguments.insert(step.arguments.end(), match.values.begin(), match.values.end());
        if (Proof proof = task.guess(step)) return proof;
      }
    }
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas
