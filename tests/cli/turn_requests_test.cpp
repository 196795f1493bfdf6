#include "content.hpp"
#include "exec/serve.hpp"

namespace diorama::test {
namespace {

// The IDs are o01 to o03 in this order.
struct Fairground {
  exec::Session session{world_of(R"("player": "you",
    "verbs": {"dial": {"thing": "reached", "words": ["left"]}, "ask": {"topic": true, "refuse": "no"},
      "pop": {"thing": "seen", "say": "The {1} bursts.", "with": ["$thing", "you"],
              "then": [{"remove": "$thing"}]}},
    "rules": [{"id": "open", "at_start": true, "if": [{"chance": 50}]},
      {"id": "moon", "instead": ["ask", "take"], "word": "moon", "then": [{"end": "won"}]}],
    "entities": [{"name": "Fair", "traits": {"room": {}}, "contents": [
      {"name": "you", "traits": {"actor": {}}}, {"name": "balloon"}]}])")};

  /// The reply's value, or the error's code.
  Value ask(std::string_view request) {
    const Value reply = json(exec::serve(session, request));
    return reply["error"].is_null() ? reply["ok"] : reply["error"];
  }
};

TEST_CASE_METHOD(Fairground, "exec plays turns to an ending") {
  CHECK(ask(R"(["start", ["open"]])")["events"].items().size() == 2);
  CHECK(ask(R"(["start"])")["events"] == json("[]"));
  CHECK(ask(R"(["turn"])")["took_time"] == Value(true));
  CHECK(ask(R"x(["turn", "ask(you) stars", []])x") ==
        json(R"({"allowed": false, "reason": "no", "subject": "o02", "other": null, "failed": null,
                 "took_time": false, "events": [], "ending": null, "failures": []})"));
  CHECK(ask(R"(["ending"])").is_null());
  CHECK(ask(R"x(["turn", "ask(you) the Moon"])x")["ending"]["won"] == Value(true));
  CHECK(ask(R"(["end_story", false, "late"])").is_null());
  CHECK(ask(R"(["ending"])") == json(R"({"won": true, "name": ""})"));
  CHECK(ask(R"(["turn", null])")["reason"] == Value("ended"));
}

TEST_CASE_METHOD(Fairground, "exec tells of an entity that the turn has removed") {
  CHECK(ask(R"x(["turn", "pop(you, balloon)", []])x")["events"] ==
        json(R"([{"kind": "say", "stage": "instead", "rule": "pop", "text": "The balloon bursts.",
                  "entities": [null, "o02"]}])"));
}

TEST_CASE_METHOD(Fairground, "exec can be asked each action that it lists") {
  const Value listed = ask(R"(["actions", "you"])");
  for (const Value& action : listed.items()) {
    const std::string request = "[\"can\"," + must(to_json(session.world, action)).substr(1);
    CAPTURE(request);
    CHECK(ask(request)["allowed"] == Value(true));
  }
  CHECK(ask(R"(["do", "you", "dial", "left", "balloon"])")["allowed"] == Value(true));
  CHECK(ask(R"(["do", "you", "take", "balloon"])")["allowed"] == Value(true));
  CHECK(ask(R"(["can", "you", "ask"])")["reason"] == Value("no"));
}

TEST_CASE_METHOD(Fairground,
                 "exec defines and describes rules, and a bad request changes nothing") {
  const std::uint64_t hash = session.world.hash();
  CHECK(ask(R"(["turn", "pop"])") == Value("bad_request"));
  CHECK(ask(R"x(["turn", "pip(you)"])x") == Value("not_found"));
  CHECK(ask(R"(["turn", null, "open"])") == Value("bad_request"));
  CHECK(ask(R"(["end_story", "yes"])") == Value("bad_request"));
  CHECK(ask(R"(["define_rules", {"traits": {}}])") == Value("bad_request"));
  CHECK(ask(R"(["define_rules", {"rules": [{"id": "r", "after": "hum"}]}])") == Value("not_found"));
  CHECK(session.world.hash() == hash);
  CHECK(ask(R"(["define_rules", {"verbs": {"hum": {"say": "Hm."}}}])").is_null());
  CHECK(ask(R"(["rules"])")["verbs"].items().back()["name"] == Value("hum"));
  CHECK(ask(R"x(["turn", "hum(you)"])x")["events"].items().back()["text"] == Value("Hm."));
}

}  // namespace
}  // namespace diorama::test
