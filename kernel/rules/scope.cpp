#include "kernel/rules/scope.h"

#include <algorithm>

#include "identities/derivative.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::kernel::rules {

Scope::Scope(const Goal& outer, const Expr& closed) : outer(outer), binder(open(closed)) {
  require(outer.is_in_scope(closed), "a binder in the claim's variables");
  const std::vector<Expr> taken = outer.symbols();
  std::vector<Expr> names;
  for (int k = 1; names.size() < size(); ++k) {
    const std::string name = "t_" + std::to_string(k);
    if (std::ranges::find(taken, name, &Expr::name) == taken.end())
      names.push_back(language::symbol(name));
  }
  language::ExprMap<Expr> values;
  for (std::size_t i = 0; i < size(); ++i) values[binder.variables[i]] = names[i];
  for (Expr& body : binder.bodies) body = substitute(body, values);
  binder.variables = std::move(names);
}

Goal Scope::inside(const Expr& statement) const {
  Goal goal = outer.with(statement);
  for (std::size_t i = 0; i < size(); ++i)
    goal.variables.push_back({binder.variables[i], range(i)});
  return goal;
}

Expr Scope::at(const Expr& e, const std::vector<Expr>& point) const {
  language::ExprMap<Expr> values;
  for (std::size_t i = 0; i < size(); ++i) values[binder.variables[i]] = point[i];
  return substitute(e, values);
}

std::vector<Expr> Scope::read_point(Arguments& arguments, Goals& goals) const {
  std::vector<Expr> point;
  for (std::size_t i = 0; i < size(); ++i) {
    const Expr& value = point.emplace_back(arguments.value());
    goals.push_back(outer.with(language::conjunction({defined(value), range(i).contains(value)})));
  }
  return point;
}

bool Scope::is_continuous(const Expr& e) const {
  return std::ranges::all_of(binder.variables,
                             [&](const Expr& x) { return identities::is_continuous_in(e, x); });
}

void Scope::need_continuous(const Expr& e, Goals& goals) const {
  goals.push_back(inside(defined(e)));
  if (is_continuous(e)) return;
  require(size() == 1, "a continuous body");
  goals.push_back(inside(defined(identities::derivative(e, binder.variables[0]))));
}

std::vector<Expr> located_values(const Expr& e) {
  std::vector<Expr> found;
  language::ExprMap<bool> seen;
  const std::function<void(const Expr&)> visit = [&](const Expr& part) {
    if (!part.has_binder() || !seen.emplace(part, true).second) return;
    if (part.is(Kind::minimum) || part.is(Kind::maximum) ||
        (part.is(Kind::component) && part[0].variables().size() == 1))
      found.push_back(part);
    if (!part.is_binder()) std::ranges::for_each(part.operands(), visit);
  };
  visit(e);
  return found;
}

Expr replaced(const Expr& e, const Expr& part, const Expr& value) {
  return rewrite(e, [&](const Expr& u) { return u == part ? value : u; });
}

}  // namespace lemmacert::kernel::rules
