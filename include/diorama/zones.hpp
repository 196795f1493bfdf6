#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "diorama/world.hpp"

// Entities that move between worlds. A parcel is bytes, so any carrier will do: it may deliver one
// late, out of order or twice.

namespace diorama {

/// The newest parcel format that this library reads, and the one that it writes.
inline constexpr int kParcelFormat = 2;

struct Address {
  std::string_view zone{};
  /// The ref of the prototype whose one instance there will hold it, or empty.
  std::string_view room{};
};

/// The address of a room whose ref is `zone:kind:name`, such as an exit's. It borrows `room`.
[[nodiscard]] constexpr Address address_of(std::string_view room) noexcept {
  return {room.substr(0, room.find(':')), room};
}

/// What is written on a parcel.
struct ParcelLabel {
  std::string from;
  std::string to;
  std::string room;
  /// Of the entity that holds all the others.
  std::string uuid;
  /// The sender's run, and the parcel's place among those that it sent to that zone, from 1.
  std::int64_t run = 0;
  std::int64_t number = 0;
};

/// Fails with `bad_save` for a parcel that is damaged or too new, as every call that takes one
/// does.
[[nodiscard]] Result<ParcelLabel> read_parcel_label(std::string_view parcel,
                                                    const Limits& limits = {});

/// A world's name among others, and the numbering of what it sends. It is not part of the world,
/// so that no undo or load can make it use a number twice. It belongs to the world's writer.
///
/// Which parcels a world has dealt with is its state. For each other zone it remembers the last 16
/// runs, and up to 1,024 gaps in each; a parcel from before that fails with `limit`.
///
/// One world cannot take back what another has done. So each call that takes a world is `busy`
/// inside a transaction, and clears the undo history if it changes anything.
class Zone {
 public:
  /// `run` tells this object's parcels from those of earlier ones of the same name, and must be
  /// greater than theirs. Zero takes it from the time of day.
  [[nodiscard]] static Result<Zone> make(std::string_view name, std::int64_t run = 0);

  Zone(Zone&&) noexcept = default;
  Zone& operator=(Zone&&) noexcept = default;
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;
  ~Zone() = default;

  [[nodiscard]] std::string_view name() const noexcept { return name_; }

  /// Takes `entity` and all that it holds out of the world, as `remove` does, and gives their
  /// parcel. Those without a UUID get one.
  [[nodiscard]] Result<std::string> send(WorldModel& world, Entity entity, const Address& to);

  /// As above, but hands the parcel to `accept`. If that throws as `guarded` allows, nothing is
  /// sent.
  [[nodiscard]] Result<> send(WorldModel& world, Entity entity, const Address& to,
                              const std::function<void(std::string& parcel)>& accept);

  /// Adopts a parcel's entities, and gives the outermost; or none, changing nothing, if this world
  /// has already adopted or refused that parcel. It goes into `parent`, else into the parcel's
  /// room, else nowhere. Fails with `conflict` if a UUID, a key or a single instance is taken.
  [[nodiscard]] Result<Entity> receive(WorldModel& world, std::string_view parcel,
                                       Entity parent = {}) const;

  /// Makes sure that this world will never adopt the parcel. Gives true if that is new, and so it
  /// is safe to put back; false if it was already adopted or refused.
  [[nodiscard]] Result<bool> refuse(WorldModel& world, std::string_view parcel) const;

  /// Returns a parcel that was refused or never delivered to where it was sent from, with its IDs
  /// and the references to and from it. If its parent has gone, it is nowhere. Gives the outermost
  /// entity, whose handle is new; or none, changing nothing, if it has already been put back.
  [[nodiscard]] Result<Entity> put_back(WorldModel& world, std::string_view parcel) const;

 private:
  Zone(std::string_view name, std::int64_t run) : name_(name), run_(run) {}

  std::string name_;
  std::int64_t run_;
  /// How many parcels have gone to each zone.
  std::map<std::string, std::int64_t, std::less<>> sent_;
};

/// A queue of parcels, first in and first out. Any threads may use it at once.
class Inbox {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Inbox>> make();
  Inbox(const Inbox&) = delete;
  Inbox& operator=(const Inbox&) = delete;
  ~Inbox();

  /// Copies the parcel. Fails with `busy` once the inbox is closed.
  [[nodiscard]] Result<> post(std::string_view parcel);
  /// The oldest parcel, or nothing if none comes within `wait` or the inbox is closed and empty.
  [[nodiscard]] std::optional<std::string> take(std::chrono::milliseconds wait = {}) noexcept;
  /// As above, but hands the parcel to `accept`, and gives whether there was one. If `accept`
  /// throws as `guarded` allows, the parcel stays. The inbox is locked meanwhile.
  [[nodiscard]] Result<bool> take(std::chrono::milliseconds wait,
                                  const std::function<void(std::string& parcel)>& accept);
  /// Refuses further parcels and wakes all who wait. Those inside can still be taken.
  void close() noexcept;
  [[nodiscard]] std::size_t size() const noexcept;

 private:
  struct Queue;
  Inbox();

  std::unique_ptr<Queue> queue_;
};

}  // namespace diorama
