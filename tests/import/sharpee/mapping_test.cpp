#include "legacy.hpp"

namespace diorama::test {

TEST_CASE("traits map onto the fiction pack's, and only the remainder is kept") {
  struct Mapping {
    const char* theirs;
    /// Every trait that the entity has then, with some of its fields; all, if it is a kept one.
    const char* ours;
    const char* repair = "";
  };
  const std::vector<Mapping> mappings{
      {R"({"type":"identity","aliases":["x"],"weight":3,"volume":2,"concealed":true,"article":"a"})",
       R"({"identity":{"aliases":["x"]},"physical":{"weight":3.0,"size":2.0},"concealed":{}})"},
      {R"({"type":"identity","article":"a","grammaticalNumber":"plural"})",
       R"({"identity":{"article":"","plural_named":true}})"},
      {R"({"type":"identity","nounType":"mass","plural":"aguas"})",
       R"({"identity":{"article":"some","plural":"aguas"},"sharpee.identity":{"nounType":"mass"}})"},
      {R"({"type":"identity","properName":true},{"type":"actor","pronouns":{"object":"elle"}})",
       R"({"identity":{"proper":true,"pronouns":{"object":"elle"}},"actor":{}})"},
      {R"({"type":"scenery","visible":false},{"type":"identity","concealed":false})",
       R"({"identity":{},"scenery":{},"concealed":{}})"},
      {R"({"type":"identity","concealed":false})", R"({"identity":{}})"},
      {R"({"type":"room","isDark":true,"visited":true,"blockedExits":{"WEST":"Mud."}})",
       R"({"room":{"dark":true,"visited":true,"blocked":{"west":"Mud."}}})"},
      {R"({"type":"room","requiresLight":true},{"type":"container","isTransparent":true})",
       R"({"room":{"dark":true},"sharpee.container":{"isTransparent":true}})"},
      {R"({"type":"container","isTransparent":true,"enterable":true,"capacity":{"maxItems":2}})",
       R"({"container":{"transparent":true},"enterable":{},"capacity":{"items":2}})"},
      {R"({"type":"actor"},{"type":"container","capacity":{"maxWeight":9,"maxVolume":4}})",
       R"({"actor":{},"capacity":{"weight":9.0,"size":4.0},"sharpee.container":{}})"},
      {R"({"type":"supporter","enterable":false})", R"({"supporter":{}})"},
      {R"({"type":"entry","canEnter":true})", R"({"enterable":{},"sharpee.entry":{}})"},
      {R"({"type":"entry","canEnter":false})", R"({"sharpee.entry":{}})"},
      {R"({"type":"vehicle"},{"type":"container","enterable":false})",
       R"({"vehicle":{},"enterable":{},"container":{},"sharpee.container":{"enterable":false}})"},
      {R"({"type":"vehicle"})", R"({"vehicle":{},"enterable":{}})"},
      {R"({"type":"openable","isOpen":true},{"type":"lockable","isLocked":true},{"type":"door"})",
       R"({"openable":{"open":true},"lockable":{"locked":true},"door":{}})"},
      {R"({"type":"lightSource"})", R"({"light":{"lit":true}})"},
      {R"({"type":"lightSource","isLit":false})", R"({"light":{"lit":false}})"},
      {R"({"type":"lightSource"},{"type":"switchable","isOn":false})",
       R"({"light":{"lit":false},"switchable":{"on":false}})"},
      {R"({"type":"clothing","worn":true,"material":"wool"})",
       R"({"wearable":{"worn":true},"physical":{"material":"wool"}})"},
      {R"({"type":"edible","servings":3},{"type":"readable","text":"Eat me"},{"type":"scenery"})",
       R"({"edible":{"servings":3},"readable":{"text":"Eat me"},"scenery":{}})"},
      {R"({"type":"scene","state":"active","recurring":true,"activeTurns":2})",
       R"({"scene":{"state":"active","recurring":true},"sharpee.scene":{"activeTurns":2}})"},
      {R"({"type":"weapon","damage":3},{"type":"part","of":null})",
       R"({"sharpee.weapon":{"damage":3},"part":{"of":null}})"},

      {R"({"type":"lightSource","isLit":false},{"type":"switchable","isOn":true})",
       R"({"light":{"lit":false},"switchable":{"on":false},"sharpee.switchable":{"isOn":true}})",
       "a lamp that is out"},
      {R"({"type":"openable","isOpen":"ajar"})",
       R"({"openable":{"open":false},"sharpee.openable":{"isOpen":"ajar"}})",
       "openable.isOpen does not fit"},
      {R"({"type":"identity","weight":-1})", R"({"identity":{},"sharpee.identity":{"weight":-1}})",
       "below the minimum"},
      {R"({"type":"lockable","keyIds":[7]})",
       R"({"lockable":{"keys":[]},"sharpee.lockable":{"keyIds":[7]}})", "expected IDs"},
      {R"({"type":"room","requiresLight":true,"isDark":false})",
       R"({"room":{"dark":true},"sharpee.room":{"isDark":false}})", "says otherwise"},
      {R"({"type":"room","exits":[1],"blockedExits":{"UP":true}})",
       R"({"room":{"blocked":{}},"sharpee.room":{"exits":[1],"blockedExits":{"UP":true}}})",
       "cannot be used"},
      {R"({"type":"supporter","capacity":{"maxItems":0}})",
       R"({"supporter":{},"sharpee.supporter":{"capacity":{"maxItems":0}}})", "no limit"},
      {R"({"type":"supporter"},{"type":"container"})", R"({"container":{},"sharpee.supporter":{}})",
       "cannot be a supporter"},
      {R"({"type":"x","n":1},{"type":"x","n":2},{"n":3})",
       R"({"x":{"n":2},"sharpee.entity":{"traits":[{"type":"x","n":1},{"n":3}]}})", "twice"},
      {R"({"type":"fiction:room"},{"type":"sharpee.room"})",
       R"({"sharpee.story.fiction:room":{},"sharpee.story.sharpee.room":{}})", "is taken"},
  };
  for (const Mapping& mapping : mappings) {
    const Migrated save(old_save({old_entity("it", "item", mapping.theirs)}));
    INFO(mapping.theirs << "\n" << must(entity_to_json(save.world, save["it"])));
    INFO(save.repairs());
    const Value expected = json(mapping.ours);
    CHECK(must(save.world.traits(save["it"])).size() == expected.members().size());
    for (const Member& trait : expected.members()) {
      const Value fields = must(save.world.get(save["it"], trait.name()));
      if (trait.name().starts_with("sharpee.")) CHECK(fields == trait.value);
      for (const Member& field : trait.value.members()) CHECK(fields[field.name()] == field.value);
    }
    CHECK((*mapping.repair != '\0' ? save.repaired(mapping.repair) : save.repairs().empty()));
  }
}

TEST_CASE("exits in every form lead where they did") {
  const Migrated save(old_save({
      old_entity("hall", "room", R"({"type":"room","exits":{
          "N": "yard", "north": {"destination": "hall"}, "north-2": "loft",
          "UP": {"via": "hatch"}, "slide": {"via": "chute"},
          "EAST": {"destination": "yard", "via": "gone", "mapHint": {"dx": 1}},
          "WEST": {"destination": "gone"}}})"),
      old_entity("yard", "room"),
      old_entity("loft", "room"),
      old_entity("hatch", "door", R"({"type":"door","room1":"loft","room2":"hall"})"),
      old_entity("chute", "exit", R"({"type":"exit","from":"hall","to":"yard"})"),
  }));
  std::string exits;
  for (const auto& [way, exit] : must(save.world.get(save["hall"], &Room::exits))) {
    exits += fmt::format("{}>{}({}) ", way, save.world.key(exit.to), save.world.key(exit.door));
  }
  CHECK(exits ==
        "east>yard() north>hall() north-2>loft() north-3>yard() slide>yard(chute) up>loft(hatch) ");
  CHECK(save.repaired(R"(two keys of room.exits mean "north"; "N" is now "north-3")"));
  CHECK(json(save.get("hall", "sharpee.room", "exits")) ==
        json(R"({"EAST":{"mapHint":{"dx":1}},"WEST":{"destination":null}})"));
}

TEST_CASE("minimum scopes make a backdrop, in its own room too") {
  const auto rooms_with = [](std::string_view scopes) {
    const std::string room = R"({"type":"room"})";
    const Migrated save(
        old_save({old_entity("one", "room", room), old_entity("two", "room", room),
                  old_entity("three", "room", room), old_entity("shelf", "item"),
                  old_entity("bell", "item", "", fmt::format(R"(,"minimumScopes":{})", scopes))},
                 "", R"("childToParent":[["bell","shelf"],["shelf","one"]])"));
    return save.world.has<Backdrop>(save["bell"]) ? json(save.get("bell", "backdrop", "rooms"))
                                                  : Value();
  };
  CHECK(rooms_with(R"({"two":2})") == json(R"(["r02","r01"])"));
  CHECK(rooms_with(R"({"*":3})") == json(R"(["r01","r02","r03"])"));
  CHECK(rooms_with(R"({"two":1})").is_null());
}

TEST_CASE("the story, its score and all around the entities survive") {
  const std::string text = legacy_fixture("g4-tide-mill");
  const Value original = json(text);
  const Migrated mill(text);
  CHECK(score(mill.world) == 15);
  CHECK(max_score(mill.world) == 40);
  CHECK(is_awarded(mill.world, "first-light"));
  CHECK(mill.world.variable("sharpee.capabilities") == original["capabilities"]);
  for (const Value& entry : original["entities"].items()) {
    const Entity entity = mill[entry["id"].as_string()];
    CHECK(must(mill.world.get(entity, intrinsic::attributes)) == entry["entity"]["attributes"]);
    for (const char* part : {"annotations", "scopePriorities", "minimumScopes"}) {
      CHECK(mill.world.get(entity, "sharpee.entity", part).value_or(nullptr) ==
            entry["entity"][part]);
    }
  }

  const std::string named = old_save({old_entity(
      "info", "object", R"({"type":"storyInfo","ifid":"A-1","title":"Tide","version":"2"})")});
  const Story story{"A-1", "Tide", "2"};
  CHECK(Migrated(named).world.story() == story);
  CHECK(must(read_info(named)).story == story);
  const std::string capable = old_save({}, R"(,"capabilities":[
      {"name":"storyInfo","data":{"ifid":"A-1","title":"Tide","version":"2"}}])");
  CHECK(Migrated(capable).world.story() == story);
}

TEST_CASE("state and scores that do not fit are kept in variables") {
  const Migrated save(old_save({}, R"(,"state":{"sharpee.extra":1,"fiction:ledger":2},"extra":3,
      "scoreLedger":[{"id":"a","points":1.0},{"id":"b","points":0.5}],"scoreMaxScore":"all")"));
  CHECK(score(save.world) == 1);
  const Value expected = json(R"({
      "sharpee.extra": 1, "sharpee.extra.2": 3, "sharpee.state": {"fiction:ledger": 2},
      "sharpee.scoreLedger": [{"id": "b", "points": 0.5}], "sharpee.scoreMaxScore": "all"})");
  for (const Member& variable : expected.members()) {
    CHECK(save.world.variable(variable.name()) == variable.value);
  }
  CHECK(Migrated(old_save({}, R"(,"state":[4])")).world.variable("sharpee.state") == json("[4]"));
}

}  // namespace diorama::test
