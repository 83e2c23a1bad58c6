#include <cstdlib>
#include <fstream>

#include "tests/language/claims/support.h"

namespace lemmacert::language::test {
namespace {

namespace fs = std::filesystem;
using arith::Unsupported;

template <class Error = InputError>
std::string fault(const std::string& text) {
  return message_of<Error>([&] {
    for (const Claim& each : parse_claims(text, "a.claims")) {
      for (const VariableAssignment& pins : enumerate_cases(each))
        std::ignore = instantiate(each, pins);
    }
  });
}

template <class Error = InputError>
void expect_faults(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [clauses, message] : cases) {
    EXPECT_THAT(fault<Error>("claim \"c\" " + clauses), HasSubstr(message))
        << clauses.substr(0, 99);
  }
}

/// `let f1(x) = ...` up to fn, with each `f` in `body` standing for the one before.
std::string tower(const std::string& first, const std::string& body, int n) {
  std::string text = "let f0(x) = " + first;
  for (int i = 1; i <= n; ++i) {
    text += "\nlet f" + std::to_string(i) + "(x) = ";
    for (const char c : body) text += c == 'f' ? "f" + std::to_string(i - 1) : std::string(1, c);
  }
  return text + "\nshow f" + std::to_string(n) + "(2) == 0";
}

TEST(Diagnostics, ShowThePlace) {
  EXPECT_EQ(fault("\xEF\xBB\xBF"
                  "claim \"é\"\r\n\r\n\tfor β in [0, 1] show tnah(β) < 1\r\n"),
            "a.claims:3:23: error: unknown function `tnah`\n"
            " 3 |  for β in [0, 1] show tnah(β) < 1\n"
            "   |                       ^^^^\n"
            "help: did you mean `tanh`?");
  EXPECT_EQ(fault("claim \"c\" show (1 < 2\n\n"),
            "a.claims:1:22: error: expected `)`, found the end of the text\n"
            " 1 | claim \"c\" show (1 < 2\n"
            "   |                      ^");
}

TEST(Diagnostics, RefuseAnIntegerRangeThatLooksReal) {
  expect_faults(
      {{"for x in 0.0..1.0 show x^2 >= x", "write `[0.0, 1.0]`; for the integers write `0..1`"},
       {"for x in 0..pi/2 show x < 2",
        "write `[0, pi/2]`; for the integers write `0..floor(pi/2)`"},
       {"for x in -0.5..inf show x < 2", "`[-0.5, inf)`; for the integers write `ceil(-0.5)..inf`"},
       {"for x in 1e-3..1 show x < 2", "integers only"},
       {"let half(a) = a/2 let b = half(pi) for x in 0..b show x < 2", "integers only"},
       {"show sum(k; k in 1..2.5) == 3", "integers only"}});
  for (const char* endpoint : {"n/2", "1e3", "floor(10*pi) + 1", "n*pi", "2.5*n", "5/2"}) {
    EXPECT_NO_THROW(claim("for n in 1..9, k in 1.." + std::string(endpoint) + " show k > 0"))
        << endpoint;
  }
}

TEST(CanonicalText, KeepsAPointApartFromARange) {
  const auto get_text = [](const std::string& range) {
    return canonical_text(claim("for k in " + range + " show k > 0"));
  };
  EXPECT_THAT(get_text("1 + 0. .. 5 + 1"), HasSubstr("1 + 0. .. 5 + 1"));
  EXPECT_THAT(get_text("1 + 0 .. .5 + 1"), HasSubstr("1 + 0 .. .5 + 1"));
  EXPECT_THAT(get_text("1 + 0 .. 5 + 1"), HasSubstr("1 + 0..5 + 1"));
}

TEST(Diagnostics, AreShortAndSafeForATerminal) {
  const std::string right_to_left{'\xE2', '\x80', '\xAE'};  // U+202E
  const std::string message =
      fault("claim \"c\" note \"\x1B[2J\u009B" + right_to_left + "\" show \x07");
  EXPECT_THAT(message, HasSubstr("U+0007"));
  for (const char* control : {"\x1B", "\x07", "\u009B", right_to_left.c_str()}) {
    EXPECT_EQ(message.find(control), std::string::npos);
  }
  EXPECT_LT(fault("let a = " + repeated("1 + ", 9999) + repeated("z", 9999)).size(), 600U);
}

TEST(Diagnostics, NameTheCauseInPastedText) {
  EXPECT_THAT(fault(std::string("\xFF\xFEl\0e\0", 6)), HasSubstr("UTF-16"));
  EXPECT_THAT(fault(std::string("l\0e\0t\0", 6)), HasSubstr("UTF-16"));
  expect_faults({{"note \"caf\xE9\"", "1:20: error: byte 0xE9 is not valid UTF-8"},
                 {"note “a”", "curly quote"},
                 {"note \"a”", "curly quote"},
                 {"show 1 − 1 < 1", "Unicode minus"},
                 {"show\u00A01 < 2", "non-breaking space"},
                 {"show 1 ≤ 2", "write `<=`"},
                 {"\x1B[31m show true", "colour code"},
                 {"show 2**3 < 9", "`^`"},
                 {"show ln(2) < 1", "write `log`"},
                 {"show 0 < 0,5", "`0.5`"},
                 {"show min(1, 0,5) < 1", "one number or two"},
                 {"for x in {0,5, 1} show x < 2", "one number or two"},
                 {"show 1 ⩽ 2", "write `<=`"},
                 {"show 1 \\leq 2", "write `<=`"},
                 {"show 2⁻¹ < 1", "`x^(-1)`"},
                 {"for 𝑥 in [0, 1] show true", "plain letter"},
                 {"show （1） < 2", "write `(`"},
                 {"show 2x < 1", "`2*x`"},
                 {"show 1 < 2 => 2 < 3", "put the premise in an `assume`"},
                 {"for x > 0 show x > 0", "declared with its range"},
                 {"for x in [0, 1]: x < 2", "follows the word `show`"},
                 {"show 2 (1 + 1) < 5", "a product is written with `*`"},
                 {"show 1 = 1", "`==`"},
                 {"shwo 1 < 2", "did you mean `show`?"}});
}

TEST(Diagnostics, FaultsOfNamesAndForms) {
  expect_faults({{"for beta in [0, 1] show bta < 1", "did you mean `beta`?"},
                 {"let f(x) = f(x) show true", "cannot use itself"},
                 {"let f(x) = x show f(1, 2) < 1", "takes 1 argument, not 2"},
                 {"let f(x) = x show f < 1", "takes 1 argument, not 0"},
                 {"let f(x, x) = x show true", "declared twice"},
                 {"for x in [0, 1] for x in [0, 1] show true", "declared twice"},
                 {"for gamma in [0, 1] show gamma(1) < 2", "not a function"},
                 {"show sum(k; k in 1..2) < k", "unknown name `k`"},
                 {"show E[z; z ~ normal(0, 1)] < 1", "normal(m, sd = s)"},
                 {"show E[z; z ~ poison(1)] < 1", "did you mean `poisson`?"},
                 {"show sin(var = 1) < 1", "no argument named"},
                 {"show sum(k; k in [0, 1]) < 1", "sum(f; n in 1..N)"},
                 {"show min(t; t in (0, 1]) < 1", "closed range"},
                 {"show prod(1; k in 1..inf) < 1", "finite range"},
                 {"for x in [0, inf] show true", "must be open"},
                 {"show 1 < inf", "end of a range"},
                 {"let D(f, x) = diff(f, x) show true", "does not mention `x`"},
                 {"let a = 1 show diff(a, a) < 1", "not a variable"},
                 {"for x in [0, 1]", "no `show`"},
                 {"show true assume false", "before the first `show`"},
                 {"show true expect proven", "did you mean `proved`?"},
                 {"show true claim \"c\" show true", "the first is at a.claims:1:7"},
                 {"show true using \"d\"", "no claim in this run"},
                 {"show true using \"d\" claim \"d\" show true using \"c\"", "cycle"}});
}

TEST(Diagnostics, FaultsOfValues) {
  expect_faults({{"show [1, 2] < 3", "1:16: error: expected a number, found a vector"},
                 {"show 1 + 1", "expected a condition, found a number"},
                 {"show [1, 2][3] < 3", "the index 3 is not in 1..2"},
                 {"show E[G[2, 1]; G[i in 1..3, j in i+1..3] ~ spin(1)] < 1", "not in 3..3"},
                 {"show [1, 2] == [1, 2, 3]", "different indices"},
                 {"show psd([[1, 2]])", "not square"},
                 {"show root([a, a]; a in [0, 1])[1] < 1", "as many equations"},
                 {"for n in 3..2 show true", "empty"},
                 {"for n in 1..2 assume n > 2 show true", "empty"}});
}

TEST(Limits, RefuseInputPastThem) {
  expect_faults({{"show 1e999999999 > 0", "limit of 10000"},
                 {"show " + repeated("(", 100000), "nested deeper"},
                 {"show " + repeated("-", 100000), "nested deeper"},
                 {"show " + repeated("not ", 100000), "nested deeper"},
                 {"show " + repeated("2^", 100000), "nested deeper"},
                 {"show v" + repeated("[1]", 100000), "nested deeper"},
                 {std::string(9 << 20, ' '), "limit of 8 MiB"}});
  expect_faults<Unsupported>(
      {{"for q[1..10^9] in [0, 1] show true", "1e+09 terms"},
       {"show E[1; s[1..40] ~ spin(1/2)] > 0", "2^40 outcomes"},
       {"for s[1..40] in {0, 1} show true", "more cases"},
       {tower("x", "f(x)", 5000), "nested deeper"},
       {tower("x*x", "f(f(x))", 6), "an exact number"},
       {tower("[x]", "f(f(x))", 20), "more indices"},
       {"for mu in probabilities([0, 1]) show E[t; t ~ mu] <= integral(1; t ~ mu)",
        "all measures"}});
}

TEST(Limits, LongFlatInputLoads) {
  EXPECT_EQ(parse("x" + repeated(" + x", 99999)), 100000 * x);
  EXPECT_EQ(parse(repeated("0 + 1*(", 400) + "x" + repeated(")", 400)), x);
  std::string text;
  for (int i = 0; i < 2000; ++i) {
    text +=
        "let a = " + std::to_string(i) + " claim \"" + std::to_string(i) + "\" show a == 1999\n";
  }
  const std::vector<Claim> claims = parse_claims(text);
  EXPECT_EQ(claims.back().line, 2000);
  EXPECT_TRUE(instantiate(claims.back(), {}).shows.front().is_true());
}

TEST(Claims, KeepTheirDescription) {
  const std::vector<Claim> claims = parse_claims(R"(
    claim "a" source "\beta \"x\"" note "# n" show true expect refuted using "b"
    claim "b" show true  # The last.)");
  EXPECT_EQ(claims[0].source, "\\beta \"x\"");
  EXPECT_EQ(claims[0].note, "# n");
  EXPECT_EQ(claims[0].expect, Expectation::refuted);
  EXPECT_EQ(claims[0].lemmas.at(0)->id, "b");
}

TEST(CanonicalText, HoldsTheStatementAlone) {
  const Claim c = claim(R"(note "n" for x,q[1..2] in(0,1] let u=0 let v=f(x) assume x>=a # c
                           show (v+1)*2<E[z;z~normal(0,sd=x)] expect refuted hint split x=1)",
                        "let a=1 let unused=2 let f(t)=a*t let a=3");
  EXPECT_EQ(canonical_text(c),
            "let a = 3\nlet a_2 = 1\nlet f(t) = a_2*t\nclaim\n  for x, q[1..2] in (0, 1]\n"
            "  let v = f(x)\n  assume x >= a\n  show (v + 1)*2 < E[z; z ~ normal(0, sd = x)]\n");
}

TEST(CanonicalText, KeepsShadowedNamesApart) {
  for (const char* definitions :
       {"let g(t) = abs(t) let abs(t) = 7", "let abs(t) = 7 let g(t) = abs(t)",
        "let abs(t) = 5 let g(abs_2) = abs(abs_2) let abs(t) = 7"}) {
    const Claim c = claim("for abs_2 in [0, 1] show abs(1) + 10*g(1) < abs_2", definitions);
    std::string text = canonical_text(c);
    text.replace(text.find("claim"), 5, "claim \"c\"");
    EXPECT_EQ(instantiate(parse_claims(text).front(), {}).shows, instantiate(c, {}).shows) << text;
  }
}

class Files : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = fs::temp_directory_path() / "lemmacert-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    directory = pattern;
  }
  void TearDown() override { fs::remove_all(directory); }

  fs::path write(const std::string& name, const std::string& text) {
    fs::create_directories((directory / name).parent_path());
    std::ofstream(directory / name) << text;
    return directory / name;
  }
  static std::string load_fault(const fs::path& path) {
    return message_of<InputError>([&] { std::ignore = load_claims({&path, 1}); });
  }

  fs::path directory;
};

TEST_F(Files, ImportsAreRelativeAndFilesLoadOnce) {
  write("lib/base.claims", "let one = 1 claim \"base\" show true");
  const fs::path library = write("lib/more.claims", "import \"base.claims\" let two = 2*one");
  const fs::path main = write("a.claims", "import \"lib/more.claims\" claim \"a\" show two > one");
  const std::vector<Claim> claims = load_claims(std::vector{directory, main});
  ASSERT_EQ(claims.size(), 2U);
  EXPECT_EQ(claims[1].id, "base");
  EXPECT_TRUE(instantiate(claims[0], {}).shows.front().is_true());
  EXPECT_EQ(parse_expression("two + one", {}, {&library, 1}), Expr(3));
}

TEST_F(Files, APaperIsDescribedBesideItsClaims) {
  const fs::path path = write("a.claims", R"(
    claim "a" slip for plot, slip, paper in [0, 1] show plot < slip + paper
    paper "Title" "Citation"
    claim "b" for plot, slip, paper in [0, 1] show plot < slip + paper repairs "a", "c" special "some"
    unchecked "c" source "Theorem 1" note "why"
    let special = 2
    plot "p" show special*x show x^2 for x in [0, 1])");
  const Collection all = load_collection({&path, 1});
  check_repairs(all);
  ASSERT_EQ(all.claims.size(), 2U);
  EXPECT_TRUE(all.claims[0].slip);
  EXPECT_EQ(all.claims[0].paper.citation, "Citation");
  EXPECT_THAT(all.claims[1].repairs, ElementsAre("a", "c"));
  EXPECT_EQ(all.claims[1].special, "some");
  EXPECT_EQ(canonical_text(all.claims[0]), canonical_text(all.claims[1]));
  EXPECT_EQ(all.unchecked.at(0).note, "why");
  EXPECT_EQ(links_of(all.plots.at(0), {}, 1).at(0).left, parse("x^2"));

  const fs::path lost = write("b.claims", R"(claim "b" repairs "z" show true)");
  EXPECT_THAT(message_of<InputError>([&] { check_repairs(load_collection({&lost, 1})); }),
              HasSubstr("no claim in this run has the id `z`"));
  EXPECT_THAT(fault(R"(unchecked "u" source "s")"), HasSubstr("needs its reason"));
  EXPECT_THAT(fault(R"(paper "a" "b" paper "c" "d")"), HasSubstr("already has its `paper`"));
  EXPECT_THAT(fault(R"(plot "p" show x for x, y, z in [0, 1])"), HasSubstr("one or two"));
  EXPECT_THAT(fault(R"(claim "a" show true unchecked "a" note "n")"), HasSubstr("two claims"));
}

TEST_F(Files, FaultsAreNamed) {
  EXPECT_THAT(load_fault(directory), HasSubstr("no *.claims file"));
  EXPECT_THAT(load_fault(directory / "none.claims"), HasSubstr("No such file"));
  EXPECT_THAT(load_fault(write("a.claims", "import \"b.claims\"")), HasSubstr("there is no file"));
  EXPECT_THAT(load_fault(write("b.claims", "import \"./a.claims\"")),
              HasSubstr("b.claims -> a.claims -> b.claims"));
}

}  // namespace
}  // namespace lemmacert::language::test
