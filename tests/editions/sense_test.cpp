#include "edition_cases.hpp"

namespace diorama::test {
namespace {

/// The manor, with its chest rewritten.
WorldModel with_chest(const std::string& traits, Rewrites more = {}) {
  more.emplace_back(R"({"container": {}},)", R"({"container": {}, )" + traits + "},");
  return manor(more);
}

/// The kinds of the notes, and then the reply to a request.
std::string merge_of(WorldModel first, const std::vector<std::string>& requests, WorldModel later,
                     const std::string& request) {
  WorldModel same = must(first.fork());
  play(first, requests);
  const std::string saved = must(write_progress(first));
  must(restore_memory(same, saved, {.strict = true}));
  CHECK(same.hash() == first.hash());
  const std::string notes = kinds(must(restore_memory(later, saved)));
  return notes + ask(later, request);
}

const std::string kUnlocked = R"("openable": {}, "lockable": {})";
const std::string kLocked = R"("openable": {}, "lockable": {"locked": true})";
const std::string kOpenChest = R"(["set","chest","openable","open",true])";
const std::string kGetLock = R"(["get","chest","lockable"])";

}  // namespace

TEST_CASE("a merge leaves nothing open and locked, and nobody locked in") {
  CHECK_THAT(merge_of(with_chest(kUnlocked), {kOpenChest}, with_chest(kLocked), kGetLock),
             StartsWith(R"(conflict{"ok":{"locked":false)"));
  CHECK(merge_of(with_chest(kUnlocked), {R"(["set","chest","lockable","locked",true])"},
                 with_chest(R"("openable": {"open": true}, "lockable": {})"),
                 R"(["get","chest","openable"])") == R"(conflict{"ok":{"open":false}})");
  CHECK_THAT(
      merge_of(with_chest(kUnlocked), {R"(["move","you","box"])", R"(["move","box","chest"])"},
               with_chest(kLocked), kGetLock),
      StartsWith(R"(conflict{"ok":{"locked":false)"));
}

TEST_CASE("a player is not left in a holder that is nowhere, nor shut in one without a note") {
  const auto story = [](const std::string& inside, const std::string& outside = "") {
    return must(open_memory(
        R"({"diorama": 1, "story": "s", "player": "you", "entities": [{"name": "Hall",
            "traits": {"room": {}}, "contents": [{"key": "you"}, )" +
        inside + "]}, " + outside + "]}"));
  };
  const std::string box =
      R"({"name": "box", "traits": {"openable": {"open": true}, "enterable": {}}})";
  const std::vector<std::string> enters{R"(["move","you","box"])"};
  const std::string where = R"(["location","you"])";
  CHECK(merge_of(story(box), enters, story("", box), where) == R"(relocated{"ok":"o01"})");
  CHECK_THAT(
      merge_of(story(box), enters, story(R"({"name": "box", "traits": {"openable": {}}})"), where),
      StartsWith("conflict{"));
  CHECK_THAT(
      merge_of(story(box), enters,
               story(R"({"name": "box", "traits": {"openable": {}, "enterable": {}}})"), where),
      StartsWith("{"));
}

TEST_CASE("a piece on a cell that the author has made solid gets a note") {
  const auto level = [](const std::string& row) {
    return must(
        open_memory(R"({"diorama": 1, "story": "s", "packs": ["grid"], "entities": [{"key": "level",
        "traits": {"grid": {"width": 3, "height": 1}, "layout": {"rows": [")" +
                    row + R"("]}}}]})"));
  };
  const auto moved_to = [&](const std::string& x, const std::string& row) {
    return merge_of(level("@.#"), {R"(["set","agent","position","x",)" + x + "]"}, level(row),
                    R"(["get","agent","position"])");
  };
  CHECK_THAT(moved_to("1", "@##"), StartsWith("conflict{"));
  CHECK_THAT(moved_to("1", "@.."), StartsWith("{"));
  CHECK_THAT(moved_to("2", "@##"), StartsWith("{"));
}

TEST_CASE("a lock that play itself left so is not mended") {
  const std::string tagged = kLocked + R"(, "fixed": {})";
  for (const std::string& request : {kOpenChest, std::string(R"(["move","you","chest"])")}) {
    CHECK_THAT(merge_of(with_chest(kLocked), {request}, with_chest(tagged), kGetLock),
               StartsWith(R"({"ok":{"locked":true)"));
  }
}

TEST_CASE("what the author puts in a thing that play has put nowhere stays in play") {
  check_cases({
      {"a new thing, but not what it always held",
       {R"(["move","chest",null])"},
       {before(kMap, R"({"name": "file"},)")},
       "relocated",
       {{R"(["location","file"])", "Hall"}, {R"(["location","map"])", "chest"}}},
      {"an old thing, however deep",
       {R"(["move","box","chest"])", R"(["move","chest",null])",
        R"(["set","idol","cursed","power",2])"},
       {{kIdol, ""},
        {kBox,
         R"({"name": "box", "type": "container", "traits": {"container": {}}, "contents": [)" +
             kIdol + "]},"}},
       "relocated",
       {{R"(["location","idol"])", "Study"}}},
      {"but not if the player is in it",
       {R"(["move","you","chest"])", R"(["move","chest",null])"},
       {before(kMap, R"({"name": "file"},)")},
       "",
       {{R"(["location","file"])", "chest"}}},
  });
}

TEST_CASE("format 1 shows by a fingerprint what is new in a thing that is nowhere") {
  // That game put the blue gem nowhere.
  const auto restored = [](const std::string& gem) {
    WorldModel world = manor({{R"(["blue"]})", gem + R"(, "contents": [{"name": "flaw"}]})"}});
    const std::string notes = kinds(must(restore(world, project_file("fixtures/progress-1.json"))));
    return notes + ' ' + std::string(world.name(world.location(must(world.find("flaw")))));
  };
  CHECK(restored(R"(["blue"])") == "relocated Vault");
  CHECK(restored(R"(["azure"])") == "conflict gem");
}

TEST_CASE("an additive number merges by the difference") {
  const auto lamp = [](const std::string& schema, const std::string& life) {
    return must(open_memory(
        R"({"diorama": 1, "story": "s", "traits": {"fuel": {"fields": {"life": {)" + schema +
        R"(}}}}, "entities": [{"name": "lamp", "traits": {"fuel": {"life": )" + life + "}}}]}"));
  };
  const auto life = [&](const std::string& schema, const std::string& now,
                        const std::string& authors) {
    return merge_of(lamp(schema, "100"), {R"(["set","lamp","fuel","life",)" + now + "]"},
                    lamp(schema, authors), R"(["get","lamp","fuel"])");
  };
  const std::string additive = R"("type": "int", "additive": true)";
  CHECK(life(additive, "40", "300") == R"({"ok":{"life":240}})");
  CHECK(life(additive, "60", "60") == R"({"ok":{"life":20}})");
  CHECK(life(additive + R"(, "min": 0)", "10", "50") == R"(conflict{"ok":{"life":0}})");
  CHECK(life(additive, "9223372036854775800", "200") == R"({"ok":{"life":9223372036854775807}})");
  CHECK(life(R"("type": "float", "additive": true)", "99.5", "200") == R"({"ok":{"life":199.5}})");
  CHECK(life(R"("type": "int")", "40", "300") == R"(conflict{"ok":{"life":40}})");
  CHECK_THAT(message_of(open_memory(R"({"diorama": 1, "entities": [],
               "traits": {"t": {"fields": {"f": {"type": "string", "additive": true}}}}})")),
             Contains("only a number can be additive"));
}

TEST_CASE("rewording what play has erased is no conflict") {
  check_cases({
      {"a variable",
       {R"(["set_state","mood",null])"},
       {{"calm", "clam"}},
       "",
       {{R"(["state","mood"])", "null"}}},
      {"an entry",
       {R"(["set","book","ledger","debts",{}])"},
       {{R"({"sum": 1})", R"({"sum": 8})"}},
       "",
       {{R"(["get","book","ledger"])", "debts:{}"}}},
      {"a text",
       {R"(["set","lamp","identity","description",""])"},
       {{"lmap", "lamp"}},
       "",
       {{R"(["get","lamp","identity"])", "description:,"}}},
  });
}

TEST_CASE("a strict failure names its file, and has a line for each note") {
  WorldModel played = manor();
  play(played, {R"(["move","map","you"])"});
  WorldModel later = manor({{kMap, ""}});
  CHECK_THAT(message_of(restore_memory(later, must(write_progress(played)),
                                       {.strict = true, .name = "slot.json"})),
             StartsWith("slot.json: the saved game") && Contains("\n  dropped: map"));
}

}  // namespace diorama::test
