#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lemmacert::bench {

/// A Markdown table. The first `text_columns` are aligned left, and the others right.
class Table {
 public:
  explicit Table(const std::vector<std::string>& heads, std::size_t text_columns = 1);
  void add(const std::vector<std::string>& cells);
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// To three digits, with a unit. A dash stands for no figure.
[[nodiscard]] std::string time_text(std::optional<double> seconds);
[[nodiscard]] std::string ratio_text(std::optional<double> ratio);

[[nodiscard]] double geometric_mean(const std::vector<double>& ratios);

/// The results of a run. Each section is printed, and replaces the text of `file`, if one is given,
/// between `<!-- bench NAME -->` and `<!-- end -->`.
class Page {
 public:
  explicit Page(std::filesystem::path file) : file_(std::move(file)) {}

  void add_section(const std::string& name, const std::string& text) const;
  void add_target(const std::string& what, const std::string& target, const std::string& measured,
                  bool is_met);
  /// A ratio that should be at least `least`.
  void add_speedup(const std::string& what, double least, double measured);
  /// A time that should be under `most`.
  void add_time_limit(const std::string& what, double most, double measured);
  [[nodiscard]] const Table& targets() const { return targets_; }

 private:
  std::filesystem::path file_;
  Table targets_{{"figure", "target", "measured", "met"}};
};

}  // namespace lemmacert::bench
