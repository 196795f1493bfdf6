#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "diorama/pack.hpp"
#include "diorama/view.hpp"

// Views of the pack's traits. The schemas, which `fiction_pack` gives, explain each field.

namespace diorama {

/// The pack, to install in a world. Throws `std::bad_alloc` if memory runs out.
[[nodiscard]] Pack fiction_pack();

// Places

/// One way out of a room. It has `to`, or else `proto`.
struct RoomExit {
  Entity to{};
  Entity door{};
  /// Null, or the ref of a room's prototype, whose instance may be in another zone.
  Value proto{};

  static constexpr auto fields() {
    return std::tuple{view("to", &RoomExit::to), view("door", &RoomExit::door),
                      view("proto", &RoomExit::proto)};
  }
};

struct Room {
  static constexpr std::string_view trait = "fiction:room";
  bool dark = false;
  /// By direction.
  std::map<std::string, RoomExit> exits{};
  /// Why one cannot go that way, by direction. It holds whether or not there is an exit.
  std::map<std::string, std::string> blocked{};
  bool visited = false;
  Entity region{};

  static constexpr auto fields() {
    return std::tuple{view("dark", &Room::dark), view("exits", &Room::exits),
                      view("blocked", &Room::blocked), view("visited", &Room::visited),
                      view("region", &Room::region)};
  }
};

struct Region {
  static constexpr std::string_view trait = "fiction:region";
  Entity parent{};

  static constexpr auto fields() { return std::tuple{view("parent", &Region::parent)}; }
};

struct Door {
  static constexpr std::string_view trait = "fiction:door";
};

struct Backdrop {
  static constexpr std::string_view trait = "fiction:backdrop";
  std::vector<Entity> rooms{};

  static constexpr auto fields() { return std::tuple{view("rooms", &Backdrop::rooms)}; }
};

// Holders. An entity is at most one of container, supporter and actor.

struct Container {
  static constexpr std::string_view trait = "fiction:container";
  bool transparent = false;

  static constexpr auto fields() {
    return std::tuple{view("transparent", &Container::transparent)};
  }
};

struct Supporter {
  static constexpr std::string_view trait = "fiction:supporter";
};

struct Actor {
  static constexpr std::string_view trait = "fiction:actor";
};

struct Enterable {
  static constexpr std::string_view trait = "fiction:enterable";
};

struct Vehicle {
  static constexpr std::string_view trait = "fiction:vehicle";
};

/// Zero means no limit.
struct Capacity {
  static constexpr std::string_view trait = "fiction:capacity";
  std::int64_t items = 0;
  double weight = 0;
  double size = 0;

  static constexpr auto fields() {
    return std::tuple{view("items", &Capacity::items), view("weight", &Capacity::weight),
                      view("size", &Capacity::size)};
  }
};

// Things

struct Openable {
  static constexpr std::string_view trait = "fiction:openable";
  bool open = false;

  static constexpr auto fields() { return std::tuple{view("open", &Openable::open)}; }
};

struct Lockable {
  static constexpr std::string_view trait = "fiction:lockable";
  bool locked = false;
  std::vector<Entity> keys{};

  static constexpr auto fields() {
    return std::tuple{view("locked", &Lockable::locked), view("keys", &Lockable::keys)};
  }
};

struct Light {
  static constexpr std::string_view trait = "fiction:light";
  bool lit = false;

  static constexpr auto fields() { return std::tuple{view("lit", &Light::lit)}; }
};

struct Switchable {
  static constexpr std::string_view trait = "fiction:switchable";
  bool on = false;

  static constexpr auto fields() { return std::tuple{view("on", &Switchable::on)}; }
};

struct Wearable {
  static constexpr std::string_view trait = "fiction:wearable";
  bool worn = false;

  static constexpr auto fields() { return std::tuple{view("worn", &Wearable::worn)}; }
};

struct Edible {
  static constexpr std::string_view trait = "fiction:edible";
  std::int64_t servings = 1;

  static constexpr auto fields() { return std::tuple{view("servings", &Edible::servings)}; }
};

struct Readable {
  static constexpr std::string_view trait = "fiction:readable";
  std::string text{};

  static constexpr auto fields() { return std::tuple{view("text", &Readable::text)}; }
};

struct Physical {
  static constexpr std::string_view trait = "fiction:physical";
  double weight = 0;
  double size = 0;
  std::string material{};

  static constexpr auto fields() {
    return std::tuple{view("weight", &Physical::weight), view("size", &Physical::size),
                      view("material", &Physical::material)};
  }
};

struct Part {
  static constexpr std::string_view trait = "fiction:part";
};

struct Scenery {
  static constexpr std::string_view trait = "fiction:scenery";
};

struct Fixed {
  static constexpr std::string_view trait = "fiction:fixed";
};

struct Rollable {
  static constexpr std::string_view trait = "fiction:rollable";
};

struct Concealed {
  static constexpr std::string_view trait = "fiction:concealed";
};

/// It lies under or behind something that is beside it, and is unseen until it is `found`.
struct Tucked {
  static constexpr std::string_view trait = "fiction:tucked";
  Entity under{};
  Entity behind{};
  bool found = false;

  static constexpr auto fields() {
    return std::tuple{view("under", &Tucked::under), view("behind", &Tucked::behind),
                      view("found", &Tucked::found)};
  }
};

// The plot

struct Scene {
  static constexpr std::string_view trait = "fiction:scene";
  /// "waiting", "active" or "ended".
  std::string state = "waiting";
  bool recurring = false;

  static constexpr auto fields() {
    return std::tuple{view("state", &Scene::state), view("recurring", &Scene::recurring)};
  }
};

}  // namespace diorama
