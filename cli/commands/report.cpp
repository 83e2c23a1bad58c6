#include "arith/format.h"
#include "cli/command.h"
#include "driver/report_files.h"
#include "driver/stored_report.h"
#include "reports/terminal.h"
#include "reports/text.h"
#include "reports/wording.h"

namespace lemmacert::cli {
namespace {

ExitStatus run_report(const Options& options) {
  const driver::Store store(options.out);
  reports::Report report = driver::load_stored_report(store);
  reports::Terminal terminal(stdout);
  ExitStatus status = exit_expected;
  for (const reports::Entry& entry : report.entries) {
    const reports::Record& record = entry.record;
    if (record.stored == reports::Stored::current) continue;
    if (record.stored == reports::Stored::unreadable) status = exit_bad_input;
    const std::string line = format_text("{:<10} {}  ({})", reports::label(record), record.claim.id,
                                         record.finding.reason);
    terminal.write(reports::printable(line) + "\n");
  }
  const std::filesystem::path page =
      driver::write_reports(std::move(report), store, options.memory);
  terminal.write("report: " + reports::printable(page.string()) + "\n");
  return status;
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Write the reports again from stored results",
          .examples = {"lemmacert report lemmacert-out"},
          .options = {text_option("DIR", "",
                                  "The output directory of `certify` or `fuzz` (default: " +
                                      Options().out + ")",
                                  &Options::out, Completion::directory),
                      memory_option()},
          .run = run_report};
}

}  // namespace lemmacert::cli
