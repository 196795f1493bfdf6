#pragma once

#include <array>

#include "diorama/world.hpp"
#include "target.hpp"

// Each kind of input: how it is run, and its seeds.

namespace diorama::fuzz {

bool run_source(std::string_view input);
bool run_world_file(std::string_view input);
bool run_progress(std::string_view input);
bool run_parcel(std::string_view input);
bool run_pack(std::string_view input);
/// A source, whose story is then played for some turns.
bool run_rules(std::string_view input);
bool run_formula(std::string_view input);
bool run_trizbort(std::string_view input);
bool run_walkthrough(std::string_view input);
/// A digit that picks one of `kStories`, and then lines of `diorama exec`.
bool run_requests(std::string_view input);
/// Bytes that pick one of `kStories`, and then calls of the C API and their arguments.
bool run_calls(std::string_view input);

Seeds source_seeds();
Seeds save_seeds();
Seeds legacy_seeds();
Seeds progress_seeds();
Seeds parcel_seeds();
Seeds pack_seeds();
Seeds rule_seeds();
Seeds formula_seeds();
Seeds trizbort_seeds();
Seeds walkthrough_seeds();
Seeds request_seeds();
Seeds call_seeds();

/// Between them they use every built-in pack.
inline constexpr std::array kStories{"fixtures/manor.world.json", "tests/packs/mud/keep.world.json",
                                     "examples/levels/vault.world.json",
                                     "examples/story/fog-bell.world.json"};
enum StoryNumber : std::uint8_t { kManor, kKeep, kVault, kFogBell };

/// The bytes of a file in the repository.
[[nodiscard]] std::string sample(std::string_view path);
/// A fork of one of `kStories`, under `kTightLimits`. The number wraps around.
[[nodiscard]] WorldModel story(std::size_t number);
/// The world that an input of `run_requests` leaves.
[[nodiscard]] WorldModel played(std::string_view requests);

}  // namespace diorama::fuzz
