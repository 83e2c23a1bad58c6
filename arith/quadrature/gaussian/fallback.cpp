#include "arith/quadrature/gaussian/fallback.h"

#include <algorithm>
#include <mutex>
#include <optional>

#include "arith/deadline.h"
#include "arith/tape/generic_operator.h"

namespace lemmacert::arith::gaussian {
namespace {

/// The coefficients of some jets, each an exact constant or else the next input of a tape.
struct JetPattern {
  const JetShape* shape;
  std::vector<std::optional<Rational>> constants;

  [[nodiscard]] Tape expanded(const Tape& tape) const {
    TapeBuilder builder;
    std::vector<Jet> inputs(tape.input_count(), Jet(*shape, builder.zero()));
    for (std::size_t i = 0; const std::optional<Rational>& constant : constants) {
      inputs[i / shape->size()].set(i % shape->size(),
                                    constant ? builder.constant(*constant) : builder.input());
      ++i;
    }
    std::vector<Value> outputs;
    for (const Jet& jet : expand(tape, inputs)) {
      for (std::size_t i = 0; i < shape->size(); ++i) outputs.push_back(jet[i]);
    }
    return builder.finish(outputs);
  }
};

template <class T>
std::size_t bounded_count(const Columns<T>& columns, std::size_t lane) {
  return std::ranges::count_if(columns, [&](const std::vector<T>& column) {
    return column[lane].is_defined() && column[lane].is_finite();
  });
}

class Fallback final : public GenericOperator<Fallback> {
 public:
  Fallback(Tape preferred, std::function<Tape()> trace)
      : preferred_(std::move(preferred)), trace_(std::move(trace)) {}

  std::size_t output_count() const override { return preferred_.output_count(); }
  std::vector<Complex> continuation(std::span<const Complex> arguments) const override {
    return arith::continuation(preferred_, arguments);
  }

  std::vector<Jet> expand(std::span<const Jet> arguments) const override {
    const JetShape& shape = arguments[0].shape();
    JetPattern pattern{&shape, {}};
    std::vector<Value> inputs;
    for (const Jet& jet : arguments) {
      for (std::size_t i = 0; i < shape.size(); ++i) {
        const Rational* constant = jet[i].constant();
        pattern.constants.push_back(constant ? std::optional(*constant) : std::nullopt);
        if (!constant) inputs.push_back(jet[i]);
      }
    }
    const auto trace = [pattern, self = shared_from_this(), this] {
      const Tape* tape = fallback();
      if (!tape) throw Unsupported("no other rule applies");
      return pattern.expanded(*tape);
    };
    TapeBuilder& builder = arguments[0].builder();
    const std::vector<Value> outputs =
        with_fallback(builder, pattern.expanded(preferred_), trace, inputs);
    std::vector<Jet> results(output_count(), Jet(shape, builder.zero()));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      results[i / shape.size()].set(i % shape.size(), outputs[i]);
    }
    return results;
  }

 private:
  friend class GenericOperator<Fallback>;

  const Tape* fallback() const {
    const std::lock_guard lock(mutex_);
    if (!is_traced_) {
      try {
        fallback_ = trace_();
      } catch (const Unsupported&) {
        fallback_.reset();
      }
      is_traced_ = true;
    }
    return fallback_ ? &*fallback_ : nullptr;
  }

  template <Enclosure T>
  std::vector<AsymptoticBound<T>> growth_in(std::span<const AsymptoticBound<T>> arguments) const {
    return derive_asymptotic_bounds(preferred_, arguments);
  }

  /// All outputs of a lane come from one tape, since the regularity of one speaks for others.
  template <class T>
  Columns<T> run_in(const Columns<T>& arguments, std::size_t lanes, Accuracy accuracy) const {
    Columns<T> results = preferred_.run(arguments, accuracy);
    for (std::size_t lane = 0; lane < results[0].size(); ++lane) {
      const std::size_t count = bounded_count(results, lane);
      if (count == results.size() || bounded_count(arguments, lane) < arguments.size()) continue;
      const Tape* tape = fallback();
      if (!tape) break;
      Columns<T> point;
      for (const std::vector<T>& column : arguments) point.push_back({column[lane]});
      const Columns<T> other = tape->run(point, accuracy);
      if (bounded_count(other, 0) <= count) continue;
      for (std::size_t i = 0; i < results.size(); ++i) results[i][lane] = other[i][0];
    }
    // Without arguments, the tape ran in one lane.
    for (std::vector<T>& column : results) column.resize(lanes, T(column[0]));
    return results;
  }

  Tape preferred_;
  std::function<Tape()> trace_;
  mutable std::mutex mutex_;
  mutable bool is_traced_ = false;
  mutable std::optional<Tape> fallback_;
};

}  // namespace

std::vector<Value> with_fallback(TapeBuilder& builder, Tape preferred,
                                 std::function<Tape()> fallback, std::span<const Value> arguments) {
  return builder.call(std::make_shared<const Fallback>(std::move(preferred), std::move(fallback)),
                      arguments);
}

}  // namespace lemmacert::arith::gaussian
