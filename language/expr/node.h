#pragma once

#include <memory>
#include <string>
#include <vector>

#include "language/expr/expr.h"

// The inside of Expr, for this directory only.

namespace lemmacert::language {

/// What makes a node the node it is.
struct Structure {
  Kind kind = Kind::number;
  std::uint8_t code = 0;  ///< The Op of a function, the DistributionKind of a law.
  int index = 0;          ///< For a bound variable, the level of its binder.
  std::uint32_t variable_count = 0;
  std::vector<Expr> operands{};
  Rational number{};
  std::string name{};
  std::uint64_t serial = 0;  ///< Tells fresh symbols apart.

  friend bool operator==(const Structure&, const Structure&) = default;
};

enum class EvidentSign : std::uint8_t { any, nonnegative, positive };

/// A binder's level is one more than the highest level in its bodies, and names its variables.
/// So no binder shadows one around it, and binders equal up to names are one node.
///
/// The base says `const Node` so that weak_from_this converts nothing. A conversion owns the node
/// for a moment, and might destroy it while `intern` holds the lock that its destructor takes.
struct Node : Structure, std::enable_shared_from_this<const Node> {
  Node(Structure structure, std::size_t key);
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  std::size_t table_key;
  mutable const Node* next = nullptr;  ///< In its chain of the NodeTable.
  std::uint64_t hash = 0;
  std::uint64_t kinds = 0;  ///< One bit for each kind in it.
  std::uint32_t tree_size = 1;
  int depth = 1;
  int level = 0;  ///< The highest level of a binder in it.
  bool total = false;
  EvidentSign sign = EvidentSign::any;
  /// Its free symbols, sorted by address. Shared with an operand that has the same.
  std::shared_ptr<const std::vector<const Node*>> free;
};

/// The one node with this structure, with no simplification.
[[nodiscard]] Expr intern(Structure structure);
[[nodiscard]] inline Expr intern(Kind kind, std::vector<Expr> operands, int index = 0) {
  return intern({.kind = kind, .index = index, .operands = std::move(operands)});
}

/// Facts that a node's form shows, given those of its operands.
[[nodiscard]] bool total_by_form(const Structure& node);
[[nodiscard]] EvidentSign sign_by_form(const Structure& node);

}  // namespace lemmacert::language
