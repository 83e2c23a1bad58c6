#include "tests/lemmas/metamorphic/outcomes.h"

namespace lemmacert::metamorphic {
namespace {

// Patterns that are too long for a line are clearer unbroken.
// clang-format off

/// The variable x is symbolic here, so that constant folding does not hide the elaborated form.
constexpr std::string_view at_one_point = "for x in [$X, $X] show ";

TEST(Metamorphic, SingletonSetAgreesWithDegenerateInterval) {
  expect_agreement("", {
      "for x in {$X} show $A $R $B@for x in [$X, $X] show $A $R $B@show at($A $R $B; x = $X)",
      "for x in {$X} show diff($A, x) $R $C@for x in [$X, $X] show diff($A, x) $R $C",
      "for x in {$X} show $A $R $C or $B > 0@for x in [$X, $X] show $A $R $C or $B > 0",
      "for x in {$X} show sum($T; t in 1..x) $R $C@for x in [$X, $X] show sum($T; t in 1..x) $R $C",
      "for x in {$X} show prod($T; t in x..1) $R $C@for x in [$X, $X] show prod($T; t in x..1) $R $C",
      "for x in {$X} show E[$T; t ~ bernoulli(x)] $R $C@for x in [$X, $X] show E[$T; t ~ bernoulli(x)] $R $C",
      "for x in {$X} show weighted(x, $A) $R $C@for x in [$X, $X] show weighted(x, $A) $R $C"},
      Agreement::same_verdict, 40);
}

TEST(Metamorphic, EnumeratedCasesAgreeWithSymbolicVariables) {
  expect_agreement("", {
      "for x in $M..1 show $A $R $B@for x in {$M, max($M, 0), 1} show $A $R $B"
          "@for x in -inf..inf assume $M <= x <= 1 show $A $R $B"
          "@for x in [$M, 1] assume floor(x) == x show $A $R $B",
      "for x in 0..1 assume $A $R $C for j in 1..x show j >= $M"
          "@for z in [0, 0], x in z..1 assume $A $R $C for j in 1..x show j >= $M",
      "for x in {0, 1}, y in [0, $A] assume x $R $C show y >= $M"
          "@for z in [0, 0], x in z..1, y in [0, $A] assume x $R $C show y >= $M",
      "for x in {$X}, j in $A..$C show $B $R j@for x in [$X, $X], j in $A..$C show $B $R j",
      "for x in {$X}, y in {$U} assume x $R $C show x < 3"
          "@for x in [$X, $X], y in [$U, $U] assume x $R $C show x < 3"},
      Agreement::same_truth, 40);
}

TEST(Metamorphic, ProofOnAnIntervalHoldsOnItsSubsets) {
  expect_agreement("", {
      "for x in [$M, 2] show $A $R $K@for x in $M..2 show $A $R $K",
      "for x in [$M, 2] assume $B > 0 show $A $R $K@for x in {$M, 3/2, 2} assume $B > 0 show $A $R $K"},
      Agreement::first_implies_others, 40);
}

TEST(Metamorphic, OrderOfClausesIsIrrelevant) {
  expect_agreement("", {
      "for x in [$M, 2], y in {$C, $K} show $A $R y@for y in {$K, $C}, x in [$M, 2] show $A $R y",
      "for x in $M..1, y in [0, 1] show $A + y $R $K@for y in [0, 1], x in $M..1 show y + $A $R $K",
      "for x in [$M, 1], y in (0, 1] show $A*y <= $K@for y in (0, 1], x in [$M, 1] show $K >= y*$A",
      "for x in {$X, $K} show $A $R $C show $B >= 0@for x in {$K, $X} show $B >= 0 show $A $R $C"},
      Agreement::same_truth, 25);
}

TEST(Metamorphic, OrderOfEntriesIsIrrelevant) {
  expect_agreement(at_one_point, {
      "[$A, $B] $Q [$C, $K]@[$B, $A] $Q [$K, $C]@[$C, $K] $Q [$A, $B]",
      "min($A, $B, $C) $R $K@min($C, $B, $A) $R $K",
      "max($T; t in {$U, $V}) $R $K@max($T; t in {$V, $U}) $R $K",
      "psd([[$A, $C], [$C, $B]])@psd([[$B, $C], [$C, $A]])",
      "pd([[$A, $C], [$K, $B]])@pd([[$A, $K], [$C, $B]])",
      "E[$T; t ~ discrete([$U, $V], [x, 1 - x])] $R $K@E[$T; t ~ discrete([$V, $U], [1 - x, x])] $R $K",
      "sum($T*s; s in 1..$C, t in $M..2) $R $K@sum($T*s; t in $M..2, s in 1..$C) $R $K",
      "E[$T + s; s ~ spin(1/2), t ~ bernoulli(x)] $R $K@E[$T + s; t ~ bernoulli(x), s ~ spin(1/2)] $R $K",
      "integral($T; t ~ dirac($V) - dirac($C)) $R $K@integral($T; t ~ -dirac($C) + dirac($V)) $R $K"},
      Agreement::same_verdict, 30);
}

TEST(Metamorphic, SpellingOfAnExpectationIsIrrelevant) {
  expect_agreement(at_one_point, {
      "E[$T; t ~ uniform(1, 2)] > $K + 1/7@E($T; t ~ uniform(1, 2)) > $K + 1/7"
          "@integral($T; t in [1, 2]) > $K + 1/7",
      "E[$T; t ~ bernoulli(x)] $R $K@E($T; t ~ bernoulli(x)) $R $K@E[$T; t ~ binomial(1, x)] $R $K"
          "@E[$T; t ~ discrete([0, 1], [1 - x, x])] $R $K@E[$T; t ~ (1 - x)*dirac(0) + x*dirac(1)] $R $K",
      "P[$T > $C; t ~ spin(x)] $R $K@P($T > $C; t ~ spin(x)) $R $K"
          "@E[if $T > $C then 1 else 0; t ~ spin(x)] $R $K",
      "E[t^2; t ~ normal($A, var = 4)] > $K + 9/2@E(t^2; t ~ normal($A, sd = 2)) > $K + 9/2"
          "@($A)^2 + 4 > $K + 9/2",
      "E[$T; t ~ normal($C, var = 0)] $R $K@E[$T; t ~ dirac($C)] $R $K@at($T; t = $C) $R $K"},
      Agreement::same_verdict, 25);
}

TEST(Metamorphic, BinderAgreesWithItsExpansion) {
  expect_agreement(at_one_point, {
      "sum($T; t in 0..1) $R $K@at($T; t = 0) + at($T; t = 1) $R $K"
          "@sum($T; t in x - $X..1) $R $K@sum([$T; t in 0..1][i]; i in 1..2) $R $K",
      "prod($T; t in 1..2) $R $K@at($T; t = 1)*at($T; t = 2) $R $K@prod($T; t in 1..2 + x - $X) $R $K",
      "sum($T; t in 1..0) $R $K@0 $R $K@sum($T; t in 1..x - $X) $R $K@prod($T; t in 1..0) - 1 $R $K",
      "min($T; t in {$C, $K}) $R $M@min(at($T; t = $C), at($T; t = $K)) $R $M",
      "max($T; t in $M..$M) $R $K@max($T; t in [$M, $M]) $R $K@max($T; t in {$M}) $R $K",
      "min($T; t in {$U}) $R $K@min($T; t in [$U, $U]) $R $K",
      "min($T; t in 1..0) $R $K@min($T; t in [1, 0]) $R $K",
      "exists t in 0..1: $T $R $K@at($T $R $K; t = 0) or at($T $R $K; t = 1)",
      "exists t in {$U}: $T $R $K@exists t in [$U, $U]: $T $R $K"},
      Agreement::same_verdict, 20);
}

TEST(Metamorphic, SpellingOfAConditionIsIrrelevant) {
  expect_agreement(at_one_point, {
      "[$A, $B] == [$C, $K]@not ([$A, $B] != [$C, $K])@abs($A - $C) + abs($B - $K) == 0"
          "@provided(defined($A + $B), $A == $C and $B == $K)",
      "$C < $A <= $B@$C < $A and $A <= $B@not ($C >= $A or $A > $B)",
      "(if $A $R $C then $B else $K) > 0@if $A $R $C then $B > 0 else $K > 0",
      "increasing($A, x)@diff($A, x) >= 0@decreasing(-$A, x)",
      "convex($A, x)@diff($A, x, 2) >= 0@concave(-$A, x)",
      "lipschitz($A, x, $K)@abs(diff($A, x)) <= $K",
      "psd([[$A]])@$A >= 0@psd([[$A, 0], [0, 1]])",
      "sqrt($A) $R $K@($A)^(1/2) $R $K",
      "factorial($A) > $K@gamma($A + 1) > $K",
      "binomial($A, 2) > $K@binomial($A, 2 + x - $X) > $K",
      "abs($A) $R $K@max($A, -$A) $R $K@sqrt(sqr($A)) $R $K"},
      Agreement::same_verdict, 20);
}

// clang-format on

}  // namespace
}  // namespace lemmacert::metamorphic
