#include "diorama/diff.hpp"

#include "support.hpp"
#include "workshop.hpp"

namespace diorama::test {
namespace {

std::string in_words(const WorldModel& before, const WorldModel& after) {
  return must(changes_to_text(before, after, must(diff(before, after))));
}

WorldModel edition(const std::string& entities, const std::string& more = "") {
  return must(open_memory(R"({"diorama": 1, )" + more + R"("entities": [)" + entities + "]}"));
}

struct Forked {
  WorldModel before = open_workshop();
  WorldModel world = must(before.fork());

  Entity the(std::string_view reference) const { return must(world.find(reference)); }
};

}  // namespace

TEST_CASE_METHOD(Forked, "a diff has each kind of change, in words and as JSON") {
  CHECK(must(diff(before, world)).empty());
  must(world.define(TraitSchema{.name = "rusty"}));
  const Entity cog = must(world.create({.proto = "shop:obj:cog", .parent = the("Yard")}));
  must(world.set(the("Shop"), "room", "exits/north/to", the("Shop")));
  must(world.rename(the("you"), "me\nmyself"));
  must(world.detach(the("lamp"), "gadget"));
  must(world.remove(the("i03")));
  must(world.set_variable("a/b", Value::list({cog})));
  must(world.set_variable("turns", {}));
  must(world.set_player(cog));
  must(world.seed_random(UINT64_MAX));
  must(world.set_lasting("verbose", true));
  CHECK(in_words(before, world) == R"x(the definitions changed
cog (i04) was created, of type item
Shop (r01): room.exits/north/to changed from Yard (r02) to Shop (r01)
me myself (a01): name changed from "yourself" to "me\nmyself"
lamp (i01) lost the trait gadget
cog (i04): its prototype is now "shop:obj:cog"
cog (i04) gained the trait gadget
cog (i04) moved from nowhere to Yard (r02)
the variable a~1b is now ["cog (i04)"]
the variable turns is no longer 0
the player changed from me myself (a01) to cog (i04)
the random generator changed from "0000000000000000" to "ffffffffffffffff"
the list of lasting variables is now ["verbose"]
cog (i03) was removed
)x");
  CHECK(json(must(changes_to_json(world, must(diff(before, world))))) == json(R"([
    {"kind": "definitions"},
    {"kind": "created", "entity": "i04", "to": "item"},
    {"kind": "set", "entity": "r01", "trait": "room", "path": "exits/north/to",
     "from": "r02", "to": "r01"},
    {"kind": "set", "entity": "a01", "trait": "core:entity", "path": "name",
     "from": "yourself", "to": "me\nmyself"},
    {"kind": "detached", "entity": "i01", "trait": "gadget"},
    {"kind": "prototype", "entity": "i04", "to": "shop:obj:cog"},
    {"kind": "attached", "entity": "i04", "trait": "gadget"},
    {"kind": "moved", "entity": "i04", "to": "r02"},
    {"kind": "variable", "path": "a~1b", "to": ["i04"]},
    {"kind": "variable", "path": "turns", "from": 0},
    {"kind": "player", "from": "a01", "to": "i04"},
    {"kind": "random", "from": "0000000000000000", "to": "ffffffffffffffff"},
    {"kind": "lasting", "to": ["verbose"]},
    {"kind": "removed", "entity": "i03", "from": "item"}])"));
}

TEST_CASE_METHOD(Forked, "a reordering is the fewest moves") {
  SECTION("to the end") {
    must(world.move(the("lamp"), the("bench")));
    CHECK(in_words(before, world) == "lamp (i01) moved within bench (s01), to the end\n");
  }
  SECTION("to the front") {
    must(world.move_before(the("i03"), the("lamp")));
    CHECK(in_words(before, world) == "cog (i03) moved within bench (s01), before lamp (i01)\n");
  }
  SECTION("and those that stay behind have not moved") {
    must(world.move(the("lamp"), {}));
    CHECK(in_words(before, world) == "lamp (i01) moved from bench (s01) to nowhere\n");
  }
}

TEST_CASE_METHOD(Forked, "a feed's changes name entities that have since been removed") {
  const Entity ghost = must(world.create(""));
  FeedCursor cursor = must(world.open_feed());
  must(world.set_variable("haunt", ghost));
  must(world.begin());
  must(world.remove(ghost));
  FeedCursor early = cursor;
  CHECK(code_of(changes_to_json(world, must(world.read_feed(early)))) == "not_found");
  must(world.commit());
  const std::vector<Change> changes = must(world.read_feed(cursor));
  CHECK_THAT(must(changes_to_json(world, changes)),
             Contains(R"({"kind":"variable","path":"haunt","to":"o01"})"));
  CHECK_THAT(must(changes_to_text(world, world, changes)), EndsWith("o01 was removed\n"));
  CHECK(must(changes_to_value(changes)).items().back() ==
        Value::map({{"kind", "removed"}, {"entity", ghost}, {"id", "o01"}, {"from", "object"}}));
}

TEST_CASE("unrelated worlds are matched by key, else by a unique name, else by ID") {
  const auto [before, after, words] = GENERATE(table<std::string, std::string, std::string>({
      {R"({"key": "k", "name": "lamp"}, {"name": "torch"})",
       R"({"name": "lamp"}, {"key": "k", "name": "torch"})",
       "lamp (o01) was created, of type object\n"
       "lamp (o01): name changed from \"\" to \"lamp\"\n"
       "torch (o02): name changed from \"lamp\" to \"torch\"\n"
       "torch (o02) was removed\n"},
      {R"({"name": "a", "relations": {"likes": ["b"]}}, {"name": "b"})",
       R"({"name": "B"}, {"name": "a", "relations": {"likes": ["b"]}})",
       "B (o01): name changed from \"b\" to \"B\"\n"},
      {R"({"name": "coin"}, {"name": "coin"})",
       R"({"name": "coin"}, {"name": "coin", "tags": ["x"]})", "coin (o02): tags/0 is now \"x\"\n"},
      {R"({"name": "lmap"})", R"({"name": "lamp"})",
       "lamp (o01): name changed from \"lmap\" to \"lamp\"\n"},
      {R"({"key": "a"})", R"({"key": "b"})",
       "o01 was created, of type object\no01: key changed from \"\" to \"b\"\no01 was removed\n"},
      {R"({"type": "gem"})", R"({"type": "jewel"})",
       "o01 was created, of type jewel\no01 was removed\n"},
      {R"({"name": "box", "contents": [{"name": "a"}, {"name": "b"}, {"name": "c"}]})",
       R"({"name": "box", "contents": [{"name": "c"}, {"name": "a"}, {"name": "b"}]})",
       "c (o02) moved within box (o01), before a (o03)\n"},
  }));
  CHECK(in_words(edition(before), edition(after)) == words);
}

TEST_CASE("traits and fields of two editions are compared by name") {
  const WorldModel before = edition(
      R"({"name": "orb", "traits": {"b": {"kept": 1, "lost": 2}, "light": {}}})",
      R"("traits": {"b": {"fields": {"kept": {"type": "int"}, "lost": {"type": "int"}}}},)");
  const WorldModel after =
      edition(R"({"name": "orb", "traits": {"b": {"kept": 1, "new": 3}, "light": {}}})",
              R"("traits": {"light": {}, "b": {"fields":
           {"idle": {"type": "int"}, "new": {"type": "int"}, "kept": {"type": "int"}}}},)");
  CHECK_THAT(in_words(before, after),
             StartsWith("the definitions changed\norb (o01) lost the trait light\n") &&
                 Contains("orb (o01) gained the trait light\n") &&
                 Contains("b.new changed from 0 to 3\norb (o01): b.lost is no longer 2\n") &&
                 !Contains("kept") && !Contains("idle"));
}

TEST_CASE("a diff does not recurse over containment") {
  const WorldModel before = must(WorldModel::make({.ids = IdStyle::wide}));
  WorldModel after = must(before.fork());
  Entity holder;
  for (int i = 0; i < 100'000; ++i) holder = must(after.create({.parent = holder}));
  CHECK(must(diff(before, after)).size() == 199'999);
}

}  // namespace diorama::test
