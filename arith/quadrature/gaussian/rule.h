#pragma once

#include <optional>
#include <vector>

#include "arith/quadrature/gaussian/tables.h"

namespace lemmacert::arith::gaussian {

/// Encloses D_0 to D_order of one body on boxes of any width.
///
/// A thin law gets the trapezoid rule. A wider box gets Taylor's formula about its centre, or about
/// the point mass at its middle mean, where D_k is a derivative of g. Since E g solves the heat
/// equation, moving the mean by d and the variance by e gives, for even J,
///     D_k = sum over j < J of c_j(d, e) D_(k + j)(centre) + at most c_J(|d|, |e|) sup |D_(k + J)|,
/// where c_j is the coefficient of t^j in exp(d t + e t^2 / 2). Proof: expand in the variance to
/// order J / 2, then each term in the mean up to the derivative J.
template <class T>
class Rule {
 public:
  Rule(const GaussianIntegrand& body, int order, Accuracy accuracy);

  /// Any intervals. Unknown if a narrow box has no grid, so that another method may be tried.
  [[nodiscard]] std::vector<T> run(const Box<T>& box);

 private:
  /// How many terms of Taylor's formula to take, and its remainder over what is wanted.
  struct Expansion {
    int terms = 0;
    double excess = 0;
    bool is_of_use = false;  ///< Whether the remainder is below the bound on D_0 itself.
  };

  [[nodiscard]] std::vector<T> on_finite_box(const Box<T>& box);
  [[nodiscard]] std::vector<T> on_thin_law(const Box<T>& box, int order);
  [[nodiscard]] std::optional<std::vector<T>> from_point_mass(const Box<T>& box, bool is_thin);
  [[nodiscard]] std::vector<T> from_centre(const Box<T>& box);
  [[nodiscard]] std::vector<T> coarsely(const Box<T>& box) const;

  [[nodiscard]] Expansion plan(const Bounds<T>& bounds, const Box<T>& box, bool from_zero,
                               int max_terms) const;
  [[nodiscard]] std::vector<T> shifted(const std::vector<T>& centre, const std::vector<T>& bounds,
                                       const T& mean_shift, const T& variance_shift,
                                       int terms) const;
  [[nodiscard]] std::vector<T> unknown(int order) const;

  const GaussianIntegrand& body_;
  int order_;
  int bits_;
  Tables<T> tables_;
};

}  // namespace lemmacert::arith::gaussian
