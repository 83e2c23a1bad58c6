// The limiting free energy of the sparse stochastic block model, after Dominguez and Mourrat.
// Floating point finds a fixed point of Gamma; lemmacert then certifies the functional there.

#include <CLI/CLI.hpp>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "arith/format.h"
#include "examples/sbm/claim_text.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "language/claim.h"
#include "lemmas/decide.h"

namespace sbm {
namespace {

namespace fs = std::filesystem;
using namespace lemmacert;
using arith::DoubleInterval;

constexpr const char* model_file = "@papers/models/sbm.claims";

struct Problem {
  Rational c, delta, p, t;
  ExactMeasure mu;
  fs::path out;

  /// The first arguments of the model's definitions.
  [[nodiscard]] std::string parameters() const {
    return format_text("{}, {}, {}", c.to_string(), delta.to_string(), p.to_string());
  }
  [[nodiscard]] bool is_the_graph() const {
    return t == 1 && std::ranges::all_of(mu, &Rational::is_zero);
  }
};

/// A claim-language expression that may use the model's definitions.
DoubleInterval enclose(const std::string& text) {
  const language::Expr e =
      identities::lower(language::parse_expression(text, {}, std::vector<fs::path>{model_file}));
  const DoubleInterval value =
      kernel::compile({&e, 1}, {}).run_once<DoubleInterval>({}, arith::Accuracy{36})[0];
  if (!value.is_defined() || !value.is_finite()) throw std::runtime_error("no enclosure was found");
  return value;
}

/// A characteristic through (t, mu), and the value P(t, mu, nu) that it carries.
struct Candidate {
  FixedPoint point;
  ExactMeasure nu;
  DoubleInterval value;
};

Candidate follow(const Problem& problem, const Rational& t, const Measure& start) {
  const Model model{problem.c.approximate(), problem.delta.approximate(), problem.p.approximate()};
  Measure mu;
  for (const Rational& mass : problem.mu) mu.push_back(mass.approximate());
  FixedPoint point = iterate(model, t.approximate(), mu, start);
  ExactMeasure nu = with_exact_mean(point.nu, 2 * problem.p - 1);
  const DoubleInterval value =
      enclose(format_text("P_at({}, {}, {}, {}, {}, {})", problem.parameters(), t.to_string(),
                          nu.size(), points_text(nu), masses_text(problem.mu), masses_text(nu)));
  return {std::move(point), std::move(nu), value};
}

/// The better of the fixed points reached from nearly no knowledge of the labels and from all.
Candidate best_candidate(const Problem& problem) {
  const double p = problem.p.approximate();
  const auto from = [&](double known) {
    Measure start(problem.mu.size());
    deposit(start, 2 * p - 1, 1 - known);
    deposit(start, 1, known * p);
    deposit(start, -1, known * (1 - p));
    Candidate candidate = follow(problem, problem.t, start);
    print_text(
        stdout,
        "estimate  from {:g}% of labels: P = {:.8f} after {} iterations, last change {:.0e}\n",
        100 * known, candidate.value.lo(), candidate.point.iterations, candidate.point.last_change);
    return candidate;
  };
  const Candidate weak = from(0.01), strong = from(1);
  return weak.value.lo() > strong.value.lo() ? weak : strong;
}

/// Writes the claim, and has lemmacert decide the file as written.
bool certify(const Problem& problem, const Candidate& best) {
  const std::string lo = below(best.value.lo()), hi = above(best.value.hi());
  const std::string model = problem.parameters();
  std::string definitions, functional = format_text("P_functional({}, n, x, nu)", model);
  if (!problem.is_the_graph()) {
    definitions = format_text("let mu = {}\n", masses_text(problem.mu));
    functional = format_text("P_at({}, {}, n, x, mu, nu)", model, problem.t.to_string());
  }
  std::string shows = format_text("  show {} <= {} <= {}\n", lo, functional, hi), bound;
  if (problem.is_the_graph() && problem.delta <= 0) {
    const std::string information = format_text("information_from({}, {})", model, lo);
    bound = above(enclose(information).hi());
    shows += format_text("  show {} <= {}\n", information, bound);
  }

  std::ofstream file(problem.out);
  file << format_text(
      "import \"{}\"\n\nlet n = {}\nlet x = {}\nlet nu = {}\n{}\n"
      "claim \"sbm/functional-at-a-fixed-point\"\n"
      "  note \"nu is a probability measure of mean 2p - 1, found by iterating Gamma.\"\n"
      "  show min(nu[i]; i in 1..n) >= 0 and sum(nu[i]; i in 1..n) == 1\n"
      "  show first_moment(n, x, nu) == 2*{} - 1\n{}",
      model_file, best.nu.size(), points_text(best.nu), masses_text(best.nu), definitions,
      problem.p.to_string(), shows);
  if (!file.flush()) throw std::runtime_error("cannot write " + problem.out.string());

  const kernel::ClaimResult finding =
      lemmas::decide(language::load_claims({&problem.out, 1}).at(0), std::chrono::minutes(2));
  print_text(stdout, "{:<9} {} <= P <= {}, in {}\n", name(finding.verdict), lo, hi,
             problem.out.string());
  if (finding.verdict != kernel::Verdict::proved) return false;
  if (bound.empty()) {
    print_text(
        stdout,
        "          no bound on I_N/N follows: Theorem 1.2 needs Delta <= 0, t = 1, mu = 0\n");
  } else {
    print_text(stdout, "          by the paper's Theorem 1.2, lim I_N/N <= {}\n", bound);
  }
  return true;
}

/// Along a characteristic D_mu f is G_nu, so (1.41) asks that d_t f be the nonlinearity at nu.
void report_equation(const Problem& problem, const Candidate& best) {
  const Rational h = problem.t / 200;
  const DoubleInterval later = follow(problem, problem.t + h, best.point.nu).value;
  const DoubleInterval earlier = follow(problem, problem.t - h, best.point.nu).value;
  const double slope = (later.lo() - earlier.lo()) / (2 * h.approximate());
  const DoubleInterval target = enclose(format_text(
      "nonlinearity({}, {}, {}, {}, {})", problem.c.to_string(), problem.delta.to_string(),
      best.nu.size(), points_text(best.nu), masses_text(best.nu)));
  print_text(stdout, "estimate  f({}, mu) = {:.7f} along the characteristic (1.52)-(1.53)\n",
             problem.t.to_string(), best.value.lo());
  print_text(stdout,
             "estimate  d_t f = {:.7f} and C(D_mu f) = {:.7f}: the residual of (1.41) is {:.0e}\n",
             slope, target.lo(), slope - target.lo());
}

Rational number(const std::string& text) {
  const std::optional<Rational> value = Rational::parse(text);
  if (!value) throw std::runtime_error("\"" + text + "\" is not a number such as 3, -2/3 or 0.25");
  return *value;
}

void require(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error("the model needs " + what);
}

int run(int argc, char** argv) {
  CLI::App app("Certifies the block model's functional P at a fixed point of Gamma.");
  std::string c, delta, p = "1/2", t = "1", out = "sbm-limit.claims";
  std::vector<std::pair<std::string, std::string>> atoms;
  std::size_t cells = 128;
  app.option_defaults()->always_capture_default();
  app.add_option("-c", c, "The mean degree at p = 1/2, at most 100")->required();
  app.add_option("-D,--delta", delta, "Delta")->required();
  app.add_option("-p", p, "The probability of the label +1");
  app.add_option("-t", t, "The time, at most 10");
  app.add_option("--atom", atoms, "X MASS: an atom of mu, shared between the grid points around X");
  app.add_option("--cells", cells, "The cells of the grid on [-1, 1]")->check(CLI::Range(2, 512));
  app.add_option("--out", out, "The claim file to write");
  CLI11_PARSE(app, argc, argv);

  Problem problem{number(c), number(delta), number(p), number(t), ExactMeasure(cells + 1), out};
  require(problem.delta.abs() < problem.c && problem.c <= 100, "|Delta| < c <= 100");
  require(problem.p > 0 && problem.p < 1, "0 < p < 1");
  require(problem.t > 0 && problem.t <= 10, "0 < t <= 10");
  for (const auto& [x, mass] : atoms) {
    require(number(x).abs() <= 1 && number(mass) >= 0 && number(mass) <= 10,
            "atoms in [-1, 1] with masses in [0, 10]");
    deposit(problem.mu, number(x), number(mass));
  }
  const Candidate best = best_candidate(problem);
  const bool is_proved = certify(problem, best);
  report_equation(problem, best);
  return is_proved ? 0 : 3;
}

}  // namespace
}  // namespace sbm

int main(int argc, char** argv) try {
  return sbm::run(argc, argv);
} catch (const std::exception& error) {
  lemmacert::print_text(stderr, "error: {}\n", error.what());
  return 2;
}
