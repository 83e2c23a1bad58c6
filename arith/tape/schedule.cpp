#include "arith/tape/schedule.h"

#include <algorithm>

namespace lemmacert::arith {
namespace {

using Source = Tape::Source;

constexpr std::uint32_t forever = ~std::uint32_t{0};

template <class Visit>
void for_each_operand(const Tape::Code& code, const Tape::Instruction& instruction, Visit visit) {
  if (instruction.source == Source::call) {
    std::ranges::for_each(code.calls[instruction.n].arguments, visit);
  } else if (instruction.source == Source::call_output) {
    visit(instruction.a);
  } else if (instruction.source == Source::op) {
    for (const std::uint32_t operand : {instruction.a, instruction.b, instruction.c})
      visit(operand);
  }
}

struct Lifetime {
  bool varies = false;
  bool read_by_lanes = false;
  std::uint32_t last_use = 0;
};

std::vector<Lifetime> lifetimes(const Tape::Code& code) {
  std::vector<Lifetime> lives(code.instructions.size());
  for (std::uint32_t i = 0; i < lives.size(); ++i) {
    const Tape::Instruction& instruction = code.instructions[i];
    lives[i].varies = instruction.source == Source::input;
    for_each_operand(code, instruction,
                     [&](std::uint32_t operand) { lives[i].varies |= lives[operand].varies; });
    for_each_operand(code, instruction, [&](std::uint32_t operand) {
      lives[operand].last_use = i;
      lives[operand].read_by_lanes |= lives[i].varies;
    });
  }
  for (const std::uint32_t output : code.outputs) {
    lives[output].last_use = forever;
    lives[output].read_by_lanes = true;
  }
  return lives;
}

}  // namespace

Schedule::Schedule(const Tape::Code& code) : fixed_stages(1), stages(1) {
  std::vector<Lifetime> lives = lifetimes(code);
  std::vector<std::uint32_t> place(lives.size());  // A register; for a call, its stage.
  std::vector<std::uint32_t> spare;
  if (code.calls.empty()) stages[0].steps.reserve(lives.size());

  for (std::uint32_t i = 0; i < lives.size(); ++i) {
    const Tape::Instruction& instruction = code.instructions[i];
    const auto& [source, op, n, a, b, c] = instruction;
    std::vector<Stage>& list = lives[i].varies ? stages : fixed_stages;
    if (source == Source::call) {
      list.back().callee = code.calls[n].callee.get();
      for (const std::uint32_t argument : code.calls[n].arguments)
        list.back().arguments.push_back(place[argument]);
      place[i] = static_cast<std::uint32_t>(list.size() - 1);
      list.emplace_back();
    } else if (source == Source::op && lives[i].varies && !spare.empty()) {
      place[i] = spare.back();
      spare.pop_back();
    } else {
      place[i] = register_count++;
    }

    if (source == Source::op) {
      list.back().steps.push_back({op, n, place[i], place[a], place[b], place[c]});
    } else if (source == Source::call_output) {
      list[place[a]].results.emplace_back(n, place[i]);
    } else if (source != Source::call) {
      leaves.push_back({place[i], source, n});
    }
    if (!lives[i].varies && lives[i].read_by_lanes) fixed_registers.push_back(place[i]);

    for_each_operand(code, instruction, [&](std::uint32_t operand) {
      const bool is_temporary =
          lives[operand].varies && code.instructions[operand].source != Source::call;
      if (!is_temporary || lives[operand].last_use != i) return;
      lives[operand].last_use = forever;
      spare.push_back(place[operand]);
    });
  }
  for (const std::uint32_t output : code.outputs) outputs.push_back(place[output]);
}

}  // namespace lemmacert::arith
