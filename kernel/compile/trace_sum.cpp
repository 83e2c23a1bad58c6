#include "kernel/compile/trace_sum.h"

#include "arith/deadline.h"
#include "arith/quadrature/counts.h"
#include "arith/quadrature/series.h"
#include "identities/coefficients.h"
#include "identities/densities.h"
#include "identities/pieces.h"
#include "kernel/compile/trace_fallback.h"

namespace lemmacert::kernel {
namespace {

using arith::Value;
using language::Kind;
using language::Op;
using language::Range;

struct Traced {
  arith::Tape tape;
  std::vector<Value> parameters;
};

Traced trace_body(Tracer& tracer, const Expr& k, const Expr& body) {
  const Hoisted hoisted = hoist({&k, 1}, {&body, 1});
  return {hoisted.tape, tracer.trace(hoisted.parameters)};
}

/// f, for integer k, without the powers (-1)^(2jk) in it.
Expr without_even_signs(const Expr& f, const Expr& k) {
  return rewrite(f, [&](const Expr& e) {
    if (!e.is(Kind::pow) || e[0] != -1 || !e.depends_on(k)) return e;
    const std::optional<identities::Affine> line = identities::Affine::of(e[1], k);
    return line && (line->slope / 2).integer() ? pow(e[0], line->rest) : e;
  });
}

/// An alternating series is split by parity, so that each half has smooth terms.
Value trace_infinite_sum(Tracer& tracer, const Expr& f, const Expr& k, const Expr& lo) {
  const auto from = [&](const Expr& terms, const Expr& first) {
    const Traced body = trace_body(tracer, k, terms);
    return series(body.tape, tracer.trace(first), std::nullopt, body.parameters);
  };
  const Expr even = substitute(f, k, 2 * k), plain_even = without_even_signs(even, k);
  if (!lo.integer() || plain_even == even) return from(f, lo);
  const Value evens = from(plain_even, call(Op::ceil, lo / 2));
  return evens + from(without_even_signs(substitute(f, k, 2 * k + 1), k), call(Op::floor, lo / 2));
}

Value trace_sum(Tracer& tracer, const Expr& f, const Expr& k, const Range& range) {
  if (range.is_bounded()) {
    const Traced body = trace_body(tracer, k, f);
    const Value lo = tracer.trace(range.lo);
    return series(body.tape, lo, tracer.trace(range.hi), body.parameters);
  }
  if (range.lo == language::infinity(1) || range.hi == language::infinity(-1)) {
    return tracer.builder().zero();
  }
  if (!range.lo.is(Kind::infinity)) return trace_infinite_sum(tracer, f, k, range.lo);
  const Expr mirrored = substitute(f, k, -k);
  if (!range.hi.is(Kind::infinity)) return trace_infinite_sum(tracer, mirrored, k, -range.hi);
  const Value negative = trace_infinite_sum(tracer, mirrored, k, 1);
  return negative + trace_infinite_sum(tracer, f, k, 0);
}

Value trace_count(Tracer& tracer, const Expr& f, const Expr& k, const Expr& law) {
  const Traced body = trace_body(tracer, k, f);
  const std::vector<Value> given = tracer.trace(law.operands());
  return law.law() == language::DistributionKind::poisson
             ? poisson_expectation(body.tape, given[0], body.parameters)
             : binomial_expectation(body.tape, given[0], given[1], body.parameters);
}

Value trace_product(Tracer& tracer, const Expr& f, const Expr& k, const Range& range) {
  if (!range.is_bounded()) throw arith::Unsupported("no rule encloses an infinite product");
  const Traced body = trace_body(tracer, k, f);
  const Value lo = tracer.trace(range.lo);
  return product(body.tape, lo, tracer.trace(range.hi), body.parameters);
}

}  // namespace

Value trace_over_integers(Tracer& tracer, const Expr& binder) {
  const language::Binder parts = open(binder);
  const Expr &k = parts.variables[0], &domain = parts.domains[0], &f = parts.bodies[0];
  if (binder.is(Kind::sum)) return trace_sum(tracer, f, k, Range::of(domain));
  if (binder.is(Kind::product)) return trace_product(tracer, f, k, Range::of(domain));
  const Expr tame = identities::with_logs_of_terms(f);
  const auto sharp = [&](Tracer& t) { return trace_count(t, tame, k, domain); };
  const auto plain = [&](Tracer& t) { return trace_count(t, f, k, domain); };
  return tame == f ? plain(tracer) : trace_with_fallback(tracer, binder, sharp, plain);
}

}  // namespace lemmacert::kernel
