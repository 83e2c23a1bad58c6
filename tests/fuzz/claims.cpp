// A libFuzzer target: any text is refused with a message, or read and written out as expressions.

#include <algorithm>
#include <cstdint>

#include "arith/deadline.h"
#include "language/claim.h"
#include "language/expr/print.h"
#include "language/instance.h"

namespace lemmacert::language {
namespace {

constexpr std::size_t cases_tried = 3;

void elaborate(const Claim& claim) {
  static_cast<void>(canonical_text(claim));
  std::vector<VariableAssignment> cases =
      ranges_over_measures(claim) ? enumerate_discrete_cases(claim, 2) : enumerate_cases(claim);
  cases.resize(std::min(cases.size(), cases_tried));
  for (const VariableAssignment& pins : cases) {
    const Instance instance = instantiate(claim, pins);
    for (std::size_t i = 0; i < instance.shows.size(); ++i) {
      static_cast<void>(to_short_text(instance.shows[i], 1000));
      static_cast<void>(links_of(claim, pins, i));
    }
  }
}

/// Whether the text was accepted. Any other exception is a fault.
bool accepts(std::string_view text) try {
  const arith::DeadlineScope deadline(arith::deadline_after(std::chrono::milliseconds(200)));
  for (const Claim& claim : parse_claims(text)) elaborate(claim);
  return true;
} catch (const InputError&) {
  return false;
} catch (const arith::Unsupported&) {
  return false;
} catch (const arith::Timeout&) {
  return false;
}

}  // namespace
}  // namespace lemmacert::language

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  // An import would open whatever file the fuzzer happened to name.
  if (text.find("import") == std::string_view::npos) lemmacert::language::accepts(text);
  return 0;
}
