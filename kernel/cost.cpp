#include "kernel/cost.h"

#include <algorithm>
#include <cmath>

#include "identities/syntactic_properties.h"

namespace lemmacert::kernel {
namespace {

using language::Expr;

constexpr double call_cost = 4000;
/// An inner binder is evaluated at about this many nodes of the outer one.
constexpr double nodes_per_binder = 40;

}  // namespace

int nesting_of(const Expr& e) {
  int deepest = 0;
  for (const Expr& part :
       identities::subexpressions(e, [](const Expr& u) { return u.has_binder(); })) {
    // The index of a bound variable is the level of its binder.
    if (part.is_binder()) deepest = std::max(deepest, part.variables()[0].index());
  }
  return deepest;
}

double cost_of(const arith::Tape& tape, int nesting, int order) {
  const auto calls = static_cast<double>(tape.code().calls.size());
  return static_cast<double>(tape.code().instructions.size()) +
         calls * call_cost * (1 + order) *
             std::pow(nodes_per_binder, std::clamp(nesting - 1, 0, 3));
}

}  // namespace lemmacert::kernel
