#include "examples/sbm/density_evolution.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace sbm {
namespace {

constexpr int max_iterations = 400;
constexpr double tolerance = 1e-9;
constexpr double negligible = 1e-13;
/// The longest jump is this many steps of the grid of fields.
constexpr double steps_per_jump = 64;

double place(const Measure& measure, std::size_t i) {
  return 2 * static_cast<double>(i) / static_cast<double>(measure.size() - 1) - 1;
}

/// Masses at the integers from `first` on.
struct Law {
  long first = 0;
  std::vector<double> masses;
};

/// The law of the sum of two independent variables, without its negligible ends.
Law convolve(const Law& a, const Law& b) {
  std::vector<double> masses(a.masses.size() + b.masses.size() - 1);
  for (std::size_t j = 0; j < b.masses.size(); ++j) {
    const double weight = b.masses[j];
    if (weight == 0) continue;
    for (std::size_t i = 0; i < a.masses.size(); ++i) masses[i + j] += weight * a.masses[i];
  }
  const auto matters = [](double mass) { return mass > negligible; };
  const auto from = std::find_if(masses.begin(), masses.end(), matters);
  const auto to = std::find_if(masses.rbegin(), masses.rend(), matters).base();
  return {a.first + b.first + (from - masses.begin()), {from, std::max(from, to)}};
}

/// Adds the law of the magnetization given this label, times the label's probability.
void add_given_label(const Model& model, const Measure& mu, int label, Measure& result) {
  const auto [c, delta, p] = model;
  const double step = std::max(std::atanh(std::abs(delta) / c), 1e-9) / steps_per_jump;
  const auto reach = static_cast<long>(steps_per_jump) + 1;
  Law jump{-reach, std::vector<double>(2 * reach + 1)};
  double rate = 0, shift = std::log(p / (1 - p)) / 2;
  for (std::size_t i = 0; i < mu.size(); ++i) {
    const double x = place(mu, i), mass = (c + delta * label * x) * mu[i];
    deposit(jump.masses, std::atanh(delta * x / c) / step / static_cast<double>(reach), mass);
    rate += mass;
    shift -= delta * x * mu[i];
  }
  const double prior = label > 0 ? p : 1 - p;
  if (rate == 0) return deposit(result, std::tanh(shift), prior);
  for (double& mass : jump.masses) mass /= rate;

  std::map<long, double> sums;
  Law sum{0, {1}};
  for (double n = 0;; ++n, sum = convolve(sum, jump)) {
    const double weight = std::exp(n * std::log(rate) - rate - std::lgamma(n + 1));
    if (n > rate && weight < negligible) break;
    for (std::size_t k = 0; k < sum.masses.size(); ++k) {
      sums[sum.first + static_cast<long>(k)] += weight * sum.masses[k];
    }
  }
  for (const auto& [k, mass] : sums) {
    deposit(result, std::tanh(static_cast<double>(k) * step + shift), prior * mass);
  }
}

Measure gamma(const Model& model, const Measure& mu) {
  Measure nu(mu.size());
  for (const int label : {1, -1}) add_given_label(model, mu, label, nu);

  // Gamma(mu) has mass 1 and mean 2p - 1. The grid's error in the mean would grow from one
  // iteration to the next, so a linear tilt takes it out.
  const double total = std::accumulate(nu.begin(), nu.end(), 0.0);
  double mean = 0, variance = 0;
  for (std::size_t i = 0; i < nu.size(); ++i) mean += place(nu, i) * (nu[i] /= total);
  for (std::size_t i = 0; i < nu.size(); ++i) variance += std::pow(place(nu, i) - mean, 2) * nu[i];
  const double tilt = std::clamp((2 * model.p - 1 - mean) / (variance + negligible), -0.5, 0.5);
  for (std::size_t i = 0; i < nu.size(); ++i) nu[i] *= 1 + tilt * (place(nu, i) - mean);
  return nu;
}

}  // namespace

void deposit(Measure& measure, double x, double mass) {
  const double position = (x + 1) / 2 * static_cast<double>(measure.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), measure.size() - 2);
  const double share = position - static_cast<double>(below);
  measure[below] += (1 - share) * mass;
  measure[below + 1] += share * mass;
}

FixedPoint iterate(const Model& model, double t, const Measure& mu, Measure start) {
  FixedPoint point{std::move(start)};
  do {
    Measure seen = mu;
    for (std::size_t i = 0; i < mu.size(); ++i) seen[i] += t * point.nu[i];
    const Measure next = gamma(model, seen);
    point.last_change = 0;
    for (std::size_t i = 0; i < mu.size(); ++i) {
      point.last_change += std::abs(next[i] - point.nu[i]);
    }
    point.nu = next;
  } while (++point.iterations < max_iterations && point.last_change > tolerance);
  return point;
}

}  // namespace sbm
