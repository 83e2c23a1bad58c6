#include "cli/input.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <iterator>

#include "driver/job.h"
#include "driver/ownership.h"
#include "driver/store.h"
#include "language/claim_files.h"
#include "language/syntax/bundled.h"
#include "language/syntax/source.h"
#include "language/syntax/spelling.h"
#include "support/sha256.h"

namespace lemmacert::cli {
namespace {

namespace fs = std::filesystem;
using language::Text;
using language::syntax::did_you_mean;

std::string read_standard_input() {
  if (isatty(STDIN_FILENO) != 0) std::fputs("Type the claims, then Ctrl-D.\n", stderr);
  std::string text;
  char block[16384];
  while (text.size() <= language::syntax::max_source_bytes) {
    const std::size_t count = std::fread(block, 1, std::size(block), stdin);
    if (count == 0) break;
    text.append(block, count);
  }
  if (std::ferror(stdin) != 0) throw support::FileError("cannot read standard input");
  return text;
}

/// What the user may have meant by a path that does not exist, or "".
std::string advice_for_absent(const fs::path& path, const Options& options) {
  if (path.string().find("show ") != std::string::npos) {
    return "to give the claim itself, put --claim before it";
  }
  if (options.claim.find(' ') == std::string::npos && !options.claim.empty()) {
    return "put the whole text of --claim in quotes";
  }
  std::error_code error;
  if (const std::string longer = path.string() + ".claims"; fs::exists(longer, error)) {
    return "did you mean `" + longer + "`?";
  }
  std::vector<std::string> siblings;
  if (!path.has_parent_path()) siblings.emplace_back("@papers");
  for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error), end;
       !error && entry != end; entry.increment(error)) {
    siblings.push_back(entry->path().filename().string());
  }
  std::ranges::sort(siblings);
  std::string advice = did_you_mean(path.filename().string(), {siblings.begin(), siblings.end()});
  if (!advice.empty()) return advice;
  const bool may_be_id = options.paths.size() > 1 && !language::has_claims_extension(path);
  return may_be_id ? "if it is an id, put --only before it" : "";
}

/// Explains the usual mix-ups, which would otherwise be reported as errors of syntax.
void check_path(const fs::path& path, const Options& options) {
  if (language::syntax::is_bundled(path)) return;
  const std::string name = "`" + path.string() + "`";
  std::error_code error;
  if (fs::status(path, error).type() == fs::file_type::not_found) {
    const std::string advice = advice_for_absent(path, options);
    throw UsageError("there is no file or directory " + name +
                     (advice.empty() ? "" : "; " + advice));
  }
  const bool is_output = fs::exists(path / "certificates", error) &&
                         fs::exists(path / "contents", error) &&
                         language::find_claim_files(path).empty();
  if (path.extension() == ".cert" || is_output) {
    throw UsageError(name +
                     " is output; name the claim files, and the output directory with --out");
  }
  if (path.extension() == ".tex" || path.extension() == ".pdf") {
    throw UsageError(name + " is not a claim file; `lemmacert init` writes an example of one");
  }
}

/// Its name does not end in .claims, so that a search of the directories around it passes it by.
fs::path keep(const Text& text, const fs::path& out) {
  const std::string content = language::relocatable(text);
  fs::path path = out / "inputs" / (support::sha256(content).substr(0, 8) + ".txt");
  std::error_code reported_by_the_write;
  fs::create_directories(path.parent_path(), reported_by_the_write);
  driver::require_replaceable(path,
                              [&](std::string_view text) { return content.starts_with(text); });
  if (support::read_file(path) != content) support::write_file(path, content);
  return path;
}

void rename_file(Input& input, const std::string& from, const std::string& to) {
  language::Collection& all = input.collection;
  for (auto* claims : {&all.claims, &all.unchecked, &all.plots, &input.selected}) {
    for (language::Claim& claim : *claims) {
      if (claim.file == from) claim.file = to;
    }
  }
}

Input load(const Options& options, bool keep_texts) {
  if (options.paths.empty() && options.claim.empty()) {
    throw UsageError(
        "name a claim file or directory, or - for standard input, or give --claim TEXT");
  }
  Input input;
  input.paths = options.paths;
  const bool reads_standard_input = std::erase(input.paths, "-") > 0;
  for (const fs::path& path : input.paths) check_path(path, options);
  std::vector<Text> texts;
  if (reads_standard_input) texts.push_back({"<stdin>", read_standard_input()});
  if (!options.claim.empty()) texts.push_back({"<claim>", options.claim});

  input.collection = language::load_collection(input.paths, texts);
  input.selected = driver::select(input.collection, options.only);
  if (!keep_texts) return input;
  for (const Text& text : texts) {
    rename_file(input, text.name, input.paths.emplace_back(keep(text, options.out)).string());
  }
  return input;
}

}  // namespace

Input load_input(const Options& options) { return load(options, false); }

Input load_and_keep_input(const Options& options) { return load(options, true); }

}  // namespace lemmacert::cli
