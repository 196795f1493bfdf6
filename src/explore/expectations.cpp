#include "expectations.hpp"

#include <algorithm>

#include "diorama/json.hpp"
#include "diorama/text.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "fiction/stated_rules.hpp"
#include "json/document.hpp"

namespace diorama::explorer {
namespace {

class Expectation {
 public:
  Expectation(const WorldModel& world, const Game& game, const Turn& last)
      : world_(world), game_(game), last_(last) {}

  void test(std::string_view claim) const {
    if (claim.starts_with('{')) return require(plain_json(claim));
    std::string_view rest = claim;
    const bool wanted = !take_prefix(rest, "not ");
    if (rest == "won") return expect_won(wanted);
    if (rest == "lost") return expect_lost(wanted);
    if (rest.starts_with("said \"")) return expect_event(TurnEvent::Kind::say, rest, wanted);
    if (rest.starts_with("fired \"")) return expect_event(TurnEvent::Kind::rule, rest, wanted);
    if (wanted && rest.starts_with("ending \"")) return expect_ending(quoted_in(rest));
    if (wanted && rest.starts_with("failed \"")) return expect_failure(quoted_in(rest));
    if (const std::size_t sign = claim.find(" = "); sign != kNoPlace)
      return expect_value(trim(claim.substr(0, sign)), plain_json(claim.substr(sign + 3)));
    expect_place(claim);
  }

 private:
  static constexpr std::size_t kNoPlace = std::string_view::npos;

  [[nodiscard]] Value plain_json(std::string_view text) const {
    return JsonDocument(text, {"", world_.limits(), ErrorCode::invalid_value}).root().value();
  }

  [[nodiscard]] std::string quoted_in(std::string_view claim) const {
    return std::string(plain_json(claim.substr(claim.find('"'))).as_string());
  }

  [[nodiscard]] std::string how_it_stands() const {
    const std::optional<Ending> end = must(ending(world_));
    if (!end) return "it has not ended";
    return fmt::format("it is {}{}", end->won ? "won" : "lost",
                       end->name.empty() ? ", with no name for its ending"
                                         : fmt::format(", as \"{}\"", end->name));
  }

  void expect_won(bool wanted) const {
    if (!has_ended(world_)) game_.require_goal();
    if (game_.won(world_) == wanted) return;
    if (!wanted) fail(ErrorCode::expectation, "expected the story not to be won, but it is");
    if (has_ended(world_))
      fail(ErrorCode::expectation, "expected the story to be won, but {}", how_it_stands());
    for (const fiction::Condition& condition : game_.goal().conditions) require(condition);
    fail(ErrorCode::expectation, "expected the story to be won, but it is not");
  }

  void expect_lost(bool wanted) const {
    const std::optional<Ending> end = must(ending(world_));
    if ((end && !end->won) == wanted) return;
    fail(ErrorCode::expectation, "expected the story {}to be lost, but {}", wanted ? "" : "not ",
         how_it_stands());
  }

  void expect_ending(const std::string& name) const {
    if (const std::optional<Ending> end = must(ending(world_)); end && end->name == name) return;
    fail(ErrorCode::expectation, "expected the ending \"{}\", but {}", name, how_it_stands());
  }

  void expect_failure(const std::string& code) const {
    if (last_.failed == code) return;
    fail(ErrorCode::expectation, "expected the attempt to fail as {}, but it {}", code,
         last_.failed.empty() ? "did not fail" : "failed as " + last_.failed);
  }

  void require_rule(std::string_view name) const {
    const std::vector<Value> names = fiction::rule_names(world_);
    if (std::ranges::count(names, name, &Value::as_string) > 0) return;
    Suggestions nearest(name);
    for (const Value& other : names) nearest.consider(other.as_string());
    fail(ErrorCode::not_found, "there is no rule \"{}\"{}", name, nearest.hint());
  }

  // What is said need only contain the text.
  void expect_event(TurnEvent::Kind kind, std::string_view claim, bool wanted) const {
    const bool is_speech = kind == TurnEvent::Kind::say;
    const std::string text = quoted_in(claim);
    std::vector<std::string_view> all;
    for (const TurnEvent& event : last_.events) {
      if (event.kind == kind) all.push_back((is_speech ? event.text : event.rule).as_string());
    }
    const bool happened = std::ranges::any_of(all, [&](std::string_view each) {
      return is_speech ? each.find(text) != kNoPlace : each == text;
    });
    if (!is_speech && !happened) require_rule(text);
    if (happened == wanted) return;
    const std::string actual =
        listing(all.size(), ", ", [&](std::size_t i) { return '"' + excerpt(all[i]) + '"'; });
    fail(ErrorCode::expectation, "expected \"{}\" {}to {}, but the turn {} {}", text,
         wanted ? "" : "not ", is_speech ? "be said" : "fire", is_speech ? "said" : "fired",
         all.empty() ? "nothing" : actual);
  }

  void expect_value(std::string_view subject, const Value& value) const {
    const Value equals = Value::map().with("equals", value);
    if (take_prefix(subject, "variable ")) return require(equals.with("variable", subject));
    const std::size_t colon = subject.rfind(": ");
    const std::size_t dot = subject.find('.', colon);
    if (dot == kNoPlace) malformed();
    require(equals.with("entity", subject.substr(0, colon))
                .with("trait", subject.substr(colon + 1, dot - colon - 1))
                .with("field", subject.substr(dot + 1)));
  }

  // A name may itself have "in" in it: ship in a bottle in Study.
  void expect_place(std::string_view claim) const {
    constexpr std::string_view kIn = " in ";
    Result<fiction::Condition> place = guarded([]() -> fiction::Condition { malformed(); });
    for (std::size_t in = claim.find(kIn); in != kNoPlace; in = claim.find(kIn, in + 1)) {
      const Value json = Value::map()
                             .with("entity", trim(claim.substr(0, in)))
                             .with("in", trim(claim.substr(in + kIn.size())));
      place = guarded([&] { return fiction::read_condition(world_, json); });
      if (place) break;
    }
    require(must(std::move(place)));
  }

  [[noreturn]] static void malformed() {
    fail(
        ErrorCode::bad_request,
        R"(after "expect" comes one of: won; lost; ending "drowned"; said "splash"; fired "tide"; )"
        R"(failed "too_hot"; lamp in Study; lamp: light.lit = true; variable turns = 3; )"
        "a condition in JSON");
  }

  void require(const Value& json) const { require(fiction::read_condition(world_, json)); }

  void require(const fiction::Condition& condition) const {
    using language::Op;
    if (condition.holds(world_)) return;
    const language::Node& node = condition.node;
    const auto value = [&](const language::Node& part) { return condition.value_of(world_, part); };
    const auto entity = [&](const language::Node& part) { return value(part).as_entity(); };
    if (node.op == Op::in && entity(node.parts[0])) {
      const Entity place = world_.location(entity(node.parts[0]));
      fail(ErrorCode::expectation, "expected {} in {}, but it is {}{}",
           world_.describe(entity(node.parts[0])), world_.describe(entity(node.parts[1])),
           place ? "in " : "", world_.describe(place));
    }
    const bool compares = node.op >= Op::equals && node.op <= Op::at_most;
    const std::string actual = compares ? must(to_json(world_, value(node.parts[0]))) : "";
    if (node.op == Op::equals &&
        (node.parts[0].op == Op::variable || node.parts[0].op == Op::field)) {
      const language::Node& subject = node.parts[0];
      fail(ErrorCode::expectation, "expected {} to be {}, but it is {}",
           subject.op == Op::variable
               ? std::string(subject.text())
               : fmt::format("{} of {}", trim(condition.json["field"].as_string()),
                             world_.describe(entity(subject.parts.front()))),
           must(to_json(world_, value(node.parts[1]))), actual);
    }
    fail(ErrorCode::expectation, "expected {} to hold, but {}",
         must(to_json(world_, condition.json)), compares ? "it is " + actual : "it does not");
  }

  const WorldModel& world_;
  const Game& game_;
  const Turn& last_;
};

}  // namespace

void expect(const WorldModel& world, const Game& game, const Turn& last, std::string_view claim) {
  Expectation(world, game, last).test(claim);
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

}  // namespace diorama::explorer
