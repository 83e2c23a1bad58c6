#include "properties/fuzz.h"

#include <charconv>

#include "arith/format.h"
#include "cli/run_claims.h"
#include "driver/limits.h"

namespace lemmacert::cli {
namespace {

Option seed_option() {
  return {.name = "--seed",
          .value = "N",
          .help = format_text("Chooses the samples (default: {})", Options().seed),
          .read = [](Options& options, const std::string& text) {
            const char* end = text.data() + text.size();
            const auto [rest, error] = std::from_chars(text.data(), end, options.seed);
            if (error != std::errc() || rest != end) {
              throw UsageError("--seed takes a whole number from 0 to 2^64 - 1");
            }
          }};
}

Option time_option() {
  Option option = number_option("--time", "Sample each claim for this long instead",
                                &Options::fuzz_time, driver::max_seconds);
  option.excludes = {"--runs", "--timeout"};
  return option;
}

}  // namespace

Command fuzz_command() {
  Options defaults;
  defaults.timeout = properties::FuzzOptions().timeout.count();
  return {.name = "fuzz",
          .summary = "Test claims on random samples, and shrink failures",
          .examples = {"lemmacert fuzz conjecture.claims",
                       "lemmacert fuzz claims --seed 7 --runs 1000000 --timeout 60",
                       "lemmacert fuzz claims --seed \"$(date +%s)\" --time 300"},
          .options =
              {
                  paths_option(),
                  claim_option(),
                  only_option(),
                  out_option(),
                  json_option(),
                  timeout_option("Time limit per claim", defaults.timeout),
                  memory_option(),
                  threads_option(),
                  seed_option(),
                  number_option("--runs", "Samples per claim (default: up to 100000)",
                                &Options::runs, driver::max_runs),
                  time_option(),
                  verify_option(),
              },
          .defaults = defaults,
          .run = [](const Options& options) {
            return run_claims(Job::fuzz, options, driver::certify);
          }};
}

}  // namespace lemmacert::cli
