#include "identities/calculus/expansion.h"

#include <algorithm>
#include <map>

#include "arith/deadline.h"
#include "identities/coefficients.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr std::size_t max_products = 4000;
constexpr long max_power = 64;

/// Coefficients free of z, by the product of the factors that are not.
using Sum = std::map<Expr, Expr, ExprOrder>;

class Expander {
 public:
  explicit Expander(Expr z) : z_(std::move(z)) {}

  std::optional<Sum> operator()(const Expr& e) {
    if (!e.depends_on(z_)) return Sum{{1, e}};
    if (const auto found = known_.find(e); found != known_.end()) return found->second;
    arith::check_deadline();
    auto result = expand(e);
    return known_[e] = std::move(result);
  }

 private:
  static void accumulate(Sum& sum, const Expr& key, const Expr& coefficient) {
    const auto [entry, is_new] = sum.emplace(key, coefficient);
    if (!is_new) entry->second = entry->second + coefficient;
  }

  std::optional<Sum> product(const std::vector<Expr>& factors) {
    Sum total{{1, 1}};
    for (const Expr& factor : factors) {
      const auto part = (*this)(factor);
      if (!part || part->size() * total.size() > max_products) return std::nullopt;
      Sum next;
      for (const auto& [a, of_a] : total) {
        for (const auto& [b, of_b] : *part) accumulate(next, a * b, of_a * of_b);
      }
      total = std::move(next);
    }
    return total;
  }

  std::optional<Sum> expand(const Expr& e) {
    const auto exp = [](const Expr& u) { return call(Op::exp, u); };
    if (e.is(Kind::provided)) return (*this)(e[1]);
    if (e.is(Op::sinh)) return (*this)((exp(e[0]) - exp(-e[0])) / 2);
    if (e.is(Op::cosh)) return (*this)((exp(e[0]) + exp(-e[0])) / 2);
    if (e.is(Op::expm1)) return (*this)(exp(e[0]) - 1);
    if (e.is(Op::normal_pdf)) return (*this)(exp(-pow(e[0], 2) / 2) / call(Op::sqrt, 2 * pi()));
    if (e.is(Op::xlogx)) return (*this)(e[0] * branch(equal(e[0], 0), 0, call(Op::log, e[0])));
    if (e.is(Kind::mul)) return product(factors_of(e));
    if (e.is(Kind::pow) && e[1].integer() > 0 && e[1].integer() <= max_power) {
      return product(std::vector<Expr>(*e[1].integer(), e[0]));
    }
    if (!e.is(Kind::add)) return Sum{{e, 1}};
    Sum total;
    for (const Expr& term : e.operands()) {
      const auto part = (*this)(term);
      if (!part || total.size() > max_products) return std::nullopt;
      for (const auto& [key, coefficient] : *part) accumulate(total, key, coefficient);
    }
    return total;
  }

  Expr z_;
  ExprMap<std::optional<Sum>> known_;
};

bool absorb_exponential(BodyTerm& term, const Expr& exponent, const Expr& z) {
  auto c = polynomial_in(exponent, z, 2);
  if (!c) return false;
  c->resize(3, 0);
  term.coefficient = term.coefficient * call(Op::exp, (*c)[0]);
  term.linear = term.linear + (*c)[1];
  term.quadratic = term.quadratic + (*c)[2];
  return true;
}

// For an integer z >= 0, b^(c + m z) = b^c (b^m)^z if m is an integer and b != 0, or m and c are
// nonnegative integers.
bool absorb_power(BodyTerm& term, const Expr& b, const Expr& exponent, const Expr& z,
                  const AssumptionContext& inside) {
  if (const auto line = Affine::moving(exponent, z);
      line && line->slope.integer() && inside.is_integer(z) && !inside.signs(z).negative) {
    const auto& [m, c] = *line;
    if ((m.integer() > 0 && c.integer() >= 0) || !inside.signs(b).zero) {
      term.coefficient = term.coefficient * pow(b, c);
      term.base = term.base * pow(b, m);
      return true;
    }
  }
  return inside.signs(b).is_positive() && absorb_exponential(term, exponent * call(Op::log, b), z);
}

bool absorb(BodyTerm& term, const Expr& factor, const Expr& z, const AssumptionContext& inside) {
  const bool raised = factor.is(Kind::pow) && factor[1].integer();
  const Expr& u = raised ? factor[0] : factor;
  const long n = raised ? *factor[1].integer() : 1;
  if (u == z && n > 0 && n <= max_power) {
    term.power += n;
    return true;
  }
  if (u.is(Op::exp)) return absorb_exponential(term, n * u[0], z);
  return u.is(Kind::pow) && !u[0].depends_on(z) && absorb_power(term, u[0], n * u[1], z, inside);
}

}  // namespace

std::optional<std::vector<BodyTerm>> expansion(const Expr& body, const Expr& z,
                                               const AssumptionContext& inside) {
  const auto sum = Expander(z)(body);
  if (!sum) return std::nullopt;
  std::vector<BodyTerm> terms;
  for (const auto& [key, coefficient] : *sum) {
    if (split_coefficient(coefficient).first.is_zero()) continue;
    BodyTerm& term = terms.emplace_back();
    term.coefficient = coefficient;
    for (const Expr& factor : factors_of(key)) {
      if (factor != 1 && !absorb(term, factor, z, inside)) term.others.push_back(factor);
    }
  }
  return terms;
}

Expr cofactor(const BodyTerm& term, const Expr& z) {
  return mul({term.coefficient, pow(term.base, z), mul(term.others),
              call(Op::exp, term.linear * z + term.quadratic * pow(z, 2))});
}

}  // namespace lemmacert::identities
