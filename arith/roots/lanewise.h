#pragma once

#include <map>
#include <mutex>
#include <tuple>

#include "arith/deadline.h"
#include "arith/roots/intervals.h"
#include "arith/tape/generic_operator.h"

namespace lemmacert::arith::roots {

/// An operator that solves a problem of its own in each lane, by Derived::enclose(arguments,
/// accuracy). That sees the arguments as independent smooth variables, and their regularity is
/// applied after. A problem without arguments is solved once for each accuracy.
template <class Derived>
class Lanewise : public GenericOperator<Lanewise<Derived>> {
  friend class GenericOperator<Lanewise<Derived>>;

  template <class T>
  using Answers = std::map<std::pair<long, int>, std::vector<T>>;

  template <Enclosure T>
  Columns<T> run_in(const Columns<T>& arguments, std::size_t lanes, Accuracy accuracy) const {
    Columns<T> results(this->output_count(), std::vector<T>(lanes));
    std::vector<T> row(arguments.size());
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      check_deadline();
      for (std::size_t i = 0; i < row.size(); ++i) row[i] = arguments[i][lane];
      std::vector<T> outputs = row.empty() ? remembered<T>(accuracy) : run_lane(row, accuracy);
      for (std::size_t j = 0; j < outputs.size(); ++j) results[j][lane] = std::move(outputs[j]);
    }
    return results;
  }

  template <Enclosure T>
  std::vector<T> run_lane(std::vector<T> arguments, Accuracy accuracy) const {
    const Regularity least = least_regularity(arguments);
    for (T& argument : arguments) argument = argument.with_regularity(Regularity::smooth);
    std::vector<T> outputs = static_cast<const Derived&>(*this).enclose(arguments, accuracy);
    for (T& output : outputs) output = output.with_regularity(std::min(least, output.regularity()));
    return outputs;
  }

  template <Enclosure T>
  std::vector<T> remembered(Accuracy accuracy) const {
    const std::pair<long, int> key(std::same_as<T, DoubleInterval> ? 0 : working_precision(),
                                   accuracy.bits);
    Answers<T>& answers = std::get<Answers<T>>(answers_);
    {
      const std::lock_guard lock(mutex_);
      if (const auto found = answers.find(key); found != answers.end()) return found->second;
    }
    std::vector<T> outputs = run_lane<T>({}, accuracy);
    const std::lock_guard lock(mutex_);
    return answers[key] = std::move(outputs);
  }

  template <Enclosure T>
  std::vector<AsymptoticBound<T>> growth_in(std::span<const AsymptoticBound<T>> arguments) const {
    std::vector<T> ranges;
    for (const AsymptoticBound<T>& argument : arguments) ranges.push_back(argument.range);
    const std::vector<T> outputs = run_lane(ranges, {12});
    return {outputs.begin(), outputs.end()};
  }

  mutable std::mutex mutex_;
  mutable std::tuple<Answers<DoubleInterval>, Answers<ArbInterval>> answers_;
};

}  // namespace lemmacert::arith::roots
