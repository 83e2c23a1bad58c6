#pragma once

#include <vector>

#include "arith/interval/arb_interval.h"

namespace lemmacert::arith {

/// The Gauss-Legendre rule on [-1, 1].
template <Enclosure T>
struct LegendreRule {
  /// The rule with that many nodes, at the working precision. It lives as long as the thread.
  static const LegendreRule& of(int count);
  /// The least count on offer that is at least `needed`, which is finite, or else the largest.
  static int count_for(double needed);

  /// Appends middle + half * node for each node.
  void append_nodes(const T& middle, const T& half, std::vector<T>& points) const;

  std::vector<T> nodes;  ///< Each positive one is followed by its negative.
  std::vector<T> weights;
};

}  // namespace lemmacert::arith
