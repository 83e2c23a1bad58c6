#include "reports/lines.h"

#include <algorithm>

#include "arith/format.h"
#include "reports/text.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

using kernel::Verdict;

std::string paint(const std::string& text, Outcome outcome, Colour colour) {
  constexpr const char* codes[] = {"32", "33", "1;31", "1;31"};
  if (colour == Colour::off) return text;
  return format_text("\x1b[{}m{}\x1b[0m", codes[static_cast<int>(outcome)], text);
}

std::string detail(std::string_view heading, std::string_view text) {
  if (text.empty()) return "";
  return format_text("           {:<8}{}\n", printable(heading) + ":", printable(text));
}

std::string sampling_lines(const kernel::Sampling& sampling) {
  std::string text =
      detail("seed", format_text("{} ({} discarded, {} not judged{})", sampling.seed,
                                 sampling.discarded, sampling.unsettled,
                                 sampling.was_cut_short ? ", stopped by --timeout" : ""));
  if (!sampling.smallest_margin) return text;
  return text + detail("margin", format_text("smallest {:.3g}{}{}", *sampling.smallest_margin,
                                             sampling.tightest.empty() ? "" : ", near ",
                                             list(sampling.tightest, "=")));
}

std::string details(const kernel::ClaimResult& finding,
                    std::span<const std::string> replay_command) {
  std::string text = detail("at", list(finding.witness, "="));
  for (const auto& [side, enclosure] : finding.sides) text += detail(side, enclosure);
  if (finding.verdict != Verdict::proved) text += detail("why", finding.reason);
  if (finding.sampling && finding.verdict >= Verdict::tested)
    text += sampling_lines(*finding.sampling);
  text += detail("open", list(finding.open_region, "in"));
  text += detail("advice", finding.advice);
  if (finding.verdict == Verdict::refuted || finding.verdict == Verdict::undefined) {
    text += detail("check", shell_command(replay_command));
  }
  return text;
}

std::string tally(std::span<const Record> records) {
  std::string text;
  for (const std::string_view word :
       {"proved", "refuted", "undefined", "tested", "undecided", "rejected", "missing", "error"}) {
    const auto count = std::ranges::count(records, word, label);
    if (count == 0) continue;
    text += text.empty() ? "" : ", ";
    text += word == "error" ? plural(count, word) : format_text("{} {}", count, word);
  }
  const auto replayed = std::ranges::count(records, Replay::accepted, &Record::replay);
  return replayed == 0 ? text
                       : format_text("{}; {} replayed", text, plural(replayed, "certificate"));
}

}  // namespace

std::string claim_lines(const Record& record, std::span<const std::string> replay_command,
                        Colour colour) {
  const kernel::ClaimResult& finding = record.finding;
  std::string text = paint(format_text("{:<10}", label(record)), record.outcome(), colour);
  text += format_text(" {}  ({}", printable(record.claim.id), duration(record.seconds));
  if (record.is_reused) text += " to check the stored certificate";
  if (finding.verdict == Verdict::proved && !finding.reason.empty()) {
    text += ", " + printable(finding.reason);
  }
  text += ")";
  if (record.contradicts_expectation()) {
    const std::string warning =
        format_text("UNEXPECTED: {}:{} expects {}", printable(record.claim.file), record.claim.line,
                    name(verdict_of(record.claim.expect)));
    text += "  " + paint(warning, Outcome::failed, colour);
  }
  return text + "\n" + details(finding, replay_command);
}

std::string rerun_line(const Record& record, std::span<const std::string> command) {
  const Verdict verdict = record.finding.verdict;
  if (verdict != Verdict::refuted && verdict != Verdict::undefined) return "";
  return detail("again", shell_command(command));
}

std::string summary_lines(std::span<const Record> records, double seconds, Colour colour) {
  std::string text = "\n";
  Outcome worst = Outcome::expected;
  for (const Record& record : records) {
    worst = std::max(worst, record.outcome());
    if (record.outcome() == Outcome::expected) continue;
    text += printable(format_text("{}:{}: \"{}\" {}", record.claim.file, record.claim.line,
                                  record.claim.id, complaint(record)));
    text += "\n";
  }
  const auto expected = std::ranges::count(records, Outcome::expected, &Record::outcome);
  const std::string score =
      format_text("{} of {} as expected", expected, plural(records.size(), "claim"));
  return format_text("{}{}: {} ({})\n", text, paint(score, worst, colour), tally(records),
                     duration(seconds));
}

}  // namespace lemmacert::reports
