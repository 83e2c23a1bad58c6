#pragma once

#include <string_view>

// Tell lemmacert's output from other files by content. They must accept what every released version
// wrote, so that its output directory can be reused.
namespace lemmacert::reports {

[[nodiscard]] bool is_html_report(std::string_view text);
[[nodiscard]] bool is_markdown_report(std::string_view text);
[[nodiscard]] bool is_junit_report(std::string_view text);
[[nodiscard]] bool is_messages_report(std::string_view text);
[[nodiscard]] bool is_latex_report(std::string_view text);
/// Also true of a stored result, and of a truncated file.
[[nodiscard]] bool is_json_report(std::string_view text);
/// Also true of a truncated certificate.
[[nodiscard]] bool is_certificate(std::string_view text);

}  // namespace lemmacert::reports
