#pragma once

#include <span>
#include <string>
#include <string_view>

#include "revision.hpp"

// The edits that keep a source in touch with players' saves.

namespace diorama::editing {

/// Gives each entity that states no key one that spells its name.
void add_missing_keys(Draft& draft, const Revision& revision);
/// Says under `renamed` that a key is now `key`.
void declare_key(Draft& draft, std::string_view old_key, std::string_view key);
/// The same for the definition that `steps` led to, once it and its uses have been renamed.
void declare_definition(Draft& draft, std::span<const std::string> steps, std::string_view name);

}  // namespace diorama::editing
