#include "identities/densities.h"

#include <algorithm>
#include <stdexcept>

#include "identities/coefficients.h"

namespace lemmacert::identities {

namespace {

using language::Kind;
using language::Op;

bool is_exponential(const Expr& e) {
  if (e.is(Kind::mul) || e.is(Kind::add)) return std::ranges::any_of(e.operands(), is_exponential);
  return (e.is(Op::exp) && !e.is_constant()) || (e.is(Kind::pow) && !e[1].is_constant());
}

/// Defined only if all the terms and factors of e are positive. Nothing if one surely is not.
Expr log_by_parts(const Expr& e) {
  if (e.number() && e.number()->sign() <= 0) return {};
  if (e.is(Op::exp)) return e[0];
  if (!is_exponential(e)) return call(Op::log, e);
  if (e.is(Kind::pow)) {
    const Expr base = log_by_parts(e[0]);
    return base ? e[1] * base : base;
  }
  Expr total;
  for (const Expr& operand : e.operands()) {
    const Expr part = log_by_parts(operand);
    if (!part) return {};
    if (!total || e.is(Kind::mul)) {
      total = total ? total + part : part;
    } else {
      total = (total + part) / 2 + call(Op::log, Expr(2)) +
              call(Op::log, call(Op::cosh, (total - part) / 2));
    }
  }
  return total;
}

}  // namespace

Expr decay_rate(const Expr& f, const Expr& x) {
  for (const Expr& factor : factors_of(f)) {
    const std::optional<Affine> line =
        factor.is(Op::exp) ? Affine::moving(factor[0], x) : std::nullopt;
    if (line) return language::add({-line->slope});
  }
  return {};
}

Expr with_logs_of_terms(const Expr& f) {
  constexpr std::uint32_t max_size = 400;
  return rewrite(f, [](const Expr& e) {
    if (!e.is(Op::log) || e.tree_size() > max_size || !is_exponential(e[0])) return e;
    const Expr result = log_by_parts(e[0]);
    return result ? result : e;
  });
}

Density density_of(const Expr& domain, const Expr& x) {
  using language::DistributionKind;
  using language::infinity;
  using language::Range;
  if (domain.is(Kind::range)) {
    const Range range = Range::of(domain);
    if (range.is_bounded()) return {less_equal(0, range.hi - range.lo), range, 1};
    const auto is_end = [](const Expr& end, int sign) {
      return end.is(Kind::infinity) ? language::truth(end.index() == sign) : defined(end);
    };
    return {language::conjunction({is_end(range.lo, -1), is_end(range.hi, 1)}), range, 1};
  }
  switch (domain.law()) {
    case DistributionKind::normal: {
      const Expr& variance = domain[1];
      return {.valid = language::conjunction({defined(domain[0]), less_equal(0, variance)}),
              .support = {infinity(-1), infinity(1), true, true},
              .weight = call(Op::normal_pdf, x),
              .shift = domain[0],
              .scale = call(Op::sqrt, variance),
              .point_mass = negation(less(0, variance))};
    }
    case DistributionKind::uniform:
      return {less(0, domain[1] - domain[0]), {domain[0], domain[1]}, 1 / (domain[1] - domain[0])};
    case DistributionKind::exponential:
      return {.valid = less(0, domain[0]),
              .support = {0, infinity(1), false, true},
              .weight = call(Op::exp, -x),
              .scale = 1 / domain[0]};
    default: throw std::logic_error("a law without a density");
  }
}

Expr merge_exponentials(const Expr& f, const Expr& x) {
  std::vector<Expr> factors, exponents;
  for (const Expr& factor : factors_of(f)) {
    if (factor.is(Op::exp) && factor.depends_on(x)) {
      exponents.push_back(factor[0]);
    } else if (factor.is(Op::normal_pdf) && factor.depends_on(x)) {
      exponents.push_back(-pow(factor[0], 2) / 2);
      factors.push_back(call(Op::normal_pdf, Expr(0)));
    } else {
      factors.push_back(factor);
    }
  }
  if (exponents.size() < 2) return f;
  return mul(std::move(factors)) * call(Op::exp, add(std::move(exponents)));
}

}  // namespace lemmacert::identities
