// Building conditions, and the expressions that choose by one.

#include <algorithm>
#include <unordered_set>

#include "language/expr/node.h"

namespace lemmacert::language {
namespace {

/// `stop` is the truth value at which reading ends.
Expr connective(Kind kind, bool stop, std::vector<Expr> conditions) {
  std::vector<Expr> flat;
  for (Expr& condition : conditions) {
    if (condition.is(kind)) {
      flat.insert(flat.end(), condition.operands().begin(), condition.operands().end());
    } else {
      flat.push_back(std::move(condition));
    }
  }
  std::vector<Expr> kept;
  std::unordered_set<Expr, ExprHash> seen;
  for (const Expr& condition : flat) {
    if (!condition.is(Kind::truth)) {
      if (seen.insert(condition).second) kept.push_back(condition);
    } else if (condition.is_true() == stop) {
      if (std::ranges::all_of(kept, &Expr::is_total)) return condition;
      kept.push_back(condition);
      break;
    }
  }
  if (kept.empty()) return truth(!stop);
  return kept.size() == 1 ? kept[0] : intern(kind, std::move(kept));
}

bool are_numbers(const Expr& a, const Expr& b) { return a.is(Kind::number) && b.is(Kind::number); }

}  // namespace

Expr less(const Expr& a, const Expr& b) {
  if (are_numbers(a, b)) return truth(*a.number() < *b.number());
  if (a == b && a.is_total()) return truth(false);
  if (a.is_zero() && b.is_total() && b.is_evidently_positive()) return truth(true);
  return intern(Kind::less, {a, b});
}

Expr less_equal(const Expr& a, const Expr& b) {
  if (are_numbers(a, b)) return truth(*a.number() <= *b.number());
  if (b.is_total() && (a == b || (a.is_zero() && b.is_evidently_nonnegative()))) return truth(true);
  return intern(Kind::less_equal, {a, b});
}

Expr equal(const Expr& a, const Expr& b) {
  if (are_numbers(a, b) || (a == b && a.is_total())) return truth(a == b);
  return intern(Kind::equal, {a, b});
}

Expr negation(const Expr& condition) {
  switch (condition.kind()) {
    case Kind::truth: return truth(condition.is_false());
    case Kind::negation: return condition[0];
    case Kind::less: return less_equal(condition[1], condition[0]);
    case Kind::less_equal: return less(condition[1], condition[0]);
    default: return intern(Kind::negation, {condition});
  }
}

Expr conjunction(std::vector<Expr> conditions) {
  return connective(Kind::conjunction, false, std::move(conditions));
}

Expr disjunction(std::vector<Expr> conditions) {
  return connective(Kind::disjunction, true, std::move(conditions));
}

Expr defined(const Expr& e) {
  if (e.is_total()) return truth(true);
  return e.is(Kind::defined) ? e : intern(Kind::defined, {e});
}

Expr psd_matrix(std::vector<Expr> entries, bool definite) {
  return intern(Kind::psd_matrix, std::move(entries), definite ? 1 : 0);
}

Expr branch(const Expr& condition, const Expr& then, const Expr& otherwise) {
  if (condition.is(Kind::truth)) return condition.is_true() ? then : otherwise;
  if (then == otherwise && condition.is_total()) return then;
  return intern(Kind::branch, {condition, then, otherwise});
}

Expr provided(const Expr& condition, const Expr& value) {
  if (condition.is_true() || (value.is(Kind::provided) && value[0] == condition)) return value;
  return intern(Kind::provided, {condition, value});
}

Range Range::of(const Expr& range) {
  const auto flags = static_cast<unsigned>(range.index());
  return {range[0], range[1], (flags & 1U) != 0, (flags & 2U) != 0, (flags & 4U) != 0};
}

Expr Range::expr() const {
  const int flags = (lo_open || lo.is(Kind::infinity) ? 1 : 0) +
                    (hi_open || hi.is(Kind::infinity) ? 2 : 0) + (integer ? 4 : 0);
  return intern(Kind::range, {lo, hi}, flags);
}

Expr Range::contains(const Expr& x) const {
  const auto ordered = [](const Expr& a, const Expr& b, bool strictly) {
    if (a.is(Kind::infinity)) return truth(a.index() < 0);
    if (b.is(Kind::infinity)) return truth(b.index() > 0);
    return strictly ? less(a, b) : less_equal(a, b);
  };
  return conjunction({defined(x), ordered(lo, x, lo_open), ordered(x, hi, hi_open),
                      integer ? equal(call(Op::floor, x), x) : truth(true)});
}

}  // namespace lemmacert::language
