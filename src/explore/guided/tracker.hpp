#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "diorama/loader.hpp"
#include "playground.hpp"

// The guided search knows a game only by what its moves change.

namespace diorama::explorer {

/// A part of the state that some move has changed: a place, a field, a trait or a variable.
using PartId = std::uint32_t;
/// That a part has some value, or some kind of value.
using FactId = std::uint32_t;
/// A digest of a value.
using Code = std::uint64_t;

/// Where the one who moves is.
inline constexpr PartId kWhereabouts = 0;

struct StatePart {
  /// None unless this is its place.
  Entity thing{};
  Code first = 0;
  Code now = 0;
  /// Some move has put it in the mover's hands.
  bool is_portable = false;
  /// It takes so many values, as a clock does, that a new one is no news.
  bool is_restless = false;
  /// The rules show that nothing comes of holding it.
  bool is_useless = false;
  bool is_number = false;
  std::uint32_t values = 0;
  /// The first few moves that have changed it.
  std::array<MoveId, 8> movers{};
  std::size_t mover_count = 0;
  /// For a number: how much more often it has risen than fallen.
  std::int64_t drift = 0;
};

/// What a step did, apart from restless parts.
struct Effect {
  enum class Kind : std::uint8_t { idle, walk, take, drop, other };

  Kind kind = Kind::idle;
  /// What was taken or dropped.
  PartId thing = 0;
  /// Something was put down, whatever else came of that.
  bool puts_down = false;
  /// Those that became true.
  std::vector<FactId> facts{};
};

/// Plays steps on a playground, and keeps track of the parts that they change.
class Tracker {
 public:
  /// Kinds of place, which are no entity's code.
  enum Place : Code { kNowhere = 0, kHeld, kAppeared, kDropped, kAtHand, kGone, kFirstEntity };

  /// How much it matters that a thing lies somewhere.
  enum class Wish : std::uint8_t { none, of_a_rule, of_the_goal };

  struct Fact {
    PartId part = 0;
    Code code = 0;
    Wish wish = Wish::none;
    /// It is worth following, but is no progress: a thing is stowed, a clock is wound back, or a
    /// variable remembers where the mover was.
    bool is_passing = false;
    /// A thing that was at hand has gone elsewhere, as food that is eaten does.
    bool is_spending = false;
    /// How many moves have brought it about, in turn, and the last of them.
    std::uint32_t causes = 0;
    MoveId cause = 0;
  };

  /// The playground must be at its start.
  explicit Tracker(Playground& playground);

  [[nodiscard]] Playground& playground() const noexcept { return playground_; }
  [[nodiscard]] WorldModel& world() const noexcept { return playground_.world(); }
  [[nodiscard]] Entity actor() const { return playground_.game().actor(world()); }
  [[nodiscard]] std::size_t length() const noexcept { return frames_.size(); }

  /// Good until the next step.
  const Effect& play(Step step);
  /// Null, and nothing changes, if the step is not possible here.
  const Effect* try_to_play(Step step);
  /// Writes what no move need be able to, as one step.
  template <class Edit>
  void edit(const Edit& write) {
    first_edit_ = std::min(first_edit_, length());
    playground_.begin_edit();
    frames_.push_back(changes_.size());
    write();
    note_writes(false);
  }
  /// The last step from `first` on that made such a fact true. `go_to` and `edit` make none.
  template <class Test>
  [[nodiscard]] std::optional<std::size_t> last_step_with(std::size_t first,
                                                          const Test& test) const {
    for (auto made = made_.rbegin(); made != made_.rend() && made->first >= first; ++made) {
      if (test(made->second)) return made->first;
    }
    return std::nullopt;
  }
  void go_back_to(std::size_t length);
  void go_to(std::span<const Step> route);

  [[nodiscard]] std::span<const StatePart> parts() const noexcept { return parts_; }
  [[nodiscard]] PartId place_of(Entity thing);
  [[nodiscard]] Code code_of(Entity entity);
  /// The room, or whatever else holds the mover, that a code of `kWhereabouts` stands for.
  [[nodiscard]] Entity holder_for(Code code) const noexcept;
  [[nodiscard]] Code whereabouts() const noexcept { return parts_[kWhereabouts].now; }
  /// The length of the route when the mover came to where it is.
  [[nodiscard]] std::size_t arrival() const noexcept;
  [[nodiscard]] std::size_t held_count() const noexcept;

  [[nodiscard]] std::span<const Fact> facts() const noexcept { return facts_; }
  [[nodiscard]] FactId fact(PartId part, Code code);
  /// Makes it a fact of its own that `thing` lies in `holder`, however it gets there.
  FactId want(Entity thing, Entity holder, Wish wish);
  void describe_thing(Entity thing, bool is_portable, bool is_useless);
  /// Goes up whenever what facts are worth has changed.
  [[nodiscard]] std::size_t revision() const noexcept { return revision_; }

 private:
  struct Change {
    PartId part;
    Code before;
  };
  struct PairHash {
    std::size_t operator()(const std::pair<std::uint64_t, std::uint64_t>& pair) const noexcept;
  };
  template <class Id>
  using Numbering = std::unordered_map<std::pair<std::uint64_t, std::uint64_t>, Id, PairHash>;

  [[nodiscard]] Code look_up(Entity entity);
  [[nodiscard]] PartId add_part(const Loader::Written& part);
  [[nodiscard]] Code code_of(const Value& value);
  [[nodiscard]] Code read(const WorldModel& in, const Loader::Written& part);
  [[nodiscard]] PartId part_for(const Loader::Written& part);
  void set(PartId part, Code code);
  void note_writes(bool is_a_move);
  void describe_step(Code was_at);
  [[nodiscard]] FactId fact_of_place(const Change& change, Code was_at, bool is_carrying);
  void count_value(FactId id);
  [[nodiscard]] FactId fact_of_value(PartId part, Code was_at);
  [[nodiscard]] bool is_rewound(const Change& change);

  Playground& playground_;
  const WorldModel start_;
  std::vector<StatePart> parts_;
  Numbering<PartId> part_ids_;
  std::vector<Fact> facts_;
  Numbering<FactId> fact_ids_;
  /// A thing that a rule makes has a new handle each time, but one ID.
  std::unordered_map<Entity, Code> codes_;
  std::unordered_map<std::string, Code> codes_by_id_;
  std::vector<Entity> entities_;
  /// Shortcuts past the tables above, by an entity's low bits and a variable's number.
  std::array<std::pair<Entity, Code>, 512> recent_codes_{};
  std::vector<std::pair<Value, PartId>> variables_;

  /// For each step, where its changes start.
  std::vector<std::size_t> frames_;
  /// Past this step, the state is one that play may never come to.
  std::size_t first_edit_ = SIZE_MAX;
  std::vector<Change> changes_;
  /// Steps, with the facts that they made true.
  std::vector<std::pair<std::size_t, FactId>> made_;
  std::vector<Loader::Written> written_;
  Effect effect_;
  std::size_t revision_ = 0;
};

}  // namespace diorama::explorer
