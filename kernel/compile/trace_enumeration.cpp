#include "kernel/compile/trace_enumeration.h"

#include <cmath>

#include "arith/deadline.h"
#include "arith/enumeration/enumeration.h"
#include "arith/format.h"

namespace lemmacert::kernel {
namespace {

using arith::Axis;
using language::Kind;

constexpr long max_axis_length = 256;
constexpr long max_index = 1L << 52;
constexpr double max_term_bits = 32;
constexpr double max_operations = 0x1p37;
// Limits on writing out the first sums.
constexpr long max_copies = 256;
constexpr std::size_t max_copied_instructions = 100'000;

std::optional<Axis> short_axis(const Expr& e) {
  if (!e.is(Kind::sum)) return std::nullopt;
  const language::Range range = language::Range::of(e.domains()[0]);
  const std::optional<long> lo = range.lo.integer(), hi = range.hi.integer();
  if (!lo || !hi || *lo < -max_index || *hi > max_index) return std::nullopt;
  if (*hi < *lo || *hi - *lo >= max_axis_length) return std::nullopt;
  return Axis{*lo, *hi - *lo + 1};
}

/// The sum of a body over some indices.
struct Nest {
  std::vector<Expr> indices;
  std::vector<Axis> axes;
  Expr body;

  explicit Nest(Expr sum) : body(std::move(sum)) {
    while (const std::optional<Axis> axis = short_axis(body)) {
      const language::Binder parts = open(body);
      indices.push_back(parts.variables[0]);
      axes.push_back(*axis);
      body = parts.bodies[0];
    }
  }

  [[nodiscard]] double term_bits() const {
    double bits = 0;
    for (const Axis& axis : axes) bits += std::log2(static_cast<double>(axis.count));
    return bits;
  }

  /// Makes the first sum the innermost, and writes it out.
  void write_out_first() {
    std::vector<Expr> terms;
    for (long k = 0; k < axes[0].count; ++k) {
      terms.push_back(substitute(body, indices[0], axes[0].first + k));
    }
    body = add(std::move(terms));
    indices.erase(indices.begin());
    axes.erase(axes.begin());
  }
};

struct Plan {
  explicit Plan(const Nest& nest)
      : body(hoist(nest.indices, {&nest.body, 1})),
        axes(nest.axes),
        cost(enumeration_cost(body.tape, axes)) {}

  Hoisted body;
  std::vector<Axis> axes;
  double cost;
};

/// Written out, the first sums share whatever does not depend on them, such as a partition
/// function, and leave factors with fewer indices each. This finds how many of them pay.
Plan cheapest(Nest nest) {
  Plan best(nest);
  std::size_t size = best.body.tape.code().instructions.size();
  for (long copies = 1; nest.axes.size() > 1;) {
    copies *= nest.axes[0].count;
    if (copies > max_copies || size * nest.axes[0].count > max_copied_instructions) break;
    nest.write_out_first();
    Plan plan(nest);
    size = plan.body.tape.code().instructions.size();
    if (plan.cost < 0.8 * best.cost) best = std::move(plan);
  }
  return best;
}

}  // namespace

std::optional<arith::Value> trace_enumeration(Tracer& tracer, const Expr& sum) {
  if (!short_axis(sum) || !short_axis(sum.bodies()[0])) return std::nullopt;
  const Nest nest(sum);
  if (nest.term_bits() > max_term_bits) {
    throw arith::Unsupported(
        format_text("a sum has 2^{:.4g} terms to enumerate; the limit is 2^{:g}", nest.term_bits(),
                    max_term_bits));
  }
  const Plan plan = cheapest(nest);
  if (plan.cost > max_operations) {
    throw arith::Unsupported(
        format_text("a sum of 2^{:.4g} terms would take {:.2g} operations; the limit is {:.2g}",
                    nest.term_bits(), plan.cost, max_operations));
  }
  return enumerate(tracer.builder(), plan.body.tape, plan.axes, tracer.trace(plan.body.parameters));
}

}  // namespace lemmacert::kernel
