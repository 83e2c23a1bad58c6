#pragma once

#include <string>
#include <string_view>

namespace lemmacert::reports {

/// The markup of one typesetting language. Each pattern is a format string, and gives one element
/// from the elements that it is applied to.
struct Notation {
  /// These take plain text, in which mathematical signs are Unicode characters.
  std::string (*name)(std::string_view text);
  std::string (*word)(std::string_view text);
  std::string (*number)(std::string_view text);
  std::string (*sign)(std::string_view text);
  /// The brackets are plain text.
  std::string (*fenced)(std::string_view open, std::string_view inside, std::string_view close);
  std::string (*fraction)(std::string_view above, std::string_view below);

  const char* row;       ///< Any number of elements, side by side.
  const char* space;     ///< Takes none.
  const char* binomial;  ///< n, k
  const char* root;
  const char* power;      ///< base, exponent
  const char* subscript;  ///< base, index
  const char* under;      ///< operator, what is below it
  const char* limits;     ///< operator, below, above
  const char* integral;   ///< lower end, upper end
  const char* cases;      ///< value, its condition, the other value
};

[[nodiscard]] const Notation& mathml_notation();
[[nodiscard]] const Notation& latex_notation();

/// The Greek letter that has this name, as "β" for "beta"; or else the name itself.
[[nodiscard]] std::string_view letter_called(std::string_view name);
/// The name of a Greek letter, or "".
[[nodiscard]] std::string_view name_of_letter(std::string_view letter);

/// Plain text, made printable and escaped.
[[nodiscard]] std::string html_text(std::string_view text);
[[nodiscard]] std::string latex_text(std::string_view text);

}  // namespace lemmacert::reports
