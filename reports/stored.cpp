#include "reports/stored.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "reports/statement.h"

namespace lemmacert::reports {
namespace {

using Json = nlohmann::ordered_json;

constexpr int max_nesting = 16;

std::string text(const Json& json, const char* key) { return json.value(key, std::string()); }

/// An array or object that may be left out.
const Json& members(const Json& json, const char* key) {
  static const Json none = Json::object();
  return json.contains(key) ? json.at(key) : none;
}

std::vector<kernel::NamedValue> named(const Json& json, const char* key) {
  std::vector<kernel::NamedValue> values;
  for (const auto& item : members(json, key).items()) {
    values.push_back({item.key(), item.value().get<std::string>()});
  }
  return values;
}

/// The value, up to `last`, that has this name.
template <class Enum>
Enum called(const std::string& word, Enum last) {
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (name(static_cast<Enum>(i)) == word) return static_cast<Enum>(i);
  }
  throw Damaged("`" + word + "` is not a known word");
}

language::Claim claim_of(const Json& json) {
  language::Claim claim;
  if (json.contains("statement"))
    claim.syntax = Statement(text(json, "statement"), json.value("variant", false)).syntax();
  claim.id = json.at("id").get<std::string>();
  claim.file = text(json, "file");
  claim.line = json.value("line", 0);
  claim.source = text(json, "source");
  claim.note = text(json, "note");
  claim.paper = {text(members(json, "paper"), "title"), text(members(json, "paper"), "citation")};
  for (const Json& id : members(json, "repairs")) claim.repairs.push_back(id.get<std::string>());
  claim.special = text(json, "special");
  claim.slip = json.value("slip", false);
  return claim;
}

/// The claims that this one is `using`, each with its own.
std::vector<std::shared_ptr<const language::Claim>> lemmas_of(const Json& json) {
  std::map<std::string, std::shared_ptr<const language::Claim>> known;
  const auto used_by = [&](const Json& user) {
    std::vector<std::shared_ptr<const language::Claim>> used;
    for (const Json& id : members(user, "using")) {
      const auto found = known.find(id.get<std::string>());
      if (found == known.end()) throw Damaged("a lemma is not listed before its use");
      used.push_back(found->second);
    }
    return used;
  };
  for (const auto& item : members(json, "lemmas").items()) {
    language::Claim lemma;
    lemma.id = item.key();
    lemma.syntax = Statement(text(item.value(), "statement")).syntax();
    lemma.lemmas = used_by(item.value());
    known[item.key()] = std::make_shared<const language::Claim>(std::move(lemma));
  }
  return used_by(json);
}

kernel::Sampling sampling_of(const Json& json) {
  kernel::Sampling sampling;
  sampling.seed = json.at("seed").get<std::uint64_t>();
  const auto count = [](const Json& value) { return std::clamp(value.get<long>(), 0L, 1L << 60); };
  sampling.agreed = count(json.at("agreed"));
  sampling.held = count(json.at("samples")) - sampling.agreed;
  sampling.discarded = count(json.at("discarded"));
  sampling.unsettled = count(json.at("unsettled"));
  sampling.was_cut_short = json.value("cut_short", false);
  if (members(json, "smallest_margin").is_number()) {
    sampling.smallest_margin = json.at("smallest_margin").get<double>();
  }
  sampling.tightest = named(json, "tightest");
  const Json& histogram = members(json, "margins_by_decade");
  for (int k = kernel::Sampling::first_decade; k <= kernel::Sampling::last_decade; ++k) {
    const std::string key = std::to_string(k);
    if (histogram.contains(key)) sampling.margins_by_decade[k] = count(histogram.at(key));
  }
  return sampling;
}

language::Expectation read_expectation(const Json& json) {
  using enum language::Expectation;
  const kernel::Verdict expected = called(text(json, "expect"), kernel::Verdict::tested);
  for (const auto other : {refuted, undefined, tested}) {
    if (verdict_of(other) == expected) return other;
  }
  return proved;
}

Record record_of(const Json& json) {
  using kernel::Verdict;
  Record record;
  record.claim = claim_of(json);
  record.claim.lemmas = lemmas_of(json);
  record.claim.expect = read_expectation(json);
  kernel::ClaimResult& finding = record.finding;
  finding.verdict = called(text(json, "verdict"), Verdict::undecided);
  finding.reason = text(json, "reason");
  finding.witness = named(json, "witness");
  finding.sides = named(json, "sides");
  finding.open_region = named(json, "open_region");
  finding.advice = text(json, "advice");
  if (json.contains("sampling")) finding.sampling = sampling_of(json.at("sampling"));
  record.seconds = json.at("seconds").get<double>();
  record.certificate_file = text(json, "certificate");
  record.certificate_sha256 = text(json, "certificate_sha256");
  if (json.contains("replay")) record.replay = called(text(json, "replay"), Replay::unfinished);
  record.is_reused = json.value("reused", false);
  record.error = text(json, "error");
  return record;
}

Contents contents_of(const Json& json) {
  Contents contents;
  contents.path = text(json, "path");
  Report& report = contents.report;
  for (const char* key : {"claims", "unchecked"}) {
    for (const Json& item : members(json, key)) {
      Entry& entry = report.entries.emplace_back();
      entry.record.claim = claim_of(item);
      if (item.contains("expect")) entry.record.claim.expect = read_expectation(item);
      contents.statement_hashes[entry.claim().id] = text(item, "statement_sha256");
      entry.replay_command = text(item, "replay_command");
      entry.unchecked = std::string_view(key) == "unchecked";
    }
  }
  for (const Json& item : members(json, "plots")) {
    if (!report.plots.emplace_back(claim_of(item)).syntax) throw Damaged("a plot has no statement");
  }
  return contents;
}

template <class Read>
auto read_document(std::string_view document, Read read) {
  try {
    const Json json = Json::parse(document, [](int depth, Json::parse_event_t, const Json&) {
      if (depth > max_nesting) throw Damaged("it is nested too deeply");
      return true;
    });
    if (json.at("format") != 1) throw Damaged("its format is not 1");
    return read(json);
  } catch (const Json::exception& error) {
    throw Damaged(error.what());
  } catch (const language::InputError& error) {
    throw Damaged(error.what());
  }
}

}  // namespace

Record read_result(std::string_view text) {
  return read_document(text, [](const Json& json) { return record_of(json.at("claims").at(0)); });
}

Contents read_contents(std::string_view text) { return read_document(text, contents_of); }

}  // namespace lemmacert::reports
