#include "identities/derivative.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/binder_derivative.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

using namespace language;

namespace {

Expr differs(const Expr& a, const Expr& b) { return negation(equal(a, b)); }

/// The derivative of the function e of one operand, in that operand.
Expr outer_derivative(const Expr& e) {
  const Expr& u = e[0];
  const auto inverse_root = [](const Expr& v) { return 1 / call(Op::sqrt, v); };
  const auto erf_slope = [] { return 2 / call(Op::sqrt, pi()); };
  switch (e.op()) {
    case Op::sqrt: return Expr(Rational(1, 2)) / e;
    case Op::exp:
    case Op::expm1: return call(Op::exp, u);
    case Op::log: return 1 / u;
    case Op::log1p: return 1 / (1 + u);
    case Op::log2: return 1 / u / call(Op::log, 2);
    case Op::xlogx: return call(Op::log, u) + 1;
    case Op::sin: return call(Op::cos, u);
    case Op::cos: return -call(Op::sin, u);
    case Op::tan: return 1 + pow(e, 2);
    case Op::asin: return inverse_root(1 - pow(u, 2));
    case Op::acos: return -inverse_root(1 - pow(u, 2));
    case Op::atan: return 1 / (1 + pow(u, 2));
    case Op::sinh: return call(Op::cosh, u);
    case Op::cosh: return call(Op::sinh, u);
    case Op::tanh: return pow(call(Op::sech, u), 2);
    case Op::sech: return -e * call(Op::tanh, u);
    case Op::asinh: return inverse_root(1 + pow(u, 2));
    case Op::acosh: return inverse_root(pow(u, 2) - 1);
    case Op::atanh: return 1 / (1 - pow(u, 2));
    case Op::erf: return erf_slope() * call(Op::exp, -pow(u, 2));
    case Op::erfc: return -erf_slope() * call(Op::exp, -pow(u, 2));
    case Op::erfcx: return 2 * u * e - erf_slope();
    case Op::erfinv: return call(Op::sqrt, pi()) / 2 * call(Op::exp, pow(e, 2));
    case Op::normal_pdf: return -u * e;
    case Op::normal_cdf: return call(Op::normal_pdf, u);
    case Op::normal_quantile: return 1 / call(Op::normal_pdf, e);
    case Op::gamma: return e * call(Op::digamma, u);
    case Op::rgamma: return -e * call(Op::digamma, u);
    case Op::lgamma: return call(Op::digamma, u);
    case Op::digamma: return call(Op::polygamma, u, 1);
    case Op::polygamma: return call(Op::polygamma, u, e.index() + 1);
    case Op::abs: return provided(differs(u, 0), call(Op::sign, u));
    case Op::sign: return provided(differs(u, 0), 0);
    case Op::floor:
    case Op::ceil: return provided(differs(e, u), 0);
    case Op::nearby: return 1;
    default: throw arith::Unsupported("no rule for the derivative of " + std::string(name(e.op())));
  }
}

class Differentiator {
 public:
  explicit Differentiator(Expr x) : x_(std::move(x)) {}

  Expr operator()(const Expr& e) {
    if (!e.depends_on(x_)) return 0;
    if (const auto found = known_.find(e); found != known_.end()) return found->second;
    arith::check_deadline();
    const Expr result = differentiate(e);
    return known_[e] = result;
  }

 private:
  Expr differentiate(const Expr& e) {
    Differentiator& d = *this;
    switch (e.kind()) {
      case Kind::symbol: return 1;
      case Kind::add: {
        std::vector<Expr> terms;
        for (const Expr& term : e.operands()) terms.push_back(d(term));
        return add(std::move(terms));
      }
      case Kind::mul: return of_product(e.operands());
      case Kind::pow: return of_power(e);
      case Kind::function: return of_function(e);
      case Kind::branch: return provided(steady(e[0]), branch(e[0], d(e[1]), d(e[2])));
      case Kind::provided: return provided(e[0], d(e[1]));
      default: return binder_derivative(e, x_, std::ref(d));
    }
  }

  /// factor times the derivative of u, which does not ask that factor be defined if u is constant.
  Expr chain(const Expr& factor, const Expr& u) {
    const Expr slope = (*this)(u);
    if (slope.is_zero()) return 0;
    if (!factor.number()) return factor * slope;
    std::vector<Expr> terms = terms_of(slope);
    for (Expr& term : terms) term = factor * term;
    return add(std::move(terms));
  }

  // Long products are halved, which keeps the work near linear.
  Expr of_product(std::span<const Expr> factors) {
    if (factors.size() > 8) {
      const auto left = factors.first(factors.size() / 2), right = factors.subspan(left.size());
      const Expr a = mul({left.begin(), left.end()}), b = mul({right.begin(), right.end()});
      return chain(a, b) + chain(b, a);
    }
    std::vector<Expr> terms;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      if (!factors[i].depends_on(x_)) continue;
      std::vector<Expr> others(factors.begin(), factors.end());
      others.erase(others.begin() + static_cast<long>(i));
      terms.push_back(chain(mul(std::move(others)), factors[i]));
    }
    return add(std::move(terms));
  }

  Expr of_power(const Expr& e) {
    const Expr &base = e[0], &exponent = e[1];
    Expr through_base = chain(exponent * pow(base, exponent - 1), base);
    if (!exponent.depends_on(x_)) return through_base;
    return through_base + chain(e * call(Op::log, base), exponent);
  }

  Expr of_function(const Expr& e) {
    if (e.is(Op::min) || e.is(Op::max)) {
      return (*this)(branch(e.is(Op::min) ? less(e[0], e[1]) : less(e[1], e[0]), e[0], e[1]));
    }
    if (e.is(Op::log) && e[0].is(Op::cosh)) return chain(call(Op::tanh, e[0][0]), e[0][0]);
    return chain(outer_derivative(e), e[0]);
  }

  /// A condition under which `condition` keeps its value near x.
  Expr steady(const Expr& condition) {
    if (!condition.depends_on(x_)) return truth(true);
    switch (condition.kind()) {
      case Kind::less:
      case Kind::less_equal:
      case Kind::equal: {
        const Expr gap = condition[0] - condition[1];
        // An extremum may be continuous only because it has no value on either side.
        const bool is_plain = is_continuous_in(gap, x_) && !gap.contains(Kind::minimum) &&
                              !gap.contains(Kind::maximum);
        return conjunction(
            {is_plain ? truth(true) : defined((*this)(gap)), differs(condition[0], condition[1])});
      }
      case Kind::negation: return steady(condition[0]);
      case Kind::provided: return steady(condition[1]);
      case Kind::conjunction:
      case Kind::disjunction: {
        const auto parts = condition.operands();
        const std::vector<Expr> rest(parts.begin() + 1, parts.end());
        const bool all = condition.is(Kind::conjunction);
        const Expr settled = all ? negation(parts[0]) : parts[0];
        return conjunction(
            {steady(parts[0]),
             disjunction({settled, steady(all ? conjunction(rest) : disjunction(rest))})});
      }
      default: throw arith::Unsupported("no rule for a derivative across this condition");
    }
  }

  Expr x_;
  ExprMap<Expr> known_;
};

}  // namespace

Expr derivative(const Expr& f, const Expr& x) { return Differentiator(x)(f); }

}  // namespace lemmacert::identities
