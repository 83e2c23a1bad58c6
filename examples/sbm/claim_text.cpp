#include "examples/sbm/claim_text.h"

#include <algorithm>
#include <cmath>

#include "arith/format.h"

namespace sbm {
namespace {

constexpr long denominator = 1'000'000'000'000;

long cells(const ExactMeasure& measure) { return static_cast<long>(measure.size()) - 1; }

}  // namespace

ExactMeasure with_exact_mean(const Measure& nu, const Rational& mean) {
  ExactMeasure result;
  for (const double mass : nu) result.emplace_back(std::lround(mass * denominator), denominator);
  Rational total, moment;
  for (const Rational& mass : result) total += mass;
  *std::ranges::max_element(result) += 1 - total;
  for (long i = 0; i <= cells(result); ++i)
    moment += result[i] * (Rational(2 * i, cells(result)) - 1);

  // Carries a little mass to the end that mends the mean, taking it from the far side first.
  const int side = mean > moment ? 1 : -1;
  const long end = side > 0 ? cells(result) : 0;
  Rational missing = (mean - moment).abs();
  for (long i = cells(result) - end; i != end; i += side) {
    const Rational distance(2 * std::labs(end - i), cells(result));
    const Rational moved = std::min(result[i], missing / distance);
    result[i] -= moved;
    result[end] += moved;
    missing -= moved * distance;
  }
  return result;
}

void deposit(ExactMeasure& measure, const Rational& x, const Rational& mass) {
  const Rational position = (x + 1) / 2 * cells(measure);
  const long below = std::min(position.floor().to_long().value(), cells(measure) - 1);
  measure[below] += (below + 1 - position) * mass;
  measure[below + 1] += (position - below) * mass;
}

std::string masses_text(const ExactMeasure& measure) {
  std::string text = "[";
  for (std::size_t i = 0; i < measure.size(); ++i) {
    text += (i == 0 ? "" : i % 3 == 0 ? ",\n  " : ", ") + measure[i].to_string();
  }
  return text + "]";
}

std::string points_text(const ExactMeasure& measure) {
  return lemmacert::format_text("[2*i/{0} - 1; i in 0..{0}]", cells(measure));
}

std::string below(double x) { return lemmacert::format_text("{:.8f}", x - 2e-8); }
std::string above(double x) { return lemmacert::format_text("{:.8f}", x + 2e-8); }

}  // namespace sbm
