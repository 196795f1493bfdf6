#include "converter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diorama/error.hpp"
#include "diorama/fiction/rules.hpp"
#include "diorama/open.hpp"
#include "diorama/text.hpp"
#include "line_translator.hpp"
#include "story_names.hpp"
#include "vocabulary.hpp"

namespace scott {
namespace {

constexpr int kAlways = 100;

std::string name_from(std::string_view text, std::string_view fallback) {
  std::string name(text);
  std::erase(name, '*');
  name = diorama::trim(name);
  std::ranges::replace(name, '\n', ' ');
  std::ranges::replace(name, '`', '"');
  return name.empty() ? std::string(fallback) : name;
}

// One entry of each list or object to a line.
std::string laid_out(const Json& source) {
  std::string text;
  for (const auto& section : source.items()) {
    text += fmt::format("{}\n  {}: ", text.empty() ? "{" : ",", Json(section.key()).dump());
    const Json& value = section.value();
    if (!value.is_structured() || value.empty()) {
      text += value.dump();
      continue;
    }
    char before = value.is_array() ? '[' : '{';
    for (const auto& entry : value.items()) {
      text += fmt::format("{}\n    {}{}", std::exchange(before, ','),
                          value.is_array() ? "" : Json(entry.key()).dump() + ": ",
                          entry.value().dump());
    }
    text += value.is_array() ? "\n  ]" : "\n  }";
  }
  return text + "\n}\n";
}

class Converter {
 public:
  Converter(const GameFile& game, const std::set<int>& wins)
      : game_(game), words_(game), lines_(game, wins) {}

  Json source(std::string_view title) {
    add_commands();
    add_carrying(kGet);
    add_carrying(kDrop);
    add_light();
    add_occurrences();
    add_falls();
    const Json entities = rooms();
    return {{"diorama", 1},
            {"title", title},
            {"ids", "wide"},
            {"player", kPlayer},
            {"goal", Json::array({{{"ending", kVictory}}})},
            {"state", lines_.state},
            {"verbs", verbs()},
            {"rules", rules_},
            {"entities", entities},
            {"metadata", {{kCommands, spellings()}}}};
  }

 private:
  // A command that stands for all the nouns of which a verb's lines say nothing.
  [[nodiscard]] std::optional<std::string> spell_with_any_noun(int verb) const {
    // Without a noun, GO only waits.
    if (auto bare = words_.spell({verb, kNoNoun}); bare && verb != kGo) return bare;
    for (const int noun : words_.nouns()) {
      const auto is_named = [&](const Line& line) {
        return line.verb == verb && line.noun == noun;
      };
      if (verb == kGo && is_direction(noun)) continue;
      if (std::ranges::any_of(game_.lines, is_named) || !items_called(noun).empty()) continue;
      if (auto typed = words_.spell({verb, noun})) return typed;
    }
    return std::nullopt;
  }

  // GO by itself; or else a command for which there is no rule.
  [[nodiscard]] std::optional<std::string> spell_a_wait() const {
    if (auto typed = words_.spell({kGo, kNoNoun})) return typed;
    std::set<int> nouns = words_.nouns();
    nouns.insert(kNoNoun);
    for (const int verb : words_.verbs()) {
      for (const int noun : nouns) {
        const auto fits = [&](const Line& line) {
          return line.verb == verb && (line.noun == 0 || line.noun == noun);
        };
        if ((verb == kGo && is_direction(noun)) || named_.contains({verb, noun}) ||
            std::ranges::any_of(game_.lines, fits))
          continue;
        if (auto typed = words_.spell({verb, noun})) return typed;
      }
    }
    return std::nullopt;
  }

  // The nouns with which a line can be reached. Noun 0 is any.
  [[nodiscard]] std::vector<int> nouns_of(int verb, int stated) const {
    std::vector<int> nouns;
    for (const int noun : stated != 0 ? std::set{stated} : words_.nouns()) {
      if (!(verb == kGo && is_direction(noun)) && words_.spell({verb, noun})) nouns.push_back(noun);
    }
    return nouns;
  }

  // The first line that fits runs, and so does the first instead rule.
  void add_command(std::string id, Command command, Json conditions, Json effects) {
    if (!words_.verbs().contains(command.verb)) return;
    Json rule{{"id", std::move(id)}, {"instead", words_.verb_name(command.verb)}};
    if (command.noun != 0 || !spell_with_any_noun(command.verb)) {
      Json topics = Json::array();
      for (const int noun : nouns_of(command.verb, command.noun)) {
        topics.push_back(words_.topic(noun));
        if (named_.insert({command.verb, noun}).second) add_word(command.verb, noun);
      }
      if (topics.empty()) return;
      rule["word"] = topics.size() == 1 ? topics.front() : topics;
    }
    add_rule(std::move(rule), std::move(conditions), std::move(effects));
  }

  void add_word(int verb, int noun) {
    const std::string topic = words_.topic(noun);
    std::string word = topic;
    for (const std::string& stem : words_.noun_stems(noun)) {
      if (stem != topic) word += '|' + stem;
    }
    verb_words_[verb].push_back(word);
  }

  void add_rule(Json rule, Json conditions, Json effects) {
    if (!conditions.empty()) rule["if"] = std::move(conditions);
    rule["then"] = std::move(effects);
    rules_.push_back(std::move(rule));
  }

  void add_commands() {
    for (std::size_t i = 0; i < game_.lines.size(); ++i) {
      const Line& line = game_.lines[i];
      if (line.verb == 0) continue;
      add_command(fmt::format("{}{}", kLinePrefix, i), {line.verb, line.noun},
                  lines_.conditions(line), lines_.effects(i));
    }
  }

  [[nodiscard]] std::vector<int> items_called(int noun) const {
    std::vector<int> items;
    for (std::size_t i = 0; i < game_.items.size(); ++i) {
      const std::string& word = game_.items[i].word;
      if (!word.empty() && words_.same(word, game_.nouns[static_cast<std::size_t>(noun)]))
        items.push_back(static_cast<int>(i));
    }
    return items;
  }

  // The interpreter's own GET and DROP, which come after all the game's lines.
  void add_carrying(int verb) {
    const bool gets = verb == kGet;
    for (const int noun : words_.nouns()) {
      for (const int item : items_called(noun)) {
        Json conditions = Json::array({lines_.condition({gets ? kIsHere : kIsCarried, item})});
        if (gets && lines_.can_be_full()) conditions.push_back({{"not", lines_.hands_are_full()}});
        add_command(fmt::format("{}-{}-{}", gets ? "get" : "drop", words_.topic(noun), item),
                    {verb, noun}, std::move(conditions),
                    Json::array({lines_.move(item, gets ? Json(kPlayer) : Json("$room")),
                                 {{"say", "OK."}}}));
      }
    }
  }

  void add_light() {
    if (game_.items.size() <= kLamp || game_.light_time == -1) return;
    const Json runs_out{{"if", Json::array({{{"variable", kLightTime}, {"below", 1}}})},
                        {"then", Json::array({lines_.set_flag(kLightOutFlag, true)})}};
    add_rule({{"id", "light"}, {"each_turn", true}},
             Json::array({lines_.condition({kIsInPlay, kLamp}),
                          {{"not", {{"variable", kLightTime}, {"equals", -1}}}}}),
             Json::array({{{"subtract", 1}, {"variable", kLightTime}}, runs_out}));
  }

  // A line of verb 0 has a percentage as its noun.
  void add_occurrences() {
    for (std::size_t i = 0; i < game_.lines.size(); ++i) {
      const Line& line = game_.lines[i];
      if (line.verb != 0 || line.noun == 0) continue;
      Json conditions = lines_.conditions(line);
      if (line.noun < kAlways) conditions.push_back({{"chance", line.noun}});
      add_rule(
          {{"id", fmt::format("{}{}", kLinePrefix, i)}, {"each_turn", true}, {"at_start", true}},
          std::move(conditions), lines_.effects(i));
    }
  }

  void add_falls() {
    if (!lines_.state.contains(fmt::format("{}{}", kFlagPrefix, kDarkFlag))) return;
    for (const std::string_view way : kDirections) {
      const Json no_exit{{"entity", "$room"},
                         {"trait", "room"},
                         {"field", fmt::format("exits/{}/to", way)},
                         {"equals", nullptr}};
      add_rule({{"id", fmt::format("fall-{}", way)}, {"instead", "go"}, {"word", way}},
               Json::array({lines_.condition({kFlagIsSet, kDarkFlag}),
                            {{"not", lines_.condition({kIsPresent, kLamp})}},
                            no_exit}),
               Json::array({{{"say", "You fall in the dark, and break your neck."}},
                            {{"end", "lost"}, {"as", "a fall"}}}));
    }
  }

  // Any command with a known verb takes a turn.
  [[nodiscard]] Json verbs() const {
    Json all = Json::object();
    const diorama::Value known = diorama::must(describe_rules(diorama::must(diorama::new_world())));
    for (const diorama::Value& verb : known["verbs"].items()) all[verb["name"].as_string()] = false;
    const auto add_phrases = [&](Json& stated, int verb) {
      for (const std::string& stem : words_.verb_stems(verb))
        stated["phrases"].push_back(stem + " $word");
    };
    all["go"] = {{"time", "always"}};
    add_phrases(all["go"], kGo);
    for (const int verb : words_.verbs()) {
      Json stated{{"topic", true}, {"time", "always"}, {"refuse", "no_effect"}};
      add_phrases(stated, verb);
      if (verb_words_.contains(verb)) stated["words"] = verb_words_.at(verb);
      all[words_.verb_name(verb)] = std::move(stated);
    }
    return all;
  }

  [[nodiscard]] Json spellings() const {
    Json all = Json::object();
    const auto add = [&](const std::string& move, const std::optional<std::string>& typed) {
      if (typed) all[move] = *typed;
    };
    add("wait", spell_a_wait());
    for (std::size_t i = 0; i < kDirections.size(); ++i)
      add(fmt::format("go {}", kDirections.at(i)), words_.spell({kGo, static_cast<int>(i) + 1}));
    for (const int verb : words_.verbs()) add(words_.verb_name(verb), spell_with_any_noun(verb));
    for (const Command command : named_)
      add(words_.verb_name(command.verb) + ' ' + words_.topic(command.noun), words_.spell(command));
    return all;
  }

  // What is out of play is in room 0, where the player can come too.
  Json rooms() {
    std::map<std::string, Json> contents;
    Json player{{"key", kPlayer},
                {"name", "yourself"},
                {"type", "actor"},
                {"traits", {{"actor", Json::object()}}}};
    for (std::size_t i = 0; i < game_.items.size(); ++i) {
      const Item& item = game_.items[i];
      const std::string key = lines_.item(static_cast<int>(i));
      Json entity{{"key", key}, {"name", name_from(item.text, key)}, {"type", "item"}};
      if (item.is_treasure) entity["tags"] = Json::array({"treasure"});
      (item.place == kCarried ? player["contents"] : contents[lines_.room(item.place)])
          .push_back(entity);
    }
    contents[lines_.room(game_.start_room)].push_back(player);
    std::map<int, Json> exits;
    for (std::size_t i = 0; i < game_.rooms.size(); ++i) {
      (void)lines_.room(static_cast<int>(i));
      for (std::size_t way = 0; way < kDirections.size(); ++way) {
        const int to = game_.rooms[i].exits.at(way);
        if (to != 0) exits[static_cast<int>(i)][kDirections.at(way)] = {{"to", lines_.room(to)}};
      }
    }
    Json all = Json::array();
    for (const int number : std::set(lines_.rooms)) {
      const std::string key = lines_.room(number);
      const auto index = static_cast<std::size_t>(number);
      Json room{{"key", key},
                {"name", name_from(index < game_.rooms.size() ? game_.rooms[index].text : "", key)},
                {"type", "room"}};
      if (number == 0) room["tags"] = Json::array({"no-warn:unreachable"});
      room["traits"]["room"] =
          exits.contains(number) ? Json{{"exits", exits[number]}} : Json::object();
      if (contents.contains(key)) room["contents"] = contents[key];
      all.push_back(std::move(room));
    }
    return all;
  }

  const GameFile& game_;
  Vocabulary words_;
  LineTranslator lines_;
  Json rules_ = Json::array();
  /// The commands that rules name.
  std::set<Command> named_;
  /// Their nouns with their synonyms, by verb.
  std::map<int, Json> verb_words_;
};

}  // namespace

std::string convert(const GameFile& game, std::string_view title, const std::set<int>& wins) {
  for (const int line : wins) {
    if (static_cast<std::size_t>(line) < game.lines.size() &&
        ends_the_game(game.lines[static_cast<std::size_t>(line)]))
      continue;
    throw diorama::Error(diorama::ErrorCode::invalid_value,
                         fmt::format("the game has no line {} that ends it", line));
  }
  return laid_out(Converter(game, wins).source(title));
}

}  // namespace scott
