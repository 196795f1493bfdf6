#pragma once

// The `mud` pack: attributes, resources, affects, gear and combat state, on top of `fiction`.
// Time is in ticks (systems.hpp). Without the pack, a call that can fail is `not_found`.

#include "diorama/mud/affects.hpp"
#include "diorama/mud/attributes.hpp"
#include "diorama/mud/combat.hpp"
#include "diorama/mud/events.hpp"
#include "diorama/mud/items.hpp"
#include "diorama/mud/traits.hpp"
