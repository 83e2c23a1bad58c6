#include "lemmas/numeric/negative_direction.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arith/deadline.h"
#include "kernel/compile/compile.h"

namespace lemmacert::lemmas {
namespace {

using arith::Rational;
using language::Expr;
using Vector = std::vector<Rational>;
using Matrix = std::vector<Vector>;

/// Bounds the size of the rationals: an Arb exponent may be too large for any of them.
constexpr long max_exponent = 10'000;

/// `end` exactly, or, if it is below 2^-max_exponent in size, rounded in `direction` (1 or -1).
Rational convert_end(const arf_struct* end, int direction) {
  if (arf_cmpabs_2exp_si(end, -max_exponent) < 0)
    return arf_sgn(end) == direction ? direction * Rational(2).pow(-max_exponent) : Rational();
  Rational value;
  arf_get_fmpq(value.raw(), end);
  return value;
}

Rational rounded(const Rational& x) { return (x + Rational(1, 2)).floor(); }

/// A symmetric rational matrix close to the given one.
class Form {
 public:
  Form(Matrix matrix, Rational error, bool allow_zero)
      : matrix_(std::move(matrix)), error_(std::move(error)), allow_zero_(allow_zero) {}

  [[nodiscard]] std::optional<Vector> search() const {
    std::vector<std::size_t> support(matrix_.size());
    std::iota(support.begin(), support.end(), 0);
    for (std::size_t gap = matrix_.size(); gap-- > 0;) {
      for (std::size_t i = 0; i + gap < matrix_.size(); ++i) {
        for (const int sign : {-1, 1}) {
          Vector v(matrix_.size());
          v[i + gap] = sign;
          v[i] = 1;
          if (is_negative(v)) return v;
        }
      }
    }
    std::optional<Vector> best = eliminate(support);
    for (std::size_t i = support.size(); best && support.size() <= 20 && i-- > 0;) {
      std::vector<std::size_t> fewer = support;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      std::optional<Vector> sparser = eliminate(fewer);
      if (!sparser) continue;
      best = std::move(sparser);
      support = std::move(fewer);
    }
    return best ? std::optional(shortened(*best)) : std::nullopt;
  }

 private:
  [[nodiscard]] bool is_negative(const Vector& v) const {
    Rational value;
    Rational size;
    for (std::size_t i = 0; i < v.size(); ++i) {
      size += v[i].abs();
      for (std::size_t j = 0; j < v.size() && !v[i].is_zero(); ++j) {
        if (!v[j].is_zero()) value += v[i] * v[j] * matrix_[i][j];
      }
    }
    return !size.is_zero() &&
           (allow_zero_ ? value <= error_ * size * size : value < -error_ * size * size);
  }

  /// Makes the basis vectors orthogonal in the form, the largest first, until one is negative or
  /// only a pair of null vectors that are not orthogonal is left.
  [[nodiscard]] std::optional<Vector> eliminate(std::vector<std::size_t> rest) const {
    Matrix m = matrix_;
    Matrix basis(m.size(), Vector(m.size()));
    for (const std::size_t i : rest) basis[i][i] = 1;
    const auto diagonal = [&](std::size_t i) -> const Rational& { return m[i][i]; };
    while (!rest.empty()) {
      arith::check_deadline();
      const std::size_t least = *std::ranges::min_element(rest, {}, diagonal);
      if (m[least][least] <= error_ && is_negative(basis[least])) return basis[least];
      const std::size_t k = *std::ranges::max_element(rest, {}, diagonal);
      if (m[k][k] <= error_) break;
      std::erase(rest, k);
      for (const std::size_t i : rest) {
        const Rational ratio = m[i][k] / m[k][k];
        for (const std::size_t j : rest) m[i][j] -= ratio * m[k][j];
        for (std::size_t j = 0; j < m.size(); ++j) basis[i][j] -= ratio * basis[k][j];
      }
    }
    for (const std::size_t i : rest) {
      for (const std::size_t j : rest) {
        Vector v = basis[i];
        for (std::size_t l = 0; l < v.size(); ++l) v[l] -= m[i][j].sign() * basis[j][l];
        if (i < j && is_negative(v)) return v;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Vector shortened(const Vector& v) const {
    const Rational largest = std::ranges::max(v, {}, &Rational::abs).abs();
    for (Rational scale = 1; scale.bits() < 200; scale += 1 + (scale / 8).floor()) {
      Vector w;
      for (const Rational& entry : v) w.push_back(rounded(entry * scale / largest));
      if (is_negative(w)) return w;
    }
    return v;
  }

  Matrix matrix_;
  Rational error_;
  bool allow_zero_;
};

}  // namespace

std::optional<Vector> negative_direction(std::span<const Expr> entries, bool allow_zero) {
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(entries.size())));
  const int bits = std::ranges::any_of(entries, &Expr::has_binder) ? 64 : 160;
  const arith::PrecisionScope precision(bits + 24);
  const std::vector<arith::ArbInterval> values =
      kernel::compile(entries, {}).run_once<arith::ArbInterval>({}, {bits});

  Matrix matrix(size, Vector(size));
  Rational error;
  for (std::size_t k = 0; k < entries.size(); ++k) {
    if (!values[k].is_defined() || !(values[k].log2_magnitude() < max_exponent))
      return std::nullopt;
    Rational lo;
    Rational hi;
    if (const Rational* number = entries[k].number()) {
      lo = hi = *number;
    } else {
      lo = convert_end(values[k].exact_lo(), -1);
      hi = convert_end(values[k].exact_hi(), 1);
    }
    error = std::max(error, hi - lo);
    matrix[k / size][k % size] += lo / 2;
    matrix[k % size][k / size] += lo / 2;
  }
  return Form(std::move(matrix), 4 * error, allow_zero).search();
}

}  // namespace lemmacert::lemmas
