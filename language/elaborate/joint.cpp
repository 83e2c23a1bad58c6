#include "language/elaborate/joint.h"

#include <algorithm>
#include <unordered_set>

#include "arith/op_traits.h"

namespace lemmacert::language::elaborate {
namespace {

bool may_jump(const Expr& e) {
  if (e.has_binder() || e.contains(Kind::branch) || e.contains(Kind::weighted)) return true;
  std::unordered_set<Expr, ExprHash> seen;
  for (std::vector<Expr> open{e}; !open.empty();) {
    const Expr part = std::move(open.back());
    open.pop_back();
    if (part.is_constant() || !seen.insert(part).second) continue;
    if (part.is(Kind::function) &&
        get_traits(part.op()).smoothness == arith::Smoothness::discontinuous)
      return true;
    // 0^y jumps at y = 0.
    if (part.is(Kind::pow) && !part[1].is_constant() && !part[0].is_evidently_positive())
      return true;
    open.insert(open.end(), part.operands().begin(), part.operands().end());
  }
  return false;
}

bool is_finite(const Expr& domain) {
  if (domain.is(Kind::law)) return domain.law() == DistributionKind::binomial;
  return Range::of(domain).integer && Range::of(domain).is_bounded();
}

bool is_closed_interval(const Expr& domain) {
  if (domain.is(Kind::law)) return domain.law() == DistributionKind::uniform;
  const Range range = Range::of(domain);
  return !range.integer && !range.lo_open && !range.hi_open;
}

}  // namespace

Expr Joint::build(const std::function<Expr()>& nest) {
  Expr value = nest();
  if (!is_nested_ || !may_cancel_ || is_compact_) return value;
  takes_sizes_ = true;
  return provided(defined(nest()), value);
}

void Joint::add_domain(const Expr& domain, bool is_innermost) {
  is_nested_ = is_nested_ || (!is_innermost && !is_finite(domain));
  is_compact_ = is_compact_ && is_closed_interval(domain) && !may_jump(domain);
}

Measure Joint::add_measure(Measure measure) {
  may_cancel_ = may_cancel_ || !measure.is_positive;
  is_compact_ = is_compact_ && std::ranges::none_of(measure.weights, may_jump);
  if (!takes_sizes_ || measure.is_positive) return measure;
  measure.weights = measure.net_weights();
  for (Expr& weight : measure.weights) weight = call(Op::abs, weight);
  measure.is_positive = true;
  return measure;
}

Expr Joint::term(const Expr& f) {
  // A mean converges for |f| exactly if it does for sqrt(1 + f^2), which has no kink.
  if (takes_sizes_) return is_mean_ ? call(Op::sqrt, 1 + pow(f, 2)) : call(Op::abs, f);
  may_cancel_ = may_cancel_ || !f.is_evidently_nonnegative();
  if (is_nested_) is_compact_ = is_compact_ && !may_jump(f);
  return f;
}

}  // namespace lemmacert::language::elaborate
