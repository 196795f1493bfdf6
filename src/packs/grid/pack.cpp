#include <limits>

#include "levels.hpp"
#include "stock.hpp"

namespace diorama::grid {
namespace {

FieldSchema optional_field(const char* name, FieldType type, const char* help, Value initial = {}) {
  return {name, type, help, std::move(initial)};
}

FieldSchema required_field(const char* name, FieldType type, const char* help, Value min = {},
                           Value max = {}) {
  return {name, type, help, {}, std::move(min), std::move(max), true};
}

FieldSchema one_of(FieldSchema field, std::vector<std::string> values) {
  field.values = std::move(values);
  return field;
}

FieldSchema holding(FieldSchema field, FieldType items) {
  field.fields = {{.type = items}};
  return field;
}

constexpr FieldType kInt = FieldType::integer;
constexpr FieldType kBool = FieldType::boolean;
constexpr FieldType kText = FieldType::string;

std::vector<TraitSchema> board_traits() {
  // Far inside the range of an int, so that sums of coordinates cannot overflow.
  constexpr std::int64_t kFarthest = std::numeric_limits<std::int32_t>::max();
  return {
      {"grid",
       "A level: its contents that have a position are on its board.",
       {required_field("width", kInt, "Cells across.", 1),
        required_field("height", kInt, "Cells down.", 1),
        optional_field("movement", kText, "The rule that lays an agent's path.", "default"),
        optional_field("objective", kText, "The rule that says when it is won.", "default"),
        optional_field("turn", kInt, "Turns played."),
        optional_field("score", kInt, "Rewards, less costs."),
        optional_field("won", kBool, "The objective has been met."),
        optional_field("lost", kBool, "An agent has died, or the turns have run out."),
        optional_field("turn_limit", kInt, "It is lost on reaching this turn. 0 is no limit."),
        optional_field("seed", kInt, "Decides the wind."),
        optional_field("message", kText, "For the host to show. No rule reads it.")}},
      {"layout",
       "A level as rows of characters, which loading turns into things.",
       {holding(required_field("rows", FieldType::list, "From the top; a character a cell.", 1),
                kText),
        holding(optional_field("legend", FieldType::map,
                               "What characters stand for, over and above the stock legend."),
                FieldType::json),
        optional_field("floor", FieldType::json,
                       "What lies under things that bring no background. [] is nothing.",
                       "floor")}},
      {.name = "position",
       .help = "A cell of the board that it is on.",
       .fields = {required_field("x", kInt, "From 0, to the right.", 0, kFarthest),
                  required_field("y", kInt, "From 0, downwards.", 0, kFarthest)},
       .index = IndexSchema{{"x", "y"}, true}},
      {"appearance",
       "How it is drawn.",
       {required_field("name", kText, "The picture."),
        optional_field("priority", kInt, "Lower is nearer the viewer."),
        optional_field("icon", kBool,
                       "It shrinks to a corner when it is not the cell's main thing."),
        optional_field("background", kBool, "It is drawn behind the rest.")}},
      {"blocking", "Nothing walks into its cell."},
      {"collidable", "It crowds its cell, and goes through portals."},
      {"pushable", "An agent that walks into it pushes it."},
      {"exit", "A cell that the objective may ask for."},
      {"portal",
       "Sends what enters its cell to its pair's.",
       {optional_field("pair_entity", FieldType::entity, "The other end.")}},
      {"cost", "Costs score.", {required_field("amount", kInt, "For each turn that ends here.")}},
  };
}

std::vector<TraitSchema> creature_traits() {
  FieldSchema prev_position =
      optional_field("prev_position", FieldType::json, "Where its last try began: {x, y}.");
  prev_position.unhashed = true;  // no rule reads it
  return {
      {"agent", "Can take a step."},
      {"health",
       "Can be hurt.",
       {required_field("health", kInt, "It dies when a hit leaves none.", 0),
        required_field("max_health", kInt, "For the host to show. No rule reads it.", 0)}},
      {"dead", "Its health has run out."},
      {"damage", "Hurts what it meets.", {required_field("amount", kInt, "Health taken.", 0)}},
      {"lethal_damage", "Kills what it meets."},
      {"moving",
       "Patrols in a line.",
       {one_of(required_field("axis", FieldType::enumeration, "The line."),
               {"horizontal", "vertical"}),
        required_field("direction", kInt, "1 is right or down, and -1 is left or up.", -1, 1),
        optional_field("bounce", kBool, "It turns round at an obstacle.", true),
        optional_field("speed", kInt, "Cells a turn.", 1), prev_position}},
      {"pathfinding",
       "Chases, a cell a turn.",
       {optional_field("target", FieldType::entity, "What it chases."),
        one_of(optional_field("type", FieldType::enumeration, "How it finds its way."),
               {"path", "straight_line"})}},
      {"inventory", "Can hold items."},
      {"status", "Can hold effects, which are then active."},
  };
}

std::vector<TraitSchema> item_traits() {
  return {
      {"collectible", "Can be picked up."},
      {"required", "The objective may ask for it to be picked up."},
      {"rewardable",
       "Gives score.",
       {required_field("amount", kInt, "On being picked up, or else for being in its cell.")}},
      {"key", "Opens one lock.", {required_field("key_id", kText, "Which locks it fits.")}},
      {"locked", "A key opens it.", {optional_field("key_id", kText, "Which keys fit it.")}},
      {"immunity", "An effect that absorbs hits."},
      {"phasing", "An effect that passes through obstacles, absorbs hits and hides from chasers."},
      {"speed",
       "An effect that repeats each move.",
       {required_field("multiplier", kInt, "Rounds in a move.", 1)}},
      {"time_limit", "An effect wears off.", {required_field("amount", kInt, "Turns left.")}},
      {"usage_limit", "An effect wears out.", {required_field("amount", kInt, "Uses left.")}},
  };
}

}  // namespace
}  // namespace diorama::grid

diorama::Pack diorama::grid_pack() {
  Pack pack{.name = "grid", .version = "1", .finish_source = grid::finish_levels};
  for (const auto& traits : {grid::board_traits(), grid::creature_traits(), grid::item_traits()}) {
    pack.traits.insert(pack.traits.end(), traits.begin(), traits.end());
  }
  for (const grid::Stock& stock : grid::stock_things())
    pack.prototypes.push_back(prototype_of(stock));
  return pack;
}
