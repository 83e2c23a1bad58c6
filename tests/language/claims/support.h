#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string>

#include "arith/deadline.h"
#include "language/expr/print.h"
#include "language/instance.h"

namespace lemmacert::language {

inline void PrintTo(const Expr& e, std::ostream* out) {
  *out << (e ? to_short_text(e, 400) : "null");
}

namespace test {

using testing::ElementsAre;
using testing::HasSubstr;

inline const Expr x = symbol("x"), y = symbol("y");

inline Expr parse(const std::string& text) {
  const Expr symbols[] = {x, y, symbol("q[2]"), symbol("G[1,-2]"), symbol("gamma")};
  return parse_expression(text, symbols);
}

/// The claim with these clauses, after these top-level definitions.
inline Claim claim(const std::string& clauses, const std::string& definitions = "") {
  return parse_claims(definitions + "\nclaim \"c\" " + clauses).front();
}

inline Expr show(const std::string& clauses, const std::string& definitions = "",
                 const VariableAssignment& pins = {}) {
  return instantiate(claim(clauses, definitions), pins).shows.front();
}

/// The message of the error of this type that `action` throws.
template <class Error, class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace test
}  // namespace lemmacert::language
