// Reading whole rules and verbs.

#include "fiction/language/reading.hpp"

#include <algorithm>
#include <set>

#include "fail.hpp"
#include "node_reader.hpp"
#include "rule_labels.hpp"
#include "verbs.hpp"

namespace diorama::language {
namespace {

class RuleReader {
 public:
  RuleReader(const Registry& registry, Owner owner, const RuleDef& def, const Form& form,
             Notes& notes)
      : nodes_(registry, owner.pack, notes), form_(form), json_(def.body), notes_(notes) {
    const std::string_view prefix = owner.prototype.empty() ? owner.pack : owner.prototype;
    const bool is_verb = &form == &verb_form();
    rule_.name = prefix.empty() || is_verb ? def.name : fmt::format("{}:{}", prefix, def.name);
    rule_.label = rule_label(is_verb ? "verb" : "rule", def.name, owner.pack, owner.prototype);
    rule_.is_verb = is_verb;
    rule_.pack = owner.pack;
    rule_.prototype = owner.prototype;
    rule_.filter = {Op::all};
    rule_.then = {Op::list};
  }

  Rule rule() && {
    step([&] { nodes_.check_members(json_, form_); });
    step([&] {
      // A walkthrough could not name its chances.
      require(rule_.name.as_string().find_first_of("!*#\r\n") == std::string_view::npos, "id",
              "a rule's name cannot have !, *, # or a line break");
    });
    step([&] { read_trigger(); });
    const bool decides = has_stage(Stage::before) || has_stage(Stage::instead);
    nodes_.allowed = {.action = decides || has_stage(Stage::after),
                      .self = !rule_.prototype.empty() || has_stage(Stage::timer),
                      .chance = !decides,
                      .fail = has_stage(Stage::instead)};
    // Without a trigger, there is no telling what it may use.
    if (rule_.stages.empty()) nodes_.allowed = {true, true, false, true, true};
    read_filter();
    rule_.condition = member("if");
    nodes_.allowed.chance = true;
    read_outcome();
    rule_.otherwise = member("else");
    step([&] { check_shape(decides); });
    if (member("once").value.as_bool()) fire_only_once();
    return finish();
  }

  StatedVerb verb() && {
    StatedVerb verb{.def = {.name = std::string(rule_.name.as_string())}};
    verb.off = json_ == Value(false);
    verb.adjusts = verb.off || fiction::is_reserved_verb(verb.def.name) ||
                   (fiction::standard_verb(verb.def.name) != nullptr && json_["thing"].is_null());
    if (!verb.off) step([&] { nodes_.check_members(json_, form_); });
    verb.off |= member("off").value.as_bool();
    verb.def.thing = static_cast<Need>(member("thing").value.as_int());
    verb.def.other = static_cast<Need>(member("other").value.as_int());
    verb.def.topic = member("topic").value.as_bool();
    verb.def.time = static_cast<Timing>(member("time").value.as_int());
    verb.def.words = texts("words");
    verb.phrases = texts("phrases");
    nodes_.allowed = {.action = true, .chance = true, .fail = true};
    rule_.stages = {Stage::instead};
    rule_.verbs = {rule_.name};
    read_outcome();
    step([&] { check_stated_verb(verb); });
    verb.rule = finish();
    return verb;
  }

 private:
  template <class Body>
  void step(const Body& body) {
    (void)nodes_.tolerate([&] {
      body();
      return Node();
    });
  }

  Node member(std::string_view name) {
    const Part& part = *std::ranges::find(form_.parts, name, &Part::name);
    return nodes_.tolerate([&] { return nodes_.member(json_, part); });
  }

  std::vector<std::string> texts(std::string_view name) {
    std::vector<std::string> all;
    for (const Node& text : member(name).parts) all.emplace_back(text.text());
    return all;
  }

  void require(bool holds, std::string_view name, std::string_view problem) {
    if (!holds) nodes_.reject_at(name, problem);
  }

  [[nodiscard]] bool has(std::string_view name) const { return json_.find(name) != nullptr; }
  [[nodiscard]] bool has_stage(Stage stage) const {
    return std::ranges::count(rule_.stages, stage) > 0;
  }

  void read_trigger() {
    for (const Stage stage : {Stage::before, Stage::instead, Stage::after, Stage::timer,
                              Stage::each_turn, Stage::at_start}) {
      const std::string_view name = to_string(stage);
      const bool is_flag = stage == Stage::each_turn || stage == Stage::at_start;
      if (is_flag ? !member(name).value.as_bool() : !has(name)) continue;
      require(rule_.stages.empty() || rule_.stages.front() == Stage::each_turn, name,
              "a rule runs at one time only: make this a rule of its own");
      rule_.stages.push_back(stage);
      if (stage == Stage::timer) {
        rule_.timer = nodes_.at(name, [&] { return Value(name_in(json_[name])); });
      } else if (!is_flag && json_[name] != Value(true)) {
        std::set<std::string_view> named;
        for (const Node& verb : member(name).parts) {
          if (named.insert(verb.text()).second) rule_.verbs.push_back(verb.value);
        }
      }
    }
    if (!rule_.stages.empty()) return;
    fail(ErrorCode::invalid_value,
         R"(it needs "before", "instead", "after", "each_turn", "at_start" or "timer")");
  }

  void read_filter() {
    std::vector<Node>& filter = rule_.filter.parts;
    for (const std::string_view name : {"word", "trait", "thing", "other"}) {
      step([&] {
        require(nodes_.allowed.action || !has(name), name, "only a rule about an action has this");
      });
    }
    if (Node words = member("word")) filter.push_back({Op::word, {}, {std::move(words)}});
    read_role("thing", Role::thing, Op::thing);
    read_role("other", Role::other, Op::other);
    read_role("actor", Role::actor, Op::actor);
    read_role("room", Role::room, Op::room);
    if (Node trait = member("trait"))
      filter.push_back({Op::has, {}, {{Op::thing, "$thing"}, std::move(trait)}});
    rule_.names_thing = has("thing") || has("trait") ||
                        (!rule_.prototype.empty() && rule_.self_role == Role::thing);
    rule_.at_sight = member("at_sight").value.as_bool();
  }

  void read_role(std::string_view name, Role role, Op pronoun) {
    Node wanted = member(name);
    if (!wanted) return;
    if (wanted.parts.size() == 1 && wanted.parts.front().op == Op::self) rule_.self_role = role;
    Node any{Op::any};
    for (Node& entity : wanted.parts)
      any.parts.push_back({Op::is, {}, {{pronoun, fmt::format("${}", name)}, std::move(entity)}});
    rule_.filter.parts.push_back(any.parts.size() == 1 ? std::move(any.parts.front())
                                                       : std::move(any));
  }

  void read_outcome() {
    rule_.refusal = member("refuse").value;
    if (Node text = member("say"))
      rule_.then.parts.push_back({Op::say, {}, {std::move(text), member("with")}});
    for (Node& effect : member("then").parts) rule_.then.parts.push_back(std::move(effect));
    step([&] {
      require(has("say") || !has("with"), "with", R"(this goes with "say")");
      require(!has("refuse") || !has("then"), "then",
              R"(a refusal changes nothing; for an attempt with consequences, use an instead rule )"
              R"(whose effects include {"fail": CODE})");
    });
  }

  void check_shape(bool decides) {
    if (rule_.stages.empty()) return;
    require(decides || !has("refuse"), "refuse", "only a before or an instead rule can refuse");
    require(!has_stage(Stage::before) || has("refuse"), "before",
            R"(a before rule needs "refuse"; one that changes something is "instead" or "after")");
    require(!decides || !has("else"), "else",
            R"(where its "if" fails, this rule stands aside; put an "if" among its effects)");
    require(has("if") || !has("else"), "else", R"(this needs an "if")");
    require(has_stage(Stage::instead) || !has("at_sight"), "at_sight",
            "only an instead rule has this");
    require(!has("refuse") || !has("once"), "once",
            "a refusal changes nothing, so cannot remember that it was given");
  }

  // It remembers in the world: in a tag on a prototype's instance, or else in a variable.
  void fire_only_once() {
    const Value mark = fmt::format("fired:{}", rule_.name.as_string());
    Node fired{Op::equals, {}, {{Op::variable, mark}, {Op::literal, true}}};
    Node remember{Op::set, {}, fired.parts};
    if (!rule_.prototype.empty()) {
      fired = {Op::tagged, {}, {{Op::self, "$self"}, {Op::literal, mark}}};
      remember = {Op::tag, {}, fired.parts};
    }
    rule_.filter.parts.push_back({Op::negation, {}, {std::move(fired)}});
    rule_.then.parts.insert(rule_.then.parts.begin(), std::move(remember));
  }

  void check_stated_verb(const StatedVerb& verb) {
    for (const Member& given : json_.members()) {
      require(!verb.adjusts || given.name() == "time" || given.name() == "phrases", given.name(),
              R"(this verb is built in: it can be false, or have "time" and "phrases"; change )"
              "what it does with an instead rule");
    }
    fiction::check_verb_def(verb.def);
    const fiction::Verb shape = verb.adjusts && !verb.off ? *fiction::standard_verb(verb.def.name)
                                                          : fiction::defined_verb(verb.def);
    for (const std::string& phrase : verb.phrases) {
      const auto uses = [&](std::string_view slot) {
        return phrase.find(slot) != std::string::npos;
      };
      const bool has_word = shape.travels || !verb.def.words.empty();
      require(
          (shape.travels || uses("$thing") == (shape.thing.need != Need::none)) &&
              uses("$other") == (shape.other.need != Need::none) &&
              (verb.def.topic || uses("$word") == has_word),
          "phrases",
          fmt::format(R"("{}" must have $thing, $other and $word just where the verb takes them)",
                      phrase));
    }
  }

  Rule finish() {
    rule_.mentions = notes_.mentions;
    const auto note = [&](const Node& node) {
      rule_.uses_word |= node.op == Op::word || node.op == Op::given_word;
    };
    for_each_node(rule_.filter, note);
    for_each_node(rule_.condition, note);
    for_each_effect(rule_, note);
    return std::move(rule_);
  }

  NodeReader nodes_;
  const Form& form_;
  const Value& json_;
  Notes& notes_;
  Rule rule_;
};

}  // namespace

Rule read_rule(const Registry& registry, Owner owner, const RuleDef& def, Notes& notes) {
  return RuleReader(registry, owner, def, rule_form(), notes).rule();
}

StatedVerb read_verb(const Registry& registry, Owner owner, const RuleDef& def, Notes& notes) {
  return RuleReader(registry, owner, def, verb_form(), notes).verb();
}

Node read_condition(const Registry& registry, const Value& json, Notes& notes) {
  NodeReader reader(registry, "", notes);
  reader.allowed.any_map = true;
  return reader.condition(json);
}

Error error_in(const Rule& rule, const Problem& problem) {
  return {problem.code, fmt::format("{}{}{}: {}", rule.label, problem.path.empty() ? "" : kAtPath,
                                    problem.path, problem.message)};
}

}  // namespace diorama::language
