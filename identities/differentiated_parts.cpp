// This follows the recursion of derivative.cpp. A part that it leaves out only costs a condition.

#include "identities/differentiated_parts.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

using namespace language;

namespace {

Guards append_guard(Guards guards, const Expr& guard) {
  guards.push_back(guard);
  return guards;
}

}  // namespace

bool are_included(const Guards& some, const Guards& all) {
  return std::ranges::all_of(some, [&](const Expr& e) { return std::ranges::contains(all, e); });
}

bool DifferentiatedParts::contains(const Expr& part, const Guards& guards) const {
  const auto entry = parts_.find(part);
  return entry != parts_.end() && std::ranges::any_of(entry->second, [&](const Guards& recorded) {
           return are_included(recorded, guards);
         });
}

bool DifferentiatedParts::is_continuous(const Expr& e, const Guards& guards) const {
  const auto is_unknown = [&](const Expr& u) { return u.depends_on(x_) && !contains(u, guards); };
  return std::ranges::none_of(subexpressions(e, is_unknown), [&](const Expr& u) {
    return u.is_binder() ? !is_continuous_in(u, x_) : may_jump(u, x_);
  });
}

bool DifferentiatedParts::insert(const Expr& part, const Guards& guards) {
  if (!part.depends_on(x_) || contains(part, guards)) return false;
  arith::check_deadline();
  parts_[part].push_back(guards);
  return true;
}

void DifferentiatedParts::add_function(const Expr& f, const Guards& guards) {
  if (!insert(f, guards)) return;
  switch (f.kind()) {
    case Kind::add:
    case Kind::mul:
    case Kind::pow:
    case Kind::function:
      for (const Expr& operand : f.operands()) add_function(operand, guards);
      return;
    case Kind::branch:
      add_condition(f[0], guards);
      add_function(f[1], append_guard(guards, f[0]));
      return add_function(f[2], append_guard(guards, negation(f[0])));
    case Kind::provided: return add_function(f[1], guards);
    case Kind::sum:
    case Kind::product:
    case Kind::integral:
    case Kind::expectation: return add_binder(f, guards);
    default: return;
  }
}

void DifferentiatedParts::add_condition(const Expr& condition, Guards guards) {
  if (!insert(condition, guards)) return;
  insert(negation(condition), guards);
  switch (condition.kind()) {
    case Kind::less:
    case Kind::less_equal:
    case Kind::equal: return add_function(condition[0] - condition[1], guards);
    case Kind::conjunction:
    case Kind::disjunction:
      for (const Expr& part : condition.operands()) {
        add_condition(part, guards);
        guards.push_back(condition.is(Kind::conjunction) ? part : negation(part));
      }
      return;
    default: return;
  }
}

void DifferentiatedParts::add_binder(const Expr& binder, const Guards& guards) {
  const Expr &domain = binder.domains()[0], &z = binder.variables()[0], &body = binder.bodies()[0];
  // A normal mean may be differentiated in another variable, in which its kink does not move.
  const auto depends_on_z = [&](const Expr& u) { return u.depends_on(z); };
  const bool may_change_variable =
      domain.is(Kind::law) && domain.law() == DistributionKind::normal && !body.has_binder() &&
      std::ranges::any_of(subexpressions(body, depends_on_z), is_piecewise);
  if (may_change_variable) return;
  for (const Expr& parameter : domain.operands()) add_function(parameter, guards);
  if (is_never_empty(domain)) add_function(open(binder).bodies[0], guards);
}

}  // namespace lemmacert::identities
