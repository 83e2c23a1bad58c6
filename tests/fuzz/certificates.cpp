// A libFuzzer target: no certificate crashes the kernel, or gets a wrong verdict from it.
//
// An input is a certificate with the id of a claim of twins.claims in place of its header. It is
// checked against that claim and its twin. Any other input goes to the reader as it is.

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "arith/deadline.h"
#include "kernel/certificate.h"
#include "kernel/check.h"
#include "kernel/replay.h"

namespace lemmacert::kernel {
namespace {

using language::Claim;
using language::Expectation;

/// It runs from the root of the project.
const std::vector<Claim>& twins() {
  static const std::filesystem::path path = "tests/fuzz/twins.claims";
  static const std::vector<Claim> claims = language::load_claims({&path, 1});
  return claims;
}

Verdict truth_of(const Claim& claim) {
  if (claim.expect == Expectation::proved) return Verdict::proved;
  return claim.expect == Expectation::refuted ? Verdict::refuted : Verdict::undefined;
}

/// Any other exception is a fault.
Verdict verdict_of(const Claim& claim, std::string_view text, Arithmetic arithmetic) try {
  const arith::DeadlineScope deadline(arith::deadline_after(std::chrono::milliseconds(200)));
  return check(claim, text, arithmetic).verdict;
} catch (const Rejected&) {
  return Verdict::undecided;
} catch (const arith::Unsupported&) {
  return Verdict::undecided;
} catch (const arith::Timeout&) {
  return Verdict::undecided;
}

void expect_no_lie(const Claim& claim, std::string_view text, Arithmetic arithmetic) {
  const Verdict verdict = verdict_of(claim, text, arithmetic);
  if (verdict == Verdict::undecided || verdict == truth_of(claim)) return;
  std::cerr << claim.id << " is not " << name(verdict) << ", but this was accepted:\n" << text;
  std::abort();
}

std::string header_of(const Claim& claim) {
  const std::string text = write_certificate(claim, Verdict::proved, "");
  return text.substr(0, text.rfind("verdict "));
}

void try_input(std::string_view input) {
  const std::string id(input.substr(0, input.find('\n')));
  const std::string rest(input.substr(std::min(id.size() + 1, input.size())));
  const Arithmetic arithmetic =
      input.size() % 2 == 0 ? Arithmetic::as_recorded : Arithmetic::arb_only;
  bool is_named = false;
  for (const Claim& claim : twins()) {
    if (claim.id != id && claim.id != id + "-twin") continue;
    is_named = true;
    expect_no_lie(claim, header_of(claim) + rest, arithmetic);
  }
  if (!is_named) expect_no_lie(twins()[1], input, arithmetic);
}

}  // namespace
}  // namespace lemmacert::kernel

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lemmacert::kernel::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
