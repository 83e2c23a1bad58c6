#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arith/tape/operator.h"

// Expectations of the outputs of f(z, arguments...) over a standard normal z, to about one digit.
// They ask nothing of f but that it is defined, and take arguments of any width.

namespace lemmacert::arith::gaussian {

/// Sums the range of f on each of a few cells times the cell's mass. It is as regular as f, since
/// the tails are dominated uniformly in the arguments.
template <Enclosure T>
[[nodiscard]] std::vector<T> coarse_expectation(const Tape& f, const std::vector<T>& arguments);

template <Enclosure T>
[[nodiscard]] std::vector<AsymptoticBound<T>> expectation_growth(
    const Tape& f, std::span<const AsymptoticBound<T>> arguments);

/// Both of these as an operator.
[[nodiscard]] std::shared_ptr<const Operator> coarse_operator(Tape f);

}  // namespace lemmacert::arith::gaussian
