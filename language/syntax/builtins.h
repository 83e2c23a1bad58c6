#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "arith/op.h"

namespace lemmacert::language::syntax {

/// Where a built-in name is looked up.
enum class BuiltinCategory {
  constant,  ///< name
  function,  ///< name(a, b)
  binder,    ///< name(body; bindings), or E[...] and P[...]
  law,       ///< x ~ name(a, b)
  measures,  ///< mu in name([a, b])
};

enum class BuiltinId {
  // Constants.
  true_value,
  false_value,
  // Functions.
  elementary,
  polygamma,
  factorial,
  binomial,
  min,
  max,
  provided,
  weighted,
  defined,
  psd,
  pd,
  dirac,
  total_variation,
  wasserstein,
  diff,
  increasing,
  decreasing,
  convex,
  concave,
  lipschitz,
  // Binders.
  sum,
  product,
  integral,
  expectation,
  probability,
  root,
  minimum,
  maximum,
  psd_kernel,
  reweight,
  pushforward,
  at,
  // Laws.
  normal,
  uniform,
  exponential,
  poisson,
  bernoulli,
  binomial_law,
  spin,
  discrete,
  compound_poisson,
  // Sets of measures.
  measures,
};

struct Builtin {
  std::string_view name;
  BuiltinCategory position;
  BuiltinId meaning;
  std::size_t min_arguments, max_arguments;
  std::string_view usage = {};  ///< Empty for an elementary function.
  arith::Op op = {};            ///< Of an elementary function.

  /// Whether its second argument is the variable to differentiate in.
  [[nodiscard]] bool differentiates() const {
    return meaning >= BuiltinId::diff && meaning <= BuiltinId::lipschitz;
  }
};

[[nodiscard]] std::span<const Builtin> builtins();

/// Null if there is none.
[[nodiscard]] const Builtin* find_builtin(std::string_view name, BuiltinCategory position);

}  // namespace lemmacert::language::syntax
