#include "language/syntax/parser.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "arith/format.h"
#include "language/syntax/spelling.h"
#include "language/syntax/term_parser.h"

namespace lemmacert::language::syntax {
namespace {

using Kind = ClaimSyntax::Kind;

class ItemParser : public TermParser {
 public:
  using TermParser::TermParser;

  void item(std::deque<Item>& items) {
    if (accept("import")) {
      items.emplace_back(Import{quoted("a path in quotes")});
    } else if (accept("let")) {
      items.emplace_back(definition());
    } else if (accept("claim")) {
      claim(with_id(start(items, Kind::claim)));
    } else if (accept("unchecked")) {
      unchecked(with_id(start(items, Kind::unchecked)));
    } else if (accept("plot")) {
      plot(start(items, Kind::plot));
    } else if (at("paper")) {
      items.emplace_back(paper());
    } else if (!at("show") && !at("for") && !at("assume") && !at("expect")) {
      const std::string help = misspelled_keyword();
      throw unexpected(
          "`claim`, `let` or `import`",
          help.empty() && items.empty() ? "a claim reads `for x in [0, 1] show x^2 <= x`" : help);
    } else if (std::ranges::none_of(items, [](const Item& item) {
                 return std::holds_alternative<ClaimSyntax>(item);
               })) {
      claim_without_id(start(items, Kind::claim));
    } else {
      throw unexpected("`claim`, `let` or `import`",
                       "a clause belongs in a claim, which ends at a `let` after a `show`");
    }
  }

 private:
  [[nodiscard]] std::string misspelled_keyword() const {
    if (peek().kind != TokenKind::name || peek().text().size() < 3) return {};
    return did_you_mean(peek().text(), {"claim", "let", "import", "source", "note", "for", "assume",
                                        "show", "expect", "using", "hint", "paper", "unchecked",
                                        "plot", "repairs", "special", "slip", "variant"});
  }

  static ClaimSyntax& start(std::deque<Item>& items, Kind kind) {
    auto& started = std::get<ClaimSyntax>(items.emplace_back(std::in_place_type<ClaimSyntax>));
    started.kind = kind;
    return started;
  }

  [[nodiscard]] bool at_item() const {
    return at_end() || at("claim") || at("import") || at("paper") || at("unchecked") || at("plot");
  }

  Quoted quoted(std::string_view expected) {
    if (peek().kind != TokenKind::string) throw unexpected(expected);
    const Token& token = advance();
    return {string_value(token), token.span};
  }

  /// The position in `words` of the next token.
  std::size_t one_of(const std::vector<std::string_view>& words, std::string_view expected) {
    const auto found = std::ranges::find(words, peek().text());
    if (found == words.end()) throw unexpected(expected, did_you_mean(peek().text(), words));
    advance();
    return static_cast<std::size_t>(found - words.begin());
  }

  Definition definition() {
    Definition result;
    result.span = expect_name().span;
    result.name = result.span.text();
    if (accept("(")) {
      do {
        Variable& parameter = result.parameters.emplace_back();
        parameter.span = expect_name().span;
        parameter.name = parameter.span.text();
      } while (accept(","));
      expect(")");
    }
    expect("=");
    result.body = expression();
    return result;
  }

  Paper paper() {
    const Span span = advance().span;
    if (has_paper_) throw error_at(span, "this file already has its `paper`");
    has_paper_ = true;
    std::string title = text("the paper's title in quotes");
    return {std::move(title), quoted("the paper's citation in quotes").value};
  }

  std::string text(std::string_view expected) {
    const Quoted given = quoted(expected);
    if (given.value.empty()) throw error_at(given.span, "this text cannot be empty");
    return given.value;
  }

  void unchecked(ClaimSyntax& statement) {
    clauses(statement, [&] {
      return at("source") || at("note") || at("slip") || at("special") || at("repairs");
    });
    if (statement.note.empty()) {
      throw error_at(statement.id.span, "an unchecked statement needs its reason, as a `note`");
    }
  }

  /// f as the show `f <= 0`, so that it is written out like any other side.
  TermPtr curve() {
    auto show = std::make_unique<Term>();
    show->form = Form::comparison;
    show->operators = {"<="};
    Term& value = *show->operands.emplace_back(expression());
    show->span = value.span;
    for (const Form condition : {Form::comparison, Form::conjunction, Form::disjunction,
                                 Form::negation, Form::exists, Form::exists_unique}) {
      if (value.form == condition)
        throw error_at(value.span, "a plot shows numbers, not conditions");
    }
    // In canonical text, a bare `else` would take in the comparison.
    value.parenthesized = value.parenthesized || value.form == Form::conditional;
    Term& zero = *show->operands.emplace_back(std::make_unique<Term>());
    zero.span = show->span;
    zero.text = "0";
    zero.number = Expr(0);
    return show;
  }

  void plot(ClaimSyntax& plot) {
    plot.id = quoted("the plot's title in quotes");
    expect("show");
    do {
      plot.shows.push_back(curve());
    } while (accept("show"));
    expect("for");
    int axes = 0;
    for (Binding& binding : bindings()) {
      for (const Variable& variable : binding.variables) {
        if (++axes > 2 || !variable.shape.empty() || binding.domain->form != Form::interval) {
          throw error_at(variable.span, "a plot has one or two variables, each in an interval");
        }
      }
      plot.premises.emplace_back(std::move(binding));
    }
  }

  void claim(ClaimSyntax& claim) {
    clauses(claim, [&] { return !at_item() && !(at("let") && !claim.shows.empty()); });
    if (claim.shows.empty()) throw error_at(claim.id.span, "this claim has no `show`");
  }

  /// Its id is a hash of the text's words, so that different texts keep their results apart.
  void claim_without_id(ClaimSyntax& nameless) {
    std::uint32_t hash = 0x811c9dc5;  // FNV-1a
    bool is_path = false;
    for (const Token& token : tokenize(*peek().span.source)) {
      if (std::exchange(is_path, token.text() == "import")) continue;  // Files may move.
      for (const char c : token.text()) hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193;
    }
    nameless.id = {format_text("claim-{:08x}", hash), peek().span};
    claim(nameless);
  }

  ClaimSyntax& with_id(ClaimSyntax& claim) {
    claim.id = quoted("the claim's id in quotes");
    if (claim.id.value.empty()) throw error_at(claim.id.span, "a claim's id cannot be empty");
    const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
    if (std::ranges::any_of(claim.id.value, is_control)) {
      throw error_at(claim.id.span, "a claim's id cannot hold a control character");
    }
    return claim;
  }

  /// Reads clauses for as long as `more` says.
  template <class More>
  void clauses(ClaimSyntax& claim, More more) {
    std::vector<std::string_view> given;
    while (more()) {
      if (at("source") || at("note") || at("expect") || at("special") || at("slip") ||
          at("variant")) {
        if (std::ranges::count(given, peek().text()) > 0) {
          throw error_at(peek().span, "this claim already has its " + quote(peek().text()));
        }
        given.push_back(peek().text());
      }
      clause(claim);
    }
  }

  void clause(ClaimSyntax& claim) {
    if ((at("for") || at("assume")) && !claim.shows.empty()) {
      throw error_at(peek().span, quote(peek().text()) + " must come before the first `show`");
    }
    if (accept("source")) {
      claim.source = quoted("a text in quotes").value;
    } else if (accept("note")) {
      claim.note = quoted("a text in quotes").value;
    } else if (accept("special")) {
      claim.special = text("the part of the source that this covers, in quotes");
    } else if (accept("slip")) {
      claim.slip = true;
    } else if (accept("variant")) {
      claim.variant = true;
    } else if (accept("repairs")) {
      ids(claim.repairs);
    } else if (accept("expect")) {
      claim.expect =
          static_cast<Expectation>(one_of({"proved", "refuted", "undefined", "tested"},
                                          "`proved`, `refuted`, `undefined` or `tested`"));
    } else if (accept("for")) {
      for (Binding& binding : bindings()) claim.premises.emplace_back(std::move(binding));
    } else if (accept("assume")) {
      claim.premises.emplace_back(Assumption{expression()});
    } else if (accept("let")) {
      claim.premises.emplace_back(definition());
    } else if (accept("show")) {
      claim.shows.push_back(expression());
    } else if (accept("using")) {
      ids(claim.lemmas);
    } else if (accept("hint")) {
      hint(claim.hints.emplace_back());
    } else {
      const bool lacks_show = at(":") && claim.shows.empty();
      throw unexpected("an operator or the next clause",
                       lacks_show ? "the statement follows the word `show`" : misspelled_keyword());
    }
  }

  void ids(std::vector<Quoted>& all) {
    do {
      all.push_back(quoted("a claim's id in quotes"));
    } while (accept(","));
  }

  void hint(HintSyntax& hint) {
    hint.type = static_cast<Hint::Type>(
        one_of({"tight", "split", "substitute"}, "`tight`, `split` or `substitute`"));
    do {
      TermPtr target = postfix();
      expect("=");
      hint.assignments.push_back({std::move(target), expression()});
    } while (accept(","));
  }

  bool has_paper_ = false;
};

}  // namespace

std::deque<Item> parse_items(const Source& source) {
  ItemParser parser(source);
  std::deque<Item> items;
  while (!parser.at_end()) parser.item(items);
  return items;
}

TermPtr parse_term(const Source& source) {
  TermParser parser(source);
  if (parser.at("for") || parser.at("show") || parser.at("claim")) {
    throw parser.unexpected("an expression", "to decide a claim, use `certify --claim`");
  }
  TermPtr term = parser.expression();
  if (!parser.at_end()) throw parser.unexpected("an operator or the end of the expression");
  return term;
}

}  // namespace lemmacert::language::syntax
