#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <ostream>
#include <vector>

#include "arith/format.h"
#include "arith/interval/arb_interval.h"

namespace lemmacert::arith {

inline constexpr double inf = std::numeric_limits<double>::infinity();

inline const std::vector<Op> all_ops = {
#define LEMMACERT_X(name, operands) Op::name,
    LEMMACERT_OPS(LEMMACERT_X)
#undef LEMMACERT_X
};

/// Shows every bit.
inline std::string show(const DoubleInterval& x) {
  return format_text("[{:a}, {:a}] regularity {}", x.lo(), x.hi(),
                     static_cast<int>(x.regularity()));
}

inline DoubleInterval to_double_interval(const DoubleInterval& x) { return x; }
inline DoubleInterval to_double_interval(const ArbInterval& x) { return x.to_double_interval(); }

/// How many steps from one double to the next span the interval.
inline double width_in_ulps(const DoubleInterval& x) {
  const auto rank = [](double end) {
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(end));
    return end < 0 ? 0 - bits : bits;
  };
  return static_cast<double>(rank(x.hi()) - rank(x.lo()));
}

/// Turns random bits into a finite double: any bit pattern, a moderate number, or one close to
/// an edge of a domain, a turning point, an overflow or a change of method.
inline double awkward_double(std::uint64_t seed) {
  static constexpr double edges[] = {0,
                                     0x1p-1074,
                                     0x1p-1022,
                                     0x1p-400,
                                     0x1p-256,
                                     0x1p-17,
                                     0.25,
                                     0.29,
                                     0.34657359027997264,
                                     0.36787944117144233,
                                     0.41,
                                     0.5,
                                     0.7071067811865476,
                                     0.72,
                                     0.75,
                                     0.7853981633974483,
                                     1,
                                     1.4,
                                     1.4616321449683623,
                                     1.5,
                                     1.5707963267948966,
                                     2,
                                     2.5,
                                     3,
                                     3.141592653589793,
                                     4,
                                     5.656854249492381,
                                     12,
                                     20,
                                     27.2,
                                     38.4,
                                     171.6243769563027,
                                     355,
                                     709.782712893384,
                                     745.1332191019411,
                                     0x1p20,
                                     0x1p30,
                                     0x1p52,
                                     0x1p256,
                                     std::numeric_limits<double>::max()};
  const auto next = [&seed] {
    std::uint64_t z = seed += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  };
  const double unit = static_cast<double>(next() >> 11) * 0x1p-53;
  const double edge = edges[next() % std::size(edges)];
  const double side = next() % 2 == 0 ? 1 : -1;
  double size = 0;
  switch (next() % 8) {
    case 0: size = std::bit_cast<double>(next() >> 1); break;
    case 1: size = edge; break;
    case 2:
      size = std::bit_cast<double>(std::bit_cast<std::uint64_t>(edge) + next() % 9 - 4);
      break;
    case 3: size = edge * (1 + side * std::ldexp(unit, -static_cast<int>(next() % 50))); break;
    case 4: size = std::ldexp(unit, static_cast<int>(next() % 80) - 58); break;
    case 5: size = unit; break;
    default: size = std::ldexp(unit, static_cast<int>(next() % 7));
  }
  if (!std::isfinite(size)) size = 0;
  return (next() % 3 == 0 ? -size : size) + 0.0;
}

/// A point, or a narrow, wide or unbounded interval.
inline DoubleInterval awkward_interval(std::uint64_t seed) {
  const double x = awkward_double(seed);
  const double y = awkward_double(~seed);
  switch (seed % 16) {
    case 0: return DoubleInterval::between(x, inf);
    case 1: return DoubleInterval::between(-inf, x);
    case 2:
    case 3:
    case 4: return DoubleInterval::point(x);
    case 5: return DoubleInterval::point(std::round(std::clamp(x, -40.0, 40.0)) + 0.0);
    case 6:
    case 7: return DoubleInterval::between(x, std::nextafter(x, inf) + 0.0);
    case 8:
    case 9: return DoubleInterval::between(x, x + std::abs(std::fmod(y, 2)));
    default: return DoubleInterval::between(std::min(x, y), std::max(x, y));
  }
}

}  // namespace lemmacert::arith
