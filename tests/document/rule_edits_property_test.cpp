#include <fmt/format.h>

#include <map>
#include <random>

#include "diorama/document.hpp"
#include "diorama/fiction.hpp"
#include "support.hpp"

// A story with random rules is edited as a document and, through the world's own calls, as a model.
// The two must then play alike.

namespace diorama::test {
namespace {

// Each <X> stands for one of X's texts. Those that nest come last, and are left out far down.
const std::map<char, std::vector<std::string_view>> kRandomRules{
    {'T', {R"("box")", R"("pin")", R"("hat")", R"("Bob")", R"({"$entity": "lamp"})"}},
    {'R', {R"("hall")", R"("yard")", R"("shed")"}},
    {'E',
     {"<T>", "<T>", "<T>", "<R>", R"("$player")", R"({"room_of": <T>})", R"({"holder_of": <T>})",
      R"({"entity": <T>, "trait": "toy", "field": "owner"})"}},
    {'N',
     {"0", "2", R"({"variable": "n"})", R"({"count": {"in": <E>}})",
      R"({"entity": <T>, "trait": "toy", "field": "size"})"}},
    {'B', {"true", "false"}},
    {'C',
     {R"({"entity": <E>, "in": {"holder_of": <T>}})", R"({"entity": <T>, "directly_in": <R>})",
      R"({"entity": <E>, "with": <E>})", R"({"entity": <E>, "is": <E>})",
      R"({"entity": <E>, "nowhere": <B>})", R"({"entity": <T>, "worn": <B>})",
      R"({"entity": <T>, "lit": <B>})", R"({"entity": <T>, "seen_by": "$player"})",
      R"({"entity": <E>, "tagged": "odd"})", R"({"running": "t", "owner": <T>})",
      R"({"entity": <T>, "trait": "toy", "field": "size", "at_most": <N>})",
      R"({"count": {"directly_in": <E>}, "equals": <N>})", R"({"variable": "n", "above": <N>})",
      R"({"not": <C>})", R"({"not": <C>})", R"({"any": [<C>, /* or */ <C>]})", R"({"all": <L>})"}},
    {'L', {"<C>", "[<C>]", "[<C>,\n <C>]"}},
    {'F',
     {R"({"say": "{1} {2}", "with": [<E>, {"count": {"in": <E>}}]})",
      R"({"add": <N>, "variable": "n"})", R"({"move": <T>, "to": <R>})",
      R"({"move": <T>, "to": {"room_of": <T>}})", R"({"tag": "odd", "entity": <E>})",
      R"({"set": <E>, "entity": <T>, "trait": "toy", "field": "owner"})",
      R"({"swap": [{"holder_of": "hat"}, {"holder_of": "lamp"}]})",
      R"({"spawn": "dust", "to": <R>})", R"({"start_timer": "t", "owner": <T>, "after": 2})",
      R"({"connect": "up", "room": "hall", "to": <R>})", R"({"if": <L>, "then": <S>})",
      R"({"if": <L>, "then": <S>, "else": <S>})",
      R"({"for_each": {"directly_in": <E>}, "then": <S>})",
      R"({"perform": "wear", "thing": <T>, "else": <S>})"}},
    {'S', {"<F>", "[<F>, // and\n <F>]", "[\n  // first\n  <F>,\n  <F>,\n]"}},
    {'U',
     {R"("each_turn": true, "if": <L>, "then": <S>, "else": <S>)",
      R"("each_turn": true, "once": true, "if": <L>, "say": "{1}", "with": <T>, "else": <S>)",
      R"("after": ["take", "drop"], "thing": [<T>, <T>], "room": [<R>, "hall"], "then": <S>)",
      R"("instead": "take", "thing": <T>, "if": <L>, "then": <S>)",
      R"("before": "drop", "if": <L>, "refuse": "no")"}}};

constexpr std::string_view kRandomStory = R"({"diorama": 1, "player": "you", "state": {"n": 0},
  "traits": {"toy": {"fields": {"size": {"type": "int", "default": 1}, "owner": "entity"}}},
  "prototypes": {"toy": {"traits": {"toy": {}, "wearable": {}}}, "dust": {"name": "dust"},
                 "imp": {"extends": "toy", "rules": [{"id": "p", <U>}]}},
  "verbs": {"wish": {"then": <S>}},
  "rules": [{"id": "a", <U>}, {"id": "b", <U>},
    {"id": "c", <U>}, // three
    {"id": "d", <U>}, {"id": "t", "timer": "t", "if": <L>, "then": <S>}],
  "entities": [
    {"key": "hall", "name": "Hall", "traits": {"room": {}}, "contents": [
      {"key": "you", "name": "you", "traits": {"actor": {}}},
      {"key": "box", "name": "Box", "proto": "toy", "traits": {"supporter": {}},
       "contents": [{"name": "pin", "proto": "toy"}]},
      {"name": "hat", "proto": "imp"}]},
    {"key": "yard", "name": "Yard", "traits": {"room": {}}, "contents": [{"name": "Bob", "proto": "toy"}]},
    {"name": "shed", "traits": {"room": {"dark": true}}},
    {"key": "lamp", "name": "Lamp", "proto": "toy"}]})";

std::string expanded(std::string_view pattern, std::mt19937& random, int depth = 0) {
  std::string text;
  for (std::size_t at = 0; (at = pattern.find('<')) != std::string_view::npos;
       pattern.remove_prefix(at + 3)) {
    const char symbol = pattern[at + 1];
    const std::vector<std::string_view>& texts = kRandomRules.at(symbol);
    const std::size_t nesting = depth > 4 && (symbol == 'C' || symbol == 'F') ? 4 : 0;
    text += pattern.substr(0, at);
    text += expanded(texts[random() % (texts.size() - nesting)], random, depth + 1);
  }
  return text.append(pattern);
}

// All that is said, and where things are after each turn. `cast` has the same entities in any
// world.
std::string played(WorldModel world, const std::vector<Entity>& cast, unsigned seed) {
  std::mt19937 random(seed);
  std::string text;
  for (int turn = 0; turn < 10; ++turn) {
    const std::string_view verb = std::array{"wish", "take", "take", "drop"}.at(random() % 4);
    const Entity thing = cast.at(random() % cast.size());
    const Result<Turn> outcome =
        play_turn(world, {verb, world.player(), verb == "wish" ? Entity{} : thing});
    text += fmt::format("\n{}: {}", verb, outcome ? outcome->verdict.reason() : code_of(outcome));
    for (const TurnEvent& event : outcome ? outcome->events : std::vector<TurnEvent>()) {
      if (event.kind == TurnEvent::Kind::say) text += fmt::format(" '{}'", event.text.as_string());
    }
    text += fmt::format(" n={} of {}", world.variable("n").as_int(), world.count());
    for (const Entity each : cast) {
      text += fmt::format(" {}{}", world.name(world.location(each)),
                          world.has_tag(each, "odd") ? "*" : "");
    }
  }
  return text;
}

TEST_CASE("edited rules play as they do in a world that is changed in the same way") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const std::string original = expanded(kRandomStory, random);
    CAPTURE(seed, original);
    Document document = must(Document::open_memory(original));
    WorldModel model = must(open_memory(original));
    std::map<Node, Entity> entities;
    for (const Entity entity : must(model.entities()))
      entities[document.node(document.world()->by_id(model.id(entity)))] = entity;
    for (int step = 0; step < 5; ++step) {
      const auto [node, entity] =
          *std::next(entities.begin(), static_cast<int>(random() % entities.size()));
      const char* word = std::array{"$thing", "$player", "hat", "yard", "new"}.at(random() % 5);
      const auto edit = random() % 4;
      if (edit == 0) {
        must(document.rename(node, word));
        must(model.rename(entity, word));
      } else if (edit == 1) {
        if (document.set_key(node, word)) must(model.set_key(entity, word));
      } else if (entity != model.player() && !model.encloses(entity, model.player())) {
        must(document.remove(node));
        must(model.remove(entity));
        std::erase_if(entities, [&](const auto& entry) { return !model.exists(entry.second); });
      }
      CAPTURE(step, document.bytes());
      WorldModel loaded = must(open_memory(document.bytes()));
      std::vector<Entity> in_model;
      std::vector<Entity> in_loaded;
      for (const auto& [each, modelled] : entities) {
        in_model.push_back(modelled);
        in_loaded.push_back(loaded.by_id(document.world()->id(document.entity(each))));
      }
      const std::string as_loaded = played(std::move(loaded), in_loaded, seed);
      REQUIRE(as_loaded == played(must(model.fork()), in_model, seed));
    }
    while (document.undo_depth() != 0) must(document.undo());
    REQUIRE(document.bytes() == original);
  }
}

}  // namespace
}  // namespace diorama::test
