#include "legacy.hpp"

namespace diorama::test {

TEST_CASE("the engine's first save format is refused by name") {
  const auto world = open_memory(R"({"version":"1.0.0","engineState":{"spatialIndex":{}}})");
  CHECK(code_of(world) == "bad_save");
  CHECK(message_of(world).find("version 1.0.0 of Sharpee's engine save") != std::string::npos);
}

TEST_CASE("a tester's file gives the world that it wraps") {
  const Migrated bare(legacy_fixture("g4-tide-mill"));
  const Value file =
      Value::map({{"version", "1.0.0"}, {"worldState", legacy_fixture("g4-tide-mill")}});
  const Migrated wrapped(must(to_json(bare.world, file)));
  CHECK(wrapped.world.hash() == bare.world.hash());
  CHECK(wrapped.world.story().metadata["sharpee_wrapper"] == file.without("worldState"));
  CHECK(code_of(open_memory(R"({"worldState": "{}"})")) == "bad_save");
  CHECK(code_of(open_memory(R"({"envelopeVersion": "4.0.0"})")) == "bad_save");
}

TEST_CASE("a door that no exit names is seen from both of its rooms") {
  const Migrated save(
      old_save({old_entity("loft", "room", R"({"type":"room"})"),
                old_entity("hall", "room", R"({"type":"room"})"),
                old_entity("hatch", "door", R"({"type":"door","room1":"loft","room2":"hall"})")}));
  CHECK(must(save.world.get(save["hatch"], &Backdrop::rooms)) ==
        std::vector{save["loft"], save["hall"]});
}

#ifdef DIORAMA_WITH_ZLIB

TEST_CASE("a browser's envelope gives the engine's save") {
  const Migrated wrapped(R"({"envelopeVersion":"4.0.0","score":3,"engineSave":)" +
                         legacy_fixture("engine") + "}");
  CHECK(wrapped.world.hash() == Migrated(legacy_fixture("engine")).world.hash());
  CHECK(wrapped.world.story().metadata["sharpee_wrapper"]["score"] == Value(3));
}

TEST_CASE("the engine's save gives its world, and keeps its other parts") {
  const std::string text = legacy_fixture("engine");
  const Migrated save(text);
  CHECK(save.report.format == Format::sharpee_engine);
  CHECK(save.world.location(save.world.player()) == save["Signal Box"]);
  CHECK(save.world.variable("lever") == Value(2));
  CHECK(save.world.variable("sharpee.engineState") ==
        json(text)["engineState"].without("worldSnapshot"));
  const Story story{"signal-box", "The Signal Box", "1.2.0",
                    Value::map({{"sharpee", json(text).without("engineState")}})};
  CHECK(save.world.story() == story);
  const FileInfo info = must(read_info(text));
  CHECK(info.story == story);
  CHECK(info.version == 4);
}

TEST_CASE("half of a surrogate pair is repaired in a snapshot and around it") {
  // {"entities":[],"state":{"cut":"a\ud83d"}}
  const Migrated save(R"({"version":"2.0.0","engineState":{"said":"\udc00","worldSnapshot":
      "H4sIAAAAAAACA6tWSs0rySzJTC1WsoqO1VEqLkksSVWyqlZKLi1RslJKjClNsTBOUaqtBQBsKa2bKQAAAA=="}})");
  CHECK(save.world.variable("cut") == "a\xef\xbf\xbd");
  CHECK(save.repaired("column 43 of the file"));
  CHECK(save.repaired("column 33 of the world snapshot"));
}

TEST_CASE("a snapshot cannot unpack past the limit") {
  const auto world = open_memory(legacy_fixture("engine"), {.limits = {.unpacked_bytes = 100}});
  CHECK(code_of(world) == "limit");
  CHECK(message_of(world).find("unpacked_bytes") != std::string::npos);
}

TEST_CASE("a damaged snapshot is refused") {
  const std::string good(
      json(legacy_fixture("engine"))["engineState"]["worldSnapshot"].as_string());
  std::string flipped = good;
  char& digit = flipped[good.size() / 2];
  digit = digit == 'A' ? 'B' : 'A';
  const std::vector<std::pair<std::string, std::string>> damages{
      {"", "it ends too soon"},
      {"H4s!", "byte 4 of the world snapshot is not base64"},
      {"bm90IGd6aXA=", "is damaged"},
      {good.substr(0, good.size() / 2), "it ends too soon"},
      {flipped, "is damaged"},
      // {"entities": 7}
      {"H4sIAAAAAAACA6tWSs0rySzJTC1WslIwrwUAwKF9Bg8AAAA=", "worldSnapshot:1:14: expected a list"},
  };
  for (const auto& [snapshot, problem] : damages) {
    const auto world = open_memory(
        fmt::format(R"({{"version":"2.0.0","engineState":{{"worldSnapshot":"{}"}}}})", snapshot));
    INFO(message_of(world));
    REQUIRE(code_of(world) == "bad_save");
    CHECK(message_of(world).find(problem) != std::string::npos);
    CHECK(world.error().position().column == 51);
  }
}

#else

TEST_CASE("the engine's save needs zlib") {
  const auto world = open_memory(legacy_fixture("engine"));
  CHECK(code_of(world) == "unsupported");
  CHECK(message_of(world).find("zlib") != std::string::npos);
}

#endif

}  // namespace diorama::test
