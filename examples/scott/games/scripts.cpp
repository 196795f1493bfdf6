#include "scripts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "converter.hpp"
#include "diorama/open.hpp"
#include "diorama/text.hpp"
#include "diorama/walkthrough.hpp"
#include "story_names.hpp"
#include "vocabulary.hpp"

namespace scott {
namespace {

using diorama::Action;
using diorama::Entity;
using diorama::must;
using diorama::Value;
using diorama::WorldModel;

constexpr std::string_view kStart = "(start)";
constexpr std::string_view kChanceMark = " !";
constexpr int kStoredValues = 16;

Action action_for(const Vocabulary& words, Command command, Entity player) {
  if (command.verb == kGo && command.noun == kNoNoun) return {};
  if (command.verb == kGo && is_direction(command.noun))
    return {.verb = "go",
            .actor = player,
            .word = kDirections.at(static_cast<std::size_t>(command.noun) - 1)};
  return {.verb = words.verb_name(command.verb),
          .actor = player,
          .word = command.noun == kNoNoun ? Value() : words.topic(command.noun)};
}

diorama::Luck luck_in(std::string_view chances) {
  std::string lines;
  std::istringstream marks{std::string(chances)};
  for (std::string mark; marks >> mark;)
    lines += fmt::format("{}{}\n", kLinePrefix, mark.substr(1));
  return diorama::luck_from(lines);
}

// The sum of 2 to the power of each. A refused op can set a flag far past the 32 that a game means.
std::string bit_mask(const WorldModel& story) {
  std::vector<bool> bits;
  for (const std::string_view name : must(story.variables())) {
    if (!name.starts_with(kFlagPrefix) || !story.variable(name).as_bool()) continue;
    const std::size_t flag = std::stoul(std::string(name.substr(kFlagPrefix.size())));
    bits.resize(std::max(bits.size(), flag + 1));
    bits[flag] = true;
  }
  std::string digits = "0";
  for (auto bit = bits.rbegin(); bit != bits.rend(); ++bit) {
    int carry = *bit ? 1 : 0;
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
      const int doubled = 2 * (*digit - '0') + carry;
      *digit = static_cast<char>('0' + doubled % 10);
      carry = doubled / 10;
    }
    if (carry > 0) digits.insert(0, "1");
  }
  return digits;
}

std::string state_of(const WorldModel& story, std::size_t item_count) {
  const auto place = [&](Entity holder) {
    if (holder == story.player()) return std::to_string(kCarried);
    return std::string(holder ? story.key(holder).substr(kRoomPrefix.size()) : "0");
  };
  std::vector<std::int64_t> counters;
  std::vector<std::string> rooms;
  std::vector<std::string> items;
  for (int i = 0; i < kStoredValues; ++i) {
    counters.push_back(story.variable(fmt::format("{}{}", kStoredCounterPrefix, i)).as_int());
    rooms.push_back(place(story.variable(fmt::format("{}{}", kStoredRoomPrefix, i)).as_entity()));
  }
  for (std::size_t i = 0; i < item_count; ++i)
    items.push_back(place(story.location(story.by_key(fmt::format("{}{}", kItemPrefix, i)))));
  return fmt::format(
      "room={} flags={} counter={} saved={} light={} counters={} rooms={} items={}",
      place(story.location(story.player())), bit_mask(story), story.variable(kCounter).as_int(),
      place(story.variable(kSavedRoom).as_entity()), story.variable(kLightTime).as_int(),
      fmt::join(counters, ","), fmt::join(rooms, ","), fmt::join(items, ","));
}

std::string_view command_for(const WorldModel& story, std::string_view move) {
  if (move == "start") return kStart;
  const Value& commands = story.story().metadata[kCommands];
  const Action action = move == "wait" ? Action{move} : must(parse_action(story, move));
  const std::string_view verb = action.verb.as_string();
  const Value* typed =
      commands.find(fmt::format("{} {}", verb, diorama::fold(action.word.as_string())));
  if (typed == nullptr) typed = commands.find(verb);
  if (typed != nullptr) return typed->as_string();
  throw diorama::Error(diorama::ErrorCode::not_found,
                       fmt::format("the game has no command for {}", move));
}

}  // namespace

std::vector<ScriptLine> read_script(const GameFile& game, const WorldModel& story,
                                    std::string_view script) {
  const Vocabulary words(game);
  std::vector<ScriptLine> lines;
  if (script.starts_with("\xEF\xBB\xBF")) script.remove_prefix(3);
  std::istringstream text{std::string(script)};
  for (std::string line; std::getline(text, line);) {
    const std::size_t chances = std::min(line.find(kChanceMark), line.size());
    const std::string_view typed = diorama::trim(std::string_view(line).substr(0, chances));
    if ((typed == kStart) != lines.empty()) {
      throw diorama::Error(diorama::ErrorCode::bad_request,
                           fmt::format("line {} of the script: {} comes first, and only there",
                                       lines.size() + 1, kStart));
    }
    ScriptLine& read = lines.emplace_back(ScriptLine{.luck = luck_in(line.substr(chances))});
    if (const std::optional<Command> command = words.parse(typed); command && typed != kStart)
      read.action = action_for(words, *command, story.player());
  }
  return lines;
}

std::string trace(const GameFile& game, std::string_view script) {
  WorldModel story = must(diorama::open_memory(convert(game, "", {})));
  std::string states;
  std::size_t number = 0;
  for (const ScriptLine& line : read_script(game, story, script)) {
    must(line.action ? play_turn(story, *line.action, line.luck) : begin_story(story, line.luck));
    states += fmt::format("{} {}\n", number++, state_of(story, game.items.size()));
    if (has_ended(story)) break;
  }
  return states;
}

std::string script_of(const WorldModel& story, std::string_view walkthrough,
                      std::string_view name) {
  if (story.story().metadata[kCommands].is_null())
    throw diorama::Error(diorama::ErrorCode::invalid_value, "that story is not from scott convert");
  std::string script;
  must(replay(story, walkthrough, name, {}, [&](std::string_view move, const diorama::Turn& turn) {
    script += command_for(story, move);
    for (const diorama::TurnEvent& event : turn.events) {
      if (event.kind != diorama::TurnEvent::Kind::chance) continue;
      script.append(kChanceMark).append(event.text.as_string().substr(kLinePrefix.size()));
    }
    script += '\n';
  }));
  return script;
}

}  // namespace scott
