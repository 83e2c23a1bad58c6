#pragma once

#include <stdexcept>

namespace lemmacert {

/// what() is a whole message for a user. A false or undecided claim is a result, never an error.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A claim, expression, claim file or option that cannot be used. A message about text gives the
/// file, line and column, and underlines the place.
struct InputError : Error {
  using Error::Error;
};

/// An output directory, or a file in one, that cannot be written or read.
struct FileError : Error {
  using Error::Error;
};

}  // namespace lemmacert
