#include "diorama/fiction/traits.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "migration.hpp"

namespace diorama::sharpee {
namespace {

constexpr std::string_view kIdentity = "core:identity";

struct TraitPair {
  std::string_view theirs;
  std::string_view ours;
};

// `actor` comes before `container`, and that before `supporter`: an entity can be only one.
constexpr auto kTraitPairs = std::to_array<TraitPair>({
    {"identity", kIdentity},           {"room", Room::trait},
    {"region", Region::trait},         {"door", Door::trait},
    {"actor", Actor::trait},           {"container", Container::trait},
    {"supporter", Supporter::trait},   {"enterable", Enterable::trait},
    {"vehicle", Vehicle::trait},       {"openable", Openable::trait},
    {"lockable", Lockable::trait},     {"lightSource", Light::trait},
    {"switchable", Switchable::trait}, {"wearable", Wearable::trait},
    {"clothing", Wearable::trait},     {"edible", Edible::trait},
    {"readable", Readable::trait},     {"scenery", Scenery::trait},
    {"scene", Scene::trait},
});

struct FieldPair {
  std::string_view their_trait;
  std::string_view their_field;
  std::string_view trait;
  std::string_view field;
};

// Where two fields of theirs give one of ours, the first wins.
constexpr auto kFieldPairs = std::to_array<FieldPair>({
    {"identity", "name", kIdentity, "name"},
    {"identity", "description", kIdentity, "description"},
    {"identity", "aliases", kIdentity, "aliases"},
    {"identity", "adjectives", kIdentity, "adjectives"},
    {"identity", "plural", kIdentity, "plural"},
    {"identity", "properName", kIdentity, "proper"},
    {"identity", "weight", Physical::trait, "weight"},
    {"identity", "volume", Physical::trait, "size"},
    {"room", "requiresLight", Room::trait, "dark"},
    {"room", "isDark", Room::trait, "dark"},
    {"room", "visited", Room::trait, "visited"},
    {"room", "regionId", Room::trait, "region"},
    {"region", "parentRegionId", Region::trait, "parent"},
    {"container", "isTransparent", Container::trait, "transparent"},
    {"openable", "isOpen", Openable::trait, "open"},
    {"lockable", "isLocked", Lockable::trait, "locked"},
    {"lightSource", "isLit", Light::trait, "lit"},
    {"switchable", "isOn", Switchable::trait, "on"},
    {"wearable", "worn", Wearable::trait, "worn"},
    {"clothing", "worn", Wearable::trait, "worn"},
    {"clothing", "material", Physical::trait, "material"},
    {"edible", "servings", Edible::trait, "servings"},
    {"readable", "text", Readable::trait, "text"},
    {"scene", "state", Scene::trait, "state"},
    {"scene", "recurring", Scene::trait, "recurring"},
});

class TraitMapper {
 public:
  TraitMapper(Migration& migration, Thing& thing)
      : migration_(migration), world_(migration.world), thing_(thing) {}

  void map() {
    for (const TraitPair& pair : kTraitPairs) map_trait(pair);
    for (const FieldPair& pair : kFieldPairs) {
      if (is_mapped(pair.their_trait)) map_field(pair, thing_.traits[pair.their_trait]);
    }
    for (const std::string_view holder : {"actor", "room", "container", "supporter"}) {
      map_capacity(holder);
    }
    map_grammar();
    map_pronouns();
    map_light();
    map_keys();
    map_wearer("wearable");
    map_wearer("clothing");
    map_entering();
    map_concealment();
    std::erase_if(thing_.traits, [&](const auto& trait) {
      return is_mapped(trait.first) && trait.second.members().empty();
    });
  }

 private:
  [[nodiscard]] bool has(std::string_view theirs) const { return thing_.traits.contains(theirs); }

  [[nodiscard]] bool is_mapped(std::string_view theirs) const {
    return std::ranges::find(mapped_, theirs) != mapped_.end();
  }

  [[nodiscard]] Value read(std::string_view theirs, std::string_view field) const {
    return has(theirs) ? thing_.traits.at(theirs)[field] : Value();
  }

  void take(std::string_view theirs, std::string_view field) {
    if (has(theirs)) thing_.traits[theirs] = thing_.traits[theirs].without(field);
  }

  void give(std::string_view trait) {
    if (!world_.has(thing_.entity, trait)) must(world_.attach(thing_.entity, trait));
  }

  void report_misfit(std::string_view theirs, std::string_view field, std::string_view why) const {
    migration_.repaired("{}: {}.{} does not fit ({}); it is kept in sharpee.{}.",
                        migration_.describe(thing_), theirs, field, why, theirs);
  }

  void map_trait(const TraitPair& pair) {
    if (!has(pair.theirs)) return;
    // Sharpee gives rooms and actors a container only so that they can hold things.
    if (pair.theirs == "container" && (has("room") || has("actor"))) return;
    if (pair.theirs == "supporter" && (is_mapped("actor") || is_mapped("container"))) {
      migration_.repaired("{} cannot be a supporter as well; that is kept as sharpee.supporter.",
                          migration_.describe(thing_));
      return;
    }
    give(pair.ours);
    mapped_.push_back(pair.theirs);
  }

  // Takes the field out of `fields` if the pack's field accepts it.
  void map_field(const FieldPair& pair, Value& fields) {
    const Value value = fields[pair.their_field];
    if (value.is_null() || write(pair, value)) fields = fields.without(pair.their_field);
  }

  bool write(const FieldPair& pair, const Value& value) {
    const Field field = must(world_.registry().field(pair.trait, pair.field));
    if (const auto earlier = std::ranges::find(written_, field, &FieldValue::field);
        earlier != written_.end()) {
      if (earlier->value == value) return true;
      report_misfit(pair.their_trait, pair.their_field, "another field says otherwise");
      return false;
    }
    const bool had_trait = world_.has(thing_.entity, pair.trait);
    give(pair.trait);
    const Result<> outcome = world_.set(thing_.entity, field, value);
    if (outcome) {
      written_.push_back({field, value});
      return true;
    }
    if (outcome.error().code() != ErrorCode::invalid_value) must(outcome);
    if (!had_trait) must(world_.detach(thing_.entity, pair.trait));
    const std::string_view message = outcome.error().message();
    report_misfit(pair.their_trait, pair.their_field, message.substr(message.find(": ") + 2));
    return false;
  }

  void map_grammar() {
    if (!has("identity")) return;
    const Value kind = read("identity", "nounType");
    const Value number = read("identity", "grammaticalNumber");
    const Value given = read("identity", "article");
    // Sharpee writes "a" wherever the author has said nothing, even for an apple or for shears.
    std::string_view article = given.as_string() == "a" ? "" : given.as_string();
    if (article.empty())
      article = kind == Value("mass") ? "some" : kind == Value("unique") ? "the" : "";
    if (!article.empty()) must(world_.set(thing_.entity, &Identity::article, std::string(article)));
    if (kind == Value("proper") || given == Value(""))
      must(world_.set(thing_.entity, &Identity::proper, true));
    if (kind == Value("plural") || number == Value("plural"))
      must(world_.set(thing_.entity, &Identity::plural_named, true));
    if (given.kind() == Value::Kind::string) take("identity", "article");
    if (number == Value("plural") || number == Value("singular"))
      take("identity", "grammaticalNumber");
  }

  // An actor may list several sets, of which the first is the one to speak with.
  void map_pronouns() {
    const Value given = read("actor", "pronouns");
    Value rest = given.items().empty() ? given : given.items().front();
    Value pronouns = Value::map();
    for (const char* role : {"subject", "object", "possessive", "possessiveAdj", "reflexive"}) {
      if (rest[role].as_string().empty()) continue;
      pronouns = pronouns.with(role, rest[role]);
      rest = rest.without(role);
    }
    if (pronouns.members().empty()) return;
    give(kIdentity);
    must(world_.set(thing_.entity, kIdentity, "pronouns", pronouns));
    if (!given.items().empty()) return;
    thing_.traits["actor"] = thing_.traits["actor"].with("pronouns", rest);
    if (rest.members().empty()) take("actor", "pronouns");
  }

  // A light that does not say whether it is lit follows its switch, and without one is lit. One
  // that is out, as a spent lamp is, must stay dark, and ours would shine while switched on.
  void map_light() {
    if (!has("lightSource")) return;
    const bool on = world_.peek(thing_.entity, &Switchable::on).as_bool();
    const Field lit = world_.registry().resolve(field_of(&Light::lit));
    if (std::ranges::find(written_, lit, &FieldValue::field) == written_.end()) {
      must(world_.set(thing_.entity, lit, on || !has("switchable")));
    } else if (on && !world_.peek(thing_.entity, &Light::lit).as_bool()) {
      must(world_.set(thing_.entity, &Switchable::on, false));
      thing_.traits["switchable"] = thing_.traits["switchable"].with("isOn", true);
      report_misfit("switchable", "isOn", "it would light a lamp that is out");
    }
  }

  void map_capacity(std::string_view holder) {
    Value limits = read(holder, "capacity");
    if (limits.kind() != Value::Kind::map) {
      if (!limits.is_null()) report_misfit(holder, "capacity", "expected a map");
      return;
    }
    for (const FieldPair& pair : {FieldPair{holder, "maxItems", Capacity::trait, "items"},
                                  FieldPair{holder, "maxWeight", Capacity::trait, "weight"},
                                  FieldPair{holder, "maxVolume", Capacity::trait, "size"}}) {
      if (limits[pair.their_field] == Value(0) || limits[pair.their_field] == Value(0.0)) {
        report_misfit(holder, pair.their_field, "0 would mean no limit");
      } else {
        map_field(pair, limits);
      }
    }
    thing_.traits[holder] = thing_.traits[holder].with("capacity", limits);
    if (limits.members().empty()) take(holder, "capacity");
  }

  void map_keys() {
    if (!has("lockable")) return;
    std::vector<Entity> keys;
    std::unordered_set<Entity> seen;
    for (const std::string_view field : {"keyId", "keyIds"}) {
      const Value given = read("lockable", field);
      for_each_entity(given, [&](Entity key) {
        if (seen.insert(key).second) keys.push_back(key);
      });
      const auto is_entity = [](const Value& key) { return bool(key.as_entity()); };
      if (given.kind() == Value::Kind::list ? std::ranges::all_of(given.items(), is_entity)
                                            : given.is_null() || is_entity(given)) {
        take("lockable", field);
      } else {
        report_misfit("lockable", field, "expected IDs");
      }
    }
    must(world_.set(thing_.entity, &Lockable::keys, keys));
  }

  // Whoever holds a worn thing is its wearer, so `wornBy` is kept only if it says something else.
  void map_wearer(std::string_view theirs) {
    const Value wearer = read(theirs, "wornBy");
    if (wearer.is_null() || (wearer == Value(world_.location(thing_.entity)) &&
                             world_.peek(thing_.entity, &Wearable::worn).as_bool())) {
      take(theirs, "wornBy");
    }
  }

  void map_entering() {
    const auto says_so = [&](std::string_view holder) {
      return is_mapped(holder) && read(holder, "enterable").as_bool();
    };
    const Value can_enter = read("entry", "canEnter");
    if (has("vehicle") || says_so("container") || says_so("supporter") ||
        (has("entry") && (can_enter.is_null() || can_enter.as_bool()))) {
      give(Enterable::trait);
    }
    for (const std::string_view holder : {"container", "supporter"}) {
      if (is_mapped(holder)) take_flag(holder, "enterable", Enterable::trait);
    }
    take_flag("entry", "canEnter", Enterable::trait);
  }

  void map_concealment() {
    if (read("identity", "concealed").as_bool() || has("if.trait.concealed_state") ||
        read("scenery", "visible") == Value(false)) {
      give(Concealed::trait);
    }
    if (read("scenery", "visible").kind() == Value::Kind::boolean) take("scenery", "visible");
    // A false one says nothing against the other ways to be concealed.
    if (read("identity", "concealed") == Value(false)) take("identity", "concealed");
    take_flag("identity", "concealed", Concealed::trait);
  }

  // Takes a flag of theirs if having or lacking a trait of ours says the same.
  void take_flag(std::string_view theirs, std::string_view field, std::string_view trait) {
    const Value flag = read(theirs, field);
    if (flag.is_null() || flag == Value(world_.has(thing_.entity, trait))) {
      take(theirs, field);
    } else if (flag.kind() != Value::Kind::boolean) {
      report_misfit(theirs, field, "expected true or false");
    }
  }

  Migration& migration_;
  WorldModel& world_;
  Thing& thing_;
  /// Those of Sharpee's traits that have given the entity one of ours.
  std::vector<std::string_view> mapped_;
  std::vector<FieldValue> written_;
};

}  // namespace

void map_traits(Migration& migration, Thing& thing) {
  blame(thing.json, [&] { TraitMapper(migration, thing).map(); });
}

}  // namespace diorama::sharpee
