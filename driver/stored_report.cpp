#include "driver/stored_report.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "arith/format.h"
#include "driver/listing.h"
#include "driver/select.h"
#include "kernel/certificate.h"
#include "kernel/replay.h"
#include "reports/stored.h"
#include "support/sha256.h"

namespace lemmacert::driver {
namespace {

using kernel::Verdict;
using language::Claim;
using reports::Entry;
using reports::Record;
using reports::Stored;
using Origin = ListedEntry::Origin;

/// `entry` with no verdict.
Entry withhold_verdict(Entry entry, Stored state, std::string reason) {
  Record record;
  record.claim = std::move(entry.record.claim);
  record.stored = state;
  record.finding.reason = std::move(reason);
  record.finding.advice = "run `certify` on its claim file";
  entry.record = std::move(record);
  return entry;
}

/// Why the stored `certificate` contradicts `result`, if it does. The proof is not replayed.
std::optional<std::string> find_mismatch(const Record& result,
                                         const std::optional<std::string>& certificate) {
  const Verdict verdict = result.finding.verdict;
  if (verdict == Verdict::tested && !result.finding.sampling) return "the result has no samples";
  const bool is_certified = !result.certificate_file.empty() ||
                            (verdict != Verdict::tested && verdict != Verdict::undecided);
  if (is_certified && !certificate) return "the certificate is gone";
  if (is_certified && support::sha256(*certificate) != result.certificate_sha256)
    return "the SHA-256 of the certificate is not that of the result";
  if (!certificate || (!is_certified && verdict == Verdict::undecided)) return std::nullopt;
  try {
    if (kernel::CertificateReader(result.claim, *certificate).verdict() != verdict)
      return "the verdict of the certificate is not that of the result";
  } catch (const kernel::Rejected& error) {
    if (is_certified) return error.what();
  }
  return std::nullopt;
}

bool has_statement_of(const ListedEntry& listed, const Record& result) {
  return listed.statement_hash.empty() || listed.statement_hash == hash_statement(result.claim);
}

/// `listed` with the verdict of `result`, if nothing contradicts it.
Entry attach_result(const ListedEntry& listed, Record result,
                    const std::optional<std::string>& certificate) {
  Entry entry = listed.entry;
  if (listed.statement_hash.empty()) entry.record.claim = result.claim;
  if (listed.origin == Origin::obsolete)
    return withhold_verdict(std::move(entry), Stored::stale, listed.reason);
  if (!has_statement_of(listed, result)) {
    return withhold_verdict(std::move(entry), Stored::stale,
                            "the statement has changed since the result was stored");
  }
  if (!entry.claim().syntax) entry.record.claim.syntax = result.claim.syntax;
  if (const auto mismatch = find_mismatch(result, certificate))
    return withhold_verdict(std::move(entry), Stored::damaged, *mismatch);
  // The expectation, source and note are the current ones; the lemmas are those of the certificate.
  entry.record.claim.lemmas = std::move(result.claim.lemmas);
  result.claim = std::move(entry.record.claim);
  entry.record = std::move(result);
  return entry;
}

/// The entry for one id. `candidates` has one element for each file that lists it.
Entry load_entry(std::vector<ListedEntry> candidates, const Store& store) {
  std::ranges::stable_sort(candidates, {}, &ListedEntry::origin);
  const ListedEntry& first = candidates.front();
  if (first.entry.unchecked) return first.entry;
  const std::string& id = first.entry.claim().id;
  try {
    std::optional<std::string> text, certificate;
    {
      const Store::Transaction transaction(store);
      text = support::read_file(store.result_path(id));
      certificate = store.load_certificate(id);
    }
    if (!text) return withhold_verdict(first.entry, Stored::not_run, "no result is stored");
    Record result = reports::read_result(*text);
    if (result.claim.id != id) throw reports::Damaged("it is the result of another claim");
    if (!result.claim.syntax) throw reports::Damaged("it has no statement");
    const auto match = std::ranges::find_if(candidates, [&](const ListedEntry& each) {
      return each.origin == first.origin && !each.entry.unchecked && has_statement_of(each, result);
    });
    return attach_result(match == candidates.end() ? first : *match, std::move(result),
                         certificate);
  } catch (const reports::Damaged& error) {
    return withhold_verdict(
        first.entry, Stored::unreadable,
        format_text("{} is damaged: {}", store.result_path(id).string(), error.what()));
  } catch (const support::FileError& error) {
    return withhold_verdict(first.entry, Stored::unreadable, error.what());
  }
}

}  // namespace

reports::Report load_stored_report(const Store& store, std::span<const std::string> only) {
  std::error_code absent;
  Listing listing =
      exists(store.get_directory() / "results", absent) ? load_listing(store) : Listing();
  if (listing.entries.empty()) {
    throw support::FileError("there is no stored result in " + store.get_directory().string() +
                             "; run `certify` first, or name its output directory");
  }
  std::vector<Claim> claims;
  std::map<std::string, std::vector<ListedEntry>> candidates;
  for (ListedEntry& listed : listing.entries) {
    std::vector<ListedEntry>& same_id = candidates[listed.entry.claim().id];
    if (same_id.empty()) claims.push_back(listed.entry.claim());
    same_id.push_back(std::move(listed));
  }
  reports::Report report;
  for (const Claim& claim : select_claims(std::move(claims), only))
    report.entries.push_back(load_entry(std::move(candidates[claim.id]), store));
  std::set<std::string> plots;  // A claim file that was renamed has two lists.
  for (Claim& plot : listing.plots) {
    if (plots.insert(plot.id + canonical_text(plot)).second)
      report.plots.push_back(std::move(plot));
  }
  return report;
}

}  // namespace lemmacert::driver
