#include <algorithm>
#include <array>

#include "diorama/persist.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "json/writer.hpp"
#include "keys.hpp"

namespace diorama::trizbort {
namespace {

bool has_flag(const Thing& thing, std::string_view any_of) {
  return thing.flags.find_first_of(any_of) != std::string::npos;
}

bool is_person(const Thing& thing) { return thing.is_actor || has_flag(thing, "mfp"); }

Value identity_of(const Thing& thing) {
  Value identity = Value::map();
  if (!thing.description.empty()) identity = identity.with("description", thing.description);
  if (has_flag(thing, "!")) identity = identity.with("proper", true);
  if (has_flag(thing, "2")) identity = identity.with("plural_named", true);
  const auto called = [&](const char* subject, const char* object) {
    return identity.with("pronouns", Value::map({{"subject", subject}, {"object", object}}));
  };
  if (has_flag(thing, "2")) return called("they", "them");
  if (has_flag(thing, "f")) return called("she", "her");
  if (has_flag(thing, "m")) return called("he", "him");
  return has_flag(thing, "p") ? called("it", "it") : identity;
}

// What a thing is as a holder, or empty. One that holds more than parts must be some kind.
std::string_view holder_trait(const Thing& thing, bool holds_things) {
  if (is_person(thing)) return "actor";
  if (has_flag(thing, "c")) return "container";
  if (has_flag(thing, "u")) return "supporter";
  return holds_things ? "container" : "";
}

// For each entry, whether something other than a part is directly inside it.
std::vector<bool> holders_among(const std::vector<Thing>& things) {
  std::vector<bool> holds(things.size());
  std::vector<std::size_t> around;
  for (std::size_t i = 0; i < things.size(); ++i) {
    around.resize(things[i].depth);
    if (!around.empty() && !has_flag(things[i], "h")) holds[around.back()] = true;
    around.push_back(i);
  }
  return holds;
}

class StoryWriter {
 public:
  explicit StoryWriter(Map& map) : map_(map), region_keys_(assign_keys(map)) {}

  std::string write() && {
    out_.begin_object();
    out_.line(1).key("diorama").integer(kSourceFormat);
    if (!map_.title.empty()) out_.line(1).key("title").string(map_.title);
    if (!map_.metadata.is_null()) out_.line(1).key("metadata").value(map_.metadata);
    if (needs_wide_ids()) out_.line(1).key("ids").string("wide");
    out_.line(1).key("player").string(kPlayerKey);
    out_.line(1).key("entities").begin_array();
    const Place* start = start_room();
    if (start == nullptr) write_player(2);
    for (const Place& room : map_.rooms) write_room(room, &room == start);
    for (const Line& line : map_.lines) {
      if (line.door && !line.door->key.empty()) write_door(*line.door);
    }
    for (const auto& [name, key] : region_keys_) write_bare(2, key, name, "object", "region");
    out_.line(1).end_array();
    out_.line(0).end_object();
    return std::move(out_).take() + '\n';
  }

 private:
  // Keys that look like IDs use up IDs too, so this counts all entities, and not those of a type.
  [[nodiscard]] bool needs_wide_ids() const {
    constexpr std::size_t kClassicIds = 1295;
    std::size_t entities = 1 + map_.rooms.size() + region_keys_.size();
    for (const Place& room : map_.rooms) entities += room.things.size();
    for (const Line& line : map_.lines) entities += line.door ? 1 : 0;
    return 2 * entities > kClassicIds;
  }

  const Place* start_room() {
    if (map_.rooms.empty()) {
      map_.remarks.push_back({0, "room", "the map has no rooms, so the player is nowhere"});
      return nullptr;
    }
    const Place* start = nullptr;
    for (const Place& room : map_.rooms) {
      if (!room.start) continue;
      if (start == nullptr) {
        start = &room;
        continue;
      }
      map_.remarks.push_back({room.offset, "room",
                              fmt::format("\"{}\" is marked as the start, but \"{}\" comes first",
                                          room.name, excerpt(start->name))});
    }
    return start != nullptr ? start : &map_.rooms.front();
  }

  void begin_entity(std::size_t depth, std::string_view key, std::string_view name,
                    std::string_view type) {
    out_.line(depth).begin_object();
    out_.key("key").string(key);
    out_.key("name").string(name);
    out_.key("type").string(type);
  }

  void write_bare(std::size_t depth, std::string_view key, std::string_view name,
                  std::string_view type, std::string_view trait) {
    begin_entity(depth, key, name, type);
    out_.key("traits").value(Value::map({{trait, Value::map()}}));
    out_.end_object();
  }

  void write_player(std::size_t depth) {
    write_bare(depth, kPlayerKey, "yourself", "actor", "actor");
  }

  void write_room(const Place& room, bool is_start) {
    begin_entity(2, room.key, room.name, "room");
    if (room.end) out_.key("tags").value(Value::list({"end"}));
    if (!room.subtitle.empty()) {
      out_.key("attributes").value(Value::map({{"subtitle", room.subtitle}}));
    }
    out_.line(3).key("traits").begin_object();
    if (!room.description.empty()) {
      out_.line(4).key("identity").value(Value::map({{"description", room.description}}));
    }
    out_.line(4).key("room").begin_object();
    if (room.dark) out_.key("dark").boolean(true);
    if (!room.region.empty()) out_.key("region").string(region_keys_.at(room.region));
    if (!room.exits.empty()) write_exits(room);
    out_.end_object();
    out_.end_object();
    if (is_start || !room.things.empty()) {
      out_.line(3).key("contents").begin_array();
      if (is_start) write_player(4);
      write_things(room);
      out_.end_array();
    }
    out_.end_object();
  }

  void write_exits(const Place& room) {
    out_.key("exits").begin_object();
    for (const Exit& exit : room.exits) {
      out_.line(5).key(exit.direction).begin_object();
      out_.key("to").string(map_.rooms[exit.to].key);
      if (const auto& door = map_.lines[exit.line].door) out_.key("door").string(door->key);
      out_.end_object();
    }
    out_.end_object();
  }

  void write_door(const LineDoor& door) {
    Value traits = Value::map({{"door", Value::map()}});
    const auto add = [&](const char* trait, const char* field, const Value& value) {
      traits = traits.with(trait, Value::map({{field, value}}));
    };
    if (!door.description.empty()) add("identity", "description", door.description);
    if (door.openable || door.locked) add("openable", "open", door.open);
    if (door.lockable || door.locked) add("lockable", "locked", door.locked);
    begin_entity(2, door.key, door.name, "door");
    out_.line(3).key("traits").value(traits);
    out_.end_object();
  }

  void write_things(const Place& room) {
    const std::vector<bool> holds = holders_among(room.things);
    std::vector<const Thing*> around;
    for (std::size_t i = 0; i < room.things.size(); ++i) {
      const Thing& thing = room.things[i];
      begin_thing(room, thing, around.empty() ? nullptr : around.back(), holds[i]);
      const std::size_t next_depth = i + 1 < room.things.size() ? room.things[i + 1].depth : 0;
      if (next_depth > thing.depth) {
        out_.key("contents").begin_array();
        around.push_back(&thing);
        continue;
      }
      out_.end_object();
      for (; around.size() > next_depth; around.pop_back()) {
        out_.end_array();
        out_.end_object();
      }
    }
  }

  void begin_thing(const Place& room, const Thing& thing, const Thing* parent, bool holds_things) {
    const std::string_view holder = holder_trait(thing, holds_things);
    const bool worn = parent != nullptr && is_person(*parent);
    Value traits = Value::map();
    if (const Value identity = identity_of(thing); !identity.members().empty())
      traits = traits.with("identity", identity);
    if (!holder.empty()) traits = traits.with(holder, Value::map());
    if (has_flag(thing, "s")) traits = traits.with("scenery", Value::map());
    if (has_flag(thing, "h") && parent != nullptr) traits = traits.with("part", Value::map());
    if (has_flag(thing, "w")) traits = traits.with("wearable", Value::map({{"worn", worn}}));
    const std::string_view plain = has_flag(thing, "s") ? "scenery" : "item";
    begin_entity(4 + thing.depth, thing.key, thing.name, holder.empty() ? plain : holder);
    write_tags(thing);
    if (!traits.members().empty()) out_.key("traits").value(traits);
    check_flags(room, thing, parent);
  }

  void write_tags(const Thing& thing) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kTags{
        {{"f", "female"},
         {"m", "male"},
         {"p", "neuter"},
         {"2", "plural"},
         {"!", "proper"},
         {"1", "singular"}}};
    std::vector<Value> tags;
    for (const auto& [flag, tag] : kTags) {
      if (has_flag(thing, flag)) tags.emplace_back(tag);
    }
    if (!tags.empty()) out_.key("tags").value(Value::list(std::move(tags)));
  }

  void check_flags(const Place& room, const Thing& thing, const Thing* parent) {
    const auto remark = [&](std::string_view problem) {
      map_.remarks.push_back(
          {room.offset, "object",
           fmt::format("\"{}\" in \"{}\" {}", thing.name, excerpt(room.name), problem)});
    };
    if (thing.flags.find_first_not_of("mfpcuswh12! ") != std::string::npos) {
      remark(fmt::format("has flags that mean nothing among [{}]", thing.flags));
    }
    if (!is_person(thing) && has_flag(thing, "c") && has_flag(thing, "u")) {
      remark("is a container, so cannot be a supporter too");
    }
    if (has_flag(thing, "h") && parent == nullptr)
      remark("is under nothing that it could be part of");
    if (has_flag(thing, "w") && (parent == nullptr || !is_person(*parent))) {
      remark("is not under a person, so is not worn");
    }
  }

  Map& map_;
  std::map<std::string, std::string> region_keys_;
  JsonWriter out_{JsonWriter::Style::spaced};
};

}  // namespace

std::string write_story(Map& map) { return StoryWriter(map).write(); }

}  // namespace diorama::trizbort
