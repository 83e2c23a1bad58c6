#include "language/syntax/validation.h"

#include <algorithm>
#include <set>

#include "arith/format.h"

namespace lemmacert::language::syntax {
namespace {

std::string usage(const Term& term) {
  if (term.definition != nullptr) return "it is defined at " + term.definition->span.location();
  if (term.builtin != nullptr) {
    return term.builtin->usage.empty() ? "" : "write " + quote(term.builtin->usage);
  }
  return term.form == Form::comprehension ? "write `[f; i in 1..n]`"
                                          : "write `exists x in [a, b]: condition`";
}

void check_normal(const Term& call) {
  if (call.operands.empty()) return;
  if (call.operands.size() == 2 && call[0].label.empty() &&
      (call[1].label == "var" || call[1].label == "sd")) {
    return;
  }
  throw error_at(call.operands.back()->span,
                 "`normal` takes a mean, then a named variance or standard deviation",
                 "write `normal(m, var = v)` or `normal(m, sd = s)`");
}

bool is_decimal_literal(const Term& term) {
  if (term.form == Form::minus) return is_decimal_literal(term[0]);
  return term.form == Form::number &&
         (term.text.contains('.') || !term.number.number()->is_integer());
}

/// A call of `floor` or `ceil`, or of a definition that ends in one.
bool is_rounding(const Term& term) {
  const Term& call = term.definition != nullptr ? *term.definition->body : term;
  return call.builtin != nullptr && call.builtin->meaning == BuiltinId::elementary &&
         (call.builtin->op == Op::floor || call.builtin->op == Op::ceil);
}

/// Whether the term has no variable, and has `pi` outside `floor` and `ceil`. A chain of
/// definitions may be long, so there is no recursion.
bool is_constant_with_pi(const Term& term) {
  struct Part {
    const Term* term;
    bool is_rounded, is_in_definition;
    auto operator<=>(const Part&) const = default;
  };
  bool has_pi = false;
  std::set<Part> visited;
  for (std::vector<Part> stack{{&term, false, false}}; !stack.empty();) {
    Part part = stack.back();
    stack.pop_back();
    if (!visited.insert(part).second) continue;
    const Term& node = *part.term;
    // The parameters of a definition stand for its arguments, which are visited too.
    const bool is_argument = part.is_in_definition && node.variable != nullptr &&
                             node.variable->role == Variable::Role::parameter;
    if ((node.variable != nullptr && !is_argument) || !node.bindings.empty()) return false;
    has_pi = has_pi || (node.form == Form::pi && !part.is_rounded);
    part.is_rounded = part.is_rounded || is_rounding(node);
    for (const TermPtr& operand : node.operands)
      stack.push_back({operand.get(), part.is_rounded, part.is_in_definition});
    if (node.definition != nullptr)
      stack.push_back({node.definition->body.get(), part.is_rounded, true});
  }
  return has_pi;
}

bool accepts(const Term& binder, const Binding& binding) {
  const Form form = binding.domain->form;
  const bool scalars =
      std::ranges::all_of(binding.variables, [](const Variable& v) { return v.shape.empty(); });
  const bool discrete = form == Form::integers || form == Form::set;
  const bool measure = scalars && binding.relation == "~" && !is_named_law(*binding.domain);
  if (binder.form == Form::comprehension) return scalars && discrete;
  if (binder.builtin == nullptr) return form == Form::interval || discrete;
  switch (binder.builtin->meaning) {
    case BuiltinId::sum:
    case BuiltinId::product: return scalars && form == Form::integers;
    case BuiltinId::integral: return form == Form::interval || measure;
    case BuiltinId::reweight:
    case BuiltinId::pushforward:
      return measure && binder.bindings.size() == 1 && binding.variables.size() == 1;
    case BuiltinId::expectation:
    case BuiltinId::probability: return binding.relation == "~";
    case BuiltinId::root: return form == Form::interval;
    case BuiltinId::psd_kernel:
      return scalars && form == Form::interval && binder.bindings.size() == 1 &&
             binding.variables.size() == 2;
    case BuiltinId::at: return scalars && binding.relation == "=";
    case BuiltinId::minimum:
    case BuiltinId::maximum: return form == Form::interval || discrete;
    default: return false;
  }
}

}  // namespace

void check_arguments(const Term& call) {
  if (call.builtin != nullptr && call.builtin->meaning == BuiltinId::normal)
    return check_normal(call);
  const std::size_t given = call.operands.size();
  const std::size_t least =
      call.builtin != nullptr ? call.builtin->min_arguments : call.definition->parameters.size();
  const std::size_t most = call.builtin != nullptr ? call.builtin->max_arguments : least;
  if (given < least || given > most) {
    const std::size_t bound = given < least ? least : most;
    const char* side = least == most ? "" : given < least ? "at least " : "at most ";
    throw error_at(call.span,
                   format_text("{} takes {}{} argument{}, not {}", quote(call.text), side, bound,
                               bound == 1 ? "" : "s", given),
                   usage(call));
  }
  for (const TermPtr& argument : call.operands) {
    if (argument->label.empty()) continue;
    throw error_at(argument->span,
                   quote(call.text) + " has no argument named " + quote(argument->label),
                   usage(call));
  }
}

void check_bindings(const Term& binder) {
  const auto means = [&](BuiltinId meaning) {
    return binder.builtin != nullptr && binder.builtin->meaning == meaning;
  };
  for (const Binding& binding : binder.bindings) {
    const Term& domain = *binding.domain;
    if (!accepts(binder, binding)) {
      const Span whole{domain.span.source, binding.variables.front().span.begin, domain.span.end};
      throw error_at(whole, "this kind of range does not fit here", usage(binder));
    }
    if ((means(BuiltinId::minimum) || means(BuiltinId::maximum)) && domain.form == Form::interval &&
        (domain.operators[0] == "(" || domain.operators[1] == ")")) {
      throw error_at(domain.span, quote(binder.text) + " needs a closed range", usage(binder));
    }
    if (means(BuiltinId::product) &&
        (infinite_sign(domain[0]) != 0 || infinite_sign(domain[1]) != 0)) {
      throw error_at(domain.span, "`prod` needs a finite range",
                     "for positive factors, write `exp(sum(log(f); n in 1..inf))`");
    }
  }
}

void check_ends(const Term& range) {
  for (const std::size_t side : {0, 1}) {
    const int sign = infinite_sign(range[side]);
    if (sign == (side == 0 ? 1 : -1)) {
      throw error_at(range[side].span, "a range goes from its lower end to its upper end");
    }
    if (sign != 0 && range.form == Form::interval &&
        range.operators[side] == (side == 0 ? "[" : "]")) {
      throw error_at(range.span, "an infinite end must be open",
                     side == 0 ? "write `(-inf`" : "write `inf)`");
    }
  }
}

void check_integer_endpoints(const Term& range) {
  const auto is_misleading = [](const Term& endpoint) {
    return is_decimal_literal(endpoint) || is_constant_with_pi(endpoint);
  };
  if (!is_misleading(range[0]) && !is_misleading(range[1])) return;
  const auto spell_integer = [&](const Term& endpoint, std::string_view rounding) {
    if (!is_misleading(endpoint)) return std::string(endpoint.span.text());
    const std::optional<long> value = integer_literal(endpoint);
    return value ? std::to_string(*value) : format_text("{}({})", rounding, endpoint.span.text());
  };
  const Term& endpoint = range[is_misleading(range[0]) ? 0 : 1];
  throw error_at(
      endpoint.span,
      format_text("`..` ranges over integers only, but its endpoint {} is written as a real number",
                  quote(endpoint.span.text())),
      format_text("for all real numbers write `{}{}, {}{}`; for the integers write `{}..{}`",
                  infinite_sign(range[0]) != 0 ? '(' : '[', range[0].span.text(),
                  range[1].span.text(), infinite_sign(range[1]) != 0 ? ')' : ']',
                  spell_integer(range[0], "ceil"), spell_integer(range[1], "floor")));
}

std::optional<long> integer_literal(const Term& term) {
  const bool negative = term.form == Form::minus;
  const Term& digits = negative ? term[0] : term;
  const std::optional<long> value =
      digits.form == Form::number ? digits.number.integer() : std::nullopt;
  return value && negative ? -*value : value;
}

bool is_named_law(const Term& term) {
  return term.form == Form::call && term.bindings.empty() &&
         find_builtin(term.text, BuiltinCategory::law) != nullptr;
}

int infinite_sign(const Term& end) {
  if (end.form == Form::minus) return end[0].form == Form::infinity ? -1 : 0;
  return end.form == Form::infinity ? 1 : 0;
}

}  // namespace lemmacert::language::syntax
