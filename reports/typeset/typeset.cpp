// The author's parentheses are kept, but for those that a fraction bar or a script makes needless.
// More are added wherever an operator's reach would otherwise be unclear.

#include "reports/typeset/typeset.h"

#include <algorithm>
#include <span>

#include "arith/format.h"
#include "reports/statement.h"

namespace lemmacert::reports {
namespace {

using namespace language::syntax;
using Operands = std::span<const TermPtr>;

constexpr std::size_t max_statement_bytes = 20000;
constexpr std::size_t max_term_bytes = 2000;
constexpr std::size_t max_subscript_bytes = 40;
/// TeX nests at most 255 groups, and one level here may take several.
constexpr int max_depth = 40;

struct TooLarge {};

std::string_view sign_for(std::string_view written) {
  constexpr std::pair<std::string_view, std::string_view> signs[] = {
      {"<=", "≤"}, {">=", "≥"}, {"==", "="}, {"!=", "≠"}, {"-", "−"}, {"in", "∈"}, {"~", "∼"}};
  const auto* found =
      std::ranges::find(signs, written, &std::pair<std::string_view, std::string_view>::first);
  return found == std::end(signs) ? written : found->second;
}

bool is_builtin(const Term& node, std::string_view name) {
  return node.builtin != nullptr && node.text == name;
}

/// Whether it is written as an operator that reaches on to the right.
bool is_prefixed(const Term& node) {
  const auto is = [&](std::string_view name) { return is_builtin(node, name); };
  return node.form == Form::minus || node.form == Form::conditional || is("sum") || is("prod") ||
         is("integral") || is("diff") || ((is("min") || is("max")) && !node.bindings.empty());
}

class Typesetter {
 public:
  explicit Typesetter(const Notation& notation) : n_(notation) {}

  /// What `write` gives, unless that is too large.
  template <class Write>
  std::string guarded(Write write) {
    depth_ = 0;
    try {
      return write();
    } catch (const TooLarge&) {
      return too_large();
    }
  }

  [[nodiscard]] std::string too_large() const {
    return n_.word("(too large to typeset; see the claim file)");
  }

  std::string definition(const Definition& let) {
    std::string text = name(let.name);
    if (!let.parameters.empty()) text += n_.fenced("(", variables(let.parameters), ")");
    return row(text + n_.sign(":=") + bare(*let.body));
  }

  std::string binding(const Binding& bound) {
    if (bound.variables.front().name.empty()) return term(*bound.domain);
    return row(variables(bound.variables) + n_.sign(sign_for(bound.relation)) +
               term(*bound.domain));
  }

  /// Without its own parentheses.
  std::string bare(const Term& node) {
    if (++depth_ > max_depth || node.span.text().size() > max_term_bytes) throw TooLarge();
    std::string text = by_form(node);
    --depth_;
    return node.label.empty() ? text : row(n_.word(node.label) + n_.sign("=") + text);
  }

 private:
  template <class... Parts>
  static std::string apply(const char* pattern, const Parts&... parts) {
    return format_arguments(pattern, std::make_format_args(parts...));
  }

  [[nodiscard]] std::string row(const std::string& parts) const { return apply(n_.row, parts); }
  [[nodiscard]] std::string name(std::string_view text) const {
    return n_.name(letter_called(text));
  }
  [[nodiscard]] std::string spaced(std::string_view word) const {
    return n_.space + n_.word(word) + n_.space;
  }

  template <class Items, class Write>
  std::string separated(const Items& items, Write write) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : n_.sign(",")) + write(item);
    return row(text);
  }

  std::string terms(Operands all) {
    return separated(all, [&](const TermPtr& each) { return bare(*each); });
  }

  std::string bindings(const std::vector<Binding>& all) {
    return separated(all, [&](const Binding& each) { return binding(each); });
  }

  std::string variables(std::span<const Variable> all) {
    return separated(all, [&](const Variable& each) {
      return each.shape.empty() ? name(each.name)
                                : apply(n_.subscript, name(each.name), bindings(each.shape));
    });
  }

  std::string term(const Term& node, bool enclose = false) {
    return enclose || node.parenthesized ? n_.fenced("(", bare(node), ")") : bare(node);
  }

  /// As the base of a power, or before a sign that follows it.
  std::string atom(const Term& node) {
    const bool is_closed = node.form == Form::call && !is_builtin(node, "sqr") &&
                           !is_builtin(node, "factorial") && !is_builtin(node, "at");
    const bool is_leaf = node.operands.empty() && node.form != Form::number;
    const bool is_plain =
        node.form == Form::number && node.text.find_first_of("eE") == std::string_view::npos;
    const bool is_bracketed =
        node.form == Form::index || node.form == Form::list || node.form == Form::comprehension;
    return term(node, is_prefixed(node) || !(is_closed || is_leaf || is_plain || is_bracketed));
  }

  /// As what a sum, integral or minimum is taken of.
  std::string body(const Term& node) {
    return term(node, node.form == Form::sum || node.form == Form::minus);
  }

  std::string chain(const Term& node) {
    const bool in_words = node.form == Form::conjunction || node.form == Form::disjunction;
    std::string text;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      if (i > 0) {
        const std::string_view written = node.operators[i - 1];
        text += in_words ? spaced(written) : n_.sign(sign_for(written));
      }
      const bool is_mixed = node.form == Form::disjunction && node[i].form == Form::conjunction;
      text += term(node[i],
                   is_mixed || (i > 0 && node.form == Form::sum && node[i].form == Form::minus));
    }
    return row(text);
  }

  /// Factors side by side. `is_last` if nothing follows them on their line.
  std::string factors(Operands all, bool is_last, bool is_first) {
    std::string text;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Term& factor = *all[i];
      if (i > 0) text += n_.sign("⋅");
      const bool may_reach =
          factor.form == Form::minus ? is_first && i == 0 : is_last && i + 1 == all.size();
      text += term(factor, is_prefixed(factor) && !may_reach);
    }
    return row(text);
  }

  /// a*b/c/d*e as the fraction ab over cd, times e.
  std::string product(const Term& node) {
    const Operands all = node.operands;
    const auto part = [&](Operands some) {
      return some.size() == 1 ? bare(*some[0]) : factors(some, true, true);
    };
    const auto end_of_run = [&](std::size_t i, std::string_view sign) {
      while (i < all.size() && node.operators[i - 1] == sign) ++i;
      return i;
    };
    std::string text;
    for (std::size_t first = 0; first < all.size();) {
      const std::size_t bar = end_of_run(first + 1, "*");
      const std::size_t end = end_of_run(bar, "/");
      const Operands above = all.subspan(first, bar - first);
      if (first > 0) text += n_.sign("⋅");
      text += bar == end ? factors(above, true, first == 0)
                         : n_.fraction(part(above), part(all.subspan(bar, end - bar)));
      first = end;
    }
    return row(text);
  }

  std::string derivative(const Term& node) {
    std::string above = n_.name("∂");
    std::string variable = bare(node[1]);
    if (node.operands.size() > 2) {
      above = apply(n_.power, above, bare(node[2]));
      variable = apply(n_.power, variable, bare(node[2]));
    }
    return row(n_.fraction(above, row(n_.name("∂") + variable)) + n_.space + atom(node[0]));
  }

  std::string call(const Term& node) {
    const auto is = [&](std::string_view name) { return is_builtin(node, name); };
    const bool is_function =
        node.builtin != nullptr && node.builtin->position == BuiltinCategory::function;
    if (is("sqrt")) return apply(n_.root, bare(node[0]));
    if (is("sqr")) return apply(n_.power, atom(node[0]), n_.number("2"));
    if (is("abs")) return n_.fenced("|", bare(node[0]), "|");
    if (is("floor")) return n_.fenced("⌊", bare(node[0]), "⌋");
    if (is("ceil")) return n_.fenced("⌈", bare(node[0]), "⌉");
    if (is("factorial")) return row(atom(node[0]) + n_.sign("!"));
    if (is("binomial") && is_function) return apply(n_.binomial, bare(node[0]), bare(node[1]));
    if (is("diff")) return derivative(node);
    std::string inside = terms(node.operands);
    if (!node.bindings.empty()) inside = row(inside + n_.sign(";") + bindings(node.bindings));
    const std::string function =
        node.builtin == nullptr ? name(node.text) : n_.word(is("gamma") ? "Γ" : node.text);
    return row(function + n_.fenced("(", inside, ")"));
  }

  /// A sum, product or integral, with one sign for each variable.
  std::string iterated(const Term& node) {
    std::string signs;
    std::string differentials;
    for (const Binding& bound : node.bindings) {
      const Term& range = *bound.domain;
      for (const Variable& each : bound.variables) {
        const std::string variable = variables({&each, 1});
        const std::string sign = n_.sign(node.text == "sum" ? "∑" : "∏");
        if (node.text == "integral") {
          signs += apply(n_.integral, bare(range[0]), bare(range[1]));
          differentials.insert(0, n_.space + n_.word("d") + variable);
        } else if (range.form == Form::integers) {
          signs +=
              apply(n_.limits, sign, row(variable + n_.sign("=") + bare(range[0])), bare(range[1]));
        } else {
          signs += apply(n_.under, sign, row(variable + n_.sign("∈") + term(range)));
        }
      }
    }
    return row(signs + body(node[0]) + differentials);
  }

  std::string binder(const Term& node) {
    const auto has_ends = [](const Binding& bound) { return bound.domain->form == Form::interval; };
    if (node.text == "sum" || node.text == "prod" ||
        (node.text == "integral" && std::ranges::all_of(node.bindings, has_ends))) {
      return iterated(node);
    }
    if (node.text == "min" || node.text == "max") {
      return row(apply(n_.under, n_.sign(node.text), bindings(node.bindings)) + body(node[0]));
    }
    if (node.text != "at") return call(node);
    return apply(n_.subscript, n_.fenced("[", bare(node[0]), "]"), bindings(node.bindings));
  }

  /// The draws are a subscript if they are short.
  std::string expectation(const Term& node) {
    const std::string sign = n_.name(node.text == "E" ? "𝔼" : "ℙ");
    const std::string draws = bindings(node.bindings);
    if (node.span.text().size() - node[0].span.text().size() > max_subscript_bytes) {
      return row(sign + n_.fenced("[", row(bare(node[0]) + n_.sign(";") + draws), "]"));
    }
    return row(apply(n_.subscript, sign, draws) + n_.fenced("[", bare(node[0]), "]"));
  }

  std::string integers(const Term& node) {
    const auto is_infinite = [](const Term& end) {
      return (end.form == Form::minus ? end[0] : end).form == Form::infinity;
    };
    if (is_infinite(node[0]) || is_infinite(node[1])) {
      return row(n_.name("ℤ") + n_.sign("∩") +
                 n_.fenced(is_infinite(node[0]) ? "(" : "[", terms(node.operands),
                           is_infinite(node[1]) ? ")" : "]"));
    }
    return n_.fenced(
        "{", row(bare(node[0]) + n_.sign(",") + n_.sign("…") + n_.sign(",") + bare(node[1])), "}");
  }

  std::string by_form(const Term& node) {
    switch (node.form) {
      case Form::number: return n_.number(node.text);
      case Form::pi: return n_.name("π");
      case Form::infinity: return n_.name("∞");
      case Form::name: return node.builtin != nullptr ? n_.word(node.text) : name(node.text);
      case Form::call: return node.bindings.empty() ? call(node) : binder(node);
      case Form::measures: return row(n_.word(node.text) + n_.fenced("(", bare(node[0]), ")"));
      case Form::expectation: return expectation(node);
      case Form::index:
        return apply(n_.subscript, atom(node[0]), terms(Operands(node.operands).subspan(1)));
      case Form::minus: return row(n_.sign("−") + term(node[0], node[0].form == Form::minus));
      case Form::power: return apply(n_.power, atom(node[0]), bare(node[1]));
      case Form::product: return product(node);
      case Form::sum:
      case Form::comparison:
      case Form::conjunction:
      case Form::disjunction: return chain(node);
      case Form::negation: return row(n_.word("not") + n_.space + atom(node[0]));
      case Form::conditional: return apply(n_.cases, bare(node[1]), bare(node[0]), bare(node[2]));
      case Form::list: return n_.fenced("[", terms(node.operands), "]");
      case Form::comprehension:
        return n_.fenced("[", row(bare(node[0]) + n_.sign(";") + bindings(node.bindings)), "]");
      case Form::exists:
      case Form::exists_unique:
        return row(n_.word(node.form == Form::exists ? "there is" : "there is exactly one") +
                   n_.space + bindings(node.bindings) + spaced("with") + term(node[0]));
      case Form::interval:
        return n_.fenced(node.operators[0], terms(node.operands), node.operators[1]);
      case Form::integers: return integers(node);
      case Form::set: return n_.fenced("{", terms(node.operands), "}");
    }
    return {};
  }

  const Notation& n_;
  int depth_ = 0;
};

}  // namespace

std::vector<TypesetLine> typeset(const language::Claim& claim, const Notation& notation) {
  if (!claim.syntax) return {};
  Typesetter setter(notation);
  std::string text = language::canonical_text(claim);
  if (text.size() > max_statement_bytes) return {{"show", setter.too_large()}};
  const Statement statement(std::move(text));
  const std::shared_ptr<const language::ClaimSyntax> syntax = statement.syntax();

  std::vector<TypesetLine> lines;
  const auto add = [&](const char* keyword, const auto& write) {
    lines.push_back({keyword, setter.guarded(write)});
  };
  for (const Definition* let : statement.definitions()) {
    add("let", [&] { return setter.definition(*let); });
  }
  for (const Premise& premise : syntax->premises) {
    if (const auto* range = std::get_if<Binding>(&premise)) {
      add("for", [&] { return setter.binding(*range); });
    } else if (const auto* let = std::get_if<Definition>(&premise)) {
      add("let", [&] { return setter.definition(*let); });
    } else {
      add("assume", [&] { return setter.bare(*std::get<Assumption>(premise).condition); });
    }
  }
  for (const TermPtr& show : syntax->shows) add("show", [&] { return setter.bare(*show); });
  return lines;
}

std::vector<std::string> typeset_curves(const language::Claim& plot, const Notation& notation) {
  Typesetter setter(notation);
  std::vector<std::string> formulas;
  for (const TermPtr& show : plot.syntax->shows) {
    const Term& curve = show->form == Form::comparison ? (*show)[0] : *show;
    formulas.push_back(setter.guarded([&] { return setter.bare(curve); }));
  }
  return formulas;
}

}  // namespace lemmacert::reports
