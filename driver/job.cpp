#include "driver/job.h"

#include <algorithm>

#include "arith/deadline.h"
#include "driver/select.h"
#include "reports/json.h"

namespace lemmacert::driver {

namespace fs = std::filesystem;
using language::Claim;

RunOptions run_options(Job job, properties::FuzzOptions fuzzing, bool replay,
                       const fs::path& directory) {
  RunOptions run;
  run.search_timeout = fuzzing.timeout;
  // Replay in Arb is slower than the search, so a long search earns a longer replay.
  run.replay_timeout =
      job == Job::verify ? fuzzing.timeout : std::max(run.replay_timeout, 10 * fuzzing.timeout);
  run.replay = replay;
  run.only_samples = job == Job::fuzz;
  if (!directory.empty()) fuzzing.corpus = Store(directory).get_corpus_directory();
  run.decide = [job, fuzzing](const Claim& claim) {
    return job == Job::fuzz ? properties::fuzz(claim, fuzzing)
                            : properties::decide_or_test(claim, fuzzing);
  };
  run.serialize = [](const reports::Record& record) {
    return reports::to_json(std::span(&record, 1));
  };
  return run;
}

std::vector<Claim> select(const language::Collection& collection,
                          std::span<const std::string> only) {
  if (only.empty()) language::check_repairs(collection);
  return select_claims(collection.claims, only);
}

bool is_only_tested(const Claim& claim, const Store& store) {
  std::error_code absent;
  return claim.expect == language::Expectation::tested &&
         !exists(store.get_directory() / Store::certificate_file(claim.id), absent);
}

std::vector<std::string> verify_arguments(const Claim& claim, std::span<const fs::path> paths) {
  std::vector<std::string> words = {"verify"};
  const auto add_path = [&](const std::string& path) {
    words.push_back(path.starts_with('-') ? "./" + path : path);
  };
  if (claim.lemmas.empty()) {
    add_path(claim.file);
  } else {  // What it uses may be in another file.
    std::ranges::for_each(paths, add_path);
  }
  words.insert(words.end(), {"--only", claim.id});
  return words;
}

Evaluation evaluate(std::string_view expression, std::span<const fs::path> imports, int digits,
                    std::chrono::duration<double> timeout) {
  const arith::DeadlineScope deadline(arith::deadline_after(timeout));
  return evaluate(language::parse_expression(expression, {}, imports), digits, timeout);
}

}  // namespace lemmacert::driver
