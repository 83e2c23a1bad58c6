// The public API, through the public headers alone.

#include <gmock/gmock.h>
#include <lemmacert/gtest.h>

#include <thread>

#include "tests/temporary_directory.h"

namespace lemmacert {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;
using tests::TemporaryDirectory;

constexpr const char* two_claims = R"(
claim "true" for x in [1/10, 3] show tanh(x) < x
claim "false" for x in [0, 2] show x < 2
unchecked "beyond" source "Theorem 1" note "It is about all groups.")";

template <class Thrown = InputError, class Call>
void expect_error(const Call& call, const std::string& part) {
  EXPECT_THAT([&] { static_cast<void>(call()); }, ThrowsMessage<Thrown>(HasSubstr(part)));
}

TEST(OneClaim, ACertificateHoldsForItsOwnClaimOnly) {
  const Claim claim = Claim::parse("for x in [0, 1] show exp(x) < 3");
  const Result proved = certify(claim, {.replay = true});
  EXPECT_EQ(proved.verdict, Verdict::proved);
  EXPECT_EQ(proved.replay, Replay::accepted);
  EXPECT_TRUE(verify(claim, proved.certificate).as_expected);

  for (const Result& result :
       {verify(Claim::parse("for x in [0, 1] show exp(x) < 2"), proved.certificate),
        verify(claim, ""), verify(claim, proved.certificate.substr(0, 90))}) {
    EXPECT_EQ(result.verdict, Verdict::undecided);
    EXPECT_EQ(result.replay, Replay::rejected);
    EXPECT_FALSE(result.as_expected);
  }
}

TEST(OneClaim, IsBuiltFromParts) {
  const Result result =
      certify(Claim::build({.id = R"(odd "\ id)",
                            .imports = {"@papers/genovese/definitions.claims"},
                            .lets = {"top = 1/2  # A comment ends with its part."},
                            .variables = {"x in [0, 1]"},
                            .assumptions = {"x <= top"},
                            .shows = {"T(0, 1) < 1", "x < top"}}));
  EXPECT_EQ(result.id, R"(odd "\ id)");
  EXPECT_EQ(result.verdict, Verdict::refuted);
  ASSERT_EQ(result.witness.size(), 1);
  EXPECT_EQ(result.witness[0].value, "1/2");
}

TEST(OneClaim, MayBeDecidedOnSeveralThreadsAtOnce) {
  const Claim claim = Claim::parse("for x in [0, inf) show exp(x) >= 1 + x");
  Result other;
  std::thread thread([&] { other = certify(claim, {.threads = 1}); });
  const Result own = certify(claim);
  thread.join();
  EXPECT_EQ(own.verdict, Verdict::proved);
  EXPECT_EQ(own.certificate, other.certificate);
}

TEST(Errors, SayWhatIsWrong) {
  const Claim claim = Claim::parse("show 1 < 2");
  expect_error([] { return Claims::parse("claim \"a\" show sinn(1) > 0", "a.claims"); },
               "a.claims:1:16");
  expect_error([] { return Claim::parse("show true claim \"b\" show false"); }, "another");
  expect_error([] { return Claims::load({"absent.claims"}); }, "absent.claims");
  expect_error([] { return Claims::parse(two_claims).at("fals"); }, "did you mean `false`");
  expect_error([&] { return Claims::of({claim, claim}); }, "two claims");
  expect_error([] { return certify(Claim::parse("for x in [0, 1] assume x > 2 show x < 0")); },
               "no point");
  expect_error([&] { return certify(claim, {.threads = -1}); }, "`threads`");
  expect_error([&] { return fuzz(claim, {.timeout = std::chrono::seconds(0)}); }, "`timeout`");
  expect_error([] { return enclose("1", {.digits = 0}); }, "`digits`");
  expect_error([] { return enclose("1 < 2"); }, "condition");

  const TemporaryDirectory directory;
  directory.write("file", "");
  expect_error<FileError>([&] { return certify(Claims::of({claim}), directory.path() / "file"); },
                          "cannot create");
  expect_error<FileError>([&] { return write_reports(directory.path()); }, directory.path());
}

TEST(Runs, StoreWhatVerifyAndTheReportsNeed) {
  const TemporaryDirectory directory;
  const Claims claims = Claims::parse(two_claims);
  std::string seen;
  const lemmacert::Run first =
      certify(claims, directory.path(),
              {.only = {"t*"}, .on_result = [&](const Result& r) { seen += r.id; }});
  EXPECT_TRUE(first.as_expected());
  EXPECT_EQ(seen, "true");
  EXPECT_TRUE(exists(first.results.at(0).certificate_file));
  EXPECT_EQ(verify(claims, directory.path()).results.at(1).replay, Replay::missing);

  EXPECT_FALSE(fuzz(claims, directory.path(), {.only = {"false"}}).as_expected());
  EXPECT_EQ(verify(claims, directory.path()).results.at(1).verdict, Verdict::refuted);
  EXPECT_THAT(directory.read(write_reports(directory.path())),
              AllOf(HasSubstr("refuted"), HasSubstr("all groups")));
}

TEST(Bundled, FilesAreThoseOfTheSources) {
  const Claims bundled = Claims::load({"@papers", "@papers/models/../genovese/"});
  const Claims sources = Claims::load({LEMMACERT_SOURCE_DIR "/papers"});
  ASSERT_EQ(bundled.size(), sources.size());
  for (const Claim& claim : sources)
    EXPECT_EQ(bundled.at(claim.id()).statement(), claim.statement());

  expect_error([] { return Claims::load({"@papers/model"}); }, "models");
  expect_error([] { return Claims::parse("import \"@papers/models/sbn.claims\""); },
               "did you mean `@papers/models/sbm.claims`");
  expect_error([] { return Claims::parse("import \"@papers/models\""); }, "sbm.claims");
  expect_error([] { return enclose("1", {.imports = {"@papers/../x"}}); }, "no such");
}

TEST(Enclose, RoundsItsDoublesOutward) {
  const Enclosure tenth = enclose("1/10");
  EXPECT_EQ(tenth.text, "[0.1, 0.1]");
  EXPECT_EQ(tenth.lo, 0x1.9999999999999p-4);
  EXPECT_EQ(tenth.hi, 0x1.999999999999ap-4);

  using Limits = std::numeric_limits<double>;
  EXPECT_EQ(enclose("exp(1000)").lo, Limits::max());
  EXPECT_EQ(enclose("-exp(-1000)").lo, -Limits::denorm_min());
  const Enclosure none = enclose("log(1 - pi)");
  EXPECT_EQ(none.status, Enclosure::Status::unknown);
  EXPECT_EQ(none.hi, Limits::infinity());
}

TEST(Assertions, FailWithTheWitness) {
  EXPECT_TRUE(is_proved("for x in [1/10, 10] show tanh(x) < x"));
  EXPECT_TRUE(survives_fuzzing("for x in [0, 1] show x < 2", {.seed = 7, .runs = 200}));
  for (const testing::AssertionResult& result :
       {is_proved("for x in [0, 1] show x < 1"), survives_fuzzing("for x in [0, 1] show x < 1")}) {
    EXPECT_FALSE(result);
    EXPECT_THAT(result.message(), HasSubstr("x = 1"));
  }
}

}  // namespace
}  // namespace lemmacert
