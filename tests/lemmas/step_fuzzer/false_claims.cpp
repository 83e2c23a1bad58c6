// A claim is false by construction. A bound is moved just past the enclosure of a function at a
// witness, and put into a statement that is false wherever that bound is. No rule is involved.

#include "tests/lemmas/step_fuzzer/false_claims.h"

#include <cmath>
#include <stdexcept>

#include "identities/lower.h"
#include "identities/syntactic_properties.h"
#include "kernel/compile/compile.h"
#include "language/expr/print.h"
#include "lemmas/numeric/sampler.h"
#include "tests/lemmas/oracle/reference.h"

namespace lemmacert::step_fuzzer {
namespace {

using arith::DoubleInterval;
using language::Expr;
using language::Rational;
using testing::Grammar;

/// $c is the value of the parameter at which powers and rates degenerate.
constexpr std::string_view parameter_ranges =
    "[$c, $c]|[$c, $c]|[$c, $c]|[$c, $c]|[$c, $c + 1]|($c, $c + 1]|[$c - 1, $c]|[$c - 1, $c + 1]";
/// Short enough for one expansion at an end to cover them.
constexpr std::string_view end_ranges = "(0, 1/16)|(0, 1/64)|(0, 1/64]|[0, 1/16]|(64, inf)";
constexpr std::string_view variable_ranges =
    "[0, 1]|(0, 1]|(0, 1)|(0, 1/4]|(0, 1/100]|(0, 1/100]|[0, 1/16]|[-1, 1]|[-1, 0)|[1, 2]|[0, 0]|"
    "[0, inf)|(0, inf)|[1, inf)|[16, inf)|(-inf, 0]|(-inf, inf)";
/// Those that depend on x are empty for some x.
constexpr std::string_view second_ranges = "$r|$r|$r|$r|[0, x]|(0, x)|[x, 1]|(x, 1/2]|[x, x]";
constexpr std::string_view integer_ranges = "0..inf|1..inf|1..inf|2..100000|1..floor(x)";
constexpr std::string_view assumptions = "$L $R $C|$A $R $B|$L != $C|$L == $C|$L $R $C or $A > 0";

constexpr std::string_view operations =
    "$F($A)|$F($A)|$G($A)|$G($A)|exp($A)|exp($S)|$F($S)|$G($S)|$S|$S|($A - $B)|($A*$B)|($A*$B)|"
    "($A/$B)|($A^$P)|($A^$P)|($S^$P)|($C*$A)|($G($A) - $A)|(1 - cos($A))|log(1 + $A^2)|abs($A - "
    "$C)|"
    "min($A, $B)|max($A, $B)|(if $L $R $C then $A else $B)";
constexpr std::string_view binders =
    "sum($A^t/factorial(t); t in 0..inf)|sum($A/t; t in 1..floor($L))|sum($A*t; t in 1..0)|"
    "prod($A + t; t in 1..floor($L))|integral($G(t*$A); t in [0, 1])|integral($G(t); t in (0, $L))|"
    "integral(t^$P; t in (0, x))|integral(exp(-t*$L)*$G(t); t in [0, inf))|"
    "E[$G(t); t ~ normal($A, var = $L)]|E[t^2; t ~ normal($A, sd = $L)]|E[t^2; t ~ poisson($L)]|"
    "E[$G(t); t ~ uniform(0, $L)]|E[t; t ~ exponential($L)]|diff($A, x)|diff($A*x, x)|"
    "root(t^3 + t - $A; t in [-2, 2])|max($A*t - t^2; t in [0, 1])";

/// A function of a sum of terms whose orders at an end depend on the parameter.
constexpr std::string_view asymptotic_functions =
    "exp($W)|exp($W)|exp($W)|log($W)|$W^$P|$G($W)|$F($W)|($W*$G($T))";

// At the witness $f < $b, the gap $g = $f - $b is negative, and $z is 0.
constexpr std::string_view comparisons = "$f >= $b|$f >= $b|$f > $b|$g >= 0";
constexpr std::string_view compound_statements =
    "$f == $b|$g >= 0 and $A $R $B|$A^2 >= 0 and $g > 0|$g >= 0 or $z > 0|$g*exp($A) >= 0|"
    "$g/(1 + $A^2) >= 0|$g/$A^2 >= 0|1/$g > 0|$g^3*$A^2 > 0|exp($f) >= exp($b)|abs($g) == $g|"
    "min($g, $A) >= 0|max($g, -$A^2) > 0|$g - abs($A) >= 0|sqrt($g^2) == $g|$z > 0|$z^2 > 0|"
    "$z != 0|$z*$A != 0|abs($z) > 0|$z/$z == 1|1/$z^2 >= 0|sqrt($g) >= 0|0*log($z^2) == 0|"
    "log($g^2) == 2*log($g)|$z^2 + $g >= 0";
constexpr std::string_view binder_statements =
    "psd([[1, $A], [$A, $A^2 + $g]])|pd([[1, $A], [$A, $A^2 + $z]])|psd([[0, $g], [$g, 1]])|"
    "psd([[1, $g], [0, 1]])|not psd([[1, $A], [$A, $A^2 + $z]])|not pd([[1, 0], [0, -$g]])|"
    "psd($g + s*t; s, t in [0, 1])|psd(exp($g*s*t); s, t in [0, 1])|"
    "psd(min(s, t) + $g; s, t in [0, 1])|psd(exp(-$g*(s - t)^2); s, t in [-1, 1])|"
    "psd($g*(s + t - abs(s - t)); s, t in [0, 1])|not psd(s*t + $z; s, t in [0, 1])|"
    "exists t in [-1, 1]: t^2 <= $g|exists t in [0, 2]: t == $g|exists t in (0, 1]: t == $z|"
    "exists t in [-1, 1]: 1/t == $z|exists t in (0, $z): t >= 0|"
    "exists s, t in [0, 1]: s + t == $g and 2*s + 2*t == 2*$g|"
    "not (exists t in [0, 1]: t + $g < 0)|not (exists t in [0, 1]: t == $z)|"
    "exists unique t in [0, 2]: t == $g|exists unique t in [-1, 1]: t^2 == 1 + $z|"
    "exists unique t in [-1, 1]: t^3 - t == $z|not (exists unique t in [-1, 1]: t^2 == $z)|"
    "min(t^2 + $g; t in [-1, 1]) >= 0|max($g - t^2; t in [-1, 1]) >= 0|"
    "max(t; t in [0, $g]) <= 1|root(t^3 + t - $g; t in [-9, 9]) >= 0|"
    "root(t - $z; t in [-9, 9]) > 0|root(t^2 - 1 - $z; t in [-2, 2]) <= 2|"
    "E[t; t ~ normal($g, var = $L^2)] >= 0|E[tanh(t); t ~ normal($z, var = 1)] > 0|"
    "E[t^2; t ~ normal(0, var = $z^2)] > 0|E[t^2 + $g; t ~ normal()] >= 1|"
    "E[1/t^2; t ~ normal($L, var = 1 + $z^2)] >= 0|E[t; t ~ poisson($z^2)] > 0|"
    "E[t + $g; t ~ exponential(1)] >= 1|E[t + $g; t ~ uniform(0, 2)] >= 1|"
    "integral($g*t^2; t in [0, 1]) >= 0|integral(exp(t); t in [0, $z^2]) > 0|"
    "integral(exp(-t)*(t + $g); t in [0, inf)) >= 1|sum(1/t; t in 1..floor($z)) > 0|"
    "sum($g/t^2; t in 1..inf) >= 0";

struct Domain {
  std::string clauses;
  kernel::Goal goal;
};

/// Also sets the productions that name its variables.
Domain draw_domain(Grammar& grammar, bool is_asymptotic) {
  std::string clauses;
  std::string leaves = "x|x|x|x|$C|$C|x^$P";
  std::string exponents = "2|2|3|(-1)|(-2)|(1/2)|(3/2)";
  if (is_asymptotic || grammar.draw_one_in(2)) {
    const Grammar::Texts centre{{'c', grammar.expand("0|0|1|(-1)|(1/2)")}};
    clauses = "for a in " + grammar.expand(parameter_ranges, 0, centre) + " ";
    grammar.set_production('Z', grammar.expand("(a - $c)|($c - a)", 0, centre));
    leaves += "|a|$Z*x|x^$Z|x^$P|exp($Z*x)";
    exponents += "|a|$Z|$Z|$Z|(1 + $Z)|(2*$Z)";
  }
  const std::string range = grammar.expand(is_asymptotic ? end_ranges : variable_ranges);
  clauses += "for x in " + range + " ";
  if (!is_asymptotic && grammar.draw_one_in(4)) {
    clauses += "for y in " + grammar.expand(second_ranges, 0, {{'r', range}}) + " ";
    leaves += "|y|y|y|(x + y)|(x*y)|(x - y)";
  } else if (!is_asymptotic && grammar.draw_one_in(6)) {
    clauses += "for n in " + grammar.expand(integer_ranges) + " ";
    leaves += "|n|n|n|(-1)^n|x^n|sum(1/k^2; k in 1..n)";
  }
  // The parentheses make each leaf an atom, so that it can be the base of a power.
  std::string atoms = "(";
  for (const char c : leaves) atoms += c == '|' ? ")|(" : std::string(1, c);
  grammar.set_production('L', atoms + ")");
  grammar.set_production('P', exponents);
  if (grammar.draw_one_in(6)) clauses += "assume " + grammar.expand(assumptions, 1) + " ";
  const language::Claim claim = language::parse_claims(clauses + "show true")[0];
  return {clauses, kernel::domain_of(instantiate(claim, {}))};
}

/// Concentrated at multiples of 1/4, which include the finite ends, and just beside them.
std::vector<lemmas::Point> draw_samples(Grammar& grammar, const kernel::Goal& goal, int count) {
  std::vector<lemmas::Point> coordinates(count, lemmas::Point(goal.variables.size()));
  for (lemmas::Point& point : coordinates) {
    for (double& z : point) z = static_cast<double>(grammar.draw_index(25) - 12);
  }
  return lemmas::Sampler(goal).place(coordinates, [&](auto&&...) {
    const long quarters = grammar.draw_one_in(3) ? 0 : grammar.draw_index(15) - 5;
    const long side = grammar.draw_one_in(2) ? 0 : 2 * grammar.draw_index(2) - 1;
    const auto exponent = static_cast<int>(-3 - grammar.draw_index(20));
    return static_cast<double>(quarters) / 4 + std::ldexp(side, exponent);
  });
}

struct Minimum {
  lemmas::Point point;
  double upper_bound;
};

/// Of `f / weight`, over the samples that are shown to be in the domain with `weight > 0`.
std::optional<Minimum> find_minimum(Grammar& grammar, const kernel::Goal& goal, const Expr& f,
                                    const Expr& weight) {
  const std::vector<Expr> outputs{
      language::conjunction({get_domain_condition(goal), identities::lower(less(0, weight))}),
      identities::lower(f / weight)};
  const std::vector<lemmas::Point> points = draw_samples(grammar, goal, f.has_binder() ? 6 : 32);
  const auto values = lemmas::evaluate_at(kernel::compile(outputs, goal.symbols()), points);
  std::optional<Minimum> minimum;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const DoubleInterval &is_inside = values[0][i], &value = values[1][i];
    const bool is_usable =
        is_inside.is_defined() && is_inside.is_positive() && value.is_defined() &&
        std::abs(value.hi()) < 1e9 &&
        std::ranges::all_of(points[i], [](double x) { return std::isfinite(x); });
    if (is_usable && (!minimum || value.hi() < minimum->upper_bound))
      minimum = Minimum{points[i], value.hi()};
  }
  return minimum;
}

/// f with its largest sum replaced by a nonconstant term, as in a comparison with a dominant part.
Expr replace_sum_by_term(Grammar& grammar, const Expr& f) {
  std::vector<Expr> sums =
      identities::subexpressions(f, [](const Expr& e) { return !e.is_binder(); });
  std::erase_if(sums, [](const Expr& e) { return !e.is(language::Kind::add); });
  if (sums.empty()) return 1;
  const Expr sum = std::ranges::max(sums, {}, &Expr::tree_size);
  const Expr term =
      grammar.draw_element(sum.operands().subspan(sum[0].number() != nullptr ? 1 : 0));
  return rewrite(f, [&](const Expr& e) { return e == sum ? term : e; });
}

std::string parenthesize(const Expr& e) { return "(" + to_text(e) + ")"; }

}  // namespace

Expr get_domain_condition(const kernel::Goal& goal) {
  std::vector<Expr> conditions;
  conditions.reserve(goal.variables.size());
  for (const auto& [symbol, range] : goal.variables) conditions.push_back(range.contains(symbol));
  conditions.append_range(goal.assumptions);
  return conjunction(conditions);
}

Grammar make_claim_grammar(std::uint64_t seed) {
  return {seed,
          {{'A', std::string(operations)},
           {'S', "($A + $B)|($C + $A)|($C + $A + $B)|($A + $B + $D)|($A - $B + $C)"},
           {'W', "($C + $T + $U)|($C + $T + $U)|($T + $U)|($C + $T*$U)"},
           {'T', "x^$Z|x^$Z|x^$Z|x^$P|exp($Z/x)|$Z*log(x)"},
           {'U', "$G(x)|$G($C*x)|$G($T)|exp(x)|1/(1 + x)|$C*$T"},
           {'F', "sqrt|log|log1p|xlogx|tan|asin|atanh|acosh|gamma|lgamma|floor|sign|abs|erfc"},
           {'G', "exp|exp|expm1|sin|cos|cosh|sinh|tanh|atan|erf|sech|normal_cdf"},
           {'C', "0|1|1|1|2|3|(-1)|(-2)|(1/2)|(1/4)|(-1/2)"},
           {'R', "<|<=|>|>="}}};
}

std::optional<FalseClaim> draw_false_claim(Grammar& grammar) {
  const bool is_asymptotic = grammar.draw_one_in(4);
  const auto [clauses, goal] = draw_domain(grammar, is_asymptotic);
  const std::vector<Expr> symbols = goal.symbols();
  const auto draw_expression = [&](std::string_view alternatives, int max_depth) {
    const auto depth = static_cast<int>(grammar.draw_index(max_depth + 1));
    return language::parse_expression(grammar.expand(alternatives, depth), symbols);
  };
  const bool is_comparison = is_asymptotic || grammar.draw_one_in(2);
  const std::string_view statements = is_comparison            ? comparisons
                                      : grammar.draw_one_in(3) ? compound_statements
                                                               : binder_statements;
  const Expr function = is_asymptotic            ? draw_expression(asymptotic_functions, 0)
                        : !is_comparison         ? draw_expression(operations, 1)
                        : grammar.draw_one_in(8) ? draw_expression(binders, 1)
                                                 : draw_expression(operations, 2);
  const Expr f = (2 * grammar.draw_index(2) - 1) * function;
  // A weight that vanishes at an end, or grows there as f does, makes the claim tight there.
  const Expr weight = grammar.draw_index(4) < (is_asymptotic ? 3 : 1)
                          ? replace_sum_by_term(grammar, function)
                          : draw_expression("1|1|1|1|x|x^2|exp(-x)", 0);
  const std::optional<Minimum> minimum = find_minimum(grammar, goal, f, weight);
  if (!minimum) return std::nullopt;

  FalseClaim claim;
  oracle::Point point;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    claim.witness[symbols[i]] = minimum->point[i];
    point[symbols[i]] = Rational::from_double(minimum->point[i]);
  }
  const Rational unit = Rational(2).pow(-2 - grammar.draw_index(f.has_binder() ? 12 : 28));
  const Expr bound = ((Rational::from_double(minimum->upper_bound) / unit).floor() + 1) * unit;
  if (!f.has_binder()) {
    const oracle::Reading reading = oracle::reference(less(f, bound * weight), point);
    if (reading.is_false() || reading.is_undefined())
      throw std::logic_error("the reference contradicts the enclosure of " + to_text(f));
  }
  const Grammar::Texts values{{'f', parenthesize(f)},
                              {'b', parenthesize(bound * weight)},
                              {'g', parenthesize(f - bound * weight)},
                              {'z', parenthesize(f - substitute(f, point))}};
  claim.text = clauses + "show " + grammar.expand(statements, 0, values);
  return claim;
}

}  // namespace lemmacert::step_fuzzer
