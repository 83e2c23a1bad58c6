#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "arith/roots/intervals.h"
#include "arith/tape/operator.h"
#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// The real variables of a binder, in coordinates whose ranges have fixed ends that are doubles. A
/// range with other ends becomes [0, 1], or a half-line from 0.
class Unknowns {
 public:
  /// The parameters of the tapes are the free symbols of `whole`.
  Unknowns(const language::Binder& binder, const Expr& whole);

  [[nodiscard]] const std::vector<arith::roots::Axis>& axes() const { return axes_; }
  [[nodiscard]] bool is_bounded() const;
  /// A tape from the coordinates and then the parameters.
  [[nodiscard]] arith::Tape compile(std::span<const Expr> outputs) const;
  /// The coordinate at which variable i has this value.
  [[nodiscard]] Expr coordinate(std::size_t i, const Expr& value) const;

 private:
  std::vector<Expr> variables_, domains_, parameters_;
  std::vector<arith::roots::Axis> axes_;
};

/// The value of a variable with this range, from its coordinate.
[[nodiscard]] arith::Value position(Tracer& tracer, const Expr& range, arith::Value coordinate);

/// That each range has lo < hi, or lo <= hi, and that its ends are defined.
[[nodiscard]] Expr are_ordered(std::span<const Expr> ranges, bool strictly);

/// Calls the operator that `make` gives for this binder on the binder's free symbols. The latest
/// operators are kept, with the constants that they have worked out.
[[nodiscard]] std::vector<arith::Value> call_for(
    Tracer& tracer, const Expr& binder,
    const std::function<std::shared_ptr<const arith::Operator>()>& make);

}  // namespace lemmacert::kernel
