#include <filesystem>

#include "diorama/json.hpp"
#include "diorama/loader.hpp"
#include "diorama/progress.hpp"
#include "random_play.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

std::string with_replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST_CASE("a save gives back the world and its baseline, and then the same bytes") {
  const auto seed = GENERATE(1U, 2U, 3U, 4U);
  WorldModel world = sample_story();
  const std::uint64_t as_opened = world.hash();
  RandomPlay play(seed);
  for (int step = 0; step < 400; ++step) {
    (void)play.next(world)(world);
    if (step % 20 != 0) continue;
    const std::string saved = must(write_save(world));
    CAPTURE(seed, step, saved);
    WorldModel again = must(open_memory(saved));
    must(again.verify());
    REQUIRE(full_picture(again, false) == full_picture(world, false));
    REQUIRE(must(again.baseline()).hash() == as_opened);
    REQUIRE(must(write_save(again)) == saved);
    if (step % 100 == 0) world = std::move(again);
  }
}

TEST_CASE("a save lists no version of a prototype that none of its entities names") {
  WorldModel world = must(open_memory(
      R"({"diorama": 1, "prototypes": {"p": {"name": "old"}}, "entities": [{"proto": "p"}]})"));
  const Entity instance = must(world.find("old"));
  must(world.define(PrototypeDef{.ref = "p", .name = "new"}));
  SECTION("a refreshed instance") { must(world.refresh(instance)); }
  SECTION("one with a copy of the version that it opened with, as a restore can leave it") {
    const auto copy = must(world.registry().version_of({.ref = "p", .name = "old"}));
    must(Loader(world).set_prototype(instance, copy));
  }
  const std::string saved = must(write_save(world));
  CHECK(json(saved)["versions"].is_null());
  CHECK(must(write_save(must(open_memory(saved)))) == saved);
}

TEST_CASE("the sample of each save format opens whole") {
  const WorldModel world =
      must(open(project_file(GENERATE("fixtures/save-1.json", "fixtures/save-2.json"))));
  must(world.verify());
  CHECK(world.hash() == 0xcbcd27482e54d946U);
  CHECK(must(world.baseline()).hash() == 0x52a01b64f1572566U);
  CHECK(world.story() == Story{"fixture", "The Weighing House", "2", json(R"({"slot": 3})")});
  CHECK(world.name(world.location(world.player())) == "Loft");
  CHECK(must(get_json(world, world.by_key("scales"), "balance", "pans")) ==
        R"({"left":{"load":"i03","grams":2.5}})");
}

TEST_CASE("the baseline of an older release's save has the packs' code") {
  const WorldModel world =
      must(open(project_file(GENERATE("fixtures/save-1.json", "fixtures/quarry-save-2.json"))));
  WorldModel restarted = must(world.baseline());
  CHECK(restarted.undo_depth() == 0);
  for (const auto& pack : restarted.registry().packs()) {
    CHECK(pack->stand_in == world.registry().find_pack(pack->name)->stand_in);
  }
  CHECK(must(restore_memory(restarted, must(write_progress(world)))).notes.empty());
  CHECK(restarted.hash() == world.hash());
}

TEST_CASE("the baseline has the newer version of a host's pack, and none of play's definitions") {
  Pack magic{.name = "magic", .traits = {must(parse_schema("spell", R"({"fields": {}})"))}};
  WorldModel world = must(new_world({.packs = {magic}}));
  must(world.attach(must(world.create("wand")), "spell"));
  must(Loader(world).mark_opened());
  must(world.define(must(parse_schema("curse", R"({"fields": {"power": "int"}})"))));

  magic.traits = {must(parse_schema("spell", R"({"fields": {"range": "int"}})"))};
  magic.handlers = {{"fizzle", [](WorldModel&, Entity, const Value&) { return Result<>(); }}};
  const WorldModel loaded = must(open_memory(must(write_save(world)), {.packs = {magic}}));
  const WorldModel restarted = must(loaded.baseline());
  CHECK(restarted.registry().find_pack("magic")->handlers.size() == 1);
  CHECK(must(restarted.get(must(restarted.find("wand")), "spell")) == json(R"({"range": 0})"));
  CHECK_FALSE(restarted.registry().find_trait("curse"));
}

TEST_CASE("a pack that uses one of the story's prototypes is refused") {
  WorldModel world = sample_story();
  must(world.define(PrototypeDef{.ref = "beast"}));
  const PrototypeDef cat =
      GENERATE(PrototypeDef{.ref = "cat", .extends = "beast"},
               PrototypeDef{.ref = "cat",
                            .traits = json(R"({"room": {"exits": {"in": {"proto": "beast"}}}})")});
  const Pack zoo{.name = "zoo", .prototypes = {cat}};
  CHECK_THAT(message_of(world.install(zoo)),
             Contains("cannot use the story's own prototypes") && Contains("beast"));
  CHECK(message_of(world.registry().with(zoo)) == message_of(world.install(zoo)));
  must(world.define(cat));
  must(world.install({.name = "zoo", .prototypes = {{.ref = "dog"}}}));
  CHECK(must(open_memory(must(write_save(world)))).hash() == world.hash());
}

TEST_CASE("a pack's rule may name the story's verb and prototype") {
  WorldModel world = must(open_memory(
      R"({"diorama": 1, "verbs": {"roar": {}}, "prototypes": {"beast": {}}, "entities": []})"));
  const RuleDef call{"call",
                     json(R"({"after": "roar", "then": [{"spawn": "beast", "to": "$actor"}]})")};
  must(world.install({.name = "zoo", .prototypes = {{.ref = "dog"}}, .rules = {call}}));
  const WorldModel loaded = must(open_memory(must(write_save(world))));
  CHECK(loaded.registry().find_pack("zoo")->rules == std::vector{call});
}

TEST_CASE("an older release's save opens whole though a pack extends the story's prototype") {
  const Pack mended{.name = "zoo", .version = "2", .prototypes = {{.ref = "dog"}}};
  const OpenOptions options{.packs = GENERATE_COPY(std::vector<Pack>{}, std::vector{mended})};
  WorldModel world = must(open(project_file("fixtures/zoo-save-1.json"), options));
  CHECK(world.hash() == 0xac7120ed8b2197e2U);
  CHECK_THAT(message_of(world.install(
                 {.name = "farm", .prototypes = {{.ref = "hen", .extends = "beast"}}})),
             Contains("cannot use the story's own prototypes"));
  must(world.install({.name = "farm", .prototypes = {{.ref = "hen"}}}));
  CHECK(must(world.get(must(world.spawn("cat")), intrinsic::tags)) == json(R"(["wild"])"));
  must(world.define(PrototypeDef{.ref = "beast", .tags = {"tame"}}));
  CHECK(must(open_memory(must(write_save(world)), options)).hash() == world.hash());

  WorldModel restarted = must(world.baseline());
  CHECK(must(restore_memory(restarted, must(write_progress(world)))).notes.empty());
  CHECK(restarted.hash() == world.hash());
}

TEST_CASE("a save says whose story it is without being loaded") {
  WorldModel world = sample_story();
  const Story story{"sample", "A Sample", "1.1", json(R"({"slot": "autosave"})")};
  must(world.set_story(story));
  CHECK(must(read_info(must(write_save(world)))).story == story);
  CHECK(must(read_info(must(write_source(world)))).story == story);
  CHECK(must(read_info(must(write_save(world)))).format == Format::save);
}

TEST_CASE("the traits of a pack that is not loaded are kept, references and all") {
  WorldModel bare = must(read_save(must(write_save(sample_story()))));
  CHECK(bare.registry().find_pack("fiction")->stand_in);
  CHECK(bare.hash() == sample_story().hash());
  must(bare.remove(must(bare.find("Crypt"))));
  const WorldModel again = must(open_memory(must(write_save(bare))));
  CHECK_FALSE(again.registry().find_pack("fiction")->stand_in);
  CHECK(must(again.get(must(again.find("Hall")), "room", "exits")) == Value::map());
  CHECK(again.hash() == bare.hash());
}

TEST_CASE("a save keeps its values under a newer version of a host's pack") {
  const auto pack = [](const char* version, std::string_view fields) {
    return Pack{
        .name = "magic", .version = version, .traits = {must(parse_schema("spell", fields))}};
  };
  WorldModel world = must(
      new_world({.packs = {pack("1", R"({"fields": {"cost": {"type": "int", "default": 1}}})")}}));
  must(world.attach(must(world.create("wand")), "spell"));
  const WorldModel newer = must(open_memory(
      must(write_save(world)),
      {.packs = {
           pack("2", R"({"fields": {"cost": {"type": "int", "default": 5}, "range": "int"}})")}}));
  CHECK(must(newer.get(must(newer.find("wand")), "spell")) == json(R"({"cost": 1, "range": 0})"));
}

TEST_CASE("a damaged save never loads as a different world") {
  const WorldModel world = sample_story();
  const std::string saved = must(write_save(world));
  for (std::size_t at = 0; at < saved.size(); at += 7) {
    CAPTURE(at);
    std::string flipped = saved;
    flipped[at] = static_cast<char>(flipped[at] ^ 1);
    for (const std::string& damaged : {flipped, saved.substr(0, at)}) {
      const auto loaded = open_memory(damaged);
      REQUIRE((loaded ? loaded->hash() == world.hash() : code_of(loaded) == "bad_save"));
    }
  }
  CHECK(must(open_memory(with_replaced(saved, "\"Hall\",", "\r\n \"H\\u0061ll\" ,"))).hash() ==
        world.hash());
}

TEST_CASE("a file that does not load leaves the open world as it was") {
  WorldModel world = sample_story();
  must(world.checkpoint());
  const std::string before = full_picture(world);
  std::string unsealed = must(write_save(world));
  unsealed = unsealed.substr(0, unsealed.rfind(",\"checksum\"")) + '}';
  const std::vector<std::array<std::string_view, 3>> cases{
      {R"("diorama_save":2)", R"("diorama_save":7)", "save format 7, from a newer Diorama"},
      {R"("contents":["i01",)", R"("contents":["r01","i01",)", "would be inside itself"},
      {R"("contents":["i01",)", R"("contents":["o01","i01",)", "is in two places"},
      {R"("caster":"a01")", R"("caster":"a09")", R"(no entity has the ID "a09")"},
  };
  for (const auto& [from, to, message] : cases) {
    const Result<> outcome = load_memory(world, with_replaced(unsealed, from, to));
    CAPTURE(message_of(outcome));
    CHECK(code_of(outcome) == "bad_save");
    CHECK(message_of(outcome).find(message) != std::string::npos);
  }
  CHECK(full_picture(world) == before);
  CHECK(world.undo_depth() == 1);
}

TEST_CASE("saving replaces a file whole, and leaves nothing beside it") {
  const ScratchFolder folder;
  WorldModel world = sample_story();
  const std::string path = folder.file("spiel-über.json");
  must(write_file(path, std::string(100'000, 'x')));
  must(save(world, path));
  const Entity old_handle = world.player();
  must(load(world, path));
  CHECK_FALSE(world.exists(old_handle));
  CHECK(code_of(save(world, folder.file("no/such/folder.json"))) == "io");
  CHECK(code_of(save(world, folder.path().string())) == "io");
  CHECK(code_of(open(folder.file("missing.json"))) == "io");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("containment 100,000 deep saves, exports and loads") {
  WorldModel world = must(new_world({.ids = IdStyle::wide}));
  const Entity outermost = must(world.create(""));
  Entity innermost = outermost;
  for (int i = 1; i < 100'000; ++i) innermost = must(world.create({.parent = innermost}));
  CHECK(code_of(world.move(outermost, innermost)) == "cycle");
  CHECK(must(open_memory(must(write_save(world)))).hash() == world.hash());
  CHECK(must(open_memory(must(write_source(world)))).hash() == world.hash());
  must(world.remove(outermost));
  CHECK(world.count() == 0);
}

}  // namespace
}  // namespace diorama::test
