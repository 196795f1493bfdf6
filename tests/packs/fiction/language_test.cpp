// Each condition, value and effect of rules that are data.

#include "tale.hpp"

namespace diorama::test {
namespace {

// Whether a condition holds as the player pokes the lamp with the hat.
bool holds_on_poking(std::string_view condition) {
  Tale tale(R"("verbs": {"poke": {"thing": "seen", "other": "held", "words": ["hard", "soft"]}},
    "rules": [{"id": "bell", "timer": "bell"}, {"id": "knell", "timer": "knell"},
      {"id": "start", "at_start": true, "then": [{"award": "a", "points": 7},
        {"start_timer": "bell", "after": 5}, {"start_timer": "knell", "after": 5, "owner": "cat"}]},
      {"id": "test", "before": "poke", "refuse": "held", "if": [)" +
            std::string(condition) + "]}]");
  return must(tale.turn("poke(you, lamp, hat) hard")).verdict.refused();
}

Tale before_effects(std::string_view effects) {
  return Tale(R"("prototypes": {"rat": {"name": "rat"}}, "verbs": {"act": {"then": [)" +
              std::string(effects) + "]}}");
}

Tale after_effects(std::string_view effects) {
  Tale tale = before_effects(effects);
  must(tale.turn("act(you)"));
  return tale;
}

std::string said_by_effects(std::string_view effects) {
  return before_effects(effects).play("act(you)");
}

}  // namespace

TEST_CASE("each condition holds just when it should") {
  const std::pair<const char*, const char*> true_and_false[] = {
      {R"({"all": []})", R"({"any": []})"},
      {R"({"any": [{"any": []}, {"all": []}]})", R"({"all": [{"all": []}, {"any": []}]})"},
      {R"({"not": {"any": []}})", R"({"not": {"all": []}})"},
      {R"({"entity": "water", "in": "hall"})", R"({"entity": "hall", "in": "water"})"},
      {R"({"entity": "water", "directly_in": "jar"})",
       R"({"entity": "water", "directly_in": "hall"})"},
      {R"({"entity": "water", "with": "hat"})", R"({"entity": "idol", "with": "you"})"},
      {R"({"entity": "gate", "with": "you"})", R"({"entity": "ghost", "with": "dusk"})"},
      {R"({"entity": "you", "with": "hall"})", R"({"entity": "gate", "with": "yard"})"},
      {R"({"entity": "$thing", "is": "LAMP"})", R"({"entity": null, "is": null})"},
      {R"({"entity": "$other", "is": "hat"})", R"({"entity": "$other", "is": "$thing"})"},
      {R"({"entity": "$actor", "is": "$player"})", R"({"entity": "$room", "is": "yard"})"},
      {R"({"entity": {"room_of": "water"}, "is": "$room"})",
       R"({"entity": {"holder_of": "water"}, "is": "$room"})"},
      {R"({"entity": {"variable": "pet"},
           "is": {"entity": "lamp", "trait": "cell", "field": "owner"}})",
       R"({"entity": {"variable": "n"}, "in": "hall"})"},
      {R"({"entity": "ghost", "nowhere": true})", R"({"entity": "ghost", "nowhere": false})"},
      {R"({"entity": "hat", "worn": true})", R"({"entity": "lamp", "worn": true})"},
      {R"({"entity": "idol", "lit": false})", R"({"entity": "you", "lit": false})"},
      {R"({"entity": "water", "seen_by": "cat"})", R"({"entity": "idol", "seen_by": "you"})"},
      {R"({"entity": "jar", "reached_by": "you"})", R"({"entity": "water", "reached_by": "you"})"},
      {R"({"entity": "lamp", "has": "cell"})", R"({"entity": "coin", "has": "cell"})"},
      {R"({"entity": "coin", "tagged": "brass"})", R"({"entity": "hat", "tagged": "brass"})"},
      {R"({"verb": ["take", "poke"]})", R"({"verb": "take"})"},
      {R"({"word": ["soft", "hard"]})", R"({"word": "soft"})"},
      {R"({"variable": "n", "equals": 2.0})", R"({"variable": "n", "equals": "2"})"},
      {R"({"variable": "text", "equals": "hi"})", R"({"variable": "text", "equals": "$word"})"},
      {R"({"variable": "pet", "equals": {"$entity": "cat"}})",
       R"({"variable": "pet", "equals": "cat"})"},
      {R"({"variable": "unset", "equals": null})", R"({"variable": "unset", "equals": 0})"},
      {R"({"variable": "unset", "at_most": 0})", R"({"variable": "text", "at_most": 0})"},
      {R"({"variable": "n", "above": 1.5})", R"({"variable": "n", "above": 2})"},
      {R"({"variable": "n", "below": {"variable": "m"}})", R"({"variable": "n", "below": 2})"},
      {R"({"variable": "n", "at_least": 2})", R"({"variable": "n", "at_least": 3})"},
      {R"({"entity": "lamp", "trait": "cell", "field": "owner", "equals": "cat"})",
       R"({"entity": "coin", "trait": "cell", "field": "power", "equals": 3})"},
      {R"({"entity": "lamp", "trait": "cell", "field": "label", "equals": {"size": 0}})",
       R"({"entity": "lamp", "trait": "cell", "field": "marks/3", "equals": 0})"},
      {R"({"entity": "hall", "trait": "room", "field": "exits/N/to", "equals": "crypt"})",
       R"({"entity": "hall", "trait": "room", "field": "exits/up/to", "equals": "crypt"})"},
      {R"({"score": true, "equals": 7})", R"({"score": true, "above": 7})"},
      {R"({"count": {"tagged": "brass"}, "equals": 2})", R"({"count": {}, "below": 14})"},
      {R"({"count": {"in": "hall", "has": "actor"}, "equals": 2})",
       R"({"count": {"in": null}, "above": 0})"},
      {R"({"count": {"directly_in": "hall"}, "equals": 5})",
       R"({"count": {"directly_in": null}, "above": 0})"},
      {R"({"count": {"directly_in": "jar", "in": "hall"}, "equals": 1})",
       R"({"count": {"directly_in": "jar", "in": "yard"}, "equals": 1})"},
      {R"({"running": "bell"})", R"({"running": "knell"})"},
      {R"({"running": "knell", "owner": "cat"})", R"({"running": "bell", "owner": null})"},
      {R"({"not": {"ending": "eaten"}})", R"({"ending": ""})"}};
  for (const auto& [holding, failing] : true_and_false) {
    INFO(holding << " and " << failing);
    CHECK(holds_on_poking(holding));
    CHECK_FALSE(holds_on_poking(failing));
  }
}

TEST_CASE("effects write variables") {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"set": "lamp", "variable": "n"})", R"("lamp")"},
      {R"({"set": null, "variable": "n"})", "null"},
      {R"({"set": [{"variable": "m"}, {"a": {"count": {"has": "room"}}}], "variable": "n"})",
       R"([5,{"a":3}])"},
      {R"({"add": {"variable": "m"}, "variable": "n"})", "7"},
      {R"({"add": 0.5, "variable": "n"})", "2.5"},
      {R"({"add": 9, "variable": "n", "max": {"variable": "m"}})", "5"},
      {R"({"subtract": 9, "variable": "n", "min": -1})", "-1"},
      {R"({"add": 9223372036854775807, "variable": "n"})", "9223372036854775807"},
      {R"({"add": 4, "variable": "unset"}, {"add": {"variable": "unset"}, "variable": "n"})", "6"},
      {R"({"swap": [{"variable": "n"}, {"entity": "lamp", "trait": "cell", "field": "power"}]})",
       "3"},
      {R"({"if": [{"any": []}], "then": [{"set": 0, "variable": "n"}],
           "else": [{"set": 1, "variable": "n"}]})",
       "1"}};
  for (const auto& [effects, value] : cases) {
    INFO(effects);
    CHECK(after_effects(effects).variable("n") == value);
  }
}

TEST_CASE("effects write fields, traits and tags") {
  const Tale tale = after_effects(R"(
    {"add": 100, "entity": "lamp", "trait": "cell", "field": "power"},
    {"add": 2, "entity": "lamp", "trait": "cell", "field": "glow"},
    {"subtract": 2, "entity": "lamp", "trait": "cell", "field": "label/size"},
    {"set": 4, "entity": "lamp", "trait": "cell", "field": "marks/-"},
    {"set": "$actor", "entity": "lamp", "trait": "cell", "field": "owner"},
    {"attach": "cell", "entity": "lamp"},
    {"attach": "cell", "entity": "coin", "fields": {"power": {"variable": "m"}, "owner": "hat"}},
    {"detach": "openable", "entity": "jar"}, {"detach": "openable", "entity": "jar"},
    {"tag": "dull", "entity": "coin"}, {"tag": "dull", "entity": "coin"},
    {"untag": "brass", "entity": "coin"}, {"untag": "brass", "entity": "coin"})");
  const auto field = [&](std::string_view entity, std::string_view path) {
    return must(tale.world.get(tale[entity], "cell", path));
  };
  CHECK(field("lamp", "power") == Value(9));
  CHECK(field("lamp", "glow") == Value(2.0));
  CHECK(field("lamp", "label/size") == Value(-2));
  CHECK(field("lamp", "marks") == json("[4]"));
  CHECK(field("lamp", "owner") == Value(tale["you"]));
  CHECK(field("coin", "power") == Value(5));
  CHECK(field("coin", "owner") == Value(tale["hat"]));
  CHECK_FALSE(tale.world.has(tale["jar"], "openable"));
  CHECK(tale.world.has_tag(tale["coin"], "dull"));
  CHECK_FALSE(tale.world.has_tag(tale["coin"], "brass"));
}

TEST_CASE("effects move, make and remove things") {
  const Tale tale = after_effects(R"(
    {"move": "idol", "to": "jar"}, {"move": "coin", "to": null},
    {"swap": [{"holder_of": "lamp"}, {"holder_of": "ghost"}]},
    {"spawn": "rat", "to": "$room"}, {"remove": "cat"}, {"move": "hat", "to": "you"},
    {"move": "$player", "to": "yard"})");
  CHECK(tale.where("idol") == "jar");
  CHECK(tale.where("coin").empty());
  CHECK(tale.where("lamp").empty());
  CHECK(tale.where("ghost") == "Hall");
  CHECK(tale.where("rat") == "Hall");
  CHECK(code_of(tale.world.find("cat")) == "not_found");
  CHECK(shown(tale.world, tale["hat"], "wearable", "worn") == "true");
  CHECK(shown(tale.world, tale["yard"], "room", "visited") == "true");
}

TEST_CASE("an effect on what has been removed does nothing") {
  const std::string removal = R"({"remove": "lamp"}, {"remove": "yard"})";
  const std::uint64_t hash = after_effects(removal).world.hash();
  for (const char* effect :
       {R"({"remove": "lamp"})", R"({"move": "lamp", "to": "you"})",
        R"({"move": "coin", "to": "yard"})", R"({"spawn": "rat", "to": "yard"})",
        R"({"swap": [{"holder_of": "lamp"}, {"holder_of": "coin"}]})",
        R"({"swap": [{"variable": "n"}, {"entity": "lamp", "trait": "cell", "field": "power"}]})",
        R"({"add": 1, "entity": "lamp", "trait": "cell", "field": "power"})",
        R"({"tag": "x", "entity": "lamp"})", R"({"become": "lamp"})",
        R"({"connect": "up", "room": "hall", "to": "yard"})", R"({"block": "up", "room": "yard"})",
        R"({"award": "x", "points": 1, "per": "lamp"})", R"({"perform": "take", "thing": "lamp"})",
        R"({"tag": "x", "entity": "$other"})"}) {
    INFO(effect);
    CHECK(after_effects(removal + "," + effect).world.hash() == hash);
  }
}

TEST_CASE("effects change the map") {
  const Tale tale = after_effects(R"(
    {"connect": "D", "room": "hall", "to": "crypt", "door": "gate"},
    {"connect": "slide", "room": "yard", "to": "crypt", "one_way": true},
    {"connect": "in", "room": "yard", "to": "crypt", "back": "tunnel"},
    {"disconnect": "east", "room": "hall"}, {"disconnect": "east", "room": "hall"},
    {"block": "n", "room": "hall", "message": "Rubble."},
    {"block": "west", "room": "yard"}, {"unblock": "west", "room": "yard"})");
  const auto way = [&](std::string_view room, std::string_view direction) {
    return must(way_from(tale.world, tale[room], direction));
  };
  CHECK(way("hall", "down").door == tale["gate"]);
  CHECK(way("crypt", "up").to == tale["hall"]);
  CHECK(way("yard", "slide").to == tale["crypt"]);
  CHECK(way("crypt", "tunnel").to == tale["yard"]);
  CHECK_FALSE(way("hall", "east").to);
  CHECK(way("hall", "north").blocked.value_or("") == "Rubble.");
  CHECK_FALSE(way("yard", "west").blocked);
}

TEST_CASE("effects change the player, the score and scenes") {
  Tale tale = after_effects(R"(
    {"become": "cat"}, {"award": "a", "points": 5, "description": "luck"}, {"award": "a", "points": 5},
    {"for_each": {"tagged": "brass"}, "then": [
      {"award": "find", "points": {"variable": "n"}, "per": "$each", "description": "the {1}"}]},
    {"if": [{"entity": "dusk", "trait": "scene", "field": "state", "equals": "waiting"}],
     "then": [{"begin_scene": "dusk"}], "else": [{"end_scene": "dusk"}]})");
  CHECK(tale.world.player() == tale["cat"]);
  CHECK(must(ledger(tale.world)).back().description == "the coin");
  CHECK(is_happening(tale.world, tale["dusk"]));
  must(tale.turn("act(cat)"));
  CHECK(score(tale.world) == 9);
  CHECK_FALSE(is_happening(tale.world, tale["dusk"]));
}

TEST_CASE("say fills in names and numbers") {
  CHECK(said_by_effects(R"({"say": "{1} has {2}, {3}{3}; {0} {4} {x} {",
          "with": ["lamp", {"variable": "n"}, {"variable": "text"}]})") ==
        "'lamp has 2, hihi; {0} {4} {x} {'");
  CHECK(said_by_effects(R"({"set": "{1}", "variable": "text"},
          {"say": "{1}{2}.", "with": [{"variable": "text"}, null]})") == "'{1}.'");
  Tale tale = before_effects(R"({"say": "Hm.", "with": ["coin", {"score": true}, "$actor"]})");
  const TurnEvent event = must(tale.turn("act(you)")).events.at(0);
  CHECK(event.entities == std::vector{tale["coin"], tale["you"]});
  CHECK(event.rule == Value("act"));
}

TEST_CASE("for_each meets what it selected, unless that is gone") {
  CHECK(said_by_effects(R"({"for_each": {"in": "hall"}, "then": [
          {"say": "{1}", "with": ["$each"]}, {"remove": "jar"}, {"spawn": "rat", "to": "hall"}]})") ==
        "'you' 'hat' 'cat' 'lamp' 'coin'");
  CHECK(said_by_effects(R"({"for_each": {"has": "container"}, "then": [
          {"for_each": {"in": "$each"}, "then": [{"say": "{1}", "with": ["$each"]}]},
          {"say": "{1}", "with": ["$each"]}]})") == "'water' 'jar'");
}

TEST_CASE("perform obeys the rules, and does its else if it is refused") {
  Tale tale(R"("verbs": {"act": {"then": [
      {"perform": "take", "thing": "coin", "else": [{"say": "no coin"}]},
      {"perform": "take", "thing": "lamp", "else": [{"say": "no lamp"}]},
      {"perform": "take", "actor": "cat", "thing": "lamp", "else": [{"say": "nor the cat"}]},
      {"perform": "go", "actor": "cat", "word": "E"}]}},
    "rules": [{"id": "hot", "before": "take", "thing": "lamp", "refuse": "hot", "say": "Ow."},
              {"id": "chink", "after": "take"}])");
  CHECK(tale.play("act(you)") == "chink hot 'Ow.' 'no lamp' 'nor the cat'");
  CHECK(tale.where("coin") == "you");
  CHECK(tale.where("cat") == "Yard");
}

TEST_CASE("an effect that cannot be done names its rule, and takes the whole turn back") {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"move": "jar", "to": "water"})", "already holds"},
      {R"({"add": 1, "variable": "text"})", "only a number"},
      {R"({"set": {"variable": "text"}, "entity": "lamp", "trait": "cell", "field": "power"})",
       "cell.power"},
      {R"({"set": 1, "entity": "coin", "trait": "cell", "field": "power"})", "cell"},
      {R"({"connect": "up", "room": "coin", "to": "hall"})", "is not a room"},
      {R"({"award": "a", "points": {"variable": "text"}})", "whole numbers"}};
  for (const auto& [effect, message] : cases) {
    Tale tale = before_effects(R"({"move": "idol", "to": "you"},)" + std::string(effect));
    const std::uint64_t hash = tale.world.hash();
    CHECK_THAT(tale.play("act(you)"), StartsWith("the verb \"act\": ") && Contains(message));
    CHECK(tale.world.hash() == hash);
  }
}

}  // namespace diorama::test
