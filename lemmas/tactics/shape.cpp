#include "lemmas/tactics/shape.h"

#include <algorithm>
#include <array>

#include "identities/coefficients.h"
#include "identities/derivative.h"
#include "identities/kinks.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::lemmas {
namespace {

void add_borders(const Expr& condition, std::vector<Expr>& borders) {
  if (const std::optional<Comparison> comparison = Comparison::of(condition)) {
    borders.push_back(comparison->gap);
  } else if (condition.is(Kind::negation) || condition.is(Kind::conjunction) ||
             condition.is(Kind::disjunction)) {
    for (const Expr& part : condition.operands()) add_borders(part, borders);
  }
}

std::optional<Op> inverse_of(Op op) {
  constexpr std::array<std::pair<Op, Op>, 7> pairs{{{Op::exp, Op::log},
                                                    {Op::expm1, Op::log1p},
                                                    {Op::sinh, Op::asinh},
                                                    {Op::tanh, Op::atanh},
                                                    {Op::tan, Op::atan},
                                                    {Op::sqrt, Op::sqr},
                                                    {Op::normal_cdf, Op::normal_quantile}}};
  for (const auto& [a, b] : pairs) {
    if (op == a || op == b) return op == a ? b : a;
  }
  return std::nullopt;
}

/// A function of x in which e is affine, and through which alone it depends on x.
std::optional<std::pair<Expr, identities::Affine>> line_in_function(const Expr& e, const Expr& x) {
  const auto varies = [&](const Expr& part) { return part.depends_on(x) && !part.is_binder(); };
  const std::vector<Expr> parts = identities::subexpressions(e, varies);
  const auto function = std::ranges::find(parts, Kind::function, &Expr::kind);
  if (function == parts.end()) return std::nullopt;
  const Expr mark = language::fresh_symbol("mark");
  const Expr outer = identities::replaced(e, {{*function, mark}});
  const auto line = outer.depends_on(x) ? std::nullopt : identities::Affine::moving(outer, mark);
  return line ? std::optional(std::pair(*function, *line)) : std::nullopt;
}

/// Undoes one operation after another.
void add_solutions(const Expr& e, const Expr& target, const Expr& x, std::vector<Expr>& values) {
  if (e.is(Kind::mul) && target.is_zero()) {
    for (const Expr& factor : e.operands()) add_solutions(factor, 0, x, values);
  } else if (const std::optional<identities::Affine> line = identities::Affine::of(e, x)) {
    const Expr rise = target - line->rest;
    if (!line->slope.is_zero()) values.push_back(rise.is_zero() ? rise : rise / line->slope);
  } else if (e.is(Kind::add) || e.is(Kind::mul)) {
    std::vector<Expr> fixed;
    std::vector<Expr> varying;
    for (const Expr& part : e.operands()) (part.depends_on(x) ? varying : fixed).push_back(part);
    if (varying.size() == 1) {
      add_solutions(varying[0], e.is(Kind::add) ? target - add(fixed) : target / mul(fixed), x,
                    values);
    } else if (e.is(Kind::add)) {
      if (const auto inner = line_in_function(e, x))
        add_solutions(inner->first, (target - inner->second.rest) / inner->second.slope, x, values);
    }
  } else if (e.is(Kind::pow) && !e[1].depends_on(x)) {
    const Expr root = pow(target, 1 / e[1]);
    add_solutions(e[0], root, x, values);
    if (e[1].integer().value_or(1) % 2 == 0 && !root.is_zero())
      add_solutions(e[0], -root, x, values);
  } else if (e.is(Op::abs)) {
    for (const Expr& value : {target, -target}) add_solutions(e[0], value, x, values);
  } else if (const std::optional<Op> inverse =
                 e.is(Kind::function) ? inverse_of(e.op()) : std::nullopt) {
    add_solutions(e[0], call(*inverse, target), x, values);
  }
}

}  // namespace

Expr slope_of(const Expr& e, const Expr& x) {
  return identities::resolve_kinks(identities::derivative(e, x), [](const Expr&) { return false; });
}

std::vector<Expr> solve(const Expr& e, const Expr& target, const Expr& x) {
  std::vector<Expr> values;
  add_solutions(e, target, x, values);
  return values;
}

// A diagonal meets the faces of the earlier variable, where the gap may have no value.
Proof cut_along(Task& task, const Cut& cut) {
  for (const Face& face : faces_of(task.goal)) {
    if (!cut.value.depends_on(face.variable) || face.is_open) continue;
    return task.reduce({"isolate", {face.variable, face.point}});
  }
  return task.reduce({"isolate", {cut.variable, cut.value}});
}

std::vector<Cut> zeros_of(const Expr& e, const Goal& goal) {
  const auto last = std::find_if(goal.variables.rbegin(), goal.variables.rend(),
                                 [&](const kernel::Variable& v) { return e.depends_on(v.symbol); });
  if (last == goal.variables.rend() || !goal.is_in_scope(e)) return {};
  const std::vector<Expr> values = solve(e, 0, last->symbol);
  std::vector<Cut> cuts;
  const Range& range = last->range;
  for (const Expr& value : values) {
    const bool is_open_end =
        (value == range.lo && range.lo_open) || (value == range.hi && range.hi_open);
    if (!is_open_end) cuts.push_back({last->symbol, value});
  }
  return cuts;
}

Proof cut_at_zero(Task& task, const Expr& e) {
  for (const auto& [x, value] : zeros_of(e, task.goal)) {
    if (Proof proof = task.reduce({"isolate", {x, value}}); task.is_settled) return proof;
  }
  return std::nullopt;
}

std::vector<Expr> kinks_of(const Expr& e) {
  std::vector<Expr> kinks;
  add_borders(e, kinks);
  if (e.is(Kind::less) || e.is(Kind::less_equal) || e.is(Kind::equal)) kinks.clear();
  std::vector<Expr> parts =
      identities::subexpressions(e, [](const Expr& part) { return !part.is_binder(); });
  std::ranges::reverse(parts);
  for (const Expr& part : parts) {
    if (part.is(Kind::branch)) add_borders(part[0], kinks);
    if (const Expr kink = part.is_condition() ? Expr() : identities::switch_of(part))
      kinks.push_back(kink);
  }
  return kinks;
}

bool is_rational_function(const Expr& e) {
  const auto varies = [](const Expr& part) { return !part.is_constant(); };
  return std::ranges::all_of(identities::subexpressions(e, varies), [](const Expr& part) {
    return part.is(Kind::symbol) || part.is(Kind::add) || part.is(Kind::mul) ||
           (part.is(Kind::pow) && part[1].integer());
  });
}

std::vector<Face> faces_of(const Goal& goal) {
  std::vector<Face> faces;
  // Later variables first: they are the ones that a diagonal was straightened in.
  for (auto variable = goal.variables.rbegin(); variable != goal.variables.rend(); ++variable) {
    const auto& [symbol, range] = *variable;
    if (range.integer) continue;
    faces.push_back({symbol, 1, range.lo, range.lo_open});
    faces.push_back({symbol, -1, range.hi, range.hi_open});
  }
  return faces;
}

bool vanishes_on(Task& task, const Expr& gap, const Face& face) {
  return !face.is_infinite() && task.probe().has_points() &&
         task.probe().vanishes(substitute(gap, face.variable, face.point));
}

}  // namespace lemmacert::lemmas
