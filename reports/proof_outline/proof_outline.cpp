#include "reports/proof_outline/proof_outline.h"

#include <algorithm>

#include "arith/format.h"
#include "kernel/certificate_visitor.h"
#include "language/expr/print.h"
#include "reports/proof_outline/step_descriptions.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

using kernel::Cover;
using kernel::CoverNode;
using kernel::Goal;
using language::Expr;

struct Limits {
  std::size_t lines, formula_length;
};
constexpr Limits brief_limits{30, 110};
constexpr Limits full_limits{5000, 400};
/// More would not be told apart in a picture.
constexpr std::size_t max_drawn_nodes = 4000;

/// What some covers add up to.
struct Tally {
  std::size_t boxes = 0, by_slope = 0, outside = 0, on_border = 0;
  int order = 0, bits = 0;

  void add(const Cover& cover) {
    using Type = CoverNode::Type;
    ++boxes;
    bits = std::max(bits, cover.precision.bits);
    for (const CoverNode& node : cover.nodes) {
      order = std::max<int>(order, node.order);
      if (node.type == Type::split) ++boxes;
      if (node.type == Type::outside) ++outside;
      if (node.type == Type::holds_inside) ++on_border;
      if (node.has_axis() && node.uses_slopes()) ++by_slope;
    }
  }

  [[nodiscard]] std::string means() const {
    return format_text(
        "{} in {}",
        order == 0 ? "plain intervals" : format_text("Taylor models of order up to {}", order),
        bits == kernel::Precision::double_bits ? "double precision"
                                               : format_text("Arb at up to {} bits", bits));
  }
};

std::string cover_words(const Goal& goal, const Cover& cover) {
  Tally tally;
  tally.add(cover);
  if (goal.variables.empty()) return format_text("Evaluate it, with {}.", tally.means());
  std::string text = format_text("Enclose it on {} box{}, with {}.", tally.boxes,
                                 tally.boxes == 1 ? "" : "es", tally.means());
  if (tally.by_slope > 0) text += format_text(" Uses of the sign of a slope: {}.", tally.by_slope);
  if (tally.on_border > 0)
    text += format_text(" Boxes closed with Lagrange multipliers: {}.", tally.on_border);
  if (tally.outside > 0) text += format_text(" Boxes outside the domain: {}.", tally.outside);
  return text;
}

std::string arithmetic_of(std::string_view certificate) {
  constexpr std::string_view start = "\ncover ";
  Tally tally;
  for (std::size_t at = 0; (at = certificate.find(start, at)) != std::string_view::npos;) {
    at += start.size();
    tally.add(Cover::parse(certificate.substr(at, certificate.find_first_of("\r\n", at) - at)));
  }
  if (tally.boxes == 0) return "exact steps, with no subdivision";
  return tally.means() + ", rounded outward";
}

/// Thrown to stop reading once the lines are full.
struct Full : std::exception {};

class ProofOutlineBuilder final : public kernel::CertificateVisitor {
 public:
  ProofOutlineBuilder(ProofOutline& account, Detail detail)
      : account_(account),
        is_brief_(detail == Detail::brief),
        limits_(is_brief_ ? brief_limits : full_limits) {}

  void begin_lemma(const language::Claim& lemma) override {
    has_case_ = false;
    add({margin(), "", format_text("The lemma \"{}\" is proved first.", lemma.id)});
    ++lemma_depth_;
  }

  void end_lemma() override {
    --lemma_depth_;
    has_case_ = false;
  }

  void begin_case(const language::VariableAssignment& pins) override {
    cases_ += lemma_depth_ == 0 ? 1 : 0;
    std::vector<kernel::NamedValue> values;
    for (const auto& [name, value] : pins) values.push_back({name, text(value)});
    has_case_ = false;
    if (!values.empty()) add({margin(), "", "The case " + list(values, "=") + "."});
    has_case_ = !values.empty();
  }

  std::vector<Goal> apply(const Goal& goal, const kernel::Step& step,
                          std::span<const Goal> lemmas) override {
    // These two leave nothing to show, and may be costly.
    const bool closes = step.rule == "identity" || step.rule == "evident";
    std::vector<Goal> parts = closes ? std::vector<Goal>() : apply_step(goal, step, lemmas);
    Place place = next_place();
    if (!place.is_hidden && step.rule != "forget")
      tell(place, goal, describe_step(goal, step, lemmas), is_for_contact(step.rule));

    // A step with one goal goes on at its own depth. So does `obligations`, with its last.
    const auto count = std::ranges::count_if(parts, is_open);
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
      if (!is_open(*part)) continue;
      Place below = place;
      const bool is_aside = step.rule == "obligations" && part != parts.rbegin();
      if (step.rule == "obligations" ? is_aside : count > 1) ++below.depth;
      below.is_aside = below.is_aside || is_aside;
      below.is_hidden = below.is_hidden || (is_aside && is_brief_);
      places_.push_back(std::move(below));
    }
    return parts;
  }

  void cover(const Goal& goal, const Cover& cover) override {
    Place place = next_place();
    if (!place.is_hidden) tell(place, goal, cover_words(goal, cover), false);
    if (lemma_depth_ > 0 || cases_ != 1 || place.is_aside ||
        goal.variables.size() != goal.origin.size()) {
      return;
    }
    drawn_nodes_ += cover.nodes.size();
    account_.pieces.push_back({goal, cover});
    if (drawn_nodes_ > max_drawn_nodes) account_.pieces.clear();
  }

 private:
  /// Where the step for a goal goes, and what the reader was last told above it.
  struct Place {
    int depth = 0;
    bool is_hidden = false;
    bool is_aside = false;  ///< It only shows something defined.
    Expr statement{};
    std::vector<std::string> domain{};
  };

  static bool is_open(const Goal& goal) { return !goal.statement.is_true(); }
  [[nodiscard]] int margin() const { return lemma_depth_ + (has_case_ ? 1 : 0); }
  [[nodiscard]] bool is_muted() const { return is_brief_ && lemma_depth_ > 0; }
  [[nodiscard]] std::string text(const Expr& e) const {
    return to_short_text(e, limits_.formula_length);
  }

  Place next_place() {
    if (places_.empty()) return {margin(), is_muted()};
    Place place = std::move(places_.back());
    places_.pop_back();
    return place;
  }

  /// The range of each variable, and each assumption.
  [[nodiscard]] std::vector<std::string> domain_of(const Goal& goal) const {
    std::vector<std::string> parts;
    for (const auto& [symbol, range] : goal.variables)
      parts.push_back(symbol.name() + " in " + text(range.expr()));
    if (!goal.slack.empty()) parts.emplace_back("each theta in [0, 1]");
    for (const Expr& assumption : goal.assumptions) parts.push_back(text(assumption));
    return parts;
  }

  /// With a name for each unknown of a remainder.
  [[nodiscard]] std::string statement_of(const Goal& goal) const {
    if (goal.statement.tree_size() > 2 * limits_.formula_length) return "a long formula";
    language::ExprMap<Expr> names;
    for (const Expr& unknown : goal.slack)
      names.emplace(unknown, language::fresh_symbol(format_text("theta{}", names.size() + 1)));
    return text(substitute(goal.statement, names));
  }

  void tell(Place& place, const Goal& goal, std::string words, bool is_at_contact) {
    std::vector<std::string> domain = domain_of(goal);
    std::vector<std::string> changed;
    for (const std::string& part : domain) {
      if (std::ranges::count(place.domain, part) == 0) changed.push_back(part);
    }
    const bool is_same = goal.statement == place.statement;
    std::string shown = !is_same ? statement_of(goal) : changed.empty() ? "" : "the same";
    if (!changed.empty()) shown += format_text(", for {}", join_texts(changed));
    place.statement = goal.statement;
    place.domain = std::move(domain);
    add({place.depth, std::move(shown), std::move(words), is_at_contact});
  }

  void add(ProofOutline::Line line) {
    if (is_muted()) return;
    if (account_.lines.size() == limits_.lines) throw Full();
    account_.lines.push_back(std::move(line));
  }

  ProofOutline& account_;
  bool is_brief_;
  Limits limits_;
  std::vector<Place> places_;
  int lemma_depth_ = 0;
  int cases_ = 0;
  bool has_case_ = false;
  std::size_t drawn_nodes_ = 0;
};

}  // namespace

ProofOutline build_proof_outline(const language::Claim& claim, std::string_view certificate,
                                 Detail detail) {
  ProofOutline account;
  ProofOutlineBuilder builder(account, detail);
  try {
    visit_certificate(claim, certificate, builder);
  } catch (const Full&) {
    account.is_cut = true;
  }
  account.arithmetic = arithmetic_of(certificate);
  return account;
}

}  // namespace lemmacert::reports
