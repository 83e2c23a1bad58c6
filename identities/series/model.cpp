#include "identities/series/model.h"

#include <algorithm>

namespace lemmacert::identities::series {
namespace {

/// For each term, the sum from it on over its monomial, by Horner's rule.
std::vector<Expr> tails_of(Context& context, std::span<const Term> terms) {
  std::vector<Expr> tails(terms.size());
  for (std::size_t i = terms.size(); i-- > 0;) {
    tails[i] = terms[i].coefficient;
    if (i + 1 == terms.size()) continue;
    const Monomial step = quotient(context, terms[i + 1].monomial, terms[i].monomial);
    tails[i] = plus({tails[i], times(range_of(context, step), tails[i + 1])});
  }
  return tails;
}

}  // namespace

Model constant(const Expr& value) {
  if (value.is_zero()) return {};
  return {{{}, value}};
}

Model bounded(const Expr& value) { return {{{}, value, true}}; }

Model collected(Context& context, std::vector<Term> terms) {
  context.spend(terms.size());
  std::ranges::stable_sort(terms, [&](const Term& a, const Term& b) {
    return compare(context, a.monomial, b.monomial) > 0;
  });
  Model model;
  for (auto next = terms.begin(); next != terms.end();) {
    Term term = *next++;
    std::vector<Expr> alike{term.coefficient};
    for (; next != terms.end() && compare(context, term.monomial, next->monomial) == 0; ++next) {
      alike.push_back(next->coefficient);
      term.is_remainder |= next->is_remainder;
    }
    if (alike.size() > 1) term.coefficient = plus(std::move(alike));
    // With no width, a remainder of 0 still stands for something that tends to 0.
    const bool stays = term.is_remainder && context.width.is_zero();
    if (stays || !term.coefficient.is_zero()) model.push_back(std::move(term));
  }
  const auto exact = std::min<std::size_t>(
      std::ranges::find_if(model, &Term::is_remainder) - model.begin(), context.terms);
  if (exact < model.size()) {
    model[exact].coefficient = tails_of(context, std::span(model).subspan(exact))[0];
    model[exact].is_remainder = true;
    model.resize(exact + 1);
  }
  return model;
}

Model sum(Context& context, Model a, const Model& b) {
  if (b.empty()) return a;
  a.insert(a.end(), b.begin(), b.end());
  return collected(context, std::move(a));
}

Model scaled(Context& context, Model a, const Expr& factor, const Monomial& monomial) {
  if (factor.is_zero()) return {};
  context.spend(a.size());
  for (Term& term : a) {
    term.coefficient = times(term.coefficient, factor);
    term.monomial = product(context, term.monomial, monomial);
  }
  return a;
}

Model product(Context& context, const Model& a, const Model& b) {
  if (a.empty() || b.empty()) return {};
  if (a.size() > b.size()) return product(context, b, a);
  if (a.size() == 1 && !a[0].is_remainder) {
    return scaled(context, b, a[0].coefficient, a[0].monomial);
  }
  // Products no larger than the remainders are not worth having exactly.
  std::optional<Monomial> cut;
  for (const auto& [rough, lead] : {std::pair(&a.back(), &b[0]), std::pair(&b.back(), &a[0])}) {
    if (!rough->is_remainder) continue;
    const Monomial m = product(context, rough->monomial, lead->monomial);
    if (!cut || compare(context, m, *cut) > 0) cut = m;
  }
  const std::vector<Expr> tails = cut ? tails_of(context, b) : std::vector<Expr>{};
  std::vector<Term> terms;
  for (const Term& x : a) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      Monomial m = product(context, x.monomial, b[j].monomial);
      const bool last =
          x.is_remainder || b[j].is_remainder || (cut && compare(context, m, *cut) <= 0);
      terms.push_back(
          {std::move(m), times(x.coefficient, last ? tails[j] : b[j].coefficient), last});
      if (last) break;
    }
  }
  return collected(context, std::move(terms));
}

Model polynomial(Context& context, const std::vector<Expr>& c, const Expr& remainder,
                 const Model& x) {
  Model result = bounded(remainder);
  for (std::size_t k = c.size(); k-- > 0;) {
    result = sum(context, product(context, result, x), constant(c[k]));
  }
  return result;
}

Model trimmed(Context& context, Model a) {
  a.erase(a.begin(), std::ranges::find_if(a, [&](const Term& term) {
            return term.is_remainder || !context.queries.is_zero(term.coefficient);
          }));
  if (!a.empty() && !a[0].is_remainder)
    a[0].coefficient = context.queries.reduced(a[0].coefficient);
  return a;
}

Expr bracket_of(Context& context, const Model& a) { return tails_of(context, a)[0]; }

Expr range_of(Context& context, const Model& a) {
  return a.empty() ? 0 : times(range_of(context, a[0].monomial), bracket_of(context, a));
}

Parts parts_of(Context& context, const Model& a) {
  Parts parts;
  for (const Term& term : trimmed(context, a)) {
    const int size = compare(context, term.monomial);
    if (size == 0 && !term.is_remainder) {
      parts.constant =
          parts.constant.is_zero() ? term.coefficient : plus({parts.constant, term.coefficient});
    } else {
      (size > 0 ? parts.large : parts.small).push_back(term);
    }
  }
  return parts;
}

}  // namespace lemmacert::identities::series
