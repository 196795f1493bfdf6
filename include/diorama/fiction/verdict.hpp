#pragma once

#include <cstddef>
#include <string_view>

#include "diorama/value.hpp"

namespace diorama {

/// The answer to "may she?": yes, or a reason code and the entities involved. It holds no prose.
class Verdict {
 public:
  static constexpr std::size_t kLongestReason = 31;

  /// Yes.
  Verdict() noexcept = default;
  /// No, for one of `reasons` or a code of the host's own, of 1 to `kLongestReason` bytes. Those
  /// of up to 14 never allocate.
  explicit Verdict(std::string_view reason, Entity subject = {}, Entity other = {})
      : reason_(reason), subject_(subject), other_(other) {}

  [[nodiscard]] bool allowed() const noexcept { return reason_.is_null(); }
  [[nodiscard]] bool refused() const noexcept { return !allowed(); }
  /// Empty if it is allowed. Followed by a NUL.
  [[nodiscard]] std::string_view reason() const noexcept { return reason_.as_string(); }
  /// What the reason is true of: the case that is shut, the key that is wrong.
  [[nodiscard]] Entity subject() const noexcept { return subject_; }
  [[nodiscard]] Entity other() const noexcept { return other_; }

  friend bool operator==(const Verdict&, const Verdict&) = default;

 private:
  Value reason_;
  Entity subject_;
  Entity other_;
};

/// The pack's reason codes. Each is true of the verdict's subject; a comment names its `other`.
namespace reasons {

// Sight and reach
inline constexpr std::string_view not_here = "not_here";
inline constexpr std::string_view dark = "dark";  ///< it would be seen if there were light
inline constexpr std::string_view concealed = "concealed";
inline constexpr std::string_view shut = "shut";  ///< what it stands in the way of, if anything
inline constexpr std::string_view distant = "distant";  ///< a scope rule shows it, out of reach
inline constexpr std::string_view nothing_there = "nothing_there";  ///< under it, or behind it

// Moving things
inline constexpr std::string_view self = "self";  ///< it is the actor
inline constexpr std::string_view animate = "animate";
inline constexpr std::string_view part = "part";  ///< its whole
inline constexpr std::string_view scenery = "scenery";
inline constexpr std::string_view fixed = "fixed";
inline constexpr std::string_view possessed = "possessed";  ///< the actor who has it
inline constexpr std::string_view already_held = "already_held";
inline constexpr std::string_view not_held = "not_held";
inline constexpr std::string_view worn = "worn";
inline constexpr std::string_view loop = "loop";  ///< the destination, which is it or is inside it
inline constexpr std::string_view full = "full";  ///< the thing that does not fit
inline constexpr std::string_view too_heavy = "too_heavy";  ///< the holder whose limit it passes
inline constexpr std::string_view too_big = "too_big";      ///< the holder whose limit it passes
inline constexpr std::string_view nowhere = "nowhere";      ///< nothing is around it

// It lacks the trait
inline constexpr std::string_view not_container = "not_container";
inline constexpr std::string_view not_supporter = "not_supporter";
inline constexpr std::string_view not_actor = "not_actor";
inline constexpr std::string_view not_openable = "not_openable";
inline constexpr std::string_view not_lockable = "not_lockable";
inline constexpr std::string_view not_switchable = "not_switchable";
inline constexpr std::string_view not_wearable = "not_wearable";
inline constexpr std::string_view not_edible = "not_edible";
inline constexpr std::string_view not_enterable = "not_enterable";
inline constexpr std::string_view not_rollable = "not_rollable";

// It is in the wrong state
inline constexpr std::string_view locked = "locked";
inline constexpr std::string_view not_locked = "not_locked";
inline constexpr std::string_view already_locked = "already_locked";
inline constexpr std::string_view already_open = "already_open";
inline constexpr std::string_view already_closed = "already_closed";
inline constexpr std::string_view still_open = "still_open";
inline constexpr std::string_view wrong_key = "wrong_key";  ///< the lock
inline constexpr std::string_view already_on = "already_on";
inline constexpr std::string_view already_off = "already_off";
inline constexpr std::string_view already_worn = "already_worn";
inline constexpr std::string_view not_worn = "not_worn";

// Getting about
inline constexpr std::string_view occupied = "occupied";  ///< the actor or thing in it or on it
inline constexpr std::string_view not_inside = "not_inside";
inline constexpr std::string_view no_exit = "no_exit";
inline constexpr std::string_view blocked = "blocked";
inline constexpr std::string_view too_steep = "too_steep";  ///< it cannot be rolled up or down
inline constexpr std::string_view other_zone = "other_zone";

// It is not to be done at all. The subject is the actor.
inline constexpr std::string_view ended = "ended";
inline constexpr std::string_view verb_off = "verb_off";

}  // namespace reasons

}  // namespace diorama
