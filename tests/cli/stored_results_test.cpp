#include <gmock/gmock.h>

#include "tests/cli/program.h"

namespace lemmacert {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string true_a = "claim \"a\" for x in [0, 1] show x < 2\n";
const std::string false_a = "claim \"a\" for x in [0, 1] show x > 2\n";
const std::string true_b = "claim \"b\" show pi > 3\n";
constexpr const char* result_a = "lemmacert-out/results/a.json";
constexpr const char* certificate_a = "lemmacert-out/certificates/a.cert";

class StoredResults : public Program {
 protected:
  /// Checks that `explain` and every report give the claim "a" this status and no verdict.
  void expect_withheld(const std::string& status) {
    EXPECT_THAT(run({"explain", "a"}).out, StartsWith("a: " + status + "\n"));
    const Finished report = run({"report"});
    EXPECT_EQ(report.status, 0) << report.err;
    EXPECT_THAT(report.out, HasSubstr(status));
    const json claim = find_reported("a");
    EXPECT_EQ(claim["verdict"], "undecided");
    EXPECT_EQ(claim["stored"], status);
    for (const char* name :
         {"report.html", "summary.md", "junit.xml", "messages.txt", "appendix.tex"})
      EXPECT_THAT(directory.read(fs::path("lemmacert-out") / name), HasSubstr(status)) << name;
  }

  json find_reported(const std::string& id) {
    const json report = json::parse(directory.read("lemmacert-out/report.json"));
    for (const json& claim : report["claims"]) {
      if (claim["id"] == id) return claim;
    }
    return json::object();
  }

  void replace_text(const fs::path& file, const std::string& from, const std::string& to) {
    std::string text = directory.read(file);
    directory.write(file, text.replace(text.find(from), from.size(), to));
  }
};

TEST_F(StoredResults, AreStaleAfterAnEditAndARunOfAnotherClaim) {
  ASSERT_EQ(certify(true_a + true_b).status, 0);
  ASSERT_EQ(certify(false_a + true_b, {"--only", "b"}).status, 0);
  expect_withheld("stale");
  EXPECT_EQ(find_reported("b")["verdict"], "proved");
  fs::remove(directory.path() / "a.claims");
  expect_withheld("stale");
}

TEST_F(StoredResults, AreStaleAfterAnEditOfAnImportedDefinition) {
  directory.write("bound.txt", "let c = 2");
  ASSERT_EQ(certify("import \"bound.txt\" claim \"a\" show 1 < c").status, 0);
  directory.write("bound.txt", "let c = 0");
  expect_withheld("stale");
}

TEST_F(StoredResults, AreStaleFromAnotherWorkingDirectory) {
  directory.write("paper/a.claims", true_a);
  ASSERT_EQ(run({"certify", "paper", "--out", "paper/out"}).status, 0);
  fs::rename(directory.path() / "paper", directory.path() / "moved");
  EXPECT_THAT(run({"explain", "a", "--out", "moved/out"}).out, StartsWith("a: proved"));
  directory.write("moved/a.claims", false_a);
  EXPECT_THAT(run({"explain", "a", "--out", "moved/out"}).out, StartsWith("a: stale"));
}

TEST_F(StoredResults, AreStaleIfTheClaimIsCommentedOutOrMalformed) {
  directory.write("b.claims", true_b);
  ASSERT_EQ(certify(true_a).status, 0);
  for (const std::string& text : {true_a + "show (", "# " + true_a}) {
    directory.write("a.claims", text);
    expect_withheld("stale");
  }
  ASSERT_EQ(run({"certify", "."}).status, 0);
  ASSERT_EQ(run({"report"}).status, 0);
  EXPECT_TRUE(find_reported("a").empty());
}

TEST_F(StoredResults, FollowAClaimThroughChangesOfLayoutFileAndExpectation) {
  ASSERT_EQ(certify(true_a + true_b).status, 0);
  directory.write("a.claims", true_b);
  directory.write("c.claims", "# Moved.\nclaim \"a\" for x in [0,1]\nshow x<2 expect refuted");
  ASSERT_EQ(run({"certify", ".", "--only", "b"}).status, 0);
  ASSERT_EQ(run({"report"}).status, 0);
  const json claim = find_reported("a");
  EXPECT_EQ(claim["verdict"], "proved");
  EXPECT_EQ(claim["file"], "./c.claims");
  EXPECT_EQ(claim["expect"], "refuted");
}

TEST_F(StoredResults, AreDamagedIfTheVerdictIsEdited) {
  for (const std::string verdict : {"proved", "tested", "undefined"}) {
    ASSERT_EQ(certify(false_a).status, 1);
    replace_text(result_a, "refuted", verdict);
    expect_withheld("damaged");
  }
}

TEST_F(StoredResults, AreDamagedIfTheCertificateIsEditedOrDeleted) {
  ASSERT_EQ(certify(false_a).status, 1);
  replace_text(result_a, "refuted", "proved");
  replace_text(certificate_a, "refuted", "proved");
  expect_withheld("damaged");
  fs::remove(directory.path() / certificate_a);
  expect_withheld("damaged");
}

TEST_F(StoredResults, AreDamagedIfTheCertificateIsForAnotherStatement) {
  ASSERT_EQ(certify(true_a).status, 0);
  directory.write("a.claims", false_a);
  replace_text(result_a, "x < 2", "x > 2");
  expect_withheld("damaged");
}

TEST_F(StoredResults, AreRepairedByARerun) {
  for (const char* file : {result_a, certificate_a}) {
    ASSERT_EQ(certify(true_a).status, 0);
    directory.write(file, "garbage");
    EXPECT_THAT(run({"explain", "a"}).out, StartsWith("a: damaged"));
    ASSERT_EQ(certify(true_a).status, 0);
    EXPECT_THAT(run({"explain", "a"}).out, StartsWith("a: proved"));
  }
}

TEST_F(StoredResults, ListAClaimThatNeverRanInJunit) {
  ASSERT_EQ(certify(true_a + true_b, {"--only", "b"}).status, 0);
  EXPECT_THAT(directory.read("lemmacert-out/junit.xml"),
              AllOf(HasSubstr("<testcase name=\"a\""), HasSubstr("skipped=\"1\" time=\"0.000\""),
                    Not(HasSubstr("<error"))));
  expect_withheld("not run");
  EXPECT_THAT(directory.read("lemmacert-out/junit.xml"),
              AllOf(HasSubstr(R"(tests="2" failures="0" errors="1" skipped="0" time=")"),
                    HasSubstr("<error message=\"a was not run\"")));
}

}  // namespace
}  // namespace lemmacert
