#include "diorama/value.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <new>

#include "short_text.hpp"
#include "value_access.hpp"

namespace diorama {
namespace {

using RefCount = std::atomic<std::uint64_t>;

constexpr bool has_memo(Value::Kind kind, std::size_t count) noexcept {
  constexpr std::size_t kLongText = 64;
  return kind == Value::Kind::string ? count >= kLongText : kind != ValueAccess::kPin;
}

// The count lies just before the items, and any memo just before the count.
RefCount* count_of(const void* items) noexcept {
  return static_cast<RefCount*>(const_cast<void*>(items)) - 1;
}

const Member* lower_bound(std::span<const Member> members, std::string_view key) noexcept {
  return std::partition_point(members.data(), members.data() + members.size(),
                              [&](const Member& member) { return member.name() < key; });
}

// Most keys differ in their first byte, which spares the call that compares the rest.
bool in_order(const Member& a, const Member& b) noexcept {
  const std::string_view first = a.name();
  const std::string_view second = b.name();
  const auto lead = [](std::string_view key) { return static_cast<unsigned char>(*key.data()); };
  return lead(first) != lead(second) ? lead(first) < lead(second) : first < second;
}

// The library's stable sort allocates, which a record of a few fields does not repay.
void sort_stably(std::span<Member> members) {
  constexpr std::size_t kFew = 16;
  if (members.size() > kFew) return (void)std::ranges::stable_sort(members, in_order);
  for (std::size_t next = 1; next < members.size(); ++next) {
    for (std::size_t at = next; at > 0 && in_order(members[at], members[at - 1]); --at) {
      members[at].key.swap(members[at - 1].key);
      members[at].value.swap(members[at - 1].value);
    }
  }
}

}  // namespace

template <class Item>
Item* ValueAccess::allocate(Value& value, Value::Kind kind, std::size_t count) {
  if (count >= std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
  const std::size_t terminator = kind == Value::Kind::string ? 1 : 0;
  const std::size_t memo_size = has_memo(kind, count) ? sizeof(Memo) : 0;
  void* block = ::operator new(memo_size + sizeof(RefCount) + count * sizeof(Item) + terminator);
  if (memo_size != 0) block = new (block) Memo + 1;
  void* items = new (block) RefCount(1) + 1;
  const auto size = static_cast<std::uint32_t>(count);
  std::memcpy(value.bytes_.data(), &items, sizeof items);
  std::memcpy(&value.bytes_[Value::kSizeOffset], &size, sizeof size);
  value.bytes_.back() = static_cast<char>(static_cast<unsigned>(kind) | Value::kCounted);
  return static_cast<Item*>(items);
}

ValueAccess::Memo* ValueAccess::memo(const Value& value) noexcept {
  if (!value.counted() || !has_memo(value.kind(), value.size())) return nullptr;
  return reinterpret_cast<Memo*>(count_of(value.payload<char>())) - 1;
}

Value ValueAccess::pin(std::shared_ptr<const void> object) {
  Value value;
  std::construct_at(allocate<std::shared_ptr<const void>>(value, kPin, 1), std::move(object));
  return value;
}

Value::Value(std::string_view text) {
  if (text.size() <= kLongestInline) {
    const auto [low, high] = core::padded_words(text);
    core::store_little_endian(bytes_.data(), low);
    core::store_little_endian(&bytes_[kSize / 2],
                              high | std::uint64_t{kInline | text.size()} << 56U);
    return;
  }
  char* chars = ValueAccess::allocate<char>(*this, Kind::string, text.size());
  *std::copy(text.begin(), text.end(), chars) = '\0';
}

Value Value::list(std::vector<Value> items) {
  if (items.empty()) return {Kind::list, std::uint64_t{0}};
  Value list;
  std::uninitialized_move(items.begin(), items.end(),
                          ValueAccess::allocate<Value>(list, Kind::list, items.size()));
  return list;
}

Value Value::map(std::vector<Member> members) {
  if (members.empty()) return map();
  const auto out_of_order = [](const Member& a, const Member& b) { return !in_order(a, b); };
  if (std::adjacent_find(members.begin(), members.end(), out_of_order) != members.end()) {
    sort_stably(members);
    // Backwards, so that of two equal keys the later stays.
    const auto same_key = [](const Member& a, const Member& b) { return a.name() == b.name(); };
    members.erase(members.begin(), std::unique(members.rbegin(), members.rend(), same_key).base());
  }
  Value map;
  std::uninitialized_move(members.begin(), members.end(),
                          ValueAccess::allocate<Member>(map, Kind::map, members.size()));
  return map;
}

const Value* Value::find(std::string_view key) const noexcept {
  const auto all = members();
  // For the usual small map, comparing lengths first beats a binary search.
  constexpr std::size_t kFew = 8;
  if (all.size() <= kFew) {
    for (const Member& member : all) {
      if (member.name() == key) return &member.value;
    }
    return nullptr;
  }
  const Member* at = lower_bound(all, key);
  return at != all.data() + all.size() && at->name() == key ? &at->value : nullptr;
}

const Value& Value::operator[](std::string_view key) const noexcept {
  static constinit const Value null;
  const Value* member = find(key);
  return member != nullptr ? *member : null;
}

Value Value::with(std::string_view key, Value value) const {
  const auto old = members();
  const Member* end = old.data() + old.size();
  const Member* at = lower_bound(old, key);
  const bool replaces = at != end && at->name() == key;
  Member added{replaces ? at->key : Value(key), std::move(value)};
  Value map;
  auto* next = ValueAccess::allocate<Member>(map, Kind::map, old.size() + (replaces ? 0 : 1));
  next = std::uninitialized_copy(old.data(), at, next);
  std::construct_at(next, std::move(added));
  std::uninitialized_copy(replaces ? at + 1 : at, end, next + 1);
  return map;
}

Value Value::without(std::string_view key) const {
  std::vector<Member> kept;
  kept.reserve(members().size());
  for (const Member& member : members()) {
    if (member.name() != key) kept.push_back(member);
  }
  return map(std::move(kept));
}

Value Value::appended(Value item) const {
  const auto old = items();
  Value list;
  auto* next = ValueAccess::allocate<Value>(list, Kind::list, old.size() + 1);
  std::construct_at(std::uninitialized_copy(old.begin(), old.end(), next), std::move(item));
  return list;
}

std::size_t ValueAccess::owners(const Value& value) noexcept {
  if (!value.counted()) return 0;
  return static_cast<std::size_t>(count_of(value.payload<char>())->load(std::memory_order_relaxed));
}

void Value::retain() const noexcept {
  count_of(payload<char>())->fetch_add(1, std::memory_order_relaxed);
}

[[gnu::noinline]] void Value::release() noexcept {
  RefCount* count = count_of(payload<char>());
  // A sole owner needs no locked instruction.
  if (count->load(std::memory_order_acquire) != 1 &&
      count->fetch_sub(1, std::memory_order_acq_rel) != 1) {
    return;
  }
  std::destroy(items().begin(), items().end());
  std::destroy(members().begin(), members().end());
  if (kind() == ValueAccess::kPin) std::destroy_at(payload<std::shared_ptr<const void>>());
  void* memo = ValueAccess::memo(*this);
  ::operator delete(memo != nullptr ? memo : count);
}

bool Value::same_contents(const Value& other) const noexcept {
  switch (kind()) {
    case Kind::string:
      return as_string() == other.as_string();
    case Kind::list:
      return std::ranges::equal(items(), other.items());
    case Kind::map:
      return std::ranges::equal(members(), other.members());
    default:
      return ValueAccess::pinned<void>(*this) == ValueAccess::pinned<void>(other);
  }
}

}  // namespace diorama
