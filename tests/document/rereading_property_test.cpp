#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <random>

#include "diorama/document.hpp"
#include "diorama/persist.hpp"
#include "diorama/progress.hpp"
#include "support.hpp"

// A document reads again only what an edit has changed. Nothing may tell it from a fresh one.

namespace diorama::test {
namespace {

// `TOP` is the place for more members, and `NOTE` for a comment.
constexpr std::string_view kSoundManor = R"({"diorama": 1, TOP "player": "me", NOTE
 "state": {"prize": {"$entity": "lamp"}},
 "traits": {"cursed": {"fields": {"power": {"type": "int", "max": 9}, "caster": "entity"}}},
 "prototypes": {
   "coin": {"name": "coin", "tags": ["old"], "traits": {"cursed": {"power": 1}}},
   "note": {"traits": {"identity": {"name": "memo"}}}},
 "entities": [
   {"name": "Hall", "contents": [
      {"key": "me", "traits": {"actor": {}}}, {"proto": "coin"}, {"proto": "coin"}, NOTE
      {"name": "lamp", "traits": {"light": {}}, "relations": {"near": ["Hall", "b\u006fx"]}},
      {"name": "box", "contents": [{"name": "pin", "relations": {"near": ["i0z"]}}],
       "traits": {"container": {}, "openable": {}, "lockable": {"locked": true, "keys": ["pin"]}}}],
    "traits": {"room": {"exits": {"n": {"to": "Study", "door": "oak"}}}}},
   {"name": "Study", "traits": {"room": {"dark": true, "exits": {"south": {"to": "hall"}}},
    "identity": {"description": "Two\nlines"}}, "contents": ["pen", {"proto": "note"}]},
   {"name": "Attic", "traits": {"room": {}}}, {"key": "oak", "traits": {"door": {}}},
   {"name": "pen", "id": "i0z"}, {"traits": {"identity": {"name": "ghost"}}}
 ]})";

constexpr std::string_view kManorRules = R"("goal": [{"entity": "pen", "in": "box"}], "rules": [
  {"id": "a", "after": "take", "thing": "lamp", "then": {"move": "pin", "to": "Hall"},
   "if": {"entity": "lamp", "trait": "cursed", "field": "power", "equals": 2}}],)";

struct Choice {
  std::string_view path;
  std::vector<std::string_view> values;
};

const std::vector<Choice>& choices() {
  static const std::vector<Choice> all{
      {"name", {R"("coin")", R"("lamp")", R"("memo")", R"("Ünï")", R"("")", "3"}},
      {"key", {R"("pen")", R"("k")", R"("o03")"}},
      {"id", {R"("o09")"}},
      {"type", {R"("room")", R"("item")"}},
      {"proto", {R"("coin")", R"("note")"}},
      {"uuid", {R"("00000000-0000-4000-8000-000000000000")"}},
      {"tags", {"[]", R"(["no-warn:unreachable", "no-warn:no_light"])"}},
      {"attributes", {"{}", R"({"name": "pen"})", R"({"name": "wisp"})", R"({"x": [1, 2.5]})"}},
      {"relations/near", {R"(["coin"])", R"(["lamp"])", R"(["memo"])", R"(["wisp", "i0z"])"}},
      {"contents/-", {R"("ghost")", R"({"name": "pin"})"}},
      {"traits", {"{}"}},
      {"traits/identity/name", {R"("lamp")", R"("wisp")"}},
      {"traits/identity/description", {R"("")", R"("a\nb")", "\"é 🕯\"", "[1,\n2,]"}},
      {"traits/identity/aliases", {R"(["coin"])", "[\n/* é */ \"disc\"]"}},
      {"traits/identity/adjectives", {R"(["old"])"}},
      {"traits/backdrop/rooms", {R"(["Hall"])", R"(["Attic"])"}},
      {"traits/light/lit", {"true", "false"}},
      {"traits/cursed", {"{}", "null"}},
      {"traits/cursed/power", {"0", "1", "2", "10"}},
      {"traits/cursed/caster", {R"("Study")", R"("ghost")", R"("nobody")", "null"}},
      {"traits/room/dark", {"true", "false"}},
      {"traits/room/exits/up", {R"({"to": "Attic"})", R"({"to": "Hall", "door": "oak"})"}},
      {"traits/lockable/locked", {"true", "false"}},
      {"traits/scenery", {"{}"}},
      {"traits/readable/text", {R"("Keep out")"}},
      {"traits/grid/message", {R"("Go")", R"("Stop")"}},
      {"traits/layout/rows/2", {R"("#@.B..#")", R"("#@?...#")"}},
      {"traits/living/flags", {"[]", R"(["calm"])"}},
  };
  return all;
}

std::string manor(std::string_view top, std::string_view note) {
  std::string text(kSoundManor);
  text.replace(text.find("TOP"), 3, top);
  for (std::size_t at = 0; (at = text.find("NOTE")) != std::string::npos;)
    text.replace(at, 4, note);
  return text;
}

std::string in_utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char c : ascii) bytes.append({c, '\0'});
  return bytes;
}

std::vector<Node> all_nodes(const Document& document) {
  std::vector<Node> nodes{Node::top};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const Node child : must(document.children(nodes[i]))) nodes.push_back(child);
  }
  return nodes;
}

// All that a host can learn of it, but for the numbers of nodes and handles.
std::string all_about(const Document& document) {
  const WorldModel* world = document.world();
  const auto id = [&](Entity entity) { return world != nullptr ? world->id(entity) : ""; };
  std::string text = document.bytes();
  for (const Finding& found : document.findings()) {
    text += fmt::format("\n{}:{}:{} {} {} {} {}: {} ({})", found.file, found.position.line,
                        found.position.column, to_string(found.severity), found.code,
                        id(found.entity), found.name, found.message, found.fix);
  }
  if (world == nullptr) return text;
  for (const Node node : all_nodes(document)) {
    const Position at = must(document.position(node));
    const Entity entity = document.entity(node);
    text += fmt::format("\n{}:{} {} in {}, own", at.line, at.column, id(entity),
                        id(document.entity(document.parent(node).value_or(Node::top))));
    for (const FieldInfo& field : world->registry().fields()) {
      if (world->peek_own(entity, field.key) != nullptr)
        text += fmt::format(" {}", field.key.index);
    }
  }
  must(world->verify());
  const auto written = [](const Result<std::string>& file) {
    return file.value_or(message_of(file));
  };
  return fmt::format("{}\n{}\n{}\n{}", text, world->hash(), written(write_save(*world)),
                     written(write_progress(*world)));
}

bool has_errors(const Document& document) {
  return std::ranges::count(document.findings(), Severity::error, &Finding::severity) > 0;
}

class RereadingTrial {
 public:
  RereadingTrial(const std::string& bytes, unsigned seed) : document_(fresh(bytes)), random_(seed) {
    REQUIRE_FALSE(has_errors(document_));
  }

  /// How often an edit left the handles as they were, and so cannot have read the whole source.
  int shortcuts = 0;

  void step() {
    const std::string before = document_.bytes();
    const Entity handle = first_handle();
    const auto edit = any_edit();
    Document twin = fresh(before);
    const std::string outcome = message_of(edit(document_));
    CAPTURE(before, document_.bytes());
    // What it does to references shows whether it has kept track of them.
    REQUIRE(outcome == message_of(edit(twin)));
    REQUIRE(document_.bytes() == twin.bytes());
    if (document_.bytes() == before) return;
    require_as_fresh();
    if (first_handle() == handle) ++shortcuts;
    if (!has_errors(document_) && pick(4) != 0) return;
    must(document_.undo());
    REQUIRE(document_.bytes() == before);
    require_as_fresh();
    if (pick(4) != 0) return;
    must(document_.redo());
    require_as_fresh();
    if (has_errors(document_)) must(document_.undo());
  }

 private:
  static Document fresh(const std::string& bytes) {
    return must(Document::open_memory(bytes, {}, "story.json"));
  }

  void require_as_fresh() const {
    REQUIRE(all_about(document_) == all_about(fresh(document_.bytes())));
  }

  [[nodiscard]] Entity first_handle() const {
    const std::vector<Node> nodes = all_nodes(document_);
    return nodes.size() > 1 ? document_.entity(nodes[1]) : Entity{};
  }

  std::size_t pick(std::size_t count) { return random_() % count; }

  std::function<Result<>(Document&)> any_edit() {
    const std::size_t count = all_nodes(document_).size();
    const std::size_t place = count > 1 ? 1 + pick(count - 1) : 0;
    const auto node = [=](const Document& document) { return all_nodes(document).at(place); };
    const Choice& choice = choices().at(pick(choices().size()));
    const std::string_view path = choice.path;
    const std::string_view value = choice.values.at(pick(choice.values.size()));
    const std::size_t kind = pick(40);
    if (kind == 0) return [=](Document& document) { return document.remove(node(document)); };
    if (kind < 6) return [=](Document& document) { return document.erase(node(document), path); };
    if (kind < 14)
      return [bytes = mistyped()](Document& document) { return document.replace(bytes); };
    return [=](Document& document) { return document.set(node(document), path, value); };
  }

  std::string mistyped() {
    constexpr std::array kTyped{"",   " ",   "\n",   "a",  "1",    ",",    "\"",      "}",
                                "{}", "\\n", "/**/", "//", "\xff", "}, {", "/*\xff*/"};
    std::string bytes = document_.bytes();
    return bytes.replace(pick(bytes.size()), pick(3), kTyped.at(pick(kTyped.size())));
  }

  Document document_;
  std::mt19937 random_;
};

TEST_CASE("after any edit, a document is as a fresh one of its text would be") {
  const std::array sources{manor("", ""),
                           manor("", "/* é */ // ü"),
                           in_utf16(manor(R"("strict": false,)", "/**/")),
                           manor(kManorRules, ""),
                           manor(R"("packs": ["fiction", "mud"],)", ""),
                           must(read_file(project_file("examples/levels/cellar.world.json")))};
  for (unsigned number = 0; number < sources.size(); ++number) {
    int shortcuts = 0;
    for (unsigned seed = 0; seed < 4; ++seed) {
      CAPTURE(number, seed);
      RereadingTrial trial(sources.at(number), seed * 100 + number);
      for (int step = 0; step < 40; ++step) trial.step();
      shortcuts += trial.shortcuts;
    }
    CAPTURE(number);
    CHECK(shortcuts > 12);
  }
}

// The edit must add or take away a finding.
void require_as_fresh_after(std::string_view source, std::string_view path,
                            std::string_view value) {
  Document document = must(Document::open_memory(source));
  const std::string before = all_about(document);
  const std::size_t findings = document.findings().size();
  must(document.set(Node::top, path, value));
  CHECK(document.findings().size() != findings);
  CHECK(all_about(document) == all_about(must(Document::open_memory(document.bytes()))));
  must(document.undo());
  CHECK(all_about(document) == before);
}

TEST_CASE("an edit of one entity changes the findings about others") {
  SECTION("prose tells a thing from its twin") {
    require_as_fresh_after(manor("", ""), "entities/0/contents/1/traits/identity/description",
                           R"("Bent")");
  }
  SECTION("a name that is the same as the ID takes the key's place in a message") {
    Document document = must(Document::open_memory(
        R"({"diorama": 1, "entities": [{"key": "gate", "traits": {"door": {}}}]})"));
    must(document.set(must(document.find("gate")), "name", R"("o01")"));
    REQUIRE(document.findings().size() == 1);
    CHECK(document.findings().front().message.find("gate") == std::string::npos);
  }
  SECTION("a new name makes another's reference ambiguous") {
    std::string text = manor("", "");
    Document document = must(Document::open_memory(text));
    must(document.replace(text.replace(text.find("Attic"), 5, "pin")));
    CHECK(std::ranges::count(document.findings(), "ambiguous", &Finding::code) == 1);
  }
  SECTION("words and whereabouts decide which things a player confuses") {
    constexpr std::string_view kFlags = R"({"diorama": 1, "entities": [
      {"name": "A", "traits": {"room": {"exits": {"up": {"to": "A"}}}}, "contents": [
        {"name": "flag", "traits": {"fixed": {}}}, {"name": "pole", "traits": {"fixed": {}}},
        {"key": "pole", "name": "pole", "traits": {"fixed": {}, "identity": {"plural": "x"}}}]},
      {"name": "B", "traits": {"room": {}}},
      {"key": "sky", "name": "flag", "traits": {"backdrop": {"rooms": ["B"]}}},
      {"key": "gate", "name": "flag", "traits": {"openable": {}}}]})";
    require_as_fresh_after(kFlags, "entities/0/contents/2/traits/identity/aliases", R"(["rod"])");
    require_as_fresh_after(kFlags, "entities/0/contents/2/traits/identity/adjectives",
                           R"(["red"])");
    require_as_fresh_after(kFlags, "entities/2/traits/backdrop/rooms", R"(["A"])");
    require_as_fresh_after(kFlags, "entities/0/traits/room/exits/up/door", R"("gate")");
  }
  SECTION("a rule reads a field of the story's own") {
    require_as_fresh_after(manor(kManorRules, ""), "entities/0/contents/3/traits/cursed/power",
                           "2");
  }
  SECTION("a reference finds an instance by a name that it then hides") {
    require_as_fresh_after(R"({"diorama": 1, "prototypes": {"p": {"name": "pin"}}, "entities": [
      {"name": "a", "relations": {}}, {"proto": "p", "name": ""}, {"name": "pin"}]})",
                           "entities/0/relations/near", R"(["pin"])");
  }
}

TEST_CASE("an edit sees a pack's file as it now is") {
  std::string name = "old";
  OpenOptions options;
  options.read_file = [&](std::string_view) -> Result<std::string> {
    return fmt::format(
        R"({{"diorama_pack": 1, "pack": "p", "prototypes": {{"x": {{"name": "{}"}}}}}})", name);
  };
  Document document = must(Document::open_memory(
      R"({"diorama": 1, "packs": ["p.json"], "entities": [{"key": "k", "proto": "x"}]})", options));
  name = "new";
  must(document.set(must(document.find("k")), "tags", "[]"));
  CHECK(document.world()->name(document.world()->by_key("k")) == "new");
}

TEST_CASE("nesting is counted from the top of the source, and not from the edit") {
  OpenOptions options;
  options.limits.nesting = 6;
  Document document = must(Document::open_memory(
      R"({"diorama": 1, "entities": [{"key": "k", "attributes": {"x": 1}}]})", options));
  CHECK(code_of(document.set(must(document.find("k")), "attributes/x", "[[1]]")) == "ok");
  CHECK(code_of(document.set(must(document.find("k")), "attributes/x", "[[[1]]]")) == "limit");
}

}  // namespace
}  // namespace diorama::test
