#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <string_view>

namespace lemmacert::testing {

/// Seeded expansion of text patterns. A seed gives the same text on every platform.
///
/// Alternatives are separated by '|'. `$K` is a placeholder, which has one value within a pattern.
/// `$A`, `$B` and `$D` are expressions: the production 'A' while depth remains, and then 'L'.
class Grammar {
 public:
  using Texts = std::map<char, std::string>;

  Grammar(std::uint64_t seed, Texts productions)
      : engine_(seed), productions_(std::move(productions)) {}

  void set_production(char key, std::string alternatives) {
    productions_[key] = std::move(alternatives);
  }

  /// Uniform in [0, count).
  long draw_index(std::size_t count) { return static_cast<long>(engine_() % count); }
  bool draw_one_in(std::size_t count) { return draw_index(count) == 0; }

  template <class Container>
  auto draw_element(const Container& elements) {
    return elements[draw_index(elements.size())];
  }

  std::string_view draw_alternative(std::string_view alternatives) {
    for (long skip = draw_index(std::ranges::count(alternatives, '|') + 1); skip > 0; --skip)
      alternatives.remove_prefix(alternatives.find('|') + 1);
    return alternatives.substr(0, alternatives.find('|'));
  }

  /// Expands one of the alternatives. `values` has the placeholders that are not to be drawn.
  std::string expand(std::string_view alternatives, int depth = 0, Texts values = {}) {
    const std::string_view pattern = draw_alternative(alternatives);
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '$') {
        text += pattern[i];
        continue;
      }
      const char key = pattern[++i];
      if (!values.contains(key)) values[key] = expand_placeholder(key, depth);
      text += values[key];
    }
    return text;
  }

 private:
  std::string expand_placeholder(char key, int depth) {
    if (!std::string_view("ABD").contains(key)) return expand(productions_.at(key), depth);
    return expand(productions_.at(depth <= 0 || draw_one_in(6) ? 'L' : 'A'), depth - 1);
  }

  std::mt19937_64 engine_;
  Texts productions_;
};

}  // namespace lemmacert::testing
