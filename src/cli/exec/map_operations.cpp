#include <algorithm>
#include <array>

#include "diorama/fiction/map.hpp"
#include "exec/request.hpp"

namespace diorama::exec {
namespace {

Entity entity_option(const Request& r, Json option) {
  return option.is_null() ? Entity{} : must(r.world.find(option.string()));
}

Doors doors_option(Json option) {
  constexpr std::array<std::string_view, 4> kNames{"any", "open", "unlocked", "with_keys"};
  if (option.is_null()) return Doors::any;
  const auto found = std::ranges::find(kNames, option.string());
  if (found == kNames.end()) option.reject("\"doors\" is any, open, unlocked or with_keys");
  return static_cast<Doors>(found - kNames.begin());
}

void find_route(const Request& r) {
  const Entity from = r.entity(0);
  const Entity to = r.entity(1);
  const Json given = r.json(2);
  if (!given.is_null()) given.allow_only({"doors", "actor", "avoid_blocked"});
  const RouteOptions options{doors_option(given["doors"]), entity_option(r, given["actor"]),
                             given["avoid_blocked"].flag()};
  const std::vector<Entity> rooms = must(route(r.world, from, to, options));
  if (!rooms.empty()) r.reply(rooms);
}

void connect_rooms(const Request& r) {
  const Entity from = r.entity(0);
  const Entity to = r.entity(2);
  const Json given = r.json(3);
  if (!given.is_null()) given.allow_only({"door", "one_way", "back"});
  const ConnectOptions options{entity_option(r, given["door"]), given["one_way"].flag(),
                               given["back"].text()};
  must(connect(r.world, from, r.text(1), to, options));
}

void show_way(const Request& r) {
  const Way way = must(way_from(r.world, r.entity(0), r.text(1)));
  r.out.begin_object();
  r.out.key("to");
  r.reply(way.to);
  r.out.key("door");
  r.reply(way.door);
  r.out.key("proto").value(way.proto.empty() ? Value() : way.proto);
  r.out.key("blocked").value(way.blocked ? *way.blocked : Value());
  r.out.end_object();
}

void test_region(const Request& r) {
  const Entity entity = r.entity(0);
  r.out.boolean(is_in_region(r.world, entity, r.entity(1)));
}

constexpr std::array kMapOperations{
    Operation{"room", "E", [](const Request& r) { r.reply(room_of(r.world, r.entity(0))); }},
    Operation{"route", "FROM TO [OPTIONS]", find_route},
    Operation{"connect", "FROM DIRECTION TO [OPTIONS]", connect_rooms},
    Operation{"disconnect", "ROOM DIRECTION",
              [](const Request& r) { must(disconnect(r.world, r.entity(0), r.text(1))); }},
    Operation{
        "block", "ROOM DIRECTION MESSAGE",
        [](const Request& r) { must(block_exit(r.world, r.entity(0), r.text(1), r.text(2))); }},
    Operation{"unblock", "ROOM DIRECTION",
              [](const Request& r) { must(unblock_exit(r.world, r.entity(0), r.text(1))); }},
    Operation{"way", "ROOM DIRECTION", show_way},
    Operation{"door_rooms", "DOOR",
              [](const Request& r) { r.reply(must(door_rooms(r.world, r.entity(0)))); }},
    Operation{"in_region", "E REGION", test_region},
    Operation{"region_rooms", "REGION",
              [](const Request& r) { r.reply(must(region_rooms(r.world, r.entity(0)))); }},
};

}  // namespace

std::span<const Operation> map_operations() { return kMapOperations; }

}  // namespace diorama::exec
