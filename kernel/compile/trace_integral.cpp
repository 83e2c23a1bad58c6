#include "kernel/compile/trace_integral.h"

#include "arith/quadrature/integral.h"
#include "identities/densities.h"
#include "identities/pieces.h"
#include "kernel/compile/trace_fallback.h"

namespace lemmacert::kernel {
namespace {

using arith::Value;
using identities::Density;
using identities::Piece;
using language::Kind;
using language::Range;

Value require(Tracer& tracer, const Expr& condition, Value value) {
  return arith::require(tracer.trace(condition), value);
}

/// The integral of f(x) against a density, as sums of integrals that the quadrature can take.
class Integrator {
 public:
  Integrator(Tracer& tracer, const Expr& x, const Density& density)
      : tracer_(tracer), x_(x), density_(density) {}

  /// Over a range whose ends are those of z. The scale may be 0.
  Value whole(const Expr& f, const Range& range) {
    return quadrature(substitute(f, x_, density_.shift + density_.scale * x_), x_, range, false);
  }

  /// Over a range whose ends are those of x.
  Value piece(const Piece& piece) {
    const Range& range = piece.range;
    const Value zero = tracer_.builder().zero();
    if (piece.body.is_zero() && piece.may_be_empty) return zero;
    const Value value = with_ends(piece.body, range);
    if (!piece.may_be_empty || !range.is_bounded()) return value;
    return select(tracer_.trace(less(range.lo, range.hi)), value, zero);
  }

 private:
  Expr standard(const Expr& end) const {
    return end.is(Kind::infinity) ? end : (end - density_.shift) / density_.scale;
  }

  bool is_singular(const Expr& f, const Expr& end, bool open) const {
    if (end.is(Kind::infinity)) return false;
    return identities::looks_singular_at(f, x_, end) ||
           (open && end.is_constant() && !substitute(f, x_, end).is_total());
  }

  /// A singular end is moved to 0, where floating point resolves it and terms cancel exactly.
  Value with_ends(const Expr& f, const Range& range) {
    const bool at_lo = is_singular(f, range.lo, range.lo_open);
    const bool at_hi = is_singular(f, range.hi, range.hi_open);
    if (!at_lo && !at_hi) return whole(f, {standard(range.lo), standard(range.hi)});
    Expr length =
        range.is_bounded() ? (range.hi - range.lo) / density_.scale : language::infinity(1);
    if (at_lo && at_hi) length = length / 2;
    const Value zero = tracer_.builder().zero();
    const Value left = at_lo ? from_end(f, range.lo, range.lo_open, 1, length) : zero;
    return left + (at_hi ? from_end(f, range.hi, range.hi_open, -1, length) : zero);
  }

  Value from_end(const Expr& f, const Expr& end, bool open, int direction, const Expr& length) {
    const Expr moved = identities::with_zeros_exposed(
        substitute(f, x_, end + direction * density_.scale * x_), x_);
    const Value value = quadrature(moved, standard(end) + direction * x_, {0, length}, true);
    return open ? value : require(tracer_, defined(substitute(moved, x_, 0)), value);
  }

  /// f and z are given in terms of the variable of integration, which reuses the symbol x.
  Value quadrature(const Expr& f, const Expr& z, const Range& range, bool open) {
    const Expr integrand =
        identities::merge_exponentials(f * substitute(density_.weight, x_, z), x_);
    const Hoisted body = hoist({&x_, 1}, {&integrand, 1});
    const auto end = [&](const Expr& e) {
      return e.is(Kind::infinity) ? std::nullopt : std::optional(tracer_.trace(e));
    };
    const arith::IntegralEnds ends{end(range.lo), end(range.hi), open, range.lo.is_constant(),
                                   range.hi.is_constant()};
    return integral(tracer_.builder(), body.tape, ends, tracer_.trace(body.parameters));
  }

  Tracer& tracer_;
  Expr x_;
  const Density& density_;
};

/// A formula that asks nothing of the cuts or of the scale, at the price of accuracy.
Value trace_plainly(Tracer& tracer, const Expr& f, const Expr& x, const Density& density) {
  Integrator integrator(tracer, x, density);
  if (density.point_mass.is_false()) return integrator.piece({density.support, f});
  const Value spread = integrator.whole(f, density.support);
  return select(tracer.trace(density.point_mass), tracer.trace(substitute(f, x, density.shift)),
                spread);
}

Value trace_pieces(Tracer& tracer, const identities::Pieces& pieces, const Expr& x,
                   const Density& density) {
  Integrator integrator(tracer, x, density);
  Value total = tracer.builder().zero();
  for (const Piece& piece : pieces.pieces) total = total + integrator.piece(piece);
  return require(tracer, language::conjunction({negation(density.point_mass), pieces.cuts_defined}),
                 total);
}

}  // namespace

Value trace_against_density(Tracer& tracer, const Expr& binder) {
  const language::Binder parts = open(binder);
  const Expr &x = parts.variables[0], &f = parts.bodies[0];
  const Density density = identities::density_of(parts.domains[0], x);
  const identities::Pieces pieces = identities::split_at_kinks(f, x, density.support);
  const auto sharp = [&](Tracer& t) { return trace_pieces(t, pieces, x, density); };
  const auto plain = [&](Tracer& t) { return trace_plainly(t, f, x, density); };
  const bool is_uncut = !pieces.pieces.empty() && pieces.pieces[0].body == f;
  const Value value = is_uncut ? plain(tracer) : trace_with_fallback(tracer, binder, sharp, plain);
  return require(tracer, density.valid, value);
}

}  // namespace lemmacert::kernel
