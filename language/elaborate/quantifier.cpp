#include "language/elaborate/quantifier.h"

#include <algorithm>

#include "arith/format.h"

namespace lemmacert::language::elaborate {
namespace {

// A sum is written out unasked only if it is short, and so are those around it, taken together.
constexpr long short_length = 64;
constexpr double short_nest = 65536;

}  // namespace

std::vector<Slot> slots_of(const Term& term) {
  std::vector<Slot> slots;
  for (const Binding& binding : term.bindings) {
    for (const Variable& variable : binding.variables) {
      slots.push_back({&variable, binding.domain.get()});
    }
  }
  return slots;
}

Value Quantifier::value() {
  if (term_.form == Form::comprehension) return comprehension(0);
  if (term_.form == Form::exists) return extremum(Kind::exists, 0);
  if (term_.form == Form::exists_unique) return exists_unique();
  switch (term_.builtin->meaning) {
    case BuiltinId::sum: return joint_.build([&] { return series(Kind::sum, 0); });
    case BuiltinId::product: return series(Kind::product, 0);
    case BuiltinId::integral: return joint_.build([&] { return integral(0); });
    case BuiltinId::minimum: return extremum(Kind::minimum, 0);
    case BuiltinId::maximum: return extremum(Kind::maximum, 0);
    case BuiltinId::root: return root();
    case BuiltinId::reweight:
    case BuiltinId::pushforward: return transformed_measure();
    case BuiltinId::psd_kernel: {
      Binder kernel = gather_all(Kind::psd_kernel);
      kernel.bodies = {elaborator_.number(term_[0])};
      return close(kernel);
    }
    case BuiltinId::at:
      for (const Slot& slot : slots_) {
        elaborator_.assign(*slot.variable, elaborator_.evaluate(*slot.domain));
      }
      return elaborator_.evaluate(term_[0]);
    default: throw std::logic_error("no rule elaborates the binder " + std::string(term_.text));
  }
}

Expr Quantifier::for_each(std::size_t i, const std::function<void()>& visit) {
  const auto [variable, domain] = slots_[i];
  const auto level = elaborator_.descend(*domain);
  std::vector<std::vector<Expr>> choices;
  std::vector<Expr> are_defined;
  double count = 1;
  const Value shape = elaborator_.tabulate(*variable, [&, domain = domain](const std::string&) {
    if (domain->form == Form::set) {
      for (const Expr& element : choices.emplace_back(elaborator_.elements(*domain)))
        are_defined.push_back(defined(element));
    } else {
      const auto [first, last] = elaborator_.known_ends(*domain);
      choices.emplace_back();
      for (long n = first; n <= last; ++n) choices.back().emplace_back(n);
    }
    count *= static_cast<double>(choices.back().size());
    if (count * elaborator_.repeats_ > max_elements) {
      throw unsupported(*domain,
                        format_text("this has more choices than the limit of {}", max_elements));
    }
    return Expr(0);
  });

  const Override repeats(elaborator_.repeats_, elaborator_.repeats_ * count);
  std::vector<Expr> entries(choices.size());
  for (std::size_t choice = 0; choice < static_cast<std::size_t>(count); ++choice) {
    for (std::size_t j = choices.size(), rest = choice; j-- > 0; rest /= choices[j].size()) {
      entries[j] = choices[j][rest % choices[j].size()];
    }
    elaborator_.assign(*variable, shape.with_entries(entries));
    visit();
  }
  return conjunction(std::move(are_defined));
}

Value Quantifier::comprehension(std::size_t i) {
  if (i == slots_.size()) {
    Value entry = elaborator_.evaluate(term_[0]);
    if (entry.is_condition()) throw type_error(term_[0], "a number", entry);
    return entry;
  }
  std::vector<Value> items;
  const Expr is_range_defined = for_each(i, [&] { items.push_back(comprehension(i + 1)); });
  Value array(1, std::move(items));
  if (is_range_defined.is_true()) return array;
  std::vector<Expr> entries = array.entries();
  for (Expr& entry : entries) entry = provided(is_range_defined, entry);
  return array.with_entries(entries);
}

Expr Quantifier::series(Kind kind, std::size_t i) {
  if (i == slots_.size()) return joint_.term(elaborator_.number(term_[0]));
  const auto level = elaborator_.descend(term_);
  const Range range = elaborator_.range(*slots_[i].domain);
  const std::optional<Rational> count = count_of(range);
  const bool is_short = count && *count <= short_length && range.lo.integer() &&
                        count->approximate() * elaborator_.repeats_ <= short_nest;
  if (!is_short) {
    if (const std::optional<Expr> binder = unwritten_series(kind, i, range)) return *binder;
  }
  std::vector<Expr> parts;
  for_each(i, [&] { parts.push_back(series(kind, i + 1)); });
  return kind == Kind::sum ? add(std::move(parts)) : mul(std::move(parts));
}

/// Nothing if the body needs the value of the index.
std::optional<Expr> Quantifier::unwritten_series(Kind kind, std::size_t i, const Range& range) {
  const Expr index = fresh_symbol(std::string(slots_[i].variable->name));
  elaborator_.mark_integer(index);
  const auto is_long_index = [&](const Expr& e) { return elaborator_.long_indices_.contains(e); };
  const Expr domain = range.expr();
  joint_.add_domain(domain, i + 1 == slots_.size());
  if (count_of(range) || (range.is_bounded() && !domain.is_constant() &&
                          std::ranges::all_of(domain.free_symbols(), is_long_index))) {
    elaborator_.long_indices_.insert(index);
  }
  elaborator_.assign(*slots_[i].variable, index);
  try {
    return bind(kind, index, domain, series(kind, i + 1));
  } catch (const NeedsValue& need) {
    if (!need.expression.depends_on(index)) throw;
    return std::nullopt;
  }
}

Expr Quantifier::integral(std::size_t i) {
  if (i == slots_.size()) return joint_.term(elaborator_.number(term_[0]));
  const auto level = elaborator_.descend(term_);
  if (slots_[i].domain->form != Form::interval) {
    const Measure measure = elaborator_.measure(*slots_[i].domain);
    return integrate(joint_.add_measure(measure),
                     at_points(i, measure, [&] { return integral(i + 1); }));
  }
  Binder axes;
  const std::size_t next = gather(axes, i);
  for (const Expr& domain : axes.domains)
    joint_.add_domain(domain, next == slots_.size() && &domain == &axes.domains.back());
  Expr result = integral(next);
  for (std::size_t j = axes.variables.size(); j-- > 0;) {
    result = bind(Kind::integral, axes.variables[j], axes.domains[j], result);
  }
  return result;
}

Measure Quantifier::transformed_measure() {
  const Measure measure = elaborator_.measure(*slots_[0].domain);
  const std::vector<Expr> values =
      at_points(0, measure, [&] { return elaborator_.number(term_[0]); });
  return term_.builtin->meaning == BuiltinId::reweight ? reweight(measure, values)
                                                       : pushforward(measure, values);
}

std::vector<Expr> Quantifier::at_points(std::size_t i, const Measure& measure,
                                        const std::function<Expr()>& body) {
  const Override repeats(elaborator_.repeats_,
                         elaborator_.repeats_ * static_cast<double>(measure.points.size()));
  if (elaborator_.repeats_ > max_elements) {
    throw unsupported(term_, format_text("this has more terms than the limit of {}", max_elements));
  }
  std::vector<Expr> values;
  for (const Expr& point : measure.points) {
    elaborator_.assign(*slots_[i].variable, point);
    values.push_back(body());
  }
  return values;
}

std::size_t Quantifier::gather(Binder& binder, std::size_t i) {
  std::unordered_set<Expr, ExprHash> bound;
  const auto is_bound = [&](const Expr& symbol) { return bound.contains(symbol); };
  for (; i < slots_.size() && slots_[i].domain->form == Form::interval; ++i) {
    std::vector<Expr> domains;
    const Value value = elaborator_.tabulate(*slots_[i].variable, [&](const std::string& name) {
      domains.push_back(elaborator_.range(*slots_[i].domain).expr());
      return fresh_symbol(name);
    });
    for (const Expr& domain : domains) {
      if (std::ranges::any_of(domain.free_symbols(), is_bound)) return i;
    }
    for (const Expr& symbol : value.entries()) {
      bound.insert(symbol);
      binder.variables.push_back(symbol);
    }
    binder.domains.insert(binder.domains.end(), domains.begin(), domains.end());
    elaborator_.assign(*slots_[i].variable, value);
  }
  return i;
}

Binder Quantifier::gather_all(Kind kind) {
  Binder binder;
  binder.kind = kind;
  if (const std::size_t left = gather(binder, 0); left < slots_.size()) {
    throw unsupported(*slots_[left].domain,
                      "the ranges here must be intervals that do not depend on each other");
  }
  if (binder.variables.empty()) throw syntax::error_at(term_.span, "this has no unknowns");
  return binder;
}

/// A minimum, a maximum, or `exists`, which is the maximum of a condition.
Expr Quantifier::extremum(Kind kind, std::size_t i) {
  if (i == slots_.size()) {
    return kind == Kind::exists ? elaborator_.condition(term_[0]) : elaborator_.number(term_[0]);
  }
  const auto level = elaborator_.descend(term_);
  if (slots_[i].domain->form == Form::interval) {
    Binder binder;
    binder.kind = kind;
    const Expr body = extremum(kind, gather(binder, i));
    binder.bodies = {body};
    return binder.variables.empty() ? body : close(binder);
  }
  std::vector<Expr> parts;
  const Expr is_range_defined = for_each(i, [&] { parts.push_back(extremum(kind, i + 1)); });
  const Expr value =
      kind == Kind::exists ? disjunction(std::move(parts)) : extreme(parts, kind == Kind::minimum);
  return provided(is_range_defined, value);
}

Expr Quantifier::exists_unique() {
  const auto is_discrete = [](const Slot& slot) { return slot.domain->form != Form::interval; };
  if (std::ranges::all_of(slots_, is_discrete)) return equal(solution_count(0), 1);
  Binder binder = gather_all(Kind::exists_unique);
  binder.bodies = {elaborator_.condition(term_[0])};
  return close(binder);
}

Expr Quantifier::solution_count(std::size_t i) {
  if (i == slots_.size()) return branch(elaborator_.condition(term_[0]), 1, 0);
  std::vector<Expr> counts;
  for_each(i, [&] {
    // Two elements of a set that are not plain numbers may be equal, and would count twice.
    const std::vector<Expr> entries = elaborator_.values_.at(slots_[i].variable).entries();
    if (!std::ranges::all_of(entries, [](const Expr& e) { return e.is(Kind::number); })) {
      throw unsupported(*slots_[i].domain, "`exists unique` needs a set of rational numbers");
    }
    counts.push_back(solution_count(i + 1));
  });
  return add(std::move(counts));
}

Value Quantifier::root() {
  Binder system = gather_all(Kind::root);
  const Value equations = elaborator_.evaluate(term_[0]);
  if (equations.is_condition()) {
    throw syntax::error_at(term_[0].span, "expected a number, found a condition",
                           "for the solution of `f == g`, write `root(f - g; ...)`");
  }
  system.bodies = equations.entries();
  if (system.bodies.size() != system.variables.size()) {
    throw syntax::error_at(term_.span,
                           format_text("`root` needs as many equations as unknowns, not {} for {}",
                                       system.bodies.size(), system.variables.size()));
  }
  const Expr solution = close(system);
  if (!equations.is_array() && slots_.front().variable->shape.empty())
    return component(solution, 0);
  std::vector<Value> coordinates;
  for (std::size_t i = 0; i < system.variables.size(); ++i) {
    coordinates.emplace_back(component(solution, static_cast<int>(i)));
  }
  return {1, std::move(coordinates)};
}

}  // namespace lemmacert::language::elaborate
