#include "identities/root_derivative.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/coefficients.h"
#include "identities/derivative.h"
#include "identities/neighbourhood.h"
#include "identities/normal_form/assumption_context.h"
#include "identities/obligations.h"

namespace lemmacert::identities {

using namespace language;

namespace {

/// Solves rows * (y, 1) = 0 by elimination. The result is undefined where a pivot is 0.
std::vector<Expr> solve(std::vector<std::vector<Expr>> rows) {
  const std::size_t n = rows.size();
  for (std::size_t k = 0; k < n; ++k) {
    const auto pivot = std::find_if(rows.begin() + static_cast<long>(k), rows.end(),
                                    [&](const auto& row) { return !row[k].is_zero(); });
    if (pivot == rows.end()) throw arith::Unsupported("no derivative of a singular root");
    std::swap(rows[k], *pivot);
    for (std::size_t i = 0; i < n; ++i) {
      arith::check_deadline();
      if (i == k || rows[i][k].is_zero()) continue;
      const Expr ratio = rows[i][k] / rows[k][k];
      for (std::size_t j = k + 1; j <= n; ++j) {
        if (!rows[k][j].is_zero()) rows[i][j] = rows[i][j] - ratio * rows[k][j];
      }
    }
  }
  std::vector<Expr> solution, regular;
  for (std::size_t k = 0; k < n; ++k) {
    solution.push_back(-rows[k][n] / rows[k][k]);
    if (n > 1) regular.push_back(negation(equal(rows[k][k], 0)));
  }
  for (Expr& y : solution) y = provided(conjunction(regular), y);
  return solution;
}

bool is_compact(const Binder& root) {
  return std::ranges::all_of(root.domains, [](const Expr& domain) {
    const Range range = Range::of(domain);
    return range.is_bounded() && !range.lo_open && !range.hi_open;
  });
}

/// Whether the equations stay defined and continuous on the whole of their ranges as x moves a
/// little, but for edges that are seen from outside. A strict condition stays true on a compact
/// set.
bool stays_regular(const Binder& root, const Expr& x) {
  const AssumptionQuery nothing;
  AssumptionContext inside(nothing);
  std::vector<Expr> moving{x};
  for (std::size_t j = 0; j < root.variables.size(); ++j) {
    if (!is_continuous_in(root.domains[j], x)) return false;
    if (root.domains[j].depends_on(x)) moving.push_back(root.variables[j]);
    inside = inside.inside(root.variables[j], root.domains[j]);
  }
  const auto stays_true = [&](const Obligation& obligation) {
    const Expr condition = as_condition(obligation);
    if (std::ranges::none_of(moving, [&](const Expr& u) { return condition.depends_on(u); }))
      return true;
    if (condition.has_binder()) return false;
    const bool is_strict =
        condition.is(Kind::less) || (condition.is(Kind::negation) && condition[0].is(Kind::equal));
    const bool is_outer = std::ranges::none_of(
        root.variables, [&](const Expr& y) { return condition.depends_on(y); });
    return (is_strict && (is_outer || is_compact(root))) ||
           !margins_at_ends(root, condition).empty() || inside.holds(condition);
  };
  return std::ranges::all_of(root.bodies, [&](const Expr& f) {
    const auto jumps = [&](const Expr& u) { return has_jump(f, u); };
    return !jumps(x) && std::ranges::none_of(root.variables, jumps) &&
           std::ranges::all_of(obligations(f), stays_true);
  });
}

/// Whether no second zero can come in through an open end as the parameters move: there is no such
/// end, or the one equation is strictly monotone by its form.
bool stays_unique(const Binder& root) {
  if (is_compact(root)) return true;
  const Expr &y = root.variables[0], &f = root.bodies[0];
  if (root.variables.size() > 1 || !is_continuous_in(f, y)) return false;
  const AssumptionQuery nothing;
  const Signs slope = AssumptionContext(nothing).inside(y, root.domains[0]).signs(derivative(f, y));
  return slope.is_positive() || slope.is_negative();
}

}  // namespace

// The implicit function theorem: F_y y' + F_x = 0, where F_y is regular.
Expr root_derivative(const Expr& e, const Expr& x) {
  const Binder root = open(e[0]);
  ExprMap<Expr> at_root;
  for (std::size_t j = 0; j < root.variables.size(); ++j) {
    at_root[root.variables[j]] = component(e[0], static_cast<int>(j));
  }
  std::vector<std::vector<Expr>> rows;
  for (const Expr& equation : root.bodies) {
    auto& row = rows.emplace_back();
    for (const Expr& y : root.variables)
      row.push_back(substitute(derivative(equation, y), at_root));
    row.push_back(substitute(derivative(equation, x), at_root));
  }
  Expr slope = solve(std::move(rows))[e.index()];
  if (!stays_regular(root, x) || !stays_unique(root))
    return provided(defined(Neighbourhood(e).with_moving(e, x)), slope);
  // A binder around it sees the edges of the root only if the slope reads the root in every case.
  const auto reads_root = [&](const Obligation& obligation) {
    const auto& [guards, condition] = obligation;
    return guards.empty() && condition.is(Kind::defined) && condition[0].is(Kind::component) &&
           condition[0][0] == e[0];
  };
  if (std::ranges::any_of(necessary_obligations(slope), reads_root)) return slope;
  return provided(defined(e), slope);
}

std::vector<Expr> margins_at_ends(const Binder& root, const Expr& condition) {
  if (!condition.is(Kind::less_equal)) return {};
  const Expr margin = condition[1] - condition[0];
  std::vector<Expr> margins{margin};
  for (std::size_t j = 0; j < root.variables.size(); ++j) {
    const Expr& y = root.variables[j];
    if (!margin.depends_on(y)) continue;
    const Range range = Range::of(root.domains[j]);
    if (margins.size() > 1 || !range.is_bounded() || !polynomial_in(margin, y, 1)) return {};
    margins = {substitute(margin, y, range.lo), substitute(margin, y, range.hi)};
  }
  return margins;
}

}  // namespace lemmacert::identities
