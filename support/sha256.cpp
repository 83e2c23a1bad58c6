#include "support/sha256.h"

#include <nettle/sha2.h>

#include <cstdint>

#include "arith/format.h"

namespace lemmacert::support {

std::string sha256(std::string_view text) {
  sha256_ctx state{};
  std::uint8_t digest[SHA256_DIGEST_SIZE];
  sha256_init(&state);
  sha256_update(&state, text.size(), reinterpret_cast<const std::uint8_t*>(text.data()));
  sha256_digest(&state, sizeof digest, digest);
  std::string hex;
  for (const std::uint8_t byte : digest) hex += format_text("{:02x}", byte);
  return hex;
}

bool is_hex_digest(std::string_view text, std::size_t length) {
  return text.size() == length && text.find_first_not_of("0123456789abcdef") == text.npos;
}

}  // namespace lemmacert::support
