#include <algorithm>

#include "arith/interval/simd/dispatch.h"
#include "kernel/replay.h"
#include "lemmas/decide.h"
#include "support/threads.h"
#include "tests/lemmas/oracle/draws.h"

namespace lemmacert::oracle {
namespace {

using kernel::ClaimResult;
using kernel::Verdict;

ClaimResult decide_on(int threads, const language::Claim& claim) {
  ClaimResult finding;
  support::with_threads(threads, [&] { finding = lemmas::decide(claim, search_time()); });
  return finding;
}

/// The claim at a point: true outside its domain, and undefined where an assumption is.
Expr meaning(const Domain& domain, const Expr& show) {
  return language::disjunction({negation(domain.condition), show});
}

void check_proved(const Domain& domain, const Expr& claim, const std::vector<Point>& points,
                  Tally& tally) {
  for (const Point& point : points) {
    const Reading reading = reference(claim, point);
    ASSERT_FALSE(reading.is_false()) << "proved, but false" << describe(point);
    ASSERT_FALSE(reading.is_undefined()) << "proved, but undefined" << describe(point);
    if (reading.is_true() && reference(domain.condition, point).is_true())
      ++tally["points confirmed"];
  }
}

void check_witness(const Expr& claim, const ClaimResult& finding, Tally& tally) {
  Point point;
  for (const auto& [name, value] : finding.witness) {
    point[language::symbol(name)] = substitute(parse(value), point);
  }
  const Reading reading = reference(claim, point);
  if (reading.status == Reading::Status::unsure) return;
  // Quadrature sees finitely many points, so it can miss the one where an integrand has no value.
  if (finding.verdict == Verdict::undefined && reading.is_known() && claim.has_binder()) return;
  EXPECT_TRUE(finding.verdict == Verdict::refuted ? reading.is_false() : reading.is_undefined())
      << name(finding.verdict) << describe(point) << ": " << finding.reason;
  ++tally["witnesses confirmed"];
}

/// Decides the claim again on two threads and one of the processor's other SIMD targets.
void check_repeatable(const language::Claim& claim, const ClaimResult& first, Generator& generator,
                      Tally& tally) {
  const int others = std::max(static_cast<int>(arith::widest_instruction_set()), 1);
  const arith::InstructionSetScope scope(
      static_cast<arith::InstructionSet>(generator.below(others)));
  const ClaimResult second = decide_on(2, claim);
  if (second.verdict == Verdict::undecided) return;
  EXPECT_EQ(first.certificate, second.certificate);
  ++tally["certificates repeated"];
}

void check_verdict(Generator& generator, Tally& tally) {
  const Domain domain = generator.domain();
  const std::string show = generator.statement(domain);
  const std::string text = "claim \"drawn\" " + domain.text + "show " + show;
  SCOPED_TRACE(text);
  const language::Claim claim = language::parse_claims(text)[0];
  const Expr whole = meaning(domain, parse(show));
  const auto points = [&] { return generator.points(domain, whole.has_binder() ? 6 : 60); };
  ClaimResult finding;
  try {
    finding = decide_on(1, claim);
  } catch (const language::InputError& error) {
    for (const Point& point : points()) {
      ASSERT_FALSE(reference(domain.condition, point).is_true()) << error.what() << describe(point);
    }
    ++tally["empty"];
    return;
  }
  ++tally[std::string(name(finding.verdict))];
  if (finding.verdict == Verdict::undecided) return;
  if (finding.verdict == Verdict::proved) {
    check_proved(domain, whole, points(), tally);
  } else {
    check_witness(whole, finding, tally);
  }
  EXPECT_EQ(kernel::replay(claim, finding.certificate).verdict, finding.verdict);
  ++tally["replayed"];
  if (generator.below(8) == 0) check_repeatable(claim, finding, generator, tally);
}

TEST(Oracle, VerdictsAgreeWithTheReference) { for_each_draw(300, check_verdict); }

/// The least value of f at these points of the domain, plus its error.
std::optional<Rational> least_value(const Expr& f, const Domain& domain,
                                    const std::vector<Point>& points) {
  std::optional<Rational> least;
  for (const Point& point : points) {
    if (!reference(domain.condition, point).is_true()) continue;
    const Reading reading = reference(f, point);
    const Rational upper = reading.value + reading.error;
    if (reading.is_known() && (!least || upper < *least)) least = upper;
  }
  return least;
}

/// Claims that a gap is at least c times a weight, with c just too large for a known point. A
/// weight that vanishes at an end or on the diagonal hides the failure very close to there.
void check_false_bound(Generator& generator, Tally& tally) {
  const Domain domain = generator.domain();
  const Expr show = parse(generator.statement(domain));
  if (!show.is(language::Kind::less) && !show.is(language::Kind::less_equal)) return;
  const Variable &first = domain.variables.front(), &last = domain.variables.back();
  const Expr end = first.range.lo.is(language::Kind::infinity) ? Expr(0) : first.range.lo;
  const Expr distance = first.symbol - (first.symbol == last.symbol ? end : last.symbol);
  const Expr weight = pow(call(language::Op::abs, distance), generator.below(4));
  const Expr gap = show[1] - show[0];
  const auto least =
      least_value(gap / weight, domain, generator.points(domain, gap.has_binder() ? 6 : 60));
  if (!least || least->bits() > 1000) return;
  const Rational unit = Rational(2).pow(-10 - generator.below(100));
  const Rational bound = ((*least / unit).floor() + 1) * unit;
  const std::string text = "claim \"false\" " + domain.text + "show (" + to_text(gap) + ")" +
                           " >= " + to_text(bound * weight);
  SCOPED_TRACE(text);
  const language::Claim claim = language::parse_claims(text)[0];
  const ClaimResult finding = decide_on(1, claim);
  ++tally[std::string(name(finding.verdict))];
  ASSERT_NE(finding.verdict, Verdict::proved);
  if (finding.verdict == Verdict::undecided) return;
  check_witness(meaning(domain, less_equal(bound * weight, gap)), finding, tally);
}

TEST(Oracle, BoundsJustPastATrueValueAreNeverProved) { for_each_draw(150, check_false_bound); }

}  // namespace
}  // namespace lemmacert::oracle
