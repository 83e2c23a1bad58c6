#include "arith/rational.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "arith/deadline.h"
#include "arith/interruptible.h"

namespace lemmacert::arith {
namespace {

std::optional<Rational> parse_digits(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  Rational result;
  fmpz_set_str(fmpq_numref(result.raw()), std::string(text).c_str(), 10);
  return result;
}

/// From this size on, one greatest common divisor takes milliseconds. At 2^24 bits it takes
/// seconds.
constexpr long slow_bits = 1L << 18;

bool is_small(const Rational& a) {
  return !COEFF_IS_MPZ(*fmpq_numref(a.raw())) && !COEFF_IS_MPZ(*fmpq_denref(a.raw()));
}

/// Sets a to the result of FLINT's operation on a and b.
template <auto operation>
Rational& combine(Rational& a, const Rational& b) {
  if (is_small(a) || is_small(b) || std::min(a.bits(), b.bits()) < slow_bits) {
    operation(a.raw(), a.raw(), b.raw());
    return a;
  }
  return a = interruptibly([a, b] {
           Rational result;
           operation(result.raw(), a.raw(), b.raw());
           return result;
         });
}

}  // namespace

Rational::Rational(long numerator, long denominator) : Rational(numerator) {
  *this /= Rational(denominator);
}

Rational Rational::from_double(double value) {
  if (!std::isfinite(value)) throw std::domain_error("not a finite number");
  int exponent = 0;
  Rational result(static_cast<long>(std::ldexp(std::frexp(value, &exponent), 53)));
  exponent -= 53;
  if (exponent >= 0) {
    fmpq_mul_2exp(result.raw(), result.raw(), exponent);
  } else {
    fmpq_div_2exp(result.raw(), result.raw(), -exponent);
  }
  return result;
}

std::optional<Rational> Rational::parse(std::string_view text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (sign < 0) text.remove_prefix(1);
  const std::size_t mark = text.find_first_of("/.");
  const std::optional<Rational> head = parse_digits(text.substr(0, mark));
  if (!head) return std::nullopt;
  if (mark == std::string_view::npos) return *head * sign;

  const std::optional<Rational> tail = parse_digits(text.substr(mark + 1));
  if (!tail) return std::nullopt;
  if (text[mark] == '.') {
    return (*head + *tail / Rational(10).pow(static_cast<long>(text.size() - mark - 1))) * sign;
  }
  if (tail->is_zero()) return std::nullopt;
  return *head / *tail * sign;
}

Rational Rational::factorial(unsigned long n) {
  Rational result;
  fmpz_fac_ui(fmpq_numref(result.raw()), n);
  return result;
}

Rational Rational::simplest_between(const Rational& lo, const Rational& hi) {
  if (lo.sign() <= 0 && hi.sign() >= 0) return 0;
  if (hi.sign() < 0) return -simplest_between(-hi, -lo);
  Rational result;
  fmpq_simplest_between(result.raw(), lo.raw(), hi.raw());
  return result;
}

std::optional<long> Rational::to_long() const {
  if (!is_integer() || bits() > 62) return std::nullopt;
  return fmpz_get_si(fmpq_numref(&value_));
}

double Rational::approximate() const {
  arf_t rounded;
  arf_init(rounded);
  arf_set_fmpq(rounded, &value_, 53, ARF_RND_NEAR);
  const double result = arf_get_d(rounded, ARF_RND_NEAR);
  arf_clear(rounded);
  return result;
}

std::string Rational::to_string() const {
  const std::unique_ptr<char, decltype(&flint_free)> text(fmpq_get_str(nullptr, 10, &value_),
                                                          flint_free);
  return text.get();
}

std::uint64_t Rational::hash() const {
  constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;
  return fmpz_fdiv_ui(fmpq_numref(&value_), prime) * 0x9E3779B97F4A7C15U +
         fmpz_fdiv_ui(fmpq_denref(&value_), prime);
}

Rational Rational::numerator() const {
  Rational result;
  fmpz_set(fmpq_numref(result.raw()), fmpq_numref(&value_));
  return result;
}

Rational Rational::denominator() const {
  Rational result;
  fmpz_set(fmpq_numref(result.raw()), fmpq_denref(&value_));
  return result;
}

Rational Rational::floor() const {
  Rational result;
  fmpz_fdiv_q(fmpq_numref(result.raw()), fmpq_numref(&value_), fmpq_denref(&value_));
  return result;
}

Rational Rational::pow(long exponent) const {
  if (exponent < 0 && is_zero()) throw std::domain_error("negative power of 0");
  Rational result;
  fmpq_pow_si(result.raw(), &value_, exponent);
  if (!is_small(result) && result.bits() >= slow_bits) check_deadline();
  return result;
}

std::optional<Rational> Rational::root(long n) const {
  if (sign() < 0 || n < 1) return std::nullopt;
  if (is_zero() || is_one()) return *this;
  if (n > bits()) return std::nullopt;
  Rational result;
  fmpz_root(fmpq_numref(result.raw()), fmpq_numref(&value_), n);
  fmpz_root(fmpq_denref(result.raw()), fmpq_denref(&value_), n);
  // Exact roots of coprime integers are coprime, so the result is in lowest terms.
  if (result.numerator().pow(n) != numerator() || result.denominator().pow(n) != denominator()) {
    return std::nullopt;
  }
  return result;
}

Rational Rational::operator-() const {
  Rational result;
  fmpq_neg(result.raw(), &value_);
  return result;
}

Rational& Rational::operator+=(const Rational& other) { return combine<fmpq_add>(*this, other); }

Rational& Rational::operator-=(const Rational& other) { return combine<fmpq_sub>(*this, other); }

Rational& Rational::operator*=(const Rational& other) { return combine<fmpq_mul>(*this, other); }

Rational& Rational::operator/=(const Rational& other) {
  if (other.is_zero()) throw std::domain_error("division by 0");
  return combine<fmpq_div>(*this, other);
}

}  // namespace lemmacert::arith
