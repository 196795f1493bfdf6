#include "formats/renames.hpp"

#include <algorithm>
#include <unordered_set>

#include "diorama/text.hpp"
#include "fail.hpp"

namespace diorama::formats {
namespace {

// The renames of one kind that this edition declares, and that the saved one did.
struct RenameTable {
  const Value& declared;
  const Value& earlier;
  std::string prefix{};

  // The names that this edition has along the chain of renames from `name`, and never none. A
  // chain that leads back to `name` is of names that have changed places, so it has one reading.
  template <class Exists>
  [[nodiscard]] std::vector<std::string> follow(std::string_view name, Exists&& exists) const {
    const std::string_view first = step(name);
    if (first.empty()) return {std::string(name)};
    std::vector<std::string> readings;
    std::string_view latest = first;
    for (std::size_t left = declared.members().size(); left > 0; --left) {
      const bool last = step(latest).empty();
      if (exists(latest) || (last && readings.empty())) readings.emplace_back(latest);
      if (last) return readings;
      latest = step(latest);
    }
    return {readings.empty() ? std::string(first) : readings.front()};
  }

  [[nodiscard]] std::string_view step(std::string_view name) const {
    const std::string key = prefix + std::string(name);
    return declared[key] != earlier[key] ? declared[key].as_string() : "";
  }
};

const Value& for_trait(const Value& section, const TraitInfo& trait) noexcept {
  return section[section.find(trait.name) != nullptr ? trait.name : trait.full_name];
}

}  // namespace

Renames::Renames(const WorldModel& edition, const Story& saved)
    : edition_(edition),
      declared_(edition.story().declarations["renamed"]),
      earlier_(saved.declarations["renamed"]) {}

std::string Renames::in_section(std::string_view section, std::string_view name,
                                const Exists& exists) const {
  return choose(std::string(section), name,
                RenameTable{declared_[section], earlier_[section]}.follow(name, exists));
}

std::string Renames::choose(std::string what, std::string_view name,
                            std::vector<std::string> readings) const {
  if (readings.size() == 1 && readings.front() == name) return std::string(name);
  return (asked_[{std::move(what), std::string(name)}] = std::move(readings)).front();
}

std::vector<std::string> Renames::doubts() const {
  std::vector<std::string> sentences;
  for (const auto& [asked, readings] : asked_) {
    const auto& [what, name] = asked;
    // If the save has the next name as well, the second rename is about that one.
    if (readings.size() == 1 || asked_.contains({what, readings[0]})) continue;
    sentences.push_back(
        fmt::format(R"(renamed.{}: "{}" may now be "{}" or "{}"; it is taken to be "{}")", what,
                    name, readings[0], readings[1], readings[0]));
  }
  return sentences;
}

std::vector<std::string> Renames::keys(std::string_view name) const {
  return RenameTable{declared_["keys"], earlier_["keys"]}.follow(
      name, [&](std::string_view key) { return !!edition_.by_key(key); });
}

// With `a` to `b` and `b` to `c`, either both keys moved on at once, or `a` went on to `c` and the
// present `b` is new.
void Renames::find_keyed(std::span<Keyed> sought,
                         const std::function<bool(std::size_t, Entity)>& is_alike) const {
  std::vector<std::pair<std::size_t, std::vector<std::string>>> readings;
  readings.reserve(sought.size());
  for (std::size_t i = 0; i < sought.size(); ++i) readings.emplace_back(i, keys(sought[i].key));
  // Keys with the fewest readings go first, which narrows the choice for the rest. A declared
  // rename comes before a key that only happens to be in use still.
  std::ranges::stable_sort(readings, {}, [&](const auto& one) {
    return std::pair(one.second.size(), one.second.front() == sought[one.first].key);
  });
  std::unordered_set<Entity> taken{Entity{}};
  for (const auto& [position, names] : readings) {
    Keyed& old = sought[position];
    std::vector<Entity> left;
    for (const std::string& key : names) {
      if (!taken.contains(edition_.by_key(key))) left.push_back(edition_.by_key(key));
    }
    const auto narrow = [&](auto&& fits) {
      if (left.size() > 1 && std::ranges::any_of(left, fits))
        std::erase_if(left, std::not_fn(fits));
    };
    narrow([&](Entity entity) { return edition_.type(entity) == old.type; });
    narrow([&](Entity entity) { return fold(edition_.name(entity)) == fold(old.name); });
    narrow([&, at = position](Entity entity) { return is_alike(at, entity); });
    if (left.empty()) continue;
    old.found = left.front();
    taken.insert(old.found);
    if (left.size() > 1) old.rival = left[1];
  }
}

std::string Renames::variable(std::string_view name) const {
  return in_section("variables", name,
                    [&](std::string_view other) { return !edition_.variable(other).is_null(); });
}

std::string Renames::prototype(std::string_view ref) const {
  return in_section("prototypes", ref, [&](std::string_view other) {
    return edition_.registry().find_prototype(other) != nullptr;
  });
}

std::string Renames::trait(std::string_view name) const {
  const Exists exists = [&](std::string_view other) {
    return !!edition_.registry().find_trait(other);
  };
  std::string renamed = in_section("traits", name, exists);
  const std::size_t colon = name.find(':');
  if (renamed != name || colon == std::string_view::npos ||
      edition_.registry().find_pack(name.substr(0, colon)) == nullptr) {
    return renamed;
  }
  // Authors write a pack's trait by its bare name.
  const std::string_view bare = name.substr(colon + 1);
  renamed = in_section("traits", bare, exists);
  return renamed != bare ? renamed : std::string(name);
}

std::string Renames::field(const TraitInfo& trait, std::string_view record,
                           std::span<const FieldSchema> fields, std::string_view name) const {
  const RenameTable table{for_trait(declared_["fields"], trait),
                          for_trait(earlier_["fields"], trait),
                          record.empty() ? "" : fmt::format("{}/", record)};
  const auto exists = [&](std::string_view other) {
    return std::ranges::count(fields, other, &FieldSchema::name) != 0;
  };
  return choose(fmt::format("fields/{}{}{}", trait.name, record.empty() ? "" : "/", record), name,
                table.follow(name, exists));
}

std::string Renames::value(const TraitInfo& trait, std::string_view field,
                           const FieldSchema& schema, std::string_view name) const {
  const RenameTable table{for_trait(declared_["values"], trait)[field],
                          for_trait(earlier_["values"], trait)[field]};
  const auto exists = [&](std::string_view other) { return schema.has_value(other); };
  return choose(fmt::format("values/{}/{}", trait.name, field), name, table.follow(name, exists));
}

}  // namespace diorama::formats
