// A sentence for each rule of kernel/rules/rule.h. The gap is the greater side less the smaller.

#include "reports/proof_outline/step_descriptions.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "arith/format.h"
#include "kernel/rules/rule.h"
#include "language/expr/print.h"

namespace lemmacert::reports {
namespace {

using kernel::Goal;
using kernel::rules::End;
using language::Expr;
using language::Kind;
using language::to_short_text;

struct Use {
  const Goal& goal;
  const std::vector<Expr>& arguments;
  std::span<const Goal> lemmas;

  [[nodiscard]] std::string text(std::size_t i) const { return to_short_text(arguments.at(i)); }
  [[nodiscard]] long integer(std::size_t i) const { return arguments.at(i).integer().value_or(0); }
  /// Of the variable that is argument i, on the side that follows it.
  [[nodiscard]] End end(std::size_t i) const {
    return {goal.range(arguments.at(i)), static_cast<int>(integer(i + 1))};
  }
  /// Some of the arguments, as "a" or "(a, b)".
  [[nodiscard]] std::string tuple(std::size_t first, std::size_t last = SIZE_MAX,
                                  std::size_t stride = 1) const {
    std::vector<std::string> parts;
    for (std::size_t i = first; i < std::min(last, arguments.size()); i += stride)
      parts.push_back(text(i));
    return parts.size() == 1 ? parts[0] : format_text("({})", join_texts(parts));
  }
  /// Factor j of term i of the gap, for the first two arguments.
  [[nodiscard]] Expr factor() const {
    return factors_of(terms_of(kernel::rules::comparison_of(goal).gap).at(integer(0)))
        .at(integer(1));
  }
  [[nodiscard]] std::string assumption() const {
    return to_short_text(goal.assumptions.at(integer(0)));
  }
  [[nodiscard]] const char* trend() const {
    if (goal.statement.is(Kind::equal)) return "is constant";
    return arguments.size() > 2 && integer(2) == 1 ? "grows strictly" : "does not shrink";
  }
};

std::string lemma_words(const Use& use) {
  const Goal& lemma = use.lemmas[use.integer(0)];
  std::string text = "Apply the lemma " + to_short_text(lemma.statement);
  for (std::size_t i = 0; i < lemma.variables.size(); ++i) {
    text += format_text("{} {} := {}", i == 0 ? ", with" : ",", lemma.variables[i].symbol.name(),
                        use.text(i + 2));
  }
  if (use.arguments.at(1).is_zero()) return text + ", and assume it from here on.";
  return format_text("{}, and take {} times its gap from this one.", text, use.text(1));
}

std::string separate_words(const Use& use) {
  std::vector<std::string> bounds;
  for (std::size_t i = 0; i < use.arguments.size(); ++i) {
    bounds.push_back(use.text(i));
    while (use.integer(++i) >= 0) continue;
  }
  return format_text("Bound groups of terms below on their own, by {}.", join_texts(bounds));
}

std::string straighten_words(const Use& use) {
  const bool is_bounded = use.goal.range(use.arguments.at(0)).is_bounded();
  return format_text("Map the range of {} linearly onto the one from 0 to {}.", use.text(0),
                     is_bounded ? "1" : "inf");
}

std::string corner_words(const Use& use) {
  std::vector<std::string> place;
  for (std::size_t i = 0; i < use.arguments.size(); i += 3)
    place.push_back(use.text(i) + " = " + to_short_text(use.end(i).point));
  return format_text(
      "Take polar coordinates at the corner {}, with the weights {}: in each sector, one variable "
      "becomes the distance from the corner, and the others ratios to it.",
      join_texts(place), use.tuple(2, SIZE_MAX, 3));
}

std::string end_words(const Use& use) {
  const End end = use.end(0);
  const Expr& width = use.arguments.at(2);
  const Expr edge =
      end.point.is(Kind::infinity) ? -end.direction / width : end.point + end.direction * width;
  return format_text(
      "Expand the gap as {0} tends to {1}, to order {2} past its leading term, with a bounded "
      "remainder. That gives its sign from there to {0} = {3}; the rest of the range follows.",
      use.text(0), to_short_text(end.point), use.text(3), to_short_text(edge));
}

std::string monotone_words(const Use& use) {
  return format_text("Start at {0} = {1}. By its derivative, the gap {2} from there on.",
                     use.text(0), to_short_text(use.end(0).point), use.trend());
}

std::string limit_words(const Use& use) {
  return format_text(
      "Start from the limit as {0} tends to {1}. By its derivative, the gap {2} from there on.",
      use.text(0), to_short_text(use.end(0).point), use.trend());
}

std::string pointwise_words(const Use& use) {
  return "Go under the integral, sum or expectation: its body has the sign throughout" +
         (use.arguments.empty() ? "." : ", except perhaps at " + use.text(0) + ".");
}

std::string pivots_words(const Use& use) {
  return "Gaussian elimination leaves no negative pivot" +
         (use.arguments.empty() ? "." : ", and a zero row in steps " + use.tuple(0) + ", from 0.");
}

/// For a rule whose arguments are two points.
std::string two_points(const Use& use, const char* pattern) {
  const std::size_t half = use.arguments.size() / 2;
  const std::string first = use.tuple(0, half), second = use.tuple(half);
  return format_arguments(pattern, std::make_format_args(first, second));
}

/// A pattern of fmt for the arguments, or a function.
struct Words {
  std::string_view rule;
  const char* pattern = nullptr;
  std::string (*write)(const Use&) = nullptr;
};

constexpr Words table[] = {
    {"evident", "The ranges and assumptions show it at once."},
    {"all", "Take each part in turn."},
    {"either", nullptr,
     [](const Use& use) { return format_text("Show alternative {}.", use.integer(0) + 1); }},
    {"apart", nullptr,
     [](const Use& use) {
       return format_text("The {} side is always the greater.",
                          use.integer(0) > 0 ? "right" : "left");
     }},
    {"cases", "Take the cases in which {0} holds, and in which it does not."},
    {"drop", nullptr,
     [](const Use& use) { return "Do without the assumption " + use.assumption() + "."; }},
    {"contradict", nullptr,
     [](const Use& use) { return "No point here meets the assumption " + use.assumption() + "."; }},
    {"use", nullptr, lemma_words},
    {"multiplier", nullptr,
     [](const Use& use) {
       return format_text("Take {} times the gap of the assumption {} from this one, and drop it.",
                          use.text(1), use.assumption());
     }},
    {"obligations", "First, every part of the statement is shown to have a value."},
    {"identity", "The two sides are the same function, by exact algebra."},
    {"simplify", "Simplify the gap, by exact algebra."},
    {"factor", "Factor the gap, by exact algebra."},
    {"signs", "Find the sign of each factor."},
    {"clear", nullptr,
     [](const Use& use) { return "Clear the divisor " + to_short_text(use.factor()[0]) + "."; }},
    {"subtract", "Show that the gap is at least {0}, and that this is not negative."},
    {"separate", nullptr, separate_words},
    {"logarithms", "Both sides are products of positive factors: compare their logarithms."},
    {"unfold", nullptr,
     [](const Use& use) { return "Write out both cases of " + to_short_text(use.factor()) + "."; }},
    {"resolve", nullptr,
     [](const Use& use) {
       return "Replace each abs, min, max or branch by the case that holds here" +
              (use.arguments.empty() ? "." : ", as " + use.tuple(0) + ".");
     }},
    {"split", "Split the range of {0} at {1}."},
    {"isolate", "Take the point {0} = {1} on its own, and each side of it."},
    {"forget", "Nothing depends on {0}."},
    {"postpone", "Take {0} as the last variable."},
    {"order", nullptr,
     [](const Use& use) { return "By symmetry, take " + use.tuple(0) + " in rising order."; }},
    {"relax", "Show it for real {0}, not only for integers."},
    {"straighten", nullptr, straighten_words},
    {"change", "Put {1} in the place of {0}. The inverse map is {2}."},
    {"corner", nullptr, corner_words},
    {"scale", "Write the later variables as multiples of {0}."},
    {"quadrant",
     "Let {0} be the sum of the distances of {0} and {1} from their lower ends, and {1} its own "
     "share of that sum."},
    {"pivots", nullptr, pivots_words},
    {"minors", "Find the signs of the principal minors."},
    {"direction", nullptr,
     [](const Use& use) { return "Take the quadratic form at the vector " + use.tuple(0) + "."; }},
    {"gram", nullptr,
     [](const Use& use) {
       return format_text("Take the Gram matrix at the points {}, and its form at the vector {}.",
                          use.tuple(0, SIZE_MAX, 2), use.tuple(1, SIZE_MAX, 2));
     }},
    {"closure", "The kernel is built from positive kernels by steps that keep it positive."},
    {"anchor", "The kernel is conditionally positive, and vanishes when one argument is {0}."},
    {"schur",
     "The kernel is F(xy). By Schur's product theorem, it is enough that F(0) >= 0 and that F'(xy) "
     "is a positive kernel."},
    {"throughout", "It has a value, since its body has one throughout."},
    {"solvable", "The root has a value, since there is exactly one solution."},
    {"nowhere", "The condition fails at every point."},
    {"witness", nullptr,
     [](const Use& use) {
       return format_text("Take the value {} for unknown {}.", use.text(1), use.integer(0) + 1);
     }},
    {"within", nullptr,
     [](const Use& use) { return two_points(use, "Find a solution in the box from {} to {}."); }},
    {"crossing", nullptr,
     [](const Use& use) {
       return two_points(use, "The function is continuous, and changes sign between {} and {}.");
     }},
    {"dependent", nullptr,
     [](const Use& use) {
       return format_text("Drop equation {}: it is the sum of the others, with the weights {}.",
                          use.integer(0) + 1, use.tuple(1));
     }},
    {"injective", nullptr,
     [](const Use& use) {
       return format_text("There is a solution, and no other, since the function strictly {}.",
                          use.integer(0) > 0 ? "rises" : "falls");
     }},
    {"only", "{0} is a solution, and there is none on either side of it."},
    {"none", "There is no solution."},
    {"several", nullptr,
     [](const Use& use) {
       return format_text("Unknown {} is below {} in one solution, and above it in another.",
                          use.integer(0) + 1, use.text(1));
     }},
    {"everywhere", "It holds wherever in its range the extremum or root may lie."},
    {"attained", nullptr,
     [](const Use& use) { return "Bound the extremum by the value at " + use.tuple(1) + "."; }},
    {"beside", "The root lies between the bound and {2}, since its equation changes sign there."},
    {"both_ways", "Show that each side is at most the other."},
    {"monotone", nullptr, monotone_words},
    {"concave", "The gap is concave in {0}, so it is least at an end."},
    {"induction", "By induction on {0}: take its first value, then the step from {0} to {0} + 1."},
    {"end", nullptr, end_words},
    {"from_limit", nullptr, limit_words},
    {"pointwise", nullptr, pointwise_words},
    {"density", "The mean has a value, since its integral against the normal density has one."},
    {"moments",
     "Under the expectation, take away {0} times the draw's deviation from its mean, and {1} times "
     "that of its square from the variance. Both have the mean 0."},
    {"mirror", "Under the normal law, pair each point with its mirror image in {0}."},
};

constexpr std::string_view contact_rules[] = {"isolate",  "corner",     "quadrant", "concave",
                                              "monotone", "from_limit", "end"};

const Words* find(std::string_view rule) {
  const Words* found = std::ranges::find(table, rule, &Words::rule);
  return found == std::end(table) ? nullptr : found;
}

}  // namespace

std::string describe_step(const Goal& goal, const kernel::Step& step,
                          std::span<const Goal> lemmas) {
  const Words* words = find(step.rule);
  if (words == nullptr) return "By the rule " + step.to_text() + ".";
  if (words->write != nullptr) return words->write({goal, step.arguments, lemmas});
  std::array<std::string, 4> texts;  // No pattern reads more.
  for (auto&& [text, argument] : std::views::zip(texts, step.arguments))
    text = to_short_text(argument);
  return format_arguments(words->pattern,
                          std::make_format_args(texts[0], texts[1], texts[2], texts[3]));
}

bool is_for_contact(std::string_view rule) { return std::ranges::count(contact_rules, rule) > 0; }

bool has_words(std::string_view rule) { return find(rule) != nullptr; }

}  // namespace lemmacert::reports
