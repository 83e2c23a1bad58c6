#pragma once

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "tests/temporary_directory.h"

namespace lemmacert {

using nlohmann::json;

struct Finished {
  int status = -1;
  std::string out;
  std::string err;

  [[nodiscard]] json claims() const { return json::parse(out).at("claims"); }
};

/// Runs the built program in a directory of its own.
class Program : public testing::Test {
 protected:
  Finished run(std::vector<std::string> words) {
    words.insert(words.begin(), LEMMACERT_PROGRAM);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    const pid_t child = fork();
    if (child == 0) {
      if (chdir(directory.path().c_str()) != 0) _exit(126);
      dup2(open("stdin", O_RDONLY | O_CREAT, 0600), STDIN_FILENO);
      dup2(creat("stdout", 0600), STDOUT_FILENO);
      dup2(creat("stderr", 0600), STDERR_FILENO);
      execv(arguments[0], arguments.data());
      _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, directory.read("stdout"),
            directory.read("stderr")};
  }

  Finished certify(const std::string& claims, std::vector<std::string> options = {}) {
    directory.write("a.claims", claims);
    options.insert(options.begin(), {"certify", "a.claims"});
    return run(options);
  }

  Finished verify() { return run({"verify", "a.claims"}); }

  tests::TemporaryDirectory directory;
};

}  // namespace lemmacert
