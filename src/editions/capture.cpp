#include <algorithm>
#include <set>

#include "diorama/references.hpp"
#include "fingerprints.hpp"
#include "formats/definition_codec.hpp"
#include "formats/save_parts.hpp"
#include "systems/rule_timers.hpp"

// Compares a world with its baseline.

namespace diorama::editions {

Value entries_not_in(const Value& map, const Value& other) {
  std::vector<Member> entries;
  for (const Member& entry : map.members()) {
    if (entry_of(other.find(entry.name())) != entry.value) entries.push_back(entry);
  }
  return Value::map(std::move(entries));
}

namespace {

// Any other map may be gone from a later edition, and then the save must have all of it.
void trim_pack_map(const TraitInfo& trait, const FieldSchema& schema, Edit& edit) {
  if (trait.pack.empty() || schema.type == FieldType::json) return;
  if (!is_map(edit.was) || !is_map(edit.now)) return;
  const Value was = *edit.was;
  edit.was = entries_not_in(was, *edit.now);
  edit.now = entries_not_in(*edit.now, was);
}

void add_entry_edits(const Value& was, const Value& now, std::vector<Edit>& edits) {
  std::set<std::string_view> names;
  for (const Value* map : {&was, &now}) {
    for (const Member& entry : map->members()) names.insert(entry.name());
  }
  for (const std::string_view name : names) {
    const auto before = entry_of(was.find(name));
    const auto after = entry_of(now.find(name));
    if (before != after) edits.push_back({std::string(name), before, after});
  }
}

Value variables_of(const WorldModel& world) {
  std::vector<Member> variables;
  for (const std::string_view name : must(world.variables())) {
    variables.push_back({name, world.variable(name)});
  }
  return Value::map(std::move(variables));
}

class Capture {
 public:
  explicit Capture(const WorldModel& world)
      : world_(world),
        opened_(must(Loader::stored_baseline(world))),
        story_(formats::as_opened(world)) {}

  ProgressSave take() && {
    progress_.story = world_.story();
    progress_.ids = world_.id_style();
    capture_definitions(opened_, world_, progress_);
    Loader::Placement nowhere;
    for (const Entity entity : must(Loader::touched(story_, world_))) {
      if (!world_.exists(entity)) {
        progress_.removed.push_back(entity);
        continue;
      }
      if (!story_.exists(entity)) {
        progress_.made.push_back({entity, std::string(world_.id(entity)),
                                  std::string(world_.type(entity)),
                                  std::string(given_name(world_, entity))});
      }
      if (story_.location(entity) && !world_.location(entity)) nowhere.contents.push_back(entity);
      add_arrivals(entity);
      add_changes(entity);
    }
    const std::vector<Entity> out_of_play = with_all_contents(nowhere.contents);
    if (!nowhere.contents.empty()) progress_.placed.push_back(std::move(nowhere));
    add_whole();
    capture_locks(world_, progress_);
    capture_footing(world_, progress_);
    // What went out of play with its holder is listed, to tell it from what an author adds there.
    capture_entities(opened_, touched_in(progress_), out_of_play, progress_);
    return std::move(progress_);
  }

 private:
  [[nodiscard]] std::vector<Entity> with_all_contents(std::vector<Entity> things) const {
    for (std::size_t next = 0; next < things.size(); ++next) {
      for (const Entity thing : world_.contents(things[next])) things.push_back(thing);
    }
    return things;
  }

  // References that a removal cleared are not recorded, since the restore repeats the removal.
  [[nodiscard]] Value after_removals(const FieldSchema& schema, const Value& value) const {
    return replace_entities(
        schema, value, [&](Entity entity) { return world_.exists(entity) ? entity : Entity{}; });
  }

  void add_arrivals(Entity holder) {
    Entity old = story_.first_content(holder);
    Loader::Placement arrivals{holder, {}};
    for (const Entity thing : world_.contents(holder)) {
      while (old && old != thing) old = story_.next_sibling(old);
      if (!old) arrivals.contents.push_back(thing);
    }
    if (!arrivals.contents.empty()) progress_.placed.push_back(std::move(arrivals));
  }

  std::size_t version_position(const Prototype* version) {
    const auto [known, fresh] = positions_.try_emplace(version, progress_.versions.size());
    if (!fresh) return known->second;
    auto& namesakes = versions_[version != nullptr ? std::string_view(version->ref) : ""];
    for (const Prototype* other : namesakes) {
      if (same_version(other, version)) return known->second = positions_.at(other);
    }
    namesakes.push_back(version);
    Version& added = progress_.versions.emplace_back();
    if (version == nullptr) return known->second;
    added.def = formats::flattened(world_.registry(), *version);
    const auto is_in = [&](const WorldModel& world) {
      return same_version(version, world.registry().find_prototype(version->ref).get());
    };
    if (!is_in(opened_))
      added.origin = is_in(world_) ? Version::Origin::play : Version::Origin::former;
    return known->second;
  }

  [[nodiscard]] std::vector<const TraitInfo*> by_name(const std::vector<Trait>& keys) const {
    std::vector<const TraitInfo*> traits;
    traits.reserve(keys.size());
    for (const Trait key : keys) traits.push_back(world_.registry().info(key));
    std::ranges::sort(traits, {}, &TraitInfo::full_name);
    return traits;
  }

  void add_changes(Entity entity) {
    Changes changes{entity};
    const Prototype* prototype = world_.prototype(entity);
    if (!same_version(prototype, story_.prototype(entity))) {
      changes.version = version_position(prototype);
    }
    std::vector<Trait> had;
    if (story_.exists(entity)) {
      had = must(story_.traits(entity));
    } else if (prototype != nullptr) {
      had = prototype->traits;
    }
    for (const TraitInfo* trait : by_name(had)) {
      if (!world_.has(entity, trait->key)) changes.detached.push_back(trait->full_name);
    }
    std::vector<Trait> has = must(world_.traits(entity));
    has.push_back(intrinsic::trait);
    for (const TraitInfo* trait : by_name(has)) {
      const bool is_new = trait->key != intrinsic::trait &&
                          !std::ranges::binary_search(had, trait->key.index, {}, &Trait::index);
      if (is_new) changes.attached.push_back(trait->full_name);
      std::vector<Edit> edits = edits_of(entity, *trait);
      if (!edits.empty()) changes.traits.push_back({trait->full_name, std::move(edits)});
    }
    if (changes.version || !changes.attached.empty() || !changes.detached.empty() ||
        !changes.traits.empty()) {
      progress_.changed.push_back(std::move(changes));
    }
  }

  // What a restore will find in the field, on this edition, once things are in their places.
  [[nodiscard]] Value starting_value(Entity entity, const FieldInfo& field) const {
    if (resets(entity, field)) return field.schema->default_value;
    if (const Value* own = story_.peek_own(entity, field.key)) {
      if (!field.refers) return *own;
      Value kept = after_removals(*field.schema, *own);
      if (field.key != intrinsic::relations) return kept;
      std::vector<Member> relations(kept.members().begin(), kept.members().end());
      std::erase_if(relations, [](const Member& one) { return one.value.items().empty(); });
      return Value::map(std::move(relations));
    }
    const Prototype* prototype = world_.prototype(entity);
    const Value* inherited = prototype != nullptr ? prototype->find(field.key) : nullptr;
    return inherited != nullptr ? *inherited : field.schema->default_value;
  }

  [[nodiscard]] bool resets(Entity entity, const FieldInfo& field) const noexcept {
    return field.schema->reset_on_move && story_.has(entity, field.trait) &&
           story_.location(entity) != world_.location(entity);
  }

  [[nodiscard]] std::vector<Edit> edits_of(Entity entity, const TraitInfo& trait) const {
    std::vector<Edit> edits;
    const bool fresh = !story_.has(entity, trait.key);
    for (const Field key : fields_of(trait)) {
      const FieldInfo& field = *world_.registry().info(key);
      const Value was = starting_value(entity, field);
      const Value& now = *world_.peek(entity, key);
      if (key == trait.extras) {
        add_entry_edits(was, now, edits);
        continue;
      }
      const bool owned = world_.peek_own(entity, key) != nullptr;
      const bool tracks_overrides = world_.prototype(entity) != nullptr && !resets(entity, field);
      const bool override_changed =
          tracks_overrides && owned != (story_.peek_own(entity, key) != nullptr);
      // A required field without an edit is one that the saved edition did not ask for.
      const bool demanded =
          fresh && field.schema->required && (owned || !inherits(world_, entity, key));
      if (was == now && !override_changed && !demanded) continue;
      Edit& edit = edits.emplace_back(Edit{field.schema->name, entry_of(fresh ? nullptr : &was),
                                           entry_of(tracks_overrides && !owned ? nullptr : &now)});
      trim_pack_map(trait, *field.schema, edit);
      edit.as_stored = !accepted(world_.validate(key, now));
    }
    return edits;
  }

  void add_whole() {
    add_entry_edits(after_removals(formats::any_value(), variables_of(story_)),
                    variables_of(world_), progress_.variables);
    for (const Value& name : world_.lasting_variables()) {
      if (!is_lasting(story_, name.as_string())) progress_.lasting.emplace_back(name.as_string());
    }
    progress_.revisions = formats::stated_revisions(world_);
    progress_.timer_rules = ticking::defined_handlers_in_use(world_);
    progress_.unmarked = !Loader::is_opened(world_) && world_.count() != 0;
    progress_.first_player = story_.player();
    if (world_.player() != story_.player()) progress_.player = world_.player();
    if (world_.random_state() != story_.random_state()) progress_.seed = world_.random_state();
    for (std::size_t i = 0; i < progress_.counters.size(); ++i) {
      const auto prefix = static_cast<char>('a' + i);
      const std::uint32_t last = Loader::counter(world_, prefix);
      if (last != Loader::counter(story_, prefix)) progress_.counters.at(i) = last;
    }
  }

  const WorldModel& world_;
  WorldModel opened_;
  /// `opened_`, with the world's current definitions.
  WorldModel story_;
  ProgressSave progress_;
  /// By ref.
  std::unordered_map<std::string_view, std::vector<const Prototype*>> versions_;
  std::unordered_map<const Prototype*, std::size_t> positions_;
};

}  // namespace

ProgressSave capture(const WorldModel& world) { return Capture(world).take(); }

}  // namespace diorama::editions
