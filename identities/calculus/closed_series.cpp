// Sums over k >= 0 of t^k times a rational function of k, or times a polynomial over a factorial.

#include <algorithm>
#include <map>

#include "identities/calculus/closed_form.h"
#include "identities/calculus/expansion.h"
#include "identities/coefficients.h"
#include "identities/derivative.h"
#include "identities/zero.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr long max_offset = 64;
constexpr std::size_t max_poles = 16;

Rational choose(long n, long k) {
  return Rational::factorial(n) / Rational::factorial(k) / Rational::factorial(n - k);
}

/// A series in y^(stride k) with its terms multiplied by k^power: each k applies (y/stride) d/dy.
Expr weighted_by_index(Expr series, const Expr& y, long power, long stride) {
  for (long p = 0; p < power; ++p) {
    std::vector<Expr> terms = terms_of(derivative(series, y));
    for (Expr& term : terms) term = y * term / stride;
    series = add(std::move(terms));
  }
  return series;
}

/// Coefficients of (k + a)^n by (a, n). Either n < 0, or a is 0.
template <class Coefficient>
using PartialFractions = std::map<std::pair<Rational, long>, Coefficient>;

/// Adds c (k + b)^n / (k + a).
void add_over(PartialFractions<Rational>& sum, Rational c, const Rational& b, long n,
              const Rational& a) {
  if (n < 0 && a == b) {
    sum[{a, n - 1}] += c;
    return;
  }
  for (; n > 0; --n, c *= -a) sum[{0, n - 1}] += c;
  for (; n < 0; ++n, c /= b - a) sum[{b, n}] += c / (a - b);
  sum[{a, -1}] += c;
}

/// The factors of a term that are not polynomials or exponentials.
struct Denominator {
  Rational scale = 1;
  std::vector<Rational> poles;  ///< Each a of a factor 1/(k + a).
  long stride = 0, offset = 0;  ///< With a stride, the factor 1/(stride k + offset)!.

  bool absorb(const Expr& factor, const Expr& k, const AssumptionContext& inside) {
    const bool inverted = factor.is(Kind::pow) && factor[1].integer() < 0 && factor[1].integer();
    if (factor.is(Op::rgamma)) return absorb_factorial(factor[0] - 1, k);
    if (!inverted) return false;
    if (factor[0].is(Op::gamma)) return factor[1] == -1 && absorb_factorial(factor[0][0] - 1, k);
    if (const auto line = Affine::moving(factor[0], k)) {
      const Rational *c = line->rest.number(), *m = line->slope.number();
      if (!c || !m || m->is_zero() || -*factor[1].integer() > static_cast<long>(max_poles))
        return false;
      scale *= m->pow(*factor[1].integer());
      poles.insert(poles.end(), -*factor[1].integer(), *c / *m);
      return poles.size() <= max_poles;
    }
    if (!polynomial_in(factor[0], k, max_poles)) return false;
    const auto [number, rest] = split_coefficient(normalised(factor, inside));
    scale *= number;
    return std::ranges::all_of(factors_of(rest), [&](const Expr& part) {
      return part.is(Kind::pow) && Affine::moving(part[0], k) && absorb(part, k, inside);
    });
  }

  bool absorb_factorial(const Expr& n, const Expr& k) {
    const auto line = Affine::moving(n, k);
    if (stride != 0 || !line) return false;
    stride = line->slope.integer().value_or(0);
    offset = line->rest.integer().value_or(-1);
    return (stride == 1 || stride == 2) && offset >= 0 && offset <= max_offset;
  }
};

class Series {
 public:
  /// `count` is the number of terms, or null for infinitely many.
  Series(Expr count, const AssumptionContext& knowledge)
      : count_(std::move(count)), knowledge_(knowledge) {}

  bool add_term(const BodyTerm& term, Denominator denominator) {
    const Expr t = term.base * call(Op::exp, term.linear);
    const Expr coefficient = term.coefficient * denominator.scale;
    if (denominator.stride != 0) {
      const Expr value = count_ ? Expr() : exponential(t, term.power, std::move(denominator));
      if (value) values_.push_back(coefficient * value);
      return static_cast<bool>(value);
    }
    PartialFractions<Rational> parts{{{0, term.power}, 1}};
    for (const Rational& a : denominator.poles) {
      if (a <= 0 && a.is_integer()) return false;
      PartialFractions<Rational> next;
      for (const auto& [part, c] : parts) add_over(next, c, part.first, part.second, a);
      parts = std::move(next);
    }
    PartialFractions<Expr>& group = groups_[t];
    for (const auto& [part, c] : parts) {
      if (c.is_zero()) continue;
      Expr& total = group.try_emplace(part, 0).first->second;
      total = total + coefficient * c;
    }
    return true;
  }

  // If the whole converges and all groups but one do, so does that one.
  Expr total() {
    int doubtful = 0;
    for (const auto& [t, parts] : groups_) {
      const Expr value = of_group(t, parts);
      if (!value) return {};
      values_.push_back(value);
      doubtful += count_ || groups_.size() == 1 || converges(t, parts) ? 0 : 1;
    }
    return doubtful <= 1 ? add(values_) : Expr();
  }

 private:
  [[nodiscard]] bool converges(const Expr& t, const PartialFractions<Expr>& parts) const {
    const Signs above = knowledge_.signs(1 - t), below = knowledge_.signs(1 + t);
    if (above.is_positive() && below.is_positive()) return true;
    std::vector<Expr> residues;
    for (const auto& [part, c] : parts) {
      if (part.second >= 0) return false;
      if (part.second == -1) residues.push_back(c);
    }
    return !above.negative && !below.negative && cancels(add(std::move(residues)), knowledge_);
  }

  [[nodiscard]] Expr unless_zero(const Expr& u, const Expr& at_zero, const Expr& elsewhere) const {
    return knowledge_.signs(u).zero ? branch(equal(u, 0), at_zero, elsewhere) : elsewhere;
  }

  // The formulas are defined for every t. For |t| > 1 a convergent group has coefficients 0, and at
  // t = -1 it is the limit from inside, by Abel's theorem.
  [[nodiscard]] Expr of_group(const Expr& t, const PartialFractions<Expr>& parts) const {
    std::vector<Expr> at_zero, at_one, elsewhere;
    bool divides_by_t = false;
    for (const auto& [part, c] : parts) {
      const auto& [a, n] = part;
      at_zero.push_back(c * (n == 0 ? Rational(1) : a.pow(n)));
      at_one.push_back(c * (n >= 0 ? power_sum(n, 1) : hurwitz(a, -n)));
      if (t == 1) continue;
      const Expr value = n >= 0 ? power_sum(n, t) : (count_ ? Expr() : lerch(t, a, -n));
      if (!value) return {};
      elsewhere.push_back(c * value);
      divides_by_t = divides_by_t || n < 0;
    }
    if (t == 1) return add(std::move(at_one));
    const Expr value = unless_zero(1 - t, add(std::move(at_one)), add(std::move(elsewhere)));
    return divides_by_t ? unless_zero(t, add(std::move(at_zero)), value) : value;
  }

  // S_p, the sum of k^p t^k. Summing the steps of k^p t^k gives its change over the range as
  // (t - 1) S_p + t sum(binomial(p, j) S_j; j < p).
  [[nodiscard]] Expr power_sum(long power, const Expr& t) const {
    if (t == 1 && !count_) return 0;  // Its coefficient must be 0.
    std::vector<Expr> sums;
    for (long p = 0; p <= power; ++p) {
      const long n = t == 1 ? p + 1 : p;
      std::vector<Expr> terms{count_ ? pow(count_, n) * pow(t, count_) : 0, n == 0 ? -1 : 0};
      for (long j = 0; j < p; ++j) terms.push_back(-t * choose(n, j) * sums[j]);
      sums.push_back(add(std::move(terms)) / (t == 1 ? n : t - 1));
    }
    return sums.back();
  }

  // The sum of (k + a)^-n. For n = 1 it leaves out a divergent part that is the same for all a, and
  // cancels in a convergent group.
  [[nodiscard]] Expr hurwitz(const Rational& a, long n) const {
    const auto tail = [&](const Expr& from) {
      return call(Op::polygamma, from, static_cast<int>(n - 1)) *
             (Rational(-1).pow(n) / Rational::factorial(n - 1));
    };
    return count_ ? tail(a) - tail(a + count_) : tail(a);
  }

  /// The sum of t^k (k + a)^-n, for t other than 0 and 1.
  [[nodiscard]] Expr lerch(const Expr& t, const Rational& a, long n) const {
    if (t == -1 && n > 1)
      return (hurwitz(a / 2, n) - hurwitz((a + 1) / 2, n)) * Rational(2).pow(-n);
    if (n > 1 || !(2 * a).is_integer() || a.abs() > max_offset) return {};
    if (a > 1) return (lerch(t, a - 1, 1) - 1 / (a - 1)) / t;
    if (a < 0) return 1 / a + t * lerch(t, a + 1, 1);
    const auto log_size = [](const Expr& u) { return call(Op::log, call(Op::abs, u)); };
    if (a == 1) return -log_size(1 - t) / t;
    const Expr y = call(Op::sqrt, t), w = call(Op::sqrt, -t);
    return branch(less(0, t), log_size((1 + y) / (1 - y)) / y, 2 * call(Op::atan, w) / w);
  }

  // With t = y^m or -y^m, the sum of t^k/(m k + c)! is exp, cosh, sinh, cos or sin of y, less its
  // first terms, over y^c.
  [[nodiscard]] Expr exponential(const Expr& t, long power, Denominator d) const {
    std::ranges::sort(d.poles);
    for (const Rational& a : d.poles) {
      if (a * d.stride != ++d.offset) return {};
    }
    const Signs signs = knowledge_.signs(t);
    if (d.stride == 2 && signs.negative && signs.positive) return {};
    const int sign = d.stride == 2 && signs.negative ? -1 : 1;
    const Expr y = fresh_symbol("y");
    long c = d.offset % d.stride;
    const Op whole = sign > 0 ? (c == 0 ? Op::cosh : Op::sinh) : (c == 0 ? Op::cos : Op::sin);
    Expr sum = call(d.stride == 1 ? Op::exp : whole, y) * pow(y, -c);
    for (; c < d.offset; c += d.stride) {
      sum = sign * (sum - 1 / Rational::factorial(c)) * pow(y, -d.stride);
    }
    sum = weighted_by_index(sum, y, power, d.stride);
    sum = substitute(sum, y, d.stride == 1 ? t : call(Op::sqrt, sign * t));
    if (d.offset > 0) sum = unless_zero(t, power == 0 ? 1 / Rational::factorial(d.offset) : 0, sum);
    return sum * Rational(d.stride).pow(std::ssize(d.poles));
  }

  Expr count_;
  const AssumptionContext& knowledge_;
  std::map<Expr, PartialFractions<Expr>, ExprOrder> groups_;
  std::vector<Expr> values_;
};

/// The sum of a term over k in 0..n, if it has k! (n - k)! below; else null.
Expr binomial_sum(const BodyTerm& term, const Expr& k, const Expr& n,
                  const AssumptionContext& knowledge) {
  const auto has_factorial_of = [&](const Expr& u) {
    return std::ranges::any_of(term.others, [&](const Expr& f) {
      const Expr gamma = f.is(Kind::pow) && f[1] == -1 && f[0].is(Op::gamma) ? f[0] : Expr();
      return (gamma ? gamma[0] : (f.is(Op::rgamma) ? f[0] : Expr())) == u + 1;
    });
  };
  if (term.others.size() != 2 || !has_factorial_of(k) || !has_factorial_of(n - k)) return {};
  const Expr t = term.base * call(Op::exp, term.linear), y = fresh_symbol("y");
  if (term.power > 0 && knowledge.signs(1 + t).zero) return {};
  return term.coefficient * substitute(weighted_by_index(pow(1 + y, n), y, term.power, 1), y, t) *
         call(Op::rgamma, n + 1);
}

}  // namespace

Expr closed_series(const LinearBinder& sum, const AssumptionContext& knowledge) {
  const Range range = Range::of(sum.domain);
  if (range.lo.is(Kind::infinity)) return {};
  const Expr count = range.is_bounded() ? range.hi - range.lo + 1 : Expr();
  const Expr k = fresh_symbol("k");
  const AssumptionContext inside =
      knowledge.inside(k, Range{0, infinity(1), false, true, true}.expr());
  const auto terms = expansion(sum.at(range.lo + k), k, inside);
  if (!terms) return {};
  Series series(count, knowledge);
  std::vector<Expr> binomial_sums;
  for (const BodyTerm& term : *terms) {
    if (!term.quadratic.is_zero()) return {};
    if (const Expr value = count ? binomial_sum(term, k, count - 1, knowledge) : Expr()) {
      binomial_sums.push_back(value);
      continue;
    }
    Denominator denominator;
    const auto absorbs = [&](const Expr& factor) { return denominator.absorb(factor, k, inside); };
    if (!std::ranges::all_of(term.others, absorbs) ||
        !series.add_term(term, std::move(denominator))) {
      return {};
    }
  }
  Expr value = series.total();
  if (value) value = value + add(std::move(binomial_sums));
  if (!value || !count || knowledge.signs(count).is_positive()) return value;
  return branch(less(0, count), value, 0);
}

}  // namespace lemmacert::identities
