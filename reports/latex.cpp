
#include "arith/format.h"
#include "reports/formats.h"
#include "reports/typeset/typeset.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

constexpr const char* preamble =
#include "embedded/page/preamble.tex"
    ;

std::string line(std::string_view heading, std::string_view text, const char* font = "") {
  if (text.empty()) return "";
  return format_text("\\lcline{{{}:}}{{{}{}}}\n", latex_text(heading), font, latex_text(text));
}

std::string steps(const ProofOutline& account) {
  constexpr int max_depth = 10;
  std::string text;
  for (const ProofOutline::Line& step : account.lines) {
    const std::string goal =
        step.goal.empty() ? "" : format_text("Show \\texttt{{{}}}. ", latex_text(step.goal));
    text += format_text("\\lcstep{{{}}}{{{}{}}}\n", std::min(step.depth, max_depth), goal,
                        latex_text(step.words));
  }
  return account.is_cut ? text + "\\lcstep{0}{The command \\texttt{explain} prints the rest.}\n"
                        : text;
}

std::string entry_text(const Outline& outline, const Entry& entry) {
  constexpr const char* code = "\\ttfamily\\small ";
  const language::Claim& claim = entry.claim();
  std::string text = format_text("\\lcclaim{{{}}}{{{}}}\n", latex_text(claim.id), entry.status());
  text +=
      line("source", claim.source) + line("covers only", claim.special) + line("note", claim.note);
  for (const std::string& id : claim.repairs) text += line("repairs", id);
  if (!entry.unchecked) {
    for (const auto& [keyword, formula] : typeset(claim, latex_notation())) {
      text += format_text("\\lcmath{{{}}}{{{}}}\n", keyword, formula);
    }
    text += "\\smallskip\n" + line("method", entry.method());
  }
  for (const auto& [heading, value] : entry.evidence()) text += line(heading, value);
  text += steps(entry.account);
  for (const Entry* repair : outline.repairs_of(entry)) {
    text += line("repair", format_text("{} ({})", repair->claim().id, repair->status()));
  }
  if (!entry.record.certificate_file.empty()) {
    text += line("SHA-256", entry.record.certificate_sha256, code);
    text += line("replay", entry.replay_command, code);
  }
  return text + "\n";
}

}  // namespace

std::string to_latex(const Outline& outline) {
  std::string text = preamble + latex_text(outline.headline()) + "\n\n";
  for (const Section& section : outline.sections()) {
    if (section.entries.empty()) continue;
    text += format_text("\\subsection*{{{}}}\n{}\n\n", latex_text(section.paper.title),
                        latex_text(section.paper.citation));
    for (const Entry* entry : section.entries) text += entry_text(outline, *entry);
  }
  return text + "\\end{document}\n";
}

}  // namespace lemmacert::reports
