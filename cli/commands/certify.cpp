#include "cli/run_claims.h"

namespace lemmacert::cli {

Command certify_command() {
  Options defaults;
  defaults.timeout = driver::RunOptions().search_timeout.count();
  return {.name = "certify",
          .summary = "Prove or refute claims, and store certificates",
          .examples = {"lemmacert certify lemma.claims", "lemmacert certify claims --verify",
                       "lemmacert certify --claim 'for x in [0, inf) show exp(x) >= 1 + x'",
                       "lemmacert certify claims --only 'lemma-2.*' --timeout 300",
                       "lemmacert certify lemma.claims --out proofs --json -"},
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
                  verify_option(),
                  flag_option("--fresh", "Search again, whatever is stored", &Options::fresh),
              },
          .defaults = defaults,
          .run = [](const Options& options) {
            return run_claims(Job::certify, options, driver::certify);
          }};
}

}  // namespace lemmacert::cli
