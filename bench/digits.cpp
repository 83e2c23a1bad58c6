// Evaluation to 15, 100 and 1,000 digits, beside Arb where it has a direct way.

#include <chrono>
#include <cmath>
#include <functional>

#include "arith/format.h"
#include "bench/by_hand.h"
#include "bench/measure.h"
#include "bench/parts.h"
#include "driver/evaluate.h"

namespace lemmacert::bench {
namespace {

struct Problem {
  std::string name, text;
  /// From the digits to the value.
  std::function<double(int)> in_arb = nullptr;
  /// The others would take Arb too long at 1,000 digits.
  bool is_quick_in_arb = false;
};

std::vector<Problem> problems() {
  std::vector<Problem> all{
      {"formula", "gamma(1/3)*exp(sqrt(2))/erf(log(3))"},
      {"series", "sum((-2/3)^n/(n*(n - 1)); n in 2..inf)"},
      {"slow-series", "sum(1/n^3; n in 1..inf)"},
      {"root", "root(x - cos(x); x in [0, 1])"},
      {"poisson", "E[log(1 + k); k ~ poisson(3)]"},
  };
  for (const by_hand::Integrand& g : by_hand::gaussian_integrands().first(2)) {
    all.push_back({format_text("E {}", g.text), format_text("E[{}; x ~ normal()]", g.text),
                   [&g](int digits) { return standard_expectation(g, digits); },
                   g.text == std::string("tanh(x)^2")});
  }
  for (const by_hand::Integral& integral : by_hand::published_integrals()) {
    all.push_back({std::string(integral.name),
                   format_text("integral({}; x in [0, {}])", integral.text, integral.upper_end),
                   [&integral](int digits) { return integrate(integral, digits); },
                   integral.name == "ahmed"});
  }
  return all;
}

/// The seconds, and the value.
Figures time_ours(const Problem& problem, int digits) {
  const language::Expr e = language::parse_expression(problem.text);
  driver::Evaluation result;
  const double seconds =
      cpu_seconds([&] { result = driver::evaluate(e, digits, std::chrono::seconds(60)); });
  if (result.status != driver::Evaluation::Status::complete) return {NAN, NAN};
  return {seconds, std::stod(result.value.substr(1))};
}

std::string cell_of(const Problem& problem, int digits) {
  const Figures ours = best_of_fresh([&] { return time_ours(problem, digits); });
  if (std::isnan(ours[0])) return "fails";
  if (!problem.in_arb || (digits > 100 && !problem.is_quick_in_arb)) return time_text(ours[0]);
  const Figures arb = best_of_fresh([&] {
    double value = 0;
    const double seconds = cpu_seconds([&] { value = problem.in_arb(digits); });
    return Figures{seconds, value};
  });
  require(std::abs(ours[1] / arb[1] - 1) < 1e-13, "Arb disagrees on " + problem.text);
  return format_text("{} ({})", time_text(ours[0]), ratio_text(arb[0] / ours[0]));
}

}  // namespace

void digits(const Settings& settings, Page& page) {
  Table table({"value", "15 digits", "100 digits", "1,000 digits"});
  for (const Problem& problem : problems()) {
    if (!settings.selects(problem.name)) continue;
    table.add({problem.name, cell_of(problem, 15), cell_of(problem, 100), cell_of(problem, 1000)});
  }
  page.add_section("digits", table.text());
}

}  // namespace lemmacert::bench
