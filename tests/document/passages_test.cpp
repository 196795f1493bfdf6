#include "diorama/document.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kWing = R"({"diorama": 1, "entities": [
  {"name": "Hall", "traits": {"room": {"exits": {"N": {"to": "Hall"}}}}},
  {"key": "den", "traits": {"room": {}}},
  {"name": "Cell", "traits": {"room": {}}},
  {"name": "Cell", "traits": {"room": {}}},
  {"name": "oak", "traits": {"door": {}}},
  {"name": "spare", "traits": {"door": {}}}]})";

struct Wing {
  Document document = must(Document::open_memory(kWing));
  std::vector<Node> nodes = must(document.children(Node::top));
  Node hall = nodes[0], den = nodes[1], cell = nodes[3], oak = nodes[4], spare = nodes[5];
};

TEST_CASE_METHOD(Wing, "connecting writes both exits as one step") {
  must(document.connect(hall, "north", cell, {.door = oak}));
  CHECK(must(document.get(hall, "traits/room/exits")) == R"({"N": {"to": "cell", "door": "oak"}})");
  CHECK(must(document.get(cell, "key")) == R"("cell")");
  CHECK(must(document.get(cell, "traits/room/exits")) ==
        R"({"south": {"to": "Hall", "door": "oak"}})");
  must(document.undo());
  CHECK(document.bytes() == kWing);

  CHECK_FALSE(document.connect(hall, "slide", cell));
  CHECK_FALSE(document.connect(oak, "up", cell));
  CHECK_FALSE(document.connect(hall, "up", den, {.door = Node{99}}));
  CHECK(document.bytes() == kWing);
  CHECK(document.redo_depth() == 1);

  must(document.connect(hall, "in/out", den, {.back = "U"}));
  CHECK(must(document.get(hall, "traits/room/exits/in~1out/to")) == R"("den")");
  CHECK(must(document.get(den, "traits/room/exits")) == R"({"up": {"to": "Hall"}})");
  must(document.connect(den, "slide", cell, {.one_way = true}));
  CHECK(must(document.get(cell, "traits/room")) == "{}");
}

TEST_CASE_METHOD(Wing, "a door goes with the last exit through it") {
  must(document.connect(hall, "east", den, {.door = oak}));
  bool stays = true;
  SECTION("and there is no other") { stays = false; }
  SECTION("but another exit has it") { must(document.connect(hall, "up", cell, {.door = oak})); }
  SECTION("but a rule makes another") {
    must(document.set(
        Node::top, "rules/-",
        R"({"id": "r", "at_start": true, "then": [{"connect": "up", "room": "Hall", "to": "Hall", "door": "oak"}]})"));
  }
  const std::string before = document.bytes();
  must(document.remove(den));
  CHECK(static_cast<bool>(document.entity(oak)) == stays);
  CHECK(document.entity(spare));
  must(document.undo());
  CHECK(document.bytes() == before);
}

TEST_CASE_METHOD(Wing, "a document's transaction is one step, or none") {
  must(document.begin());
  must(document.rename(hall, "Lobby"));
  must(document.begin());
  must(document.remove(den));
  must(document.rollback());
  const Node attic = must(document.add(Node::top, R"({"name": "Attic"})"));
  CHECK(document.undo().error().code() == ErrorCode::busy);
  must(document.commit());
  CHECK(document.entity(den));
  CHECK(document.undo_depth() == 1);
  must(document.undo());
  CHECK(document.bytes() == kWing);

  must(document.begin());
  must(document.remove(hall));
  must(document.rollback());
  must(document.begin());
  must(document.commit());
  CHECK(document.commit().error().code() == ErrorCode::bad_request);
  must(document.redo());
  CHECK(must(document.find("Attic")) == attic);
  CHECK(must(document.find("Lobby")) == hall);
}

}  // namespace
}  // namespace diorama::test
