
#include "arith/format.h"
#include "reports/formats.h"
#include "reports/text.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

/// Keeps a table within what a forge will show.
constexpr std::size_t max_rows = 400;

using Row = std::vector<std::string>;

std::string plain(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("\\`*_[]<>|&~$#@").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string line_of(const Row& row) {
  std::string text = "|";
  for (const std::string& cell : row) text += " " + plain(cell) + " |";
  return text + "\n";
}

std::string table(const Row& head, const std::vector<Row>& rows) {
  std::string text = line_of(head) + line_of(Row(head.size(), "---"));
  for (std::size_t i = 0; i < rows.size() && i < max_rows; ++i) text += line_of(rows[i]);
  if (rows.size() > max_rows) {
    text += format_text("\nAnd {} more, in report.html.\n", rows.size() - max_rows);
  }
  return text + "\n";
}

std::string titled(std::string_view heading, const Row& head, const std::vector<Row>& rows) {
  return rows.empty() ? "" : format_text("{}\n\n{}", heading, table(head, rows));
}

std::string folded(std::string_view heading, const Row& head, const std::vector<Row>& rows) {
  if (rows.empty()) return "";
  return format_text("<details><summary>{}</summary>\n\n{}</details>\n\n", heading,
                     table(head, rows));
}

std::string overview(const Outline& outline) {
  Row head = {"paper"};
  head.insert(head.end(), outline.statuses().begin(), outline.statuses().end());
  std::vector<Row> counts;
  std::vector<Row> attention;
  for (const Section& section : outline.sections()) {
    Row& row = counts.emplace_back(1, section.paper.title);
    for (const std::string& status : outline.statuses()) {
      row.push_back(
          std::to_string(section.counts.contains(status) ? section.counts.at(status) : 0));
    }
    for (const Entry* entry : section.entries) {
      if (!entry->needs_attention()) continue;
      const language::Claim& claim = entry->claim();
      attention.push_back(
          {format_text("{}:{}", claim.file, claim.line), claim.id, complaint(entry->record)});
    }
  }
  return table(head, counts) +
         titled("## Needs attention", {"place", "claim", "problem"}, attention);
}

Row failure_row(const Outline& outline, const Entry& entry) {
  std::string repairs;
  for (const Entry* repair : outline.repairs_of(entry)) {
    repairs +=
        format_text("{}{} ({})", repairs.empty() ? "" : "; ", repair->claim().id, repair->status());
  }
  const language::Claim& claim = entry.claim();
  return {claim.source,
          claim.id,
          std::string(label(entry.record)),
          claim.special,
          list(entry.record.finding.witness, "="),
          repairs};
}

std::string section_text(const Outline& outline, const Section& section) {
  std::vector<Row> results, slips, unchecked, variants, rest;
  for (const Entry* entry : section.entries) {
    const language::Claim& claim = entry->claim();
    if (entry->unchecked) {
      unchecked.push_back({claim.source, claim.id, claim.note});
    } else if (is_variant(claim)) {
      variants.push_back({claim.source, claim.id, std::string(label(entry->record))});
    } else if (entry->fails()) {
      (claim.slip ? slips : results).push_back(failure_row(outline, *entry));
    } else {
      rest.push_back({claim.source, claim.id, entry->status(), claim.special});
    }
  }
  const Row failure_head = {"source", "claim", "verdict", "covers only", "witness", "repair"};
  std::string text = "## " + plain(section.paper.title) + "\n\n";
  if (!section.paper.citation.empty()) text += "Source: " + plain(section.paper.citation) + "\n\n";
  text += titled("### Statements that fail", failure_head, results);
  text += titled("### Slips in proofs", failure_head, slips);
  text += titled("### Not checked", {"source", "statement", "reason"}, unchecked);
  text += folded(format_text("{} that {} not found to fail", plural(rest.size(), "claim"),
                             rest.size() == 1 ? "was" : "were"),
                 {"source", "claim", "verdict", "covers only"}, rest);
  return text + folded(plural(variants.size(), "variant") + " that the paper does not assert",
                       {"source", "claim", "verdict"}, variants);
}

}  // namespace

std::string to_markdown(const Outline& outline) {
  std::string text = "# Verification summary\n\n" + outline.headline() + "\n\n" + overview(outline);
  for (const Section& section : outline.sections()) text += section_text(outline, section);
  return text +
         "Written by lemmacert. A verdict is about the claim as typed. *In part* marks a special\n"
         "case of its source, *step* a step of a proof, and *tested* is not a proof.\n";
}

}  // namespace lemmacert::reports
