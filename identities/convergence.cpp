#include "identities/convergence.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/coefficients.h"
#include "identities/ratio.h"
#include "identities/signs.h"

namespace lemmacert::identities {

using namespace language;

namespace {

/// A bound on a function of the draws z, for some constants C and c > 0.
enum class Rate {
  rapid_decay,  ///< Below every exp(-c |z|).
  decay,        ///< C exp(-c |z|)
  power,        ///< C (1 + |z|)^degree
  exponential,  ///< C exp(c |z|)
  wild,         ///< Bounded on bounded sets.
  unknown,      ///< Perhaps not even defined.
};

struct Bound {
  Rate rate = Rate::power;
  Rational degree = 0;

  friend auto operator<=>(const Bound&, const Bound&) = default;
};

const Bound bounded{}, linear{Rate::power, 1}, exponential{Rate::exponential}, wild{Rate::wild},
    unknown{Rate::unknown};

Bound operator*(const Bound& a, const Bound& b) {
  if (a.rate == Rate::power && b.rate == Rate::power) return {Rate::power, a.degree + b.degree};
  const auto [least, most] = std::minmax(a.rate, b.rate);
  if (most >= Rate::wild) return {most};
  return {least == Rate::rapid_decay || most <= Rate::power ? least : most};
}

/// For a positive exponent.
Bound raised(const Bound& a, const Rational& exponent) { return {a.rate, a.degree * exponent}; }

/// Bounds log(1 + u). A logarithm is below every power; 1/16 is one of them.
Bound logarithm(const Bound& u) {
  if (u <= bounded) return bounded;
  if (u.rate == Rate::power) return {Rate::power, Rational(1, 16)};
  return u == exponential ? linear : u;
}

/// Bounds exp(|u|).
Bound exponentiated(const Bound& u) {
  if (u <= bounded) return bounded;
  return u <= linear ? exponential : std::max(u, wild);
}

struct RandomVariable {
  Expr symbol;
  bool nonnegative = false;
  bool integer = false;
  /// Whether exponential growth would be of no use, so that it is worth assuming more.
  bool needs_decay = false;
  /// Whether to assume that r is in (-1, 1), for a power r^z with a parameter r.
  bool is_geometric = false;
};

class Analysis {
 public:
  Analysis(std::vector<RandomVariable> draws, Convergence& needs)
      : draws_(std::move(draws)), needs_(needs) {
    for (const RandomVariable& draw : draws_)
      signs_.assume(draw.symbol, {!draw.nonnegative, true, true});
  }

  /// Bounds |e|.
  Bound size(const Expr& e) {
    if (const auto found = sizes_.find(e); found != sizes_.end()) return found->second;
    arith::check_deadline();
    const Bound bound = varies(e) ? size_of_varying(e) : parameter(e);
    return sizes_[e] = bound;
  }

 private:
  [[nodiscard]] bool varies(const Expr& e) const {
    return std::ranges::any_of(draws_,
                               [&](const RandomVariable& d) { return e.depends_on(d.symbol); });
  }

  Bound parameter(const Expr& e) {
    needs_.parameters.push_back(e);
    return bounded;
  }

  void assume(const Expr& condition) {
    if (!condition.is_true()) needs_.assumptions.push_back(condition);
  }

  /// Decay in one draw is not decay in several.
  [[nodiscard]] Bound in_one_draw(const Bound& bound) const {
    return draws_.size() == 1 ? bound : bounded;
  }

  [[nodiscard]] std::optional<std::vector<Expr>> coefficients(const Expr& e, int degree) const {
    return draws_.size() == 1 ? polynomial_in(e, draws_[0].symbol, degree) : std::nullopt;
  }

  /// Whether |e| grows at least like |z|.
  bool is_steep(const Expr& e) {
    if (e.is(Op::abs)) return is_steep(e[0]);
    const auto line = coefficients(e, 1);
    return line && line->size() == 2 && !signs_(line->back()).zero;
  }

  Bound size_of_varying(const Expr& e) {
    switch (e.kind()) {
      case Kind::symbol: return linear;
      case Kind::add: return largest(e.operands());
      case Kind::mul: {
        Bound product = bounded;
        for (const Expr& factor : e.operands()) product = product * size(factor);
        return product;
      }
      case Kind::pow: return size_of_power(e[0], e[1]);
      case Kind::function: return size_of_function(e);
      case Kind::branch: return size_of_branch(e);
      case Kind::provided:
        if (varies(e[0])) return unknown;
        parameter(provided(e[0], 0));
        return size(e[1]);
      case Kind::less:
      case Kind::less_equal:
      case Kind::equal:
      case Kind::negation:
      case Kind::conjunction:
      case Kind::disjunction: return largest(e.operands()) == unknown ? unknown : bounded;
      case Kind::expectation: return size_of_expectation(open(e));
      default: return unknown;
    }
  }

  Bound largest(std::span<const Expr> parts) {
    Bound most{Rate::rapid_decay};
    for (const Expr& part : parts) most = std::max(most, size(part));
    return most;
  }

  // A parameter that only one branch needs must not become an obligation.
  Bound size_of_branch(const Expr& e) {
    const std::size_t before = needs_.parameters.size();
    const Bound most = largest(e.operands());
    const bool total =
        std::all_of(needs_.parameters.begin() + static_cast<long>(before), needs_.parameters.end(),
                    [](const Expr& part) { return part.is_total(); });
    return total ? most : unknown;
  }

  // For w normal, E |w|^d <= C (1 + |mean| + sd)^d and E exp(c |w|) <= 2 exp(c |mean| + c^2 v / 2).
  // For w Poisson, E w^d <= C (1 + mean)^d and E exp(c w) = exp(mean (e^c - 1)).
  Bound size_of_expectation(const Binder& inner) {
    const Expr& law = inner.domains[0];
    const bool counts = law.law() == DistributionKind::poisson;
    if (!counts && law.law() != DistributionKind::normal) return unknown;
    const Expr& spread = law.operands().back();
    if (!varies(spread)) {
      parameter(provided(less_equal(0, spread), 0));
    } else if (signs_(spread).negative) {
      return unknown;
    }
    const Bound scale = std::max(largest(law.operands()), linear);
    std::vector<RandomVariable> draws = draws_;
    draws.push_back({inner.variables[0], counts, counts});
    const Bound body = Analysis(std::move(draws), needs_).size(inner.bodies[0]);
    if (scale == unknown || body > exponential) return unknown;
    if (body <= bounded) return bounded;
    return body == exponential ? exponentiated(scale) : raised(scale, body.degree);
  }

  [[nodiscard]] bool is_integer(const Expr& e) const {
    if (e.is(Kind::add) || e.is(Kind::mul)) {
      return std::ranges::all_of(e.operands(), [&](const Expr& u) { return is_integer(u); });
    }
    return e.integer() || std::ranges::any_of(draws_, [&](const RandomVariable& d) {
             return d.integer && d.symbol == e;
           });
  }

  Bound size_of_power(const Expr& base, const Expr& exponent) {
    if (const Rational* n = exponent.number()) {
      if (n->sign() < 0) return raised(inverse(base, !n->is_integer()), -*n);
      if (!n->is_integer() && signs_(base).negative && inverse(base, true) == unknown) {
        return unknown;
      }
      return raised(size(base), *n);
    }
    if (base.number() && base.number()->sign() > 0) {
      return size_of_exp(exponent * call(Op::log, base));
    }
    if (is_integer(exponent) && !signs_(exponent).negative) {
      const auto line = draws_[0].is_geometric && !varies(base) && !base.is_constant()
                            ? coefficients(exponent, 1)
                            : std::nullopt;
      if (line && line->size() == 2 && line->back().integer().value_or(0) > 0 &&
          size(base) == bounded) {
        assume(less(-1, base));
        assume(less(base, 1));
        return {Rate::decay};
      }
      return exponentiated(size(exponent) * logarithm(size(base)));
    }
    return size_of_general_power(base, exponent);
  }

  /// Bounds both base^exponent and its inverse.
  Bound size_of_general_power(const Expr& base, const Expr& exponent) {
    return exponentiated(size(exponent) * logarithm(std::max(size(base), inverse(base, true))));
  }

  Bound size_of_exp(const Expr& u) {
    const Bound plain = exponentiated(size(u));
    if (plain == unknown) return unknown;
    if (const auto c = coefficients(u, 4)) {
      const Signs leading = signs_(c->back());
      if (c->size() == 2 && draws_[0].nonnegative &&
          (draws_[0].needs_decay ? leading.negative : leading.is_negative())) {
        assume(signs_.positive(-c->back()));
        return {Rate::decay};
      }
      if ((c->size() == 3 || c->size() == 5) && leading.negative) {
        assume(signs_.positive(-c->back()));
        return {Rate::rapid_decay};
      }
    }
    Bound above = bounded;
    for (const Expr& term : terms_of(u)) {
      if (signs_(term).positive) above = std::max(above, size(term));
    }
    return exponentiated(above);
  }

  Bound size_of_function(const Expr& e) {
    const Expr& u = e[0];
    Bound of_u = largest(e.operands());
    if (of_u == unknown) return unknown;
    switch (e.op()) {
      case Op::sin:
      case Op::cos:
      case Op::atan:
      case Op::tanh:
      case Op::erf:
      case Op::erfc:
      case Op::normal_cdf:
      case Op::sign: return bounded;
      case Op::sech: return is_steep(u) ? in_one_draw({Rate::decay}) : bounded;
      case Op::normal_pdf: return is_steep(u) ? in_one_draw({Rate::rapid_decay}) : bounded;
      case Op::abs:
      case Op::min:
      case Op::max: return of_u;
      case Op::nearby:
      case Op::floor:
      case Op::ceil: return std::max(of_u, bounded);
      case Op::sqrt: return size_of_power(u, Rational(1, 2));
      case Op::exp: return size_of_exp(u);
      case Op::expm1: return std::max(size_of_exp(u), bounded);
      case Op::sinh:
      case Op::cosh: return exponentiated(of_u);
      case Op::asinh: return logarithm(of_u);
      case Op::log:
      case Op::log2: return logarithm(std::max(of_u, inverse(u, true)));
      case Op::log1p: return logarithm(std::max(of_u, inverse(u + 1, true)));
      case Op::xlogx:
        if (signs_(u).negative && inverse(u, true) == unknown) return unknown;
        return std::max(of_u * logarithm(of_u), bounded);
      case Op::gamma: return inverse(u, true) == unknown ? unknown : wild;
      case Op::lgamma: return std::max(of_u * logarithm(of_u), logarithm(inverse(u, true)));
      case Op::rgamma: return size_of_rgamma(u);
      default: return unknown;
    }
  }

  Bound size_of_rgamma(const Expr& u) {
    if (signs_(u).negative) return wild;
    return is_steep(u) ? in_one_draw({Rate::rapid_decay}) : bounded;
  }

  /// Bounds 1/|e|, and shows e nonzero, or positive if asked.
  Bound inverse(const Expr& e, bool positive) {
    ExprMap<Bound>& known = inverses_[positive ? 1 : 0];
    if (const auto found = known.find(e); found != known.end()) return found->second;
    const Bound bound = size(e) == unknown ? unknown : inverse_of_defined(e, positive);
    return known[e] = bound;
  }

  Bound inverse_of_defined(const Expr& e, bool positive) {
    if (!varies(e)) {
      if (!positive) return parameter(1 / e);
      assume(signs_.positive(e));
      return bounded;
    }
    switch (e.kind()) {
      case Kind::add:
        for (const Expr& term : e.operands()) {
          if (!signs_(term).negative) continue;
          const Expr ratio = as_ratio(e, term, [&](const Expr& u) { return varies(u); });
          if (ratio) return inverse(ratio, positive);
        }
        return inverse_of_sum(e);
      case Kind::mul: {
        std::vector<Expr> fixed;
        Bound product = bounded;
        for (const Expr& factor : e.operands()) {
          if (varies(factor)) {
            product = product * inverse(factor, positive);
          } else {
            fixed.push_back(factor);
          }
        }
        return product * inverse(mul(std::move(fixed)), positive);
      }
      case Kind::pow: {
        const Rational* n = e[1].number();
        if (!n) return size_of_general_power(e[0], e[1]);
        const Bound of_base = inverse(e[0], positive || !n->is_integer());
        return n->sign() > 0 || of_base == unknown ? raised(of_base, n->abs())
                                                   : raised(size(e[0]), -*n);
      }
      case Kind::provided: return inverse(e[1], positive);
      case Kind::function: return inverse_of_function(e);
      default: return unknown;
    }
  }

  Bound inverse_of_function(const Expr& e) {
    const Expr& u = e[0];
    switch (e.op()) {
      case Op::abs: return inverse(u, false);
      case Op::exp: return size_of_exp(-u);
      case Op::cosh: return size(call(Op::sech, u));
      case Op::sech: return exponentiated(size(u));
      case Op::sqrt: return raised(inverse(u, true), Rational(1, 2));
      case Op::gamma: return inverse(u, true) == unknown ? unknown : size_of_rgamma(u);
      case Op::erfc:
      case Op::normal_pdf:
      case Op::normal_cdf: return exponentiated(raised(size(u), 2));
      default: return unknown;
    }
  }

  // A sum of nonnegative terms is at least each of them. With a positive one among them and a
  // power of the draw, it is at least a multiple of (1 + |z|) to that power.
  Bound inverse_of_sum(const Expr& e) {
    std::vector<Expr> fixed;
    std::vector<Expr> terms;
    for (const Expr& term : e.operands()) (varies(term) ? terms : fixed).push_back(term);
    if (!fixed.empty()) terms.push_back(add(std::move(fixed)));
    Bound least = unknown;
    Rational steepest = 0;
    for (const Expr& term : terms) {
      const Signs signs = signs_(term);
      if (!signs.negative && signs.zero && varies(term)) {
        const auto c = coefficients(term, 16);
        if (c && !signs_(c->back()).zero)
          steepest = std::max(steepest, Rational(std::ssize(*c) - 1));
        continue;
      }
      const Bound of_term = inverse(term, true);
      if (of_term == unknown) return unknown;
      least = std::min(least, of_term);
    }
    if (least == unknown || steepest.is_zero()) return least;
    return std::min(least, Bound{Rate::power, -steepest});
  }

  std::vector<RandomVariable> draws_;
  Convergence& needs_;
  SignReader signs_;
  ExprMap<Bound> sizes_;
  ExprMap<Bound> inverses_[2];
};

bool law_converges(const Binder& binder, Convergence& needs) {
  const DistributionKind law = binder.domains[0].law();
  const bool counts = law == DistributionKind::poisson || law == DistributionKind::binomial;
  const RandomVariable draw{binder.variables[0], counts || law == DistributionKind::exponential,
                            counts, law == DistributionKind::exponential};
  const Bound body = Analysis({draw}, needs).size(binder.bodies[0]);
  switch (law) {
    case DistributionKind::uniform:
    case DistributionKind::binomial: return body != unknown;
    case DistributionKind::exponential: return body < exponential;
    case DistributionKind::normal:
    case DistributionKind::poisson:
    case DistributionKind::compound_poisson: return body <= exponential;
  }
  std::unreachable();
}

bool range_converges(const Binder& binder, Convergence& needs) {
  const Range range = Range::of(binder.domains[0]);
  const Expr& z = binder.variables[0];
  const bool from_lo = range.lo.number() != nullptr;
  const bool from_hi = !from_lo && range.hi.number() != nullptr;
  // Counting from a known end gives the draw a sign.
  const Expr body =
      substitute(binder.bodies[0], z, from_lo ? range.lo + z : (from_hi ? range.hi - z : z));
  RandomVariable draw{z, from_lo || from_hi, range.integer, !range.is_bounded()};
  const Convergence before = needs;
  const Bound bound = Analysis({draw}, needs).size(body);
  if (range.is_bounded()) return bound != unknown;
  if (bound < Bound{Rate::power, -1}) return true;
  // Only now, since a series such as that of exp converges with no such assumption.
  needs = before;
  draw.is_geometric = draw.integer && draw.nonnegative;
  return draw.is_geometric && Analysis({draw}, needs).size(body) < Bound{Rate::power, -1};
}

}  // namespace

std::optional<Convergence> convergence(const Expr& binder) {
  const bool over_range = binder.is(Kind::sum) || binder.is(Kind::integral);
  if (!over_range && !binder.is(Kind::expectation)) return std::nullopt;
  Convergence needs;
  const Binder opened = open(binder);
  if (over_range ? range_converges(opened, needs) : law_converges(opened, needs)) return needs;
  return std::nullopt;
}

}  // namespace lemmacert::identities
