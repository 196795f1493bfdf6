#include <set>
#include <unordered_map>

#include "core/labels.hpp"
#include "diorama/fiction/traits.hpp"
#include "fiction/predicates.hpp"
#include "fiction/rule_ways.hpp"
#include "stages.hpp"

namespace diorama::mapping {
namespace {

class LinkFinder {
 public:
  explicit LinkFinder(const WorldModel& world) : world_(world) {}

  MapLayout take() && {
    const Trait trait = world_.registry().resolve(trait_of<Room>);
    if (!trait) return {};
    const Entity start = room_of(world_, world_.player());
    for (const Entity room : must(world_.query({.with = {trait}}))) {
      index_.emplace(room, layout_.rooms.size());
      layout_.rooms.push_back({.entity = room,
                               .region = world_.peek(room, &Room::region).as_entity(),
                               .dark = world_.peek(room, &Room::dark).as_bool(),
                               .start = room == start});
    }
    for (std::size_t room = 0; room < layout_.rooms.size(); ++room) add_exits(room);
    add_rule_ways();
    pair_exits(true);
    pair_exits(false);
    std::erase_if(layout_.links, is_absorbed);
    return std::move(layout_);
  }

 private:
  static bool is_absorbed(const MapLink& link) {
    return link.from.direction.empty() && link.rule.empty();
  }
  static bool is_single(const MapLink& link) {
    return !link.from.direction.empty() && link.to && link.to->direction.empty();
  }

  void add_exits(std::size_t room) {
    const Entity entity = layout_.rooms[room].entity;
    const Value& exits = world_.peek(entity, &Room::exits);
    for (const Member& exit : exits.members()) add_exit(room, exit.name());
    for (const Member& blocked : world_.peek(entity, &Room::blocked).members()) {
      if (exits.find(blocked.name()) == nullptr) add_exit(room, blocked.name());
    }
  }

  void add_exit(std::size_t room, std::string_view direction) {
    const Way way = must(way_from(world_, layout_.rooms[room].entity, direction));
    MapLink link{.from = {room, std::string(direction), way.blocked.has_value()},
                 .door = way.door,
                 .locked = fiction::is_locked(world_, way.door)};
    if (const auto to = index_.find(way.to); to != index_.end()) {
      link.to = MapEnd{.room = to->second};
      between_[ends(room, to->second)].push_back(layout_.links.size());
    } else {
      link.beyond = way.to ? label(world_, way.to) : std::string(way.proto);
    }
    layout_.links.push_back(std::move(link));
  }

  // A way is drawn once: as an exit if it is one, and else for the first rule that makes it.
  void add_rule_ways() {
    std::set<std::pair<std::uint64_t, std::string>> drawn;
    for (const fiction::RuleWay& way : fiction::rule_ways(world_)) {
      const auto from = index_.find(way.from);
      const auto to = index_.find(way.to);
      if (from == index_.end() || to == index_.end()) continue;
      const bool is_needless = way.direction.empty()
                                   ? way.from == way.to
                                   : must(way_from(world_, way.from, way.direction)).to == way.to;
      const std::uint64_t pair = ends(from->second, to->second);
      if (is_needless || !drawn.emplace(pair, way.direction).second) continue;
      between_[pair].push_back(layout_.links.size());
      layout_.links.push_back({.from = {from->second, way.direction},
                               .to = MapEnd{.room = to->second},
                               .door = way.door,
                               .locked = fiction::is_locked(world_, way.door),
                               .rule = std::string(way.rule->name.as_string())});
    }
  }

  // Makes one link of an exit and one that leads back through the same door, by the same rule if
  // any. Two exits from a room to itself are the two ends of a loop.
  void pair_exits(bool opposites_only) {
    for (MapLink& link : layout_.links) {
      if (!is_single(link)) continue;
      const std::string_view opposite = must(opposite_direction(link.from.direction));
      for (const std::size_t index : between_[ends(link.to->room, link.from.room)]) {
        MapLink& back = layout_.links[index];
        if (&back == &link || !is_single(back) || back.door != link.door || back.rule != link.rule)
          continue;
        if (opposites_only && back.from.direction != opposite) continue;
        link.to = std::exchange(back, {}).from;
        break;
      }
    }
  }

  [[nodiscard]] std::uint64_t ends(std::size_t from, std::size_t to) const {
    return std::uint64_t{from} * layout_.rooms.size() + to;
  }

  const WorldModel& world_;
  MapLayout layout_;
  std::unordered_map<Entity, std::size_t> index_;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> between_;
};

}  // namespace

MapLayout find_links(const WorldModel& world) { return LinkFinder(world).take(); }

}  // namespace diorama::mapping
