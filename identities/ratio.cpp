#include "identities/ratio.h"

#include <algorithm>
#include <map>

#include "arith/deadline.h"
#include "identities/series/context.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr std::size_t max_products = 4096;

/// Terms whose sum is e wherever that is defined, with its products of sums multiplied out.
std::vector<Expr> multiplied_out(const Expr& e) {
  std::vector<Expr> terms;
  for (const Expr& term : terms_of(e)) {
    std::vector<Expr> products{1};
    for (const Expr& factor : factors_of(term)) {
      const std::vector<Expr> parts =
          factor.is(Kind::add) ? multiplied_out(factor) : std::vector{factor};
      if (products.size() * parts.size() > max_products)
        throw arith::Unsupported("too many products");
      std::vector<Expr> longer;
      for (const Expr& product : products) {
        for (const Expr& part : parts) longer.push_back(series::times(product, part));
      }
      products = std::move(longer);
    }
    terms.insert(terms.end(), products.begin(), products.end());
  }
  return terms;
}

}  // namespace

Expr as_ratio(const Expr& sum, const Expr& term,
              const std::function<bool(const Expr&)>& varies) try {
  const std::vector<Expr> own = factors_of(term);
  const auto reciprocal = std::ranges::find_if(
      own, [&](const Expr& u) { return u.is(Kind::pow) && u[1] == -1 && varies(u); });
  if (reciprocal == own.end()) return {};
  std::vector<Expr> terms;
  for (const Expr& part : sum.operands()) {
    std::vector<Expr> factors = factors_of(part);
    if (std::erase(factors, *reciprocal) == 0) factors.push_back((*reciprocal)[0]);
    terms.push_back(mul(std::move(factors)));
  }
  std::map<Expr, std::vector<Expr>, ExprOrder> coefficients;
  for (const Expr& product : terms_of(add(multiplied_out(add(std::move(terms)))))) {
    if (split_coefficient(product).first.is_zero()) continue;
    std::vector<Expr> varying;
    std::vector<Expr> fixed;
    for (const Expr& factor : factors_of(product))
      (varies(factor) ? varying : fixed).push_back(factor);
    coefficients[mul(std::move(varying))].push_back(mul(std::move(fixed)));
  }
  std::vector<Expr> collected;
  collected.reserve(coefficients.size());
  for (const auto& [key, parts] : coefficients) collected.push_back(add(parts) * key);
  return add(std::move(collected)) * *reciprocal;
} catch (const arith::Unsupported&) {
  return {};
}

}  // namespace lemmacert::identities
