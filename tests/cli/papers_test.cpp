#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <regex>
#include <set>
#include <string>

namespace lemmacert {
namespace {

/// The numbered statements that the `source` lines of a directory under papers/ name.
std::set<std::string> statements_named_in(const std::string& directory) {
  const std::regex statement(
      R"((proof of |proofs of )?((Lemma|Proposition|Corollary|Theorem|Conjecture) [A-C0-9]+(\.[0-9]+)?))");
  const std::filesystem::path papers = LEMMACERT_SOURCE_DIR "/papers";
  std::set<std::string> named;
  for (const auto& entry : std::filesystem::directory_iterator(papers / directory)) {
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("  source \"")) continue;
      for (std::sregex_iterator match(line.begin(), line.end(), statement), end; match != end;
           ++match) {
        // A step of a proof is no entry for the statement itself.
        if (!(*match)[1].matched) named.insert((*match)[2].str());
      }
    }
  }
  return named;
}

std::set<std::string> numbered(const std::string& kind,
                               std::initializer_list<const char*> numbers) {
  std::set<std::string> statements;
  for (const char* number : numbers) statements.insert(kind + " " + number);
  return statements;
}

TEST(Papers, HaveAnEntryForEachStatementOfGenovese) {
  auto expected = numbered("Lemma", {"1.1", "2.1", "2.2", "2.3", "2.4", "2.5", "2.6"});
  expected.merge(numbered("Theorem", {"1.2"}));
  expected.merge(numbered("Conjecture", {"1.3"}));
  EXPECT_EQ(statements_named_in("genovese"), expected);
}

TEST(Papers, HaveAnEntryForEachStatementOfDominguezAndMourrat) {
  auto expected =
      numbered("Lemma", {"2.1", "2.3", "2.4", "3.1", "3.3", "3.4", "3.5", "3.7", "3.13", "4.1",
                         "4.2", "4.3", "4.4", "4.5", "4.6", "4.7", "5.1", "A.1", "B.1",  "B.2",
                         "B.3", "C.1", "C.2", "C.4", "C.7", "C.8", "C.9", "C.10"});
  expected.merge(
      numbered("Proposition", {"3.6", "3.8", "3.12", "3.14", "A.2", "B.4", "C.3", "C.6"}));
  expected.merge(numbered("Corollary", {"2.2", "2.5", "C.5"}));
  expected.merge(numbered("Theorem", {"1.1", "1.2"}));
  expected.merge(numbered("Conjecture", {"1"}));
  EXPECT_EQ(statements_named_in("dominguez-mourrat"), expected);
}

}  // namespace
}  // namespace lemmacert
