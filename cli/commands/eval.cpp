#include <chrono>

#include "arith/memory_budget.h"
#include "cli/command.h"
#include "driver/job.h"
#include "driver/limits.h"
#include "reports/terminal.h"
#include "support/resource_limits.h"

namespace lemmacert::cli {
namespace {

constexpr double default_timeout = 30;

Option import_option() {
  return {
      .name = "--import",
      .value = "FILE",
      .help = "Use the `let`s of this file; may repeat",
      .read = [](Options& options, const std::string& text) { options.imports.emplace_back(text); },
      .completion = Completion::claim_file,
      .repeats = true};
}

ExitStatus run_eval(const Options& options) {
  const arith::MemoryBudgetScope memory_budget(support::compute_memory_limit(options.memory, 1));
  using Status = driver::Evaluation::Status;
  const driver::Evaluation result =
      driver::evaluate(options.operand, options.imports, options.digits,
                       std::chrono::duration<double>(options.timeout));

  reports::Terminal terminal(stdout);
  if (result.status == Status::unknown) {
    terminal.write_error("undecided: " + result.reason);
    return exit_undecided;
  }
  terminal.write(result.value + "\n");
  if (result.status != Status::complete) terminal.write_error("note: " + result.reason);
  return result.status == Status::wide ? exit_undecided : exit_expected;
}

}  // namespace

Command eval_command() {
  Options defaults;
  defaults.timeout = default_timeout;
  return {.name = "eval",
          .summary = "Enclose the value of an expression",
          .examples = {"lemmacert eval 'E[tanh(x)^2; x ~ normal()]' --digits 30",
                       "lemmacert eval 'T(1/4, 2)' --import definitions.claims",
                       "lemmacert eval 'exp(pi) > pi^exp(1)'"},
          .options =
              {
                  required(text_option("EXPR", "", "An expression or a condition, in quotes",
                                       &Options::operand)),
                  digits_option(defaults.digits, driver::max_digits),
                  import_option(),
                  timeout_option("Time limit", default_timeout),
                  memory_option(),
                  threads_option(),
              },
          .defaults = defaults,
          .takes_expression = true,
          .run = run_eval};
}

}  // namespace lemmacert::cli
