#include <algorithm>
#include <unordered_map>

#include "diorama/diff.hpp"
#include "support.hpp"
#include "workshop.hpp"

namespace diorama::test {
namespace {

// `value` with `to` in place of `from` at `path`.
Value patched(const Value& value, std::string_view path, const Value& from, const Value& to) {
  if (path.empty()) {
    REQUIRE(value == from);
    return to;
  }
  const std::string step(path.substr(0, path.find('/')));
  const std::string_view rest = path.substr(std::min(path.size(), step.size() + 1));
  if (value.kind() != Value::Kind::list) {
    const Value part = patched(value[step], rest, from, to);
    return part.is_null() ? value.without(step) : value.with(step, part);
  }
  std::vector<Value> items(value.items().begin(), value.items().end());
  const std::size_t at = std::stoul(step);
  items.resize(std::max(items.size(), at + 1));
  items[at] = patched(items[at], rest, from, to);
  std::erase(items, Value());
  return Value::list(std::move(items));
}

// What a host that knows only changes would keep. Traits and variables are maps without nulls.
class Mirror {
 public:
  explicit Mirror(const WorldModel& world) : player_(world.player()) {
    for (const Entity entity : must(world.entities())) {
      Thing& thing = things_[entity];
      thing.parent = world.location(entity);
      thing.contents = world.contents(entity).to_vector();
      for (const FieldInfo& field : world.registry().fields()) {
        const Value* value = world.peek(entity, field.key);
        if (value != nullptr) keep(thing, world.registry(), field, *value);
      }
    }
    for (const std::string_view name : must(world.variables())) {
      variables_ = variables_.with(name, world.variable(name));
    }
  }

  /// `after` supplies the definitions.
  void apply(const Change& change, const WorldModel& after) {
    const std::string_view trait = change.trait.as_string();
    switch (change.kind) {
      case Change::Kind::created:
        REQUIRE(things_.emplace(change.entity, Thing{}).second);
        return attach(change.entity, intrinsic::trait_name, after);
      case Change::Kind::attached:
        return attach(change.entity, trait, after);
      case Change::Kind::detached:
        things_.at(change.entity).traits = things_.at(change.entity).traits.without(trait);
        return;
      case Change::Kind::set:
        return set(things_.at(change.entity).traits, trait, change);
      case Change::Kind::moved:
        REQUIRE(things_.at(change.entity).parent == change.from.as_entity());
        return move(change.entity, change.to.as_entity(), change.sibling);
      case Change::Kind::removed:
        move(change.entity, {}, {});
        for (const Entity inside : things_.at(change.entity).contents) things_[inside].parent = {};
        things_.erase(change.entity);
        return;
      case Change::Kind::variable:
        variables_ = patched(variables_, change.path.as_string(), change.from, change.to);
        return;
      case Change::Kind::player:
        player_ = patched(player_, "", change.from, change.to);
        return;
      default:
        return;
    }
  }

  friend bool operator==(const Mirror&, const Mirror&) = default;

 private:
  struct Thing {
    Entity parent;
    std::vector<Entity> contents;
    Value traits = Value::map();
    friend bool operator==(const Thing&, const Thing&) = default;
  };

  static void keep(Thing& thing, const Registry& registry, const FieldInfo& field,
                   const Value& value) {
    const std::string& trait = registry.info(field.trait)->name;
    Value fields = thing.traits[trait].without("");
    const Value extras = field.schema->name.empty() ? value : Value();
    for (const Member& extra : extras.members()) {
      fields = fields.with(extra.name(), extra.value);
    }
    // The workshop's traits gain and lose fields that are zero, which is no change.
    const bool skipped = value.is_null() || (trait.starts_with("word") && value == Value(0));
    if (!field.schema->name.empty() && !skipped) fields = fields.with(field.schema->name, value);
    thing.traits = thing.traits.with(trait, fields);
  }

  void attach(Entity entity, std::string_view trait, const WorldModel& after) {
    const Registry& registry = after.registry();
    const Prototype* prototype = after.prototype(entity);
    for (const Field key : registry.info(must(registry.trait(trait)))->fields) {
      const Value* stated = prototype != nullptr ? prototype->find(key) : nullptr;
      const FieldInfo& field = *registry.info(key);
      keep(things_.at(entity), registry, field, stated ? *stated : field.schema->default_value);
    }
  }

  static void set(Value& traits, std::string_view trait, const Change& change) {
    traits =
        traits.with(trait, patched(traits[trait], change.path.as_string(), change.from, change.to));
  }

  void move(Entity thing, Entity dest, Entity sibling) {
    for (Entity up = dest; up; up = things_.at(up).parent) REQUIRE(up != thing);
    if (const Entity old = std::exchange(things_.at(thing).parent, dest)) {
      std::erase(things_.at(old).contents, thing);
    }
    if (!dest) return;
    std::vector<Entity>& contents = things_.at(dest).contents;
    const auto place = std::ranges::find(contents, sibling);
    REQUIRE((place != contents.end()) == static_cast<bool>(sibling));
    contents.insert(place, thing);
  }

  std::unordered_map<Entity, Thing> things_;
  Value variables_ = Value::map();
  Value player_;
};

}  // namespace

TEST_CASE("the diff of two forks leads from either to the other, one legal step at a time") {
  WorldModel world = open_workshop();
  std::uint64_t seed = 0;
  for (int round = 0; round < 150; ++round) {
    INFO("round " << round);
    WorldModel other = must(world.fork());
    for (int i = 0; i < round % 25; ++i) tinker(i % 4 == 0 ? other : world, ++seed);
    for (const auto& [before, after] : {std::pair(&world, &other), std::pair(&other, &world)}) {
      const std::vector<Change> changes = must(diff(*before, *after));
      INFO(must(changes_to_text(*before, *after, changes)));
      Mirror mirror(*before);
      for (const Change& change : changes) mirror.apply(change, *after);
      REQUIRE(mirror == Mirror(*after));
      REQUIRE(code_of(changes_to_json(*after, changes)) == "ok");
      REQUIRE((!changes.empty() || before->hash() == after->hash()));
    }
  }
}

TEST_CASE("a world and its reloaded save do not differ") {
  WorldModel world = open_workshop();
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    tinker(world, seed);
    if (seed % 20 != 0) continue;
    const WorldModel reloaded = must(open_memory(must(write_save(world))));
    REQUIRE(must(changes_to_text(world, reloaded, must(diff(world, reloaded)))).empty());
  }
}

}  // namespace diorama::test
