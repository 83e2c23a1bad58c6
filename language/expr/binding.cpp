// Binders, substitution and rewriting.

#include <algorithm>
#include <stdexcept>

#include "arith/deadline.h"
#include "language/expr/node.h"

namespace lemmacert::language {
namespace {

using Replacements = std::unordered_map<const Node*, Expr>;

/// A node like e, which is not a binder, with other operands.
Expr rebuild(const Expr& e, std::vector<Expr> parts) {
  if (std::ranges::equal(parts, e.operands())) return e;
  switch (e.kind()) {
    case Kind::add: return add(std::move(parts));
    case Kind::mul: return mul(std::move(parts));
    case Kind::pow: return pow(parts[0], parts[1]);
    case Kind::function:
      if (e.is(Op::min)) return min(parts[0], parts[1]);
      if (e.is(Op::max)) return max(parts[0], parts[1]);
      return call(e.op(), parts[0], e.index());
    case Kind::branch: return branch(parts[0], parts[1], parts[2]);
    case Kind::provided: return provided(parts[0], parts[1]);
    case Kind::weighted: return weighted(parts[0], parts[1]);
    case Kind::less: return less(parts[0], parts[1]);
    case Kind::less_equal: return less_equal(parts[0], parts[1]);
    case Kind::equal: return equal(parts[0], parts[1]);
    case Kind::negation: return negation(parts[0]);
    case Kind::conjunction: return conjunction(std::move(parts));
    case Kind::disjunction: return disjunction(std::move(parts));
    case Kind::defined: return defined(parts[0]);
    case Kind::law: return law(e.law(), std::move(parts));
    default: return intern(e.kind(), std::move(parts), e.index());
  }
}

template <class Transform>
std::vector<Expr> transformed(std::span<const Expr> parts, Transform&& transform) {
  std::vector<Expr> result;
  result.reserve(parts.size());
  for (const Expr& part : parts) result.push_back(transform(part));
  return result;
}

Replacements pair_up(std::span<const Expr> symbols, std::span<const Expr> values) {
  Replacements replacements;
  for (std::size_t i = 0; i < symbols.size(); ++i)
    replacements.emplace(symbols[i].node(), values[i]);
  return replacements;
}

Binder parts_of(const Expr& e) {
  const auto list = [](std::span<const Expr> parts) {
    return std::vector(parts.begin(), parts.end());
  };
  return {e.kind(), list(e.variables()), list(e.domains()), list(e.bodies()), e.index()};
}

/// The internal names of bound variables must not escape, or a binder could capture them.
void require_no_bound_name(const Expr& e) {
  if (std::ranges::any_of(*e.node()->free, [](const Node* symbol) { return symbol->index > 0; })) {
    throw std::logic_error("a binder's body was used without being opened");
  }
}

Expr assemble(Binder binder);

class Substitution {
 public:
  explicit Substitution(Replacements values) : values_(std::move(values)) {
    for (const auto& [symbol, value] : values_) raises_levels_ |= value.has_binder();
  }

  Expr operator()(const Expr& e) {
    if (!touches(e)) return e;
    if (e.is(Kind::symbol)) return values_.at(e.node());
    if (const auto found = done_.find(e); found != done_.end()) return found->second;
    if (done_.size() % 1024 == 1023) arith::check_deadline();
    return done_[e] = e.is_binder() ? in_binder(e) : rebuild(e, transformed(e.operands(), *this));
  }

 private:
  [[nodiscard]] bool touches(const Expr& e) const {
    const std::vector<const Node*>& free = *e.node()->free;
    return std::ranges::any_of(free, [&](const Node* symbol) { return values_.contains(symbol); });
  }

  Expr in_binder(const Expr& e) {
    Binder binder = raises_levels_ ? open(e) : parts_of(e);
    binder.domains = transformed(binder.domains, *this);
    binder.bodies = transformed(binder.bodies, *this);
    return raises_levels_ ? close(binder) : assemble(std::move(binder));
  }

  Replacements values_;
  bool raises_levels_ = false;
  ExprMap<Expr> done_;
};

/// Gives the variables the names of the binder's level.
Expr assemble(Binder binder) {
  std::vector<Expr> names;
  // Renaming may merge terms and so lower the level, but never raises it.
  while (true) {
    int level = 1;
    for (const Expr& body : binder.bodies) level = std::max(level, body.node()->level + 1);
    names.clear();
    for (std::size_t i = 0; i < binder.variables.size(); ++i) {
      const std::string name = "$" + std::to_string(level) + "." + std::to_string(i);
      names.push_back(intern({.kind = Kind::symbol, .index = level, .name = name}));
    }
    if (names == binder.variables) break;
    binder.bodies = transformed(binder.bodies, Substitution(pair_up(binder.variables, names)));
    binder.variables = names;
  }
  const auto count = static_cast<std::uint32_t>(names.size());
  names.insert(names.end(), binder.domains.begin(), binder.domains.end());
  names.insert(names.end(), binder.bodies.begin(), binder.bodies.end());
  return intern({.kind = binder.kind,
                 .index = binder.index,
                 .variable_count = count,
                 .operands = std::move(names)});
}

}  // namespace

Expr close(const Binder& binder) {
  if (binder.variables.empty() || binder.domains.size() != binder.variables.size()) {
    throw std::logic_error("a binder needs variables, and a domain for each");
  }
  std::ranges::for_each(binder.domains, require_no_bound_name);
  std::ranges::for_each(binder.bodies, require_no_bound_name);
  return assemble(binder);
}

Expr bind(Kind kind, const Expr& variable, const Expr& domain, const Expr& body, int index) {
  return close({kind, {variable}, {domain}, {body}, index});
}

Binder open(const Expr& binder) {
  Binder parts = parts_of(binder);
  // The name is that of the level, so that nested variables have different hashes.
  const auto fresh = [](const Expr& bound) { return fresh_symbol("t" + bound.name().substr(1)); };
  parts.variables = transformed(parts.variables, fresh);
  parts.bodies =
      transformed(parts.bodies, Substitution(pair_up(binder.variables(), parts.variables)));
  return parts;
}

Expr substitute(const Expr& e, const ExprMap<Expr>& values) {
  Replacements replacements;
  const auto add = [&](const Expr& symbol, const Expr& value) {
    require_no_bound_name(value);
    replacements.emplace(symbol.node(), value);
  };
  if (values.size() <= e.node()->free->size()) {
    for (const auto& [symbol, value] : values) add(symbol, value);
  } else {  // One large table may be applied to many small expressions.
    for (const Expr& symbol : e.free_symbols()) {
      if (const auto found = values.find(symbol); found != values.end()) add(symbol, found->second);
    }
  }
  return Substitution(std::move(replacements))(e);
}

Expr substitute(const Expr& e, const Expr& symbol, const Expr& value) {
  return e.depends_on(symbol) ? substitute(e, {{symbol, value}}) : e;
}

Expr map_operands(const Expr& e, const std::function<Expr(const Expr&)>& transform) {
  if (!e.is_binder()) return rebuild(e, transformed(e.operands(), transform));
  const Binder before = open(e);
  Binder after = before;
  after.domains = transformed(before.domains, transform);
  after.bodies = transformed(before.bodies, transform);
  return after.domains == before.domains && after.bodies == before.bodies ? e : close(after);
}

Expr rewrite(const Expr& e, const std::function<Expr(const Expr&)>& rule) {
  ExprMap<Expr> done;
  const std::function<Expr(const Expr&)> visit = [&](const Expr& part) {
    if (const auto found = done.find(part); found != done.end()) return found->second;
    if (done.size() % 1024 == 1023) arith::check_deadline();
    return done[part] = rule(map_operands(part, visit));
  };
  return visit(e);
}

}  // namespace lemmacert::language
