#include <algorithm>
#include <map>

#include "language/elaborate/elaborator.h"
#include "language/elaborate/measures.h"
#include "language/instance.h"

namespace lemmacert::language {
namespace {

using namespace elaborate;

/// Past this many cases, integer variables are left symbolic, the longest first.
constexpr long comfortable_cases = 4096;
/// Sets cannot be left so.
constexpr long max_cases = 65536;

/// A `for` variable with its range, or an `assume` with no variable.
struct Step {
  const Variable* variable;
  const Term* term;
  bool symbolic = false;
  std::size_t most_choices = 0;  ///< Of an integer variable, in this attempt.

  [[nodiscard]] bool may_branch() const {
    return term->form == Form::set || term->form == Form::measures ||
           (term->form == Form::integers && !symbolic);
  }
};

class CaseFinder {
 public:
  CaseFinder(const Claim& claim, long most_atoms) : most_atoms_(most_atoms) {
    for (const syntax::Premise& premise : claim.syntax->premises) {
      if (const auto* binding = std::get_if<Binding>(&premise)) {
        for (const Variable& variable : binding->variables) {
          steps_.push_back({&variable, binding->domain.get()});
        }
      } else if (const auto* assumption = std::get_if<syntax::Assumption>(&premise)) {
        steps_.push_back({nullptr, assumption->condition.get()});
      }
    }
  }

  std::vector<VariableAssignment> run() && {
    if (std::ranges::none_of(steps_, &Step::may_branch)) return {VariableAssignment()};
    while (!visit(0, true)) {
      Step& longest =
          *std::ranges::max_element(steps_.rbegin(), steps_.rend(), {}, &Step::most_choices);
      if (longest.most_choices <= 1) {
        throw arith::Unsupported("the sets of this claim give more cases than the limit of " +
                                 std::to_string(max_cases));
      }
      longest.symbolic = true;
      for (Step& step : steps_) step.most_choices = 0;
      cases_.clear();
      pins_.clear();
      limit_ = max_cases;
      dead_ends_ = 0;
    }
    return std::move(cases_);
  }

 private:
  struct Entry {
    std::string name;
    std::vector<Expr> choices;
    bool pinned = false;
    /// Whether its range is defined for all values of the earlier variables.
    bool is_total = true;
  };

  /// Adds the cases that extend the pins so far; false if there are too many. `sound` says that
  /// no earlier `assume` can be undefined, which a case that is left out would hide.
  bool visit(std::size_t i, bool sound) {
    bool is_total = true, has_partial_assumption = false;
    for (; i < steps_.size() && !steps_[i].may_branch(); ++i) {
      const Step& step = steps_[i];
      if (step.variable != nullptr) {
        const auto free = [&](const std::string& name) {
          is_total = is_total && is_range_total(*step.term);
          return unpinned(step, name);
        };
        elaborator_.assign(*step.variable, elaborator_.tabulate(*step.variable, free));
        continue;
      }
      const Expr condition = elaborator_.condition(*step.term);
      if (condition.is_false()) return sound && is_total ? dead_end(pins_) : add_case(pins_);
      sound = sound && condition.is_total();
      has_partial_assumption |= !condition.is_total();
    }
    if (i == steps_.size()) return add_case(pins_);
    return visit_keeping_a_case(!is_total || has_partial_assumption, [&] {
      return steps_[i].term->form == Form::measures ? branch_on_atoms(i, sound)
                                                    : branch_on(i, sound);
    });
  }

  /// Only a case checks that its clauses are defined. So if one of them `may_be_undefined`, a case
  /// with an empty domain is kept when `visit_rest` leaves out all.
  template <class Visit>
  bool visit_keeping_a_case(bool may_be_undefined, Visit visit_rest) {
    const std::size_t case_count = cases_.size();
    if (!visit_rest()) return false;
    return !may_be_undefined || cases_.size() > case_count || add_case(last_dead_end_);
  }

  bool is_range_total(const Term& range) { return elaborator_.range(range).expr().is_total(); }

  bool add_case(const VariableAssignment& pins) {
    cases_.push_back(pins);
    return std::ssize(cases_) <= limit_;
  }

  bool dead_end(VariableAssignment pins) {
    last_dead_end_ = std::move(pins);
    return ++dead_ends_ <= 16 * limit_;
  }

  Expr unpinned(const Step& step, const std::string& name) {
    if (step.term->form == Form::integers) elaborator_.mark_integer(symbol(name));
    return symbol(name);
  }

  Entry entry(Step& step, const std::string& name) {
    if (step.term->form == Form::set) return {name, elaborator_.elements(*step.term), true};
    const Range range = elaborator_.range(*step.term);
    const std::optional<Rational> count = count_of(range);
    if (!count || *count > comfortable_cases)
      return {name, {unpinned(step, name)}, false, range.expr().is_total()};
    Entry result{name, {}, true};
    for (Rational n = *range.lo.number(); n <= *range.hi.number(); n += 1) {
      result.choices.emplace_back(n);
    }
    step.most_choices = std::max(step.most_choices, result.choices.size());
    if (*count > 1) limit_ = comfortable_cases;
    return result;
  }

  bool branch_on(std::size_t i, bool sound) {
    Step& step = steps_[i];
    const auto level = elaborator_.descend(*step.term);
    std::vector<Entry> entries;
    double count = 1;
    const Value shape = elaborator_.tabulate(*step.variable, [&](const std::string& name) {
      if (count > 0 && count <= max_cases) {
        count *= static_cast<double>(entries.emplace_back(entry(step, name)).choices.size());
      }
      return Expr(0);
    });
    const bool is_total = std::ranges::all_of(entries, &Entry::is_total);
    if (count == 0) {
      // No value lies in the empty range, so any one makes the instance stop there.
      VariableAssignment pins = pins_;
      pins[entries.back().name] = 0;
      return is_total ? dead_end(std::move(pins)) : add_case(pins);
    }
    if (count > max_cases) return false;

    std::vector<Expr> values(entries.size());
    for (std::size_t choice = 0; choice < static_cast<std::size_t>(count); ++choice) {
      for (std::size_t j = entries.size(), rest = choice; j-- > 0;
           rest /= entries[j].choices.size()) {
        values[j] = entries[j].choices[rest % entries[j].choices.size()];
        if (entries[j].pinned) pins_[entries[j].name] = values[j];
      }
      elaborator_.assign(*step.variable, shape.with_entries(values));
      const bool may_be_undefined = !is_total || !std::ranges::all_of(values, &Expr::is_total);
      if (!visit_keeping_a_case(may_be_undefined, [&] { return visit(i + 1, sound); }))
        return false;
    }
    for (const Entry& each : entries) pins_.erase(each.name);
    return true;
  }

  bool branch_on_atoms(std::size_t i, bool sound) {
    const Step& step = steps_[i];
    const auto level = elaborator_.descend(*step.term);
    const MeasureVariable measure = measure_variable(*step.variable, *step.term);
    const auto free = [](const std::string& name, const Range&) { return symbol(name); };
    for (long count = 1; count <= most_atoms_; ++count) {
      pins_[measure.count_name()] = count;
      elaborator_.assign(*step.variable,
                         measure_with_atoms(elaborator_, measure, *step.term, count, free));
      if (!visit(i + 1, sound)) return false;
    }
    pins_.erase(measure.count_name());
    return true;
  }

  long most_atoms_;
  std::vector<Step> steps_;
  Elaborator elaborator_;
  VariableAssignment pins_, last_dead_end_;
  std::vector<VariableAssignment> cases_;
  long limit_ = max_cases;
  long dead_ends_ = 0;
};

}  // namespace

bool ranges_over_measures(const Claim& claim) {
  return std::ranges::any_of(claim.syntax->premises, [](const syntax::Premise& premise) {
    const auto* binding = std::get_if<Binding>(&premise);
    return binding != nullptr && binding->domain->form == Form::measures;
  });
}

std::vector<VariableAssignment> enumerate_cases(const Claim& claim) {
  return ranges_over_measures(claim) ? std::vector{VariableAssignment()}
                                     : enumerate_discrete_cases(claim, 0);
}

std::vector<VariableAssignment> enumerate_discrete_cases(const Claim& claim, long most_atoms) {
  std::vector<VariableAssignment> cases = CaseFinder(claim, most_atoms).run();
  if (cases.empty()) throw error_at(claim, "the domain of this claim is empty");
  return cases;
}

}  // namespace lemmacert::language
