#include <gmock/gmock.h>

#include "tests/cli/program.h"

namespace lemmacert {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr const char* false_claim = "claim \"a\" for x in [0, 1] show x < 1";

class Ownership : public Program {
 protected:
  /// Checks that the command is refused before any search, and leaves `file` as it was.
  void expect_refused(const std::vector<std::string>& words, const std::string& file) {
    const std::string before = directory.read(file);
    const Finished result = run(words);
    EXPECT_EQ(result.status, 2) << file;
    EXPECT_EQ(result.out, "") << file;
    EXPECT_THAT(result.err, HasSubstr(file + ": it exists, and lemmacert did not write it"));
    EXPECT_EQ(directory.read(file), before);
  }
};

TEST_F(Ownership, KeepsTheUsersFilesInTheOutputDirectory) {
  directory.write("a.claims", false_claim);
  const std::pair<std::string, std::string> files[] = {
      {"appendix.tex", "\\documentclass{article}\n"},
      {"summary.md", "# Verification summary\n\nMy own.\n"},
      {"report.html", "<!DOCTYPE html>\n<title>Verification report</title>"},
      {"report.json", R"({"format": 1, "rows": []})"},
      {"junit.xml", R"(<testsuites><testsuite name="s"><testcase/></testsuite></testsuites>)"},
      {"messages.txt", "a.c:1: error: \"x\" is undeclared\n"},
      {"results/a.json", "[1, 2]"},
      {"certificates/a.cert", "mine"},
      {"certificates/a.stale", "mine"},
      {"corpus/a.txt", "Call me Ishmael.\n"}};
  for (const auto& [file, text] : files) {
    directory.write(file, text);
    for (const char* command : {"certify", "fuzz"})
      expect_refused({command, "a.claims", "--out", "."}, file);
    fs::remove(directory.path() / file);
  }
}

TEST_F(Ownership, LeavesOtherFilesAloneAndReusesItsOwn) {
  const char* files[] = {".partial-notes", "contents/chapters.json", "results/table.json"};
  for (const char* file : files) directory.write(file, "mine");
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(certify(false_claim, {"--out", ".", "--json", "run.json"}).status, 1);
    EXPECT_EQ(run({"fuzz", "a.claims", "--out", "."}).status, 1);
    EXPECT_EQ(run({"report", "."}).status, 0);
  }
  for (const char* file : files) EXPECT_EQ(directory.read(file), "mine");
}

TEST_F(Ownership, AppliesToReport) {
  ASSERT_EQ(certify(false_claim).status, 1);
  directory.write("lemmacert-out/summary.md", "mine");
  expect_refused({"report"}, "lemmacert-out/summary.md");
}

TEST_F(Ownership, AppliesToTheJsonFileAndThroughALink) {
  directory.write("a.claims", false_claim);
  directory.write("paper.tex", "mine");
  fs::create_symlink("paper.tex", directory.path() / "link");
  for (const char* command : {"certify", "verify", "fuzz"}) {
    for (const char* file : {"paper.tex", "link"})
      expect_refused({command, "a.claims", "--json", file}, "paper.tex");
  }
  directory.write("empty", "");
  for (const char* file : {"empty", "/dev/null"})
    EXPECT_EQ(run({"certify", "a.claims", "--json", file}).status, 1);
}

TEST_F(Ownership, AppliesToAnEditedCopyOfACommandLineClaim) {
  const std::string copy =
      run({"certify", "--claim", "show 1 < 2", "--json", "-"}).claims()[0]["file"];
  directory.write(copy, "show 1 < 2 # My note.");
  expect_refused({"certify", "--claim", "show 1 < 2"}, copy);
}

TEST_F(Ownership, KeepsEveryLineOfACorpus) {
  std::string lines;
  for (int i = 2; i < 100; ++i) lines += "x = 1/" + std::to_string(i) + "\n";
  directory.write("a.claims", false_claim);
  directory.write("lemmacert-out/corpus/a.txt", lines);
  ASSERT_EQ(run({"fuzz", "a.claims"}).status, 1);
  EXPECT_EQ(directory.read("lemmacert-out/corpus/a.txt"), "x = 1\n" + lines);
}

}  // namespace
}  // namespace lemmacert
