#pragma once

// The largest values of options, on the command line and in the library.
namespace lemmacert::driver {

constexpr double max_seconds = 1e9;
constexpr int max_threads = 256;
constexpr int max_digits = 100000;
constexpr long max_runs = 1'000'000'000'000;

}  // namespace lemmacert::driver
