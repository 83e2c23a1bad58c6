#include <gmock/gmock.h>

#include "tests/cli/program.h"

namespace lemmacert {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* true_claim = "claim \"true\" for x in [1/10, 3] show tanh(x) < x\n";
constexpr const char* false_claim = "claim \"false\" for x in [0, 2] show x < 2\n";
// True, by the irrationality of pi, and beyond every rule.
constexpr const char* open_claim = "claim \"open\" for n in 1..inf show sin(n) != 0\n";
constexpr const char* certificate = "lemmacert-out/certificates/true.cert";

TEST_F(Program, PrintsHelpAndVersion) {
  const Finished help = run({"--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("lemmacert certify lemma.claims"));
  EXPECT_THAT(run({"eval", "-h"}).out, HasSubstr("--digits"));
  EXPECT_THAT(run({"--version"}).out, testing::MatchesRegex("lemmacert [0-9.]+\n"));
}

TEST_F(Program, FuzzesWithoutLosingAProof) {
  ASSERT_EQ(certify(true_claim).status, 0);
  directory.write("a.claims", std::string(true_claim) + false_claim);
  const Finished fuzzed = run({"fuzz", "a.claims", "--seed", "0", "--runs", "500", "--json", "-"});
  EXPECT_EQ(fuzzed.status, 1);
  EXPECT_EQ(fuzzed.claims()[0]["verdict"], "tested");
  EXPECT_EQ(fuzzed.claims()[0]["sampling"]["seed"], 0);
  EXPECT_EQ(fuzzed.claims()[0]["sampling"]["samples"], 500);
  EXPECT_EQ(fuzzed.claims()[1]["witness"]["x"], "2");
  EXPECT_THAT(fuzzed.err, HasSubstr("fuzz a.claims --only false --seed 0 --runs 500"));
  EXPECT_EQ(directory.read("lemmacert-out/corpus/false.txt"), "x = 2\n");
  EXPECT_THAT(directory.read("lemmacert-out/results/true.json"), Not(HasSubstr("tested")));
  EXPECT_THAT(verify().out, HasSubstr("2 certificates replayed"));

  EXPECT_EQ(run({"fuzz", "a.claims", "--only", "true", "--runs", "500"}).status, 0);
  EXPECT_EQ(run({"fuzz", "a.claims", "--seed", "-1"}).status, 2);
  EXPECT_EQ(run({"fuzz", "a.claims", "--time", "1", "--runs", "5"}).status, 2);
}

TEST_F(Program, TestsAClaimAboutMeasures) {
  const Finished tested =
      certify("claim \"mean\" for mu in probabilities([0, 1]) show E[x; x ~ mu] < 2 expect tested");
  EXPECT_EQ(tested.status, 0);
  EXPECT_THAT(tested.out, HasSubstr("no counterexample in"));
  const Finished verified = verify();
  EXPECT_EQ(verified.status, 0);
  EXPECT_THAT(verified.out, HasSubstr("skipped"));
}

TEST_F(Program, RefusesBadUsage) {
  directory.write("a.claims", true_claim);
  directory.write("empty.claims", "");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{}, "Usage"},
      {{"prove"}, "not a command"},
      {{"certfy"}, "did you mean `certify`"},
      {{"a.claims"}, "lemmacert certify a.claims"},
      {{"certify"}, "name a claim file"},
      {{"certify", "a"}, "did you mean `a.claims`"},
      {{"certify", "for x in [0, 1] show x < 2"}, "--claim"},
      {{"certify", "a.claim"}, "did you mean `a.claims`"},
      {{"certify", "a.claims", "some-lemma"}, "put --only before it"},
      {{"certify", "--json", "empty.claims", "a.claims"}, "is a claim file"},
      {{"report"}, "run `certify` first"},
      {{"eval", "show 1 < 2"}, "certify --claim"},
      {{"certify", "-"}, "no claim"},
      {{"certify", "--claim", "let a = 1\nshow a < b"}, "<claim>:2:10: error"},
      {{"certify", "--claim", "show true let a = 1 show true"}, "a clause belongs in a claim"},
      {{"certify", "a.claims", "--timeot", "1"}, "did you mean `--timeout`"},
      {{"certify", "a.claims", "--out", "--verify"}, "--out needs a value"},
      {{"certify", "a.claims", "--out", "a", "--out", "b"}, "--out is given more than once"},
      {{"certify", "a.claims", "--verify=0"}, "--verify takes no value"},
      {{"sharpen", "a.claims"}, "needs --vary"},
      {{"completion", "csh"}, "bash, zsh or fish"},
      {{"init", "a.claims"}, "cannot write"},
      {{"eval", "1", "-", "2"}, "in quotes"},
      {{"certify", "absent.claims"}, "absent.claims"},
      {{"certify", "empty.claims"}, "no claim"},
      {{"certify", "a.claims", "--fast"}, "--fast"},
      {{"certify", "a.claims", "--timeout", "nan"}, "--timeout takes"},
      {{"certify", "a.claims", "--timeout", "-1"}, "--timeout takes"},
      {{"certify", "a.claims", "--threads", "0"}, "--threads takes"},
      {{"certify", "a.claims", "--only", "ture"}, "did you mean `true`"},
      {{"certify", "a.claims", "--out", "a.claims"}, "cannot create"},
      {{"eval", "1", "--digits", "2.5"}, "--digits takes"},
      {{"eval", "lgama(1)"}, "lgamma"}};
  for (const auto& [words, message] : cases) {
    const Finished result = run(words);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_EQ(result.out, "") << message;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST_F(Program, ExitsWithTheWorstOutcome) {
  EXPECT_EQ(certify(true_claim).status, 0);
  EXPECT_EQ(certify(std::string(false_claim) + "expect refuted").status, 0);
  EXPECT_EQ(certify(std::string(true_claim) + "expect tested").status, 0);
  EXPECT_EQ(certify(std::string(true_claim) + "expect refuted").status, 1);
  EXPECT_EQ(certify(open_claim, {"--timeout", "0.1"}).status, 3);
  EXPECT_EQ(
      certify(std::string(open_claim) + "claim \"f\" show 1 < 0", {"--timeout", "0.1"}).status, 1);
  EXPECT_EQ(certify("claim \"a\" show 1 <").status, 2);
}

TEST_F(Program, GivesStandardOutputToJsonAlone) {
  const Finished result =
      certify(std::string(false_claim) + true_claim, {"--json", "-", "--verify", "--threads", "3"});
  EXPECT_EQ(json::parse(result.out)["format"], 1);
  const json claims = result.claims();
  ASSERT_EQ(claims.size(), 2);
  EXPECT_EQ(claims[0]["verdict"], "refuted");
  EXPECT_EQ(claims[0]["witness"], json({{"x", "2"}}));
  EXPECT_EQ(claims[1]["id"], "true");
  EXPECT_EQ(claims[1]["replay"], "accepted");
  EXPECT_TRUE(claims[1]["seconds"].is_number());
  EXPECT_THAT(result.err, HasSubstr("UNEXPECTED: a.claims:1"));
  EXPECT_THAT(result.err, Not(HasSubstr("\x1b")));
  EXPECT_EQ(json::parse(directory.read("lemmacert-out/results/true.json"))["claims"][0], claims[1]);
}

TEST_F(Program, KeepsOtherResultsWhenOneClaimIsMalformed) {
  const Finished result =
      certify(std::string("claim \"empty\" for x in [0, 1] assume x > 2 show x < 0\n") + true_claim,
              {"--json", "-"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("a.claims:1:"));
  EXPECT_EQ(result.claims()[0]["verdict"], "undecided");
  EXPECT_EQ(result.claims()[1]["verdict"], "proved");
}

TEST_F(Program, ReportsAFailedWrite) {
  directory.write(std::string(certificate) + "/in-the-way", "");
  const Finished result = certify(true_claim);
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("cannot write"));
}

TEST_F(Program, VerifiesWhatItCertified) {
  const std::string claims = std::string(true_claim) + false_claim;
  ASSERT_EQ(certify(claims + "expect refuted").status, 0);
  ASSERT_EQ(certify(claims + "expect refuted", {"--only", "f*"}).status, 0);
  const Finished result = verify();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("2 certificates replayed"));
  directory.write("a.claims", claims);
  EXPECT_EQ(verify().status, 1);
}

TEST_F(Program, RejectsATruncatedCertificate) {
  ASSERT_EQ(certify(true_claim).status, 0);
  const std::string whole = directory.read(certificate);
  for (const std::size_t size : {std::size_t{0}, whole.size() / 2, whole.size() - 3}) {
    directory.write(certificate, whole.substr(0, size));
    const Finished result = verify();
    EXPECT_EQ(result.status, 1) << size;
    EXPECT_THAT(result.out, testing::ContainsRegex("rejected +true.*why: +[a-z]")) << size;
  }
}

TEST_F(Program, RejectsAMissingCertificate) {
  directory.write("a.claims", true_claim);
  const Finished result = verify();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr(std::string("no certificate at ") + certificate));
}

TEST_F(Program, RejectsTheCertificateOfAnEditedClaim) {
  ASSERT_EQ(certify(true_claim).status, 0);
  directory.write("a.claims", "# New layout.\nclaim \"true\"\n for x in [1/10,3]\n show tanh(x)<x");
  EXPECT_EQ(verify().status, 0);
  directory.write("a.claims", "claim \"true\" for x in [0, 3] show tanh(x) < x");
  const Finished result = verify();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, testing::ContainsRegex("rejected +true.*why: +.*(claim|statement)"));
}

TEST_F(Program, KeepsAGoodCertificateThroughATimeoutAndRetiresAStaleOne) {
  ASSERT_EQ(certify(true_claim).status, 0);
  certify(true_claim, {"--timeout", "1e-9"});
  EXPECT_EQ(verify().status, 0);
  EXPECT_EQ(certify("claim \"true\" for n in 1..inf show sin(n) != 0", {"--timeout", "0.1"}).status,
            3);
  EXPECT_FALSE(std::filesystem::exists(directory.path() / certificate));
}

TEST_F(Program, StoresOddIdsApartAndInsideTheDirectory) {
  const std::vector<std::string> ids = {"../../up",           "/root", "a b", "A B", "é", "..",
                                        std::string(300, 'x')};
  std::string claims;
  for (const std::string& id : ids) {
    claims += "claim \"" + id + "\" show " + std::to_string(claims.size()) + " > -pi\n";
  }
  EXPECT_EQ(certify(claims).status, 0);
  EXPECT_EQ(verify().status, 0);
  EXPECT_EQ(directory.count_files("lemmacert-out/certificates"), ids.size());
  EXPECT_EQ(directory.count_files("lemmacert-out/results"), ids.size());
}

TEST_F(Program, FindsClaimFilesBehindLinksAndInUpperCase) {
  directory.write("paper/z/a.claims", "claim \"direct\" show 1 < 2");
  directory.write("paper/D.CLAIMS", "claim \"upper\" show 1 < 2");
  directory.write("shared/b.claims", "claim \"linked\" show 2 < 1");
  for (const auto& [link, target] : {std::pair("paper/link", "../shared"),
                                     {"paper/duplicate", "z"},
                                     {"shared/cycle", "../paper"},
                                     {"paper/broken", "absent"}})
    std::filesystem::create_directory_symlink(target, directory.path() / link);
  const Finished result = run({"certify", "paper", "--json", "-"});
  EXPECT_EQ(result.status, 1) << result.err;
  std::vector<std::string> files;
  for (const json& claim : result.claims()) files.push_back(claim["file"]);
  EXPECT_THAT(files,
              testing::ElementsAre("paper/D.CLAIMS", "paper/link/b.claims", "paper/z/a.claims"));
}

TEST_F(Program, ReadsFilesSavedOnWindows) {
  EXPECT_EQ(certify("\xef\xbb\xbf# Comment\r\nclaim \"a\"\r\n  show pi > 3\r\n").status, 0);
}

TEST_F(Program, KeepsAClaimFromStandardInputForVerifyAndReport) {
  directory.write("half.claims", "let half = 1/2");
  directory.write("stdin", "import \"half.claims\"\nfor x in [0, 1] show x < half");
  const Finished typed = run({"certify", "-", "--claim", "show pi > 3", "--json", "-"});
  EXPECT_EQ(typed.status, 1);
  const json claim = typed.claims()[0];
  EXPECT_EQ(claim["line"], 2);
  EXPECT_THAT(run({"verify", claim["file"], "--only", claim["id"]}).out,
              HasSubstr("1 refuted; 1 certificate replayed"));
  EXPECT_EQ(run({"verify", "--claim", "show pi>3  # the same words"}).status, 0);
  EXPECT_THAT(run({"verify", "--claim", "show pi > 2"}).out, HasSubstr("run `certify` first"));

  EXPECT_EQ(run({"certify", "--claim", "show pi < 4"}).status, 0);
  EXPECT_EQ(run({"report"}).status, 0);
  EXPECT_EQ(json::parse(directory.read("lemmacert-out/report.json"))["claims"].size(), 3);
  EXPECT_THAT(run({"verify", "lemmacert-out"}).err, HasSubstr("name the claim files"));
  EXPECT_THAT(run({"list", "."}).err, HasSubstr("no claim"));
}

TEST_F(Program, ListsClaimsWithoutRunningThem) {
  directory.write("a.claims",
                  std::string(open_claim) + "unchecked \"far\" source \"Thm\" note \"n\"");
  EXPECT_EQ(run({"list", "a.claims"}).out,
            "open  expect proved  a.claims:1\nfar   unchecked      a.claims:2  Thm\n");
  EXPECT_EQ(run({"list", "a.claims", "--ids"}).out, "open\n");
  EXPECT_THAT(run({"list", "a.claims", "--statements"}).out, HasSubstr("show sin(n) != 0"));
  EXPECT_FALSE(exists(directory.path() / "lemmacert-out"));
}

TEST_F(Program, StartsADirectoryWithoutReplacingAFile) {
  directory.write("paper/.gitignore", "mine");
  std::filesystem::create_directory(directory.path() / "paper/claims");
  std::filesystem::create_symlink("../elsewhere", directory.path() / "paper/claims/example.claims");
  EXPECT_THAT(run({"init", "paper"}).out, HasSubstr("kept  paper/.gitignore"));
  EXPECT_EQ(directory.read("paper/.gitignore"), "mine");
  EXPECT_FALSE(exists(directory.path() / "paper/elsewhere"));
  EXPECT_THAT(directory.read("paper/.github/workflows/lemmas.yml"), HasSubstr("certify claims"));
}

TEST_F(Program, CompletesInBash) {
  directory.write("a.claims", std::string(true_claim) + false_claim);
  directory.write("a.txt", "");
  directory.write("script", run({"completion", "bash"}).out + R"(
    try() {
      COMP_WORDS=("$program" "$@") COMP_CWORD=$#
      _lemmacert "$program" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
      echo "${COMPREPLY[*]}"
    }
    try ce; try fuzz --ti; try verify a; try certify a.claims --only f; try completion z)");
  const std::string command =
      "cd '" + directory.path().string() + "' && program='" LEMMACERT_PROGRAM "' bash script >log";
  // NOLINTNEXTLINE(bugprone-command-processor): the test is of a shell script.
  ASSERT_EQ(std::system(command.c_str()), 0);
  EXPECT_EQ(directory.read("log"), "certify\n--timeout --time\na.claims\nfalse\nzsh\n");
}

TEST_F(Program, UsesColourOnlyOnATerminalThatAllowsIt) {
  EXPECT_THAT(certify(true_claim).out, Not(HasSubstr("\x1b")));
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0) GTEST_SKIP() << "needs pseudo-terminals, which a bare chroot lacks";
  close(terminal);
  const auto has_colour = [&](const std::string& environment) {
    const std::string command = "cd '" + directory.path().string() + "' && " + environment +
                                " script -qec \"'" LEMMACERT_PROGRAM
                                "' certify a.claims\" /dev/null </dev/null >log";
    // NOLINTNEXTLINE(bugprone-command-processor): the shell sets up the terminal.
    EXPECT_EQ(std::system(command.c_str()), 0);
    return directory.read("log").find("\x1b[32m") != std::string::npos;
  };
  EXPECT_TRUE(has_colour("TERM=xterm NO_COLOR="));
  EXPECT_FALSE(has_colour("TERM=xterm NO_COLOR=1"));
  EXPECT_FALSE(has_colour("TERM=dumb NO_COLOR="));
}

TEST_F(Program, Evaluates) {
  directory.write("a.claims", "let h(x) = x/3");
  EXPECT_EQ(run({"eval", "-pi", "--digits", "3"}).out, "[-3.15, -3.14]\n");
  EXPECT_EQ(run({"eval", "--digits=2", "--import", "a.claims", "-h(1)"}).out, "[-0.34, -0.33]\n");
  EXPECT_EQ(run({"eval", "pi < 22/7"}).out, "true\n");
  const Finished undefined = run({"eval", "log(-1)"});
  EXPECT_EQ(undefined.status, 3);
  EXPECT_EQ(undefined.out, "");
  EXPECT_THAT(undefined.err, HasSubstr("may be undefined"));
}

}  // namespace
}  // namespace lemmacert
