#include "kernel/check.h"

#include <algorithm>

#include "arith/deadline.h"
#include "arith/format.h"
#include "identities/lower.h"
#include "kernel/certificate.h"
#include "kernel/certificate_visitor.h"
#include "kernel/divergence.h"
#include "kernel/failure.h"
#include "kernel/rules/rule.h"
#include "kernel/rules/rules.h"
#include "kernel/undefinedness.h"
#include "language/expr/print.h"

namespace lemmacert::kernel {
namespace {

using identities::lower;
using language::Claim;
using rules::require;

class Checker {
 public:
  /// A visitor takes the steps in place of the checks, and the result is then worthless.
  Checker(const Claim& claim, std::string_view text, Arithmetic arithmetic,
          CertificateVisitor* visitor = nullptr)
      : reader_(claim, text), arithmetic_(arithmetic), visitor_(visitor) {}

  ClaimResult run(const Claim& claim) {
    finding_.verdict = reader_.verdict();
    try {
      if (finding_.verdict == Verdict::proved) {
        check_proof(claim);
        finding_.reason = describe_method();
      } else {
        check_witness(claim);
      }
      reader_.finish();
    } catch (const Rejected& error) {
      throw Rejected(
          format_text("line {} of the certificate fails: {}", reader_.line_number(), error.what()));
    }
    return finding_;
  }

 private:
  /// First the proofs of the lemmas that it uses, then one for each goal of each case.
  void check_proof(const Claim& claim) {
    std::vector<Goal> lemmas;
    while (const std::optional<std::string_view> id = reader_.take("lemma")) {
      const Claim& lemma = *claim.lemmas[read_index(*id, claim.lemmas.size())];
      if (visitor_ != nullptr) visitor_->begin_lemma(lemma);
      check_proof(lemma);
      if (visitor_ != nullptr) visitor_->end_lemma();
      require(reader_.next_line() == "qed", "the end of the lemma's proof");
      std::ranges::move(lemmas_of(lemma), std::back_inserter(lemmas));
    }
    for (const language::VariableAssignment& pins : enumerate_cases(claim)) {
      if (visitor_ != nullptr) visitor_->begin_case(pins);
      check_goals(goals_of(instantiate(claim, pins)), lemmas);
    }
  }

  void check_witness(const Claim& claim) {
    const language::VariableAssignment pins = read_pins();
    language::Instance instance;
    try {
      instance = instantiate(claim, pins);
    } catch (const language::InputError&) {
      throw Rejected("it needs a witness in the claim's domain");
    }
    finding_.witness = describe_point(instance, pins);
    const std::vector<Expr> parts = parts_of(instance);
    const std::size_t part = read_index(reader_.take("part").value_or(""), parts.size());
    check_goals(witness_goals(instance, pins, std::min(part, instance.clauses.size())));
    if (finding_.verdict == Verdict::undefined) return check_fault(SubexpressionPath(parts[part]));

    require(part >= instance.clauses.size(), "a `show`");
    check_goals({Goal().with(negation(lower(parts[part])))});
    if (visitor_ != nullptr) return;
    describe_failure(links_of(claim, pins, part - instance.clauses.size()), arithmetic_, finding_);
    if (!exhibit_.empty()) finding_.reason = exhibit_;
  }

  void check_fault(SubexpressionPath path) {
    const Goal none;
    for (;;) {
      const Step step = Step::parse(reader_.next_line(), none);
      rules::Arguments arguments(none, step.arguments, {});
      if (step.rule == "operand") {
        path = path.to_operand(arguments.index(path.part().operands().size()));
      } else if (step.rule == "body") {
        const Expr from = arguments.value();
        path = path.to_body(from, arguments.value());
      } else {
        check_goals(path.conditions());
        return check_cause(path, step.rule, arguments);
      }
    }
  }

  void check_cause(const SubexpressionPath& path, std::string_view cause,
                   rules::Arguments& arguments) {
    const Expr& part = path.part();
    if (cause == "kink") {
      const auto order = static_cast<int>(arguments.integer(0, part.index()));
      check_goals(path.kink(order, arguments.number()));
      finding_.reason = to_short_text(part) + " does not exist: the two sides differ";
    } else if (cause == "steepness") {
      check_goals(path.steepness(arguments.number()));
      finding_.reason = to_short_text(part) + " does not exist: the slope is infinite";
    } else if (cause == "isolation") {
      const Rational width = arguments.number();
      for (const int side : {1, -1}) check_fault(path.to_side(side * width));
      finding_.reason =
          to_short_text(part) + " does not exist: the function is undefined on both sides";
    } else if (cause == "asymmetry") {
      const Expr first_point = arguments.value();
      check_goals(path.require_asymmetry(first_point, arguments.value()));
      finding_.reason = to_short_text(part) + " is undefined: the kernel is not symmetric";
    } else if (cause == "divergence") {
      require(diverges(part), "a sum or integral that diverges");
      finding_.reason = to_short_text(part) + " does not converge absolutely";
    } else {
      const std::optional<Expr> violation = path.violation();
      if (cause != "violation" || !violation)
        throw Rejected("it needs a cause for the lack of a value");
      check_goals({path.scope().with(lower(*violation))});
      finding_.reason = part.is(Kind::provided) ? "a parameter is outside its range"
                        : part.is(Kind::root)   ? to_short_text(part) + " has no zero or several"
                                                : to_short_text(part) + " has no value";
    }
  }

  /// Reads one proof for each goal.
  void check_goals(std::vector<Goal> open, std::span<const Goal> lemmas = {}) {
    std::ranges::reverse(open);
    while (!open.empty()) {
      arith::check_deadline();
      const Goal goal = std::move(open.back());
      open.pop_back();
      if (goal.statement.is_true()) continue;
      if (const std::optional<std::string_view> text = reader_.take("cover")) {
        const Cover cover = Cover::parse(*text);
        if (visitor_ != nullptr) {
          visitor_->cover(goal, cover);
        } else {
          check_cover(goal, cover, arithmetic_);
        }
        if (!goal.variables.empty())
          boxes_ += 1 + std::ranges::count(cover.nodes, CoverNode::Type::split, &CoverNode::type);
        continue;
      }
      const Step step = Step::parse(reader_.next_line(), goal);
      std::vector<Goal> parts = visitor_ != nullptr ? visitor_->apply(goal, step, lemmas)
                                                    : apply_step(goal, step, lemmas);
      std::move(parts.rbegin(), parts.rend(), std::back_inserter(open));
      if (std::string text = format_witness(step); !text.empty()) exhibit_ = std::move(text);
      const std::string method(method_of(step.rule));
      if (!method.empty() && std::ranges::find(methods_, method) == methods_.end())
        methods_.push_back(method);
    }
  }

  language::VariableAssignment read_pins() {
    language::VariableAssignment pins;
    while (const std::optional<std::string_view> line = reader_.take("at")) {
      const Step pin = Step::parse(*line, Goal());
      require(pin.arguments.size() == 1 && !pin.arguments[0].is_condition(),
              "one value for a variable");
      pins[pin.rule] = pin.arguments[0];
    }
    return pins;
  }

  static std::size_t read_index(std::string_view text, std::size_t count) {
    const std::vector<Expr> number{Rational::parse(text).value_or(-1)};
    const Goal none;
    return rules::Arguments(none, number, {}).index(count);
  }

  std::string describe_method() {
    if (boxes_ > 0)
      methods_.push_back(format_text("enclosures on {} box{}", boxes_, boxes_ == 1 ? "" : "es"));
    return methods_.empty() ? "by evaluation" : format_text("by {}", join_texts(methods_));
  }

  CertificateReader reader_;
  Arithmetic arithmetic_;
  CertificateVisitor* visitor_;
  ClaimResult finding_;
  std::vector<std::string> methods_;
  std::ptrdiff_t boxes_ = 0;
  std::string exhibit_;
};

}  // namespace

std::vector<Goal> lemmas_of(const Claim& claim) {
  std::vector<Goal> lemmas;
  for (const language::VariableAssignment& pins : enumerate_cases(claim)) {
    const language::Instance instance = instantiate(claim, pins);
    const Goal domain = domain_of(instance);
    Goal shown;
    for (const Expr& show : instance.shows) shown.assume(lower(show));
    for (const Expr& part : shown.assumptions) lemmas.push_back(domain.with(part));
  }
  return lemmas;
}

std::vector<Expr> parts_of(const language::Instance& instance) {
  std::vector<Expr> parts;
  for (const language::Clause& clause : instance.clauses)
    parts.push_back(clause.variable ? clause.domain : clause.condition);
  parts.insert(parts.end(), instance.shows.begin(), instance.shows.end());
  return parts;
}

std::vector<Goal> witness_goals(const language::Instance& instance,
                                const language::VariableAssignment& pins, std::size_t count) {
  std::vector<Goal> goals;
  for (const auto& [name, value] : pins) goals.push_back(Goal().with(defined(lower(value))));
  for (const language::Clause& clause : std::span(instance.clauses).first(count)) {
    require(!clause.variable, "a value for each variable");
    goals.push_back(Goal().with(lower(clause.condition)));
  }
  return goals;
}

ClaimResult check(const Claim& claim, std::string_view certificate, Arithmetic arithmetic) {
  ClaimResult finding = Checker(claim, certificate, arithmetic).run(claim);
  finding.certificate = certificate;
  return finding;
}

void visit_certificate(const Claim& claim, std::string_view certificate,
                       CertificateVisitor& visitor) {
  Checker(claim, certificate, Arithmetic::as_recorded, &visitor).run(claim);
}

ClaimResult replay(const Claim& claim, std::string_view certificate) {
  return check(claim, certificate, Arithmetic::arb_only);
}

}  // namespace lemmacert::kernel
