#pragma once

#include <functional>

#include "callbacks.hpp"
#include "diorama/c/systems.h"

namespace diorama::capi {

/// Empty for NULL.
inline std::function<Result<>(WorldModel&, Entity)> entity_callback(dio_entity_fn run, void* user) {
  if (run == nullptr) return {};
  return [run, held = UserPointer(user)](WorldModel& world, Entity entity) {
    return call_back(world, [&](dio_world* given) { return run(given, to_c(entity), held.get()); });
  };
}

}  // namespace diorama::capi
