#include "lemmas/witness/certify_point.h"

#include "arith/deadline.h"
#include "identities/lower.h"
#include "kernel/check.h"
#include "lemmas/witness/fault_search.h"

namespace lemmacert::lemmas {

Goal whole_of(const language::Instance& instance) {
  return kernel::domain_of(instance).with(identities::lower(conjunction(instance.shows)));
}

language::VariableAssignment pins_at(const language::VariableAssignment& of_case,
                                     std::span<const Expr> symbols, std::span<const Expr> point) {
  language::ExprMap<Expr> values;
  for (std::size_t i = 0; i < symbols.size(); ++i) values[symbols[i]] = point[i];
  language::VariableAssignment pins;
  for (const auto& [name, value] : of_case) pins[name] = substitute(value, values);
  for (std::size_t i = 0; i < symbols.size(); ++i) pins[symbols[i].name()] = point[i];
  return pins;
}

std::optional<Proposal> certify_point(const language::Claim& claim,
                                      const language::VariableAssignment& pins,
                                      SearchBudget search_budget) {
  language::Instance instance;
  try {
    instance = instantiate(claim, pins);
  } catch (const language::InputError&) {
    return std::nullopt;  // Outside the domain an index may be out of range, say.
  } catch (const arith::Unsupported&) {
    return std::nullopt;
  }
  std::string place;
  for (const std::string& name : instance.names) {
    if (pins.contains(name)) place += "at " + kernel::Step{name, {pins.at(name)}}.to_text() + '\n';
  }

  Prover prover;
  const std::vector<Expr> parts = kernel::parts_of(instance);
  const std::size_t clauses = instance.clauses.size();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].is_true()) continue;
    const Proof reached = prover.prove_all(
        kernel::witness_goals(instance, pins, std::min(i, clauses)), search_budget);
    if (!reached) break;
    const std::string head = place + "part " + std::to_string(i) + '\n' + *reached;
    if (i >= clauses) {
      const Goal opposite = Goal().with(negation(identities::lower(parts[i])));
      if (prover.is_seen_false(opposite)) continue;
      if (const Proof proof = prover.prove(opposite, search_budget))
        return Proposal{kernel::Verdict::refuted, head + *proof};
    }
    if (const Proof fault = find_fault(parts[i], prover, search_budget))
      return Proposal{kernel::Verdict::undefined, head + *fault};
    if (i < clauses && instance.clauses[i].variable) break;
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas
