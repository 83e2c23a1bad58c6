#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <vector>

#include "arith/quadrature/gaussian/bounds.h"
#include "arith/quadrature/gaussian/grid.h"

namespace lemmacert::arith::gaussian {

/// A box of laws and parameters: finite means and variances, the latter nonnegative.
template <class T>
struct Box {
  T mean, variance;
  std::vector<T> parameters;
};

/// A region of a fixed ladder, around the box that was asked for.
struct TableKey {
  std::uint64_t body = 0;
  double mean_lo = 0, mean_hi = 0, variance_lo = 0, variance_hi = 0;
  int bits = 0, order = 0;
  long precision = 0;
  std::vector<double> parameter_ends;
  friend auto operator<=>(const TableKey&, const TableKey&) = default;
};

/// Finds the tables that serve a box. They are those of a region of the ladder, kept for all
/// threads within a fixed amount of memory; or, if that region has none, those of the box alone.
/// So they depend on the box and on nothing that came before. Null means that there are none.
template <class T>
class Tables {
 public:
  explicit Tables(const GaussianIntegrand& body) : body_(body) {}

  /// For a thin law. The result is valid until the next call.
  const Grid<T>* grid(const Box<T>& box, int bits, int order);
  const Bounds<T>* bounds(const Box<T>& box, int order);

 private:
  template <class Table>
  struct Latest {
    TableKey key;
    std::shared_ptr<const Table> shared, own;
  };

  template <class Table>
  const Table* shared(Latest<Table>& latest, TableKey key, const Box<T>& box, int fineness);
  template <class Table>
  const Table* own(Latest<Table>& latest, const Region<T>& region);

  const GaussianIntegrand& body_;
  Latest<Grid<T>> grid_;
  Latest<Bounds<T>> bounds_;
};

}  // namespace lemmacert::arith::gaussian
