#include <algorithm>
#include <unordered_set>

#include "fail.hpp"
#include "fingerprints.hpp"
#include "restoration.hpp"

// Which entities there are after a restore, under which IDs, and who the player is.

namespace diorama::editions {
namespace {

const Edit* intrinsic_edit(const Changes& changes, std::string_view field) {
  const auto trait = std::ranges::find(changes.traits, intrinsic::trait_name, &TraitEdits::trait);
  if (trait == changes.traits.end()) return nullptr;
  const auto edit = std::ranges::find(trait->edits, field, &Edit::name);
  return edit != trait->edits.end() ? &*edit : nullptr;
}

class Existence {
 public:
  explicit Existence(Restoration& restoration)
      : r_(restoration), world_(restoration.world), edition_(restoration.edition) {
    for (const Changes& changes : r_.saved.changed) changes_of_[changes.self] = &changes;
  }

  void restore(bool keep_order) {
    if (r_.saved.ids == IdStyle::wide) world_.widen_ids();
    const std::vector<Entity> doomed = choose_doomed();
    plan_ids(doomed);
    rewind(world_, choose_kept(keep_order));
    must(r_.loader.remove(doomed));
    release_unique_values();
    make_things();
    // A saved game is worth more than the cap of classic IDs.
    r_.loader.widen_ids_if_exceeded();
    restore_player();
  }

 private:
  // Whether the player is play's choice, and not the edition's.
  [[nodiscard]] bool play_chose_player() const {
    if (!r_.saved.player) return false;
    const Entity chosen = *r_.saved.player;
    return !chosen || r_.saved_entity(chosen) == nullptr || r_.matched(chosen);
  }

  std::vector<Entity> choose_doomed() {
    std::vector<Entity> doomed;
    for (const Entity label : r_.saved.removed) {
      const Entity entity = r_.matched(label);
      if (entity && entity == edition_.player() && !play_chose_player()) {
        spared_ = entity;
      } else if (entity) {
        doomed.push_back(entity);
      }
    }
    return doomed;
  }

  // The IDs depend on the file and the edition alone, so restoring twice gives the same.
  void plan_ids(const std::vector<Entity>& doomed) {
    // A parcel that was put back is made in play, under the IDs of what play removed.
    std::unordered_set<Entity> gone(doomed.begin(), doomed.end());
    gone.insert(Entity{});
    std::unordered_set<Entity> keyless = gone;
    std::unordered_set<std::string_view> played_keys;
    for (const Changes& changes : r_.saved.changed) {
      const Edit* key = intrinsic_edit(changes, "key");
      if (key != nullptr) keyless.insert(r_.matched(changes.self));
      if (key != nullptr && key->now) played_keys.insert(key->now->as_string());
    }
    for (std::size_t i = 0; i < counters_.size(); ++i) {
      counters_.at(i) =
          std::max(r_.saved.counters.at(i), Loader::counter(edition_, static_cast<char>('a' + i)));
    }
    for (const Made& made : r_.saved.made) {
      counter(made.id) = std::max(counter(made.id), id_number(made.id));
    }
    for (const Made& made : r_.saved.made) {
      std::string id = made.id;
      if (!gone.contains(edition_.by_id(id)) || !keyless.contains(edition_.by_key(id))) {
        do {
          id = next_id(made);
        } while (edition_.by_key(id) || played_keys.contains(id));
        r_.report.new_ids.push_back({made.id, id});
      }
      ids_.push_back(std::move(id));
    }
  }

  std::uint32_t& counter(std::string_view id) {
    return counters_.at(static_cast<std::size_t>(id.front() - 'a'));
  }

  std::string next_id(const Made& made) {
    std::string id = make_id(made.id.front(), ++counter(made.id));
    if (is_id(id, IdStyle::wide)) return id;
    fail(ErrorCode::id_overflow, "no ID is left for {}, which was {}", made.name, made.id);
  }

  // An equal ID is not enough, since an undo or another run of the story gives it out again.
  [[nodiscard]] bool is_still(const Made& made, Entity entity) const {
    if (!entity || world_.type(entity) != made.type) return false;
    if (edition_.by_key(world_.id(entity)) || edition_.by_id(world_.id(entity))) return false;
    const auto changes = changes_of_.find(made.self);
    const auto holds = [&](std::string_view field, std::string_view text) {
      if (changes == changes_of_.end() || text.empty()) return false;
      const Edit* edit = intrinsic_edit(*changes->second, field);
      return edit != nullptr && edit->now && edit->now->as_string() == text;
    };
    return given_name(world_, entity) == made.name || holds("key", world_.key(entity)) ||
           holds("uuid", world_.uuid(entity));
  }

  // Sorted.
  std::vector<Entity> choose_kept(bool keep_order) {
    std::vector<Entity> kept;
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      const Made& made = r_.saved.made[i];
      const Entity entity = world_.by_id(ids_[i]);
      const bool still = is_still(made, entity);
      if (keep_order && (!still || (!kept.empty() && entity < kept.back()))) break;
      if (still) kept.push_back(r_.entities[position_of(made.self)] = entity);
    }
    std::ranges::sort(kept);
    return kept;
  }

  // Clears the keys and UUIDs that play changed before any is set, as two entities may have
  // swapped.
  void release_unique_values() {
    for (const Changes& changes : r_.saved.changed) {
      const Entity entity = r_.entity(changes.self);
      if (!entity) continue;
      if (intrinsic_edit(changes, "key") != nullptr) must(world_.reset(entity, intrinsic::key));
      if (intrinsic_edit(changes, "uuid") != nullptr) must(world_.reset(entity, intrinsic::uuid));
    }
  }

  void make_things() {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      const Made& made = r_.saved.made[i];
      Entity& entity = r_.entities[position_of(made.self)];
      if (!entity) entity = must(r_.loader.create({.type = made.type}, ids_[i]));
      r_.made_names[entity] = made.name;
    }
    for (std::size_t i = 0; i < counters_.size(); ++i) {
      must(r_.loader.set_counter(static_cast<char>('a' + i), counters_.at(i)));
    }
  }

  void restore_player() {
    const Entity player = play_chose_player() ? r_.entity(*r_.saved.player) : edition_.player();
    must(world_.set_player(player));
    if (spared_) {
      r_.note(Kind::conflict, {spared_}, "play removed it, but it is now the player, so it stays");
    }
    if (!r_.saved.player) return;
    if (!play_chose_player()) {
      r_.note(Kind::dropped, {player},
              fmt::format("the player was {}, which is not in this edition",
                          r_.describe(*r_.saved.player)));
    } else if (edition_.player() != player &&
               edition_.player() != r_.matched(r_.saved.first_player)) {
      r_.note(Kind::conflict, {player},
              fmt::format("it stays the player, though this edition starts with {}",
                          r_.describe(edition_.player())));
    }
  }

  Restoration& r_;
  WorldModel& world_;
  const WorldModel& edition_;
  std::unordered_map<Entity, const Changes*> changes_of_;
  /// For each of the things made in play.
  std::vector<std::string> ids_;
  formats::Counters counters_{};
  Entity spared_;
};

}  // namespace

void restore_existence(Restoration& restoration, bool keep_order) {
  Existence(restoration).restore(keep_order);
}

}  // namespace diorama::editions
