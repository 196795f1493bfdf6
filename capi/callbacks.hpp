#pragma once

#include <cstdint>
#include <vector>

#include "errors.hpp"
#include "outputs.hpp"
#include "user_pointer.hpp"

// What the host's code may do while the library is calling it.

namespace diorama::capi {

enum class Access : std::uint8_t {
  read,
  write,   ///< also change it
  manage,  ///< also free, load, undo, or change its definitions
};

/// While it lives, C calls on this thread have at most `most` access to a world.
///
/// `call_back` makes one for the world that it hands over. If that is a fork, make another for the
/// world that the C caller passed, on the thread that the callback runs on.
class Restriction {
 public:
  Restriction(const WorldModel& world, Access most) noexcept
      : world_(&world), most_(most), depth_(world.transaction_depth()) {
    innermost_ = this;
  }
  /// Makes every world that exists so far read-only, for a callback that is handed none.
  Restriction() noexcept { innermost_ = this; }
  Restriction(const Restriction&) = delete;
  Restriction& operator=(const Restriction&) = delete;
  ~Restriction() { innermost_ = outer_; }

  /// Throws `busy` if a restriction forbids it.
  static void require(const WorldModel& world, Access wanted) {
    if (innermost_ != nullptr) [[unlikely]] {
      enforce(world, wanted);
    }
  }
  /// Throws `busy` if the innermost transaction was opened outside the running callback.
  static void require_own_transaction(const WorldModel& world);
  /// Throws `busy` if a running callback was handed `world`, or a fork in its place.
  static void require_unhanded(const WorldModel& world);
  /// Leaves a new world to the callback that made it, which must be able to free it.
  static void exempt(const WorldModel& made);

 private:
  [[nodiscard]] bool covers(const WorldModel& world) const noexcept;
  static void enforce(const WorldModel& world, Access wanted);

  static inline thread_local constinit const Restriction* innermost_ = nullptr;
  const Restriction* outer_ = innermost_;
  const WorldModel* world_ = nullptr;
  Access most_ = Access::read;
  std::size_t depth_ = 0;
  mutable std::vector<const WorldModel*> exempt_;
};

/// While it lives, no other C call on this thread may use a document, a zone, a store or a
/// reloader. A call that can run a callback makes one, since the object is then half way through.
class InUse {
 public:
  explicit InUse(const void* object) : object_(object) {
    require_idle(object);
    innermost_ = this;
  }
  InUse(const InUse&) = delete;
  InUse& operator=(const InUse&) = delete;
  ~InUse() { innermost_ = outer_; }

  /// Throws `busy` if it is in use.
  static void require_idle(const void* object);

 private:
  static inline thread_local constinit const InUse* innermost_ = nullptr;
  const InUse* outer_ = innermost_;
  const void* object_;
};

namespace detail {

template <class Call>
Result<> outcome_of(Call&& call) {
  if constexpr (std::is_void_v<std::invoke_result_t<Call>>) {
    return guarded(call);
  } else {
    const std::uint64_t failures_before = failure_count();
    return guarded([&] { rethrow_status(call(), failures_before); });
  }
}

}  // namespace detail

// Each runs a host's callback through `call`, which returns its `dio_status` or nothing.

/// `call(dio_world*)` may change the world. Run it inside a transaction, to take a failure back.
template <class Call>
Result<> call_back(WorldModel& world, Call&& call) {
  const std::size_t depth = world.transaction_depth();
  const diorama::detail::RollbackGuard unfinished(world);
  const Restriction restriction(world, Access::write);
  return detail::outcome_of([&] { return call(to_c(&world)); }).and_then([&] {
    return guarded([&] {
      if (world.transaction_depth() == depth) return;
      fail(ErrorCode::busy, "a callback left a transaction open");
    });
  });
}

/// `call(const dio_world*)` may only read it.
template <class Call>
Result<> call_back(const WorldModel& world, Call&& call) {
  const Restriction restriction(world, Access::read);
  return detail::outcome_of([&] { return call(to_c(&world)); });
}

/// `call()` may read any world, and change only those that it makes.
template <class Call>
Result<> call_back(Call&& call) {
  const Restriction restriction;
  return detail::outcome_of(call);
}

}  // namespace diorama::capi
