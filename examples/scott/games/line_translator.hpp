#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "game_file.hpp"

namespace scott {

using Json = nlohmann::ordered_json;

inline constexpr int kLamp = 9;
inline constexpr int kDarkFlag = 15;
inline constexpr int kLightOutFlag = 16;

/// The tests that are not the opposites of others, but for one that the counter equals a value.
enum TestCode : std::uint8_t {
  kIsCarried = 1,
  kIsHere = 2,
  kIsPresent = 3,
  kPlayerIsIn = 4,
  kFlagIsSet = 8,
  kCarriesSomething = 10,
  kIsInPlay = 13,
  kCounterAtMost = 15,
  kIsUnmoved = 17,
};

[[nodiscard]] bool ends_the_game(const Line& line);

/// Turns a game's tests and ops into Diorama's conditions and effects, and notes the rooms and the
/// variables that they use.
class LineTranslator {
 public:
  /// It borrows both. With no `wins`, storing all the treasures wins.
  LineTranslator(const GameFile& game, const std::set<int>& wins);

  [[nodiscard]] Json conditions(const Line& line);
  /// With those of the lines that it continues into.
  [[nodiscard]] Json effects(std::size_t number);

  [[nodiscard]] Json condition(Test test);
  [[nodiscard]] Json hands_are_full() const;
  [[nodiscard]] bool can_be_full() const noexcept;
  [[nodiscard]] Json set_flag(int number, bool to);
  [[nodiscard]] std::string room(int number);
  [[nodiscard]] std::string place(int number);
  [[nodiscard]] static std::string item(int number);
  [[nodiscard]] static Json move(int number, const Json& to);

  /// The story's variables with their first values, and all the rooms that it needs.
  Json state = Json::object();
  std::set<int> rooms;

 private:
  /// A line's next op and its next argument.
  struct Progress {
    std::size_t line = 0;
    std::size_t op = 0;
    std::size_t argument = 0;
    /// Its verb is not 0, or it continues a line whose verb is not.
    bool has_noun = false;
  };

  [[nodiscard]] Json effects_from(Progress at);
  [[nodiscard]] Json try_to_carry(Progress at);
  void translate(int op, Progress& at, Json& all);
  void add_speech(int op, const Progress& at, Json& all);
  [[nodiscard]] int argument(Progress& at) const;
  [[nodiscard]] bool has_item(int number) const noexcept;
  [[nodiscard]] std::string variable(std::string name, Json first);
  [[nodiscard]] std::string flag(int number);
  [[nodiscard]] std::string counter();
  [[nodiscard]] Json swap_room_with(std::string name);

  const GameFile& game_;
  const std::set<int>& wins_;
};

}  // namespace scott
