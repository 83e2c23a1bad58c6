#include "kernel/failure.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "arith/deadline.h"
#include "arith/decimal.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "language/expr/print.h"

namespace lemmacert::kernel {
namespace {

using arith::ArbInterval;
using arith::DoubleInterval;

constexpr int least_digits = 10;
constexpr int most_bits = 1024;

enum class Outcome : std::uint8_t { holds, fails, tie };

/// Fills in both sides, with enough digits to tell them apart.
template <class T>
Outcome compare_sides(const arith::Tape& tape, std::string_view relation, arith::Accuracy accuracy,
                      ClaimResult& finding) {
  const std::vector<T> sides = tape.run_once<T>({}, accuracy);
  const T gap = sides[1] - sides[0];
  const bool are_apart = gap.is_positive() || gap.is_negative();
  const double bits =
      are_apart ? hull(sides[0], sides[1]).log2_magnitude() - gap.log2_magnitude() : 0;
  const int digits =
      least_digits +
      (std::isfinite(bits) ? std::max(0, static_cast<int>(bits * std::log10(2)) - 6) : 0);
  finding.sides = {{"left", to_decimal(sides[0], digits)}, {"right", to_decimal(sides[1], digits)}};
  if (!are_apart) return Outcome::tie;
  return relation == "!=" || relation.starts_with(gap.is_positive() ? '<' : '>') ? Outcome::holds
                                                                                 : Outcome::fails;
}

Outcome compare_sides(const language::SourceComparison& link, Arithmetic arithmetic,
                      ClaimResult& finding) {
  const arith::Tape tape =
      compile(std::vector{identities::lower(link.left), identities::lower(link.right)}, {});
  const arith::PrecisionScope least_precision(64);
  Outcome outcome = arithmetic == Arithmetic::arb_only
                        ? compare_sides<ArbInterval>(tape, link.relation, {}, finding)
                        : compare_sides<DoubleInterval>(tape, link.relation, {}, finding);
  for (int bits = 128;
       outcome == Outcome::tie && bits <= (tape.code().calls.empty() ? most_bits : 128);
       bits *= 2) {
    const arith::PrecisionScope precision(bits);
    outcome = compare_sides<ArbInterval>(tape, link.relation, {bits - 16}, finding);
  }
  return outcome;
}

}  // namespace

void describe_failure(std::span<const language::SourceComparison> links, Arithmetic arithmetic,
                      ClaimResult& finding) {
  finding.reason = "the statement is false there";
  try {
    for (const language::SourceComparison& link : links) {
      ClaimResult found = finding;
      const Outcome outcome = compare_sides(link, arithmetic, found);
      const bool allows_tie = link.relation != "!=" && link.relation.ends_with('=');
      if (outcome == Outcome::holds || (outcome == Outcome::tie && allows_tie)) continue;
      finding = std::move(found);
      finding.reason = "left " + link.relation + " right is false";
      if (outcome == Outcome::fails) return;
    }
  } catch (const arith::Unsupported&) {
    return;  // The sides are left out.
  }
}

std::vector<NamedValue> describe_point(const language::Instance& instance,
                                       const language::VariableAssignment& pins) {
  std::vector<NamedValue> point;
  for (const std::string& name : instance.names) {
    const auto measure = std::ranges::find_if(
        instance.measures, [&](const language::MeasureVariable& each) { return each.owns(name); });
    if (measure == instance.measures.end()) {
      if (pins.contains(name)) point.push_back({name, to_text(pins.at(name))});
    } else if (name == measure->count_name()) {
      point.push_back({measure->name, measure->value.to_text()});
    }
  }
  return point;
}

std::string format_witness(const Step& step) {
  const auto list = [&](std::size_t first, std::size_t stride) {
    std::string text;
    for (std::size_t i = first; i < step.arguments.size(); i += stride)
      text += (text.empty() ? "[" : ", ") + to_text(step.arguments[i]);
    return text + "]";
  };
  if (step.rule == "direction")
    return "the quadratic form is not positive at the vector " + list(0, 1);
  if (step.rule != "gram") return {};
  return "the Gram matrix at the points " + list(0, 2) + " has a negative form at the vector " +
         list(1, 2);
}

}  // namespace lemmacert::kernel
