#pragma once

#include <vector>

// The map Gamma of (1.50) in plain floating point. It only guesses: nothing here is a bound.

namespace sbm {

struct Model {
  double c, delta, p;
};

/// The masses at equally spaced points from -1 to 1.
using Measure = std::vector<double>;

/// Shares a mass between the two points around x, which keeps its mean.
void deposit(Measure& measure, double x, double mass);

struct FixedPoint {
  Measure nu;
  int iterations = 0;
  double last_change = 0;  ///< In total variation.
};

/// Iterates nu <- Gamma(mu + t nu) of (1.52) from `start`.
FixedPoint iterate(const Model& model, double t, const Measure& mu, Measure start);

}  // namespace sbm
