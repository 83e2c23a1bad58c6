#pragma once

#include "lemmas/tactics/task.h"

// A tactic gives a proof or nothing, and does nothing where it does not apply. tactics.cpp has
// their order.

namespace lemmacert::lemmas {

[[nodiscard]] Proof run_tactics(Prover& prover, const Goal& goal, SearchBudget search_budget);

// routine.cpp
Proof split_conjunction(Task& task);
Proof tidy_domain(Task& task);
Proof close_evident(Task& task);
Proof establish_definedness(Task& task);
Proof absorb_assumptions(Task& task);
Proof choose_alternative(Task& task);
Proof drop_assumptions(Task& task);
Proof handle_integers(Task& task);

// subdivide.cpp
Proof subdivide_with_small_budget(Task& task);
Proof subdivide_with_medium_budget(Task& task);
Proof subdivide_with_full_budget(Task& task);
Proof stop_on_remainder_goal(Task& task);
Proof subdivide_accurately(Task& task);
Proof subdivide_precisely(Task& task);

// algebraic.cpp
Proof prove_identity(Task& task);
Proof take_signs(Task& task);
Proof factor_early(Task& task);
Proof clear_denominator(Task& task);
Proof take_logarithms(Task& task);
Proof linearise_power(Task& task);
Proof rewrite_gap(Task& task);

// kinks.cpp
Proof unfold_extremes(Task& task);
Proof remove_kinks(Task& task);
Proof remove_guards(Task& task);

// means.cpp
Proof take_closed_forms(Task& task);
Proof go_pointwise(Task& task);
Proof use_tangent(Task& task);
Proof use_variance(Task& task);
Proof use_reflection(Task& task);
Proof integrate_by_parts(Task& task);

// critical.cpp
Proof use_multiplier(Task& task);
Proof compare_with_chord(Task& task);
Proof take_least_of_part(Task& task);
Proof prove_monotone_from_curve(Task& task);
Proof eliminate_by_minimum(Task& task);

// assisted.cpp
Proof apply_hints(Task& task);
Proof use_lemmas(Task& task);

// psd.cpp
Proof prove_psd(Task& task);
Proof refute_psd(Task& task);

// solutions.cpp
Proof define_binder(Task& task);
Proof prove_existence(Task& task);
Proof prove_uniqueness(Task& task);
Proof refute_existence(Task& task);

// extrema.cpp
Proof bound_located_value(Task& task);

// separate.cpp
Proof separate_variables(Task& task);

// variables.cpp
Proof use_homogeneity(Task& task);
Proof expand_in_differences(Task& task);
Proof take_ends_of_line(Task& task);
Proof prove_monotone_along_sum(Task& task);
Proof change_variables(Task& task);

// slopes.cpp
Proof prove_monotone_from_diagonal(Task& task);
Proof prove_by_chord(Task& task);
Proof prove_monotone_along_line(Task& task);
Proof prove_by_derivatives(Task& task);
Proof prove_monotone(Task& task);

// contact.cpp
Proof prove_near_equality_case(Task& task);

}  // namespace lemmacert::lemmas
