#include "arith/roots/linear.h"

#include <numeric>

#include "arith/deadline.h"
#include "arith/roots/intervals.h"

namespace lemmacert::arith::roots {
namespace {

/// Multiplying by an approximate inverse fills the matrix. It is always done up to the first size,
/// and up to the second if plain elimination fails.
constexpr std::size_t always_precondition = 8;
constexpr std::size_t most_preconditioned = 64;
/// A diagonal pivot keeps an M-matrix one, so it is taken unless it is this much smaller.
constexpr double diagonal_preference = 16;

template <class T>
struct Row {
  std::size_t number = 0;
  std::vector<std::pair<std::uint32_t, T>> entries;
  T right;
};

/// Takes the multiple of the pivot row that clears the first entry.
template <class T>
void reduce(Row<T>& row, const Row<T>& pivot) {
  const T ratio = row.entries[0].second / pivot.entries[0].second;
  std::vector<std::pair<std::uint32_t, T>> merged;
  auto own = row.entries.begin() + 1;
  for (const auto& [column, entry] : std::span(pivot.entries).subspan(1)) {
    while (own != row.entries.end() && own->first < column) merged.push_back(std::move(*own++));
    const bool is_shared = own != row.entries.end() && own->first == column;
    merged.emplace_back(column, (is_shared ? (own++)->second : T(0)) - ratio * entry);
  }
  std::move(own, row.entries.end(), std::back_inserter(merged));
  row.entries = std::move(merged);
  row.right -= ratio * pivot.right;
}

// Gaussian elimination of each real system in the intervals stays within these, and meets no zero
// pivot.
template <class T>
std::optional<std::vector<T>> eliminate(std::vector<Row<T>> rows) {
  const std::size_t n = rows.size();
  std::vector<std::vector<Row<T>>> starting_at(n);
  for (Row<T>& row : rows) {
    if (row.entries.empty()) return std::nullopt;
    starting_at[row.entries[0].first].push_back(std::move(row));
  }
  for (std::size_t k = 0; k < n; ++k) {
    if (k % 16 == 15) check_deadline();
    const auto merit = [&](const Row<T>& row) {
      const T& lead = row.entries[0].second;
      if (sign_of(lead) == 0) return -1.0;
      return std::max(lead.lo(), -lead.hi()) * (row.number == k ? diagonal_preference : 1);
    };
    std::vector<Row<T>> group = std::move(starting_at[k]);
    const auto pivot = std::ranges::max_element(group, {}, merit);
    if (pivot == group.end() || merit(*pivot) < 0) return std::nullopt;
    rows[k] = std::move(*pivot);
    group.erase(pivot);
    for (Row<T>& row : group) {
      reduce(row, rows[k]);
      if (row.entries.empty()) return std::nullopt;
      starting_at[row.entries[0].first].push_back(std::move(row));
    }
  }
  std::vector<T> x(n);
  for (std::size_t k = n; k-- > 0;) {
    for (const auto& [column, entry] : std::span(rows[k].entries).subspan(1))
      rows[k].right -= entry * x[column];
    x[k] = rows[k].right / rows[k].entries[0].second;
  }
  return x;
}

/// Row i holds the middle matrix, then its inverse. Empty if that is not finite.
template <class T>
std::vector<std::vector<double>> approximate_inverse(const std::vector<Row<T>>& rows) {
  const std::size_t n = rows.size();
  std::vector<std::vector<double>> a(n, std::vector<double>(2 * n));
  for (std::size_t i = 0; i < n; ++i) {
    for (const auto& [column, entry] : rows[i].entries)
      a[i][column] = entry.lo() / 2 + entry.hi() / 2;
    a[i][n + i] = 1;
  }
  for (std::size_t k = 0; k < n; ++k) {
    for (std::size_t i = k + 1; i < n; ++i) {
      if (std::abs(a[i][k]) > std::abs(a[k][k])) std::swap(a[i], a[k]);
    }
    const double pivot = a[k][k];
    for (double& entry : a[k]) entry /= pivot;
    for (std::size_t i = 0; i < n; ++i) {
      const double ratio = a[i][k];
      for (std::size_t j = k; i != k && j < 2 * n; ++j) a[i][j] -= ratio * a[k][j];
    }
  }
  for (const std::vector<double>& row : a) {
    if (!std::ranges::all_of(row, [](double x) { return std::isfinite(x); })) return {};
  }
  return a;
}

// For any C, a solution of A x = b solves C A x = C b, and A is regular if C A is.
template <class T>
std::optional<std::vector<T>> eliminate_preconditioned(const std::vector<Row<T>>& rows) {
  const std::size_t n = rows.size();
  const std::vector<std::vector<double>> inverse = approximate_inverse(rows);
  if (inverse.empty()) return std::nullopt;
  std::vector<Row<T>> product(n);
  for (std::size_t i = 0; i < n; ++i) {
    product[i].number = i;
    for (std::uint32_t j = 0; j < n; ++j) product[i].entries.emplace_back(j, T(0));
    for (std::size_t k = 0; k < n; ++k) {
      const T factor = T::point(inverse[i][n + k]);
      for (const auto& [column, entry] : rows[k].entries)
        product[i].entries[column].second += factor * entry;
      product[i].right += factor * rows[k].right;
    }
  }
  return eliminate(std::move(product));
}

}  // namespace

Pattern full_pattern(std::size_t size) {
  std::vector<std::uint32_t> columns(size);
  std::iota(columns.begin(), columns.end(), 0);
  return Pattern(size, columns);
}

template <Enclosure T>
std::optional<std::vector<T>> solve(const Pattern& pattern, std::span<const T> entries,
                                    const std::vector<T>& right) {
  const std::size_t n = pattern.size();
  std::vector<Row<T>> rows(n);
  auto entry = entries.begin();
  for (std::size_t i = 0; i < n; ++i) {
    rows[i] = {i, {}, right[i]};
    for (const std::uint32_t column : pattern[i]) rows[i].entries.emplace_back(column, *entry++);
  }
  std::optional<std::vector<T>> plain = eliminate(rows);
  if (n == 1 || n > (plain ? always_precondition : most_preconditioned)) return plain;
  std::optional<std::vector<T>> other = eliminate_preconditioned(rows);
  if (!other) return plain;
  for (std::size_t i = 0; plain && i < n; ++i) (*other)[i] = meet((*other)[i], (*plain)[i]);
  return other;
}

template std::optional<std::vector<DoubleInterval>> solve(const Pattern&,
                                                          std::span<const DoubleInterval>,
                                                          const std::vector<DoubleInterval>&);
template std::optional<std::vector<ArbInterval>> solve(const Pattern&, std::span<const ArbInterval>,
                                                       const std::vector<ArbInterval>&);

}  // namespace lemmacert::arith::roots
