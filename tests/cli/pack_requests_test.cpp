#include "exec/serve.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

/// Requests, each with how its reply starts.
using Script = std::vector<std::pair<std::string_view, std::string_view>>;

void follow(WorldModel world, const Script& script) {
  exec::Session session{std::move(world)};
  for (const auto& [request, start] : script) {
    CAPTURE(request);
    CHECK_THAT(exec::serve(session, request), StartsWith("{\"ok\":" + std::string(start)));
  }
  must(session.world.verify());
}

// The IDs are r01 to r03, a01, d01, and o01 to o05 in this order.
WorldModel house() {
  return must(open_memory(R"({"diorama": 1, "player": "Ann", "entities": [
    {"name": "Hall", "type": "room", "traits": {"room": {"region": "House"}}, "contents": [
      {"name": "Ann", "type": "actor", "traits": {"actor": {}}},
      {"name": "glass case", "traits": {"container": {"transparent": true}, "openable": {}},
       "contents": [{"name": "red gem", "traits": {"physical": {"weight": 2}}}]},
      {"name": "gem dust"}]},
    {"name": "Cave", "type": "room", "traits": {"room": {"dark": true}}},
    {"name": "Pit", "type": "room", "traits": {"room": {}}},
    {"name": "gate", "type": "door", "traits": {"door": {}, "openable": {}}},
    {"name": "House", "traits": {"region": {}}},
    {"name": "Storm", "traits": {"scene": {}}}]})"));
}

TEST_CASE("exec asks what an actor perceives, and acts") {
  follow(house(),
         {{R"(["lit", "Ann"])", "true"},
          {R"(["lit", "Cave"])", "false"},
          {R"(["scope", "Ann"])", R"(["o01","o02","o03"])"},
          {R"(["reachable", "Ann"])", R"(["o01","o03"])"},
          {R"(["can_see", "Ann", "red gem"])", R"({"allowed":true})"},
          {R"(["can_reach", "Ann", "red gem"])",
           R"({"allowed":false,"reason":"shut","subject":"o01","other":"o02"})"},
          {R"(["survey", "Ann"])", R"({"place":"r01","lit":true,"things":[{"thing":"a01",)"},
          {R"(["match", "Ann", "gem"])",
           R"([{"thing":"o02","fit":"noun"},{"thing":"o03","fit":"partial"}])"},
          {R"(["resolve", "Ann", "the gem", ["the"]])", R"(["o02","o03"])"},
          {R"(["match", "Ann", "cases", [], ["s"]])", R"([{"thing":"o01","fit":"plural"}])"},
          {R"(["weight", "glass case"])", "2.0"},
          {R"(["actions", "Ann"])", R"([["a01",)"},
          {R"(["can", "Ann", "take", "red gem"])", R"({"allowed":false,"reason":"shut")"},
          {R"(["do", "Ann", "open", "glass case"])", R"({"allowed":true})"},
          {R"(["do", "Ann", "take", "red gem"])", R"({"allowed":true})"},
          {R"(["contents", "Ann"])", R"(["o02"])"}});
}

TEST_CASE("exec keeps the score and the scenes") {
  follow(house(), {{R"(["award", "gem", 5, "the gem"])", "true"},
                   {R"(["award", "gem", 5])", "false"},
                   {R"(["score"])", R"({"score":5,"max":0,"ledger":[{)"},
                   {R"(["revoke_award", "gem"])", "true"},
                   {R"(["score"])", R"({"score":0,"max":0,"ledger":[]})"},
                   {R"(["begin_scene", "Storm"])", "true"},
                   {R"(["end_scene", "Storm"])", "true"},
                   {R"(["begin_scene", "Storm"])", "false"}});
}

TEST_CASE("exec builds and walks a map") {
  follow(house(), {{R"(["connect", "Hall", "n", "Cave", {"door": "gate"}])", "null"},
                   {R"(["connect", "Cave", "down", "Pit", {"one_way": true}])", "null"},
                   {R"(["door_rooms", "gate"])", R"(["r01","r02"])"},
                   {R"(["route", "Hall", "Pit", {"doors": "unlocked"}])", R"(["r01","r02","r03"])"},
                   {R"(["route", "Hall", "Pit", {"doors": "open"}])", "null"},
                   {R"(["route", "Pit", "Hall"])", "null"},
                   {R"(["block", "Hall", "north", "Rubble."])", "null"},
                   {R"(["way", "Hall", "north"])",
                    R"({"to":"r02","door":"d01","proto":null,"blocked":"Rubble."})"},
                   {R"(["unblock", "Hall", "north"])", "null"},
                   {R"(["in_region", "Ann", "House"])", "true"},
                   {R"(["region_rooms", "House"])", R"(["r01"])"},
                   {R"(["do", "Ann", "open", "gate"])", R"({"allowed":true})"},
                   {R"(["do", "Ann", "go", "north"])", R"({"allowed":true})"},
                   {R"(["disconnect", "Cave", "down"])", "null"},
                   {R"(["way", "Cave", "down"])", R"({"to":null,)"},
                   {R"(["room", "Ann"])", R"("r02")"}});
}

TEST_CASE("exec plays a level") {
  follow(must(open_memory(R"({"diorama": 1, "packs": ["grid"], "entities": [
           {"key": "level", "traits": {"layout": {"rows": ["@$.>"], "legend": {
             "@": {"proto": "agent", "key": "hero"}, "$": {"proto": "coin", "key": "coin"}}}}}]})")),
         {{R"(["render_text", "level"])", R"("@$.>\n")"},
          {R"(["place_at", "coin", "level", 2, 0])", "null"},
          {R"(["step", "hero", "right"])", "null"},
          {R"(["render_text", "level"])", R"(".@$>\n")"},
          {R"(["render_svg", "level"])", R"("<svg )"},
          {R"(["draw_list", "level"])", "[{"},
          {R"(["export_level", "level"])", R"("{\n)"},
          {R"(["things_at", "level", 9, 9])", "[]"},
          {R"(["move", "coin", null])", "null"},
          {R"(["sweep"])", "1"}});
}

}  // namespace
}  // namespace diorama::test
