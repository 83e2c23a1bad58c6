#include "reports/overview.h"

#include <algorithm>
#include <cctype>
#include <map>

namespace lemmacert::reports {
namespace {

constexpr std::string_view kinds[] = {"Theorem ", "Proposition ", "Lemma ", "Corollary ",
                                      "Conjecture "};

/// What an entry says of a result that it names. The earliest of these decides.
enum Standing { fails, open, proved, unchecked, in_part, tested, mentioned };

bool is_word_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

/// The numbered results in a source, up to where it turns to a proof.
std::vector<std::string_view> results_in(std::string_view source) {
  source = source.substr(0, std::min(source.find("proof"), source.find("Proof")));
  std::vector<std::string_view> names;
  for (const std::string_view kind : kinds) {
    for (std::size_t at = 0; (at = source.find(kind, at)) != std::string_view::npos; ++at) {
      const std::string_view rest = source.substr(at + kind.size());
      const auto* end =
          std::ranges::find_if(rest, [](char c) { return c != '.' && !is_word_character(c); });
      std::string_view number(rest.begin(), end);
      while (number.ends_with('.')) number.remove_suffix(1);
      if (number.find_first_of("0123456789") != std::string_view::npos)
        names.push_back(source.substr(at, kind.size() + number.size()));
    }
  }
  return names;
}

Standing standing_of(const Entry& entry, std::string_view source, std::string_view result) {
  if (entry.fails()) return fails;
  if (entry.unchecked) return source == result ? unchecked : mentioned;
  if (entry.record.finding.verdict == kernel::Verdict::undecided) return open;
  if (entry.record.finding.verdict == kernel::Verdict::tested) return tested;
  return source == result && entry.claim().special.empty() ? proved : in_part;
}

/// Puts 3.9 before 3.12, and Lemma 2.1 before Theorem 3.
bool comes_before(std::string_view a, std::string_view b) {
  const auto key = [](std::string_view name) {
    const std::string_view number = name.substr(name.find(' ') + 1);
    const std::string_view chapter = number.substr(0, number.find('.'));
    return std::tuple(chapter.front() > '9', chapter.size(), chapter, number.size(), number);
  };
  return key(a) < key(b);
}

/// The length of what all the sources start with, up to a comma: the author's name, as a rule.
std::size_t shared_length(const Section& section) {
  std::optional<std::string_view> shared;
  for (const Entry* entry : section.entries) {
    const std::string_view source = entry->claim().source;
    if (source.empty() || is_variant(entry->claim())) continue;
    const std::size_t comma = source.find(", ");
    if (comma == std::string_view::npos) return 0;
    if (!shared) shared = source.substr(0, comma + 2);
    if (!source.starts_with(*shared)) return 0;
  }
  return shared && results_in(*shared).empty() ? shared->size() : 0;
}

class Reader {
 public:
  Reader(const Outline& outline, const Section& section)
      : outline_(outline), section_(section), shared_(shared_length(section)) {}

  Overview read() {
    for (const Entry* entry : section_.entries) {
      if (entry->claim().slip || is_variant(entry->claim())) continue;
      if (entry->fails()) add_failure(*entry);
      const std::string_view source = source_of(*entry);
      for (const std::string_view result : results_in(source)) {
        const std::pair found(standing_of(*entry, source, result), entry);
        auto& best = results_.try_emplace(result, found).first->second;
        if (found.first < best.first) best = found;
      }
    }
    add_group("proved", {proved});
    add_group("proved in part", {in_part});
    add_group("tested", {tested});
    add_group("undecided", {open});
    add_group("unchecked", {unchecked, mentioned});
    return std::move(overview_);
  }

 private:
  [[nodiscard]] std::string_view source_of(const Entry& entry) const {
    const std::string_view source = entry.claim().source;
    const bool is_here = entry.claim().paper.title == section_.entries[0]->claim().paper.title;
    return is_here && !is_variant(entry.claim()) && !source.empty() ? source.substr(shared_)
                                                                    : source;
  }

  [[nodiscard]] Overview::Mention mention(const Entry& entry) const {
    const std::string_view source = source_of(entry);
    return {source.empty() ? entry.claim().id : std::string(source), &entry};
  }

  void add_failure(const Entry& entry) {
    Overview::Mention first = mention(entry);
    const auto [row, is_new] = rows_.emplace(first.name, overview_.failures.size());
    if (is_new) overview_.failures.push_back({std::move(first), {}});
    std::vector<Overview::Mention>& repairs = overview_.failures[row->second].repairs;
    for (const Entry* repair : outline_.repairs_of(entry)) {
      if (std::ranges::count(repairs, repair, &Overview::Mention::entry) == 0)
        repairs.push_back(mention(*repair));
    }
  }

  void add_group(std::string_view status, std::initializer_list<Standing> standings) {
    Overview::Group group{status, {}};
    for (const auto& [name, best] : results_) {
      if (std::ranges::count(standings, best.first) > 0)
        group.results.push_back({std::string(name), best.second});
    }
    std::ranges::stable_sort(group.results, comes_before, &Overview::Mention::name);
    if (!group.results.empty()) overview_.groups.push_back(std::move(group));
  }

  const Outline& outline_;
  const Section& section_;
  std::size_t shared_;
  Overview overview_;
  std::map<std::string, std::size_t> rows_;
  std::map<std::string_view, std::pair<Standing, const Entry*>> results_;
};

}  // namespace

Overview overview_of(const Outline& outline, const Section& section) {
  return Reader(outline, section).read();
}

}  // namespace lemmacert::reports
