#include "reports/wording.h"

#include "arith/format.h"

namespace lemmacert::reports {

using kernel::Verdict;

std::string duration(double seconds) {
  if (seconds < 0.9995) return format_text("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 1 : 0);
  return format_text("{:.1f} s", seconds);
}

std::string plural(std::size_t count, std::string_view noun) {
  return format_text("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view label(const Record& record) {
  if (record.stored != Stored::current) return name(record.stored);
  if (record.finding.verdict != Verdict::undecided) return name(record.finding.verdict);
  if (!record.error.empty()) return "error";
  const bool refused = record.replay == Replay::rejected || record.replay == Replay::missing;
  return refused ? name(record.replay) : name(record.finding.verdict);
}

std::string list(const std::vector<kernel::NamedValue>& values, std::string_view relation) {
  std::string text;
  for (const auto& [name, value] : values) {
    text += format_text("{}{} {} {}", text.empty() ? "" : ", ", name, relation, value);
  }
  return text;
}

std::string complaint(const Record& record) {
  if (record.stored == Stored::not_run) return "was not run";
  if (record.stored != Stored::current) return format_text("has a {} result", name(record.stored));
  if (!record.error.empty()) return "has an error";
  if (record.replay == Replay::rejected) return "has a certificate that was rejected";
  if (record.replay == Replay::missing) return "has no certificate";
  if (record.outcome() == Outcome::undecided && record.finding.verdict != Verdict::undecided) {
    return "was not replayed to the end";
  }
  return format_text("is {}, but was expected to be {}", name(record.finding.verdict),
                     name(verdict_of(record.claim.expect)));
}

std::vector<kernel::NamedValue> evidence(const kernel::ClaimResult& finding) {
  std::vector<kernel::NamedValue> facts;
  const auto add = [&](const std::string& heading, const std::string& text) {
    if (!text.empty()) facts.push_back({heading, text});
  };
  add("witness", list(finding.witness, "="));
  for (const auto& [side, enclosure] : finding.sides) add(side + " side", enclosure);
  if (finding.sampling && finding.verdict >= Verdict::tested) {
    const kernel::Sampling& sampling = *finding.sampling;
    add("samples", format_text("{} passed, {} discarded, {} not judged; seed {}", sampling.passed(),
                               sampling.discarded, sampling.unsettled, sampling.seed));
    if (sampling.smallest_margin) {
      add("least sampled margin",
          format_text("{:.3g}{}{}", *sampling.smallest_margin,
                      sampling.tightest.empty() ? "" : ", near ", list(sampling.tightest, "=")));
    }
  }
  add("still open", list(finding.open_region, "in"));
  add("advice", finding.advice);
  return facts;
}

}  // namespace lemmacert::reports
