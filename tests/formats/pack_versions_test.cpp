#include "content.hpp"
#include "diorama/progress.hpp"
#include "diorama/zones.hpp"

namespace diorama::test {
namespace {

Pack magic(const char* version, std::string_view schema) {
  return {.name = "magic", .version = version, .traits = {must(parse_schema("spell", schema))}};
}

constexpr std::string_view kSpell = R"({"index": {"fields": ["cost"]}, "fields": {
  "cost": {"type": "int", "default": 1, "max": 9}, "school": {"type": "enum", "values": ["fire"]}}})";

WorldModel zone_with(const Pack& pack) {
  return must(open_memory(R"({"diorama": 1, "story": "realm", "packs": ["magic"], "entities": []})",
                          {.packs = {pack}}));
}

void deliver(WorldModel& from, Entity entity, WorldModel& to) {
  must(must(Zone::make("south"))
           .receive(to, must(must(Zone::make("north")).send(from, entity, {"south"}))));
}

}  // namespace

TEST_CASE("what a parcel adds to a host's pack survives every way of saving, and a reload") {
  const auto [theirs, stated] = GENERATE(table<std::string_view, std::string_view>({
      {R"({"fields": {"cost": {"type": "int", "default": 2}, "lit": {"type": "bool", "required": true},
           "school": {"type": "enum", "values": ["fire"]}}})",
       R"({"cost": 2, "school": "fire", "lit": true})"},
      {R"({"fields": {"cost": "int", "school": {"type": "enum", "values": ["ice"]}}})",
       R"({"cost": 0, "school": "ice"})"},
  }));
  const Value values = json(stated);
  const Pack ours = magic("1", kSpell);
  WorldModel north = zone_with(magic("2", theirs));
  WorldModel south = zone_with(ours);
  const Entity wand = must(north.create("wand"));
  must(north.attach(wand, "spell", values));
  deliver(north, wand, south);
  const auto whole = [&](const WorldModel& world) {
    return must(world.get(the(world, "wand"), "spell")) == values;
  };
  CHECK(whole(south));

  const Entity staff = must(south.create("staff"));
  must(south.attach(staff, "spell"));
  CHECK(must(south.get(staff, "spell", "cost")) == Value(1));
  CHECK(code_of(south.set(staff, "spell", "cost", 10)) == "invalid_value");
  CHECK(south.registry().info(south.registry().find_trait("spell"))->schema->index);

  for (const Pack& later : {ours, magic("3", kSpell)}) {
    WorldModel loaded = must(open_memory(must(write_save(south)), {.packs = {later}}));
    CHECK(loaded.hash() == south.hash());
    CHECK_FALSE(loaded.registry().find_pack("magic")->stand_in);
    CHECK(must(open_memory(must(write_source(loaded)), {.packs = {later}})).hash() == south.hash());

    WorldModel bare = must(open_memory(must(write_save(south))));
    must(bare.install(later));
    CHECK(whole(bare));

    WorldModel restored = zone_with(later);
    CHECK(must(restore_memory(restored, must(write_progress(south)))).notes.empty());
    CHECK(whole(restored));

    must(loaded.adopt(must(must(Registry::core())->with(later))));
    CHECK(whole(loaded));
  }
}

TEST_CASE("a field that a parcel adds to a built-in pack's trait is saved") {
  WorldModel north = must(new_world());
  WorldModel south = must(new_world());
  TraitSchema actor = *north.registry().info(north.registry().find_trait("actor"))->schema;
  actor.fields.push_back({.name = "wet", .type = FieldType::boolean});
  must(north.install({.name = "fiction", .traits = {actor}}));
  const Entity ann = must(north.create("ann"));
  must(north.attach(ann, "actor", json(R"({"wet": true})")));
  deliver(north, ann, south);
  const WorldModel loaded = saved_and_opened(south);
  CHECK(loaded.hash() == south.hash());
  CHECK(must(loaded.get(the(loaded, "ann"), "actor", "wet")) == Value(true));
}

TEST_CASE("a save under a pack that changed without a new version reads and is written the same") {
  Pack pack = magic("1", kSpell);
  pack.prototypes.push_back({.ref = "wand", .name = "wand"});
  WorldModel world = zone_with(pack);
  must(world.attach(must(world.spawn("wand")), "spell"));
  SECTION("a default") { pack.traits.front().fields.front().default_value = 4; }
  SECTION("a prototype") { pack.prototypes.front().name = "rod"; }
  SECTION("a new first trait") { pack.traits.insert(pack.traits.begin(), {.name = "rune"}); }
  const WorldModel loaded = must(open_memory(must(write_save(world)), {.packs = {pack}}));
  CHECK(must(loaded.get(the(loaded, "wand"), "spell", "cost")) == Value(1));
  const std::string saved = must(write_save(loaded));
  CHECK(must(write_save(must(open_memory(saved, {.packs = {pack}})))) == saved);
}

TEST_CASE("a name that a file could not refer to is refused") {
  WorldModel world = must(new_world());
  CHECK_THAT(message_of(world.define(PrototypeDef{.ref = "wand "})), Contains("with a space"));
  CHECK_THAT(message_of(world.install({.name = "\tmagic"})), Contains("with a space"));
  CHECK_THAT(message_of(world.install({.name = "magic.json"})), Contains("for a file"));
}

TEST_CASE("a save is refused by a pack that has changed a field's type") {
  const WorldModel world = zone_with(magic("1", kSpell));
  CHECK_THAT(message_of(open_memory(must(write_save(world)),
                                    {.packs = {magic("2", R"({"fields": {"cost": "string"}})")}})),
             Contains("spell.cost"));
}

TEST_CASE("no file gives a world a pack that would keep its saves from loading") {
  constexpr std::string_view kOtherClock =
      R"("pack": "clock", "traits": {"timers": {"fields": {"next": "string"}}})";
  constexpr std::string_view kRefusal = R"(this program has another pack "clock")";
  SECTION("a pack file") {
    const auto read = [&](std::string_view /*path*/) {
      return Result<std::string>(R"({"diorama_pack": 1, )" + std::string(kOtherClock) + '}');
    };
    CHECK_THAT(message_of(open_memory(R"({"diorama": 1, "packs": ["a.json"], "entities": []})",
                                      {.read_file = read})),
               Contains(std::string(kRefusal)));
  }
  SECTION("a pack in place that loosens a bound") {
    CHECK_THAT(message_of(open_memory(R"({"diorama": 1, "entities": [], "packs": [
                   {"pack": "clock", "traits": {"timers": {"fields": {"next": "int"}}}}]})")),
               Contains(std::string(kRefusal)));
  }
  SECTION("a progress save") {
    WorldModel played = zone_with(magic("1", kSpell));
    WorldModel world = must(played.fork());
    must(played.install(pack_of(kOtherClock)));
    CHECK_THAT(message_of(restore_memory(world, must(write_progress(played)))),
               Contains(std::string(kRefusal)));
    CHECK(world.registry().find_pack("clock") == nullptr);
    CHECK(restore_memory(played, must(write_progress(played))).has_value());
  }
}

}  // namespace diorama::test
