#include "clues.hpp"

#include <algorithm>

#include "digest.hpp"
#include "diorama/text.hpp"
#include "fingerprints.hpp"

namespace diorama::editions {
namespace {

/// With more entities of a type, few digests are any one's own, and a save would be slow.
constexpr std::size_t kMostWithClues = 1024;

class FactCollector {
 public:
  FactCollector(const WorldModel& world, Entity entity)
      : world_(world), name_(given_name(world, entity)) {
    for (const auto& [field, value] : stated_values(world, entity)) {
      const FieldSchema& schema = *world.registry().info(field)->schema;
      add_value(digest_text(schema.name), value, schema.type == FieldType::string);
    }
    if (const Prototype* prototype = world.prototype(entity))
      add(Fact::Kind::value, digest_text(prototype->ref));
    for (const Entity thing : world.contents(entity))
      add(Fact::Kind::held, digest_text(fold(given_name(world, thing))));
    if (facts_.size() > 1) add(Fact::Kind::whole, sum_);
  }

  std::vector<Fact> take() && { return std::move(facts_); }

 private:
  void add(Fact::Kind kind, std::uint64_t digest) {
    facts_.push_back({kind, static_cast<Clue>(mix(digest) % (1U << kClueBits))});
    sum_ += mix(digest);
  }

  void add_value(std::uint64_t path, const Value& value, bool is_text) {
    for (const Value& item : value.items()) add_value(path, item, false);
    for (const Member& member : value.members())
      add_value(digest_text(member.name(), path), member.value, false);
    if (value.kind() == Value::Kind::list || value.kind() == Value::Kind::map) return;
    // A copy of the name would be lost in the very edit that clues are for.
    const std::string_view text = value.as_string();
    if (value.kind() == Value::Kind::string && (text.empty() || text == name_)) return;
    const std::uint64_t digest = digest_of(world_, value);
    if (digest == 0) return;
    const Fact::Kind other = value.as_entity() ? Fact::Kind::link : Fact::Kind::value;
    add(is_text ? Fact::Kind::text : other, chain(path, digest));
    if (!is_text || text.size() <= longest_) return;
    // The longest text comes first, as the most telling.
    longest_ = text.size();
    std::swap(facts_.front(), facts_.back());
  }

  const WorldModel& world_;
  std::string_view name_;
  std::uint64_t sum_ = 0;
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
