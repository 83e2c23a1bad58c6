#include <algorithm>
#include <charconv>

#include "kernel/cover/cover.h"
#include "kernel/replay.h"

namespace lemmacert::kernel {
namespace {

using Type = CoverNode::Type;

constexpr int max_bits = 1 << 16;
constexpr std::string_view step_letters = "shomlude";

void write_number(std::string& text, int value) {
  if (value >= 10) write_number(text, value / 10);
  text += static_cast<char>('0' + value % 10);
}

void skip(std::string_view& text, char expected) {
  if (!text.starts_with(expected)) throw Rejected("a subdivision is malformed");
  text.remove_prefix(1);
}

int read_number(std::string_view& text, int least, int most) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || value < least || value > most)
    throw Rejected("a subdivision has a bad number");
  text.remove_prefix(end - text.data());
  return value;
}

}  // namespace

std::string Cover::to_text() const {
  std::string text = std::to_string(precision.bits) + ' ' + std::to_string(precision.accuracy.bits);
  text.reserve(4 * nodes.size());
  for (const CoverNode& node : nodes) {
    text += ' ';
    text += static_cast<char>(node.type);
    if (node.has_axis()) write_number(text, node.axis);
    if (node.type == Type::split) continue;
    if (node.has_axis()) text += ':';
    write_number(text, node.order);
  }
  return text;
}

Cover Cover::parse(std::string_view text) {
  Cover cover;
  cover.precision.bits = read_number(text, Precision::double_bits, max_bits);
  skip(text, ' ');
  cover.precision.accuracy.bits = read_number(text, 1, max_bits);
  while (!text.empty()) {
    skip(text, ' ');
    if (text.empty() || std::ranges::count(step_letters, text[0]) == 0)
      throw Rejected("a subdivision has an unknown step");
    CoverNode& node = cover.nodes.emplace_back(CoverNode{static_cast<Type>(text[0])});
    text.remove_prefix(1);
    if (node.has_axis()) node.axis = read_number(text, 0, UINT16_MAX);
    if (node.type == Type::split) continue;
    if (node.has_axis()) skip(text, ':');
    node.order = read_number(text, node.uses_slopes() ? 1 : 0, max_order);
  }
  return cover;
}

}  // namespace lemmacert::kernel
