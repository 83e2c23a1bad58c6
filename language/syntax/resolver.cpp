#include "language/syntax/resolver.h"

#include <algorithm>

#include "language/syntax/scope.h"
#include "language/syntax/spelling.h"
#include "language/syntax/validation.h"

namespace lemmacert::language::syntax {
namespace {

using Role = Variable::Role;

/// x for both x and x[i].
// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): terms live in the syntax tree.
const Term& without_indices(const Term& term) { return term.form == Form::index ? term[0] : term; }

class Resolver {
 public:
  explicit Resolver(const Module& module) : scope_(module) {}

  void add_symbol(Variable& symbol) {
    symbol.serial = -1 - static_cast<int>(symbols_.size());
    symbols_.emplace(symbol.name, &symbol);
  }

  void definition(Definition& definition) {
    const Scope::Mark outside = scope_.mark();
    for (Variable& parameter : definition.parameters) {
      parameter.role = Role::parameter;
      scope_.declare(parameter, outside);
    }
    defining_ = definition.name;
    term(*definition.body);
    defining_ = {};
    definition.reads = scope_.reads_since(outside);
    scope_.leave(outside);
  }

  void claim(ClaimSyntax& claim) {
    const Scope::Mark outside = scope_.mark();
    for (Premise& premise : claim.premises) {
      if (auto* range = std::get_if<Binding>(&premise)) {
        for_binding(*range, outside);
      } else if (auto* let = std::get_if<Definition>(&premise)) {
        let->in_claim = true;
        definition(*let);
        scope_.declare(*let);
      } else {
        term(*std::get<Assumption>(premise).condition);
      }
    }
    for (TermPtr& show : claim.shows) term(*show);
    for (HintSyntax& help : claim.hints) hint(help);
  }

  void term(Term& node) {
    switch (node.form) {
      case Form::infinity: throw error_at(node.span, "`inf` can only be an end of a range");
      case Form::name: return name(node);
      case Form::call:
      case Form::expectation: return node.bindings.empty() ? call(node) : named_binder(node);
      case Form::comprehension:
      case Form::exists:
      case Form::exists_unique: return binder(node);
      case Form::index: return symbol_entry(node) ? void() : operands(node);
      case Form::interval:
      case Form::integers: return ends(node);
      default: return operands(node);
    }
  }

 private:
  void operands(Term& node, std::size_t first = 0) {
    for (std::size_t i = first; i < node.operands.size(); ++i) term(*node.operands[i]);
  }

  void ends(Term& range) {
    check_ends(range);
    for (TermPtr& end : range.operands) {
      if (infinite_sign(*end) == 0) term(*end);
    }
    if (range.form == Form::integers) check_integer_endpoints(range);
  }

  [[nodiscard]] InputError unknown(const Term& node, BuiltinCategory position) const {
    for (const Builtin& builtin : builtins()) {
      if (builtin.name != node.text) continue;
      std::string usage(builtin.usage.empty() ? std::string(node.text) + "(x)" : builtin.usage);
      if (builtin.position == BuiltinCategory::law) usage.insert(0, "E[f; x ~ ").append("]");
      if (builtin.position == BuiltinCategory::measures) usage.insert(0, "for mu in ");
      return error_at(node.text_span(), quote(node.text) + " cannot be used like this",
                      "write " + quote(usage));
    }
    std::vector<std::string_view> candidates;
    if (position == BuiltinCategory::constant || position == BuiltinCategory::function) {
      candidates = scope_.names();
      for (const auto& [name, symbol] : symbols_) candidates.push_back(name);
    }
    for (const Builtin& builtin : builtins()) {
      if (builtin.position == position) candidates.push_back(builtin.name);
    }
    std::string help =
        node.text == defining_ ? "a `let` cannot use itself" : usual_spelling(node.text);
    if (help.empty()) help = did_you_mean(node.text, candidates);
    const char* what = position == BuiltinCategory::constant ? "unknown name "
                       : position == BuiltinCategory::law    ? "unknown law "
                                                             : "unknown function ";
    return error_at(node.text_span(), what + quote(node.text), help);
  }

  void use_builtin(Term& node, BuiltinCategory position) {
    node.builtin = find_builtin(node.text, position);
    if (node.builtin == nullptr) throw unknown(node, position);
    check_arguments(node);
  }

  void use(Term& node, const Variable& variable) {
    node.variable = &variable;
    scope_.note_read(variable);
  }

  void use(Term& node, const Definition& definition) {
    node.definition = &definition;
    check_arguments(node);
    for (const Variable* variable : definition.reads) scope_.note_read(*variable);
  }

  void name(Term& node) {
    const auto [variable, definition] = scope_.find(node.text);
    if (variable != nullptr) return use(node, *variable);
    if (const auto symbol = symbols_.find(node.text); symbol != symbols_.end()) {
      return use(node, *symbol->second);
    }
    if (definition != nullptr) return use(node, *definition);
    if (substitution_ == nullptr) return use_builtin(node, BuiltinCategory::constant);
    Variable& fresh = substitution_->new_variables.emplace_back();
    fresh.name = node.text;
    fresh.span = node.span;
    use(node, fresh);
  }

  /// Turns q[2] into a name, if a symbol is called that.
  bool symbol_entry(Term& node) {
    if (symbols_.empty() || node[0].form != Form::name) return false;
    if (scope_.find(node[0].text).variable != nullptr) return false;
    std::vector<long> indices;
    for (std::size_t i = 1; i < node.operands.size(); ++i) {
      const std::optional<long> index = integer_literal(node[i]);
      if (!index) return false;
      indices.push_back(*index);
    }
    const auto symbol = symbols_.find(entry_name(node[0].text, indices));
    if (symbol == symbols_.end()) return false;
    node.form = Form::name;
    node.text = node.span.text();
    node.operands.clear();
    use(node, *symbol->second);
    return true;
  }

  void call(Term& node) {
    const auto [variable, definition] = scope_.find(node.text);
    if (variable != nullptr || (definition != nullptr && definition->parameters.empty())) {
      throw error_at(node.text_span(), quote(node.text) + " is a value here, not a function",
                     "a product is written with `*`, and an entry as `v[i]`");
    }
    if (definition != nullptr) {
      use(node, *definition);
    } else {
      use_builtin(node, BuiltinCategory::function);
      if (node.builtin->differentiates()) return derivative(node);
    }
    operands(node);
  }

  void derivative(Term& node) {
    const Scope::Mark before = scope_.mark();
    term(*node.operands[0]);
    const std::vector<const Variable*> reads = scope_.reads_since(before);
    operands(node, 1);

    const Term& target = without_indices(node[1]);
    if (target.variable == nullptr) {
      throw error_at(node[1].span, quote(node[1].span.text()) + " is not a variable",
                     "a derivative is taken in a variable; for its value at a point, write "
                     "`at(diff(f(x), x); x = point)`");
    }
    if (target.variable->role == Role::parameter &&
        std::ranges::count(reads, target.variable) == 0) {
      throw error_at(node[0].span,
                     "this does not mention " + quote(target.text) + ", so its derivative is 0",
                     "arguments are passed as values; apply `diff` to the formula itself");
    }
  }

  void named_binder(Term& node) {
    use_builtin(node, BuiltinCategory::binder);
    binder(node);
  }

  void binder(Term& node) {
    check_bindings(node);
    const Scope::Mark outside = scope_.mark();
    for (Binding& each : node.bindings) binding(each, outside);
    operands(node);
    if (node.form == Form::expectation) node.reads = scope_.reads_since(outside);
    scope_.leave(outside);
  }

  /// The indices of an array are visible in its domain, unless it shares that with others.
  void binding(Binding& binding, const Scope::Mark& group) {
    const Scope::Mark outside = scope_.mark();
    for (Variable& variable : binding.variables) {
      const Scope::Mark indices = scope_.mark();
      for (Binding& axis : variable.shape) this->binding(axis, indices);
      if (binding.variables.size() > 1) scope_.leave(outside);
    }
    binding.relation == "~" ? law(*binding.domain) : term(*binding.domain);
    scope_.leave(outside);
    for (Variable& variable : binding.variables) scope_.declare(variable, group);
  }

  void for_binding(Binding& range, const Scope::Mark& claim) {
    if (range.relation != "in") {
      throw error_at(range.variables.front().span, "`for` takes a range, as in `for x in [0, 1]`",
                     "for one value write `for x in {1}` or `let x = 1`");
    }
    for (Variable& variable : range.variables) variable.role = Role::claim;
    binding(range, claim);
  }

  /// A built-in law, or a measure.
  void law(Term& node) {
    if (is_named_law(node)) {
      use_builtin(node, BuiltinCategory::law);
      return operands(node);
    }
    if (node.form == Form::name || (node.form == Form::call && node.bindings.empty())) {
      const auto [variable, definition] = scope_.find(node.text);
      const Builtin* function = find_builtin(node.text, BuiltinCategory::function);
      const bool is_dirac = function != nullptr && function->meaning == BuiltinId::dirac;
      if (variable == nullptr && definition == nullptr && !is_dirac)
        throw unknown(node, BuiltinCategory::law);
    } else if (node.form != Form::call && node.form != Form::sum && node.form != Form::product &&
               node.form != Form::minus) {
      throw error_at(node.span, "expected a law, such as `normal()` or `poisson(2)`");
    }
    term(node);
  }

  void hint(HintSyntax& hint) {
    for (auto& [target, value] : hint.assignments) {
      term(*target);
      if (without_indices(*target).variable == nullptr) {
        throw error_at(target->span, "a hint gives values to `for` variables, and this is not one");
      }
      substitution_ = hint.type == Hint::Type::substitute ? &hint : nullptr;
      term(*value);
      substitution_ = nullptr;
    }
  }

  Scope scope_;
  std::map<std::string_view, const Variable*> symbols_;
  std::string_view defining_;
  HintSyntax* substitution_ = nullptr;  ///< While set, an unknown name is a new variable.
};

}  // namespace

void resolve(Definition& definition, const Module& module) {
  Resolver(module).definition(definition);
}

void resolve(ClaimSyntax& claim, const Module& module) { Resolver(module).claim(claim); }

void resolve(Term& term, const Module& module, std::span<Variable> symbols) {
  Resolver resolver(module);
  for (Variable& symbol : symbols) resolver.add_symbol(symbol);
  resolver.term(term);
}

std::string entry_name(std::string_view array, std::span<const long> indices) {
  std::string name(array);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    name += i == 0 ? '[' : ',';
    name += std::to_string(indices[i]);
  }
  if (!indices.empty()) name += ']';
  return name;
}

}  // namespace lemmacert::language::syntax
