#include "diorama/change.hpp"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

void narrow_to(const Change& whole, std::string_view step, const Value& from, const Value& to,
               std::vector<Change>& changes) {
  Change part = whole;
  const std::string outer(whole.path.as_string());
  part.path = whole.path.is_null() ? path_step(step) : outer + '/' + path_step(step);
  part.from = from;
  part.to = to;
  append_narrowed(part, changes);
}

// In a narrowed change null means "no such entry", so one that really is null cannot be narrowed.
bool narrow_map(const Change& change, std::vector<Change>& changes) {
  const auto null_alone = [](const Value& map, const Value& other) {
    return std::ranges::any_of(map.members(), [&](const Member& member) {
      return member.value.is_null() && other.find(member.name()) == nullptr;
    });
  };
  if (null_alone(change.from, change.to) || null_alone(change.to, change.from)) return false;
  for (const Member& member : change.from.members()) {
    narrow_to(change, member.name(), member.value, change.to[member.name()], changes);
  }
  for (const Member& member : change.to.members()) {
    if (change.from.find(member.name()) != nullptr) continue;
    narrow_to(change, member.name(), {}, member.value, changes);
  }
  return true;
}

// One item replaced, appended or taken out.
bool narrow_list(const Change& change, std::vector<Change>& changes) {
  const auto from = change.from.items();
  const auto to = change.to.items();
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
  const bool appended = at == from.size() && to.size() == at + 1;
  const bool erased = from.size() == to.size() + 1;
  if (!appended && !erased && from.size() != to.size()) return false;
  if (!appended && !std::ranges::equal(from.subspan(at + 1), to.subspan(erased ? at : at + 1))) {
    return false;
  }
  if ((!appended && from[at].is_null()) || (!erased && to[at].is_null())) return false;
  narrow_to(change, std::to_string(at), appended ? Value() : from[at], erased ? Value() : to[at],
            changes);
  return true;
}

}  // namespace

std::string_view to_string(Change::Kind kind) noexcept {
  constexpr std::array<std::string_view, 12> kNames{
      "created",   "removed",  "moved",  "attached", "detached", "set",
      "prototype", "variable", "player", "random",   "lasting",  "definitions"};
  const auto index = static_cast<std::size_t>(kind);
  return index < kNames.size() ? kNames[index] : "unknown";
}

std::string path_step(std::string_view key) {
  std::string step;
  for (const char c : key) {
    if (c == '~' || c == '/') {
      step += c == '~' ? "~0" : "~1";
    } else {
      step += c;
    }
  }
  return step;
}

void append_narrowed(const Change& change, std::vector<Change>& changes) {
  if (change.from == change.to) return;
  const auto both = [&](Value::Kind kind) {
    return change.from.kind() == kind && change.to.kind() == kind;
  };
  if (both(Value::Kind::map) && narrow_map(change, changes)) return;
  if (both(Value::Kind::list) && narrow_list(change, changes)) return;
  changes.push_back(change);
}

}  // namespace diorama
