#pragma once

#include <string>
#include <string_view>

#include "kernel/result.h"
#include "language/claim.h"

namespace lemmacert::kernel {

/// The whole text of a certificate, from the lines of its body. The format is in
/// docs/certificates.md.
[[nodiscard]] std::string write_certificate(const language::Claim& claim, Verdict verdict,
                                            std::string_view body);

/// Reads a certificate line by line. Everything here throws Rejected for text that is not one.
class CertificateReader {
 public:
  /// Reads the header, which must be for this claim. The text must outlive this.
  CertificateReader(const language::Claim& claim, std::string_view text);

  [[nodiscard]] Verdict verdict() const { return verdict_; }
  [[nodiscard]] int line_number() const { return line_number_; }
  std::string_view next_line();
  /// If the next line is this word and a space, reads it and gives the rest.
  std::optional<std::string_view> take(std::string_view word);
  /// The body must be used up.
  void finish();

 private:
  std::string_view rest_;
  int line_number_ = 0;
  Verdict verdict_ = Verdict::undecided;
};

}  // namespace lemmacert::kernel
