#pragma once

#include <string>
#include <vector>

#include "arith/rational.h"
#include "examples/sbm/density_evolution.h"

// From floating-point guesses to exact claim-language text.

namespace sbm {

using lemmacert::arith::Rational;

/// The masses at equally spaced points from -1 to 1.
using ExactMeasure = std::vector<Rational>;

/// A probability measure near nu whose mean is exactly `mean`, which lies in (-1, 1).
ExactMeasure with_exact_mean(const Measure& nu, const Rational& mean);

/// Shares a mass between the two points around x, which keeps its mean.
void deposit(ExactMeasure& measure, const Rational& x, const Rational& mass);

/// The vector of its masses, and that of its points.
std::string masses_text(const ExactMeasure& measure);
std::string points_text(const ExactMeasure& measure);

/// x with eight decimals, rounded down or up with some room to spare.
std::string below(double x);
std::string above(double x);

}  // namespace sbm
