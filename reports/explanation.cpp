
#include "arith/format.h"
#include "reports/formats.h"
#include "reports/text.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

constexpr std::size_t width = 100;
constexpr int max_depth = 12;

/// The text in lines that break at spaces, the first after `lead` and the others as far in.
std::string paragraph(std::string lead, std::string_view text) {
  const std::string safe = printable(text);
  const std::size_t room = width - std::min(lead.size(), width / 2);
  std::string lines;
  for (std::string_view rest = safe; !rest.empty();) {
    const std::size_t space = rest.rfind(' ', room);
    const std::size_t end = rest.size() <= room                            ? rest.size()
                            : space != std::string_view::npos && space > 0 ? space
                                                                           : rest.find(' ', room);
    lines.append(lead).append(rest.substr(0, end)) += '\n';
    rest.remove_prefix(end < rest.size() ? end + 1 : rest.size());
    lead.assign(lead.size(), ' ');
  }
  return lines;
}

std::string fact(std::string_view heading, std::string_view text) {
  return paragraph(format_text("{:<13} ", printable(heading) + ":"), text);
}

std::string steps(const ProofOutline& account) {
  std::string text;
  for (const ProofOutline::Line& line : account.lines) {
    const std::string indent(std::size_t{2} * std::min(line.depth, max_depth), ' ');
    if (!line.goal.empty()) text += paragraph(indent + "- Show ", line.goal);
    text += paragraph(indent + (line.goal.empty() ? "- " : "  "), line.words);
  }
  return account.is_cut ? text + "The remaining steps are left out.\n" : text;
}

}  // namespace

std::string to_explanation(const Entry& entry) {
  const language::Claim& claim = entry.claim();
  std::string text = format_text("{}: {}\n\n", printable(claim.id), entry.status());
  if (claim.syntax && !entry.unchecked) text += printable_lines(canonical_text(claim)) + "\n";
  text += fact("source", claim.source) + fact("covers only", claim.special) +
          fact("note", claim.note) + fact("method", entry.method());
  for (const auto& [heading, value] : entry.evidence()) text += fact(heading, value);
  if (!entry.record.certificate_file.empty())
    text += format_text("{:<13} {}\n", "replay:", printable(entry.replay_command));
  return entry.account.lines.empty() ? text : text + "\n" + steps(entry.account);
}

}  // namespace lemmacert::reports
