#pragma once

#include <cstdint>

#include "digest.hpp"
#include "hash_table.hpp"

namespace diorama::core {

/// An index from well-mixed keys to sets of members, which are never zero. Adding or taking out
/// a member costs constant time however many share its key; their order means nothing.
///
/// `insert` and `erase` change nothing if they throw, and never allocate when they take back
/// earlier calls in reverse order: each owns all that its reverse will write.
class Postings {
 public:
  /// `member` must not be under `key` yet.
  void insert(std::uint64_t key, std::uint32_t member);
  /// `member` must be under `key`.
  void erase(std::uint64_t key, std::uint32_t member);

  [[nodiscard]] bool contains(std::uint64_t key, std::uint32_t member) const noexcept;
  [[nodiscard]] std::uint32_t count(std::uint64_t key) const noexcept { return head(key).count; }
  /// Zero unless the key has exactly one.
  [[nodiscard]] std::uint32_t sole_member(std::uint64_t key) const noexcept {
    const Head found = head(key);
    return found.count == 1 ? found.first : 0;
  }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }

  /// Calls `visit` with each member under `key` until it returns true; gives that member, or 0.
  template <class Visit>
  std::uint32_t find(std::uint64_t key, Visit&& visit) const {
    const Head start = head(key);
    std::uint32_t member = start.first;
    for (std::uint32_t left = start.count; left > 0; --left) {
      if (visit(member)) return member;
      if (left > 1) member = links_[link_place(key, member)].next;
    }
    return 0;
  }
  template <class Visit>
  void for_each(std::uint64_t key, Visit&& visit) const {
    find(key, [&](std::uint32_t member) {
      visit(member);
      return false;
    });
  }

 private:
  struct Head {
    std::uint64_t key = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] std::uint64_t hash() const noexcept { return key; }
    [[nodiscard]] bool used() const noexcept { return count != 0; }
  };
  /// The members of a key that has several form a ring. A sole member has no link.
  /// It is packed to 20 bytes, as every instance of a prototype has one for its name and each tag.
#pragma pack(push, 4)
  struct Link {
    std::uint64_t key = 0;
    std::uint32_t member = 0;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;

    [[nodiscard]] std::uint64_t hash() const noexcept { return mix(key + member); }
    [[nodiscard]] bool used() const noexcept { return member != 0; }
  };
#pragma pack(pop)

  [[nodiscard]] std::uint32_t head_place(std::uint64_t key) const noexcept {
    return heads_.locate(key, [&](const Head& head) { return head.key == key; });
  }
  [[nodiscard]] Head head(std::uint64_t key) const noexcept {
    const Head* found = heads_.find(key, [&](const Head& head) { return head.key == key; });
    return found != nullptr ? *found : Head{};
  }
  [[nodiscard]] std::uint32_t link_place(std::uint64_t key, std::uint32_t member) const noexcept {
    return links_.locate(Link{key, member}.hash(), [&](const Link& link) {
      return link.key == key && link.member == member;
    });
  }
  Link& own_link(std::uint64_t key, std::uint32_t member) {
    return links_.own(link_place(key, member));
  }
  void add_link(const Head& head, std::uint32_t member);
  std::uint32_t remove_link(const Head& head, std::uint32_t member);

  HashTable<Head> heads_;
  HashTable<Link> links_;
  std::size_t size_ = 0;
};

}  // namespace diorama::core
