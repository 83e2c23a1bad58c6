#include <utility>

#include "cli/command.h"
#include "driver/annotations.h"
#include "driver/stored_report.h"
#include "reports/formats.h"
#include "reports/terminal.h"

namespace lemmacert::cli {
namespace {

using reports::Entry;

ExitStatus run_explain(const Options& options) {
  const driver::Store store(options.out);
  reports::Report report = driver::load_stored_report(store, {&options.operand, 1});
  reports::Terminal terminal(stdout);
  const char* separator = "";
  for (Entry& entry : report.entries) {
    driver::annotate_entries({&entry, 1}, store, reports::Detail::full, options.memory);
    terminal.write(std::exchange(separator, "\n") + to_explanation(entry));
  }
  return exit_expected;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Print the stored proof of a claim in words",
          .examples = {"lemmacert explain lemma-1", "lemmacert explain 'lemma-2.*' --out proofs"},
          .options = {required(text_option("ID", "", "A claim that was run, or a glob pattern",
                                           &Options::operand)),
                      out_option(), memory_option()},
          .run = run_explain};
}

}  // namespace lemmacert::cli
