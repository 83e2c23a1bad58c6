#pragma once

#include "arith/flint.h"

namespace lemmacert::arith {

/// An arb_t that clears itself.
class ScopedArb {
 public:
  ScopedArb() { arb_init(&value_); }
  ScopedArb(const ScopedArb&) = delete;
  ScopedArb& operator=(const ScopedArb&) = delete;
  ~ScopedArb() { arb_clear(&value_); }
  operator arb_struct*() { return &value_; }
  arf_struct* mid() { return arb_midref(&value_); }

 private:
  arb_struct value_{};
};

/// An arf_t that clears itself.
class ScopedArf {
 public:
  ScopedArf() { arf_init(&value_); }
  ScopedArf(const ScopedArf&) = delete;
  ScopedArf& operator=(const ScopedArf&) = delete;
  ~ScopedArf() { arf_clear(&value_); }
  operator arf_struct*() { return &value_; }
  arf_struct* get() { return &value_; }

 private:
  arf_struct value_{};
};

}  // namespace lemmacert::arith
