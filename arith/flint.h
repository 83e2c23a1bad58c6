#pragma once

// Arb's headers moved into flint/ with FLINT 3.
#include <flint/fmpq.h>
#include <flint/fmpz.h>
#if __has_include(<flint/arb.h>)
#include <flint/arb.h>
#else
#include <arb.h>
#endif
