#include "evidence.hpp"

#include <algorithm>

#include "diorama/text.hpp"
#include "formats/name_keys.hpp"

namespace diorama::editions {
namespace {

/// How many entities a restore weighs in its search for the renamed and the moved. That search is
/// quadratic, and what it does not reach is reported as missing.
constexpr std::size_t kMostWeighed = 2'000'000;

}  // namespace

Evidence::Evidence(const WorldModel& new_edition, const ProgressSave& progress)
    : edition(new_edition),
      saved(progress),
      matches(progress.entities.size()),
      namesakes(new_edition),
      facts(new_edition) {
  for (const std::size_t position : outermost_first(places_of(saved, false))) {
    if (position >= saved.entities.size()) continue;
    const SavedEntity& old = saved.entities[position];
    outermost.push_back(&old);
    if (!old.elsewhere.empty()) elsewhere_[{old.type, fold(old.name)}] = old.elsewhere;
  }
}

bool Evidence::assign(Entity label, Entity entity) {
  if (!entity || found(label) || !labels_.emplace(entity, label).second) return false;
  if (label) matches[position_of(label)].entity = entity;
  return true;
}

const SavedEntity* Evidence::owner(Entity entity) const {
  const auto label = labels_.find(entity);
  return label != labels_.end() && label->second ? &saved_entity(label->second) : nullptr;
}

std::vector<Entity> Evidence::untaken(std::span<const Entity> entities) const {
  std::vector<Entity> left(entities.begin(), entities.end());
  std::erase_if(left, [&](Entity entity) { return is_taken(entity); });
  return left;
}

bool Evidence::can_weigh(std::size_t count) {
  weighed_ += count;
  return weighed_ <= kMostWeighed;
}

const Namesake& Evidence::likeness(Entity entity) {
  const auto [known, fresh] = likenesses_.try_emplace(entity);
  if (fresh) {
    known->second = {fingerprint_of(edition, entity), outline_of(edition, entity),
                     similarity_hash_of(edition, entity), is_keyed(edition, entity)};
  }
  return known->second;
}

bool Evidence::has_name(const SavedEntity& old, Entity entity) const {
  return fold(given_name(edition, entity)) == fold(old.name);
}

bool Evidence::is_in_place(const SavedEntity& old, Entity entity) const {
  return edition.location(entity) == found(old.place) && (!old.place || found(old.place));
}

std::vector<Fact::Kind> Evidence::clues_held(const SavedEntity& old, Entity entity) {
  std::vector<Fact::Kind> kinds;
  if (!old.clues) return kinds;
  const std::vector<Fact>& all = facts.facts_of(entity);
  // A scan of many digests costs as much as one comparison of entities.
  constexpr std::size_t kScannedForOne = 64;
  if (!can_weigh(all.size() / kScannedForOne)) return kinds;
  for (const Clue clue : *old.clues) {
    const auto fact = std::ranges::find(all, clue, &Fact::clue);
    if (fact != all.end()) kinds.push_back(fact->kind);
  }
  return kinds;
}

int Evidence::resemblance(const SavedEntity& old, Entity entity) {
  int points = 0;
  for (const Fact::Kind kind : clues_held(old, entity)) points += kind == Fact::Kind::text ? 2 : 1;
  if (!is_unchanged(old, entity)) return points;
  // Without clues, the fingerprint has to stand for them.
  return points + (old.clues || facts.facts_of(entity).empty() ? 1 : 2);
}

std::vector<Entity> Evidence::lookalikes(const SavedEntity& old) {
  std::vector<Entity> all;
  if (!old.clues) {
    const auto [known, fresh] = by_fingerprint_.try_emplace(old.type);
    for (const Entity entity : fresh ? must(edition.query({.type = old.type})) : all) {
      const auto [entry, first] = known->second.emplace(fingerprint_of(edition, entity), entity);
      if (!first) entry->second = {};
    }
    if (const Entity only = known->second[old.fingerprint]) all.push_back(only);
    return all;
  }
  for (const Clue clue : *old.clues) {
    const std::span<const Entity> having = facts.having(old.type, clue);
    if (can_weigh(having.size())) all.insert(all.end(), having.begin(), having.end());
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

Entity Evidence::keyed_by_name(const SavedEntity& old) const {
  const Entity entity = old.shared ? Entity{} : edition.by_key(formats::key_from_name(old.name));
  return entity && edition.type(entity) == old.type ? entity : Entity{};
}

const Neighbours& Evidence::neighbours(Entity place, const std::string& type) {
  const auto [known, fresh] = neighbours_.try_emplace({place, type});
  if (!fresh) return known->second;
  const auto add = [&, &by_name = known->second](Entity entity) {
    if (edition.type(entity) != type || edition.location(entity) != place) return;
    by_name[fold(given_name(edition, entity))].push_back(entity);
  };
  if (place) {
    for (const Entity thing : edition.contents(place)) add(thing);
  } else {
    for (const Entity entity : must(edition.query({.type = type}))) add(entity);
  }
  return known->second;
}

bool Evidence::explains_place(const SavedEntity& old, std::size_t missing, std::string_view instead,
                              std::size_t count) {
  const Entity place = found(old.place);
  if (!place) return false;
  const FingerprintSum& now = sums_.try_emplace(place, edition, place).first->second;
  return now.with(old.name, missing).without(instead, count).fingerprint() ==
         saved_entity(old.place).fingerprint;
}

bool Evidence::explains_neighbour(const SavedEntity& old, Entity entity) {
  const auto [known, fresh] = referents_.try_emplace(entity);
  std::vector<Entity>& referents = known->second;
  for (const FieldValue& stated :
       fresh ? stated_values(edition, entity) : std::vector<FieldValue>())
    for_each_entity(stated.value, [&](Entity other) { referents.push_back(other); });
  return can_weigh(referents.size()) && std::ranges::any_of(referents, [&](Entity neighbour) {
           const SavedEntity* was = owner(neighbour);
           // Working out a fingerprint costs many comparisons.
           constexpr std::size_t kCostOfFact = 8;
           return was != nullptr && !is_unchanged(*was, neighbour) &&
                  can_weigh(kCostOfFact * facts.facts_of(neighbour).size()) &&
                  FingerprintSum(edition, neighbour, {entity, old.name}).fingerprint() ==
                      was->fingerprint;
         });
}

Evidence::Strays Evidence::strays_like(const SavedEntity& old) {
  Strays strays{untaken(namesakes.anywhere(old.type, old.name))};
  std::vector<Entity>& left = strays.entities;
  for (const Fingerprint place : elsewhere_[{old.type, fold(old.name)}]) {
    if (!can_weigh(left.size())) return {left, false};
    auto settled = left.end();
    for (auto one = left.begin(); one != left.end(); ++one) {
      if (holder_fingerprint(edition, *one) != place) continue;
      if (settled == left.end() || !is_unchanged(old, *one)) settled = one;
    }
    if (settled != left.end()) {
      left.erase(settled);
    } else {
      strays.sure = false;
    }
  }
  return strays;
}

}  // namespace diorama::editions
