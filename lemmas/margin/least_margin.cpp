#include "lemmas/margin/least_margin.h"

#include <algorithm>

#include "arith/deadline.h"
#include "arith/decimal.h"
#include "identities/lower.h"
#include "kernel/failure.h"
#include "language/expr/print.h"
#include "language/syntax/ast.h"
#include "lemmas/margin/gap.h"

namespace lemmacert::lemmas {
namespace {

using kernel::LeastMargin;
using language::Claim;
using language::Kind;
using language::syntax::Form;
using language::syntax::Term;

constexpr std::size_t max_gaps = 128;
constexpr int digits = 3;
/// The lower bounds that are tried, as shares of the least value seen: first the middle one.
constexpr double sharp_share = 0.995, middle_share = 0.5, weak_share = 0.01;
/// How often a bound that fails may lead to a lower point.
constexpr int max_restarts = 4;

/// How many comparisons a show is a chain or conjunction of, or nothing if it has other parts.
std::optional<std::size_t> count_links(const Term& term) {
  if (term.form == Form::comparison) return term.operators.size();
  if (term.form != Form::conjunction) return std::nullopt;
  std::size_t total = 0;
  for (const auto& part : term.operands) {
    const std::optional<std::size_t> count = count_links(*part);
    if (!count) return std::nullopt;
    total += *count;
  }
  return total;
}

/// The gaps of a case's inequalities, or nothing if some might be missed. They are taken as
/// written, since an instance folds away those that are evident.
std::optional<std::vector<Expr>> gaps_of(const Claim& claim,
                                         const language::VariableAssignment& pins,
                                         const language::Instance& instance) {
  std::vector<Expr> gaps;
  for (std::size_t i = 0; i < instance.shows.size(); ++i) {
    const Term& written = *claim.syntax->shows[i];
    const Expr& show = instance.shows[i];
    if (written.form == Form::call && written.builtin != nullptr && show.is(Kind::less_equal)) {
      gaps.push_back(show[1] - show[0]);  // `convex` and its like.
      continue;
    }
    const std::vector<language::SourceComparison> links = links_of(claim, pins, i);
    if (count_links(written) != links.size()) return std::nullopt;
    for (const auto& [left, relation, right] : links) {
      if (relation.starts_with('<')) gaps.push_back(right - left);
      if (relation.starts_with('>')) gaps.push_back(left - right);
    }
  }
  return gaps;
}

bool has_inequality(const Term& term) {
  if (term.form == Form::conjunction) {
    return std::ranges::any_of(term.operands,
                               [](const auto& part) { return has_inequality(*part); });
  }
  return term.form == Form::call || std::ranges::any_of(term.operators, [](std::string_view sign) {
           return sign.starts_with('<') || sign.starts_with('>');
         });
}

class Search {
 public:
  Search(const Claim& claim, double work) : claim_(claim), work_(work) {}

  LeastMargin run() {
    const std::vector<language::VariableAssignment> cases = enumerate_cases(claim_);
    for (const language::VariableAssignment& pins : cases) {
      const language::Instance instance = instantiate(claim_, pins);
      const std::optional<std::vector<Expr>> gaps = gaps_of(claim_, pins, instance);
      if (!gaps || gaps->empty()) return {};
      if (cases.size() * gaps->size() > max_gaps) return {LeastMargin::Kind::nonnegative};
      for (const Expr& gap : *gaps) {
        Part& part = parts_.emplace_back(
            Part{Gap(kernel::domain_of(instance), identities::lower(gap)), instance, pins});
        note(part.gap.low_point(work_ / 2 / static_cast<double>(cases.size() * gaps->size())),
             parts_.size() - 1);
        if (least_ && least_->gap.is_zero()) return describe(*least_, 0);
      }
    }
    if (!least_) return {LeastMargin::Kind::nonnegative};
    const double lower = lower_bound();
    return describe(*least_, lower);
  }

 private:
  struct Part {
    Gap gap;
    language::Instance instance;
    language::VariableAssignment pins;
    double lower = 0;  ///< Certified.
  };

  void note(std::optional<LowPoint> found, std::size_t part) {
    if (!found) return;
    if (found->values.empty()) parts_[part].lower = found->gap.lo();
    if (least_ && found->gap.hi() >= least_->gap.hi()) return;
    least_ = std::move(found);
    least_part_ = part;
  }

  double lower_bound() {
    double lower = HUGE_VAL;
    for (std::size_t i = 0; i < parts_.size() && lower > 0; ++i) {
      if (!parts_[i].gap.domain().variables.empty()) bound_part(i);
      lower = std::min(lower, parts_[i].lower);
    }
    return lower;
  }

  void bound_part(std::size_t i) {
    try_share(i, try_share(i, middle_share) ? sharp_share : weak_share);
  }

  bool try_share(std::size_t i, double share) {
    const double work = work_ / 2 / static_cast<double>(parts_.size());
    Part& part = parts_[i];
    while (least_ && least_->gap.is_positive()) {
      const double level = share * least_->gap.lo();
      const Gap::Bound bound = part.gap.bound_below(level, work);
      if (bound.is_shown) part.lower = std::max(part.lower, level);
      if (!bound.lower_at || ++restarts_ > max_restarts) return bound.is_shown;
      note(part.gap.low_point_near(*bound.lower_at, work / 4), i);
    }
    return false;
  }

  [[nodiscard]] LeastMargin describe(const LowPoint& least, double lower) const {
    const Part& part = parts_[least_part_];
    language::VariableAssignment pins = part.pins;
    LeastMargin margin{
        least.gap.is_zero() ? LeastMargin::Kind::attained : LeastMargin::Kind::enclosed,
        to_decimal(arith::DoubleInterval::between(lower, least.gap.hi()), digits)};
    for (std::size_t i = 0; i < least.values.size(); ++i) {
      const std::string& name = part.gap.domain().variables[i].symbol.name();
      if (least.tending == i) {
        margin.kind = LeastMargin::Kind::approached;
        margin.tends = {name, to_text(least.values[i])};
      } else {
        pins[name] = least.values[i];
      }
    }
    margin.point = kernel::describe_point(part.instance, pins);
    return margin;
  }

  const Claim& claim_;
  double work_;
  std::vector<Part> parts_;
  std::optional<LowPoint> least_;
  std::size_t least_part_ = 0;
  int restarts_ = 0;
};

}  // namespace

LeastMargin least_margin(const Claim& claim, double work) {
  if (std::ranges::none_of(claim.syntax->shows,
                           [](const auto& show) { return has_inequality(*show); })) {
    return {};
  }
  try {
    return Search(claim, work).run();
  } catch (const arith::Unsupported&) {
    return {LeastMargin::Kind::nonnegative};
  }
}

}  // namespace lemmacert::lemmas
