#include "postings.hpp"

namespace diorama::core {

void Postings::insert(std::uint64_t key, std::uint32_t member) {
  const std::uint32_t place = head_place(key);
  if (place == HashTable<Head>::kAbsent) {
    heads_.insert({key, member, 1});
  } else {
    Head& head = heads_.own(place);
    add_link(head, member);
    ++head.count;
  }
  ++size_;
}

void Postings::erase(std::uint64_t key, std::uint32_t member) {
  const std::uint32_t place = head_place(key);
  if (heads_[place].count == 1) {
    heads_.erase(place);
  } else {
    Head& head = heads_.own(place);
    // The ring now starts after the gap, so that putting the member back, at the ring's end,
    // touches the same two neighbours.
    head.first = remove_link(head, member);
    --head.count;
  }
  --size_;
}

bool Postings::contains(std::uint64_t key, std::uint32_t member) const noexcept {
  const Head start = head(key);
  if (start.count <= 1) return start.first == member;
  return link_place(key, member) != HashTable<Link>::kAbsent;
}

void Postings::add_link(const Head& head, std::uint32_t member) {
  if (head.count == 1) {
    links_.insert({head.key, head.first, member, member});
    try {
      links_.insert({head.key, member, head.first, head.first});
    } catch (...) {
      links_.erase(link_place(head.key, head.first));
      throw;
    }
    return;
  }
  const std::uint32_t last = own_link(head.key, head.first).previous;
  own_link(head.key, last);
  links_.insert({head.key, member, last, head.first});
  own_link(head.key, last).next = member;
  own_link(head.key, head.first).previous = member;
}

std::uint32_t Postings::remove_link(const Head& head, std::uint32_t member) {
  const std::uint32_t place = link_place(head.key, member);
  const Link gone = links_[place];
  if (head.count == 2) {
    links_.erase(place);
    try {
      links_.erase(link_place(head.key, gone.next));
    } catch (...) {
      links_.insert(gone);
      throw;
    }
    return gone.next;
  }
  own_link(head.key, gone.previous);
  own_link(head.key, gone.next);
  links_.erase(place);
  own_link(head.key, gone.previous).next = gone.next;
  own_link(head.key, gone.next).previous = gone.previous;
  return gone.next;
}

}  // namespace diorama::core
