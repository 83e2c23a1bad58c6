#include <fnmatch.h>
#include <getopt.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <string_view>

#include "arith/format.h"
#include "bench/measure.h"
#include "bench/parts.h"
#include "cli/allocator.h"

namespace lemmacert::bench {
namespace {

struct Part {
  std::string_view name;
  void (*run)(const Settings&, Page&);
};

constexpr Part parts[] = {
    {"published", published}, {"expectations", expectations},
    {"sums", sums},           {"parameters", parameters},
    {"digits", digits},       {"features", features},
    {"start", start},         {"parallel", parallel},
    {"papers", papers},
};

std::string usage() {
  std::string text = R"(Usage: lemmacert-bench [OPTIONS] [PART...]
  --peers DIR     Run Coq Interval and Sollya on the inputs in this directory
  --recorded      Take their times from DIR/timings.tsv instead
  --only PATTERN  Only these published problems or features; may repeat
  --skip PATTERN  Not these; may repeat
  --page FILE     Also rewrite the marked tables of this page
Parts (default: all):)";
  for (const Part& part : parts) text += format_text(" {}", part.name);
  return text;
}

void run(int count, char** arguments) {
  constexpr option options[] = {{"peers", required_argument, nullptr, 'p'},
                                {"recorded", no_argument, nullptr, 'r'},
                                {"only", required_argument, nullptr, 'o'},
                                {"skip", required_argument, nullptr, 's'},
                                {"page", required_argument, nullptr, 'w'},
                                {"help", no_argument, nullptr, 'h'},
                                {}};
  Settings settings;
  std::filesystem::path file;
  for (int key = 0; (key = getopt_long(count, arguments, "h", options, nullptr)) != -1;) {
    switch (key) {
      case 'p': settings.peers = optarg; break;
      case 'r': settings.recorded = true; break;
      case 'o': settings.only.emplace_back(optarg); break;
      case 's': settings.skip.emplace_back(optarg); break;
      case 'w': file = optarg; break;
      case 'h': return print_text(stdout, "{}\n", usage());
      default: require(false, usage());
    }
  }
  std::vector<Part> chosen;
  for (int i = optind; i < count; ++i) {
    const Part* const part = std::ranges::find(parts, arguments[i], &Part::name);
    require(part != std::end(parts), usage());
    chosen.push_back(*part);
  }
  const bool is_whole = chosen.empty();
  if (is_whole) chosen.assign(std::begin(parts), std::end(parts));

  Page page(file);
  for (const Part& part : chosen) part.run(settings, page);
  // Some of the targets must not replace all of them.
  (is_whole ? page : Page({})).add_section("targets", page.targets().text());
}

}  // namespace

bool Settings::selects(const std::string& name) const {
  const auto matches = [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  };
  return (only.empty() || std::ranges::any_of(only, matches)) &&
         std::ranges::none_of(skip, matches);
}

}  // namespace lemmacert::bench

int main(int count, char** arguments) {
  lemmacert::cli::count_allocations();  // As the program does, at some cost.
  try {
    lemmacert::bench::run(count, arguments);
  } catch (const std::exception& error) {
    lemmacert::print_text(stderr, "{}\n", error.what());
    return 1;
  }
}
