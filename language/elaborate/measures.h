#pragma once

#include <functional>

#include "language/elaborate/elaborator.h"

namespace lemmacert::language::elaborate {

/// The `for` variable, with no value yet. Throws arith::Unsupported for an array of measures.
[[nodiscard]] MeasureVariable measure_variable(const Variable& variable, const Term& domain);

/// A measure of the domain with that many atoms, made of `scalar` of each name and range.
[[nodiscard]] Measure measure_with_atoms(
    Elaborator& elaborator, const MeasureVariable& variable, const Term& domain, long count,
    const std::function<Expr(const std::string&, const Range&)>& scalar);

/// A sum or product of these operands, of which at least one is a measure.
[[nodiscard]] Measure combine_measures(const Term& chain, const std::vector<Value>& operands);

}  // namespace lemmacert::language::elaborate
