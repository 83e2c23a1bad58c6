#include "cli/options.h"

#include <charconv>
#include <utility>

#include "arith/format.h"
#include "driver/limits.h"
#include "language/claim_files.h"

namespace lemmacert::cli {
namespace {

constexpr long max_megabytes = 1'000'000'000;

std::string not_empty(const std::string& name, const std::string& text) {
  if (text.empty()) throw UsageError(name + " is empty");
  return text;
}

}  // namespace

Option flag_option(std::string name, std::string help, bool Options::* target) {
  return {.name = std::move(name),
          .help = std::move(help),
          .read = [target](Options& options, const std::string&) { options.*target = true; }};
}

Option text_option(std::string name, std::string value, std::string help,
                   std::string Options::* target, Completion completion) {
  const auto read = [name, target](Options& options, const std::string& text) {
    options.*target = not_empty(name, text);
  };
  return {std::move(name), std::move(value), std::move(help), read, completion};
}

template <class Number>
Option number_option(std::string name, std::string help, Number Options::* target, Number most) {
  const auto read = [name, target, most](Options& options, const std::string& text) {
    Number& number = options.*target;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, number);
    if (error == std::errc() && rest == end && number > 0 && number <= most) return;
    const char* kind = std::is_integral_v<Number> ? "a whole number from 1 to"
                                                  : "a number of seconds above 0 and at most";
    throw UsageError(format_text("{} takes {} {}, not \"{}\"", name, kind, most, text));
  };
  return {std::move(name), std::is_integral_v<Number> ? "N" : "SECONDS", std::move(help), read};
}
template Option number_option(std::string, std::string, int Options::*, int);
template Option number_option(std::string, std::string, long Options::*, long);
template Option number_option(std::string, std::string, double Options::*, double);

Option required(Option option) {
  option.required = true;
  return option;
}

Option paths_option() {
  return {
      .name = "PATH",
      .help = "Claim files, or directories of *.claims files; - is standard input",
      .read = [](Options& options,
                 const std::string& text) { options.paths.emplace_back(not_empty("PATH", text)); },
      .completion = Completion::claim_file,
      .repeats = true};
}

Option claim_option() {
  return text_option("--claim", "TEXT", "A claim, such as 'for x in [0, 1] show x^2 <= x'",
                     &Options::claim);
}

Option only_option() {
  return {.name = "--only",
          .value = "ID",
          .help = "Only this id, or glob pattern; may repeat",
          .read = [](Options& options, const std::string& text) { options.only.push_back(text); },
          .completion = Completion::claim_id,
          .repeats = true};
}

Option out_option() {
  return text_option(
      "--out", "DIR",
      format_text("Directory of certificates and results (default: {})", Options().out),
      &Options::out, Completion::directory);
}

Option json_option() {
  const auto read = [](Options& options, const std::string& text) {
    const std::filesystem::path path = not_empty("--json", text);
    // As in `--json a.claims b.claims`, where it was taken for a flag.
    if (language::has_claims_extension(path)) {
      throw UsageError("--json names the file to write, and `" + text + "` is a claim file");
    }
    options.json = text;
  };
  return {"--json", "FILE", "Write a JSON report; - is standard output", read, Completion::file};
}

Option verify_option() {
  return flag_option("--verify", "Also replay each certificate in Arb", &Options::verify);
}

Option timeout_option(const std::string& help, double by_default) {
  return number_option("--timeout", format_text("{} (default: {})", help, by_default),
                       &Options::timeout, driver::max_seconds);
}

Option digits_option(int by_default, int most) {
  return number_option("--digits", format_text("Significant digits (default: {})", by_default),
                       &Options::digits, most);
}

Option threads_option() {
  return number_option("--threads", "Threads to use (default: one per core)", &Options::threads,
                       driver::max_threads);
}

Option memory_option() {
  Option option =
      number_option("--memory", "Memory limit per claim (default: a share of half the machine's)",
                    &Options::memory, max_megabytes);
  option.value = "MB";
  return option;
}

}  // namespace lemmacert::cli
