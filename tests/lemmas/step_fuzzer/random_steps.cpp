#include "tests/lemmas/step_fuzzer/random_steps.h"

#include <array>
#include <utility>

namespace lemmacert::step_fuzzer {
namespace {

using kernel::Comparison;
using kernel::Goal;
using language::Expr;
using language::Kind;
using language::Op;
using language::Range;
using language::Rational;
using testing::Grammar;

/// Bits for the properties of a goal that a rule needs.
// clang-format off
enum Feature : unsigned {
  defined_statement = 1U << 0, comparison = 1U << 1, inequality = 1U << 2, equation = 1U << 3,
  negated = 1U << 4, conjunctive = 1U << 5, disjunctive = 1U << 6, assumption = 1U << 7,
  variable = 1U << 8, two_variables = 1U << 9, integer_variable = 1U << 10, matrix = 1U << 11,
  kernel_form = 1U << 12, existence = 1U << 13, uniqueness = 1U << 14, definedness = 1U << 15,
  extremum = 1U << 16, root = 1U << 17, mean = 1U << 18, undetermined = 1U << 19,
  affirmed = 1U << 20, inequation = 1U << 21,
};
// clang-format on

unsigned get_features(const Goal& goal) {
  const bool is_negated = goal.statement.is(Kind::negation);
  const Expr& e = is_negated ? goal.statement[0] : goal.statement;
  const bool is_inequality = e.is(Kind::less) || e.is(Kind::less_equal);
  const bool is_equation = e.is(Kind::equal) && !is_negated;
  const auto bit = [](bool condition, Feature feature) { return condition ? feature : 0U; };
  return (goal.is_defined || e.is_total() ? defined_statement : undetermined) |
         (is_negated ? negated : affirmed) | bit(is_inequality || is_equation, comparison) |
         bit(is_inequality, inequality) | bit(is_equation, equation) |
         bit(e.is(Kind::equal) && is_negated, inequation) |
         bit(e.is(Kind::conjunction) || e.is(Kind::provided), conjunctive) |
         bit(e.is(Kind::disjunction), disjunctive) | bit(!goal.assumptions.empty(), assumption) |
         bit(!goal.variables.empty(), variable) | bit(goal.variables.size() > 1, two_variables) |
         bit(std::ranges::any_of(goal.variables, [](const auto& x) { return x.range.integer; }),
             integer_variable) |
         bit(e.is(Kind::psd_matrix), matrix) | bit(e.is(Kind::psd_kernel), kernel_form) |
         bit(e.is(Kind::exists), existence) | bit(e.is(Kind::exists_unique), uniqueness) |
         bit(e.is(Kind::defined) && e.has_binder(), definedness) |
         bit(e.contains(Kind::minimum) || e.contains(Kind::maximum), extremum) |
         bit(e.contains(Kind::root), root) |
         bit(e.contains(Kind::expectation) || e.contains(Kind::integral) || e.contains(Kind::sum),
             mean);
}

struct Signature {
  std::string_view rule;
  unsigned features;
  int weight;
  /// Alternatives, with one code for each argument or group: see ArgumentGenerator::append.
  std::string_view arguments = {};
};

constexpr unsigned algebraic = defined_statement | inequality;
constexpr unsigned analytic = defined_statement | comparison | variable;
constexpr unsigned solvable = defined_statement | existence | affirmed;
constexpr unsigned unique = defined_statement | uniqueness;

// clang-format off
constexpr Signature signatures[] = {
    {"evident", 0, 4}, {"all", conjunctive, 30}, {"either", disjunctive, 30, "o"},
    {"apart", inequation, 20, "s"}, {"cases", 0, 2, "c"}, {"drop", assumption, 2, "a"},
    {"contradict", assumption, 3, "a"}, {"use", 0, 2, "u"},
    {"multiplier", assumption | inequality, 4, "av"}, {"obligations", undetermined, 60},

    {"identity", defined_statement | comparison, 4}, {"simplify", defined_statement | comparison, 3},
    {"factor", defined_statement | comparison, 3}, {"signs", defined_statement, 3, "S"},
    {"clear", algebraic, 4, "D"}, {"subtract", algebraic, 2, "v"},
    {"separate", inequality, 2, "nt-|ntt-|nt-nt-"}, {"logarithms", algebraic, 1},
    {"unfold", inequality, 4, "tf"}, {"resolve", defined_statement, 2, "|c|cc"},

    {"split", variable, 3, "xp"}, {"isolate", variable, 3, "xp"}, {"forget", variable, 1, "x"},
    {"postpone", two_variables, 1, "x"}, {"order", analytic | two_variables, 2, "xy"},
    {"relax", integer_variable, 3, "i"}, {"straighten", variable, 2, "x"},
    {"change", variable, 2, "xC"}, {"corner", variable, 2, "xsK|xsKysK"},
    {"scale", two_variables, 2, "x"}, {"quadrant", two_variables, 2, "xy"},

    {"pivots", matrix | affirmed, 30, "|0|1"}, {"minors", matrix | affirmed, 30},
    {"direction", matrix | negated, 30, "nn"}, {"gram", kernel_form | negated, 30, "nn|nnnn"},
    {"closure", kernel_form | affirmed, 30}, {"anchor", kernel_form | affirmed, 20, "n"},
    {"schur", kernel_form | affirmed, 20},

    {"throughout", definedness, 30}, {"solvable", definedness | root, 30},
    {"nowhere", defined_statement | existence | negated, 30}, {"witness", solvable, 20, "0v"},
    {"within", solvable, 10, "BB"}, {"crossing", solvable, 20, "BB"},
    {"dependent", solvable, 10, "bn|0"}, {"injective", unique | affirmed, 20, "s|s1"},
    {"only", unique | affirmed, 20, "v"}, {"none", unique | negated, 20},
    {"several", unique | negated, 20, "0v"},

    {"everywhere", algebraic | extremum, 20, "0"}, {"attained", algebraic | extremum, 20, "0v"},
    {"beside", algebraic | root, 20, "0sns"}, {"both_ways", equation, 10},

    {"monotone", analytic, 5, "xsr"}, {"concave", analytic | inequality, 3, "x|x|x1"},
    {"induction", analytic | integer_variable, 10, "i"}, {"end", analytic | inequality, 18, "xewk|xewK"},
    {"from_limit", analytic, 4, "xer"},

    {"density", definedness | mean, 30}, {"moments", algebraic | mean, 10, "v0|vn|v0v|vnv"},
    {"mirror", algebraic | mean, 10, "vnk"}, {"pointwise", algebraic | mean, 15, "||n"}};
// clang-format on

class ArgumentGenerator {
 public:
  ArgumentGenerator(Grammar& grammar, const Goal& goal, const Witness& witness,
                    std::span<const Goal> lemmas)
      : grammar_(grammar), goal_(goal), witness_(witness), lemmas_(lemmas) {
    if (const auto parts = Comparison::of(goal.statement)) gap_ = parts->gap;
  }

  std::vector<Expr> draw(std::string_view codes) && {
    for (const char code : codes) append(code);
    return std::move(arguments_);
  }

 private:
  void push(const Expr& argument) { arguments_.push_back(argument); }
  long draw_index(std::size_t count) { return count == 0 ? 0 : grammar_.draw_index(count); }
  long draw_sign() { return 2 * draw_index(2) - 1; }

  void append(char code) {
    switch (code) {
      case '0': return push(0);
      case '1': return push(1);
      case '-': return push(-1);
      case 'b': return push(draw_index(2));
      case 'k': return push(draw_index(3));
      case 'K': return push(1 + draw_index(3));
      case 's': return push(draw_sign());
      case 'n': return push(draw_number());
      case 'v': return push(draw_value());
      case 'c': return push(draw_condition());
      case 'o': return push(draw_index(goal_.statement.operands().size()));
      case 'a': return push(draw_index(goal_.assumptions.size()));
      case 't': return push(term_index_ = draw_index(terms_of(gap_).size()));
      case 'f': return push(draw_index(factors_of(terms_of(gap_)[term_index_]).size()));
      case 'x': return select_variable(draw_variable_index());
      case 'y': return select_variable(variable_index_ + 1);
      case 'i': return select_variable(find_integer_variable());
      case 'e': return push(draw_direction());
      case 'p': return push(draw_point());
      case 'w': return push(draw_width());
      case 'r': return goal_.statement.is(Kind::less) ? append('b') : void();
      case 'B': return append_binder_point();
      case 'C': return append_change();
      case 'D': return append_divisor();
      case 'S': return append_signs();
      case 'u': return append_lemma();
      default: std::unreachable();
    }
  }

  /// Prefers a variable of the statement with more than one value.
  std::size_t draw_variable_index() {
    const std::size_t index = draw_index(goal_.variables.size());
    if (goal_.variables.empty() || grammar_.draw_one_in(3)) return index;
    const auto& [symbol, range] = goal_.variables[index];
    return range.lo == range.hi || !goal_.statement.depends_on(symbol) ? draw_variable_index()
                                                                       : index;
  }

  [[nodiscard]] std::size_t find_integer_variable() const {
    return std::ranges::find_if(goal_.variables, [](const auto& x) { return x.range.integer; }) -
           goal_.variables.begin();
  }

  void select_variable(std::size_t index) {
    if (!goal_.variables.empty()) {
      variable_index_ = index % goal_.variables.size();
      variable_ = goal_.variables[variable_index_];
    }
    push(variable_.symbol);
  }

  Rational draw_number() {
    return grammar_.draw_one_in(2) ? Rational(draw_index(4) - 1) : Rational(draw_index(17) - 8, 4);
  }

  /// Often a part of the statement, which may be a partial function.
  Expr draw_value() {
    if (grammar_.draw_one_in(3)) return draw_number();
    Expr e = goal_.statement;
    for (long depth = draw_index(4); !e.operands().empty(); --depth) {
      if (depth <= 0 && is_value(e)) break;
      e = grammar_.draw_element(e.operands());
    }
    if (!is_value(e)) return draw_number();
    return grammar_.draw_one_in(4) ? draw_number() * e : e;
  }

  [[nodiscard]] bool is_value(const Expr& e) const {
    return !e.is_condition() && !e.is(Kind::range) && !e.is(Kind::law) && !e.is(Kind::root) &&
           !e.is(Kind::infinity) && goal_.is_in_scope(e);
  }

  Expr draw_condition() {
    const Expr left = draw_value();
    const Expr right = grammar_.draw_one_in(2) ? Expr(0) : draw_value();
    const Expr condition = grammar_.draw_one_in(4) ? equal(left, right) : less(left, right);
    return grammar_.draw_one_in(2) ? negation(condition) : condition;
  }

  /// An end, the witness, or a point between the ends. An end leaves an empty or degenerate range.
  Expr draw_point() {
    const Range& range = variable_.range;
    const auto known = witness_.find(variable_.symbol);
    const std::array<Expr, 4> points{
        range.lo, range.hi, known == witness_.end() ? 0 : Rational::from_double(known->second),
        range.is_bounded() ? range.lo + (range.hi - range.lo) * Rational(1 + draw_index(7), 8)
                           : Expr(draw_index(20) - 2)};
    const Expr point = grammar_.draw_element(points);
    return point.is(Kind::infinity) ? points.back() : point;
  }

  /// Prefers an end at 0 or infinity, where limits and expansions are used.
  long draw_direction() {
    const Range& range = variable_.range;
    const bool is_lower_singular = range.lo.is_zero() || range.lo.is(Kind::infinity);
    const bool is_upper_singular = range.hi.is_zero() || range.hi.is(Kind::infinity);
    if (is_lower_singular == is_upper_singular || grammar_.draw_one_in(4)) return draw_sign();
    return is_lower_singular ? 1 : -1;
  }

  Rational draw_width() {
    const Rational *lo = variable_.range.lo.number(), *hi = variable_.range.hi.number();
    const Rational length = lo != nullptr && hi != nullptr && *lo < *hi ? *hi - *lo : 1;
    if (lo != nullptr && hi == nullptr && *lo > 1) return 1 / (*lo + 1);
    return grammar_.draw_one_in(2) ? length : length * Rational(4).pow(-1 - draw_index(3));
  }

  void append_binder_point() {
    const Expr& e = goal_.statement;
    for (std::size_t i = e.is_binder() ? e.variables().size() : 1; i > 0; --i)
      append(grammar_.draw_one_in(3) ? 'v' : 'n');
  }

  /// A map with an inverse, which may be valid on only a part of the old range, and a new range.
  void append_change() {
    const Expr& x = variable_.symbol;
    const Expr shift = draw_number();
    const std::array<std::pair<Expr, Expr>, 6> maps{{{-x, -x},
                                                     {x + shift, x - shift},
                                                     {1 / x, 1 / x},
                                                     {pow(x, 2), call(Op::sqrt, x)},
                                                     {call(Op::exp, -x), -call(Op::log, x)},
                                                     {call(Op::sin, x), call(Op::asin, x)}}};
    const auto [forward, inverse] = grammar_.draw_element(maps);
    arguments_.insert(arguments_.end(), {forward, inverse});
    for (const long side : {-1, 1}) {
      const long kind = draw_index(3);
      push(kind);
      if (kind != 2) push(side * draw_index(3));
    }
  }

  void append_divisor() {
    std::vector<std::vector<Expr>> choices;
    const std::vector<Expr> terms = terms_of(gap_);
    for (long i = 0; i < std::ssize(terms); ++i) {
      const std::vector<Expr> factors = factors_of(terms[i]);
      for (long j = 0; j < std::ssize(factors); ++j) {
        const long exponent = factors[j].is(Kind::pow) ? factors[j][1].integer().value_or(0) : 0;
        if (exponent >= 0) continue;
        choices.push_back({i, j});
        if (exponent % 2 != 0) choices.back().emplace_back(draw_sign());
      }
    }
    arguments_ = choices.empty() ? std::vector<Expr>{0, 0, 1} : grammar_.draw_element(choices);
  }

  void append_signs() {
    if (goal_.statement.is(Kind::negation)) return;
    for (const Expr& factor : factors_of(gap_)) {
      if (!factor.is(Kind::pow) || factor[1].integer().value_or(1) % 2 != 0) append('s');
    }
  }

  void append_lemma() {
    const long index = draw_index(lemmas_.size());
    push(index);
    append(grammar_.draw_one_in(3) ? '0' : 'v');
    for (std::size_t i = 0; i < lemmas_[index].variables.size(); ++i) append('v');
  }

  Grammar& grammar_;
  const Goal& goal_;
  const Witness& witness_;
  std::span<const Goal> lemmas_;
  Expr gap_ = 0;
  long term_index_ = 0;
  std::size_t variable_index_ = 0;
  kernel::Variable variable_{0, {0, 0}};
  std::vector<Expr> arguments_;
};

/// With a low probability it ignores the goal's features, to test the rules' checks of them.
const Signature& draw_signature(Grammar& grammar, const Goal& goal) {
  const unsigned features = grammar.draw_one_in(30) ? ~0U : get_features(goal);
  const auto get_weight = [&](const Signature& signature) {
    return (signature.features & ~features) == 0 ? signature.weight : 0;
  };
  long total = 0;
  for (const Signature& signature : signatures) total += get_weight(signature);
  long remaining = grammar.draw_index(total);
  return *std::ranges::find_if(signatures, [&](const Signature& signature) {
    return (remaining -= get_weight(signature)) < 0;
  });
}

}  // namespace

std::vector<std::string_view> get_drawn_rules() {
  std::vector<std::string_view> rules;
  for (const Signature& signature : signatures) rules.push_back(signature.rule);
  return rules;
}

kernel::Step draw_step(Grammar& grammar, const Goal& goal, const Witness& witness,
                       std::span<const Goal> lemmas) {
  const Signature& signature = draw_signature(grammar, goal);
  const std::string_view codes = grammar.draw_alternative(signature.arguments);
  return {std::string(signature.rule),
          ArgumentGenerator(grammar, goal, witness, lemmas).draw(codes)};
}

kernel::Cover draw_cover(Grammar& grammar, const Goal& goal) {
  kernel::Cover cover;
  cover.precision.accuracy.bits = 20;
  const auto order = static_cast<std::uint8_t>(grammar.draw_index(3));
  for (std::size_t open_count = 1; open_count > 0; --open_count) {
    const bool is_leaf = goal.variables.empty() || cover.nodes.size() > 8;
    const std::string_view types = is_leaf ? "hhhom" : "ssshhomllluuude";
    kernel::CoverNode node{static_cast<kernel::CoverNode::Type>(grammar.draw_element(types))};
    if (node.type != kernel::CoverNode::Type::split)
      node.order = node.uses_slopes() ? std::max<std::uint8_t>(order, 1) : order;
    if (node.has_axis()) node.axis = grammar.draw_index(goal.variables.size());
    open_count += node.part_count();
    cover.nodes.push_back(node);
  }
  return cover;
}

}  // namespace lemmacert::step_fuzzer
