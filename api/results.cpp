#include "lemmacert/results.h"

#include <algorithm>
#include <ostream>

#include "api/boundary.h"

namespace lemmacert {
namespace {

template <class Public, class Own>
constexpr bool same(Public a, Own b) {
  return static_cast<int>(a) == static_cast<int>(b);
}

// They are converted by number.
static_assert(same(Verdict::proved, kernel::Verdict::proved) &&
              same(Verdict::refuted, kernel::Verdict::refuted) &&
              same(Verdict::undefined, kernel::Verdict::undefined) &&
              same(Verdict::tested, kernel::Verdict::tested) &&
              same(Verdict::undecided, kernel::Verdict::undecided));
static_assert(same(Replay::not_run, reports::Replay::not_run) &&
              same(Replay::accepted, reports::Replay::accepted) &&
              same(Replay::rejected, reports::Replay::rejected) &&
              same(Replay::missing, reports::Replay::missing) &&
              same(Replay::unfinished, reports::Replay::unfinished));

std::vector<Named> copy_of(const std::vector<kernel::NamedValue>& list) {
  std::vector<Named> copy;
  copy.reserve(list.size());
  for (const auto& [name, value] : list) copy.push_back({name, value});
  return copy;
}

}  // namespace

Result api::result_of(const reports::Record& record, const std::filesystem::path& directory) {
  const kernel::ClaimResult& finding = record.finding;
  return {.id = record.claim.id,
          .verdict = static_cast<Verdict>(finding.verdict),
          .as_expected = record.outcome() == reports::Outcome::expected,
          .reason = finding.reason,
          .witness = copy_of(finding.witness),
          .sides = copy_of(finding.sides),
          .open_region = copy_of(finding.open_region),
          .advice = finding.advice,
          .samples = finding.sampling ? finding.sampling->passed() : 0,
          .certificate = finding.certificate,
          .certificate_file =
              record.certificate_file.empty() ? "" : directory / record.certificate_file,
          .replay = static_cast<Replay>(record.replay),
          .error = record.error};
}

std::string_view name(Verdict verdict) { return name(static_cast<kernel::Verdict>(verdict)); }

std::string_view name(Replay replay) { return name(static_cast<reports::Replay>(replay)); }

std::ostream& operator<<(std::ostream& stream, const Result& result) {
  if (!result.error.empty()) return stream << result.error;
  stream << '"' << result.id << "\" is " << name(result.verdict) << ": " << result.reason;
  for (const auto& [variable, value] : result.witness)
    stream << "\n  " << variable << " = " << value;
  for (const auto& [side, enclosure] : result.sides) stream << "\n  " << side << ": " << enclosure;
  for (const auto& [variable, range] : result.open_region)
    stream << "\n  open: " << variable << " in " << range;
  if (!result.advice.empty()) stream << "\n  advice: " << result.advice;
  return stream;
}

bool Run::as_expected() const { return std::ranges::all_of(results, &Result::as_expected); }

}  // namespace lemmacert
