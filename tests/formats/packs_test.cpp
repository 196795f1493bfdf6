#include <map>

#include "content.hpp"

namespace diorama::test {
namespace {

// Listed before what it needs, and with exits that lead into each other's rooms.
const std::map<std::string, std::string, std::less<>> kPackFiles{
    {"game/story.json", R"({"diorama": 1, "packs": ["zones/north.json", "zones/south.json"],
      "entities": [{"proto": "north:room:gate"}, {"name": "ash", "traits": {"cursed": {}}}]})"},
    {"game/zones/north.json", R"({"diorama_pack": 1, "pack": "north", "version": "2",
      "dependencies": ["fiction", "../base.json"], "prototypes": {"north:room:gate": {"name": "Gate",
      "traits": {"cursed": {}, "room": {"exits": {"s": {"proto": "south:room:ford"}}}}}}})"},
    {"game/zones/south.json", R"({"diorama_pack": 1, "pack": "south", "dependencies": ["north"],
      "prototypes": {"south:room:ford": {"traits": {"room": {"exits": {"n": {"proto": "north:room:gate"}}}}}}})"},
    {"game/base.json", R"({"diorama_pack": 1, "pack": "base",
      "traits": {"cursed": {"fields": {"power": {"type": "int", "default": 2}}}}})"},
    {"rival.json", R"({"diorama_pack": 1, "pack": "rival", "traits": {"cursed": {}}})"},
    {"twin.json", R"({"diorama_pack": 1, "pack": "rival"})"},
    {"newer.json", R"({"diorama_pack": 2, "pack": "newer", "novelty": 1})"},
    {"needy.json", R"({"diorama_pack": 1, "pack": "needy", "dependencies": ["absent"]})"},
    {"climber.json", R"({"diorama_pack": 1, "pack": "climber", "dependencies": ["../x.json"]})"},
    {"hen.json", R"({"diorama_pack": 1, "pack": "hen", "dependencies": ["egg.json"]})"},
    {"egg.json", R"({"diorama_pack": 1, "pack": "egg", "dependencies": ["hen.json"]})"},
    {"broken.json",
     "{\"diorama_pack\": 1, \"pack\": \"broken\",\n\"prototypes\": {\"a\": {\"extends\": \"b\"}}}"},
};

OpenOptions from_archive() {
  return {.read_file = [](std::string_view path) -> Result<std::string> {
    const auto found = kPackFiles.find(path);
    if (found == kPackFiles.end()) return tl::unexpected(Error(ErrorCode::io, path));
    return found->second;
  }};
}

}  // namespace

TEST_CASE("a source's packs can be files, and its exports and saves stand without them") {
  WorldModel world = must(open("game/story.json", from_archive()));
  CHECK(shown(world, the(world, "ash"), "cursed", "power") == "2");
  CHECK(world.registry().find_pack("north")->dependencies ==
        std::vector<std::string>{"fiction", "base"});
  const std::uint64_t hash = world.hash();
  const WorldModel saved = saved_and_opened(world);
  for (const std::string& text :
       {must(write_source(world)), must(write_save(world)), must(write_source(saved))}) {
    WorldModel opened = must(open_memory(text));
    CHECK(opened.hash() == hash);
    CHECK(code_of(opened.spawn("south:room:ford")) == "ok");
    CHECK(message_of(load_memory(world, text)) == "ok");
    CHECK(world.hash() == hash);
  }
}

TEST_CASE("a bad list of packs says which file and why") {
  const auto [packs, code, part] = GENERATE(table<std::string, const char*, const char*>({
      {R"("game/base.json", "rival.json")", "conflict",
       R"(the pack "rival" defines the trait "cursed", and so does the pack "base")"},
      {R"("rival.json", "twin.json")", "conflict", "already given by rival.json"},
      {R"("newer.json")", "bad_save", "pack format 2"},
      {R"("needy.json")", "not_found", R"(needs the pack "absent")"},
      {R"("hen.json")", "cycle", "need each other"},
      {R"({"pack": "fiction", "dependencies": ["mud"]})", "cycle", "need each other"},
      {R"("broken.json")", "not_found", "broken.json:2:16"},
      {R"("missing.json")", "io", "missing.json"},
      {R"("game/story.json")", "bad_save", "diorama_pack"},
      {R"("climber.json")", "invalid_value", "source's folder"},
      {R"("game/../../rival.json")", "invalid_value", "source's folder"},
      {R"("/rival.json")", "invalid_value", "source's folder"},
      {R"("..\\rival.json")", "invalid_value", "source's folder"},
      {R"("c:rival.json")", "invalid_value", "source's folder"},
  }));
  const auto world =
      open_memory(R"({"diorama": 1, "entities": [], "packs": [)" + packs + "]}", from_archive());
  CHECK(code_of(world) == code);
  CHECK_THAT(message_of(world), Contains(part));
}

TEST_CASE("on disk a pack is found beside its source, and not through a link that leads out") {
  const ScratchFolder folder;
  const std::string source = R"({"diorama": 1, "entities": [], "packs": ["./rival.json"]})";
  std::filesystem::create_directory(folder.path() / "inner");
  must(write_file(folder.file("rival.json"), kPackFiles.at("rival.json")));
  must(write_file(folder.file("story.json"), source));
  must(write_file(folder.file("inner/story.json"), source));
  CHECK(must(open(folder.file("story.json"))).registry().find_trait("rival:cursed"));
  CHECK(code_of(open_memory(source)) == "not_found");
  std::error_code unsupported;
  std::filesystem::create_symlink(folder.path() / "rival.json", folder.path() / "inner/rival.json",
                                  unsupported);
  CHECK(code_of(open(folder.file("inner/story.json"))) == (unsupported ? "io" : "invalid_value"));
}

TEST_CASE("every kind of clash names both packs") {
  const auto idle = [](auto&&...) { return Result<>(); };
  const std::vector<Pack> kinds{{.types = {{"gem", 'g'}}},
                                {.traits = {{.name = "t"}}},
                                {.prototypes = {{.ref = "p"}}},
                                {.systems = {{.name = "s", .run = idle}}},
                                {.handlers = {{"h", idle}}}};
  for (Pack first : kinds) {
    Pack second = first;
    first.name = "first";
    second.name = "second";
    for (TypeDef& type : second.types) type.prefix = 'h';
    const auto both = must(Registry::core())->with_all({first, second});
    CHECK(code_of(both) == "conflict");
    CHECK_THAT(message_of(both), Contains("\"first\"") && Contains("\"second\""));
  }
}

TEST_CASE("a system needs a function and traits that exist") {
  WorldModel world = must(new_world());
  const auto idle = [](WorldModel&, Entity) { return Result<>(); };
  CHECK(code_of(world.install({.systems = {{.name = "s"}}})) == "invalid_value");
  CHECK(code_of(world.install({.systems = {{"s", 0, {"absent"}, {}, idle}}})) == "unknown_trait");
}

}  // namespace diorama::test
