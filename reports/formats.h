#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "reports/report.h"

// The formats of docs/reports.md. Whatever the user wrote comes out as plain text in each.
namespace lemmacert::reports {

/// One page that needs no other file. Drawing its pictures takes a bounded time, and at most
/// `memory` bytes for each claim or plot.
[[nodiscard]] std::string to_html(const Outline& outline, std::ptrdiff_t memory = PTRDIFF_MAX / 2);

/// It holds no time, hash or method, so it changes only when a statement's fate does.
[[nodiscard]] std::string to_markdown(const Outline& outline);

[[nodiscard]] std::string to_junit(const Outline& outline);

/// A line `file:line: error: ...`, or `warning`, for each claim that needs attention.
[[nodiscard]] std::string to_messages(const Outline& outline);

/// A whole document, for pdflatex.
[[nodiscard]] std::string to_latex(const Outline& outline);

/// One entry as lines for a terminal, with the steps of its certificate.
[[nodiscard]] std::string to_explanation(const Entry& entry);

}  // namespace lemmacert::reports
