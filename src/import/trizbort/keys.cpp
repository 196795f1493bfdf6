#include "keys.hpp"

#include <algorithm>
#include <unordered_map>

#include "characters.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"

// A key is a name in lower case, with hyphens. Namesakes add a dot and what tells them apart. They
// take their turns in the order of Trizbort's ids, so that neither the order of the file nor a room
// that is drawn later changes a key.

namespace diorama::trizbort {
namespace {

std::string slug(std::string_view name) {
  // Each exit to a room repeats its key, and so may each thing in it.
  constexpr std::size_t kLongest = 100;
  const std::string folded = fold(name);
  std::string key;
  for (const char c : characters_within(folded, kLongest)) {
    if (static_cast<unsigned char>(c) >= 0x80 || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      key += c;
    } else if (c != '\'' && !key.empty() && key.back() != '-') {
      key += '-';
    }
  }
  if (key.ends_with('-')) key.pop_back();
  return key.empty() ? "unnamed" : key;
}

class KeyRing {
 public:
  std::string claim(std::string_view name, std::string_view distinction) {
    std::string key = slug(name);
    if (++claims_[key] == 1) return key;
    key += fmt::format(".{}", distinction);
    const std::size_t number = ++claims_[key];
    // No name gives a key with a tilde, so this one is free.
    return number == 1 ? key : fmt::format("{}~{}", key, number);
  }

 private:
  std::unordered_map<std::string, std::size_t> claims_{{std::string(kPlayerKey), 1}};
};

template <class Element>
std::vector<Element*> in_order_of_id(std::vector<Element>& elements) {
  std::vector<Element*> sorted;
  sorted.reserve(elements.size());
  for (Element& element : elements) sorted.push_back(&element);
  std::ranges::stable_sort(sorted,
                           [](const Element* a, const Element* b) { return a->id < b->id; });
  return sorted;
}

}  // namespace

std::map<std::string, std::string> assign_keys(Map& map) {
  KeyRing ring;
  const std::vector<Place*> rooms = in_order_of_id(map.rooms);
  std::map<std::string, std::string> regions;
  for (const std::string& name : map.regions) regions[name];
  std::vector<bool> used(map.lines.size());
  for (Place* room : rooms) {
    room->key = ring.claim(room->name, std::to_string(room->id.value_or(0)));
    regions[room->region];
    for (const Exit& exit : room->exits) used[exit.line] = true;
  }
  regions.erase("");
  for (auto& [name, key] : regions) key = ring.claim(name, "region");
  for (Line* line : in_order_of_id(map.lines)) {
    if (!line->door || !used[static_cast<std::size_t>(line - map.lines.data())]) continue;
    line->door->key = ring.claim(line->door->name, std::to_string(line->id.value_or(0)));
  }
  for (Place* room : rooms) {
    for (Thing& thing : room->things) thing.key = ring.claim(thing.name, room->key);
  }
  return regions;
}

}  // namespace diorama::trizbort
