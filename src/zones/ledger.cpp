#include "ledger.hpp"

#include <algorithm>

#include "fail.hpp"
#include "hex.hpp"

// A ledger maps each run, in hexadecimal so that keys sort by age, to `seen`, the first and last
// numbers of each unbroken range, and `forgotten`, the number up to which nothing is known.
// Parcels that come in order keep it at one range.

namespace diorama::zones {
namespace {

constexpr std::size_t kMostRuns = 16;
constexpr std::size_t kMostGaps = 1024;

struct Range {
  std::int64_t first;
  std::int64_t last;
};

std::vector<Range> ranges_of(const Value& run) {
  const std::span<const Value> ends = run["seen"].items();
  std::vector<Range> ranges;
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    ranges.push_back({ends[i].as_int(), ends[i + 1].as_int()});
  }
  return ranges;
}

bool add_number(std::vector<Range>& ranges, std::int64_t number) {
  auto at = std::ranges::find_if(ranges, [&](const Range& range) { return range.last >= number; });
  if (at != ranges.end() && at->first <= number) return false;
  if (at != ranges.end() && at->first - 1 == number) {
    at->first = number;
  } else {
    at = ranges.insert(at, {number, number});
  }
  if (at != ranges.begin() && std::prev(at)->last + 1 == number) {
    std::prev(at)->last = at->last;
    ranges.erase(at);
  }
  return true;
}

Value with_ranges(Value run, std::span<const Range> ranges) {
  if (ranges.size() > kMostGaps + 1) {
    run = run.with("forgotten", ranges[1].first - 1);
    ranges = ranges.subspan(1);
  }
  std::vector<Value> ends;
  for (const Range& range : ranges) ends.insert(ends.end(), {range.first, range.last});
  return run.with("seen", Value::list(std::move(ends)));
}

}  // namespace

bool enter_in_ledger(WorldModel& world, std::string_view ledger, const ParcelLabel& label) {
  const Value before = world.variable(ledger);
  const std::string key = hex(static_cast<std::uint64_t>(label.run));
  const Value& run = before[key];
  const bool run_forgotten =
      before.members().size() >= kMostRuns && key < before.members().front().name();
  if (run_forgotten || label.number <= run["forgotten"].as_int()) {
    fail(ErrorCode::limit,
         "parcel {} from \"{}\" to \"{}\" is too old to tell whether it has been here; look for "
         "the UUID {} in every zone",
         label.number, label.from, label.to, label.uuid);
  }
  std::vector<Range> ranges = ranges_of(run);
  if (!add_number(ranges, label.number)) return false;
  Value after = before.with(key, with_ranges(run, ranges));
  if (after.members().size() > kMostRuns) after = after.without(after.members().front().name());
  must(world.set_variable(ledger, std::move(after)));
  return true;
}

}  // namespace diorama::zones
