#include "identities/binder_derivative.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/coefficients.h"
#include "identities/convergence.h"
#include "identities/derivative.h"
#include "identities/interval_domain.h"
#include "identities/kinks.h"
#include "identities/neighbourhood.h"
#include "identities/normal_form/assumption_context.h"
#include "identities/obligations.h"
#include "identities/root_derivative.h"

// Differentiating under an infinite sum, integral or expectation needs a bound on the new body that
// holds for all x near the point: integral(x^3 exp(-x^2 t); t in [0, inf)) is x, yet its body has
// derivative 0 at x = 0. So x is written nearby(x) there, and whoever shows the formula defined
// shows that bound. In a mixed derivative the variables must move independently, even at a point
// where they are equal, so each nests `nearby` to a depth of its own and none cancels another.

namespace lemmacert::identities {

using namespace language;

namespace {

using Derive = std::function<Expr(const Expr&)>;

std::vector<Expr> pieces_in(const Expr& body, const Expr& z) {
  std::vector<Expr> found = subexpressions(body, [&](const Expr& u) { return u.depends_on(z); });
  std::erase_if(found, [&](const Expr& u) {
    return !is_piecewise(u) || (u.is(Kind::branch) && !u[0].depends_on(z));
  });
  return found;
}

/// The expression at whose zero a piecewise node changes, if there is just one.
Expr border_of(const Expr& piece) {
  if (!piece.is(Kind::branch)) return switch_of(piece);
  return piece[0].is(Kind::equal) ? Expr() : switch_of(piece[0]);
}

/// The same node, switching on w, which equals border_of(piece).
Expr switched_on(const Expr& piece, const Expr& w) {
  if (piece.is(Op::abs) || piece.is(Op::sign)) return call(piece.op(), w);
  if (piece.is(Op::min)) return piece[1] + min(w, 0);
  if (piece.is(Op::max)) return piece[1] + max(w, 0);
  return branch(piece[0].is(Kind::less) ? less(w, 0) : less_equal(w, 0), piece[1], piece[2]);
}

/// A binder over one variable z, with body g.
class Rule {
 public:
  Rule(const Expr& e, Expr x, const Derive& d)
      : e_(e),
        binder_(open(e)),
        z_(binder_.variables[0]),
        domain_(binder_.domains[0]),
        g_(binder_.bodies[0]),
        x_(std::move(x)),
        d_(d),
        neighbourhood_(e) {}

  Expr of_sum() const {
    if (domain_.depends_on(x_)) throw arith::Unsupported("no derivative in the ends of a sum");
    const bool is_product = e_.is(Kind::product);
    Expr term = is_product ? slope_of_body(x_) / g_ : slope_of_body(x_);
    if (!Range::of(domain_).is_bounded() || !are_terms_defined_nearby()) term = widened(term);
    const Expr total = bind(Kind::sum, z_, domain_, term);
    return is_product ? e_ * total : total;
  }

  Expr of_integral() const {
    const Range range = Range::of(domain_);
    return add({through_body(), through(range.hi, [&] { return body_at(range.hi); }),
                through(range.lo, [&] { return -body_at(range.lo); })});
  }

  Expr of_expectation() const {
    const Expr& law = domain_;
    switch (law.law()) {
      case DistributionKind::normal: return of_normal();
      case DistributionKind::uniform:
        return add({through_body(),
                    through(law[0], [&] { return (e_ - body_at(law[0])) / (law[1] - law[0]); }),
                    through(law[1], [&] { return (body_at(law[1]) - e_) / (law[1] - law[0]); })});
      case DistributionKind::exponential:
        return through_body() + through(law[0], [&] { return mean(g_ * (1 / law[0] - z_)); });
      case DistributionKind::poisson:
        return through_body() + through(law[0], [&] { return mean(step(1)); });
      case DistributionKind::binomial:
        if (law[0].depends_on(x_)) throw arith::Unsupported("no derivative in a number of trials");
        return through_body() + through(law[1], [&] {
                 const Expr fewer = language::law(DistributionKind::binomial, {law[0] - 1, law[1]});
                 return provided(require_full_support(),
                                 law[0] * bind(Kind::expectation, z_, fewer, step(1)));
               });
      case DistributionKind::compound_poisson: return of_compound_poisson();
    }
    return {};
  }

 private:
  /// Otherwise the domains of several terms could leave x an isolated point, with no derivative.
  bool are_terms_defined_nearby() const {
    const AssumptionQuery nothing;
    return is_domain_open(g_, x_, AssumptionContext(nothing).inside(z_, domain_));
  }

  /// Leibniz's rule forgets that the ends of an inner integral must stay in order. Edges of that
  /// kind could also leave the variable isolated, so they are kept.
  Expr slope_of_body(const Expr& variable) const {
    const auto moves = [&](const Expr& u) { return u.depends_on(variable); };
    const auto has_moving_end = [&](const Expr& u) {
      return u.is(Kind::integral) && moves(u.domains()[0]);
    };
    std::vector<Expr> edges;
    if (std::ranges::any_of(subexpressions(g_, moves), has_moving_end)) {
      for (const Obligation& obligation : obligations(g_)) {
        if (obligation.condition.is(Kind::less_equal) && moves(obligation.condition))
          edges.push_back(as_condition(obligation));
      }
    }
    return provided(conjunction(std::move(edges)), derivative(g_, variable));
  }

  /// The part of the chain rule that goes through a parameter of the domain.
  Expr through(const Expr& parameter, const std::function<Expr()>& partial) const {
    if (!parameter.depends_on(x_)) return 0;
    const Expr slope = d_(parameter);
    return slope.is_zero() ? slope : slope * partial();
  }

  Expr through_body() const {
    if (!g_.depends_on(x_)) return 0;
    const Expr slope = slope_of_body(x_);
    if (e_.is(Kind::expectation)) return mean(slope);
    return bind(e_.kind(), z_, domain_, widened(slope));
  }

  Expr widened(const Expr& body) const {
    return g_.depends_on(x_) ? neighbourhood_.with_moving(body, x_) : body;
  }

  /// The mean of a new body. Unless its form and that of g show that they converge whatever the
  /// law's parameters are, it is taken on a neighbourhood of those that move.
  Expr mean(const Expr& body) const {
    Expr plain = bind(Kind::expectation, z_, domain_, widened(body));
    if (!domain_.depends_on(x_) || (converges_always(e_) && converges_always(plain))) return plain;
    return bind(Kind::expectation, z_, neighbourhood_.widen_parameters(domain_, x_), widened(body));
  }

  static bool converges_always(const Expr& mean) {
    if (!mean.is(Kind::expectation)) return true;
    const auto needs = convergence(mean);
    return needs && needs->assumptions.empty();
  }

  /// For a binomial law. As p leaves 0 or 1, the body is read at every count.
  Expr require_full_support() const {
    if (converges_always(e_)) return truth(true);
    const Expr &p = domain_[1], counts = Range{0, domain_[0], false, false, true}.expr();
    return disjunction(
        {conjunction({less(0, p), less(p, 1)}), defined(bind(Kind::sum, z_, counts, widened(g_)))});
  }

  Expr step(const Expr& jump) const { return substitute(g_, z_, z_ + jump) - g_; }

  /// The body at an end of its range, defined only if the body is continuous there.
  Expr body_at(const Expr& end) const {
    std::vector<Expr> continuous;
    for (const Expr& variable : {z_, x_}) {
      if (!is_continuous_in(g_, variable)) continuous.push_back(defined(derivative(g_, variable)));
    }
    return substitute(provided(conjunction(std::move(continuous)), g_), z_, end);
  }

  // The density solves the heat equation: d/dm E g = E g' and d/dv E g = E g''/2, down to v = 0.
  // Where g has kinks or jumps, the density is differentiated instead, which needs v > 0.
  Expr of_normal() const {
    const Expr &m = domain_[0], &v = domain_[1];
    if (const Expr kink = find_moving_kink(binder_, x_)) return d_(with_fixed_kink(kink));
    const bool smooth = pieces_in(g_, z_).empty();
    const auto by_mean = [&] { return smooth ? mean(slope_of_body(z_)) : mean(g_ * (z_ - m)) / v; };
    const auto by_variance = [&] {
      if (smooth) return mean(derivative(slope_of_body(z_), z_)) / 2;
      return mean(g_ * (pow(z_ - m, 2) - v)) * pow(v, -2) / 2;
    };
    return add({through_body(), through(m, by_mean), through(v, by_variance)});
  }

  /// The same mean over w = kink = a + b z.
  Expr with_fixed_kink(const Expr& kink) const {
    const auto line = polynomial_in(without_nearby(kink), z_, 1);
    const Expr &a = (*line)[0], &b = (*line)[1];
    const Expr w = fresh_symbol("w");
    const Expr body = rewrite(g_, [&](const Expr& u) {
      return is_piecewise(u) && border_of(u) == kink ? switched_on(u, w) : u;
    });
    const Expr law =
        language::law(DistributionKind::normal, {a + b * domain_[0], pow(b, 2) * domain_[1]});
    return provided(negation(equal(b, 0)),
                    bind(Kind::expectation, w, law, substitute(body, z_, (w - a) / b)));
  }

  // For a Poisson count k of mean r, d/dr E h(k) = E[h(k + 1) - h(k)] and E k h(k) = r E h(k + 1).
  Expr of_compound_poisson() const {
    const std::size_t n = domain_.operands().size() / 2;
    std::vector<Expr> terms{through_body()};
    for (std::size_t i = 0; i < n; ++i) {
      const Expr &rate = domain_[i], &jump = domain_[n + i];
      terms.push_back(through(rate, [&] { return mean(step(jump)); }));
      terms.push_back(through(jump, [&] {
        if (!pieces_in(g_, z_).empty())
          throw arith::Unsupported("no derivative in a jump across a kink");
        return rate * mean(substitute(slope_of_body(z_), z_, z_ + jump));
      }));
    }
    return add(std::move(terms));
  }

  Expr e_;
  Binder binder_;
  Expr z_, domain_, g_, x_;
  const Derive& d_;
  Neighbourhood neighbourhood_;
};

}  // namespace

Expr find_moving_kink(const Binder& binder, const Expr& x) {
  const Expr &z = binder.variables[0], &law = binder.domains[0], &body = binder.bodies[0];
  if (!law.is(Kind::law) || law.law() != DistributionKind::normal || body.has_binder()) return {};
  const std::vector<Expr> pieces = pieces_in(body, z);
  if (pieces.empty()) return {};
  const Expr kink = border_of(pieces[0]);
  const auto elsewhere = [&](const Expr& piece) { return border_of(piece) != kink; };
  if (!kink || !kink.depends_on(x) || std::ranges::any_of(pieces, elsewhere)) return {};
  const auto line = polynomial_in(without_nearby(kink), z, 1);
  return line && line->size() == 2 ? kink : Expr();
}

Expr binder_derivative(const Expr& e, const Expr& x, const Derive& d) {
  switch (e.kind()) {
    case Kind::sum:
    case Kind::product: return Rule(e, x, d).of_sum();
    case Kind::integral: return Rule(e, x, d).of_integral();
    case Kind::expectation: return Rule(e, x, d).of_expectation();
    case Kind::component: return root_derivative(e, x);
    default: throw arith::Unsupported("no rule for the derivative of a minimum or maximum");
  }
}

}  // namespace lemmacert::identities
