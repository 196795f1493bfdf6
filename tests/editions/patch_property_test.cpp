#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "manor.hpp"
#include "random_editions.hpp"

namespace diorama::test {
namespace {

using Thing = RandomEditions::Thing;

/// A random game of one edition. Each entity that it touches and keeps is marked with its number.
struct MarkedGame {
  MarkedGame(const RandomEditions& story, unsigned seed) {
    std::map<Entity, int> numbers;
    WorldModel world = story.open(numbers);
    std::mt19937 random(seed);
    const auto touch = [&] {
      const std::vector<Entity> all = must(world.entities());
      const Entity entity = all[random() % all.size()];
      must(world.set_attribute(entity, "number", numbers.at(entity)));
      touched.insert(numbers.at(entity));
      return entity;
    };
    for (std::size_t steps = 1 + random() % 12; steps > 0; --steps) {
      const Entity entity = touch();
      if (world.type(entity) == "room") continue;
      if (world.type(entity) != "item" || world.first_content(entity) || random() % 4 != 0) {
        (void)world.move(entity, touch());
        continue;
      }
      must(world.remove(entity));
      removed.insert(numbers.at(entity));
    }
    saved = must(write_progress(world));
  }

  std::set<int> touched;
  std::set<int> removed;
  std::string saved;
};

// All that the edition shows of it, but for its place.
std::string looks_of(const RandomEditions& story, const Thing& thing) {
  std::string text = fmt::format("{} {} {}", thing.type, thing.name, thing.description);
  for (const auto& [way, to] : thing.exits) text += ' ' + way + story.find(to)->name;
  return text;
}

// Whether the two editions could just as well have come from edits that made `old` into `other`.
bool cannot_be_told(const RandomEditions& before, const Thing& old, const RandomEditions& after,
                    const Thing& other) {
  if (!old.key.empty() && after.find(old.number) != nullptr) return false;
  if (looks_of(before, old) == looks_of(after, other)) return true;
  // It was one of identical twins.
  const Thing* twin = before.find(other.number);
  if (twin != nullptr && looks_of(before, *twin) == looks_of(before, old)) return true;
  // The other has its name and its place, and its description is nowhere: it looks reworded.
  const Thing* now = after.find(old.number);
  const bool traceless =
      now == nullptr || old.description.empty() || now->description != old.description;
  const bool in_place =
      other.holder == old.holder || before.find(old.holder)->name == after.find(other.holder)->name;
  return other.name == old.name && in_place && traceless;
}

struct Tally {
  int touched = 0;
  int surviving = 0;
  int right = 0;
  int right_without_note = 0;
  int undecidable = 0;
};

void check_restore(const RandomEditions& before, const MarkedGame& game,
                   const RandomEditions& after, Tally& tally) {
  std::map<Entity, int> numbers;
  WorldModel world = after.open(numbers);
  const RestoreReport report = must(restore_memory(world, game.saved));
  must(world.verify());
  std::map<std::int64_t, int> matches;
  std::set<int> vanished;
  for (const auto& [entity, number] : numbers) {
    if (world.exists(entity)) {
      matches[world.attribute(entity, "number").as_int()] = number;
    } else {
      vanished.insert(number);
    }
  }
  for (const int number : game.touched) {
    const Thing& old = *before.find(number);
    const bool survives = after.find(number) != nullptr;
    int match = matches[number];
    if (game.removed.contains(number)) {
      const auto instead = std::ranges::find_if(vanished, [&](int other) {
        return !game.removed.contains(other) && after.find(other)->name == old.name;
      });
      match = instead != vanished.end() ? *instead : 0;
      if (vanished.contains(number)) match = number;
    }
    const auto names_it = [&](const RestoreNote& note) {
      return note.message.find(old.name) != std::string::npos;
    };
    const auto is_it = [&](const EntityMatch& unsure) {
      return unsure.name == old.name && unsure.key == old.key &&
             unsure.place == (old.holder != 0 ? before.find(old.holder)->name : "");
    };
    const bool noted =
        std::ranges::any_of(report.unsure, is_it) && std::ranges::any_of(report.notes, names_it);
    ++tally.touched;
    tally.surviving += survives ? 1 : 0;
    tally.right += match == number ? 1 : 0;
    tally.right_without_note += match == number && !noted ? 1 : 0;
    if (noted || match == (survives ? number : 0)) continue;
    const bool excused = match != 0 && cannot_be_told(before, old, after, *after.find(match));
    tally.undecidable += excused ? 1 : 0;
    if (excused) continue;
    FAIL_CHECK(looks_of(before, old)
               << " is silently " << (match != 0 ? looks_of(after, *after.find(match)) : "lost")
               << ", not " << (survives ? looks_of(after, *after.find(number)) : "lost"));
  }
}

}  // namespace

TEST_CASE("through any chain of edits, what play touched is matched rightly or named in a note") {
  const std::size_t keyed = GENERATE(0U, 40U, 100U);
  Tally tally;
  // In the first, two rooms swap their names.
  std::vector<unsigned> seeds{3022};
  for (unsigned seed = 0; seed < 200; ++seed) seeds.push_back(seed);
  for (const unsigned seed : seeds) {
    RandomEditions story(seed, keyed);
    for (unsigned edits = seed % 3; edits > 0; --edits) story.edit();
    const RandomEditions played = story;
    const MarkedGame game(played, seed);
    for (int edition = 1; edition <= 4; ++edition) {
      for (int edits = 0; edits < 3; ++edits) story.edit();
      INFO(keyed << "% keyed, seed " << seed << ", edition " << edition);
      check_restore(played, game, story, tally);
    }
  }
  // A matcher that doubts everything, or an excuse that covers everything, must not pass.
  INFO(fmt::format("{}% keyed: {} touched, {} survive, {} right, {} without a note, {} undecidable",
                   keyed, tally.touched, tally.surviving, tally.right, tally.right_without_note,
                   tally.undecidable));
  CHECK(tally.right * 100 > tally.surviving * 90);
  CHECK(tally.right_without_note * 100 > tally.surviving * 80);
  CHECK(tally.undecidable * 100 < tally.touched);
  if (keyed == 100) CHECK(tally.right == tally.surviving);
}

}  // namespace diorama::test
