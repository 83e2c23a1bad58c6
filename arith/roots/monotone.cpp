#include "arith/roots/monotone.h"

#include <map>

#include "arith/deadline.h"

// No output has two unknowns of one colour. So treating all unknowns of a colour alike still gives
// each output every combination of the choices for its own unknowns.

namespace lemmacert::arith::roots {
namespace {

/// Part number `index` of the range after this many halvings.
template <class T>
T part_of(T range, int halvings, int index) {
  for (int level = 0; level < halvings; ++level, index /= 2)
    range = index % 2 == 0 ? join(range, range.midpoint()) : join(range.midpoint(), range);
  return range;
}

}  // namespace

template <Enclosure T>
JacobianSigns get_jacobian_signs(const Equations<T>& map, const std::vector<T>& box, int cells) {
  const std::vector<int>& colours = map.system.colours;
  const int count = 1 + std::ranges::max(colours);
  const int halvings = std::ilogb(cells) / count;
  std::vector<T> slopes;
  std::vector<T> part(box.size());
  for (int cell = 0; cell < 1 << (halvings * count); ++cell) {
    check_deadline();
    for (std::size_t j = 0; j < box.size(); ++j)
      part[j] = part_of(box[j], halvings, cell >> (halvings * colours[j]));
    Linearisation<T> linear = map.on(part, {16});
    if (!linear.has_slopes()) return {};
    slopes = cell == 0 ? std::move(linear.entries) : hull_of(std::move(slopes), linear.entries);
  }
  JacobianSigns jacobian_signs;
  for (const T& slope : slopes)
    jacobian_signs.push_back(slope.is_nonnegative() ? 1 : slope.is_nonpositive() ? -1 : 0);
  return jacobian_signs;
}

template <Enclosure T>
std::vector<T> image_of(const Equations<T>& map, const std::vector<T>& box,
                        const JacobianSigns& jacobian_signs, Accuracy accuracy) {
  const System& system = map.system;
  // By the end taken for each colour, or 0 for its whole range.
  std::map<JacobianSigns, std::vector<T>> known;
  const auto values_at = [&](const JacobianSigns& ends) -> const std::vector<T>& {
    const auto [entry, is_new] = known.try_emplace(ends);
    if (!is_new) return entry->second;
    std::vector<T> corner = box;
    for (std::size_t j = 0; j < box.size(); ++j) {
      const auto end = ends[system.colours[j]];
      if (end != 0) corner[j] = end > 0 ? upper(box[j]) : lower(box[j]);
    }
    return entry->second = map.at(corner, accuracy);
  };
  const int count = 1 + std::ranges::max(system.colours);
  std::vector<T> image;
  auto trend = jacobian_signs.begin();
  for (std::size_t i = 0; i < box.size(); ++i) {
    JacobianSigns least(count, -1), most(count, 1);
    for (const std::uint32_t j : system.pattern[i]) {
      least[system.colours[j]] = static_cast<signed char>(-*trend);
      most[system.colours[j]] = *trend++;
    }
    image.push_back(hull(values_at(least)[i], values_at(most)[i]));
  }
  return image;
}

#define LEMMACERT_X(T)                                                                        \
  template JacobianSigns get_jacobian_signs(const Equations<T>&, const std::vector<T>&, int); \
  template std::vector<T> image_of(const Equations<T>&, const std::vector<T>&,                \
                                   const JacobianSigns&, Accuracy);
LEMMACERT_X(DoubleInterval) LEMMACERT_X(ArbInterval)
#undef LEMMACERT_X

}  // namespace lemmacert::arith::roots
