#include <array>

#include "inputs.hpp"

namespace diorama::fuzz {

std::span<const Target> targets() {
  static constexpr std::array kTargets{
      Target{"source", run_source, source_seeds},
      Target{"save", run_world_file, save_seeds},
      Target{"legacy", run_world_file, legacy_seeds},
      Target{"progress", run_progress, progress_seeds},
      Target{"parcel", run_parcel, parcel_seeds},
      Target{"pack", run_pack, pack_seeds},
      Target{"rules", run_rules, rule_seeds},
      Target{"formula", run_formula, formula_seeds, false},
      Target{"trizbort", run_trizbort, trizbort_seeds, false},
      Target{"walkthrough", run_walkthrough, walkthrough_seeds, false},
      Target{"exec", run_requests, request_seeds},
      Target{"calls", run_calls, call_seeds, false},
  };
  return kTargets;
}

}  // namespace diorama::fuzz
