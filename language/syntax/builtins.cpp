#include "language/syntax/builtins.h"

#include <limits>

namespace lemmacert::language::syntax {
namespace {

using enum BuiltinCategory;
constexpr std::size_t many = std::numeric_limits<std::size_t>::max();

// clang-format off
constexpr Builtin table[] = {
#define LEMMACERT_X(name, operands) {#name, function, BuiltinId::elementary, 1, 1, {}, arith::Op::name},
    LEMMACERT_FUNCTIONS(LEMMACERT_X)
#undef LEMMACERT_X
    {"true", constant, BuiltinId::true_value, 0, 0, "true"},
    {"false", constant, BuiltinId::false_value, 0, 0, "false"},

    {"polygamma", function, BuiltinId::polygamma, 2, 2, "polygamma(n, x)"},
    {"factorial", function, BuiltinId::factorial, 1, 1, "factorial(n)"},
    {"binomial", function, BuiltinId::binomial, 2, 2, "binomial(n, k)"},
    {"min", function, BuiltinId::min, 2, many, "min(a, b)"},
    {"max", function, BuiltinId::max, 2, many, "max(a, b)"},
    {"provided", function, BuiltinId::provided, 2, 2, "provided(condition, value)"},
    {"weighted", function, BuiltinId::weighted, 2, 2, "weighted(weight, value)"},
    {"defined", function, BuiltinId::defined, 1, 1, "defined(f)"},
    {"psd", function, BuiltinId::psd, 1, 1, "psd(M)"},
    {"pd", function, BuiltinId::pd, 1, 1, "pd(M)"},
    {"dirac", function, BuiltinId::dirac, 1, 1, "dirac(x)"},
    {"total_variation", function, BuiltinId::total_variation, 2, 2, "total_variation(mu, nu)"},
    {"wasserstein", function, BuiltinId::wasserstein, 2, 2, "wasserstein(mu, nu)"},
    {"diff", function, BuiltinId::diff, 2, 3, "diff(f, x)"},
    {"increasing", function, BuiltinId::increasing, 2, 2, "increasing(f, x)"},
    {"decreasing", function, BuiltinId::decreasing, 2, 2, "decreasing(f, x)"},
    {"convex", function, BuiltinId::convex, 2, 2, "convex(f, x)"},
    {"concave", function, BuiltinId::concave, 2, 2, "concave(f, x)"},
    {"lipschitz", function, BuiltinId::lipschitz, 3, 3, "lipschitz(f, x, K)"},

    {"sum", binder, BuiltinId::sum, 1, 1, "sum(f; n in 1..N)"},
    {"prod", binder, BuiltinId::product, 1, 1, "prod(f; n in 1..N)"},
    {"integral", binder, BuiltinId::integral, 1, 1, "integral(f; x in [a, b])"},
    {"E", binder, BuiltinId::expectation, 1, 1, "E[f; x ~ normal()]"},
    {"P", binder, BuiltinId::probability, 1, 1, "P[condition; x ~ normal()]"},
    {"root", binder, BuiltinId::root, 1, 1, "root(f; x in [a, b])"},
    {"min", binder, BuiltinId::minimum, 1, 1, "min(f; x in [a, b])"},
    {"max", binder, BuiltinId::maximum, 1, 1, "max(f; x in [a, b])"},
    {"psd", binder, BuiltinId::psd_kernel, 1, 1, "psd(k; x, y in [a, b])"},
    {"reweight", binder, BuiltinId::reweight, 1, 1, "reweight(f; x ~ mu)"},
    {"pushforward", binder, BuiltinId::pushforward, 1, 1, "pushforward(f; x ~ mu)"},
    {"at", binder, BuiltinId::at, 1, 1, "at(f; x = value)"},

    {"normal", law, BuiltinId::normal, 0, 2, "normal(mean, var = v)"},
    {"uniform", law, BuiltinId::uniform, 2, 2, "uniform(a, b)"},
    {"exponential", law, BuiltinId::exponential, 1, 1, "exponential(rate)"},
    {"poisson", law, BuiltinId::poisson, 1, 1, "poisson(mean)"},
    {"bernoulli", law, BuiltinId::bernoulli, 1, 1, "bernoulli(p)"},
    {"binomial", law, BuiltinId::binomial_law, 2, 2, "binomial(n, p)"},
    {"spin", law, BuiltinId::spin, 1, 1, "spin(p)"},
    {"discrete", law, BuiltinId::discrete, 2, 2, "discrete(values, weights)"},
    {"compound_poisson", law, BuiltinId::compound_poisson, 1, 2, "compound_poisson(rates, jumps)"},

    {"probabilities", measures, BuiltinId::measures, 1, 1, "probabilities([a, b])"},
    {"measures", measures, BuiltinId::measures, 1, 1, "measures([a, b])"},
    {"signed_measures", measures, BuiltinId::measures, 1, 1, "signed_measures([a, b])"},
};
// clang-format on

}  // namespace

std::span<const Builtin> builtins() { return table; }

const Builtin* find_builtin(std::string_view name, BuiltinCategory position) {
  for (const Builtin& builtin : table) {
    if (builtin.position == position && builtin.name == name) return &builtin;
  }
  return nullptr;
}

}  // namespace lemmacert::language::syntax
