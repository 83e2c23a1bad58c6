#include "arith/interval/dot.h"

#include <algorithm>

namespace lemmacert::arith {
namespace {

// Gathers the ends of a stretch of intervals, and their least regularity.
struct Block {
  static constexpr std::size_t capacity = 256;

  Block(std::span<const DoubleInterval> all, std::size_t first)
      : size(std::min(capacity, all.size() - first)) {
    for (std::size_t i = 0; i < size; ++i) {
      lo[i] = all[first + i].lo();
      hi[i] = all[first + i].hi();
      regularity = std::min(regularity, all[first + i].regularity());
    }
  }
  [[nodiscard]] Ends ends() const { return {lo, hi}; }

  std::size_t size;
  Regularity regularity = Regularity::smooth;
  double lo[capacity];
  double hi[capacity];
};

}  // namespace

DoubleInterval dot(std::span<const DoubleInterval> a, std::span<const DoubleInterval> b) {
  DoubleInterval total;
  for (std::size_t first = 0; first < a.size(); first += Block::capacity) {
    const Block left(a, first), right(b, first);
    total += dot(left.ends(), right.ends(), left.size)
                 .with_regularity(std::min(left.regularity, right.regularity));
  }
  return total;
}

DoubleInterval sum(std::span<const DoubleInterval> a) {
  DoubleInterval total;
  for (std::size_t first = 0; first < a.size(); first += Block::capacity) {
    const Block block(a, first);
    total += sum(block.ends(), block.size).with_regularity(block.regularity);
  }
  return total;
}

ArbInterval dot(std::span<const ArbInterval> a, std::span<const ArbInterval> b) {
  ArbInterval total;
  for (std::size_t i = 0; i < a.size(); ++i) total += a[i] * b[i];
  return total;
}

ArbInterval sum(std::span<const ArbInterval> a) {
  ArbInterval total;
  for (const ArbInterval& term : a) total += term;
  return total;
}

}  // namespace lemmacert::arith
