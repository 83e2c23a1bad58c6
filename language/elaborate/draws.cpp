#include "language/elaborate/draws.h"

#include <algorithm>
#include <cmath>

#include "arith/format.h"
#include "language/elaborate/quantifier.h"

namespace lemmacert::language::elaborate {
namespace {

constexpr long max_written_trials = 64;
constexpr long max_zero_cases = 256;

/// The law of one scalar: a `law` node, or else values with their weights.
struct RandomVariable {
  Expr valid = truth(true);  ///< What the parameters must meet, beyond what `law` implies.
  Expr law;
  bool integer = false;
  std::vector<Expr> values, weights;
};

Expr is_probability(const Expr& p) { return conjunction({less_equal(0, p), less_equal(p, 1)}); }

RandomVariable from_node(DistributionKind kind, std::vector<Expr> parameters) {
  RandomVariable draw;
  draw.law = law(kind, std::move(parameters));
  draw.integer = kind == DistributionKind::poisson || kind == DistributionKind::binomial;
  return draw;
}

RandomVariable coin(const Expr& p, int tails) {
  return {is_probability(p), {}, false, {1, tails}, {p, 1 - p}};
}

RandomVariable normal(const std::vector<Expr>& parameters, const Term& term) {
  if (parameters.empty()) return from_node(DistributionKind::normal, {0, 1});
  if (term[1].label == "var") return from_node(DistributionKind::normal, parameters);
  RandomVariable draw = from_node(DistributionKind::normal, {parameters[0], pow(parameters[1], 2)});
  draw.valid = less_equal(0, parameters[1]);
  return draw;
}

RandomVariable binomial(const Expr& n, const Expr& p) {
  const long trials = n.integer().value_or(-1);
  if (trials < 0 || trials > max_written_trials)
    return from_node(DistributionKind::binomial, {n, p});
  RandomVariable draw;
  draw.valid = is_probability(p);
  for (long k = 0; k <= trials; ++k) {
    draw.values.emplace_back(k);
    draw.weights.push_back(mul({binomial_coefficient(n, k), pow(p, k), pow(1 - p, trials - k)}));
  }
  return draw;
}

RandomVariable discrete(std::vector<Expr> values, std::vector<Expr> weights) {
  // With no outcome the weights add up to 0, which is invalid. Later steps need one outcome.
  if (values.empty()) values = weights = {Expr(0)};
  std::vector<Expr> valid;
  valid.reserve(weights.size() + 1 + values.size());
  for (const Expr& weight : weights) valid.push_back(less_equal(0, weight));
  valid.push_back(equal(add(weights), 1));
  for (const Expr& value : values) valid.push_back(defined(value));
  return {conjunction(std::move(valid)), {}, false, std::move(values), std::move(weights)};
}

RandomVariable from_two_vectors(Elaborator& elaborator, const Term& term) {
  std::vector<Expr> first = elaborator.vector(term[0]), second = elaborator.vector(term[1]);
  if (first.size() != second.size()) {
    throw syntax::error_at(term.span, format_text("these vectors differ in length: {} and {}",
                                                  first.size(), second.size()));
  }
  if (term.builtin->meaning == BuiltinId::discrete) return discrete(first, second);
  if (first.empty()) return discrete({0}, {1});
  first.insert(first.end(), second.begin(), second.end());
  return from_node(DistributionKind::compound_poisson, std::move(first));
}

RandomVariable from_measure(const Term& term, const Value& value) {
  if (!value.is_measure()) throw type_error(term, "a law", value);
  const Measure& measure = value.measure();
  RandomVariable draw = discrete(measure.points, measure.net_weights());
  if (measure.is_positive) draw.valid = equal(measure.mass(), 1);
  draw.valid = conjunction({measure.valid, draw.valid});
  return draw;
}

/// The sum of the points of a Poisson process.
RandomVariable from_intensity(Measure intensity) {
  // Up to three counts would be drawn one inside another, which is too slow to sample. With idle
  // atoms added, they go on a grid.
  while (intensity.points.size() == 2 || intensity.points.size() == 3)
    intensity = intensity + Expr(0) * dirac(0);
  std::vector<Expr> parameters = intensity.net_weights();
  parameters.insert(parameters.end(), intensity.points.begin(), intensity.points.end());
  RandomVariable draw = from_node(DistributionKind::compound_poisson, std::move(parameters));
  draw.valid = intensity.valid;
  return draw;
}

RandomVariable draw_from(Elaborator& elaborator, const Term& term) {
  if (term.builtin == nullptr || term.builtin->position != syntax::BuiltinCategory::law)
    return from_measure(term, elaborator.any_value(term));
  const BuiltinId meaning = term.builtin->meaning;
  if (meaning == BuiltinId::compound_poisson && term.operands.size() == 1)
    return from_intensity(elaborator.measure(term[0]));
  if (meaning == BuiltinId::discrete || meaning == BuiltinId::compound_poisson) {
    return from_two_vectors(elaborator, term);
  }
  std::vector<Expr> parameters;
  for (const auto& operand : term.operands) parameters.push_back(elaborator.number(*operand));
  switch (meaning) {
    case BuiltinId::normal: return normal(parameters, term);
    case BuiltinId::uniform: return from_node(DistributionKind::uniform, parameters);
    case BuiltinId::exponential: return from_node(DistributionKind::exponential, parameters);
    case BuiltinId::poisson: return from_node(DistributionKind::poisson, parameters);
    case BuiltinId::bernoulli: return coin(parameters[0], 0);
    case BuiltinId::spin: return coin(parameters[0], -1);
    case BuiltinId::binomial_law: return binomial(parameters[0], parameters[1]);
    default: throw std::logic_error("no rule elaborates the law " + std::string(term.text));
  }
}

/// The entry whose number, from `first`, is the index. No comparison in it is a tie.
Expr entry_at(const Expr& index, std::span<const Expr> entries, long first = 0) {
  if (entries.size() == 1) return entries[0];
  const std::size_t half = entries.size() / 2;
  const long middle = first + static_cast<long>(half);
  return branch(less(index, Rational(2 * middle - 1, 2)),
                entry_at(index, entries.first(half), first),
                entry_at(index, entries.subspan(half), middle));
}

class Average {
 public:
  Average(Elaborator& elaborator, const Term& term)
      : elaborator_(elaborator), term_(term), slots_(slots_of(term)) {}

  Expr value() {
    return joint_.build([&] { return nested(); });
  }

 private:
  struct TooManyToWrite {};

  Expr nested() {
    zero_weights_ = 0;
    try {
      return summed([&] { return over_slots(0); });
    } catch (const TooManyToWrite&) {
      is_written_ = false;
      return nested();
    }
  }

  /// The expectation over the slots from number i on.
  Expr over_slots(std::size_t i) {
    if (i == slots_.size()) {
      const Expr body = term_.builtin->meaning == BuiltinId::expectation
                            ? joint_.term(elaborator_.number(term_[0]))
                            : branch(elaborator_.condition(term_[0]), 1, 0);
      return is_written_ ? body : branch(less(zero_weights_, Rational(1, 2)), body, 0);
    }
    Sample sample;
    sample.slot = i;
    std::vector<Expr> valid;
    double bits = outcome_bits_;
    sample.shape = elaborator_.tabulate(*slots_[i].variable, [&](const std::string& name) {
      const RandomVariable& draw =
          sample.draws.emplace_back(draw_from(elaborator_, *slots_[i].domain));
      valid.push_back(draw.valid);
      if (!draw.values.empty()) bits += std::log2(static_cast<double>(draw.values.size()));
      return draw.law ? fresh_symbol(name) : Expr(0);
    });
    if (bits > std::log2(max_outcomes)) {
      throw unsupported(term_,
                        format_text("this expectation has 2^{:.4g} outcomes to enumerate; the "
                                    "limit is 2^{:g}",
                                    bits, std::log2(max_outcomes)));
    }
    if (is_written_ && bits > std::log2(max_written_outcomes)) throw TooManyToWrite();
    const Override outcomes(outcome_bits_, bits);
    sample.entries = sample.shape.entries();
    return provided(conjunction(std::move(valid)), over_entries(sample, 0));
  }

  /// One variable, whose entries are independent.
  struct Sample {
    std::size_t slot = 0;
    Value shape;
    std::vector<RandomVariable> draws;
    std::vector<Expr> entries;
  };

  Expr over_entries(Sample& sample, std::size_t j) {
    const auto level = elaborator_.descend(term_);
    if (j == sample.draws.size()) {
      elaborator_.assign(*slots_[sample.slot].variable, sample.shape.with_entries(sample.entries));
      return over_slots(sample.slot + 1);
    }
    const RandomVariable& draw = sample.draws[j];
    if (draw.law) {
      const Expr symbol = sample.entries[j];
      joint_.add_domain(draw.law, j + 1 == sample.draws.size() && sample.slot + 1 == slots_.size());
      if (draw.integer) elaborator_.mark_integer(symbol);
      return bind(Kind::expectation, symbol, draw.law,
                  summed([&] { return over_entries(sample, j + 1); }));
    }
    if (!is_written_) {
      const Expr index = fresh_symbol("k");
      unsummed_.emplace_back(index, static_cast<long>(draw.values.size()) - 1);
      sample.entries[j] = entry_at(index, draw.values);
      const Expr weight = entry_at(index, draw.weights);
      zero_weights_ = zero_weights_ + where_zero(weight, max_zero_cases);
      return weighted(weight, over_entries(sample, j + 1));
    }
    std::vector<Expr> terms;
    for (std::size_t k = 0; k < draw.values.size(); ++k) {
      if (draw.weights[k].is_zero()) continue;
      sample.entries[j] = draw.values[k];
      terms.push_back(weighted(draw.weights[k], over_entries(sample, j + 1)));
    }
    return add(std::move(terms));
  }

  /// A function of the indices that is 1 where the weight is found to be the number 0, and else 0.
  /// It lets enclosures skip the body there, as they do when outcomes are written out.
  [[nodiscard]] Expr where_zero(const Expr& weight, long cases_left) const {
    for (const auto& [index, last] : unsummed_) {
      if (!weight.depends_on(index) || last >= cases_left) continue;
      std::vector<Expr> cases;
      for (long k = 0; k <= last; ++k) {
        cases.push_back(where_zero(substitute(weight, index, k), cases_left / (last + 1)));
      }
      return std::ranges::all_of(cases, &Expr::is_zero) ? 0 : entry_at(index, cases);
    }
    return weight.is_zero() ? 1 : 0;
  }

  /// Sums a term over the indices of the finite draws that are made in building it.
  Expr summed(const std::function<Expr()>& build) {
    const std::size_t earlier = unsummed_.size();
    Expr sum = build();
    for (; unsummed_.size() > earlier; unsummed_.pop_back()) {
      const auto& [index, last] = unsummed_.back();
      sum = bind(Kind::sum, index, Range{0, last, false, false, true}.expr(), sum);
    }
    return sum;
  }

  Elaborator& elaborator_;
  const Term& term_;
  std::vector<Slot> slots_;
  Joint joint_{true};
  bool is_written_ = true;
  std::vector<std::pair<Expr, long>> unsummed_;  ///< Each index, which runs from 0, and its last.
  Expr zero_weights_ = 0;                        ///< The sum of where_zero for their draws.
  double outcome_bits_ = 0;  ///< log2 of the number of outcomes of the slots so far.
};

}  // namespace

Expr expectation(Elaborator& elaborator, const Term& term) {
  return Average(elaborator, term).value();
}

}  // namespace lemmacert::language::elaborate
