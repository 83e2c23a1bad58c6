#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace lemmacert::cli {

/// A command line whose values have been checked.
struct Options {
  std::string program;
  double timeout = 0;
  int threads = 0;  ///< 0 is one per core.
  long memory = 0;  ///< In MB; 0 is a share of the machine's.

  std::vector<std::filesystem::path> paths;  ///< `-` is standard input.
  std::string claim;
  std::vector<std::string> only;
  std::string out = "lemmacert-out";
  std::string json;
  bool verify = false;
  bool fresh = false;

  std::uint64_t seed = 1;
  long runs = 0;         ///< 0 chooses by the kind of claim.
  double fuzz_time = 0;  ///< If not 0, samples are drawn for this long.

  std::string vary;

  bool ids = false;
  bool statements = false;

  std::string operand;  ///< The one operand of a command that takes no claim files.
  std::vector<std::filesystem::path> imports;
  int digits = 15;
};

/// A mistake in the command line.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What a shell offers as a value.
enum class Completion { nothing, file, claim_file, directory, claim_id };

/// One row of the table from which the parser, the help, the man page and shell completion come.
struct Option {
  /// Starts with `--`, unless it is an operand such as PATH.
  std::string name;
  /// The name of its value; empty for a flag and for an operand.
  std::string value{};
  std::string help;
  /// Called for each value, and with an empty one for a flag. Throws UsageError.
  std::function<void(Options&, const std::string&)> read;
  Completion completion = Completion::nothing;
  bool required = false;
  bool repeats = false;
  /// Options, earlier in the table, that cannot be given with this one.
  std::vector<std::string> excludes{};
  /// If there are any, the value is one of them.
  std::vector<std::string> choices{};

  [[nodiscard]] bool is_operand() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_flag() const { return !is_operand() && value.empty(); }
};

[[nodiscard]] Option flag_option(std::string name, std::string help, bool Options::* target);
/// Its value is not empty. For an operand, `value` is.
[[nodiscard]] Option text_option(std::string name, std::string value, std::string help,
                                 std::string Options::* target,
                                 Completion completion = Completion::nothing);
/// Its value lies in (0, most]. Number is int, long, or double for a time in seconds.
template <class Number>
[[nodiscard]] Option number_option(std::string name, std::string help, Number Options::* target,
                                   Number most);
[[nodiscard]] Option required(Option option);

// Those that several commands share.

[[nodiscard]] Option paths_option();
[[nodiscard]] Option claim_option();
[[nodiscard]] Option only_option();
[[nodiscard]] Option out_option();
[[nodiscard]] Option json_option();
[[nodiscard]] Option verify_option();
[[nodiscard]] Option timeout_option(const std::string& help, double by_default);
[[nodiscard]] Option digits_option(int by_default, int most);
[[nodiscard]] Option threads_option();
[[nodiscard]] Option memory_option();

}  // namespace lemmacert::cli
