#include "language/expr/node_table.h"

#include <array>
#include <utility>

namespace lemmacert::language {

NodeTable& NodeTable::of(std::uint64_t key) {
  // Never destroyed, since expressions in other static objects may outlive it.
  static auto* const shards = new std::array<NodeTable, 16>();
  return (*shards)[key >> 60U];
}

void NodeTable::insert(const Node& node) {
  if (2 * count_ >= buckets_.size()) {
    for (const Node* old : std::exchange(buckets_, std::vector<const Node*>(4 * buckets_.size()))) {
      while (old != nullptr)
        old = std::exchange(old->next, std::exchange(bucket(old->table_key), old));
    }
  }
  node.next = std::exchange(bucket(node.table_key), &node);
  ++count_;
}

void NodeTable::erase(const Node& node) {
  const Node** link = &bucket(node.table_key);
  while (*link != nullptr && *link != &node) link = &(*link)->next;
  if (*link == nullptr) return;
  *link = node.next;
  --count_;
}

}  // namespace lemmacert::language
