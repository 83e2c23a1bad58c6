
#include "arith/format.h"
#include "language/elaborate/elaborator.h"
#include "language/syntax/resolver.h"

namespace lemmacert::language::elaborate {
namespace {

using syntax::error_at;

/// The entry at `index` of entries numbered from `first`, found by bisection. It has no value
/// unless the index is one of those numbers.
Expr select(const Expr& index, long first, std::span<const Expr> entries) {
  if (entries.empty()) return provided(truth(false), 0);
  if (entries.size() == 1) return provided(equal(index, first), entries.front());
  const std::size_t half = entries.size() / 2;
  const long middle = first + static_cast<long>(half);
  return branch(less(index, middle), select(index, first, entries.first(half)),
                select(index, middle, entries.subspan(half)));
}

}  // namespace

Value Elaborator::list(const Term& term) {
  std::vector<Value> items;
  for (const auto& operand : term.operands) {
    items.push_back(evaluate(*operand));
    const Value& item = items.back();
    if (item.is_condition()) throw type_error(*operand, "a number", item);
    if (item.is_array() != items.front().is_array()) {
      throw type_error(*operand, items.front().description(), item);
    }
  }
  return {1, std::move(items)};
}

std::vector<Expr> Elaborator::vector(const Term& term) {
  const Value value = evaluate(term);
  if (!value.is_array() || (!value.items().empty() && value.items().front().is_array())) {
    throw type_error(term, "a vector", value);
  }
  return value.entries();
}

Value Elaborator::indexed(const Term& term) {
  Value value = evaluate(term[0]);
  if (!value.is_array()) throw type_error(term[0], "a vector or a matrix", value);
  for (std::size_t i = 1; i < term.operands.size(); ++i) {
    if (!value.is_array()) throw error_at(term[i].span, "this is one index too many");
    value = item(value, term[i]);
  }
  return value;
}

Value Elaborator::item(const Value& array, const Term& index) {
  const Expr position = number(index);
  if (position.number() != nullptr) {
    const std::optional<long> i = position.integer();
    if (i && *i >= array.first() && *i <= array.last()) return array.items()[*i - array.first()];
    throw error_at(index.span,
                   format_text("the index {} is not in {}..{}", position.number()->to_string(),
                               array.first(), array.last()));
  }
  request_value(position);

  const Value shape = array.items().empty() ? Value(Expr(0)) : array.items().front();
  std::vector<Expr> entries = shape.entries();
  std::vector<std::vector<Expr>> columns(entries.size());
  for (const Value& row : array.items()) {
    if (!row.has_shape_of(shape)) throw unsupported(index, "this index must be a known integer");
    const std::vector<Expr> cells = row.entries();
    for (std::size_t j = 0; j < cells.size(); ++j) columns[j].push_back(cells[j]);
  }
  for (std::size_t j = 0; j < entries.size(); ++j) {
    entries[j] = select(position, array.first(), columns[j]);
  }
  return shape.with_entries(entries);
}

std::vector<long> Elaborator::known_indices(const Term& entry) {
  std::vector<long> indices;
  if (entry.form != Form::index) return indices;
  for (std::size_t i = 1; i < entry.operands.size(); ++i) {
    indices.push_back(known_integer(entry[i], "an index"));
  }
  return indices;
}

/// The first and last of a range that has to be written out; last is first - 1 if it is empty.
std::pair<long, long> Elaborator::known_ends(const Term& integers) {
  const Range ends = range(integers);
  if (!ends.is_bounded()) throw unsupported(integers, "an infinite range cannot be written out");
  const std::optional<Rational> count = count_of(ends);
  if (!count) request_value(less(ends.lo, ends.hi));
  if (!count || !ends.lo.integer()) {
    throw unsupported(integers, "the ends of this range must be known integers of moderate size");
  }
  if (count->approximate() * repeats_ > max_elements) {
    throw unsupported(integers, format_text("this would write out {:.3g} terms; the limit is {}",
                                            count->approximate() * repeats_, max_elements));
  }
  return {*ends.lo.integer(), *ends.lo.integer() + count->to_long().value() - 1};
}

Value Elaborator::tabulate(const Variable& variable,
                           const std::function<Expr(const std::string&)>& entry) {
  std::vector<long> indices;
  return tabulate(variable, indices, entry);
}

Value Elaborator::tabulate(const Variable& variable, std::vector<long>& indices,
                           const std::function<Expr(const std::string&)>& entry) {
  if (indices.size() == variable.shape.size()) {
    return entry(syntax::entry_name(variable.name, indices));
  }
  const Binding& axis = variable.shape[indices.size()];
  const auto level = descend(*axis.domain);
  const auto [first, last] = known_ends(*axis.domain);
  const Override repeats(repeats_, repeats_ * static_cast<double>(last - first + 1));
  std::vector<Value> items;
  for (long i = first; i <= last; ++i) {
    assign(axis.variables.front(), Expr(i));
    indices.push_back(i);
    items.push_back(tabulate(variable, indices, entry));
    indices.pop_back();
  }
  return {first, std::move(items)};
}

}  // namespace lemmacert::language::elaborate
