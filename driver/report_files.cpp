#include "driver/report_files.h"

#include <map>
#include <set>

#include "driver/annotations.h"
#include "driver/listing.h"
#include "driver/ownership.h"
#include "language/claim_files.h"
#include "language/syntax/bundled.h"
#include "reports/formats.h"
#include "reports/json.h"
#include "reports/signatures.h"
#include "support/resource_limits.h"

namespace lemmacert::driver {
namespace {

namespace fs = std::filesystem;
using language::Claim;
using reports::Entry;
using reports::Outline;
using reports::Report;

Entry entry_of(const Claim& claim, bool unchecked) {
  Entry entry;
  entry.record.claim = claim;
  entry.unchecked = unchecked;
  return entry;
}

struct ReportFile {
  std::string_view name;
  bool (*signature)(std::string_view);
  std::string (*render)(const Report&, const Outline&, std::ptrdiff_t memory);
};

template <std::string (*format)(const Outline&)>
std::string render_outline(const Report& /*report*/, const Outline& outline,
                           std::ptrdiff_t /*memory*/) {
  return format(outline);
}

constexpr std::string_view page_name = "report.html";
constexpr ReportFile report_files[] = {
    {"report.json", reports::is_json_report,
     [](const Report& report, const Outline&, std::ptrdiff_t) { return reports::to_json(report); }},
    {"summary.md", reports::is_markdown_report, render_outline<reports::to_markdown>},
    {"junit.xml", reports::is_junit_report, render_outline<reports::to_junit>},
    {"messages.txt", reports::is_messages_report, render_outline<reports::to_messages>},
    {"appendix.tex", reports::is_latex_report, render_outline<reports::to_latex>},
    {page_name, reports::is_html_report,
     [](const Report&, const Outline& outline, std::ptrdiff_t memory) {
       return reports::to_html(outline, memory);
     }}};

void require_replaceable_reports(const Store& store) {
  for (const ReportFile& file : report_files)
    require_replaceable(store.get_directory() / file.name, file.signature);
}

/// Replacing a file makes some file systems wait for the disk, which a report is not worth.
void write_afresh(const fs::path& path, std::string_view text) {
  std::error_code reported_by_the_write;
  fs::remove(path, reported_by_the_write);
  support::write_file(path, text);
}

/// `file` relative to the output directory, or "" unless it is a regular file. A link to a file is
/// not resolved, since imports are relative to the link.
std::string get_relative_path(const fs::path& file, const Store& store) {
  std::error_code error;
  if (language::syntax::is_bundled(file) || !fs::is_regular_file(file, error)) return "";
  const fs::path directory =
      fs::relative(fs::absolute(file).parent_path(), store.get_directory(), error);
  return error ? "" : (directory / file.filename()).string();
}

void save_contents(const language::Collection& collection, std::span<const fs::path> paths,
                   const ReplayCommand& command, const Store& store) {
  std::map<std::string_view, reports::Contents> files;
  for (const Claim& claim : collection.claims) {
    files[claim.file].report.entries.emplace_back(entry_of(claim, false)).replay_command =
        command(claim);
    files[claim.file].statement_hashes[claim.id] = hash_statement(claim);
  }
  for (const Claim& statement : collection.unchecked) {
    files[statement.file].report.entries.push_back(entry_of(statement, true));
  }
  for (const Claim& plot : collection.plots) files[plot.file].report.plots.push_back(plot);
  std::set<fs::path> saved;
  for (auto& [file, contents] : files) {
    contents.path = get_relative_path(file, store);
    store.save_contents(file, reports::contents_json(contents));
    saved.insert(store.get_contents_path(file));
  }
  // A file of the run that has no statement any more loses its list.
  for (const fs::path& path : paths) {
    for (const fs::path& file : language::find_claim_files(path)) {
      std::error_code absent;
      const fs::path list = store.get_contents_path(file);
      if (!saved.contains(list)) fs::remove(list, absent);
    }
  }
}

}  // namespace

void prepare_output(const language::Collection& collection, std::span<const fs::path> paths,
                    const ReplayCommand& command, const Store& store) {
  require_replaceable_reports(store);
  for (const Claim& claim : collection.claims) require_replaceable_claim_files(claim.id, store);
  store.create();
  save_contents(collection, paths, command, store);
}

Report report_of(const language::Collection& collection, std::span<const reports::Record> records,
                 const ReplayCommand& command) {
  Report report;
  std::set<std::string_view> selected;
  for (const reports::Record& record : records) {
    selected.insert(record.claim.id);
    report.entries.push_back({record, command(record.claim)});
  }
  for (const Claim& claim : collection.claims) {
    if (!selected.contains(claim.id)) report.left_out.push_back(claim);
  }
  if (!report.left_out.empty()) return report;
  for (const Claim& statement : collection.unchecked) {
    report.entries.push_back(entry_of(statement, true));
  }
  report.plots = collection.plots;
  return report;
}

fs::path write_reports(Report report, const Store& store, long megabytes) {
  require_replaceable_reports(store);
  annotate_entries(report.entries, store, reports::Detail::brief, megabytes);
  const Outline outline(report);
  const std::ptrdiff_t memory = support::compute_memory_limit(megabytes, 1);
  for (const ReportFile& file : report_files)
    write_afresh(store.get_directory() / file.name, file.render(report, outline, memory));
  return store.get_directory() / page_name;
}

}  // namespace lemmacert::driver
