#include "language/claim.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "arith/deadline.h"
#include "language/claim_files.h"
#include "language/elaborate/elaborator.h"
#include "language/syntax/loader.h"
#include "language/syntax/parser.h"
#include "language/syntax/resolver.h"
#include "language/syntax/spelling.h"
#include "language/texts.h"

namespace lemmacert::language {
namespace {

namespace fs = std::filesystem;
using namespace syntax;

constexpr int max_using_depth = 1000;

Paper paper_of(const Module& module) {
  for (const Item& item : module.items) {
    if (const auto* paper = std::get_if<Paper>(&item)) return *paper;
  }
  return {};
}

Claim claim_of(const std::shared_ptr<const Module>& module, const ClaimSyntax& written) {
  Claim claim;
  claim.id = written.id.value;
  claim.source = written.source;
  claim.note = written.note;
  claim.expect = written.expect;
  claim.file = module->source.name();
  claim.line = module->source.line_of(written.id.span.begin);
  claim.syntax = std::shared_ptr<const ClaimSyntax>(module, &written);
  for (const Quoted& id : written.repairs) claim.repairs.push_back(id.value);
  claim.special = written.special;
  claim.slip = written.slip;
  return claim;
}

/// The claims of one run, linked to those that they use.
class Run {
 public:
  void add(const std::shared_ptr<const Module>& module) {
    const Paper paper = paper_of(*module);
    for (const Item& item : module->items) {
      const auto* written = std::get_if<ClaimSyntax>(&item);
      if (written == nullptr) continue;
      Claim claim = claim_of(module, *written);
      claim.paper = paper;
      if (written->kind == ClaimSyntax::Kind::plot) {
        plots_.push_back(std::move(claim));
        continue;
      }
      const Quoted& id = written->id;
      if (const auto [other, is_new] = places_.emplace(id.value, id.span); !is_new) {
        throw syntax::error_at(id.span, "two claims have the id " + quote(id.value),
                               "the first is at " + other->second.location());
      }
      const bool checked = written->kind == ClaimSyntax::Kind::claim;
      if (checked) by_id_.emplace(id.value, claims_.size());
      (checked ? claims_ : unchecked_).push_back(std::move(claim));
    }
  }

  Collection link() && {
    links_.resize(claims_.size());
    for (std::size_t i = 0; i < claims_.size(); ++i) link(i, 0);
    return std::move(*this).take_collection();
  }

  Collection take_collection() && {
    return {std::move(claims_), std::move(unchecked_), std::move(plots_)};
  }

 private:
  struct Link {
    bool started = false;
    int height = 0;  ///< Of the longest chain of `using` from here.
    std::shared_ptr<const Claim> finished;
  };

  [[nodiscard]] std::size_t find(const Quoted& id) const {
    if (const auto found = by_id_.find(id.value); found != by_id_.end()) return found->second;
    std::vector<std::string_view> ids;
    for (const Claim& claim : claims_) ids.push_back(claim.id);
    throw syntax::error_at(id.span, "no claim in this run has the id " + quote(id.value),
                           did_you_mean(id.value, ids));
  }

  void link(std::size_t i, int depth) {
    if (std::exchange(links_[i].started, true)) return;
    for (const Quoted& id : claims_[i].syntax->lemmas) {
      const std::size_t used = find(id);
      if (depth + links_[used].height >= max_using_depth) {
        throw syntax::error_at(id.span, "this chain of `using` is longer than the limit of " +
                                            std::to_string(max_using_depth));
      }
      link(used, depth + 1);
      if (!links_[used].finished) {
        throw syntax::error_at(
            id.span, "`using` forms a cycle: " + quote(id.value) + " rests on this claim");
      }
      links_[i].height = std::max(links_[i].height, links_[used].height + 1);
      claims_[i].lemmas.push_back(links_[used].finished);
    }
    links_[i].finished = std::make_shared<const Claim>(claims_[i]);
  }

  std::vector<Claim> claims_, unchecked_, plots_;
  std::map<std::string_view, Span> places_;
  std::map<std::string_view, std::size_t> by_id_;
  std::vector<Link> links_;
};

}  // namespace

Collection load_collection(std::span<const fs::path> paths) { return load_collection(paths, {}); }

Collection load_collection(std::span<const fs::path> paths, std::span<const Text> texts) {
  Loader loader;
  Run run;
  std::set<const Module*> seen;
  for (const fs::path& path : paths) {
    const std::vector<fs::path> files = find_claim_files(path);
    if (files.empty()) throw file_error(path.string(), "this directory holds no *.claims file");
    for (const fs::path& file : files) {
      const std::shared_ptr<const Module> module = loader.load_file(file);
      if (seen.insert(module.get()).second) run.add(module);
    }
  }
  for (const Text& text : texts) run.add(loader.load_text(text.content, text.name));
  return std::move(run).link();
}

Collection load_unlinked(const fs::path& file) {
  Run run;
  run.add(Loader().load_file(file));
  return std::move(run).take_collection();
}

void check_repairs(const Collection& collection) {
  std::set<std::string_view> ids;
  const auto lists = {&collection.claims, &collection.unchecked};
  for (const std::vector<Claim>* list : lists) {
    for (const Claim& claim : *list) ids.insert(claim.id);
  }
  for (const std::vector<Claim>* list : lists) {
    for (const Claim& claim : *list) {
      for (const Quoted& id : claim.syntax->repairs) {
        if (id.value == claim.id) throw syntax::error_at(id.span, "a claim cannot repair itself");
        if (ids.contains(id.value)) continue;
        throw syntax::error_at(id.span, "no claim in this run has the id " + quote(id.value),
                               did_you_mean(id.value, {ids.begin(), ids.end()}));
      }
    }
  }
}

std::vector<Claim> load_claims(std::span<const fs::path> paths) {
  return load_collection(paths).claims;
}

std::vector<Claim> parse_claims(std::string_view text, const fs::path& file) {
  Run run;
  run.add(Loader().load_text(text, file));
  return std::move(run).link().claims;
}

InputError error_at(const Claim& claim, const std::string& message) {
  return syntax::error_at(claim.syntax->id.span, message);
}

Expr parse_expression(std::string_view text, std::span<const Expr> symbols,
                      std::span<const fs::path> imports) {
  arith::check_deadline();
  // A certificate step may have thousands of numbers, and as many symbols that none of them needs.
  if (text.find_first_not_of("0123456789-/ ") == std::string_view::npos) symbols = {};
  Module module("<expression>", text);
  Loader loader;
  for (const fs::path& path : imports) add_import(module, loader.load_file(path));

  elaborate::Elaborator elaborator;
  std::vector<Variable> variables(symbols.size());
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    variables[i].name = symbols[i].name();
    elaborator.assign(variables[i], symbols[i]);
  }
  const TermPtr term = parse_term(module.source);
  resolve(*term, module, variables);
  return elaborator.scalar(*term);
}

}  // namespace lemmacert::language
