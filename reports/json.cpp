#include "reports/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace lemmacert::reports {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

void add(Json& json, const char* key, const std::string& text) {
  if (!text.empty()) json[key] = text;
}

Json object_of(const std::vector<kernel::NamedValue>& values) {
  Json json = Json::object();
  for (const auto& [name, value] : values) json[name] = value;
  return json;
}

Json sampling_json(const kernel::Sampling& sampling) {
  Json json{{"seed", sampling.seed},           {"samples", sampling.passed()},
            {"agreed", sampling.agreed},       {"discarded", sampling.discarded},
            {"unsettled", sampling.unsettled}, {"cut_short", sampling.was_cut_short}};
  if (sampling.smallest_margin) json["smallest_margin"] = *sampling.smallest_margin;
  if (!sampling.tightest.empty()) json["tightest"] = object_of(sampling.tightest);
  Json& histogram = json["margins_by_decade"] = Json::object();
  for (const auto& [decade, count] : sampling.margins_by_decade)
    histogram[std::to_string(decade)] = count;
  return json;
}

void describe(Json& json, const language::Claim& claim) {
  json["id"] = claim.id;
  json["file"] = claim.file;
  json["line"] = claim.line;
  add(json, "source", claim.source);
  add(json, "note", claim.note);
  if (!claim.paper.title.empty()) {
    json["paper"] = {{"title", claim.paper.title}, {"citation", claim.paper.citation}};
  }
  if (!claim.repairs.empty()) json["repairs"] = claim.repairs;
  add(json, "special", claim.special);
  if (claim.slip) json["slip"] = true;
  if (is_variant(claim)) json["variant"] = true;
}

/// Adds `using` to a claim's object, and lists each lemma that it reaches after those that it uses.
void add_lemmas(Json& json, const language::Claim& claim, Json& lemmas) {
  for (const auto& lemma : claim.lemmas) {
    json["using"].push_back(lemma->id);
    if (lemmas.contains(lemma->id)) continue;
    Json described{{"statement", language::canonical_text(*lemma)}};
    add_lemmas(described, *lemma, lemmas);
    lemmas[lemma->id] = std::move(described);
  }
}

Json margin_json(const kernel::LeastMargin& margin) {
  Json json{{"range", margin.range.empty() ? "[0, inf]" : margin.range}};
  if (!margin.range.empty()) json["at"] = object_of(margin.point);
  if (!margin.tends.name.empty()) json["limit"] = object_of({margin.tends});
  return json;
}

Json claim_json(const Record& record) {
  const auto& [claim, finding] = std::tie(record.claim, record.finding);
  Json json;
  json["id"] = claim.id;
  json["verdict"] = name(finding.verdict);
  json["expect"] = name(verdict_of(claim.expect));
  json["seconds"] = std::round(record.seconds * 1e6) / 1e6;
  add(json, "reason", finding.reason);
  if (finding.verdict == kernel::Verdict::refuted ||
      finding.verdict == kernel::Verdict::undefined) {
    json["witness"] = object_of(finding.witness);
  }
  if (!finding.sides.empty()) json["sides"] = object_of(finding.sides);
  if (!finding.open_region.empty()) json["open_region"] = object_of(finding.open_region);
  if (finding.sampling) json["sampling"] = sampling_json(*finding.sampling);
  add(json, "advice", finding.advice);
  add(json, "certificate", record.certificate_file);
  add(json, "certificate_sha256", record.certificate_sha256);
  if (record.replay != Replay::not_run) json["replay"] = name(record.replay);
  if (record.is_reused) json["reused"] = true;
  if (record.stored != Stored::current) json["stored"] = name(record.stored);
  add(json, "error", record.error);
  describe(json, claim);
  if (claim.syntax) json["statement"] = language::canonical_text(claim);
  Json lemmas = Json::object();
  add_lemmas(json, claim, lemmas);
  if (!lemmas.empty()) json["lemmas"] = std::move(lemmas);
  return json;
}

Json document() { return {{"format", format_version}, {"claims", Json::array()}}; }

std::string text_of(const Json& json) {
  // ASCII only, so that it is as harmless on a terminal as the readable lines are.
  return json.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string to_json(std::span<const Record> records) {
  Json json = document();
  for (const Record& record : records) json["claims"].push_back(claim_json(record));
  return text_of(json);
}

std::string to_json(const Report& report) {
  Json json = document();
  const Outline outline(report);
  for (const Section& section : outline.sections()) {
    for (const Entry* entry : section.entries) {
      if (entry->unchecked) {
        describe(json["unchecked"].emplace_back(), entry->claim());
      } else {
        Json& claim = json["claims"].emplace_back(claim_json(entry->record));
        if (entry->margin && entry->margin->kind != kernel::LeastMargin::Kind::none)
          claim["least_margin"] = margin_json(*entry->margin);
      }
    }
  }
  return text_of(json);
}

std::string contents_json(const Contents& contents) {
  const Report& report = contents.report;
  Json json = document();
  add(json, "path", contents.path);
  for (const Entry& entry : report.entries) {
    if (entry.unchecked) {
      describe(json["unchecked"].emplace_back(), entry.claim());
    } else {
      Json& claim = json["claims"].emplace_back();
      describe(claim, entry.claim());
      claim["expect"] = name(verdict_of(entry.claim().expect));
      claim["statement_sha256"] = contents.statement_hashes.at(entry.claim().id);
      claim["replay_command"] = entry.replay_command;
    }
  }
  for (const language::Claim& plot : report.plots) {
    Json& described = json["plots"].emplace_back();
    describe(described, plot);
    described["statement"] = language::canonical_text(plot);
  }
  return text_of(json);
}

}  // namespace lemmacert::reports
