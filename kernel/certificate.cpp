#include "kernel/certificate.h"

#include <algorithm>

#include "kernel/replay.h"

namespace lemmacert::kernel {
namespace {

constexpr std::string_view title = "lemmacert certificate";
constexpr std::string_view format = "1";
constexpr std::string_view last_line = "end of certificate";

std::string_view cut_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);  // Git may have changed the line endings.
  return line;
}

std::string quoted_claim(const language::Claim& claim) {
  const std::string statement = canonical_text(claim);
  std::string text;
  for (std::string_view rest = statement; !rest.empty();)
    text.append("> ").append(cut_line(rest)) += '\n';
  return text;
}

}  // namespace

std::string write_certificate(const language::Claim& claim, Verdict verdict,
                              std::string_view body) {
  std::string text;
  text.append(title).append(" ").append(format).append("\n").append(quoted_claim(claim));
  text.append("verdict ").append(name(verdict)).append("\n").append(body).append(last_line) += '\n';
  return text;
}

CertificateReader::CertificateReader(const language::Claim& claim, std::string_view text)
    : rest_(text) {
  const std::optional<std::string_view> version = take(title);
  if (!version)
    throw Rejected(title.starts_with(text) ? "the certificate is truncated"
                                           : "the file is not a certificate");
  if (!text.substr(0, text.find_last_not_of("\r\n") + 1).ends_with(last_line))
    throw Rejected("the certificate is truncated");
  if (*version != format)
    throw Rejected("the certificate has a format that this version cannot read");

  std::string stated;
  while (const std::optional<std::string_view> line = take(">"))
    stated.append("> ").append(*line) += '\n';
  if (stated != quoted_claim(claim))
    throw Rejected("the certificate is for another statement: the claim was edited");

  const std::optional<std::string_view> word = take("verdict");
  for (const Verdict verdict : {Verdict::proved, Verdict::refuted, Verdict::undefined}) {
    if (word == name(verdict)) verdict_ = verdict;
  }
  if (verdict_ == Verdict::undecided) throw Rejected("the certificate has no verdict");
}

std::string_view CertificateReader::next_line() {
  ++line_number_;
  const std::string_view line = cut_line(rest_);
  if (line == last_line || line.empty()) throw Rejected("the proof stops before it is complete");
  return line;
}

std::optional<std::string_view> CertificateReader::take(std::string_view word) {
  if (!rest_.starts_with(word) || !rest_.substr(word.size()).starts_with(' ')) return std::nullopt;
  return next_line().substr(word.size() + 1);
}

void CertificateReader::finish() {
  if (cut_line(rest_) != last_line || rest_.find_first_not_of("\r\n") != std::string_view::npos) {
    throw Rejected("there are steps after the proof is complete");
  }
}

}  // namespace lemmacert::kernel
