#include <algorithm>
#include <unordered_set>

#include "diorama/references.hpp"
#include "fail.hpp"
#include "formats/trait_set.hpp"
#include "merge.hpp"

// Gives one entity the traits and the fields that play did.

namespace diorama::editions {
namespace {

Value played_fields(const Restoration& r, const Changes& changes, std::string_view trait) {
  std::vector<Member> fields;
  const auto edits = std::ranges::find(changes.traits, trait, &TraitEdits::trait);
  if (edits == changes.traits.end()) return {};
  for (const Edit& edit : edits->edits) {
    if (edit.now) fields.push_back({edit.name, *edit.now});
  }
  return replace_entities(formats::any_value(), Value::map(std::move(fields)),
                          [&](Entity label) { return r.entity(label); });
}

struct EntryChange {
  std::string key;
  /// None takes the entry out.
  Entry value;
};

// Those that take out come first, as they make room in a map that has a greatest length.
std::vector<EntryChange> entry_changes(const Value& before, const Value& wanted) {
  std::vector<EntryChange> changes;
  for (const Member& entry : before.members()) {
    if (wanted.find(entry.name()) == nullptr) changes.push_back({std::string(entry.name()), {}});
  }
  const Value differing = entries_not_in(wanted, before);
  for (const Member& entry : differing.members()) {
    changes.push_back({std::string(entry.name()), entry.value});
  }
  return changes;
}

Value with_changes(const Value& map, std::span<const EntryChange> changes) {
  std::unordered_set<std::string_view> changed;
  std::vector<Member> entries;
  for (const EntryChange& change : changes) {
    changed.insert(change.key);
    if (change.value) entries.push_back({change.key, *change.value});
  }
  for (const Member& entry : map.members()) {
    if (!changed.contains(entry.name())) entries.push_back(entry);
  }
  return Value::map(std::move(entries));
}

// Traits in the order in which they were first added.
class TraitList {
 public:
  void assign(std::span<const Trait> traits) {
    order_.clear();
    members_.clear();
    for (const Trait trait : traits) add(trait);
  }
  /// Says whether it is new.
  bool add(Trait trait) {
    if (!members_.insert(trait)) return false;
    order_.push_back(trait);
    return true;
  }
  template <class Goes>
  void remove_if(Goes&& goes) {
    std::erase_if(order_, [&](Trait trait) { return goes(trait) && members_.erase(trait); });
  }
  [[nodiscard]] bool contains(Trait trait) const noexcept { return members_.contains(trait); }
  [[nodiscard]] const std::vector<Trait>& all() const noexcept { return order_; }

 private:
  std::vector<Trait> order_;
  formats::TraitSet members_;
};

// Kept from one entity to the next, as each is as long as the registry's traits.
struct TraitChoice {
  /// The traits that the edition gives the entity, and those that it is to have.
  TraitList authors;
  TraitList wanted;
  formats::TraitSet detached;
};

class TraitRestorer {
 public:
  TraitRestorer(Restoration& restoration, const Changes& changes, TraitChoice& choice)
      : r_(restoration),
        world_(restoration.world),
        registry_(world_.registry()),
        changes_(changes),
        entity_(restoration.entity(changes.self)),
        made_(restoration.saved_entity(changes.self) == nullptr),
        authors_(choice.authors),
        wanted_(choice.wanted),
        detached_(choice.detached) {}

  void restore() {
    choose_traits();
    keep_what_is_required();
    while (take_back_a_clash()) {
    }
    for (const Trait trait : must(world_.traits(entity_))) {
      if (!wanted_.contains(trait)) must(r_.loader.drop(entity_, trait));
    }
    for (const Trait trait : wanted_.all()) {
      if (world_.has(entity_, trait)) continue;
      must(r_.loader.put(entity_, trait, {}, Loader::Checking::as_stored));
    }
    for (const TraitEdits& edits : changes_.traits) restore_fields(edits);
    for (const Trait trait : wanted_.all()) {
      if (made_ || !authors_.contains(trait)) note_missing_fields(*registry_.info(trait));
    }
  }

 private:
  [[nodiscard]] Trait trait_named(std::string_view saved) const {
    return registry_.find_trait(r_.renames.trait(saved));
  }

  void drop_trait(std::string_view saved, Kind kind, std::string_view why) {
    const TraitInfo* known = registry_.info(trait_named(saved));
    const std::string name = known != nullptr ? known->name : std::string(saved);
    r_.note(kind, {entity_, name}, fmt::format("its trait {} is dropped: {}", name, why),
            played_fields(r_, changes_, saved));
    dropped_.insert(saved);
  }

  void choose_traits() {
    const Prototype* prototype = world_.prototype(entity_);
    authors_.assign(made_ && prototype != nullptr ? prototype->traits
                                                  : must(world_.traits(entity_)));
    wanted_.assign(authors_.all());
    detached_.clear();
    for (const std::string& saved : changes_.detached) detached_.insert(trait_named(saved));
    wanted_.remove_if([&](Trait trait) { return detached_.contains(trait); });
    const auto attach = [&](const std::string& saved) {
      const Trait trait = trait_named(saved);
      if (!trait || trait == intrinsic::trait || !wanted_.add(trait)) return;
      if (!authors_.contains(trait)) attached_.emplace_back(trait, saved);
    };
    for (const std::string& saved : changes_.attached) {
      if (!trait_named(saved)) drop_trait(saved, Kind::dropped, "this edition does not define it");
      attach(saved);
    }
    // As in a refresh, an instance keeps a trait that its prototype has lost if it overrides it.
    for (const TraitEdits& edits :
         made_ ? std::span(changes_.traits) : std::span<const TraitEdits>()) {
      attach(edits.trait);
    }
  }

  // Why the entity cannot have `trait` beside the others that it is to have, or empty.
  [[nodiscard]] std::string clash_of(const TraitInfo& trait) const {
    for (const Trait other : trait.excluded_traits) {
      if (wanted_.contains(other)) return "it cannot go with " + registry_.info(other)->name;
    }
    for (const Trait other : trait.required_traits) {
      if (!wanted_.contains(other)) return "it requires " + registry_.info(other)->name;
    }
    return {};
  }

  void keep_what_is_required() {
    // One that is kept joins the end, and may require more.
    for (std::size_t i = 0; i < wanted_.all().size(); ++i) {
      const TraitInfo& trait = *registry_.info(wanted_.all()[i]);
      for (const Trait needed : trait.required_traits) {
        if (!authors_.contains(needed) || !wanted_.add(needed)) continue;
        const std::string& name = registry_.info(needed)->name;
        r_.note(Kind::invalid, {entity_, name},
                fmt::format("play detached {}, but {} requires it, so it stays", name, trait.name));
      }
    }
  }

  bool take_back_a_clash() {
    for (const auto& [trait, saved] : attached_) {
      const std::string clash = wanted_.contains(trait) ? clash_of(*registry_.info(trait)) : "";
      if (clash.empty()) continue;
      drop_trait(saved, Kind::invalid, clash);
      wanted_.remove_if([gone = trait](Trait other) { return other == gone; });
      return true;
    }
    return false;
  }

  void restore_fields(const TraitEdits& edits) {
    if (dropped_.contains(edits.trait)) return;
    const TraitInfo* trait = registry_.info(trait_named(edits.trait));
    if (trait == nullptr || !world_.has(entity_, trait->key)) {
      return drop_trait(edits.trait, Kind::dropped, "play changed it, but this edition lacks it");
    }
    std::vector<EntryChange> extras;
    const std::ptrdiff_t first_of_trait = std::ssize(r_.report.notes);
    for (const Edit& edit : edits.edits) {
      const std::string name = r_.renames.field(*trait, "", trait->schema->fields, edit.name);
      const NoteSubject subject = NoteSubject{entity_, trait->name}.inner(name);
      first_note_ = std::ssize(r_.report.notes);
      const FieldInfo* field = registry_.info(registry_.find_field(trait->key, name));
      if (field != nullptr && field->key != trait->extras) {
        if (field->schema->required) edited_.insert(field->key.index);
        restore_field(subject, *field, translated(r_, subject, trait, *field->schema, edit));
        continue;
      }
      const Edit plain = translated(r_, subject, trait, formats::any_value(), edit);
      if (trait->extras) {
        const Value* authors = world_.peek(entity_, trait->extras)->find(name);
        extras.push_back(
            {name, merged(r_, subject, formats::any_value(), plain, entry_of(authors))});
      } else if (plain.now) {
        r_.note(Kind::dropped, subject, "this edition has no such field", *plain.now);
      }
    }
    if (extras.empty()) return;
    const FieldInfo& field = *registry_.info(trait->extras);
    first_note_ = first_of_trait;
    write_entries({entity_, trait->name}, field, extras,
                  [&](const Value& all) { return put_field(world_, entity_, field, all); });
  }

  // What play's value is merged with. A trait that is new to the entity has nothing of the
  // author's but what this edition states for it.
  [[nodiscard]] Entry authors_value(const FieldInfo& field, const Edit& edit) const {
    if (field.key == intrinsic::key || field.key == intrinsic::uuid) {
      return entry_of(made_ ? nullptr : r_.edition.peek(entity_, field.key));
    }
    if (edit.was && edit.now) return *world_.peek(entity_, field.key);
    return entry_of(world_.peek_own(entity_, field.key));
  }

  void restore_field(const NoteSubject& subject, const FieldInfo& field, const Edit& edit) {
    if (field.schema->reset_on_move && !r_.is_where_played(changes_.self)) {
      if (edit.now.value_or(field.schema->default_value) == field.schema->default_value) {
        if (made_) must(put_field(world_, entity_, field, field.schema->default_value));
        return;
      }
      return r_.note(Kind::dropped, subject, "a move resets it, and this edition moves it",
                     *edit.now);
    }
    const Entry authors = authors_value(field, edit);
    const bool as_sets = field.key == intrinsic::tags || field.key == intrinsic::relations;
    const Entry value = merged(r_, subject, *field.schema, edit, authors, as_sets);
    // Writing what play did not choose would make an override of what should be inherited.
    if (value == authors && edit.now != value && !(is_map(edit.now) && edit.was == edit.now))
      return;
    const Result<> outcome = write(field, value, edit);
    if (accepted(outcome)) return;
    if (is_map(value) && world_.peek(entity_, field.key)->kind() == Value::Kind::map) {
      write_entries(subject, field, entry_changes(*world_.peek(entity_, field.key), *value),
                    [&](const Value& all) { return write(field, all, edit); });
    } else {
      note_invalid(subject, outcome, value);
    }
  }

  Result<> write(const FieldInfo& field, const Entry& value, const Edit& edit) {
    if (!value) return put_field(world_, entity_, field, value);
    Result<> outcome = world_.set(entity_, field.key, *value);
    if (accepted(outcome)) return outcome;
    // A removal can leave a value that no write would allow, such as a list that is too short.
    const bool lenient =
        edit.as_stored || (is_map(edit.was) &&
                           !accepted(world_.validate(field.key, *world_.peek(entity_, field.key))));
    return lenient ? put_field(world_, entity_, field, value) : outcome;
  }

  // Bisects refused entries, so that one bad entry does not lose the others.
  void write_entries(const NoteSubject& subject, const FieldInfo& field,
                     std::span<const EntryChange> changes,
                     const std::function<Result<>(const Value&)>& write_map) {
    if (changes.empty()) return;
    const Result<> outcome = write_map(with_changes(*world_.peek(entity_, field.key), changes));
    if (accepted(outcome)) return;
    if (changes.size() == 1) {
      return note_invalid(subject.inner(changes.front().key), outcome, changes.front().value);
    }
    write_entries(subject, field, changes.first(changes.size() / 2), write_map);
    write_entries(subject, field, changes.subspan(changes.size() / 2), write_map);
  }

  // The trait stays, so that nothing is lost and a migration can fill the field in.
  void note_missing_fields(const TraitInfo& trait) {
    for (const Field key : trait.fields) {
      const FieldSchema& schema = *registry_.info(key)->schema;
      if (!schema.required || inherits(world_, entity_, key)) continue;
      if (edited_.contains(key.index)) continue;
      r_.note(Kind::invalid, NoteSubject{entity_, trait.name}.inner(schema.name),
              "this edition requires it, but play gave it no value; it is left unset");
    }
  }

  void note_invalid(const NoteSubject& subject, const Result<>& outcome, const Entry& value) {
    // Removes earlier notes that say this change was kept, since it was refused.
    std::vector<RestoreNote>& notes = r_.report.notes;
    const auto untrue = [&](const RestoreNote& note) {
      return note.kind == Kind::conflict && note.trait == subject.trait &&
             (note.path == subject.path || note.path.starts_with(subject.path + '/'));
    };
    notes.erase(std::remove_if(notes.begin() + first_note_, notes.end(), untrue), notes.end());
    r_.note(Kind::invalid, subject,
            fmt::format("{}; play's value is left out", outcome.error().message()),
            value.value_or(Value()));
  }

  Restoration& r_;
  WorldModel& world_;
  const Registry& registry_;
  const Changes& changes_;
  Entity entity_;
  bool made_;
  TraitList& authors_;
  TraitList& wanted_;
  formats::TraitSet& detached_;
  /// Those that only play gives it, with their names in the save.
  std::vector<std::pair<Trait, std::string_view>> attached_;
  std::unordered_set<std::string_view> dropped_;
  /// The indexes of the required fields that play gave a value.
  std::unordered_set<std::uint32_t> edited_;
  /// Where the notes about the field in hand begin.
  std::ptrdiff_t first_note_ = 0;
};

}  // namespace

void restore_traits(Restoration& restoration) {
  TraitChoice choice;
  for (const Changes& changes : restoration.saved.changed) {
    if (restoration.entity(changes.self)) TraitRestorer(restoration, changes, choice).restore();
  }
}

}  // namespace diorama::editions
