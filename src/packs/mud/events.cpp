#include "facts.hpp"

namespace diorama::mud {
namespace {

constexpr std::string_view kListenerName = "mud:listener";

// Stops listeners that set each other off before they overflow the stack.
class ListenerCall {
 public:
  ListenerCall() {
    if (depth_ == kDeepest) {
      fail(ErrorCode::limit, "events have set each other off {} deep", kDeepest);
    }
    ++depth_;
  }
  ListenerCall(const ListenerCall&) = delete;
  ListenerCall& operator=(const ListenerCall&) = delete;
  ~ListenerCall() { --depth_; }

 private:
  static constexpr int kDeepest = 64;
  static inline thread_local constinit int depth_ = 0;
};

}  // namespace

Result<> set_listener(WorldModel& world, Listener listener) {
  return guarded([&] {
    must(world.set_rules(kListenerName,
                         listener ? std::make_shared<Listener>(std::move(listener)) : nullptr));
  });
}

void announce(WorldModel& world, const Event& event) {
  const auto listener = std::static_pointer_cast<const Listener>(world.rules(kListenerName));
  if (!listener) return;
  const ListenerCall call;
  must((*listener)(world, event));
}

}  // namespace diorama::mud
