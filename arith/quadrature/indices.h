#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "arith/deadline.h"
#include "arith/quadrature/integrand_tape.h"

namespace lemmacert::arith {

/// Finite sums and products with more terms than this are refused.
constexpr long max_term_count = 100'000'000;

/// The integers from `first` to `last`, as lanes.
template <Enclosure T>
[[nodiscard]] std::vector<T> integers(long first, long last) {
  std::vector<T> values;
  for (long k = first; k <= last; ++k) values.push_back(T::point(static_cast<double>(k)));
  return values;
}

/// The integers between two enclosures: those from `first` to `last` may be, and those from
/// `sure_first` to `sure_last` are. A last index that is `endless` has no bound.
struct Indices {
  static constexpr long endless = 1L << 52;

  long first, sure_first, sure_last, last;

  /// Nothing if the lower end is out of reach. No `hi` means infinity.
  template <Enclosure T>
  static std::optional<Indices> between(const T& lo, const T* hi) {
    constexpr auto reach = static_cast<double>(endless);
    if (lo.lo() <= -reach || lo.lo() >= reach / 2) return std::nullopt;
    const auto index = [=](double x) { return static_cast<long>(std::clamp(x, -reach, reach)); };
    return Indices{index(std::ceil(lo.lo())), index(std::ceil(lo.hi())),
                   hi ? index(std::floor(hi->lo())) : endless,
                   hi ? index(std::floor(hi->hi())) : endless};
  }

  [[nodiscard]] bool is_sure(long k) const { return sure_first <= k && k <= sure_last; }
  /// A sum or product jumps where an end passes an integer.
  [[nodiscard]] Regularity regularity() const {
    return first == sure_first && last == sure_last ? Regularity::smooth : Regularity::defined;
  }
};

/// Calls visit(k, terms) with the body's outputs at k, k + 1, ..., a block at a time.
template <Enclosure T, class Visit>
void for_blocks(const IntegrandTape& body, long first, long last, const std::vector<T>& parameters,
                Accuracy accuracy, Visit visit) {
  if (last - first >= max_term_count) throw Unsupported("a sum or product has over 10^8 terms");
  constexpr long block = 1024;
  for (long k = first; k <= last; k += block) {
    check_deadline();
    Columns<T> terms =
        run_at<T>(body.in_parameters(), {integers<T>(k, std::min(last, k + block - 1))}, parameters,
                  accuracy);
    visit(k, terms);
  }
}

}  // namespace lemmacert::arith
