#include <algorithm>
#include <unordered_set>

#include "accepted.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/grid/board.hpp"
#include "diorama/grid/traits.hpp"
#include "fail.hpp"
#include "fiction/predicates.hpp"
#include "fingerprints.hpp"
#include "restoration.hpp"

// Play's move and the author's edit of its destination can leave a thing where neither would.

namespace diorama::editions {
namespace {

bool is_on_solid_cell(const WorldModel& world, const Changes& changes, Entity thing) {
  if (std::ranges::count(changes.traits, grid::Position::trait, &TraitEdits::trait) == 0)
    return false;
  const Entity level = grid::level_of(world, thing);
  if (!level) return false;
  const grid::Cell cell = grid::cell_of(world, thing);
  if (cell.x < 0 || cell.x >= world.peek(level, &grid::Grid::width).as_int() || cell.y < 0 ||
      cell.y >= world.peek(level, &grid::Grid::height).as_int())
    return true;
  const Result<std::vector<Entity>> there = grid::things_at(world, level, cell);
  return accepted(there) && std::ranges::any_of(*there, [&](Entity other) {
           return other != thing &&
                  (world.has<grid::Blocking>(other) || world.has<grid::Pushable>(other));
         });
}

void note_solid_cells(Restoration& r, const std::unordered_set<Entity>& meant) {
  // Format 1 does not say what play itself left on one.
  if (r.saved.format == 1) return;
  for (const Changes& changes : r.saved.changed) {
    const Entity thing = r.entity(changes.self);
    if (meant.contains(thing) || !is_on_solid_cell(r.world, changes, thing)) continue;
    const grid::Cell cell = grid::cell_of(r.world, thing);
    r.note(Kind::conflict, {thing},
           fmt::format("it is at ({}, {}), which is solid in this edition", cell.x, cell.y));
  }
}

void note_shut_in(Restoration& r, const std::unordered_set<Entity>& meant) {
  const Entity holder = r.world.location(r.world.player());
  if (!fiction::is_closed(r.world, holder) || fiction::is_boardable(r.world, holder) ||
      meant.contains(holder) || holder == r.edition.location(r.edition.player()))
    return;
  const auto is_edited = [&](const SavedEntity& old) {
    return r.entity(old.self) == holder && fingerprint_of(r.edition, holder) != old.fingerprint;
  };
  if (std::ranges::any_of(r.saved.entities, is_edited))
    r.note(Kind::conflict, {holder}, "the player is shut in it, and it cannot be entered");
}

}  // namespace

void capture_footing(const WorldModel& played, ProgressSave& progress) {
  for (const Changes& changes : progress.changed) {
    if (is_on_solid_cell(played, changes, changes.self)) progress.oddities.push_back(changes.self);
  }
}

void keep_in_rooms(Restoration& r) {
  // By the position of a label: the room that play left it in, and whether it is now in none.
  std::vector<Entity> rooms(r.played_places.size());
  std::vector<bool> is_away(rooms.size());
  for (const std::size_t i : outermost_first(r.played_places)) {
    const Entity thing = r.entity(label_at(i));
    const Entity place = r.played_places[i];
    if (r.world.has<Room>(thing)) {
      rooms[i] = thing;
      continue;
    }
    if (place) rooms[i] = rooms[position_of(place)];
    if (!thing || !rooms[i]) continue;
    if (!r.is_where_played(label_at(i))) {
      is_away[i] = !room_of(r.world, thing) && !fiction::floats(r.world, thing);
      continue;
    }
    const SavedEntity* old = r.saved_entity(label_at(i));
    is_away[i] = is_away[position_of(place)];
    if (!is_away[i] || (old != nullptr && old->place == place)) continue;
    is_away[i] = !accepted(r.world.move(thing, rooms[i]));
    if (is_away[i]) continue;
    r.note(Kind::relocated, {thing},
           fmt::format("it was in {}, which this edition has in no room, so it is now in {}",
                       r.describe(place), r.describe(rooms[i])));
  }
}

void note_bad_footing(Restoration& r) {
  std::unordered_set<Entity> meant;
  for (const Entity label : r.saved.oddities) meant.insert(r.entity(label));
  note_solid_cells(r, meant);
  note_shut_in(r, meant);
}

}  // namespace diorama::editions
