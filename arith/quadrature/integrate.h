#pragma once

#include <vector>

#include "arith/quadrature/integrand.h"
#include "arith/quadrature/panel.h"

namespace lemmacert::arith {

/// Encloses the integrals of the outputs, for all limits and parameters in their intervals, by
/// adaptive Gauss-Legendre quadrature. One is defined only if it converges absolutely. The number
/// of panels is at most about the square of the bits asked for.
template <Enclosure T>
[[nodiscard]] std::vector<T> integrate(const Integrand& f, const Limits<T>& limits,
                                       const std::vector<T>& parameters, Accuracy accuracy);

}  // namespace lemmacert::arith
