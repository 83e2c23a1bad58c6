#pragma once

#include <chrono>
#include <filesystem>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace lemmacert {

struct EncloseOptions {
  int digits = 15;
  /// Claim files whose `let`s the expression may use.
  std::vector<std::filesystem::path> imports{};
  std::chrono::duration<double> timeout{30};
  int threads = 0;  ///< 0 is one per core.
};

/// Unless its status is unknown, the expression has a value, which lies between the ends.
struct Enclosure {
  enum class Status {
    complete,   ///< It has the digits that were asked for.
    near_zero,  ///< It is tiny and holds 0, which has no significant digits.
    wide,       ///< It has fewer digits.
    unknown,    ///< There is none: the expression may have no value.
  };

  Status status = Status::unknown;
  /// "[lo, hi]", in decimals that are rounded outward; empty if the status is unknown.
  std::string text;
  /// Those ends, rounded outward again.
  double lo = -std::numeric_limits<double>::infinity();
  double hi = std::numeric_limits<double>::infinity();
  /// Why it is not complete.
  std::string reason;
};

/// Encloses the value of an expression with no variables. Throws InputError.
[[nodiscard]] Enclosure enclose(std::string_view expression, const EncloseOptions& options = {});

}  // namespace lemmacert
