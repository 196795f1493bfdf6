#include "random_story.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <vector>

namespace diorama::test {
namespace {

// Texts are templates in which each `<NAME>` is a random choice. They are filled in from left to
// right, since the order of a call's arguments differs between compilers.
class StoryMaker {
 public:
  StoryMaker(std::uint64_t seed, const StoryShape& shape) : generator_(seed), shape_(shape) {}

  std::string make() {
    std::string text = R"({"diorama": 1, "story": "random", "player": "you",
"state": {"flag": false, "tally": 0, "spare": 1, "mark": null},
"traits": {"toy": {"fields": {"charge": {"type": "int", "min": 0, "max": 1}}}, "shiny": {}},
)";
    text += fill("\"goal\": [<goal>, <goal>],\n");
    text += verbs();
    text += prototypes();
    text += "\"rules\": [\n";
    text += rules();
    return text + "],\n\"entities\": [\n" + entities() + "]}\n";
  }

 private:
  using Choices = std::vector<std::string>;

  /// What the rule that is being made may use.
  struct Scope {
    bool action = false;
    bool chance = false;
    bool fail = false;
    bool self = false;
    bool each = false;
    int depth = 0;
  };

  int below(int limit) { return static_cast<int>(generator_() % static_cast<unsigned>(limit)); }

  static void offer(Choices& choices, bool wanted, const Choices& more) {
    if (wanted) choices.insert(choices.end(), more.begin(), more.end());
  }

  std::string one_of(const Choices& choices) {
    return fill(choices[static_cast<std::size_t>(below(static_cast<int>(choices.size())))]);
  }

  std::string fill(std::string_view text) {
    std::string filled;
    for (std::size_t open = text.find('<'); open != std::string_view::npos; open = text.find('<')) {
      const std::size_t close = text.find('>', open);
      filled += text.substr(0, open);
      const Scope outer = scope_;
      filled += choose(text.substr(open + 1, close - open - 1));
      scope_ = outer;
      text.remove_prefix(close + 1);
    }
    return filled += text;
  }

  std::string choose(std::string_view what) {
    if (what == "room") return fmt::format(R"("room{}")", below(shape_.rooms));
    if (what == "toy") return toy(below(shape_.toys));
    if (what == "bit") return std::to_string(below(2));
    if (what == "few") return std::to_string(1 + below(3));
    if (what == "bool") return one_of({"true", "false"});
    if (what == "way") return one_of({R"("north")", R"("s")", R"("up")"});
    if (what == "topic") return one_of({R"("moon")", R"("Full Moon")", R"("tide")"});
    if (what == "timer") return one_of({R"("fuse")", R"("bell")"});
    if (what == "actor") return shape_.furnished && below(2) == 0 ? R"("cat")" : R"("$player")";
    if (what == "goal") return goal();
    if (what == "any") return entity();
    if (what == "place") return place();
    if (what == "selection") return selection();
    ++scope_.depth;
    if (what == "if") return condition();
    if (what == "each") scope_.each = true;
    std::string effects = effect();
    if (below(2) == 0) effects += ", " + effect();
    return "[" + effects + "]";
  }

  // Half have a key. The others go by their names, one of which the spawned things share.
  static std::string toy(int number) {
    return number == 1 ? R"("spark")" : fmt::format(R"("toy{}")", number);
  }

  std::string entity() {
    Choices all{"<toy>", "<toy>", "<actor>", R"("$actor")", R"({"variable": "mark"})"};
    offer(all, shape_.furnished, {R"("box")", R"("hat")", R"({"holder_of": <toy>})"});
    offer(all, scope_.action, {R"("$thing")", R"("$thing")", R"("$other")"});
    offer(all, scope_.self, {R"("$self")", R"("$self")"});
    offer(all, scope_.each, Choices(4, R"("$each")"));
    return one_of(all);
  }

  std::string place() {
    Choices all{"<room>", "<room>", R"("$room")", "<actor>", R"({"room_of": <toy>})"};
    offer(all, shape_.furnished, {R"("box")"});
    return one_of(all);
  }

  std::string selection() {
    return one_of({R"({"has": "toy"})", R"({"in": <place>, "has": "toy"})",
                   R"({"directly_in": <place>, "has": "toy"})",
                   R"({"tagged": "seen", "has": "toy"})"});
  }

  std::string goal() {
    return one_of({R"({"entity": <toy>, "in": <room>})", R"({"entity": <toy>, "in": "you"})",
                   R"({"variable": "flag", "equals": true})",
                   R"({"variable": "tally", "at_least": 2})",
                   R"({"any": [{"score": true, "above": 0}, {"entity": <toy>, "nowhere": true}]})",
                   R"({"not": {"entity": "you", "in": "room0"}})"});
  }

  std::string condition() {
    Choices all{R"({"entity": <any>, "in": <room>})",
                R"({"entity": <toy>, "directly_in": <place>})",
                R"({"entity": <any>, "with": <any>})",
                R"({"entity": <any>, "is": <any>})",
                R"({"entity": <any>, "nowhere": <bool>})",
                R"({"entity": <any>, "lit": <bool>})",
                R"({"entity": <any>, "seen_by": <actor>})",
                R"({"entity": <any>, "reached_by": <actor>})",
                R"({"entity": <any>, "has": "shiny"})",
                R"({"entity": <any>, "tagged": "seen"})",
                R"({"entity": <any>, "trait": "toy", "field": "charge", "equals": <bit>})",
                R"({"variable": "flag", "equals": <bool>})",
                R"({"variable": "tally", "below": <few>})",
                R"({"variable": "tally", "at_most": {"variable": "spare"}})",
                R"({"score": true, "at_least": <few>})",
                R"({"count": <selection>, "above": <bit>})"};
    offer(all, shape_.furnished, {R"({"entity": "hat", "worn": <bool>})"});
    offer(all, !shape_.finite, {R"({"variable": "clock:ticks", "above": 9})"});
    offer(all, shape_.timers, {R"({"running": <timer>})"});
    offer(all, scope_.action, {R"({"verb": ["take", "poke"]})"});
    offer(all, scope_.chance && shape_.chance, Choices(5, R"({"chance": 50})"));
    offer(all, scope_.depth < 3,
          {R"({"not": <if>})", R"({"not": <if>})", R"({"any": [<if>, <if>]})",
           R"({"any": [<if>, <if>]})", R"({"all": [<if>, <if>]})"});
    return one_of(all);
  }

  // Unchecked, what is spawned for each toy would double in number.
  static std::string spawning(std::string_view prototype) {
    return R"({"if": [{"count": {"has": "toy"}, "below": 20}], "then": [{"spawn": ")" +
           std::string(prototype) + R"(", "to": <place>}]})";
  }

  std::string effect() {
    Choices all{R"({"set": <bool>, "variable": "flag"})",
                R"({"add": 1, "variable": "tally", "max": 2})",
                R"({"subtract": 1, "variable": "tally", "min": 0})",
                R"({"swap": [{"variable": "tally"}, {"variable": "spare"}]})",
                R"({"swap": [{"holder_of": <toy>}, {"holder_of": <toy>}]})",
                R"({"set": {"$entity": <toy>}, "variable": "mark"})",
                R"({"add": 1, "entity": <toy>, "trait": "toy", "field": "charge"})",
                R"({"move": <toy>, "to": <place>})",
                R"({"move": <toy>, "to": null})",
                R"({"move": <actor>, "to": <room>})",
                R"({"attach": "shiny", "entity": <any>})",
                R"({"detach": "shiny", "entity": <any>})",
                R"({"tag": "seen", "entity": <any>})",
                R"({"untag": "seen", "entity": <any>})",
                R"({"remove": <toy>})",
                R"({"connect": <way>, "room": <room>, "to": <room>, "one_way": true})",
                R"({"disconnect": <way>, "room": <room>})",
                R"({"block": <way>, "room": <room>, "message": "No."})",
                R"({"unblock": <way>, "room": <room>})",
                R"({"award": "prize<bit>", "points": 2})",
                R"({"say": "{1} and {2}.", "with": [<any>, {"variable": "tally"}]})",
                R"({"if": [<if>, <if>], "then": [{"end": "lost", "as": "doom"}]})"};
    offer(all, shape_.furnished,
          {R"({"become": "cat"})", R"({"become": "you"})",
           R"({"award": "find", "points": 1, "per": <any>})"});
    offer(all, !shape_.finite,
          {spawning("spark"), spawning("ember"), R"({"add": 3, "variable": "spare"})"});
    offer(all, shape_.timers,
          {R"({"start_timer": <timer>, "after": <few>})", R"({"start_timer": <timer>, "every": 2})",
           R"({"start_timer": <timer>, "after": 2, "owner": <toy>})",
           R"({"cancel_timer": <timer>})"});
    offer(all, scope_.each, {R"({"move": "$each", "to": <place>})", R"({"remove": "$each"})"});
    offer(all, scope_.fail, {R"({"fail": "slipped"})", R"({"fail": "slipped"})"});
    offer(all, scope_.depth < 3,
          {R"({"if": [<if>], "then": <then>, "else": <then>})", R"({"if": [<if>], "then": <then>})",
           R"({"for_each": <selection>, "then": <each>})"});
    // An action that only time sets off cannot set itself off.
    offer(all, !scope_.action || shape_.faulty,
          {R"({"perform": "go", "actor": <actor>, "word": <way>, "else": [{"say": "Thud."}]})",
           R"({"perform": "take", "actor": <actor>, "thing": <toy>})",
           R"({"perform": "poke", "thing": <any>})"});
    offer(all, shape_.faulty,
          {R"({"move": <any>, "to": <any>})", R"({"remove": <any>})",
           R"({"set": 1, "entity": <any>, "trait": "toy", "field": "charge"})"});
    return one_of(all);
  }

  std::string verbs() {
    scope_ = {.action = true, .chance = true, .fail = true};
    const auto need = [&] { return one_of({"seen", "reached", "held", "anywhere"}); };
    const auto time = [&] { return one_of({"if_allowed", "if_allowed", "always", "never"}); };
    std::string text = R"("verbs": {"poke": {"thing": ")" + need();
    text += R"(", "time": ")" + time();
    text += one_of({R"("},)", R"(", "then": <then>},)", R"(", "refuse": "no", "say": "No."},)"});
    text += R"( "ask": {"topic": true, "words": ["sun"], "refuse": "mute"},)";
    text += R"( "dial": {"words": ["left", "right"], "say": "{1}.", "with": ["$word"]},)";
    text += R"( "tie": {"refuse": "loose", "thing": ")" + need();
    text += R"(", "other": ")" + need();
    text +=
        one_of({R"("}, "eat": false)", R"("}, "give": false)", R"("}, "go": {"time": "always"})"});
    return text + "},\n";
  }

  std::string prototypes() {
    if (shape_.finite) return {};
    scope_ = {.action = true, .chance = true, .self = true};
    std::string text = fill(R"("prototypes": {"spark": {"name": "spark", "traits": {"toy": {}},
  "rules": [{"id": "held", "after": ["take", "poke"], "once": <bool>, "then": <then>},)");
    scope_.action = false;
    text +=
        fill(R"( {"id": "fade", "each_turn": true, "if": [<if>], "then": [{"remove": "$self"}]}]},
  "ember": {"extends": "spark", "name": "ember", "rules": [)");
    if (shape_.timers) text += fill(R"({"id": "pop", "timer": "fuse", "then": <then>})");
    return text + "]}},\n";
  }

  std::string action_trigger() {
    Choices all{R"("take")",
                R"("take", "thing": <toy>)",
                R"(["take", "drop"], "trait": "shiny")",
                R"("drop", "room": <room>)",
                R"("go", "word": <way>)",
                R"("go", "room": <room>)",
                R"("go", "word": "xyzzy")",
                R"("poke")",
                R"("poke", "thing": [<toy>, <toy>])",
                R"("ask", "word": <topic>)",
                R"(["ask", "drop"], "word": <topic>)",
                R"("dial", "word": "left")",
                R"("tie", "thing": <toy>, "other": <toy>)",
                R"(true, "thing": <toy>, "actor": <actor>)"};
    offer(all, shape_.furnished, {R"("put_in", "other": "box")", R"(["open", "eat", "wear"])"});
    return one_of(all);
  }

  std::string rule() {
    const int kind = below(10);
    const bool decides = kind < 4;
    scope_ = {.action = kind<7, .chance = !decides, .fail = kind> 0 && decides};
    std::string text = kind == 0  ? R"("before": )"
                       : decides  ? R"("instead": )"
                       : kind < 7 ? R"("after": )"
                       : kind < 9 ? R"("each_turn": true)"
                                  : R"("at_start": true, "each_turn": )" + fill("<bool>");
    if (scope_.action) text += action_trigger();
    const bool has_condition = kind == 0 || !scope_.action || below(2) == 0;
    if (has_condition) text += fill(R"(, "if": [<if>])");
    if (scope_.fail && below(3) == 0) text += R"(, "at_sight": true)";
    if (kind == 0 || (decides && below(6) == 0))
      return text + fill(R"(, "refuse": "barred", "say": "Not {1}.", "with": [<any>])");
    scope_.chance = true;
    if (below(4) == 0) text += R"(, "once": true)";
    text += fill(R"(, "then": <then>)");
    if (has_condition && !decides && below(4) == 0) text += fill(R"(, "else": <then>)");
    return text;
  }

  std::string rules() {
    Choices all;
    for (int i = 0; i < shape_.rules; ++i)
      all.push_back(fmt::format(R"({{"id": "rule{}", {}}})", i, rule()));
    scope_ = {.chance = true, .self = true};
    if (shape_.timers) {
      all.push_back(fill(R"({"id": "fuse", "timer": "fuse", "then": <then>})"));
      all.push_back(fill(R"({"id": "bell", "timer": "bell", "if": [<if>], "then": <then>})"));
    }
    return fmt::format("{}", fmt::join(all, ",\n"));
  }

  [[nodiscard]] std::string entities() const {
    Choices rooms;
    for (int room = 0; room < shape_.rooms; ++room) {
      Choices exits;
      Choices contents;
      offer(exits, room > 0, {fmt::format(R"("south": {{"to": "room{}"}})", room - 1)});
      offer(exits, room + 1 < shape_.rooms,
            {fmt::format(R"("north": {{"to": "room{}"}})", room + 1)});
      offer(contents, room == 0, {R"({"key": "you", "name": "you", "traits": {"actor": {}}})"});
      offer(contents, room == 0 && shape_.furnished,
            {R"({"name": "cat", "traits": {"actor": {}}})",
             R"({"name": "box", "traits": {"container": {"transparent": true}, "openable": {}}})",
             R"({"name": "hat", "traits": {"wearable": {}, "edible": {}}})",
             R"({"name": "lamp", "traits": {"light": {}, "switchable": {}}})"});
      for (int number = room; number < shape_.toys; number += shape_.rooms) {
        contents.push_back(fmt::format(R"({{"{}": {}, "traits": {{"toy": {{}}}}}})",
                                       number % 2 == 0 ? "key" : "name", toy(number)));
      }
      rooms.push_back(fmt::format(
          R"({{"key": "room{}", "traits": {{"room": {{"dark": {}, "exits": {{{}}}}}}}, "contents": [{}]}})",
          room, shape_.furnished && room == 2, fmt::join(exits, ", "), fmt::join(contents, ", ")));
    }
    return fmt::format("{}", fmt::join(rooms, ",\n"));
  }

  std::mt19937_64 generator_;
  StoryShape shape_;
  Scope scope_;
};

}  // namespace

std::string random_story(std::uint64_t seed, const StoryShape& shape) {
  return StoryMaker(seed, shape).make();
}

}  // namespace diorama::test
