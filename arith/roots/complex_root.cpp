#include "arith/roots/complex_root.h"

#include <array>

#include "arith/roots/lanewise.h"

namespace lemmacert::arith::roots {
namespace {

constexpr int most_inflations = 8;

/// Its arguments are an enclosure of the real zero, then the parts of the parameters, whose
/// imaginary parts hold 0.
class ComplexZero final : public Lanewise<ComplexZero> {
 public:
  /// From the two parts of x and those of the parameters, the parts of F and of dF/dx.
  explicit ComplexZero(Tape f) : f_(std::move(f)) {}

  std::size_t output_count() const override { return 2; }

  /// Krawczyk's test. For any c in a rectangle Z and any k, z - k F(z) lies in
  /// c - k F(c) + (1 - k F'(Z)) (Z - c). If that is in the interior of Z, the map is a holomorphic
  /// contraction with exactly one fixed point, which is holomorphic in the parameters. Z holds the
  /// real zero, so this is the branch reached straight from the real axis.
  template <Enclosure T>
  std::vector<T> enclose(const std::vector<T>& arguments, Accuracy /*accuracy*/) const {
    const std::vector<T> parameters(arguments.begin() + 1, arguments.end());
    const auto at = [&](const std::vector<T>& z) {
      return f_.run_once(concatenated(z, parameters), {16});
    };
    std::vector<T> z{arguments[0], T(0)};
    const T c = z[0].midpoint();
    const std::vector<T> central = at({c, T(0)});
    const T k = (1 / central[2].midpoint()).midpoint();
    std::vector<T> image{c - k * central[0], -k * central[1]};
    for (int attempt = 0; attempt < most_inflations; ++attempt) {
      z = hull_of(std::move(z), image);
      for (T& side : z)
        side = (side + (side - side) / 16 + T::between(-0x1p-30, 0x1p-30))
                   .with_regularity(Regularity::smooth);
      const std::vector<T> f = at(z);
      if (least_regularity(concatenated(f, central)) < Regularity::smooth) break;
      const T re = 1 - k * f[2], im = -k * f[3];
      if (!((re.symmetric() + im.symmetric()).hi() < 1)) break;
      image = {c - k * central[0] + re * (z[0] - c) - im * z[1],
               -k * central[1] + re * z[1] + im * (z[0] - c)};
      if (is_inside(image, z)) return image;
    }
    return {T::unknown(), T::unknown()};
  }

 private:
  Tape f_;
};

}  // namespace

Complex continue_root(const System& system, const std::shared_ptr<const Operator>& real_root,
                      std::span<const Complex> parameters) {
  TapeBuilder& outer = parameters[0].re.builder();
  TapeBuilder builder;
  std::vector<Complex> inputs{{builder.input(), builder.input()}};
  std::vector<Value> real_parts, parts;
  for (const auto& [re, im] : parameters) {
    real_parts.push_back(parts.emplace_back(im.is_zero() ? held_constant(re) : re));
    inputs.push_back({builder.input(), im.is_zero() ? builder.zero() : builder.input()});
    if (!im.is_zero()) parts.push_back(hull(im, outer.zero()));
  }
  const std::vector<Complex> f = continuation(system.in_unknowns, inputs);
  const auto callee = std::make_shared<const ComplexZero>(
      builder.finish(std::array{f[0].re, f[0].im, f[1].re, f[1].im}));
  const std::vector<Value> zero =
      outer.call(callee, concatenated(outer.call(real_root, real_parts), parts));
  return {zero[0], zero[1]};
}

}  // namespace lemmacert::arith::roots
