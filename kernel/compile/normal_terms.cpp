#include "kernel/compile/normal_terms.h"

#include <algorithm>
#include <optional>

#include "arith/deadline.h"

namespace lemmacert::kernel {
namespace {

using namespace language;

constexpr int max_degree = 12;
constexpr std::size_t max_terms = 48;

/// A product with 0 only keeps a domain, which the product with the leading coefficient does too.
std::vector<Expr> convolution(const std::vector<Expr>& a, const std::vector<Expr>& b) {
  std::vector<Expr> product(a.size() + b.size() - 1, 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      if ((a[i].is_zero() && i + 1 < a.size()) || (b[j].is_zero() && j + 1 < b.size())) continue;
      product[i + j] = product[i + j] + a[i] * b[j];
    }
  }
  return product;
}

const std::vector<Expr>& coefficients(const Expr& e, const Expr& x,
                                      ExprMap<std::vector<Expr>>& known) {
  if (const auto found = known.find(e); found != known.end()) return found->second;
  std::vector<Expr> result{1};
  if (!e.depends_on(x)) {
    result = {e};
  } else if (e == x) {
    result = {0, 1};
  } else if (e.is(Kind::pow)) {
    for (long i = 0; i < *e[1].integer(); ++i) {
      result = convolution(result, coefficients(e[0], x, known));
    }
  } else if (e.is(Kind::mul)) {
    for (const Expr& f : e.operands()) result = convolution(result, coefficients(f, x, known));
  } else {
    result.clear();
    for (const Expr& term : e.operands()) {
      const std::vector<Expr>& part = coefficients(term, x, known);
      result.resize(std::max(result.size(), part.size()), 0);
      for (std::size_t i = 0; i < part.size(); ++i) result[i] = result[i] + part[i];
    }
  }
  return known[e] = std::move(result);
}

class Splitter {
 public:
  Splitter(Expr x, Expr u) : x_(std::move(x)), u_(std::move(u)) {}

  std::vector<NormalTerm> terms(const Expr& body) {
    std::vector<NormalTerm> result;
    for (const auto& [factor, core] : split(body)) {
      const Expr line = has_parameters(core) ? line_of(core) : Expr();
      if (line) {
        const std::vector<Expr> ends = factor_coefficients(line, x_);
        result.push_back({factor, along_line(core), ends[0], ends[1]});
      } else {
        result.push_back({factor, substitute(core, x_, u_), 0, 1});
      }
    }
    return result;
  }

 private:
  struct Product {
    Expr factor, core;
  };
  using Sum = std::vector<Product>;

  /// scale * line + shift, where lines that differ by constants are the same expression.
  struct Affine {
    Expr line;
    Rational scale;
    Expr shift;
  };

  bool has_parameters(const Expr& e) const {
    return std::ranges::any_of(e.free_symbols(), [&](const Expr& s) { return s != x_; });
  }

  /// As written, and above max_degree for what is no polynomial.
  int degree(const Expr& e) {
    if (!e.depends_on(x_)) return 0;
    if (e == x_) return 1;
    if (const auto found = degrees_.find(e); found != degrees_.end()) return found->second;
    long result = 0;
    if (e.is(Kind::add) || e.is(Kind::mul)) {
      for (const Expr& part : e.operands()) {
        result = e.is(Kind::add) ? std::max<long>(result, degree(part)) : result + degree(part);
      }
    } else {
      const long n = natural_exponent(e);
      result = n > 0 ? n * degree(e[0]) : max_degree + 1;
    }
    return degrees_[e] = static_cast<int>(std::min<long>(result, max_degree + 1));
  }

  static long natural_exponent(const Expr& e) {
    const long n = e.is(Kind::pow) ? e[1].integer().value_or(0) : 0;
    return n <= max_degree ? n : 0;
  }

  Affine affine(const Expr& e) const {
    const std::vector<Expr> ends = factor_coefficients(e, x_);
    Rational scale = split_coefficient(terms_of(ends[1])[0]).first;
    if (scale.is_zero()) scale = 1;
    std::vector<Expr> moving{add({ends[1] * (1 / scale)}) * x_}, fixed;
    for (const Expr& term : terms_of(ends[0])) {
      term.is_constant() ? fixed.push_back(term) : moving.push_back(term * (1 / scale));
    }
    return {add(std::move(moving)), scale, add(std::move(fixed))};
  }

  /// The one line through which e depends on x, if there is one.
  Expr line_of(const Expr& e) {
    if (e.is_binder() || !e.depends_on(x_)) return {};
    if (const auto found = lines_.find(e); found != lines_.end()) return found->second;
    Expr line;
    if (degree(e) == 1) {
      line = affine(e).line;
      if (!line.depends_on(x_)) line = {};
    } else {
      for (const Expr& operand : e.operands()) {
        if (!operand.depends_on(x_)) continue;
        const Expr next = line_of(operand);
        if (!next || (line && line != next)) return lines_[e] = {};
        line = next;
      }
    }
    return lines_[e] = line;
  }

  /// An expression that has a line, with u for that line.
  Expr along_line(const Expr& e) {
    if (!e.depends_on(x_)) return e;
    if (const auto found = moved_.find(e); found != moved_.end()) return found->second;
    if (degree(e) != 1) {
      const Expr result = map_operands(e, [&](const Expr& part) { return along_line(part); });
      return moved_[e] = result;
    }
    const Affine parts = affine(e);
    return moved_[e] = Expr(parts.scale) * u_ + parts.shift;
  }

  /// Joins terms that differ by a number in their factors, unless that would mix two lines.
  void append(Sum& sum, const Product& term) {
    const auto [coefficient, factor] = split_coefficient(term.factor);
    const Expr core = Expr(coefficient) * term.core;
    for (Product& other : sum) {
      const bool fits = !core.depends_on(x_) || !other.core.depends_on(x_) ||
                        line_of(core) == line_of(other.core) ||
                        (!has_parameters(core) && !has_parameters(other.core));
      if (other.factor == factor && fits) {
        other.core = other.core + core;
        return;
      }
    }
    sum.push_back({factor, core});
  }

  std::optional<Sum> product(const std::vector<Expr>& factors) {
    Sum result{{1, 1}};
    for (const Expr& factor : factors) {
      Sum next;
      for (const Product& a : split(factor)) {
        for (const Product& b : result) {
          append(next, {a.factor * b.factor, a.core * b.core});
          if (next.size() > max_terms || degree(a.factor * b.factor) > max_degree) return {};
        }
      }
      result = std::move(next);
    }
    return result;
  }

  std::optional<Sum> expanded(const Expr& e) {
    if (e.is(Kind::mul)) return product(factors_of(e));
    if (e.is(Kind::provided) && !e[0].depends_on(x_)) return product({provided(e[0], 1), e[1]});
    if (const long n = natural_exponent(e); n > 0) return product(std::vector<Expr>(n, e[0]));
    if (!e.is(Kind::add)) return {};
    Sum sum;
    for (const Expr& term : e.operands()) {
      for (const Product& part : split(term)) append(sum, part);
      if (sum.size() > max_terms) return {};
    }
    return sum;
  }

  const Sum& split(const Expr& e) {
    if (const auto found = sums_.find(e); found != sums_.end()) return found->second;
    arith::check_deadline();
    Sum result{{1, e}};
    if (degree(e) <= max_degree) {
      result = {{e, 1}};
    } else if (has_parameters(e)) {
      result = expanded(e).value_or(result);
    }
    return sums_[e] = std::move(result);
  }

  Expr x_, u_;
  ExprMap<int> degrees_;
  ExprMap<Expr> lines_, moved_;
  ExprMap<Sum> sums_;
};

}  // namespace

std::vector<NormalTerm> normal_terms(const Expr& body, const Expr& x, const Expr& u) {
  return Splitter(x, u).terms(body);
}

std::vector<Expr> factor_coefficients(const Expr& factor, const Expr& x) {
  ExprMap<std::vector<Expr>> known;
  return coefficients(factor, x, known);
}

}  // namespace lemmacert::kernel
