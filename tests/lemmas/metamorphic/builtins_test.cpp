// Every built-in name is tried with every kind of bracket, argument list and binding, in every
// context. The forms in `expected_values` must have those values, and all others must be refused.

#include <map>
#include <set>

#include "language/instance.h"
#include "language/syntax/builtins.h"
#include "tests/lemmas/metamorphic/outcomes.h"

namespace lemmacert::metamorphic {
namespace {

constexpr std::string_view argument_lists[] = {"",
                                               "t",
                                               "2, t",
                                               "t^2, t, 2",
                                               "t < 1",
                                               "t < 1, t",
                                               "[[t]]",
                                               "[0, t]",
                                               "[t, 1], [t, t]",
                                               "t, var = 4",
                                               "dirac(t), dirac(2)"};
constexpr std::string_view binding_lists[] = {"",
                                              "; t in [0, 2]",
                                              "; t in 1..3",
                                              "; t in {2, 5}",
                                              "; t ~ uniform(0, 4)",
                                              "; t ~ dirac(3)",
                                              "; t = 7",
                                              "; s, t in [0, 2]"};

constexpr std::string_view undefined = "undefined";

/// At t = 1/2, by the form with round brackets. A condition is 1 or 0. A law or a measure is its
/// mean.
const std::map<std::string_view, std::string_view> expected_values = {
    {"sqr(t)", "0.25"},
    {"sqrt(t)", "0.7071068"},
    {"exp(t)", "1.648721"},
    {"expm1(t)", "0.6487213"},
    {"log(t)", "-0.6931472"},
    {"log1p(t)", "0.4054651"},
    {"log2(t)", "-1"},
    {"xlogx(t)", "-0.3465736"},
    {"sin(t)", "0.4794255"},
    {"cos(t)", "0.8775826"},
    {"tan(t)", "0.5463025"},
    {"asin(t)", "0.5235988"},
    {"acos(t)", "1.047198"},
    {"atan(t)", "0.4636476"},
    {"sinh(t)", "0.5210953"},
    {"cosh(t)", "1.127626"},
    {"tanh(t)", "0.4621172"},
    {"sech(t)", "0.8868189"},
    {"asinh(t)", "0.4812118"},
    {"atanh(t)", "0.5493061"},
    {"erf(t)", "0.5204999"},
    {"erfc(t)", "0.4795001"},
    {"erfcx(t)", "0.6156903"},
    {"erfinv(t)", "0.4769363"},
    {"normal_pdf(t)", "0.3520653"},
    {"normal_cdf(t)", "0.6914625"},
    {"normal_quantile(t)", "0"},
    {"gamma(t)", "1.772454"},
    {"rgamma(t)", "0.5641896"},
    {"lgamma(t)", "0.5723649"},
    {"digamma(t)", "-1.96351"},
    {"abs(t)", "0.5"},
    {"sign(t)", "1"},
    {"floor(t)", "0"},
    {"ceil(t)", "1"},
    {"nearby(t)", "0.5"},
    {"factorial(t)", "0.8862269"},
    {"acosh(t)", undefined},

    {"true", "1"},
    {"false", "0"},
    {"polygamma(2, t)", "-16.828797"},
    {"binomial(2, t)", "1.6976527"},
    {"min(2, t)", "1/2"},
    {"min(t^2, t, 2)", "1/4"},
    {"max(2, t)", "2"},
    {"max(t^2, t, 2)", "2"},
    {"provided(t < 1, t)", "1/2"},
    {"weighted(2, t)", "1"},
    {"defined(t)", "1"},
    {"defined(t < 1)", "1"},
    {"psd([[t]])", "1"},
    {"pd([[t]])", "1"},
    {"dirac(t)", "1/2"},
    {"total_variation(dirac(t), dirac(2))", "1"},
    {"wasserstein(dirac(t), dirac(2))", "3/2"},
    {"diff(2, t)", "0"},
    {"diff(t^2, t, 2)", "2"},
    {"increasing(2, t)", "1"},
    {"decreasing(2, t)", "1"},
    {"convex(2, t)", "1"},
    {"concave(2, t)", "1"},
    {"lipschitz(t^2, t, 2)", "1"},

    {"sum(t; t in 1..3)", "6"},
    {"prod(t; t in 1..3)", "6"},
    {"integral(t; t in [0, 2])", "2"},
    {"integral(t; t ~ dirac(3))", "3"},
    {"integral(t; s, t in [0, 2])", "4"},
    {"E(t; t ~ uniform(0, 4))", "2"},
    {"E(t; t ~ dirac(3))", "3"},
    {"P(t < 1; t ~ uniform(0, 4))", "1/4"},
    {"P(t < 1; t ~ dirac(3))", "0"},
    {"root(t; t in [0, 2])", "0"},
    {"min(t; t in [0, 2])", "0"},
    {"min(t; t in 1..3)", "1"},
    {"min(t; t in {2, 5})", "2"},
    {"min(t; s, t in [0, 2])", "0"},
    {"max(t; t in [0, 2])", "2"},
    {"max(t; t in 1..3)", "3"},
    {"max(t; t in {2, 5})", "5"},
    {"max(t; s, t in [0, 2])", "2"},
    {"psd(t; s, t in [0, 2])", undefined},
    {"reweight(t; t ~ dirac(3))", undefined},
    {"pushforward(t; t ~ dirac(3))", "3"},
    {"at(t; t = 7)", "7"},
    {"at(t < 1; t = 7)", "0"},

    {"normal()", "0"},
    {"normal(t, var = 4)", "1/2"},
    {"uniform(2, t)", undefined},
    {"exponential(t)", "2"},
    {"poisson(t)", "1/2"},
    {"bernoulli(t)", "1/2"},
    {"spin(t)", "0"},
    {"discrete([t, 1], [t, t])", "3/4"},
    {"compound_poisson([t, 1], [t, t])", "3/4"}};

/// The one form that is both a function and a law.
constexpr std::pair<std::string_view, std::string_view> binomial_mean{"binomial(2, t)", "1"};

struct Form {
  std::string text;
  std::string with_round_brackets;
};

std::vector<Form> list_forms() {
  std::set<std::string_view> names;
  for (const auto& builtin : language::syntax::builtins()) names.insert(builtin.name);
  std::vector<Form> forms;
  for (const std::string_view name : names) {
    forms.push_back({std::string(name), std::string(name)});
    for (const std::string_view arguments : argument_lists) {
      for (const std::string_view bindings : binding_lists) {
        const std::string round = format_text("{}({}{})", name, arguments, bindings);
        forms.push_back({round, round});
        forms.push_back({format_text("{}[{}{}]", name, arguments, bindings), round});
      }
    }
  }
  return forms;
}

bool is_refused(const std::string& text) {
  try {
    const language::Claim claim = language::parse_claims(text)[0];
    (void)instantiate(claim, enumerate_discrete_cases(claim, 1)[0]);
    return false;
  } catch (const language::InputError&) {
    return true;
  }
}

void expect_verdict(const std::string& condition, std::string_view expected) {
  EXPECT_EQ(name(decide_text("for t in {1/2} show " + condition, std::chrono::minutes(3))),
            expected)
      << condition;
}

void expect_value(const std::string& expression, bool is_condition, std::string_view expected) {
  if (expected == undefined) {
    expect_verdict(is_condition ? expression : expression + " > 0", undefined);
  } else if (is_condition) {
    expect_verdict(expression, expected == "1"   ? "proved"
                               : expected == "0" ? "refuted"
                                                 : "a number");
  } else {
    expect_verdict(format_text("abs({} - ({})) < 1e-5", expression, expected), "proved");
  }
}

TEST(Builtins, EveryFormHasItsValueOrIsRefused) {
  std::set<std::string> accepted;
  for (const auto& [text, key] : list_forms()) {
    const std::string mean = "E[u; u ~ " + text + "]";
    for (const auto& [expression, is_condition] :
         {std::pair(text, true), std::pair(text, false), std::pair(mean, false)}) {
      if (is_refused("for t in {1/2} show " + expression + (is_condition ? "" : " > 0"))) continue;
      accepted.insert(text);
      const auto found = expected_values.find(key);
      if (found == expected_values.end()) {
        ADD_FAILURE() << "accepted, but not in expected_values: " << expression;
      } else {
        const bool is_binomial_law = key == binomial_mean.first && expression == mean;
        expect_value(expression, is_condition,
                     is_binomial_law ? binomial_mean.second : found->second);
      }
    }
  }
  for (const auto& [key, value] : expected_values)
    EXPECT_TRUE(accepted.contains(std::string(key))) << "refused: " << key;
  for (const auto& builtin : language::syntax::builtins()) {
    const auto has_name = [&](std::string_view text) {
      return text.substr(0, text.find('(')) == builtin.name;
    };
    EXPECT_TRUE(builtin.position == language::syntax::BuiltinCategory::measures ||
                std::ranges::any_of(accepted, has_name))
        << "no form of " << builtin.name << " is tested";
  }
}

TEST(Builtins, OnlySetsOfMeasuresAreRanges) {
  std::set<std::string> accepted;
  for (const Form& form : list_forms()) {
    if (!is_refused("for t in {1/2}, m in " + form.text + " show true")) accepted.insert(form.text);
  }
  const std::set<std::string> expected{"measures([0, t])", "probabilities([0, t])",
                                       "signed_measures([0, t])"};
  EXPECT_EQ(accepted, expected);
}

}  // namespace
}  // namespace lemmacert::metamorphic
