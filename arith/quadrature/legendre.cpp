#include "arith/quadrature/legendre.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "arith/deadline.h"
#include "arith/interval/lanes.h"
#include "arith/interval/scoped_arb.h"

#if __has_include(<flint/arb_hypgeom.h>)
#include <flint/arb_hypgeom.h>
#else
#include <arb_hypgeom.h>
#endif

namespace lemmacert::arith {
namespace {

constexpr int least_count = 4;
constexpr int most_tabled = 32;

/// 4, 6, 8, 12, 16, 24, ...
constexpr int next_count(int count) { return count % 3 == 0 ? count / 3 * 4 : count / 2 * 3; }

/// Each positive node with its weight, rounded down. Computing them would take longer than most
/// integrals do. The tests check every entry against Arb.
constexpr std::array<double, 2> table[] = {
    // 4 nodes
    {0x1.b8e6dbcf63985p-1, 0x1.64340f7e7b66bp-2},
    {0x1.5c23fd9dd3dfcp-2, 0x1.4de5f840c24cap-1},
    // 6 nodes
    {0x1.dd6ca4e80a01dp-1, 0x1.5edf601e2dbf7p-3},
    {0x1.528a09655c95ep-1, 0x1.716b7b5794c1cp-2},
    {0x1.e8b12d03675c5p-3, 0x1.df24d499545e8p-2},
    // 8 nodes
    {0x1.ebab1cb0acc66p-1, 0x1.9ea1d04ca0374p-4},
    {0x1.97e4ab249f41ep-1, 0x1.c76fb531d2b95p-3},
    {0x1.0d129583284b3p-1, 0x1.413c50a255615p-2},
    {0x1.77ac94f3c7344p-3, 0x1.736360b199342p-2},
    // 12 nodes
    {0x1.f68f1d8e42e81p-1, 0x1.8275d9dea6d8ep-5},
    {0x1.cee874ffb88b3p-1, 0x1.b60602bce6181p-4},
    {0x1.8a30aeed88f35p-1, 0x1.47d7258f22d8fp-3},
    {0x1.2cb4f05c077f8p-1, 0x1.a0163e6b1ab71p-3},
    {0x1.78a8d20a8b19dp-2, 0x1.de3155c256ab5p-3},
    {0x1.007a5f8f630e4p-3, 0x1.fe40ce6d4f025p-3},
    // 16 nodes
    {0x1.fa92c264d787dp-1, 0x1.bcddab4b7c210p-6},
    {0x1.e39f56616f9afp-1, 0x1.fdfb1a2c1265cp-5},
    {0x1.bb3403514e482p-1, 0x1.85c4ee79cc257p-4},
    {0x1.82c45dda4726bp-1, 0x1.fe7af2bad3869p-4},
    {0x1.3c5a466d5e8b7p-1, 0x1.325f61bca3cbep-3},
    {0x1.d50259a43a772p-2, 0x1.5a6ebbb5a75fcp-3},
    {0x1.205cae642337bp-2, 0x1.75f8c77e0c00fp-3},
    {0x1.852bd6676a9f8p-4, 0x1.83feae80e4dfbp-3},
    // 24 nodes
    {0x1.fd892de691982p-1, 0x1.9465bd3112201p-7},
    {0x1.f30f9f0cbf876p-1, 0x1.d375514486f1cp-6},
    {0x1.e06585a70aa4cp-1, 0x1.6ab884f57c978p-5},
    {0x1.c5d841864d0f4p-1, 0x1.e5c6255d25ed9p-5},
    {0x1.a3d74ce0d36ffp-1, 0x1.2c6d5c2eff064p-4},
    {0x1.7af18edb9ddd6p-1, 0x1.6108ef504463ap-4},
    {0x1.4bd2ee5fa1086p-1, 0x1.8fd8936444b16p-4},
    {0x1.17417bac4d72ap-1, 0x1.b8177ba4a68dcp-4},
    {0x1.bc345d81e24b5p-2, 0x1.d91c78acb1b2dp-4},
    {0x1.429a8c588e90fp-2, 0x1.f25cbce1d1ff5p-4},
    {0x1.8769542b94f8cp-3, 0x1.01b7117cf8bd7p-3},
    {0x1.0660853eda2e7p-4, 0x1.060475e763735p-3},
    // 32 nodes
    {0x1.fe995e70409b5p-1, 0x1.cbf8bc743cc5cp-8},
    {0x1.f8a212714bcdbp-1, 0x1.0aa3c248696c9p-6},
    {0x1.edf5518053baap-1, 0x1.a0060a8531ffap-6},
    {0x1.deac0259f7f42p-1, 0x1.18c5800a355d9p-5},
    {0x1.caea9b4574cb9p-1, 0x1.5ee963a335494p-5},
    {0x1.b2e04fd686a12p-1, 0x1.a1c6ae961fbfap-5},
    {0x1.96c69481c4bc5p-1, 0x1.e0bd76c924981p-5},
    {0x1.76e0931d693b9p-1, 0x1.0d9b9a62cac0fp-4},
    {0x1.537a89c487f89p-1, 0x1.2854103b35e0cp-4},
    {0x1.2ce9146962ca4p-1, 0x1.40483e126fd13p-4},
    {0x1.038862866b29dp-1, 0x1.553ee25ebebc6p-4},
    {0x1.af76b57c6f8f1p-2, 0x1.6705e18e13ed1p-4},
    {0x1.53d55ce57bdf5p-2, 0x1.7572bdb3f6e50p-4},
    {0x1.ea0f7e19c094bp-3, 0x1.8062fc0f6fef8p-4},
    {0x1.27e0ea717f237p-3, 0x1.87bc776f8c6d6p-4},
    {0x1.8bbc8488cc498p-5, 0x1.8b6d9eaec77adp-4},
};

template <class T>
void add_pair(LegendreRule<T>& rule, const T& node, const T& weight) {
  rule.nodes.insert(rule.nodes.end(), {node, -node});
  rule.weights.insert(rule.weights.end(), 2, weight);
}

void fill(LegendreRule<DoubleInterval>& rule, int count) {
  const auto up_from = [](double lo) {
    return DoubleInterval::between(lo, std::nextafter(lo, 2.0));
  };
  int first = 0;
  for (int smaller = least_count; smaller < count; smaller = next_count(smaller))
    first += smaller / 2;
  for (int k = first; k < first + count / 2; ++k) {
    add_pair(rule, up_from(table[k][0]), up_from(table[k][1]));
  }
}

void fill(LegendreRule<ArbInterval>& rule, int count) {
  ScopedArb node, weight;
  for (int k = 0; k < count / 2; ++k) {
    check_deadline();
    arb_hypgeom_legendre_p_ui_root(node, weight, count, k, working_precision() + 8);
    add_pair(rule, ArbInterval::from_ball(node), ArbInterval::from_ball(weight));
  }
}

}  // namespace

template <Enclosure T>
const LegendreRule<T>& LegendreRule<T>::of(int count) {
  thread_local std::map<std::pair<int, long>, LegendreRule> rules;
  const std::pair key(count, std::same_as<T, DoubleInterval> ? 0 : working_precision());
  if (const auto found = rules.find(key); found != rules.end()) return found->second;
  LegendreRule rule;
  fill(rule, count);
  return rules[key] = std::move(rule);
}

template <Enclosure T>
int LegendreRule<T>::count_for(double needed) {
  const int enough = std::same_as<T, DoubleInterval> ? most_tabled : 1 << 24;
  int count = least_count;
  while (count < needed && count < enough) count = next_count(count);
  return count;
}

template <Enclosure T>
void LegendreRule<T>::append_nodes(const T& middle, const T& half, std::vector<T>& points) const {
  const std::size_t first = points.size(), count = nodes.size();
  points.resize(first + count);
  if constexpr (std::same_as<T, DoubleInterval>) {
    static_assert(most_tabled <= LaneRegister::width);
    LaneRegister registers[4];
    for (std::size_t k = 0; k < count; ++k) {
      registers[0].set(k, middle);
      registers[1].set(k, half);
      registers[2].set(k, nodes[k]);
    }
    constexpr LaneStep steps[] = {{Op::mul, 0, 3, 1, 2, 2}, {Op::add, 0, 2, 0, 3, 3}};
    run_lanes(steps, registers, count);
    for (std::size_t k = 0; k < count; ++k) points[first + k] = registers[2].get(k);
  } else {
    for (std::size_t k = 0; k < count; k += 2) {
      const T offset = half * nodes[k];
      points[first + k] = middle + offset;
      points[first + k + 1] = middle - offset;
    }
  }
}

template struct LegendreRule<DoubleInterval>;
template struct LegendreRule<ArbInterval>;

}  // namespace lemmacert::arith
