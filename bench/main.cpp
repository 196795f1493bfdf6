#include <malloc.h>
#include <zlib.h>

#include <array>
#include <filesystem>
#include <map>
#include <regex>

#include "comparison.hpp"
#include "diorama/persist.hpp"
#include "fail.hpp"
#include "json/writer.hpp"

namespace diorama::bench {
namespace {

constexpr int kRepetitions = 5;
constexpr double kSecondsEach = 0.06;

std::vector<void (*)()>& suites() {
  static std::vector<void (*)()> all;
  return all;
}

std::vector<Comparison>& comparisons() {
  static std::vector<Comparison> all;
  return all;
}

std::map<std::string, std::function<void()>>& tables() {
  static std::map<std::string, std::function<void()>> all;
  return all;
}

// Keeps the best repetition of each, since noise only ever adds time.
class BestTimes : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const auto items = run.counters.find("items");
      const double time =
          run.GetAdjustedCPUTime() / (items != run.counters.end() ? items->second.value : 1);
      double& kept = best.try_emplace(run.run_name.function_name, time).first->second;
      kept = std::min(kept, time);
    }
  }

  std::map<std::string, double> best;
};

// The two sides take turns, so that a change in the machine's load falls on both.
std::pair<double, double> figures(const Comparison& row) {
  benchmark::ClearRegisteredBenchmarks();
  const auto enlist = [](const char* name, const Side& side) {
    const Timed* timed = std::get_if<Timed>(&side);
    if (timed != nullptr) benchmark::RegisterBenchmark(name, *timed)->MinTime(kSecondsEach);
    return timed != nullptr;
  };
  const bool ours_timed = enlist("ours", row.ours);
  const bool peer_timed = enlist("peer", row.peer);
  BestTimes times;
  for (int i = 0; i < kRepetitions && (ours_timed || peer_timed); ++i) {
    benchmark::RunSpecifiedBenchmarks(&times);
  }
  const auto figure = [&](const char* name, const Side& side) {
    if (const auto* measured = std::get_if<Measured>(&side)) return (*measured)();
    return std::holds_alternative<double>(side) ? std::get<double>(side) : times.best.at(name);
  };
  return {figure("ours", row.ours), figure("peer", row.peer)};
}

void run_comparisons(std::string_view output, const std::regex& wanted) {
  for (const auto list_comparisons : suites()) list_comparisons();
  JsonWriter out(JsonWriter::Style::spaced);
  out.begin_array();
  fmt::print("{:<52}{:>13}{:>13} {:<6}{:>9}{:>9}\n", "", "ours", "peer", "", "ratio", "target");
  for (const Comparison& row : comparisons()) {
    if (!std::regex_search(row.name, wanted)) continue;
    const auto [ours, bare_peer] = figures(row);
    const double peer = bare_peer + row.allowance;
    const bool met = row.target == 0 || ours / peer <= row.target;
    fmt::print("{:<52}{:>13.1f}{:>13.1f} {:<6}{:>9.3g}{:>9.3g}  {}\n", row.name, ours, peer,
               row.unit, ours / peer, row.target,
               row.target == 0 ? "no target"
               : met           ? "met"
                               : "MISSED");
    std::fflush(stdout);
    out.line(1).begin_object();
    out.key("name").string(row.name);
    out.key("ours").real(ours);
    out.key("peer").real(peer);
    out.key("unit").string(row.unit);
    out.key("ratio").real(ours / peer);
    out.key("target").real(row.target);
    out.key("met").boolean(met);
    out.end_object();
  }
  out.line(0).end_array();
  must(write_file(output, std::move(out).take() + '\n'));
  for (const auto& [name, print] : tables()) {
    if (!std::regex_search(name, wanted)) continue;
    fmt::print("\n{}\n", name);
    print();
  }
}

}  // namespace

Suite::Suite(void (*list_comparisons)()) noexcept { suites().push_back(list_comparisons); }

void compare(Comparison comparison) { comparisons().push_back(std::move(comparison)); }

void tabulate(std::string name, std::function<void()> print) {
  tables().emplace(std::move(name), std::move(print));
}

void count_items(benchmark::State& state, std::size_t items) {
  state.counters["items"] = static_cast<double>(items);
}

std::string shared_world(std::string_view relative) {
  std::string path = DIORAMA_SOURCE_DIR "/../shared/worlds/" + std::string(relative);
  if (std::filesystem::exists(path)) return path;
  fmt::print("Leaving out what needs {}, which is not there.\n", path);
  return {};
}

std::string unzipped(const std::string& path) {
  gzFile file = gzopen(path.c_str(), "rb");
  std::string text;
  std::array<char, 1U << 16U> chunk{};
  for (int size = 0; (size = gzread(file, chunk.data(), chunk.size())) > 0;) {
    text.append(chunk.begin(), chunk.begin() + size);
  }
  gzclose(file);
  return text;
}

double bytes_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

}  // namespace diorama::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc < 2 || argc > 3) {
    fmt::print(stderr, "usage: diorama_bench OUTPUT.json [PATTERN]\n");
    return 2;
  }
  const auto outcome = diorama::guarded(
      [&] { diorama::bench::run_comparisons(argv[1], std::regex(argc == 3 ? argv[2] : "")); });
  if (!outcome) fmt::print(stderr, "{}\n", outcome.error().message());
  return outcome ? 0 : 1;
}
