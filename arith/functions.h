#pragma once

#include <concepts>

#include "arith/op.h"

// The usual notation for every type that has `apply`: both interval types and traced values.

namespace lemmacert::arith {

/// `apply` ignores operands past the operation's arity.
template <class T>
concept Applicable = requires(const T& a) {
  { apply(Op::add, a, a, a, 0) } -> std::same_as<T>;
};

#define LEMMACERT_X(name, operands)     \
  template <Applicable T>               \
  [[nodiscard]] T name(const T& a) {    \
    return apply(Op::name, a, a, a, 0); \
  }
LEMMACERT_FUNCTIONS(LEMMACERT_X)
LEMMACERT_X(lower, 1)
LEMMACERT_X(upper, 1)
LEMMACERT_X(smooth_only, 1)
LEMMACERT_X(slope, 1)
#undef LEMMACERT_X

#define LEMMACERT_X(name)                        \
  template <Applicable T>                        \
  [[nodiscard]] T name(const T& a, const T& b) { \
    return apply(Op::name, a, b, b, 0);          \
  }
LEMMACERT_X(pow)
LEMMACERT_X(min)
LEMMACERT_X(max)
LEMMACERT_X(less)
LEMMACERT_X(less_equal)
LEMMACERT_X(equal)
LEMMACERT_X(require)
LEMMACERT_X(hull)
LEMMACERT_X(meet)
#undef LEMMACERT_X

template <Applicable T>
[[nodiscard]] T powi(const T& a, int n) {
  return apply(Op::powi, a, a, a, n);
}

template <Applicable T>
[[nodiscard]] T polygamma(const T& a, int n) {
  return apply(Op::polygamma, a, a, a, n);
}

template <Applicable T>
[[nodiscard]] T select(const T& condition, const T& a, const T& b) {
  return apply(Op::select, condition, a, b, 0);
}

}  // namespace lemmacert::arith
