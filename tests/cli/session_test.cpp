#include <sstream>

#include "diorama/json.hpp"
#include "exec/serve.hpp"
#include "support.hpp"
#include "workshop.hpp"

namespace diorama::test {
namespace {

struct Served {
  ScratchFolder folder;
  exec::Session session{open_workshop()};

  /// Each line is a request, ` -> `, and its `ok` or its error's code. `@` stands for the folder.
  void play(const std::string& script) {
    std::istringstream lines(script);
    for (std::string line; std::getline(lines, line);) {
      const std::size_t arrow = line.find(" -> ");
      if (arrow == std::string::npos) continue;
      std::string request = line.substr(0, arrow);
      if (const std::size_t at = request.find('@'); at != std::string::npos) {
        request.replace(at, 1, folder.path().generic_string());
      }
      const std::string text = exec::serve(session, request);
      const Value reply = json(text);
      const std::string expected = line.substr(arrow + 4);
      INFO(line << " gave " << text);
      REQUIRE((reply.find("ok") != nullptr ? parse_json(expected) == reply["ok"]
                                           : reply["error"] == Value(expected)));
    }
  }

  Value ok(const std::string& request) { return json(exec::serve(session, request))["ok"]; }
  std::string read_request(const Value& cursor) const {
    return R"(["read_feed", )" + must(to_json(session.world, cursor)) + "]";
  }
};

}  // namespace

TEST_CASE_METHOD(Served, "exec reads and limits history, and marks lasting variables") {
  play(R"(
    ["checkpoint", "look"] -> null
    ["checkpoint"] -> null
    ["checkpoint", "take"] -> null
    ["set_lasting", "verbose", true] -> null
    ["set_state", "verbose", 1] -> null
    ["undo"] -> null
    ["state", "verbose"] -> 1
    ["lasting"] -> ["verbose"]
    ["set_lasting", "verbose", "yes"] -> bad_request
    ["undo_depth"] -> 2
    ["undo_labels"] -> ["", "look"]
    ["redo_depth"] -> 1
    ["redo_labels"] -> ["take"]
    ["limit_history", -1] -> invalid_value
    ["limit_history", 1] -> null
    ["undo_depth"] -> 1
    ["clear_history"] -> null
    ["undo"] -> no_history
    ["begin"] -> null
    ["transaction_depth"] -> 1)");
}

TEST_CASE_METHOD(Served, "exec forks, and diffs against forks, files and the baseline") {
  play(R"(
    ["move", "lamp", "you"] -> null
    ["save", "@/save.json"] -> null
    ["fork", "trial"] -> null
    ["fork", "trial"] -> conflict
    ["remove", "lamp"] -> null
    ["diff_fork", "trial"] -> [{"kind": "removed", "entity": "i01", "from": "item"}]
    ["diff", "@/save.json"] -> [{"kind": "removed", "entity": "i01", "from": "item"}]
    ["diff", "@/missing.json"] -> io
    ["begin"] -> null
    ["swap_fork", "trial"] -> busy
    ["rollback"] -> null
    ["swap_fork", "trial"] -> null
    ["diff"] -> [{"kind": "moved", "entity": "i01", "from": "s01", "to": "a01"}]
    ["free_fork", "trial"] -> null
    ["swap_fork", "trial"] -> not_found)");
}

TEST_CASE_METHOD(Served, "exec reads the change feed") {
  const Value first = ok(R"(["open_feed", 2])");
  play(R"(["set_state", "turns", 1] -> null)");
  const Value read = ok(read_request(first));
  CHECK(read["changes"] == json(R"([{"kind": "variable", "path": "turns", "from": 0, "to": 1}])"));
  CHECK(ok(read_request(read["cursor"]))["changes"] == Value::list());
  play(R"(["remove", "bench"] -> null
          ["read_feed", "start"] -> bad_request)");
  play(read_request(read["cursor"]) + " -> feed_lost");
  const Value second = ok(R"(["open_feed"])");
  play(R"(["close_feed"] -> null)");
  play(read_request(second) + " -> feed_lost");
}

TEST_CASE_METHOD(Served, "exec keeps a world in a store") {
  if (!Store::available()) return play(R"(["create_store", "@/w.db"] -> unsupported)");
  play(R"(
    ["flush"] -> not_found
    ["create_store", "@/w.db"] -> null
    ["open_store", "@/w.db"] -> busy
    ["rename", "lamp", "lantern"] -> null
    ["dirty"] -> 1
    ["flush"] -> 1
    ["store_policy", 0, 2] -> null
    ["set_state", "turns", 7] -> null
    ["store_tick"] -> false
    ["store_tick"] -> true
    ["set_state", "turns", 8] -> null
    ["close_store"] -> null
    ["load", "@/w.db"] -> bad_save
    ["create_store", "@/w.db"] -> conflict
    ["open_store", "@/w.db"] -> null
    ["name", "lamp"] -> "lantern"
    ["state", "turns"] -> 8
    ["set_state", "turns", 9] -> null
    ["discard_store"] -> null
    ["discard_store"] -> not_found
    ["open_store", "@/w.db"] -> null
    ["state", "turns"] -> 8
    ["flush"] -> 0)");
}

}  // namespace diorama::test
