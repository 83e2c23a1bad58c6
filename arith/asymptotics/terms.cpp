#include "arith/asymptotics/terms.h"

#include <algorithm>
#include <limits>

namespace lemmacert::arith {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
bool is_signed(const T& x) {
  return x.is_positive() || x.is_negative();
}

template <class T>
bool same_side(const T& a, const T& b) {
  return (a.is_nonnegative() && b.is_nonnegative()) || (a.is_nonpositive() && b.is_nonpositive());
}

/// An inexact exponential term can never cancel, so those after it are not worth their cost.
template <class T>
bool hides_the_rest(const Term<T>& term) {
  return term.is_exponential() && !(term.coefficient.is_point() && term.has_exact_exponents());
}

/// Whether a + b is the term with their exponents and the sum of their coefficients.
template <class T>
bool can_merge(const Term<T>& a, const Term<T>& b) {
  for (std::size_t j = 0; j < Scale::count; ++j) {
    const T &x = a.exponents[j], &y = b.exponents[j];
    if (!x.contains(y) || !y.contains(x)) return false;
  }
  const auto holds_zero = [](const T& c) { return !is_signed(c); };
  return a.has_exact_exponents() || same_side(a.coefficient, b.coefficient) ||
         (holds_zero(a.coefficient) && holds_zero(b.coefficient));
}

}  // namespace

template <class T>
Term<T> Term<T>::monomial(const T& coefficient, const T& power, const T& log_power) {
  Term result{coefficient};
  result.exponents[Scale::log_t] = power;
  result.exponents[Scale::log_l] = log_power;
  return result;
}

template <class T>
bool Term<T>::is_flat() const {
  return std::all_of(exponents.begin(), exponents.end(), [](const T& e) { return e.is_zero(); });
}

template <class T>
bool Term<T>::is_exponential() const {
  return !std::all_of(exponents.begin() + Scale::t, exponents.end(),
                      [](const T& e) { return e.is_zero(); });
}

template <class T>
bool Term<T>::has_exact_exponents() const {
  return std::all_of(exponents.begin(), exponents.end(), [](const T& e) { return e.is_point(); });
}

template <class T>
bool Term<T>::is_like(const Term& other) const {
  return other.has_exact_exponents() && can_merge(other, *this);
}

template <class T>
bool Term<T>::outgrows(const Term& other) const {
  for (std::size_t j = Scale::count; j-- > 0;) {
    if (exponents[j].is_zero() && other.exponents[j].is_zero()) continue;
    const double mine = exponents[j].hi(), theirs = other.exponents[j].hi();
    if (mine != theirs) return mine > theirs;
  }
  return false;
}

template <class T>
Term<T> Term<T>::times(const Term& other) const {
  Term result{coefficient * other.coefficient, exponents};
  for (std::size_t j = 0; j < Scale::count; ++j) {
    if (!other.exponents[j].is_zero()) result.exponents[j] += other.exponents[j];
  }
  return result;
}

template <class T>
Term<T> Term<T>::relative_to(const Term& other) const {
  Term result = *this;
  for (std::size_t j = 0; j < Scale::count; ++j) {
    if (!other.exponents[j].is_zero()) result.exponents[j] -= other.exponents[j];
  }
  return result;
}

template <class T>
HalfLine<T>::HalfLine(const T& start, Detail detail) : max_terms_(detail == Detail::rough ? 1 : 5) {
  const T log_t = max(log(start), T(0)), l = log_t + 1;
  scales_ = {max(log(l), T(0)), log_t, start, start * l, sqr(start)};
  steepening_ = {l, start, l + 1, 2 * start / (l + 1)};
}

template <class T>
T HalfLine<T>::at_start(const Term<T>& term) const {
  if (term.is_flat()) return term.coefficient;
  T logarithm;
  for (std::size_t j = 0; j < Scale::count; ++j) {
    if (!term.exponents[j].is_zero()) logarithm += term.exponents[j] * scales_[j];
  }
  return term.coefficient * exp(logarithm);
}

/// Take the part of the term's logarithm in this scale and the faster ones, with exponents at
/// their upper ends (sign -1) or lower ends (sign 1). Its derivative with respect to the scale is
/// bounded on that side by the result: a coefficient of the given sign is worth at least
/// `steepening` times as much in the scale before.
template <class T>
T HalfLine<T>::slope(const Term<T>& term, std::size_t scale, int sign) const {
  T result = term.exponents.back();
  for (std::size_t j = Scale::count - 1; j-- > scale;) {
    if (!(sign < 0 ? result.is_nonpositive() : result.is_nonnegative())) return T::unknown();
    if (!result.is_zero()) result *= steepening_[j];
    if (!term.exponents[j].is_zero()) result += term.exponents[j];
  }
  return result;
}

template <class T>
T HalfLine<T>::range(const Term<T>& term) const {
  if (term.is_flat()) return term.coefficient;
  const bool falls = slope(term, 0, -1).is_nonpositive();
  const bool rises = !falls && slope(term, 0, 1).is_nonnegative();
  const T change = T::between(rises ? 1 : 0, falls ? 1 : infinity);
  return (falls || rises ? at_start(term) : term.coefficient) * change;
}

template <class T>
Term<T> HalfLine<T>::collapse(std::span<const Term<T>> terms) const {
  if (terms.empty()) return {};
  const auto in_units_of = [&](const Term<T>& unit, std::span<const Term<T>> some) {
    T sum;
    for (const Term<T>& term : some) sum += range(term.relative_to(unit));
    return sum;
  };
  const Term<T>& lead = terms.front();
  Term<T> led{lead.coefficient + in_units_of(lead, terms.subspan(1)), lead.exponents};
  if (led.coefficient.is_finite() || terms.size() == 1) return led;

  // No term is seen to dominate, so measure them all by the largest of each exponent.
  Term<T> top = lead;
  for (std::size_t j = 0; j < Scale::count; ++j) {
    for (const Term<T>& term : terms) top.exponents[j] = max(top.exponents[j], term.exponents[j]);
    top.exponents[j] = upper(top.exponents[j]);
  }
  top.coefficient = in_units_of(top, terms);
  if (!is_signed(led.coefficient)) {
    // Terms of one sign are together no smaller than any of them.
    const auto agrees = [&](const Term<T>& t) { return same_side(t.coefficient, top.coefficient); };
    const auto floor = std::find_if(terms.begin(), terms.end(),
                                    [](const Term<T>& t) { return is_signed(t.coefficient); });
    if (floor == terms.end() || !std::all_of(terms.begin(), terms.end(), agrees)) return top;
    return between(*floor, top);
  }
  return between(led, top);
}

template <class T>
Term<T> HalfLine<T>::between(const Term<T>& inner, const Term<T>& outer) {
  const T size = hull(lower(abs(inner.coefficient)), upper(abs(outer.coefficient)));
  if (!size.is_finite()) return {inner.coefficient * T::between(1, infinity), inner.exponents};
  Term<T> result{inner.coefficient.is_positive() ? size : -size};
  for (std::size_t j = 0; j < Scale::count; ++j) {
    result.exponents[j] = hull(inner.exponents[j], outer.exponents[j]);
  }
  return result;
}

template <class T>
std::vector<Term<T>> HalfLine<T>::collect(std::vector<Term<T>> terms) const {
  std::vector<Term<T>> result;
  result.reserve(terms.size());
  for (Term<T>& term : terms) {
    auto place = result.begin();
    while (place != result.end() && place->outgrows(term)) ++place;
    if (place != result.end() && can_merge(*place, term)) {
      place->coefficient += term.coefficient;
    } else {
      result.insert(place, std::move(term));
    }
  }
  std::erase_if(result, [](const Term<T>& term) { return term.coefficient.is_zero(); });
  std::size_t last = 0;
  while (last + 1 < std::min(result.size(), max_terms_) && !hides_the_rest(result[last])) ++last;
  if (last + 1 < result.size()) {
    result[last] = collapse(std::span(result).subspan(last));
    result.resize(last + 1);
  }
  return result;
}

/// A factor L^q adds at most q / L to the logarithm's derivative in log t.
template <class T>
T HalfLine<T>::decay(const Term<T>& term) const {
  return -(slope(term, Scale::log_t, -1) + max(term.exponents[Scale::log_l], T(0)) / log_start() +
           1);
}

/// A term is at most its first value times (t / start)^-(1 + decay), with equality for a pure
/// power. And the integral of L^q / t is L^(q + 1) / (q + 1).
template <class T>
T HalfLine<T>::integral(const Term<T>& term) const {
  const T& q = term.exponents[Scale::log_l];
  const T excess = decay(term);
  const T mass = at_start(term) * start();
  const bool no_exponential = !term.is_exponential();
  const T at_most = T::between(0, 1);
  if (excess.is_positive()) return mass / excess * (no_exponential && q.is_zero() ? T(1) : at_most);
  if (!excess.is_nonnegative() || !(q + 1).is_negative()) return T::unknown();
  return mass * log_start() / -(q + 1) * (no_exponential && excess.is_zero() ? T(1) : at_most);
}

template struct Term<DoubleInterval>;
template struct Term<ArbInterval>;
template class HalfLine<DoubleInterval>;
template class HalfLine<ArbInterval>;

}  // namespace lemmacert::arith
