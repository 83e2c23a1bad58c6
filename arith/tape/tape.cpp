#include "arith/tape/tape.h"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "arith/deadline.h"
#include "arith/tape/operator.h"
#include "arith/tape/schedule.h"

namespace lemmacert::arith {
namespace {

constexpr std::size_t width = LaneRegister::width;

/// Registers of up to `width` lanes.
template <class T>
class Registers;

template <>
class Registers<DoubleInterval> {
 public:
  Registers(std::size_t count, std::size_t /*lanes*/)
      : registers_(std::make_unique_for_overwrite<LaneRegister[]>(count)) {}
  [[nodiscard]] DoubleInterval get(std::uint32_t index, std::size_t lane) const {
    return registers_[index].get(lane);
  }
  void set(std::uint32_t index, std::size_t lane, const DoubleInterval& value) {
    registers_[index].set(lane, value);
  }
  void fill(std::uint32_t index, const DoubleInterval& value) {
    LaneRegister& target = registers_[index];
    std::ranges::fill(target.lo, value.lo());
    std::ranges::fill(target.hi, value.hi());
    std::ranges::fill(target.regularity, value.regularity());
  }
  void run(std::span<const LaneStep> steps, std::size_t lanes) {
    run_lanes(steps, registers_.get(), lanes);
  }

 private:
  std::unique_ptr<LaneRegister[]> registers_;
};

template <>
class Registers<ArbInterval> {
 public:
  Registers(std::size_t count, std::size_t lanes) : lanes_(lanes), values_(count * lanes) {}
  [[nodiscard]] const ArbInterval& get(std::uint32_t index, std::size_t lane) const {
    return values_[index * lanes_ + lane];
  }
  void set(std::uint32_t index, std::size_t lane, ArbInterval value) {
    values_[index * lanes_ + lane] = std::move(value);
  }
  void fill(std::uint32_t index, const ArbInterval& value) {
    for (std::size_t lane = 0; lane < lanes_; ++lane) values_[index * lanes_ + lane] = value;
  }
  void run(std::span<const LaneStep> steps, std::size_t lanes) {
    for (const auto& [op, n, result, a, b, c] : steps) {
      if (++steps_run_ % 16 == 0) check_deadline();
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        set(result, lane, apply(op, get(a, lane), get(b, lane), get(c, lane), n));
      }
    }
  }

 private:
  std::size_t lanes_;
  std::vector<ArbInterval> values_;
  std::size_t steps_run_ = 0;
};

template <class T>
void run_stages(const std::vector<Schedule::Stage>& stages, Registers<T>& registers,
                std::size_t lanes, Accuracy accuracy) {
  for (const Schedule::Stage& stage : stages) {
    if (!stage.steps.empty()) registers.run(stage.steps, lanes);
    if (stage.callee == nullptr) continue;
    Columns<T> arguments(stage.arguments.size(), std::vector<T>(lanes));
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      for (std::size_t lane = 0; lane < lanes; ++lane)
        arguments[i][lane] = registers.get(stage.arguments[i], lane);
    }
    check_deadline();
    Columns<T> results = stage.callee->run(arguments, lanes, accuracy);
    for (const auto& [output, target] : stage.results) {
      for (std::size_t lane = 0; lane < lanes; ++lane)
        registers.set(target, lane, std::move(results[output][lane]));
    }
  }
}

/// The values of a schedule's fixed registers at the last precision and accuracy asked for.
template <class T>
class FixedValues {
 public:
  std::shared_ptr<const std::vector<T>> get(const Tape::Code& code, const Schedule& schedule,
                                            Accuracy accuracy) {
    const std::pair<long, int> key(std::same_as<T, DoubleInterval> ? 0 : working_precision(),
                                   accuracy.bits);
    {
      const std::lock_guard lock(mutex_);
      if (values_ && key_ == key) return values_;
    }
    auto values = std::make_shared<const std::vector<T>>(compute(code, schedule, accuracy));
    const std::lock_guard lock(mutex_);
    key_ = key;
    return values_ = values;
  }

 private:
  static std::vector<T> compute(const Tape::Code& code, const Schedule& schedule,
                                Accuracy accuracy) {
    Registers<T> registers(schedule.register_count, 1);
    for (const auto& [target, source, n] : schedule.leaves) {
      if (source == Tape::Source::constant) registers.set(target, 0, T(code.constants[n]));
      if (source == Tape::Source::pi) registers.set(target, 0, T::pi());
      if (source == Tape::Source::unknown) registers.set(target, 0, T::unknown());
    }
    run_stages(schedule.fixed_stages, registers, 1, accuracy);
    std::vector<T> values;
    for (const std::uint32_t index : schedule.fixed_registers)
      values.push_back(registers.get(index, 0));
    return values;
  }

  std::mutex mutex_;
  std::pair<long, int> key_;
  std::shared_ptr<const std::vector<T>> values_;
};

template <class T>
std::size_t lane_count(const Columns<T>& inputs) {
  std::size_t lanes = 1;
  for (const std::vector<T>& column : inputs) {
    if (column.size() == 1 || column.size() == lanes) continue;
    if (lanes != 1) throw std::logic_error("a tape was run on columns of different sizes");
    lanes = column.size();
  }
  return lanes;
}

}  // namespace

struct Tape::Program {
  explicit Program(Code source) : code(std::move(source)) {}

  /// Made on the first run, since many tapes are only read into others.
  const Schedule& scheduled() const {
    std::call_once(scheduling, [&] { schedule = std::make_unique<Schedule>(code); });
    return *schedule;
  }

  Code code;
  mutable std::once_flag scheduling;
  mutable std::unique_ptr<Schedule> schedule;
  mutable std::tuple<FixedValues<DoubleInterval>, FixedValues<ArbInterval>> fixed;
};

Tape::Tape(Code code) : program_(std::make_shared<const Program>(std::move(code))) {}

const Tape::Code& Tape::code() const { return program_->code; }

template <Enclosure T>
Columns<T> Tape::run(const Columns<T>& inputs, Accuracy accuracy) const {
  if (inputs.size() != input_count()) throw std::logic_error("a tape was run on the wrong inputs");
  const Schedule& schedule = program_->scheduled();
  const std::size_t total = lane_count(inputs);
  Columns<T> outputs(output_count(), std::vector<T>(total));
  if (total == 0) return outputs;

  const std::size_t used = std::min(total, width);
  Registers<T> registers(schedule.register_count, used);
  const auto fixed = std::get<FixedValues<T>>(program_->fixed).get(code(), schedule, accuracy);
  for (std::size_t i = 0; i < fixed->size(); ++i)
    registers.fill(schedule.fixed_registers[i], (*fixed)[i]);

  for (std::size_t first = 0; first < total; first += width) {
    if (first % (8 * width) == width) check_deadline();
    const std::size_t lanes = std::min(total - first, width);
    for (const auto& [target, source, n] : schedule.leaves) {
      if (source != Source::input) continue;
      const std::vector<T>& column = inputs[n];
      for (std::size_t lane = 0; lane < lanes; ++lane)
        registers.set(target, lane, column[column.size() == 1 ? 0 : first + lane]);
    }
    run_stages(schedule.stages, registers, lanes, accuracy);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      for (std::size_t lane = 0; lane < lanes; ++lane)
        outputs[i][first + lane] = registers.get(schedule.outputs[i], lane);
    }
  }
  return outputs;
}

template <Enclosure T>
std::vector<T> Tape::run_once(const std::vector<T>& inputs, Accuracy accuracy) const {
  Columns<T> columns;
  for (const T& input : inputs) columns.push_back({input});
  std::vector<T> outputs;
  for (std::vector<T>& column : run(columns, accuracy)) outputs.push_back(std::move(column[0]));
  return outputs;
}

template Columns<DoubleInterval> Tape::run(const Columns<DoubleInterval>&, Accuracy) const;
template Columns<ArbInterval> Tape::run(const Columns<ArbInterval>&, Accuracy) const;
template std::vector<DoubleInterval> Tape::run_once(const std::vector<DoubleInterval>&,
                                                    Accuracy) const;
template std::vector<ArbInterval> Tape::run_once(const std::vector<ArbInterval>&, Accuracy) const;

}  // namespace lemmacert::arith
