#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

#include "diorama/document.hpp"
#include "diorama/json.hpp"
#include "support.hpp"

// Each random edit is made to a document and, through the world's own calls, to a model.

namespace diorama::test {
namespace {

constexpr std::array<std::string_view, 2> kCommented{
    R"(// Über a manor 🕯
{"diorama": 1, /* one */
 "state": {"prize": {"$entity": "lamp"}},
 "traits": {"cursed": {"fields": {"power": "int", "caster": "entity"}}},
 "goal": [{"any": [{"entity": "pen", "in": "box"}, {"not": {"entity": "lamp", "in": "Hall"}}]}],
 "rules": [
   {"id": "a", "after": "take", "thing": ["lamp", /* eight */ "pen"], "then": [ // nine
     {"if": {"entity": "box", "in": "Study"}, "then": {"remove": "oak"},
      "else": [{"move": "$thing", "to": {"room_of": "pen"}}, // ten
               {"say": "{1}", "with": "lamp"},]}]}],
 "entities": [
   // two
   {"name": "Hall", "traits": {"room": {"exits": {"n": {"to": "Study", "door": "oak"}}}},
    "contents": [
      {"name": "lamp", "relations": {"near": ["Hall", /* three */ "box"]}}, // four
      {"name": "box", "contents": [ // five
      ]}]},

   {"name": "Study", "traits": {"room": {"exits": {"south": {"to": "hall"}}}}, "contents": ["pen"]},
   {"key": "oak", "traits": {"cursed": {"caster": "pen",},},} /* six */ ,
   {"name": "pen"}, // seven
 ]}
)",
    "{\"diorama\":1,\"traits\":{\"cursed\":{\"fields\":{\"power\":\"int\",\"caster\":\"entity\"}}},"
    "\n"
    "\t\"entities\":[{\"name\":\"a\"}/* one,\n] "
    "*/,{\"name\":\"b\",\"contents\":null,\"attributes\":{\"x\":[{\"$entity\":\"a\"}]}}// two\n"
    "\t,{\"name\":\"c\",\"traits\":{\"room\":{}}}]}"};

std::string in_encoding(std::string_view text, unsigned encoding) {
  std::string bytes = encoding == 1 ? "\xef\xbb\xbf" : encoding == 2 ? "\xff\xfe" : "";
  for (const char c : text) {
    if (encoding == 1 && c == '\n') bytes += '\r';
    if (encoding == 2 && c == '\xf0') bytes += "\x3d\xd8\x6f\xdd";
    if (encoding != 2) bytes += c;
    if (encoding == 2 && static_cast<unsigned char>(c) < 0x80) bytes.append({c, '\0'});
  }
  return bytes;
}

class RandomEditor {
 public:
  RandomEditor(const std::string& bytes, unsigned seed)
      : document(must(Document::open_memory(bytes))),
        model_(must(document.world()->fork())),
        random_(seed) {
    for (const Entity entity : must(model_.entities())) entities_[document.node(entity)] = entity;
  }

  Document document;

  void edit() {
    const Node node = any_node();
    const Entity entity = entities_.at(node);
    const std::string word = std::array{"Hall", "lamp", "pen", "a \"b\"", "Ünï", "a"}.at(pick(6));
    switch (pick(9)) {
      case 0:
        return add(node, word);
      case 1:
        return add(Node::top, word);
      case 2:
        if (model_.count() < 5 || holds_by_reference(node)) return;
        must(document.remove(node));
        return must(model_.remove(entity));
      case 3:
        must(document.rename(node, word));
        return must(model_.rename(entity, word));
      case 4:
        if (document.set_key(node, word)) must(model_.set_key(entity, word));
        return;
      case 5:
        return curse(node, any_node());
      case 6:
        if (document.erase(node, "traits/cursed")) must(model_.detach(entity, "cursed"));
        return;
      default:
        return move(node, pick(3) == 0 ? Node::top : any_node());
    }
  }

  /// All that the two worlds hold, with each entity called by its node.
  [[nodiscard]] std::string expected() const {
    return picture(model_, [&](Node node) { return entities_.at(node); });
  }
  [[nodiscard]] std::string loaded() const {
    const WorldModel world = must(open_memory(document.bytes()));
    return picture(
        world, [&](Node node) { return world.by_id(document.world()->id(document.entity(node))); });
  }

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }

  Node any_node() {
    const std::vector<Entity> all = must(document.world()->entities());
    return document.node(all.at(pick(all.size())));
  }

  [[nodiscard]] bool holds_by_reference(Node node) const {
    const WorldModel& world = *document.world();
    return std::ranges::any_of(must(world.descendants(document.entity(node))), [&](Entity thing) {
      return must(document.parent(document.node(thing))) != document.node(world.location(thing));
    });
  }

  Node any_child(Node parent) {
    std::vector<Node> children = must(document.children(parent));
    children.push_back(Node::top);
    return children.at(pick(children.size()));
  }

  void place(Entity entity, Node parent, Node before) {
    if (parent == Node::top) return must(model_.move(entity, {}));
    if (before == Node::top) return must(model_.move(entity, entities_.at(parent)));
    if (entities_.at(before) != entity) must(model_.move_before(entity, entities_.at(before)));
  }

  void add(Node parent, const std::string& name) {
    const Node before = any_child(parent);
    const std::string json =
        fmt::format("{{ // new\n \"name\": {}}} // dropped", must(to_json(model_, name)));
    const Node node = must(document.add(parent, json, before));
    entities_[node] = must(model_.create(name));
    place(entities_[node], parent, before);
  }

  void move(Node node, Node parent) {
    const Entity entity = entities_.at(node);
    if (parent == node || (parent != Node::top && model_.encloses(entity, entities_.at(parent))))
      return;
    const Node before = any_child(parent);
    const auto comments = std::ranges::count(document.bytes(), '/');
    must(document.move(node, parent, before));
    REQUIRE(std::ranges::count(document.bytes(), '/') == comments);
    place(entity, parent, before);
  }

  void curse(Node node, Node caster) {
    const std::string key = fmt::format("k{}", static_cast<int>(caster));
    must(document.set_key(caster, key));
    must(model_.set_key(entities_.at(caster), key));
    must(document.set(node, "traits/cursed/caster", '"' + key + '"'));
    must(model_.attach(entities_.at(node), "cursed",
                       Value::map({{"caster", entities_.at(caster)}})));
  }

  // Keys are left out, since the document gives them where it must.
  template <class Find>
  [[nodiscard]] std::string picture(const WorldModel& world, const Find& find) const {
    std::map<std::string_view, int> numbers;
    std::string text = must(to_json(world, world.variable("prize")));
    for (const auto& [node, entity] : entities_) {
      if (!model_.exists(entity)) continue;
      numbers[world.id(find(node))] = static_cast<int>(node);
      const Value described = must(parse_json(must(entity_to_json(world, find(node)))));
      text += '\n' + must(to_json(world, described.without("key")));
    }
    for (const auto& [id, number] : numbers) {
      for (std::size_t at = text.find(id); at != std::string::npos; at = text.find(id)) {
        text.replace(at, id.size(), fmt::format("#{}", number));
      }
    }
    return fmt::format("{} entities: {}", world.count(), text);
  }

  WorldModel model_;
  std::map<Node, Entity> entities_;
  std::mt19937 random_;
};

TEST_CASE("random edits give the expected world, and undo gives back the bytes") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const std::string original = in_encoding(kCommented.at(seed % 2), seed % 3);
    RandomEditor editor(original, seed);
    Document& document = editor.document;
    for (int step = 0; step < 25; ++step) {
      const std::string before = document.bytes();
      CAPTURE(seed, step, before);
      editor.edit();
      CAPTURE(document.bytes());
      REQUIRE(editor.loaded() == editor.expected());
    }
    const std::string edited = document.bytes();
    CHECK(edited.substr(0, 3) == original.substr(0, 3));
    if (seed % 3 == 1) CHECK(std::ranges::count(edited, '\r') == std::ranges::count(edited, '\n'));
    while (document.undo_depth() != 0) must(document.undo());
    REQUIRE(document.bytes() == original);
    while (document.redo_depth() != 0) must(document.redo());
    REQUIRE((document.bytes() == edited && editor.loaded() == editor.expected()));
  }
}

}  // namespace
}  // namespace diorama::test
