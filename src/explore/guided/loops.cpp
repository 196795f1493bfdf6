#include "loops.hpp"

#include <algorithm>

#include "digest.hpp"

namespace diorama::explorer {
namespace {

std::uint64_t digest_of_things(const Tracker& tracker) {
  std::uint64_t digest = 0;
  for (PartId id = 0; id < tracker.parts().size(); ++id) {
    const StatePart& part = tracker.parts()[id];
    if (!part.is_restless && !part.is_number && part.now != part.first)
      digest += chain(id, part.now);
  }
  return digest;
}

}  // namespace

std::optional<Route> without_loops(Tracker& tracker, const Route& route) {
  tracker.go_back_to(0);
  Route kept;
  // Of the state before each step that is kept, and after the last.
  std::vector<std::uint64_t> digests{digest_of_things(tracker)};
  for (std::size_t at = 1; at <= route.size(); ++at) {
    const Code room = tracker.whereabouts();
    tracker.go_to(std::span(route).first(at));
    kept.push_back(route[at - 1]);
    digests.push_back(digest_of_things(tracker));
    if (tracker.whereabouts() == room) continue;
    const auto same = std::find(digests.rbegin() + 1, digests.rend(), digests.back());
    if (same == digests.rend()) continue;
    digests.erase(same.base(), digests.end());
    kept.resize(digests.size() - 1);
  }
  if (kept.size() == route.size()) return std::nullopt;
  tracker.go_back_to(
      static_cast<std::size_t>(std::ranges::mismatch(kept, route).in1 - kept.begin()));
  while (tracker.length() < kept.size()) {
    if (tracker.try_to_play(kept[tracker.length()]) == nullptr || has_ended(tracker.world()))
      return std::nullopt;
  }
  return digest_of_things(tracker) == digests.back() ? std::optional(std::move(kept))
                                                     : std::nullopt;
}

}  // namespace diorama::explorer
