#include <algorithm>

#include "diorama/fiction/traits.hpp"
#include "diorama/text.hpp"
#include "migration.hpp"

namespace diorama::sharpee {
namespace {

class ExitMapper {
 public:
  explicit ExitMapper(Migration& migration)
      : migration_(migration),
        directions_(*migration.world.registry()
                         .info(must(migration.world.registry().field(Room::trait, "exits")))
                         ->schema) {
    for (const Thing& thing : migration.things) things_.emplace(thing.entity, &thing);
  }

  void map(const Thing& room, Value& fields) const {
    must(migration_.world.attach(room.entity, Room::trait));
    map_by_direction(room, fields, "exits", "exits",
                     [&](const Value& exit) { return split_exit(room, exit); });
    map_by_direction(room, fields, "blockedExits", "blocked", [](const Value& message) {
      return message.kind() == Value::Kind::string ? Split{message, {}} : Split{{}, message};
    });
  }

 private:
  /// What the pack can hold of an entry, and what it cannot. Either may be null.
  struct Split {
    Value mapped;
    Value kept;
  };

  template <class Splitter>
  void map_by_direction(const Thing& room, Value& fields, std::string_view theirs,
                        std::string_view ours, Splitter&& split) const {
    const Value entries = fields[theirs];
    if (entries.kind() != Value::Kind::map) {
      if (entries.is_null()) return;
      migration_.repaired("{}: room.{} is not a map of directions; it is kept in sharpee.room.",
                          migration_.describe(room), theirs);
      return;
    }
    std::vector<Member> mapped;
    std::vector<Member> kept;
    for (const Member& entry : entries.members()) {
      const Split parts = split(entry.value);
      if (!parts.kept.is_null()) kept.push_back({entry.key, parts.kept});
      if (!parts.mapped.is_null()) {
        mapped.push_back({entry.key, parts.mapped});
      } else if (!parts.kept.is_null()) {
        migration_.repaired("{}: \"{}\" of room.{} cannot be used; it is kept in sharpee.room.",
                            migration_.describe(room), entry.name(), theirs);
      }
    }
    must(migration_.world.set(room.entity, Room::trait, ours,
                              with_distinct_directions(room, theirs, std::move(mapped))));
    fields = kept.empty() ? fields.without(theirs) : fields.with(theirs, Value::map(kept));
  }

  [[nodiscard]] Split split_exit(const Thing& room, const Value& exit) const {
    if (exit.as_entity()) return {Value::map({{"to", exit}}), {}};
    const Entity via = exit["via"].as_entity();
    const Value* destination = exit.find("destination");
    const Entity to = destination != nullptr ? destination->as_entity() : far_side(room, via);
    if (!to) return {{}, exit};
    Value rest = exit.without("destination");
    if (via || exit["via"].is_null()) rest = rest.without("via");
    return {Value::map({{"to", to}, {"door", via}}), rest.members().empty() ? Value() : rest};
  }

  // Where a door or an `exit` entity leads from this room, or none.
  [[nodiscard]] Entity far_side(const Thing& room, Entity via) const {
    if (!via) return {};
    const TraitMap& traits = things_.at(via)->traits;
    const auto across = [&](std::string_view trait, std::string_view one, std::string_view other) {
      const auto found = traits.find(trait);
      if (found == traits.end()) return Entity();
      const Entity first = found->second[one].as_entity();
      const Entity second = found->second[other].as_entity();
      if (first == room.entity) return second;
      return second == room.entity ? first : Entity();
    };
    const Entity through_door = across("door", "room1", "room2");
    return through_door ? through_door : across("exit", "from", "to");
  }

  // Of two keys that mean one direction, the full word has it, and the other gets a number.
  [[nodiscard]] Value with_distinct_directions(const Thing& room, std::string_view field,
                                               std::vector<Member> entries) const {
    std::stable_partition(entries.begin(), entries.end(), [&](const Member& entry) {
      return directions_.stored_key(entry.name()) == fold(entry.name());
    });
    std::map<std::string, std::size_t> uses;
    std::vector<Member*> displaced;
    for (Member& entry : entries) {
      if (!uses.try_emplace(directions_.stored_key(entry.name()), 1).second)
        displaced.push_back(&entry);
    }
    for (Member* entry : displaced) {
      const std::string direction = directions_.stored_key(entry->name());
      std::string spare;
      do {
        spare = fmt::format("{}-{}", direction, ++uses[direction]);
      } while (!uses.try_emplace(spare, 1).second);
      migration_.repaired("{}: two keys of room.{} mean \"{}\"; \"{}\" is now \"{}\".",
                          migration_.describe(room), field, direction, entry->name(), spare);
      entry->key = spare;
    }
    return Value::map(std::move(entries));
  }

  Migration& migration_;
  const FieldSchema& directions_;
  std::unordered_map<Entity, const Thing*> things_;
};

}  // namespace

void map_exits(Migration& migration) {
  const ExitMapper mapper(migration);
  for (Thing& thing : migration.things) {
    const auto room = thing.traits.find("room");
    if (room != thing.traits.end()) blame(thing.json, [&] { mapper.map(thing, room->second); });
  }
}

}  // namespace diorama::sharpee
