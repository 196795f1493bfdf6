#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/view.hpp"

// Views of the pack's traits. Their schemas say what each field means.

namespace diorama {

/// The traits, and the stock prototypes `grid:stock:NAME`. Throws `std::bad_alloc` if memory runs
/// out.
[[nodiscard]] Pack grid_pack();

}  // namespace diorama

namespace diorama::grid {

/// Makes an entity a level. Its contents that have a `Position` are on its board.
struct Grid {
  static constexpr std::string_view trait = "grid:grid";
  std::int64_t width = 1;
  std::int64_t height = 1;
  std::string movement = "default";
  std::string objective = "default";
  std::int64_t turn = 0;
  std::int64_t score = 0;
  bool won = false;
  bool lost = false;
  std::int64_t turn_limit = 0;
  std::int64_t seed = 0;
  std::string message{};

  static constexpr auto fields() {
    return std::tuple{view("width", &Grid::width),
                      view("height", &Grid::height),
                      view("movement", &Grid::movement),
                      view("objective", &Grid::objective),
                      view("turn", &Grid::turn),
                      view("score", &Grid::score),
                      view("won", &Grid::won),
                      view("lost", &Grid::lost),
                      view("turn_limit", &Grid::turn_limit),
                      view("seed", &Grid::seed),
                      view("message", &Grid::message)};
  }
};

/// A level as rows of characters, until `lay_out` turns it into things.
struct Layout {
  static constexpr std::string_view trait = "grid:layout";
  std::vector<std::string> rows{};
  std::map<std::string, Value> legend{};
  Value floor = "floor";

  static constexpr auto fields() {
    return std::tuple{view("rows", &Layout::rows), view("legend", &Layout::legend),
                      view("floor", &Layout::floor)};
  }
};

/// x grows to the right and y downwards, from (0, 0).
struct Position {
  static constexpr std::string_view trait = "grid:position";
  std::int64_t x = 0;
  std::int64_t y = 0;

  static constexpr auto fields() {
    return std::tuple{view("x", &Position::x), view("y", &Position::y)};
  }
};

/// A lower `priority` is nearer the viewer.
struct Appearance {
  static constexpr std::string_view trait = "grid:appearance";
  std::string name{};
  std::int64_t priority = 0;
  bool icon = false;
  bool background = false;

  static constexpr auto fields() {
    return std::tuple{view("name", &Appearance::name), view("priority", &Appearance::priority),
                      view("icon", &Appearance::icon), view("background", &Appearance::background)};
  }
};

struct Health {
  static constexpr std::string_view trait = "grid:health";
  std::int64_t health = 0;
  std::int64_t max_health = 0;

  static constexpr auto fields() {
    return std::tuple{view("health", &Health::health), view("max_health", &Health::max_health)};
  }
};

/// What an agent pays for ending a turn in its cell.
struct Cost {
  static constexpr std::string_view trait = "grid:cost";
  std::int64_t amount = 0;

  static constexpr auto fields() { return std::tuple{view("amount", &Cost::amount)}; }
};

/// What an agent gains by picking it up or, if it is not collectible, by being in its cell.
struct Rewardable {
  static constexpr std::string_view trait = "grid:rewardable";
  std::int64_t amount = 0;

  static constexpr auto fields() { return std::tuple{view("amount", &Rewardable::amount)}; }
};

struct TimeLimit {
  static constexpr std::string_view trait = "grid:time_limit";
  std::int64_t amount = 0;

  static constexpr auto fields() { return std::tuple{view("amount", &TimeLimit::amount)}; }
};

struct UsageLimit {
  static constexpr std::string_view trait = "grid:usage_limit";
  std::int64_t amount = 0;

  static constexpr auto fields() { return std::tuple{view("amount", &UsageLimit::amount)}; }
};

struct Damage {
  static constexpr std::string_view trait = "grid:damage";
  std::int64_t amount = 0;

  static constexpr auto fields() { return std::tuple{view("amount", &Damage::amount)}; }
};

struct Speed {
  static constexpr std::string_view trait = "grid:speed";
  std::int64_t multiplier = 1;

  static constexpr auto fields() { return std::tuple{view("multiplier", &Speed::multiplier)}; }
};

struct Key {
  static constexpr std::string_view trait = "grid:key";
  std::string key_id{};

  static constexpr auto fields() { return std::tuple{view("key_id", &Key::key_id)}; }
};

struct Locked {
  static constexpr std::string_view trait = "grid:locked";
  std::string key_id{};

  static constexpr auto fields() { return std::tuple{view("key_id", &Locked::key_id)}; }
};

/// Patrols along an `axis`, `horizontal` or `vertical`, in the `direction` 1 or -1.
struct Moving {
  static constexpr std::string_view trait = "grid:moving";
  std::string axis = "horizontal";
  std::int64_t direction = 1;
  bool bounce = true;
  std::int64_t speed = 1;
  Value prev_position{};

  static constexpr auto fields() {
    return std::tuple{view("axis", &Moving::axis), view("direction", &Moving::direction),
                      view("bounce", &Moving::bounce), view("speed", &Moving::speed),
                      view("prev_position", &Moving::prev_position)};
  }
};

/// Chases a target, by a shortest `path` or in a `straight_line`.
struct Pathfinding {
  static constexpr std::string_view trait = "grid:pathfinding";
  Entity target{};
  std::string type = "path";

  static constexpr auto fields() {
    return std::tuple{view("target", &Pathfinding::target), view("type", &Pathfinding::type)};
  }
};

struct Portal {
  static constexpr std::string_view trait = "grid:portal";
  Entity pair_entity{};

  static constexpr auto fields() { return std::tuple{view("pair_entity", &Portal::pair_entity)}; }
};

// Traits without fields

struct Agent {
  static constexpr std::string_view trait = "grid:agent";
};
struct Blocking {
  static constexpr std::string_view trait = "grid:blocking";
};
struct Collectible {
  static constexpr std::string_view trait = "grid:collectible";
};
struct Collidable {
  static constexpr std::string_view trait = "grid:collidable";
};
struct Dead {
  static constexpr std::string_view trait = "grid:dead";
};
struct Exit {
  static constexpr std::string_view trait = "grid:exit";
};
struct Immunity {
  static constexpr std::string_view trait = "grid:immunity";
};
struct Inventory {
  static constexpr std::string_view trait = "grid:inventory";
};
struct LethalDamage {
  static constexpr std::string_view trait = "grid:lethal_damage";
};
struct Phasing {
  static constexpr std::string_view trait = "grid:phasing";
};
struct Pushable {
  static constexpr std::string_view trait = "grid:pushable";
};
struct Required {
  static constexpr std::string_view trait = "grid:required";
};
struct Status {
  static constexpr std::string_view trait = "grid:status";
};

}  // namespace diorama::grid
