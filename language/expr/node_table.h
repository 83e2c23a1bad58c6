#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "language/expr/node.h"

namespace lemmacert::language {

/// One shard of the table of living nodes. It chains them through their own `next`, so that making
/// a node allocates nothing more. Hold `mutex` for every other member.
class NodeTable {
 public:
  static NodeTable& of(std::uint64_t key);

  /// The first of a chain that holds all nodes with this key.
  [[nodiscard]] const Node* chain(std::uint64_t key) { return bucket(key); }
  void insert(const Node& node);
  /// Does nothing if the node was never inserted.
  void erase(const Node& node);

  std::mutex mutex;

 private:
  const Node*& bucket(std::uint64_t key) { return buckets_[key & (buckets_.size() - 1)]; }

  std::vector<const Node*> buckets_ = std::vector<const Node*>(64);
  std::size_t count_ = 0;
};

}  // namespace lemmacert::language
