#include "diorama/document.hpp"

#include "support.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kManor = R"({
  "diorama": 1, // the format
  "player": "you",
  "entities": [
    {"name": "Hall", "traits": {"room": {"exits": {"N": {"to": "Study"}}}},
     "contents": [
       {"key": "you", "traits": {"actor": {}}},
       // Ticks loudly.
       {"name": "clock",
        "traits": {"fixed": {}}}, // an heirloom
       {"name": "hat"}]},
    {"name": "Study", "traits": {"room": {}}}
  ]
}
)";

using Changes = std::vector<std::pair<std::string_view, std::string_view>>;

std::string manor_with(const Changes& changes) {
  std::string text(kManor);
  for (const auto& [from, to] : changes) text.replace(text.find(from), from.size(), to);
  return text;
}

Node the(const Document& document, std::string_view reference) {
  return must(document.find(reference));
}

TEST_CASE("an edit changes its own text and no more") {
  struct Case {
    Result<> (*edit)(Document&);
    Changes changes;
  };
  const std::string_view clock =
      "       // Ticks loudly.\n       {\"name\": \"clock\",\n        \"traits\": {\"fixed\": "
      "{}}}, // an heirloom\n";
  const std::vector<Case> cases{
      {[](Document& d) { return d.rename(the(d, "Study"), "Den"); },
       {{"Study", "Den"}, {"Study", "Den"}}},
      {[](Document& d) { return d.set_key(the(d, "you"), "me"); }, {{"you", "me"}, {"you", "me"}}},
      {[](Document& d) { return d.rename(the(d, "hat"), "study"); },
       {{"\"hat\"", "\"study\""},
        {"\"Study\"", "\"study\""},
        {"{\"room\": {}}", "{\"room\": {}}, \"key\": \"study\""}}},
      {[](Document& d) {
         return d.set(the(d, "Hall"), "traits/fiction:room/exits/north/to", "\"Hall\"");
       },
       {{"Study", "Hall"}}},
      {[](Document& d) { return d.set(the(d, "hat"), "tags/-", "\"felt\""); },
       {{"\"hat\"", R"("hat", "tags": ["felt"])"}}},
      {[](Document& d) { return d.set(Node::top, "traits/cursed", "{\n  \"help\": \"\"\n}"); },
       {{"  ]\n", "  ],\n  \"traits\": {\"cursed\": {\n    \"help\": \"\"\n  }}\n"}}},
      {[](Document& d) { return d.erase(Node::top, "player"); },
       {{"  \"player\": \"you\",\n", ""}}},
      {[](Document& d) { return d.remove(the(d, "Study")); },
       {{R"("N": {"to": "Study"})", ""},
        {",\n    {\"name\": \"Study\", \"traits\": {\"room\": {}}}", ""}}},
      {[](Document& d) { return d.remove(the(d, "hat")); },
       {{", // an", " // an"}, {"{\"name\": \"hat\"}", ""}}},
      {[](Document& d) { return d.add(the(d, "Hall"), "{}", the(d, "clock")).map([](Node) {}); },
       {{"// Ticks", "{},\n       // Ticks"}}},
      {[](Document& d) { return d.move(the(d, "clock"), Node::top); },
       {{clock, ""},
        {"{}}}\n  ]",
         "{}}},\n    // Ticks loudly.\n    {\"name\": \"clock\",\n     \"traits\": {\"fixed\": "
         "{}}} // an heirloom\n  ]"}}},
      {[](Document& d) { return d.move(the(d, "clock"), the(d, "Hall"), the(d, "hat")); }, {}},
  };
  for (const Case& one : cases) {
    Document document = must(Document::open_memory(kManor));
    must(one.edit(document));
    CHECK(document.bytes() == manor_with(one.changes));
  }
}

TEST_CASE("the goal follows its entities") {
  Document document = must(Document::open_memory(kManor));
  must(document.set(Node::top, "goal",
                    R"([{"entity": "hat", "in": "you"}, {"entity": "you", "in": "Study"}])"));
  must(document.rename(the(document, "hat"), "cap"));
  must(document.remove(the(document, "Study")));
  CHECK(must(document.get(Node::top, "goal")) == R"([{"entity": "cap", "in": "you"}])");
}

TEST_CASE("the goal follows the entities that it compares with") {
  Document document = must(Document::open_memory(kManor));
  must(document.set(Node::top, "goal", R"([{"variable": "v", "equals": [{"$entity": "hat"}]},
    {"entity": "Hall", "trait": "room", "field": "exits/north/to", "equals": "Study"},
    {"variable": "w", "equals": "Study"}])"));
  must(document.rename(the(document, "hat"), "cap"));
  must(document.rename(the(document, "Study"), "Den"));
  CHECK(must(document.get(Node::top, "goal/0/equals")) == R"([{"$entity": "cap"}])");
  CHECK(must(document.get(Node::top, "goal/1/equals")) == R"("Den")");
  must(document.remove(the(document, "cap")));
  must(document.remove(the(document, "Den")));
  CHECK(json(must(document.get(Node::top, "goal"))) ==
        json(R"([{"variable": "w", "equals": "Study"}])"));
}

TEST_CASE("a goal that loses its last condition is a finding") {
  Document document = must(Document::open_memory(kManor));
  must(document.set(Node::top, "goal", R"([{"entity": "hat", "in": "you"}])"));
  CHECK(document.findings().empty());
  must(document.remove(the(document, "hat")));
  REQUIRE(document.findings().size() == 1);
  CHECK(document.findings()[0].code == "bad_goal");
}

TEST_CASE("a legend follows its entities") {
  Document document = must(Document::open_memory(R"({"diorama": 1, "packs": ["grid"],
    "traits": {"hunts": {"fields": {"prey": {"type": "list", "of": {"type": "record",
      "fields": {"what": {"type": "entity", "required": true}, "note": "string"}}}}}},
    "prototypes": {"p": {"traits": {"layout": {"rows": ["."],
      "floor": {"traits": {"pathfinding": {"target": "x"}}}}}}},
    "entities": [{"name": "x"}, {"name": "L", "traits": {"layout": {"rows": ["@M"], "legend": {
      "M": [{"proto": "monster", "traits": {"pathfinding": {"target": "x"}}, "contents": [
        {"traits": {"hunts": {"prey": [{"what": {"$entity": "x"}}, {"what": "L", "note": "x"}]}}}]}]
      }}}}]})"));
  const Node bait = the(document, "x");
  const auto legend = [&](const std::string& path) {
    return json(must(document.get(the(document, "L"), "traits/layout/legend/M/0/" + path)));
  };
  must(document.rename(bait, "y"));
  CHECK(document.findings().empty());
  CHECK(legend("traits/pathfinding/target") == Value("y"));
  CHECK(must(document.get(Node::top, "prototypes/p/traits/layout/floor/traits/pathfinding")) ==
        R"({"target": "y"})");
  // The rows make one of that name too.
  must(document.rename(bait, "monster"));
  CHECK(document.findings().empty());
  must(document.remove(bait));
  CHECK(document.findings().empty());
  CHECK(legend("traits/pathfinding") == json("{}"));
  CHECK(legend("contents/0/traits/hunts/prey") == json(R"([{"what": "L", "note": "x"}])"));
}

TEST_CASE("a write into a field keeps what it inherits") {
  Document document = must(Document::open_memory(R"({"diorama": 1,
    "traits": {"notes": {"open": true, "fields": {"seen": {"type": "list", "of": "int", "default": [1]},
      "log": {"type": "record", "fields": {"days": {"type": "list", "of": "int", "default": [7]}}}}}},
    "prototypes": {
      "yard": {"traits": {"room": {}}},
      "hall": {"name": "Hall", "tags": ["old"], "traits": {"identity": {"aliases": ["p", "q"]},
        "notes": {"a": 1}, "room": {"exits": {"north": {"proto": "yard"}}}}},
      "annex": {"extends": "hall"}},
    "entities": [{"proto": "hall"}, {"name": "gate", "traits": {"openable": {}}}]})"));
  const Node hall = the(document, "Hall");
  const auto after = [&](Node node, const std::string& field, const char* rest, const char* value) {
    must(document.set(node, field + rest, value));
    const Value written = json(must(document.get(node, field)));
    CHECK(document.findings().empty());
    must(document.undo());
    return written;
  };
  CHECK(after(hall, "traits/identity/aliases", "/-", R"("r")") == json(R"(["p", "q", "r"])"));
  CHECK(after(hall, "traits/identity/aliases", "/0", R"("r")") == json(R"(["r", "q"])"));
  CHECK(after(hall, "traits/identity/aliases", "", R"(["r"])") == json(R"(["r"])"));
  CHECK(after(hall, "tags", "/-", R"("new")") == json(R"(["old", "new"])"));
  CHECK(after(hall, "traits/room/exits", "/south", R"({"to": "Hall"})") ==
        json(R"({"north": {"proto": "yard"}, "south": {"to": "Hall"}})"));
  CHECK(after(hall, "traits/room/exits", "/N/door", R"("gate")") ==
        json(R"({"north": {"proto": "yard", "door": "gate"}})"));
  CHECK(after(hall, "traits/notes", "/b", "2") == json(R"({"a": 1, "b": 2})"));
  CHECK(after(hall, "traits/notes/seen", "/-", "2") == json("[1, 2]"));
  CHECK(after(hall, "traits/notes/log/days", "/-", "8") == json("[7, 8]"));
  for (const std::string owner : {"entities/0", "prototypes/annex"}) {
    CHECK(after(Node::top, owner + "/traits/identity/aliases", "/-", R"("r")") ==
          json(R"(["p", "q", "r"])"));
  }
  CHECK(document.undo_depth() == 0);
}

TEST_CASE("a refused edit changes nothing") {
  Document document = must(Document::open_memory(kManor));
  const Node hall = the(document, "Hall");
  const Node hat = the(document, "hat");
  const std::vector<std::string> codes{
      code_of(document.move(hall, hat)),         code_of(document.move(hat, Node::top, hat)),
      code_of(document.set_key(hall, "you")),    code_of(document.set(hat, "tags", "[")),
      code_of(document.set(hat, "name/x", "1")), code_of(document.erase(hat, "tags")),
      code_of(document.add(hall, "3")),          code_of(document.remove(Node{99})),
      code_of(document.rename(hat, "\xff")),     code_of(document.undo())};
  CHECK(codes == std::vector<std::string>{"cycle", "invalid_value", "conflict", "invalid_value",
                                          "not_found", "not_found", "invalid_value", "not_found",
                                          "invalid_value", "no_history"});
  CHECK(document.bytes() == kManor);
  CHECK(code_of(Document::open_memory(must(write_save(*document.world())))) == "bad_save");
}

TEST_CASE("a source that is wrong can be opened and put right") {
  Document document = must(Document::open_memory("{\"diorama\": 1,"));
  CHECK((document.world() == nullptr && document.findings().size() == 1));
  CHECK(code_of(document.set(Node::top, "title", "\"A\"")) == "bad_save");
  must(document.replace(manor_with({{"Study", "Stdy"}, {"fixed", "cursed"}})));
  REQUIRE(document.findings().size() == 2);
  const Node hall = document.node(document.findings().front().entity);
  CHECK(must(document.get(hall, "traits/room/exits/n")) == R"({"to": "Stdy"})");
  must(document.set(hall, "traits/room/exits/n/to", "\"Study\""));
  must(document.set(Node::top, "traits/cursed", "{}"));
  CHECK(document.findings().empty());
  CHECK(must(document.parent(must(document.children(hall)).at(2))) == hall);
}

}  // namespace
}  // namespace diorama::test
