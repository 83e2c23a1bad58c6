#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"
#include "support/signals.h"

namespace lemmacert::driver {

/// The output directory. Each claim has files of its own, each replaced all at once, so threads and
/// processes can share a directory. Members throw FileError.
class Store {
 public:
  /// Writes made while it lives belong together: neither Ctrl-C nor another run's Transaction
  /// comes between them.
  class Transaction {
   public:
    explicit Transaction(const Store& store);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

   private:
    support::SignalDeferralGuard signal_deferral_;
    int descriptor_;
  };

  explicit Store(std::filesystem::path directory) : directory_(std::move(directory)) {}

  /// Makes the directory ready for writing, so that a bad one is refused before any search, and
  /// clears away what a killed run has left.
  void create() const;

  /// Relative to the directory.
  [[nodiscard]] static std::filesystem::path certificate_file(std::string_view id);
  [[nodiscard]] const std::filesystem::path& get_directory() const { return directory_; }
  [[nodiscard]] std::filesystem::path get_corpus_directory() const { return directory_ / "corpus"; }

  [[nodiscard]] std::optional<std::string> load_certificate(std::string_view id) const;
  void save_certificate(std::string_view id, std::string_view text) const;
  /// Moves it to where it is no longer taken for the claim's certificate, if it still has this
  /// text.
  void retire_certificate(std::string_view id, std::string_view text) const;
  [[nodiscard]] std::filesystem::path get_retired_path(std::string_view id) const;
  void save_result(std::string_view id, std::string_view json) const;
  [[nodiscard]] std::filesystem::path result_path(std::string_view id) const;
  /// Keeps the list of what a claim file holds, in place of any earlier list for that file.
  void save_contents(const std::filesystem::path& claim_file, std::string_view json) const;
  [[nodiscard]] std::filesystem::path get_contents_path(
      const std::filesystem::path& claim_file) const;
  /// The files of all such lists, in order of name.
  [[nodiscard]] std::vector<std::filesystem::path> contents_paths() const;

 private:
  std::filesystem::path directory_;
};

}  // namespace lemmacert::driver
