#pragma once

#include <gtest/gtest.h>

#include <ranges>
#include <string>
#include <vector>

#include "arith/format.h"
#include "lemmas/decide.h"
#include "tests/lemmas/grammar.h"
#include "tests/lemmas/oracle/draws.h"

namespace lemmacert::metamorphic {

using kernel::Verdict;
using testing::Grammar;

/// A claim with an empty domain counts as proved, and one that times out as undecided.
inline Verdict decide_text(const std::string& text, std::chrono::duration<double> timeout) {
  try {
    return lemmas::decide(language::parse_claims(text)[0], timeout).verdict;
  } catch (const language::InputError& error) {
    const std::string_view message = error.what();
    if (message.contains("claim is empty") || message.contains("no point meets"))
      return Verdict::proved;
    throw;
  } catch (const arith::Unsupported&) {
    return Verdict::undecided;
  } catch (const arith::Timeout&) {
    return Verdict::undecided;
  }
}

enum class Agreement {
  /// For one `show` at one point, which cannot be both false and undefined.
  same_verdict,
  /// `refuted` and `undefined` are interchangeable.
  same_truth,
  /// If the first claim is proved, the others are not refuted or undefined.
  first_implies_others,
};

inline bool are_consistent(Verdict first, Verdict second, Agreement agreement) {
  if (agreement == Agreement::same_verdict || first == Verdict::proved) return first == second;
  return agreement == Agreement::first_implies_others || second != Verdict::proved;
}

/// Patterns of claims, separated by '@', that are expanded with the same placeholder values.
using Relation = std::string_view;

/// Expressions in x that have no value at some of the constants.
inline Grammar make_grammar(std::uint64_t seed) {
  return {seed,
          {{'A',
            "($A + $B)|($A*$B)|($A/$B)|log($A)|sqrt($A)|abs($A)|floor($A)|exp($A)|($A^$C)|"
            "($A - $A)|(0*$A)|min($A, $B)|(if $A $R $C then $B else $C)"},
           {'L', "x|x|x|$C|(1/x)|log(x)|sqrt(x)"},
           {'T', "t|t^2|t*x|(t + x)|(1/t)|log(t)|sqrt(t - x)|(t/x)|1|log(x)"},
           {'C', "0|0|1|2|(-1)|(1/2)"},
           {'K', "0|1|2|3|(-1)|(1/3)"},
           {'X', "0|0|1|2|(-1)|(1/2)"},
           {'U', "0|1|2|(1/0)|log(x)|x"},
           {'V', "0|1|2|(-1)|(1/x)"},
           {'M', "0|1|(-1)"},
           {'R', "<|<=|>|>=|==|!="},
           {'Q', "==|!="}}};
}

/// Draws each relation `draw_count` times, after `prefix`. A timeout only skips a comparison.
inline void expect_agreement(std::string_view prefix, const std::vector<Relation>& relations,
                             Agreement agreement, long draw_count) {
  const long first_seed = oracle::setting("LEMMACERT_METAMORPHIC_SEED", 1);
  draw_count = oracle::setting("LEMMACERT_METAMORPHIC_COUNT", draw_count);
  long comparison_count = 0, undecided_count = 0;
  for (long seed = first_seed; seed < first_seed + draw_count; ++seed) {
    SCOPED_TRACE(format_text("LEMMACERT_METAMORPHIC_SEED={}", seed));
    Grammar grammar = make_grammar(seed);
    for (const Relation relation : relations) {
      std::string pattern(prefix);
      for (const char c : relation)
        pattern += c == '@' ? "@" + std::string(prefix) : std::string(1, c);
      const std::string texts = grammar.expand(pattern, static_cast<int>(grammar.draw_index(2)));
      std::vector<std::pair<std::string, Verdict>> decided;
      for (const auto part : std::views::split(texts, '@')) {
        const std::string text(std::from_range, part);
        const Verdict verdict = decide_text(text, std::chrono::milliseconds(100));
        if (verdict == Verdict::undecided) {
          ++undecided_count;
          if (agreement == Agreement::first_implies_others && decided.empty()) break;
          continue;
        }
        for (const auto& [earlier_text, earlier] : decided) {
          ++comparison_count;
          EXPECT_TRUE(are_consistent(earlier, verdict, agreement))
              << name(earlier) << ": " << earlier_text << '\n'
              << name(verdict) << ": " << text;
        }
        decided.emplace_back(text, verdict);
      }
    }
  }
  print_text(stdout, "comparisons: {}; undecided claims: {}\n", comparison_count, undecided_count);
}

}  // namespace lemmacert::metamorphic
