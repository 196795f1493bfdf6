#include "game_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "diorama/error.hpp"

namespace scott {
namespace {

constexpr int kCommandBase = 150;
constexpr int kTestBase = 20;
constexpr int kTestsInALine = 5;
/// The format's own numbers have 16 bits.
constexpr int kLargestCount = 32'767;

class Tokens {
 public:
  Tokens(std::string_view bytes, std::string_view name) : all_(bytes), rest_(bytes), name_(name) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  }

  int number() {
    skip_space();
    int value = 0;
    const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (problem != std::errc()) reject("a number");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return value;
  }

  int within(int least, int most) {
    const int value = number();
    if (value < least || value > most) reject(fmt::format("a number from {} to {}", least, most));
    return value;
  }

  /// The header gives the last index of each table.
  std::size_t count() { return static_cast<std::size_t>(within(0, kLargestCount)) + 1; }

  /// The file is Latin-1.
  std::string text() {
    skip_space();
    if (!rest_.starts_with('"')) reject("a text in quotes");
    std::string text;
    for (rest_.remove_prefix(1); !rest_.starts_with('"') || rest_.starts_with("\"\"");) {
      if (rest_.empty()) reject("a closing quote");
      const auto byte = static_cast<unsigned char>(rest_.front());
      if (byte >= 0x80) text += static_cast<char>(0xC0U | byte >> 6U);
      if (byte != '\r' && byte != 0) text += static_cast<char>(byte >= 0x80 ? byte & 0xBFU : byte);
      rest_.remove_prefix(byte == '"' ? 2 : 1);
    }
    rest_.remove_prefix(1);
    return text;
  }

 private:
  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  [[noreturn]] void reject(std::string_view wanted) const {
    const auto line = std::count(all_.data(), rest_.data(), '\n') + 1;
    throw diorama::Error(diorama::ErrorCode::bad_save,
                         fmt::format("{}:{}: a Scott Adams game has {} here{}", name_, line, wanted,
                                     rest_.empty() ? ", but the file ends" : ""));
  }

  std::string_view all_;
  std::string_view rest_;
  std::string_view name_;
};

Line read_line(Tokens& tokens) {
  const auto code = [&] { return tokens.within(0, 2 * kLargestCount + 1); };
  const int command = code();
  Line line{command / kCommandBase, command % kCommandBase};
  for (int i = 0; i < kTestsInALine; ++i) {
    const int both = code();
    const Test test{both % kTestBase, both / kTestBase};
    test.code == 0 ? line.arguments.push_back(test.value) : line.tests.push_back(test);
  }
  for (std::size_t i = 0; i < line.ops.size(); i += 2) {
    const int pair = code();
    line.ops.at(i) = pair / kCommandBase;
    line.ops.at(i + 1) = pair % kCommandBase;
  }
  return line;
}

Item read_item(Tokens& tokens) {
  const std::string text = tokens.text();
  const std::size_t slash = std::min(text.find('/'), text.size());
  const std::string tail = text.substr(std::min(slash + 1, text.size()));
  return {text.substr(0, slash), tail == "*" ? "" : tail.substr(0, tail.find('/')),
          as_place(tokens.number()), text.starts_with('*')};
}

}  // namespace

GameFile read_game(std::string_view bytes, std::string_view name) {
  Tokens tokens(bytes, name);
  GameFile game;
  tokens.number();
  const std::size_t items = tokens.count();
  const std::size_t lines = tokens.count();
  const std::size_t words = tokens.count();
  const std::size_t rooms = tokens.count();
  game.carry_limit = tokens.number();
  game.start_room = tokens.within(0, kLargestCount);
  game.treasures = tokens.number();
  game.word_length = tokens.within(0, kLargestCount);
  game.light_time = tokens.number();
  const std::size_t messages = tokens.count();
  game.treasure_room = tokens.number();
  while (game.lines.size() < lines) game.lines.push_back(read_line(tokens));
  while (game.verbs.size() < words) {
    game.verbs.push_back(tokens.text());
    game.nouns.push_back(tokens.text());
  }
  while (game.rooms.size() < rooms) {
    Room& room = game.rooms.emplace_back();
    for (int& exit : room.exits) exit = tokens.number();
    room.text = tokens.text();
  }
  while (game.messages.size() < messages) game.messages.push_back(tokens.text());
  while (game.items.size() < items) game.items.push_back(read_item(tokens));
  return game;
}

}  // namespace scott
