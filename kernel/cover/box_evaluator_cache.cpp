#include "kernel/cover/box_evaluator_cache.h"

#include <algorithm>
#include <utility>

namespace lemmacert::kernel {
namespace {

constexpr std::size_t max_kept = 32;

thread_local BoxEvaluatorCache* current_memo = nullptr;

bool are_same(const Goal& a, const Goal& b) {
  const auto is_same_variable = [](const Variable& x, const Variable& y) {
    return x.symbol == y.symbol && x.range.expr() == y.range.expr();
  };
  return a.statement == b.statement && a.is_defined == b.is_defined &&
         a.assumptions == b.assumptions && a.slack == b.slack &&
         std::ranges::equal(a.variables, b.variables, is_same_variable);
}

}  // namespace

BoxEvaluatorCache::BoxEvaluatorCache() : outer_(std::exchange(current_memo, this)) {}

BoxEvaluatorCache::~BoxEvaluatorCache() { current_memo = outer_; }

std::shared_ptr<const BoxEvaluator> BoxEvaluatorCache::get_evaluator(const Goal& goal) {
  if (current_memo == nullptr) return std::make_shared<const BoxEvaluator>(goal);
  std::deque<std::shared_ptr<const BoxEvaluator>>& kept = current_memo->kept_;
  for (const std::shared_ptr<const BoxEvaluator>& evaluator : kept) {
    if (are_same(evaluator->goal(), goal)) return evaluator;
  }
  if (kept.size() == max_kept) kept.pop_back();
  return kept.emplace_front(std::make_shared<const BoxEvaluator>(goal));
}

}  // namespace lemmacert::kernel
