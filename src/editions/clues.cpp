#include "clues.hpp"

#include <algorithm>

#include "digest.hpp"
#include "diorama/text.hpp"
#include "fingerprints.hpp"

namespace diorama::editions {
namespace {

/// With more entities of a type, few digests are any one's own, and a save would be slow.
constexpr std::size_t kMostWithClues = 1024;

Fact fact_from(Fact::Kind kind, std::uint64_t digest) noexcept {
  return {kind, static_cast<Clue>(mix(digest) % (1U << kClueBits))};
}

class FactCollector {
 public:
  FactCollector(const WorldModel& world, Entity entity)
      : world_(world), name_(fold(given_name(world, entity))) {
    for (const auto& [field, value] : stated_values(world, entity)) {
      const FieldSchema& schema = *world.registry().info(field)->schema;
      add(digest_text(schema.name), value, schema.type == FieldType::string);
    }
    if (const Prototype* prototype = world.prototype(entity))
      facts_.push_back(fact_from(Fact::Kind::value, digest_text(prototype->ref)));
    for (const Entity thing : world.contents(entity))
      facts_.push_back(fact_from(Fact::Kind::held, digest_text(fold(given_name(world, thing)))));
    if (!facts_.empty())
      facts_.push_back(fact_from(Fact::Kind::whole, fingerprint_of(world, entity)));
  }

  std::vector<Fact> take() && { return std::move(facts_); }

 private:
  void add(std::uint64_t path, const Value& value, bool is_text) {
    for (const Value& item : value.items()) add(path, item, false);
    for (const Member& member : value.members())
      add(digest_text(member.name(), path), member.value, false);
    if (value.kind() == Value::Kind::list || value.kind() == Value::Kind::map) return;
    // A copy of the name would be lost in the very edit that clues are for.
    const std::string_view text = value.as_string();
    if (value.kind() == Value::Kind::string && (text.empty() || fold(text) == name_)) return;
    const std::uint64_t digest = digest_of(world_, value);
    if (digest == 0) return;
    if (!is_text) {
      facts_.push_back(
          fact_from(value.as_entity() ? Fact::Kind::link : Fact::Kind::value, chain(path, digest)));
      return;
    }
    // The longest text comes first, as the most telling.
    facts_.insert(text.size() > longest_ ? facts_.begin() : facts_.end(),
                  fact_from(Fact::Kind::text, chain(path, digest)));
    longest_ = std::max(longest_, text.size());
  }

  const WorldModel& world_;
  std::string name_;
  std::size_t longest_ = 0;
  std::vector<Fact> facts_;
};

}  // namespace

const std::vector<Fact>& FactIndex::facts_of(Entity entity) {
  const auto [known, fresh] = facts_.try_emplace(entity);
  if (fresh) known->second = FactCollector(world_, entity).take();
  return known->second;
}

const std::vector<Entity>& FactIndex::of_type(const std::string& type) {
  const auto [known, fresh] = types_.try_emplace(type);
  if (fresh) known->second = must(world_.query({.type = type}));
  return known->second;
}

std::span<const Entity> FactIndex::having(const std::string& type, Clue clue) {
  const auto [known, fresh] = having_.try_emplace(type);
  for (const Entity entity : fresh ? std::span(of_type(type)) : std::span<const Entity>()) {
    for (const Fact& fact : facts_of(entity)) {
      std::vector<Entity>& entities = known->second[fact.clue];
      if (entities.empty() || entities.back() != entity) entities.push_back(entity);
    }
  }
  return known->second[clue];
}

std::optional<std::vector<Clue>> FactIndex::clues_to(Entity entity) {
  const std::string type(world_.type(entity));
  if (of_type(type).size() > kMostWithClues) return std::nullopt;
  // By how many of its kind come before it, and then by its kind.
  std::map<std::pair<std::size_t, Fact::Kind>, Clue> own;
  std::map<Fact::Kind, std::size_t> counts;
  for (const Fact& fact : facts_of(entity)) {
    if (having(type, fact.clue).size() > 1 || (fact.kind == Fact::Kind::whole && !own.empty()))
      continue;
    own[{counts[fact.kind]++, fact.kind}] = fact.clue;
  }
  // A room or a box changes whenever what is around it or in it does, so it needs more.
  const std::size_t most = outline_of(world_, entity) != kNoFingerprint ? kMostClues : 1;
  std::vector<Clue> clues;
  for (const auto& [rank, clue] : own) {
    if (clues.size() < most && std::ranges::count(clues, clue) == 0) clues.push_back(clue);
  }
  return clues;
}

}  // namespace diorama::editions
