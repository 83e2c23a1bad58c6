#include "language/expr/print.h"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>
#include <vector>

#include "arith/deadline.h"

namespace lemmacert::language {
namespace {

/// How tightly a piece of text holds together, loosest first.
enum class Level {
  open,
  disjunction,
  conjunction,
  negation,
  comparison,
  sum,
  product,
  unary,
  atom
};

bool is_negative(const Expr& term) {
  const Rational* lead = (term.is(Kind::mul) ? term[0] : term).number();
  return lead != nullptr && lead->sign() < 0;
}

/// x^-n for an integer n > 0, which has the value and domain of 1/x^n.
bool is_divisor(const Expr& factor) {
  return factor.is(Kind::pow) && factor[1].integer().value_or(0) < 0;
}

Level level_of(const Expr& e) {
  switch (e.kind()) {
    case Kind::number:
      if (!e.number()->is_integer()) return Level::product;
      return is_negative(e) ? Level::unary : Level::atom;
    case Kind::add: return Level::sum;
    case Kind::mul: return Level::product;
    case Kind::pow: return is_divisor(e) ? Level::product : Level::unary;
    case Kind::function: return e.is(Op::sqr) ? Level::unary : Level::atom;
    case Kind::less:
    case Kind::less_equal:
    case Kind::equal: return Level::comparison;
    case Kind::negation: return Level::negation;
    case Kind::conjunction: return Level::conjunction;
    case Kind::disjunction: return Level::disjunction;
    case Kind::branch:
    case Kind::exists:
    case Kind::exists_unique: return Level::open;
    default: return Level::atom;
  }
}

class Printer {
 public:
  Printer(const Expr& e, std::size_t limit) : limit_(limit) {
    for (const Expr& symbol : e.free_symbols()) {
      taken_.insert(symbol.name().substr(0, symbol.name().find('[')));
    }
    write(e);
  }

  std::string text() && {
    if (!full()) return std::move(out_);
    std::size_t cut = limit_;
    while (cut > 0 && (out_[cut] & 0xC0) == 0x80) --cut;  // Not inside a UTF-8 character.
    return out_.substr(0, cut) + "...";
  }

 private:
  [[nodiscard]] bool full() const { return out_.size() > limit_; }

  void write(const Expr& e, Level least = Level::open) {
    if (full()) return;
    if (++written_ % 65536 == 0) arith::check_deadline();
    const bool parentheses = level_of(e) < least;
    if (parentheses) out_ += '(';
    e.is_binder() ? binder(e) : plain(e);
    if (parentheses) out_ += ')';
  }

  void join(std::span<const Expr> parts, std::string_view separator, Level least = Level::open) {
    for (std::size_t i = 0; i < parts.size() && !full(); ++i) {
      if (i > 0) out_ += separator;
      write(parts[i], least);
    }
  }

  void enclosed(std::string_view open, std::span<const Expr> parts, std::string_view close) {
    out_ += open;
    join(parts, ", ");
    out_ += close;
  }

  void plain(const Expr& e) {
    switch (e.kind()) {
      case Kind::number: return number(*e.number());
      case Kind::pi: out_ += "pi"; return;
      case Kind::symbol: out_ += name_of(e); return;
      case Kind::add: return sum(e.operands());
      case Kind::mul: return product(e.operands(), false);
      case Kind::pow: return is_divisor(e) ? product({&e, 1}, false) : power(e[0], e[1]);
      case Kind::function: return function(e);
      case Kind::branch:
        out_ += "if ";
        join(e.operands().first(2), " then ", Level::disjunction);
        return enclosed(" else ", e.operands().last(1), "");
      case Kind::provided: return enclosed("provided(", e.operands(), ")");
      case Kind::weighted: return enclosed("weighted(", e.operands(), ")");
      case Kind::defined: return enclosed("defined(", e.operands(), ")");
      case Kind::truth: out_ += e.is_true() ? "true" : "false"; return;
      case Kind::less: return join(e.operands(), " < ", Level::sum);
      case Kind::less_equal: return join(e.operands(), " <= ", Level::sum);
      case Kind::equal: return join(e.operands(), " == ", Level::sum);
      case Kind::negation:
        if (e[0].is(Kind::equal)) return join(e[0].operands(), " != ", Level::sum);
        out_ += "not ";
        return write(e[0], Level::negation);
      case Kind::conjunction: return join(e.operands(), " and ", Level::negation);
      case Kind::disjunction: return join(e.operands(), " or ", Level::conjunction);
      case Kind::psd_matrix: return matrix(e);
      case Kind::infinity: out_ += e.index() < 0 ? "-inf" : "inf"; return;
      case Kind::range: return range(Range::of(e));
      case Kind::law: return law(e);
      default:  // A component. The root of one equation is written as a number, not a vector.
        write(e[0]);
        if (e[0].bodies().size() > 1) out_.append("[").append(std::to_string(e.index() + 1)) += ']';
    }
  }

  void number(const Rational& value) {
    constexpr long max_short_bits = 1 << 16;
    const bool unlimited = limit_ == std::numeric_limits<std::size_t>::max();
    out_ += unlimited || value.bits() <= max_short_bits ? value.to_string() : "...";
  }

  /// With the constant last, unless it alone can spare a leading minus sign: x + 1, but 1 - x.
  void sum(std::span<const Expr> terms) {
    const auto is_positive = [](const Expr& term) { return !is_negative(term); };
    const bool has_constant = terms.front().is(Kind::number);
    const std::span<const Expr> rest = terms.subspan(has_constant ? 1 : 0);
    const std::span<const Expr> candidates = rest.first(std::min(rest.size(), limit_));
    const auto positive = std::ranges::find_if(candidates, is_positive);
    const Expr* lead = positive != candidates.end() ? &*positive
                       : is_positive(terms.front()) ? &terms.front()
                                                    : &rest.front();
    write(*lead, Level::product);
    const auto append = [&](const Expr& term) {
      if (&term == lead) return;
      out_ += is_negative(term) ? " - " : " + ";
      if (!is_negative(term)) return write(term, Level::product);
      product(term.is(Kind::mul) ? term.operands() : std::span(&term, 1), true);
    };
    for (std::size_t i = 0; i < rest.size() && !full(); ++i) append(rest[i]);
    if (has_constant) append(terms.front());
  }

  void product(std::span<const Expr> factors, bool negate) {
    Rational coefficient = negate ? -1 : 1;
    if (const Rational* lead = factors.front().number()) {
      coefficient *= *lead;
      factors = factors.subspan(1);
    }
    if (coefficient.sign() < 0) out_ += '-';
    const Rational top = coefficient.numerator().abs(), bottom = coefficient.denominator();
    const auto divisors = static_cast<std::size_t>(std::ranges::count_if(factors, is_divisor));

    const char* separator = "";
    const auto separate = [&] { out_ += std::exchange(separator, "*"); };
    if (!top.is_one() || divisors == factors.size()) {
      separate();
      number(top);
    }
    for (const Expr& factor : factors) {
      if (full()) return;
      if (is_divisor(factor)) continue;
      separate();
      write(factor, Level::unary);
    }

    const std::size_t below = divisors + (bottom.is_one() ? 0 : 1);
    separator = below > 1 ? "/(" : "/";
    if (!bottom.is_one()) {
      separate();
      number(bottom);
    }
    for (const Expr& factor : factors) {
      if (full()) return;
      if (!is_divisor(factor)) continue;
      separate();
      const Expr exponent = -factor[1];
      exponent == Expr(1) ? write(factor[0], Level::unary) : power(factor[0], exponent);
    }
    if (below > 1) out_ += ')';
  }

  void power(const Expr& base, const Expr& exponent) {
    write(base, Level::atom);
    out_ += '^';
    write(exponent, Level::atom);
  }

  void function(const Expr& e) {
    if (e.is(Op::sqr)) return power(e[0], 2);
    out_.append(arith::name(e.op())) += '(';
    if (e.is(Op::polygamma)) out_ += std::to_string(e.index()) + ", ";
    enclosed("", e.operands(), ")");
  }

  void matrix(const Expr& e) {
    std::size_t n = 0;
    while (n * n < e.operands().size()) ++n;
    out_ += e.index() == 1 ? "pd([" : "psd([";
    for (std::size_t row = 0; row < n && !full(); ++row) {
      enclosed(row == 0 ? "[" : ", [", e.operands().subspan(row * n, n), "]");
    }
    out_ += "])";
  }

  void range(const Range& range) {
    const Expr ends[] = {range.lo, range.hi};
    if (range.integer) return join(ends, "..", Level::sum);
    enclosed(range.lo_open ? "(" : "[", ends, range.hi_open ? ")" : "]");
  }

  void law(const Expr& e) {
    const std::span<const Expr> parameters = e.operands();
    switch (e.law()) {
      case DistributionKind::normal:
        if (e[0].is_zero() && e[1] == Expr(1)) return enclosed("normal(", {}, ")");
        enclosed("normal(", parameters.first(1), ", var = ");
        return enclosed("", parameters.last(1), ")");
      case DistributionKind::uniform: return enclosed("uniform(", parameters, ")");
      case DistributionKind::exponential: return enclosed("exponential(", parameters, ")");
      case DistributionKind::poisson: return enclosed("poisson(", parameters, ")");
      case DistributionKind::binomial: return enclosed("binomial(", parameters, ")");
      case DistributionKind::compound_poisson:
        enclosed("compound_poisson([", parameters.first(parameters.size() / 2), "], ");
        return enclosed("[", parameters.last(parameters.size() / 2), "])");
    }
  }

  [[nodiscard]] std::string name_of(const Expr& symbol) const {
    const auto bound = names_.find(symbol);
    return bound == names_.end() || bound->second.empty() ? symbol.name() : bound->second.back();
  }

  /// A name that no free symbol or enclosing variable has, in letters that suit the binder.
  std::string take_name(const Expr& binder) {
    const Expr& domain = binder.domains().front();
    const bool counts = binder.is(Kind::sum) || binder.is(Kind::product) ||
                        (domain.is(Kind::law) && (domain.law() == DistributionKind::poisson ||
                                                  domain.law() == DistributionKind::binomial));
    const std::string_view letters = counts ? "kjinm" : "xyztuvw";
    for (const char letter : letters) {
      if (std::string name(1, letter); taken_.insert(name).second) return name;
    }
    while (true) {
      std::string name = letters.front() + std::to_string(++suffix_);
      if (taken_.insert(name).second) return name;
    }
  }

  void bodies(const Expr& e, const std::vector<std::string>& names) {
    const std::span<const Expr> variables = e.variables();
    for (std::size_t i = 0; i < names.size(); ++i) names_[variables[i]].push_back(names[i]);
    const bool system = e.bodies().size() > 1;
    enclosed(system ? "[" : "", e.bodies(), system ? "]" : "");
    for (const Expr& variable : variables) names_[variable].pop_back();
  }

  void bindings(const Expr& e, const std::vector<std::string>& names) {
    for (std::size_t i = 0; i < names.size() && !full(); ++i) {
      out_.append(i == 0 ? "" : ", ").append(names[i]);
      if (e.is(Kind::psd_kernel) && i == 0) continue;
      out_ += e.is(Kind::expectation) ? " ~ " : e.is(Kind::diff) ? " = " : " in ";
      write(e.domains()[i]);
    }
  }

  void derivative(const Expr& e, const std::string& name) {
    out_ += "diff(";
    bodies(e, {name});
    out_.append(", ").append(name);
    if (e.index() != 1) out_.append(", ").append(std::to_string(e.index()));
    out_ += ')';
  }

  void binder(const Expr& e) {
    if (e.is(Kind::diff)) {
      const Expr& point = e.domains().front();
      const bool shadowed = point != e.variables().front() && point.is(Kind::symbol) &&
                            e.bodies().front().depends_on(point);
      if (point.is(Kind::symbol) && !shadowed) return derivative(e, name_of(point));
    }
    std::vector<std::string> names;
    while (names.size() < e.variables().size()) names.push_back(take_name(e));
    if (e.is(Kind::exists) || e.is(Kind::exists_unique)) {
      out_ += e.is(Kind::exists) ? "exists " : "exists unique ";
      bindings(e, names);
      out_ += ": ";
      bodies(e, names);
    } else {
      out_ += opening(e.kind());
      e.is(Kind::diff) ? derivative(e, names.front()) : bodies(e, names);
      out_ += "; ";
      bindings(e, names);
      out_ += e.is(Kind::expectation) ? ']' : ')';
    }
    for (const std::string& name : names) taken_.erase(name);
  }

  static const char* opening(Kind binder) {
    switch (binder) {
      case Kind::sum: return "sum(";
      case Kind::product: return "prod(";
      case Kind::integral: return "integral(";
      case Kind::expectation: return "E[";
      case Kind::diff: return "at(";
      case Kind::minimum: return "min(";
      case Kind::maximum: return "max(";
      case Kind::root: return "root(";
      default: return "psd(";
    }
  }

  std::size_t limit_;
  std::string out_;
  std::set<std::string> taken_;
  ExprMap<std::vector<std::string>> names_;  ///< Of the bound variables, innermost last.
  long suffix_ = 0, written_ = 0;
};

}  // namespace

std::string to_text(const Expr& e) {
  return Printer(e, std::numeric_limits<std::size_t>::max()).text();
}

std::string to_short_text(const Expr& e, std::size_t length) { return Printer(e, length).text(); }

}  // namespace lemmacert::language
