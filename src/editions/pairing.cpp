#include "pairing.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <numeric>
#include <set>

namespace diorama::editions {
namespace {

using Positions = std::vector<std::size_t>;

// Which `few` of `many`, in order, give the least sum of `distance(one of few, one of many)`. Of
// equal choices it takes the earliest.
template <class Distance>
Positions nearest_in_order(std::size_t few, std::size_t many, Distance&& distance) {
  // The least sum from the `i`th on, once `passed` of the many have been passed over.
  const std::size_t spare = many - few;
  std::vector<std::vector<int>> least(few + 1, std::vector<int>(spare + 1));
  for (std::size_t i = few; i-- > 0;) {
    for (std::size_t passed = spare + 1; passed-- > 0;) {
      const int here = distance(i, i + passed) + least[i + 1][passed];
      least[i][passed] = passed < spare ? std::min(here, least[i][passed + 1]) : here;
    }
  }
  Positions chosen;
  for (std::size_t i = 0, passed = 0; i < few; ++i) {
    while (least[i][passed] != distance(i, i + passed) + least[i + 1][passed]) ++passed;
    chosen.push_back(i + passed);
  }
  return chosen;
}

template <class Chosen>
bool differ(std::span<const Namesake> all, const Chosen& chosen) {
  return std::ranges::any_of(chosen, [&](std::size_t i) {
    return all[i].fingerprint != all[*chosen.begin()].fingerprint;
  });
}

class Pairing {
 public:
  Pairing(std::span<const Namesake> old, std::span<const Namesake> fresh)
      : old_(old), fresh_(fresh), partners_(old.size()) {
    for (std::size_t i = 0; i < fresh.size(); ++i) free_.insert(i);
  }

  std::vector<Partner> take() && {
    pair_alike(&Namesake::fingerprint, true);
    // With as many left on each side, the author has edited some, and added or deleted none.
    if (unpaired() != free_.size()) {
      for_each_run(
          [&](const Positions& old, const Positions& fresh) { pair_unchanged(old, fresh); });
      pair_alike(&Namesake::fingerprint, false);
    }
    pair_alike(&Namesake::outline, true);
    pass_over_keyed();
    pair_in_order();
    return std::move(partners_);
  }

 private:
  [[nodiscard]] bool is_paired(std::size_t old) const {
    return partners_[old].position != kUnpaired;
  }

  [[nodiscard]] std::size_t unpaired() const {
    return static_cast<std::size_t>(std::ranges::count(partners_, kUnpaired, &Partner::position));
  }

  void pair(std::size_t old, std::size_t fresh, bool guessed = false) {
    partners_[old] = {fresh, guessed};
    free_.erase(fresh);
  }

  void pair_alike(Fingerprint Namesake::*digest, bool equally_many) {
    std::map<Fingerprint, std::pair<Positions, Positions>> alike;
    for (std::size_t i = 0; i < old_.size(); ++i) {
      if (!is_paired(i)) alike[old_[i].*digest].first.push_back(i);
    }
    for (const std::size_t i : free_) alike[fresh_[i].*digest].second.push_back(i);
    alike.erase(kNoFingerprint);
    for (const auto& [fingerprint, sides] : alike) {
      const auto& [old, fresh] = sides;
      if ((old.size() == fresh.size()) != equally_many) continue;
      const bool guessed = differ(old_, old);
      for (std::size_t i = 0; i < std::min(old.size(), fresh.size()); ++i)
        pair(old[i], fresh[i], guessed);
    }
  }

  // Leaves out candidates that have keys, if enough have none: a keyed one is probably new.
  void pass_over_keyed() {
    const auto keyless = [&](std::size_t i) { return !fresh_[i].keyed; };
    if (static_cast<std::size_t>(std::ranges::count_if(free_, keyless)) < unpaired()) return;
    std::erase_if(free_, std::not_fn(keyless));
  }

  // Whether it can matter which of those that are left goes with which.
  [[nodiscard]] bool is_open() const {
    Positions left;
    for (std::size_t i = 0; i < old_.size(); ++i) {
      if (!is_paired(i)) left.push_back(i);
    }
    return differ(old_, left) || free_.size() < left.size() ||
           (free_.size() > left.size() && differ(fresh_, free_));
  }

  // Visits each run of the unpaired, with the free ones that lie between its paired neighbours.
  template <class Visit>
  void for_each_run(Visit&& visit) {
    for (std::size_t at = 0; at < old_.size(); ++at) {
      const std::size_t after = at > 0 ? partners_[at - 1].position : 0;
      Positions old;
      for (; at < old_.size() && !is_paired(at); ++at) old.push_back(at);
      if (old.empty()) continue;
      const std::size_t before = at < old_.size() ? partners_[at].position : kUnpaired;
      const std::size_t most =
          old.size() + (old_[old.front()].similarity ? kMostTwinsDescribed : 1);
      Positions fresh;
      for (auto next = free_.lower_bound(after);
           next != free_.end() && *next < before && fresh.size() < most; ++next) {
        fresh.push_back(*next);
      }
      visit(old, fresh);
    }
  }

  // Of identical ones, it is not these that the author has added or deleted.
  void pair_unchanged(const Positions& old, const Positions& fresh) {
    const auto alike = [&](std::size_t a, std::size_t b) {
      return old_[a].fingerprint == fresh_[b].fingerprint;
    };
    if (!std::ranges::equal(old, fresh, alike)) return;
    for (std::size_t i = 0; i < old.size(); ++i) pair(old[i], fresh[i]);
  }

  void pair_in_order() {
    const bool open = is_open();
    if (old_.size() != fresh_.size()) {
      for_each_run(
          [&](const Positions& old, const Positions& fresh) { pair_nearest(old, fresh, open); });
    }
    for (std::size_t i = 0; i < old_.size() && !free_.empty(); ++i) {
      if (!is_paired(i)) pair(i, *free_.begin(), open);
    }
  }

  void pair_nearest(const Positions& old, const Positions& fresh, bool guessed) {
    const auto sides = [&](std::size_t of_fewer, std::size_t of_more) {
      return fresh.size() < old.size() ? std::pair(old[of_more], fresh[of_fewer])
                                       : std::pair(old[of_fewer], fresh[of_more]);
    };
    const auto distance = [&](std::size_t of_fewer, std::size_t of_more) {
      const auto [a, b] = sides(of_fewer, of_more);
      return std::popcount(old_[a].similarity.value_or(0) ^ fresh_[b].similarity.value_or(0));
    };
    Positions chosen(std::min(old.size(), fresh.size()));
    std::iota(chosen.begin(), chosen.end(), 0);
    if (old_[old.front()].similarity) {
      chosen = nearest_in_order(chosen.size(), std::max(old.size(), fresh.size()), distance);
    }
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const auto [a, b] = sides(i, chosen[i]);
      pair(a, b, guessed);
    }
  }

  std::span<const Namesake> old_;
  std::span<const Namesake> fresh_;
  std::vector<Partner> partners_;
  std::set<std::size_t> free_;
};

}  // namespace

std::vector<Partner> pair_namesakes(std::span<const Namesake> old,
                                    std::span<const Namesake> fresh) {
  return Pairing(old, fresh).take();
}

}  // namespace diorama::editions
