// Gaussian expectations beside acb_calc_integrate. Both sides must agree.

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "arith/format.h"
#include "bench/by_hand.h"
#include "bench/measure.h"
#include "bench/parts.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"

namespace lemmacert::bench {
namespace {

using arith::DoubleInterval;
using by_hand::Integrand;

constexpr arith::Accuracy accuracy{42};

/// From the mean and the variance.
arith::Tape expectation_of(const char* integrand) {
  const std::vector<language::Expr> symbols{language::symbol("m"), language::symbol("v")};
  const language::Expr e = identities::lower(
      language::parse_expression(format_text("E[{}; x ~ normal(m, var = v)]", integrand), symbols));
  return kernel::compile({&e, 1}, symbols);
}

/// Seconds for the first value, in a process that has met only another integrand.
Figures time_new_integrand(const Integrand& integrand, double variance) {
  const std::vector<DoubleInterval> law{DoubleInterval::point(0.25),
                                        DoubleInterval::point(variance)};
  std::ignore = expectation_of("cos(x)/(2 + x^2)").run_once(law, accuracy);
  const arith::Tape tape = expectation_of(integrand.text);
  return {cpu_seconds([&] { std::ignore = tape.run_once(law, accuracy); })};
}

/// Seconds for Arb; and for the first value of a process, a later one, and one in a column.
Figures time_expectation(const Integrand& integrand, double variance) {
  constexpr int lanes = 256;
  arith::Columns<DoubleInterval> laws(2);
  for (int i = 0; i < lanes; ++i) {
    laws[0].push_back(DoubleInterval::point(0.25 + 1e-4 * i));
    laws[1].push_back(DoubleInterval::point(variance * (1 + 1e-4 * i)));
  }
  const arith::Tape tape = expectation_of(integrand.text);
  DoubleInterval ours;
  const auto once = [&](int i) {
    ours = tape.run_once<DoubleInterval>({laws[0][i], laws[1][i]}, accuracy)[0];
  };
  const double first = cpu_seconds([&] { once(0); });
  double theirs = 0;
  const double arb = warm_seconds([&] { theirs = expectation(integrand, 0.25, variance); });
  require(ours.hi() - ours.lo() <= 1e-11 && std::abs(ours.lo() - theirs) <= 1e-9,
          format_text("{} at variance {}: [{}, {}] against {}", integrand.text, variance, ours.lo(),
                      ours.hi(), theirs));
  const double alone = warm_seconds([&] {
    for (int i = 0; i < lanes; ++i) once(i);
  });
  const double column = warm_seconds([&] { ours = tape.run(laws, accuracy)[0][0]; });
  return {arb, first, alone / lanes, column / lanes};
}

/// The lower end that the program printed.
double lower_end(const ProgramRun& run) { return std::stod(run.output.substr(1)); }

}  // namespace

void expectations(const Settings&, Page& page) {
  Table table({"g", "Arb", "first of a process", "first of an integrand", "later", "among 256"});
  std::array<std::vector<double>, 5> ratios;
  for (const Integrand& integrand : by_hand::gaussian_integrands()) {
    std::array<std::vector<double>, 5> columns;
    for (const double variance : {0.01, 0.1, 1.0, 5.0, 25.0}) {
      Figures times = best_of_fresh([&] { return time_expectation(integrand, variance); });
      times.insert(times.begin() + 2,
                   best_of_fresh([&] { return time_new_integrand(integrand, variance); })[0]);
      for (std::size_t i = 0; i < columns.size(); ++i) {
        columns[i].push_back(times[i]);
        ratios[i].push_back(times[0] / times[i]);
      }
    }
    std::vector<std::string> cells{format_text("`{}`", integrand.text)};
    for (const auto& column : columns) cells.push_back(time_text(geometric_mean(column)));
    table.add(cells);
  }
  std::vector<std::string> means{"over Arb"};
  for (const auto& column : ratios) means.push_back(ratio_text(geometric_mean(column)));
  table.add(means);
  page.add_section("expectations", table.text());
  page.add_speedup("a Gaussian expectation over Arb, its table built", 100,
                   geometric_mean(ratios[3]));
  page.add_speedup("the first of an integrand, which builds it", 100, geometric_mean(ratios[2]));
}

void sums(const Settings&, Page& page) {
  constexpr int terms = 20'000, stride = 20;
  Table table({"g", "Arb", "lemmacert", "over Arb"});
  std::vector<double> ratios;
  for (const Integrand& integrand : by_hand::gaussian_integrands()) {
    const auto sum_of = [&](int step, int runs) {
      const std::string sum =
          format_text("sum(E[{0}; x ~ normal({1}*k/40000, var = {1}*k/5000)]; k in 1..{2})",
                      integrand.text, step, terms / step);
      return run_lemmacert({"eval", sum, "--digits", "10", "--threads", "1"}, runs);
    };
    const Figures arb = in_fresh_process([&] {
      double total = 0;
      const double seconds = cpu_seconds([&] {
        for (int k = stride; k <= terms; k += stride)
          total += expectation(integrand, k / 40000.0, k / 5000.0);
      });
      return Figures{seconds * stride, total};
    });
    require(std::abs(lower_end(sum_of(stride, 1)) / arb[1] - 1) < 1e-8,
            format_text("the sums of {} differ", integrand.text));
    const double ours = sum_of(1, 10).cpu_seconds;
    table.add({format_text("`{}`", integrand.text), time_text(arb[0]), time_text(ours),
               ratio_text(ratios.emplace_back(arb[0] / ours))});
  }
  page.add_section("sums", table.text());
  page.add_speedup("20,000 expectations by `eval` over Arb: the worst of 5", 100,
                   std::ranges::min(ratios));
}

void parameters(const Settings&, Page& page) {
  const ProofTimes ours = time_proof(language::parse_claims(R"(
    claim "guerra-latala"
      for b in [0, 0.33], r in [0.01, 7]
      show E[tanh(x)^2 - (x - b)*tanh(x)*sech(x)^2; x ~ normal(b, sd = r)] > 0
  )")[0]);
  const Figures arb = best_of_fresh([] {
    long boxes = 0;
    const double seconds = cpu_seconds([&] { boxes = by_hand::prove_guerra_latala(); });
    return Figures{seconds, static_cast<double>(boxes)};
  });
  Table table({"Arb", "its boxes", "cold", "warm", "replay", "over Arb"}, 0);
  table.add({time_text(arb[0]), format_text("{}", arb[1]), time_text(ours.cold),
             time_text(ours.warm), time_text(ours.replay), ratio_text(arb[0] / ours.cold)});
  page.add_section("parameters", table.text());
  page.add_speedup("a claim with parameters over bisection in Arb", 20, arb[0] / ours.cold);
}

}  // namespace lemmacert::bench
