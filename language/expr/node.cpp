#include "language/expr/node.h"

#include <algorithm>

#include <atomic>
#include <mutex>

#include "arith/deadline.h"
#include "language/expr/node_table.h"

namespace lemmacert::language {
namespace {

using Symbols = std::vector<const Node*>;

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 29U);
}

std::uint64_t own_hash(const Structure& node) {
  // Certificates rely on the order of terms, which the tag of `nearby` must not change.
  const bool is_tag = node.kind == Kind::function && static_cast<Op>(node.code) == Op::nearby;
  std::uint64_t hash =
      mix(mix(mix(1, static_cast<int>(node.kind)), node.code), is_tag ? 0 : node.index);
  if (node.kind == Kind::number) hash = mix(hash, node.number.hash());
  for (const char c : node.name) hash = mix(hash, static_cast<unsigned char>(c));
  return hash;
}

/// Algebra asks for these all the time. They are never destroyed.
const Expr* small_integer(const Rational& value) {
  constexpr long largest = 16;
  static const auto* const integers = [] {
    auto* list = new std::vector<Expr>();
    for (long n = -largest; n <= largest; ++n)
      list->push_back(intern({.kind = Kind::number, .number = n}));
    return list;
  }();
  const std::optional<long> n = value.to_long();
  return n && std::abs(*n) <= largest ? &(*integers)[*n + largest] : nullptr;
}

std::shared_ptr<const Symbols> free_symbols_of(const Node& node) {
  static const auto* const none = new std::shared_ptr(std::make_shared<const Symbols>());
  if (node.kind == Kind::symbol) return std::make_shared<const Symbols>(1, &node);

  const auto variables = std::span(node.operands).first(node.variable_count);
  const auto rest = std::span(node.operands).subspan(node.variable_count);
  const std::shared_ptr<const Symbols>* largest = none;
  for (const Expr& operand : rest) {
    if (operand.node()->free->size() > (*largest)->size()) largest = &operand.node()->free;
  }
  Symbols all;
  for (const Expr& operand : rest) {
    if (operand.node()->free == *largest) continue;
    for (const Node* symbol : *operand.node()->free) {
      if (!std::ranges::binary_search(**largest, symbol)) all.push_back(symbol);
    }
  }
  if (all.empty() && variables.empty()) return *largest;

  all.insert(all.end(), (*largest)->begin(), (*largest)->end());
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  if (!variables.empty()) {
    std::erase_if(all, [&](const Node* symbol) { return symbol->index == variables[0].index(); });
  }
  return std::make_shared<const Symbols>(std::move(all));
}

/// For the rare distinct nodes with one hash, as when they differ only in fresh symbols.
bool precedes_by_structure(const Node& a, const Node& b) {
  const auto head = [](const Node& n) {
    return std::tie(n.kind, n.code, n.index, n.name, n.serial, n.number);
  };
  if (head(a) != head(b)) return head(a) < head(b);
  const auto [x, y] = std::ranges::mismatch(a.operands, b.operands);
  if (y == b.operands.end()) return false;
  return x == a.operands.end() || ExprOrder()(*x, *y);
}

}  // namespace

Node::Node(Structure structure, std::size_t key)
    : Structure(std::move(structure)),
      table_key(key),
      hash(own_hash(*this)),
      kinds(std::uint64_t{1} << static_cast<unsigned>(kind)),
      level(variable_count > 0 ? operands[0].index() : 0),
      total(total_by_form(*this)),
      sign(sign_by_form(*this)),
      free(free_symbols_of(*this)) {
  std::uint64_t size = 1;
  for (const Expr& operand : operands) {
    const Node& part = *operand.node();
    hash = mix(hash, part.hash);
    kinds |= part.kinds;
    size += part.tree_size;
    depth = std::max(depth, part.depth + 1);
    level = std::max(level, part.level);
  }
  tree_size = static_cast<std::uint32_t>(std::min(size, std::uint64_t{1} << 31U));
}

Node::~Node() {
  NodeTable& table = NodeTable::of(table_key);
  const std::lock_guard lock(table.mutex);
  table.erase(*this);
}

Expr intern(Structure structure) {
  std::uint64_t key = mix(own_hash(structure), structure.serial);
  for (const Expr& operand : structure.operands) {
    if (operand.node()->depth >= max_expr_depth) {
      throw arith::Unsupported("an expression is nested more than " +
                               std::to_string(max_expr_depth) + " deep");
    }
    key = mix(key, std::hash<const Node*>()(operand.node()));
  }
  NodeTable& table = NodeTable::of(key);
  std::shared_ptr<const Node> node;  // Outlives the lock, which its destructor takes.
  const std::lock_guard lock(table.mutex);
  for (const Node* entry = table.chain(key); entry != nullptr; entry = entry->next) {
    if (entry->table_key != key || static_cast<const Structure&>(*entry) != structure) continue;
    node = entry->weak_from_this().lock();  // Null while another thread destroys it.
    if (node) return Expr(std::move(node));
  }
  node = std::make_shared<Node>(std::move(structure), key);
  table.insert(*node);
  return Expr(std::move(node));
}

Expr::Expr(const Rational& value) {
  const Expr* const known = small_integer(value);
  *this = known != nullptr ? *known : intern({.kind = Kind::number, .number = value});
}

Kind Expr::kind() const { return node_->kind; }
Op Expr::op() const { return static_cast<Op>(node_->code); }
DistributionKind Expr::law() const { return static_cast<DistributionKind>(node_->code); }
int Expr::index() const { return node_->index; }
const std::string& Expr::name() const { return node_->name; }
const Rational* Expr::number() const { return is(Kind::number) ? &node_->number : nullptr; }
bool Expr::is_zero() const { return is(Kind::number) && node_->number.is_zero(); }
std::span<const Expr> Expr::operands() const { return node_->operands; }
bool Expr::is_binder() const { return node_->variable_count > 0; }
std::span<const Expr> Expr::variables() const { return operands().first(node_->variable_count); }
std::span<const Expr> Expr::bodies() const { return operands().subspan(2 * variables().size()); }
bool Expr::is_total() const { return node_->total; }
bool Expr::is_evidently_positive() const { return node_->sign == EvidentSign::positive; }
bool Expr::is_evidently_nonnegative() const { return node_->sign != EvidentSign::any; }
bool Expr::has_binder() const { return node_->level > 0; }
bool Expr::is_constant() const { return node_->free->empty(); }
std::uint32_t Expr::tree_size() const { return node_->tree_size; }
std::uint64_t Expr::hash() const { return node_->hash; }

std::span<const Expr> Expr::domains() const {
  return operands().subspan(variables().size(), variables().size());
}

std::optional<long> Expr::integer() const {
  return is(Kind::number) ? node_->number.to_long() : std::nullopt;
}

bool Expr::is_condition() const {
  if (is(Kind::provided) || is(Kind::branch)) return (*this)[1].is_condition();
  return (kind() >= Kind::truth && kind() <= Kind::psd_matrix) ||
         (kind() >= Kind::exists && kind() <= Kind::psd_kernel);
}

bool Expr::depends_on(const Expr& symbol) const {
  return std::ranges::binary_search(*node_->free, symbol.node());
}

std::vector<Expr> Expr::free_symbols() const {
  std::vector<Expr> symbols;
  for (const Node* symbol : *node_->free) symbols.emplace_back(symbol->shared_from_this());
  std::ranges::sort(symbols, ExprOrder());
  return symbols;
}

bool Expr::contains(Kind kind) const {
  return ((node_->kinds >> static_cast<unsigned>(kind)) & 1U) != 0;
}

bool ExprOrder::operator()(const Expr& a, const Expr& b) const {
  if (a.hash() != b.hash()) return a.hash() < b.hash();
  return a != b && precedes_by_structure(*a.node(), *b.node());
}

Expr pi() { return intern(Kind::pi, {}); }
Expr symbol(const std::string& name) { return intern({.kind = Kind::symbol, .name = name}); }
Expr infinity(int sign) { return intern(Kind::infinity, {}, sign < 0 ? -1 : 1); }
Expr truth(bool value) { return intern(Kind::truth, {}, value ? 1 : 0); }

Expr fresh_symbol(const std::string& name) {
  static std::atomic<std::uint64_t> count = 0;
  return intern({.kind = Kind::symbol, .name = name, .serial = ++count});
}

Expr law(DistributionKind law, std::vector<Expr> parameters) {
  return intern({.kind = Kind::law,
                 .code = static_cast<std::uint8_t>(law),
                 .operands = std::move(parameters)});
}

Expr component(const Expr& root, int index) { return intern(Kind::component, {root}, index); }

}  // namespace lemmacert::language
