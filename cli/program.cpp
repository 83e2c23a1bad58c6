#include "cli/program.h"

#include <cstdio>
#include <exception>
#include <new>

#include "arith/deadline.h"
#include "cli/allocator.h"
#include "cli/arguments.h"
#include "driver/run.h"
#include "driver/store.h"
#include "language/claim.h"
#include "reports/terminal.h"
#include "support/threads.h"

namespace lemmacert::cli {
namespace {

ExitStatus fail(ExitStatus status, const std::string& message) {
  reports::Terminal(stderr).write_error(message);
  return status;
}

ExitStatus carry_out(const Program& program, std::span<char*> arguments) {
  const std::variant<Invocation, ExitStatus> parsed = parse_arguments(program, arguments);
  const Invocation* invocation = std::get_if<Invocation>(&parsed);
  if (invocation == nullptr) return std::get<ExitStatus>(parsed);
  ExitStatus status = exit_expected;
  support::with_threads(invocation->options.threads,
                        [&] { status = invocation->command->run(invocation->options); });
  return status;
}

}  // namespace

Program lemmacert_program() {
  return {"lemmacert",
          "Proves or refutes lemmas, with certificates that can be replayed",
          {
              certify_command(),
              verify_command(),
              fuzz_command(),
              sharpen_command(),
              report_command(),
              explain_command(),
              eval_command(),
              list_command(),
              init_command(),
              completion_command(),
              man_command(),
          }};
}

ExitStatus run_program(const Program& program, std::span<char*> arguments) {
  count_allocations();
  try {
    const ExitStatus status = carry_out(program, arguments);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    return fail(exit_bad_input, "error: cannot write to standard output");
  } catch (const language::InputError& error) {
    return fail(exit_bad_input, error.what());
  } catch (const UsageError& error) {
    return fail(exit_bad_input, std::string("error: ") + error.what());
  } catch (const support::FileError& error) {
    return fail(exit_bad_input, std::string("error: ") + error.what());
  } catch (const std::bad_alloc&) {
    return fail(exit_undecided, "undecided: out of memory");
  } catch (const arith::Timeout& error) {
    return fail(exit_undecided, std::string("undecided: ") + error.what());
  } catch (const arith::Unsupported& error) {
    return fail(exit_undecided, std::string("undecided: ") + error.what());
  } catch (const std::exception& error) {
    return fail(exit_bad_input, driver::describe_internal_error(error));
  }
}

}  // namespace lemmacert::cli
