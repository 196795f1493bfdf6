#include <array>
#include <set>

#include "diorama/fiction.hpp"
#include "exec/request.hpp"
#include "fiction/stated_rules.hpp"
#include "formats/definition_codec.hpp"

namespace diorama::exec {
namespace {

void put_entity(const Request& r, std::string_view key, Entity entity) {
  r.out.key(key);
  r.reply(entity);
}

void reply_verdict(const Request& r, const Verdict& verdict) {
  r.out.begin_object();
  r.out.key("allowed").boolean(verdict.allowed());
  if (verdict.refused()) {
    r.out.key("reason").string(verdict.reason());
    put_entity(r, "subject", verdict.subject());
    put_entity(r, "other", verdict.other());
  }
  r.out.end_object();
}

template <auto Check>
void check_sense(const Request& r) {
  const Entity actor = r.entity(0);
  reply_verdict(r, must(Check(r.world, actor, r.entity(1))));
}

std::set<std::string, std::less<>> verbs_with_words(const WorldModel& world) {
  std::set<std::string, std::less<>> names{std::string(verbs::go)};
  for (fiction::UsableVerb& verb : fiction::usable_verbs(world)) {
    if (verb.has_topic || !verb.words.empty()) names.insert(std::move(verb.name));
  }
  return names;
}

// A verb's word comes before its nouns.
Action requested_action(const Request& r) {
  Action action{.verb = r.text(1), .actor = r.entity(0)};
  std::size_t next = 2;
  if (verbs_with_words(r.world).contains(r.text(1))) action.word = r.json(next++).value();
  action.thing = r.entity_or_none(next);
  action.other = r.entity_or_none(next + 1);
  return action;
}

// A turn may tell of an entity and then remove it, which leaves it without an ID.
Value with_null_for_removed(const WorldModel& world, const Value& value) {
  if (value.kind() == Value::Kind::entity) return world.exists(value.as_entity()) ? value : Value();
  std::vector<Value> items;
  for (const Value& item : value.items()) items.push_back(with_null_for_removed(world, item));
  if (!items.empty()) return Value::list(std::move(items));
  std::vector<Member> members;
  for (const Member& member : value.members())
    members.push_back({member.key, with_null_for_removed(world, member.value)});
  return members.empty() ? value : Value::map(std::move(members));
}

void reply_turn(const Request& r, const Turn& turn) {
  formats::encode(r.out, formats::any_value(), with_null_for_removed(r.world, to_value(turn)),
                  r.encoding());
}

Luck requested_luck(const Request& r, std::size_t position) {
  if (r.json(position).is_null()) return {};
  std::string lines;
  for (const Json chance : r.json(position).items()) lines.append(chance.string()).append("\n");
  return luck_from(lines);
}

void play_one_turn(const Request& r) {
  const Action action = r.json(0).is_null() ? Action() : must(parse_action(r.world, r.text(0)));
  reply_turn(r, must(play_turn(r.world, action, requested_luck(r, 1))));
}

void show_ending(const Request& r) { r.out.value(r.world.variable(kEndingVariable)); }

void add_definitions(const Request& r) {
  r.json(0).allow_only({"verbs", "rules"});
  must(define_rules(r.world, formats::read_definitions(r.json(0))));
}

// Each is the arguments of the `do` that would perform it.
void list_actions(const Request& r) {
  const std::vector<Action> actions = must(possible_actions(r.world, r.entity(0)));
  const auto worded = verbs_with_words(r.world);
  r.out.begin_array();
  for (const Action& action : actions) {
    r.out.begin_array();
    r.reply(action.actor);
    r.out.value(action.verb);
    if (worded.contains(action.verb.as_string())) r.out.value(action.word);
    if (action.thing) r.reply(action.thing);
    if (action.other) r.reply(action.other);
    r.out.end_array();
  }
  r.out.end_array();
}

NounOptions noun_options(const Request& r) {
  NounOptions options;
  for (const Json article : r.json(2).items()) {
    options.articles.emplace_back(article.string());
  }
  for (const Json ending : r.json(3).items()) options.plural_endings.emplace_back(ending.string());
  return options;
}

void match_phrase(const Request& r) {
  constexpr std::array<std::string_view, 4> kFits{"partial", "noun", "name", "plural"};
  const auto matches = must(match_noun(r.world, r.entity(0), r.text(1), noun_options(r)));
  r.out.begin_array();
  for (const NounMatch& match : matches) {
    r.out.begin_object();
    put_entity(r, "thing", match.thing);
    r.out.key("fit").string(kFits.at(static_cast<std::size_t>(match.fit) - 1));
    r.out.end_object();
  }
  r.out.end_array();
}

void resolve_phrase(const Request& r) {
  r.reply(must(resolve_noun(r.world, r.entity(0), r.text(1), noun_options(r))));
}

void show_survey(const Request& r) {
  const Survey seen = must(survey(r.world, r.entity(0)));
  r.out.begin_object();
  put_entity(r, "place", seen.place);
  r.out.key("lit").boolean(seen.lit);
  r.out.key("things").begin_array();
  for (const Sighting& sighting : seen.things) {
    r.out.begin_object();
    put_entity(r, "thing", sighting.thing);
    put_entity(r, "holder", sighting.holder);
    r.out.key("placement").string(to_string(sighting.placement));
    r.out.key("depth").value(sighting.depth);
    r.out.key("count").value(sighting.count);
    r.out.key("scenery").boolean(sighting.scenery);
    r.out.end_object();
  }
  r.out.end_array();
  r.out.end_object();
}

void show_score(const Request& r) {
  r.out.begin_object();
  r.out.key("score").integer(score(r.world));
  r.out.key("max").integer(max_score(r.world));
  r.out.key("ledger").value(Convert<std::vector<Award>>::to(must(ledger(r.world))));
  r.out.end_object();
}

void give_award(const Request& r) {
  const Award entry{std::string(r.text(0)), r.json(1).integer(), std::string(r.json(2).text())};
  r.out.boolean(must(award(r.world, entry)));
}

constexpr std::array kFictionOperations{
    Operation{"lit", "E", [](const Request& r) { r.out.boolean(is_lit(r.world, r.entity(0))); }},
    Operation{"scope", "ACTOR",
              [](const Request& r) { r.reply(must(scope(r.world, r.entity(0)))); }},
    Operation{"reachable", "ACTOR",
              [](const Request& r) { r.reply(must(reachable(r.world, r.entity(0)))); }},
    Operation{"can_see", "ACTOR E", check_sense<check_sight>},
    Operation{"can_reach", "ACTOR E", check_sense<check_reach>},
    Operation{"survey", "ACTOR", show_survey},
    Operation{"match", "ACTOR PHRASE [ARTICLES] [PLURAL_ENDINGS]", match_phrase},
    Operation{"resolve", "ACTOR PHRASE [ARTICLES] [PLURAL_ENDINGS]", resolve_phrase},
    Operation{"can", "ACTOR VERB [WORD] [NOUN] [NOUN]",
              [](const Request& r) {
                reply_verdict(r, must(check_action(r.world, requested_action(r))));
              }},
    Operation{
        "do", "ACTOR VERB [WORD] [NOUN] [NOUN]",
        [](const Request& r) { reply_verdict(r, must(perform(r.world, requested_action(r)))); }},
    Operation{"actions", "ACTOR", list_actions},
    Operation{
        "start", "[LUCK]",
        [](const Request& r) { reply_turn(r, must(begin_story(r.world, requested_luck(r, 0)))); }},
    Operation{"turn", "[ACTION] [LUCK]", play_one_turn},
    Operation{"ending", "", show_ending},
    Operation{"end_story", "WON [NAME]",
              [](const Request& r) {
                must(end_story(r.world, {r.json(0).boolean(), std::string(r.json(1).text())}));
              }},
    Operation{"rules", "", [](const Request& r) { r.out.value(must(describe_rules(r.world))); }},
    Operation{"define_rules", "RULES", add_definitions},
    Operation{"weight", "E",
              [](const Request& r) { r.out.real(must(total_weight(r.world, r.entity(0)))); }},
    Operation{"score", "", show_score},
    Operation{"award", "ID POINTS [DESCRIPTION]", give_award},
    Operation{"revoke_award", "ID",
              [](const Request& r) { r.out.boolean(must(revoke_award(r.world, r.text(0)))); }},
    Operation{"begin_scene", "SCENE",
              [](const Request& r) { r.out.boolean(must(begin_scene(r.world, r.entity(0)))); }},
    Operation{"end_scene", "SCENE",
              [](const Request& r) { r.out.boolean(must(end_scene(r.world, r.entity(0)))); }},
};

}  // namespace

std::span<const Operation> fiction_operations() { return kFictionOperations; }

}  // namespace diorama::exec
