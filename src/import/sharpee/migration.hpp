#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "diorama/loader.hpp"
#include "diorama/open.hpp"
#include "excerpt.hpp"
#include "json/document.hpp"

// What the steps of reading one Sharpee world share. All here throws an `Error`.

namespace diorama::sharpee {

/// From each trait's name to a map of its fields.
using TraitMap = std::map<std::string_view, Value>;

/// One of the save's entities, on its way into the world.
struct Thing {
  Json json;
  std::string_view old_id;
  /// As Sharpee would display it.
  std::string_view name;
  Entity entity;
  Thing* parent = nullptr;
  /// Sharpee's traits. A field is taken out when it is mapped, and what remains is kept.
  TraitMap traits;
  TraitMap story_traits;
  /// What lay outside its traits and has no place of its own.
  Value rest = Value::map();
};

struct Migration {
  Json save;
  int generation = 0;
  WorldModel& world;
  OpenReport& report;
  Loader loader{world};
  /// In the save's order. It does not change size once it is filled.
  std::vector<Thing> things{};
  std::unordered_map<std::string_view, Thing*> by_old_id{};

  /// Nullptr if the save has no such entity.
  [[nodiscard]] Thing* find(std::string_view old_id) const {
    const auto found = by_old_id.find(old_id);
    return found != by_old_id.end() ? found->second : nullptr;
  }
  /// As `WorldModel::describe`, which cannot give a name before the traits are in.
  [[nodiscard]] std::string describe(const Thing& thing) const {
    const std::string_view id = world.id(thing.entity);
    return thing.name.empty() ? std::string(id) : fmt::format("{} ({})", excerpt(thing.name), id);
  }
  template <class... Args>
  void repaired(fmt::format_string<Args...> format, Args&&... args) const {
    report.repairs.push_back(fmt::format(format, std::forward<Args>(args)...));
  }
};

/// Runs `body`, and makes what the world refuses in it a fault of the save at `place`.
template <class Body>
void blame(Json place, Body&& body) {
  try {
    std::forward<Body>(body)();
  } catch (const Error& error) {
    if (error.position().line != 0 || error.code() == ErrorCode::out_of_memory) throw;
    place.reject(error.code() == ErrorCode::limit ? ErrorCode::limit : ErrorCode::bad_save,
                 error.message());
  }
}

/// The text of a value that is text, and else nothing.
[[nodiscard]] inline std::string_view text_if_any(Json value) {
  return value.is(JsonKind::string) ? value.string() : "";
}

/// Whether a type or a trait can have this name, with room for a prefix of ours.
[[nodiscard]] inline bool is_usable_name(std::string_view name) noexcept {
  constexpr std::size_t kLongestPrefix = std::string_view("sharpee.story.").size();
  return !name.empty() && name.size() + kLongestPrefix <= kLongestExcerpt &&
         name.find('\0') == std::string_view::npos;
}

/// JavaScript has one kind of number, so `3.0` is as whole as `3`.
[[nodiscard]] std::optional<std::int64_t> whole_number(const Value& value) noexcept;

/// The trait of that type in an entity's JSON, or an absent value. Of two, Sharpee keeps the later.
[[nodiscard]] Json find_trait(Json entity, std::string_view type);

// The steps, in the order in which they run.

/// Fills `things`, and creates each with its ID, key, type and name. Rebuilds the counters.
void create_entities(Migration& migration);
void place_entities(Migration& migration);
/// Merges the two stores of relations.
void relate_entities(Migration& migration);
/// Sets a thing's attributes, and fills its `traits`, `story_traits` and `rest`.
void gather_fields(Migration& migration, Thing& thing);
/// Turns the IDs in a thing's `traits` and `rest` into entities, or into new IDs if they are keys.
void rewrite_references(Migration& migration, Thing& thing);
/// Moves what fits of each room's exits and blocked exits to the `fiction` pack's `room`.
void map_exits(Migration& migration);
/// Moves all else that fits from a thing's `traits` to the `fiction` pack's.
void map_traits(Migration& migration, Thing& thing);
/// Makes a backdrop of each thing that has a minimum scope in some room, and of a door that its
/// rooms' exits do not name.
void map_backdrops(Migration& migration);
/// Defines open traits for all that is left, and attaches them.
void keep_unmapped(Migration& migration);
/// The player, the variables, the score, and whatever else lies at the top of the save.
void read_story_state(Migration& migration);

/// Stores a part of the save in the variable `sharpee.NAME`, numbered if the story has taken that,
/// and gives the variable's name. An empty part is left out, and gives none.
std::string keep_in_variable(Migration& migration, std::string_view name, const Value& value);

}  // namespace diorama::sharpee
