#include <algorithm>
#include <set>

#include "diorama/text.hpp"
#include "evidence.hpp"
#include "fail.hpp"

// The one place that says when a match needs no note, however it was found.

namespace diorama::editions {
namespace {

class Judge {
 public:
  explicit Judge(Evidence& evidence) : e_(evidence), edition_(evidence.edition) {
    for (const SavedEntity& old : e_.saved.entities) {
      const Entity entity = e_.found(old.self);
      if (old.shared && (!entity || !e_.is_in_place(old, entity) || !e_.has_name(old, entity)))
        disturbed_.emplace(old.type, fold(old.name));
    }
  }

  void judge() {
    for (const SavedEntity* old : e_.outermost) {
      Match& match = e_.match(*old);
      if (!match.entity || match.identified || !match.doubt.empty()) continue;
      match.doubt = e_.has_name(*old, match.entity) ? doubt_namesake(*old, match.entity)
                                                    : doubt_renamed(*old, match);
    }
    for (const Entity label : e_.saved.removed) {
      const SavedEntity& old = e_.saved_entity(label);
      e_.match(old).may_remain = !e_.found(label) && may_remain(old);
    }
  }

 private:
  // Whether it has a text or a reference that was only ever the saved entity's. Contents will not
  // do, since authors move things from holder to holder.
  bool has_own_clue(const SavedEntity& old, Entity entity) {
    return std::ranges::any_of(e_.clues_held(old, entity), [](Fact::Kind kind) {
      return kind == Fact::Kind::text || kind == Fact::Kind::link;
    });
  }

  [[nodiscard]] bool is_holder_in_doubt(const SavedEntity& old) const {
    return old.place && !e_.matches[position_of(old.place)].doubt.empty();
  }

  std::string doubt_namesake(const SavedEntity& old, Entity entity) {
    const bool unchanged = e_.is_unchanged(old, entity);
    const std::size_t clues = e_.clues_held(old, entity).size();
    const bool by_place = old.shared && !(unchanged ? clues > 0 : has_own_clue(old, entity));
    if (by_place && is_holder_in_doubt(old)) return "it has namesakes, and its holder is a guess";
    if (unchanged) return {};
    if (const Entity rival = rival_of(old, entity))
      return fmt::format("it has changed, and {} may be it", edition_.describe(rival));
    if (by_place && have_namesakes_changed(old)) return "it has changed, and so have its namesakes";
    if (old.keyed() && is_keyed(edition_, entity)) return "it has changed, and so has its key";
    if (has_own_clue(old, entity)) return {};
    const bool stays = e_.is_in_place(old, entity) && !is_holder_in_doubt(old);
    return stays && (clues > 0 || is_only_candidate(old)) ? "" : "little but its name is the same";
  }

  // A thing that is reworded looks just like a new one that has its name, while the old one has
  // another. An unchanged holder shows that nothing has come beside it. A room has no holder.
  bool is_only_candidate(const SavedEntity& old) {
    if (old.clues && old.clues->size() > 1) return false;
    if (unmatched(old.type).empty()) return true;
    if (old.place) return e_.is_unchanged(e_.saved_entity(old.place), e_.found(old.place));
    return !old.clues || old.clues->empty();
  }

  const std::vector<Entity>& unmatched(const std::string& type) {
    const auto [known, fresh] = of_type_.try_emplace(type);
    if (fresh) known->second = e_.untaken(must(edition_.query({.type = type})));
    return known->second;
  }

  // Another entity that is more like it, or a new namesake that is as like it.
  Entity rival_of(const SavedEntity& old, Entity entity) {
    const int points = e_.resemblance(old, entity);
    const auto is_free = [&](Entity other) {
      const SavedEntity* owner = e_.owner(other);
      return other != entity && (owner == nullptr || (!e_.match(*owner).identified &&
                                                      e_.resemblance(*owner, other) == 0));
    };
    for (const Entity other : e_.lookalikes(old)) {
      const int its_points = is_free(other) ? e_.resemblance(old, other) : 0;
      if (its_points > points && (its_points >= kLikely || has_own_clue(old, other))) return other;
    }
    if (old.shared) return {};
    for (const Entity other : e_.namesakes.anywhere(old.type, old.name)) {
      if (!e_.can_weigh(1) || (is_free(other) && e_.resemblance(old, other) >= points))
        return other;
    }
    return {};
  }

  bool have_namesakes_changed(const SavedEntity& old) {
    if (disturbed_.contains({old.type, fold(old.name)})) return true;
    if (!e_.can_weigh(e_.namesakes.anywhere(old.type, old.name).size())) return true;
    const Evidence::Strays strays = e_.strays_like(old);
    return !strays.sure || !strays.entities.empty();
  }

  std::string doubt_renamed(const SavedEntity& old, const Match& match) {
    const Entity entity = match.entity;
    if (!old.shared && !e_.namesakes.anywhere(old.type, old.name).empty())
      return "it is more like it than the one that has its name now";
    if (!e_.is_unchanged(old, entity)) return "its name is not the same, and nor is all the rest";
    // Unrelated things can share a description, so only a key or a prototype vouches for a name.
    if (entity == e_.keyed_by_name(old)) return {};
    const bool named_by_prototype = edition_.prototype(entity) != nullptr &&
                                    edition_.peek_own(entity, intrinsic::name) == nullptr;
    const bool sure = named_by_prototype && match.only_change && !is_holder_in_doubt(old);
    return sure ? "" : "its name is not the same";
  }

  // Whether it is unmatched, and may have come to its holder since the old edition.
  bool may_be_new(Entity entity) {
    const Entity holder = edition_.location(entity);
    const SavedEntity* was = e_.owner(holder);
    return !e_.is_taken(entity) && (was == nullptr || !e_.is_unchanged(*was, holder));
  }

  // An entity that was renamed, moved and edited cannot be told from one that was deleted, so this
  // is false only if nothing is left that it could have become.
  bool may_remain(const SavedEntity& old) {
    if (!e_.can_weigh(1)) return true;
    const Entity holder = e_.found(old.place);
    const bool left_holder = e_.explains_place(old, 1);
    const auto may_be_it = [&](Entity entity) {
      if (!e_.can_weigh(1)) return true;
      if (!may_be_new(entity)) return false;
      if (holder && edition_.location(entity) == holder) return !left_holder;
      // A key is the author's word on which is which, so there has to be more to go against it.
      return !old.keyed() || !old.place || e_.has_name(old, entity) || e_.is_unchanged(old, entity);
    };
    if (std::ranges::any_of(unmatched(old.type), may_be_it)) return true;
    // It may have another type now.
    for (const Entity thing : holder && !left_holder ? edition_.contents(holder) : Contents()) {
      if (may_be_it(thing)) return true;
    }
    return !old.name.empty() &&
           std::ranges::any_of(must(edition_.named(old.name)), [&](Entity one) {
             return !e_.can_weigh(1) || (!e_.is_taken(one) && edition_.type(one) != old.type);
           });
  }

  Evidence& e_;
  const WorldModel& edition_;
  /// The namesakes of which one that the save lists is not found under its name, in its place.
  std::set<Naming> disturbed_;
  /// The unmatched entities of this edition.
  std::map<std::string, std::vector<Entity>> of_type_;
};

}  // namespace

void judge_matches(Evidence& evidence) { Judge(evidence).judge(); }

}  // namespace diorama::editions
