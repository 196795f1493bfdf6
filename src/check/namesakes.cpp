#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "check/wording.hpp"
#include "diorama/fiction/survey.hpp"
#include "diorama/fiction/traits.hpp"
#include "fail.hpp"
#include "fiction/predicates.hpp"
#include "warnings.hpp"
#include "words.hpp"

// Things that a player, or a new edition, cannot tell apart.

namespace diorama::checking {
namespace {

// Keeps at most two entities of a group, which differ. That is enough to find one that differs from
// any other entity.
class Specimens {
 public:
  void add(const WorldModel& world, Entity thing) {
    if (!first_) {
      first_ = thing;
    } else if (!second_ && !are_identical(world, first_, thing)) {
      second_ = thing;
    }
  }
  [[nodiscard]] Entity unlike(const WorldModel& world, Entity thing) const {
    return are_identical(world, first_, thing) ? second_ : first_;
  }

 private:
  Entity first_;
  Entity second_;
};

// All that decides how well a phrase fits a thing: its whole name, its words, and its nouns.
using Vocabulary =
    std::tuple<std::vector<std::string>, std::set<std::string>, std::set<std::string>>;

Vocabulary vocabulary_of(const WorldModel& world, Entity thing) {
  std::set<std::string> words;
  std::set<std::string> nouns;
  const auto learn = [&](std::string_view text, bool ends_in_noun) {
    const std::vector<std::string> more = split_words(text);
    words.insert(more.begin(), more.end());
    if (ends_in_noun && !more.empty()) nouns.insert(more.back());
  };
  fiction::for_each_wording(world, thing, learn);
  return {split_words(world.name(thing)), std::move(words), std::move(nouns)};
}

// Where a thing can be met.
struct Whereabouts {
  std::vector<Entity> rooms;
  /// It, or something that holds it, can be carried to any other room.
  bool travels = false;
};

std::unordered_map<Entity, Whereabouts> whereabouts_of_all(const Warnings& warnings) {
  const WorldModel& world = warnings.world;
  std::unordered_map<Entity, Whereabouts> all;
  for (const Entity entity : warnings.entities) {
    for (const Member& exit : world.peek(entity, &Room::exits).members()) {
      if (const Entity door = exit.value["door"].as_entity()) all[door].rooms.push_back(entity);
    }
    for (const Value& room : world.peek(entity, &Backdrop::rooms).items()) {
      all[entity].rooms.push_back(room.as_entity());
    }
  }
  for (const Entity root : warnings.entities) {
    if (world.location(root)) continue;
    for (const Entity thing : must(world.descendants(root))) {
      const Entity holder = world.location(thing);
      const Whereabouts around = world.has<Room>(holder) ? Whereabouts{{holder}} : all[holder];
      Whereabouts& own = all[thing];
      if (own.rooms.empty()) own.rooms = around.rooms;
      own.travels = around.travels || fiction::is_takeable(world, thing) || thing == world.player();
    }
  }
  return all;
}

// The things that answer to the same words.
class Lookalikes {
 public:
  /// Adds `thing`, and gives an earlier one that differs from it and may be beside it, or none.
  Entity meet(const WorldModel& world, Entity thing, const Whereabouts& where) {
    Entity other = (where.travels ? all_ : travelling_).unlike(world, thing);
    for (const Entity room : where.rooms) {
      if (!other) other = by_room_[room].unlike(world, thing);
    }
    all_.add(world, thing);
    if (where.travels) travelling_.add(world, thing);
    for (const Entity room : where.rooms) by_room_[room].add(world, thing);
    return other;
  }

 private:
  Specimens all_;
  Specimens travelling_;
  std::map<Entity, Specimens> by_room_;
};

class LookalikeGroups {
 public:
  Lookalikes& of(const WorldModel& world, Entity thing) {
    wording_.clear();
    fiction::for_each_wording(world, thing, [&](std::string_view text, bool ends_in_noun) {
      wording_.emplace_back(text, ends_in_noun);
    });
    Lookalikes*& group = by_wording_[wording_];
    if (group == nullptr) group = &by_vocabulary_[vocabulary_of(world, thing)];
    return *group;
  }

 private:
  using Wording = std::vector<std::pair<std::string_view, bool>>;

  std::map<Vocabulary, Lookalikes> by_vocabulary_;
  /// The instances of a prototype are mostly worded alike, and need not each be split into words.
  std::map<Wording, Lookalikes*> by_wording_;
  Wording wording_;
};

}  // namespace

void warn_of_lookalikes(Warnings& warnings) {
  constexpr std::string_view kCode = "indistinguishable";
  const WorldModel& world = warnings.world;
  std::unordered_map<Entity, Whereabouts> whereabouts = whereabouts_of_all(warnings);
  LookalikeGroups groups;
  for (const Entity thing : warnings.entities) {
    Whereabouts& where = whereabouts[thing];
    if (where.rooms.empty() || world.has<Room>(thing) || !has_name(world, thing) ||
        warnings.silenced(thing, kCode) || warnings.in_doubt<Identity>(thing)) {
      continue;
    }
    // A door may be named by two exits of one room, and must not meet itself there.
    where.rooms.erase(std::unique(where.rooms.begin(), where.rooms.end()), where.rooms.end());
    const Entity other = groups.of(world, thing).meet(world, thing, where);
    if (!other) continue;
    warnings.warn(thing, kCode,
                  fmt::format("no noun phrase tells it from the other {}, in {}",
                              label(world, other), label(world, whereabouts[other].rooms.front())),
                  "give each of them a name or an adjective of its own");
  }
}

void warn_of_keyless_twins(Warnings& warnings,
                           std::span<const formats::SourceNotes::Mention> stated) {
  constexpr std::string_view kCode = "unmatchable";
  const WorldModel& world = warnings.world;
  std::map<std::tuple<Entity, std::string_view, std::string>, Specimens> groups;
  for (const auto& [object, entity] : stated) {
    if (!world.exists(entity)) continue;
    const Prototype* prototype = world.prototype(entity);
    if (object["key"].is(JsonKind::string) && !object["key"].string().empty()) continue;
    if (entity == world.player() || (prototype != nullptr && prototype->single_instance) ||
        warnings.silenced(entity, kCode) || warnings.in_doubt<Identity>(entity)) {
      continue;
    }
    Specimens& twins =
        groups[{world.location(entity), world.type(entity), fold(label(world, entity))}];
    // Nameless things are never identical, as their IDs stand for their names.
    if (has_name(world, entity) && twins.unlike(world, entity)) {
      warnings.warn(
          entity, kCode,
          "it has no key, and nor has a different entity of its name in the same place, so "
          "a new edition could take the one for the other in a saved game",
          "give it a \"key\"");
    }
    twins.add(world, entity);
  }
}

}  // namespace diorama::checking
