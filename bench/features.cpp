// Every feature, through the library and as a whole process, on an input of usual size and on one
// ten times as large.

#include <chrono>
#include <cstdio>
#include <stdexcept>

#include "arith/format.h"
#include "bench/measure.h"
#include "bench/parts.h"
#include "kernel/replay.h"
#include "lemmas/decide.h"
#include "properties/fuzz.h"

namespace lemmacert::bench {
namespace {

using language::Claim;

constexpr std::chrono::seconds time_limit{60};

enum class Job { parse, certify, verify, fuzz, report };

struct Feature {
  const char* name;
  Job job;
  /// What N counts, and its usual value.
  const char* unit;
  int size;
  /// The clauses of a claim. If N counts claims, K is the number of this one.
  const char* clauses;
};

constexpr const char* one_of_many =
    "let f(x) = log1p(x/K) - atan(x)/(K + x^2) for x in [1/2, 3] show f(x) < sqrt(x) + 1/K";

constexpr Feature all_features[] = {
    {"parsing", Job::parse, "claims", 1000, one_of_many},
    {"many-claims", Job::certify, "claims", 100, one_of_many},
    {"cases", Job::certify, "cases", 100,
     "for n in 1..N, x in [1/4, 2] show (1 + x/n)^n < exp(x) + 1/100"},
    {"waves", Job::certify, "wide", 100,
     "for x in [0, N] show sin(3*x)*cos(x)^2 + cos(5*x)/3 < 1.2"},
    {"margin", Job::certify, "over the margin", 1000,
     "for x, y, z in [0, 2] show x*y*z*exp(-x - y - z) < exp(-3) + 1/N"},
    {"long-formula", Job::certify, "terms", 6,
     "for x in [1/10, 3], y in [1, 2] show sum(sin(k*x)/(k + y)^2; k in 1..N) > 0"},
    {"separable", Job::certify, "variables", 10,
     "for x[1..N] in [-2, 2] show sum(x[i]^2 + cos(3*x[i] + i); i in 1..N) > -0.8*N"},
    {"contact", Job::certify, "orders", 3,
     "for x in [0, 1] show exp(x) >= sum(x^k/factorial(k); k in 0..N)"},
    {"unbounded", Job::certify, "powers", 3, "for x in (0, inf) show x^N*exp(-x) < factorial(N)"},
    {"identity", Job::certify, "powers", 5,
     "for x, y in (-inf, inf) show (x + y)^N == sum(binomial(N, k)*x^k*y^(N - k); k in 0..N)"},
    {"derivative", Job::certify, "orders", 2,
     "for x in [1, 3] show abs(diff(exp(-x)/(1 + x^2), x, N)) < factorial(N)"},
    {"integral", Job::certify, "wide", 4,
     "for a in [1, N] show integral(cos(a*t)/(1 + t^2); t in [0, 3]) < 2/a"},
    {"series", Job::certify, "wide", 3,
     "for s in [2, N] show sum(1/(n^2 + s)^2; n in 1..inf) < 1/s"},
    {"gaussian", Job::certify, "wide", 5,
     "for m in [0, 1], v in [1/10, N] show E[1/(1 + exp(-x))^2; x ~ normal(m, var = v)] > 1/4"},
    {"poisson", Job::certify, "wide", 10,
     "for t in [1, N] show E[sqrt(k + 3/8); k ~ poisson(t)] < sqrt(t + 1/4)"},
    {"root", Job::certify, "wide", 5,
     "for a in [1, N] show root(w*exp(w) - a; w in [0, 10]) < log(1 + a)"},
    {"matrix", Job::certify, "rows", 3,
     "for t in [0, 1/2] show pd([t^abs(i - j); i in 1..N, j in 1..N])"},
    {"refutation", Job::certify, "wide", 100,
     "for x in [0, N], y in [0, 1] show exp(-(x - 0.73*N)^2)*sin(3*y) < 0.99 expect refuted"},
    {"undefined", Job::certify, "wide", 100,
     "for x in [0, N] show exp(-1/(x - 5*N/7)^2) < 2 expect undefined"},
    {"verify", Job::verify, "claims", 100, one_of_many},
    {"fuzz", Job::fuzz, "samples", 2000,
     "for a, b in (0, inf), t in [0, 1] show a^t*b^(1 - t) <= t*a + (1 - t)*b expect tested"},
    {"reports", Job::report, "claims", 100, one_of_many},
};

std::string text_of(const Feature& feature, int size) {
  std::string text = format_text("let N = {}\n", size);
  const int count = std::string_view(feature.unit) == "claims" ? size : 1;
  for (int k = 1; k <= count; ++k)
    text += format_text("claim \"{0}-{1}\" let K = {1} {2}\n", feature.name, k, feature.clauses);
  return text;
}

/// Parsing is timed only where it is the job.
Figures time_library(const Feature& feature, int size) {
  const std::string text = text_of(feature, size);
  std::vector<Claim> claims;
  const double parsing = cpu_seconds([&] { claims = language::parse_claims(text); });
  if (feature.job == Job::parse) return {parsing};
  double total = 0;
  for (const Claim& claim : claims) {
    kernel::ClaimResult finding;
    const double deciding = cpu_seconds([&] {
      finding = feature.job == Job::fuzz ? properties::fuzz(claim, {1, size, time_limit})
                                         : lemmas::decide(claim, time_limit);
    });
    require(finding.verdict != kernel::Verdict::undecided, claim.id + ": " + finding.reason);
    total += feature.job == Job::verify
                 ? cpu_seconds([&] { finding = kernel::replay(claim, finding.certificate); })
                 : deciding;
  }
  return {total};
}

double time_command(const Feature& feature, int size) {
  const Scratch scratch;
  const std::string file = scratch.write("input.claims", text_of(feature, size));
  const auto run = [&](std::vector<std::string> words, int runs) {
    if (words[0] != "report") words.insert(words.end(), {file, "--threads", "1", "--out"});
    words.push_back(scratch.path("out"));
    return run_lemmacert(words, runs).cpu_seconds;
  };
  switch (feature.job) {
    case Job::parse: return run({"certify", "--only", std::string(feature.name) + "-1"}, 1);
    case Job::certify: return run({"certify"}, 1);
    case Job::fuzz: return run({"fuzz", "--runs", std::to_string(size)}, 1);
    default: run({"certify"}, 1);
  }
  return run({feature.job == Job::verify ? "verify" : "report"}, 3);
}

/// Of the library and of the command.
std::pair<std::string, std::string> time_feature(const Feature& feature, int size) {
  try {
    std::optional<double> library;
    if (feature.job != Job::report)
      library = best_of_fresh([&] { return time_library(feature, size); })[0];
    return {time_text(library), time_text(time_command(feature, size))};
  } catch (const std::runtime_error& error) {
    print_text(stderr, "{}\n", error.what());
    return {"fails", "fails"};
  }
}

}  // namespace

void features(const Settings& settings, Page& page) {
  Table table({"feature", "size", "library", "ten times", "command", "ten times"}, 2);
  for (const Feature& feature : all_features) {
    if (!settings.selects(feature.name)) continue;
    const auto usual = time_feature(feature, feature.size);
    const auto large = time_feature(feature, 10 * feature.size);
    table.add({feature.name, format_text("{} {}", feature.size, feature.unit), usual.first,
               large.first, usual.second, large.second});
  }
  page.add_section("features", table.text());
}

}  // namespace lemmacert::bench
