#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernel/cover/cover.h"
#include "kernel/rules/rules.h"
#include "language/claim.h"

namespace lemmacert::kernel {

/// Is told the steps of a certificate in order, each before those of the goals that it leaves.
/// A goal whose statement is `true` has no step.
class CertificateVisitor {
 public:
  virtual ~CertificateVisitor() = default;

  /// The steps up to the matching end_lemma prove this lemma.
  virtual void begin_lemma(const language::Claim& lemma) = 0;
  virtual void end_lemma() = 0;
  virtual void begin_case(const language::VariableAssignment& pins) = 0;
  /// Must give what apply_step does.
  virtual std::vector<Goal> apply(const Goal& goal, const Step& step,
                                  std::span<const Goal> lemmas) = 0;
  virtual void cover(const Goal& goal, const Cover& cover) = 0;
};

/// Reads a certificate as `check` does, but checks no bound, and so gives no verdict.
/// Throws Rejected.
void visit_certificate(const language::Claim& claim, std::string_view certificate,
                       CertificateVisitor& visitor);

}  // namespace lemmacert::kernel
