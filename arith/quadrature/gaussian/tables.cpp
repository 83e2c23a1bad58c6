#include "arith/quadrature/gaussian/tables.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>

namespace lemmacert::arith::gaussian {
namespace {

constexpr std::size_t max_bytes_per_cache = std::size_t{48} << 20;

int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }

/// A region that fails, as by overflow or a nearby singularity, is tried again with ends of this
/// many more bits.
constexpr int finenesses[] = {0, 3};

/// The greatest multiple of `unit` that is at most x, and the least that is above it.
std::pair<double, double> cell_around(double x, double unit) {
  const double index = std::floor(x / unit);
  return {index * unit, (index + 1) * unit};
}

/// The unit of the last of 1 + `bits` significant bits of x, which is normal.
double last_place(double x, int bits) { return std::ldexp(1, std::ilogb(x) - bits); }

/// Towards the sign of `direction`.
double round_to_bits(double x, int bits, int direction) {
  if (!std::isnormal(x)) return x;
  const double unit = last_place(x, bits);
  return direction * std::ceil(direction * x / unit) * unit;
}

template <class Table, class T>
std::shared_ptr<const Table> make_table(const GaussianIntegrand& body, const Region<T>& region) {
  std::optional<Table> table = Table::of(body, region);
  return table ? std::make_shared<const Table>(std::move(*table)) : nullptr;
}

template <class T>
Region<T> region_of(const TableKey& key) {
  Region<T> region{T::between(key.mean_lo, key.mean_hi),
                   sqrt(T::between(key.variance_lo, key.variance_hi)),
                   {},
                   key.bits,
                   key.order};
  region.deviation = region.deviation.with_regularity(Regularity::smooth);
  for (std::size_t i = 0; i < key.parameter_ends.size(); i += 2) {
    region.parameters.push_back(T::between(key.parameter_ends[i], key.parameter_ends[i + 1]));
  }
  return region;
}

/// Starts afresh when full. Tables are made outside the lock: a body may hold an expectation.
template <class Table, class T>
std::shared_ptr<const Table> cached_table(const GaussianIntegrand& body, const TableKey& key) {
  static std::mutex mutex;
  static std::map<TableKey, std::shared_ptr<const Table>> tables;
  static std::size_t bytes = 0;
  {
    const std::lock_guard lock(mutex);
    const auto found = tables.find(key);
    if (found != tables.end()) return found->second;
  }
  const PrecisionScope scope(key.precision);
  std::shared_ptr<const Table> table = make_table<Table>(body, region_of<T>(key));
  const std::lock_guard lock(mutex);
  if (bytes > max_bytes_per_cache) {
    tables.clear();
    bytes = 0;
  }
  bytes += 512 + (table ? table->bytes() : 0);
  return tables[key] = std::move(table);
}

}  // namespace

template <class T>
template <class Table>
const Table* Tables<T>::shared(Latest<Table>& latest, TableKey key, const Box<T>& box,
                               int fineness) {
  const bool holds_box = key.mean_lo <= box.mean.lo() && box.mean.hi() <= key.mean_hi &&
                         key.variance_lo <= box.variance.lo() &&
                         box.variance.hi() <= key.variance_hi &&
                         std::isfinite(key.mean_hi - key.mean_lo + key.variance_hi);
  if (!holds_box) return nullptr;
  key.body = body_.id();
  for (const T& parameter : box.parameters) {
    key.parameter_ends.push_back(round_to_bits(parameter.lo(), 2 + fineness, -1));
    key.parameter_ends.push_back(round_to_bits(parameter.hi(), 2 + fineness, 1));
  }
  if (key != latest.key) {
    latest.shared = cached_table<Table, T>(body_, key);
    latest.key = std::move(key);
  }
  return latest.shared.get();
}

template <class T>
template <class Table>
const Table* Tables<T>::own(Latest<Table>& latest, const Region<T>& region) {
  latest.own = make_table<Table>(body_, region);
  return latest.own.get();
}

/// A region spans an octave of variances and up to two deviations of means, and a little more.
template <class T>
const Grid<T>* Tables<T>::grid(const Box<T>& box, int bits, int order) {
  TableKey key;
  key.order = round_up(order, 4);
  // Each derivative weighs the rims and the long sides more.
  key.bits = round_up(bits + 2 * key.order, 4);
  key.precision = std::same_as<T, DoubleInterval> ? 64 : working_precision();
  const double variance = box.variance.hi(), mean = box.mean.hi();
  for (const int fineness : finenesses) {
    if (!std::isnormal(variance) || !(mean * mean < 0x1p64 * variance)) break;
    const double unit = std::ldexp(2, (std::ilogb(variance) >> 1) - fineness);
    const double start = cell_around(mean + unit / 2, unit).first - unit / 2;
    key.mean_lo = start - unit / 256;
    key.mean_hi = start + unit + unit / 256;
    std::tie(key.variance_lo, key.variance_hi) =
        cell_around(variance, last_place(variance, fineness));
    key.variance_lo *= 1 - 0x1p-8;
    if (const Grid<T>* found = shared(grid_, key, box, fineness)) return found;
  }
  return own(grid_, {box.mean, sqrt(box.variance), box.parameters, key.bits, key.order});
}

/// The terms at the rims grow as the deviation shrinks, so it is raised to 1/32, and a small one
/// gets a wider window. From a deviation of 2 on, a strip gains little.
template <class T>
const Bounds<T>* Tables<T>::bounds(const Box<T>& box, int order) {
  TableKey key;
  const double variance = std::max(box.variance.hi(), 0x1p-10);
  key.order = round_up(order, 16);
  key.bits = 16 + (variance < 0.25 ? 7 : 3) * key.order;
  key.precision = 64;
  if (!std::isfinite(variance + (box.mean.hi() - box.mean.lo()))) return nullptr;
  key.variance_lo = box.variance.lo() < 4 ? 0 : 4;
  const double widest = std::max({2 * std::sqrt(variance), box.mean.hi() - box.mean.lo(), 0.25});
  for (const int fineness : finenesses) {
    key.mean_lo = cell_around(box.mean.lo(), last_place(widest, fineness)).first;
    key.mean_hi = cell_around(box.mean.hi(), last_place(widest, fineness)).second;
    key.variance_hi = round_to_bits(variance, fineness, 1);
    if (const Bounds<T>* found = shared(bounds_, key, box, fineness)) return found;
  }
  const T reach = sqrt(T::between(key.variance_lo, variance)).with_regularity(Regularity::smooth);
  return own(bounds_, {box.mean, reach, box.parameters, key.bits, key.order});
}

template class Tables<DoubleInterval>;
template class Tables<ArbInterval>;

}  // namespace lemmacert::arith::gaussian
