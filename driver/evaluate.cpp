#include "driver/evaluate.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "arith/deadline.h"
#include "arith/decimal.h"
#include "arith/format.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "language/expr/print.h"

namespace lemmacert::driver {
namespace {

using arith::Accuracy;
using arith::ArbInterval;
using arith::DoubleInterval;
using kernel::compile;
using language::Expr;
using language::Kind;
using Status = Evaluation::Status;

/// The most bits that are worth asking of doubles.
constexpr int max_fast_bits = 48;
/// Bits added for cancellation. Integrals and series get fewer, since each costs them far more.
constexpr int max_extra_bits = 1 << 16;
constexpr int max_extra_bits_with_binders = 1 << 10;
/// How long to go on once more precision looks futile.
constexpr std::chrono::seconds grace{2};

arith::Tape tape_of(const Expr& e) { return compile(std::span(&e, 1), {}); }

ArbInterval run_precise(const arith::Tape& tape, int bits) {
  const arith::PrecisionScope precision(bits + 24L);
  return tape.run_once<ArbInterval>({}, Accuracy{bits})[0];
}

/// The narrowest enclosure so far of one expression.
class Refinement {
 public:
  Refinement(const Expr& e, int digits)
      : e_(e), digits_(digits), goal_(e.is_condition() ? 30 : bits_for(digits)) {}

  void run() {
    const arith::Tape tape = tape_of(e_);
    const auto try_fast = [&](int bits) {
      keep(ArbInterval(tape.run_once<DoubleInterval>({}, Accuracy{bits})[0]));
    };
    if (goal_ <= max_fast_bits) try_fast(goal_ + 3);
    // Where doubles cannot give the digits, they still give something to show if time runs out.
    if (!is_complete()) try_fast(max_fast_bits + 4);

    const int limit = e_.has_binder() ? max_extra_bits_with_binders : max_extra_bits;
    std::optional<arith::DeadlineScope> last_chance;
    for (int extra = 4; extra <= limit && !is_complete(); extra = std::max(64, 4 * extra)) {
      const bool improved = keep(run_precise(tape, goal_ + extra));
      if (!last_chance && (is_near_zero() || (!improved && extra > 4))) {
        last_chance.emplace(arith::deadline_after(grace));
      }
    }
  }

  [[nodiscard]] bool has_enclosure() const { return best_.is_defined() && best_.is_finite(); }

  [[nodiscard]] Evaluation result(bool out_of_time) const {
    if (!has_enclosure()) return {Status::unknown, "", out_of_time ? "out of time" : failure()};
    if (e_.is_condition()) {
      if (is_complete()) return {Status::complete, best_.is_zero() ? "false" : "true", ""};
      return {Status::unknown, "", "enclosures cannot tell its sides apart; state it as a claim"};
    }
    if (is_complete()) return {Status::complete, arith::to_decimal(best_, digits_), ""};
    if (is_near_zero()) {
      return {Status::near_zero, arith::to_decimal(best_, std::min(digits_, 3)),
              "the value may be exactly 0"};
    }
    const double known = (best_.log2_magnitude() - best_.log2_width()) * std::log10(2.0);
    const int shown = known + 3 < digits_ ? static_cast<int>(std::max(known, 0.0)) + 3 : digits_;
    return {Status::wide, arith::to_decimal(best_, shown),
            format_text("{} before {} digits were reached",
                        out_of_time ? "time ran out" : "precision stopped helping", digits_)};
  }

 private:
  static int bits_for(int digits) { return static_cast<int>(std::ceil(digits * std::log2(10.0))); }

  [[nodiscard]] bool is_complete() const {
    if (!has_enclosure()) return false;
    if (best_.is_point()) return true;
    if (best_.contains(0)) return false;
    // Dividing first keeps the comparison exact enough for exponents that swamp a double.
    const arith::PrecisionScope precision(goal_ + 24L);
    return (best_ / best_.midpoint()).log2_width() <= -goal_;
  }

  [[nodiscard]] bool is_near_zero() const {
    return has_enclosure() && best_.contains(0) && best_.log2_magnitude() <= -goal_;
  }

  /// Returns whether the candidate is a clear improvement.
  bool keep(ArbInterval candidate) {
    if (!candidate.is_defined()) return false;
    const double before = best_.log2_width();
    const double after = candidate.log2_width();
    if (after <= before) best_ = std::move(candidate);
    return after < before - 1;
  }

  [[nodiscard]] std::string failure() const {
    if (best_.is_defined()) return "no finite enclosure was found";
    const Expr part = innermost_failure();
    return format_text("{} may be undefined{}", language::to_short_text(part),
                       part.is_binder() ? ", or beyond the methods here" : "");
  }

  /// A part that is not shown defined although its operands are.
  [[nodiscard]] Expr innermost_failure() const {
    const auto fails = [&](const Expr& part) {
      return !part.is_total() && !run_precise(tape_of(part), goal_ + 64).is_defined();
    };
    const arith::DeadlineScope deadline(arith::deadline_after(grace));
    Expr part = e_;
    try {
      while (uses_every_operand(part)) {
        const auto inner = std::ranges::find_if(part.operands(), fails);
        if (inner == part.operands().end()) break;
        part = Expr(*inner);
      }
    } catch (const arith::Timeout&) {
      return part;  // It fails too, and is only less exact.
    }
    return part;
  }

  static bool uses_every_operand(const Expr& e) {
    constexpr Kind kinds[] = {Kind::add,  Kind::mul,        Kind::pow,   Kind::function,
                              Kind::less, Kind::less_equal, Kind::equal, Kind::negation};
    return std::ranges::count(kinds, e.kind()) > 0;
  }

  Expr e_;
  int digits_;
  int goal_;  ///< The relative width to reach is 2^-goal_.
  ArbInterval best_ = ArbInterval::unknown();
};

Evaluation evaluate_lowered(const Expr& e, int digits) {
  if (e.number() != nullptr) return {Status::complete, arith::to_decimal(*e.number(), digits), ""};
  Refinement refinement(e, digits);
  try {
    refinement.run();
  } catch (const arith::Timeout&) {
    return refinement.result(std::chrono::steady_clock::now() > arith::current_deadline());
  } catch (const arith::Unsupported&) {
    // A size limit met at a high precision must not cost the enclosure found at a lower one.
    if (!refinement.has_enclosure()) throw;
  }
  return refinement.result(false);
}

}  // namespace

Evaluation evaluate(const Expr& e, int digits, std::chrono::duration<double> timeout) {
  const arith::DeadlineScope deadline(arith::deadline_after(timeout));
  try {
    return evaluate_lowered(identities::lower(e), digits);
  } catch (const arith::Timeout& error) {
    return {Status::unknown, "", error.what()};
  } catch (const arith::Unsupported& error) {
    return {Status::unknown, "", error.what()};
  }
}

}  // namespace lemmacert::driver
