// The method of Risch and Norman: the antiderivative is sought among the linear combinations of a
// finite list of candidates, built from the atoms of the integrand. Nothing here is trusted.

#include <algorithm>

#include "identities/calculus/antiderivative.h"
#include "identities/coefficients.h"
#include "identities/derivative.h"
// After the standard headers, since FLINT defines macros.
#include "identities/normal_form/normal_form.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr std::size_t max_candidates = 200;

class Candidates {
 public:
  Candidates(NormalForm& form, Expr z) : form_(form), z_(std::move(z)) {}

  /// From the integrand, and its derivative, which shows the atoms that differentiation brings in.
  std::vector<Expr> of(const Fraction& f, const Fraction& slope) {
    for (const auto& [number, k] : slope.denominator) note_divisor(form_.factor(number));
    std::vector<Expr> divisors;
    for (const auto& [number, k] : f.denominator) {
      const Expr divisor = form_.to_expr(form_.factor(number));
      if (divisor.depends_on(z_) && !is_free_exponential(form_.factor(number).atom())) {
        divisors.push_back(pow(divisor, divisor.is(Op::exp) ? -k : 1 - k));
      }
    }
    std::set<Expr, ExprOrder> kernels{1};
    for (const Fraction* fraction : {&f, &slope}) add_kernels(*fraction, kernels);
    std::vector<Expr> list;
    for (const Expr& kernel : kernels) {
      list.push_back(kernel * mul(divisors));
      add_normal_cdf(kernel);
    }
    for (const auto& [generator, degree] : degrees(f)) {
      if (list.size() * (degree + 1) > max_candidates) return {};
      const std::size_t before = list.size();
      for (std::size_t i = 0; i < before * degree; ++i) list.push_back(list[i] * generator);
    }
    list.insert(list.end(), extras_.begin(), extras_.end());
    return list;
  }

 private:
  [[nodiscard]] Expr atom(int number) const { return form_.to_expr(Monomial{{number, 1}}); }

  /// An exponential that no divisor holds: differentiation keeps its power.
  [[nodiscard]] bool is_free_exponential(std::optional<int> number) const {
    return number && atom(*number).is(Op::exp) && atom(*number).depends_on(z_) &&
           !in_divisors_.contains(*number);
  }

  void note_divisor(const Polynomial& p) {
    const Expr divisor = form_.to_expr(p);
    if (!divisor.depends_on(z_) || divisor.is(Op::exp)) return;
    for (const auto& [number, degree] : p.degrees()) in_divisors_.insert(number);
    extras_.push_back(call(Op::log, call(Op::abs, divisor)));
    for (const auto& [number, degree] : p.degrees()) {
      if (atom(number).depends_on(z_) && degree <= 2) add_arc(p, number, degree);
    }
  }

  // For a y^2 + b y + c, where y is an atom or the square root of an exponential.
  void add_arc(const Polynomial& p, int number, long degree) {
    if (degree == 1 && !atom(number).is(Op::exp)) return;
    const auto at = [&](long k) { return form_.to_expr(p.coefficient(number, k)); };
    const Expr y = degree == 2 ? atom(number) : call(Op::exp, atom(number)[0] / 2);
    const Expr a = at(degree), b = degree == 2 ? at(1) : 0, c = at(0);
    const Expr discriminant = 4 * a * c - pow(b, 2);
    if (discriminant.depends_on(z_)) return;
    const Signs signs = form_.knowledge().signs(discriminant);
    if (signs.is_positive()) {
      extras_.push_back(call(Op::atan, (2 * a * y + b) / call(Op::sqrt, discriminant)));
    } else if (signs.is_negative() && y == z_) {
      extras_.push_back(call(Op::asin, (2 * a * y + b) / call(Op::sqrt, -discriminant)));
    }
  }

  void add_kernels(const Fraction& fraction, std::set<Expr, ExprOrder>& kernels) const {
    Monomial divisor;
    for (const auto& [number, k] : fraction.denominator) {
      const auto only = form_.factor(number).atom();
      if (is_free_exponential(only)) divisor.emplace_back(*only, -k);
    }
    for (auto& [coefficient, monomial] : fraction.numerator.terms()) {
      std::erase_if(monomial, [&](const auto& power) { return !is_free_exponential(power.first); });
      monomial.insert(monomial.end(), divisor.begin(), divisor.end());
      kernels.insert(form_.to_expr(monomial));
    }
  }

  void add_normal_cdf(const Expr& kernel) {
    const auto c = kernel.is(Op::exp) ? polynomial_in(kernel[0], z_, 2) : std::nullopt;
    if (!c || c->size() != 3 || !form_.knowledge().signs((*c)[2]).is_negative()) return;
    extras_.push_back(
        call(Op::normal_cdf, call(Op::sqrt, -2 * (*c)[2]) * (z_ + (*c)[1] / (*c)[2] / 2)));
  }

  /// The highest power of each other atom that a candidate holds.
  [[nodiscard]] std::map<Expr, long, ExprOrder> degrees(const Fraction& f) const {
    std::map<int, long> below;
    for (const auto& [number, k] : f.denominator) {
      for (const auto& [inner, degree] : form_.factor(number).degrees()) below[inner] += degree * k;
    }
    std::map<Expr, long, ExprOrder> result{{z_, 1}};
    for (const auto& [number, degree] : f.numerator.degrees()) {
      below[number] = std::max(below[number], degree);
    }
    for (const auto& [number, degree] : below) {
      const Expr y = atom(number);
      if (!y.depends_on(z_) || is_free_exponential(number)) continue;
      result[y] = degree + (y.is(Op::exp) ? 0 : 1);
      // A root of z stands for z too.
      if ((y.is(Op::sqrt) || y.is(Kind::pow)) && y[0] == z_) result[y] += 2;
      if (y.is(Op::sin) || y.is(Op::cos)) {
        long& of_cos = result[call(Op::cos, y[0])];
        of_cos = std::max(of_cos, degree + 1);
        result[call(Op::sin, y[0])] = 1;
      }
    }
    return result;
  }

  NormalForm& form_;
  Expr z_;
  std::set<int> in_divisors_;
  std::vector<Expr> extras_;
};

/// Nonzero entries by column. Column 0 is the right side.
using Row = std::map<long, Value>;

/// One equation for each monomial in the atoms that depend on z. The power of `marker` in a term
/// names its column.
std::vector<Row> equations(NormalForm& form, const Polynomial& p, const Expr& z,
                           const Expr& marker) {
  std::map<int, Expr> atoms;
  for (const auto& [number, degree] : p.degrees())
    atoms[number] = form.to_expr(Monomial{{number, 1}});
  std::map<Monomial, Row> rows;
  for (const auto& [coefficient, monomial] : p.terms()) {
    Monomial varying, fixed;
    long column = 0;
    for (const auto& power : monomial) {
      if (atoms[power.first] == marker) {
        column = power.second;
      } else {
        (atoms[power.first].depends_on(z) ? varying : fixed).push_back(power);
      }
    }
    const Value entry = form.value(fixed) * coefficient;
    if (const auto [cell, is_new] = rows[varying].emplace(column, entry); !is_new)
      cell->second += entry;
  }
  std::vector<Row> list;
  list.reserve(rows.size());
  for (auto& [monomial, row] : rows) list.push_back(std::move(row));
  return list;
}

void subtract(Row& row, const Value& multiple, const Row& pivot) {
  for (const auto& [column, entry] : pivot) {
    const auto [cell, is_new] = row.emplace(column, -(multiple * entry));
    if (!is_new) cell->second += -(multiple * entry);
    cell->second = cell->second.in_one_part();
    if (cell->second.is_zero()) row.erase(cell);
  }
}

/// A solution with as many unknowns 0 as elimination leaves free, by column.
std::optional<Row> solve(NormalForm& form, std::vector<Row> rows) {
  std::ranges::stable_sort(rows, {}, &Row::size);
  std::map<long, Row> pivots;
  for (Row& row : rows) {
    while (!row.empty() && pivots.contains(row.rbegin()->first)) {
      subtract(row, Value(row.rbegin()->second), pivots[row.rbegin()->first]);
    }
    if (row.empty()) continue;
    if (row.rbegin()->first == 0) return std::nullopt;
    Row& pivot = pivots[row.rbegin()->first];
    subtract(pivot, -form.inverse(row.rbegin()->second), row);
  }
  Row solution;
  for (const auto& [column, pivot] : pivots) {
    Value total = pivot.begin()->second * (pivot.begin()->first == 0 ? 1 : 0);
    for (const auto& [other, entry] : pivot) {
      if (const auto known = solution.find(other); known != solution.end())
        total += -(entry * known->second);
    }
    if (!total.is_zero()) solution.emplace(column, total.in_one_part());
  }
  return solution;
}

}  // namespace

Expr guess_antiderivative(const Expr& f, const Expr& z, const AssumptionContext& inside) {
  const auto varies = [&](const Expr& u) { return u.depends_on(z); };
  const auto is_beyond = [](const Expr& u) { return u.is_binder() || u.is(Kind::branch); };
  if (std::ranges::any_of(subexpressions(f, varies), is_beyond)) return {};
  const Expr marker = fresh_symbol("column"), slope = derivative(f, z);
  std::vector<Expr> candidates;
  NormalForm::read(
      f + marker * slope, inside, Purpose::decide, [&](NormalForm& form, const Value&) {
        candidates = Candidates(form, z).of(form.value(f).combined(), form.value(slope).combined());
      });
  std::vector<Expr> columns{f};
  for (const Expr& candidate : candidates) {
    columns.push_back(pow(marker, std::ssize(columns)) * derivative(candidate, z));
  }
  Expr guess;
  NormalForm::read(add(columns), inside, Purpose::decide, [&](NormalForm& form, const Value& all) {
    const auto solution = solve(form, equations(form, all.combined().numerator, z, marker));
    if (!solution) return;
    std::vector<Expr> terms;
    for (const auto& [column, weight] : *solution) {
      terms.push_back(form.to_expr(weight) * candidates[column - 1]);
    }
    guess = add(std::move(terms));
  });
  return guess;
}

}  // namespace lemmacert::identities
