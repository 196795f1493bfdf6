#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "diorama/loader.hpp"
#include "support.hpp"

// Past a few dozen names a registry searches and no longer scans, and past 64 traits an entity
// keeps them apart from its row.

namespace diorama::test {
namespace {

std::string numbered(std::string_view stem, int number) {
  return fmt::format("{}{}", stem, number);
}

// The traits t0 and on, each with an entity, and a mark that a move resets and an index holds.
WorldModel with_traits(int count) {
  Pack pack;
  for (int i = 0; i < count; ++i) {
    pack.traits.push_back(
        {.name = numbered("t", i),
         .fields = {{.name = "other", .type = FieldType::entity},
                    {.name = "mark", .type = FieldType::integer, .reset_on_move = true}},
         .index = IndexSchema{{"mark"}, true}});
  }
  WorldModel world = must(new_world());
  must(world.install(std::move(pack)));
  return world;
}

std::set<std::uint32_t> trait_indexes(const WorldModel& world, Entity entity) {
  const std::vector<Trait> traits = must(world.traits(entity));
  CHECK(std::ranges::is_sorted(traits, {}, &Trait::index));
  std::set<std::uint32_t> indexes;
  for (const Trait trait : traits) indexes.insert(trait.index);
  return indexes;
}

}  // namespace

TEST_CASE("an entity keeps any of thousands of traits, through undo and forks") {
  WorldModel world = with_traits(4000);
  const Entity thing = must(world.create("thing"));
  const WorldModel bare = must(world.fork());
  std::set<std::uint32_t> expected;
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  must(world.checkpoint());
  for (int step = 0; step < 600; ++step) {
    // Few enough choices that traits come and go, some sharing a word and some alone in theirs.
    const int number = static_cast<int>(random() % 12) * 331 + static_cast<int>(random() % 3) * 8;
    const Trait trait = world.registry().find_trait(numbered("t", number));
    const bool had = expected.erase(trait.index) != 0;
    REQUIRE(world.has(thing, trait) == had);
    must(had ? world.detach(thing, trait) : world.attach(thing, trait));
    if (!had) expected.insert(trait.index);
    REQUIRE(trait_indexes(world, thing) == expected);
  }
  must(world.verify());
  CHECK(trait_indexes(bare, thing).empty());
  must(world.undo());
  CHECK(trait_indexes(world, thing).empty());
  CHECK(world.hash() == bare.hash());
  must(world.verify());
}

TEST_CASE("a move resets and indexes the fields of early and late traits alike") {
  WorldModel world = with_traits(300);
  const std::string trait = numbered("t", GENERATE(0, 299));
  const Entity box = must(world.create("box"));
  const Entity thing = must(world.create("thing"));
  must(world.attach(thing, trait, json(R"({"mark": 5})")));
  must(world.move(thing, box));
  std::vector<Entity> found;
  must(world.lookup(trait, std::vector<Value>{0}, box, found));
  CHECK(found == std::vector{thing});
  must(world.verify());
}

TEST_CASE("removing many at once clears the references of few, and spares what they held") {
  WorldModel world = with_traits(3);
  const Entity watcher = must(world.create("watcher"));
  const Entity pearl = must(world.create("pearl"));
  const std::vector doomed{must(world.create("a")), must(world.create("b")),
                           must(world.create("c"))};
  must(world.move(doomed[0], doomed[1]));
  must(world.move(pearl, doomed[2]));
  must(world.attach(watcher, "t0", Value::map({{"other", doomed[2]}})));
  must(world.attach(watcher, "t1", Value::map({{"other", pearl}})));
  const std::uint64_t before = world.hash();
  CHECK(code_of(Loader(world).remove(std::vector{doomed[0], doomed[1], doomed[1]})) != "ok");
  CHECK(world.hash() == before);
  must(Loader(world).remove(doomed));
  CHECK(must(world.entities()) == std::vector{watcher, pearl});
  CHECK(!world.location(pearl));
  CHECK(must(world.get(watcher, "t0", "other")).is_null());
  CHECK(must(world.get(watcher, "t1", "other")) == Value(pearl));
  must(world.verify());
}

TEST_CASE("every name in a wide schema is found, and no other") {
  constexpr int kWidth = 200;
  FieldSchema record{.name = "record", .type = FieldType::record};
  FieldSchema choice{.name = "choice", .type = FieldType::enumeration};
  FieldSchema map{.name = "map", .type = FieldType::map, .fields = {{}}};
  TraitSchema wide{.name = "wide"};
  for (int i = kWidth; i > 0; --i) {
    wide.fields.push_back({.name = numbered("f", i), .type = FieldType::integer});
    record.fields.push_back(wide.fields.back());
    choice.values.push_back(numbered("v", i));
    map.key_synonyms.emplace_back(numbered("s", i), numbered("k", i));
  }
  wide.fields.insert(wide.fields.end(), {record, choice, map});
  WorldModel world = must(new_world());
  must(world.define(wide));
  const Entity thing = must(world.create("thing"));
  must(world.attach(thing, "wide"));
  for (int i = 0; i <= kWidth + 1; ++i) {
    const bool known = i > 0 && i <= kWidth;
    CHECK(world.set(thing, "wide", numbered("f", i), i).has_value() == known);
    CHECK(world.set(thing, "wide", numbered("record/f", i), i).has_value() == known);
    CHECK(world.set(thing, "wide", "choice", numbered("v", i)).has_value() == known);
    must(world.set(thing, "wide", "map", Value::map({{numbered(" S", i), i}})));
    CHECK(must(world.get(thing, "wide", "map")) ==
          Value::map({{numbered(known ? "k" : "s", i), i}}));
  }
  const WorldModel loaded = must(open_memory(must(write_save(world))));
  CHECK(loaded.hash() == world.hash());
  CHECK(must(loaded.get(loaded.by_id(world.id(thing)), "wide", "f7")) == Value(7));

  TraitSchema copy = *world.registry().info(world.registry().find_trait("wide"))->schema;
  copy.fields.front().name = "a new name";
  CHECK(copy.field("a new name") == copy.fields.data());
}

TEST_CASE("a long chain of packs goes in from its far end") {
  constexpr int kLength = 3000;
  std::vector<Pack> packs(kLength);
  for (int i = 0; Pack & pack : packs) {
    pack.name = numbered("p", i++);
    if (i < kLength) pack.dependencies = {numbered("p", i)};
  }
  const Registry::Ptr registry = must(must(Registry::core())->with_all(packs));
  CHECK(registry->packs()[1]->name == packs.back().name);
  CHECK(registry->find_pack("p0") == registry->packs().back().get());
  CHECK(code_of(registry->with({.name = packs.back().name, .dependencies = {"p0"}})) == "cycle");
  CHECK_THAT(message_of(registry->with_all({packs[5], packs[5]})),
             Contains(R"(the pack "p5" is given twice)"));
}

TEST_CASE("the story takes a bare name from a pack, whichever goes in first") {
  std::vector<Pack> packs{
      {.traits = {{.name = "wet"}, {.name = "soggy", .required_traits = {"wet"}}}},
      {.name = "sea", .traits = {{.name = "wet"}, {.name = "salt", .required_traits = {"wet"}}}}};
  if (GENERATE(false, true)) std::swap(packs[0], packs[1]);
  const Registry::Ptr registry = must(must(Registry::core())->with_all(packs));
  const auto info = [&](std::string_view name) {
    return *registry->info(must(registry->trait(name)));
  };
  CHECK(info("wet").pack.empty());
  CHECK(info("sea:wet").name == "sea:wet");
  CHECK(info("soggy").required_traits == std::vector{info("wet").key});
  CHECK(info("salt").required_traits == std::vector{info("sea:wet").key});
}

TEST_CASE("what a prototype inherits counts towards its caps") {
  Pack pack;
  for (int link = 0; link < 5; ++link) {
    const std::string name = numbered("n", link);
    TraitSchema& trait = pack.traits.emplace_back(TraitSchema{.name = name});
    std::vector<Member> values;
    for (int i = 0; i < 1000; ++i) {
      trait.fields.push_back({.name = numbered("f", i)});
      values.push_back({trait.fields.back().name, i});
    }
    pack.prototypes.push_back({.ref = name,
                               .extends = link > 0 ? numbered("n", link - 1) : "",
                               .traits = Value::map({{name, Value::map(std::move(values))}})});
  }
  const Registry::Ptr core = must(Registry::core());
  CHECK_THAT(message_of(core->with(pack)),
             Contains(R"("n4": it cannot have more than 4096 fields)"));
  pack.prototypes.pop_back();
  CHECK(must(core->with(pack))->find_prototype("n3")->settings.size() == 4000);
}

TEST_CASE("lasting variables are marked all at once, or not at all") {
  WorldModel world = must(new_world());
  must(world.set_lasting("old", true));
  must(Loader(world).set_lasting({"volume", "hints", "volume"}));
  const std::vector<Value> marked{"hints", "volume"};
  CHECK(std::ranges::equal(world.lasting_variables(), marked));
  must(world.set_variable("friend", must(world.create("toad"))));
  CHECK(code_of(Loader(world).set_lasting({"a", "friend"})) == "invalid_value");
  CHECK(std::ranges::equal(world.lasting_variables(), marked));
}

}  // namespace diorama::test
