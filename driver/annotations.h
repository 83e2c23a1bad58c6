#pragma once

#include <span>

#include "driver/store.h"
#include "reports/report.h"

namespace lemmacert::driver {

/// Fills in each entry's least margin, and the account of its certificate if that is in the store.
/// The work is bounded, and far greater for Detail::full. What cannot be had is said to be missing.
/// `megabytes` limits the memory for each entry, as RunOptions::memory does.
void annotate_entries(std::span<reports::Entry> entries, const Store& store, reports::Detail detail,
                      long megabytes = 0);

}  // namespace lemmacert::driver
