
#include "lemmas/sharpen.h"
#include "arith/decimal.h"
#include "arith/format.h"
#include "arith/memory_budget.h"
#include "cli/command.h"
#include "cli/input.h"
#include "driver/run.h"
#include "reports/terminal.h"
#include "reports/text.h"
#include "support/resource_limits.h"

namespace lemmacert::cli {
namespace {

using arith::Rational;

constexpr int default_digits = 6;
constexpr int max_digits = 100;

struct Variation {
  std::string name;
  Rational lo, hi;
};

Variation read_variation(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t'; };
  std::string packed(text);
  std::erase_if(packed, is_space);
  const std::size_t open = packed.find("in[");
  const std::size_t comma = packed.find(',');
  if (open > 0 && open < comma && comma != std::string::npos && packed.ends_with(']')) {
    const language::Expr lo = language::parse_expression(packed.substr(open + 3, comma - open - 3));
    const language::Expr hi =
        language::parse_expression(packed.substr(comma + 1, packed.size() - comma - 2));
    if (lo.number() != nullptr && hi.number() != nullptr && *lo.number() < *hi.number()) {
      return {packed.substr(0, open), *lo.number(), *hi.number()};
    }
  }
  throw language::InputError("error: --vary takes 'NAME in [a, b]', with rational numbers a < b");
}

/// A decimal if the value is a short one, and else a fraction.
std::string exact_text(const Rational& value, int digits) {
  const std::string enclosure = arith::to_decimal(value, digits + 2);
  const std::string lo = enclosure.substr(1, enclosure.find(',') - 1);
  return enclosure == format_text("[{0}, {0}]", lo) ? lo : value.to_string();
}

ExitStatus run_sharpen(const Options& options) {
  const arith::MemoryBudgetScope memory_budget(support::compute_memory_limit(options.memory, 1));
  const Variation variation = read_variation(options.vary);
  const std::vector<language::Claim> claims = load_input(options).selected;
  if (claims.size() != 1)
    throw language::InputError("error: sharpen works on one claim; choose it with --only");
  const lemmas::Bracket bracket =
      lemmas::sharpen(claims[0], variation.name, variation.lo, variation.hi, options.digits,
                      std::chrono::duration<double>(options.timeout));

  reports::Terminal terminal(stdout);
  for (const auto& [value, finding] : {bracket.low, bracket.high}) {
    std::string line = format_text("{:<10} {} = {}", name(finding.verdict), variation.name,
                                   exact_text(value, options.digits));
    for (const kernel::NamedValue& at : finding.witness)
      line += format_text("{} {} = {}", &at == finding.witness.data() ? "  at" : ",", at.name,
                          at.value);
    if (finding.verdict == kernel::Verdict::undecided) line += "  " + finding.reason;
    terminal.write(reports::printable(line) + "\n");
  }
  if (!bracket.has_turn()) {
    terminal.write_error("the claim must be proved at one end of the range and fail at the other");
    const bool is_open = bracket.low.finding.verdict == kernel::Verdict::undecided ||
                         bracket.high.finding.verdict == kernel::Verdict::undecided;
    return is_open ? exit_undecided : exit_failed;
  }
  terminal.write(format_text("[{}, {}]\n", exact_text(bracket.low.value, options.digits),
                             exact_text(bracket.high.value, options.digits)));
  if (bracket.shortfall.empty()) return exit_expected;
  terminal.write_error("note: " + bracket.shortfall);
  return exit_undecided;
}

}  // namespace

Command sharpen_command() {
  Options defaults;
  defaults.timeout = driver::RunOptions().search_timeout.count();
  defaults.digits = default_digits;
  Option only = only_option();
  only.help = "The claim, if there are several";
  return {.name = "sharpen",
          .summary = "Bracket the value of a constant at which a claim turns false",
          .examples = {"lemmacert sharpen lemma.claims --only best-constant --vary 'C in [0, 1]'"},
          .options = {paths_option(), claim_option(), only,
                      required(text_option("--vary", "'NAME in [a, b]'",
                                           "A `let` constant of the claim, and its range",
                                           &Options::vary)),
                      digits_option(default_digits, max_digits),
                      timeout_option("Time limit per value", defaults.timeout), memory_option(),
                      threads_option()},
          .defaults = defaults,
          .run = run_sharpen};
}

}  // namespace lemmacert::cli
