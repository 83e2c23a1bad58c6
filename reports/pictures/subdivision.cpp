#include "reports/pictures/subdivision.h"

#include <algorithm>
#include <cmath>

#include "kernel/compile/compile.h"

namespace lemmacert::reports {
namespace {

using kernel::Box;
using Type = kernel::CoverNode::Type;

/// How many segments make a border that may be curved.
constexpr int segments = 8;

std::vector<Cut> walk(const kernel::Goal& goal, const Box& bounds, const kernel::Cover& cover) {
  const arith::DoubleInterval &x = bounds[0], &y = bounds[1];
  std::vector<Cut> cuts = {{x.lo(), y.lo(), x.hi(), y.lo()},
                           {x.lo(), y.hi(), x.hi(), y.hi()},
                           {x.lo(), y.lo(), x.lo(), y.hi()},
                           {x.hi(), y.lo(), x.hi(), y.hi()}};
  std::vector<Box> open = {bounds};
  for (const kernel::CoverNode& node : cover.nodes) {
    if (open.empty() || node.axis >= bounds.size()) return {};
    Box box = open.back();
    arith::DoubleInterval& range = open.back()[node.axis];
    if (node.type == Type::low_face || node.type == Type::high_face) {
      range = arith::DoubleInterval::point(node.type == Type::low_face ? range.lo() : range.hi());
    } else if (node.type == Type::split) {
      const auto [left, right] = kernel::halves(range, goal.variables[node.axis].range.integer);
      range = right;
      box[node.axis] = left;
      open.push_back(box);
      box[node.axis] = arith::DoubleInterval::point(left.hi() / 2 + right.lo() / 2);
      cuts.push_back({box[0].lo(), box[1].lo(), box[0].hi(), box[1].hi()});
    } else {
      open.pop_back();
    }
  }
  return cuts;
}

/// A point on the way from a to b. An infinite end is approached by powers of 2.
double along(double a, double b, int step) {
  if (std::isfinite(a) && std::isfinite(b)) return std::lerp(a, b, double(step) / segments);
  if (std::isfinite(a)) return a + std::ldexp(1, step) - 1;
  return std::isfinite(b) ? b + 1 - std::ldexp(1, step) : std::ldexp(2 * step - segments, 2);
}

std::vector<Cut> carried_back(const kernel::Goal& goal, std::vector<Cut> cuts) {
  std::erase_if(cuts, [](const Cut& cut) {
    return (std::isinf(cut[0]) && cut[0] == cut[2]) || (std::isinf(cut[1]) && cut[1] == cut[3]);
  });
  arith::Columns<arith::DoubleInterval> points(2);
  for (const Cut& cut : cuts) {
    for (int step = 0; step <= segments; ++step) {
      for (const int i : {0, 1})
        points[i].push_back(arith::DoubleInterval::point(along(cut[i], cut[i + 2], step)));
    }
  }
  const auto images = kernel::compile(goal.origin, goal.symbols()).run(points, {});
  std::vector<Cut> curves;
  for (std::size_t k = 1; k < std::min(images[0].size(), images[1].size()); ++k) {
    const std::array ends{images[0][k - 1], images[1][k - 1], images[0][k], images[1][k]};
    if (k % (segments + 1) != 0 && std::ranges::all_of(ends, &arith::DoubleInterval::is_finite))
      curves.push_back({ends[0].lo(), ends[1].lo(), ends[2].lo(), ends[3].lo()});
  }
  return curves;
}

}  // namespace

std::vector<Cut> cuts_of(std::span<const ProofOutline::Piece> pieces) {
  std::vector<Cut> all;
  for (const auto& [goal, cover] : pieces) {
    if (goal.variables.size() != 2 || !goal.slack.empty()) continue;
    const std::optional<Box> bounds = bounding_box(goal);
    if (!bounds) continue;
    std::vector<Cut> cuts = walk(goal, *bounds, cover);
    if (goal.origin != goal.symbols()) cuts = carried_back(goal, std::move(cuts));
    all.insert(all.end(), cuts.begin(), cuts.end());
  }
  return all;
}

}  // namespace lemmacert::reports
