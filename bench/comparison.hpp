#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

namespace diorama::bench {

/// Work to time. Its figure is CPU nanoseconds for each iteration, or for each item if it calls
/// `count_items`.
using Timed = std::function<void(benchmark::State&)>;
/// A figure that is worked out and not timed, such as a size.
using Measured = std::function<double()>;
/// A plain number is a figure from elsewhere, or a budget.
using Side = std::variant<double, Timed, Measured>;

/// One row of the results. It meets its target if `ours / (peer + allowance)` is no greater.
struct Comparison {
  std::string name;
  Side ours;
  Side peer;
  /// Zero for a row that is only reported.
  double target = 1;
  std::string unit = "ns";
  double allowance = 0;
};

void compare(Comparison comparison);

/// A table that prints itself, after the comparisons. The pattern picks it by its name too.
void tabulate(std::string name, std::function<void()> print);

/// Each file lists its comparisons with a static one of these.
struct Suite {
  explicit Suite(void (*list_comparisons)()) noexcept;
};

/// Says how many items each iteration handled.
void count_items(benchmark::State& state, std::size_t items);

/// The path of a file among the shared worlds; empty, with a note, if it is not there.
[[nodiscard]] std::string shared_world(std::string_view relative);

[[nodiscard]] std::string unzipped(const std::string& path);

/// The bytes that the allocator has handed out and not had back.
[[nodiscard]] double bytes_in_use();

}  // namespace diorama::bench
