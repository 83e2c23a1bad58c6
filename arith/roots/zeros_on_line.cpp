// One equation: the range is cut into pieces on which F has one sign or is strictly monotone.

#include "arith/asymptotics/asymptotic_bound.h"
#include "arith/deadline.h"
#include "arith/roots/zeros.h"

namespace lemmacert::arith::roots {
namespace {

constexpr std::size_t most_open_pieces = 512;
/// Rounds to go on for once a piece cannot be settled, which still narrow the hull of the zeros.
constexpr int rounds_after_failure = 3;

template <class T>
struct Piece {
  T range;
  int sign = 0;  ///< Of F, wherever it is defined.
  T slope{};     ///< Without 0 if F is continuous and strictly monotone.
  bool is_defined = false;
  bool is_stuck = false;

  [[nodiscard]] int direction() const { return sign == 0 ? sign_of(slope) : 0; }
  [[nodiscard]] bool is_open() const {
    return !is_stuck && !(is_defined && (sign != 0 || direction() != 0));
  }
};

template <class T>
class Search {
 public:
  Search(const Equations<T>& f, Accuracy accuracy)
      : f_(f), axis_(f.system.axes[0]), accuracy_(accuracy) {}

  Zeros<T> run(Refinement refinement) {
    partition();
    Zeros<T> zeros;
    zeros.is_defined = std::ranges::all_of(pieces_, &Piece<T>::is_defined);
    for (std::size_t first = 0, last = 0; first < pieces_.size(); first = ++last) {
      Piece<T> run = pieces_[first];
      if (run.sign != 0) continue;
      while (last + 1 < pieces_.size() && pieces_[last + 1].sign == 0 &&
             pieces_[last + 1].direction() == run.direction()) {
        run.range = join(run.range, pieces_[++last].range);
        run.slope = hull(run.slope, pieces_[last].slope);
      }
      if (run.direction() == 0) {
        zeros.candidates.push_back({{run.range}});
      } else if (std::optional<Candidate<T>> found = in_run(run, first, last, refinement)) {
        zeros.candidates.push_back(std::move(*found));
      }
    }
    return zeros;
  }

 private:
  void partition() {
    pieces_ = {evaluate(T::between(axis_.lo, axis_.hi), f_.system.is_total)};
    for (int rounds = most_halvings<T>(); rounds > 0; --rounds) {
      check_deadline();
      const std::size_t open = std::ranges::count_if(pieces_, &Piece<T>::is_open);
      if (open == 0 || open > most_open_pieces) break;
      if (std::ranges::any_of(pieces_, &Piece<T>::is_stuck))
        rounds = std::min(rounds, rounds_after_failure);
      for (Piece<T>& piece : std::exchange(pieces_, {})) {
        if (!piece.is_open()) {
          pieces_.push_back(std::move(piece));
          continue;
        }
        const T middle = inner_point(piece.range);
        pieces_.push_back(evaluate(join(piece.range, middle), piece.is_defined));
        pieces_.push_back(evaluate(join(middle, piece.range), piece.is_defined));
      }
    }
  }

  Piece<T> evaluate(const T& range, bool is_defined) const {
    const Accuracy rough = accuracy_at(range.log2_width(), accuracy_);
    const Piece<T> piece = evaluate(range, is_defined, rough);
    return piece.is_stuck && rough.bits < accuracy_.bits ? evaluate(range, is_defined, accuracy_)
                                                         : piece;
  }

  Piece<T> evaluate(const T& range, bool is_defined, Accuracy accuracy) const {
    const Linearisation<T> linear = f_.on({range}, accuracy);
    const T& value = linear.values[0];
    Piece<T> piece{range, sign_of(value), {}, is_defined || value.is_defined()};
    if (linear.has_slopes() && range.is_finite()) piece.slope = linear.entries[0];
    if (!range.is_finite()) assess_tail(piece);
    if (!piece.is_open()) return piece;

    const T middle = inner_point(range);
    const T central = f_.at({middle}, accuracy)[0];
    T model = value;
    if (linear.has_slopes()) model = meet(model, central + linear.entries[0] * (range - middle));
    if (piece.sign == 0) piece.sign = sign_of(model);
    // Halving is of no use once the parameters and rounding make most of the width.
    piece.is_stuck = piece.is_open() &&
                     (!central.is_defined() || (sign_of(central) == 0 && range.is_finite() &&
                                                model.log2_width() < central.log2_width() + 0.3));
    return piece;
  }

  void assess_tail(Piece<T>& piece) const {
    const int side = sign_of(piece.range);
    const T start = side > 0 ? lower(piece.range) : -upper(piece.range);
    if (!piece.is_open() || side == 0 || start.lo() < 1) return;
    const AsymptoticBound<T> tail = derive_asymptotic_bounds(
        f_.system.equations, AsymptoticBound<T>::variable(start) * side, f_.parameters)[0];
    if (piece.sign == 0) piece.sign = tail.strict_sign();
    piece.is_defined = piece.is_defined || tail.is_defined();
  }

  /// A strictly monotone function has one zero if its ends differ in sign, and else none.
  std::optional<Candidate<T>> in_run(const Piece<T>& run, std::size_t first, std::size_t last,
                                     Refinement refinement) const {
    const auto rise_at = [&](const T& end, std::size_t neighbour) {
      const int known = neighbour < pieces_.size() ? pieces_[neighbour].sign : 0;
      return (known != 0 ? T(known) : f_.at({end}, accuracy_)[0]) * run.direction();
    };
    const T before = -rise_at(lower(run.range), first - 1);
    const T after = rise_at(upper(run.range), last + 1);
    const bool lo_open = first == 0 && axis_.lo_open;
    const bool hi_open = last + 1 == pieces_.size() && axis_.hi_open;
    const auto passes = [](const T& x, bool open) {
      return open ? x.is_positive() : x.is_nonnegative();
    };
    if (passes(-before, !lo_open) || passes(-after, !hi_open)) return std::nullopt;

    Candidate<T> found{{run.range}, passes(before, lo_open) && passes(after, hi_open), true};
    if (before.is_zero() || after.is_zero()) {
      found = {{before.is_zero() ? lower(run.range) : upper(run.range)}, true, true};
    } else if (refinement == Refinement::full && !refine(found.box[0], run.slope)) {
      return std::nullopt;
    }
    return found;
  }

  /// Newton's method: a zero lies in c - F(c) / slope for any point c. False if there is none.
  bool refine(T& x, T slope) const {
    const auto step_from = [&](const T& point, Accuracy accuracy) {
      return narrow(x, point - f_.at({point}, accuracy)[0] / slope);
    };
    for (int step = 0; step < 4 * most_halvings<T>() && !is_accurate(x, accuracy_); ++step) {
      check_deadline();
      const double before = x.log2_width();
      const Accuracy accuracy = accuracy_at(before, accuracy_);
      if (!step_from(x.midpoint(), accuracy)) return false;
      // A step from a point that is a zero for some of the parameters may gain nothing.
      if (x.log2_width() > before - 0.5 &&
          !(step_from(join(x, x.midpoint()).midpoint(), accuracy_) &&
            step_from(join(x.midpoint(), x).midpoint(), accuracy_))) {
        return false;
      }
      if (x.log2_width() > before - 0.2 || is_accurate(x, accuracy_)) break;
      const Linearisation<T> linear = f_.on({x}, accuracy_at(x.log2_width() / 2, accuracy_));
      if (linear.has_slopes()) slope = meet(slope, linear.entries[0]);
    }
    return true;
  }

  const Equations<T>& f_;
  Axis axis_;
  Accuracy accuracy_;
  std::vector<Piece<T>> pieces_;
};

}  // namespace

template <Enclosure T>
Zeros<T> zeros_on_line(const Equations<T>& f, Accuracy accuracy, Refinement refinement) {
  return Search<T>(f, accuracy).run(refinement);
}

template Zeros<DoubleInterval> zeros_on_line(const Equations<DoubleInterval>&, Accuracy,
                                             Refinement);
template Zeros<ArbInterval> zeros_on_line(const Equations<ArbInterval>&, Accuracy, Refinement);

}  // namespace lemmacert::arith::roots
