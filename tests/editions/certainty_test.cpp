#include <fmt/format.h>

#include <regex>

#include "diorama/document.hpp"
#include "manor.hpp"

namespace diorama::test {
namespace {

std::string written(std::string_view type, std::string_view name, std::string_view text,
                    std::string_view contents = "", std::string_view exits = "") {
  return fmt::format(
      R"({{"type": "{}", "name": "{}", "traits": {{"identity": {{"description": "{}"}}, {}}},
           "contents": [{}]}},)",
      type, name, text, type == "room" ? fmt::format(R"("room": {{"exits": {{{}}}}})", exits) : "",
      contents);
}
std::string thing(std::string_view name, std::string_view text = "") {
  return written("item", name, text);
}
std::string way(std::string_view direction, std::string_view to) {
  return fmt::format(R"("{}": {{"to": "{}"}},)", direction, to);
}
std::string hall(const std::string& things, std::string_view exits = "") {
  return written("room", "Hall", "", R"({"key": "you", "name": "you"},)" + things, exits);
}
std::string source_of(std::string_view entities) {
  return fmt::format(R"({{"diorama": 1, "story": "s", "player": "you", "entities": [{}]}})",
                     entities);
}

std::string game_of(const std::string& entities, const std::vector<std::string>& requests) {
  WorldModel world = must(open_memory(source_of(entities)));
  play(world, requests);
  return must(write_progress(world));
}

/// The same game as the first release saved it.
std::string in_format_1(const std::string& saved) {
  return std::regex_replace(rewritten(saved, {{"progress\":2", "progress\":1"}}),
                            std::regex(R"re(,"(clues|spelling|checksum)":"[^"]*")re"), "");
}

/// Where the player is and what they hold, and then what the report is unsure of.
std::string result_of(const std::string& saved, const std::string& entities) {
  WorldModel world = must(open_memory(source_of(entities)));
  const RestoreReport report = must(restore_memory(world, saved));
  std::string text(world.name(world.location(world.player())));
  for (const Entity held : world.contents(world.player()))
    text += fmt::format(" +{}", world.name(held));
  for (const EntityMatch& match : report.unsure)
    text += fmt::format(", {} {}", match.name, to_string(match.kind));
  CHECK((report.unsure.empty() || !report.notes.empty()));
  return text;
}

}  // namespace

TEST_CASE("a new name is a guess, even if the rest is the same") {
  const std::string saved = game_of(hall(thing("coat", "Wool.")), {R"(["move","coat","you"])"});
  CHECK(result_of(saved, hall(thing("boat", "Oak."))) == "Hall +boat, coat guessed");
  CHECK(result_of(saved, hall(thing("cloak", "Wool."))) == "Hall +cloak, coat guessed");
  CHECK(result_of(in_format_1(saved), hall(thing("cloak", "Wool."))) ==
        "Hall +cloak, coat guessed");
  CHECK(result_of(in_format_1(saved), hall(thing("boat", "Oak."))) == "Hall +boat, coat guessed");

  const std::string lost = game_of(hall(thing("coat", "Wool.")), {R"(["remove","coat"])"});
  CHECK(result_of(lost, hall(thing("boat", "Oak."))) == "Hall, coat missing");
}

TEST_CASE("a typo is one character, however many bytes that is") {
  const auto renamed = [](const std::string& from, const std::string& to) {
    return result_of(game_of(hall(thing(from) + thing("rock")), {R"(["move","i01","you"])"}),
                     hall(thing(to) + thing("pebble")));
  };
  CHECK(renamed("cafe lamp", "café lamp") == "Hall +café lamp, cafe lamp guessed");
  CHECK(renamed("лмапа", "лампа") == "Hall +лампа, лмапа guessed");
  CHECK(renamed("ключ а", "ключ б") == "Hall, ключ а missing");
  const WorldModel world = must(open_memory(source_of(hall(thing("café") + thing("灯台守")))));
  CHECK_THAT(message_of(world.find("cafe")), Contains("did you mean \"café\""));
  CHECK_THAT(message_of(world.find("灯台")), Contains("did you mean \"灯台守\""));
}

TEST_CASE("an entity that has taken another's name is not silently taken for it") {
  const auto cellar = [](const char* name) {
    return written("room", name, "Damp.", thing("barrel"));
  };
  const std::string saved = game_of(hall("") + cellar("Cellar"), {R"(["move","you","Cellar"])"});
  const std::string vault = written("room", "Cellar", "The vault.");
  CHECK(result_of(saved, hall("") + cellar("Wine Cellar") + vault) ==
        "Wine Cellar, Cellar guessed");
  CHECK(result_of(in_format_1(saved), hall("") + cellar("Wine Cellar") + vault) ==
        "Cellar, Cellar guessed");
  CHECK(result_of(saved, hall("") + vault) == "Cellar, Cellar guessed");
  CHECK(result_of(saved, hall("") + written("room", "Cellar", "Wet.", thing("barrel"))) ==
        "Cellar");
  CHECK(result_of(saved, hall(thing("barrel")) + written("room", "Cellar", "Damp.")) == "Cellar");
}

TEST_CASE("a reworded thing is a guess if a newcomer may be the real one") {
  const std::string first = hall(thing("key", "Small and brass."));
  const std::string later = hall(thing("brass key", "Small, and brass.") + thing("key", "Iron."));
  const std::string saved = game_of(first, {R"(["move","key","you"])"});
  CHECK(result_of(saved, later) == "Hall +key, key guessed");
  CHECK(result_of(in_format_1(saved), later) == "Hall +key, key guessed");
  CHECK(result_of(game_of(first, {R"(["remove","key"])"}), later) == "Hall, key guessed");
  CHECK(result_of(saved, hall(thing("key", "Small, and brass."))) == "Hall +key");

  const std::string below =
      game_of(hall("") + written("room", "Cellar", "Damp."), {R"(["move","you","Cellar"])"});
  CHECK(result_of(below, hall("") + written("room", "Wine Cellar", "Damp, with racks.") +
                             written("room", "Cellar", "The vault.")) == "Cellar, Cellar guessed");
}

TEST_CASE("a numbered key remembers the name of a namesake") {
  const std::string first = hall("") + written("room", "Maze", "", thing("coin")) +
                            written("room", "Maze", "", thing("lamp"));
  const std::string saved = game_of(first, {R"(["move","lamp","you"])"});
  Document document = must(Document::open_memory(source_of(first)));
  must(document.add_keys());
  must(document.rename(must(document.find("maze#2")), "Vault"));
  must(document.rename(must(document.find("lamp")), "lantern"));
  WorldModel later = must(open_memory(document.bytes()));
  CHECK(kinds(must(restore_memory(later, saved))).empty());
}

TEST_CASE("a room that is renamed and edited is known by its contents or its neighbours") {
  const std::string first =
      hall("", way("up", "Hut")) + written("room", "Hut", "", thing("axe"), way("down", "Hall"));
  const std::string later =
      hall("", way("up", "Cabin")) + written("room", "Loft", "") +
      written("room", "Cabin", "Smelly.", thing("axe"), way("down", "Hall") + way("up", "Loft"));
  const std::string saved = game_of(first, {R"(["move","you","Hut"])"});
  CHECK(result_of(saved, later) == "Cabin, Hut guessed");
  CHECK(result_of(in_format_1(saved), later) == "Cabin, Hut guessed");
}

TEST_CASE("what play removed stays removed, or is reported, wherever it is now") {
  const std::string saved = game_of(hall(thing("cake", "Eat me.")) + written("room", "Pantry", ""),
                                    {R"(["remove","cake"])"});
  const auto in_pantry = [](const char* text) {
    return hall("") + written("room", "Pantry", "", thing("seed cake", text));
  };
  WorldModel world = must(open_memory(source_of(in_pantry("Eat me."))));
  CHECK(kinds(must(restore_memory(world, saved))) == "conflict");
  CHECK(code_of(world.find("seed cake")) == "not_found");
  CHECK(result_of(saved, in_pantry("Stale.")) == "Hall, cake missing");
  CHECK(result_of(in_format_1(saved), in_pantry("Eat me.")) == "Hall, cake missing");
}

TEST_CASE("two whole editions are matched as a restore would match them") {
  const WorldModel first = must(open_memory(source_of(
      hall(thing("coat", "Wool.") + thing("hat", "Felt.") + thing("pin") + thing("pin")))));
  const WorldModel later = must(
      open_memory(source_of(hall(thing("pin") + thing("boat", "Oak.") + thing("cap", "Felt.")))));
  std::string words;
  for (const EntityMatch& match : must(match_editions(first, later))) {
    CHECK(first.name(match.before) == match.name);
    words += fmt::format("{}/{} {} {}; ", match.place, match.name, to_string(match.kind),
                         later.name(match.after));
  }
  CHECK(words ==
        "/Hall certain Hall; Hall/you certain you; Hall/coat guessed boat; Hall/hat guessed cap; "
        "Hall/pin certain pin; Hall/pin missing ; ");
}

TEST_CASE("adding keys changes nothing for a saved game") {
  const std::string entities =
      hall(thing("Oak Chest") + thing("coin") + thing("coin") + R"({"type": "item"},)") +
      written("room", "Deep Yard", "") + written("room", "Maze", "", "", way("up", "Hall")) +
      written("room", "Maze", "", "", way("up", "Deep Yard")) +
      written("room", "Maze", "", "", way("down", "Deep Yard"));
  WorldModel played = must(open_memory(source_of(entities)));
  play(played, {R"(["move","you","r05"])", R"(["move","i03","you"])", R"(["remove","i04"])",
                R"(["move","i01","r04"])"});
  const std::string saved = must(write_progress(played));
  Document document = must(Document::open_memory(source_of(entities)));
  must(document.add_keys());
  for (const std::string& bytes : {saved, in_format_1(saved)}) {
    WorldModel keyed = must(open_memory(document.bytes()));
    must(restore_memory(keyed, bytes, {.strict = true}));
    CHECK(containment(keyed) == containment(played));
  }

  // The key remembers the name, for the saves that have no keys.
  must(document.rename(must(document.find("Oak Chest")), "trunk"));
  WorldModel renamed = must(open_memory(document.bytes()));
  must(restore_memory(renamed, in_format_1(saved), {.strict = true}));
  CHECK(containment(renamed) == containment(played));
}

}  // namespace diorama::test
