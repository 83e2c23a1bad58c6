#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "language/syntax/ast.h"

namespace lemmacert::language::syntax {

/// The names that are visible at a point of a module, and the variables read so far.
class Scope {
 public:
  /// At most one is set.
  struct Entity {
    const Variable* variable = nullptr;
    const Definition* definition = nullptr;
  };

  /// A point to come back to.
  struct Mark {
    std::size_t names, reads;
    int serial;
  };

  explicit Scope(const Module& module) : module_(module) {}

  [[nodiscard]] Entity find(std::string_view name) const;
  /// Innermost first.
  [[nodiscard]] std::vector<std::string_view> names() const;

  [[nodiscard]] Mark mark() const { return {declared_.size(), reads_.size(), serial_}; }
  /// Throws InputError if a variable of this name has come into scope since `group`.
  void declare(Variable& variable, const Mark& group);
  void declare(const Definition& definition);
  /// Forgets the names declared since `mark`.
  void leave(const Mark& mark);

  void note_read(const Variable& variable) { reads_.push_back(&variable); }
  /// The variables from before `mark` that have been read since.
  std::vector<const Variable*> reads_since(const Mark& mark);

 private:
  void push(std::string_view name, Entity entity);

  const Module& module_;
  std::map<std::string_view, std::vector<Entity>> locals_;
  std::vector<std::string_view> declared_;
  std::vector<const Variable*> reads_;
  int serial_ = 0;
};

}  // namespace lemmacert::language::syntax
