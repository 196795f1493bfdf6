#include "pack_merging.hpp"

#include <unordered_map>

#include "fail.hpp"

namespace diorama::core {
namespace {

using Places = std::unordered_map<std::string_view, std::size_t>;

template <class T, class Name>
Places places_of(const std::vector<T>& items, Name name, std::string_view what) {
  Places places;
  for (const T& item : items) {
    const std::string_view key = std::invoke(name, item);
    if (places.try_emplace(key, places.size()).second) continue;
    fail(ErrorCode::conflict, "the {} \"{}\" is given twice", what, key);
  }
  return places;
}

// Those of `added` replace their namesakes in `items`, and the rest follow.
template <class T>
void merge_by(std::string T::*name, std::vector<T>& items, std::vector<T>& added) {
  if (items.empty()) return items.swap(added);
  // So that the names in `places` stay where they are.
  items.reserve(items.size() + added.size());
  Places places = places_of(items, name, "definition");
  for (T& item : added) {
    const auto known = places.extract(item.*name);
    (known ? items[known.mapped()] : items.emplace_back()) = std::move(item);
  }
}

std::size_t count_stated(const Pack& pack) noexcept {
  std::size_t count = pack.types.size() + pack.traits.size() + pack.prototypes.size() +
                      pack.verbs.size() + pack.rules.size();
  for (const TraitSchema& trait : pack.traits) count += trait.fields.size();
  return count;
}

// A walk through what packs need, depth first and without recursion.
class Needs {
 public:
  Needs(const std::vector<Pack>& packs, const Registry& installed)
      : packs_(packs), installed_(installed), given_(places_of(packs, &Pack::name, "pack")) {}

  std::vector<std::size_t> order() && {
    for (const Pack& pack : packs_) {
      for (enter(pack.name); !path_.empty();) advance();
    }
    return std::move(order_);
  }

 private:
  enum Mark : std::uint8_t { unseen, on_the_path, done };
  struct Step {
    std::string_view pack;
    /// How many of its needs have been followed.
    std::size_t followed = 0;
  };

  // What the pack states now, and then what it needed before; null past the last.
  [[nodiscard]] const std::string* need(std::string_view pack, std::size_t number) const noexcept {
    const auto given = given_.find(pack);
    for (const Pack* part :
         {given != given_.end() ? &packs_[given->second] : nullptr, installed_.find_pack(pack)}) {
      if (part == nullptr) continue;
      if (number < part->dependencies.size()) return &part->dependencies[number];
      number -= part->dependencies.size();
    }
    return nullptr;
  }

  void enter(std::string_view pack) {
    std::size_t& mark = marks_[pack];
    if (mark == on_the_path) {
      fail(ErrorCode::cycle, "the packs \"{}\" and \"{}\" need each other", pack,
           path_.back().pack);
    }
    if (mark == done) return;
    mark = on_the_path;
    path_.push_back({pack});
  }

  void advance() {
    const std::string_view pack = path_.back().pack;
    if (const std::string* needed = need(pack, path_.back().followed++)) {
      if (given_.contains(*needed) || installed_.find_pack(*needed) != nullptr) {
        return enter(*needed);
      }
      fail(ErrorCode::not_found, "{} needs the pack \"{}\", which is not installed", owner(pack),
           *needed);
    }
    marks_[pack] = done;
    if (const auto given = given_.find(pack); given != given_.end())
      order_.push_back(given->second);
    path_.pop_back();
  }

  const std::vector<Pack>& packs_;
  const Registry& installed_;
  Places given_;
  Places marks_;
  std::vector<Step> path_;
  std::vector<std::size_t> order_;
};

}  // namespace

std::string owner(std::string_view pack) {
  return pack.empty() ? "the story" : fmt::format("the pack \"{}\"", pack);
}

std::vector<std::size_t> installation_order(const std::vector<Pack>& packs,
                                            const Registry& installed) {
  return Needs(packs, installed).order();
}

void require_distinct_definitions(const Pack& pack) {
  places_of(pack.types, &TypeDef::name, "type");
  places_of(pack.traits, &TraitSchema::name, "trait");
  places_of(pack.prototypes, &PrototypeDef::ref, "prototype");
  places_of(pack.verbs, &RuleDef::name, "verb");
  places_of(pack.rules, &RuleDef::name, "rule");
  for (const PrototypeDef& def : pack.prototypes) places_of(def.rules, &RuleDef::name, "rule");
  places_of(pack.systems, &SystemDef::name, "system");
  places_of(pack.handlers, &HandlerDef::name, "handler");
}

Pack merged_pack(const Pack* installed, Pack pack) {
  Pack merged = installed != nullptr ? *installed : Pack{.name = pack.name, .stand_in = true};
  if (!pack.version.empty()) merged.version = std::move(pack.version);
  if (!pack.extensions.empty()) merged.extensions = std::move(pack.extensions);
  if (pack.prepare) merged.prepare = std::move(pack.prepare);
  if (pack.finish_source) merged.finish_source = std::move(pack.finish_source);
  if (pack.find_handler) merged.find_handler = std::move(pack.find_handler);
  if (pack.audit_source) merged.audit_source = std::move(pack.audit_source);
  if (pack.depart) merged.depart = std::move(pack.depart);
  if (pack.arrive) merged.arrive = std::move(pack.arrive);
  if (pack.review) {
    merged.review = std::move(pack.review);
    merged.watched = std::move(pack.watched);
  }
  merged.from_json = merged.from_json || pack.from_json;
  const bool code_meets_data = merged.stand_in != pack.stand_in;
  const std::size_t from_code = count_stated(pack.stand_in ? merged : pack);
  merged.stand_in = merged.stand_in && pack.stand_in;
  Places needs;
  if (installed != nullptr) needs = places_of(installed->dependencies, std::identity(), "pack");
  for (const std::string& needed : pack.dependencies) {
    if (needs.try_emplace(needed).second) merged.dependencies.push_back(needed);
  }
  merge_by(&TypeDef::name, merged.types, pack.types);
  merge_by(&TraitSchema::name, merged.traits, pack.traits);
  merge_by(&PrototypeDef::ref, merged.prototypes, pack.prototypes);
  merge_by(&RuleDef::name, merged.verbs, pack.verbs);
  merge_by(&RuleDef::name, merged.rules, pack.rules);
  // A file from another version has added fields that the pack's code lacks, so exports must state
  // them.
  if (code_meets_data && count_stated(merged) > from_code) merged.from_json = true;
  merge_by(&SystemDef::name, merged.systems, pack.systems);
  merge_by(&HandlerDef::name, merged.handlers, pack.handlers);
  return merged;
}

}  // namespace diorama::core
