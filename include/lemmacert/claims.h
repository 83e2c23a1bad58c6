#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// All that is here throws InputError for bad input. Claims never change, are cheap to copy, and may
// be shared between threads.
namespace lemmacert {

namespace language {
struct Claim;
struct Collection;
}  // namespace language

namespace api {
struct Access;
}

/// The pieces of a claim, each in the claim language.
struct ClaimParts {
  std::string id = "claim";
  std::vector<std::filesystem::path> imports{};
  std::vector<std::string> lets{};         ///< As in "f(x) = x^2".
  std::vector<std::string> variables{};    ///< As in "x in [0, 1]".
  std::vector<std::string> assumptions{};  ///< As in "x != 1/2".
  std::vector<std::string> shows{};        ///< As in "f(x) <= x".
};

class Claim {
 public:
  /// From clauses, as in "for x in [0, 1] show x^2 <= x".
  [[nodiscard]] static Claim parse(std::string_view clauses, std::string_view id = "claim");
  [[nodiscard]] static Claim build(const ClaimParts& parts);

  [[nodiscard]] const std::string& id() const;
  /// What it states, with the definitions that it uses, as its certificates restate it.
  [[nodiscard]] std::string statement() const;

 private:
  friend struct api::Access;
  explicit Claim(std::shared_ptr<const language::Claim> claim) : claim_(std::move(claim)) {}

  std::shared_ptr<const language::Claim> claim_;
};

/// Claims with different ids, and the unchecked statements and plots of their files.
class Claims {
 public:
  /// From claim files and directories of them. `@papers` names the bundled papers.
  [[nodiscard]] static Claims load(const std::vector<std::filesystem::path>& paths);
  /// From the text of a claim file. `file` names it in messages, and imports are relative to it.
  [[nodiscard]] static Claims parse(std::string_view text,
                                    const std::filesystem::path& file = "<text>");
  [[nodiscard]] static Claims of(const std::vector<Claim>& claims);

  [[nodiscard]] std::vector<Claim>::const_iterator begin() const { return claims_.begin(); }
  [[nodiscard]] std::vector<Claim>::const_iterator end() const { return claims_.end(); }
  [[nodiscard]] std::size_t size() const { return claims_.size(); }
  [[nodiscard]] Claim at(std::string_view id) const;

 private:
  friend struct api::Access;
  Claims(language::Collection collection, std::vector<std::filesystem::path> paths);

  std::shared_ptr<const language::Collection> collection_;
  std::vector<std::filesystem::path> paths_;
  std::vector<Claim> claims_;
};

}  // namespace lemmacert
