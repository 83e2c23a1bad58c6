#include "lemmas/tactics/locate.h"

#include <algorithm>
#include <cmath>

#include "identities/derivative.h"
#include "lemmas/numeric/recognise.h"

namespace lemmacert::lemmas {
namespace {

using arith::DoubleInterval;

/// Contact of high order hides in rounding error this far from its place, relative to the range.
constexpr double reach = 1.0 / 8;
constexpr std::size_t max_values = 6;
constexpr std::size_t max_points = 64;

class Locator {
 public:
  Locator(Task& task, const Subdivision& subdivision, Expr gap)
      : task_(task),
        goal_(task.goal),
        box_(subdivision.get_unresolved_box()),
        bounds_(subdivision.bounds()),
        is_stuck_(subdivision.state() == Subdivision::State::stuck),
        gap_(std::move(gap)) {}

  Contact run() {
    for (const Face& face : faces_of(goal_)) read_face(face);
    const std::vector<Expr> constants = constants_in(gap_);
    for (std::size_t i = 0; i < box_.size(); ++i) values_.push_back(exact_values(i, constants));
    if (box_.size() > 1) find_cuts();
    find_point();
    return contact_;
  }

 private:
  [[nodiscard]] double centre(std::size_t i) const { return box_[i].midpoint().lo(); }

  [[nodiscard]] bool is_near(std::size_t i, double value) const {
    if (std::isinf(value)) return (value > 0 ? box_[i].hi() : -box_[i].lo()) > 8;
    const double scale = std::min(bounds_[i].hi() - bounds_[i].lo(), 2 + std::abs(value));
    return box_[i].lo() - reach * scale <= value && value <= box_[i].hi() + reach * scale;
  }

  /// Enclosures may fail to shrink at a face, as those of x^x do at 0.
  [[nodiscard]] bool is_stuck_at(std::size_t i, const Face& face) const {
    return is_stuck_ && box_.size() == 1 &&
           (face.direction > 0 ? box_[i].lo() == bounds_[i].lo() : box_[i].hi() == bounds_[i].hi());
  }

  /// Whether e is 0 throughout, or has no value.
  [[nodiscard]] bool is_degenerate(const Expr& e) const {
    return task_.probe().is_singular(e) ||
           (task_.probe().has_points() && task_.probe().vanishes(e));
  }

  void read_face(const Face& face) {
    const std::size_t i = goal_.position(face.variable);
    const bool is_close = is_near(i, face.is_infinite()   ? -face.direction * HUGE_VAL
                                     : face.direction > 0 ? bounds_[i].lo()
                                                          : bounds_[i].hi());
    if (vanishes_on(task_, gap_, face)) {
      contact_.tight_faces.insert(
          is_close ? contact_.tight_faces.begin() + near_count_++ : contact_.tight_faces.end(),
          face);
    } else if (is_close &&
               (face.is_infinite() || is_stuck_at(i, face) ||
                task_.probe().is_singular(substitute(gap_, face.variable, face.point)))) {
      contact_.singular_faces.push_back(face);
    }
  }

  /// Candidates for coordinate i: ends of its range first.
  [[nodiscard]] std::vector<Expr> exact_values(std::size_t i,
                                               const std::vector<Expr>& constants) const {
    const Range& range = goal_.variables[i].range;
    std::vector<Expr> values;
    if (!range.lo.is(Kind::infinity) && is_near(i, bounds_[i].lo())) values.push_back(range.lo);
    if (!range.hi.is(Kind::infinity) && is_near(i, bounds_[i].hi())) values.push_back(range.hi);
    for (const Expr& value : exact_values_near(centre(i), constants)) {
      const double x = approximate(value);
      const double margin = 1e-14 * std::abs(x);
      if (bounds_[i].lo() + margin < x && x < bounds_[i].hi() - margin &&
          values.size() < max_values)
        values.push_back(value);
    }
    return values;
  }

  void find_cuts() {
    for (std::size_t i = box_.size(); i-- > 0;) {
      const Expr& x = goal_.variables[i].symbol;
      const auto& range = goal_.variables[i].range;
      std::vector<Expr> candidates;
      std::ranges::copy_if(values_[i], std::back_inserter(candidates),
                           [&](const Expr& v) { return v != range.lo && v != range.hi; });
      // Lines of contact often run out to where the search stopped for another reason.
      for (const Expr& value : {Expr(0), Expr(1)}) {
        if (bounds_[i].lo() < approximate(value) && approximate(value) < bounds_[i].hi())
          candidates.push_back(value);
      }
      for (std::size_t j = 0; j < i; ++j) {
        const Expr& y = goal_.variables[j].symbol;
        candidates.insert(candidates.end(), {y, -y, 1 - y, 1 / y});
      }
      if (i + 1 == box_.size() && !gap_.has_binder()) {
        for (const Cut& cut : zeros_of(identities::derivative(gap_, x), goal_)) {
          if (cut.variable == x && cut.value != range.lo && cut.value != range.hi)
            candidates.push_back(cut.value);
        }
      }
      const auto found = std::ranges::find_if(candidates, [&](const Expr& value) {
        return !task_.probe().counterexample(range.contains(value)) &&
               is_degenerate(substitute(gap_, x, value));
      });
      if (found != candidates.end()) contact_.cuts.push_back({x, *found});
    }
  }

  void find_point() {
    std::size_t count = 1;
    for (const std::vector<Expr>& values : values_)
      count = std::min(count * values.size(), max_points);
    for (std::size_t k = 0; k < count; ++k) {
      language::ExprMap<Expr> place;
      std::vector<Expr> point;
      for (std::size_t i = 0, rest = k; i < values_.size(); rest /= values_[i++].size()) {
        place[goal_.variables[i].symbol] = point.emplace_back(values_[i][rest % values_[i].size()]);
      }
      if (!is_degenerate(substitute(gap_, place))) continue;
      contact_.point = std::move(point);
      return;
    }
  }

  Task& task_;
  const Goal& goal_;
  const kernel::Box& box_;
  const kernel::Box& bounds_;
  bool is_stuck_;
  Expr gap_;
  std::vector<std::vector<Expr>> values_;
  std::ptrdiff_t near_count_ = 0;
  Contact contact_;
};

}  // namespace

std::optional<Contact> locate_contact(Task& task, const Subdivision& subdivision) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || task.goal.variables.empty()) return std::nullopt;
  Contact contact = Locator(task, subdivision, inequality->gap).run();
  if (contact.tight_faces.empty() && contact.singular_faces.empty() && contact.cuts.empty() &&
      contact.point.empty())
    return std::nullopt;
  return contact;
}

}  // namespace lemmacert::lemmas
