#include "lemmacert/claims.h"

#include <set>

#include "api/boundary.h"
#include "language/syntax/source.h"
#include "language/syntax/spelling.h"
#include "language/texts.h"
#include "lemmacert/errors.h"

namespace lemmacert {
namespace {

namespace fs = std::filesystem;
using api::Access;
using language::syntax::quote;

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') literal += '\\';
    literal += c;
  }
  return literal + '"';
}

std::string lines_of(std::string_view keyword, const std::vector<std::string>& clauses) {
  std::string text;
  for (const std::string& clause : clauses) text.append(keyword).append(clause) += '\n';
  return text;
}

Claim only_claim_of(const std::string& text) {
  const Claims claims = Claims::parse(text);
  if (claims.size() != 1) throw InputError("error: the clauses of one claim may not start another");
  return *claims.begin();
}

}  // namespace

Claim Claim::parse(std::string_view clauses, std::string_view id) {
  return only_claim_of("claim " + string_literal(id) + ' ' + std::string(clauses));
}

Claim Claim::build(const ClaimParts& parts) {
  std::string text;
  for (const fs::path& path : parts.imports)
    text += "import " + string_literal(path.string()) + '\n';
  return only_claim_of(text + lines_of("let ", parts.lets) + "claim " + string_literal(parts.id) +
                       '\n' + lines_of("for ", parts.variables) +
                       lines_of("assume ", parts.assumptions) + lines_of("show ", parts.shows));
}

const std::string& Claim::id() const { return claim_->id; }

std::string Claim::statement() const { return language::canonical_text(*claim_); }

Claims::Claims(language::Collection collection, std::vector<fs::path> paths)
    : collection_(std::make_shared<const language::Collection>(std::move(collection))),
      paths_(std::move(paths)) {
  for (const language::Claim& claim : collection_->claims) {
    claims_.push_back(Access::wrap({collection_, &claim}));
  }
}

Claims Claims::load(const std::vector<fs::path>& paths) {
  language::Collection collection;
  api::enter(0, [&] { collection = language::load_collection(paths); });
  return {std::move(collection), paths};
}

Claims Claims::parse(std::string_view text, const fs::path& file) {
  language::Collection collection;
  const language::Text texts[] = {{file.string(), std::string(text)}};
  api::enter(0, [&] { collection = language::load_collection({}, texts); });
  return {std::move(collection), {}};
}

Claims Claims::of(const std::vector<Claim>& claims) {
  language::Collection collection;
  std::set<std::string_view> ids;
  for (const Claim& claim : claims) {
    if (!ids.insert(claim.id()).second) {
      throw InputError("error: two claims have the id " + quote(claim.id()));
    }
    collection.claims.push_back(Access::claim(claim));
  }
  return {std::move(collection), {}};
}

Claim Claims::at(std::string_view id) const {
  std::vector<std::string_view> ids;
  for (const Claim& claim : claims_) {
    if (claim.id() == id) return claim;
    ids.emplace_back(claim.id());
  }
  const std::string help = language::syntax::did_you_mean(id, ids);
  throw InputError("error: no claim has the id " + quote(id) + (help.empty() ? "" : "; " + help));
}

}  // namespace lemmacert
