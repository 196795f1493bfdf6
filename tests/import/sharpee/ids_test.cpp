#include "legacy.hpp"

namespace diorama::test {

TEST_CASE("each generation is told apart, opens, and survives a save") {
  struct Sample {
    const char* name;
    int generation;
  };
  for (const Sample sample :
       {Sample{"g0-tide-mill", 0}, Sample{"g1-night-ferry", 1}, Sample{"g2-night-ferry", 2},
        Sample{"g3-night-ferry", 3}, Sample{"g4-tide-mill", 4}}) {
    INFO(sample.name);
    const std::string text = legacy_fixture(sample.name);
    CHECK(must(read_info(text)).version == sample.generation);
    const Migrated save(text);
    CHECK(save.report.format == Format::sharpee);
    CHECK(save.world.count() == json(text)["entities"].items().size());
    CHECK(must(save.world.baseline()).hash() == save.world.hash());
    CHECK(must(open_memory(must(write_save(save.world)))).hash() == save.world.hash());
  }
}

TEST_CASE("old IDs become keys, and doors and locks follow them") {
  const Migrated mill(legacy_fixture("g0-tide-mill"));
  REQUIRE(mill.report.new_ids.size() == mill.world.count());
  for (const auto& [old_id, new_id] : mill.report.new_ids) {
    CHECK(mill.world.id(mill.world.by_key(old_id)) == new_id);
  }
  CHECK(mill.world.id(mill["yard"]) == "r01");
  CHECK(mill.world.player() == mill["player"]);
  CHECK(must(mill.world.get(mill["office-door"], &Lockable::keys)) ==
        std::vector{mill["iron-key"], mill["spare-key"]});
  const Room yard = must(mill.world.get<Room>(mill["yard"]));
  CHECK(yard.exits.at("north").to == mill["grinding-floor"]);
  CHECK(yard.exits.at("north").door == mill["mill-door"]);
  CHECK(must(mill.world.related(mill["miller"], "owns")) ==
        std::vector{mill["till"], mill["barge"]});
  CHECK(mill.repaired(R"(the relation "owns" lost "lost-key")"));
  CHECK(mill.world.variable("lastRoom") == Value("yard"));
}

TEST_CASE("a new ID is never another entity's old one") {
  const Migrated save(
      old_save({old_entity("i02", "room"), old_entity("r01", "item"), old_entity("i01", "item")}));
  CHECK(save.world.id(save["i02"]) == "r02");
  CHECK(save.world.id(save["r01"]) == "i03");
  CHECK(save.world.id(save["i01"]) == "i04");
}

TEST_CASE("a type that is a display name is kept, and the traits give the prefix") {
  const Migrated save(
      old_save({old_entity("hall", "Great Hall", R"({"type":"container"},{"type":"room"})"),
                old_entity("fog", "fog")}));
  CHECK(save.world.describe(save["hall"]) == "hall (r01)");
  CHECK(save.get("hall", "sharpee.entity", "type") == R"("Great Hall")");
  CHECK(save.world.id(save["fog"]) == "o01");
}

TEST_CASE("a mixed save keeps what are IDs, and rebuilds its counters") {
  Migrated save(legacy_fixture("g4-mixed"));
  CHECK(save.world.id(save["cat"]) == "cat");
  CHECK(save.world.id(save["hold"]) == "rav");
  CHECK(save.world.id(must(save.world.create("crate", types::container))) == "cau");
  CHECK(save.repaired(R"(The counter "c" stood at 481487)"));
}

TEST_CASE("a saved counter goes on past removed entities") {
  Migrated save(old_save({old_entity("i01", "item")}, R"(,"idCounters":[["i",9],["y",1295]])"));
  CHECK(save.world.id(must(save.world.create("pin", types::item))) == "i0a");
  CHECK(save.world.id(must(save.world.create("sky", types::scenery))) == "y100");
  CHECK(save.report.new_ids.empty());
  CHECK(save.repairs().empty());
}

TEST_CASE("IDs are widened if migration runs out of them") {
  std::vector<std::string> rooms;
  for (std::uint32_t i = 0; i <= kClassicIds; ++i) {
    rooms.push_back(old_entity(fmt::format("hall-{}", i), "room"));
  }
  const Migrated save(old_save(rooms, R"(,"idCounters":[])"));
  CHECK(save.world.id(save["hall-1295"]) == "r100");
  CHECK(save.repaired("wide IDs"));
}

TEST_CASE("the order of names changes with the score ledger") {
  const std::vector entities{old_entity("i01", "item", R"({"type":"identity","name":"brass lamp"})",
                                        R"(,"attributes":{"displayName":"lamp"})")};
  const Migrated earlier(old_save(entities, R"(,"idCounters":[])"));
  CHECK(earlier.world.name(earlier["i01"]) == "lamp");
  Migrated later(old_save(entities, R"(,"idCounters":[],"scoreLedger":[])"));
  CHECK(later.world.name(later["i01"]) == "brass lamp");
  must(later.world.set(later["i01"], "identity", "name", "dented lamp"));
  CHECK(later.world.name(later["i01"]) == "dented lamp");
}

TEST_CASE("every place that holds an ID holds the entity, until that is removed") {
  struct Place {
    std::string trait;
    const char* fields;
    const char* path;
    const char* new_trait = nullptr;
  };
  const std::vector<Place> places{
      {"room", R"("exits":{"UP":"it"})", "exits/up/to", "room"},
      {"room", R"("exits":{"UP":{"destination":"it"}})", "exits/up/to", "room"},
      {"room", R"("exits":{"UP":{"destination":"me","via":"it"}})", "exits/up/door", "room"},
      {"room", R"("regionId":"it")", "region", "room"},
      {"room", R"("walls":["it"])", "walls/0"},
      {"room", R"("snippets":{"pins":{"mentions":"it"}})", "snippets/pins/mentions"},
      {"region", R"("parentRegionId":"it")", "parent", "region"},
      {"door", R"("room1":"it")", "room1"},
      {"door", R"("room2":"it")", "room2"},
      {"exit", R"("from":"it")", "from"},
      {"exit", R"("to":"it")", "to"},
      {"lockable", R"("keyId":"it")", "keys/0", "lockable"},
      {"lockable", R"("keyId":"me","keyIds":["me","it"])", "keys/1", "lockable"},
      {"wearable", R"("wornBy":"it")", "wornBy"},
      {"clothing", R"("wornBy":"it")", "wornBy"},
      {"entry", R"("occupants":["it"])", "occupants/0"},
      {"npc", R"("allowedRooms":["it"])", "allowedRooms/0"},
      {"npc", R"("forbiddenRooms":["it"])", "forbiddenRooms/0"},
      {"vehicle", R"("positionRooms":{"top":"it"})", "positionRooms/top"},
      {"attached", R"("attachedTo":"it")", "attachedTo"},
      {"climbable", R"("destination":"it")", "destination"},
      {"pushable", R"("activates":"it")", "activates"},
      {"pullable", R"("activates":"it")", "activates"},
      {"pullable", R"("linkedTo":"it")", "linkedTo"},
      {"moveableScenery", R"("reveals":"it")", "reveals"},
      {"moveableScenery", R"("originalRoom":"it")", "originalRoom"},
      {"if.trait.concealed_state", R"("targetId":"it")", "targetId"},
      {"characterModel", R"("activeConversation":{"partnerId":"it"})",
       "activeConversation/partnerId"},
      {"openable", R"("toolId":"it")", "toolId"},
      {"openable", R"("toolIds":["it"])", "toolIds/0"},
      {"cuttable", R"("toolId":"it")", "toolId"},
      {"cuttable", R"("toolIds":["it"])", "toolIds/0"},
      {"diggable", R"("toolId":"it")", "toolId"},
      {"diggable", R"("toolIds":["it"])", "toolIds/0"},
  };
  for (const Place& place : places) {
    const std::string trait = fmt::format(R"({{"type":"{}",{}}})", place.trait, place.fields);
    INFO(trait);
    const std::string holder = old_entity("me", "object", trait);
    const std::string name = place.new_trait ? place.new_trait : "sharpee." + place.trait;
    Migrated save(old_save({holder, old_entity("it", "room")}));
    const auto held = [&] {
      return save.world.get(save["me"], name, place.path).value_or(nullptr);
    };
    CHECK(held() == Value(save["it"]));
    must(save.world.remove(save["it"]));
    CHECK(held().is_null());

    const Migrated dangling(old_save({holder}));
    CHECK(dangling.repaired(R"("it", which is not in the save)"));
    CHECK(dangling.world.get(dangling["me"], name, place.path).value_or(nullptr).is_null());
  }
}

TEST_CASE("keys that are IDs are rewritten as text") {
  for (const char* field : {"dispositions", "told", "conversationMemory", "conversationThreads"}) {
    const Migrated save(old_save(
        {old_entity("me", "actor",
                    fmt::format(R"({{"type":"characterModel","{}":{{"it":1,"a02":2}}}})", field)),
         old_entity("it", "actor")}));
    CHECK(json(save.get("me", "sharpee.characterModel", field)) ==
          json(R"({"a02":1,"removed:a02":2})"));
  }
  const Migrated save(old_save({old_entity("me", "item", "", R"(,"minimumScopes":{"it":2,"*":1})"),
                                old_entity("it", "room")}));
  CHECK(json(save.get("me", "sharpee.entity", "minimumScopes")) == json(R"({"r01":2,"*":1})"));
}

TEST_CASE("text that only looks like an ID is left alone") {
  const Migrated save(old_save(
      {old_entity("bat", "actor",
                  R"({"type":"npc","behaviorId":"bat"},{"type":"cave.roost","owner":"bat"})")}));
  CHECK(save.get("bat", "sharpee.npc", "behaviorId") == R"("bat")");
  CHECK(save.get("bat", "cave.roost", "owner") == R"("bat")");
}

}  // namespace diorama::test
