// Rules for psd(M) and pd(M), and for showing that a matrix or a kernel is not.

#include <bit>
#include <cmath>
#include <map>

#include "arith/deadline.h"
#include "identities/algebra.h"
#include "kernel/rules/psd.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel::rules {
namespace {

/// There are 2^n principal minors.
constexpr std::size_t max_size_for_minors = 6;

using Matrix = std::vector<std::vector<Expr>>;

Matrix matrix_of(const Expr& condition) {
  require(condition.is(Kind::psd_matrix), "psd or pd of a matrix");
  const std::span<const Expr> entries = condition.operands();
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(entries.size())));
  Matrix matrix(size);
  for (std::size_t i = 0; i < entries.size(); ++i) matrix[i / size].push_back(entries[i]);
  return matrix;
}

Goals symmetry(const Goal& goal, const Matrix& matrix) {
  Goals goals;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (matrix[i][j] != matrix[j][i])
        goals.push_back(goal.with(equal(matrix[i][j], matrix[j][i])));
    }
  }
  return goals;
}

/// Of the rows and columns in two sets of one size, by expansion along the first row.
Expr determinant(const Matrix& matrix, unsigned rows, unsigned columns,
                 std::map<std::pair<unsigned, unsigned>, Expr>& known) {
  if (rows == 0) return 1;
  Expr& result = known[{rows, columns}];
  if (result) return result;
  std::vector<Expr> terms;
  for (unsigned rest = columns; rest != 0; rest &= rest - 1) {
    const int column = std::countr_zero(rest);
    const Expr cofactor = determinant(matrix, rows & (rows - 1), columns ^ (1U << column), known);
    terms.push_back((terms.size() % 2 == 0 ? 1 : -1) * matrix[std::countr_zero(rows)][column] *
                    cofactor);
  }
  return result = add(terms);
}

Expr quadratic_form(const Matrix& matrix, const std::vector<Rational>& v) {
  std::vector<Expr> terms;
  for (std::size_t i = 0; i < v.size(); ++i) {
    for (std::size_t j = 0; j < v.size(); ++j) terms.push_back(v[i] * v[j] * matrix[i][j]);
  }
  return add(terms);
}

}  // namespace

/// pivots i...: Gaussian elimination. If its first entry is positive, a symmetric matrix is
/// positive (semi)definite exactly when the Schur complement of that entry is. In the listed steps,
/// counted from 0, the first row is 0 instead, and is left out. The last entry of a semidefinite
/// matrix may be 0.
Goals pivots(const Goal& goal, Arguments& arguments) {
  Matrix matrix = matrix_of(goal.statement);
  const bool is_definite = goal.statement.index() == 1;
  const std::size_t size = matrix.size();
  std::vector<bool> is_zero_row(size);
  while (!arguments.empty() && !is_definite) is_zero_row[arguments.index(size)] = true;

  Goals goals = symmetry(goal, matrix);
  for (std::size_t k = 0; k < size; ++k) {
    if (!is_zero_row[k])
      goals.push_back(goal.with(above_zero(matrix[k][k], is_definite || k + 1 < size)));
    for (std::size_t i = k; i < size; ++i) {
      arith::check_deadline();
      if (is_zero_row[k]) goals.push_back(goal.with(equal(0, matrix[i][k])));
      if (is_zero_row[k] || i == k || matrix[i][k].is_zero()) continue;
      const Expr ratio = matrix[i][k] / matrix[k][k];
      for (std::size_t j = k + 1; j <= i; ++j) {
        if (!matrix[j][k].is_zero()) matrix[i][j] = matrix[i][j] - ratio * matrix[j][k];
      }
    }
  }
  return goals;
}

/// A symmetric matrix is semidefinite if all its principal minors are nonnegative, and definite if
/// the leading ones are positive. With no division, this serves where the rank changes with the
/// parameters.
Goals minors(const Goal& goal, Arguments& /*arguments*/) {
  const Matrix matrix = matrix_of(goal.statement);
  const bool is_definite = goal.statement.index() == 1;
  require(matrix.size() <= max_size_for_minors, "a small matrix");
  Goals goals = symmetry(goal, matrix);
  std::map<std::pair<unsigned, unsigned>, Expr> known;
  for (unsigned set = 1; set < 1U << matrix.size(); set = is_definite ? 2 * set + 1 : set + 1) {
    goals.push_back(goal.with(above_zero(determinant(matrix, set, set, known), is_definite)));
  }
  return goals;
}

/// direction v...: not psd(M), as v'Mv < 0; or not pd(M), as v'Mv <= 0 and v is not 0.
Goals direction(const Goal& goal, Arguments& arguments) {
  require(goal.statement.is(Kind::negation), "a negation");
  const Matrix matrix = matrix_of(goal.statement[0]);
  std::vector<Rational> v(matrix.size());
  for (Rational& entry : v) entry = arguments.number();
  require(v != std::vector<Rational>(v.size()), "a nonzero vector");
  return {goal.with(above_zero(-quadratic_form(matrix, v), goal.statement[0].index() == 0))};
}

/// gram (x | v)...: a kernel that is defined and symmetric is not psd, as v'Mv < 0 for its matrix M
/// at the points x.
Goals gram(const Goal& goal, Arguments& arguments) {
  require(goal.statement.is(Kind::negation), "a negation");
  const Kernel kernel(goal, goal.statement[0]);
  std::vector<Expr> points;
  std::vector<Rational> v;
  Goals goals = kernel.needs;
  const Expr transposed = kernel.at(kernel.y, kernel.x);
  SignProver facts(kernel.square);
  if (!identities::is_zero(kernel.body - transposed, facts.for_algebra()))
    goals.push_back(kernel.square.with(equal(kernel.body, transposed)));
  while (!arguments.empty()) {
    points.push_back(arguments.value());
    v.push_back(arguments.number());
    goals.push_back(goal.with(kernel.range.contains(points.back())));
  }
  Matrix matrix(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const Expr& point : points) matrix[i].push_back(kernel.at(points[i], point));
  }
  goals.push_back(goal.with(less(quadratic_form(matrix, v), 0)));
  return goals;
}

}  // namespace lemmacert::kernel::rules
