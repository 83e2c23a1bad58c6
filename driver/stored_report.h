#pragma once

#include <span>
#include <string>

#include "driver/store.h"
#include "reports/report.h"

namespace lemmacert::driver {

/// The latest result of each claim in `store`, or of those that the patterns of `only` select. A
/// record keeps its verdict only if its statement is the current one and its certificate agrees
/// with it; Record::stored says why not. Throws support::FileError and language::InputError.
[[nodiscard]] reports::Report load_stored_report(const Store& store,
                                                 std::span<const std::string> only = {});

}  // namespace lemmacert::driver
