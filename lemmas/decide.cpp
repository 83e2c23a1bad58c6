#include "lemmas/decide.h"

#include "arith/deadline.h"
#include "kernel/certificate.h"
#include "kernel/check.h"
#include "kernel/cover/box_evaluator_cache.h"
#include "lemmas/claim_search.h"
#include "lemmas/explain.h"

namespace lemmacert::lemmas {
namespace {

/// The kernel may take this long past the timeout, so that a proof found at the last moment is not
/// lost.
constexpr std::chrono::duration<double> grace{0.5};

}  // namespace

kernel::ClaimResult decide(const language::Claim& claim, std::chrono::duration<double> timeout) {
  const arith::DeadlineScope for_checking(arith::deadline_after(timeout + grace));
  const kernel::BoxEvaluatorCache memo;
  ClaimSearch search(claim);
  std::optional<Proposal> proposal;
  try {
    const arith::DeadlineScope for_searching(arith::deadline_after(timeout));
    proposal = search.run();
  } catch (const arith::Timeout&) {
    return explain(search.remainder(), true);
  }
  if (!proposal) return explain(search.remainder(), false);
  if (proposal->verdict == kernel::Verdict::proved && search.is_vacuous()) {
    throw error_at(claim, "no point meets this claim's ranges and assumptions");
  }
  return kernel::check(claim, kernel::write_certificate(claim, proposal->verdict, proposal->body),
                       kernel::Arithmetic::as_recorded);
}

}  // namespace lemmacert::lemmas
