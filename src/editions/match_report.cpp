#include <array>

#include "fail.hpp"
#include "restoration.hpp"

// Tells the caller how entities were matched, in a restore or between two whole editions.

namespace diorama {
namespace editions {
namespace {

EntityMatch reported(const ProgressSave& saved, const SavedEntity& old, const Match& match) {
  using Sureness = EntityMatch::Kind;
  const Sureness found = match.doubt.empty() ? Sureness::certain : Sureness::guessed;
  return {.kind = match.entity ? found : Sureness::missing,
          .name = old.name,
          .key = old.key,
          .place = old.place ? excerpt(saved.entities[position_of(old.place)].name) : "",
          .after = match.entity,
          .why = match.doubt};
}

// Gives a captured save the labels that it would have if it were read, and says what each was.
std::unordered_map<Entity, Entity> relabel(ProgressSave& saved) {
  std::unordered_map<Entity, Entity> labels{{Entity{}, Entity{}}};
  for (const SavedEntity& old : saved.entities)
    labels.emplace(old.self, label_at(labels.size() - 1));
  for (SavedEntity& old : saved.entities) {
    old.self = labels.at(old.self);
    old.place = labels.at(old.place);
  }
  for (Twins& twins : saved.twins) {
    for (Twins::Listed& twin : twins.entities) twin.saved_entity = labels.at(twin.saved_entity);
  }
  saved.first_player = labels.at(saved.first_player);
  return labels;
}

std::vector<EntityMatch> match_all(const WorldModel& before, const WorldModel& after) {
  const std::vector<Entity> all = must(before.entities());
  ProgressSave saved{.first_player = before.player()};
  capture_entities(before, all, {}, saved);
  const std::unordered_map<Entity, Entity> labels = relabel(saved);
  const std::vector<Match> matches = match_entities(after, saved, Renames(after, before.story()));
  std::vector<EntityMatch> report;
  report.reserve(all.size());
  for (const Entity entity : all) {
    const std::size_t position = position_of(labels.at(entity));
    report.push_back(reported(saved, saved.entities[position], matches[position]));
    report.back().before = entity;
  }
  return report;
}

}  // namespace

// A guess at a mere holder changes nothing, but for the guesses that it leads to.
void note_doubts(Restoration& r) {
  std::vector<bool> touched(r.entities.size());
  for (const Entity label : touched_in(r.saved)) touched[position_of(label)] = true;
  for (const SavedEntity& old : r.saved.entities) {
    const Match& match = r.matches[position_of(old.self)];
    if (!touched[position_of(old.self)] || (match.entity && match.doubt.empty())) continue;
    const Entity entity = r.entity(old.self);
    r.report.unsure.emplace_back(reported(r.saved, old, match)).after = entity;
    if (match.entity) {
      r.report.notes.push_back(
          {.kind = Kind::conflict,
           .entity = entity,
           .message = fmt::format("the saved game's {} is taken to be {}, which is a guess: {}",
                                  old.called(), r.edition.describe(match.entity), match.doubt)});
    } else if (match.may_remain) {
      r.note(Kind::dropped, {},
             fmt::format("play removed {}, which cannot be found in this edition; if it is there "
                         "under another name or place, it is back",
                         old.called()));
    }
  }
  for (const std::string& doubt : r.renames.doubts()) r.note(Kind::conflict, {}, doubt);
}

}  // namespace editions

Result<std::vector<EntityMatch>> match_editions(const WorldModel& before, const WorldModel& after) {
  return guarded([&] {
    return editions::match_all(must(Loader::stored_baseline(before)),
                               must(Loader::stored_baseline(after)));
  });
}

std::string_view to_string(EntityMatch::Kind kind) noexcept {
  constexpr std::array<std::string_view, 3> kWords{"certain", "guessed", "missing"};
  const auto position = static_cast<std::size_t>(kind);
  return position < kWords.size() ? kWords[position] : "unknown";
}

}  // namespace diorama
