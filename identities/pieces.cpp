#include "identities/pieces.h"

#include <algorithm>
#include <unordered_set>

#include "identities/algebra.h"
#include "identities/coefficients.h"
#include "identities/kinks.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities {
namespace {

using language::Kind;
using language::Op;
using language::Range;

constexpr int max_cuts = 24;
/// Larger expressions are not taken apart, since that walks them as trees.
constexpr std::uint32_t max_polynomial_size = 1000;

/// The first part of e that depends on x and passes the test, inner ones first, outside binders.
template <class Test>
Expr find_part(const Expr& e, const Expr& x, Test& test,
               std::unordered_set<Expr, language::ExprHash>& seen) {
  if (!e.depends_on(x) || !seen.insert(e).second) return {};
  for (const Expr& operand : e.is_binder() ? e.domains() : e.operands()) {
    if (Expr found = find_part(operand, x, test, seen)) return found;
  }
  return test(e) ? e : Expr();
}

template <class Test>
Expr find_part(const Expr& e, const Expr& x, Test test) {
  std::unordered_set<Expr, language::ExprHash> seen;
  return find_part(e, x, test, seen);
}

const AssumptionQuery no_facts{[](const Expr&) { return false; }, {}};

/// Whether e is a polynomial in its symbols and in constants that have a value.
bool is_polynomial(const Expr& e) {
  if (e.is(Kind::add) || e.is(Kind::mul)) return std::ranges::all_of(e.operands(), is_polynomial);
  if (e.is(Kind::pow) && e[1].integer()) return *e[1].integer() > 0 && is_polynomial(e[0]);
  // The algebra would take the neighbourhood away from `nearby`.
  return e.is(Kind::symbol) || (e.is_constant() && e.is_total() && !has_nearby(e));
}

bool is_small_polynomial(const Expr& e) {
  return e.is(Kind::add) && e.tree_size() <= max_polynomial_size && is_polynomial(e);
}

bool vanishes_at(const Expr& e, const Expr& x, const Expr& point) {
  const Expr value = substitute(e, x, point);
  return split_coefficient(value).first.is_zero() ||
         (is_small_polynomial(value) && is_zero(value, no_facts));
}

class Splitter {
 public:
  Splitter(const Expr& f, const Expr& x, const Range& range) : x_(x) { split({range, f}); }

  std::vector<Piece> pieces;
  std::vector<Expr> conditions;

 private:
  void split(Piece piece) {
    const Range& range = piece.range;
    if (piece.may_be_empty && range.is_bounded()) {
      const Expr has_points = less(range.lo, range.hi);
      if (has_points.is_false()) return;
      piece.may_be_empty = !has_points.is_true();
    }
    std::optional<Affine> line;
    const Expr kink = cuts_ == max_cuts ? Expr() : find_part(piece.body, x_, [&](const Expr& e) {
      const Expr decider = switch_of(e);
      line = decider ? Affine::of(decider, x_) : std::nullopt;
      return line && !line->slope.is_zero();
    });
    if (!kink) return pieces.push_back(std::move(piece));

    ++cuts_;
    const Expr cut = -line->rest / line->slope;
    conditions.push_back(defined(cut));
    if (!piece.body.is_total()) {
      conditions.push_back(language::disjunction(
          {negation(range.contains(cut)), defined(substitute(piece.body, x_, cut))}));
    }
    const auto body_on = [&](const Expr& side) {
      return rewrite(piece.body, [&](const Expr& e) { return e == kink ? on_side(e, side) : e; });
    };
    // An end that the cut replaces is open. One that it may replace stays as it was.
    Range left = range, right = range;
    left.hi = range.hi.is(Kind::infinity) ? cut : min(range.hi, cut);
    left.hi_open = range.hi_open || left.hi == cut;
    right.lo = range.lo.is(Kind::infinity) ? cut : max(range.lo, cut);
    right.lo_open = range.lo_open || right.lo == cut;
    split({left, body_on(-line->slope), true});
    split({right, body_on(line->slope), true});
  }

  Expr x_;
  int cuts_ = 0;
};

}  // namespace

Pieces split_at_kinks(const Expr& f, const Expr& x, const Range& range) {
  Splitter splitter(f, x, range);
  if (range.is_bounded() && !f.is_total()) {
    // A range of one point is in no piece.
    splitter.conditions.push_back(
        language::disjunction({less(range.lo, range.hi), defined(substitute(f, x, range.lo))}));
  }
  return {std::move(splitter.pieces), language::conjunction(std::move(splitter.conditions))};
}

bool looks_singular_at(const Expr& f, const Expr& x, const Expr& point) {
  return static_cast<bool>(find_part(f, x, [&](const Expr& e) {
    const bool is_power = e.is(Kind::pow) && e[1].integer().value_or(-1) < 0;
    if (!is_power && !e.is(Kind::function)) return false;
    const auto reaches = [&](int edge) { return vanishes_at(e[0] - edge, x, point); };
    if (is_power) return e[0].depends_on(x) && reaches(0);
    switch (e.op()) {
      case Op::sqrt:
      case Op::log:
      case Op::log2:
      case Op::xlogx:
      case Op::gamma:
      case Op::lgamma:
      case Op::digamma: return reaches(0);
      case Op::normal_quantile: return reaches(0) || reaches(1);
      case Op::log1p:
      case Op::asin:
      case Op::acos:
      case Op::acosh:
      case Op::atanh:
      case Op::erfinv: return reaches(-1) || reaches(1);
      default: return false;
    }
  }));
}

Expr with_zeros_exposed(const Expr& f, const Expr& x) {
  return rewrite(f, [&](const Expr& e) {
    if (!e.depends_on(x) || !is_small_polynomial(e) || !vanishes_at(e, x, 0)) return e;
    const Expr factored = factor(e, no_facts);
    return factored.is_total() ? factored : e;
  });
}

}  // namespace lemmacert::identities
