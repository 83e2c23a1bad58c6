#include "properties/corpus.h"

#include <algorithm>
#include <fstream>
#include <ranges>
#include <sstream>

#include "arith/deadline.h"
#include "language/expr/print.h"
#include "support/files.h"

namespace lemmacert::properties {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_points = 64;
constexpr std::uintmax_t most_bytes = 8U << 20U;
constexpr std::string_view equals = " = ";

/// Reads "b = 1/3 | s = 2".
std::optional<language::VariableAssignment> read_point(const std::string& line) {
  language::VariableAssignment pins;
  std::istringstream fields(line);
  for (std::string field; std::getline(fields >> std::ws, field, '|');) {
    const std::size_t mark = field.find(equals);
    if (mark == std::string::npos) return std::nullopt;
    try {
      pins[field.substr(0, mark)] = language::parse_expression(field.substr(mark + equals.size()));
    } catch (const language::InputError&) {
      return std::nullopt;
    } catch (const arith::Unsupported&) {
      return std::nullopt;
    }
  }
  return pins;
}

}  // namespace

Corpus::Corpus(const fs::path& directory, std::string_view id)
    : file_(directory.empty() ? fs::path() : directory / (support::file_stem(id) + ".txt")) {}

bool Corpus::is_corpus_text(std::string_view text) {
  return std::ranges::any_of(text | std::views::split('\n') | std::views::take(most_points),
                             [](auto line) {
                               const auto pins = read_point({std::from_range, line});
                               return pins && !pins->empty();
                             });
}

std::vector<std::string> Corpus::lines() const {
  std::vector<std::string> found;
  std::error_code absent;
  if (fs::file_size(file_, absent) > most_bytes) return found;  // So is that of what is no file.
  std::ifstream file(file_);
  for (std::string line; found.size() < most_points && std::getline(file, line);)
    found.push_back(line);
  return found;
}

std::vector<language::VariableAssignment> Corpus::points() const {
  std::vector<language::VariableAssignment> found;
  for (const std::string& line : lines()) {
    if (std::optional<language::VariableAssignment> pins = read_point(line))
      found.push_back(std::move(*pins));
  }
  return found;
}

void Corpus::add(const language::VariableAssignment& pins) const {
  if (file_.empty() || pins.empty()) return;
  std::string latest;
  for (const auto& [name, value] : pins)
    latest.append(latest.empty() ? "" : " | ").append(name).append(equals).append(to_text(value));
  std::string text = latest + '\n';
  // All lines are kept, since the user may have written some.
  std::istringstream stored(support::read_file(file_).value_or(""));
  for (std::string line; std::getline(stored, line);) {
    if (line != latest) text += line + '\n';
  }
  std::error_code reported_by_the_write;
  fs::create_directories(file_.parent_path(), reported_by_the_write);
  support::write_file(file_, text);
}

}  // namespace lemmacert::properties
