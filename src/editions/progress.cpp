#include "diorama/progress.hpp"

#include <algorithm>
#include <array>

#include "core/expansion_budget.hpp"
#include "diorama/systems.hpp"
#include "fail.hpp"
#include "fingerprints.hpp"
#include "formats/formats.hpp"
#include "merge.hpp"
#include "systems/rule_timers.hpp"

namespace diorama {
namespace editions {
namespace {

// Reports the changed entities that this edition lacks. One that is only referred to is reported at
// the reference.
void note_deleted(Restoration& r) {
  std::vector<bool> changed(r.entities.size());
  for (const Changes& changes : r.saved.changed) changed[position_of(changes.self)] = true;
  for (const Loader::Placement& placement : r.saved.placed) {
    for (const Entity label : placement.contents) {
      const SavedEntity* saved_entity = r.saved_entity(label);
      if (saved_entity != nullptr && saved_entity->place != placement.parent)
        changed[position_of(label)] = true;
    }
  }
  for (const SavedEntity& saved_entity : r.saved.entities) {
    if (!changed[position_of(saved_entity.self)] || r.entity(saved_entity.self)) continue;
    r.note(Kind::dropped, {},
           fmt::format("{} is not in this edition, so what play did to it is dropped",
                       r.describe(saved_entity.self)));
  }
}

void restore_lasting_marks(Restoration& r) {
  std::vector<std::string> marked;
  for (const std::string& saved : r.saved.lasting) marked.push_back(r.renames.variable(saved));
  std::vector<std::string_view> all(marked.begin(), marked.end());
  for (const Value& name : r.world.lasting_variables()) all.push_back(name.as_string());
  if (accepted(r.loader.set_lasting(std::move(all)))) return;
  for (const std::string& name : marked) {
    const Result<> outcome = r.world.set_lasting(name, true);
    if (!accepted(outcome)) r.note(Kind::invalid, {}, outcome.error().message());
  }
}

void restore_variables(Restoration& r) {
  WorldModel& world = r.world;
  formats::Revisions taken;
  for (const Edit& edit : r.saved.variables) taken[r.renames.variable(edit.name)] = 1;
  for (const auto& [name, revision] : r.saved.revisions) taken[r.renames.variable(name)] = revision;
  std::erase_if(taken, [&](const auto& saved) {
    return must(r.loader.keep_over(saved.first, saved.second));
  });
  for (const auto& [name, revision] : taken) {
    if (is_lasting(world, name)) must(world.set_variable(name, r.edition.variable(name)));
  }
  for (const Edit& edit : r.saved.variables) {
    const std::string name = r.renames.variable(edit.name);
    if (!taken.contains(name)) continue;
    const NoteSubject subject = NoteSubject().inner(name);
    const FieldSchema& any = formats::any_value();
    const Value& authors = world.variable(name);
    const Entry value = merged(r, subject, any, translated(r, subject, nullptr, any, edit),
                               entry_of(authors.is_null() ? nullptr : &authors));
    const Result<> outcome = world.set_variable(name, value.value_or(Value()));
    if (!accepted(outcome)) {
      r.note(Kind::invalid, subject, outcome.error().message(), value.value_or(Value()));
    }
  }
  restore_lasting_marks(r);
  for (const auto& [name, revision] : taken) must(r.loader.set_revision(name, revision));
  if (r.saved.seed) must(world.seed_random(*r.saved.seed));
}

// Such a timer would otherwise wait, and be reported on every tick.
void stop_timers_without_rules(Restoration& r) {
  for (const auto& timer : ticking::timers_that_lack(r.world, r.saved.timer_rules)) {
    must(cancel_timer(r.world, timer.owner, timer.name));
    r.note(
        Kind::dropped, {timer.owner},
        fmt::format("this edition has no rule for the timer \"{}\", so it is stopped", timer.name));
  }
}

[[noreturn]] void refuse_strictly(const std::vector<RestoreNote>& notes, std::string_view file) {
  constexpr std::size_t kMostListed = 10;
  std::string list;
  for (const RestoreNote& note : std::span(notes).first(std::min(notes.size(), kMostListed))) {
    list += fmt::format("\n  {}: {}", to_string(note.kind), note.message);
  }
  if (notes.size() > kMostListed)
    list += fmt::format("\n  and {} more", notes.size() - kMostListed);
  fail(ErrorCode::conflict,
       "{}{}the saved game does not fit this edition, so a strict restore refuses it. Otherwise:{}",
       file, file.empty() ? "" : ": ", list);
}

void require_same_story(const Story& saved, const Story& open, Json root) {
  if (saved.identity().empty() || same_story(saved, open)) return;
  root.reject(fmt::format("this is a saved game of {}, but the story now open is {}",
                          formats::story_called(saved), formats::story_called(open)));
}

// A story without a title can be recognised only by its entities, and the player does not count.
// Few need match, since a wrong restore can be undone and a wrong refusal loses the game.
void require_familiar_entities(const Restoration& r, Json root) {
  constexpr std::size_t kOneIn = 4;
  std::size_t sought = 0;
  std::size_t found = 0;
  for (const SavedEntity& saved_entity : r.saved.entities) {
    if (saved_entity.self == r.saved.first_player) continue;
    ++sought;
    if (r.matched(saved_entity.self)) ++found;
  }
  if (found * kOneIn >= sought) return;
  root.reject(
      fmt::format("this is a saved game of a story without a name, and it seems to be another "
                  "story: the one now open has {} of the {} entities that it mentions",
                  found, sought));
}

// A restore discards all that is not the story, which in such a world is everything.
void require_opened(const WorldModel& world) {
  if (Loader::is_opened(world)) return;
  const auto is_kept = [&](std::string_view variable) { return is_lasting(world, variable); };
  if (world.count() == 0 && std::ranges::all_of(must(world.variables()), is_kept)) return;
  fail(ErrorCode::bad_request,
       "a restore would erase this world, which was built by calls: call mark_opened once the "
       "story is built, and before it is played");
}

// A game that was saved without that call holds its whole story as if play had made it.
void note_story_in_save(Restoration& r) {
  if (!r.saved.entities.empty() || r.edition.count() == 0) return;
  // Format 1 does not say so, but its IDs can show it.
  const auto is_in_edition = [&](const Made& made) {
    const Entity entity = r.edition.by_id(made.id);
    return entity && r.edition.type(entity) == made.type && r.edition.name(entity) == made.name;
  };
  if (!r.saved.unmarked && std::ranges::none_of(r.saved.made, is_in_edition)) return;
  r.note(Kind::conflict, {},
         "the game was saved without mark_opened, so it holds a story of its own beside this "
         "edition's: restore it into an empty world");
}

RestoreReport merge_into(WorldModel& world, const ProgressSave& saved, Json root,
                         const RestoreOptions& options) {
  require_same_story(saved.story, world.story(), root);
  require_opened(world);
  Restoration restoration(world, saved);
  if (saved.story.identity().empty()) require_familiar_entities(restoration, root);
  must(restoration.loader.as_turn("restore", [&] {
    restore_definitions(restoration);
    restore_existence(restoration, options.keep_order);
    note_deleted(restoration);
    restore_versions(restoration);
    restore_places(restoration);
    keep_in_rooms(restoration);
    restore_traits(restoration);
    mend_locks(restoration);
    note_bad_footing(restoration);
    restore_variables(restoration);
    stop_timers_without_rules(restoration);
    // The steps above turn a refusal into a note, but a limit must stop the whole restore.
    ExpansionBudget::require_unspent();
    note_doubts(restoration);
    note_story_in_save(restoration);
    const RestoreReport& report = restoration.report;
    if (options.strict && !report.notes.empty()) refuse_strictly(report.notes, options.name);
    if (options.migrate) must(options.migrate(world, report));
  }));
  restoration.loader.accept_baseline();
  return std::move(restoration.report);
}

}  // namespace
}  // namespace editions

Result<RestoreReport> restore_memory(WorldModel& world, std::string_view bytes,
                                     const RestoreOptions& options) {
  return guarded([&] {
    if (world.transaction_depth() != 0)
      fail(ErrorCode::busy, "cannot restore inside a transaction");
    JsonDocument document(bytes, {options.name, world.limits()});
    const ExpansionBudget budget(bytes.size(), world.limits(), ExpansionBudget::For::saved_game);
    const editions::ProgressSave saved = editions::read(document, world.limits());
    return editions::merge_into(world, saved, document.root(), options);
  });
}

Result<RestoreReport> restore(WorldModel& world, std::string_view path,
                              const RestoreOptions& options) {
  return guarded([&] {
    RestoreOptions named = options;
    if (named.name.empty()) named.name = path;
    return must(restore_memory(world, must(read_file(path, world.limits())), named));
  });
}

Result<std::string> write_progress(const WorldModel& world) {
  return guarded([&] { return editions::write(editions::capture(world)); });
}

Result<> save_progress(const WorldModel& world, std::string_view path) {
  return guarded([&] { formats::write_saved_game(path, must(write_progress(world))); });
}

std::string_view to_string(RestoreNote::Kind kind) noexcept {
  constexpr std::array<std::string_view, 4> kWords{"conflict", "invalid", "dropped", "relocated"};
  const auto position = static_cast<std::size_t>(kind);
  return position < kWords.size() ? kWords[position] : "unknown";
}

Value to_value(const RestoreReport& report) {
  std::vector<Value> notes;
  notes.reserve(report.notes.size());
  for (const RestoreNote& note : report.notes) {
    notes.push_back(Value::map({{"kind", to_string(note.kind)},
                                {"entity", note.entity},
                                {"trait", note.trait},
                                {"path", note.path},
                                {"played", note.played},
                                {"message", note.message}}));
  }
  std::vector<Value> new_ids;
  new_ids.reserve(report.new_ids.size());
  for (const auto& [old_id, new_id] : report.new_ids) {
    new_ids.push_back(Value::map({{"old", old_id}, {"new", new_id}}));
  }
  std::vector<Value> unsure;
  unsure.reserve(report.unsure.size());
  for (const EntityMatch& match : report.unsure) {
    unsure.push_back(Value::map({{"kind", to_string(match.kind)},
                                 {"name", match.name},
                                 {"key", match.key},
                                 {"place", match.place},
                                 {"after", match.after},
                                 {"why", match.why}}));
  }
  return Value::map({{"edition", report.edition},
                     {"notes", Value::list(std::move(notes))},
                     {"new_ids", Value::list(std::move(new_ids))},
                     {"unsure", Value::list(std::move(unsure))}});
}

}  // namespace diorama
