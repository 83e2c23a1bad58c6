#pragma once

#include "lemmas/prover.h"

namespace lemmacert::lemmas {

/// The lines of a certificate that show a constant expression, as the user wrote it, to have no
/// value.
[[nodiscard]] Proof find_fault(const Expr& e, Prover& prover, SearchBudget search_budget);

}  // namespace lemmacert::lemmas
