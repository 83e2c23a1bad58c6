// E g(X) for a normal X that spreads out or moves away. Some derivative h of g, the d-th, decays at
// both ends, and then with P the polynomial that g approaches at -infinity,
//     g(x) = P(x) + the integral of h(y) max(x - y, 0)^(d - 1) / (d - 1)! over y.

#include "identities/series/gaussian_asymptotics.h"

#include <algorithm>
#include <map>
#include <utility>

#include "arith/deadline.h"
#include "identities/calculus/antiderivative.h"
#include "identities/calculus/expansion.h"
#include "identities/coefficients.h"
#include "identities/derivative.h"
#include "identities/series/leading.h"

namespace lemmacert::identities::series {

using namespace language;

namespace {

constexpr int max_derivative = 5;
constexpr int max_closed_moment = 8;

/// Mean and variance, which may depend on u.
struct Normal {
  Expr m, v;
};

Expr unguarded(const Expr& e) { return e.is(Kind::provided) ? e[1] : e; }

/// The terms of a body in x, each as its factor that is free of x and the rest.
std::vector<std::pair<Expr, Expr>> multiplied_out(const Expr& body, const QueryCache& queries) {
  const Expr& x = queries.argument;
  const auto terms = expansion(body, x, AssumptionContext(queries.facts()));
  if (!terms) throw arith::Unsupported("the body of an expectation is too long");
  std::vector<std::pair<Expr, Expr>> result;
  for (BodyTerm term : *terms) {
    const Expr coefficient = std::exchange(term.coefficient, 1);
    result.emplace_back(coefficient, raised(x, term.power) * cofactor(term, x));
  }
  return result;
}

bool is_unbounded(Expander& expand, const Expr& e) {
  const Model large = parts_of(expand.context, expand(e)).large;
  if (!large.empty() && large[0].is_remainder) throw TooFewTerms();
  return !large.empty();
}

/// E P(X), for P with these coefficients.
Expr polynomial_mean(const std::vector<Expr>& p, const Normal& law) {
  Expr before = 0, moment = 1, total = 0;
  for (int k = 0; k < std::ssize(p); ++k) {
    total = total + p[k] * moment;
    before = std::exchange(moment, law.m * moment + k * law.v * before);
  }
  return total;
}

/// J_k(0), where J_0 is the normal density, J_k' = J_(k-1), and J_k vanishes at -infinity.
Expr integrated_density(int k) {
  if (k == 0) return 1 / call(Op::sqrt, 2 * pi());
  if (k == 1) return Rational(1, 2);
  return k > 0 ? integrated_density(k - 2) / (k - 1) : (k + 1) * integrated_density(k + 2);
}

/// A function g of QueryCache::argument that is free of u.
class Body {
 public:
  Body(Expander& expand, Expr g)
      : expand_(expand), context_(expand.context), queries_(context_.queries), g_(std::move(g)) {}

  Model mean(const Normal& law) {
    context_.require(defined_everywhere(g_));
    if (!is_unbounded(expand_, law.m)) return spreading(law);
    const std::optional<int> side = expand_.known_sign(law.m);
    if (!side) throw arith::Unsupported("the sign of a large mean is not known");
    if (is_unbounded(expand_, law.v)) {
      const Parts ratio = parts_of(context_, expand_(law.m / law.v));
      if (ratio.large.empty() && !is_unbounded(expand_, law.m - ratio.constant * law.v)) {
        try {
          return tilted(law, ratio.constant, *side);
        } catch (const arith::Unsupported&) {
          // The cruder bound may still do.
        }
      }
    }
    return receding(law, *side);
  }

 private:
  // Bound. With s^2 the variance, E g(X) = E P(X) + s^(d - 1) times the integral of
  // h(y) J_d((m - y) / s), for d = 0 too. Expand J_d about 0 up to an order n with n - d even.
  // An even derivative of the density is largest at 0, since its Fourier transform has one sign.
  // Minkowski's inequality bounds the integral of |h| |m - y|^n.
  Model spreading(const Normal& law) {
    find_decaying_derivative(0);
    const int n = d_ + 2 * context_.terms;
    const auto weight = [&](int j) { return integrated_density(d_ - j) / Rational::factorial(j); };
    const auto spread = [&](int j) { return pow(law.v, Rational(d_ - 1 - j, 2)); };
    const auto norm = [&](int j) {
      return pow(absolute_integral(h_ * pow(x(), j)), Rational(1, n));
    };
    const Expr distance = call(Op::abs, range_of(context_, expand_(law.m)));
    const Expr bound = weight(n) * pow(distance * norm(0) + norm(n), n);

    std::vector<Expr> terms{polynomial_mean(asymptote(-1), law)}, moments;
    for (int j = 0; j < n - 1; ++j) moments.push_back(moment(j));
    for (int j = 0; j < n - 1; ++j) {
      std::vector<Expr> about_mean;
      for (int i = 0; i <= j; ++i) {
        const Rational binomial =
            Rational::factorial(j) / Rational::factorial(i) / Rational::factorial(j - i);
        about_mean.push_back(
            times((i % 2 == 0 ? binomial : -binomial) * moments[i], raised(law.m, j - i)));
      }
      terms.push_back(times(times(weight(j), plus(std::move(about_mean))), spread(j)));
    }
    return sum(context_, expand_(plus(std::move(terms))), error(spread(n), bound));
  }

  // With m = m0 + k v, the density is exp(k x - k m0 - k^2 v / 2) times that of mean m0.
  Model tilted(const Normal& law, const Expr& k, int side) {
    find_decaying_derivative(0);
    const std::vector<Expr> p = asymptote(side);
    Expr rest = g_;
    for (int i = 0; i < std::ssize(p); ++i) rest = rest - p[i] * pow(x(), i);
    const Normal near{law.m - k * law.v, law.v};
    const Model mean = Body(expand_, rest * call(Op::exp, k * x())).spreading(near);
    const Model weight = expand_(call(Op::exp, -k * near.m - k * k * law.v / 2));
    return sum(context_, expand_(polynomial_mean(p, law)), product(context_, weight, mean));
  }

  // Bound. Take the side to be +infinity, with P the asymptote there. For t, k > 0,
  // t^(d - 1) / (d - 1)! <= exp(k t) / k^(d - 1). So |g - P| at x is at most exp(-k x) / k^(d - 1)
  // times the integral of |h(y)| exp(k y), and E exp(-k X) = exp(k^2 v / 2 - k m).
  Model receding(const Normal& law, int side) {
    find_decaying_derivative(1);
    for (Rational k = 1; k >= Rational(1, 16); k /= 2) {
      const Expr weighted = h_ * call(Op::exp, side * k * x());
      if (!decays(weighted)) continue;
      const Expr size = call(Op::exp, k * k * law.v / 2 - side * k * law.m);
      return sum(context_, expand_(polynomial_mean(asymptote(side), law)),
                 error(size, k.pow(1 - d_) * absolute_integral(weighted)));
    }
    throw arith::Unsupported("the body of an expectation settles too slowly");
  }

  [[nodiscard]] const Expr& x() const { return queries_.argument; }

  Model error(const Expr& size, const Expr& bound) {
    return product(context_, expand_(size), bounded((2 * context_.new_slack() - 1) * bound));
  }

  /// The value of e, on condition that it has one.
  Expr checked(const Expr& e) {
    context_.require_defined(e);
    return unguarded(e);
  }

  [[nodiscard]] Expr over_the_line(const Expr& body) const {
    return bind(Kind::integral, x(), Range{infinity(-1), infinity(1)}.expr(), body);
  }

  [[nodiscard]] Expr defined_everywhere(const Expr& body) const {
    if (body.is_total()) return truth(true);
    return defined(bind(Kind::expectation, x(), law(DistributionKind::normal, {0, 1}), body));
  }

  /// At least the integral of |f|, by Cauchy-Schwarz against 1/(1 + x^2), which keeps it smooth.
  Expr absolute_integral(const Expr& f) {
    const Expr square = checked(over_the_line(pow(f, 2) * (1 + pow(x(), 2))));
    return call(Op::sqrt, pi() * call(Op::abs, square));
  }

  std::optional<Expr> limit_at(const Expr& f, int side) {
    const Expr near = substitute(f, x(), side / context_.u);
    const auto [found, is_new] = queries_.limits.try_emplace(near);
    if (is_new) found->second = limit(near, context_.u, queries_.facts());
    return found->second;
  }

  /// A guess at whether f decays faster than every power, with no cancellation that would hide it
  /// from quadrature. The integrals in the conditions settle it.
  bool decays(const Expr& f) {
    return std::ranges::all_of(multiplied_out(f, queries_), [&](const auto& term) {
      return std::ranges::all_of(std::array{1, -1}, [&](int side) {
        const auto end = limit_at(term.second * call(Op::exp, call(Op::sqrt, side * x())), side);
        return end && unguarded(*end).is_zero();
      });
    });
  }

  void find_decaying_derivative(int least) {
    Expr formula = g_;
    for (d_ = 0; d_ <= max_derivative; ++d_) {
      if (d_ > 0) {
        formula = queries_.taylor_coefficient(g_, x(), d_) * Rational::factorial(d_);
        context_.require(defined_everywhere(formula));
      }
      if (d_ < least) continue;
      if (decays(h_ = formula) || decays(h_ = simplify(formula, queries_.facts()))) return;
    }
    throw arith::Unsupported("no derivative of the body of an expectation decays");
  }

  /// The coefficients of P, the lowest first.
  std::vector<Expr> asymptote(int side) {
    std::vector<Expr> p(d_);
    Expr rest = g_;
    for (int k = d_ - 1; k >= 0; --k) {
      const std::optional<Expr> top = limit_at(rest * raised(x(), -k), side);
      if (!top) throw arith::Unsupported("no asymptote of the body of an expectation is found");
      p[k] = checked(*top);
      rest = rest - p[k] * pow(x(), k);
    }
    return p;
  }

  /// The integral of h x^j, which is known to converge. Low ones often cancel, so must be exact.
  Expr moment(int j) {
    const Expr f = h_ * raised(x(), j);
    if (queries_.is_zero(f + substitute(f, x(), -x()))) return 0;
    const auto [found, is_new] = queries_.integrals.try_emplace(f);
    if (is_new && tries_closed_form_ && j <= max_closed_moment) found->second = closed_form(f);
    tries_closed_form_ = found->second.has_value();
    return found->second ? checked(*found->second) : over_the_line(f);
  }

  std::optional<Expr> closed_form(const Expr& f) {
    const Expr primitive = guess_antiderivative(f, x(), AssumptionContext(queries_.facts()));
    if (!primitive) return std::nullopt;
    const Expr slope = derivative(primitive, x());
    const std::optional<Expr> hi = limit_at(primitive, 1), lo = limit_at(primitive, -1);
    if (!hi || !lo || !queries_.is_zero(slope - f)) return std::nullopt;
    return provided(conjunction({defined_everywhere(primitive), defined_everywhere(slope),
                                 defined(*hi), defined(*lo)}),
                    plus({unguarded(*hi), -unguarded(*lo)}));
  }

  Expander& expand_;
  Context& context_;
  QueryCache& queries_;
  Expr g_, h_;
  int d_ = 0;
  bool tries_closed_form_ = true;
};

/// The coefficients of an argument a + b z of a function in the body that moves with u; else of z.
std::vector<Expr> moving_argument(const Expr& body, const Expr& z, const Expr& u) {
  const auto has_both = [&](const Expr& e) {
    return e.depends_on(z) && e.depends_on(u) && !e.is_binder() && !e.is(Kind::branch);
  };
  for (const Expr& part : subexpressions(body, has_both)) {
    if (!part.is(Kind::function)) continue;
    const auto line = polynomial_in(part[0], z, 1);
    if (line && line->size() == 2) return *line;
  }
  return {0, 1};
}

/// The body as a sum of functions of x, each under the factor that holds u.
std::map<Expr, Expr, ExprOrder> separated(Context& context, const Expr& body, const Expr& x) {
  const Expr tidy = rewrite(body, [&](const Expr& e) {
    if (!e.is(Kind::function) || !e.depends_on(x) || !e.depends_on(context.u)) return e;
    return map_operands(e, [&](const Expr& a) { return simplify(a, context.queries.facts()); });
  });
  if (!tidy.depends_on(context.u)) return {{1, tidy}};
  std::map<Expr, Expr, ExprOrder> parts;
  for (const auto& [coefficient, g] : multiplied_out(tidy, context.queries)) {
    if (g.depends_on(context.u))
      throw arith::Unsupported("the body of an expectation moves with u");
    std::vector<Expr> outside, inside{g};
    for (const Expr& factor : factors_of(coefficient)) {
      (factor.depends_on(context.u) ? outside : inside).push_back(factor);
    }
    Expr& part = parts.try_emplace(mul(std::move(outside)), 0).first->second;
    part = part + mul(std::move(inside));
  }
  return parts;
}

}  // namespace

std::optional<Model> expand_far_normal(Expander& expand, const Expr& e) {
  Context& context = expand.context;
  const Binder mean = open(e);
  const Expr &z = mean.variables[0], &x = context.queries.argument;
  const std::vector<Expr> line = moving_argument(mean.bodies[0], z, context.u);
  const Expr &a = line[0], &b = line[1];
  const Normal law{a + b * mean.domains[0][0], pow(b, 2) * mean.domains[0][1]};
  if (!is_unbounded(expand, law.m) && !is_unbounded(expand, law.v)) return std::nullopt;
  if (b != 1 || is_unbounded(expand, law.v)) context.require(less(0, expand.sign_of(law.v)));
  Model total;
  for (const auto& [factor, g] :
       separated(context, substitute(mean.bodies[0], z, (x - a) / b), x)) {
    total = sum(context, total, product(context, expand(factor), Body(expand, g).mean(law)));
  }
  return total;
}

}  // namespace lemmacert::identities::series
