#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::language {

/// Bad input. what() is the whole message: file, line, column, and the underlined source.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Expectation { proved, refuted, undefined, tested };

struct ClaimSyntax;

/// Empty for a file that names no paper.
struct Paper {
  std::string title;
  std::string citation;
};

/// A parsed claim whose names are resolved. Immutable, and safe to share between threads.
struct Claim {
  std::string id;
  std::string source;
  std::string note;
  Expectation expect = Expectation::proved;
  std::string file;
  int line = 0;
  /// The claims named by `using`.
  std::vector<std::shared_ptr<const Claim>> lemmas;
  std::shared_ptr<const ClaimSyntax> syntax;

  Paper paper;
  /// The ids of the statements that this one mends.
  std::vector<std::string> repairs;
  /// The part of its source that it covers, or empty if that is the whole.
  std::string special;
  /// Whether it is a step of a proof, and not a result.
  bool slip = false;
};

/// All that some files hold.
struct Collection {
  std::vector<Claim> claims;
  /// Statements beyond computation. They have no `show`, and their note is the reason.
  std::vector<Claim> unchecked;
  /// Each has its title as id, and each of its curves as the left side of a show.
  std::vector<Claim> plots;
};

/// What these files, and the *.claims files under these directories, hold, in order.
[[nodiscard]] Collection load_collection(std::span<const std::filesystem::path> paths);

/// Throws InputError if a `repairs` names no other claim or unchecked statement.
void check_repairs(const Collection& collection);

/// The claims of load_collection.
[[nodiscard]] std::vector<Claim> load_claims(std::span<const std::filesystem::path> paths);

/// The claims of a text. `file` names it in messages, and imports are relative to it.
[[nodiscard]] std::vector<Claim> parse_claims(std::string_view text,
                                              const std::filesystem::path& file = "<text>");

/// What the claim states, with the definitions it reaches, as claim-language text. It leaves out
/// the id, source, note, expectation, help, comments and layout.
[[nodiscard]] std::string canonical_text(const Claim& claim);

/// The claim with another value for a `let` constant that it uses, and without its hints.
[[nodiscard]] Claim with_constant(const Claim& claim, const std::string& name,
                                  const Rational& value);

/// An error that points at the claim.
[[nodiscard]] InputError error_at(const Claim& claim, const std::string& message);

/// One scalar expression or condition, which may use the `let`s of `imports`, and these symbols
/// by their names.
[[nodiscard]] Expr parse_expression(std::string_view text, std::span<const Expr> symbols = {},
                                    std::span<const std::filesystem::path> imports = {});

}  // namespace lemmacert::language
