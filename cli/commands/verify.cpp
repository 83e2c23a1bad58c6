#include "cli/run_claims.h"

namespace lemmacert::cli {

Command verify_command() {
  Options defaults;
  defaults.timeout = driver::RunOptions().replay_timeout.count();
  return {.name = "verify",
          .summary = "Replay stored certificates in Arb, with no search",
          .examples = {"lemmacert verify lemma.claims",
                       "lemmacert verify claims --only 'lemma-2.*' --out proofs"},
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
              },
          .defaults = defaults,
          .run = [](const Options& options) {
            return run_claims(Job::verify, options, driver::verify);
          }};
}

}  // namespace lemmacert::cli
