#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/cover/box_evaluator.h"

namespace lemmacert::kernel {

/// One node of a subdivision of a goal's bounding box.
struct CoverNode {
  enum class Type : char {
    split = 's',         ///< Both halves along the axis follow.
    holds = 'h',         ///< The statement holds on the box.
    outside = 'o',       ///< An assumption fails on the box.
    holds_inside = 'm',  ///< It holds where the assumptions do, as multipliers show.
    /// The gap strictly rises (low) or falls (high) along the axis, so it is least on that face,
    /// which follows. Assumptions are of no use there, as the face may be outside the domain.
    low_face = 'l',
    high_face = 'u',
    /// As above, and the gap goes on falling past that face, within the bounding box. So its least
    /// value is not taken in this box. See allows_descent.
    descends_low = 'd',
    descends_high = 'e',
  };

  Type type = Type::holds;
  std::uint8_t order = 0;
  std::uint16_t axis = 0;

  friend bool operator==(const CoverNode&, const CoverNode&) = default;
  [[nodiscard]] bool has_axis() const { return type != Type::holds && !uses_assumptions(); }
  [[nodiscard]] bool uses_assumptions() const {
    return type == Type::outside || type == Type::holds_inside;
  }
  [[nodiscard]] bool uses_slopes() const {
    return type != Type::holds && type != Type::outside && type != Type::split;
  }
  [[nodiscard]] bool is_low() const { return type == Type::low_face || type == Type::descends_low; }
  [[nodiscard]] bool is_descent() const {
    return type == Type::descends_low || type == Type::descends_high;
  }
  [[nodiscard]] std::uint32_t part_count() const {
    return type == Type::split ? 2 : has_axis() && !is_descent() ? 1 : 0;
  }
  /// Where on its axis the face lies that it speaks of.
  [[nodiscard]] double end_of(const Box& box) const {
    return is_low() ? box[axis].lo() : box[axis].hi();
  }
};

/// A proof by subdivision: its nodes, each before its parts. It holds no box and no bound.
struct Cover {
  static constexpr int max_order = 40;

  Precision precision;
  std::vector<CoverNode> nodes;

  [[nodiscard]] std::string to_text() const;
  /// Throws Rejected.
  static Cover parse(std::string_view text);
};

/// Whether a cover may drop boxes from which the gap descends.
///
/// Let the gap be continuous on the compact bounding box, and least at p. Follow p down the cover.
/// It lies on each face that is taken, and in no box from which the gap descends. So it reaches a
/// box where the statement holds, and then the statement holds everywhere. This needs each leaf to
/// show the gap defined, none to be outside the domain, and every variable to be free to move.
[[nodiscard]] bool allows_descent(const Goal& goal, const Box& bounds);

/// Into how many jobs this many fast interval operations are best divided.
[[nodiscard]] std::size_t job_count(double work);

/// The part of the key of such jobs that tells one goal from another.
[[nodiscard]] std::string job_key(const Goal& goal, Precision precision);

enum class Arithmetic : std::uint8_t {
  as_recorded,  ///< Doubles where the search used them.
  arb_only,
};

/// Throws Rejected unless the cover proves the goal.
void check_cover(const Goal& goal, const Cover& cover, Arithmetic arithmetic);

}  // namespace lemmacert::kernel
