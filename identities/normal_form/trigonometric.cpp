// Sines and cosines as polynomials in the cosine and sine of one step of each angle.

#include "identities/normal_form/normal_form.h"

namespace lemmacert::identities {

using namespace language;

NormalForm::Rotation NormalForm::Rotation::operator*(const Rotation& other) const {
  return {cos * other.cos - sin * other.sin, sin * other.cos + cos * other.sin};
}

NormalForm::Rotation NormalForm::Rotation::pow(long n) const {
  if (n < 0) return Rotation{cos, -sin}.pow(-n);
  if (n <= 1) return n == 1 ? *this : Rotation{cos.pow(0), sin * 0};
  const Rotation half = pow(n / 2);
  return n % 2 == 0 ? half * half : half * half * *this;
}

NormalForm::Rotation NormalForm::rotation(const Value& angle) {
  Rotation total{number(1), number(0)};
  std::vector<Part> parts = parts_of(angle);
  // Each part doubles the number of terms.
  constexpr std::size_t max_parts = 6;
  if (parts.size() > max_parts) parts = {{1, angle, to_expr(angle), std::nullopt}};
  for (const Part& part : parts) {
    if (const auto exact = exact_rotation(part)) {
      total = total * *exact;
      continue;
    }
    const Rational step = step_for(hints_.angle_steps, part.key, part.coefficient);
    const int cos = intern({.base = call(Op::cos, Expr(step) * part.key)});
    const int sin = intern({.base = call(Op::sin, Expr(step) * part.key)});
    Ring& ring = field_.ring();
    field_.relate(sin, Polynomial(ring, Monomial{{sin, 2}}) + Polynomial(ring, Monomial{{cos, 2}}) -
                           Polynomial(ring, 1));
    total = total * Rotation{of_atom(cos), of_atom(sin)}.pow(*(part.coefficient / step).to_long());
  }
  return total;
}

std::optional<NormalForm::Rotation> NormalForm::exact_rotation(const Part& part) {
  if (part.key == pi()) return half_turns(part.coefficient);
  const auto times = part.coefficient.to_long();
  if (!times) return std::nullopt;
  if (const Expr turns = part.key / pi();
      !turns.contains(Kind::pi) && knowledge_.is_integer(turns)) {
    return Rotation{*times % 2 == 0 ? number(1) : alternating(turns), number(0)};
  }
  if (!part.atom || atoms_[*part.atom].type != Atom::Type::plain) return std::nullopt;
  const Atom& atom = atoms_[*part.atom];
  if (!atom.base.is(Op::asin) && !atom.base.is(Op::atan)) return std::nullopt;
  const Value& u = *atom.argument;
  if (atom.base.is(Op::asin)) return Rotation{sqrt(-(u * u) + 1), u}.pow(*times);
  const Value cos = inverse(sqrt(u * u + 1));
  return Rotation{cos, u * cos}.pow(*times);
}

// 1/60 = 3/5 - 1/3 - 1/4, so the angles pi/3, pi/4 and pi/5 give every multiple of pi/60.
std::optional<NormalForm::Rotation> NormalForm::half_turns(const Rational& multiple) {
  const Rational reduced = multiple - 2 * (multiple / 2).floor();
  if (!(reduced * 60).is_integer()) return std::nullopt;
  const long n = *(reduced * 60).to_long();
  const auto root = [&](int k) { return sqrt(number(k)); };
  const auto turn = [&](int parts, long times) {
    if (times % parts == 0) return Rotation{number(times / parts % 2 == 0 ? 1 : -1), number(0)};
    if (parts == 3) return Rotation{number(Rational(1, 2)), root(3) * Rational(1, 2)}.pow(times);
    if (parts == 4 && times % 2 == 0) return Rotation{number(0), number(1)}.pow(times / 2);
    const Value cos = parts == 4 ? root(2) * Rational(1, 2) : (root(5) + 1) * Rational(1, 4);
    return Rotation{cos, sqrt(-(cos * cos) + 1)}.pow(times);
  };
  return turn(5, 3 * n % 10) * turn(3, -n % 6) * turn(4, -n % 8);
}

Value NormalForm::arc(Op op, const Value& u) {
  const Rational half(1, 2);
  const auto square = (u * u).constant();
  if (square && !square->is_zero()) {
    // The squared sine of the angle.
    const Rational level = op == Op::asin ? *square : *square / (1 + *square);
    const Signs may = knowledge_.signs(to_expr(u));
    for (const auto& [sine_squared, parts] :
         {std::pair{Rational(1, 4), 6}, {half, 4}, {Rational(3, 4), 3}, {1, 2}}) {
      if (level == sine_squared && may.is_settled()) {
        return value(pi()) * Rational(may.positive ? 1 : -1, parts);
      }
    }
  }
  // atan(u) + atan(1/u) is pi/2 with the sign of u.
  for (std::size_t i = 0; op == Op::atan && i < atoms_.size(); ++i) {
    if (!atoms_[i].base.is(op) || atoms_[i].type != Atom::Type::plain) continue;
    const auto product = (u * *atoms_[i].argument).constant();
    if (!product || !product->abs().is_one()) continue;
    const Value quarter_turn = value(pi()) * value(call(Op::sign, to_expr(u))) * half;
    return quarter_turn - of_atom(static_cast<int>(i)) * *product;
  }
  return odd(op, u);
}

}  // namespace lemmacert::identities
