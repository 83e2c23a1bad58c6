
#include <algorithm>
#include <kainjow/mustache.hpp>

#include "arith/deadline.h"
#include "arith/format.h"
#include "reports/formats.h"
#include "reports/overview.h"
#include "reports/pictures/figures.h"
#include "reports/pictures/svg.h"
#include "reports/typeset/typeset.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

using Data = kainjow::mustache::data;
using Template = kainjow::mustache::mustache;

constexpr const char* page_template =
#include "embedded/page/page.html"
    ;
constexpr const char* claim_template =
#include "embedded/page/claim.html"
    ;
constexpr const char* style =
#include "embedded/page/page.css"
    ;
constexpr const char* script =
#include "embedded/page/page.js"
    ;

// These keep a large report quick to write and to open.
constexpr std::size_t max_illustrated = 400;
constexpr std::size_t max_findings = 100;
constexpr std::size_t max_failures_at_top = 12;
constexpr std::size_t max_results_at_top = 60;
constexpr std::size_t max_parsed_at_once = 500;
constexpr std::chrono::seconds time_for_claims{5};
constexpr std::chrono::seconds time_for_plots{20};

Data object(std::initializer_list<std::pair<const char*, std::string_view>> fields) {
  Data data;
  for (const auto& [key, text] : fields) {
    // Only a missing or false value skips a section, and a missing one is sought further out.
    data.set(key, text.empty() ? Data(false) : Data(std::string(text)));
  }
  return data;
}

template <class Items, class Make>
Data list_of(const Items& items, Make make) {
  Data data(Data::type::list);
  for (const auto& item : items) data.push_back(make(item));
  return data;
}

Template compiled(const char* text) {
  Template result(text);
  result.set_custom_escape([](const std::string& value) { return html_text(value); });
  return result;
}

/// The class that colours a status, so that only a result that fails is red.
std::string_view tone(std::string_view status) {
  const bool is_qualified = status.ends_with(" step") || status.ends_with(" variant");
  return is_qualified ? status.substr(status.find(' ') + 1) : status.substr(0, status.find(' '));
}

/// Keeps the first `most` items, and says how many more there were, or nothing.
template <class Item>
std::string cut(std::vector<Item>& items, std::size_t most) {
  if (items.size() <= most) return "";
  std::string more = std::to_string(items.size() - most);
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(most), items.end());
  return more;
}

Data facts(const std::vector<kernel::NamedValue>& all) {
  return list_of(all, [](const kernel::NamedValue& fact) {
    return object({{"heading", fact.name}, {"value", fact.value}});
  });
}

Data steps(const ProofOutline& account) {
  return list_of(account.lines, [](const ProofOutline::Line& line) {
    return object({{"depth", std::to_string(line.depth)},
                   {"goal", line.goal},
                   {"words", line.words},
                   {"contact", line.is_at_contact ? "yes" : ""}});
  });
}

std::string markup_of(const std::vector<Figure>& figures) {
  std::string html;
  for (const Figure& figure : figures) {
    html += "<figure>" + figure.svg + "<figcaption><div>" + html_text(figure.caption) + "</div>";
    for (std::size_t i = 0; i < figure.keys.size(); ++i) {
      html += format_text(R"(<span class="key{}">{}</span>)",
                          figure.has_curves ? format_text(" line c{}", i % curve_styles) : "",
                          figure.keys[i]);
    }
    html += "</figcaption></figure>";
  }
  return html;
}

class Page {
 public:
  Page(const Outline& outline, std::ptrdiff_t memory) : outline_(outline), memory_(memory) {
    std::vector<const Entry*> entries;
    for (const Section& section : outline.sections()) {
      entries.insert(entries.end(), section.entries.begin(), section.entries.end());
    }
    for (const Entry* entry : entries)
      anchors_.emplace(entry->claim().id, format_text("c{}", anchors_.size()));

    std::stable_partition(entries.begin(), entries.end(), [](const Entry* entry) {
      return entry->fails() || entry->needs_attention();
    });
    entries.resize(std::min(entries.size(), max_illustrated));
    const arith::DeadlineScope deadline(arith::deadline_after(time_for_claims));
    for (const Entry* entry : entries)
      figures_[entry->claim().id] = markup_of(figures_of(*entry, memory_));
  }

  std::string render() {
    const arith::DeadlineScope deadline(arith::deadline_after(time_for_plots));
    Data page = object({{"headline", outline_.headline()}, {"style", style}, {"script", script}});
    page.set("statuses", list_of(outline_.statuses(), [](const std::string& status) {
               return object({{"status", status}, {"tone", tone(status)}});
             }));
    page.set("sections",
             list_of(outline_.sections(), [&](const Section& each) { return section(each); }));
    return compiled(page_template).render(page);
  }

 private:
  Data mention(const Entry& entry) {
    const language::Claim& claim = entry.claim();
    const std::string status = entry.status();
    return object({{"anchor", anchors_.at(claim.id)},
                   {"id", claim.id},
                   {"source", claim.source},
                   {"name", claim.source.empty() ? claim.id : claim.source},
                   {"special", claim.special},
                   {"note", claim.note},
                   {"slip", claim.slip ? "yes" : ""},
                   {"variant", is_variant(claim) ? "yes" : ""},
                   {"status", status},
                   {"tone", tone(status)},
                   {"problem", entry.needs_attention() ? complaint(entry.record) : ""}});
  }

  Data with_repairs(const Entry& entry) {
    Data data = mention(entry);
    data.set("repaired_by", list_of(outline_.repairs_of(entry),
                                    [&](const Entry* repair) { return mention(*repair); }));
    return data;
  }

  static std::vector<kernel::NamedValue> record_of(const Entry& entry) {
    const Record& record = entry.record;
    std::vector<kernel::NamedValue> facts = {
        {"place", format_text("{}:{}", record.claim.file, record.claim.line)}};
    if (!entry.unchecked) facts.push_back({"time", duration(record.seconds)});
    if (!record.certificate_file.empty()) {
      facts.insert(facts.end(), {{"certificate", record.certificate_file},
                                 {"SHA-256", record.certificate_sha256},
                                 {"replay", entry.replay_command}});
    }
    return facts;
  }

  std::string claim(const Entry& entry) {
    const language::Claim& claim = entry.claim();
    Data data = with_repairs(entry);

    data.set("method", entry.method());
    data.set("deferred", anchors_.size() > max_parsed_at_once);
    data.set(
        "repairs", list_of(claim.repairs, [&](const std::string& id) {
          return object({{"id", id}, {"anchor", anchors_.contains(id) ? anchors_.at(id) : ""}});
        }));
    if (!entry.unchecked) {
      data.set("lines", list_of(typeset(claim, mathml_notation()), [](const TypesetLine& line) {
                 return object({{"keyword", line.keyword}, {"formula", line.formula}});
               }));
    }
    data.set("evidence", facts(entry.evidence()));
    data.set("record", facts(record_of(entry)));
    data.set("has_steps", !entry.account.lines.empty());
    data.set("steps", steps(entry.account));
    data.set("is_cut", entry.account.is_cut);
    if (figures_.contains(claim.id)) data.set("figures", figures_.at(claim.id));
    return claim_template_.render(data);
  }

  /// Adds the entries that a reader should see first, under a heading.
  template <class Wanted>
  void add_findings(Data& groups, const Section& section, const char* heading, Wanted required) {
    std::vector<const Entry*> found;
    for (const Entry* entry : section.entries) {
      if (required(*entry)) found.push_back(entry);
    }
    if (found.empty()) return;
    Data group = object({{"heading", heading}, {"more", cut(found, max_findings)}});
    group.set("items", list_of(found, [&](const Entry* entry) { return with_repairs(*entry); }));
    groups.push_back(group);
  }

  Data named(const Overview::Mention& each) {
    Data data = mention(*each.entry);
    data.set("name", each.name);
    return data;
  }

  Data overview(const Section& section) {
    Overview found = overview_of(outline_, section);
    const auto all_named = [&](const std::vector<Overview::Mention>& all) {
      return list_of(all, [&](const Overview::Mention& each) { return named(each); });
    };
    Data data = object({{"more", cut(found.failures, max_failures_at_top)}});
    data.set("has_failures", !found.failures.empty());
    data.set("failures", list_of(found.failures, [&](const Overview::Failure& failure) {
               Data row = named(failure.first);
               row.set("repaired_by", all_named(failure.repairs));
               return row;
             }));
    data.set("groups", list_of(found.groups, [&](Overview::Group group) {
               Data row = object(
                   {{"status", group.status}, {"more", cut(group.results, max_results_at_top)}});
               row.set("results", all_named(group.results));
               return row;
             }));
    return data;
  }

  Data section(const Section& section) {
    std::string plots;
    for (const language::Claim* plot : section.plots)
      plots += markup_of(figures_of_plot(*plot, memory_));
    std::string claims;
    for (const Entry* entry : section.entries) claims += claim(*entry);
    Data data = object({{"title", section.paper.title},
                        {"citation", section.paper.citation},
                        {"number", std::to_string(&section - outline_.sections().data())},
                        {"plots", plots},
                        {"claims", claims}});
    data.set("counts", list_of(outline_.statuses(), [&](const std::string& status) {
               const auto count = section.counts.find(status);
               return object(
                   {{"status", status},
                    {"tone", tone(status)},
                    {"count", count == section.counts.end() ? "" : std::to_string(count->second)}});
             }));
    data.set("overview", overview(section));
    Data groups(Data::type::list);
    add_findings(groups, section, "Needs attention",
                 [](const Entry& e) { return e.needs_attention(); });
    add_findings(groups, section, "Statements that fail", [](const Entry& e) {
      return e.fails() && !e.claim().slip && !is_variant(e.claim());
    });
    add_findings(groups, section, "Slips in proofs", [](const Entry& e) {
      return e.fails() && e.claim().slip && !is_variant(e.claim());
    });
    data.set("findings", groups);
    return data;
  }

  const Outline& outline_;
  std::ptrdiff_t memory_;
  Template claim_template_ = compiled(claim_template);
  std::map<std::string_view, std::string> anchors_, figures_;
};

}  // namespace

std::string to_html(const Outline& outline, std::ptrdiff_t memory) {
  return Page(outline, memory).render();
}

}  // namespace lemmacert::reports
