#pragma once

#include <vector>

#include "arith/roots/system.h"

namespace lemmacert::arith::roots {

/// A box, with what is shown of the number of zeros in it for each value of the parameters.
template <class T>
struct Candidate {
  std::vector<T> box;
  /// F is continuous on the box and has a zero there, not at an open end of the range.
  bool at_least_one = false;
  /// F is continuous and one to one on the box.
  bool at_most_one = false;
};

template <class T>
struct Zeros {
  /// Each zero in the range lies in one of these. They may overlap.
  std::vector<Candidate<T>> candidates;
  /// Whether F is shown to be defined on the whole range.
  bool is_defined = true;
};

/// How narrow a box should be once it is shown to hold exactly one zero.
enum class Refinement : bool { none, full };

/// Both searches do a bounded amount of work, and give up early if the parameters are too wide.
template <Enclosure T>
[[nodiscard]] Zeros<T> zeros_on_line(const Equations<T>& f, Accuracy accuracy,
                                     Refinement refinement);
template <Enclosure T>
[[nodiscard]] Zeros<T> zeros_in_box(const Equations<T>& f, Accuracy accuracy,
                                    Refinement refinement);

}  // namespace lemmacert::arith::roots
