#include "stock.hpp"

#include <array>

#include "diorama/grid/traits.hpp"
#include "diorama/json.hpp"

namespace diorama::grid {
namespace {

constexpr auto kWhole = Stock::Drawn::whole;
constexpr auto kIcon = Stock::Drawn::as_icon;
constexpr auto kBackground = Stock::Drawn::as_background;

constexpr std::array kStockThings{
    Stock{'@', "agent", "human", 0, kWhole,
          R"({"agent": {}, "collidable": {}, "inventory": {}, "status": {},
              "health": {"health": 5, "max_health": 5}})"},
    Stock{'#', "wall", "wall", 9, kBackground, R"({"blocking": {}})"},
    Stock{'.', "floor", "floor", 10, kBackground, R"({"cost": {"amount": 1}})"},
    Stock{'>', "exit", "exit", 9, kWhole, R"({"exit": {}})"},
    Stock{'$', "coin", "coin", 4, kIcon, R"({"collectible": {}, "rewardable": {"amount": 10}})"},
    Stock{'*', "core", "core", 4, kIcon, R"({"collectible": {}, "required": {}})"},
    Stock{'k', "key", "key", 4, kIcon, R"({"collectible": {}, "key": {"key_id": ""}})"},
    Stock{'D', "door", "door", 6, kWhole, R"({"blocking": {}, "locked": {}})"},
    Stock{'O', "portal", "portal", 7, kWhole, R"({"portal": {}})"},
    Stock{'B', "box", "box", 2, kWhole, R"({"blocking": {}, "collidable": {}, "pushable": {}})"},
    Stock{'M', "monster", "monster", 1, kWhole, R"({"collidable": {}, "damage": {"amount": 1}})"},
    Stock{'^', "spike", "spike", 7, kWhole, R"({"damage": {"amount": 2}})"},
    Stock{'~', "lava", "lava", 7, kWhole, R"({"lethal_damage": {}})"},
    Stock{'b', "boots", "boots", 4, kIcon, R"({"collectible": {}, "speed": {"multiplier": 2}})"},
    Stock{'s', "shield", "shield", 4, kIcon, R"({"collectible": {}, "immunity": {}})"},
    Stock{'g', "ghost", "ghost", 4, kIcon, R"({"collectible": {}, "phasing": {}})"},
};

}  // namespace

std::span<const Stock> stock_things() noexcept { return kStockThings; }

PrototypeDef prototype_of(const Stock& stock) {
  const Appearance drawn{std::string(stock.appearance), stock.priority, stock.drawn == kIcon,
                         stock.drawn == kBackground};
  return {
      .ref = std::string(kStockPrefix).append(stock.name),
      .name = std::string(stock.name),
      .traits = must(parse_json(stock.traits)).with("appearance", Convert<Appearance>::to(drawn))};
}

}  // namespace diorama::grid
