#pragma once

#include <vector>

#include "language/elaborate/elaborator.h"
#include "language/elaborate/joint.h"

namespace lemmacert::language::elaborate {

/// One variable of a term's bindings, with its range or law.
struct Slot {
  const Variable* variable;
  const Term* domain;
};

[[nodiscard]] std::vector<Slot> slots_of(const Term& term);

/// Elaborates one term that binds variables to ranges: a sum, product, integral, root, extremum,
/// kernel, `at`, comprehension or `exists`. Its methods deal with the slots from number `i` on.
class Quantifier {
 public:
  Quantifier(Elaborator& elaborator, const Term& term)
      : elaborator_(elaborator), term_(term), slots_(slots_of(term)) {}

  Value value();

 private:
  Value comprehension(std::size_t i);
  Expr series(Kind kind, std::size_t i);
  std::optional<Expr> unwritten_series(Kind kind, std::size_t i, const Range& range);
  Expr integral(std::size_t i);
  Expr extremum(Kind kind, std::size_t i);
  Expr exists_unique();
  Expr solution_count(std::size_t i);
  Value root();
  Measure transformed_measure();

  /// Calls `visit` with slot i at each value of its set or integer range. Returns the
  /// condition that the elements of the set are defined, which `visit` need not read.
  Expr for_each(std::size_t i, const std::function<void()>& visit);
  /// What `body` gives with slot i at each point of the measure.
  std::vector<Expr> at_points(std::size_t i, const Measure& measure,
                              const std::function<Expr()>& body);
  /// Adds symbols for slots to a binder while their ranges are intervals that do not depend on its
  /// variables. Returns the first slot that is left.
  std::size_t gather(Binder& binder, std::size_t i);
  Binder gather_all(Kind kind);

  Elaborator& elaborator_;
  const Term& term_;
  std::vector<Slot> slots_;
  Joint joint_{false};
};

}  // namespace lemmacert::language::elaborate
