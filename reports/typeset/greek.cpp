#include <utility>

#include "reports/typeset/notation.h"

namespace lemmacert::reports {
namespace {

// The names are LaTeX's too. A variable cannot be called pi.
constexpr std::pair<std::string_view, std::string_view> letters[] = {
    {"alpha", "α"},  {"beta", "β"},   {"gamma", "γ"}, {"delta", "δ"},   {"epsilon", "ε"},
    {"zeta", "ζ"},   {"eta", "η"},    {"theta", "θ"}, {"iota", "ι"},    {"kappa", "κ"},
    {"lambda", "λ"}, {"mu", "μ"},     {"nu", "ν"},    {"xi", "ξ"},      {"pi", "π"},
    {"rho", "ρ"},    {"sigma", "σ"},  {"tau", "τ"},   {"upsilon", "υ"}, {"phi", "φ"},
    {"chi", "χ"},    {"psi", "ψ"},    {"omega", "ω"}, {"Gamma", "Γ"},   {"Delta", "Δ"},
    {"Theta", "Θ"},  {"Lambda", "Λ"}, {"Xi", "Ξ"},    {"Pi", "Π"},      {"Sigma", "Σ"},
    {"Phi", "Φ"},    {"Psi", "Ψ"},    {"Omega", "Ω"}};

}  // namespace

std::string_view letter_called(std::string_view name) {
  for (const auto& [spelled, letter] : letters) {
    if (spelled == name) return letter;
  }
  return name;
}

std::string_view name_of_letter(std::string_view letter) {
  for (const auto& [spelled, known] : letters) {
    if (known == letter) return spelled;
  }
  return {};
}

}  // namespace lemmacert::reports
