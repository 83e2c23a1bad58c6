// Sums and integrals are treated alike. Write D for the forward difference or the derivative in t,
// and count a sum up to its upper end plus 1, so that D P adds up to P(hi) - P(lo).

#include "identities/series/variable_limit.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/derivative.h"

namespace lemmacert::identities::series {

using namespace language;

namespace {

/// The points t = centre + side * s, or side / s if there is no centre, for small s > 0.
struct Place {
  Expr centre;
  int side = 1;

  [[nodiscard]] Expr point(const Expr& s) const { return centre ? centre + side * s : side / s; }
  [[nodiscard]] Expr distance(const Expr& t) const {
    return centre ? plus({side * t, -side * centre}) : side * raised(t, -1);
  }
  [[nodiscard]] Expr limit() const { return centre ? centre : infinity(side); }
  friend bool operator==(const Place&, const Place&) = default;
};

std::optional<Place> place_of(Expander& expand, const Expr& end) {
  const Parts parts = parts_of(expand.context, expand(end));
  const bool finite = parts.large.empty();
  const std::optional<int> side = expand.known_sign(finite ? end - parts.constant : end);
  if (!side) return std::nullopt;
  return Place{finite ? parts.constant : Expr(), *side};
}

/// A width, with room for rounding, within which these ends stay from their place.
Rational reach(Expander& expand, const Place& place, const std::vector<Expr>& ends) {
  Context& context = expand.context;
  Rational width = context.width * Rational(9, 8);
  for (const Expr& end : ends) {
    const Expr distance = place.distance(end);
    const Expr farthest = substitute(distance, context.u, context.width);
    while (width < 1 && !context.queries.holds(less(farthest * Rational(17, 16), width)))
      width *= 2;
    context.require(less(range_of(context, expand(distance)), width));
  }
  if (width >= 1) throw arith::Unsupported("an end is too far from its limit");
  return width;
}

/// The body near a place as D main + ratio * D gauge, where main and gauge are functions of the
/// distance, written in u, ratio is an expression in slack, and D gauge has one sign.
///
/// Bound. The body then adds up to the change of main plus that of gauge times a weighted mean of
/// ratio. That mean is a value of ratio, which is continuous in the slack.
class Primitive {
 public:
  Primitive(Context& outer, const Binder& binder, const Place& place, const Rational& width)
      : context_(outer.queries, outer.u, width, outer.terms + 1),
        expand_(context_),
        place_(place),
        is_sum_(binder.kind == Kind::sum) {
    const Expr body = substitute(binder.bodies[0], binder.variables[0], place.point(outer.u));
    Model rest = trimmed(context_, expand_(body));
    for (int count = 0; !rest.empty(); ++count) {
      const Model slope = add_monomial_for(rest[0].monomial);
      const Expr m = monomials_.back().expr(outer.u), lead = slope[0].coefficient;
      if (rest[0].is_remainder || count == context_.terms) {
        const Expr bracket = bracket_of(context_, slope);
        context_.require_positive(times(bracket, raised(lead, -1)));
        ratio_ = times(bracket_of(context_, rest), raised(bracket, -1));
        gauge_ = m;
        for (const Expr& slack : context_.slack_in(ratio_)) {
          if (ratio_.has_binder() && !is_continuous_in(ratio_, slack)) {
            throw arith::Unsupported("a remainder may jump");
          }
        }
        break;
      }
      const Expr weight = times(rest[0].coefficient, raised(lead, -1));
      main_ = main_ + weight * m;
      rest = trimmed(context_, sum(context_, rest, scaled(context_, slope, -weight)));
    }
    outer.adopt(context_);
  }

  /// Whether main and gauge seem to tend to 0 at the place. If so, that is required.
  [[nodiscard]] bool converges(Context& outer) const {
    if (!monomials_.empty() && compare(outer, monomials_[0]) >= 0) return false;
    for (const Monomial& m : monomials_) require_vanishing(outer, m);
    return true;
  }

  /// The sum or integral from lo to hi. No end stands for the place itself, if it converges there.
  [[nodiscard]] Model between(Expander& outer, const Expr& lo, const Expr& hi) const {
    const auto change = [&](const Expr& f) {
      const auto at = [&](const Expr& t) {
        return t ? substitute(f, context_.u, place_.distance(t)) : 0;
      };
      return outer(at(hi) - at(lo));
    };
    return sum(outer.context, change(main_),
               product(outer.context, bounded(ratio_), change(gauge_)));
  }

 private:
  Model slope_of(const Monomial& m) {
    const Expr &s = context_.u, f = m.expr(s);
    const Expr slope = is_sum_ ? substitute(f, s, s / (1 + s)) - f
                               : derivative(f, s) / derivative(place_.point(s), s);
    Model model = trimmed(context_, expand_(slope));
    if (model.empty() || model[0].is_remainder) throw TooFewTerms();
    return model;
  }

  /// Finds a monomial whose D starts with the target, and gives that D.
  Model add_monomial_for(const Monomial& target) {
    Monomial m = product(context_, target, Monomial::power_of_u(place_.centre ? 1 : -1));
    for (std::size_t level = 1; level < 4; ++level) {
      if (m.is_one()) m = Monomial::base(std::min<std::size_t>(level, 2));
      Model slope = slope_of(m);
      const Monomial excess = quotient(context_, slope[0].monomial, target);
      if (excess.is_one()) {
        const Expr& lead = slope[0].coefficient;
        if (!context_.queries.strict_sign(lead)) context_.require(negation(equal(lead, 0)));
        monomials_.push_back(m);
        return slope;
      }
      m = quotient(context_, m, excess);
    }
    throw arith::Unsupported("no primitive of a term is found");
  }

  Context context_;
  Expander expand_;
  Place place_;
  bool is_sum_;
  std::vector<Monomial> monomials_;
  Expr main_ = 0, gauge_ = 0, ratio_ = 0;
};

class Accumulation {
 public:
  Accumulation(Expander& expand, Binder binder)
      : expand_(expand),
        context_(expand.context),
        binder_(std::move(binder)),
        range_(Range::of(binder_.domains[0])) {}

  std::optional<Model> model() {
    const Expr lo = range_.lo;
    const Expr hi = range_.integer && !range_.hi.is(Kind::infinity) ? range_.hi + 1 : range_.hi;
    std::optional<Place> places[2];
    for (const int i : {0, 1}) {
      const Expr& end = i == 0 ? lo : hi;
      if (!end.depends_on(context_.u)) continue;
      places[i] = place_of(expand_, end);
      if (!places[i] || (range_.integer && *places[i] != Place{})) return std::nullopt;
    }
    require_ordered(lo, hi);
    const auto& [from, to] = places;
    if (!from) return with_one_moving(lo, hi, *to, true);
    if (!to) return with_one_moving(hi, lo, *from, false);
    if (*from == *to) {
      return Primitive(context_, binder_, *to, reach(expand_, *to, {lo, hi}))
          .between(expand_, lo, hi);
    }
    const Expr middle = point_between(from->centre, to->centre);
    require_ordered(lo, middle);
    require_ordered(middle, hi);
    return sum(context_, with_one_moving(middle, lo, *from, false),
               with_one_moving(middle, hi, *to, true));
  }

 private:
  static Expr point_between(const Expr& lo, const Expr& hi) {
    if (lo && hi) return plus({lo / 2, hi / 2});
    return lo ? lo + 1 : (hi ? hi - 1 : 0);
  }

  void require_ordered(const Expr& lo, const Expr& hi) {
    if (lo.is(Kind::infinity) || hi.is(Kind::infinity)) return;
    context_.require(expand_.decided(less(lo, hi)));
  }

  /// The part between two ends that are free of u.
  Model fixed_part(const Expr& lo, const Expr& hi) {
    const bool finite_sum = range_.integer && !hi.is(Kind::infinity);
    Range range = range_;
    if (!range.integer) {
      range.lo_open |= lo != range.lo;
      range.hi_open |= hi != range.hi;
    }
    range.lo = lo;
    range.hi = finite_sum ? hi - 1 : hi;
    const Expr part = bind(binder_.kind, binder_.variables[0], range.expr(), binder_.bodies[0]);
    context_.require_defined(part);
    return constant(part);
  }

  Model with_one_moving(const Expr& fixed, const Expr& moving, const Place& place, bool is_upper) {
    const auto from_fixed = [&](const Expr& t) {
      return is_upper ? fixed_part(fixed, t) : fixed_part(t, fixed);
    };
    const Rational width = reach(expand_, place, {moving});
    const Primitive primitive(context_, binder_, place, width);
    const auto to_moving = [&](const Expr& t) {
      return is_upper ? primitive.between(expand_, t, moving)
                      : primitive.between(expand_, moving, t);
    };
    if (primitive.converges(context_)) {
      const bool fixed_at_place =
          fixed == place.limit() || (place.centre && !fixed.is(Kind::infinity) &&
                                     context_.queries.is_zero(fixed - place.centre));
      return sum(context_, to_moving({}), fixed_at_place ? Model{} : from_fixed(place.limit()));
    }
    // The moving end has passed the anchor, which must lie inside the range.
    const Expr anchor = range_.integer ? (1 / width).ceil() : place.point(width);
    const bool moves_up = (place.side > 0) != static_cast<bool>(place.centre);
    if (moves_up != is_upper) throw TooFewTerms();
    require_ordered(is_upper ? fixed : anchor, is_upper ? anchor : fixed);
    context_.has_lasting_remainder = true;
    return sum(context_, to_moving(anchor), from_fixed(anchor));
  }

  Expander& expand_;
  Context& context_;
  Binder binder_;
  Range range_;
};

}  // namespace

std::optional<Model> expand_moving_end(Expander& expand, const Expr& e) {
  return Accumulation(expand, open(e)).model();
}

}  // namespace lemmacert::identities::series
