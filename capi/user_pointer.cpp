#include "user_pointer.hpp"

#include <mutex>
#include <unordered_map>

#include "glue.hpp"

namespace diorama::capi {
namespace {

struct Held {
  std::size_t count = 0;
  dio_release_fn release = nullptr;
};

struct HeldPointers {
  std::mutex mutex;
  std::unordered_map<void*, Held> by_address;
};

// Never destroyed, since a host may free its worlds after this file's statics have gone.
HeldPointers& held_pointers() {
  static auto* const all = new HeldPointers;
  return *all;
}

void let_go(void* user) noexcept {
  HeldPointers& all = held_pointers();
  std::unique_lock lock(all.mutex);
  const auto held = all.by_address.find(user);
  if (--held->second.count != 0) return;
  const dio_release_fn release = held->second.release;
  all.by_address.erase(held);
  lock.unlock();
  if (release != nullptr) release(user);
}

}  // namespace

UserPointer::UserPointer(void* user) {
  if (user == nullptr) return;
  {
    const std::scoped_lock lock(held_pointers().mutex);
    ++held_pointers().by_address[user].count;
  }
  // If this throws, it calls `let_go` itself.
  shared_.reset(user, let_go);
}

}  // namespace diorama::capi

using namespace diorama::capi;

dio_status dio_on_release(dio_release_fn release, void* user) {
  return attempt([&] {
    required(release, "release");
    HeldPointers& all = held_pointers();
    std::unique_lock lock(all.mutex);
    if (const auto held = all.by_address.find(user); held != all.by_address.end()) {
      held->second.release = release;
      return;
    }
    lock.unlock();
    release(user);
  });
}
