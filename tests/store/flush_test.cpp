#ifdef DIORAMA_WITH_SQLITE

#include <thread>

#include "digest.hpp"
#include "diorama/loader.hpp"
#include "stored.hpp"

namespace diorama::test {

TEST_CASE_METHOD(Stored, "a store holds what a save would, whatever happens between flushes") {
  const std::string save = folder.file("save.json");
  must(diorama::save(world, save));
  for (std::uint64_t step = 0; step < 3000; ++step) {
    INFO("step " << step);
    const std::uint64_t roll = mix(step + 1) % 200;
    if (roll < 20) {
      flush();
      require_in_step();
      if (roll == 0) reopen();
    } else if (roll < 40) {
      must(world.checkpoint());
    } else if (roll < 56) {
      (void)(roll < 52 ? world.undo() : world.redo());
    } else if (roll < 58) {
      must(roll == 56 ? load(world, save) : diorama::save(world, save));
    } else {
      tinker(world, step);
    }
  }
}

TEST_CASE_METHOD(Stored, "a flush writes only what is dirty") {
  for (int i = 0; i < 300; ++i) must(world.create({.name = "nail", .parent = the("Yard")}));
  CHECK(must(store->dirty(world)) == 301);
  flush();
  reopen();
  CHECK(flush() == 0);

  must(world.set(the("lamp"), "gadget", "charge", 2));
  CHECK(must(store->dirty(world)) == 1);
  CHECK(flush() == 1);
  CHECK(must(store->dirty(world)) == 0);

  must(world.move(the("lamp"), the("you")));
  CHECK(flush() == 2);
  must(world.set_variable("turns", 1));
  CHECK(flush() == 1);
  must(world.define(PrototypeDef{.ref = "shop:obj:nail"}));
  must(world.define(TraitSchema{.name = "rusty"}));
  // The definitions of now, and for the first time those that the story opened with.
  CHECK(flush() == 2);
  must(world.set_story({.id = "workshop", .edition = "2"}));
  world.widen_ids();
  CHECK(flush() == 1);
  require_in_step();
}

TEST_CASE_METHOD(Stored, "what an undo brings back keeps its place in the order of creation") {
  std::vector<Entity> made;
  for (const char* name : {"a", "b", "c", "d", "e"}) made.push_back(must(world.create(name)));
  // Without this flush, no gap is left for them.
  if (GENERATE(true, false)) flush();
  for (const std::size_t i : {0U, 1U, 3U}) {
    must(world.checkpoint());
    must(world.remove(made[i]));
  }
  flush();
  for (int i = 0; i < 3; ++i) {
    must(world.undo());
    flush();
    require_in_step();
  }
  must(world.create("f"));
  flush();
  require_in_step();
}

TEST_CASE_METHOD(Stored, "an ID that an undo frees can be another entity's by the next flush") {
  must(world.checkpoint());
  must(world.set_attribute(the("lamp"), "twin", must(world.create("first"))));
  flush();
  must(world.undo());
  must(world.set_attribute(the("lamp"), "twin", must(world.create("second"))));
  flush();
  require_in_step();
}

TEST_CASE_METHOD(Stored, "a store follows its world to another baseline, but not another story") {
  must(world.remove(the("bench")));
  flush();
  const Story story = world.story();
  CHECK(code_of(store->flush(must(new_world()))) == "conflict");
  require_in_step();
  SECTION("a load") { must(load(world, project_file("fixtures/sharpee/g0-tide-mill.json"))); }
  SECTION("a new baseline") { must(Loader(world).mark_opened()); }
  SECTION("a world that no file gave") { world = must(new_world()); }
  must(world.set_story(story));
  flush();
  require_in_step();
}

TEST_CASE_METHOD(Stored, "a store tells stories without a name apart") {
  must(world.set_story({}));
  flush();
  const auto other = open_memory(R"({"diorama": 1, "entities": [{"name": "stranger"}]})");
  CHECK(code_of(store->flush(*other)) == "conflict");
  must(load_memory(world, must(write_save(world))));
  flush();
  require_in_step();
}

TEST_CASE_METHOD(Stored, "a store takes on a newer pack, and keeps the data of a missing one") {
  Pack pack{.name = "magic", .version = "1"};
  pack.traits.push_back(
      {.name = "rune", .fields = {{.name = "level", .type = FieldType::integer}}});
  must(world.install(pack));
  must(world.attach(the("lamp"), "rune", json(R"({"level": 3})")));
  flush();
  reopen();
  must(world.rename(the("lamp"), "lantern"));
  flush();

  pack.version = "2";
  pack.traits[0].fields[0].default_value = 3;
  pack.traits[0].fields.push_back({.name = "word", .type = FieldType::string});
  reopen({.packs = {pack}});
  must(world.set(the("lamp"), "rune", "word", "xyzzy"));
  flush();
  reopen({.packs = {pack}});
  CHECK(must(world.get(the("lantern"), "rune")) == json(R"({"level": 3, "word": "xyzzy"})"));
  CHECK(flush() == 0);
}

TEST_CASE_METHOD(Stored, "a tick flushes once enough is dirty or enough ticks have passed") {
  const auto ticks = [&](int count) {
    std::string flushes;
    while (count-- > 0) flushes += must(store->tick(world)) ? 'F' : '.';
    return flushes;
  };
  store->set_policy({.dirty = 2, .ticks = 4});
  must(world.set_variable("turns", 1));
  CHECK(ticks(9) == "...F...F.");
  require_in_step();
  must(world.tag(the("lamp"), "new"));
  CHECK(ticks(1) == ".");
  must(world.tag(the("bench"), "new"));
  CHECK(ticks(4) == "F...");
  require_in_step();

  must(world.begin());
  CHECK(ticks(2) == "..");
  CHECK(code_of(store->flush(world)) == "busy");
  must(world.commit());
  CHECK(ticks(1) == "F");

  store->set_policy({.dirty = 0, .ticks = 0});
  must(world.remove(the("bench")));
  CHECK(ticks(5) == ".....");
}

TEST_CASE_METHOD(Stored, "a fork can be flushed on another thread while play goes on") {
  must(world.remove(the("bench")));
  WorldModel fork = must(world.fork());
  Result<std::size_t> flushed = 0;
  std::thread writer([&] { flushed = store->flush(fork); });
  for (std::uint64_t step = 0; step < 100; ++step) tinker(world, step);
  writer.join();
  CHECK(code_of(flushed) == "ok");
  CHECK(must(Store::read(path)).hash() == fork.hash());
  flush();
  require_in_step();
}

TEST_CASE_METHOD(Stored, "a store of format 1 opens whole, and can be written again") {
  path = folder.file("copy.db");
  std::filesystem::copy_file(
      project_file(GENERATE("fixtures/store-1.db", "fixtures/store-1-save-2.db")), path);
  reopen();
  must(world.verify());
  CHECK(world.story().title == "The Workshop");
  CHECK(world.hash() == 0xb96b56a46471aeb5);
  CHECK(must(world.baseline()).hash() == 0x79d928afc7c605c0);
  std::string places;
  for (const Entity entity : must(world.entities())) {
    places += std::string(world.id(entity)) + '(';
    for (const Entity thing : world.contents(entity)) places += world.id(thing);
    places += ')';
  }
  CHECK(places == "r01(s01)a01(i01)s01(i04i02)i01()i02()r02(a01)o01()i04()");
  CHECK(must(world.get(the("i02"), "gadget", "charge")) == Value(5));
  CHECK(must(world.get(the("i04"), "gadget", "charge")) == Value(9));
  CHECK(world.lasting_variables().size() == 1);
  CHECK(world.id(must(world.spawn("shop:obj:cog"))) == "i06");
  flush();
  require_in_step();
}

}  // namespace diorama::test

#endif
