#include "legacy.hpp"

namespace diorama::test {

TEST_CASE("containment is repaired") {
  struct Damage {
    const char* index;
    /// Each holder, and then its contents.
    const char* outcome;
    const char* repair;
  };
  const std::vector<Damage> damages{
      {R"("parentToChildren":[{"parent":"a","children":["c","b"]}])", "a:cb b: c: ", ""},
      {R"("childToParent":[["c","a"],["b","a"]],"parentToChildren":[{"parent":"a","children":["c"]}])",
       "a:cb b: c: ", ""},
      {R"("childToParent":[["a","a"]])", "a: b: c: ", "a (i01) was inside itself"},
      {R"("childToParent":[["a","b"],["b","c"],["c","b"]])",
       "a: b:ac c: ", "b (i02) was inside itself by way of c (i03)"},
      {R"("childToParent":[["c","b"]],"parentToChildren":[{"parent":"a","children":["c"]}])",
       "a: b:c c: ", "c (i03) was in both b (i02) and a (i01)"},
      {R"("parentToChildren":[{"parent":"x","children":["a"]},{"parent":"b","children":["y","c","c"]}])",
       "a: b:c c: ", R"(names "x", which is not in the save)"},
  };
  for (const Damage& damage : damages) {
    const Migrated save(
        old_save({old_entity("a", "item"), old_entity("b", "item"), old_entity("c", "item")}, "",
                 damage.index));
    INFO(damage.index << "\n" << save.repairs());
    std::string outcome;
    for (const Entity holder : must(save.world.entities())) {
      outcome += fmt::format("{}:", save.world.key(holder));
      for (const Entity thing : save.world.contents(holder)) outcome += save.world.key(thing);
      outcome += ' ';
    }
    CHECK(outcome == damage.outcome);
    CHECK((*damage.repair != '\0' ? save.repaired(damage.repair) : save.repairs().empty()));
  }
}

TEST_CASE("half of a surrogate pair becomes U+FFFD, but only in a legacy save") {
  const std::string state = R"(,"state":{"cut":"\ud83d\ud83d\ude00\ude00 \\ud83d"})";
  const Migrated save(old_save({}, state));
  CHECK(save.world.variable("cut") == "\xef\xbf\xbd\xf0\x9f\x98\x80\xef\xbf\xbd \\ud83d");
  CHECK(save.report.repairs.size() == 2);
  CHECK(save.repaired("Line 1, column 50 of the file has half of a character"));
  CHECK(must(read_info(old_save({}, state))).format == Format::sharpee);
  CHECK(message_of(open_memory(R"({"diorama":1,"entities":[])" + state + '}')) ==
        "1:44: this escape is half of a surrogate pair, and so no character");
}

TEST_CASE("a long loop is cut once") {
  constexpr int kLength = 5000;
  std::vector<std::string> entities;
  std::vector<std::string> pairs;
  for (int i = 0; i < kLength; ++i) {
    entities.push_back(old_entity(fmt::format("box {}", i), "container"));
    pairs.push_back(fmt::format(R"(["box {}","box {}"])", i, (i + 1) % kLength));
  }
  const Migrated save(
      old_save(entities, "", fmt::format(R"("childToParent":[{}])", fmt::join(pairs, ","))));
  CHECK(must(save.world.descendants(save["box 0"])).size() == kLength - 1);
}

TEST_CASE("of two entities with one ID, the later has it and the earlier is kept") {
  const Migrated save(
      old_save({old_entity("i01", "item", R"({"type":"identity","name":"first"})"),
                old_entity("i01", "item", R"({"type":"identity","name":"second"})")},
               R"(,"idCounters":[],"playerId":"i01")"));
  CHECK(save.world.describe(save.world.player()) == "second (i01)");
  CHECK(save.get("first", "sharpee.entity", "id") == R"("i01")");
  CHECK(save.repairs() ==
        R"(first (i02) had the ID "i01", and so has a later entity, which keeps it.)");
}

TEST_CASE("a missing player and a missing entity's relations are reported") {
  const Migrated save(
      old_save({old_entity("cat", "actor", "", R"(,"relationships":{"likes":["cat"]})")},
               R"(,"playerId":"gone","relationships":[
          {"entityId":"gone","relationships":[{"type":"feeds","related":["cat"]}]},
          {"entityId":"cat","relationships":[{"type":"likes","related":["cat"]}]}])"));
  CHECK(!save.world.player());
  CHECK(must(save.world.related(save["cat"], "likes")) == std::vector{save["cat"]});
  CHECK(save.repaired(R"(The player "gone")"));
  CHECK(save.repaired(R"(its relation "feeds" to "cat" was dropped)"));
}

TEST_CASE("a save of the wrong shape is refused at the place, and changes nothing") {
  // `@` marks the place.
  for (std::string text : {
           R"(@{"spatialIndex":{}})",
           R"({"spatialIndex":{},"entities":@{}})",
           R"({"spatialIndex":{},"entities":[@7]})",
           R"({"spatialIndex":{},"entities":[@{"id":"a"}]})",
           R"({"spatialIndex":{},"entities":[{"id":@1,"entity":{}}]})",
           R"({"spatialIndex":{},"entities":[{"id":"a","entity":@[]}]})",
           R"({"spatialIndex":{},"entities":[{"id":"a","entity":{"traits":@"x"}}]})",
           R"({"spatialIndex":{},"entities":[{"id":"a","entity":{"relationships":{"r":@1}}}]})",
           R"({"spatialIndex":@[],"entities":[]})",
           R"({"spatialIndex":{"childToParent":[@["a"]]},"entities":[]})",
           R"({"spatialIndex":{},"entities":[],"idCounters":[@["r"]]})",
           R"({"spatialIndex":{},"entities":[],"playerId":@1})",
           R"({"spatialIndex":{},"entities":[],"relationships":[@{}]})",
           R"({"version":"3.0.0","engineState":@{}})",
           R"({"version":@"9.0.0","engineState":{}})",
       }) {
    INFO(text);
    const std::size_t place = text.find('@');
    text.erase(place, 1);
    WorldModel world = must(new_world());
    const Entity lamp = must(world.create("lamp", types::item));
    const Result<> outcome = load_memory(world, text);
    REQUIRE(code_of(outcome) == "bad_save");
    CHECK(outcome.error().position().column == place + 1);
    CHECK(world.exists(lamp));
  }
}

}  // namespace diorama::test
