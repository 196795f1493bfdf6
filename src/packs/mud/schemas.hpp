#pragma once

#include "diorama/pack.hpp"

namespace diorama::mud {

void add_schemas(Pack& pack);

}  // namespace diorama::mud
