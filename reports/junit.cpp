
#include <algorithm>
#include <pugixml.hpp>

#include "arith/format.h"
#include "reports/formats.h"
#include "reports/text.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

struct StringWriter : pugi::xml_writer {
  void write(const void* data, std::size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }
  std::string text;
};

void set(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = printable(text).c_str();
}

/// The element that marks a test case as not passed, or "". No verdict is not a pass.
std::string_view mark_of(const Entry* entry) {
  if (entry->unchecked) return "skipped";
  if (!entry->needs_attention()) return "";
  return entry->record.outcome() == Outcome::failed ? "failure" : "error";
}

std::string output_of(const Entry& entry) {
  const language::Claim& claim = entry.claim();
  std::string text = format_text("{}\n{}\n", entry.status(), entry.method());
  std::vector<kernel::NamedValue> facts = entry.evidence();
  facts.insert(facts.end(), {{"place", format_text("{}:{}", claim.file, claim.line)},
                             {"source", claim.source},
                             {"covers only", claim.special},
                             {"note", claim.note}});
  for (const auto& [heading, value] : facts) {
    if (!value.empty()) text += format_text("{}: {}\n", heading, value);
  }
  return printable_lines(text);
}

pugi::xml_node add_case(pugi::xml_node suite, const language::Claim& claim, double seconds) {
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "name", claim.id);
  set(node, "classname", claim.file);
  set(node, "time", format_text("{:.3f}", seconds));
  return node;
}

void add_entry(pugi::xml_node suite, const Entry& entry) {
  const language::Claim& claim = entry.claim();
  pugi::xml_node node = add_case(suite, claim, entry.record.seconds);
  if (const std::string mark(mark_of(&entry)); !mark.empty()) {
    set(node.append_child(mark.c_str()), "message",
        entry.unchecked ? claim.note : claim.id + " " + complaint(entry.record));
  }
  node.append_child("system-out").text() = output_of(entry).c_str();
}

/// Sets the attributes of `suite` from its test cases.
void summarize_suite(pugi::xml_node suite, std::string_view name, double seconds) {
  const auto count = [&](const char* path) { return suite.select_nodes(path).size(); };
  set(suite, "name", name);
  suite.append_attribute("tests") = count("testcase");
  suite.append_attribute("failures") = count("testcase/failure");
  suite.append_attribute("errors") = count("testcase/error");
  suite.append_attribute("skipped") = count("testcase/skipped");
  set(suite, "time", format_text("{:.3f}", seconds));
}

}  // namespace

std::string to_junit(const Outline& outline) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");
  pugi::xml_node suites = document.append_child("testsuites");
  for (const Section& section : outline.sections()) {
    const pugi::xml_node suite = suites.append_child("testsuite");
    double seconds = 0;
    for (const Entry* entry : section.entries) {
      add_entry(suite, *entry);
      seconds += entry->record.seconds;
    }
    summarize_suite(suite, section.paper.title, seconds);
  }
  if (!outline.get_left_out().empty()) {
    const pugi::xml_node suite = suites.append_child("testsuite");
    for (const language::Claim& claim : outline.get_left_out())
      set(add_case(suite, claim, 0).append_child("skipped"), "message", "not selected by --only");
    summarize_suite(suite, "Not selected", 0);
  }
  StringWriter writer;
  document.save(writer, "  ");
  return writer.text;
}

}  // namespace lemmacert::reports
