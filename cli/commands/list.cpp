
#include <algorithm>
#include <array>

#include "arith/format.h"
#include "cli/command.h"
#include "cli/input.h"
#include "reports/model/record.h"
#include "reports/terminal.h"
#include "reports/text.h"

namespace lemmacert::cli {
namespace {

using language::Claim;
using reports::printable;

/// Longer ids and places do not widen their columns.
constexpr std::size_t max_width = 48;

struct Row {
  std::string id, kind, place, source, statement;
};

Row row_of(const Claim& claim, std::string kind) {
  return {printable(claim.id), std::move(kind),
          printable(format_text("{}:{}", claim.file, claim.line)), printable(claim.source), ""};
}

std::vector<Row> rows_of(const Input& input, const Options& options) {
  std::vector<Row> rows;
  for (const Claim& claim : input.selected) {
    const std::string_view expected = name(reports::verdict_of(claim.expect));
    Row& row = rows.emplace_back(row_of(claim, format_text("expect {}", expected)));
    if (options.statements) {
      row.statement = reports::printable_lines(language::canonical_text(claim)) + "\n";
    }
  }
  if (!options.only.empty()) return rows;
  for (const Claim& statement : input.collection.unchecked) {
    rows.push_back(row_of(statement, "unchecked"));
  }
  return rows;
}

std::string table(const std::vector<Row>& rows) {
  const auto width = [&](std::string Row::* column) {
    std::size_t most = 0;
    for (const Row& row : rows) most = std::max(most, (row.*column).size());
    return std::min(most, max_width);
  };
  const std::array widths = {width(&Row::id), width(&Row::kind), width(&Row::place)};
  std::string text;
  for (const Row& row : rows) {
    text += format_text("{:<{}}  {:<{}}  {:<{}}  {}", row.id, widths[0], row.kind, widths[1],
                        row.place, widths[2], row.source);
    text.erase(text.find_last_not_of(' ') + 1);
    text += "\n" + row.statement;
  }
  return text;
}

ExitStatus run_list(const Options& options) {
  const Input input = load_input(options);
  std::string text;
  if (options.ids) {
    for (const Claim& claim : input.selected) text += printable(claim.id) + "\n";
  } else {
    text = table(rows_of(input, options));
  }
  reports::Terminal(stdout).write(text);
  return exit_expected;
}

}  // namespace

Command list_command() {
  Option ids = flag_option("--ids", "Print only the ids", &Options::ids);
  ids.excludes = {"--statements"};
  return {.name = "list",
          .summary = "Show claims without running them",
          .examples = {"lemmacert list claims",
                       "lemmacert list claims --only 'lemma-2.*' --statements"},
          .options = {paths_option(), claim_option(), only_option(),
                      flag_option("--statements", "Also print each claim, with its definitions",
                                  &Options::statements),
                      ids},
          .run = run_list};
}

}  // namespace lemmacert::cli
