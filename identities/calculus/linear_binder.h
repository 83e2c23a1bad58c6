#pragma once

#include "identities/normal_form/assumption_context.h"

namespace lemmacert::identities {

/// A sum, integral or expectation, opened.
struct LinearBinder {
  Kind kind;
  Expr z, domain, body;

  static bool is(const Expr& e);
  static LinearBinder of(const Expr& e);
  [[nodiscard]] Expr expr() const { return bind(kind, z, domain, body); }
  [[nodiscard]] bool has_law(DistributionKind law) const {
    return domain.is(Kind::law) && domain.law() == law;
  }
  [[nodiscard]] LinearBinder with_body(Expr other) const {
    return {kind, z, domain, std::move(other)};
  }
  [[nodiscard]] Expr at(const Expr& value) const { return substitute(body, z, value); }
  /// The parts of the body that depend on z, outside binders.
  [[nodiscard]] std::vector<Expr> varying_parts() const;
  [[nodiscard]] bool has_kinks() const;
  /// What is 0 just when its law is the point mass at its first parameter; or null.
  [[nodiscard]] Expr spread() const;
  /// Whether its form shows that it converges, at every point of the domain.
  [[nodiscard]] bool converges(const AssumptionContext& knowledge) const;
};

/// An expectation as an integral or sum against its density, which must exist.
[[nodiscard]] LinearBinder against_density(const LinearBinder& mean);

}  // namespace lemmacert::identities
