#include <algorithm>
#include <set>

#include "fail.hpp"
#include "fiction/language/grammar.hpp"
#include "fiction/stated_rules.hpp"
#include "rule_set.hpp"

namespace diorama {
namespace fiction {
namespace {

using language::Node;
using language::Op;

std::string usual_phrase(const VerbEntry& verb) {
  std::string phrase(verb.name);
  std::ranges::replace(phrase, '_', ' ');
  if (verb.thing.need != Need::none) phrase += " $thing";
  if (verb.other.need != Need::none) phrase += " with $other";
  if (verb.has_topic() && verb.thing.need != Need::none) phrase += " about";
  return verb.has_topic() || verb.has_fixed_words() ? phrase + " $word" : phrase;
}

/// The parts of the state that a rule reads, and those that it may write.
class Footprint {
 public:
  Footprint(const Registry& registry, const language::Rule& rule) : registry_(registry) {
    for (const Node* root : {&rule.filter, &rule.condition, &rule.then, &rule.otherwise})
      visit(*root);
  }

  [[nodiscard]] Value reads() const { return listed(reads_); }
  [[nodiscard]] Value writes() const { return listed(writes_); }

 private:
  /// What kind of fact, of which entity, and which of that kind.
  using Facts = std::set<std::tuple<std::string_view, std::string, std::string>>;

  static Value listed(const Facts& facts) {
    const auto or_null = [](const std::string& text) { return text.empty() ? Value() : text; };
    std::vector<Value> list;
    for (const auto& [what, entity, name] : facts) {
      list.push_back(Value::map()
                         .with("what", what)
                         .with("entity", or_null(entity))
                         .with("name", or_null(name)));
    }
    return Value::list(std::move(list));
  }

  // An entity that is worked out in play may be any.
  static void note(Facts& facts, std::string_view what, const Node& entity = {},
                   std::string_view name = {}) {
    const bool is_named = entity.op >= Op::reference && entity.op <= Op::each;
    facts.emplace(what, is_named ? entity.text() : entity ? "*" : "", name);
  }

  void note_target(Facts& facts, const Node& node) const {
    if (node.op == Op::variable) return note(facts, "variable", {}, node.text());
    if (node.op != Op::field) return note(facts, "place", node.parts.front());
    note(facts, "field", node.parts.front(),
         fmt::format("{}.{}", registry_.info(node.trait)->name,
                     registry_.info(node.field)->schema->name));
  }

  void visit(const Node& node) {
    const bool sets = node.op == Op::set;
    if (sets) note_target(writes_, node.parts.front());
    note_reads(node);
    note_writes(node);
    for (const Node& part : std::span(node.parts).subspan(sets ? 1 : 0)) visit(part);
    if (sets && node.parts.front().op == Op::field) visit(node.parts.front().parts.front());
  }

  void note_reads(const Node& node) {
    const std::vector<Node>& of = node.parts;
    const Node any{Op::selection};
    switch (node.op) {
      case Op::variable:
      case Op::field:
      case Op::holder_of:
      case Op::room_of:
      case Op::in:
      case Op::directly_in:
      case Op::nowhere:
        return note_target(reads_, node);
      case Op::with:
        note(reads_, "place", of[0]);
        return note(reads_, "place", of[1]);
      case Op::room:
        return note(reads_, "place", {Op::actor, "$actor"});
      case Op::player:
        return note(reads_, "player");
      case Op::score:
        return note(reads_, "score");
      case Op::selection:
        if (of[0] || of[1]) note(reads_, "place", any);
        if (of[2]) note(reads_, "trait", any, of[2].text());
        if (of[3]) note(reads_, "tag", any, of[3].text());
        return;
      case Op::worn:
        return note(reads_, "field", of[0], "wearable.worn");
      case Op::lit:
      case Op::seen_by:
      case Op::reached_by:
        return note(reads_, "senses", of[0]);
      case Op::has:
        return note(reads_, "trait", of[0], of[1].text());
      case Op::tagged:
        return note(reads_, "tag", of[0], of[1].text());
      case Op::chance:
        return note(reads_, "chance");
      case Op::running:
        return note(reads_, "timer", of[1], of[0].text());
      case Op::ending:
        return note(reads_, "ending");
      default:
        return;
    }
  }

  void note_writes(const Node& node) {
    const std::vector<Node>& of = node.parts;
    switch (node.op) {
      case Op::add:
      case Op::subtract:
        return note_target(writes_, of[0]);
      case Op::swap:
        for (const Node& target : of[0].parts) note_target(writes_, target);
        return;
      case Op::move:
        return note(writes_, "place", of[0]);
      case Op::attach:
      case Op::detach:
        return note(writes_, "trait", of[0], of[1].text());
      case Op::tag:
      case Op::untag:
        return note(writes_, "tag", of[0], of[1].text());
      case Op::spawn:
        return note(writes_, "existence", {}, of[0].text());
      case Op::remove:
        return note(writes_, "existence", of[0]);
      case Op::connect:
        if (!of[4].value.as_bool()) note(writes_, "field", of[2], "room.exits");
        [[fallthrough]];
      case Op::disconnect:
        return note(writes_, "field", of[1], "room.exits");
      case Op::block:
      case Op::unblock:
        return note(writes_, "field", of[1], "room.blocked");
      case Op::become:
        return note(writes_, "player");
      case Op::award:
        return note(writes_, "score");
      case Op::begin_scene:
      case Op::end_scene:
        return note(writes_, "field", of[0], "scene.state");
      case Op::start_timer:
      case Op::cancel_timer:
        return note(writes_, "timer", of[1], of[0].text());
      case Op::perform:
        return note(writes_, "action", of[1], of[0].text());
      case Op::end:
        return note(writes_, "ending", {}, of[1].text());
      default:
        return;
    }
  }

  const Registry& registry_;
  Facts reads_;
  Facts writes_;
};

Value described(const UsableVerb& verb) {
  const auto word_for = [](language::Sort sort, auto enumerator) {
    return choices(sort)[static_cast<std::size_t>(enumerator)];
  };
  return Value::map({{"name", verb.name},
                     {"thing", word_for(language::Sort::need, verb.thing)},
                     {"other", word_for(language::Sort::need, verb.other)},
                     {"built_in", verb.is_built_in},
                     {"topic", verb.has_topic},
                     {"time", word_for(language::Sort::timing, verb.time)},
                     {"words", Value::list(verb.words)},
                     {"phrases", Value::list({verb.phrases.begin(), verb.phrases.end()})}});
}

Value described(const Registry& registry, const language::Rule& rule) {
  const Footprint footprint(registry, rule);
  std::vector<Value> stages;
  for (const Stage stage : rule.stages) stages.emplace_back(to_string(stage));
  if (rule.is_verb) stages = {"verb"};
  return Value::map({{"name", rule.name},
                     {"pack", rule.pack},
                     {"prototype", rule.prototype},
                     {"when", Value::list(std::move(stages))},
                     {"verbs", Value::list(rule.verbs)},
                     {"timer", rule.timer},
                     {"reads", footprint.reads()},
                     {"writes", footprint.writes()}});
}

}  // namespace

std::vector<Value> rule_names(const WorldModel& world) {
  const RulesPtr rules = rules_of(world);
  const RuleSet& set = or_plain(rules.get());
  std::vector<Value> names;
  for (const auto& stage : set.stages) {
    for (const auto& rule : stage) names.push_back(rule->name);
  }
  for (const auto& verb : set.verbs) names.push_back(verb->own.name);
  return names;
}

std::vector<UsableVerb> usable_verbs(const WorldModel& world) {
  const RulesPtr rules = rules_of(world);
  std::vector<UsableVerb> verbs;
  for (const VerbEntry& verb : or_plain(rules.get()).index.verbs()) {
    if (verb.off) continue;
    verbs.push_back({std::string(verb.name),
                     verb.thing.need,
                     verb.other.need,
                     verb.def == nullptr,
                     verb.has_topic(),
                     verb.time,
                     verb.words,
                     {verb.phrases.begin(), verb.phrases.end()}});
    if (verb.def != nullptr && verb.phrases.empty()) verbs.back().phrases = {usual_phrase(verb)};
  }
  return verbs;
}

}  // namespace fiction

Result<Value> describe_rules(const WorldModel& world) {
  return guarded([&] {
    std::vector<Value> verbs;
    std::vector<Value> rules;
    for (const auto& verb : fiction::usable_verbs(world)) verbs.push_back(fiction::described(verb));
    for (const language::Rule* rule : fiction::stated_rules(world.registry()))
      rules.push_back(fiction::described(world.registry(), *rule));
    return Value::map()
        .with("verbs", Value::list(std::move(verbs)))
        .with("rules", Value::list(std::move(rules)));
  });
}

}  // namespace diorama
