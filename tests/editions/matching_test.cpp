#include <fmt/format.h>

#include "manor.hpp"

namespace diorama::test {
namespace {

std::string entity_text(std::string_view type, std::string_view name, std::string_view contents,
                        std::string_view more) {
  return fmt::format(R"({{"type": "{}", "name": "{}", {} "contents": [{}]}},)", type, name, more,
                     contents);
}
std::string room(std::string_view name, std::string_view contents = "",
                 std::string_view more = "") {
  return entity_text("room", name, contents, more);
}
std::string item(std::string_view name, std::string_view contents = "",
                 std::string_view more = "") {
  return entity_text("item", name, contents, more);
}
std::string described(std::string_view text) {
  return fmt::format(R"("traits": {{"identity": {{"description": "{}"}}}},)", text);
}
std::string maze(std::string_view text, std::string_view to) {
  return room("Maze", "",
              fmt::format(R"("traits": {{"identity": {{"description": "{}"}},
                                         "room": {{"exits": {{"north": {{"to": "{}"}}}}}}}},)",
                          text, to));
}

const std::string kYou = R"({"type": "actor", "name": "you", "key": "you"},)";

WorldModel story_of(std::string_view entities, std::string_view more = "") {
  return must(open_memory(
      fmt::format(R"({{"diorama": 1, "player": "you", {} "entities": [{}]}})", more, entities)));
}

std::string tree_of(const WorldModel& world, Entity entity) {
  std::string inside;
  for (const Entity thing : world.contents(entity)) {
    inside += (inside.empty() ? "" : ",") + tree_of(world, thing);
  }
  return std::string(world.name(entity)) + (inside.empty() ? "" : '[' + inside + ']');
}

/// Where everything is after the restore, and then the kinds of its notes.
std::string outcome_of(WorldModel first, const std::string& request, WorldModel later) {
  WorldModel same = must(first.fork());
  play(first, {request});
  const std::string saved = must(write_progress(first));
  must(restore_memory(same, saved, {.strict = true}));
  CHECK(same.hash() == first.hash());
  const RestoreReport report = must(restore_memory(later, saved));
  std::string text;
  for (const Entity entity : must(later.entities())) {
    if (!later.location(entity)) text += tree_of(later, entity) + ' ';
  }
  return text + '(' + kinds(report) + ')';
}

std::string outcome_of(const std::string& first, const std::string& request,
                       const std::string& later) {
  return outcome_of(story_of(first), request, story_of(later));
}

const std::string kTakeFirst = R"(["move","i01","you"])";
const std::string kTakeSecond = R"(["move","i02","you"])";
const std::string kRemoveFirst = R"(["remove","i01"])";

}  // namespace

TEST_CASE("a namesake whose holder is gone is found among those that are left over") {
  const std::string coin = item("coin");
  const std::string boxed = room("A", kYou + item("box", coin + coin));
  CHECK(outcome_of(boxed, kTakeSecond, room("A", kYou + coin + coin)) ==
        "A[you[coin],coin] (conflict)");
  CHECK(outcome_of(boxed + room("B", coin), kTakeSecond,
                   room("A", kYou) + room("B", coin) + room("C", coin + coin)) ==
        "A[you[coin]] B[coin] C[coin] (conflict)");
  // The coins that were always in A and in B are not the box's.
  CHECK(outcome_of(room("A", kYou + item("box", coin) + coin) + room("B", coin), kTakeSecond,
                   room("A", kYou + coin) + room("B", coin)) == "A[you,coin] B[coin] (dropped)");
}

TEST_CASE("a keyless entity is found under a new name") {
  const auto hall = [](const char* name) {
    return room(name, kYou + item("coin")) + room("B", item("coin"));
  };
  CHECK(outcome_of(hall("Hal"), kTakeFirst, hall("Hall")) == "Hall[you[coin]] B[coin] (conflict)");
  CHECK(outcome_of(hall("Hal"), kTakeFirst, hall("Foyer")) ==
        "Foyer[you[coin]] B[coin] (conflict)");
  CHECK(outcome_of(hall("Hal"), kRemoveFirst, hall("Hall")) == "Hall[you] B[coin] (conflict)");

  const auto torches = [](const char* name) {
    return story_of(
        room("H", kYou + R"({"proto": "t"}, {"proto": "t"})"),
        fmt::format(R"("prototypes": {{"t": {{"name": "{}", "type": "item"}}}},)", name));
  };
  CHECK(outcome_of(torches("troch"), kTakeFirst, torches("torch")) == "H[you[torch],torch] ()");
  CHECK(outcome_of(torches("troch"), kTakeFirst, torches("brand")) == "H[you[brand],brand] ()");

  const auto with = [](const std::string& things) { return room("H", kYou + things); };
  CHECK(outcome_of(with(item("aple") + item("pear")), kRemoveFirst,
                   with(item("apple") + item("pear"))) == "H[you,pear] (conflict)");
  CHECK(outcome_of(with(item("aple", "", described("Rde."))), kTakeFirst,
                   with(item("apple", "", described("Red.")))) == "H[you[apple]] (conflict)");
  CHECK(outcome_of(with(item("apple")), kTakeFirst, with(item("quince"))) ==
        "H[you[quince]] (conflict)");
}

TEST_CASE("a deleted entity is not taken for a neighbour that resembles it") {
  CHECK(outcome_of(room("H", kYou + item("cap") + item("cup")), kTakeFirst,
                   room("H", kYou + item("cup"))) == "H[you,cup] (dropped)");
  CHECK(outcome_of(room("H", kYou + item("cap") + item("cup")), kRemoveFirst,
                   room("H", kYou + item("cup"))) == "H[you,cup] ()");
  CHECK(outcome_of(room("H", kYou) + room("Cell 1") + room("Cell 2"), R"(["move","you","Cell 1"])",
                   room("H", kYou) + room("Cell 2")) == "H[you] Cell 2 (relocated)");
}

TEST_CASE("what play removed does not come back without a note") {
  const std::string first = room("H", kYou + item("apple"));
  CHECK(outcome_of(first, kRemoveFirst, room("H", kYou + item("quince"))) ==
        "H[you,quince] (dropped)");
  CHECK(outcome_of(first, kRemoveFirst, room("H", kYou + entity_text("object", "apple", "", ""))) ==
        "H[you,apple] (dropped)");
  CHECK(outcome_of(first, kRemoveFirst, room("H", kYou)) == "H[you] ()");
}

TEST_CASE("edited namesakes are matched by what is still alike, or else with a note") {
  const std::string rooms = room("A", kYou) + room("B");
  const std::string enter = R"(["move","you","r03"])";
  CHECK(outcome_of(rooms + maze("twsty", "A") + maze("twsty", "B"), enter,
                   rooms + room("Maze") + maze("twisty", "B") + maze("twisty", "A")) ==
        "A B Maze Maze Maze[you] ()");
  const auto plain = [](const char* text) { return room("Maze", "", described(text)); };
  CHECK(outcome_of(rooms + plain("a") + plain("b"), enter,
                   rooms + plain("new") + plain("A") + plain("B")) ==
        "A B Maze[you] Maze Maze (conflict)");
}

TEST_CASE("edited namesakes of which there are more or fewer are matched with the most alike") {
  const auto cave = [](char letter, const char* text) {
    return room("Cave", "",
                fmt::format(R"("tags": ["{0}"], "attributes": {{"mark": "{0}"}}, {1})", letter,
                            described(text)));
  };
  const auto caves = [&](std::string_view letters, const char* text) {
    std::string rooms = room("A", kYou);
    for (const char letter : letters) rooms += cave(letter, text);
    return rooms;
  };
  const std::string first = caves("abc", "Dmap.");
  const std::string enter = R"(["move","you","r03"])";
  CHECK(outcome_of(first, enter, caves("bc", "Damp.")) == "A Cave[you] Cave (conflict)");
  CHECK(outcome_of(first, enter, caves("ac", "Damp.")) == "A[you] Cave Cave (relocated)");
  CHECK(outcome_of(first, enter, caves("axybc", "Damp.")) ==
        "A Cave Cave Cave Cave[you] Cave (conflict)");
}

TEST_CASE("identical namesakes keep their places among those that differ") {
  const std::string rooms = room("A", kYou);
  const std::string bare = room("End");
  const std::string marked = room("End", item("bone"));
  CHECK(outcome_of(rooms + bare + marked + bare, R"(["move","you","r04"])",
                   rooms + marked + bare) == "A End[bone] End[you] ()");
}

TEST_CASE("the digests that saves hold never change") {
  WorldModel world = story_of(room("A", kYou + item("coin")) + room("B", item("coin")) +
                              maze("twisty", "A") + maze("twisting", "B"));
  play(world, {kTakeFirst, R"(["move","you","r03"])"});
  CHECK_THAT(must(write_progress(world)),
             Contains(R"("looks":"9Vq9Vqib0tdc","shared":[1],)"
                      R"("twins":[[["tdc","FxL"],3,0]],"outlines":[[0,"JGp83V"]],)"
                      R"("sketches":[[0,"AAAgBAAEQAAA"]],"elsewhere":[[1,"kYG"]],"clues":)"));
}

TEST_CASE("a game of a story without a name is known by its entities") {
  WorldModel played = story_of(room("Hall", kYou + item("lamp") + item("rope")));
  play(played, {kTakeFirst, kTakeSecond});
  const std::string saved = must(write_progress(played));
  WorldModel other = story_of(room("Ship", kYou + item("oar") + item("net") + item("keg")));
  CHECK_THAT(message_of(restore_memory(other, saved)), Contains("0 of the 3 entities"));
  WorldModel titled = story_of(room("Hall", kYou + item("lamp")), R"("title": "At Last",)");
  CHECK(kinds(must(restore_memory(titled, saved))) == "dropped");
}

TEST_CASE("a story stays the same when it gains an id") {
  const auto restored = [](const char* saved, const char* open) {
    WorldModel world = story_of(kYou, open);
    return code_of(restore_memory(world, must(write_progress(story_of(kYou, saved)))));
  };
  CHECK(restored(R"("title": "T",)", R"("story": "A-1", "title": "T",)") == "ok");
  CHECK(restored(R"("story": "A-1", "title": "T",)", R"("title": "T",)") == "ok");
  CHECK(restored(R"("title": "T",)", R"("story": "T", "title": "New",)") == "ok");
  CHECK(restored(R"("story": "B", "title": "T",)", R"("story": "A", "title": "T",)") == "bad_save");
  CHECK(restored(R"("story": "B",)", "") == "bad_save");
}

TEST_CASE("a chain of renames through a name that is in use again is resolved or reported") {
  const auto later = [](const char* b, const char* c) {
    return story_of(room("H", kYou + item(b, "", R"("key": "b",)") + item(c, "", R"("key": "c",)")),
                    R"("renamed": {"keys": {"a": "b", "b": "c"}},)");
  };
  const std::string first = room("H", kYou + item("one", "", R"("key": "a",)"));
  CHECK(outcome_of(story_of(first), kTakeFirst, later("new", "one")) == "H[you[one],new] ()");
  CHECK(outcome_of(story_of(first), kTakeFirst, later("one", "two")) == "H[you[one],two] ()");
  CHECK(outcome_of(story_of(first), kTakeFirst, later("x", "y")) == "H[you[x],y] (conflict)");

  CHECK(outcome_of(story_of(kYou, R"("state": {"a": 0},)"), R"(["set_state","a",1])",
                   story_of(kYou, R"("state": {"b": 0, "c": 0},
                                     "renamed": {"variables": {"a": "b", "b": "c"}},)")) ==
        "you (conflict)");
}

}  // namespace diorama::test
