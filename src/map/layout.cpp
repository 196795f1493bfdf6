#include "core/labels.hpp"
#include "diorama/fiction/map.hpp"
#include "json/writer.hpp"
#include "stages.hpp"

namespace diorama {
namespace {

// A layout as values. JSON has no place for entities, so they can be left out.
class LayoutReport {
 public:
  LayoutReport(const WorldModel& world, bool with_entities)
      : world_(world), with_entities_(with_entities) {}

  [[nodiscard]] Value whole() const {
    const MapLayout layout = must(lay_out_map(world_));
    std::vector<Value> rooms;
    std::vector<Value> links;
    rooms.reserve(layout.rooms.size());
    links.reserve(layout.links.size());
    for (const MapRoom& each : layout.rooms) rooms.push_back(room(each));
    for (const MapLink& each : layout.links)
      links.push_back(link(each, layout.rooms[each.from.room].entity));
    return Value::map({{"columns", layout.columns},
                       {"rows", layout.rows},
                       {"box", Value::list({kMapBoxWidth, kMapBoxHeight})},
                       {"rooms", Value::list(std::move(rooms))},
                       {"links", Value::list(std::move(links))}});
  }

 private:
  [[nodiscard]] Value named(Entity entity, std::vector<Member> members = {}) const {
    if (!entity) return {};
    members.push_back({"name", label(world_, entity)});
    members.push_back({"key", world_.key(entity)});
    if (with_entities_) members.push_back({"entity", entity});
    return Value::map(std::move(members));
  }

  [[nodiscard]] Value room(const MapRoom& room) const {
    return named(room.entity, {{"column", room.column},
                               {"row", room.row},
                               {"region", named(room.region)},
                               {"dark", room.dark},
                               {"start", room.start}});
  }

  static Value end(const MapEnd& end) {
    return Value::map({{"room", end.room}, {"direction", end.direction}, {"blocked", end.blocked}});
  }

  [[nodiscard]] Value link(const MapLink& link, Entity room) const {
    // What the exit leads to, if that is in this world and is no room.
    const Entity stray = link.to || link.beyond.empty()
                             ? Entity{}
                             : must(way_from(world_, room, link.from.direction)).to;
    const auto rounded = [](double cells) { return std::round(cells * 100) / 100; };
    std::vector<Value> path;
    path.reserve(link.path.size());
    for (const MapPoint at : link.path) path.push_back(Value::list({rounded(at.x), rounded(at.y)}));
    const Value plain = Value::map({{"from", end(link.from)},
                                    {"to", link.to ? end(*link.to) : Value()},
                                    {"beyond", stray ? std::string() : link.beyond},
                                    {"stray", named(stray)},
                                    {"door", named(link.door)},
                                    {"locked", link.locked},
                                    {"path", Value::list(std::move(path))}});
    return link.rule.empty() ? plain : plain.with("rule", link.rule);
  }

  const WorldModel& world_;
  bool with_entities_;
};

}  // namespace

Result<MapLayout> lay_out_map(const WorldModel& world) {
  return guarded([&] {
    MapLayout layout = mapping::find_links(world);
    mapping::place_rooms(layout);
    mapping::route_links(layout);
    return layout;
  });
}

Result<Value> map_to_value(const WorldModel& world) {
  return guarded([&] { return LayoutReport(world, true).whole(); });
}

Result<std::string> map_to_json(const WorldModel& world) {
  return guarded([&] {
    JsonWriter out;
    out.value(LayoutReport(world, false).whole());
    return std::move(out).take();
  });
}

}  // namespace diorama
