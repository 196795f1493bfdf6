#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <random>

#include "diorama/json.hpp"
#include "diorama/loader.hpp"
#include "manor.hpp"

namespace diorama::test {
namespace {

// Makes changes of every kind. Many are refused, which is as good as any other outcome.
class Gambler {
 public:
  explicit Gambler(unsigned seed) : random_(seed) {}

  void play(WorldModel& world, int steps) {
    for (int step = 0; step < steps; ++step) {
      const std::vector<Entity> all = must(world.entities());
      if (all.empty()) return;
      const Entity a = all[below(all.size())];
      const Entity b = all[below(all.size())];
      if (below(2) == 0) {
        change_shape(world, a, b);
      } else {
        change_values(world, a, b);
      }
    }
  }

 private:
  std::size_t below(std::size_t end) { return random_() % end; }
  const char* one_of(std::initializer_list<const char*> words) {
    return words.begin()[below(words.size())];
  }
  const char* any_trait() {
    return one_of(
        {"cursed", "light", "wearable", "container", "supporter", "room", "notes", "wet"});
  }

  void change_shape(WorldModel& world, Entity a, Entity b) {
    const std::vector<std::function<void()>> changes{
        [&] { (void)world.move(a, b); },
        [&] { (void)world.move(a, b); },
        [&] { (void)world.move_before(a, b); },
        [&] { (void)world.move(a, {}); },
        [&] { (void)world.remove(a, below(2) == 0 ? Removal::spill : Removal::with_contents); },
        [&] {
          (void)world.create({one_of({"coin", "gem", ""}), "item", "", "", b});
        },
        [&] {
          (void)world.spawn(one_of({"manor:obj:torch", "toad"}));
        },
        [&] { (void)world.clone(a); },
        [&] { (void)world.set_player(below(4) == 0 ? Entity{} : a); },
        [&] {
          (void)world.set_key(a, one_of({"lamp", "torch-1", "k", "i0b", ""}));
        },
        [&] { (void)world.attach(a, any_trait()); },
        [&] { (void)world.detach(a, any_trait()); },
        [&] { (void)world.define(must(parse_schema("wet", R"({"fields": {"drips": "int"}})"))); },
        [&] {
          const std::string traits = fmt::format(R"({{"traits": {{"{}": {{}}}}, "name": "{}"}})",
                                                 any_trait(), one_of({"toad", "frog"}));
          (void)world.define(must(parse_prototype(one_of({"toad", "manor:obj:torch"}), traits)));
        },
        [&] { (void)world.refresh(a); },
    };
    changes[below(changes.size())]();
  }

  void change_values(WorldModel& world, Entity a, Entity b) {
    const std::string word = one_of({"north", "south", "a/b"});
    const std::vector<std::function<void()>> changes{
        [&] {
          (void)world.rename(a, one_of({"coin", "torch", ""}));
        },
        [&] { (void)world.reset(a, intrinsic::name); },
        [&] {
          (void)world.tag(a, one_of({"old", "new"}));
        },
        [&] { (void)world.untag(a, "old"); },
        [&] { (void)world.relate(a, word, b); },
        [&] { (void)world.ensure_uuid(a); },
        [&] {
          (void)world.set_attribute(a, word, Value::list({b, 1.5}));
        },
        [&] { (void)world.set(a, "cursed", "caster", b); },
        [&] { (void)world.set(a, "light", "lit", below(2) == 0); },
        [&] { (void)world.set(a, "wearable", "worn", true); },
        [&] { (void)world.set(a, "notes", path_step(word), b); },
        [&] { (void)world.erase(a, "notes", "age"); },
        [&] {
          (void)world.set(a, "room", "exits/" + path_step(word), Value::map({{"to", b}}));
        },
        [&] { (void)world.erase(a, "room", "exits/north"); },
        [&] {
          (void)world.set_variable(one_of({"seen", "x"}), Value::map({{word, b}}));
        },
        [&] {
          (void)world.set_variable(one_of({"turns", "seen"}), {});
        },
        [&] { (void)world.random(0, 9); },
    };
    changes[below(changes.size())]();
  }

  std::mt19937 random_;
};

constexpr unsigned kGames = 200;

}  // namespace

TEST_CASE("restoring onto the same edition gives the same hash") {
  for (unsigned seed = 0; seed < kGames; ++seed) {
    Gambler gambler(seed);
    WorldModel world = manor();
    gambler.play(world, static_cast<int>(seed % 120));
    const std::string saved = must(write_progress(world));
    const WorldModel expected = must(world.fork());
    INFO("seed " << seed << ": " << saved);

    WorldModel fresh = manor();
    REQUIRE(kinds(must(restore_memory(fresh, saved))).empty());
    REQUIRE(fresh.hash() == expected.hash());
    REQUIRE(containment(fresh) == containment(expected));

    const WorldModel reloaded = must(open_memory(must(write_save(world))));
    REQUIRE(reloaded.hash() == expected.hash());
    fresh = manor();
    REQUIRE(kinds(must(restore_memory(fresh, must(write_progress(reloaded))))).empty());
    REQUIRE(fresh.hash() == expected.hash());

    gambler.play(world, 40);
    const std::uint64_t later = world.hash();
    REQUIRE(kinds(must(restore_memory(world, saved))).empty());
    REQUIRE(world.hash() == expected.hash());
    REQUIRE(containment(world) == containment(expected));
    must(world.verify());
    must(world.undo());
    REQUIRE(world.hash() == later);
  }
}

TEST_CASE("any game merges into any edition, and what it made is in the world") {
  for (unsigned seed = 0; seed < kGames; ++seed) {
    Gambler gambler(seed);
    WorldModel played = manor();
    gambler.play(played, 60);
    WorldModel edited = manor();
    gambler.play(edited, 25);
    must(Loader(edited).mark_opened());
    const std::string saved = must(write_progress(played));
    INFO("seed " << seed << ": " << saved);

    const RestoreReport report = must(restore_memory(edited, saved));
    must(edited.verify());
    const WorldModel story = must(played.baseline());
    for (const Entity made : must(played.entities())) {
      if (story.exists(made)) continue;
      std::string id(played.id(made));
      const auto renumbered = std::ranges::find(report.new_ids, id, &RestoreReport::NewId::old_id);
      if (renumbered != report.new_ids.end()) id = renumbered->new_id;
      REQUIRE(edited.type(edited.by_id(id)) == played.type(made));
    }
    for (const Entity entity : must(edited.entities())) must(Loader(edited).check_traits(entity));
    const std::uint64_t merged = edited.hash();
    must(restore_memory(edited, saved));
    REQUIRE(edited.hash() == merged);
  }
}

// The shape of Dungeo: long names, 22 rooms called Maze, and no keys.
TEST_CASE("50 moves of different things to different rooms take under 5 KB") {
  WorldModel world = must(new_world());
  std::vector<Entity> rooms;
  std::vector<Entity> things;
  for (std::size_t i = 0; i < 176; ++i) {
    rooms.push_back(
        must(world.create(i % 8 == 0 ? "Maze" : fmt::format("Dark Passage {}", i), types::room)));
    must(world.attach(rooms.back(), Identity{.description = std::string(200 + i, 'x')}));
    things.push_back(
        must(world.create({fmt::format("treasure {}", i), "item", "", "", rooms.back()})));
  }
  must(Loader(world).mark_opened());
  for (std::size_t i = 0; i < 50; ++i) must(world.move(things[i], rooms[175 - i]));
  CHECK(must(write_progress(world)).size() < 5000);
}

TEST_CASE("depth is no limit to a restore") {
  constexpr int kDepth = 30'000;
  WorldModel world = must(new_world({.ids = IdStyle::wide}));
  Entity innermost;
  for (int i = 0; i < kDepth; ++i) innermost = must(world.create({"box", "", "", "", innermost}));
  must(Loader(world).mark_opened());
  WorldModel fresh = must(world.baseline());
  must(world.tag(innermost, "found"));
  must(restore_memory(fresh, must(write_progress(world))));
  CHECK(fresh.hash() == world.hash());
}

}  // namespace diorama::test
