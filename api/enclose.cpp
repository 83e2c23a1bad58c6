#include "lemmacert/enclose.h"

#include <mpfr.h>

#include "api/boundary.h"
#include "driver/job.h"
#include "driver/limits.h"
#include "lemmacert/errors.h"

namespace lemmacert {
namespace {

/// The decimal at the start of the text, rounded twice in one direction.
double read_end(const char* text, mpfr_rnd_t direction) {
  MPFR_DECL_INIT(end, std::numeric_limits<double>::digits);
  mpfr_strtofr(end, text, nullptr, 10, direction);
  return mpfr_get_d(end, direction);
}

Enclosure::Status status_of(driver::Evaluation::Status status) {
  switch (status) {
    case driver::Evaluation::Status::complete: return Enclosure::Status::complete;
    case driver::Evaluation::Status::near_zero: return Enclosure::Status::near_zero;
    case driver::Evaluation::Status::wide: return Enclosure::Status::wide;
    default: return Enclosure::Status::unknown;
  }
}

Enclosure enclosure_of(const driver::Evaluation& evaluation) {
  Enclosure enclosure;
  enclosure.status = status_of(evaluation.status);
  enclosure.text = evaluation.value;
  enclosure.reason = evaluation.reason;
  if (enclosure.status == Enclosure::Status::unknown) return enclosure;
  const std::size_t comma = enclosure.text.find(',');
  if (comma == std::string::npos) {
    throw InputError("error: a condition has no enclosure; state it as a claim");
  }
  // The comma is cut off, since MPFR takes the locale's decimal point as well.
  enclosure.lo = read_end(enclosure.text.substr(1, comma - 1).c_str(), MPFR_RNDD);
  enclosure.hi = read_end(enclosure.text.substr(comma + 1).c_str(), MPFR_RNDU);
  return enclosure;
}

}  // namespace

Enclosure enclose(std::string_view expression, const EncloseOptions& options) {
  api::check_option("digits", options.digits, 1, driver::max_digits);
  api::check_timeout(options.timeout);
  Enclosure enclosure;
  api::enter(options.threads, [&] {
    enclosure = enclosure_of(
        driver::evaluate(expression, options.imports, options.digits, options.timeout));
  });
  return enclosure;
}

}  // namespace lemmacert
