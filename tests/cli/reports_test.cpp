#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "tests/temporary_directory.h"

namespace lemmacert {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

// ODD stands for text that means something in each of the formats.
constexpr std::string_view odd = R"(<script>&]]>|%\input{x} é)";
constexpr const char* paper = R"claims(
paper "Title ODD" "Citation ODD β 漢"
let f(beta) = E[tanh(beta*z)^2; z ~ normal()]
claim "false ODD" source "Lemma ODD" note "Note ODD" expect refuted
  for x in [-1, 1] show sin(x) <= x
claim "mended" repairs "false ODD" special "Part ODD" for x in [1/2, 1] show sin(x) <= x
claim "step" slip for x, y in [0, 1] show x*y < 1/2
claim "forms" for n in 1..2, q[1..2] in {1/2} assume not n > 2 or n == 1 and true
  let g = if n > 1 then at(diff(t^3, t, 2); t = 1) else abs(-2)^2^1
  show sum(1/factorial(k); k in 0..n) * q[1]^2/2/n * -g < binomial(4, 2) + floor(f(1)) + sqrt(1e-3)
  show integral(u; u in [0, 1]) < max(u; u in [0, 1]) and exists j in 1..2: j == n
claim "near ODD" source "Lemma 9 ODD" variant expect refuted for x in [0, 1] show x < 1
claim "user" for y in [1/2, 1] show sin(y) <= 2*y using "mended"
unchecked "beyond ODD" source "Theorem ODD" note "Reason ODD"
plot "Plot ODD" show f(b) show if b < 1 then b else 1 for b in [0, 2]
plot "Saddle" show x*y for x, y in [-1, 1]
)claims";

constexpr const char* formats[] = {"report.html", "report.json",  "summary.md",
                                   "junit.xml",   "messages.txt", "appendix.tex"};

class Reports : public testing::Test {
 protected:
  void SetUp() override {
    std::string text = paper;
    for (std::size_t at = 0; (at = text.find("ODD")) != std::string::npos;)
      text.replace(at, 3, odd);
    directory.write("a.claims", text);
    ASSERT_EQ(lemmacert("certify a.claims --out out"), 1) << output();
  }

  /// The exit status of a command in the scratch directory.
  int shell(const std::string& command) {
    const std::string line =
        "cd '" + directory.path().string() + "' && (" + command + ") >log 2>&1";
    // NOLINTNEXTLINE(bugprone-command-processor): the commands use shell syntax.
    const int status = std::system(line.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  int lemmacert(const std::string& words) { return shell("'" LEMMACERT_PROGRAM "' " + words); }
  /// A test is skipped if its tool is missing, except in `make check-reports`.
  bool has(const std::string& program) {
    return std::getenv("LEMMACERT_ALL_TOOLS") != nullptr || shell("command -v " + program) == 0;
  }
  /// Prints page.html as its scripts leave it.
  int browse() {
    return shell(
        "chromium --headless $([ $(id -u) = 0 ] && echo --no-sandbox) --disable-gpu --no-first-run "
        "--disable-quic --disable-background-networking --disable-component-update --disable-sync "
        "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile "
        "--dump-dom \"file://$PWD/page.html\"");
  }
  std::string output() { return directory.read("log"); }
  std::string read(const std::string& name) { return directory.read("out/" + name); }

  tests::TemporaryDirectory directory;
};

TEST_F(Reports, KeepTheKindsOfStatementApart) {
  EXPECT_THAT(output(), EndsWith("report: out/report.html\n"));
  EXPECT_THAT(
      read("summary.md"),
      AllOf(
          HasSubstr(
              "| proved | proved in part | refuted | refuted step | unchecked | refuted variant |"),
          HasSubstr("| 2 | 1 | 1 | 1 | 1 | 1 |"), HasSubstr("5 of 6 claims as expected"),
          HasSubstr("| mended (proved in part) |"), HasSubstr("### Slips in proofs")));
  EXPECT_THAT(read("junit.xml"), HasSubstr(R"(tests="7" failures="1" errors="0" skipped="1")"));
  EXPECT_THAT(read("messages.txt"), testing::MatchesRegex("a.claims:7: error: \"step\" [^\n]*\n"));
}

TEST_F(Reports, ShowTheUsersTextAsPlainText) {
  const std::string page = read("report.html");
  EXPECT_THAT(page, HasSubstr(R"(Note &lt;script&gt;&amp;]]&gt;|%\input{x} é)"));
  EXPECT_THAT(read("junit.xml"), HasSubstr(R"(Note &lt;script&gt;&amp;]]&gt;|%\input{x} é)"));
  EXPECT_THAT(read("summary.md"), HasSubstr(R"(Lemma \<script\>\&\]\]\>\|%\\input{x} é)"));
  EXPECT_THAT(read("report.json"), HasSubstr(R"(Note <script>&]]>|%\\input{x} \u00e9)"));
  EXPECT_THAT(read("appendix.tex"),
              AllOf(HasSubstr(R"(\&]]\textgreater{}\textbar{}\%\textbackslash{}input\{x\})"),
                    Not(HasSubstr("\\input"))));
  for (const char* name : {"report.html", "junit.xml", "summary.md", "appendix.tex"}) {
    EXPECT_THAT(read(name), Not(HasSubstr("<script>&"))) << name;
  }
}

TEST_F(Reports, TypesetAndDrawWhatWasParsed) {
  EXPECT_THAT(read("appendix.tex"),
              HasSubstr(R"(\frac{{\left(\sum _{k=0}^{n}\frac{1}{k!}\right)}\cdot q_{1}{}^{2}{}})"
                        R"({2\cdot n}\cdot {\left(-g\right)}<)"));
  EXPECT_THAT(read("report.html"),
              AllOf(HasSubstr("<mi>β</mi>"), HasSubstr("<circle class=\"witness\""),
                    HasSubstr("<path class=\"witness\""), Not(HasSubstr("is not drawn")),
                    HasSubstr("Least sampled margin: -0.159, near x = -1.")));
}

TEST_F(Reports, AreRebuiltFromStoredResultsAlone) {
  ASSERT_EQ(shell("cp -r out before && rm a.claims out/*.*"), 0);
  ASSERT_EQ(lemmacert("report out"), 0) << output();
  for (const char* name : {"report.json", "summary.md", "messages.txt", "appendix.tex"}) {
    EXPECT_EQ(read(name), directory.read(std::string("before/") + name)) << name;
  }
  for (const char* name : formats) EXPECT_NE(read(name), "") << name;
  EXPECT_THAT(read("report.html"),
              AllOf(HasSubstr("Saddle (sampled)"), HasSubstr("verify a.claims")));

  ASSERT_EQ(shell("rm out/certificates/*"), 0);
  ASSERT_EQ(lemmacert("report out"), 0) << output();
  EXPECT_THAT(read("appendix.tex"), HasSubstr("the certificate is gone"));

  directory.write("out/results/step.json", R"({"format": 1, "claims": [{"id": 3}]})");
  EXPECT_EQ(lemmacert("report out"), 2);
  EXPECT_THAT(output(), HasSubstr("step.json is damaged"));
  EXPECT_EQ(lemmacert("report absent"), 2);
}

TEST_F(Reports, SayWhatARunLeftOut) {
  ASSERT_EQ(lemmacert("fuzz a.claims --out out --only mended --runs 200"), 0) << output();
  EXPECT_THAT(read("report.html"),
              AllOf(HasSubstr("Left out: 5 claims"), HasSubstr("class=\"bar\"")));
  ASSERT_EQ(lemmacert("report out"), 0);
  EXPECT_THAT(read("summary.md"), HasSubstr("5 of 6 claims as expected"));
}

TEST_F(Reports, DrawTheSubdivisionOfAStoredCertificate) {
  directory.write("b.claims", R"(claim "b" for x, y in [1, 5]
    show log(x + y) < sqrt(x*y) + sin(x*y)/3 show x*y > 1/2)");
  ASSERT_EQ(lemmacert("certify b.claims --out out"), 0);
  ASSERT_EQ(lemmacert("report out"), 0);
  // The first cut halves the frame one way or the other.
  EXPECT_THAT(read("report.html"), testing::AnyOf(HasSubstr("M201.0 208.0L201.0 18.0"),
                                                  HasSubstr("M56.0 113.0L346.0 113.0")));
  directory.write("out/certificates/b.cert", "damaged");
  ASSERT_EQ(lemmacert("report out"), 0);
  EXPECT_THAT(read("report.html"), Not(HasSubstr("class=\"cuts\"")));
}

TEST_F(Reports, KeepToTheMemoryLimit) {
  directory.write("b.claims", R"claims(claim "b" show pi > 3
    plot "Long" show diff(exp(sin(x)*tanh(x)), x, 30) for x in [0, 1])claims");
  for (const char* command : {"certify b.claims --out out --memory 1", "report out --memory 1"}) {
    ASSERT_EQ(lemmacert(command), 0) << output();
    EXPECT_TRUE(read("report.html").contains("Long is not drawn: out of memory")) << command;
  }
}

TEST_F(Reports, EncloseTheLeastMargin) {
  directory.write("b.claims", R"claims(
    claim "inside" for x in [0, 3] show exp(x) > 2*x
    claim "evident" for x in [-1, 1] show 0 < exp(x) < 9
    claim "well" for x in [0, 1] show 1 > exp(-1e8*(x - 0.3137)^2)*9/10
    claim "assumed" for x, y in [0, 2] assume x + y >= 1 show x^2 + y^2 > 1/4
    claim "cases" for n in 1..3, x in [0, 1] show (n - 2)^2 + x + 1/8 > 0
    claim "mean" for s in [1, 2] show E[cos(z); z ~ normal(0, var = s)] > 0
    claim "contact" for x in [-1, 2] show exp(x) >= 1 + x
    claim "open" for x in (0, 1] show sin(x) < x
    claim "either" for x in [0, 1] show x < 3/4 or x > 1/4)claims");
  ASSERT_EQ(lemmacert("certify b.claims --out out"), 0) << output();
  const nlohmann::json claims = nlohmann::json::parse(read("report.json"))["claims"];
  const double least[] = {2 - 2 * std::log(2), std::exp(-1), 0.1, 0.25, 0.125, std::exp(-1)};
  for (std::size_t i = 0; i < std::size(least); ++i) {
    const auto range = nlohmann::json::parse(claims[i]["least_margin"].value("range", ""));
    EXPECT_LE(range[0], least[i]) << claims[i];
    EXPECT_GE(range[1], least[i]) << claims[i];
    EXPECT_LT(range[1].get<double>(), 1.03 * range[0].get<double>()) << claims[i];
  }
  EXPECT_EQ(claims[6]["least_margin"].dump(), R"({"at":{"x":"0"},"range":"[0, 0]"})");
  EXPECT_EQ(claims[7]["least_margin"].dump(), R"({"at":{},"limit":{"x":"0"},"range":"[0, 0]"})");
  EXPECT_FALSE(claims[8].contains("least_margin"));
}

TEST_F(Reports, ExplainAStoredProofWithItsLemmas) {
  directory.write("b.claims", R"(claim "lemma" for x in [0, inf) show exp(x) >= 1 + x
    claim "b" for y in [0, inf) show exp(y + sin(y)^2) >= 1 + (y + sin(y)^2) using "lemma")");
  ASSERT_EQ(lemmacert("certify b.claims --only b --out out"), 0) << output();
  ASSERT_EQ(shell("rm b.claims"), 0);
  ASSERT_EQ(lemmacert("explain b --out out"), 0) << output();
  EXPECT_THAT(output(), AllOf(testing::StartsWith("b: proved"), HasSubstr("equal at y = 0"),
                              HasSubstr("The lemma \"lemma\" is proved first"),
                              HasSubstr("Apply the lemma")));
  ASSERT_EQ(lemmacert("explain 'false*' --out out"), 0) << output();
  EXPECT_THAT(output(), HasSubstr("witness:"));
  EXPECT_EQ(lemmacert("explain mendid --out out"), 2);
  EXPECT_THAT(output(), HasSubstr("mended"));
}

TEST_F(Reports, GiveTheCertificatesHash) {
  if (!has("sha256sum")) GTEST_SKIP() << "needs sha256sum";
  ASSERT_EQ(shell("sha256sum out/certificates/mended.cert"), 0);
  EXPECT_THAT(read("report.html"), HasSubstr(output().substr(0, 64)));
}

TEST_F(Reports, HaveAnAppendixThatCompiles) {
  if (!has("pdflatex")) GTEST_SKIP() << "needs pdflatex";
  EXPECT_EQ(shell("pdflatex -interaction=nonstopmode -halt-on-error out/appendix.tex"), 0)
      << output();
}

TEST_F(Reports, HaveWellFormedXml) {
  if (!has("xmllint")) GTEST_SKIP() << "needs xmllint";
  EXPECT_EQ(shell("xmllint --noout ${JUNIT_XSD:+--schema \"$JUNIT_XSD\"} out/junit.xml"), 0)
      << output();
}

TEST_F(Reports, MeetTheJsonSchema) {
  if (!has("jsonschema")) GTEST_SKIP() << "needs jsonschema";
  EXPECT_EQ(
      shell("jsonschema -i out/report.json '" LEMMACERT_SOURCE_DIR "/docs/report.schema.json'"), 0)
      << output();
}

TEST_F(Reports, FilterInABrowser) {
  if (!has("chromium")) GTEST_SKIP() << "needs chromium";
  directory.write("page.html", read("report.html") + R"js(<script>
    const visible = () => document.querySelectorAll("details:not([hidden])").length;
    const counts = [visible()];
    words.value = "note <SCRIPT>";
    words.dispatchEvent(new Event("input", {bubbles: true}));
    counts.push(visible());
    document.querySelector("button[data-status='proved in part']").click();
    counts.push(document.querySelector("details:not([hidden]) code").textContent);
    document.querySelector(".overview a").click();
    counts.push(visible(), document.querySelector("details[open] code").textContent);
    document.title = counts.join(" ");</script>)js");
  ASSERT_EQ(browse(), 0);
  EXPECT_THAT(output(), HasSubstr("<title>7 1 mended 7 step</title>"));
}

TEST_F(Reports, UnpackOnlyWhatIsOpenedOfALargeReport) {
  if (!has("chromium")) GTEST_SKIP() << "needs chromium";
  std::string claims;
  for (int i = 0; i < 501; ++i) claims += "claim \"" + std::to_string(i) + "\" show pi > 3\n";
  directory.write("b.claims", claims);
  ASSERT_EQ(lemmacert("certify b.claims --out out"), 0);
  directory.write("page.html", read("report.html") + R"js(<script>
    const before = document.querySelectorAll("math").length;
    c7.dispatchEvent(new Event("toggle"));
    document.title = `${before} ${document.querySelectorAll("math").length}`;</script>)js");
  ASSERT_EQ(browse(), 0);
  EXPECT_THAT(output(), HasSubstr("<title>0 1</title>"));
}

}  // namespace
}  // namespace lemmacert
