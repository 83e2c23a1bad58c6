#include <algorithm>

#include "language/elaborate/elaborator.h"
#include "language/elaborate/measures.h"
#include "language/instance.h"
#include "language/syntax/resolver.h"

namespace lemmacert::language {
namespace {

using namespace elaborate;
using syntax::quote;

class Instantiation {
 public:
  Instantiation(const Claim& claim, const VariableAssignment& pins) : claim_(claim), pins_(pins) {}

  Instance run() {
    const ClaimSyntax& written = *claim_.syntax;
    for (const syntax::Premise& premise : written.premises) {
      if (const auto* binding = std::get_if<Binding>(&premise)) {
        for (const Variable& variable : binding->variables) declare(variable, *binding->domain);
      } else if (const auto* assumption = std::get_if<syntax::Assumption>(&premise)) {
        require(elaborator_.condition(*assumption->condition));
      }
      if (vacuous_) {
        instance_.shows.assign(written.shows.size(), truth(true));
        return std::move(instance_);
      }
    }
    for (const auto& [name, value] : pins_) {
      if (!pinned_.contains(symbol(name))) {
        throw error_at(claim_, "this claim has no variable " + quote(name));
      }
    }
    for (const auto& show : written.shows) instance_.shows.push_back(elaborator_.condition(*show));
    for (const syntax::HintSyntax& hint : written.hints) add_hint(hint);
    return std::move(instance_);
  }

  /// Whether the whole term is made of links.
  bool add_links(const Term& term, std::vector<SourceComparison>& links) {
    if (term.form == Form::conjunction) {
      return std::ranges::all_of(term.operands,
                                 [&](const auto& part) { return add_links(*part, links); });
    }
    for (std::size_t i = 1; term.form == Form::comparison && i < term.operands.size(); ++i) {
      const Value left = elaborator_.evaluate(term[i - 1]);
      const Value right = elaborator_.evaluate(term[i]);
      if (!left.is_number() || !right.is_number()) return false;
      links.push_back({left.scalar(), std::string(term.operators[i - 1]), right.scalar()});
    }
    return term.form == Form::comparison;
  }

 private:
  void require(const Expr& condition) {
    instance_.clauses.push_back({{}, {}, condition});
    vacuous_ = condition.is_false();
  }

  void declare(const Variable& variable, const Term& domain) {
    if (vacuous_) return;
    if (domain.form == Form::measures) return declare_measure(variable, domain);
    elaborator_.assign(variable, elaborator_.tabulate(variable, [&](const std::string& name) {
      return vacuous_ ? symbol(name) : declare_entry(name, domain);
    }));
  }

  void declare_measure(const Variable& variable, const Term& domain) {
    MeasureVariable measure = measure_variable(variable, domain);
    const auto pin = pins_.find(measure.count_name());
    if (pin == pins_.end())
      throw unsupported(domain, "a claim about all measures can be refuted or tested, not proved");
    const long count = pin->second.integer().value_or(0);
    if (count < 1 || count > max_atoms)
      throw error_at(claim_, "a measure has 1 to " + std::to_string(max_atoms) + " atoms");
    pinned_value(measure.count_name());
    measure.value = measure_with_atoms(elaborator_, measure, domain, count,
                                       [&](const std::string& name, const Range& range) {
                                         if (vacuous_) return symbol(name);
                                         const Expr value = pinned_value(name);
                                         if (value) require(range.contains(value));
                                         return value ? value : free_variable(name, range);
                                       });
    elaborator_.assign(variable, measure.value);
    instance_.measures.push_back(std::move(measure));
  }

  Expr declare_entry(const std::string& name, const Term& domain) {
    if (Expr value = pinned_value(name)) {
      require(membership(value, domain));
      return value;
    }
    if (domain.form == Form::set) {
      throw error_at(claim_, quote(name) + " ranges over a set, so it needs a value");
    }
    return free_variable(name, elaborator_.range(domain));
  }

  /// Lists a variable, and gives its value, or null if it has none.
  Expr pinned_value(const std::string& name) {
    instance_.names.push_back(name);
    const auto pin = pins_.find(name);
    if (pin == pins_.end()) return {};
    return pinned_.emplace(symbol(name), checked_pin(name, pin->second)).first->second;
  }

  Expr free_variable(const std::string& name, const Range& range) {
    Expr variable = symbol(name);
    if (range.integer) elaborator_.mark_integer(variable);
    instance_.clauses.push_back({variable, range.expr(), {}});
    free_.insert(variable);
    return variable;
  }

  /// The value, in terms of the earlier variables that have none.
  Expr checked_pin(const std::string& name, const Expr& given) {
    Expr value = given.is_constant() ? given : substitute(given, pinned_);
    const auto is_free = [&](const Expr& symbol) { return free_.contains(symbol); };
    if (value.is_condition() || !std::ranges::all_of(value.free_symbols(), is_free)) {
      throw error_at(claim_, "the value of " + quote(name) +
                                 " must be a number that uses only earlier variables");
    }
    return value;
  }

  Expr membership(const Expr& value, const Term& domain) {
    if (domain.form != Form::set) return elaborator_.range(domain).contains(value);
    const std::vector<Expr> elements = elaborator_.elements(domain);
    // No enclosure could show that an irrational element equals itself.
    if (std::ranges::count(elements, value) > 0) return defined(value);
    std::vector<Expr> equalities;
    equalities.reserve(elements.size());
    for (const Expr& element : elements) equalities.push_back(equal(value, element));
    return disjunction(std::move(equalities));
  }

  void add_hint(const syntax::HintSyntax& written) {
    for (const Variable& fresh : written.new_variables) {
      elaborator_.assign(fresh, symbol(std::string(fresh.name)));
    }
    Hint hint{written.type, {}};
    for (const auto& [target, value] : written.assignments) {
      elaborator_.number(*target);  // Checks that it is an entry that exists.
      const std::vector<long> indices = elaborator_.known_indices(*target);
      const std::string name =
          syntax::entry_name((indices.empty() ? *target : (*target)[0]).text, indices);
      if (pins_.contains(name)) continue;
      // A second value for one variable, as in `hint split x = 1, x = 2`, starts another hint.
      if (hint.values.contains(name))
        instance_.hints.push_back(std::exchange(hint, {written.type, {}}));
      hint.values.emplace(name, elaborator_.number(*value));
    }
    if (!hint.values.empty()) instance_.hints.push_back(std::move(hint));
  }

  const Claim& claim_;
  const VariableAssignment& pins_;
  Elaborator elaborator_;
  Instance instance_;
  ExprMap<Expr> pinned_;
  std::unordered_set<Expr, ExprHash> free_;
  bool vacuous_ = false;
};

}  // namespace

std::vector<SourceComparison> links_of(const Claim& claim, const VariableAssignment& pins,
                                       std::size_t show) {
  Instantiation instantiation(claim, pins);
  instantiation.run();
  std::vector<SourceComparison> links;
  try {
    instantiation.add_links(*claim.syntax->shows[show], links);
  } catch (const InputError&) {
    return links;  // A part after a false one need not make sense.
  }
  return links;
}

Instance instantiate(const Claim& claim, const VariableAssignment& pins) {
  return Instantiation(claim, pins).run();
}

}  // namespace lemmacert::language
