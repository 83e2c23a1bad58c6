#include "properties/generator.h"

#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

namespace lemmacert::properties {
namespace {

/// How to choose one variable's value: offset + factor * an earlier variable if its range allows
/// that, and otherwise by the sampler's coordinate.
struct Choice {
  double coordinate = 0;
  double offset = NAN;
  double factor = 0;
  std::size_t earlier = 0;
};
using Recipe = std::vector<Choice>;

/// Uniform in (0, 1).
double unit(rc::Random& random) {
  return (static_cast<double>(random.next() >> 12U) + 0.5) * 0x1p-52;
}
double signed_unit(rc::Random& random) { return 2 * unit(random) - 1; }

/// The coordinate of a point that is spread evenly over a bounded range.
double even_coordinate(rc::Random& random) {
  const double t = unit(random);
  return std::log(t / (1 - t));
}

/// Values are shrunk as exact numbers once they fail, so these have no shrinks of their own.
rc::Gen<Choice> drawn(const std::function<Choice(rc::Random&, double)>& draw) {
  return [draw](rc::Random random, int size) {
    return rc::shrinkable::just(draw(random, static_cast<double>(size) / rc::kNominalSize));
  };
}

rc::Gen<Choice> ordinary() {
  return drawn([](rc::Random& random, double) { return Choice{even_coordinate(random)}; });
}

/// Down to e^-reach from a finite end, and out to e^reach toward an infinite one.
rc::Gen<Choice> extreme(double reach) {
  return drawn([reach](rc::Random& random, double size) {
    const double t = signed_unit(random);
    return Choice{t * std::lerp(std::min(reach, 5.0), reach, size * std::pow(unit(random), 3))};
  });
}

rc::Gen<Choice> at_end(const language::Range& range, double reach) {
  const auto end = [&](bool is_open, double beyond) {
    return is_open ? extreme(reach) : rc::gen::just(Choice{0, beyond});
  };
  return rc::gen::oneOf(end(range.lo_open, -DBL_MAX), end(range.hi_open, DBL_MAX));
}

rc::Gen<Choice> plain() {
  return drawn([](rc::Random& random, double) {
    constexpr std::array values{0.0, 0.0, 1.0, -1.0, 0.5, -0.5, 2.0, -2.0, 3.0, 0.25};
    return Choice{even_coordinate(random), values[random.next() % values.size()]};
  });
}

/// Equal or opposite to one of the first `count` variables, exactly or nearly.
rc::Gen<Choice> tie(std::size_t count) {
  return drawn([count](rc::Random& random, double size) {
    Choice choice{even_coordinate(random), 0, unit(random) < 0.75 ? 1.0 : -1.0,
                  random.next() % count};
    const double gap = std::exp2(-(6 + 14 * size) * unit(random));
    if (unit(random) < 0.5) choice.offset = gap * signed_unit(random);
    return choice;
  });
}

rc::Gen<Choice> mixed(const language::Range& range, std::size_t position, double reach) {
  return rc::gen::weightedOneOf<Choice>({{4, ordinary()},
                                         {3, extreme(reach)},
                                         {2, at_end(range, reach)},
                                         {1, plain()},
                                         {2, position > 0 ? tie(position) : extreme(reach)}});
}

}  // namespace

struct Generator::State {
  const lemmas::Sampler& sampler;
  rc::Random random;
  /// The logarithm of the largest scale.
  double reach;
  std::vector<language::Range> ranges{};
  /// A generator for each variable.
  std::vector<rc::Gen<Choice>> evenly{}, cornered{}, mixedly{};

  [[nodiscard]] std::vector<Sample> place(const std::vector<Recipe>& recipes) const {
    std::vector<Point> coordinates(recipes.size());
    for (std::size_t k = 0; k < recipes.size(); ++k) {
      for (const Choice& choice : recipes[k]) coordinates[k].push_back(choice.coordinate);
    }
    const auto override_coordinate = [&](std::size_t k, std::size_t i, const Point& point) {
      const Choice& choice = recipes[k][i];
      return choice.offset + choice.factor * point[choice.earlier];
    };
    std::vector<Sample> samples;
    for (Point& point : sampler.place(std::move(coordinates), override_coordinate))
      samples.push_back({std::move(point)});
    return samples;
  }

  Recipe step_from(const Point& centre, const Point& previous, double step_reach) {
    enum Move : std::uint8_t { one, each, together, onward, move_count };
    const auto move = static_cast<Move>(random.next() % move_count);
    const std::size_t chosen = random.next() % centre.size();
    const bool is_relative = unit(random) < 0.5;
    const double scale = step_reach * std::exp2(-6 * unit(random));
    const double shared = signed_unit(random);

    Recipe recipe;
    for (std::size_t i = 0; i < centre.size(); ++i) {
      double step = scale * (move == together ? shared : signed_unit(random));
      if (ranges[i].integer && !is_relative) step += signed_unit(random);
      if (move == one && i != chosen) step = 0;
      double x = is_relative ? centre[i] * std::exp(step) : centre[i] + step;
      if (move == onward && previous != centre)
        x = centre[i] + std::exp2(2 * shared) * (centre[i] - previous[i]);
      const double limit =
          ranges[i].is_bounded() ? DBL_MAX : std::max(std::exp(reach), std::abs(centre[i]));
      recipe.push_back({even_coordinate(random), std::clamp(x, -limit, limit)});
    }
    return recipe;
  }
};

Generator::Generator(const kernel::Goal& goal, const lemmas::Sampler& sampler, std::uint64_t seed,
                     std::uint64_t stream)
    // Integrals and series grow costly and wide at scales that plain formulas take in their stride.
    : state_(std::make_unique<State>(State{sampler, rc::Random({seed, stream, 0, 0}),
                                           goal.statement.has_binder() ? 10.0 : 200.0})) {
  for (const auto& [symbol, range] : goal.variables) {
    state_->mixedly.push_back(mixed(range, state_->ranges.size(), state_->reach));
    state_->cornered.push_back(at_end(range, state_->reach));
    state_->evenly.push_back(ordinary());
    state_->ranges.push_back(range);
  }
}

Generator::~Generator() = default;

std::vector<Sample> Generator::fresh(std::size_t count, int size) {
  const auto is_ordinary = [](std::size_t k) { return k % 8 < 3; };
  std::vector<Recipe> recipes(count);
  for (std::size_t k = 0; k < count; ++k) {
    for (const rc::Gen<Choice>& generator : is_ordinary(k) ? state_->evenly
                                            : k % 8 == 3   ? state_->cornered
                                                           : state_->mixedly) {
      recipes[k].push_back(generator(rc::Random(state_->random.next()), size).value());
    }
  }
  std::vector<Sample> samples = state_->place(recipes);
  for (std::size_t k = 0; k < count; ++k) samples[k].is_ordinary = is_ordinary(k);
  return samples;
}

std::vector<Sample> Generator::near(const Point& centre, const Point& previous, double reach,
                                    std::size_t count) {
  std::vector<Recipe> recipes(count);
  for (Recipe& recipe : recipes) recipe = state_->step_from(centre, previous, reach);
  return state_->place(recipes);
}

}  // namespace lemmacert::properties
