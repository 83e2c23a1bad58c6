#include "bench/by_hand.h"

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#if __has_include(<flint/acb_calc.h>)
#include <flint/acb_calc.h>
#include <flint/acb_hypgeom.h>
#else
#include <acb_calc.h>
#include <acb_hypgeom.h>
#endif

namespace lemmacert::bench::by_hand {
namespace {

using arith::ScopedArb;

constexpr long word_bits = 64;
constexpr double deviations = 7.5;
const double root_two_pi = std::sqrt(2 * std::numbers::pi);

class ScopedAcb {
 public:
  ScopedAcb() { acb_init(&value_); }
  ScopedAcb(const ScopedAcb&) = delete;
  ScopedAcb& operator=(const ScopedAcb&) = delete;
  ~ScopedAcb() { acb_clear(&value_); }
  operator acb_struct*() { return &value_; }
  arb_struct* real() { return acb_realref(&value_); }
  double mid() { return arf_get_d(arb_midref(real()), ARF_RND_NEAR); }
  double radius() { return mag_get_d(arb_radref(real())); }

 private:
  acb_struct value_{};
};

struct Goal {
  /// The absolute error is to be about 2^-accuracy.
  long accuracy;
  long bits = word_bits;
  /// 0 leaves it to Arb.
  long most_evaluations = 0;
};

/// f(x, analytic) replaces x by the integrand's value.
template <class F>
void integrate(acb_ptr result, F f, double lo, double hi, Goal goal) {
  const auto call = [](acb_ptr value, const acb_t x, void* data, slong order, slong) {
    acb_set(value, x);
    (*static_cast<F*>(data))(value, order != 0);
    return 0;
  };
  ScopedAcb from, to;
  acb_set_d(from, lo);
  acb_set_d(to, hi);
  acb_calc_integrate_opt_t options;
  acb_calc_integrate_opt_init(options);
  options->eval_limit = goal.most_evaluations;
  ScopedArb holder;
  mag_struct* const tolerance = arb_radref(static_cast<arb_ptr>(holder));
  mag_set_ui_2exp_si(tolerance, 1, -goal.accuracy);
  acb_calc_integrate(result, call, &f, from, to, goal.accuracy, tolerance, options, goal.bits);
}

/// The integral of f(z) exp(-z^2/2) over |z| <= reach.
template <class F>
void integrate_weighted(acb_ptr result, F f, double reach, Goal goal) {
  ScopedAcb weight;
  const auto weighted = [&](acb_ptr z, int analytic) {
    acb_sqr(weight, z, goal.bits);
    acb_mul_2exp_si(weight, weight, -1);
    acb_neg(weight, weight);
    acb_exp(weight, weight, goal.bits);
    f(z, analytic);
    acb_mul(z, z, weight, goal.bits);
  };
  integrate(result, weighted, -reach, reach, goal);
}

constexpr Integrand integrands[] = {
    {"tanh(x)^2",
     [](acb_ptr x, int, long bits) {
       acb_tanh(x, x, bits);
       acb_sqr(x, x, bits);
     }},
    {"log(cosh(x))",
     [](acb_ptr x, int analytic, long bits) {
       acb_cosh(x, x, bits);
       acb_log_analytic(x, x, analytic, bits);
     }},
    {"normal_cdf(x)^3",
     [](acb_ptr x, int, long bits) {
       ScopedArb root;
       arb_sqrt_ui(root, 2, bits);
       acb_div_arb(x, x, root, bits);
       acb_neg(x, x);
       acb_hypgeom_erfc(x, x, bits);
       acb_mul_2exp_si(x, x, -1);
       acb_pow_ui(x, x, 3, bits);
     }},
    {"sech(x)^4",
     [](acb_ptr x, int, long bits) {
       acb_sech(x, x, bits);
       acb_pow_ui(x, x, 4, bits);
     }},
    {"log1p(exp(x))",
     [](acb_ptr x, int analytic, long bits) {
       acb_exp(x, x, bits);
       acb_add_ui(x, x, 1, bits);
       acb_log_analytic(x, x, analytic, bits);
     }},
};

void helfgott(acb_ptr x, int analytic, long bits) {
  ScopedAcb p;
  acb_add_si(p, x, 10, bits);
  for (const long coefficient : {19, -6, -6}) {
    acb_mul(p, p, x, bits);
    acb_add_si(p, p, coefficient, bits);
  }
  acb_real_abs(p, p, analytic, bits);
  acb_exp(x, x, bits);
  acb_mul(x, x, p, bits);
}

/// Where the root is analytic it lies right of the imaginary axis, and so off the cuts of atan.
void ahmed(acb_ptr x, int analytic, long bits) {
  ScopedAcb root, below;
  acb_sqr(below, x, bits);
  acb_add_ui(below, below, 1, bits);
  acb_add_ui(root, below, 1, bits);
  acb_sqrt_analytic(root, root, analytic, bits);
  acb_mul(below, below, root, bits);
  acb_atan(x, root, bits);
  acb_div(x, x, below, bits);
}

void rump(acb_ptr x, int, long bits) {
  ScopedAcb power;
  acb_exp(power, x, bits);
  acb_add(x, x, power, bits);
  acb_sin(x, x, bits);
}

constexpr Integral integrals[] = {
    {"helfgott", "abs(x^4 + 10*x^3 + 19*x^2 - 6*x - 6)*exp(x)", helfgott, 1, "11.14731055005714",
     1e-12},
    {"ahmed", "atan(sqrt(x^2 + 2))/(sqrt(x^2 + 2)*(x^2 + 1))", ahmed, 1,
     "0.51404189589007076139763 +/- 1e-22", 1e-12},
    {"rump", "sin(x + exp(x))", rump, 8, "0.347400172657", 1e-9},
};

void integrate(acb_ptr result, const Integral& integral, Goal goal) {
  const auto f = [&](acb_ptr x, int analytic) { integral.integrand(x, analytic, goal.bits); };
  integrate(result, f, 0, integral.upper_end, goal);
}

Goal goal_for(int digits) {
  const long accuracy = std::lround(digits * std::log2(10.0)) + 8;
  return {accuracy, std::max(word_bits, accuracy + 16)};
}

/// The centre and the radius of b and of r.
struct Box {
  std::array<double, 2> centre, radius;
};

enum class Part { by_mean, by_deviation, value };

/// sqrt(2 pi) times the truncated expectation over the box, or one of its partial derivatives.
/// With t = tanh(b + r z) and s = 1 - t^2, the integrand is t^2 - r z t s, its derivative by b is
/// d = s (2 t - r z (1 - 3 t^2)), and that by r is z (d - t s). All are meromorphic.
void guerra_latala(acb_ptr result, Part part, const Box& box, Goal goal) {
  std::array<ScopedArb, 2> law;
  for (std::size_t i = 0; i < law.size(); ++i) {
    arb_set_d(law[i], box.centre[i]);
    if (part != Part::value) mag_set_d(arb_radref(static_cast<arb_ptr>(law[i])), box.radius[i]);
  }
  const long bits = goal.bits;
  ScopedAcb u, t, square, s, d;
  const auto f = [&](acb_ptr z, int) {
    acb_mul_arb(u, z, law[1], bits);
    acb_add_arb(t, u, law[0], bits);
    acb_tanh(t, t, bits);
    acb_sqr(square, t, bits);
    acb_sub_ui(s, square, 1, bits);
    acb_neg(s, s);
    if (part == Part::value) {
      acb_mul(u, u, s, bits);
      acb_sub(z, t, u, bits);
      return acb_mul(z, z, t, bits);
    }
    acb_mul_ui(d, square, 3, bits);
    acb_sub_ui(d, d, 1, bits);
    acb_mul(d, d, u, bits);
    acb_addmul_ui(d, t, part == Part::by_mean ? 2 : 1, bits);
    acb_mul(d, d, s, bits);
    return part == Part::by_mean ? acb_set(z, d) : acb_mul(z, z, d, bits);
  };
  integrate_weighted(result, f, deviations, goal);
}

/// The variable to halve, or -1 if the claim holds on the box.
int variable_to_halve(const Box& box) {
  constexpr double tails = 1e-11;  // The integrand is at most 1 + 7|z|.
  ScopedAcb value, slope;
  guerra_latala(value, Part::value, box, {box.centre[1] < 0.3 ? 30 : 12});
  const double margin = value.mid() - value.radius() - tails;
  std::array<double, 2> change{};
  for (const int i : {0, 1}) {
    // A slope needs only a few bits of what would use up the margin.
    const long accuracy = 4 - std::ilogb(std::max(margin, tails) / box.radius[i]);
    guerra_latala(slope, static_cast<Part>(i), box, {std::max(accuracy, 2L), word_bits, 300});
    change[i] = (std::abs(slope.mid()) + slope.radius()) * box.radius[i];
  }
  if ((change[0] + change[1]) * (1 + 1e-9) < margin) return -1;
  if (!std::isfinite(change[0] + change[1])) return box.radius[0] > box.radius[1] ? 0 : 1;
  return change[0] > change[1] ? 0 : 1;
}

}  // namespace

std::span<const Integrand> gaussian_integrands() { return integrands; }

double expectation(const Integrand& integrand, double mean, double variance) {
  ScopedArb centre, deviation;
  arb_set_d(centre, mean);
  arb_set_d(deviation, variance);
  arb_sqrt(deviation, deviation, word_bits);
  const auto f = [&](acb_ptr z, int analytic) {
    acb_mul_arb(z, z, deviation, word_bits);
    acb_add_arb(z, z, centre, word_bits);
    integrand.in_arb(z, analytic, word_bits);
  };
  ScopedAcb result;
  integrate_weighted(result, f, deviations, {36});
  return result.mid() / root_two_pi;
}

std::span<const Integral> published_integrals() { return integrals; }

bool proves(const Integral& integral, long accuracy) {
  ScopedAcb result;
  integrate(result, integral, {accuracy});
  ScopedArb value;
  arb_set_str(value, integral.value, word_bits);
  acb_sub_arb(result, result, value, word_bits);
  return std::abs(result.mid()) + result.radius() < integral.tolerance;
}

double integrate(const Integral& integral, int digits) {
  ScopedAcb result;
  integrate(result, integral, goal_for(digits));
  return result.mid();
}

double standard_expectation(const Integrand& integrand, int digits) {
  const Goal goal = goal_for(digits);
  const auto f = [&](acb_ptr z, int analytic) { integrand.in_arb(z, analytic, goal.bits); };
  ScopedAcb result;
  integrate_weighted(result, f, std::ceil(std::sqrt(2 * std::numbers::ln2 * goal.accuracy)), goal);
  return result.mid() / root_two_pi;
}

long prove_guerra_latala() {
  // Multiples of 2^-12, a little outside the ranges, so that halving is exact.
  std::vector<Box> open{{{676.0 / 4096, 14356.0 / 4096}, {676.0 / 4096, 14316.0 / 4096}}};
  long count = 0;
  for (; !open.empty(); ++count) {
    Box box = open.back();
    open.pop_back();
    const int i = variable_to_halve(box);
    if (i < 0) continue;
    box.radius[i] /= 2;
    for (const double side : {-1, 1}) open.emplace_back(box).centre[i] += side * box.radius[i];
  }
  return count;
}

}  // namespace lemmacert::bench::by_hand
