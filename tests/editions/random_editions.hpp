#pragma once

#include <cstddef>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "diorama/world.hpp"

namespace diorama::test {

/// A random story that an author goes on editing. Each entity has a number that no edit changes and
/// no world shows, so a test knows which is truly which.
class RandomEditions {
 public:
  struct Thing {
    int number = 0;
    std::string type{};
    std::string name{};
    std::string key{};
    std::string description{};
    /// Zero for a room.
    int holder = 0;
    std::map<std::string, int> exits{};
  };

  /// `keyed` in a hundred entities have a key.
  RandomEditions(unsigned seed, std::size_t keyed);

  /// Makes one edit of the kinds that patches have.
  void edit();
  /// The present edition, and the number of each of its entities.
  [[nodiscard]] WorldModel open(std::map<Entity, int>& numbers) const;
  /// Nullptr if it has been deleted.
  [[nodiscard]] const Thing* find(int number) const;

  static constexpr int kPlayer = 1;

 private:
  std::size_t below(std::size_t end) { return random_() % end; }
  std::string fresh_word();
  /// Of a type, or of any; never the player.
  Thing& any(std::string_view type = {});
  int any_holder() { return any(below(4) == 0 ? "container" : "room").number; }
  Thing& add(const std::string& type, std::string name);
  void join(int from, int to);
  void remove(int number);

  std::mt19937 random_;
  std::size_t keyed_;
  int last_number_ = 0;
  /// In creation order.
  std::vector<Thing> things_;
  std::map<std::string, std::string> renamed_keys_;
};

}  // namespace diorama::test
