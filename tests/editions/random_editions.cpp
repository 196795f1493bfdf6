#include "random_editions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "diorama/fiction/traits.hpp"
#include "diorama/loader.hpp"
#include "diorama/open.hpp"

namespace diorama::test {

RandomEditions::RandomEditions(unsigned seed, std::size_t keyed) : random_(seed), keyed_(keyed) {
  things_.push_back({++last_number_, "actor", "you", "you"});
  for (std::size_t i = 4 + below(8); i > 0; --i) add("room", below(5) == 0 ? "Maze" : fresh_word());
  for (std::size_t i = 2 + below(3); i > 0; --i)
    add("container", below(3) == 0 ? "box" : fresh_word());
  for (std::size_t i = 6 + below(12); i > 0; --i)
    add("item", below(4) == 0 ? "coin" : fresh_word());
  things_.front().holder = any("room").number;
}

// Of few letters, so that some names are one typo apart.
std::string RandomEditions::fresh_word() {
  std::string word;
  for (const std::string_view letters : {"bcgmr", "aou", "lnr", "dkt", "aeiou"})
    word += letters[below(letters.size())];
  return word;
}

RandomEditions::Thing& RandomEditions::any(std::string_view type) {
  for (;;) {
    Thing& thing = things_[below(things_.size())];
    if (thing.number != kPlayer && (type.empty() || thing.type == type)) return thing;
  }
}

RandomEditions::Thing& RandomEditions::add(const std::string& type, std::string name) {
  Thing thing{++last_number_, type, std::move(name)};
  if (below(100) < keyed_) thing.key = fmt::format("k{}", thing.number);
  if (below(5) != 0) thing.description = fmt::format("Text {}.", random_());
  if (type != "room") thing.holder = type == "item" ? any_holder() : any("room").number;
  const int neighbour = type == "room" && things_.size() > 1 ? any("room").number : 0;
  const auto position = static_cast<std::ptrdiff_t>(1 + below(things_.size()));
  Thing& added = *things_.insert(things_.begin() + position, thing);
  if (neighbour != 0) join(added.number, neighbour);
  return added;
}

void RandomEditions::join(int from, int to) {
  constexpr std::array kWays{"north", "south", "east", "west", "up", "down"};
  const std::size_t way = below(kWays.size());
  std::ranges::find(things_, from, &Thing::number)->exits[kWays.at(way)] = to;
  std::ranges::find(things_, to, &Thing::number)->exits[kWays.at(way ^ 1U)] = from;
}

// What it held goes to another room. The last of a type stays.
void RandomEditions::remove(int number) {
  if (std::ranges::count(things_, find(number)->type, &Thing::type) == 1) return;
  std::erase_if(things_, [&](const Thing& thing) { return thing.number == number; });
  for (Thing& thing : things_) {
    if (thing.holder == number) thing.holder = any("room").number;
    std::erase_if(thing.exits, [&](const auto& exit) { return exit.second == number; });
  }
}

void RandomEditions::edit() {
  Thing& thing = any();
  const std::string type = thing.type;
  const auto reword = [&] { thing.description = fmt::format("Text {}.", random_()); };
  const auto move = [&] {
    if (type != "room") thing.holder = type == "item" ? any_holder() : any("room").number;
  };
  const std::vector<std::function<void()>> edits{
      reword,
      reword,
      move,
      [&] { thing.name = fresh_word(); },
      [&] { thing.name.back() = 'y'; },
      [&] { thing.name = "old " + thing.name, reword(); },
      [&] { thing.name = fresh_word(), move(); },
      [&] { std::swap(thing.name, any(type).name); },
      [&] { add(type, std::exchange(thing.name, fresh_word())); },
      [&] { add(type, fresh_word()); },
      [&] { add(type, thing.name); },
      [&] { remove(thing.number); },
      [&] { remove(thing.number), add(type, fresh_word()); },
      [&] { std::swap(thing, any(type)); },
      [&] {
        const int from = any("room").number;
        join(from, any("room").number);
      },
      [&] {
        if (!thing.exits.empty()) thing.exits.erase(thing.exits.begin());
      },
      [&] {
        const std::string key = fmt::format("k{}", ++last_number_);
        if (!thing.key.empty()) renamed_keys_[thing.key] = key;
        thing.key = key;
      },
  };
  edits[below(edits.size())]();
}

const RandomEditions::Thing* RandomEditions::find(int number) const {
  const auto found = std::ranges::find(things_, number, &Thing::number);
  return found != things_.end() ? &*found : nullptr;
}

// By calls, since a source cannot refer to one of several keyless namesakes.
WorldModel RandomEditions::open(std::map<Entity, int>& numbers) const {
  WorldModel world = must(new_world());
  std::map<int, Entity> entities{{0, {}}};
  for (const Thing& thing : things_) {
    const Entity entity =
        must(world.create({.name = thing.name, .type = thing.type, .key = thing.key}));
    must(world.attach(entity, Identity{.description = thing.description}));
    if (thing.holder == 0) must(world.attach(entity, "room"));
    entities[thing.number] = entity;
    numbers[entity] = thing.number;
  }
  for (const Thing& thing : things_) {
    const Entity entity = entities.at(thing.number);
    must(world.move(entity, entities.at(thing.holder)));
    for (const auto& [way, to] : thing.exits)
      must(world.set(entity, "room", "exits/" + way, Value::map({{"to", entities.at(to)}})));
  }
  Value keys = Value::map();
  for (const auto& [old, key] : renamed_keys_) keys = keys.with(old, key);
  must(world.set_story(
      {.id = "s", .declarations = Value::map({{"renamed", Value::map({{"keys", keys}})}})}));
  must(world.set_player(entities.at(kPlayer)));
  must(Loader(world).mark_opened());
  return world;
}

}  // namespace diorama::test
