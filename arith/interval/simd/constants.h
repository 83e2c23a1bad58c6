#pragma once

#include <array>

// The numbers that the lane functions use. The tests check each against ArbInterval.

namespace lemmacert::arith::constants {

/// The two doubles next to a real number.
struct Bracket {
  double lo, hi;
};

inline constexpr Bracket log2_e{0x1.71547652b82fep+0, 0x1.71547652b82ffp+0};
inline constexpr Bracket ln2{0x1.62e42fefa39efp-1, 0x1.62e42fefa39f0p-1};
inline constexpr Bracket half_pi{0x1.921fb54442d18p+0, 0x1.921fb54442d19p+0};
inline constexpr Bracket atan_half{0x1.dac670561bb4fp-2, 0x1.dac670561bb50p-2};
inline constexpr Bracket atan_two{0x1.1b6e192ebbe44p+0, 0x1.1b6e192ebbe45p+0};
inline constexpr Bracket two_over_sqrt_pi{0x1.20dd750429b6dp+0, 0x1.20dd750429b6ep+0};
inline constexpr Bracket inverse_sqrt_two_pi{0x1.9884533d43650p-2, 0x1.9884533d43651p-2};
inline constexpr Bracket sqrt_half{0x1.6a09e667f3bccp-1, 0x1.6a09e667f3bcdp-1};
inline constexpr Bracket inverse_e{0x1.78b56362cef37p-2, 0x1.78b56362cef38p-2};
inline constexpr Bracket one_minus_euler{0x1.b0ee6072093cep-2, 0x1.b0ee6072093cfp-2};
/// log(2 pi) / 2 - 1/2.
inline constexpr Bracket stirling_constant{0x1.acfe390c97d69p-2, 0x1.acfe390c97d6ap-2};
/// Where gamma is least for x > 0, and the values there.
inline constexpr Bracket digamma_root{0x1.762d86356be3fp+0, 0x1.762d86356be40p+0};
inline constexpr Bracket least_gamma{0x1.c56dc82a74aeep-1, 0x1.c56dc82a74aefp-1};
inline constexpr Bracket least_lgamma{-0x1.f19b9bcc38a42p-4, -0x1.f19b9bcc38a41p-4};

/// ln 2 = head + tail, and the head has 32 bits.
inline constexpr double ln2_head = 0x1.62e42fee00000p-1;
inline constexpr Bracket ln2_tail{0x1.a39ef35793c76p-33, 0x1.a39ef35793c77p-33};

/// pi / 2 = head + middle + tail, and the first two have 33 bits.
inline constexpr double half_pi_head = 0x1.921fb54400000p+0;
inline constexpr double half_pi_middle = 0x1.0b4611a600000p-34;
inline constexpr Bracket half_pi_tail{0x1.3198a2e037073p-69, 0x1.3198a2e037074p-69};

/// zeta(k + 2) - 1, rounded to nearest.
inline constexpr std::array zeta_minus_one{
    0x1.4a34cc4a60fa6p-1,  0x1.9dd002780310ap-3,  0x1.51322ac7d8483p-4,  0x1.2e831d94f99b7p-5,
    0x1.1c26130249124p-6,  0x1.1196d0a679c47p-7,  0x1.0b36af86396e9p-8,  0x1.073e7b02d6ae0p-9,
    0x1.04b8ce96ee5f8p-10, 0x1.0318df2459954p-11, 0x1.020a5b2cd3042p-12, 0x1.01593a1177bd6p-13,
    0x1.00e4af2b4e156p-14, 0x1.0097bcbf11bedp-15, 0x1.0064cdeb22f0fp-16, 0x1.0043073686681p-17,
    0x1.002c9953744ccp-18, 0x1.001db08f9ba4ap-19, 0x1.0013c594466eap-20, 0x1.000d2bab28121p-21,
    0x1.0008c66cec77dp-22, 0x1.0005d8f13858cp-23, 0x1.0003e59ffde12p-24, 0x1.000298ea55633p-25,
    0x1.0001bb316ccdap-26, 0x1.0001276b90845p-27, 0x1.0000c4ed05ae3p-28, 0x1.0000834601a87p-29,
    0x1.00005782aaebep-30};

/// With q = (x - 4) / (x + 4) and p this polynomial, lowest degree first, (1 + p(q)) / (1 + 2x) is
/// erfcx(x) for all x >= 0 within the relative error below, and |p'(q)| <= 1/4 + 2 q^2. It is a
/// least-squares fit; tests/arith/interval/constants_test.cpp proves both bounds.
inline constexpr std::array erfcx_fit{
    0x1.dd2c8b74febf6p-3,   -0x1.1df1ad154a28ep-3,  0x1.f7f5df66fda3fp-7,   0x1.16ecefcfa5367p-4,
    -0x1.9ddb23c3e9c34p-4,  0x1.7fee004e12a80p-4,   -0x1.0fb06dfe3d0f2p-4,  0x1.3079edf679300p-5,
    -0x1.09623886fd991p-6,  0x1.49c67288a5497p-8,   -0x1.8d4a9850e677bp-11, -0x1.a1df26f522f2ap-13,
    0x1.3be01f7bbaabbp-13,  -0x1.9959248804fe5p-16, -0x1.787e524967a9ep-17, 0x1.7f2894cf6fc51p-18,
    0x1.379dba3a83a5dp-22,  -0x1.bb2e10bb2b275p-21, 0x1.56d37edf04130p-24,  0x1.dc0ab71564758p-24,
    -0x1.85d3c2719ae8dp-26, -0x1.07f83198ce63ep-26, 0x1.2fac12dd03579p-28,  0x1.29d1e92423d6cp-29,
    -0x1.7d6613f736c28p-31, -0x1.2242f3d24911ep-32, 0x1.1d8ce751603a4p-34,  0x1.4bfe998c22151p-36};
inline constexpr double erfcx_fit_error = 0x1.6p-53;

}  // namespace lemmacert::arith::constants
