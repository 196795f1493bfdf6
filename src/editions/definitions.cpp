#include <algorithm>

#include "catalog/catalog.hpp"
#include "core/trait_union.hpp"
#include "digest.hpp"
#include "fail.hpp"
#include "formats/definition_codec.hpp"
#include "hex.hpp"
#include "restoration.hpp"

// What was defined in play, and the versions that instances have.

namespace diorama::editions {
namespace {

// A pack's definitions by name. The pack may be null.
template <class Def>
class Defined {
 public:
  Defined(const Pack* pack, std::vector<Def> Pack::*section, std::string Def::*name) : name_(name) {
    if (pack == nullptr) return;
    for (const Def& def : pack->*section) by_name_.emplace(def.*name, &def);
  }

  [[nodiscard]] const Def* namesake(const Def& def) const {
    const auto found = by_name_.find(def.*name_);
    return found != by_name_.end() ? found->second : nullptr;
  }
  [[nodiscard]] bool has(const Def& def) const {
    return namesake(def) != nullptr && *namesake(def) == def;
  }

 private:
  std::string Def::*name_;
  std::unordered_map<std::string_view, const Def*> by_name_;
};

// What `pack` says that `other` does not; or, with `only_new`, what `other` has no name for.
Pack beyond(const Pack& pack, const Pack* other, bool only_new) {
  Pack rest{.name = pack.name, .stand_in = !pack.name.empty()};
  if (other == nullptr) {
    rest.version = pack.version;
    rest.dependencies = pack.dependencies;
  }
  const auto copy = [&](auto section, auto name) {
    const Defined known(other, section, name);
    for (const auto& def : pack.*section) {
      if (only_new ? known.namesake(def) == nullptr : !known.has(def))
        (rest.*section).push_back(def);
    }
  };
  copy(&Pack::types, &TypeDef::name);
  copy(&Pack::traits, &TraitSchema::name);
  copy(&Pack::prototypes, &PrototypeDef::ref);
  copy(&Pack::verbs, &RuleDef::name);
  copy(&Pack::rules, &RuleDef::name);
  return rest;
}

bool defines_nothing(const Pack& pack) noexcept { return formats::count_definitions(pack) == 0; }

Value digest_of(const PrototypeDef* def) {
  if (def == nullptr) return {};
  JsonWriter out;
  formats::write_prototype(out, *def);
  return hex(digest_text(out.text()));
}

// Those from `first` up to `end`, counting in the order in which a file has them.
Pack some_of(const Pack& pack, std::size_t first, std::size_t end) {
  Pack piece{pack.name, pack.version, pack.dependencies};
  piece.stand_in = pack.stand_in;
  std::size_t position = 0;
  const auto copy = [&](auto section) {
    for (const auto& def : pack.*section) {
      if (position >= first && position < end) (piece.*section).push_back(def);
      ++position;
    }
  };
  copy(&Pack::types);
  copy(&Pack::traits);
  copy(&Pack::prototypes);
  copy(&Pack::verbs);
  copy(&Pack::rules);
  return piece;
}

std::string first_definition(const Pack& pack) {
  if (!pack.types.empty()) return fmt::format("the type \"{}\"", pack.types.front().name);
  if (!pack.traits.empty()) return fmt::format("the trait \"{}\"", pack.traits.front().name);
  if (!pack.prototypes.empty())
    return fmt::format("the prototype \"{}\"", pack.prototypes.front().ref);
  if (!pack.verbs.empty()) return fmt::format("the verb \"{}\"", pack.verbs.front().name);
  return fmt::format("the rule \"{}\"", pack.rules.front().name);
}

// Bisects a refused pack to find the definitions at fault, and installs the rest. Each try is
// costly, so once `patience` runs out a refused part is left out whole.
void install_what_fits(Restoration& r, std::span<const Pack> packs, std::size_t& patience) {
  const auto grown = r.world.registry().with_all({packs.begin(), packs.end()});
  const Result<> outcome = grown.and_then([&](const auto& newer) { return r.world.adopt(newer); });
  if (accepted(outcome)) return;
  const Pack& first = packs.front();
  std::size_t count = 0;
  for (const Pack& pack : packs) count += formats::count_definitions(pack);
  if (count == 1 || patience == 0) {
    return r.note(Kind::invalid, {},
                  fmt::format("{}, as play defined it, is left out{}: {}", first_definition(first),
                              count > 1 ? fmt::format(" with the {} after it", count - 1) : "",
                              outcome.error().message()));
  }
  --patience;
  std::vector<Pack> halves;
  if (packs.size() == 1) {
    halves = {some_of(first, 0, count / 2), some_of(first, count / 2, count)};
    packs = halves;
  }
  install_what_fits(r, packs.first(packs.size() / 2), patience);
  install_what_fits(r, packs.subspan(packs.size() / 2), patience);
}

// Whether a registry that has `older` takes `newer` in its place.
bool can_become(TraitSchema older, TraitSchema newer) {
  Registry::Ptr registry = must(Registry::core());
  for (TraitSchema* trait : {&older, &newer}) {
    trait->required_traits.clear();
    trait->excluded_traits.clear();
    auto grown = registry->with({.traits = {std::move(*trait)}});
    if (!accepted(grown)) return false;
    registry = *std::move(grown);
  }
  return true;
}

// Skips saved traits that have since gained fields: the newer version holds all that they did.
void forget_outgrown(Pack& saved, const Pack* installed) {
  const Defined present(installed, &Pack::traits, &TraitSchema::name);
  std::erase_if(saved.traits, [&](const TraitSchema& trait) {
    const TraitSchema* now = present.namesake(trait);
    return now != nullptr && can_become(trait, *now) && !can_become(*now, trait);
  });
}

void note_replaced_prototypes(Restoration& r, const Pack& played) {
  const Defined authors(r.edition.registry().find_pack(""), &Pack::prototypes, &PrototypeDef::ref);
  for (const PrototypeDef& def : played.prototypes) {
    const Value now = digest_of(authors.namesake(def));
    if (now.is_null() || now == r.saved.replaced[def.ref] || authors.has(def)) continue;
    r.note(Kind::conflict, {},
           fmt::format("play and this edition both define the prototype \"{}\"; play's stays",
                       def.ref));
  }
}

Result<> fits_built_in_packs(const Registry::Ptr& registry) {
  const auto add_built_in = [](const Registry::Ptr& grown, std::string_view name) {
    return guarded([&] { return catalog::add_pack(grown, name); });
  };
  return guarded([&] { formats::require_room_for_code(registry, {.add_pack = add_built_in}); });
}

// A progress save has only the schemas of a pack. If that is a built-in one, it gets its code back.
void adopt_built_in_packs(WorldModel& world, const Registry::Ptr& before) {
  const Registry::Ptr after = must(world.options()).registry;
  // The file is not to blame if the host's own packs already contradicted a built-in one.
  const Result<> fits = fits_built_in_packs(after);
  if (!accepted(fits) && accepted(fits_built_in_packs(before))) must(fits);
  for (const auto& pack : after->packs()) {
    if (!fits || !pack->stand_in || before->find_pack(pack->name) != nullptr) continue;
    const Registry::Ptr grown = catalog::add_pack(must(world.options()).registry, pack->name);
    if (grown) must(world.adopt(grown));
  }
}

struct Found {
  std::shared_ptr<const Prototype> version;
  /// Empty if all is well.
  std::string problem{};
};

// The old definition, without the traits that no longer take it.
std::shared_ptr<const Prototype> salvaged(const Restoration& r, PrototypeDef def) {
  const Registry& registry = r.world.registry();
  if (auto whole = registry.version_of(def); accepted(whole)) return *std::move(whole);
  const Value traits = std::exchange(def.traits, Value::map());
  for (const Member& trait : traits.members()) {
    PrototypeDef more = def;
    more.traits = def.traits.with(r.renames.trait(trait.name()), trait.value);
    if (accepted(registry.version_of(more))) def = std::move(more);
  }
  auto rest = registry.version_of(std::move(def));
  return accepted(rest) ? *std::move(rest) : nullptr;
}

Found find_version(const Restoration& r, const Version& saved) {
  if (saved.def.ref.empty()) return {};
  const Registry& registry = r.world.registry();
  if (saved.origin == Version::Origin::former) {
    if (auto former = registry.version_of(saved.def); accepted(former)) return {*std::move(former)};
  }
  const std::string ref = r.renames.prototype(saved.def.ref);
  auto latest = registry.find_prototype(ref);
  auto opened = r.edition.registry().find_prototype(ref);
  if (saved.origin == Version::Origin::story && opened &&
      !same_version(opened.get(), latest.get())) {
    return {std::move(opened)};
  }
  if (latest) return {std::move(latest)};
  return {
      salvaged(r, saved.def),
      fmt::format("its prototype \"{}\" is not in this edition; it keeps what still fits", ref)};
}

}  // namespace

void capture_definitions(const WorldModel& opened, const WorldModel& played,
                         ProgressSave& progress) {
  // A full save puts packs that play installed in its baseline too, so they need naming here.
  const std::vector<std::string> reopened = must(Loader::played_packs(opened));
  std::vector<Member> replaced;
  std::unordered_set<std::string_view> left_out;
  for (const auto& pack : played.registry().packs()) {
    const Pack* before = std::ranges::binary_search(reopened, pack->name)
                             ? nullptr
                             : opened.registry().find_pack(pack->name);
    if (before == pack.get()) continue;
    Pack added = beyond(*pack, before, false);
    const Defined authors(before, &Pack::prototypes, &PrototypeDef::ref);
    for (const PrototypeDef& def : added.prototypes) {
      const Value digest = digest_of(authors.namesake(def));
      if (!digest.is_null()) replaced.push_back({def.ref, digest});
    }
    if (!defines_nothing(added)) {
      progress.packs.push_back(std::move(added));
    } else if (before == nullptr) {
      left_out.insert(pack->name);
    }
  }
  // Packs with only code are not saved, so dependencies on them are dropped.
  for (Pack& pack : progress.packs) {
    std::erase_if(pack.dependencies,
                  [&](const std::string& name) { return left_out.contains(name); });
  }
  progress.replaced = Value::map(std::move(replaced));
  // The story's own definitions may use any pack's.
  std::stable_partition(progress.packs.begin(), progress.packs.end(),
                        [](const Pack& pack) { return !pack.name.empty(); });
}

// A named pack is the host's code, so what the host has installed of it stands.
void restore_definitions(Restoration& restoration) {
  std::vector<Pack> packs;
  for (const Pack& pack : restoration.saved.packs) {
    if (pack.name.empty()) note_replaced_prototypes(restoration, pack);
    const Pack* installed = restoration.world.registry().find_pack(pack.name);
    Pack missing = beyond(pack, installed, !pack.name.empty());
    if (pack.name.empty()) {
      forget_outgrown(missing, installed);
    } else {
      missing.traits = pack.traits;
      keep_what_is_lacking(restoration.world.registry(), missing);
    }
    if (!defines_nothing(missing)) packs.push_back(std::move(missing));
  }
  if (packs.empty()) return;
  const Registry::Ptr before = must(restoration.world.options()).registry;
  std::size_t patience = 500;
  install_what_fits(restoration, packs, patience);
  adopt_built_in_packs(restoration.world, before);
}

void restore_versions(Restoration& restoration) {
  Restoration& r = restoration;
  std::vector<Found> versions;
  for (const Version& version : r.saved.versions) versions.push_back(find_version(r, version));
  for (const Changes& changes : r.saved.changed) {
    const Entity entity = r.entity(changes.self);
    if (!entity || !changes.version) continue;
    const Found& found = versions[*changes.version];
    const Result<> outcome = r.loader.set_prototype(entity, found.version);
    if (!accepted(outcome)) r.note(Kind::invalid, {entity}, outcome.error().message());
    if (!found.problem.empty()) r.note(Kind::dropped, {entity}, found.problem);
  }
}

}  // namespace diorama::editions
