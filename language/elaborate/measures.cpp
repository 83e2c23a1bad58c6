#include "language/elaborate/measures.h"

#include "arith/format.h"

namespace lemmacert::language::elaborate {
namespace {

constexpr std::size_t max_summed_atoms = 256;

Measure sum_of(const Term& chain, const std::vector<Value>& operands) {
  Measure sum;
  sum.is_positive = true;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (!operands[i].is_measure()) throw type_error(chain[i], "a measure", operands[i]);
    const Expr sign = i > 0 && chain.operators[i - 1] == "-" ? -1 : 1;
    sum = std::move(sum) + sign * operands[i].measure();
    if (sum.points.size() > max_summed_atoms) {
      throw unsupported(
          chain, format_text("this measure has more atoms than the limit of {}", max_summed_atoms));
    }
  }
  return sum;
}

Measure product_of(const Term& chain, const std::vector<Value>& operands) {
  const Measure* measure = nullptr;
  std::vector<Expr> factors;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const bool divides = i > 0 && chain.operators[i - 1] == "/";
    if (operands[i].is_number()) {
      factors.push_back(divides ? pow(operands[i].scalar(), -1) : operands[i].scalar());
    } else if (operands[i].is_measure() && measure == nullptr && !divides) {
      measure = &operands[i].measure();
    } else {
      throw type_error(chain[i], "a number", operands[i]);
    }
  }
  return mul(std::move(factors)) * *measure;
}

}  // namespace

MeasureVariable measure_variable(const Variable& variable, const Term& domain) {
  if (!variable.shape.empty()) throw unsupported(domain, "an array cannot hold measures");
  return {std::string(variable.name), domain.text == "probabilities", {}};
}

Measure measure_with_atoms(Elaborator& elaborator, const MeasureVariable& variable,
                           const Term& domain, long count,
                           const std::function<Expr(const std::string&, const Range&)>& scalar) {
  const Range support = elaborator.range(domain[0]);
  Measure measure;
  measure.is_positive = domain.text != "signed_measures";
  const Range any_weight{measure.is_positive ? Expr(0) : infinity(-1), infinity(1),
                         !measure.is_positive, true};
  std::vector<Expr> left{1};  // Terms of the mass that a probability has not yet given out.
  for (long i = 0; i < count; ++i) {
    measure.points.push_back(scalar(variable.point_name(i), support));
    if (!variable.is_probability) {
      measure.weights.push_back(scalar(variable.weight_name(i), any_weight));
    } else if (i + 1 < count) {
      measure.weights.push_back(scalar(variable.weight_name(i), {0, add(left)}));
      left.push_back(-measure.weights.back());
    } else {
      measure.weights.push_back(add(left));
    }
  }
  return measure;
}

Measure combine_measures(const Term& chain, const std::vector<Value>& operands) {
  return chain.form == Form::sum ? sum_of(chain, operands) : product_of(chain, operands);
}

}  // namespace lemmacert::language::elaborate
