#include "identities/algebra.h"
#include "setting.h"

namespace lemmacert::testing {
namespace {

const std::string line = "x in (-inf, inf), y in (-inf, inf)";
const std::string positive = "x in (0, inf), y in (0, inf)";
const std::string nonnegative = "x in [0, inf), y in [0, inf)";
const std::string unit = "x in [0, 1], y in [0, 1]";
const std::string inside_one = "x in (-1, 1), y in (-1, 1)";
const std::string gaussian = "b in (-inf, inf), s in (0, inf)";
const std::string degenerate = "b in (-inf, inf), s in [0, inf)";
const std::string counting = "n in 1..inf, x in (-inf, inf)";

/// Shows the identity, and not its twin that is off by a factor 1 + 1e-20.
void identity(const std::string& ranges, const std::string& left, const std::string& right) {
  SCOPED_TRACE(left + " == " + right);
  Setting setting(ranges);
  EXPECT_TRUE(setting.is_zero(left + " - (" + right + ")"));
  EXPECT_FALSE(setting.is_zero(left + " - (1 + 1e-20)*(" + right + ")"));
}

/// For an equation that fails somewhere in these ranges.
void no_identity(const std::string& ranges, const std::string& left, const std::string& right) {
  EXPECT_FALSE(Setting(ranges).is_zero(left + " - (" + right + ")")) << left << " == " << right;
}

/// For an equation that holds on the first ranges and fails on the second.
void identity_only_on(const std::string& ranges, const std::string& wider, const std::string& left,
                      const std::string& right) {
  identity(ranges, left, right);
  no_identity(wider, left, right);
}

TEST(IsZero, RationalFunctions) {
  identity(line, "(x^3 - y^3)/(x - y)", "x^2 + x*y + y^2");
  identity(line, "1/(x*(x + 1)) + 1/((x + 1)*(x + 2))", "2/(x*(x + 2))");
  identity(line, "sum((x + k)^2; k in 1..3)", "3*(x + 2)^2 + 2");
}

TEST(IsZero, ExponentialsAndLogarithms) {
  identity(line, "exp(x/2)*exp(x/3 + y)", "exp(5*x/6)*exp(y)");
  identity(line, "tanh(x + y)", "(tanh(x) + tanh(y))/(1 + tanh(x)*tanh(y))");
  identity(line, "atanh(tanh(x)*tanh(y))", "log(cosh(x + y)/cosh(x - y))/2");
  identity(line, "log(cosh(x))", "abs(x) + log1p(exp(-2*abs(x))) - log(2)");
  identity(line, "sinh(asinh(x)) + asinh(-x) + asinh(x)", "x");
  identity(positive, "exp(x/y + 1/(1 + y))", "exp(x/y)*exp(1/(1 + y))");
  identity(positive, "log(12*x^2*y) + log2(8)", "2*log(2*x) + log(3*y) + 3");
  identity(positive, "x^y*(2*x)^(1 - y)", "x*2^(1 - y)");
  identity(line, "log(x^2)", "2*log(abs(x))");
  identity(nonnegative, "x^(y + 1)", "x*x^y");
}

TEST(IsZero, EntropyAtZero) {
  identity(unit, "xlogx(x*y)", "y*xlogx(x) + x*xlogx(y)");
  identity(unit, "xlogx(1 - x^2)", "(1 + x)*xlogx(1 - x) + (1 - x)*xlogx(1 + x)");
  // At x = 1 the left side is 1 and the right side 0.
  no_identity(unit, "exp(xlogx(1 - x))",
              "(1 - x)*exp(-x*xlogx(1 - x) - x^2*(if x == 1 then 0 else log(1 - x)))");
  no_identity(unit, "x^y*x^(1 - y) + 0^y", "x");
}

TEST(IsZero, Radicals) {
  identity_only_on(nonnegative, line, "sqrt(x^2)", "x");
  identity(line, "sqrt(x^2*y^2)", "abs(x)*abs(y)");
  identity(positive, "sqrt(2*pi*x)", "sqrt(x/2)*2*sqrt(pi)");
  identity(line, "(sqrt(x) - sqrt(y))*(sqrt(x) + sqrt(y))", "x - y");
  identity(line, "sqrt(x*y)*sqrt(4*x*y)", "2*x*y");
  identity(positive, "(x^(1/3))^2*x^(5/6)", "sqrt(x)^3");
  identity(line, "1/(sqrt(x^2 + 1) - x)", "sqrt(x^2 + 1) + x");
  no_identity(line, "sqrt(x^2*y)", "x*sqrt(abs(y))");
  no_identity(line, "sqrt(x^2*y) + abs(y)", "sqrt(x^2*y) + y");
}

TEST(IsZero, AlgebraicNumbers) {
  identity(line, "sqrt(3 + 2*sqrt(2))", "1 + sqrt(2)");
  identity(line, "sqrt(2 + sqrt(3))*x", "(sqrt(6) + sqrt(2))*x/2");
  identity(line, "(2 + sqrt(5))^(1/3) - (sqrt(5) - 2)^(1/3)", "1");
  identity(line, "tanh(log(sqrt(2 + sqrt(3))))^2", "1/3");
  identity(line, "log(1 - (sqrt(5) - 1)/2)", "2*log((sqrt(5) - 1)/2)");
  no_identity(line, "sqrt(3 - 2*sqrt(2))", "1 - sqrt(2)");
  no_identity(line, "sqrt(10^40 + 1) + sqrt(10^40 - 1)", "2*10^20");
}

TEST(IsZero, Roots) {
  const std::string c = "root(u*(1 + u)^4 - 1; u in [0, 1])";
  identity(line, "log(1 - (1 + " + c + ")^-5)", "log(1 - " + c + "/(1 + " + c + "))");
  identity(line, "log(" + c + ")", "-4*log(1 + " + c + ")");
  identity(line, "root(u^2 - 2; u in [0, 2])", "sqrt(2)");
  no_identity(line, "root(u^2 - 2; u in [-2, 0])", "sqrt(2)");
  const std::string r = "root(u - x*tanh(u); u in [1/2, 9])";
  identity("x in [2, 3]", "x - " + r, "2*x/(1 + exp(2*" + r + "))");
  // Where x is 1 the equation says nothing of the second factor.
  no_identity("x in [0, 2]", "root((u - x)*(u - 1); u in [1, 2])", "x");
  // Nor where the first factor vanishes by its form, as it does once the root is known to be 1.
  const std::string one = "root((abs(u - 1) - u + 1)*(u + x); u in [0, 1])";
  no_identity("x in [-3, 3]", one + " + 0*(" + one + " - 1)^(3/2)", "-x");
  no_identity("x in [-3, 3]", "(" + one + " + x)*(1 + sqrt(" + one + " - 1))", "0");
}

TEST(IsZero, Trigonometry) {
  identity(line, "sin(x + y)*sin(x - y)", "sin(x)^2 - sin(y)^2");
  identity(line, "tan(x/2)", "sin(x)/(1 + cos(x))");
  identity(line, "cos(x - pi/3) + cos(x + 7*pi/3)", "cos(x)");
  identity(line, "cos(pi/5) - cos(2*pi/5)", "1/2");
  identity(line, "sin(2*atan(x))", "2*x/(1 + x^2)");
  identity(inside_one, "sin(acos(x)) + asin(1/2)", "sqrt(1 - x^2) + pi/6");
  identity_only_on(positive, line, "atan(x) + atan(1/x)", "pi/2");
  identity_only_on(counting, "n in [1, inf), x in [0, 1]", "cos(x + 2*pi*n)", "cos(x)");
  no_identity(line, "asin(sin(x))", "x");
}

TEST(IsZero, SpecialFunctions) {
  identity(line, "normal_cdf(x) - normal_cdf(-x)", "erf(x/sqrt(2))");
  identity(line, "diff(erfc(x), x)", "-2*sqrt(2)*normal_pdf(sqrt(2)*x)");
  identity("x in (0, 1)", "normal_cdf(-normal_quantile(x))", "1 - x");
  identity(line, "normal_quantile(normal_cdf(-x))", "-x");
  identity(positive, "gamma(x + 2)/gamma(x) + gamma(5/2)", "x^2 + x + 3*sqrt(pi)/4");
  identity(positive, "lgamma(x + 1) + digamma(x + 1)", "lgamma(x) + log(x) + digamma(x) + 1/x");
  identity(counting, "binomial(n + 3, 2)", "(n + 2)*(n + 3)/2");
}

TEST(IsZero, Pieces) {
  identity(line, "max(x, y)", "(x + y + abs(y - x))/2");
  identity(line, "x*sign(x)", "if x < 0 then -x else x");
  identity_only_on("x in [1, 2]", "x in [0, 2]", "sign(x)", "1");
  identity(line, "if x == 0 then 0 else x^2/x", "x");
  no_identity(line, "if x == 0 then 1 else x^2/x", "x");
  // A branch that is not taken teaches nothing.
  no_identity(line, "(if x > 5 then sqrt(x) - sqrt(x) else 0) + abs(x)", "x");
  identity_only_on(counting, "n in [1, 2], x in [0, 1]", "floor(x + n)", "floor(x) + n");
  identity(counting, "(-x)^n*(-2)^n*x", "2^n*x^(n + 1)");
}

TEST(IsZero, Moments) {
  identity(degenerate, "E[normal_cdf(z); z ~ normal(b, var = s)]", "normal_cdf(b/sqrt(1 + s))");
  identity(positive, "E[z^2; z ~ compound_poisson([x, 1], [y, -2])]", "x*y^2 + 4 + (x*y - 2)^2");
  identity(degenerate, "E[z^4; z ~ normal(b, var = s)]", "b^4 + 6*b^2*s + 3*s^2");
  identity(degenerate, "E[z*cosh(z); z ~ normal(b, var = s)]", "exp(s/2)*(b*cosh(b) + s*sinh(b))");
  identity(degenerate, "E[z*sin(b*z); z ~ normal(0, var = s)]", "b*s*exp(-b^2*s/2)");
  identity("s in [0, 1/2)", "E[exp(z^2); z ~ normal(0, var = s)]", "1/sqrt(1 - 2*s)");
  identity(nonnegative, "E[(k - x)^4; k ~ poisson(x)]", "x + 3*x^2");
  identity(unit, "E[k*y^k; k ~ poisson(x)]", "x*y*exp(x*(y - 1))");
  identity(positive, "E[1/(k + 1); k ~ poisson(x)]", "(1 - exp(-x))/x");
  identity(unit, "E[k^2; n ~ poisson(y), k ~ binomial(n, x)]", "x*y + (x*y)^2");
  identity(positive, "E[z^2*exp(-y*z); z ~ exponential(x)]", "2*x/(x + y)^3");
  identity(positive, "E[z^2; z ~ uniform(x, x + y)]", "x^2 + x*y + y^2/3");
  identity(line, "E[tanh(z); z ~ normal(x, var = (y + 1)^2 - y^2 - 2*y - 1)]", "tanh(x)");
}

TEST(IsZero, GaussianMeans) {
  const std::string law = "; z ~ normal(b, var = s)]";
  identity(degenerate, "E[tanh(z)^2" + law, "1 - E[sech(z)^2" + law);
  identity(degenerate, "E[(z - b)*tanh(z)" + law, "s*E[sech(z)^2" + law);
  identity(gaussian, "diff(E[tanh(z)^2" + law + ", s)", "E[(z - b)*tanh(z)*sech(z)^2" + law + "/s");
  identity(degenerate, "E[log(cosh(b + sqrt(s)*z)); z ~ normal()]", "E[log(cosh(z))" + law);
  identity(line, "E[atan(x + y*z); z ~ normal()]", "E[atan(z); z ~ normal(x, var = y^2)]");
  identity(line, "E[z*tanh(x + y*z); z ~ normal()]", "y*(1 - E[tanh(x + y*z)^2; z ~ normal()])");
  identity(gaussian, "E[atan(z)" + law,
           "exp(-b^2/(2*s))*E[sinh(b*z/s)*atan(z); z ~ normal(0, var = s)]");
  identity(nonnegative, "E[tanh(x + sqrt(x)*z); z ~ normal()]",
           "E[tanh(z)^2; z ~ normal(x, var = x)]");
  identity(nonnegative, "E[sech(u + w); u ~ normal(1, var = x), w ~ normal(0, var = y)]",
           "E[sech(z); z ~ normal(1, var = x + y)]");
  identity(degenerate, "log(E[sech(z)^2" + law + ")", "log(1 - E[tanh(z)^2" + law + ")");
  no_identity(nonnegative, "E[tanh(z); z ~ normal(x, var = 2*x)]",
              "E[tanh(z)^2; z ~ normal(x, var = 2*x)]");
}

TEST(IsZero, SeveralDraws) {
  const std::string two = "; u ~ normal(), w ~ normal()]";
  identity(line, "E[u*tanh(x*u + w)" + two, "x*E[w*tanh(x*u + w)" + two);
  identity(line, "E[atan(u + x)*sech(w)" + two,
           "E[atan(u + x); u ~ normal()]*E[sech(u); u ~ normal()]");
  identity(line, "E[atan(u*w^2 + x)" + two, "E[atan(w*u^2 + x)" + two);
  identity(line, "E[max(u, w)" + two, "1/sqrt(pi)");
  identity(nonnegative, "E[atan(k + l); k ~ poisson(x), l ~ poisson(y)]",
           "E[atan(k); k ~ poisson(x + y)]");
  identity(unit, "E[atan(k); n ~ poisson(x), k ~ binomial(n, y)]", "E[atan(k); k ~ poisson(x*y)]");
  no_identity(positive, "E[atan(2*k + l); k ~ poisson(x), l ~ poisson(y)]",
              "E[atan(k); k ~ poisson(x + y)]");
}

TEST(IsZero, MeansWithKinks) {
  identity(nonnegative, "E[abs(k - 1); k ~ poisson(x)]", "x - 1 + 2*exp(-x)");
  identity(degenerate, "E[abs(z); z ~ normal(0, var = s)]", "sqrt(2*s/pi)");
  identity(line, "E[max(z - x, 0); z ~ normal()]", "normal_pdf(x) - x*normal_cdf(-x)");
  identity(gaussian, "P[z < 1; z ~ normal(b, var = s)]", "normal_cdf((1 - b)/sqrt(s))");
  identity_only_on(positive, nonnegative, "P[z < 0; z ~ normal(0, var = x)]", "1/2");
  // Integration by parts must not pass over a jump.
  no_identity(line, "E[z*sign(z); z ~ normal()]", "0");
}

TEST(IsZero, PoissonMeans) {
  identity(positive, "E[xlogx(k); k ~ poisson(x)]", "x*E[log(k + 1); k ~ poisson(x)]");
  identity(nonnegative, "E[k*log(k + 1); k ~ poisson(x)]", "x*E[log(k + 2); k ~ poisson(x)]");
  identity(positive, "diff(E[sqrt(k); k ~ poisson(x)], x)", "E[(k/x - 1)*sqrt(k); k ~ poisson(x)]");
  identity(positive, "E[y^k*atan(k); k ~ poisson(x)]", "exp(x*y - x)*E[atan(k); k ~ poisson(x*y)]");
}

TEST(IsZero, Series) {
  identity(counting, "sum(k*binomial(n, k); k in 0..n)", "n*2^(n - 1)");
  identity(counting, "sum(log(1 + 1/k); k in 1..n)", "log(n + 1)");
  no_identity(counting, "sum(log(1 + 1/k); k in 2..n)", "log(n + 1)");
  identity(inside_one, "sum(n^2*x^n; n in 1..inf)", "x*(1 + x)/(1 - x)^3");
  identity("x in [-1, 1]", "sum(x^n/(n*(n - 1)); n in 2..inf)", "xlogx(1 - x) + x");
  identity(inside_one, "sum(x^(2*n + 1)/(2*n + 1); n in 0..inf)", "atanh(x)");
  identity(inside_one, "sum((-1)^n*x^(2*n + 1)/(2*n + 1); n in 0..inf)", "atan(x)");
  identity(inside_one, "sum((x^n - y^n)/n; n in 1..inf)", "log((1 - y)/(1 - x))");
  identity(line, "sum(n*x^n/factorial(n + 1); n in 0..inf)*x", "(x - 1)*exp(x) + 1");
  identity(line, "sum((-1)^n*x^(2*n + 1)/factorial(2*n + 1); n in 0..inf)", "sin(x)");
  identity(line, "sum(x^(2*n)/factorial(2*n); n in 1..inf)", "cosh(x) - 1");
  identity(line, "sum(1/(n^2 + 3*n); n in 1..inf)", "11/18");
  identity(line, "sum(1/n^2 + (-1)^n/n^4; n in 1..inf)", "pi^2/6 - 7*pi^4/720");
  identity(counting, "sum(k^3; k in 1..n)", "(n*(n + 1)/2)^2");
  identity(counting, "(1 - x)*sum(x^k; k in 0..n)", "1 - x^(n + 1)");
  identity(counting, "sum(1/(k*(k + 1)); k in 1..n)", "n/(n + 1)");
  identity(line, "sum(exp(-n^2); n in 0..inf)", "1 + sum(exp(-n^2); n in 1..inf)");
  no_identity("n in 0..inf", "sum(k; k in 3..n)", "n*(n + 1)/2 - 3");
}

TEST(IsZero, Integrals) {
  identity(positive, "integral(t^2*exp(-x*t); t in [0, inf))", "2/x^3");
  identity(positive, "integral(t^(x - 1)*exp(-y*t); t in (0, inf))", "gamma(x)/y^x");
  identity(positive, "integral(t^(x - 1)*(1 - t)^(y - 1); t in (0, 1))",
           "gamma(x)*gamma(y)/gamma(x + y)");
  identity(line, "integral(exp(x*t - t^2); t in (-inf, inf))", "sqrt(pi)*exp(x^2/4)");
  identity(line, "integral(1/(1 + t^2); t in [0, 1])", "pi/4");
  identity(line, "integral(t*log(t); t in (0, 1])", "-1/4");
  identity(line, "integral(sech(t)^4; t in (-inf, inf))", "4/3");
  identity(line, "integral(t*sin(t)^2; t in [0, pi])", "pi^2/4");
  identity(nonnegative, "integral(log1p(t); t in [0, x])", "xlogx(1 + x) - x");
  identity(line, "integral(normal_cdf(-t); t in [x, inf))", "normal_pdf(x) - x*normal_cdf(-x)");
  identity(unit, "integral(abs(t - x); t in [0, 1])", "x^2 - x + 1/2");
  identity(line, "integral(1/(1 + exp(t^3)); t in [-1, 1])", "1");
  identity(positive, "integral(exp(sin(x*t)); t in [0, 1])*x",
           "integral(exp(sin(t)); t in [0, x])");
  identity(line, "integral(exp(sin(t)); t in [0, 2])",
           "integral(exp(sin(t)); t in [0, 1]) + integral(exp(sin(t)); t in [1, 2])");
  identity(positive, "x*integral(E[sech(z)^2; z ~ normal(0, var = x*t)]; t in [0, 1])",
           "2*E[log(cosh(z)); z ~ normal(0, var = x)]");
  // atan(1/t) is an antiderivative on each side of 0, and jumps there.
  no_identity(line, "integral(1/(1 + t^2); t in [-1, 1])", "-pi/2");
  no_identity(line, "integral(1/(2 + cos(t)); t in [0, 2*pi])", "0");
}

TEST(IsZero, PosteriorMeansOfAFiniteModel) {
  const std::string weight = "prod(prod(1 + D*t[i]*t[j]*G[i, j]; j in i+1..4); i in 1..3)";
  const std::string mean =
      "E[t[1]*" + weight + "; t[1..4] ~ spin(p)]/E[" + weight + "; t[1..4] ~ spin(p)]";
  const std::string law =
      "; s[1..4] ~ spin(p), G[i in 1..4, j in i+1..4] ~ spin((1 + D*s[i]*s[j])/2)]";
  Setting setting("D in [-1/2, 1/2], p in [1/10, 9/10]");
  EXPECT_TRUE(setting.is_zero("E[s[1]*" + mean + law + " - E[(" + mean + ")^2" + law));
  EXPECT_FALSE(setting.is_zero("E[s[2]*" + mean + law + " - E[(" + mean + ")^2" + law));
}

TEST(IsZero, GivesUpOnWhatSwells) {
  Setting setting(line);
  EXPECT_FALSE(setting.is_zero("(1 + x + y + exp(x) + sin(y))^5000 - 1"));
  EXPECT_FALSE(setting.is_zero("exp(1e30*x) - exp(x)^(10^30) + 1"));
  EXPECT_FALSE(setting.is_zero("1/((x + 1)^2 - x^2 - 2*x - 1)"));
}

}  // namespace
}  // namespace lemmacert::testing
