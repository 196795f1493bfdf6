#include "diorama/fiction.hpp"
#include "diorama/json.hpp"
#include "diorama/trizbort.hpp"
#include "fail.hpp"
#include "support.hpp"

namespace diorama::test {

#ifdef DIORAMA_WITH_PUGIXML

namespace {

std::string lighthouse() { return must(read_file(project_file("fixtures/lighthouse.trizbort"))); }

// As in "jetty: east stair (iron-door)".
std::string ways_of(const WorldModel& world) {
  std::string ways;
  for (const Entity room : must(world.query({.with = {"room"}}))) {
    ways += fmt::format("{}:", world.key(room));
    for (const auto& [direction, exit] : must(world.get(room, &Room::exits))) {
      ways += fmt::format(" {} {}", direction, world.key(exit.to));
      if (exit.door) ways += fmt::format(" ({})", world.key(exit.door));
    }
    ways += '\n';
  }
  return ways;
}

}  // namespace

TEST_CASE("a map's lines become exits, and each one that does not is reported") {
  const ImportedStory story = must(import_trizbort(lighthouse()));
  CHECK(ways_of(must(open_memory(story.source))) ==
        "stair.7: down stair up lamp-room\n"
        "jetty: east stair (iron-door) south you.5\n"
        "stair: up stair.7 west jetty (iron-door)\n"
        "lamp-room: east stair.7\n"
        "you.5: east you.5 west you.5\n");
  std::string notes;
  for (const auto& [kind, at, message] : story.notes)
    notes += fmt::format("{} {}, ", at.line, kind);
  CHECK(notes ==
        "6 object, 11 room, 20 lost_exit, 21 conditional, 23 unused_line, "
        "24 unused_line, 25 unused_line, 26 unused_line, ");
}

TEST_CASE("a map's objects, doors and regions become entities") {
  const WorldModel world = must(open_memory(must(import_trizbort(lighthouse())).source));
  std::string listing;
  for (const Entity entity : must(world.entities())) {
    if (world.has<Room>(entity)) continue;
    listing += fmt::format("{}/{}", world.key(world.location(entity)), world.key(entity));
    for (const Trait trait : must(world.traits(entity))) {
      listing += ' ' + world.registry().info(trait)->name;
    }
    listing += ", ";
  }
  CHECK(
      listing ==
      "jetty/you actor, jetty/old-tom identity actor, old-tom/cap wearable, old-tom/pipe, "
      "jetty/bollard scenery, jetty/bench supporter, bench/creel container, creel/crabs identity, "
      "bench/leg part, jetty/sign-in-out, stair/pipe.stair, stair/pipe.stair~2, "
      "/iron-door door openable lockable, /the-tower region, ");
  CHECK(world.name(world.player()) == "yourself");
  CHECK(world.name(world.by_key("sign-in-out")) == "sign: in|out");
  CHECK(world.peek(world.by_key("cap"), &Wearable::worn).as_bool());
  CHECK(world.peek(world.by_key("iron-door"), &Lockable::locked).as_bool());
  CHECK(is_in_region(world, world.by_key("stair"), world.by_key("the-tower")));
}

TEST_CASE("what is not a map is refused with its place") {
  const std::pair<std::string, std::string> cases[] = {
      {"<trizbort>\n<map>\n  <room></map>", "m:3:11: this is not well-formed"},
      {"\xef\xbb\xbf\n <html/>", "m:2:2: this is not a Trizbort map"},
      {"rooms", "m:1:1: this is neither"},
      {"{\"rooms\": []}", "m:1:1: this is not a map from trizbort.io"},
      {"{\"elements\": [\n{\"type\": \"Connector\", \"endDir\": 16}]}",
       "m:2:33: expected a number from 0 to 15"},
      {"<trizbort>\xc3\xa9\xff", "m:1:12: this is not UTF-8"},
      {"<trizbort><map><room name='&#xD800;'/></map></trizbort>", "m:1:16: this element"},
      {"<trizbort><map/></trizbort><trizbort/>", "m:1:28: there is more"}};
  for (const auto& [xml, start] : cases) {
    CHECK(message_of(import_trizbort(xml, {"m"})).substr(0, start.size()) == start);
  }
  CHECK(must(import_trizbort("")).rooms == 0);
  CHECK(code_of(import_trizbort(lighthouse(), {.limits = {.entities = 3}})) == "limit");
}

TEST_CASE("a label that is a direction means it, in any spelling") {
  const std::pair<const char*, const char*> labels[] = {
      {"U", "up"},         {" Down ", "down"}, {"(in)", "in"},          {"dn", "down"},
      {"SW", "southwest"}, {"giù", "north"},   {"up the hill", "north"}};
  for (const auto& [label, way] : labels) {
    const auto story = must(import_trizbort(fmt::format(
        "<trizbort><map><room id='1' name='a'/><room id='2' name='b'/><line flow='oneWay' "
        "startText='{}'><dock index='0' id='1' port='n'/><dock index='1' id='2' port='s'/></line>"
        "</map></trizbort>",
        label)));
    CHECK(ways_of(must(open_memory(story.source))) == fmt::format("a: {} b\nb:\n", way));
    CHECK(story.notes.size() == (way == std::string_view("north") ? 1 : 0));
  }
}

TEST_CASE("a box that stands for a room is that room") {
  const auto story = must(import_trizbort(R"(<trizbort><map>
    <room id="1" name="Tor" referenceRoom="-1" description="eins&#xD;&#xA;zwei"/>
    <room id="2" name="far" referenceRoom="3" isStartRoom="yes"><objects>Eva [f!]|Scheren [2]</objects></room>
    <room id="3" name="further" referenceRoom="4"/><room id="4" name="Gruft"/>
    <room id="5" name="loop" referenceRoom="5"/>
    <line><dock index="0" id="1" port="e"/><dock index="1" id="2" port="w"/></line>
    </map></trizbort>)"));
  const WorldModel world = must(open_memory(story.source));
  CHECK(ways_of(world) == "tor: east gruft\ngruft: west tor\nloop:\n");
  CHECK(story.notes.size() == 1);
  CHECK(world.location(world.player()) == world.by_key("gruft"));
  CHECK(world.peek(world.by_key("tor"), &Identity::description) == Value("eins\nzwei"));
  CHECK(world.peek(world.by_key("eva"), &Identity::proper).as_bool());
  CHECK(world.peek(world.by_key("eva"), &Identity::pronouns)["object"] == Value("her"));
  CHECK(world.peek(world.by_key("scheren"), &Identity::plural_named).as_bool());
}

TEST_CASE("trizbort.io's maps import alike in their older and newer spellings") {
  const std::string newer = R"({"title": "Île", "startRoom": 2, "elements": [
    {"id": 1, "_type": "Room", "_name": "Quai", "_dark": true, "objects": [
      {"_name": "coffre", "_kind": 8, "_content": [{"_name": "perle", "_description": "Ronde."}]},
      {"_name": "chat", "_kind": 4}]},
    {"id": 2, "_type": "Room", "_name": "Phare"},
    {"id": 3, "_type": "Note", "_text": "?"},
    {"id": 4, "_type": "Connector", "_dockStart": 1, "_dockEnd": 2, "_startDir": 3, "_endDir": 10},
    {"id": 5, "_type": "Connector", "_dockStart": 1, "_dockEnd": 2, "_startType": 3, "_oneWay": true},
    {"id": 6, "_type": "Connector", "_dockStart": 1, "_dockEnd": 0}]})";
  std::string older = newer;
  std::erase(older, '_');
  const ImportedStory story = must(import_trizbort(newer));
  CHECK(must(import_trizbort(older)).source == story.source);
  const WorldModel world = must(open_memory(story.source));
  CHECK(ways_of(world) == "quai: east phare up phare\nphare: southwest quai\n");
  CHECK(world.location(world.player()) == world.by_key("phare"));
  CHECK(world.location(world.by_key("perle")) == world.by_key("coffre"));
  CHECK(world.peek(world.by_key("perle"), &Identity::description) == Value("Ronde."));
  CHECK(world.has<Actor>(world.by_key("chat")));
  REQUIRE(story.notes.size() == 1);
  CHECK(story.notes.front().position.line == 9);
}

TEST_CASE("a map may have more rooms than there are classic IDs") {
  std::string xml = "<trizbort><map>";
  for (int id = 0; id < 1300; ++id) xml += fmt::format("<room id='{}' name='R01'/>", id);
  CHECK(must(import_trizbort(xml + "</map></trizbort>")).rooms == 1300);
}

TEST_CASE("published maps import to their known figures", "[shared]") {
  const std::string folder = project_file("../shared/worlds/trizbort/");
  if (!std::filesystem::exists(folder)) {
    // CTest looks for these words.
    fmt::print("skipped: there is no {}\n", folder);
    return;
  }
  const Value maps = json(must(read_file(folder + "expected.json")));
  REQUIRE_FALSE(maps.members().empty());
  for (const Member& map : maps.members()) {
    INFO(map.name());
    const auto story = must(import_trizbort(must(read_file(folder + std::string(map.name())))));
    const WorldModel world = must(open_memory(story.source));
    std::size_t dark = 0;
    std::size_t exits = 0;
    std::size_t objects = 0;
    const std::vector<Entity> rooms = must(world.query({.with = {"room"}}));
    for (const Entity room : rooms) {
      dark += world.peek(room, &Room::dark).as_bool() ? 1 : 0;
      exits += world.peek(room, &Room::exits).members().size();
      objects += must(world.descendants(room)).size();
    }
    const Value found = Value::map({{"rooms", rooms.size()},
                                    {"dark_rooms", dark},
                                    {"exits", exits},
                                    {"objects", objects - 1},
                                    {"start_room", world.name(world.location(world.player()))}});
    CHECK(must(to_json(world, found)) == must(to_json(world, map.value.without("start_marked"))));
  }
}

#else

TEST_CASE("without pugixml an import is unsupported") {
  CHECK(code_of(import_trizbort("<trizbort/>")) == "unsupported");
}

#endif

}  // namespace diorama::test
