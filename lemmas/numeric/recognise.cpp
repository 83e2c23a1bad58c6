#include "lemmas/numeric/recognise.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "identities/syntactic_properties.h"
#include "lemmas/numeric/sampler.h"

namespace lemmacert::lemmas {
namespace {

using language::Kind;
using language::Op;
using language::Rational;

constexpr std::size_t max_constants = 12;

/// A guess, with about how many bits it takes to write down.
struct Guess {
  Expr value;
  double bits;
};

/// Adds make(r) for each convergent r of y's continued fraction that agrees with y for clearly more
/// bits than it takes to write down, `cost` included.
template <class Make>
void add_convergents(double y, double cost, Make make, std::vector<Guess>& guesses) {
  if (!std::isfinite(y) || std::abs(y) > 1e12) return;
  double p = 1, q = 0, p_before = 0, q_before = 1;
  for (double rest = y; q < 1e9; rest = 1 / (rest - std::round(rest))) {
    const double whole = std::round(rest);
    p_before = std::exchange(p, whole * p + p_before);
    q_before = std::exchange(q, whole * q + q_before);
    // Past this, a multiple of a constant is a coincidence, and costly for the exact algebra.
    if (std::abs(q) > (cost == 0 ? 1e9 : 200) || std::abs(p) > 1e15) break;
    const double bits = cost + 2 * std::log2(std::abs(q)) + std::log2(1 + std::abs(y));
    const bool is_plain_rational = cost == 0 && std::abs(q) <= 4;
    if (-std::log2(std::abs(y - p / q)) > bits + (is_plain_rational ? 1 : 4) &&
        (p != 0 || cost == 0)) {
      guesses.push_back({make(Rational(static_cast<long>(p), static_cast<long>(q))), bits});
    }
    if (rest == whole) break;
  }
}

/// Roots of a x^2 + b x + c with small integer coefficients.
void add_quadratics(double x, std::vector<Guess>& guesses) {
  for (long a = 1; a <= 12 && std::abs(x) < 100; ++a) {
    for (long b = -24; b <= 24; ++b) {
      const double value = (static_cast<double>(a) * x + static_cast<double>(b)) * x;
      const long c = -std::lround(value);
      const long discriminant = b * b - 4 * a * c;
      const double bits = 3 + std::log2(a * (1 + std::labs(b)));
      if (-std::log2(std::abs(value + static_cast<double>(c))) < bits + 8 || discriminant <= 0 ||
          std::gcd(a, std::gcd(b, c)) != 1 || Rational(discriminant).root(2)) {
        continue;
      }
      const int sign = static_cast<double>(2 * a) * x > static_cast<double>(-b) ? 1 : -1;
      guesses.push_back({b == 0 ? sign * call(Op::sqrt, Expr(Rational(-c, a)))
                                : Expr(Rational(-b, 2 * a)) +
                                      Rational(sign, 2 * a) * call(Op::sqrt, Expr(discriminant)),
                         bits});
    }
  }
}

}  // namespace

std::vector<Expr> constants_in(const Expr& e) {
  std::vector<Expr> found =
      identities::subexpressions(e, [](const Expr& part) { return !part.is(Kind::number); });
  std::erase_if(found, [](const Expr& part) {
    return !part.is_constant() || part.is_condition() ||
           (part.kind() > Kind::function && !part.is(Kind::component));
  });
  found.resize(std::min(found.size(), max_constants));
  return found;
}

std::vector<Expr> exact_values_near(double x, const std::vector<Expr>& constants) {
  std::vector<Guess> guesses;
  add_convergents(x, 0, [](const Rational& r) { return Expr(r); }, guesses);
  add_convergents(
      x / std::numbers::pi, 2, [](const Rational& r) { return r * language::pi(); }, guesses);
  add_convergents(
      std::log(x), 3, [](const Rational& r) { return call(Op::exp, Expr(r)); }, guesses);
  add_convergents(
      std::exp(x), 4, [](const Rational& r) { return call(Op::log, Expr(r)); }, guesses);
  for (const Expr& constant : constants) {
    const double value = approximate(constant);
    add_convergents(x / value, 3, [&](const Rational& r) { return r * constant; }, guesses);
    add_convergents(x * value, 4, [&](const Rational& r) { return r / constant; }, guesses);
    add_convergents(
        1 / (1 / x - value), 5, [&](const Rational& r) { return 1 / (1 / Expr(r) + constant); },
        guesses);
  }
  add_quadratics(x, guesses);

  std::ranges::stable_sort(guesses, {}, &Guess::bits);
  std::vector<Expr> values;
  for (const Guess& guess : guesses) {
    if (std::ranges::find(values, guess.value) == values.end()) values.push_back(guess.value);
  }
  return values;
}

}  // namespace lemmacert::lemmas
