// Rules that show a kernel positive semidefinite.
//
// A symmetric kernel is psd if the form of each of its finite matrices is nonnegative, and
// conditionally psd (cpsd) if that holds for vectors whose entries add up to 0.

#include <algorithm>
#include <map>

#include "identities/algebra.h"
#include "identities/derivative.h"
#include "kernel/rules/psd.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel::rules {
namespace {

/// Reads a kernel as built from basic ones, and collects the conditions under which each step is
/// valid.
class Closure {
 public:
  explicit Closure(const Kernel& kernel) : kernel_(kernel), facts_(kernel.square) {}

  /// Sums and products of psd kernels are psd (Schur), and so is c f(x) f(y) for c >= 0.
  void psd(const Expr& k) {
    for (const auto& [shape, coefficient] : collect(k)) psd_product(coefficient, shape);
  }

  /// A psd kernel is cpsd, as is f(x) + f(y), and sums of these. If w >= 0 and -w is cpsd, so are
  /// -w^p for 0 < p <= 1 and, if w > 0, -log(w) (Schoenberg). -(f(x) - f(y))^2 is cpsd, hence
  /// -|f(x) - f(y)|^p for 0 < p <= 2.
  void cpsd(const Expr& k) {
    std::vector<Expr> one_sided;
    for (const auto& [shape, coefficient] : collect(k)) {
      const Expr& base = shape.is(Kind::pow) || shape.is(Op::sqrt) ? shape[0] : shape;
      const Expr power = shape.is(Kind::pow) ? shape[1] : shape.is(Op::sqrt) ? Rational(1, 2) : 1;
      if (!is_mixed(shape)) {
        one_sided.push_back(coefficient * shape);
      } else if (!varies(power) &&
                 (base.is(Op::abs) ? is_difference(base[0]) : power == 2 && is_difference(base))) {
        need({less_equal(coefficient, 0), less(0, power), less_equal(power, 2)});
      } else if (shape.is(Op::log) || shape.is(Op::log1p)) {
        need({less_equal(coefficient, 0)});
        cpsd(-shape[0]);
      } else if (base != shape && !varies(power) && !power.integer() &&
                 !facts_.is_above_zero(-power, false)) {
        need({less_equal(coefficient, 0), less(0, power), less_equal(power, 1),
              less_equal(0, base)});
        cpsd(-base);
      } else if ((shape.is(Op::min) || shape.is(Op::max)) && has_twin_operands(shape)) {
        need({less_equal(
            0, shape.is(Op::min) ? coefficient : -coefficient)});  // (a + b -+ |a - b|) / 2
      } else {
        psd_product(coefficient, shape);
      }
    }
    need({equal(add(one_sided), mirrored(add(one_sided)))});
  }

  [[nodiscard]] Goals goals() const {
    Goals goals = kernel_.needs;
    for (const Expr& condition : conditions_) goals.push_back(kernel_.square.with(condition));
    return goals;
  }

 private:
  [[nodiscard]] bool varies(const Expr& e) const {
    return e.depends_on(kernel_.x) || e.depends_on(kernel_.y);
  }
  [[nodiscard]] bool is_mixed(const Expr& e) const {
    return e.depends_on(kernel_.x) && e.depends_on(kernel_.y);
  }
  [[nodiscard]] Expr mirrored(const Expr& e) const {
    return substitute(e, {{kernel_.x, kernel_.y}, {kernel_.y, kernel_.x}});
  }
  void need(std::initializer_list<Expr> conditions) {
    conditions_.insert(conditions_.end(), conditions);
  }

  /// The terms, with the factors that are free of x and y gathered and multiplied through sums.
  [[nodiscard]] std::map<Expr, Expr, language::ExprOrder> collect(const Expr& k) const {
    std::map<Expr, Expr, language::ExprOrder> parts;
    const std::function<void(const Expr&, const Expr&)> gather = [&](const Expr& scale,
                                                                     const Expr& sum) {
      for (const Expr& term : terms_of(sum)) {
        std::vector<Expr> fixed{scale};
        std::vector<Expr> varying;
        for (const Expr& part : factors_of(term)) (varies(part) ? varying : fixed).push_back(part);
        const Expr shape = mul(varying);
        if (shape.is(Kind::add) || shape.is(Kind::provided)) {
          gather(mul(fixed), shape.is(Kind::add) ? shape : shape[1]);
        } else if (const auto [entry, is_new] = parts.try_emplace(shape, mul(fixed)); !is_new) {
          entry->second = entry->second + mul(fixed);
        }
      }
    };
    gather(1, k);
    return parts;
  }

  /// Whether e is f(x) - f(y).
  [[nodiscard]] bool is_difference(const Expr& e) const {
    const auto parts = collect(e);
    return std::ranges::all_of(parts, [&](const auto& part) {
      const auto other = parts.find(mirrored(part.first));
      return !is_mixed(part.first) && other != parts.end() &&
             split_coefficient(part.second + other->second).first.is_zero();
    });
  }

  /// Whether its operands are f(x) and f(y).
  [[nodiscard]] bool has_twin_operands(const Expr& e) const {
    return !is_mixed(e[0]) && mirrored(e[0]) == e[1];
  }

  /// The same product, in which (c + w)^-n (c - w)^-n is (c^2 - w^2)^-n. Only then can both be psd.
  [[nodiscard]] std::vector<Expr> with_conjugates_joined(std::vector<Expr> factors) {
    const auto is_divisor = [&](const Expr& e) {
      return e.is(Kind::pow) && e[1].integer().value_or(0) < 0 && e[0].is(Kind::add) && is_mixed(e);
    };
    const auto is_conjugate = [&](const Expr& a, const Expr& b) {
      return !varies(a + b) || !varies(a - b);
    };
    for (auto a = factors.begin(); a != factors.end(); ++a) {
      for (auto b = a + 1; b != factors.end() && is_divisor(*a); ++b) {
        if (!is_divisor(*b) || (*a)[1] != (*b)[1] || !is_conjugate((*a)[0], (*b)[0])) continue;
        *a = pow(identities::simplify((*a)[0] * (*b)[0], facts_.for_algebra()), (*a)[1]);
        factors.erase(b);
        break;
      }
    }
    return factors;
  }

  void psd_product(Expr coefficient, const Expr& shape) {
    std::vector<Expr> of_x;
    std::vector<Expr> of_y;
    for (const Expr& part : with_conjugates_joined(factors_of(shape))) {
      if (!is_mixed(part)) {
        (part.depends_on(kernel_.x) ? of_x : of_y).push_back(part);
        continue;
      }
      // Factoring may have turned the sign of a sum.
      const bool is_power = part.is(Kind::pow) && part[1].integer();
      const Expr& base = is_power ? part[0] : part;
      const Expr exponent = is_power ? part[1] : 1;
      const bool is_turned =
          base.is(Kind::add) &&
          facts_.is_above_zero(-substitute(base, {{kernel_.x, 0}, {kernel_.y, 0}}), true);
      if (is_turned) coefficient = coefficient * pow(-1, exponent);
      psd_factor(is_turned ? pow(language::add({-base}), exponent) : part);
    }
    need({less_equal(0, coefficient), equal(mirrored(mul(of_x)), mul(of_y))});
  }

  /// exp of a cpsd kernel is psd (Schoenberg), so w^-p = exp(-p log w) is for p >= 0 if w > 0 and
  /// -w is cpsd. A power series with nonnegative coefficients keeps psd. cos(a - b) is cos a cos b
  /// + sin a sin b, and min(a, b) for a, b >= 0 is the integral over t > 0 of [t < a][t < b].
  /// sech(u) is the integral of cos(u t) sech(pi t/2)/2 over the line.
  void psd_factor(const Expr& k) {
    if (k.is(Kind::add)) return psd(k);
    if (k.is(Op::exp)) return cpsd(k[0]);
    if (k.is(Op::normal_pdf)) return cpsd(-pow(k[0], 2));
    if (k.is(Op::expm1) || k.is(Op::sinh) || k.is(Op::cosh) || k.is(Op::asin) || k.is(Op::atanh))
      return psd(k[0]);
    if ((k.is(Op::cos) || k.is(Op::sech)) && is_difference(k[0])) return;
    if (k.is(Op::min) && has_twin_operands(k))
      return need({less_equal(0, k[0]), less_equal(0, k[1])});
    require(k.is(Kind::pow), "a kernel that is built from known ones");
    if (k[1].integer().value_or(0) > 0) return psd(k[0]);
    if (!varies(k[0])) {
      need({less(0, k[0])});
      return cpsd(call(Op::log, k[0]) * k[1]);
    }
    require(!varies(k[1]), "a fixed exponent");
    const bool is_root = k[0].is(Op::sqrt);
    const Expr& base = is_root ? k[0][0] : k[0];
    need({less_equal(k[1], 0), less(0, base)});
    cpsd(-base);
  }

  const Kernel& kernel_;
  SignProver facts_;
  std::vector<Expr> conditions_;
};

}  // namespace

Kernel::Kernel(const Goal& goal, const Expr& condition) : square(goal.with(language::truth(true))) {
  require(condition.is(Kind::psd_kernel), "psd of a kernel");
  const language::Binder binder = language::open(condition);
  range = Range::of(binder.domains[0]);
  require(!range.integer && binder.domains[0] == binder.domains[1], "one real range");
  x = square.add_variable("x", range);
  y = square.add_variable("y", range);
  body = substitute(binder.bodies[0], {{binder.variables[0], x}, {binder.variables[1], y}});
  needs = {square.with(defined(body))};
  for (const Expr& end : {range.lo, range.hi}) {
    if (!end.is_total()) needs.push_back(goal.with(defined(end)));
  }
}

/// The kernel is built from basic ones by steps that keep it psd.
Goals closure(const Goal& goal, Arguments& /*arguments*/) {
  const Kernel kernel(goal, goal.statement);
  Closure reading(kernel);
  reading.psd(kernel.body);
  return reading.goals();
}

/// anchor c: a cpsd kernel that vanishes when x is the point c of its range is psd, since any
/// vector can be made to add up to 0 by an entry at c.
Goals anchor(const Goal& goal, Arguments& arguments) {
  const Kernel kernel(goal, goal.statement);
  const Expr point = arguments.value();
  Closure reading(kernel);
  reading.cpsd(kernel.body);
  Goals goals = reading.goals();
  goals.push_back(goal.with(kernel.range.contains(point)));
  goals.push_back(kernel.square.with(equal(0, kernel.at(point, kernel.y))));
  return goals;
}

/// The kernel is F(xy), where F(0) >= 0 and F'(xy) is psd on a range from 0 that holds this one.
/// Then
///     F(xy) = F(0) + the integral over t in [0, 1] of xy F'((sqrt(t) x)(sqrt(t) y)),
/// which is psd by Schur's product theorem. Repeated, this shows the coefficients of F's series
/// nonnegative.
Goals schur(const Goal& goal, Arguments& /*arguments*/) {
  const Kernel kernel(goal, goal.statement);
  SignProver on_parameters(goal);
  Range star = kernel.range;
  if (!on_parameters.holds(star.contains(0))) {
    const bool is_above =
        !star.lo.is(Kind::infinity) && on_parameters.is_above_zero(star.lo, false);
    require(
        is_above || (!star.hi.is(Kind::infinity) && on_parameters.is_above_zero(-star.hi, false)),
        "a range on a known side of 0");
    star = End(star, is_above ? 1 : -1).from(0, false);
  }
  const Goal square = kernel.square.replace_range(kernel.x, star).replace_range(kernel.y, star);

  const Expr z = language::fresh_symbol("z");
  const Expr f = kernel.at(z, 1);
  const Expr slope = substitute(identities::derivative(f, z), z, kernel.x * kernel.y);
  SignProver facts(square);
  const Expr next = identities::factor(slope, facts.for_algebra());
  Goals goals{square.with(equal(kernel.body, substitute(f, z, kernel.x * kernel.y))),
              square.with(defined(slope)), goal.with(less_equal(0, substitute(f, z, 0))),
              goal.with(close(language::Binder{
                  Kind::psd_kernel, {kernel.x, kernel.y}, {star.expr(), star.expr()}, {next}}))};
  // The first goal shows the body defined.
  goals.insert(goals.end(), kernel.needs.begin() + 1, kernel.needs.end());
  return goals;
}

}  // namespace lemmacert::kernel::rules
