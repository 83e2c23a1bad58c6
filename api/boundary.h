#pragma once

#include <chrono>
#include <functional>
#include <span>

#include "lemmacert/claims.h"
#include "lemmacert/results.h"
#include "reports/model/record.h"

// Between the types of include/lemmacert and those of the layers.
namespace lemmacert::api {

struct Access {
  static Claim wrap(std::shared_ptr<const language::Claim> claim) {
    return Claim(std::move(claim));
  }
  static const language::Claim& claim(const Claim& claim) { return *claim.claim_; }
  static const language::Collection& collection(const Claims& claims) {
    return *claims.collection_;
  }
  /// Empty unless the claims were loaded from files.
  static std::span<const std::filesystem::path> paths(const Claims& claims) {
    return claims.paths_;
  }
};

/// Runs `work` in an arena, with the floating-point mode that the layers assume whatever the
/// caller's is, and turns the errors of the layers into those of lemmacert/errors.h.
void enter(int threads, const std::function<void()>& work);

/// Throws InputError unless the option is within its bounds.
void check_option(std::string_view name, long value, long least, long most);
void check_timeout(std::chrono::duration<double> timeout);

[[nodiscard]] Result result_of(const reports::Record& record,
                               const std::filesystem::path& directory);

}  // namespace lemmacert::api
