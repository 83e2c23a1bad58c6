#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "tests/lemmas/oracle/reference.h"

namespace lemmacert::oracle {

/// Reads text in the variables x, y, z, w and n.
[[nodiscard]] Expr parse(const std::string& text);

struct Variable {
  Expr symbol;
  language::Range range;
};

struct Domain {
  std::string text;  ///< Its `for` and `assume` clauses.
  std::vector<Variable> variables;
  /// The ranges and then the assumption, as one condition.
  Expr condition;
};

/// Draws expressions, domains and statements as text. A seed gives the same draws everywhere.
class Generator {
 public:
  explicit Generator(std::uint64_t seed) : engine_(seed) {}

  long below(std::size_t count) { return static_cast<long>(engine_() % count); }
  /// In x, and in the other variables of the last domain drawn.
  std::string expression(int depth);
  Domain domain();
  /// Points in the closure of the ranges, crowded at ends, at 0 and along the diagonal.
  std::vector<Point> points(const Domain& domain, int count);
  /// A statement that is tight, or nearly so, on one side or the other of the truth.
  std::string statement(const Domain& domain);

 private:
  std::string pick(std::string_view choices);
  /// Fills a pattern's placeholders, each with the same draw wherever it occurs.
  std::string fill(std::string_view pattern, int depth);
  std::string in_one_variable(const std::string& name, int depth);
  Rational coordinate(const Variable& variable, const Point& earlier);
  std::string bound_near_extreme(const Domain& domain);
  std::string taylor_remainder(const Domain& domain);

  std::mt19937_64 engine_;
  std::string leaves_ = "x";
  bool binders_allowed_ = true;
};

}  // namespace lemmacert::oracle
