// Plays every target's seeds, so that the targets keep working in builds without libFuzzer.

#include <fmt/format.h>

#include <cstdlib>

#include "promises.hpp"
#include "target.hpp"

int main() {
  using namespace diorama;
  for (const fuzz::Target& target : fuzz::targets()) {
    const auto play = [&] {
      for (const std::string& seed : target.seeds()) {
        fuzz::promise(target.run(seed), fmt::format("{} accepts its seeds", target.name), seed);
      }
    };
    fuzz::expect_success(guarded(play), target.name);
  }
  return EXIT_SUCCESS;
}
