// The parser reads back the same tree from this text, because every token that shaped the tree is
// written again, parentheses included. Names resolve as before too: local ones keep their places,
// and top-level definitions get names that are unique.

#include <set>
#include <unordered_map>

#include "language/syntax/ast.h"

namespace lemmacert::language {
namespace {

using namespace syntax;

class Writer {
 public:
  Writer() = default;
  /// Writes `value` as the body of the `let` constant of this name.
  Writer(std::string_view constant, std::string value)
      : constant_(constant), value_(std::move(value)) {}

  [[nodiscard]] std::size_t replaced_count() const { return replaced_.size(); }

  std::string write(const ClaimSyntax& claim, std::string_view heading = "claim") {
    // A first pass, whose text is dropped, finds the definitions and names in use.
    statement(claim);
    const std::vector<const Definition*> definitions = reached_in_order();
    rename(definitions);
    out_.clear();
    for (const Definition* let : definitions) {
      if (!let->in_claim) definition(*let);
    }
    out_.append(heading) += '\n';
    statement(claim);
    return out_;
  }

 private:
  /// Each definition after those that it uses. A chain may be long, so there is no recursion.
  std::vector<const Definition*> reached_in_order() {
    std::vector<const Definition*> order;
    std::vector<std::pair<const Definition*, bool>> stack;
    const auto push_used = [&] {
      for (; !used_.empty(); used_.pop_back()) stack.emplace_back(used_.back(), false);
    };
    for (push_used(); !stack.empty(); push_used()) {
      const auto [let, finished] = stack.back();
      stack.pop_back();
      if (finished) {
        order.push_back(let);
      } else if (names_.emplace(let, let->name).second) {
        stack.emplace_back(let, true);
        definition(*let);
      }
    }
    return order;
  }

  void rename(const std::vector<const Definition*>& definitions) {
    std::set<std::string_view> taken = builtins_;
    int suffix = 1;
    for (const Definition* let : definitions) {
      if (let->in_claim || taken.insert(let->name).second) continue;
      std::string& name = names_.at(let);
      do {
        name = std::string(let->name) + "_" + std::to_string(++suffix);
      } while (declared_.contains(name));
    }
  }

  template <class Items, class Write>
  void separated(const Items& items, Write write, std::size_t first = 0) {
    for (std::size_t i = first; i < items.size(); ++i) {
      if (i > first) out_ += ", ";
      write(items[i]);
    }
  }

  void statement(const ClaimSyntax& claim) {
    for (const Premise& premise : claim.premises) {
      if (const auto* range = std::get_if<Binding>(&premise)) {
        out_ += "  for ";
        binding(*range);
        out_ += '\n';
      } else if (const auto* assumption = std::get_if<Assumption>(&premise)) {
        between("  assume ", *assumption->condition, "\n");
      } else if (names_.contains(&std::get<Definition>(premise))) {
        out_ += "  ";
        definition(std::get<Definition>(premise));
      }
    }
    for (const TermPtr& show : claim.shows) between("  show ", *show, "\n");
  }

  void definition(const Definition& let) {
    declared_.insert(let.name);
    out_ += "let " + names_.at(&let);
    if (!let.parameters.empty()) {
      out_ += '(';
      separated(let.parameters, [&](const Variable& parameter) { variable(parameter); });
      out_ += ')';
    }
    if (let.name != constant_ || !let.parameters.empty()) return between(" = ", *let.body, "\n");
    replaced_.insert(&let);
    out_ += " = " + value_ + "\n";
  }

  void variable(const Variable& declared) {
    declared_.insert(declared.name);
    out_ += declared.name;
    if (declared.shape.empty()) return;
    out_ += '[';
    bindings(declared.shape);
    out_ += ']';
  }

  void binding(const Binding& bound) {
    if (!bound.variables.front().name.empty()) {
      separated(bound.variables, [&](const Variable& each) { variable(each); });
      out_.append(" ").append(bound.relation).append(" ");
    }
    term(*bound.domain);
  }

  void bindings(const std::vector<Binding>& all) {
    separated(all, [&](const Binding& each) { binding(each); });
  }

  void between(std::string_view before, const Term& node, std::string_view after = {}) {
    out_ += before;
    term(node);
    out_ += after;
  }

  void enclosed(std::string_view open, const Term& node, std::string_view close,
                std::size_t first = 0) {
    out_ += open;
    separated(node.operands, [&](const TermPtr& operand) { term(*operand); }, first);
    if (!node.bindings.empty()) out_ += "; ";
    bindings(node.bindings);
    out_ += close;
  }

  void name(const Term& node) {
    if (node.builtin != nullptr) builtins_.insert(node.text);
    if (node.definition != nullptr) used_.push_back(node.definition);
    const auto renamed = names_.find(node.definition);
    out_ += renamed == names_.end() ? node.text : std::string_view(renamed->second);
  }

  void chain(const Term& node) {
    const std::string_view space = node.form == Form::product ? "" : " ";
    term(node[0]);
    for (std::size_t i = 1; i < node.operands.size(); ++i) {
      out_.append(space).append(node.operators[i - 1]);
      between(space, node[i]);
    }
  }

  /// Without spaces, `1. .. 2` and `1 .. .2` within longer endpoints would have one text.
  void integer_range(const Term& node) {
    term(node[0]);
    const std::size_t position = out_.size();
    term(node[1]);
    const bool touches_point = out_[position - 1] == '.' || out_[position] == '.';
    out_.insert(position, touches_point ? " .. " : "..");
  }

  void term(const Term& node) {
    if (!node.label.empty()) out_.append(node.label).append(" = ");
    if (node.parenthesized) out_ += '(';
    name(node);
    after_name(node);
    if (node.parenthesized) out_ += ')';
  }

  void after_name(const Term& node) {
    switch (node.form) {
      case Form::number:
      case Form::pi:
      case Form::infinity:
      case Form::name: return;
      case Form::call:
      case Form::measures: return enclosed("(", node, ")");
      case Form::expectation:
      case Form::list:
      case Form::comprehension: return enclosed("[", node, "]");
      case Form::set: return enclosed("{", node, "}");
      case Form::interval: return enclosed(node.operators[0], node, node.operators[1]);
      case Form::index: term(node[0]); return enclosed("[", node, "]", 1);
      case Form::integers: return integer_range(node);
      case Form::power: term(node[0]); return between("^", node[1]);
      case Form::minus: return between("-", node[0]);
      case Form::negation: return between("not ", node[0]);
      case Form::product:
      case Form::sum:
      case Form::comparison:
      case Form::conjunction:
      case Form::disjunction: return chain(node);
      case Form::conditional:
        between("if ", node[0]);
        between(" then ", node[1]);
        return between(" else ", node[2]);
      case Form::exists:
      case Form::exists_unique:
        out_ += node.form == Form::exists ? "exists " : "exists unique ";
        bindings(node.bindings);
        return between(": ", node[0]);
    }
  }

  std::string out_;
  std::string_view constant_;
  std::string value_;
  std::set<const Definition*> replaced_;
  std::vector<const Definition*> used_;
  std::unordered_map<const Definition*, std::string> names_;  ///< Of those that are reached.
  std::set<std::string_view> declared_, builtins_;
};

}  // namespace

Claim with_constant(const Claim& claim, const std::string& name, const Rational& value) {
  Writer writer(name, value.to_string());
  const std::string text = writer.write(*claim.syntax, "claim \"varied\"");
  if (writer.replaced_count() != 1) {
    throw error_at(claim, "this claim must use exactly one `let` constant named " + quote(name));
  }
  Claim varied = claim;
  varied.syntax = parse_claims(text, claim.file)[0].syntax;
  return varied;
}

std::string canonical_text(const Claim& claim) { return Writer().write(*claim.syntax); }

}  // namespace lemmacert::language
