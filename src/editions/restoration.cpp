#include "restoration.hpp"

#include <algorithm>

#include "diorama/references.hpp"
#include "excerpt.hpp"
#include "fail.hpp"

namespace diorama::editions {

NoteSubject NoteSubject::inner(std::string_view key) const {
  return {entity, trait, path.empty() ? path_step(key) : path + '/' + path_step(key)};
}

Restoration::Restoration(WorldModel& live, const ProgressSave& progress)
    : world(live),
      loader(live),
      edition(must(Loader::stored_baseline(live))),
      saved(progress),
      renames(edition, progress.story),
      matches(match_entities(edition, progress, renames)),
      entities(progress.entities.size() + progress.made.size()),
      played_places(places_of(progress, true)),
      report{progress.story.edition} {
  std::ranges::transform(matches, entities.begin(), &Match::entity);
}

Entity Restoration::entity(Entity label) const noexcept {
  return world.exists(matched(label)) ? matched(label) : Entity{};
}

const SavedEntity* Restoration::saved_entity(Entity label) const noexcept {
  return position_of(label) < saved.entities.size() ? &saved.entities[position_of(label)] : nullptr;
}

std::string Restoration::describe_live(Entity entity) const {
  const auto made = made_names.find(entity);
  if (made == made_names.end() || made->second.empty()) return world.describe(entity);
  return fmt::format("{} ({})", excerpt(made->second), world.id(entity));
}

std::string Restoration::describe(Entity label) const {
  if (!label || world.exists(label)) return describe_live(label);
  if (edition.exists(label)) return edition.describe(label);
  if (const Entity found = entity(label)) return describe_live(found);
  const SavedEntity& gone = *saved_entity(label);
  return gone.key.empty() ? gone.called()
                          : fmt::format("{} (key \"{}\")", gone.called(), excerpt(gone.key));
}

bool Restoration::is_where_played(Entity label) const noexcept {
  const Entity place = played_places[position_of(label)];
  return world.location(entity(label)) == entity(place) && (!place || entity(place));
}

void Restoration::note(Kind kind, const NoteSubject& subject, std::string_view what,
                       const Value& played) {
  std::string message = subject.entity ? describe_live(subject.entity) + ": " : "";
  if (!subject.path.empty()) {
    message +=
        fmt::format("{}.{}: ", subject.trait.empty() ? "state" : subject.trait, subject.path);
  }
  // An error's own message may already say where.
  if (const std::string named = world.describe(subject.entity) + ": "; what.starts_with(named)) {
    what.remove_prefix(named.size());
    if (what.starts_with(subject.trait + '.')) message = describe_live(subject.entity) + ": ";
  }
  if (!subject.entity && what.starts_with("state.")) message.clear();
  const auto surviving = [&](Entity other) { return world.exists(other) ? other : Entity{}; };
  report.notes.push_back({kind, subject.entity, subject.trait, subject.path,
                          replace_entities(formats::any_value(), played, surviving),
                          message + std::string(what)});
}

}  // namespace diorama::editions
