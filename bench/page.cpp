#include "bench/page.h"

#include <cmath>
#include <cstdio>
#include <fstream>

#include "arith/format.h"
#include "bench/measure.h"

namespace lemmacert::bench {
namespace {

std::string three_digits(double x) {
  return x < 100 ? format_text("{:.3g}", x) : format_text("{:.0f}", x);
}

}  // namespace

Table::Table(const std::vector<std::string>& heads, std::size_t text_columns) {
  add(heads);
  std::vector<std::string> rules(text_columns, "---");
  rules.resize(heads.size(), "---:");
  add(rules);
}

void Table::add(const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) text_ += "| " + cell + " ";
  text_ += "|\n";
}

std::string time_text(std::optional<double> seconds) {
  if (!seconds) return "-";
  if (*seconds >= 1) return three_digits(*seconds) + " s";
  if (*seconds >= 1e-3) return three_digits(1e3 * *seconds) + " ms";
  return three_digits(1e6 * *seconds) + " µs";
}

std::string ratio_text(std::optional<double> ratio) {
  return ratio ? three_digits(*ratio) + "x" : "-";
}

double geometric_mean(const std::vector<double>& ratios) {
  double logs = 0;
  for (const double ratio : ratios) logs += std::log(ratio);
  return std::exp(logs / static_cast<double>(ratios.size()));
}

void Page::add_section(const std::string& name, const std::string& text) const {
  print_text(stdout, "## {}\n\n{}\n", name, text);
  std::fflush(stdout);
  if (file_.empty()) return;
  std::string page = read_text(file_);
  const std::string mark = format_text("<!-- bench {} -->\n", name);
  const std::size_t begin = page.find(mark);
  const std::size_t end = page.find("<!-- end -->", begin);
  require(end != std::string::npos, file_.string() + " has no place for " + name);
  page.replace(begin, end - begin, mark + '\n' + text + '\n');
  require(!(std::ofstream(file_) << page).flush().fail(), "cannot write " + file_.string());
}

void Page::add_target(const std::string& what, const std::string& target,
                      const std::string& measured, bool is_met) {
  targets_.add({what, target, measured, is_met ? "yes" : "**no**"});
}

void Page::add_speedup(const std::string& what, double least, double measured) {
  add_target(what, ratio_text(least), ratio_text(measured), measured >= least);
}

void Page::add_time_limit(const std::string& what, double most, double measured) {
  add_target(what, time_text(most), time_text(measured), measured < most);
}

}  // namespace lemmacert::bench
