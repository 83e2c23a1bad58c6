// Each attempt rewrites the binders in one way, adds up those with one range or law, and asks that
// each total have a closed form, or a body that is 0 or odd.

#include "identities/calculus/merge.h"

#include <algorithm>
#include <utility>

#include "identities/calculus/antiderivative.h"
#include "identities/calculus/combination.h"
#include "identities/calculus/rewrites.h"
#include "identities/calculus/transforms.h"
#include "identities/derivative.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr std::size_t max_terms = 64;
constexpr long max_peeled = 32;

/// The binder as two, cut where another range starts or ends; or null.
Expr cut(const LinearBinder& s, const Expr& point, const AssumptionContext& knowledge) {
  const Range range = Range::of(s.domain);
  if (point.is(Kind::infinity) || range.lo.is(Kind::infinity)) return {};
  const auto is_below = [&](const Expr& a, const Expr& b) {
    return b.is(Kind::infinity) ||
           (a != b && !knowledge.signs(b - a).negative && !cancels(b - a, knowledge));
  };
  if (!is_below(range.lo, point) || !is_below(point, range.hi)) return {};
  Range left = range, right = range;
  left.hi = right.lo = point;
  const Expr rest = bind(s.kind, s.z, right.expr(), s.body);
  if (!range.integer) return bind(s.kind, s.z, left.expr(), s.body) + rest;
  const auto count = (point - range.lo).integer();
  if (!count || *count > max_peeled) return {};
  std::vector<Expr> terms{rest};
  for (long k = 0; k < *count; ++k) terms.push_back(s.at(range.lo + k));
  return add(std::move(terms));
}

/// The binder cut at the ends of the other ranges of its kind.
Expr aligned(const Expr& binder, const std::vector<Expr>& all, const AssumptionContext& knowledge) {
  if (binder.is(Kind::expectation)) return binder;
  for (const Expr& other : all) {
    if (other.kind() != binder.kind()) continue;
    for (const Expr& end : other.domains()[0].operands()) {
      const Expr pieces = cut(LinearBinder::of(binder), end, knowledge);
      if (!pieces) continue;
      std::vector<Expr> terms = terms_of(pieces);
      for (Expr& term : terms) {
        if (term.kind() == binder.kind() && term != binder) term = aligned(term, all, knowledge);
      }
      return add(std::move(terms));
    }
  }
  return binder;
}

class Merger {
 public:
  Merger(const AssumptionContext& knowledge, int depth)
      : knowledge_(knowledge), transforms_(knowledge), depth_(depth) {}

  MergeResult run(const Combination& c) {
    using Way = std::function<Expr(const LinearBinder&)>;
    Transforms& t = transforms_;
    // Integration by parts covers what an antiderivative would find for a smooth normal mean.
    integrates_ = std::ranges::any_of(c.terms, [](const Combination::Term& term) {
      const LinearBinder s = LinearBinder::of(term.binder);
      return !s.has_law(DistributionKind::normal) ||
             std::ranges::any_of(s.varying_parts(), [](const Expr& u) {
               return is_piecewise(u) || u.is(Op::normal_cdf);
             });
    });
    const Way ways[] = {
        [&](const LinearBinder& s) { return s.expr(); },
        [&](const LinearBinder& s) { return t.by_parts(s).expr(); },
        [&](const LinearBinder& s) { return t.as_integrals(s); },
        [&](const LinearBinder& s) { return t.standardised(s).expr(); },
        [&](const LinearBinder& s) {
          return t.standardised(t.by_parts(t.in_own_variable(s))).expr();
        },
        [&](const LinearBinder& s) { return t.as_integrals(t.by_parts(s)); },
        [&](const LinearBinder& s) { return t.as_integrals(t.in_own_variable(t.by_parts(s))); },
        [&](const LinearBinder& s) {
          return (s.expr() == c.terms[0].binder ? t.exchanged(s) : s).expr();
        },
    };
    std::vector<Expr> tried;
    for (const Way& way : ways) {
      std::vector<Expr> terms{c.rest};
      for (const auto& [coefficient, binder] : c.terms) {
        terms.push_back(coefficient * way(LinearBinder::of(binder)));
      }
      const Expr e = add(std::move(terms));
      if (std::ranges::find(tried, e) != tried.end()) continue;
      tried.push_back(e);
      if (adds_up_to_zero(e)) return {true, {}};
    }
    return {by_fundamental_theorem(c) || telescopes(c), transforms_.may_vanish()};
  }

 private:
  /// The value of one merged binder, or null. Its body is left in normal form.
  Expr value_of(LinearBinder& s) const {
    const AssumptionContext inside = knowledge_.inside(s.z, s.domain);
    s.body = normalised(s.body, inside);
    if (s.body.is_zero()) return 0;
    if (Expr value = closed_form(s, knowledge_)) return value;
    if (const Expr even = even_part(s)) {
      const LinearBinder half = s.with_body(normalised(even, inside));
      if (half.body.is_zero()) return 0;
      if (Expr value = closed_form(half, knowledge_)) return value;
    }
    if (s.kind != Kind::integral || !integrates_) return {};
    const Range range = Range::of(s.domain);
    return range.lo_open && range.hi_open ? by_antiderivative(s, knowledge_) : Expr();
  }

  /// Splits c/scale into what has a closed form, and the merged binders that have none.
  std::pair<Expr, std::vector<LinearBinder>> evaluated(const Combination& c) const {
    std::vector<Expr> closed{c.rest};
    std::vector<LinearBinder> open;
    for (LinearBinder& group : c.merged(knowledge_)) {
      if (const Expr value = value_of(group)) {
        closed.push_back(value);
      } else {
        open.push_back(std::move(group));
      }
    }
    return {add(std::move(closed)), std::move(open)};
  }

  bool adds_up_to_zero(const Expr& e) const {
    const std::vector<Expr> all = evaluated_summations(e);
    ExprMap<Expr> pieces;
    for (const Expr& binder : all) pieces[binder] = aligned(binder, all, knowledge_);
    const auto c = Combination::of(replaced(e, pieces), knowledge_);
    if (!c || c->terms.size() > max_terms) return false;
    auto [closed, open] = evaluated(*c);
    if (open.size() == 1 && open[0].kind == Kind::expectation) {
      open[0].body = open[0].body + std::exchange(closed, 0);
    }
    const auto vanishes = [&](const LinearBinder& s) {
      const AssumptionContext inside = knowledge_.inside(s.z, s.domain);
      const Expr even = even_part(s);
      return is_zero(s.body, inside, depth_ + 2) || (even && is_zero(even, inside, depth_ + 2));
    };
    return std::ranges::all_of(open, vanishes) && is_zero(closed, knowledge_, depth_ + 2);
  }

  /// A guess at F(t) whose values at the ends are among the terms: they are means under a law that
  /// the integrand uses, at that end.
  Expr guess_from_ends(const LinearBinder& integral, const Combination& c) const {
    std::vector<Expr> parts;
    for (const auto& [coefficient, binder] : c.terms) {
      for (const Expr& inner : evaluated_summations(integral.body)) {
        const Expr& law = inner.domains()[0];
        if (inner.kind() != binder.kind() || !law.depends_on(integral.z)) continue;
        const Expr at_end = substitute(law, integral.z, Range::of(integral.domain).hi);
        if (!same_domain(at_end, binder.domains()[0], knowledge_)) continue;
        const LinearBinder s = LinearBinder::of(binder);
        parts.push_back(coefficient * bind(s.kind, s.z, law, s.body));
        break;
      }
    }
    return add(std::move(parts));
  }

  // If F is differentiable on the closed range and f + F' has an antiderivative G there, then the
  // integral of f is the change in G - F.
  bool by_fundamental_theorem(const Combination& c) const {
    for (const LinearBinder& integral : c.merged(knowledge_)) {
      if (integral.kind != Kind::integral || !Range::of(integral.domain).is_bounded()) continue;
      const Range range = Range::of(integral.domain);
      const LinearBinder f = integral.with_body(guess_from_ends(integral, c));
      if (f.body.is_zero()) continue;
      const Expr slope = derivative(f.body, f.z);
      const AssumptionContext inside = knowledge_.inside(f.z, Range{range.lo, range.hi}.expr());
      if (!inside.is_defined(f.body) || !inside.is_defined(slope)) continue;
      const auto sum = Combination::of(integral.body + without_nearby(slope), inside);
      if (!sum) continue;
      const auto [closed, open] = Merger(inside, depth_).evaluated(*sum);
      const Expr change =
          open.empty() ? closed_form(f.with_body(sum->scale * closed), knowledge_) : Expr();
      if (!change) continue;
      std::vector<Expr> terms{c.rest, change, f.at(range.lo), -f.at(range.hi)};
      for (const auto& [coefficient, binder] : c.terms) {
        const bool replaced =
            binder.is(Kind::integral) && same_domain(binder.domains()[0], f.domain, knowledge_);
        if (!replaced) terms.push_back(coefficient * binder);
      }
      if (is_zero(add(std::move(terms)), knowledge_, depth_ + 2)) return true;
    }
    return false;
  }

  // One sum up to a symbol n, and a rest F(n): each term must undo a step of F, from F = 0.
  bool telescopes(const Combination& c) const {
    if (c.terms.size() != 1 || !c.terms[0].binder.is(Kind::sum)) return false;
    const LinearBinder sum = LinearBinder::of(c.terms[0].binder);
    const Range range = Range::of(sum.domain);
    const std::vector<Expr> symbols = range.hi.free_symbols();
    if (!range.is_bounded() || symbols.size() != 1) return false;
    const Expr& n = symbols[0];
    const Expr offset = range.hi - n, before = range.lo - 1;
    if (!offset.number() || knowledge_.signs(range.hi - before).negative) return false;
    const LinearBinder f =
        sum.with_body(substitute(c.rest / c.terms[0].coefficient, n, sum.z - offset));
    const Expr from_before = Range{before, range.hi, false, false, true}.expr();
    return knowledge_.inside(f.z, from_before).is_defined(f.body) &&
           cancels(sum.body + f.body - f.at(f.z - 1), knowledge_.inside(f.z, sum.domain)) &&
           cancels(f.at(before), knowledge_);
  }

  const AssumptionContext& knowledge_;
  Transforms transforms_;
  int depth_;
  bool integrates_ = false;
};

}  // namespace

MergeResult merge_to_zero(const Expr& e, const AssumptionContext& knowledge, int depth) {
  const auto c = Combination::of(e, knowledge);
  if (!c || c->terms.empty() || c->terms.size() > max_terms) return {};
  return Merger(knowledge, depth).run(*c);
}

}  // namespace lemmacert::identities
