#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/least_margin.h"
#include "reports/model/record.h"
#include "reports/proof_outline/proof_outline.h"

namespace lemmacert::reports {

/// Whether the claim is marked as one that its paper does not assert.
[[nodiscard]] bool is_variant(const language::Claim& claim);

/// A claim with its result, or an unchecked statement, of whose record only the claim counts.
struct Entry {
  Record record;
  std::string replay_command;
  bool unchecked = false;
  /// These two are not stored, but worked out for each report.
  std::optional<kernel::LeastMargin> margin{};
  ProofOutline account{};

  [[nodiscard]] const language::Claim& claim() const { return record.claim; }
  /// Whether it is certified to be false, or to have no value.
  [[nodiscard]] bool fails() const;
  [[nodiscard]] bool needs_attention() const;
  /// The verdict, qualified so that a special case is not taken for a whole statement, nor a step
  /// of a proof or a variant for a result.
  [[nodiscard]] std::string status() const;
  /// How the verdict was reached, and in what arithmetic, in a sentence or two.
  [[nodiscard]] std::string method() const;
  /// What a reader may ask of the verdict, each under a heading: the witness, the margin and so on.
  [[nodiscard]] std::vector<kernel::NamedValue> evidence() const;
};

/// All that the reports are written from.
struct Report {
  std::vector<Entry> entries;
  std::vector<language::Claim> plots;
  /// The claims of the same files that the run did not select.
  std::vector<language::Claim> left_out;
};

/// The part of a report about one paper.
struct Section {
  language::Paper paper;
  std::vector<const Entry*> entries;
  std::vector<const language::Claim*> plots;
  std::map<std::string, int> counts;  ///< By status.
};

/// A report as a reader meets it. The report must outlive it.
class Outline {
 public:
  explicit Outline(const Report& report);

  /// In order of file and line, with the files that name no paper last.
  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
  /// Those that occur, from proved to unchecked.
  [[nodiscard]] const std::vector<std::string>& statuses() const { return statuses_; }
  [[nodiscard]] std::vector<const Entry*> repairs_of(const Entry& entry) const;
  /// Whether all went as expected, and what is left out.
  [[nodiscard]] const std::string& headline() const { return headline_; }
  [[nodiscard]] std::span<const language::Claim> get_left_out() const { return left_out_; }

 private:
  std::vector<Section> sections_;
  std::vector<std::string> statuses_;
  std::multimap<std::string_view, const Entry*> repairs_;
  std::string headline_;
  std::span<const language::Claim> left_out_;
};

}  // namespace lemmacert::reports
