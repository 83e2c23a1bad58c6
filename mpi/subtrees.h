#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "driver/store.h"
#include "mpi/message.h"

namespace lemmacert::mpi {

/// The finished parts of one claim's search, in the output directory. They are only proposals: the
/// kernel checks the certificate that is made of them.
class Subtrees {
 public:
  Subtrees(const driver::Store& store, std::string_view id);

  /// Leaves out files that are damaged, or that another version wrote.
  [[nodiscard]] std::vector<Message> load() const;
  /// Throws support::FileError.
  void add(const Message& parts) const;
  void clear() const;

 private:
  std::filesystem::path directory_;
};

}  // namespace lemmacert::mpi
