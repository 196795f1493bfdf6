#include "sorting.hpp"

#include <numeric>
#include <random>

#include "support.hpp"

namespace diorama::test {
namespace {

void expect_as_stable_sort(const std::vector<int>& keys) {
  const auto before = [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; };
  std::vector<std::size_t> ours(keys.size());
  std::iota(ours.begin(), ours.end(), 0);
  std::vector<std::size_t> standard = ours;
  CompactSort::sort(ours.begin(), std::ssize(ours), before);
  std::ranges::stable_sort(standard, before);
  REQUIRE(ours == standard);
}

TEST_CASE("the sort of a build for size gives the standard stable order") {
  std::mt19937 random(GENERATE(1U, 2U));
  for (std::size_t size = 0; size < 150; ++size) {
    std::vector<int> keys(size);
    for (const unsigned kinds : {2U, 10U, 1000U}) {
      for (int& key : keys) key = static_cast<int>(random() % kinds);
      expect_as_stable_sort(keys);
    }
  }
}

TEST_CASE("the sort of a build for size carries an item far without deep recursion") {
  std::vector<int> keys(200'000, 1);
  keys.front() = 2;
  keys.back() = 0;
  expect_as_stable_sort(keys);
}

}  // namespace
}  // namespace diorama::test
