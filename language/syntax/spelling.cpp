#include "language/syntax/spelling.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "language/syntax/source.h"

namespace lemmacert::language::syntax {
namespace {

constexpr std::size_t max_word_length = 100;

/// Insertions, deletions, replacements and swaps of neighbours, without regard to case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  };
  std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
  const auto cost = [&](std::size_t i, std::size_t j) -> std::size_t& {
    return table[i * (b.size() + 1) + j];
  };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      cost(i, j) = i == 0 || j == 0
                       ? i + j
                       : std::min({cost(i - 1, j) + 1, cost(i, j - 1) + 1,
                                   cost(i - 1, j - 1) + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
        cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + 1);
      }
    }
  }
  return table.back();
}

}  // namespace

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates) {
  if (word.size() > max_word_length) return {};
  std::size_t too_far = (word.size() + 1) / 3 + 1;
  std::string help;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() >= word.size() + too_far) continue;
    const std::size_t distance = edit_distance(word, candidate);
    if (distance >= too_far) continue;
    too_far = distance;
    help = "did you mean " + quote(candidate) + "?";
  }
  return help;
}

std::string usual_spelling(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> spellings[] = {
      {"ln", "log"},
      {"e", "exp(1)"},
      {"π", "pi"},
      {"Pi", "pi"},
      {"infinity", "inf"},
      {"infty", "inf"},
      {"arcsin", "asin"},
      {"arccos", "acos"},
      {"arctan", "atan"},
      {"arcsinh", "asinh"},
      {"arccosh", "acosh"},
      {"arctanh", "atanh"},
      {"artanh", "atanh"},
      {"sgn", "sign"},
      {"Phi", "normal_cdf"},
      {"Γ", "gamma"},
      {"pow", "x^y"},
      {"log10", "log(x)/log(10)"},
      {"cot", "1/tan(x)"},
      {"coth", "1/tanh(x)"},
      {"sec", "1/cos(x)"},
      {"csc", "1/sin(x)"},
      {"cbrt", "x^(1/3)"},
      {"mod", "n - m*floor(n/m)"},
      {"zeta", "sum(1/n^s; n in 1..inf)"},
      {"euler_gamma", "-digamma(1)"},
      {"lambertw", "root(w*exp(w) - x; w in [-1, inf))"},
      {"choose", "binomial"},
      {"product", "prod"},
      {"int", "integral"},
      {"integrate", "integral"},
      {"sup", "max"},
      {"gaussian", "normal"}};
  for (const auto& [other, ours] : spellings) {
    if (other == name) return "write " + quote(ours);
  }
  return {};
}

}  // namespace lemmacert::language::syntax
