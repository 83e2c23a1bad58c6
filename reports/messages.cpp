
#include "arith/format.h"
#include "reports/formats.h"
#include "reports/text.h"
#include "reports/wording.h"

namespace lemmacert::reports {

std::string to_messages(const Outline& outline) {
  std::string text;
  for (const Section& section : outline.sections()) {
    for (const Entry* entry : section.entries) {
      if (!entry->needs_attention()) continue;
      const Record& record = entry->record;
      std::string line = format_text("{}:{}: {}: \"{}\" {}", record.claim.file, record.claim.line,
                                     record.outcome() == Outcome::undecided ? "warning" : "error",
                                     record.claim.id, complaint(record));
      const std::string& why = record.error.empty() ? record.finding.reason : record.error;
      if (!why.empty()) line += ": " + why.substr(0, why.find('\n'));
      if (!record.finding.witness.empty()) line += ", at " + list(record.finding.witness, "=");
      text += printable(line) + "\n";
    }
  }
  return text;
}

}  // namespace lemmacert::reports
