#include <algorithm>
#include <map>

#include "diorama/json.hpp"
#include "random_play.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

std::vector<std::string> read_in_words(const WorldModel& world, FeedCursor& cursor) {
  std::vector<std::string> lines;
  for (const Change& change : must(world.read_feed(cursor))) {
    std::string line(to_string(change.kind));
    for (const Value& part : {change.id, change.trait, change.path}) {
      if (!part.is_null()) line += ' ' + std::string(part.as_string());
    }
    lines.push_back(line + ' ' + must(to_json(world, change.from)) + " -> " +
                    must(to_json(world, change.to)));
  }
  return lines;
}

TEST_CASE("the feed has each change by path, undo included and rollbacks left out") {
  using Lines = std::vector<std::string>;
  WorldModel world = sample_story();
  FeedCursor cursor = must(world.open_feed());
  must(world.checkpoint());
  must(world.set(must(world.find("Hall")), "room", "exits/north/to", must(world.find("Hall"))));
  must(world.set_variable("turns", 1));
  must(world.begin());
  must(world.create("never"));
  CHECK(read_in_words(world, cursor) ==
        Lines{R"(set r01 room exits/north/to {"$entity":"r02"} -> {"$entity":"r01"})",
              "variable turns 0 -> 1"});
  must(world.rollback());
  CHECK(read_in_words(world, cursor).empty());
  must(world.undo());
  must(world.create("bell", types::wall));
  CHECK(read_in_words(world, cursor) ==
        Lines{"variable turns 1 -> 0",
              R"(set r01 room exits/north/to {"$entity":"r01"} -> {"$entity":"r02"})",
              R"(created w01 null -> "wall")", R"(set w01 core:entity name "" -> "bell")"});
}

TEST_CASE("a reader that falls behind, or outlives a load, is told so") {
  WorldModel world = sample_story();
  FeedCursor slow = must(world.open_feed(4));
  FeedCursor quick = slow;
  for (int turn = 1; turn <= 5; ++turn) {
    must(world.set_variable("turns", turn));
    CHECK(must(world.read_feed(quick)).size() == 1);
  }
  CHECK(code_of(world.read_feed(slow)) == "feed_lost");
  must(load_memory(world, must(write_save(world))));
  must(world.open_feed());
  CHECK(code_of(world.read_feed(quick)) == "feed_lost");
}

TEST_CASE("a mirror kept from the feed alone stays in step") {
  WorldModel world = must(WorldModel::make(must(sample_story().options())));
  FeedCursor cursor = must(world.open_feed());
  RandomPlay play(11);
  std::map<Entity, std::vector<Entity>> contents;
  for (int step = 0; step < 1500; ++step) {
    if (step % 7 == 0) must(world.checkpoint());
    if (step % 31 == 0) (void)world.undo();
    if (step % 62 == 0) (void)world.redo();
    (void)play.next(world)(world);
    for (const Change& change : must(world.read_feed(cursor))) {
      if (change.kind == Change::Kind::created) contents[change.entity] = {};
      if (change.kind == Change::Kind::removed) contents.erase(change.entity);
      if (change.kind != Change::Kind::moved) continue;
      if (!change.from.is_null()) std::erase(contents.at(change.from.as_entity()), change.entity);
      if (change.to.is_null()) continue;
      std::vector<Entity>& siblings = contents.at(change.to.as_entity());
      siblings.insert(std::ranges::find(siblings, change.sibling), change.entity);
    }
  }
  REQUIRE(contents.size() == world.count());
  for (const auto& [entity, held] : contents) CHECK(world.contents(entity).to_vector() == held);
}

}  // namespace
}  // namespace diorama::test
