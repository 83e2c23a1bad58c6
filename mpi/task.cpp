#include "mpi/task.h"

#include "arith/deadline.h"
#include "arith/memory_budget.h"
#include "driver/store.h"
#include "reports/json.h"
#include "reports/model/record.h"
#include "reports/stored.h"
#include "support/sha256.h"

namespace lemmacert::mpi {

using std::chrono::microseconds;

std::string fingerprint_of(const language::Claim& claim) {
  return support::sha256(LEMMACERT_VERSION + language::canonical_text(claim));
}

Message to_message(const Task& task) {
  if (!task.arithmetic) return {task.id, task.fingerprint};
  return {task.id, task.fingerprint, std::to_string(static_cast<int>(*task.arithmetic)),
          task.certificate, std::to_string(std::chrono::round<microseconds>(task.timeout).count())};
}

Task task_in(const Message& reply) {
  if (reply.size() == 3) return {reply[1], reply[2]};
  return {reply.at(1), reply.at(2), static_cast<kernel::Arithmetic>(std::stoi(reply.at(3))),
          reply.at(4), microseconds(std::stoll(reply.at(5)))};
}

Message outcome_of(const std::function<kernel::ClaimResult()>& work) {
  try {
    reports::Record record;
    record.finding = work();
    return {"finding", reports::to_json(std::span(&record, 1)), record.finding.certificate};
  } catch (const language::InputError& error) {
    return {"input", error.what()};
  } catch (const arith::Timeout&) {
    return {"timeout"};
  } catch (const arith::Unsupported& error) {
    return {"unsupported", error.what()};
  } catch (const std::bad_alloc&) {
    return {"memory"};
  } catch (const std::exception& error) {
    return {"failure", error.what()};
  }
}

kernel::ClaimResult finding_in(const Message& outcome) {
  const std::string& word = outcome.at(0);
  if (word == "input") throw language::InputError(outcome.at(1));
  if (word == "timeout") throw arith::Timeout();
  if (word == "unsupported") throw arith::Unsupported(outcome.at(1));
  if (word == "memory") throw arith::OutOfMemory();
  if (word != "finding") throw std::runtime_error(outcome.at(1));
  kernel::ClaimResult finding = reports::read_result(outcome.at(1)).finding;
  finding.certificate = outcome.at(2);
  return finding;
}

bool is_failure(const Message& outcome) { return outcome.at(0) == "failure"; }

}  // namespace lemmacert::mpi
