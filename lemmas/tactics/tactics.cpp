#include "lemmas/tactics/tactics.h"

#include <array>

#include "arith/deadline.h"

namespace lemmacert::lemmas {

Proof run_tactics(Prover& prover, const Goal& goal, SearchBudget search_budget) {
  static constexpr std::array tactics{
      // What needs no algebra, and settles a claim with a margin on a box.
      split_conjunction, apply_hints, use_lemmas, prove_monotone_from_diagonal, tidy_domain,
      prove_psd, refute_psd, subdivide_with_small_budget, unfold_extremes, separate_variables,
      subdivide_with_medium_budget, close_evident, use_multiplier, compare_with_chord,
      absorb_assumptions, subdivide_with_full_budget, stop_on_remainder_goal, subdivide_accurately,
      // From here on the statement is known to be defined.
      establish_definedness, define_binder, prove_existence, prove_uniqueness, refute_existence,
      prove_identity, remove_guards, bound_located_value, subdivide_precisely, choose_alternative,
      drop_assumptions, take_closed_forms, linearise_power, take_logarithms, handle_integers,
      take_signs, clear_denominator, expand_in_differences, use_homogeneity, take_least_of_part,
      prove_monotone_along_line, prove_by_derivatives, factor_early, remove_kinks, go_pointwise,
      use_tangent, use_variance, use_reflection, integrate_by_parts, take_ends_of_line,
      prove_monotone_along_sum, prove_by_chord, prove_monotone_from_curve, prove_near_equality_case,
      eliminate_by_minimum, rewrite_gap, prove_monotone, change_variables};

  Task task(prover, goal, search_budget);
  for (const auto tactic : tactics) {
    arith::check_deadline();
    try {
      if (Proof proof = tactic(task)) return proof;
    } catch (const arith::Unsupported& error) {
      prover.note_unsupported(error.what());
    }
    if (task.is_settled || prover.get_goal_state(goal).is_false) break;
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas
