#pragma once

#include "check/checked_file.hpp"

namespace diorama::checking {

/// Whether an edit is sure to have changed none of `CheckedFile::warnings`. `after` must have kept
/// the entities of `before`.
[[nodiscard]] bool has_same_warnings(const CheckedFile& after, const CheckedFile& before);

}  // namespace diorama::checking
