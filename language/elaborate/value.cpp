#include "language/elaborate/value.h"

#include <algorithm>

#include "arith/deadline.h"

namespace lemmacert::language::elaborate {

Value::Value(long first, std::vector<Value> items) {
  std::size_t entries = 0;
  int rank = 1;
  for (const Value& item : items) {
    entries += item.entry_count();
    if (item.is_array()) rank = std::max(rank, item.array_->rank + 1);
  }
  if (rank > max_rank) {
    throw arith::Unsupported("an array has more indices than the limit of " +
                             std::to_string(max_rank));
  }
  if (entries > max_elements) {
    throw arith::Unsupported("an array has more entries than the limit of " +
                             std::to_string(max_elements));
  }
  const std::size_t hash = hash_of(items);
  array_ = std::make_shared<const Array>(Array{first, std::move(items), hash, entries, rank});
}

const char* Value::description() const {
  if (is_measure()) return "a measure";
  if (!is_array()) return is_condition() ? "a condition" : "a number";
  return !items().empty() && items().front().is_array() ? "a matrix" : "a vector";
}

std::vector<Expr> Value::entries() const {
  if (!is_array()) return {scalar_};
  std::vector<Expr> all;
  for (const Value& item : items()) {
    for (Expr& entry : item.entries()) all.push_back(std::move(entry));
  }
  return all;
}

Value Value::with_entries(std::span<const Expr> entries) const {
  if (!is_array()) return entries.front();
  std::vector<Value> filled;
  filled.reserve(items().size());
  for (const Value& item : items()) {
    filled.push_back(item.with_entries(entries));
    entries = entries.subspan(item.entry_count());
  }
  return {first(), std::move(filled)};
}

bool Value::has_shape_of(const Value& other) const {
  if (!is_array() || !other.is_array()) return is_array() == other.is_array();
  return first() == other.first() &&
         std::ranges::equal(items(), other.items(), &Value::has_shape_of);
}

bool operator==(const Value& a, const Value& b) {
  if (a.array_ == b.array_) return a.scalar_ == b.scalar_ && a.measure_ == b.measure_;
  return a.is_array() && b.is_array() && a.hash() == b.hash() && a.first() == b.first() &&
         a.items() == b.items();
}

std::size_t hash_of(std::span<const Value> values) {
  std::uint64_t hash = values.size();
  for (const Value& value : values) {
    hash = (hash ^ value.hash()) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  return hash;
}

}  // namespace lemmacert::language::elaborate
