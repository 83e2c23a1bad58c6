#include "tests/lemmas/oracle/generator.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "identities/derivative.h"
#include "identities/lower.h"
#include "language/claim.h"
#include "language/expr/print.h"

namespace lemmacert::oracle {
namespace {

using language::Kind;
using language::symbol;
using language::to_text;

// Choices are separated by '|'. In a pattern, $A and $B are expressions, $X and $Y are one
// expression of x and of y, $T is one of t, and the other placeholders are drawn from `tables`.
constexpr std::string_view functions =
    "sqrt|exp|expm1|log|log1p|log2|xlogx|sin|cos|tan|asin|acos|atan|sinh|cosh|tanh|sech|asinh|"
    "acosh|atanh|erf|erfc|erfinv|normal_pdf|normal_cdf|normal_quantile|gamma|lgamma|digamma|abs|"
    "sign|floor|ceil|exp|log|sqrt|abs|sin|cos|tanh|atan";
constexpr std::string_view constants = "0|1|1|2|3|(-1)|(-2)|(1/2)|(1/4)|(-1/2)|(3/2)|(1/3)|pi";
constexpr std::string_view exponents = "2|2|3|4|(-1)|(-2)|(1/2)|(3/2)|(1/3)|(-1/2)|0";
const std::map<char, std::string_view> tables = {
    {'F', functions},
    {'G', "exp|sin|cos|tanh|atan|erf|sech|abs|sinh|cosh|normal_cdf|asinh"},
    {'C', constants},
    {'D', constants},
    {'P', exponents},
    {'Q', exponents},
    {'R', "<|<=|<=|>|>=|>="},
    {'S', "<|<=|>|>=|==|!="},
    {'E', "0|0|0|1e-3|1e-9|1e-18|1e-40|(-1e-9)|(-1e-30)"}};

constexpr std::string_view operations =
    "$F($A)|$F($A)|$F($A)|$F($A)|$G($A)|$G($A)|($A + $B)|($A + $B)|($A - $B)|($A - $B)|($A*$B)|"
    "($A*$B)|($A/$B)|($A^$P)|($A^$P)|($A^$B)|($C*$A)|($A + $C)|(1 + $A^2)|min($A, $B)|max($A, $B)|"
    "(if $A $S $C then $B else $A)|(if x $R $C then $A else $B)";
constexpr std::string_view binders =
    "sum($T*$A; t in 1..3)|sum($A^t/factorial(t); t in 0..inf)|sum($G(t*$A)/2^t; t in 0..inf)|"
    "prod($A + t; t in 0..floor(x))|sum($T; t in 0..floor(x))|integral($T; t in [0, $A])|"
    "integral($T; t in ($C, $A))|integral($G(t*$A); t in [0, 1])|integral($G(t - $A); t in [-1, "
    "2])|"
    "integral(exp(-t)*$G(t*$A); t in [0, inf))|integral(t^$P*exp(-t*$A); t in (0, inf))|"
    "E[$T; t ~ normal($A, var = $C)]|E[$G(t)^2; t ~ normal($C, var = $A)]|"
    "E[t^$P; t ~ normal($A, sd = $B)]|E[$T; t ~ uniform(0, $A)]|E[$T; t ~ poisson($A)]|"
    "E[$T; t ~ exponential($A)]|E[$T; t ~ bernoulli($A)]|diff($X, x)|diff($X, x)|"
    "sum($A^t*(t + $C); t in 0..inf)|"
    // The reference needs these equations monotone, and these bodies convex or concave.
    "root(t^3 + t - $A; t in [-2, 2])|root(t*exp(t) - $A; t in [0, 1])|"
    "root(t + $A^2*atan(t) - $C; t in [-1, 3])|max($A*t - t^2; t in [0, 1])|"
    "min(exp(t) - $A*t; t in [-1, 2])|max(sqrt(1 + (t - $A)^2); t in [-1, 1])";

/// Many of these hold on part of the domain only, which a careless rewrite would miss.
constexpr std::string_view statements =
    "($A - $B)^2 $R $E|$A^2 + $B^2 $R 2*$A*$B + $E|($A - $C)^2*$B $R $E|$A*$B $R 0|$A $S $B|"
    "abs($A + $B) $R abs($A) + abs($B)|exp($A) $R 1 + $A + $E|log($A) $R $A - 1 + $E|"
    "$F($A) $R $A|$F($A) $R $F($B)|$G($A) $R $G($A + $E)|$A/$B $R 0|$A^$P $R $A^$Q|$A != $C|"
    "sqrt($A^2) == $A|sqrt($A*$B) == sqrt($A)*sqrt($B)|log($A*$B) == log($A) + log($B)|"
    "log($A^2) == 2*log($A)|($A^$P)^$Q == $A^($P*$Q)|($A*$B)^$P == $A^$P*$B^$P|$A/$A == 1|"
    "exp(log($A)) == $A|asin(sin($A)) == $A|acos(cos($A)) == abs($A)|atan(tan($A)) == $A|"
    "acosh(cosh($A)) == $A|atan($A) + atan(1/$A) == pi/2|gamma($A + 1) == $A*gamma($A)|"
    "$F(-$A) == $C*$F($A)|abs($A) == $A|sign($A)^2 == 1|floor($A) + $C == floor($A + $C)|"
    "ceil($A) == floor($A) + 1|max($A, $B) == $A|$A^$B*$A^(-$B) == 1|0^$A == 0|0*$A == 0|"
    "sin($A*pi) == 0|(-1)^(2*$A) == 1|xlogx($A) == $A*log($A)|sqrt(1 - cos($A)^2) == sin($A)|"
    "$A $R $C or $B $R $D|$A $S $C or $A $S $D|not ($A $R $C and $B $S 0)|$A $R $B and $B $R $C|"
    "diff($X, x) $R 0|diff($X, x)^2 >= 0|diff($X*abs(x - $C), x) $R $D|"
    "integral(abs(t); t in [$C, x]) == (x^2 - $C^2)/2|integral(t^$P; t in ($C, x)) $R 0|"
    "integral(1/t; t in [1, $A]) == log(abs($A))|sum(t; t in 1..floor(x)) == floor(x)*floor(x + "
    "1)/2|"
    "E[t^2; t ~ normal(0, var = $A)] == $A|E[abs(t); t ~ normal(0, sd = x)] == x*sqrt(2/pi)|"
    "sum(x^t; t in 0..floor(x)) $R $C|E[t; t ~ poisson($A)] == $A";
constexpr std::string_view diagonal_statements =
    "($X - $Y)*(x - y) $R $E|abs($X - $Y) $R $C*abs(x - y) + $E|$X - $Y $R $C*(x - y)|"
    "$X $R $Y|$G(x) + $G(y) $R 2*$G((x + y)/2) + $E|$G(x + y) $R $G(x) + $G(y)|"
    "$X - $Y $R diff($Y, y)*(x - y) + $E*(x - y)^2|($X - $Y)/(x - y) $R $C|$X*y $R $Y*x";
/// In x, y and z. $Y and $Z are $X of y and of z.
constexpr std::string_view symmetric_statements =
    "x^2 + y^2 + z^2 $R x*y + y*z + z*x + $E|x^3 + y^3 + z^3 $R 3*x*y*z + $E|"
    "$X + $Y + $Z $R $C|$X*$Y*$Z $R $C|$G(x) + $G(y) + $G(z) $R 3*$G((x + y + z)/3) + $E|"
    "abs($X - $Z) $R abs($X - $Y) + abs($Y - $Z) + $E|(x*$A + y*z)^2 $R (x^2 + y^2)*($A^2 + z^2)|"
    "max($X, $Y, $Z) $R ($X + $Y + $Z)/3 + $E|x^y*z^$P $R exp($A)*y^$Q|"
    "$G(x) + $G(y*z) + $A $R $C";
/// In x and the integer n.
constexpr std::string_view counting_statements =
    "sum($T; t in 1..n) $R $C*n + $E|sum(t; t in 0..n + $C) $R n*(n + 1)/2|"
    "sum(t^$P; t in 1..n) $R $C - n^$Q|sum(x^t; t in 0..n)*(1 - x) == 1 - x^(n + 1)|"
    "sum($G(t*x)^2; t in 2..n) $R $E|prod(1 + $A/t; t in 1..n) $R $E|(1 + $A)^n $R 1 + n*$A|"
    "$A^n $R exp(n*($A - 1))|floor(n + $A) $R n + $C|diff(sum(($A*t)^$P; t in 1..n), x) $R 0";

Rational power_of_two(long exponent) { return Rational(2).pow(exponent); }

/// The value to some binary places, which keeps the text of a claim short.
Rational truncated(const Rational& value, long places) {
  return (value * power_of_two(places)).floor() / power_of_two(places);
}

std::string renamed(const std::string& text, const std::string& name) {
  return "(" + to_text(substitute(parse(text), symbol("x"), symbol(name))) + ")";
}

}  // namespace

Expr parse(const std::string& text) {
  const std::array symbols = {symbol("x"), symbol("y"), symbol("z"), symbol("w"), symbol("n")};
  return language::parse_expression(text, symbols);
}

std::string Generator::pick(std::string_view choices) {
  for (long skip = below(std::ranges::count(choices, '|') + 1); skip > 0; --skip) {
    choices.remove_prefix(choices.find('|') + 1);
  }
  return std::string(choices.substr(0, choices.find('|')));
}

std::string Generator::in_one_variable(const std::string& name, int depth) {
  const std::string leaves = std::exchange(leaves_, name);
  const bool allowed = std::exchange(binders_allowed_, false);
  std::string text = expression(depth);
  leaves_ = leaves;
  binders_allowed_ = allowed;
  return text;
}

std::string Generator::fill(std::string_view pattern, int depth) {
  std::map<char, std::string> drawn;
  const auto draw = [&](char key) {
    if (key == 'A' || key == 'B') return expression(depth);
    if (key == 'X' || key == 'T') return in_one_variable(key == 'X' ? "x" : "t", depth + 1);
    return pick(tables.at(key));
  };
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$') {
      text += pattern[i];
      continue;
    }
    ++i;
    const bool is_renamed = pattern[i] == 'Y' || pattern[i] == 'Z';
    const char key = is_renamed ? 'X' : pattern[i];
    if (!drawn.contains(key)) drawn[key] = draw(key);
    text += is_renamed ? renamed(drawn[key], pattern[i] == 'Y' ? "y" : "z") : drawn[key];
  }
  return text;
}

std::string Generator::expression(int depth) {
  if (depth <= 0 || below(8) == 0) return pick(below(6) == 0 ? constants : leaves_);
  if (!binders_allowed_ || below(25) != 0) return fill(pick(operations), depth - 1);
  binders_allowed_ = false;  // The reference is too slow for one inside another.
  std::string text = fill(pick(binders), static_cast<int>(below(2)));
  binders_allowed_ = true;
  return text;
}

Domain Generator::domain() {
  Domain result;
  std::vector<Expr> conditions;
  const auto end = [](const std::string& text) {
    return text.ends_with("inf") ? language::infinity(text == "inf" ? 1 : -1) : parse(text);
  };
  const auto declare = [&](const std::string& name, const std::string& ends) {
    const std::string lo = ends.substr(0, ends.find(' ')), hi = ends.substr(lo.size() + 1);
    language::Range range{end(lo), end(hi), lo == "-inf", hi == "inf", name == "n"};
    std::string text = lo + ".." + hi;
    if (!range.integer) {
      range.lo_open |= below(3) == 0;
      range.hi_open |= below(4) == 0;
      text = (range.lo_open ? "(" : "[") + lo + ", " + hi + (range.hi_open ? ")" : "]");
    }
    result.text += "for " + name + " in " + text + " ";
    result.variables.push_back({symbol(name), range});
    conditions.push_back(range.contains(symbol(name)));
    leaves_ = name == "x" ? name : leaves_ + "|" + name;
  };
  const std::string ends =
      pick("0 1|0 1|0 1/2|0 1/4|-1 1|-1 0|1 2|0 4|-2 3|1/2 1|0 inf|1 inf|-inf inf|-inf 0");
  declare("x", ends);
  const long shape = below(10);
  if (shape < 2 || shape >= 8) declare("y", ends);
  if (shape == 2) declare("y", pick("0 x|x 2|x inf|-x x|0 1|0 inf"));
  if (shape == 3) declare("n", pick("0 3|1 inf|0 inf|-2 2|1 200"));
  if (shape >= 8) declare("z", below(2) == 0 ? ends : pick("0 y|x y|0 1|1 2|0 inf"));
  if (shape == 9) declare("w", below(2) == 0 ? ends : pick("0 z|-1 1|0 1|x inf"));
  if (below(6) == 0) {
    binders_allowed_ = false;
    const std::string assumption = fill(pick("$A $S $C|$A $R $B|x != $C"), 1);
    binders_allowed_ = true;
    result.text += "assume " + assumption + " ";
    conditions.push_back(parse(assumption));
  }
  result.condition = conjunction(conditions);
  return result;
}

Rational Generator::coordinate(const Variable& variable, const Point& earlier) {
  const Rational far = power_of_two(below(3) == 0 ? below(40) : below(5));
  const auto end = [&](const Expr& e) {
    return e.is(Kind::infinity) ? far * e.index() : reference(e, earlier).value;
  };
  const Rational lo = end(variable.range.lo), hi = end(variable.range.hi);
  const Rational tiny = power_of_two(-1 - below(below(2) == 0 ? 12 : 100));
  const Rational landmark(below(13) - 4, 4), share(below(257), 256);
  const Rational x = earlier.empty() ? landmark : *earlier.at(symbol("x")).number();
  const Rational inside = lo + (hi - lo) * share;
  const std::array choices = {lo, hi,       lo + tiny, hi - tiny, Rational(0), landmark,
                              x,  x + tiny, x - tiny,  inside,    inside,      inside};
  const Rational& choice = choices[below(choices.size())];
  const Rational& value = lo <= choice && choice <= hi ? choice : inside;
  return variable.range.integer ? value.floor() : value;
}

std::vector<Point> Generator::points(const Domain& domain, int count) {
  std::vector<Point> result(count);
  for (Point& point : result) {
    for (const Variable& variable : domain.variables) {
      const Rational value = coordinate(variable, point);
      point[variable.symbol] = value;
    }
  }
  return result;
}

std::string Generator::bound_near_extreme(const Domain& domain) {
  const std::string text = expression(2 + static_cast<int>(below(2)));
  const Expr f = parse(text);
  std::optional<Rational> least;
  for (const Point& point : points(domain, f.has_binder() ? 6 : 40)) {
    if (!reference(domain.condition, point).is_true()) continue;
    const Reading reading = reference(f, point);
    if (reading.is_known() && (!least || reading.value < *least)) least = reading.value;
  }
  if (!least || least->abs() > power_of_two(60)) return text + " >= 0";
  const long places = 2 + below(70);
  const Rational bound = truncated(*least, places) + Rational(below(3) - 1) * power_of_two(-places);
  return text + pick(" > | >= ") + bound.to_string();
}

std::string Generator::taylor_remainder(const Domain& domain) {
  const Expr x = symbol("x"), end = domain.variables[0].range.lo;
  const Expr centre = end.is(Kind::infinity) ? Expr(0) : end;
  const std::string text = expression(2);
  const long order = 1 + below(4);
  Expr term = identities::lower(parse(text)), polynomial = 0;
  for (long k = 0; k < order && term.tree_size() < 300; ++k) {
    const Expr coefficient = substitute(term, x, centre);
    polynomial = polynomial + coefficient * pow(x - centre, k) / Rational::factorial(k);
    term = identities::derivative(term, x);
  }
  const Expr nudge = pow(x - centre, below(order + 1));
  return text + fill(" $R $E*(", 0) + to_text(nudge) + ") + " + to_text(polynomial);
}

std::string Generator::statement(const Domain& domain) {
  const long family = below(10);
  if (family < 5 && leaves_ == "x|y") {
    return fill(pick(diagonal_statements), static_cast<int>(below(2)));
  }
  if (family < 5 && leaves_ == "x|n")
    return fill(pick(counting_statements), static_cast<int>(below(2)));
  if (family < 5 && leaves_.starts_with("x|y|z")) {
    return fill(pick(symmetric_statements), static_cast<int>(below(2)));
  }
  if (family % 5 == 0) return taylor_remainder(domain);
  if (family % 5 == 1) return bound_near_extreme(domain);
  return fill(pick(statements), static_cast<int>(below(3)));
}

}  // namespace lemmacert::oracle
