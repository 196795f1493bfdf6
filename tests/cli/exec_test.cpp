#include "diorama/json.hpp"
#include "exec/serve.hpp"
#include "random_play.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

TEST_CASE("exec answers each request on one line") {
  exec::Session session{sample_story()};
  const std::vector<std::pair<std::string_view, std::string_view>> exchanges{
      {R"(["create", "lamp\n", "item"])", R"("i03")"},
      {R"(["name", "i03"])", R"("lamp\n")"},
      {R"(["spawn", "hall:obj:torch", {"charm": {"caster": "you"}}])", R"("i05")"},
      {R"(["get", "i05", "charm", "caster"])", R"("a01")"},
      {R"(["get", "i03", "light"])", "null"},
      {R"(["checkpoint"])", "null"},
      {R"(["move", "i03", "HALL"])", "null"},
      {R"(["contents", "Hall"])", R"(["a01","o01","i03"])"},
      {R"(["room", "i03"])", R"("r01")"},
      {R"(["undo"])", "null"},
      {R"(["location", "i03"])", "null"},
      {R"(["attach", "i03", "light", {"lit": true}])", "null"},
      {R"(["with", "light", "charm"])", R"(["i01","i02","i05"])"},
      {R"(["set_state", "who", [{"$entity": "you"}, 2.0]])", "null"},
      {R"(["state", "who"])", R"(["a01",2.0])"},
      {R"(["route", "Hall", "Crypt"])", R"(["r01","r02"])"},
      {R"(["route", "Crypt", "Hall"])", "null"},
      {R"(["type", "i03"])", R"("item")"},
      {R"(["named", "CRYPT"])", R"(["r02"])"},
      {R"(["set_player", "i03"])", "null"},
      {R"(["player"])", R"("i03")"},
      {R"(["verify"])", "null"},
  };
  for (const auto& [request, reply] : exchanges) {
    CHECK(exec::serve(session, request) == "{\"ok\":" + std::string(reply) + '}');
  }
}

TEST_CASE("exec replaces no source that it has read") {
  exec::Session session{sample_story()};
  const ScratchFolder folder;
  const std::string source = R"({"diorama": 1, /* mine */ "entities": []})";
  must(write_file(folder.file("w.json"), source));
  const auto ask = [&](std::string_view request, std::string_view name) {
    return exec::serve(session,
                       must(to_json(session.world, Value::list({request, folder.file(name)}))));
  };
  CHECK(ask("load", "w.json") == R"({"ok":null})");
  for (const char* request : {"save", "save_progress", "export"}) {
    CHECK_THAT(ask(request, "./w.json"), StartsWith(R"({"error":"conflict")"));
  }
  CHECK(must(read_file(folder.file("w.json"))) == source);
  must(save(session.world, folder.file("game")));
  must(write_file(folder.file("pack"), R"({"diorama_pack": 1, "pack": "p"})"));
  must(write_file(folder.file("store"), "SQLite format 3"));
  must(write_file(folder.file("legacy"), R"({"entities": []})"));
  for (const char* kept : {"legacy", "game", "pack", "store"}) {
    CHECK_THAT(ask("export", kept), StartsWith(R"({"error":"conflict")"));
  }

  CHECK(exec::serve(session, R"(["create", "Attic", "room"])") == R"({"ok":"r01"})");
  CHECK(exec::serve(session, R"(["mark_opened"])") == R"({"ok":null})");
  CHECK(exec::serve(session, R"(["diff"])") == R"({"ok":[]})");
}

TEST_CASE("what exec exports loads with the same hash and count") {
  exec::Session session{sample_story()};
  const ScratchFolder folder;
  const std::string file = must(to_json(session.world, folder.file("out.world.json")));
  const std::string hash = exec::serve(session, R"(["hash"])");
  const std::string count = "{\"ok\":" + std::to_string(session.world.count()) + '}';
  CHECK(exec::serve(session, R"(["export", )" + file + ']') == R"({"ok":null})");
  must(session.world.create("moth"));
  CHECK(exec::serve(session, R"(["hash"])") != hash);
  CHECK(exec::serve(session, R"(["load", )" + file + ']') == R"({"ok":null})");
  CHECK(exec::serve(session, R"(["hash"])") == hash);
  CHECK(exec::serve(session, R"(["count"])") == count);
}

TEST_CASE("a request that fails has a code, and changes nothing") {
  exec::Session session{sample_story()};
  const std::string before = full_picture(session.world);
  const std::vector<std::pair<std::string_view, std::string_view>> failures{
      {"", "bad_request"},
      {"[]", "bad_request"},
      {R"({"op": "count"})", "bad_request"},
      {R"(["cuont"])", "bad_request"},
      {R"(["count", 1])", "bad_request"},
      {R"(["move", "you"])", "bad_request"},
      {R"(["name", 7])", "bad_request"},
      {"[\"name\", \"\xff\"]", "bad_request"},
      {R"(["name", "torch"])", "ambiguous"},
      {R"(["move", "Hall", "you"])", "cycle"},
      {R"(["set", "chest", "charm", "caster", "nobody"])", "not_found"},
      {R"(["set", "chest", "light", "lit", true])", "not_found"},
      {R"(["attach", "chest", "light", {"lid": true}])", "unknown_field"},
      {R"(["attach", "chest", "light", []])", "invalid_value"},
      {R"(["load", "no such file"])", "bad_save"},
      {R"(["redo"])", "no_history"},
  };
  for (const auto& [request, code] : failures) {
    CAPTURE(request);
    CHECK(json(exec::serve(session, request))["error"].as_string() == code);
  }
  CHECK(full_picture(session.world) == before);
}

}  // namespace
}  // namespace diorama::test
