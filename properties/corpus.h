#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "language/instance.h"

namespace lemmacert::properties {

/// The points at which a claim with this id has failed before, whatever it says now. They are kept
/// in a text file, one on each line, and nothing in it is taken on trust.
class Corpus {
 public:
  /// With an empty directory it holds nothing and keeps nothing.
  Corpus(const std::filesystem::path& directory, std::string_view id);

  /// Whether `text` lists at least one point.
  [[nodiscard]] static bool is_corpus_text(std::string_view text);
  [[nodiscard]] const std::filesystem::path& get_file() const { return file_; }

  /// The latest first. Lines that cannot be read are passed over.
  [[nodiscard]] std::vector<language::VariableAssignment> points() const;
  /// Throws support::FileError.
  void add(const language::VariableAssignment& pins) const;

 private:
  [[nodiscard]] std::vector<std::string> lines() const;

  std::filesystem::path file_;
};

}  // namespace lemmacert::properties
