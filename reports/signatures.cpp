#include "reports/signatures.h"

#include <fnmatch.h>

#include <algorithm>
#include <pugixml.hpp>
#include <ranges>
#include <string>

namespace lemmacert::reports {
namespace {

/// Whether `text` starts with `signature`, or is a truncation of it.
bool matches_prefix(std::string_view text, std::string_view signature) {
  return text.starts_with(signature) || signature.starts_with(text);
}

/// Git may have changed the line endings.
std::string_view trim_line_ends(std::string_view text) {
  return text.substr(0, text.find_last_not_of("\r\n") + 1);
}

bool is_message(const std::string& line) {
  constexpr const char* patterns[] = {"*:*[0-9]: error: \"*\" *", "*:*[0-9]: warning: \"*\" *"};
  constexpr std::string_view complaints[] = {"\" has ", "\" was not ", ", but was expected to be "};
  return std::ranges::any_of(
             patterns, [&](const char* each) { return fnmatch(each, line.c_str(), 0) == 0; }) &&
         std::ranges::any_of(complaints, [&](auto each) { return line.contains(each); });
}

}  // namespace

bool is_html_report(std::string_view text) {
  return text.starts_with("<!DOCTYPE html>") &&
         text.contains("<title>Verification report</title>") &&
         text.contains("Written by lemmacert.");
}

bool is_markdown_report(std::string_view text) {
  return text.starts_with("# Verification summary") && text.contains("\nWritten by lemmacert.") &&
         trim_line_ends(text).ends_with("is not a proof.");
}

// Each test case that was selected gives its file after "place: ".
bool is_junit_report(std::string_view text) {
  pugi::xml_document document;
  if (!document.load_buffer(text.data(), text.size())) return false;
  const pugi::xpath_node_set cases =
      document.select_nodes("/testsuites/testsuite[@name != 'Not selected']/testcase");
  return !cases.empty() && std::ranges::all_of(cases, [](const pugi::xpath_node& each) {
    return std::string_view(each.node().child_value("system-out")).contains("\nplace: ");
  });
}

bool is_messages_report(std::string_view text) {
  return std::ranges::all_of(trim_line_ends(text) | std::views::split('\n'),
                             [](auto line) { return is_message({std::from_range, line}); });
}

bool is_latex_report(std::string_view text) { return text.starts_with("% Written by lemmacert."); }

bool is_json_report(std::string_view text) {
  constexpr std::string_view signature = R"({"format":1,"claims":[)";
  const auto is_token = [](char c) { return !std::string_view(" \t\r\n").contains(c); };
  const std::string start(std::from_range,
                          text | std::views::filter(is_token) | std::views::take(signature.size()));
  return matches_prefix(start, signature);
}

bool is_certificate(std::string_view text) {
  return matches_prefix(text, "lemmacert certificate ");
}

}  // namespace lemmacert::reports
