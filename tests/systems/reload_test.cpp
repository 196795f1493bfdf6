#include "diorama/reload.hpp"

#include <atomic>
#include <thread>

#include "content.hpp"

namespace diorama::test {
namespace {

// Two packs whose prototypes agree in every whole version.
std::vector<Pack> edition(int number) {
  const std::string stamp = R"({"traits": {"stamp": {"n": )" + std::to_string(number) + "}}}";
  return {pack_of(R"("pack": "b", "dependencies": ["a"], "prototypes": {"two": )" + stamp + "}"),
          pack_of(R"("pack": "a", "traits": {"stamp": {"fields": {"n": "int"}}},
                     "prototypes": {"one": )" +
                  stamp + "}")};
}

std::unique_ptr<Reloader> first_edition() {
  return must(Reloader::make(must(must(Registry::core())->with_all(edition(0)))));
}

std::int64_t stamp_of(const WorldModel& world, Entity entity) {
  return must(world.get(entity, "stamp", "n")).as_int();
}

}  // namespace

TEST_CASE("a world takes a reload when it updates, and its instances when they are refreshed") {
  const auto reloader = first_edition();
  WorldModel world = must(WorldModel::make({reloader->registry()}));
  const bool has_its_own = GENERATE(false, true);
  if (has_its_own) must(world.define(TraitSchema{.name = "own"}));
  const Entity old = must(world.spawn("one"));
  CHECK(!must(reloader->update(world)));
  must(reloader->reload(edition(1)));
  CHECK(stamp_of(world, must(world.spawn("one"))) == 0);

  must(world.checkpoint());
  CHECK(must(reloader->update(world)));
  CHECK(!must(reloader->update(world)));
  must(world.undo());
  CHECK(must(reloader->update(world)));
  CHECK((&world.registry() == reloader->registry().get()) == !has_its_own);
  CHECK(stamp_of(world, must(world.spawn("one"))) == 1);
  CHECK(stamp_of(world, old) == 0);
  must(world.refresh(old));
  CHECK(stamp_of(world, old) == 1);
}

TEST_CASE("a bad reload publishes nothing, not even its good packs") {
  const auto reloader = first_edition();
  const Registry::Ptr before = reloader->registry();
  std::vector<Pack> packs = edition(1);
  packs.push_back(pack_of(GENERATE(R"("pack": "c", "prototypes": {"three": {"extends": "four"}})",
                                   R"("pack": "a", "traits": {"stamp": {}})",
                                   R"("pack": "c", "traits": {"stamp": {}})")));
  CHECK(!reloader->reload(packs));
  CHECK(reloader->registry() == before);
}

TEST_CASE("threads that spawn during reloads see only whole editions", "[threads]") {
  constexpr int kEditions = 200;
  const auto reloader = first_edition();
  std::atomic<int> torn = 0;
  const auto spawn_until_last = [&] {
    WorldModel world = must(WorldModel::make({reloader->registry(), IdStyle::wide}));
    for (std::int64_t seen = 0; seen < kEditions; std::this_thread::yield()) {
      must(reloader->update(world));
      const std::int64_t now = stamp_of(world, must(world.spawn("one")));
      if (now < seen || now != stamp_of(world, must(world.spawn("two")))) ++torn;
      seen = now;
    }
  };
  std::thread first(spawn_until_last);
  std::thread second(spawn_until_last);
  for (int number = 1; number <= kEditions; ++number) must(reloader->reload(edition(number)));
  first.join();
  second.join();
  CHECK(torn == 0);
}

}  // namespace diorama::test
