#include "line_translator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "story_names.hpp"

namespace scott {
namespace {

const std::map<int, int> kOpposites{{6, kIsCarried},  {5, kIsHere},         {12, kIsPresent},
                                    {7, kPlayerIsIn}, {9, kFlagIsSet},      {11, kCarriesSomething},
                                    {14, kIsInPlay},  {16, kCounterAtMost}, {18, kIsUnmoved}};

enum Op : std::uint8_t {
  kLastEarlyMessage = 51,
  kCarry = 52,
  kBringHere = 53,
  kGoTo = 54,
  kDestroy = 55,
  kDarken = 56,
  kLighten = 57,
  kSetFlag = 58,
  kAlsoDestroy = 59,
  kClearFlag = 60,
  kDie = 61,
  kPut = 62,
  kEnd = 63,
  kScore = 65,
  kSetFlagZero = 67,
  kClearFlagZero = 68,
  kRefill = 69,
  kSwapItems = 72,
  kContinue = 73,
  kCarryRegardless = 74,
  kPutWith = 75,
  kCountDown = 77,
  kShowCounter = 78,
  kSetCounter = 79,
  kSwapSavedRoom = 80,
  kSwapCounter = 81,
  kAdd = 82,
  kSubtract = 83,
  kShowNoun = 84,
  kShowNounLine = 85,
  kSwapStoredRoom = 87,
  kPicture = 89,
  kFirstLateMessage = 102,
};
constexpr int kLateMessageShift = 50;

Json negated(const Json& condition) {
  return condition.contains("not") ? condition["not"] : Json{{"not", condition}};
}

Json lies_in(const std::string& item, const std::string& holder) {
  return {{"entity", item}, {"directly_in", holder}};
}

Json carried_count() { return {{"directly_in", kPlayer}}; }

Json ending(bool won) {
  return {{"end", won ? "won" : "lost"}, {"as", won ? kVictory : "the end"}};
}

void append(Json& list, const Json& more) { list.insert(list.end(), more.begin(), more.end()); }

}  // namespace

bool ends_the_game(const Line& line) { return std::ranges::count(line.ops, kEnd) > 0; }

LineTranslator::LineTranslator(const GameFile& game, const std::set<int>& wins)
    : game_(game), wins_(wins) {
  state[kLightTime] = game.light_time;
}

// Names

std::string LineTranslator::room(int number) {
  rooms.insert(number);
  return fmt::format("{}{}", kRoomPrefix, number);
}

std::string LineTranslator::place(int number) {
  return number == kCarried ? std::string(kPlayer) : room(number);
}

std::string LineTranslator::item(int number) { return fmt::format("{}{}", kItemPrefix, number); }

bool LineTranslator::has_item(int number) const noexcept {
  return static_cast<std::size_t>(number) < game_.items.size();
}

std::string LineTranslator::variable(std::string name, Json first) {
  state[name] = std::move(first);
  return name;
}

std::string LineTranslator::flag(int number) {
  return variable(fmt::format("{}{}", kFlagPrefix, number), false);
}

std::string LineTranslator::counter() { return variable(std::string(kCounter), 0); }

// Conditions

Json LineTranslator::conditions(const Line& line) {
  Json all = Json::array();
  for (const Test test : line.tests) all.push_back(condition(test));
  return all;
}

Json LineTranslator::condition(Test test) {
  const int value = test.value;
  if (const auto opposite = kOpposites.find(test.code); opposite != kOpposites.end())
    return negated(condition({opposite->second, value}));
  const bool is_of_item =
      test.code <= kIsPresent || test.code == kIsInPlay || test.code == kIsUnmoved;
  if (is_of_item && !has_item(value)) return {{"any", Json::array()}};
  switch (test.code) {
    case kIsCarried:
      return lies_in(item(value), place(kCarried));
    case kIsHere:
      return lies_in(item(value), "$room");
    case kIsPresent:
      return {{"entity", item(value)}, {"in", "$room"}};
    case kPlayerIsIn:
      return lies_in(std::string(kPlayer), room(value));
    case kFlagIsSet:
      return {{"variable", flag(value)}, {"equals", true}};
    case kCarriesSomething:
      return {{"count", carried_count()}, {"above", 0}};
    case kIsInPlay:
      return negated(lies_in(item(value), room(kOutOfPlay)));
    case kCounterAtMost:
      return {{"variable", counter()}, {"at_most", value}};
    case kIsUnmoved:
      return lies_in(item(value), place(game_.items[static_cast<std::size_t>(value)].place));
    default:
      return {{"variable", counter()}, {"equals", value}};
  }
}

bool LineTranslator::can_be_full() const noexcept {
  return game_.carry_limit >= 0 &&
         static_cast<std::size_t>(game_.carry_limit) <= game_.items.size();
}

// Once something has forced its way past the limit, there is none.
Json LineTranslator::hands_are_full() const {
  return {{"count", carried_count()}, {"equals", game_.carry_limit}};
}

// Effects

Json LineTranslator::set_flag(int number, bool to) {
  return {{"set", to}, {"variable", flag(number)}};
}

Json LineTranslator::move(int number, const Json& to) {
  return {{"move", item(number)}, {"to", to}};
}

Json LineTranslator::swap_room_with(std::string name) {
  const Json stored{{"variable", variable(std::move(name), {{"$entity", room(0)}})}};
  return {{"swap", Json::array({{{"holder_of", kPlayer}}, stored})}};
}

int LineTranslator::argument(Progress& at) const {
  const std::vector<int>& arguments = game_.lines[at.line].arguments;
  return at.argument < arguments.size() ? arguments[at.argument++] : 0;
}

Json LineTranslator::effects(std::size_t number) {
  const std::vector<Line>& lines = game_.lines;
  const bool has_noun = lines[number].verb != 0;
  Json all = effects_from({.line = number, .has_noun = has_noun});
  if (std::ranges::count(lines[number].ops, kContinue) == 0) return all;
  while (++number < lines.size() && lines[number].verb == 0 && lines[number].noun == 0) {
    const Json then = effects_from({.line = number, .has_noun = has_noun});
    if (lines[number].tests.empty()) {
      append(all, then);
    } else {
      all.push_back({{"if", conditions(lines[number])}, {"then", then}});
    }
  }
  return all;
}

Json LineTranslator::effects_from(Progress at) {
  Json all = Json::array();
  for (const auto& ops = game_.lines[at.line].ops; at.op < ops.size();) {
    const int op = ops.at(at.op++);
    if (op == kCarry && can_be_full()) {
      append(all, try_to_carry(at));
      break;
    }
    translate(op, at, all);
  }
  return all;
}

// If it is refused, its argument goes to the next op, and so the rest of the line may differ.
Json LineTranslator::try_to_carry(Progress at) {
  const Json if_full = effects_from(at);
  Json carry = Json::array();
  translate(kCarry, at, carry);
  const Json rest = effects_from(at);
  if (rest == if_full) {
    Json all = Json::array({{{"if", Json::array({negated(hands_are_full())})}, {"then", carry}}});
    append(all, rest);
    return all;
  }
  append(carry, rest);
  return Json::array(
      {{{"if", Json::array({hands_are_full()})}, {"then", if_full}, {"else", carry}}});
}

void LineTranslator::translate(int op, Progress& at, Json& all) {
  const auto move_item = [&](int number, const Json& to) {
    if (has_item(number)) all.push_back(move(number, to));
  };
  const auto go_to = [&](int number) { all.push_back({{"move", kPlayer}, {"to", room(number)}}); };
  switch (op) {
    case kCarry:
    case kCarryRegardless:
      return move_item(argument(at), kPlayer);
    case kBringHere:
      return move_item(argument(at), "$room");
    case kDestroy:
    case kAlsoDestroy:
      return move_item(argument(at), room(kOutOfPlay));
    case kPut: {
      const int moved = argument(at);
      return move_item(moved, place(as_place(argument(at))));
    }
    case kPutWith:
    case kSwapItems: {
      const int first = argument(at);
      const int second = argument(at);
      if (!has_item(first) || !has_item(second)) return;
      const Json beside{{"holder_of", item(second)}};
      if (op == kPutWith) return move_item(first, beside);
      return all.push_back({{"swap", Json::array({{{"holder_of", item(first)}}, beside})}});
    }
    case kGoTo:
      return go_to(argument(at));
    case kDie:
      all.push_back(set_flag(kDarkFlag, false));
      return go_to(static_cast<int>(game_.rooms.size()) - 1);
    case kSwapSavedRoom:
      return all.push_back(swap_room_with(std::string(kSavedRoom)));
    case kSwapStoredRoom:
      return all.push_back(swap_room_with(fmt::format("{}{}", kStoredRoomPrefix, argument(at))));
    case kDarken:
    case kLighten:
      return all.push_back(set_flag(kDarkFlag, op == kDarken));
    case kSetFlag:
    case kClearFlag:
      return all.push_back(set_flag(argument(at), op == kSetFlag));
    case kSetFlagZero:
    case kClearFlagZero:
      return all.push_back(set_flag(0, op == kSetFlagZero));
    case kRefill:
      all.push_back({{"set", game_.light_time}, {"variable", kLightTime}});
      all.push_back(set_flag(kLightOutFlag, false));
      return move_item(kLamp, kPlayer);
    case kSetCounter:
      return all.push_back({{"set", argument(at)}, {"variable", counter()}});
    case kAdd:
      return all.push_back({{"add", argument(at)}, {"variable", counter()}});
    case kCountDown:
    case kSubtract:
      return all.push_back(
          {{"subtract", op == kSubtract ? argument(at) : 1}, {"variable", counter()}, {"min", -1}});
    case kSwapCounter: {
      const std::string stored =
          variable(fmt::format("{}{}", kStoredCounterPrefix, argument(at)), 0);
      return all.push_back(
          {{"swap", Json::array({{{"variable", counter()}}, {{"variable", stored}}})}});
    }
    case kEnd:
      return all.push_back(ending(wins_.contains(static_cast<int>(at.line))));
    case kScore: {
      const Json stored{{"directly_in", place(game_.treasure_room)}, {"tagged", "treasure"}};
      return all.push_back({{"if", Json::array({{{"count", stored}, {"equals", game_.treasures}}})},
                            {"then", Json::array({ending(wins_.empty())})}});
    }
    case kPicture:
      return (void)argument(at);
    default:
      return add_speech(op, at, all);
  }
}

void LineTranslator::add_speech(int op, const Progress& at, Json& all) {
  const auto show = [&](const Json& value) {
    all.push_back({{"say", "{1}"}, {"with", Json::array({value})}});
  };
  if (op == kShowCounter) return show({{"variable", counter()}});
  if ((op == kShowNoun || op == kShowNounLine) && at.has_noun) return show("$word");
  if (op == 0 || (op > kLastEarlyMessage && op < kFirstLateMessage)) return;
  const auto number =
      static_cast<std::size_t>(op < kFirstLateMessage ? op : op - kLateMessageShift);
  if (number >= game_.messages.size() || game_.messages[number].empty()) return;
  // The format has this in place of a double quote.
  std::string message = game_.messages[number];
  std::ranges::replace(message, '`', '"');
  all.push_back({{"say", message}});
}

}  // namespace scott
