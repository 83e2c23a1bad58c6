#include "language/syntax/scope.h"

#include <algorithm>

namespace lemmacert::language::syntax {

Scope::Entity Scope::find(std::string_view name) const {
  const auto local = locals_.find(name);
  if (local != locals_.end() && !local->second.empty()) return local->second.back();
  const auto global = module_.definitions.find(name);
  return {nullptr, global == module_.definitions.end() ? nullptr : global->second};
}

std::vector<std::string_view> Scope::names() const {
  std::vector<std::string_view> all(declared_.rbegin(), declared_.rend());
  for (const auto& [name, definition] : module_.definitions) all.push_back(name);
  return all;
}

void Scope::push(std::string_view name, Entity entity) {
  locals_[name].push_back(entity);
  declared_.push_back(name);
}

void Scope::declare(Variable& variable, const Mark& group) {
  variable.serial = serial_++;
  if (variable.name.empty()) return;
  for (const Entity& other : locals_[variable.name]) {
    if (other.variable != nullptr && other.variable->serial >= group.serial) {
      throw error_at(variable.span, quote(variable.name) + " is declared twice");
    }
  }
  push(variable.name, {&variable, nullptr});
}

void Scope::declare(const Definition& definition) { push(definition.name, {nullptr, &definition}); }

void Scope::leave(const Mark& mark) {
  for (; declared_.size() > mark.names; declared_.pop_back()) locals_[declared_.back()].pop_back();
}

std::vector<const Variable*> Scope::reads_since(const Mark& mark) {
  std::vector<const Variable*> outer(reads_.begin() + static_cast<long>(mark.reads), reads_.end());
  std::erase_if(outer, [&](const Variable* variable) { return variable->serial >= mark.serial; });
  std::ranges::sort(outer, {}, &Variable::serial);
  outer.erase(std::unique(outer.begin(), outer.end()), outer.end());
  // Enclosing terms need only this shorter list.
  reads_.resize(mark.reads);
  reads_.insert(reads_.end(), outer.begin(), outer.end());
  return outer;
}

}  // namespace lemmacert::language::syntax
