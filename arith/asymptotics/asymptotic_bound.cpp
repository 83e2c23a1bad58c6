#include "arith/asymptotics/asymptotic_bound.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arith/deadline.h"
#include "arith/tape/interpret.h"
#include "arith/tape/operator.h"

namespace lemmacert::arith {
namespace {

template <class T>
struct AsymptoticAlgebra {
  using G = AsymptoticBound<T>;

  static G constant(const Rational& value) { return T(value); }
  static G pi() { return T::pi(); }
  static G unknown() { return {}; }
  static G apply(Op op, const G& a, const G& b, const G& c, int n) { return G::of(op, a, b, c, n); }

  static std::vector<G> call(const std::shared_ptr<const Operator>& callee,
                             std::span<const G> arguments) {
    check_deadline();
    if (std::any_of(arguments.begin(), arguments.end(), [](const G& a) { return a.line; })) {
      std::vector<G> result = callee->growth(arguments);
      if (std::all_of(result.begin(), result.end(), [](const G& g) { return g.is_defined(); })) {
        return result;
      }
    }
    Columns<T> ranges;
    for (const G& argument : arguments) ranges.push_back({argument.tight_range()});
    std::vector<G> result;
    for (const auto& column : callee->run(ranges, 1, {.bits = 12})) result.emplace_back(column[0]);
    return result;
  }
};

}  // namespace

template <class T>
AsymptoticBound<T>::AsymptoticBound(const T& value)
    : range(value),
      integer(value.is_point() && value.lo() == value.hi() &&
              std::floor(value.lo()) == value.lo()) {}

template <class T>
AsymptoticBound<T>::AsymptoticBound(std::shared_ptr<const HalfLine<T>> half_line,
                                    std::vector<Term<T>> sum, Regularity regularity)
    : range(T::unknown().with_regularity(regularity)),
      line(std::move(half_line)),
      terms(line->collect(std::move(sum))) {
  range = tight_range();
}

template <class T>
AsymptoticBound<T> AsymptoticBound<T>::variable(const T& start, bool integer, Detail detail) {
  AsymptoticBound result(start * T::between(1, std::numeric_limits<double>::infinity()));
  result.integer = integer;
  result.line = std::make_shared<const HalfLine<T>>(start, detail);
  result.terms = {Term<T>::monomial(1, 1)};
  return result;
}

template <class T>
std::vector<Term<T>> AsymptoticBound<T>::as_terms() const {
  if (line) return terms;
  return {Term<T>{range}};
}

template <class T>
T AsymptoticBound<T>::tight_range() const {
  if (!line) return range;
  T sum;
  for (const Term<T>& term : terms) sum += line->range(term);
  T result = meet(range, sum);
  if (result.is_finite() || terms.size() < 2) return result;
  return meet(result, line->range(line->collapse(terms)));
}

template <class T>
Term<T> AsymptoticBound<T>::leading() const {
  if (!line) return {range};
  Term<T> term = line->collapse(terms);
  if (term.coefficient.is_positive() || term.coefficient.is_negative()) return term;
  if (range.is_positive() || range.is_negative()) return HalfLine<T>::between({range}, term);
  if (range.is_finite() && !term.coefficient.is_finite()) return {range};
  if (range.is_nonnegative()) return {max(term.coefficient, T(0)), term.exponents};
  return term;
}

/// Each scale is nonnegative and increasing, so an earlier value is a fraction of the present one.
template <class T>
AsymptoticBound<T> AsymptoticBound<T>::bound_prefix() const {
  AsymptoticBound result = *this;
  if (!line) return result;
  for (Term<T>& term : result.terms) {
    for (T& exponent : term.exponents) exponent *= T::between(0, 1);
  }
  result.terms = line->collect(std::move(result.terms));
  return result;
}

template <class T>
int AsymptoticBound<T>::strict_sign() const {
  const auto sign_of = [](const T& x) { return int{x.is_positive()} - int{x.is_negative()}; };
  const int sign = sign_of(range);
  return sign != 0 ? sign : sign_of(leading().coefficient);
}

template <class T>
T AsymptoticBound<T>::integral() const {
  if (!is_defined()) return T::unknown();
  if (range.is_zero()) return range;
  if (!line) return T::unknown();
  T total;
  for (const Term<T>& term : terms) total += line->integral(term);
  return total.is_finite() ? total.with_regularity(range.regularity()) : T::unknown();
}

/// Each term of a convergent integral is bounded by decreasing functions, whose sums lie between
/// their integrals and those plus their first values.
template <class T>
T AsymptoticBound<T>::sum() const {
  T total = integral();
  if (!total.is_defined() || !line) return total;
  for (const Term<T>& term : terms) total += line->at_start(term) * T::between(0, 1);
  return total.is_finite() ? total.with_regularity(range.regularity()) : T::unknown();
}

/// The bounds of `integral` and `sum`, from t instead of the start.
template <class T>
AsymptoticBound<T> AsymptoticBound<T>::bound_tail() const {
  if (range.is_zero()) return range;
  if (!line) return {};
  std::vector<Term<T>> bounds;
  for (const Term<T>& term : terms) {
    const T decay = line->decay(term);
    if (!decay.is_positive()) return {};
    const T share = T::between(0, 1) * (1 / decay + 1 / line->start());
    bounds.push_back(term.times(Term<T>::monomial(share, 1)));
  }
  return {line, std::move(bounds), range.regularity()};
}

/// It does if it is at least a multiple of 1 / (t L) in the end, which the fastest scale decides.
/// Exponents may change with t, so a slower one is negligible only if it is bounded below.
template <class T>
bool AsymptoticBound<T>::diverges() const {
  const Term<T> excess = leading().relative_to(Term<T>::monomial(1, -1, -1));
  if (!excess.coefficient.is_positive() && !excess.coefficient.is_negative()) return false;
  const auto is_bounded_below = [](const T& exponent) { return min(exponent, T(0)).is_finite(); };
  if (!std::ranges::all_of(excess.exponents, is_bounded_below)) return false;
  for (std::size_t j = Scale::count; j-- > 0;) {
    if (excess.exponents[j].is_positive()) return true;
    if (!excess.exponents[j].is_nonnegative()) return false;
  }
  return true;
}

template <class T>
AsymptoticBound<T> AsymptoticBound<T>::plus(const AsymptoticBound& a, const AsymptoticBound& b) {
  AsymptoticBound result;
  result.range = a.range + b.range;
  result.integer = a.integer && b.integer;
  result.line = a.line ? a.line : b.line;
  if (!result.line) return result;
  std::vector<Term<T>> sum = a.as_terms();
  for (Term<T>& term : b.as_terms()) sum.push_back(std::move(term));
  result.terms = result.line->collect(std::move(sum));
  return result;
}

template <class T>
AsymptoticBound<T> AsymptoticBound<T>::times(const AsymptoticBound& a, const AsymptoticBound& b) {
  if (!a.line && b.line) return times(b, a);
  AsymptoticBound result;
  result.range = a.range * b.range;
  result.integer = a.integer && b.integer;
  if (!a.line || result.range.is_zero()) return result;
  result.line = a.line;
  if (!b.line) {
    result.terms = a.terms;
    for (Term<T>& term : result.terms) term.coefficient *= b.range;
    return result;
  }
  std::vector<Term<T>> products;
  products.reserve(a.terms.size() * b.terms.size());
  for (const Term<T>& x : a.terms) {
    for (const Term<T>& y : b.terms) products.push_back(x.times(y));
  }
  result.terms = a.line->collect(std::move(products));
  return result;
}

template <Enclosure T>
std::vector<AsymptoticBound<T>> derive_asymptotic_bounds(
    const Tape& tape, std::span<const AsymptoticBound<T>> inputs) {
  return interpret<AsymptoticBound<T>>(tape, inputs, AsymptoticAlgebra<T>{});
}

template <Enclosure T>
std::vector<AsymptoticBound<T>> derive_asymptotic_bounds(const Tape& f, const AsymptoticBound<T>& x,
                                                         const std::vector<T>& parameters) {
  std::vector<AsymptoticBound<T>> inputs{x};
  inputs.insert(inputs.end(), parameters.begin(), parameters.end());
  return derive_asymptotic_bounds<T>(f, inputs);
}

/// With s the start: L(s) <= L <= L(s) (t / s)^(1 / L(s)), and t L(s) <= t L <= t^2 L(s) / s.
template <Enclosure T>
std::optional<Envelope<T>> envelope(const AsymptoticBound<T>& f) {
  if (!f.is_defined()) return std::nullopt;
  const Term<T> term = f.leading();
  const auto& [q, p, a, g, b] = term.exponents;
  Envelope<T> result{abs(term.coefficient), p, a, b, f.range.regularity()};
  if (!q.is_zero()) {
    const T l = f.line->log_start(), extra = upper(max(q, T(0)) / l);
    result.scale *= exp(q * log(l) - extra * (l - 1));
    result.power += extra;
  }
  if (!g.is_zero()) {
    result.linear += min(g, T(0)) * f.line->log_start();
    result.quadratic += max(g, T(0)) * f.line->log_start() / f.line->start();
  }
  for (T* member : {&result.scale, &result.power, &result.linear, &result.quadratic}) {
    *member = upper(*member).with_regularity(Regularity::smooth);
    if (member->is_finite()) continue;
    if (!f.range.is_finite()) return std::nullopt;
    return envelope(AsymptoticBound<T>(f.range));
  }
  return result;
}

template <Enclosure T>
std::vector<std::optional<Envelope<T>>> envelopes(const Tape& f, const std::vector<T>& parameters,
                                                  int direction, const T& start) {
  std::vector<std::optional<Envelope<T>>> result;
  const AsymptoticBound<T> x = AsymptoticBound<T>::variable(lower(start)) * direction;
  for (const AsymptoticBound<T>& output : derive_asymptotic_bounds(f, x, parameters))
    result.push_back(envelope(output));
  return result;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define LEMMACERT_X(T)                                                                           \
  template struct AsymptoticBound<T>;                                                            \
  template std::vector<AsymptoticBound<T>> derive_asymptotic_bounds(                             \
      const Tape&, std::span<const AsymptoticBound<T>>);                                         \
  template std::vector<AsymptoticBound<T>> derive_asymptotic_bounds(                             \
      const Tape&, const AsymptoticBound<T>&, const std::vector<T>&);                            \
  template std::optional<Envelope<T>> envelope(const AsymptoticBound<T>&);                       \
  template std::vector<std::optional<Envelope<T>>> envelopes(const Tape&, const std::vector<T>&, \
                                                             int, const T&);
// NOLINTEND(bugprone-macro-parentheses)
LEMMACERT_X(DoubleInterval) LEMMACERT_X(ArbInterval)
#undef LEMMACERT_X

}  // namespace lemmacert::arith
