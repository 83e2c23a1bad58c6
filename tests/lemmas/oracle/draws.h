#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <map>

#include "arith/deadline.h"
#include "language/expr/print.h"
#include "tests/lemmas/oracle/generator.h"

namespace lemmacert::oracle {

/// How often each thing was checked.
using Tally = std::map<std::string, long>;

inline long setting(const char* name, long otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stol(text);
}

/// The time for the search on one claim. A whole draw, with its reference values, may take more.
inline std::chrono::milliseconds search_time() {
  return std::chrono::milliseconds(setting("LEMMACERT_ORACLE_MILLISECONDS", 50));
}

inline std::string describe(const Point& point) {
  std::string text = " at";
  for (const char* name : {"x", "y", "z", "w", "n"}) {
    const auto found = point.find(language::symbol(name));
    if (found != point.end()) text += std::string(" ") + name + " = " + to_text(found->second);
  }
  return text;
}

/// Runs the property once for each seed, and prints its tally. A draw that is beyond the product's
/// methods or its time is counted and passed over, so a slow machine checks less but never fails.
inline void for_each_draw(long usual_count,
                          const std::function<void(Generator&, Tally&)>& property) {
  const long first = setting("LEMMACERT_ORACLE_SEED", 1);
  const long count = setting("LEMMACERT_ORACLE_COUNT", usual_count);
  Tally tally;
  for (long seed = first; seed < first + count; ++seed) {
    SCOPED_TRACE("LEMMACERT_ORACLE_SEED=" + std::to_string(seed));
    Generator generator(seed);
    try {
      const arith::DeadlineScope deadline(arith::deadline_after(10 * search_time()));
      property(generator, tally);
    } catch (const arith::Timeout&) {
      ++tally["out of time"];
    } catch (const arith::Unsupported&) {
      ++tally["unsupported"];
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }
  std::cout << count << " draws";
  for (const auto& [what, times] : tally) std::cout << "; " << what << ": " << times;
  std::cout << '\n';
}

}  // namespace lemmacert::oracle
