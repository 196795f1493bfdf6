#include "axis.hpp"

namespace diorama::mapping {

void Axis::add(int at) {
  constexpr std::int64_t kEffortForRoom = 2000;
  at_.push_back(at);
  rules_of_.emplace_back();
  slid_in_.push_back(0);
  effort_left_ += kEffortForRoom;
}

bool Axis::require(std::size_t low, std::size_t high, int gap, bool elastic) {
  rules_of_[low].push_back(rules_.size());
  rules_of_[high].push_back(rules_.size());
  rules_.push_back({low, high, gap, elastic});
  std::size_t next = pushed_.size();
  // If the pushes come back to `low`, the rules form a loop.
  const auto obey = [&](const Rule& rule) {
    if (slack(rule) >= 0) return true;
    if (rule.high == low || effort_left_ <= 0) return false;
    pushed_.emplace_back(rule.high, at_[rule.high]);
    at_[rule.high] -= slack(rule);
    return true;
  };
  if (!obey(rules_.back())) return false;
  for (; next < pushed_.size(); ++next) {
    const std::size_t room = pushed_[next].first;
    for (const std::size_t rule : rules_of_[room]) {
      --effort_left_;
      if (rules_[rule].low == room && !obey(rules_[rule])) return false;
    }
  }
  return true;
}

void Axis::keep() {
  kept_rules_ = rules_.size();
  pushed_.clear();
}

void Axis::revert() {
  for (; !pushed_.empty(); pushed_.pop_back()) at_[pushed_.back().first] = pushed_.back().second;
  for (; rules_.size() > kept_rules_; rules_.pop_back()) {
    rules_of_[rules_.back().low].pop_back();
    rules_of_[rules_.back().high].pop_back();
  }
}

// Moves a room one step, with all that it would push or drag, if that is a gain.
bool Axis::slide(std::size_t room, int step) {
  std::vector<std::size_t> moving{room};
  slid_in_[room] = ++slides_;
  for (std::size_t next = 0; next < moving.size(); ++next) {
    for (const std::size_t index : rules_of_[moving[next]]) {
      --effort_left_;
      const Rule& rule = rules_[index];
      const std::size_t ahead = step > 0 ? rule.high : rule.low;
      if (slack(rule) == 0 && std::exchange(slid_in_[ahead], slides_) != slides_) {
        moving.push_back(ahead);
      }
    }
  }
  int growth = 0;
  for (const std::size_t mover : moving) {
    for (const std::size_t index : rules_of_[mover]) {
      if (rules_[index].elastic) growth += rules_[index].high == mover ? step : -step;
    }
  }
  if (growth >= 0) return false;
  for (const std::size_t mover : moving) at_[mover] += step;
  return true;
}

void Axis::tighten() {
  for (bool gained = true; gained;) {
    gained = false;
    for (const Rule& rule : rules_) {
      while (rule.elastic && slack(rule) > 0 && effort_left_ > 0 &&
             (slide(rule.low, 1) || slide(rule.high, -1))) {
        gained = true;
      }
    }
  }
}

}  // namespace diorama::mapping
