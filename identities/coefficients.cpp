#include "identities/coefficients.h"

#include <algorithm>

#include "arith/deadline.h"

namespace lemmacert::identities {

using namespace language;

namespace {

using Coefficients = std::vector<Expr>;

Coefficients convolve(const Coefficients& a, const Coefficients& b) {
  std::vector<std::vector<Expr>> terms(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      if (!a[i].is_zero() && !b[j].is_zero()) terms[i + j].push_back(a[i] * b[j]);
    }
  }
  Coefficients product;
  for (auto& list : terms) product.push_back(add(std::move(list)));
  return product;
}

class PolynomialReader {
 public:
  PolynomialReader(Expr x, int max_degree) : x_(std::move(x)), max_size_(max_degree + 1) {}

  std::optional<Coefficients> operator()(const Expr& e) {
    if (!e.depends_on(x_)) return Coefficients{e};
    if (const auto found = known_.find(e); found != known_.end()) return found->second;
    arith::check_deadline();
    auto result = read(e);
    if (result && result->size() > max_size_) result.reset();
    return known_[e] = result;
  }

 private:
  std::optional<Coefficients> read(const Expr& e) {
    if (e == x_) return Coefficients{0, 1};
    if (e.is(Kind::add)) return read_sum(e);
    if (e.is(Kind::mul)) return read_product({e.operands().begin(), e.operands().end()});
    if (e.is(Kind::pow) && e[1].integer() > 0 && e[1].integer() < static_cast<long>(max_size_)) {
      return read_product(std::vector<Expr>(*e[1].integer(), e[0]));
    }
    return std::nullopt;
  }

  std::optional<Coefficients> read_sum(const Expr& e) {
    std::vector<std::vector<Expr>> terms;
    for (const Expr& term : e.operands()) {
      const auto part = (*this)(term);
      if (!part) return std::nullopt;
      terms.resize(std::max(terms.size(), part->size()));
      for (std::size_t i = 0; i < part->size(); ++i) terms[i].push_back((*part)[i]);
    }
    Coefficients sum;
    for (auto& list : terms) sum.push_back(add(std::move(list)));
    return sum;
  }

  std::optional<Coefficients> read_product(const std::vector<Expr>& factors) {
    Coefficients product{1};
    for (const Expr& factor : factors) {
      const auto part = (*this)(factor);
      if (!part || product.size() + part->size() - 1 > max_size_) return std::nullopt;
      product = convolve(product, *part);
    }
    return product;
  }

  Expr x_;
  std::size_t max_size_;
  ExprMap<std::optional<Coefficients>> known_;
};

std::optional<Affine> read_affine(const Expr& e, const Expr& x, ExprMap<Affine>& known) {
  if (!e.depends_on(x)) return Affine{0, e};
  if (e == x) return Affine{1, 0};
  if (!e.is(Kind::add) && !e.is(Kind::mul)) return std::nullopt;
  if (const auto found = known.find(e); found != known.end()) return found->second;

  std::vector<Expr> fixed;
  std::vector<Expr> slopes;
  std::vector<Expr> rests;
  for (const Expr& operand : e.operands()) {
    if (!operand.depends_on(x)) {
      fixed.push_back(operand);
      continue;
    }
    const std::optional<Affine> part = read_affine(operand, x, known);
    if (!part || (e.is(Kind::mul) && !slopes.empty())) return std::nullopt;
    slopes.push_back(part->slope);
    rests.push_back(part->rest);
  }
  if (e.is(Kind::add)) return known[e] = {add(slopes), add(fixed) + add(rests)};
  return known[e] = {mul(fixed) * slopes[0], rests[0].is_zero() ? 0 : mul(fixed) * rests[0]};
}

}  // namespace

std::optional<std::vector<Expr>> polynomial_in(const Expr& e, const Expr& x, int max_degree) {
  return PolynomialReader(x, max_degree)(e);
}

std::optional<Affine> Affine::of(const Expr& e, const Expr& x) {
  ExprMap<Affine> known;
  return read_affine(e, x, known);
}

}  // namespace lemmacert::identities
