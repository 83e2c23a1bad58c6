#include "reports/report.h"

#include <algorithm>
#include <tuple>

#include "arith/format.h"
#include "language/syntax/ast.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

using kernel::Verdict;

constexpr const char* status_order[] = {
    "proved",         "proved in part", "refuted",         "undefined",         "refuted step",
    "undefined step", "tested",         "tested in part",  "undecided",         "rejected",
    "missing",        "error",          "stale",           "damaged",           "not run",
    "unchecked",      "proved variant", "refuted variant", "undefined variant", "tested variant"};

std::string margin_words(const kernel::LeastMargin& margin) {
  using Kind = kernel::LeastMargin::Kind;
  const std::string point = list(margin.point, "=");
  switch (margin.kind) {
    case Kind::none:
      return "none: it is defined only for comparisons, with an inequality among them";
    case Kind::nonnegative: return "at least 0; no more is certified";
    case Kind::attained: return "0: two sides are equal" + (point.empty() ? "" : " at " + point);
    case Kind::approached:
      return format_text("0, in the limit as {} tends to {}{}", margin.tends.name,
                         margin.tends.value, point.empty() ? "" : ", at " + point);
    default:
      return format_text("certified to lie in {}{}", margin.range,
                         point.empty() ? "" : ", as does the margin at " + point);
  }
}

std::string headline_of(const Report& report) {
  const auto unchecked = std::ranges::count(report.entries, true, &Entry::unchecked);
  const std::size_t claims = report.entries.size() - unchecked;
  const auto open = std::ranges::count_if(report.entries, &Entry::needs_attention);
  std::string text = format_text("{} of {} as expected.", claims - open, plural(claims, "claim"));
  if (unchecked > 0)
    text += format_text(" Listed without a check: {}.", plural(unchecked, "statement"));
  if (!report.left_out.empty()) {
    text +=
        format_text(" Left out: {} of the same files.", plural(report.left_out.size(), "claim"));
  }
  return text;
}

}  // namespace

bool is_variant(const language::Claim& claim) { return claim.syntax && claim.syntax->variant; }

bool Entry::fails() const {
  return record.finding.verdict == Verdict::refuted || record.finding.verdict == Verdict::undefined;
}

bool Entry::needs_attention() const { return !unchecked && record.outcome() != Outcome::expected; }

std::string Entry::status() const {
  if (unchecked) return "unchecked";
  std::string text(label(record));
  if (record.finding.verdict == Verdict::undecided) return text;
  if (is_variant(claim())) return text + " variant";
  if (fails()) return claim().slip ? text + " step" : text;
  return claim().special.empty() ? text : text + " in part";
}

std::string Entry::method() const {
  const kernel::ClaimResult& finding = record.finding;
  if (unchecked) return "Not checked.";
  const char* arithmetic =
      record.replay == Replay::accepted
          ? "The certificate was replayed in Arb, with no search."
          : "Checked in outward-rounded intervals; the certificate has not been replayed in Arb.";
  switch (finding.verdict) {
    case Verdict::proved: return format_text("Proved {}. {}", finding.reason, arithmetic);
    case Verdict::refuted: return format_text("Refuted: {}. {}", finding.reason, arithmetic);
    case Verdict::undefined: return format_text("Undefined: {}. {}", finding.reason, arithmetic);
    case Verdict::tested:
      return format_text("Tested in interval arithmetic, not proved: {}.", finding.reason);
    default: return record.error.empty() ? "No verdict: " + finding.reason + "." : record.error;
  }
}

std::vector<kernel::NamedValue> Entry::evidence() const {
  std::vector<kernel::NamedValue> facts = reports::evidence(record.finding);
  if (margin) facts.push_back({"least margin", margin_words(*margin)});
  if (!account.arithmetic.empty()) facts.push_back({"arithmetic", account.arithmetic});
  return facts;
}

Outline::Outline(const Report& report)
    : headline_(headline_of(report)), left_out_(report.left_out) {
  std::vector<const Entry*> entries;
  entries.reserve(report.entries.size());
  for (const Entry& entry : report.entries) entries.push_back(&entry);
  const auto place = [](const language::Claim& claim) {
    // Without the extension, section-2 comes before section-2-proofs.
    const std::string_view stem = std::string_view(claim.file).substr(0, claim.file.rfind('.'));
    return std::tuple(claim.paper.title.empty(), is_variant(claim), stem, claim.line);
  };
  std::ranges::stable_sort(entries, {}, [&](const Entry* entry) { return place(entry->claim()); });

  std::map<std::string_view, std::size_t> by_title;
  const auto section_of = [&](const language::Paper& paper) -> Section& {
    const auto [found, is_new] = by_title.emplace(paper.title, sections_.size());
    if (is_new) sections_.push_back({paper, {}, {}, {}});
    return sections_[found->second];
  };
  for (const Entry* entry : entries) {
    Section& section = section_of(entry->claim().paper);
    section.entries.push_back(entry);
    ++section.counts[entry->status()];
    for (const std::string& id : entry->claim().repairs) repairs_.emplace(id, entry);
  }
  for (const language::Claim& plot : report.plots) section_of(plot.paper).plots.push_back(&plot);

  for (Section& section : sections_) {
    std::ranges::stable_sort(section.plots, {}, [&](const auto* plot) { return place(*plot); });
    if (section.paper.title.empty()) {
      section.paper.title = sections_.size() == 1 ? "Claims" : "Other claims";
    }
  }
  for (const char* status : status_order) {
    const auto has_it = [&](const Section& section) { return section.counts.contains(status); };
    if (std::ranges::any_of(sections_, has_it)) statuses_.emplace_back(status);
  }
}

std::vector<const Entry*> Outline::repairs_of(const Entry& entry) const {
  std::vector<const Entry*> found;
  for (auto [at, end] = repairs_.equal_range(entry.claim().id); at != end; ++at) {
    found.push_back(at->second);
  }
  return found;
}

}  // namespace lemmacert::reports
