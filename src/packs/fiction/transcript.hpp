#pragma once

#include <utility>
#include <vector>

#include "diorama/fiction/turns.hpp"

namespace diorama::fiction {

/// Gathers the events of the turn that this thread is playing in one world.
class Transcript {
 public:
  /// Throws `busy` if that world has one.
  Transcript(const WorldModel& world, const Luck& luck);
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;
  ~Transcript();

  /// Null outside a turn.
  [[nodiscard]] static Transcript* of(const WorldModel& world) noexcept;

  /// While it lives, events are those of this rule. It takes a null transcript too.
  class Speaker {
   public:
    Speaker(Transcript* transcript, const Value& rule) noexcept;
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

   private:
    Transcript* transcript_;
    const Value* outer_;
  };

  /// While it lives, nothing is recorded: an action is only being asked about.
  class Mute {
   public:
    explicit Mute(const WorldModel& world, bool mutes = true) noexcept;
    Mute(const Mute&) = delete;
    Mute& operator=(const Mute&) = delete;
    ~Mute();

   private:
    Transcript* transcript_;
  };

  /// Moves on to a part of the turn, unless this is an action that a rule or a timer performs.
  void enter(Stage stage) noexcept {
    if (speaker_ == nullptr && stage_ != Stage::timer) stage_ = stage;
  }
  [[nodiscard]] bool is_muted() const noexcept { return mutes_ > 0; }

  void note_firing() { record(TurnEvent::Kind::rule, {}, {}); }
  void say(Value text, std::vector<Entity> entities) {
    record(TurnEvent::Kind::say, std::move(text), std::move(entities));
  }
  /// Whether a rule's next chance comes up: by the host's luck, or else by `draw`.
  template <class Draw>
  bool decide(const Value& rule, const Draw& draw) {
    Value name = next_chance(rule);
    const bool comes_up = luck_ ? luck_(name.as_string()) : draw();
    if (comes_up) record(TurnEvent::Kind::chance, std::move(name), {});
    return comes_up;
  }

  /// Where the next event will be, to put a rule's firing before what its check said.
  [[nodiscard]] std::size_t position() const noexcept;
  void note_firing_at(std::size_t position);

  [[nodiscard]] std::vector<TurnEvent> take();

 private:
  void record(TurnEvent::Kind kind, Value text, std::vector<Entity> entities);
  [[nodiscard]] Value next_chance(const Value& rule);

  const WorldModel& world_;
  const Luck& luck_;
  Transcript* outer_;
  /// Those past the world's tally have been rolled back.
  std::vector<TurnEvent> events_;
  /// How many chances each rule has taken.
  std::vector<std::pair<Value, std::size_t>> chances_;
  const Value* speaker_ = nullptr;
  Stage stage_ = Stage::at_start;
  int mutes_ = 0;
};

}  // namespace diorama::fiction
