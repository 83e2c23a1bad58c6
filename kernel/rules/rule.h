#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernel/goal.h"
#include "kernel/replay.h"

// What the files of rules share. Each rule is stated beside its code, and listed in rules.cpp.

namespace lemmacert::kernel::rules {

using Goals = std::vector<Goal>;

inline void require(bool condition, std::string_view what) {
  if (!condition) throw Rejected("it needs " + std::string(what));
}

/// Reads a step's arguments in order, checking each.
class Arguments {
 public:
  Arguments(const Goal& goal, std::span<const Expr> values, std::span<const Goal> lemmas)
      : goal_(goal), rest_(values), lemmas_(lemmas) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  /// A lowered expression in the goal's variables.
  Expr value();
  Expr condition();
  Expr variable();
  /// A variable that ranges over reals.
  Expr real_variable();
  Rational number();
  long integer(long least, long most);
  std::size_t index(std::size_t count) { return integer(0, static_cast<long>(count) - 1); }
  /// 1 or -1.
  int sign();
  const Goal& lemma() { return lemmas_[index(lemmas_.size())]; }

 private:
  Expr next();

  const Goal& goal_;
  std::span<const Expr> rest_;
  std::span<const Goal> lemmas_;
};

/// The statement, which must be a comparison.
[[nodiscard]] Comparison comparison_of(const Goal& goal);
[[nodiscard]] Comparison inequality_of(const Goal& goal);
void require_defined(const Goal& goal);

/// The end of a range from which it extends in this direction: the lower one for 1.
struct End {
  End(const Range& range, int direction)
      : point(direction > 0 ? range.lo : range.hi),
        opposite(direction > 0 ? range.hi : range.lo),
        is_open(direction > 0 ? range.lo_open : range.hi_open),
        is_opposite_open(direction > 0 ? range.hi_open : range.lo_open),
        direction(direction) {}

  /// The range from another point to the opposite end.
  [[nodiscard]] Range from(const Expr& start, bool open) const {
    return direction > 0 ? Range{start, opposite, open, is_opposite_open}
                         : Range{opposite, start, is_opposite_open, open};
  }

  Expr point, opposite;
  bool is_open, is_opposite_open;
  int direction;
};

/// The goal at one value of a variable, where that value is in its range.
[[nodiscard]] Goal restricted(const Goal& goal, const Expr& x, const Expr& value);

// X(name, method). A rule is `Goals name(const Goal&, Arguments&)`.
#define LEMMACERT_RULES(X)                      \
  /* logic.cpp */                               \
  X(evident, "")                                \
  X(all, "")                                    \
  X(either, "")                                 \
  X(apart, "")                                  \
  X(cases, "case analysis")                     \
  X(drop, "")                                   \
  X(contradict, "")                             \
  X(use, "a lemma")                             \
  X(multiplier, "a Lagrange multiplier")        \
  X(obligations, "")                            \
  /* algebra.cpp */                             \
  X(identity, "an exact identity")              \
  X(simplify, "exact algebra")                  \
  X(factor, "exact algebra")                    \
  X(signs, "the signs of factors")              \
  X(clear, "")                                  \
  X(subtract, "an intermediate bound")          \
  X(separate, "separation of variables")        \
  X(logarithms, "taking logarithms")            \
  X(unfold, "")                                 \
  X(resolve, "")                                \
  /* domain.cpp */                              \
  X(split, "")                                  \
  X(isolate, "")                                \
  X(forget, "")                                 \
  X(postpone, "")                               \
  X(order, "symmetry")                          \
  X(relax, "")                                  \
  X(straighten, "")                             \
  X(change, "a change of variables")            \
  X(corner, "a change of variables")            \
  X(scale, "a change of variables")             \
  X(quadrant, "a change of variables")          \
  /* psd_matrix.cpp */                          \
  X(pivots, "Gaussian elimination")             \
  X(minors, "principal minors")                 \
  X(direction, "a vector with a negative form") \
  X(gram, "a Gram matrix with a negative form") \
  /* psd_kernel.cpp */                          \
  X(closure, "closure of positive kernels")     \
  X(anchor, "Schoenberg's theorem")             \
  X(schur, "Schur's product theorem")           \
  /* existence.cpp */                           \
  X(throughout, "")                             \
  X(solvable, "")                               \
  X(nowhere, "")                                \
  X(witness, "an explicit solution")            \
  X(within, "")                                 \
  X(crossing, "a change of sign")               \
  X(dependent, "")                              \
  X(injective, "monotonicity")                  \
  X(only, "an explicit solution")               \
  X(none, "")                                   \
  X(several, "two separate solutions")          \
  /* extrema.cpp */                             \
  X(everywhere, "")                             \
  X(attained, "a value at a point")             \
  X(beside, "the sign of an equation")          \
  X(both_ways, "")                              \
  /* calculus.cpp */                            \
  X(monotone, "monotonicity")                   \
  X(concave, "concavity")                       \
  X(induction, "induction")                     \
  X(end, "an expansion with remainder")         \
  X(from_limit, "monotonicity from a limit")    \
  /* means.cpp */                               \
  X(density, "")                                \
  X(moments, "the moments of a law")            \
  X(mirror, "reflection of a normal law")       \
  X(pointwise, "the sign of an integrand")

#define LEMMACERT_X(name, method) Goals name(const Goal& goal, Arguments& arguments);
LEMMACERT_RULES(LEMMACERT_X)
#undef LEMMACERT_X

}  // namespace lemmacert::kernel::rules
