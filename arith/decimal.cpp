#include "arith/decimal.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "arith/format.h"
#include "arith/interval/scoped_arb.h"

namespace lemmacert::arith {
namespace {

enum class Direction { down, up };

/// Past 2^±this, an end is scaled in ball arithmetic instead of being written out exactly.
constexpr long max_exact_exponent = 1L << 16;

/// Writes d.ddd * 10^exponent, plainly if that takes only a few extra zeros.
std::string lay_out(std::string figures, const Rational& exponent, int digits) {
  figures.erase(figures.find_last_not_of('0') + 1);
  const std::optional<long> small = exponent.to_long();
  if (!small || *small < -6 || *small >= std::max(digits, 6)) {
    if (figures.size() > 1) figures.insert(1, ".");
    return figures + "e" + exponent.to_string();
  }
  if (*small < 0) return "0." + std::string(-*small - 1, '0') + figures;
  const auto whole = static_cast<std::size_t>(*small + 1);
  if (figures.size() > whole) return figures.insert(whole, ".");
  figures.resize(whole, '0');
  return figures;
}

/// Rounds value * 10^shift.
std::string rounded(const Rational& value, const Rational& shift, int digits, Direction direction) {
  if (value.is_zero()) return "0";
  // The estimate of the last place errs low, so that the loop only has to drop digits.
  const auto bits = static_cast<double>(value.numerator().bits() - value.denominator().bits());
  long place = std::lround(bits * std::log10(2.0)) - digits - 2;
  Rational scaled = value / Rational(10).pow(place);
  for (const Rational limit = Rational(10).pow(digits); scaled.abs() >= limit; ++place)
    scaled /= 10;

  const Rational integer = direction == Direction::up ? scaled.ceil() : scaled.floor();
  const std::string figures = integer.abs().to_string();
  const Rational exponent = shift + place + static_cast<long>(figures.size() - 1);
  return (value.sign() < 0 ? "-" : "") + lay_out(figures, exponent, digits);
}

Rational exact(const arf_struct* value) {
  Rational result;
  arf_get_fmpq(result.raw(), value);
  return result;
}

/// Encloses end / 10^shift for a shift near log10 |end|, and rounds the outer end of that.
std::string rounded_extreme(const arf_struct* end, int digits, Direction direction) {
  const long bits = 4L * digits + 64 + 2 * static_cast<long>(fmpz_bits(ARF_EXPREF(end)));
  ScopedArb value;
  ScopedArb scale;
  arb_set_arf(value, end);
  arb_abs(scale, value);
  arb_log_base_ui(scale, scale, 10, bits);
  Rational shift;
  arf_get_fmpz(fmpq_numref(shift.raw()), scale.mid(), ARF_RND_FLOOR);

  arb_set_ui(scale, 10);
  arb_pow_fmpz(scale, scale, fmpq_numref(shift.raw()), bits);
  arb_div(value, value, scale, bits);
  ScopedArf bound;
  (direction == Direction::up ? arb_get_ubound_arf : arb_get_lbound_arf)(bound, value, bits);
  return rounded(exact(bound), shift, digits, direction);
}

std::string rounded(const arf_struct* end, int digits, Direction direction) {
  if (arf_is_finite(end) == 0) return direction == Direction::up ? "inf" : "-inf";
  const bool extreme = arf_is_zero(end) == 0 && (arf_cmpabs_2exp_si(end, max_exact_exponent) > 0 ||
                                                 arf_cmpabs_2exp_si(end, -max_exact_exponent) < 0);
  return extreme ? rounded_extreme(end, digits, direction)
                 : rounded(exact(end), 0, digits, direction);
}

}  // namespace

std::string to_decimal(const ArbInterval& value, int digits) {
  return format_text("[{}, {}]", rounded(value.exact_lo(), digits, Direction::down),
                     rounded(value.exact_hi(), digits, Direction::up));
}

std::string to_decimal(const DoubleInterval& value, int digits) {
  return to_decimal(ArbInterval(value), digits);
}

std::string to_decimal(const Rational& value, int digits) {
  return format_text("[{}, {}]", rounded(value, 0, digits, Direction::down),
                     rounded(value, 0, digits, Direction::up));
}

}  // namespace lemmacert::arith
