#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "language/expr/expr.h"
#include "language/measure.h"

namespace lemmacert::language::elaborate {

/// A number, a condition, a measure or an array. A matrix is an array of rows, and each row has its
/// own first index and length, so a triangular array has just the entries that were declared.
class Value {
 public:
  Value() = default;
  Value(Expr scalar) : scalar_(std::move(scalar)) {}
  Value(Measure measure) : measure_(std::make_shared<const Measure>(std::move(measure))) {}
  Value(long first, std::vector<Value> items);

  [[nodiscard]] bool is_array() const { return array_ != nullptr; }
  [[nodiscard]] bool is_measure() const { return measure_ != nullptr; }
  [[nodiscard]] bool is_condition() const { return scalar_ && scalar_.is_condition(); }
  [[nodiscard]] bool is_number() const { return scalar_ && !scalar_.is_condition(); }
  /// "a number", "a condition", "a measure", "a vector" or "a matrix".
  [[nodiscard]] const char* description() const;

  [[nodiscard]] const Expr& scalar() const { return scalar_; }
  [[nodiscard]] const Measure& measure() const { return *measure_; }
  [[nodiscard]] long first() const { return array_->first; }
  [[nodiscard]] long last() const { return first() + static_cast<long>(items().size()) - 1; }
  [[nodiscard]] const std::vector<Value>& items() const { return array_->items; }

  /// All its scalars, row by row.
  [[nodiscard]] std::vector<Expr> entries() const;
  /// A value of the same shape with these entries.
  [[nodiscard]] Value with_entries(std::span<const Expr> entries) const;
  /// Whether the two have the same indices.
  [[nodiscard]] bool has_shape_of(const Value& other) const;

  /// For look-up only: it changes from run to run.
  [[nodiscard]] std::size_t hash() const {
    if (is_measure()) return std::hash<const Measure*>()(measure_.get());
    return is_array() ? array_->hash : ExprHash()(scalar_);
  }
  /// A measure equals only its copies.
  friend bool operator==(const Value& a, const Value& b);

 private:
  struct Array {
    long first;
    std::vector<Value> items;
    std::size_t hash, entries;
    int rank;
  };

  [[nodiscard]] std::size_t entry_count() const { return is_array() ? array_->entries : 1; }

  Expr scalar_;
  std::shared_ptr<const Array> array_;
  std::shared_ptr<const Measure> measure_;
};

/// The most entries of an array, and terms of a sum that is written out.
constexpr long max_elements = 1'000'000;
constexpr int max_rank = 8;

[[nodiscard]] std::size_t hash_of(std::span<const Value> values);

}  // namespace lemmacert::language::elaborate
