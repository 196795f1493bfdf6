#include "diorama/zones.hpp"

#include <thread>

#include "content.hpp"
#include "diorama/fiction.hpp"
#include "diorama/progress.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kRealm = R"("ids": "wide",
  "traits": {"bond": {"fields": {"to": "entity", "all": {"type": "list", "of": "entity"},
    "debts": {"type": "list", "of": {"type": "record", "fields": {
      "who": {"type": "entity", "required": true}, "sum": "int"}}}}}},
  "prototypes": {
    "south:room:ford": {"name": "Ford", "type": "room", "traits": {"room": {}}},
    "any:obj:lamp": {"name": "lamp", "type": "item", "traits": {"identity": {"description": "Tin."}}}},)";

constexpr std::string_view kNorthEntities = R"("state": {"hero": {"$entity": "ann"}}, "entities": [
  {"name": "Gate", "type": "room",
   "traits": {"room": {"exits": {"south": {"proto": "south:room:ford"}}}}, "contents": [
    {"name": "ann", "key": "ann", "type": "actor", "uuid": "00000000-0000-4000-8000-000000000001",
     "relations": {"likes": ["bob"]},
     "traits": {"actor": {}, "bond": {"to": "bob", "all": ["bob", "lamp"],
                                      "debts": [{"who": "bob"}, {"who": "lamp", "sum": 2}]}},
     "contents": [{"proto": "any:obj:lamp", "uuid": "00000000-0000-4000-8000-000000000002",
                   "traits": {"bond": {"to": "ann"}}}]},
    {"name": "bob", "type": "actor", "relations": {"likes": ["ann"]},
     "traits": {"bond": {"to": "lamp", "all": ["ann", "Gate"], "debts": [{"who": "ann", "sum": 7}]}}}]}])";

struct TwoZones {
  WorldModel north = world_of(std::string(kRealm).append(kNorthEntities));
  WorldModel south = world_of(std::string(kRealm) + R"("entities": [
    {"proto": "south:room:ford"}, {"name": "cy", "type": "actor"}, {"name": "mud", "type": "item"}])");
  Zone from = must(Zone::make("north"));
  Zone to = must(Zone::make("south"));
  Entity ann = the(north, "ann");

  std::string send_ann() { return must(from.send(north, ann, address_of("south:room:ford"))); }
  std::string send_pebble() {
    return must(from.send(north, must(north.create("pebble")), {"south"}));
  }
};

}  // namespace

TEST_CASE_METHOD(TwoZones, "an actor walks through an exit into another zone") {
  const Way way = must(way_from(north, north.location(ann), "south"));
  const std::string parcel = must(from.send(north, ann, address_of(way.proto)));
  CHECK((!north.exists(ann) && north.count() == 2 && north.variable("hero").is_null()));
  CHECK(shown(north, the(north, "bob"), "bond") == R"({"to":null,"all":["r01"],"debts":[]})");

  const Entity arrived = must(to.receive(south, parcel));
  CHECK((!south.exists(ann) && south.id(arrived) == "a02" && south.key(arrived) == "ann"));
  CHECK(south.location(arrived) == the(south, "Ford"));
  CHECK(south.uuid(arrived) == must(read_parcel_label(parcel)).uuid);
  CHECK(shown(south, arrived, "bond") ==
        R"({"to":null,"all":["i02"],"debts":[{"who":"i02","sum":2}]})");
  CHECK(must(south.related(arrived, "likes")).empty());
  const Entity lamp = south.by_uuid("00000000-0000-4000-8000-000000000002");
  CHECK((south.location(lamp) == arrived && shown(south, lamp, "bond", "to") == "\"a02\""));
  CHECK(south.prototype(lamp) == south.registry().find_prototype("any:obj:lamp").get());
  must(north.verify());
  must(south.verify());
}

TEST_CASE_METHOD(TwoZones, "no undo or rollback takes a transfer back") {
  const auto irrevocably = [](WorldModel& world, const auto& call) {
    must(world.checkpoint());
    const std::uint64_t before = world.hash();
    must(world.begin());
    CHECK(code_of(call()) == "busy");
    must(world.rollback());
    CHECK((world.hash() == before && world.undo_depth() == 1));
    auto outcome = must(call());
    CHECK(code_of(world.undo()) == "no_history");
    return outcome;
  };
  const std::string parcel = irrevocably(north, [&] { return from.send(north, ann, {"south"}); });
  SECTION("delivered") {
    irrevocably(south, [&] { return to.receive(south, parcel); });
  }
  SECTION("refused") {
    irrevocably(south, [&] { return to.refuse(south, parcel); });
    irrevocably(north, [&] { return from.put_back(north, parcel); });
  }
  must(south.checkpoint());
  CHECK((!must(to.receive(south, parcel)) && south.undo_depth() == 1));
  CHECK(must(north.named("ann")).size() + must(south.named("ann")).size() == 1);
}

TEST_CASE_METHOD(TwoZones, "a refused parcel is put back with nothing lost, and only once") {
  const std::uint64_t before = north.hash();
  const std::string parcel = send_ann();
  must(south.set_key(the(south, "cy"), "ann"));
  const std::uint64_t untouched = south.hash();
  CHECK(code_of(to.receive(south, parcel)) == "conflict");
  CHECK(south.hash() == untouched);
  CHECK((must(to.refuse(south, parcel)) && !must(to.refuse(south, parcel))));
  must(south.set_key(the(south, "cy"), ""));
  CHECK(!must(to.receive(south, parcel)));

  north = saved_and_opened(north);
  const Entity back = must(from.put_back(north, parcel));
  CHECK(north.next_sibling(back) == the(north, "bob"));
  CHECK(!must(from.put_back(north, parcel)));
  must(north.set_variable("zone:returned:south", {}));
  CHECK(north.hash() == before);
  must(north.verify());
}

TEST_CASE_METHOD(TwoZones, "both kinds of save keep what was put back, with its IDs and links") {
  must(from.put_back(north, send_ann()));
  const std::uint64_t hash = north.hash();
  CHECK(saved_and_opened(north).hash() == hash);
  const std::string progress = must(write_progress(north));
  WorldModel fresh = must(north.baseline());
  for (WorldModel* world : {&fresh, &north}) {
    CHECK(must(restore_memory(*world, progress)).new_ids.empty());
    CHECK(world->hash() == hash);
    must(world->verify());
  }
}

TEST_CASE_METHOD(TwoZones, "an export keeps what arrived without its definitions") {
  must(north.define(must(parse_prototype("north:obj:map", R"({"name": "map"})"))));
  must(north.define(must(parse_schema("model", R"({"fields": {"of": "proto"}})"))));
  must(north.create({.proto = "north:obj:map", .parent = ann}));
  SECTION("an instance") {}
  SECTION("a field that names one") {
    must(north.define(PrototypeDef{.ref = "north:obj:ship"}));
    must(attach_json(north, ann, "model", R"({"of": "north:obj:ship"})"));
  }
  SECTION("a trait from a newer version of a built-in pack") {
    must(north.install({.name = "fiction", .traits = {must(parse_schema("wet", "{}"))}}));
    must(north.attach(ann, "wet"));
  }
  must(to.receive(south, send_ann()));
  CHECK(must(open_memory(must(write_source(south)))).hash() == south.hash());
  CHECK(must(open_memory(must(write_source(saved_and_opened(south))))).hash() == south.hash());
}

TEST_CASE_METHOD(TwoZones,
                 "a variable that can no longer hold an entity does not stop its return") {
  must(north.set_variable("friend", ann));
  const std::string parcel = send_ann();
  must(north.set_lasting("friend", true));
  CHECK(north.exists(must(from.put_back(north, parcel))));
  CHECK(north.variable("friend").is_null());
}

TEST_CASE_METHOD(TwoZones, "putting back keeps what was written meanwhile") {
  const std::string parcel = send_ann();
  const Entity bob = the(north, "bob");
  must(north.set(bob, "bond", "to", bob));
  must(north.set(bob, "bond", "all/-", bob));
  must(north.relate(bob, "owns", bob));
  must(north.set(bob, "bond", "debts/-", Value::map({{"who", bob}})));
  must(north.remove(the(north, "Gate"), Removal::spill));
  const Entity back = must(from.put_back(north, parcel));
  CHECK(!north.location(back));
  CHECK(
      shown(north, bob, "bond") ==
      R"({"to":"a02","all":["a01","a02"],"debts":[{"who":"a01","sum":7},{"who":"a02","sum":0}]})");
  CHECK(must(north.related(bob, "likes")) == std::vector{back});
  CHECK(must(north.related(bob, "owns")) == std::vector{bob});
}

TEST_CASE_METHOD(TwoZones,
                 "a parcel is adopted once, though its entity moves on and the zone restarts") {
  const std::string parcel = send_ann();
  const std::string home = must(to.send(south, must(to.receive(south, parcel)), {"north"}));
  south = saved_and_opened(south);
  to = must(Zone::make("south"));
  CHECK(!must(to.receive(south, parcel)));
  CHECK(!must(to.refuse(south, parcel)));
  CHECK(south.count() == 3);

  from = must(Zone::make("north"));
  ann = must(from.receive(north, home, the(north, "Gate")));
  const std::string again = send_ann();
  CHECK(must(read_parcel_label(again)).number == must(read_parcel_label(parcel)).number);
  CHECK(must(to.receive(south, again)));
}

TEST_CASE_METHOD(TwoZones, "a link that is put back finds its place among those that stayed") {
  const Entity bob = the(north, "bob");
  const Entity gate = the(north, "Gate");
  must(north.set_variable("rota", Value::map({{"day", Value::list({gate, ann, bob})}})));
  const std::string parcel = send_ann();
  must(north.set_variable("rota", Value::map({{"day", Value::list({7, gate})}, {"night", bob}})));
  const Entity back = must(from.put_back(north, parcel));
  CHECK(north.variable("rota") ==
        Value::map({{"day", Value::list({7, gate, back})}, {"night", bob}}));
}

TEST_CASE_METHOD(TwoZones, "links that are put back keep their order among equal items") {
  must(north.set_variable("rota", Value::list({0, ann, 0, the(north, "lamp")})));
  const std::string parcel = send_ann();
  must(north.set_variable("rota", Value::list({0, 0, 1})));
  const Entity back = must(from.put_back(north, parcel));
  CHECK(north.variable("rota") == Value::list({0, back, 0, the(north, "lamp"), 1}));
}

TEST_CASE_METHOD(TwoZones, "parcels may come in any order, and the ledger stays small") {
  std::vector<std::string> parcels(6);
  for (std::string& parcel : parcels) parcel = send_pebble();
  std::string adopted;
  for (const unsigned i : {4U, 0U, 4U, 2U, 3U, 5U, 2U, 1U, 0U}) {
    adopted += must(to.receive(south, parcels[i])) ? 'y' : 'n';
  }
  CHECK(adopted == "yynyyynyn");
  CHECK(south.variable("zone:from:north").members().front().value == json(R"({"seen": [1, 6]})"));
}

TEST_CASE_METHOD(TwoZones, "a parcel that the ledger has had to forget is never guessed at") {
  const std::string late = send_pebble();
  const bool by_restarts = GENERATE(false, true);
  for (int i = 0; i < (by_restarts ? 16 : 1026); ++i) {
    if (by_restarts) from = must(Zone::make("north"));
    (void)send_pebble();
    must(to.refuse(south, send_pebble()));
  }
  CHECK(code_of(to.receive(south, late)) == "limit");
  CHECK(code_of(to.refuse(south, late)) == "limit");
  CHECK(must(to.receive(south, send_pebble())));
  CHECK(south.variable("zone:from:north").members().front().value["seen"].items().size() <= 2050);
}

TEST_CASE_METHOD(TwoZones, "timers travel as the ticks that are left of them") {
  must(set_timer_handler(north, "yawn", [](auto&&...) { return Result<>(); }));
  must(set_timer(north, the(north, "lamp"), {.name = "yawn", .after = 5, .every = 9, .data = ann}));
  run_ticks(north, 2);
  run_ticks(south, 40);
  const Entity arrived = must(to.receive(south, send_ann()));
  run_ticks(south, 1);
  CHECK(must(timers(south, the(south, "lamp"))) == std::vector<Timer>{{"yawn", 2, 9, "", arrived}});
}

TEST_CASE_METHOD(TwoZones, "an entity reads the same in a zone whose definitions differ") {
  must(north.install(pack_of(R"("pack": "p", "traits": {"mood": {"fields": {
    "joy": {"type": "int", "default": 1}, "woe": "int"}}})")));
  must(south.install(pack_of(R"("pack": "p", "traits": {"mood": {"fields": {
    "joy": {"type": "int", "default": 8}}}})")));
  must(south.define(PrototypeDef{.ref = "any:obj:lamp", .name = "lantern"}));
  must(south.define(TraitSchema{.name = "actor"}));
  must(north.attach(ann, "mood", json(R"({"woe": 3})")));
  const Entity arrived = must(to.receive(south, send_ann()));
  CHECK(shown(south, arrived, "mood") == R"({"joy":1,"woe":3})");
  CHECK((south.has(arrived, "fiction:actor") && !south.has(arrived, "actor")));
  CHECK(south.name(south.first_content(arrived)) == "lamp");
  must(south.refresh());
  CHECK(south.name(south.first_content(arrived)) == "lantern");
  CHECK(saved_and_opened(south).hash() == south.hash());
}

TEST_CASE_METHOD(TwoZones, "what cannot be sent or received changes nothing") {
  must(north.set_player(ann));
  const std::uint64_t before = north.hash();
  CHECK(code_of(from.send(north, ann, {"south"})) == "invalid_value");
  CHECK(code_of(from.send(north, the(north, "bob"), {""})) == "invalid_value");
  CHECK(code_of(from.send(north, the(south, "cy"), {"south"})) == "not_found");
  CHECK(north.hash() == before);

  must(north.set_player({}));
  const std::string parcel = send_ann();
  const auto edited = [&](std::string_view was, std::string_view is) {
    return std::string(parcel).replace(parcel.find(was), was.size(), is);
  };
  const std::uint64_t untouched = south.hash();
  CHECK_THAT(message_of(to.receive(south, edited("Tin", "Tan"))), Contains("damaged"));
  CHECK_THAT(message_of(to.receive(south, edited("2", "3"))), Contains("parcel format 3"));
  CHECK(code_of(to.receive(south, parcel.substr(0, parcel.size() / 2))) == "bad_save");
  CHECK_THAT(message_of(from.receive(north, parcel)), Contains("is for the zone \"south\""));
  CHECK_THAT(message_of(to.put_back(south, parcel)), Contains("is from the zone \"north\""));
  CHECK(south.hash() == untouched);
  must(south.remove(the(south, "Ford")));
  CHECK_THAT(message_of(to.receive(south, parcel)), Contains("south:room:ford"));
}

TEST_CASE_METHOD(TwoZones, "a deep chain travels, and undoing its arrival lets it come again") {
  constexpr std::size_t kDepth = 20'000;
  for (std::size_t i = 0; i < kDepth; ++i) {
    ann = must(north.create({.parent = ann}));
  }
  ann = the(north, "ann");
  const std::string parcel = send_ann();
  must(south.checkpoint());
  CHECK(must(south.descendants(must(to.receive(south, parcel)))).size() == kDepth + 1);
}

TEST_CASE("a parcel of each format opens whole, in a world that has none of its definitions") {
  const std::string parcel =
      must(read_file(project_file(GENERATE("fixtures/parcel-1.json", "fixtures/parcel-2.json"))));
  WorldModel world = must(WorldModel::make());
  const Entity dock = must(world.create("Dock", types::room));
  const Entity ann = must(must(Zone::make("south")).receive(world, parcel, dock));
  CHECK((world.count() == 4 && world.key(ann) == "ann" && world.has_tag(ann, "brave")));
  CHECK(world.uuid(ann) == "00000000-0000-4000-8000-000000000001");
  CHECK((world.has<Actor>(ann) && world.attribute(ann, "age") == 31));
  const Entity lamp = the(world, "lamp");
  CHECK(world.location(world.location(lamp)) == ann);
  CHECK(must(world.related(ann, "likes")) == std::vector{lamp});
  CHECK(world.prototype(lamp)->ref == "north:obj:lamp");
  CHECK(shown(world, lamp, "charm") == R"({"power":3,"owner":"a01","maker":null})");
  CHECK(must(timers(world, lamp)) == std::vector<Timer>{{"gutter", 4, 2}});

  WorldModel home = world_of(R"("entities": [{"name": "Gate", "type": "room", "id": "r01"},
                                             {"name": "bob", "type": "actor", "id": "a02"}])");
  const Entity back = must(must(Zone::make("north")).put_back(home, parcel));
  CHECK(home.location(back) == the(home, "Gate"));
  CHECK(shown(home, the(home, "lamp"), "charm", "maker") == "\"a02\"");
  CHECK(must(home.related(the(home, "bob"), "likes")) == std::vector{back});
}

TEST_CASE("an inbox gives each sender's parcels once and in order", "[threads]") {
  constexpr int kEach = 2000;
  const auto inbox = must(Inbox::make());
  CHECK(!inbox->take());
  const auto post_all = [&](char sender) {
    for (int i = 0; i < kEach; ++i) must(inbox->post(sender + std::to_string(i)));
  };
  std::map<char, int> next;
  std::thread taker([&] {
    while (const auto parcel = inbox->take(std::chrono::milliseconds::max())) {
      int& expected = next[parcel->front()];
      expected = parcel->substr(1) == std::to_string(expected) ? expected + 1 : -kEach;
    }
  });
  std::thread other(post_all, 'a');
  post_all('b');
  other.join();
  inbox->close();
  taker.join();
  CHECK(next == std::map<char, int>{{'a', kEach}, {'b', kEach}});
  CHECK(code_of(inbox->post("late")) == "busy");
}

}  // namespace diorama::test
