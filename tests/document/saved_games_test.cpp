#include "diorama/document.hpp"
#include "diorama/progress.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kPublished = R"({"diorama": 1, "story": "s", "state": {"turns": 0},
  "verbs": {"pull": {}},
  "traits": {"cursed": {"fields": {"power": "int", "debts": {"type": "map", "of": {
    "type": "record", "fields": {"due": "int"}}}}}},
  "prototypes": {"torch": {"name": "torch"}},
  "entities": [{"key": "a", "name": "idol", "traits": {"cursed": {}}}, {"key": "b"}]})";

Value renamed_in(const Document& document) {
  return document.world()->story().declarations["renamed"];
}

}  // namespace

TEST_CASE("every entity without a key is given one, in the style of its text") {
  Document document = must(Document::open_memory(R"({"diorama": 1, "player": "You", "entities": [
  {
    "name": "Great Hall", // the start
    "contents": [{"name": "You"}, {"name": "coin"}, {"name": "Coin", "key": ""}, {}]
  },
  {"key": "lamp", "name": "lantern"}, {"name": "Lamp"}, {"name": "o01"}]})"));
  must(document.add_keys());
  CHECK(document.bytes() == R"({"diorama": 1, "player": "You", "entities": [
  {
    "key": "great hall",
    "name": "Great Hall", // the start
    "contents": [{"key": "you", "name": "You"}, {"key": "coin#1", "name": "coin"}, {"name": "Coin", "key": "coin#2"}, {"key": "#1"}]
  },
  {"key": "lamp", "name": "lantern"}, {"key": "lamp#1", "name": "Lamp"}, {"key": "o01#1", "name": "o01"}]})");
  must(document.add_keys());
  CHECK(document.undo_depth() == 1);
  CHECK(code_of(must(Document::open_memory("{")).add_keys()) != "ok");
}

TEST_CASE("a document can declare its renames, so that a saved game follows them") {
  WorldModel played = must(open_memory(kPublished));
  must(played.set(played.by_key("a"), "cursed", "power", 3));
  must(played.set(played.by_key("a"), "cursed", "debts/ann", json(R"({"due": 4})")));
  must(played.set_variable("turns", 5));
  must(played.spawn("torch"));

  Document document = must(Document::open_memory(kPublished));
  document.declare_renames(true);
  const Node idol = must(document.find("a"));
  must(document.rename(idol, "statue"));
  must(document.set_key(idol, "c"));
  must(document.set(idol, "key", R"("d")"));
  must(document.rename_definition("traits/cursed/fields/power", "might"));
  must(document.rename_definition("traits/cursed", "hexed"));
  must(document.rename_definition("traits/hexed/fields/debts/of/fields/due", "late"));
  must(document.rename_definition("state/turns", "moves"));
  must(document.rename_definition("prototypes/torch", "brand"));
  must(document.rename_definition("verbs/pull", "tug"));
  CHECK(renamed_in(document) ==
        json(R"({"keys": {"a": "d", "c": "d"}, "traits": {"cursed": "hexed"},
    "fields": {"hexed": {"power": "might", "debts/due": "late"}},
    "variables": {"turns": "moves"}, "prototypes": {"torch": "brand"}})"));
  CHECK(document.undo_depth() == 9);

  WorldModel later = must(open_memory(document.bytes()));
  must(restore_memory(later, must(write_progress(played)), {.strict = true}));
  CHECK(must(later.get(later.by_key("d"), "hexed", "might")) == 3);
  CHECK(must(later.get(later.by_key("d"), "hexed", "debts/ann/late")) == 4);
  CHECK(later.variable("moves") == 5);
}

TEST_CASE("a rename is declared only when asked, once for each old name") {
  Document document = must(Document::open_memory(kPublished));
  const Node idol = must(document.find("a"));
  const Node other = must(document.find("b"));
  must(document.set_key(idol, "z"));
  CHECK(renamed_in(document).is_null());
  must(document.undo());

  document.declare_renames(true);
  must(document.set_key(idol, "c"));
  must(document.set_key(idol, "a"));
  CHECK(renamed_in(document) == json(R"({"keys": {"c": "a"}})"));
  must(document.set_key(other, "c"));
  CHECK(code_of(document.set_key(other, "e")) == "conflict");
}

}  // namespace diorama::test
