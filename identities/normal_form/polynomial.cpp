#include "identities/normal_form/polynomial.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "arith/interruptible.h"
// After the standard headers, since FLINT defines macros.
#include <flint/fmpq_mpoly_factor.h>
#include <flint/fmpz_vec.h>

namespace lemmacert::identities {
namespace {

constexpr long max_degree = 4096;
constexpr long max_length = 400'000;
constexpr long max_factored_degree = 100;
constexpr double max_factored_weight = 4000;
/// Below this product of weight and degree, factoring takes no time worth interrupting.
constexpr double quick_factoring = 200;

/// FLINT's factoring of a polynomial. It refers to no Ring, so that it can outlive one.
class Factoring {
 public:
  Factoring(const fmpq_mpoly_struct& polynomial, int atoms) {
    fmpq_mpoly_ctx_init(&context_, atoms, ORD_LEX);
    fmpq_mpoly_init(&polynomial_, &context_);
    fmpq_mpoly_set(&polynomial_, &polynomial, &context_);
    fmpq_mpoly_factor_init(&factors_, &context_);
  }
  Factoring(const Factoring&) = delete;
  Factoring& operator=(const Factoring&) = delete;
  ~Factoring() {
    fmpq_mpoly_factor_clear(&factors_, &context_);
    fmpq_mpoly_clear(&polynomial_, &context_);
    fmpq_mpoly_ctx_clear(&context_);
  }

  bool run() { return fmpq_mpoly_factor(&factors_, &polynomial_, &context_) != 0; }
  [[nodiscard]] const fmpq_mpoly_factor_struct& factors() const { return factors_; }

 private:
  fmpq_mpoly_ctx_struct context_{};
  fmpq_mpoly_struct polynomial_{};
  fmpq_mpoly_factor_struct factors_{};
};

/// Null if FLINT fails.
std::shared_ptr<const Factoring> factor(const fmpq_mpoly_struct& polynomial, int atoms,
                                        bool is_quick) {
  const auto factoring = std::make_shared<Factoring>(polynomial, atoms);
  const auto run = [factoring] { return factoring->run(); };
  return (is_quick ? run() : arith::interruptibly(run)) ? factoring : nullptr;
}

}  // namespace

Ring::Ring(int size, long budget) : size_(size), budget_(static_cast<double>(budget)) {
  fmpq_mpoly_ctx_init(&context_, size, ORD_LEX);
}

Ring::~Ring() { fmpq_mpoly_ctx_clear(&context_); }

void Ring::spend(double work) {
  if (work > 1000) arith::check_deadline();
  const int exponent_words = 1 + size_ / 32;
  budget_ -= (work + 20) * exponent_words;
  if (budget_ < 0) throw AlgebraLimitExceeded();
}

Polynomial::Polynomial(Ring& ring) : ring_(&ring) { fmpq_mpoly_init(&value_, context()); }

Polynomial::Polynomial(Ring& ring, const Rational& constant) : Polynomial(ring) {
  fmpq_mpoly_set_fmpq(&value_, constant.raw(), context());
}

Polynomial::Polynomial(Ring& ring, const Monomial& monomial) : Polynomial(ring) {
  std::vector<ulong> exponents(ring.size());
  for (const auto& [atom, exponent] : monomial) {
    if (exponent > max_degree) throw AlgebraLimitExceeded();
    exponents[ring.variable(atom)] = exponent;
  }
  fmpq_mpoly_set_coeff_fmpq_ui(&value_, Rational(1).raw(), exponents.data(), context());
}

Polynomial::Polynomial(const Polynomial& other) : Polynomial(*other.ring_) {
  fmpq_mpoly_set(&value_, &other.value_, context());
}

Polynomial::Polynomial(Polynomial&& other) noexcept : Polynomial(*other.ring_) {
  std::swap(value_, other.value_);
}

Polynomial& Polynomial::operator=(Polynomial other) noexcept {
  std::swap(ring_, other.ring_);
  std::swap(value_, other.value_);
  return *this;
}

Polynomial::~Polynomial() { fmpq_mpoly_clear(&value_, context()); }

double Polynomial::weight() const {
  const long bits = std::labs(_fmpz_vec_max_bits(value_.zpoly->coeffs, length()));
  const auto words = length() * (1 + bits / 128) + content().bits() / 128;
  return static_cast<double>(words);
}

std::optional<Rational> Polynomial::constant() const {
  if (fmpq_mpoly_is_fmpq(&value_, context()) == 0) return std::nullopt;
  return content();
}

std::optional<int> Polynomial::atom() const {
  if (length() != 1 || !content().is_one()) return std::nullopt;
  const Monomial monomial = degrees();
  if (monomial.size() != 1 || monomial[0].second != 1) return std::nullopt;
  return monomial[0].first;
}

long Polynomial::degree(int atom) const {
  return fmpq_mpoly_degree_si(&value_, ring_->variable(atom), context());
}

Monomial Polynomial::degrees() const {
  std::vector<slong> degrees(ring_->size());
  fmpq_mpoly_degrees_si(degrees.data(), &value_, context());
  Monomial monomial;
  for (int atom = 0; atom < ring_->size(); ++atom) {
    if (const long d = degrees[ring_->variable(atom)]; d > 0) monomial.emplace_back(atom, d);
  }
  return monomial;
}

std::vector<Polynomial::Term> Polynomial::terms() const {
  ring_->spend(20 * weight());
  std::vector<Term> terms(length());
  std::vector<slong> exponents(ring_->size());
  for (long i = 0; i < length(); ++i) {
    fmpq_mpoly_get_term_coeff_fmpq(terms[i].coefficient.raw(), &value_, i, context());
    fmpq_mpoly_get_term_exp_si(exponents.data(), &value_, i, context());
    for (int atom = 0; atom < ring_->size(); ++atom) {
      if (const long k = exponents[ring_->variable(atom)]) terms[i].monomial.emplace_back(atom, k);
    }
  }
  return terms;
}

Polynomial Polynomial::coefficient(int atom, long exponent) const {
  Polynomial result(*ring_);
  const slong variable = ring_->variable(atom);
  const ulong power = exponent;
  fmpq_mpoly_get_coeff_vars_ui(&result.value_, &value_, &variable, &power, 1, context());
  return result;
}

Rational Polynomial::content() const {
  Rational result;
  fmpq_set(result.raw(), value_.content);
  return result;
}

Polynomial& Polynomial::operator+=(const Polynomial& other) {
  // FLINT takes the greatest common divisor of the contents, and cannot be interrupted in it.
  const auto blocks = [](const Polynomial& p) { return fmpq_height_bits(p.value_.content) / 1024; };
  ring_->spend(static_cast<double>(length() + other.length() + blocks(*this) * blocks(other)));
  fmpq_mpoly_add(&value_, &value_, &other.value_, context());
  return *this;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  ring_->spend(weight() * other.weight());
  Polynomial product(*ring_);
  // With no atom in common nothing collects, and the product might not fit in memory.
  if (length() * other.length() > max_length) {
    double box = 1;
    for (const auto& [atom, d] : (*this + other).degrees()) {
      box *= static_cast<double>(degree(atom) + other.degree(atom) + 1);
    }
    if (box > 10 * max_length && length() * other.length() > 10 * max_length)
      throw AlgebraLimitExceeded();
  }
  fmpq_mpoly_mul(&product.value_, &value_, &other.value_, context());
  // FLINT packs exponents into 8 bits for as long as they fit.
  const bool high = product.value_.zpoly->bits > 12 &&
                    std::ranges::any_of(product.degrees(), [](const auto& power) {
                      return power.second > max_degree;
                    });
  if (high || product.length() > max_length) throw AlgebraLimitExceeded();
  return product;
}

Polynomial Polynomial::operator*(const Rational& scale) const {
  Polynomial product(*ring_);
  fmpq_mpoly_scalar_mul_fmpq(&product.value_, &value_, scale.raw(), context());
  return product;
}

bool Polynomial::operator<(const Polynomial& other) const {
  return fmpq_mpoly_cmp(&value_, &other.value_, context()) < 0;
}

Polynomial Polynomial::pow(long exponent) const {
  if (exponent <= 1) return exponent == 1 ? *this : Polynomial(*ring_, Rational(1));
  const Polynomial half = pow(exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * *this;
}

Polynomial Polynomial::substituted(int atom, const Polynomial& value) const {
  Polynomial result(*ring_);
  for (long k = degree(atom); k >= 0; --k) result = result * value + coefficient(atom, k);
  return result;
}

std::optional<Polynomial> Polynomial::exact_quotient(const Polynomial& divisor) const {
  ring_->spend(weight() * divisor.weight() / 4);
  Polynomial quotient(*ring_);
  if (fmpq_mpoly_divides(&quotient.value_, &value_, &divisor.value_, context()) == 0) {
    return std::nullopt;
  }
  return quotient;
}

std::pair<Polynomial, Polynomial> Polynomial::divide(const Polynomial& divisor) const {
  ring_->spend(weight() * divisor.weight());
  std::pair result{Polynomial(*ring_), Polynomial(*ring_)};
  fmpq_mpoly_divrem(&result.first.value_, &result.second.value_, &value_, &divisor.value_,
                    context());
  return result;
}

std::vector<std::pair<Polynomial, long>> Polynomial::factors() const {
  std::vector<std::pair<Polynomial, long>> found;
  Polynomial common(*ring_);
  fmpq_mpoly_term_content(&common.value_, &value_, context());
  for (const auto& [atom, k] : common.degrees()) {
    found.emplace_back(Polynomial(*ring_, Monomial{{atom, 1}}), k);
  }
  if (length() == 1) return found;
  const Polynomial rest = *exact_quotient(common) * (1 / content());
  const long degree = fmpq_mpoly_total_degree_si(&rest.value_, context());

  std::shared_ptr<const Factoring> factoring;
  if (degree > 1 && degree <= max_factored_degree && weight() <= max_factored_weight) {
    ring_->spend(200 * weight());
    const bool is_quick = weight() * static_cast<double>(degree) < quick_factoring;
    factoring = factor(rest.value_, ring_->size(), is_quick);
  }
  if (!factoring) {
    found.emplace_back(rest, 1);
    return found;
  }
  const fmpq_mpoly_factor_struct& list = factoring->factors();
  for (long i = 0; i < list.num; ++i) {
    Polynomial base(*ring_);
    fmpq_mpoly_set(&base.value_, list.poly + i, context());
    found.emplace_back(base * (1 / base.content()), fmpz_get_si(list.exp + i));
  }
  std::sort(found.begin(), found.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  return found;
}

}  // namespace lemmacert::identities
