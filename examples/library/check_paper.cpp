// Usage: check_paper [PATH [PATTERN]]
// Certifies and replays the claims of a path, by default the bundled papers, and writes the
// reports.

#include <lemmacert/lemmacert.h>

#include <iostream>

int main(int argc, char** argv) try {
  const auto claims = lemmacert::Claims::load({argc > 1 ? argv[1] : "@papers"});

  lemmacert::Options options{.replay = true};
  if (argc > 2) options.only = {argv[2]};
  options.on_result = [](const lemmacert::Result& result) {
    if (!result.as_expected) std::cout << result << '\n';
  };
  const lemmacert::Run run = lemmacert::certify(claims, "lemmacert-out", options);

  std::cout << run.results.size() << " claims checked: see " << run.page.string() << '\n';
  return run.as_expected() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
